"""A piece on a board of squares: one body over all that it fills, on the ground, on walls or in the air."""

import math
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.board.field import board, footprint
from game.board.squares import SquareBoard
from game.client.art import hosts, plates
from game.client.art.figures import Model
from game.client.art.geometry import HALF_SQUARE, Point, bearing, flat
from game.client.art.plans import Masonry
from game.client.render.actors import LABELS_REACH, Actor
from game.client.render.berths import footing
from game.client.render.sheets import Mark as Mark
from game.engine.state import Place, Position
from game.engine.world import Entity, World

NOOKS: tuple[Point, ...] = (20, 4), (-22, 6), (20, -20), (-22, -18)  # where uniques stand in a shared square
IN_COMPANY, VEILED = 0.9, 0.55  # a unique's size with a unit, and how much of a hidden piece its owner sees
SQUARES_A_BANNER, MOST_BANNERS = 9, 12
FOLLOWER, CHAMPION = 1.1, 1.45  # their sizes in a clash
ON_A_WALL = 20  # a lift above this


class Square(NamedTuple):
    place: Place
    at: Point  # flat: its ground, from that of the body's first square
    troops: int
    heading: int
    joins: int = 0  # a bit for each neighbour that shares its base
    lift: float = 0
    line: int | None = None  # the bearing of the wall that it mans
    striking: bool = False
    lean: Point = 0, 0  # flat: how far its figures have left their base


NOWHERE = Square((0, 0), (0, 0), 0, 0)


def rise_of(height: float) -> float:
    """How far a flyer is drawn above its shadow. Great heights are compressed."""
    return 100 * math.log1p(0.8 * height)


