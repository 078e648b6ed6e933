"""The oblique view, and a little plane geometry.

Ground coordinates have a hex of radius 60. `flat` gives the picture at zoom 1, where the ground is squashed and height
goes straight up.
"""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from game.board.squares import SIDE

Point = tuple[float, float]
Solid = tuple[float, float, float]

RADIUS = 60.0
HALF_SQUARE = RADIUS * SIDE / 2
SQUASH = 0.78
SUN = 0.80, 0.30  # how far a shadow falls for each unit of height


def flat(x: float, y: float, z: float = 0) -> Point:
    return x, y * SQUASH - z


def turned(points: Iterable[Point], degrees: float, at: Point = (0, 0)) -> list[Point]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(at[0] + x * cos - y * sin, at[1] + x * sin + y * cos) for x, y in points]


def between(a: Point, b: Point, t: float) -> Point:
    return a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t


def arc(a: Point, b: Point, rise: float, t: float) -> Point:
    x, y = between(a, b, t)
    return x, y - rise * 4 * t * (1 - t)


def bearing(a: Point, b: Point) -> float:
    return math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))


def smoothed(points: Sequence[Point], passes: int = 3) -> list[Point]:
    """Chaikin's corner cutting, which keeps both ends."""
    line = list(points)
    for _ in range(passes if len(line) > 2 else 0):
        line = [line[0], *(between(a, b, t) for a, b in pairwise(line) for t in (0.25, 0.75)), line[-1]]
    return line


def along(line: Sequence[Point], t: float) -> Point:
    """The point that share of the way along a line."""
    gone = [0, *accumulate(map(math.dist, line, line[1:]))]
    end = bisect_right(gone, wanted := max(0, t) * gone[-1])
    if end == len(gone):
        return line[-1]
    return between(line[end - 1], line[end], (wanted - gone[end - 1]) / (gone[end] - gone[end - 1]))


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def ring(radius: float, corners: int = 16) -> list[Point]:
    angles = (math.tau * (index + 0.5) / corners for index in range(corners))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def hull(points: Iterable[Point]) -> list[Point]:
    def half(ordered: Iterable[Point]) -> list[Point]:
        kept: list[Point] = []
        for x, y in ordered:
            while len(kept) > 1 and (
                (kept[-1][0] - kept[-2][0]) * (y - kept[-2][1]) <= (kept[-1][1] - kept[-2][1]) * (x - kept[-2][0])
            ):
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    ordered = sorted(points)
    return half(ordered) + half(reversed(ordered))


def eased(t: float) -> float:
    return t * t * (3 - 2 * t)
