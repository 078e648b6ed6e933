"""The structures on the stage, with the ladders and bridges that lean on them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.board.hexes import around
from game.client.art import gear
from game.client.art.geometry import SUN, Point
from game.client.art.pen import Sprite
from game.client.art.plans import HALF_HEX, RUNS, STORY, Masonry, foot, radius_at
from game.client.render.actors import Actor
from game.client.render.camera import flat_point
from game.client.render.groundwork import REACH
from game.client.render.land import Land
from game.client.render.masonry import way_to
from game.engine.state import Place, Spot

ABOVE_THE_WALK = 124  # a trebuchet, or a turret's pennant
TREE = 50.0


class Fitting(NamedTuple):
    place: Place  # of the building, within whose reach it lies
    depth: float
    at: Point
    make: Callable[[float], Sprite]  # for a zoom


class Works:
    def __init__(self, land: Land, touch: Callable[[pygame.FRect], None]) -> None:
        self.land, self._touch = land, touch
        self.walls: dict[Place, Masonry] = {}
        self.fittings: dict[object, Fitting] = {}
        self.rolling: tuple[Masonry, Point] | None = None  # a siege tower on the move, which is drawn every frame
        self._reaches: dict[Place, pygame.FRect] = {}
        self._leaning: dict[object, object] = {}  # what each fitting was made for

    def _point(self, place: Place) -> Point:
        return flat_point(self.land.field, place)

    def reach(self, place: Place) -> pygame.FRect:
        """The flat area in which a hex's structure, its shadow, its garrison and its ladders are drawn."""
        (x, y), (left, up, right, down) = self._point(place), map(float, REACH)
        if (wall := self.walls.get(place)) and wall.height:
            tall = wall.height * STORY
            left, up, right, down = 150, max(170, tall + ABOVE_THE_WALK), max(150, (tall + 60) * SUN[0] + 90), 110
        return pygame.FRect(x - left, y - up, left + right, up + down)

    def within(self, area: pygame.FRect) -> list[Place]:
        return [place for place, _ in area.collidedictall(self._reaches, True)]

    def depth(self, place: Place) -> float:
        """A gatehouse's turrets and a tower's battlements overhang the walls beside them."""
        wall = self.walls[place]
        return self._point(place)[1] + wall.nearness + 0.1 * (bool(wall.height) and wall.shape not in RUNS)

    def put(self, place: Place, wall: Masonry | None) -> None:
        self._touch(self._reaches.pop(place, self.reach(place)))
        self.walls.pop(place, None)
        if wall:
            self.walls[place] = wall
            self._reaches[place] = self.reach(place)
            self._touch(self._reaches[place])
        self.lower_bridge(place)

    def fit(self, name: object, fitting: Fitting | None, made_for: object = None) -> None:
        if self._leaning.get(name) != made_for:
            for each in filter(None, (self.fittings.pop(name, None), fitting)):
                self._touch(self.reach(each.place))
            self._leaning[name] = made_for
            self.fittings |= {name: fitting} if fitting else {}

    def lower_bridge(self, place: Place, step: int = gear.STEPS) -> None:
        if (wall := self.walls.get(place)) is None or wall.bridge is None:
            self.fit(place, None)
            return
        (way, height), at = wall.bridge, self._point(place)
        depth = at[1] - 2 if way > 180 else self._point(around(place)[way // 60])[1] + 2
        self.fit(place, Fitting(place, depth, at, partial(gear.bridge, way, height, step)), (way, height, step))

    def scaling(self, place: Place, spot: Spot) -> tuple[int, int, int] | None:
        """The bearing, distance and height from the centre of a hex to where ladders reach a story beside it."""
        if (wall := self.walls.get(spot[0])) is None or spot[0] not in around(place):
            return None
        way = way_to(place, spot[0])
        height = wall.top if spot[1] >= len(wall.wear) else (spot[1] - 1) * STORY
        return way, round(2 * HALF_HEX - min(HALF_HEX, radius_at(foot(wall), way + 180))), round(height)

    def lean(self, actor: Actor, step: int = gear.STEPS) -> None:
        """Shows a unit's ladders or hoist against the wall, if they are raised."""
        if not (raised := actor.look.raised) or not (line := self.scaling(actor.place, raised)):
            self.fit(actor.id, None)
            return
        hoist = "hoist" in actor.look.kit
        make = partial(gear.raised_hoist, actor.colour, *line, step) if hoist else partial(gear.ladders, *line, step)
        depth = self._point(raised[0])[1] + (-2 if line[0] in (60, 120) else 2)
        self.fit(actor.id, Fitting(raised[0], depth, self._point(actor.place), make), (actor.place, line, step, hoist))

    def in_front(self, place: Place) -> list[Place]:
        """The structures that may be drawn over a hex."""
        column, row = place
        nearby = ((column + across, row + down) for down in (3, 2, 1, 0, -1) for across in (-1, 0, 1))
        return [near for near in nearby if near in self.walls]

    def overlooks(self, square: Place) -> bool:
        """Whether something tall stands just in front of a square."""
        front = square[0], square[1] + 1
        return self.land.letter(front) in "FB#" or (front in self.walls and self.walls[front].top > 20)

    def screens(self, actor: Actor) -> float:
        """How far above a unit's feet rises the tallest thing that stands in front of it, or 0."""
        (x, y), lift, place = actor.feet, actor.berth.lift, actor.passing or actor.place
        _, right, left, *_ = around(place)
        tallest = TREE * (lift <= 20 and (self.land.letter(right) in "fFB#" or self.land.letter(left) in "fFB#"))
        for near in self.in_front(place) if self.walls else ():
            wall, (u, v) = self.walls[near], self._point(near)
            crest = v - wall.top - (44 if wall.shape in RUNS else 56)  # its far battlements
            taller = wall.top > (lift + 8 if lift > 20 else 20)
            if near[1] > place[1] and taller and abs(u - x) < 96 and crest < y + 14:
                tallest = max(tallest, wall.top - lift)
        return tallest
