"""Flat shapes that always face the viewer, such as a hat or an axe. Their y runs down, as on the screen."""

import math
from itertools import pairwise
from typing import NamedTuple

from game.client.art.geometry import Point, between

CIRCLE = [(math.cos(math.tau * index / 14), math.sin(math.tau * index / 14)) for index in range(14)]


class Shape(NamedTuple):
    paint: str  # a colour, or the name of one of the figure's own paints
    points: tuple[Point, ...]
    width: float = 0  # of a line; an area has none
    raised: bool = True  # shaded and inked, rather than painted on


Card = tuple[Shape, ...]  # from back to front


def _points(text: str) -> tuple[Point, ...]:
    return tuple((float(x), float(y)) for x, y in (pair.split(",") for pair in text.split()))


def cut(paint: str, outline: str) -> Shape:
    return Shape(paint, _points(outline))


def twin(paint: str, right_half: str) -> Shape:
    half = _points(right_half)
    return Shape(paint, (*half, *((-x, y) for x, y in reversed(half))))


def rod(paint: str, line: str, width: float) -> Shape:
    return Shape(paint, _points(line), width)


def disc(paint: str, x: float, y: float, rx: float, ry: float = 0) -> Shape:
    return Shape(paint, tuple((x + rx * u, y + (ry or rx) * v) for u, v in CIRCLE))


def soft(shape: Shape) -> Shape:
    """With its corners rounded off."""
    ends = shape.points if shape.width else (*shape.points, shape.points[0])
    inner = [between(a, b, t) for a, b in pairwise(ends) for t in (0.25, 0.75)]
    return shape._replace(points=(ends[0], *inner, ends[-1]) if shape.width else tuple(inner))


def painted(shape: Shape) -> Shape:
    return shape._replace(raised=False)


def pair(shape: Shape) -> Card:
    """It and its mirror image."""
    return shape._replace(points=tuple((-x, y) for x, y in shape.points)), shape
