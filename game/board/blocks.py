"""Blocks of one-inch stands on an open table. Lengths are in hundredths of an inch."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.board import rects
from game.board.rects import RIGHTS, Point, Rect
from game.board.squares import SIDE
from game.engine.state import INCH, Attached, Piece, Pin, Place, Position, Strength, host_of, is_hero
from game.engine.world import Component, Entity, World, component, derived

CELL = 2 * INCH  # one letter of the map
HALF = INCH // 2


@component("based")
class Based(Component, frozen=True):
    """Where a piece's stands are. `x`, `y` is the middle of the front edge that it has with all its files."""

    x: int
    y: int
    heading: int  # degrees clockwise from north
    files: int


class Block(NamedTuple):
    """Stands are numbered from the front left, rank by rank, and losses take the last."""

    x: int
    y: int
    heading: int
    files: int
    stands: int

    @property
    def width(self) -> int:
        return min(self.files, self.stands)

    @property
    def ranks(self) -> int:
        return -(-self.stands // self.files)

    @property
    def hull(self) -> Rect:
        """Round all its ranks, full or not."""
        return _shape(self)[0]

    @property
    def rects(self) -> tuple[Rect, ...]:
        """The full ranks, and any short one behind them."""
        return _shape(self)[1]

    @property
    def centre(self) -> Point:
        return _shape(self)[2]

    @property
    def radius(self) -> float:
        return _shape(self)[3]

    @property
    def at(self) -> Pin:
        """The middle of its front edge."""
        (ux, uy), shift = RIGHTS[self.heading], (self.width - self.files) * HALF
        return self.x + round(shift * ux), self.y + round(shift * uy)

    def stand(self, number: int) -> Rect:
        return _part(self, number % self.files, number // self.files, 1, 1)

    def slid(self, dx: float, dy: float) -> "Block":
        return Block(self.x + round(dx), self.y + round(dy), *self[2:])

    def placed(self, at: Pin) -> "Block":
        return self.slid(at[0] - self.at[0], at[1] - self.at[1])

    def centred(self, centre: Point) -> "Block":
        x, y = self.centre
        return self.slid(centre[0] - x, centre[1] - y)

    def turned(self, heading: int) -> "Block":
        """About its centre."""
        return Block(self.x, self.y, heading % 360, *self[3:]).centred(self.centre)

    def gap(self, other: "Block") -> float:
        return min([rects.distance(ours, theirs) for ours in self.rects for theirs in other.rects])

    def gap_to(self, point: Point) -> float:
        return min([rect.distance_to(point) for rect in self.rects])

    def is_within(self, other: "Block", reach: float) -> bool:
        return _is_within(self, other, reach + rects.SKIN)


@lru_cache(maxsize=8192)
def _is_within(block: Block, other: Block, reach: float) -> bool:
    (_, ours, centre, radius), (_, theirs, there, beyond) = _shape(block), _shape(other)
    if math.dist(centre, there) > radius + beyond + reach + 1:
        return False
    return any(rects.is_within(one, part, reach) for one in ours for part in theirs)


def _part(block: Block, file: int, rank: int, files: int, ranks: int) -> Rect:
    (ux, uy), right, back = RIGHTS[block.heading], (2 * file + files - block.files) * HALF, (2 * rank + ranks) * HALF
    return Rect(block.x + right * ux - back * uy, block.y + right * uy + back * ux, ux, uy, files * HALF, ranks * HALF)


@lru_cache(maxsize=8192)
def _shape(block: Block) -> tuple[Rect, tuple[Rect, ...], Point, float]:
    hull, (full, short) = _part(block, 0, 0, block.width, block.ranks), divmod(block.stands, block.files)
    parts = (_part(block, 0, 0, block.files, full), _part(block, 0, full, short, 1)) if full and short else (hull,)
    return hull, parts, hull[:2], math.hypot(block.width, block.ranks) * HALF


def bearing(start: Point, end: Point) -> int:
    return round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))) % 360


def swing(start: int, end: int) -> int:
    """The shorter turn from one heading to another: clockwise is above zero."""
    return 180 - (start - end + 180) % 360


def cell_of(point: Point) -> Place:
    return int(point[0] // CELL), int(point[1] // CELL)


def middle_of(place: Place) -> Pin:
    return place[0] * CELL + INCH, place[1] * CELL + INCH


def cell_block(place: Place) -> Block:
    """A square of the map, as something to measure to."""
    return Block(place[0] * CELL + INCH, place[1] * CELL, 0, 2, 4)


@lru_cache(maxsize=2048)
def cells_under(block: Block) -> frozenset[Place]:
    """Those that hold the middle of a stand."""
    return frozenset([cell_of(block.stand(number)[:2]) for number in range(block.stands)])


def drawn_up(world: World, piece: Entity) -> Block:
    """A piece's own block, whether or not it is on the table."""
    return _block(world.get(piece, Based), 1 if piece in every_hero(world) else world.get(piece, Strength).now)


@lru_cache(maxsize=4096)
def _block(based: Based, stands: int) -> Block:
    return Block(based.x, based.y, based.heading, based.files, max(1, stands))


@derived(Piece)
def every_hero(world: World) -> set[Entity]:
    return {piece for piece in world.table(Piece) if is_hero(world, piece)}


@derived(Based, Position, Strength, Attached)
def blocks(world: World) -> dict[Entity, Block]:
    """Of all that have bases on the table. A hero who has joined a unit is among its ranks, and has none."""
    placed, joined, strengths, heroes = (
        world.table(Position),
        world.table(Attached),
        world.table(Strength),
        every_hero(world),
    )
    return {
        piece: _block(based, 1 if piece in heroes else strengths[piece].now)
        for piece, based in world.each(Based)
        if piece in placed and piece not in joined
    }


def block_of(world: World, piece: Entity) -> Block:
    """What distances to a piece are measured from."""
    return blocks(world).get(host_of(world, piece)) or cell_block(world.get(piece, Position).at)


def pin_of(point: Point) -> Pin:
    """From the board's units, in which the middle of square 0,0 is the origin."""
    return round((point[0] / SIDE + 0.5) * CELL), round((point[1] / SIDE + 0.5) * CELL)


def board_point(pin: Point) -> Point:
    return (pin[0] / CELL - 0.5) * SIDE, (pin[1] / CELL - 0.5) * SIDE
