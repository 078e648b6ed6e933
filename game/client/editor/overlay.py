"""What the editor draws over the field: the outline of a brush, the pins of problems, and names."""

from collections.abc import Collection
from functools import lru_cache

import pygame

from game.client.art import marks, plates
from game.client.art.geometry import Point
from game.client.art.palette import BAD, GOLD, INK, SHADOW, TEXT
from game.client.art.pen import Pen, Sprite
from game.client.render.stage import Stage
from game.engine.state import Place

PIN_HEIGHT = 34


def outline(screen: pygame.Surface, stage: Stage, places: Collection[Place], colour: str = GOLD) -> None:
    camera, field, inside = stage.camera, stage.field, set(places)
    view = screen.get_rect().inflate(200, 200)
    for place in inside:
        if view.collidepoint(at := camera.on_screen(stage.point(place))):
            marks.place_fill(field.kind, colour, 0.2, camera.level).draw(screen, *at)
            for side, near in enumerate(field.sides(place)):
                if near not in inside:
                    marks.place_edge(field.kind, side, colour, False, camera.level, camera.scale).draw(screen, *at)


@lru_cache(maxsize=4)
def _pin(lit: bool, scale: float) -> Sprite:
    pen, top = Pen(), -PIN_HEIGHT
    pen.oval(0, 0, 7, 3, SHADOW, op=0.5)
    pen.path(f"M0 0L-10 {top + 9}A13.5 13.5 0 1 1 10 {top + 9}Z", BAD, TEXT if lit else INK, 2)
    pen.line([(0, top - 7), (0, top + 1)], INK, 3.4)
    pen.dot(0, top + 7, 2, INK)
    return pen.sprite(scale, (-17, top - 17, 17, 5))


def pin(screen: pygame.Surface, stage: Stage, point: Point, lit: bool) -> None:
    _pin(lit, stage.camera.scale).draw(screen, *stage.camera.on_screen(point))


def caption(screen: pygame.Surface, stage: Stage, text: str, pixel: Point, colour: str = GOLD) -> None:
    plates.pill(text[:60], colour, stage.camera.scale, 15).draw(screen, *pixel)


@lru_cache(maxsize=2)
def _cross(scale: float) -> Sprite:
    pen = Pen()
    for colour, weight in (INK, 5), (TEXT, 2.4):
        pen.lines([[(5 * x, 5 * y), (14 * x, 14 * y)] for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))], colour, weight)
    return pen.sprite(scale)


def cursor(screen: pygame.Surface, stage: Stage, point: Point) -> None:
    _cross(stage.camera.scale).draw(screen, *stage.camera.on_screen(point))
