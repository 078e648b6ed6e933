"""Ordering a band of followers together: where each goes, and whom he strikes."""

import math
from typing import NamedTuple

from game.board.squares import distance
from game.engine.state import Place, Position, Strength, place_of
from game.engine.world import Entity, World
from game.rules.miniatures.clash import blows, footwork
from game.rules.miniatures.clash.blows import Swing
from game.rules.miniatures.clash.state import enemies, fighter, waiting


class Part(NamedTuple):
    piece: Entity
    path: tuple[Place, ...]  # empty if he stays
    swings: list[Swing]


def _nearest(ways: dict[Place, tuple[Place, ...]], here: Place, goal: Place) -> tuple[Place, ...]:
    best = min((here, *ways), key=lambda at: (distance(at, goal), len(ways.get(at, ())), math.dist(at, goal)))
    return ways.get(best, ())


def advance(world: World, piece: Entity, goal: Place, dashing: bool = False) -> tuple[Place, ...]:
    """As near to a square as he can come without provoking anyone."""
    ways = footwork.paths(world, piece, footwork.steps_left(world, piece, dashing), careful=True)
    return _nearest(ways, place_of(world, piece), goal)


def assail(world: World, piece: Entity, target: Entity) -> Part:
    """He goes for a target, and strikes it or else the weakest enemy in reach. With nobody in reach he dashes."""
    own, here, goal = fighter(world, piece), place_of(world, piece), place_of(world, target)
    able = (own.blows or not own.acted) and "paralysed" not in own.suffers
    way = blows.swings(world, piece, target) if able else []
    if way and (way[0].melee or not way[0].edges) and (way[0].melee or _shoots_best(world, piece, target, way)):
        return Part(piece, (), way)
    path = advance(world, piece, goal)
    at = path[-1] if path else here
    others = sorted(enemies(world, piece), key=lambda foe: (foe != target, world.get(foe, Strength).now, foe))
    found = next(filter(None, (blows.swings(world, piece, foe, at=at) for foe in others)), []) if able else []
    if found or own.acted or not able:
        return Part(piece, path, found)
    return Part(piece, advance(world, piece, goal, dashing=True), [])


def _shoots_best(world: World, piece: Entity, target: Entity, way: list[Swing]) -> bool:
    x, y = place_of(world, target)
    return blows.expected(world, way) >= 0.8 * blows.expected(world, blows.swings(world, piece, target, at=(x, y + 1)))


def plan(world: World, target: Entity | None, goal: Place) -> list[Part]:
    """For all who have yet to act, the nearest first. It is fixed before any die is rolled."""
    trial, parts = world.fork(), []
    for piece in sorted(waiting(world), key=lambda piece: math.dist(place_of(world, piece), goal)):
        parts.append(assail(trial, piece, target) if target else Part(piece, advance(trial, piece, goal), []))
        if parts[-1].path:
            trial.put(piece, Position(parts[-1].path[-1], trial.get(piece, Position).board))
    return parts
