"""The table as a lattice of inches, on which a way is found for a block that keeps its heading.

A set of squares or of points is one integer with a bit for each, so a whole front of the search moves in a few shifts.
A point is the north-west corner of the square that has its bit, and stands for a place for the block's centre.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from game.board.blocks import CELL, HALF, Block
from game.board.field import Board
from game.board.rects import SKIN, Point, Rect
from game.engine.state import INCH, Place

Runs = tuple[tuple[int, int, int], ...]  # each a row, its first square and how many
SIDE = CELL // INCH
INSET = 5  # hundredths of an inch, so that rounding cannot take a stand off its square
RINGS = [[(x, y) for x in range(-n, n + 2) for y in range(-n, n + 2) if {x, y} & {-n, n + 1}] for n in range(3)]


class Way(NamedTuple):
    points: list[Point]
    length: int  # in inches along the lattice, difficult ones twice
    is_best: bool  # whether it ends on one of the goal's best points


class Goal(NamedTuple):
    best: int
    fair: int = 0
    further: int = 0  # how many inches beyond a fair point a best one is looked for
    is_true: Callable[[Point], bool] = bool  # for best points that the lattice can only guess at


@lru_cache(maxsize=4096)
def runs(rect: Rect) -> Runs:
    """The squares that a rectangle overlaps."""
    (left, top, right, bottom), (x, y, ux, uy, across, along) = rect.bounds, rect
    margin, found = HALF * (abs(ux) + abs(uy)) - SKIN, []
    for row in range(math.floor((top + SKIN) / INCH), math.ceil((bottom - SKIN) / INCH)):
        least, most, dy = left - HALF + SKIN, right + HALF - SKIN, row * INCH + HALF - y
        for slope, offset, span in (ux, dy * uy, across + margin), (-uy, dy * ux, along + margin):
            if abs(slope) > 1e-6:
                middle, half = x - offset / slope, span / abs(slope)
                least, most = max(least, middle - half), min(most, middle + half)
        first, last = math.ceil((least - HALF) / INCH), math.floor((most - HALF) / INCH)
        if first <= last:
            found.append((row, first, last - first + 1))
    return tuple(found)


def outline(block: Block) -> Rect:
    """A block's hull, about the origin."""
    return Rect(0, 0, *block.hull[2:])


def middles(block: Block) -> Runs:
    """The squares that hold the middles of a block's stands, about the origin, or just to their inner side."""
    return _middles(block._replace(x=0, y=0))


@lru_cache(maxsize=1024)
def _middles(block: Block) -> Runs:
    x, y = block.centre
    offsets = ((stand.x - x, stand.y - y) for stand in map(block.stand, range(block.stands)))
    squares = {tuple(math.floor((far - math.copysign(INSET, far)) / INCH) for far in offset) for offset in offsets}
    return tuple((row, column, 1) for column, row in sorted(squares))


class Lattice(NamedTuple):
    width: int  # in inches
    height: int

    @classmethod
    def over(cls, field: Board) -> "Lattice":
        return cls(field.width * SIDE, field.height * SIDE)

    @property
    def row(self) -> int:
        """A spare square at each row's end keeps a shift from wrapping round."""
        return self.width + 1

    def point(self, bit: int) -> Point:
        return bit % self.row * INCH, bit // self.row * INCH

    def points(self, bits: int) -> list[Point]:
        return [self.point(bit) for bit in _bits(bits)]

    def bit(self, point: Point) -> int:
        return round(point[1] / INCH) * self.row + round(point[0] / INCH)

    def near(self, point: Point) -> Iterator[int]:
        """The bits of the points round about, about the nearest first."""
        x, y = math.floor(point[0] / INCH), math.floor(point[1] / INCH)
        for ring in RINGS:
            spots = [(math.hypot((x + dx) * INCH - point[0], (y + dy) * INCH - point[1]), dx, dy) for dx, dy in ring]
            yield from (
                (y + dy) * self.row + x + dx for _, dx, dy in sorted(spots) if 0 <= x + dx <= self.width and y + dy >= 0
            )

    def touching(self, squares: int, shape: Runs) -> int:
        """The points at which a shape covers any of some squares."""
        smeared, found, row = [0, squares], 0, self.row
        for down, first, count in shape:
            while len(smeared) <= count:
                smeared.append(smeared[-1] | squares >> len(smeared) - 1)
            shift = down * row + first
            found |= smeared[count] >> shift if shift >= 0 else smeared[count] << -shift
        return found

    def room(self, shut: int, rect: Rect) -> int:
        """The points at which an outline is on the table, and clear of some squares."""
        _, _, wide, tall = rect.bounds
        return _inside(self, math.ceil((wide - SKIN) / INCH), math.ceil((tall - SKIN) / INCH)) & ~self.touching(
            shut, runs(rect)
        )

    def spread(self, points: int, room: int) -> int:
        """All of the room that is joined to some points."""
        while (more := points | (points << 1 | points >> 1 | points << self.row | points >> self.row) & room) != points:
            points = more
        return points

    def way(self, start: int, room: int, slow: int, goal: Goal) -> Way | None:
        """From a bit to the nearest of a goal's best points, or failing those of its fair ones."""
        row, front, held, fair = self.row, 1 << start, 0, 0
        unseen, layers = room & ~front, [front]
        while not (
            (met := front & goal.best) and (ends := [bit for bit in _bits(met) if goal.is_true(self.point(bit))])
        ):
            if not fair and front & goal.fair:
                fair = len(layers)
            if not (front or held) or (fair and len(layers) >= fair + goal.further):
                if not fair:
                    return None
                ends = list(_bits(layers[fair - 1] & goal.fair))
                return Way(self._back(start, layers[:fair], ends), fair - 1, False)
            step = (front << 1 | front >> 1 | front << row | front >> row) & unseen
            unseen ^= step
            late = step & slow
            front, held = step ^ late | held, late
            layers.append(front)
        return Way(self._back(start, layers, ends), len(layers) - 1, True)

    def _back(self, start: int, layers: list[int], ends: list[int]) -> list[Point]:
        row, (y, x) = self.row, divmod(start, self.row)

        def away(bit: int) -> int:
            return (bit % row - x) ** 2 + (bit // row - y) ** 2

        path = [min(ends, key=away)]
        for layer in reversed(layers[:-1]):
            bit = path[-1]
            if steps := [to for to in (bit - 1, bit + 1, bit - row, bit + row) if to >= 0 and layer >> to & 1]:
                path.append(min(steps, key=away) if len(steps) > 1 else steps[0])
        return [self.point(bit) for bit in reversed(path)]


def _bits(points: int) -> Iterator[int]:
    while points:
        yield (bit := points.bit_length() - 1)
        points ^= 1 << bit


@lru_cache(maxsize=256)
def _inside(lattice: Lattice, wide: int, tall: int) -> int:
    line = (1 << max(0, lattice.width - 2 * wide + 1)) - 1 << wide
    return union(line << y * lattice.row for y in range(tall, lattice.height - tall + 1))


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


@lru_cache(maxsize=2048)
def under(lattice: Lattice, block: Block) -> int:
    """The squares that a block's bases overlap."""
    rows = (run for rect in block.rects for run in runs(rect))
    return union((1 << count) - 1 << max(0, down * lattice.row + first) for down, first, count in rows)


@lru_cache(maxsize=64)
def within(lattice: Lattice, places: frozenset[Place]) -> int:
    """The squares in some places of the map."""
    line = (1 << SIDE) - 1
    return union(line << (y * SIDE + down) * lattice.row + x * SIDE for x, y in places for down in range(SIDE))
