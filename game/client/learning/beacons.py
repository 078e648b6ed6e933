"""The gold marks with which the coach points at a thing."""

import math
from functools import lru_cache

import pygame

from game.client.art.geometry import Point
from game.client.art.palette import GOLD, INK, WARM
from game.client.art.pen import Pen, Sprite

BEATS, BOB = 4.5, 7  # radians a second, and how far an arrow moves


@lru_cache(maxsize=2)
def _arrow(scale: float) -> Sprite:
    pen = Pen()
    shape = (0, 0), (-19, -23), (-8, -23), (-8, -44), (8, -44), (8, -23), (19, -23)
    pen.poly(shape, pen.ramp((0, -44), (0, 0), (WARM, 1), (GOLD, 1)), INK, 2.2)
    return pen.sprite(scale)


@lru_cache(maxsize=2)
def _ring(zoom: float) -> Sprite:
    pen = Pen()
    for colour, width in (INK, 6), (GOLD, 3.5):
        pen.path("M-30 0a30 22 0 1 0 60 0a30 22 0 1 0 -60 0z", None, colour, width)
    return pen.sprite(zoom, (-36, -28, 36, 28))


def point_at(screen: pygame.Surface, pixel: Point, scale: float, now: float) -> None:
    _arrow(scale).draw(screen, pixel[0], pixel[1] - BOB * scale * (1 + math.sin(now * BEATS)))


def ring(screen: pygame.Surface, pixel: Point, zoom: float) -> None:
    _ring(zoom).draw(screen, *pixel)


def frame(screen: pygame.Surface, area: pygame.FRect, scale: float, now: float, arrow: bool) -> None:
    """`area` is in the layout's units."""
    edge = pygame.FRect([side * scale for side in area.inflate(8, 8)])
    pygame.draw.rect(screen, GOLD, edge, max(2, round(3 * scale)), round(8 * scale))
    if arrow:
        point_at(screen, edge.midtop, scale, now)
