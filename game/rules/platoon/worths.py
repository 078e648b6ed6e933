"""What blows and pieces are worth to a commander who is weighing them up."""

from functools import lru_cache
from typing import NamedTuple

from game.engine.dice import Throw, distribution
from game.engine.standing import is_hunted
from game.engine.state import Piece, Strength, story_of
from game.engine.world import Entity, World
from game.rules.platoon import morale
from game.rules.platoon.components import Commands, Host
from game.rules.platoon.condition import is_disordered, stats
from game.rules.platoon.strikes import Kind, Strike

A_UNIT = 4.0  # on top of its points, because armies break by the count of their units
HP_A_POINT = 17.5
RESULT_SHARES: dict[morale.Result, float] = {"routs": 1.0, "flees": 0.6, "recoils": 0.1}  # of what the unit has left
DISORDER = 0.04


def whole(world: World, piece: Entity) -> float:
    """The worth of a piece at full strength."""
    known = world.get(piece, Piece)
    worth = stats(world, piece).points + A_UNIT * (known.kind == "unit") + 6 * world.has(piece, Commands)
    worth += 10 * (world.get(known.side, Host).general == piece)
    return worth * (3 if is_hunted(world, piece) else 1)


@lru_cache(maxsize=20_000)
def loss_share(points: float, now: int, full: int, nerve: int | None, always_shocked: bool = False) -> float:
    """The share of a unit's worth that so many points cost it, with its shock roll if it has `nerve`."""
    if points <= 0:
        return 0.0
    if points >= now:
        return 0.4 + 0.6 * now / full
    share, halved = 0.6 * points / full + DISORDER, now - points <= -(-full // 2)
    if nerve is not None and (halved or always_shocked):
        chances = morale.chances(morale.SHOCK, nerve - 2 * halved)
        share += sum(chances.get(result, 0) * part for result, part in RESULT_SHARES.items()) * (
            0.4 + 0.6 * (now - points) / full
        )
    return share


@lru_cache(maxsize=20_000)
def _sequence_share(throw: Throw, extra: int, now: int, full: int, nerve: int | None, scale: float) -> float:
    return sum(
        chance * loss_share((hits + extra) * scale, now, full, nerve)
        for hits, (chance, _) in distribution(throw).items()
        if hits
    )


def nerve_of(world: World, unit: Entity, flanked: bool = False) -> int | None:
    if not morale.feels_fear(world, unit):
        return None
    return sum(part.value for part in morale.shock_modifiers(world, unit, False, flanked, is_disordered(world, unit)))


class Mark(NamedTuple):
    """All that a blow's worth depends on in its target."""

    worth: float
    now: int
    full: int
    nerve: int | None
    scale: float

    def struck(self, blow: Strike, kind: Kind, each: int = 1) -> float:
        """`each` is the points that one hit deals."""
        worth, now, full, nerve, scale = self
        if not now:
            return 0.3 * (kind != "missile")
        return worth * _sequence_share(blow.throw, kind == "charge", now, full, nerve, scale * each)


def mark(world: World, target: Entity, flanked: bool) -> Mark:
    strength = world.get(target, Strength)
    if not strength.now:
        return Mark(0, 0, strength.full, None, 1)
    slips = stats(world, target).loose and not (is_disordered(world, target) or story_of(world, target))
    scale = HP_A_POINT if world.get(target, Piece).kind == "hero" else 0.6 if slips else 1.0
    return Mark(whole(world, target), strength.now, strength.full, nerve_of(world, target, flanked), scale)


def of_strike(world: World, target: Entity, blow: Strike, kind: Kind, each: int = 1) -> float:
    return mark(world, target, blow.arc != "front").struck(blow, kind, each)
