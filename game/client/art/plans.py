"""One hex of a structure as the art knows it: its shape, its ground plan and its height."""

import math
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.client.art.geometry import HALF_SQUARE, RADIUS, Point, box, flat, ring, turned

HALF_HEX = RADIUS * math.sqrt(3) / 2
STORY = 23
SHAPES = "high-wall", "gate", "low-wall", "fort"  # the figures of structures that have no stories
HEIGHTS = {"high-wall": 46, "gate": 54, "tower": 60}
RUNS = {"wall": 19, "high-wall": 19, "palisade": 14, "rampart": 27, "iron-wall": 11, "low-wall": 6}  # half as thick
RADII = {"tower": 40, "small-tower": 33, "round-tower": 44}
SQUARES = {"square-tower": (35, -20), "siege-tower": (31, -22)}  # half a side, and the turn that shows two faces
GATES, TIMBER = ("gate", "gatehouse"), ("palisade", "siege-tower")
GATE_FOOT = box(-40, -24, 40, 27)
KEEP_REACH = 38  # from the centre of each of its hexes to its outer faces


class Wear(IntEnum):
    SOUND = 0
    CHIPPED = 1
    CRACKED = 2
    CRUMBLING = 3
    BREACHED = 4
    FALLING = 5


class Join(NamedTuple):
    """The wall that runs from a hex toward its neighbour."""

    way: int
    shape: str
    stories: int


class Quarter(NamedTuple):
    """Which corner of a keep a hex is."""

    east: bool
    south: bool
    slant: int  # the bearing of the keep's sides
    masked: bool = False  # the quarters in front hide its own face
    crowned: bool = False  # it draws what stands in the middle of the roof

    def point(self, along: float, down: float) -> Point:
        return turned([(down, 0)], self.slant, (along, 0))[0]


class Masonry(NamedTuple):
    shape: str  # a building's shape, a structure's figure, or "tower" for a high wall where it turns or ends
    links: tuple[int, ...]  # the bearings of the walls that it joins
    colour: str
    state: str = "whole"  # or "cracked", or "ruined"
    height: int = 0  # in stories, when whole
    wear: tuple[Wear, ...] = ()  # of each story that stands
    joins: tuple[Join, ...] = ()
    door: int | None = None  # its bearing
    door_wear: Wear = Wear.SOUND
    quarter: Quarter | None = None
    bridge: tuple[int, int] | None = None  # the bearing and the height at which it rests
    square: bool = False  # it stands on a square, not a hex

    @property
    def axis(self) -> int:
        """The bearing that the wall runs along, from -60 to 90."""
        along = self.links[0] % 180 if self.links and 0 not in self.links and 180 not in self.links else 0
        return along - 180 if along > 90 else along

    @property
    def nearness(self) -> float:
        """Of two quarters of a keep in one row, that which shows its side is in front."""
        return 0.2 if self.quarter and self.quarter.east == (self.quarter.slant > 90) else 0

    @property
    def notched(self) -> bool:
        """A breach in a wall's top story is open to the sky."""
        return self.shape in RUNS and bool(self.wear) and self.wear[-1] >= Wear.BREACHED

    @property
    def broken(self) -> bool:
        return self.notched or len(self.wear) < self.height

    @property
    def top(self) -> float:
        """The height of what is walked on."""
        if self.state == "ruined":
            return 0
        if not self.height:
            return HEIGHTS.get(self.shape, 17)
        return (len(self.wear) - self.notched) * STORY + 14 * (self.shape == "gatehouse")


def span_to(way: int, square: bool) -> float:
    """From the centre of a place to where a wall on this bearing leaves it."""
    return HALF_SQUARE * (math.sqrt(2) if way % 90 else 1) if square else HALF_HEX


def outline(links: tuple[int, ...], half: float, square: bool = False) -> list[tuple[Point, Point, bool]]:
    """The clockwise edges of a wall's foot, each with whether it is a face rather than a joint with the next hex."""
    ways = sorted(links or (0, 180))
    corners: list[tuple[Point, bool]] = []
    for way, following in zip(ways, [*ways[1:], ways[0] + 360], strict=True):
        reach = span_to(way, square) + 0.3 if links else HALF_HEX * 0.8
        start, end = turned([(reach, -half), (reach, half)], way)
        corners += [(start, not links), (end, True)]
        if (gap := following - way) == 360:
            corners += [(point, True) for point in turned([(-half - 8, half), (-half - 8, -half)], way)]
        elif gap != 180:
            corners.append((turned([(half / math.sin(math.radians(gap / 2)), 0)], way + gap / 2)[0], True))
    return [(a, b, face) for (a, face), (b, _) in pairwise([*corners, corners[0]])]


