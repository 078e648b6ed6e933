"""Tiny 3D models of prisms and beams, flat shaded into the pen. Parts are given from back to front."""

import math
import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pygame

from game.client.art.geometry import SUN, Point, Solid, between, box, flat, hull, turned
from game.client.art.palette import SHADOW, STONE, WOOD, rgb, tone
from game.client.art.pen import Pen, Sprite

SHADOW_STRENGTH = 0.38


class Built(NamedTuple):
    body: Sprite
    shadow: Sprite


def softened(shadows: Pen, zoom: float) -> Sprite:
    """Shapes merged into one blurred shadow, at the strength that shadows have on the ground."""
    hard = shadows.sprite(zoom, pad=6 / min(1.0, zoom))
    pygame.surfarray.pixels3d(hard.image)[:] = rgb(SHADOW)
    soft = pygame.transform.box_blur(hard.image, max(1, round(2 * zoom)))
    soft.fill((255, 255, 255, round(255 * SHADOW_STRENGTH)), special_flags=pygame.BLEND_RGBA_MULT)
    return Sprite(soft, hard.dx, hard.dy)


def at_height(points: Iterable[Point], z: float) -> list[Solid]:
    return [(x, y, z) for x, y in points]


class Model:
    def __init__(self, degrees: float = 0, seed: int = 0) -> None:
        self.degrees, self.pen, self.shadows, self.dice = degrees, Pen(), Pen(), random.Random(seed)

    def built(self, zoom: float, ink: float = 0) -> Built:
        return Built(self.pen.sprite(zoom, ink=ink), softened(self.shadows, zoom))

    def _placed(self, points: Sequence[Solid]) -> list[Solid]:
        ground = turned(((x, y) for x, y, _ in points), self.degrees)
        return [(x, y, point[2]) for (x, y), point in zip(ground, points, strict=True)]

    def seen(self, points: Sequence[Solid]) -> list[Point]:
        return [flat(*point) for point in self._placed(points)]

    def cast(self, points: Sequence[Solid]) -> list[Point]:
        return [flat(x + z * SUN[0], y + z * SUN[1]) for x, y, z in self._placed(points)]

    def face(self, points: Sequence[Solid], colour: str, edge: str | None = None, op: float = 1) -> None:
        self.pen.poly(self.seen(points), colour, edge or (colour if op == 1 else None), 0.7, op)

    def beam(self, a: Solid, b: Solid, width: float = 3, colour: str = WOOD) -> None:
        ends = self.seen([a, b])
        self.pen.line(ends, tone(colour, -0.55), width + 1.4)
        self.pen.line(ends, colour, width)
        self.pen.line([(x - width * 0.2, y - width * 0.2) for x, y in ends], tone(colour, 0.3), width * 0.3)
        self.shadows.line(self.cast([a, b]), SHADOW, width + 1)

    def prism(
        self,
        foot: Sequence[Point],
        low: float,
        high: float,
        colour: str = STONE,
        course: float = 0,
        top: str | None = None,
        taper: float = 1,
        edge: str | None = None,
    ) -> None:
        """The foot runs clockwise. With a `course` height, the faces are laid in blocks."""
        middle = sum(x for x, _ in foot) / len(foot), sum(y for _, y in foot) / len(foot)
        bottom, head = at_height(foot, low), at_height((between(middle, point, taper) for point in foot), high)
        ground, count = turned(foot, self.degrees), len(foot)
        self.shadows.poly(self.cast(head), SHADOW)
        for i in sorted(range(count), key=lambda i: ground[i][1] + ground[(i + 1) % count][1]):
            j = (i + 1) % count
            self.shadows.poly(hull(self.cast([bottom[i], bottom[j], head[j], head[i]])), SHADOW, SHADOW, 0.6)
            nx, ny = ground[j][1] - ground[i][1], ground[i][0] - ground[j][0]
            if ny <= 0.01:
                continue
            length = math.hypot(nx, ny)
            shade = tone(colour, -0.28 - nx / length * (0.25 if nx < 0 else 0.34))
            quad = self.seen([bottom[i], bottom[j], head[j], head[i]])
            self.pen.poly(quad, shade, edge or shade, 0.7)
            if course:
                self._masonry(quad, shade, max(1, round((high - low) / course)), length)
            for damp in (5, 10, 17) if low == 0 and high > 20 else ():
                band = [
                    quad[0],
                    quad[1],
                    between(quad[1], quad[2], damp / high),
                    between(quad[0], quad[3], damp / high),
                ]
                self.pen.poly(band, "#39452f", op=0.12)
        if taper:
            self.face(head, top or tone(colour, 0.3), edge)

    def _masonry(self, quad: list[Point], shade: str, rows: int, length: float) -> None:
        columns, joint = max(1, round(length / 15)), 0.4 / length
        for row in range(rows):
            for column in range(-(row & 1), columns):
                start = (column + 0.5 * (row & 1)) / columns
                u0, u1 = max(0, start + joint), min(1, start + 1 / columns - joint)
                v0, v1 = (row + 0.1) / rows, (row + 0.96) / rows
                corners = (u0, v0), (u1, v0), (u1, v1), (u0, v1)
                block = [between(between(quad[0], quad[1], u), between(quad[3], quad[2], u), v) for u, v in corners]
                self.pen.poly(block, tone(shade, self.dice.uniform(-0.16, 0.17)), op=0.85)

    def roof(self, half_length: float, half_depth: float, eaves: float, rise: float, colour: str) -> None:
        x, y, ridge = half_length, half_depth, eaves + rise
        self.shadows.poly(
            hull(self.cast([*at_height(box(-x, -y, x, y), eaves), (-x, 0, ridge), (x, 0, ridge)])), SHADOW
        )
        end = math.copysign(x - 3, math.sin(math.radians(self.degrees)))
        gable = [(end, 3 - y, eaves), (end, y - 3, eaves), (end, 0, ridge - 1)]
        self.face(gable, tone("#e6d9b8", -0.08 if end < 0 else -0.42), "#5a4330")
        tiles = int(x / 3)
        for edge, light in (-y, 0.16), (y, -0.1):
            self.face(
                [(-x, edge, eaves), (x, edge, eaves), (x, 0, ridge), (-x, 0, ridge)],
                tone(colour, light),
                tone(colour, -0.5),
            )
            for row in range(5):
                (y0, z0), (y1, z1) = (between((edge, eaves), (0, ridge), (row + v) / 5) for v in (0.05, 0.85))
                for column in range(tiles):
                    x0, x1 = (2 * x * (column + u) / tiles - x for u in (0, 0.9))
                    shade = tone(colour, light + self.dice.uniform(-0.1, 0.16))
                    self.face([(x0, y0, z0), (x1, y0, z0), (x1, y1, z1), (x0, y1, z1)], shade, op=0.8)
        self.pen.line(self.seen([(-x, 0, ridge), (x, 0, ridge)]), tone(colour, 0.4), 1.6)

    def opening(self, x: float, y: float, z: float, half: float = 1.5, height: float = 11) -> None:
        """An arrow slit, a window or a door."""
        top = z + height
        self.face(
            [(x - half, y, z), (x + half, y, z), (x + half, y, top), (x, y, top + half), (x - half, y, top)], "#2a2836"
        )

    def stone(self, at: Point, size: float, colour: str = STONE, low: float = 0) -> None:
        dice = self.dice
        angles = [math.tau * index / 5 for index in range(5)]
        foot = [
            (math.cos(a) * size * dice.uniform(0.7, 1.3), math.sin(a) * size * dice.uniform(0.7, 1.1)) for a in angles
        ]
        shade = tone(colour, dice.uniform(-0.2, 0.1))
        self.prism(turned(foot, dice.uniform(0, 90), at), low, low + size * dice.uniform(0.7, 1.2), shade, taper=0.72)
