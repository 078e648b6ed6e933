"""The open table in pymunk, which finds what lies near a place or across a line. Its answers are sorted."""

import math
from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

import pymunk

from game.board.blocks import Based, Block, blocks, cell_block
from game.board.field import Board, board, structures_at
from game.board.rects import Point
from game.engine.state import Attached, Piece, Place, Position, Strength
from game.engine.world import Entity, World, derived

K = TypeVar("K", Entity, Place)
_ANY = pymunk.ShapeFilter()


class Space(Generic[K]):
    """Holds each block's hull, which is convex as pymunk needs."""

    def __init__(self) -> None:
        self._space = pymunk.Space()
        self._held: Mapping[K, Block] = {}
        self._shapes: dict[K, pymunk.Poly] = {}
        self._keys: dict[Hashable, K] = {}

    def holding(self, wanted: Mapping[K, Block]) -> "Space[K]":
        """Brings it up to date by the difference."""
        if wanted is not self._held:
            for key in [key for key, block in self._held.items() if wanted.get(key) != block]:
                self._space.remove(shape := self._shapes.pop(key))
                del self._keys[shape]
            for key in wanted.keys() - self._shapes.keys():
                shape = self._shapes[key] = pymunk.Poly(self._space.static_body, wanted[key].hull.corners)
                self._keys[shape] = key
                self._space.add(shape)
            self._held = wanted
        return self

    def near(self, point: Point, reach: float) -> list[K]:
        """All that might be within reach, and perhaps a few more."""
        box = pymunk.BB(point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach)
        return sorted([self._keys[shape] for shape in self._space.bb_query(box, _ANY)])

    def across(self, start: Point, end: Point) -> list[K]:
        return sorted([self._keys[hit.shape] for hit in self._space.segment_query(start, end, 0, _ANY)])


_PIECES: Space[Entity] = Space()


@derived(Based, Position, Piece, Strength, Attached)
def _everything(world: World) -> dict[Entity, Block]:
    return blocks(world) | {wall: cell_block(place) for place, wall in structures_at(world).items()}


def pieces(world: World) -> Space[Entity]:
    """The bases and the structures. It is good until it is next asked for."""
    return _PIECES.holding(_everything(world))


@lru_cache(maxsize=4)
def _skyline(field: Board) -> Space[Place]:
    standing = (place for place in field if field.terrain(place).opaque or field.terrain(place).height)
    return Space[Place]().holding({place: cell_block(place) for place in standing})


def sight_lines(start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
    """A hair to each side of a line, so that grazing an obstacle does not block and running between two does."""
    length = math.dist(start, end) or 1
    dx, dy = (end[1] - start[1]) / length / 2, (start[0] - end[0]) / length / 2
    for way in (1, -1):
        yield (start[0] + dx * way, start[1] + dy * way), (end[0] + dx * way, end[1] + dy * way)


def skyline(world: World) -> Space[Place]:
    """The woods, hills and buildings."""
    return _skyline(board(world))