def sides(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(pairwise([*corners, corners[0]]))


def quarter_foot(quarter: Quarter, reach: float = KEEP_REACH) -> list[Point]:
    inner = HALF_HEX + 0.3
    left, right = (-inner, reach) if quarter.east else (-reach, inner)
    back, front = (-inner, reach) if quarter.south else (-reach, inner)
    return [quarter.point(*corner) for corner in box(left, back, right, front)]


@lru_cache(maxsize=512)
def foot(wall: Masonry) -> tuple[Point, ...]:
    """The clockwise corners of its body, without the walls that run from a tower."""
    if wall.quarter:
        return tuple(quarter_foot(wall.quarter))
    if wall.shape in RUNS:
        return tuple(a for a, _, _ in outline(wall.links, RUNS[wall.shape], wall.square))
    if wall.shape in GATES:
        return tuple(turned(GATE_FOOT, wall.axis))
    if wall.shape in SQUARES:
        half, degrees = SQUARES[wall.shape]
        return tuple(turned(box(-half, -half, half, half), degrees))
    return tuple(ring(RADII.get(wall.shape, 40)))


def span(corners: Sequence[Point], x: float) -> tuple[float, float] | None:
    """The back and the front of a plan at this distance across."""
    ys = [
        ay + (by - ay) * (x - ax) / (bx - ax)
        for (ax, ay), (bx, by) in sides(corners)
        if abs(ax - bx) > 1e-6 and min(ax, bx) <= x <= max(ax, bx)
    ]
    return (min(ys), max(ys)) if ys else None


def radius_at(corners: Sequence[Point], way: float, aside: float = 0) -> float:
    """How far a plan reaches along a bearing, on a line that far to the right of its centre."""
    found = span(turned(corners, 90 - way), -aside)
    return found[1] if found else 0


class Facade(NamedTuple):
    """A part of the face that the viewer sees, on which things are drawn as on a flat sheet."""

    corners: tuple[Point, ...]
    x: float
    squeeze: float  # how much it is foreshortened

    def ground(self, across: float = 0) -> Point:
        xs = [x for x, _ in self.corners]
        x = max(min(xs) + 0.5, min(max(xs) - 0.5, self.x + across * self.squeeze))
        return x, (span(self.corners, x) or (0, 0))[1]

    def at(self, across: float, z: float) -> Point:
        return flat(*self.ground(across), z)

    def trace(self, points: Sequence[Point], across: float = 0, z: float = 0) -> list[Point]:
        return [self.at(across + u, z + v) for u, v in points]


def _facade_at(corners: tuple[Point, ...], x: float) -> Facade:
    flat_on = Facade(corners, x, 1)
    slope = (flat_on.ground(3)[1] - flat_on.ground(-3)[1]) / 6
    return Facade(corners, flat_on.ground()[0], max(0.55, 1 / math.hypot(1, slope)))


@lru_cache(maxsize=512)
def facade(wall: Masonry) -> Facade:
    """The middle of its broadest face."""
    corners = foot(wall)
    if wall.shape in RADII:
        return _facade_at(corners, 14 * ((120 in wall.links) - (60 in wall.links)))
    faces = (
        [(a, b) for a, b, face in outline(wall.links, RUNS[wall.shape], wall.square) if face]
        if wall.shape in RUNS
        else sides(corners)[2:3]
    )
    if (quarter := wall.quarter) and not quarter.south and quarter.east == (quarter.slant > 90):
        faces = [sides(corners)[1 if quarter.east else 3]]
    a, b = max(faces, key=lambda face: face[0][0] - face[1][0] + 0.4 * (face[0][1] + face[1][1]))
    return _facade_at(corners, (a[0] + b[0]) / 2)


def doorway(wall: Masonry) -> Facade | None:
    """Where its door or gate is, unless that is on the far side."""
    if wall.shape == "gatehouse":
        return facade(wall)
    if wall.door is None or wall.door > 180:
        return None
    corners = foot(wall)
    if wall.quarter and 0 < wall.door < 180:
        return _facade_at(corners, sum(x for x, _ in corners[2:]) / 2)
    way = max(45, min(135, wall.door))
    return _facade_at(corners, radius_at(corners, way) * math.cos(math.radians(way)))
