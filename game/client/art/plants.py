"""Trees, thickets and what grows underfoot."""

import math
import random

import pygame

from game.client.art.model import Built, softened
from game.client.art.palette import SHADOW, mix, tone
from game.client.art.pen import Pen, Sprite
from game.client.art.store import stored

CONIFERS = "#35624a", "#3d6b4a", "#2f5a4a"
BROADLEAVES = "#55823f", "#4a7a42", "#688c3e", "#55823f", "#4a7a42", "#b58d38"
KINDS = len(BROADLEAVES) + len(CONIFERS)
GRASSES, FLOWERS, PEBBLE, REED = range(10), range(10, 12), 12, 13
DUSK = 150, 156, 176  # multiplies what lies beyond the edge of the map


def _conifer(pen: Pen, colour: str) -> None:
    for tier in range(5):
        y, half = -8 - tier * 9.5, 18 - tier * 3.1
        spans = (-1, -0.7, -0.45, -0.2, 0.05, 0.3, 0.55, 0.75, 1)
        hem = [(half * t, y + 4 * (1 - t * t) - (index & 1) * 2.6) for index, t in enumerate(spans)]
        pen.poly([*((x, v + 2) for x, v in hem), (0, y - 12)], tone(colour, -0.5))
        pen.poly([*hem, (0, y - 19)], tone(colour, -0.2))
        pen.poly([*hem[:5], (0, y - 19)], mix(colour, "#b9cc72", 0.14 + tier * 0.05))


def _broadleaf(pen: Pen, colour: str, dice: random.Random) -> None:
    turn = dice.uniform(0, 6)
    spiral = ((index * 2.4 + turn, math.sqrt((index + 0.5) / 12)) for index in range(12))
    blobs = [(15 * out * math.cos(a), -29 + 13 * out * math.sin(a), dice.uniform(7, 10)) for a, out in spiral]
    for x, y, radius in blobs:
        pen.dot(x + 0.6, y + 1, radius + 0.6, tone(colour, -0.55))
    for x, y, radius in sorted(blobs, key=lambda blob: -blob[1] - blob[0] * 0.5):
        lit = (-x * 0.6 - (y + 29)) / 18
        leaf = mix(colour, "#d5dc7c", lit * 0.36) if lit > 0 else tone(colour, lit * 0.36)
        pen.dot(x, y + 1, radius * 0.92, tone(leaf, -0.2))
        pen.dot(x - 1, y - 1, radius * 0.8, leaf)
        for _ in range(4):
            u, v = dice.uniform(-0.7, 0.2) * radius, dice.uniform(-0.7, 0.14) * radius
            pen.oval(x + u, y + v, 2.2, 1.5, mix(leaf, "#e6ea96", 0.3), op=0.7)


@stored
def _tree_shadow(scale: float) -> Sprite:
    pen = Pen()
    pen.oval(19, 4, 25, 12, SHADOW)
    return softened(pen, scale)


@stored
def tree(kind: int, size: float, dim: bool, zoom: float) -> Built:
    if dim:
        lit = tree(kind, size, False, zoom)
        image = lit.body.image.copy()
        image.fill(DUSK, special_flags=pygame.BLEND_RGB_MULT)
        return Built(lit.body._replace(image=image), lit.shadow)
    pen = Pen()
    pen.line([(0, 0), (0, -16)], "#4a382c", 4)
    if kind < len(BROADLEAVES):
        _broadleaf(pen, BROADLEAVES[kind], random.Random(kind))
    else:
        _conifer(pen, CONIFERS[kind - len(BROADLEAVES)])
    return Built(pen.sprite(size * zoom).cropped(), _tree_shadow(size * zoom))


@stored
def brambles(variant: int, zoom: float) -> Built:
    pen, shadows, dice = Pen(), Pen(), random.Random(variant)
    shadows.oval(6, 1, 19, 7, SHADOW)
    pen.oval(0, -3, 14, 6, "#2f4a34")
    for _ in range(9):
        x, reach, rise = dice.uniform(-9, 9), dice.uniform(-14, 14), dice.uniform(9, 19)
        cane = [(x + reach * t / 6, -rise * math.sin(t / 6 * 2.5)) for t in range(7)]
        pen.line(cane, dice.choice(("#5d3a4a", "#4a5c34", "#6b4638")), 1.5)
        for u, v in cane[2::2]:
            pen.oval(u + dice.uniform(-2, 2), v - 1, 2.6, 1.6, dice.choice(("#6f9a48", "#8cb055", "#4f7d42")), op=0.99)
        pen.dot(*cane[-2], 1.1, "#d8507a", op=0.99)
    return Built(pen.sprite(zoom, ink=0.4), softened(shadows, zoom))


@stored
def tuft(variant: int, zoom: float) -> Sprite:
    pen, dice = Pen(), random.Random(variant)
    if variant in GRASSES:
        blades = [[(i * 1.3, 0), (i * 2.3 + dice.uniform(-1, 1), -dice.uniform(2.5, 6))] for i in range(-2, 3)]
        pen.lines(blades, "#d3d68a" if variant < 4 else "#45643a", 1, 0.5)
    elif variant in FLOWERS:
        for _ in range(5):
            pen.dot(dice.uniform(-9, 9), dice.uniform(-5, 5), 1, ("#f5efd2", "#eed36e")[variant & 1], op=0.85)
    elif variant == PEBBLE:
        pen.oval(1.6, 1, 4, 2, SHADOW, op=0.3)
        pen.oval(0, 0, 3, 2.2, "#928e80")
        pen.oval(-0.6, -0.7, 2.1, 1.3, "#cfc9b6")
    else:
        for i in range(-2, 3):
            tip = i * 2.4 + dice.uniform(-1, 1), -dice.uniform(8, 14)
            pen.line([(i * 1.2, 0), tip], "#4f6a38", 1.1)
            if i % 2:
                pen.line([tip, (tip[0] * 1.1, tip[1] - 3)], "#6b4630", 2)
    return pen.sprite(zoom, pad=2)
