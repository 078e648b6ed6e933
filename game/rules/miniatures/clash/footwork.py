"""Moving in a clash: a square is five feet, diagonals too. Friends can be passed, and leaving a reach provokes."""

from functools import lru_cache
from itertools import pairwise

from game.board.field import Board, board
from game.board.paths import search, trace
from game.board.squares import distance
from game.engine.state import Place, place_of
from game.engine.world import Entity, World
from game.rules.fifth.creature import Weapon
from game.rules.miniatures.clash.state import FEET, creature_of, enemies, fighter, squares

HELD = {"paralysed", "restrained"}


def steps_left(world: World, piece: Entity, dashing: bool = False) -> int:
    own = fighter(world, piece)
    speed = 0 if HELD & {*own.suffers} else creature_of(world, piece).speed // FEET
    speed //= 2 if "prone" in own.suffers else 1
    return speed * (2 if dashing or own.stance == "dash" else 1) - own.steps


def guard(world: World, piece: Entity) -> Weapon | None:
    """What he would make an opportunity attack with, if he can."""
    own = fighter(world, piece)
    return None if own.reacted or "paralysed" in own.suffers else _hardest(creature_of(world, piece).attacks)


@lru_cache(maxsize=256)
def _hardest(arms: tuple[Weapon, ...]) -> Weapon | None:
    return max((weapon for weapon in arms if weapon.reach), key=lambda weapon: weapon.damage.average(), default=None)


def _watchers(world: World, piece: Entity) -> list[tuple[Entity, Place, int]]:
    foes = [] if fighter(world, piece).stance == "disengage" else enemies(world, piece)
    return [(foe, place_of(world, foe), max(1, arm.reach // FEET)) for foe in foes if (arm := guard(world, foe))]


@lru_cache(maxsize=2)
def _straight_first(field: Board) -> dict[Place, list[Place]]:
    return {(x, y): sorted(field.neighbours[x, y], key=lambda to: to[0] != x and to[1] != y) for x, y in field}


@lru_cache(maxsize=512)
def _about(field: Board, place: Place, reach: int) -> tuple[Place, ...]:
    return tuple(field.within(place, reach))


def paths(world: World, piece: Entity, steps: int, careful: bool = False) -> dict[Place, tuple[Place, ...]]:
    """To each free square in reach, by a way that provokes nobody if there is one. If `careful`, only those."""
    start, neighbours, taken = place_of(world, piece), _straight_first(board(world)), squares(world)
    shut, watched = {place_of(world, foe) for foe in enemies(world, piece)}, dict[Place, set[Entity]]()
    for foe, at, reach in _watchers(world, piece):
        for place in _about(board(world), at, reach) if distance(start, at) <= steps + reach else ():
            watched.setdefault(place, set()).add(foe)
    found: dict[Place, tuple[Place, ...]] = {}
    for wary in (True,) if careful or not watched else (False, True):

        def onward(place: Place, spent: int, wary: bool = wary) -> list[tuple[Place, int]]:
            ways = neighbours[place]
            if wary and (eyes := watched.get(place)):
                ways = [to for to in ways if to in watched and eyes <= watched[to]]
            return [(to, spent + 1) for to in ways if to not in shut]

        reached, came_from = search([start], onward, max(0, steps))
        found |= {place: trace(came_from, place) for place in reached if place not in taken}
    return found


def provoked(world: World, piece: Entity, path: tuple[Place, ...]) -> list[tuple[int, Entity]]:
    """Each enemy who would strike, with the square of the path that he strikes at."""
    found: dict[Entity, int] = {}
    watchers = _watchers(world, piece)
    for index, (here, there) in enumerate(pairwise(path)):
        for foe, at, reach in watchers:
            if distance(here, at) <= reach < distance(there, at):
                found.setdefault(foe, index)
    return [(index, foe) for foe, index in found.items()]
