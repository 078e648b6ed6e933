"""Facing and arcs. A piece faces a corner of its hex, so it has two front, two flank and two rear neighbours."""

import math
from functools import cache, lru_cache
from typing import Literal

from game.board.hexes import HexBoard, around
from game.engine.state import DIRECTIONS, Direction, Facing, Place, attached_to
from game.engine.world import Entity, World

Arc = Literal["front", "flank", "rear"]
FRONT_WAYS = {direction: ((index + 4) % 6, (index + 5) % 6) for index, direction in enumerate(DIRECTIONS)}


def facing_of(world: World, piece: Entity) -> Direction:
    return world.get(piece, Facing).toward


def turn(world: World, piece: Entity, toward: Direction) -> None:
    for each in (piece, *attached_to(world, piece)):
        world.put(each, Facing(toward))


def front(place: Place, facing: Direction) -> tuple[Place, Place]:
    near, (left, right) = around(place), FRONT_WAYS[facing]
    return near[left], near[right]


@cache
def beside(facing: Direction) -> tuple[Direction, Direction]:
    index = DIRECTIONS.index(facing)
    return DIRECTIONS[index - 1], DIRECTIONS[(index + 1) % 6]


@lru_cache(maxsize=8192)
def off_facing(place: Place, facing: Direction, other: Place) -> float:
    """How many degrees from straight ahead another place lies."""
    (x, y), (u, v) = HexBoard.centre(place), HexBoard.centre(other)
    bearing = math.degrees(math.atan2(u - x, y - v)) - 60 * DIRECTIONS.index(facing)
    return round(abs((bearing + 180) % 360 - 180), 6)


@lru_cache(maxsize=8192)
def arc(place: Place, facing: Direction, other: Place) -> Arc:
    off = off_facing(place, facing, other)
    return "front" if off <= 60 else "flank" if off <= 120 else "rear"


@lru_cache(maxsize=8192)
def toward(place: Place, other: Place, preferring: Direction = "n") -> Direction:
    return min(DIRECTIONS, key=lambda facing: (off_facing(place, facing, other), facing != preferring))
