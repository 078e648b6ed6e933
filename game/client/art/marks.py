"""Marks laid on the ground: regions of hexes, the grid, and the arrow of an order."""

import math
from collections.abc import Sequence
from functools import lru_cache

from game.client.art.geometry import RADIUS, Point, along, bearing, flat, smoothed, turned
from game.client.art.palette import GOLD, INK, SHADOW
from game.client.art.pen import Pen, Sprite


def _corners(radius: float) -> list[Point]:
    return [flat(radius * math.cos(a), radius * math.sin(a)) for a in (math.radians(60 * i - 30) for i in range(7))]


@lru_cache(maxsize=64)
def hex_fill(colour: str, opacity: float, zoom: float) -> Sprite:
    pen = Pen()
    pen.poly(_corners(RADIUS - 3), colour, op=opacity)
    return pen.sprite(zoom, pad=1)


@lru_cache(maxsize=192)
def hex_edge(side: int, colour: str, dashed: bool, zoom: float) -> Sprite:
    """One side of a hex, a little within it, so that two regions can meet."""
    pen, weight = Pen(), max(1.0, 0.7 / zoom)
    edge = _corners(RADIUS - (4 if dashed else 0))[side : side + 2]
    pen.line(edge, SHADOW, (7 if dashed else 5) * weight, 0.5 if dashed else 0.24)
    pen.line(edge, colour, (3.6 if dashed else 2.6) * weight, dash="6 8" if dashed else "")
    return pen.sprite(zoom, pad=4 * weight)


@lru_cache(maxsize=48)
def hex_ring(colour: str, opacity: float, zoom: float) -> Sprite:
    pen = Pen()
    pen.poly(_corners(RADIUS - 1.5)[:6], None, colour, 2 * max(1.0, 0.7 / zoom), opacity)
    return pen.sprite(zoom, pad=4 / min(1.0, zoom))


@lru_cache(maxsize=48)
def grid_edge(side: int, zoom: float) -> Sprite:
    pen = Pen()
    pen.line(_corners(RADIUS)[side : side + 2], "#1f2c1c", 1.2 / min(1.0, zoom) ** 0.5, 0.19)
    return pen.sprite(zoom, pad=2 / min(1.0, zoom))


@lru_cache(maxsize=8)
def order_arrow(path: tuple[Point, ...], colour: str, zoom: float) -> Sprite:
    """A smoothed, tapering arrow along ground points given from its start. Its head ends at the last."""
    line = _trimmed(smoothed(path, 3), 30, 22)
    ways = [bearing(line[max(0, i - 1)], line[min(len(line) - 1, i + 1)]) for i in range(len(line))]
    halves = [3.2 + 3 * i / (len(line) - 1) for i in range(len(line))]
    left, right = (
        [turned([(0, sign * half)], way, point)[0] for point, way, half in zip(line, ways, halves, strict=True)]
        for sign in (1, -1)
    )
    shape = [
        flat(*point) for point in (*left, *turned([(0, 16), (24, 0), (0, -16)], ways[-1], line[-1]), *reversed(right))
    ]
    pen = Pen()
    pen.poly([(x + 2, y + 4) for x, y in shape], SHADOW, op=0.35)
    pen.poly(shape, pen.ramp(flat(*line[0]), flat(*line[-1]), (colour, 1), ("#fff0bd", 1)), "#4a3512", 1.4)
    return pen.sprite(zoom)


def _trimmed(line: Sequence[Point], head: float, tail: float) -> list[Point]:
    length = sum(map(math.dist, line, line[1:]))
    start, end, steps = min(0.4, head / length), max(0.6, 1 - tail / length), max(2, int(length / 10))
    return [along(line, start + (end - start) * index / steps) for index in range(steps + 1)]


@lru_cache(maxsize=16)
def footstep(zoom: float) -> Sprite:
    """One dot of the trail that a standing order leaves."""
    pen = Pen()
    pen.oval(0, 0, 5, 4, GOLD, INK, 1.2)
    return pen.sprite(max(0.5, zoom), pad=2)