@dataclass(eq=False)
class Body(Actor):
    squares: tuple[Square, ...] = ()
    height: float = 0
    duelling: bool = False
    _outlined: tuple[object, tuple[Square, tuple[Place, ...]]] | None = None

    @property
    def rise(self) -> float:
        return rise_of(self.height)

    @property
    def hidden(self) -> bool:
        return self.look.tag is not None and self.look.tag.label == "Hidden"

    @property
    def opacity(self) -> float:
        return self.alpha * (VEILED if self.hidden else 1)

    @property
    def picture(self) -> object:
        """Its squares are compared apart."""
        return self.hidden, self.look.shaken

    @property
    def appearance(self) -> object:
        return super().appearance, self.squares, self.height

    @property
    def span(self) -> float:
        return LABELS_REACH + self.rise + 3 * HALF_SQUARE * (len(self.squares) - 1) + self.squares[0].lift

    @property
    def places(self) -> tuple[Place, ...]:
        return self._outline()[1]

    def _outline(self) -> tuple[Square, tuple[Place, ...]]:
        """Its middle and its places."""
        if self._outlined is None or self._outlined[0] is not self.squares:
            xs, ys = zip(*((each.at[0], each.at[1] - each.lift) for each in self.squares or [NOWHERE]), strict=True)
            middle = NOWHERE._replace(at=((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))
            self._outlined = self.squares, (middle, tuple(square.place for square in self.squares))
        return self._outlined[1]

    @property
    def tiled(self) -> bool:
        return not (self.hero or self.height)

    def ground(self, square: Square) -> Point:
        x, y = (0, 0) if self.nook is None else NOOKS[self.nook % len(NOOKS)]
        return self.at[0] + square.at[0] + x, self.at[1] + square.at[1] + y

    def point(self, square: Square) -> Point:
        """Where a square's figures stand."""
        x, y = self.ground(square)
        return x, y - square.lift - self.rise

    def _leant(self, square: Square) -> Point:
        x, y = self.point(square)
        return x + square.lean[0], y + square.lean[1]

    @property
    def feet(self) -> Point:
        """Its middle, or for a column its middle square."""
        if self.look.trails:
            return self.point(self.squares[len(self.squares) // 2])
        return self.point(self._outline()[0])

    def plate(self, lit: bool, badge: str | None) -> plates.Plate:
        return super().plate(lit, badge)._replace(wide=True)

    def banners(self) -> list[Square]:
        """The squares that fly one."""
        manned = [] if self.hero else [square for square in self.squares if square.troops]
        count = min(MOST_BANNERS, 1 + (len(manned) - 1) // SQUARES_A_BANNER)
        start = 0 if self.look.trails else 0.45
        return [manned[int((index + start) / count * len(manned))] for index in range(count)]

    def blocks(self, among: Container[Place] | None = None) -> Iterator[tuple[Square, hosts.Block]]:
        most, flagged = (
            hosts.figure_count(self.figure, max(each.troops for each in self.squares)),
            {square.at for square in self.banners()},
        )
        for index, square in enumerate(self.squares):
            if square.troops and (among is None or square.place in among):
                count, busy = hosts.figure_count(self.figure, square.troops), self.hop is not None
                look = index % 2, square.at in flagged, self.look.shaken, square.line, self.height > 0
                pose = busy * (1 + int((self.hop or 0) / 1.6 + index) % 2), self.striking or square.striking
                yield square, hosts.Block(self.figure, self.colour, count, most, square.heading, *look, *pose)

    def floor(self, zoom: float, far: bool, among: Container[Place] | None = None) -> list[Mark]:
        """What it lays on the ground, in all its squares or in some."""
        if self.height:
            return self._shadow(zoom)
        if self.look.common:
            return [] if far else [(hosts.counter(self.colour, zoom), *self.point(self.squares[0]))]
        if self.hero:
            size, at = self._size if self.nook is None else IN_COMPANY * 0.7, self.point(self.squares[0])
            return [] if far else [(hosts.plinth(self.figure, self.colour, size, zoom), *at)]
        return [
            (hosts.base(layer, square.joins, self.colour, far, zoom), *self.ground(square))
            for layer in (hosts.EDGE, hosts.RIM, hosts.FLOCK)
            for square in self.squares
            if among is None or square.place in among
            if (far or square.lift <= ON_A_WALL) and (layer == hosts.FLOCK or square.joins != hosts.SURROUNDED)
        ]

    def _shadow(self, zoom: float) -> list[Mark]:
        if self.nook is not None:
            return []
        if self.hero:
            cast = [(hosts.blot(self.figure, zoom), *self.ground(self.squares[0]))]
        else:
            cast = [(hosts.shadows(block._replace(step=0), zoom), *self.ground(each)) for each, block in self.blocks()]
        (x, y), rise = self.feet, self.rise
        outline = [(hosts.tether(each.joins, self.colour, zoom), *self.ground(each)) for each in self.squares]
        panes = [(hosts.pane(each.joins, self.colour, zoom), *self.point(each)) for each in self.squares]
        stalk = hosts.stalk(round(rise / 4) * 4, self.colour, zoom), x, y + rise
        return [*cast, *outline, stalk, *(() if self.hero else panes)]

    @property
    def _size(self) -> float:
        return (
            IN_COMPANY if self.nook is not None else FOLLOWER if self.look.common else CHAMPION if self.duelling else 1
        )

    def figures(self, zoom: float, among: Container[Place] | None = None) -> list[tuple[Square, Mark]]:
        """From back to front."""
        if not self.hero:
            ordered = sorted(self.blocks(among), key=lambda each: each[0].at[1])
            return [(square, (hosts.ranked(block, zoom), *self._leant(square))) for square, block in ordered]
        square = self.squares[0]
        model, (x, y) = Model(self.figure, self.colour, striking=self.striking or square.striking), self._leant(square)
        sprite = hosts.unique(model, self._size, self.left, not self.now, zoom)
        return [(square, (sprite, x, y + 4 - 3 * abs(math.sin(self.hop or 0))))]


def drawn_up(
    body: Body, places: Sequence[Place], crowd: Sequence[int], walls: Mapping[Place, Masonry]
) -> tuple[Square, ...]:
    """Its squares, if it stood at rest on these places."""
    (left, top), squares = places[0], []
    footings = {place: footing(None if body.height else walls.get(place)) for place in places}
    level = {place for place in places if footings[place].lift <= ON_A_WALL}
    for index, place in enumerate(places):
        heading, berth = body.facing or 0, footings[place]
        if body.look.trails and len(places) > 1:
            heading = round(bearing(places[max(1, index)], places[max(1, index) - 1]) / 45) * 45 % 360
        joins = sum(1 << way for way, near in enumerate(SquareBoard.around(place)) if near in level)
        at = flat((place[0] - left) * 2 * HALF_SQUARE, (place[1] - top) * 2 * HALF_SQUARE)
        troops = crowd[index] if index < len(crowd) else 0
        aloft = (0, berth.lift, berth.line) if place not in level else (joins, 0, None)
        squares.append(Square(place, at, troops, heading, *aloft))
    return tuple(squares)


def affected(world: World, changed: Iterable[Entity], actors: Iterable[Actor]) -> set[Entity]:
    """Those whose tags may have come or gone with a change to their neighbours."""
    placed = [piece for piece in changed if world.has(piece, Position)]
    near = {other for piece in placed for at in footprint(world, piece) for other in board(world).neighbours[at]}
    return {actor.id for actor in actors if actor.look.tag or not near.isdisjoint(actor.places)}
