"""Solids placed in a figure's own space, turned to a view, sorted by depth and painted.

A place is (forward, across, up) from the feet. The weapon hand is on the negative side.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Literal, NamedTuple

from game.client.art.geometry import Point, Solid, hull, turned
from game.client.art.palette import tone
from game.client.art.pen import Pen
from game.client.art.sculpts.shapes import CIRCLE, Card

View = Literal["side", "front", "back"]
Joint = tuple[float, float, float, float]  # a place and a radius
Hoop = tuple[float, float, float, float]  # forward, up, and its radii forward and across
TILT = 0.5  # less than the ground's, so that a figure shows its face rather than its crown
DETAIL = 0.99  # an opacity that keeps a small shape out of the ink outline


class Model(NamedTuple):
    """Which miniature."""

    figure: str
    colour: str
    variant: int = 0
    leader: bool = False
    striking: bool = False
    view: View = "side"
    kin: str = ""  # if not the figure's own: an engine's crew are of their army's


class _Part(NamedTuple):
    depth: float
    outlines: list[list[Point]]
    colour: str
    width: float
    raised: bool


class Rig:
    def __init__(self, model: Model, long: bool) -> None:
        """A `long` body is turned a little further from head-on, so that its flank shows."""
        yaw = math.radians({"side": 12, "front": 60 if long else 82, "back": -56 if long else -82}[model.view])
        self.model, self.lean, self.back = model, model.variant - 1, model.view == "back"
        self.turn, self._toward = math.cos(yaw), math.sin(yaw)  # how much of forward is rightward, and how much near
        cloth = tone(model.colour, 0.04 + 0.04 * self.lean)
        self.paints = {"cloth": cloth, "dark": tone(cloth, -0.3), "light": tone(cloth, 0.3)}
        self._parts: list[_Part] = []
        self._origin: Solid = 0, 0, 0
        self._size = 1.0
        self._depth: float | None = None

    def _ground(self, at: Solid) -> Solid:
        forward, across, up = (start + step * self._size for start, step in zip(self._origin, at, strict=True))
        across = -across if self.back else across  # the weapon stays on the right of the picture
        return forward * self.turn - across * self._toward, forward * self._toward + across * self.turn, up

    def seen(self, at: Solid) -> Point:
        x, y, z = self._ground(at)
        return x, y * TILT - z

    def _nearness(self, at: Solid) -> float:
        _, y, z = self._ground(at)
        return y + z * 0.4

    @contextmanager
    def placed(self, origin: Solid, size: float) -> Iterator[None]:
        """For a rider in the saddle, or a giant built as a man is."""
        self._origin, self._size = origin, size
        yield
        self._origin, self._size = (0, 0, 0), 1

    @contextmanager
    def piece(self, at: Solid) -> Iterator[None]:
        """What is added within is painted in that order, as one thing at this place."""
        self._depth = self._nearness(at)
        yield
        self._depth = None

    def _add(
        self, places: Sequence[Solid], outlines: list[list[Point]], paint: str, width: float = 0, raised: bool = True
    ) -> None:
        depth = sum(map(self._nearness, places)) / len(places) if self._depth is None else self._depth
        self._parts.append(_Part(depth, outlines, self.paints.get(paint, paint), width * self._size, raised))

    def _circle(self, joint: Joint) -> list[Point]:
        (x, y), radius = self.seen(joint[:3]), joint[3] * self._size
        return [(x + u * radius, y + v * radius) for u, v in CIRCLE]

    def ball(self, paint: str, joint: Joint, raised: bool = True) -> None:
        self._add([joint[:3]], [self._circle(joint)], paint, raised=raised)

    def limb(self, paint: str, *joints: Joint) -> None:
        outlines = [hull(a + b) for a, b in pairwise(map(self._circle, joints))]
        self._add([joint[:3] for joint in joints], outlines, paint)

    def trunk(self, paint: str, *hoops: Hoop) -> None:
        """A skin stretched over level hoops."""
        points = [self.seen((at + u * long, v * wide, up)) for at, up, long, wide in hoops for u, v in CIRCLE]
        self._add([(at, 0, up) for at, up, _, _ in hoops], [hull(points)], paint)

    def band(self, paint: str, hoop: Hoop, width: float) -> None:
        """The near half of a hoop, painted on: a belt or a hem."""
        at, up, long, wide = hoop
        (x, y), toward, turn = self.seen((at, 0, up)), self._toward, self.turn
        rx, ry = math.hypot(long * turn, wide * toward), math.hypot(long * toward, wide * turn) * TILT
        line = [(x + u * (rx - width / 3) * self._size, y + v * ry * self._size) for u, v in CIRCLE[:8]]
        self._add([(at, 0, up)], [line], paint, width, raised=False)

    def sheet(self, paint: str, *corners: Solid) -> None:
        self._add(corners, [[self.seen(corner) for corner in corners]], paint)

    def cord(self, paint: str, width: float, *places: Solid, raised: bool = True) -> None:
        self._add(places, [[self.seen(place) for place in places]], paint, width, raised)

    def card(
        self, card: Card, at: Solid, size: float = 1, degrees: float = 0, narrow: float = 1, shift: float = 0
    ) -> None:
        scale = size * self._size
        for shape in card:
            points = turned(
                (((x * narrow + shift) * scale, y * scale) for x, y in shape.points), degrees, self.seen(at)
            )
            self._add([at], [points], shape.paint, shape.width * size, shape.raised)

    def aimed(self, card: Card, at: Solid, way: Solid) -> None:
        """A card whose x runs that way. It is foreshortened only a little, so that it can still be made out."""
        (x, y), (u, v) = self.seen((0, 0, 0)), self.seen(way)
        length = math.hypot(u - x, v - y) / math.hypot(*way) / self._size
        self.card(card, at, 1, math.degrees(math.atan2(v - y, u - x)), max(0.8, min(1.0, length)))

    def painted(self) -> Pen:
        pen = Pen()
        for _, outlines, colour, width, raised in sorted(self._parts, key=lambda part: part.depth):
            if width:
                pen.line(outlines[0], colour, width, 1 if raised else DETAIL)
            elif raised:
                _shade(pen, outlines, colour)
            else:
                pen.poly(outlines[0], colour, op=DETAIL)
        return pen


def _shade(pen: Pen, outlines: list[list[Point]], colour: str) -> None:
    """Lit from the upper left, with a dark wash round its edge."""
    xs, ys = zip(*(point for outline in outlines for point in outline), strict=True)
    stops = (tone(colour, 0.3), 1), (colour, 1), (tone(colour, -0.26), 1)
    fill, wash = pen.ramp((min(xs), min(ys)), (max(xs), max(ys)), *stops), tone(colour, -0.65)
    if len(outlines) == 1:
        pen.poly(outlines[0], fill, wash, 0.35)
        return
    for outline in outlines:
        pen.poly(outline, None, wash, 0.6, DETAIL)
    for outline in outlines:
        pen.poly(outline, fill)
