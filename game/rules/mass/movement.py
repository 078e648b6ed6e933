"""Where a piece can go, and by which way."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from game.board.field import Feature, Map, Spread, footprint
from game.board.paths import search, trace
from game.engine.state import Aloft, Attached, Clock, Piece, Place, Position, Strength, hostile, place_of, teams
from game.engine.world import Entity, World, derived
from game.rules.mass import bodies
from game.rules.mass.components import FEET, Conditions, Formed, Spent, altitude, conditions, spent, stats, suffers
from game.rules.mass.contact import distance
from game.rules.mass.fields import HIGHEST
from game.rules.mass.ground import Cell, clashes, ground, holders

HELD = {"paralysed", "restrained"}
SHUT = 1 << 20  # the cost of a step that cannot be taken


class Reach(NamedTuple):
    ends: dict[Cell, int]  # where its front left square may stop, with the steps spent
    came_from: dict[Cell, Cell]

    def path(self, end: Cell) -> tuple[Cell, ...]:
        return trace(self.came_from, end)


def rate(feet: int) -> int:
    """Squares a turn."""
    return max(1, int(feet / FEET + 0.5)) if feet else 0


def pace(world: World, piece: Entity, flying: bool) -> int:
    own, suffering = stats(world, piece), suffers(world, piece)
    return 0 if HELD & suffering or (flying and "prone" in suffering) else rate(own.fly if flying else own.speed)


def steps_left(world: World, piece: Entity, flying: bool, dashing: bool = False) -> int:
    used = spent(world, piece)
    return max(0, pace(world, piece, flying) * (1 + (used.dashed or dashing)) - used.steps)


def pivots(world: World, piece: Entity) -> list[Place]:
    return bodies.pivots(footprint(world, piece), pace(world, piece, bool(altitude(world, piece))))


def trails(world: World, piece: Entity) -> bool:
    return world.get(piece, Formed).formation == "column" and len(world.get(piece, Spread).offsets) > 1


def body_after(world: World, piece: Entity, path: tuple[Cell, ...]) -> tuple[Place, ...]:
    """Its squares at the end of a path. A column follows its head."""
    if not trails(world, piece):
        return footprint(world, piece, path[-1][0])
    body = footprint(world, piece)
    return tuple(dict.fromkeys((*(place for place, _ in reversed(path)), *body)))[: len(body)]


@derived(Map, Piece, Position, Spread, Aloft, Attached, Strength, Conditions, Spent, Formed, Feature, Clock)
def worked_out(world: World) -> dict[object, object]:
    """A place to keep whatever depends only on where everyone stands and how they are."""
    return {}


def reach(world: World, piece: Entity, flying: bool, dashing: bool = False) -> Reach:
    known, steps = worked_out(world), steps_left(world, piece, flying, dashing)
    if (found := known.get(asked := (piece, flying, steps))) is None:
        found = known[asked] = _explore(world, piece, flying, steps)
    assert isinstance(found, Reach)
    return found


@lru_cache(maxsize=256)
def _leading(shape: tuple[Place, ...], ways: tuple[Place, ...]) -> dict[Place, list[Place]]:
    """For each way to step, the straight ones first and up or down last, the squares that enter new ground."""
    filled = set(shape)
    level = {(dx, dy): [(x, y) for x, y in shape if (x + dx, y + dy) not in filled] for dx, dy in sorted(ways, key=all)}
    return level | {(0, 0): list(shape)}


def _explore(world: World, piece: Entity, flying: bool, limit: int) -> Reach:
    land, held, start = ground(world), holders(world), (place_of(world, piece), altitude(world, piece))
    field, barred, snake = land.field, land.barred(teams(world)[piece]), trails(world, piece)
    shape = ((0, 0),) if snake else world.get(piece, Spread).offsets
    own, crawl = frozenset(footprint(world, piece)[:-1] if snake else ()), "prone" in suffers(world, piece)
    leading = _leading(shape, tuple(field.around((0, 0))))
    feared = [
        (at, altitude(world, each.source))
        for each in conditions(world, piece)
        if each.name == "frightened" and world.has(each.source, Position)
        for at in footprint(world, each.source)
    ]

    def dread(cell: Cell) -> int:
        return min(distance(((cell[0][0] + x, cell[0][1] + y), cell[1]), source) for x, y in shape for source in feared)

    @cache
    def hardship(cell: Cell) -> int:
        """What a square adds to the cost of a step into it."""
        place, height = cell
        if place not in field or (not height and place in barred):
            return SHUT
        hard = not height and place in land.difficult
        for other in held.get(cell, ()):
            if hostile(world, piece, other):
                return SHUT
            hard = hard or clashes(world, piece, other)
        return hard

    ways = [(*way, 0, entered) for way, entered in leading.items() if any(way)]
    ways += [(0, 0, rise, leading[0, 0]) for rise in (-1, 1) if flying]
    offered = {start: 0}

    def steps(cell: Cell, so_far: int) -> Iterator[tuple[Cell, int]]:
        (x, y), height = cell
        for dx, dy, rise, entered in ways:
            place = column, row = x + dx, y + dy
            following = place, (level := height + rise)
            if offered.get(following, SHUT) <= so_far + 1 or not 0 <= level <= HIGHEST:
                continue
            squeezed = dx and dy and not level and (column, y) in barred and (x, row) in barred
            if squeezed or (not rise and place in own) or (feared and dread(following) < dread(cell)):
                continue
            hard = 0
            for u, v in entered:
                hard |= hardship(((column + u, row + v), level))
            if hard < SHUT:
                total = offered[following] = so_far + (1 if rise else 1 + hard + crawl)
                yield following, total

    paid, came_from = search([start], steps, limit)

    def can_stop(cell: Cell) -> bool:
        (x, y), height = cell
        body = body_after(world, piece, trace(came_from, cell)) if snake else [(x + dx, y + dy) for dx, dy in shape]
        if snake and not height and not barred.isdisjoint(body):
            return False
        for place in body:
            for other in held.get((place, height), ()):
                if other != piece and clashes(world, piece, other):
                    return False
        return True

    return Reach({cell: total for cell, total in paid.items() if cell != start and can_stop(cell)}, came_from)
