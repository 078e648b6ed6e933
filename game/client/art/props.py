"""What people have built or left lying about, and rocks."""

import math
import random

from game.client.art.geometry import box, ring, turned
from game.client.art.model import Built, Model, at_height
from game.client.art.palette import GOLD, SHADOW, STONE, THATCH, TILE, tone
from game.client.art.pen import Pen, Sprite
from game.client.art.store import stored
from game.client.art.timbers import wheel

ROCK, TIMBER = "#b4ae9c", "#5a4330"


@stored
def house(variant: int, zoom: float) -> Built:
    model, length, depth = Model((-25, 20, -14, 24)[variant % 4], variant), 32, 20
    model.prism(box(-length, -depth, length, depth), 0, 25, "#fff0cc")
    for x in range(-length, length + 1, length // 2):
        model.pen.line(model.seen([(x, depth, 0), (x, depth, 25)]), TIMBER, 1.5)
    model.opening(-length * 0.25, depth, 0, 4, 11)
    model.opening(length * 0.72, depth, 9, 2.4, 5)
    model.roof(length + 3, depth + 4, 24, 24, THATCH if variant % 3 == 1 else TILE)
    model.prism(box(12, -3, 19, 4), 43, 55, top="#4a4448")
    return model.built(zoom, ink=0.6)


@stored
def barrels(variant: int, zoom: float) -> Built:
    model = Model(seed=variant)
    for at in ((0, -5), (9, 0), (-2, 5))[: 2 + variant % 2]:
        model.prism(turned(ring(5, 8), 0, at), 0, 10, "#c08c50", course=5, top="#8a6238")
    return model.built(zoom, ink=0.5)


@stored
def well(variant: int, zoom: float) -> Built:
    model = Model(seed=variant)
    model.prism(ring(11, 10), 0, 9, course=4.5)
    model.face(at_height(ring(7.5), 9), "#2f5870")
    for x in (-10, 10):
        model.beam((x, 0, 8), (x, 0, 27), 1.8)
    model.beam((-12, 0, 26), (12, 0, 26), 2.2)
    return model.built(zoom, ink=0.5)


@stored
def cart(variant: int, zoom: float) -> Built:
    model = Model((-18, 24)[variant % 2], variant)
    for y in (-5, 5):
        model.beam((12, y, 9), (29, y, 1), 1.5)
    model.prism(box(-14, -8, 14, 8), 7, 15, "#c08c50", course=4, top=THATCH)
    wheel(model, (-2, 10), 7.5)
    return model.built(zoom, ink=0.5)


@stored
def woodpile(variant: int, zoom: float) -> Built:
    model = Model((28, -24)[variant % 2])
    for z, count in (2, 4), (6, 3), (10, 2):
        for x in ((index - (count - 1) / 2) * 5.4 for index in range(count)):
            model.beam((x, -11, z), (x, 11, z), 4.2)
            model.pen.dot(*model.seen([(x, 11, z)])[0], 2, "#ecd09a")
    return model.built(zoom)


@stored
def brazier(zoom: float) -> Sprite:
    pen = Pen()
    pen.oval(9, 2, 15, 4, SHADOW, op=0.3)
    pen.lines([[(x, y), (x * 0.2, -22)] for x, y in ((-8, 1), (8, 1), (1, -3))], TIMBER, 2.2)
    pen.poly([(-10, -29), (10, -29), (6, -20), (-6, -20)], "#4a4448")
    pen.line([(-10, -29), (10, -29)], GOLD, 1.8)
    return pen.sprite(zoom, ink=0.6)


@stored
def haystack(variant: int, zoom: float) -> Built:
    model = Model()
    model.shadows.oval(9, 2, 17, 8, SHADOW)
    model.pen.oval(0, -6, 13, 11, "#b8923f")
    model.pen.oval(-1, -11, 10.5, 11, "#d9b455")
    model.pen.oval(-3, -15, 6, 6, "#efd37c", op=0.9)
    straws = [[(i * 2.2, -10 - (i & 1) * 3), (i * 3.2, -2 - (i & 1) * 3)] for i in range(-3, 4)]
    model.pen.lines(straws, "#8f6f30", 0.8, 0.6)
    return model.built(zoom, ink=0.5)


@stored
def boulder(variant: int, zoom: float) -> Built:
    model = Model(seed=variant)
    model.stone((0, 0), (4, 6, 8, 10)[variant % 4], ROCK)
    return model.built(zoom, ink=0.45)


@stored
def crag(variant: int, zoom: float) -> Built:
    model, dice = Model(seed=variant), random.Random(variant)
    for at, size, height in ((-6, -20), 28, 50), ((24, -2), 22, 36), ((-24, 8), 22, 30), ((4, 22), 20, 18):
        foot = [(x * dice.uniform(0.8, 1.2), y * dice.uniform(0.8, 1.1)) for x, y in ring(size, 6)]
        rock, top = tone(ROCK, dice.uniform(-0.2, 0)), dice.choice(("#9aa56c", tone(ROCK, 0.3)))
        model.prism(
            turned(foot, dice.uniform(0, 60), at), 0, height * dice.uniform(0.8, 1.15), rock, top=top, taper=0.66
        )
    return model.built(zoom, ink=0.6)


@stored
def rubble(variant: int, zoom: float) -> Built:
    model = Model(seed=variant)
    dice = model.dice
    for x, y in sorted(((dice.gauss(0, 19), dice.gauss(2, 15)) for _ in range(70)), key=lambda point: point[1]):
        model.stone((x, y), dice.choice((3, 3, 4, 5, 7)), low=max(0, 9 - math.hypot(x, y) * 0.35))
    return model.built(zoom, ink=0.3)


@stored
def stakes(variant: int, zoom: float) -> Built:
    model = Model((20, 160, 60, 120)[variant % 4])
    for y in sorted(range(-21, 22, 14), key=lambda y: y * math.cos(math.radians(model.degrees))):
        model.beam((8, y, 0), (-3, y, 11), 2)
        model.beam((-4, y, 0), (13, y, 15), 2.4, "#dcb070")
    return model.built(zoom)


@stored
def bridge(degrees: int, zoom: float) -> Built:
    """Low and broad, so that troops stand on it as they do on the ground."""
    model = Model(degrees, 3)
    model.prism(box(-56, -27, 56, 27), -7, 1, tone(STONE, -0.15), 4, top=tone(STONE, -0.22))
    for x in range(-55, 54, 11):
        for y in range(-21, 20, 7):
            model.face(at_height(box(x, y, x + 10, y + 6), 1), tone("#cdbd98", model.dice.uniform(-0.18, 0.16)), op=0.9)
    for y in sorted((-26, 26), key=lambda y: y * math.cos(math.radians(degrees))):
        model.prism(box(-54, y - 2.5, 54, y + 2.5), 1, 10, course=4.5, top=tone(STONE, 0.6), edge=tone(STONE, -0.65))
        for x in (-55, 55):
            model.prism(box(x - 4, y - 4, x + 4, y + 4), 0, 15, top=tone(STONE, 0.7), edge=tone(STONE, -0.65))
    return model.built(zoom)


@stored
def span(degrees: int, ends: tuple[bool, bool], sides: tuple[bool, bool], zoom: float) -> Built:
    """One square of a bridge. `ends` and `sides` say where more of it adjoins."""
    model, reach = Model(degrees, 3), 68 if degrees % 90 else 48
    start, end = (sign * (reach + (0.5 if joined else 8)) for sign, joined in zip((-1, 1), ends, strict=True))
    back, front = (sign * (reach + 0.5 if joined else 45) for sign, joined in zip((-1, 1), sides, strict=True))
    model.prism(box(start, back, end, front), -9, 1, tone(STONE, -0.15), 4, top=tone(STONE, -0.22))
    for x in range(round(start), round(end) - 6, 12):
        for y in range(round(back), round(front) - 4, 8):
            slab = at_height(box(x + 0.5, y + 0.5, x + 11.5, y + 7.5), 1)
            model.face(slab, tone("#cdbd98", model.dice.uniform(-0.18, 0.16)), op=0.9)
    for v in sorted((v for v in (back, front) if abs(v) < reach), key=lambda v: v * math.cos(math.radians(degrees))):
        model.prism(box(start, v - 3, end, v + 3), 1, 10, course=4.5, top=tone(STONE, 0.6), edge=tone(STONE, -0.65))
        for u in (u for u, joined in zip((start, end), ends, strict=True) if not joined):
            model.prism(box(u - 5, v - 5, u + 5, v + 5), 0, 17, top=tone(STONE, 0.7), edge=tone(STONE, -0.65))
    return model.built(zoom)


@stored
def flying_stone(variant: int, turn: int, colour: str, zoom: float) -> Sprite:
    """`turn` is in sixteenths."""
    pen, dice, size = Pen(), random.Random(variant), 4 + variant % 4
    corners = turned([(x * dice.uniform(0.8, 1.2), y * dice.uniform(0.6, 1)) for x, y in ring(size, 5)], turn * 22.5)
    pen.poly(corners, tone(colour, -0.38))
    pen.poly([(x * 0.72 - 0.8, y * 0.66 - 1.1) for x, y in corners], tone(colour, dice.uniform(0, 0.35)), op=0.99)
    return pen.sprite(zoom, ink=0.45, pad=1.5)
