"""Marks laid on the ground: regions of hexes or squares, the grid, and the arrows of an order."""

import math
from collections.abc import Sequence

import pygame

from game.client.art.geometry import HALF_SQUARE, RADIUS, Point, along, arc, bearing, flat, smoothed, turned
from game.client.art.palette import GOLD, INK, SHADOW
from game.client.art.pen import Pen, Sprite
from game.client.art.store import stored
from game.engine.state import Grid


def _corners(grid: Grid, inset: float = 0) -> list[Point]:
    """In the order of the board's `sides`, with the first again at the end."""
    radius, half = RADIUS - inset, HALF_SQUARE - inset * 0.87
    if grid != "hex":
        return [flat(u * half, v * half) for u, v in ((1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))]
    return [flat(radius * math.cos(a), radius * math.sin(a)) for a in (math.radians(60 * i - 30) for i in range(7))]


@stored
def place_fill(grid: Grid, colour: str, opacity: float, zoom: float) -> Sprite:
    pen = Pen()
    pen.poly(_corners(grid, 3), colour, op=opacity)
    return pen.sprite(zoom, pad=1)


@stored
def wash(width: int, height: int, colour: str, opacity: float) -> Sprite:
    """From its top left corner, in pixels."""
    pen = Pen()
    pen.rect((0, 0, width, height), colour, op=opacity)
    return pen.sprite(pad=0)


@stored
def place_edge(grid: Grid, side: int, colour: str, dashed: bool, zoom: float, scale: float = 1) -> Sprite:
    """One side of a place, a little within it, so that two regions can meet. `scale` is that of the panels."""
    pen, weight = Pen(), max(1.0, 0.7 * max(1.0, scale) / zoom)
    edge = _corners(grid, 4 if dashed else 0)[side : side + 2]
    pen.line(edge, SHADOW, (7 if dashed else 5) * weight, 0.5 if dashed else 0.24)
    pen.line(edge, colour, (3.6 if dashed else 2.6) * weight, dash="6 8" if dashed else "")
    return pen.sprite(zoom, pad=4 * weight)


@stored
def place_ring(grid: Grid, colour: str, opacity: float, zoom: float) -> Sprite:
    pen = Pen()
    pen.poly(_corners(grid, 1.5)[:-1], None, colour, 2 * max(1.0, 0.7 / zoom), opacity)
    return pen.sprite(zoom, pad=4 / min(1.0, zoom))


@stored
def grid_edge(grid: Grid, side: int, zoom: float) -> Sprite:
    pen = Pen()
    pen.line(_corners(grid)[side : side + 2], "#1f2c1c", 1.2 / min(1.0, zoom) ** 0.5, 0.19)
    return pen.sprite(zoom, pad=2 / min(1.0, zoom))


@stored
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


@stored
def blow_arrow(across: int, down: int, colour: str, zoom: float) -> Sprite:
    """From the centre of a square toward one that many columns and rows away. A long shot is a thin arc."""
    end, near = flat(across * 2 * HALF_SQUARE, down * 2 * HALF_SQUARE), max(abs(across), abs(down)) <= 1
    pen, length, weight = Pen(), math.hypot(*end), max(1.0, 0.6 / zoom)
    if length:
        trim, rise = (0.24, 0) if near else (14 / length, 10 + length * 0.07)
        line = [arc((0, 0), end, rise, trim + (1 - 2 * trim) * step / 16) for step in range(17)]
        width = (5 if near else 2.2) * weight
        head = turned([(-7, -4 - width), (7 + width / 2, 0), (-7, 4 + width)], bearing(*line[-2:]), line[-1])
        pen.line(line, INK, width + 2.4, 0.7)
        pen.poly(head, colour, INK, 1.3)
        pen.line(line, colour, width)
    sprite = pen.sprite(zoom, pad=5 * weight)
    if not near:  # it is nearly all empty, which run-length coding skips
        sprite.image.set_alpha(255, pygame.RLEACCEL)
    return sprite


def _trimmed(line: Sequence[Point], head: float, tail: float) -> list[Point]:
    length = sum(map(math.dist, line, line[1:]))
    start, end, steps = min(0.4, head / length), max(0.6, 1 - tail / length), max(2, int(length / 10))
    return [along(line, start + (end - start) * index / steps) for index in range(steps + 1)]


@stored
def footstep(zoom: float) -> Sprite:
    """One dot of the trail that a standing order leaves."""
    pen = Pen()
    pen.oval(0, 0, 5, 4, GOLD, INK, 1.2)
    return pen.sprite(max(0.5, zoom), pad=2)
