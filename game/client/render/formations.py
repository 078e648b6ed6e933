"""A piece on an open table: a block of stands at any heading, or a hero on his base or in a unit's front rank."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.board.blocks import Block, board_point, cell_of, pin_of
from game.client.art import bases, stands
from game.client.art.geometry import RADIUS, SQUASH, Point, flat
from game.client.render.actors import LABELS_REACH, Actor
from game.client.render.bodies import Mark
from game.client.render.sheets import mark_at
from game.engine.state import INCH, Pin, Place

MARGIN = 50, 100, 50, 30  # how far its figures and pole reach beyond its bases: left, up, right and down
IN_THE_RANKS = 0.68  # the size of a hero's base there
TURNING = 3  # degrees between the pictures of a base that is in motion


def flat_of(pin: Point) -> Point:
    x, y = board_point(pin)
    return flat(x * RADIUS, y * RADIUS)


def pin_at(point: Point) -> Pin:
    return pin_of((point[0] / RADIUS, point[1] / SQUASH / RADIUS))


class Layout(NamedTuple):
    stands: tuple[Point, ...]  # flat, from the block's centre
    corners: tuple[Point, ...]  # of its hull, clockwise from the front left
    front: Point
    radius: float


@lru_cache(maxsize=1024)
def _layout(heading: int, files: int, count: int) -> Layout:
    block = Block(0, 0, heading, files, count)
    x, y = flat_of(block.centre)

    def offsets(pins: Iterable[Point]) -> tuple[Point, ...]:
        return tuple((u - x, v - y) for u, v in map(flat_of, pins))

    middles = offsets(block.stand(number)[:2] for number in range(count))
    return Layout(middles, offsets(block.hull.corners), offsets([block.at])[0], block.radius / INCH * bases.INCH)


def layout(block: Block) -> Layout:
    return _layout(*block[2:])


@lru_cache(maxsize=1024)
def _cells(block: Block) -> tuple[Place, ...]:
    inner = (block.stand(number)._replace(across=INCH * 0.4, along=INCH * 0.4) for number in range(block.stands))
    return tuple({cell_of(corner) for rect in inner for corner in rect.corners})


@dataclass(eq=False)
class Formation(Actor):
    block: Block = Block(0, 0, 0, 1, 1)  # noqa: RUF009 (it is immutable)
    host: "Formation | None" = None  # the unit that a hero has joined
    post: int = 0  # which of its stands he is on
    riders: tuple["Formation", ...] = ()
    leans: Mapping[int, Point] = field(default_factory=dict)  # flat: how far stands have left their places
    strikers: frozenset[int] = frozenset()
    running: int | None = None  # the heading of figures that have turned on their bases
    flight: int | None = None  # likewise, once it is routed
    berth_of_plate: int = 0
    _drawn: tuple[object, list[Mark], list[Mark]] | None = None

    @property
    def picture(self) -> object:
        return self.block, self.look.shaken, self.flight, self.host is None, len(self.riders)

    @property
    def appearance(self) -> object:
        return super().appearance, self.block, self.flight, self.host, self.riders, self.berth_of_plate

    @property
    def span(self) -> float:
        return LABELS_REACH + _layout(*self.block[2:]).radius

    @property
    def places(self) -> tuple[Place, ...]:
        return _cells(self.block)

    @property
    def tiled(self) -> bool:
        return self.host is None

    @property
    def feet(self) -> Point:
        return self.at

    @property
    def area(self) -> pygame.FRect:
        """Flat: all that it draws in."""
        (x, y), (xs, ys) = self.at, zip(*layout(self.block).corners, strict=True)
        left, top = min(xs) - MARGIN[0], min(ys) - MARGIN[1]
        return pygame.FRect(x + left, y + top, max(xs) + MARGIN[2] - left, max(ys) + MARGIN[3] - top)

    @property
    def pole(self) -> Point:
        """Its banner stands in the middle of its furthest rank, or of the block if that is seen from the side."""
        (_, _, heading, files, count), width = self.block, self.block.width
        full = max(1, count // files)
        first = files * (full - 1 if 135 <= heading <= 225 else (full - 1) // 2)
        (x, y), (u, v) = self.point(first + (width - 1) // 2), self.point(first + width // 2)
        return (x + u) / 2, (y + v) / 2 - 12

    def rest(self, centre: Point) -> None:
        super().rest(centre)
        self.leans, self.strikers, self.running = {}, frozenset(), None
        self.put(self.block)

    def put(self, block: Block) -> None:
        """Its riders go with it."""
        self.block, self.at, self.place = block, flat_of(block.centre), cell_of(block.centre)
        files = sorted(range(block.width), key=lambda file: abs(file - block.width / 2 + 0.2))
        for index, rider in enumerate(self.riders):
            rider.post, lap = files[index % len(files)], index // len(files)
            centre = block.stand(rider.post).point(lap * INCH * 0.2, INCH * (0.25 * lap - 0.12))
            rider.put(Block(0, 0, block.heading, 1, 1).centred(centre))

    def point(self, number: int) -> Point:
        """Flat: the middle of a stand."""
        x, y = layout(self.block).stands[number]
        u, v = self.leans.get(number) or (self.host.leans.get(self.post, (0, 0)) if self.host else (0, 0))
        return self.at[0] + x + u, self.at[1] + y + v

    def stand(self, number: int) -> bases.Stand:
        heading = next(way for way in (self.running, self.flight, self.block.heading) if way is not None)
        heading = round(heading / bases.STRIDE) * bases.STRIDE % 360
        step = 0 if self.hop is None else 1 + int(self.hop / 1.6 + number) % 2
        hosting, striking = any(rider.post == number for rider in self.riders), self.striking or number in self.strikers
        left = heading > 180 if heading % 180 else self.left
        state = self.hero, self.look.shaken, hosting, step, striking
        return bases.Stand(self.figure, self.colour, heading, left, (number + number // 3) % 3, *state)

    def parts(self, zoom: float, far: bool) -> tuple[list[Mark], list[Mark]]:
        """What lies on the table and what stands on that, each from back to front."""
        state = self.picture, zoom, far
        if self.awake or self.host:
            return self._parts(zoom, far)
        if self._drawn is None or self._drawn[0] != state:
            self._drawn = state, *self._parts(zoom, far)
        return self._drawn[1:]

    def _parts(self, zoom: float, far: bool) -> tuple[list[Mark], list[Mark]]:
        points = sorted(((self.point(number), number) for number in range(self.block.stands)), key=lambda at: at[0][1])
        heading = self.block.heading // TURNING * TURNING if self.hop is not None else self.block.heading
        if self.hero:
            under = bases.gold_base(self.colour, round(zoom * (IN_THE_RANKS if self.host else 1), 3))
        else:
            under = bases.base(self.colour, heading % 90, far, zoom)
        upright = [] if far else [(bases.manned(self.stand(number), zoom), *at) for at, number in points]
        if not (far or self.hero):
            upright = sorted([(stands.pole(zoom), *self.pole), *upright], key=lambda mark: mark[2])
        return [(under, *at) for at, _ in points], upright


def formation_at(actors: Iterable[Actor], point: Point, zoom: float, far: bool) -> Formation | None:
    """A hero by his figure, then whoever's base is there, then whoever's figures or plate are."""
    about = (each for each in actors if isinstance(each, Formation))
    near = sorted(
        (each for each in about if each.area.inflate(60, 60).collidepoint(point)), key=lambda each: -each.at[1]
    )
    pin = pin_at(point)
    heroes = (each for each in near if each.hero and _covers(each.parts(zoom, far)[1], point, zoom))
    based = (each for each in near if not each.host and each.block.gap_to(pin) == 0)
    plated = (each for each in near if _covers(each.labels[-1:], point, zoom))
    figured = (each for each in near if _covers(each.parts(zoom, far)[1], point, zoom))
    return next((each for found in (heroes, based, plated, figured) for each in found), None)


def _covers(marks: Iterable[Mark], point: Point, zoom: float) -> bool:
    for sprite, x, y in (mark for mark in marks if mark_at([mark], point, zoom, 3)):
        about = pygame.Rect(
            math.floor((point[0] - x) * zoom) - sprite.dx, math.floor((point[1] - y) * zoom) - sprite.dy, 1, 1
        )
        part = about.inflate(4, 4).clip(sprite.image.get_rect())
        if part and sprite.image.subsurface(part).get_bounding_rect(128):
            return True
    return False
