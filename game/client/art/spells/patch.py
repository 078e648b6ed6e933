"""One hex of a spell's area, and ways to fill it."""

import math
import random
from typing import NamedTuple

from game.client.art.geometry import RADIUS, Point, flat, ring, turned
from game.client.art.pen import Pen

HALF_HEX = RADIUS * math.sqrt(3) / 2


class Patch(NamedTuple):
    variant: int
    phase: float  # how far through its loop, from 0 to 1
    zoom: float
    links: tuple[int, ...]

    def dice(self) -> random.Random:
        """The same in every frame."""
        return random.Random(self.variant + 11)

    def wave(self, offset: float) -> float:
        return math.sin(math.tau * self.phase + offset)

    def scatter(self, count: int, reach: float = 46) -> list[Point]:
        """Flat points spread evenly over the hex, from back to front."""
        spiral = ((index * 2.4 + self.variant * 2, reach * math.sqrt((index + 0.5) / count)) for index in range(count))
        return sorted((flat(out * math.cos(a), out * math.sin(a)) for a, out in spiral), key=lambda point: point[1])

    @property
    def ways(self) -> list[int]:
        """The bearings that a wall runs out along, from back to front. Its last hex is crossed in full."""
        ways = self.links if len(self.links) > 1 else (self.links[0], self.links[0] + 180) if self.links else (0, 180)
        return sorted((way % 360 for way in ways), key=lambda way: round(math.sin(math.radians(way)), 3))

    def posts(self, each_way: int) -> list[Point]:
        """Flat points along the wall, from back to front, spaced to carry on into the next hex."""
        steps = [(HALF_HEX * (index + 0.5) / each_way, 0.0) for index in range(each_way)]
        return sorted((flat(*at) for way in self.ways for at in turned(steps, way)), key=lambda point: point[1])


def cover(pen: Pen, patch: Patch, colour: str) -> None:
    """Paints the ground of the whole hex, with a rough edge that laps over its neighbours'."""
    dice, corners = patch.dice(), ring(RADIUS, 6)
    rim = [
        flat((x + (u - x) * t) * rough, (y + (v - y) * t) * rough)
        for (x, y), (u, v) in zip(corners, [*corners[1:], corners[0]], strict=True)
        for t in (0.06, 0.28, 0.5, 0.72, 0.94)
        for rough in [dice.uniform(1, 1.06)]
    ]
    pen.poly(rim, colour, colour, 3)
