"""Where a body could stand and still act, as the bits of a `Sheet`, and what it could strike from there."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from game.engine.state import CARDINALS, Place
from game.engine.world import Entity
from game.rules.mass import bodies
from game.rules.mass.fields import Formation
from game.rules.mass.ground import Ground
from game.rules.mass.sheets import Sheet

FORMATIONS: tuple[Formation, ...] = "line", "box"
MOST_STEPS = 4


class Posture(NamedTuple):
    body: int
    halo: int  # the body, and all that touches it


def posture(sheet: Sheet, squares: Iterable[Place]) -> Posture:
    body = 0
    for x, y in squares:
        body |= 1 << y * sheet.pitch + x
    row = body | body << 1 | body >> 1
    return Posture(body, row | row << sheet.pitch | row >> sheet.pitch)


@lru_cache(maxsize=512)
def _shape(sheet: Sheet, offsets: tuple[Place, ...]) -> tuple[int, bodies.Box]:
    box = bodies.box_of(offsets)
    return posture(sheet, [(x - box[0], y - box[2]) for x, y in offsets]).body, box


def _placed(sheet: Sheet, offsets: tuple[Place, ...], places: Iterable[Place]) -> list[int]:
    """Those that are wholly on the map."""
    body, (left, right, top, bottom) = _shape(sheet, offsets)
    fitting = (at for at in places if -left <= at[0] < sheet.width - right and -top <= at[1] < sheet.height - bottom)
    return [body << (y + top) * sheet.pitch + x + left for x, y in fitting]


@lru_cache(maxsize=1024)
def within_a_move(land: Ground, team: Entity, squares: tuple[Place, ...], steps: int, flies: bool) -> list[Posture]:
    """By steps or by forming up, the ground allowing. Other units, and the way there, are left out of account."""
    sheet, (x, y), steps = land.sheet, squares[0], min(steps, MOST_STEPS)
    here, offsets = posture(sheet, squares).body, tuple([(u - x, v - y) for u, v in squares])
    moved = _placed(sheet, offsets, product(range(x - steps, x + steps + 1), range(y - steps, y + steps + 1)))
    if steps == 1 and not flies:
        hard = sheet.bits(land.difficult) & ~here
        moved = [body for body in moved if not body & hard]
    for formation, facing in product(FORMATIONS, CARDINALS) if steps and len(squares) > 1 else ():
        moved += _placed(sheet, bodies.offsets(formation, facing, len(squares)), bodies.pivots(squares, steps))
    barred, pitch = 0 if flies else sheet.bits(land.barred(team)), sheet.pitch
    rows = ((body, body | body << 1 | body >> 1) for body in dict.fromkeys(moved) if not body & barred)
    return [Posture(body, row | row << pitch | row >> pitch) for body, row in rows]


def contact(own: Posture, target: Posture) -> tuple[int, int]:
    """How many squares would strike, and how many would be struck."""
    return (own.body & target.halo).bit_count(), (own.halo & target.body).bit_count()


def best_contact(choices: Sequence[Posture], target: Posture, over: bool) -> tuple[int, int]:
    """The most. Only a body that is `over` the target may share its squares."""
    (body, halo), best = target, (0, 0)
    for own, about in choices:
        if (touching := own & halo) and (over or not own & body) and (striking := touching.bit_count()) >= best[0]:
            best = max(best, (striking, (about & body).bit_count()))
    return best
