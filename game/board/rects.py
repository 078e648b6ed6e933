"""Rectangles at any angle, in hundredths of an inch: how far apart they are, and when a slide brings them together."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
SKIN = 0.75  # positions are rounded, so bases that overlap by less than this only touch
# Rounded, so that every platform's sine gives the same battle.
RIGHTS = tuple(
    (round(math.cos(math.radians(angle)), 10), round(math.sin(math.radians(angle)), 10)) for angle in range(360)
)


class Rect(NamedTuple):
    x: float
    y: float
    ux: float  # the unit vector to its right; its front is toward (uy, -ux)
    uy: float
    across: float  # half its width
    along: float  # half its depth

    def point(self, right: float, back: float) -> Point:
        return self.x + right * self.ux - back * self.uy, self.y + right * self.uy + back * self.ux

    @property
    def corners(self) -> list[Point]:
        """Clockwise from the front left."""
        x, y, ux, uy, across, along = self
        rx, ry, bx, by = across * ux, across * uy, along * uy, along * ux
        return [
            (x - rx + bx, y - ry - by),
            (x + rx + bx, y + ry - by),
            (x + rx - bx, y + ry + by),
            (x - rx - bx, y - ry + by),
        ]

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        x, y, ux, uy, across, along = self
        wide, tall = abs(ux) * across + abs(uy) * along, abs(uy) * across + abs(ux) * along
        return x - wide, y - tall, x + wide, y + tall

    def distance_to(self, point: Point) -> float:
        x, y, ux, uy, across, along = self
        dx, dy = point[0] - x, point[1] - y
        right, back = abs(dx * ux + dy * uy) - across, abs(dy * ux - dx * uy) - along
        return math.sqrt(right * right + back * back) if right > 0 and back > 0 else max(right, back, 0.0)


def _axes(a: Rect, b: Rect) -> tuple[tuple[float, float, float], ...]:
    """The four directions that could part them, each with how far apart their centres must be along it."""
    _, _, ax, ay, aw, ad = a
    _, _, bx, by, bw, bd = b
    cos, sin = abs(ax * bx + ay * by), abs(ax * by - ay * bx)
    return (
        (ax, ay, aw + bw * cos + bd * sin),
        (-ay, ax, ad + bw * sin + bd * cos),
        (bx, by, bw + aw * cos + ad * sin),
        (-by, bx, bd + aw * sin + ad * cos),
    )


def separation(a: Rect, b: Rect) -> float:
    """No more than their distance, and below zero by the depth of an overlap."""
    dx, dy, most = b[0] - a[0], b[1] - a[1], -math.inf
    for x, y, span in _axes(a, b):
        if (apart := abs(dx * x + dy * y) - span) > most:
            most = apart
    return most


def distance(a: Rect, b: Rect) -> float:
    if separation(a, b) <= 0:
        return 0.0
    return min(*map(a.distance_to, b.corners), *map(b.distance_to, a.corners))


def is_within(a: Rect, b: Rect, reach: float) -> bool:
    """As `distance` would say, from the first corner that settles it."""
    if not 0 < (apart := separation(a, b)) <= reach:
        return apart <= reach
    for one, other in (a, b), (b, a):
        for corner in other.corners:
            if one.distance_to(corner) <= reach:
                return True
    return False


def sweep(a: Rect, dx: float, dy: float, b: Rect) -> tuple[float, float] | None:
    """The shares of a slide at which the first begins and ceases to overlap the second."""
    enters, leaves, apart_x, apart_y = 0.0, 1.0, b.x - a.x, b.y - a.y
    for x, y, span in _axes(a, b):
        apart, speed, span = apart_x * x + apart_y * y, dx * x + dy * y, span - SKIN
        if -1e-9 < speed < 1e-9:
            if abs(apart) >= span:
                return None
            continue
        first, last = (apart - span) / speed, (apart + span) / speed
        if speed < 0:
            first, last = last, first
        enters, leaves = first if first > enters else enters, last if last < leaves else leaves
        if enters >= leaves:
            return None
    return enters, leaves


def skirt(moving: Rect, fixed: Rect, margin: float) -> list[Point]:
    """The places for the centre of one rectangle that take it round each corner of another."""
    moving = moving._replace(x=0, y=0, across=moving.across + margin, along=moving.along + margin)
    normals = sorted(
        {round(math.atan2(y * way, x * way) % math.tau, 6) for x, y, _ in _axes(moving, fixed) for way in (1, -1)}
    )
    own, theirs, found = moving.corners, fixed.corners, []
    for first, second in pairwise([*normals, normals[0] + math.tau]):
        if second - first > 0.01:
            x, y = math.cos((first + second) / 2), math.sin((first + second) / 2)
            a, b = (max(corners, key=lambda at: at[0] * x + at[1] * y) for corners in (own, theirs))
            found.append((a[0] + b[0], a[1] + b[1]))
    return found


def meets(polygon: Sequence[Point], rect: Rect) -> bool:
    """Whether a convex polygon overlaps a rectangle."""
    corners = rect.corners
    for (x1, y1), (x2, y2) in (*pairwise([*polygon, polygon[0]]), *pairwise(corners[:3])):
        length = math.hypot(x2 - x1, y2 - y1) or 1
        ours, theirs = ([(x * (y2 - y1) - y * (x2 - x1)) / length for x, y in each] for each in (polygon, corners))
        if min(ours) >= max(theirs) - SKIN or min(theirs) >= max(ours) - SKIN:
            return False
    return True
