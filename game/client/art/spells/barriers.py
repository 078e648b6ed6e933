"""Conjured walls. Each runs from the centre of its hex out to those that it links to."""

import math

from game.client.art import effects
from game.client.art.geometry import Point, box, flat, turned
from game.client.art.model import Model
from game.client.art.palette import BONE, INK, SHADOW, STONE, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.spells.patch import HALF_HEX, Patch
from game.client.art.store import stored

FORCE = "#c9a8ff"


def _footing(patch: Patch, colour: str, width: float, opacity: float, shift: float = 0) -> Pen:
    pen = Pen()
    ends = [flat(*turned([(HALF_HEX - width * 0.3, 0)], way)[0]) for way in patch.ways]
    pen.lines([[(shift, shift / 3), (x + shift, y + shift / 3)] for x, y in ends], colour, width, opacity)
    return pen


def fire(patch: Patch) -> Sprite:
    dice, step = patch.dice(), round(patch.phase * 6)
    parts = [(_footing(patch, "#3a1c14", 22, 0.5).sprite(patch.zoom, pad=12), 0.0, 0.0)]
    for ahead, size in (-3, 1.0), (5, 0.55):
        for x, y in patch.posts(4):
            flame = effects.flame((dice.randrange(6) + step) % 6, size * patch.zoom)
            parts.append((flame, (x + dice.uniform(-4, 4)) * patch.zoom, (y + ahead) * patch.zoom))
    return combined(parts)


def shard(pen: Pen, at: Point, half: float, height: float, lean: float, colour: str) -> None:
    """A spike of ice or rock, with a lit face and a dark one."""
    x, y = at
    tip, keel, ridge = (x + lean, y - height), (x + 1, y + half * 0.5), (x + lean * 0.7 + 1, y - height * 0.66)
    left, right = ((x + lean * 0.7 + side * half * 0.75, y - height * 0.72) for side in (-1, 1))
    pen.poly([(x - half, y), left, tip, right, (x + half, y), keel], tone(colour, -0.25), tone(colour, -0.55), 0.7)
    pen.poly([(x - half, y), left, ridge, keel], colour, op=0.99)
    pen.poly([left, tip, ridge], tone(colour, 0.7), op=0.99)


def ice(patch: Patch) -> Sprite:
    pen, dice = _footing(patch, "#eaf8ff", 26, 0.6), patch.dice()
    for x, y in patch.posts(4):
        shard(pen, (x, y - 2), 9, dice.uniform(36, 58), dice.uniform(-6, 6), "#aee2f8")
        shard(pen, (x + dice.uniform(-6, 6), y + 6), 5, dice.uniform(12, 26), dice.uniform(-7, 7), "#d0f2ff")
    return pen.sprite(patch.zoom, pad=13)


def force(patch: Patch) -> Sprite:
    pen, height = _footing(patch, FORCE, 10, 0.35), 54
    for way in patch.ways:
        x, y = flat(*turned([(HALF_HEX, 0)], way)[0])
        pen.poly([(0, 0), (x, y), (x, y - height), (0, -height)], "#8a50ff", op=0.48)
        for index, share in enumerate((0.25, 0.75)):
            for row in range(3):
                cell = [(share + u / 4, 9 + row * 18 + v * 9) for u, v in ((-1, 0), (0, 1), (1, 0), (0, -1))]
                shine = 0.25 + 0.2 * patch.wave(row * 1.6 + index * 2 + way)
                pen.poly([(x * u, y * u - v) for u, v in cell], "#e6d8ff", "#ffffff", 0.8, shine)
        pen.lines([[(0, -up), (x, y - up)] for up in (0, height)], "#f4ecff", 1.8, 0.9)
    return pen.sprite(patch.zoom, pad=6)


def low_wall(patch: Patch) -> Sprite:
    model, colour = Model(seed=patch.variant), tone(STONE, -0.1)
    model.pen = _footing(patch, SHADOW, 20, 0.3, 3)
    pieces = [(math.sin(math.radians(way)) - 0.01, way) for way in patch.ways]
    for _, way in sorted([*pieces, (0, -1)]):
        model.degrees = max(0, way)
        if way < 0:  # a pier hides the joint
            model.prism(box(-8, -9, 8, 9), 0, 17, colour, 5, edge=tone(colour, -0.7))
        else:
            model.prism(box(8, -6, HALF_HEX, 6), 0, 15, colour, 5, edge=tone(colour, -0.6))
    return model.pen.sprite(patch.zoom, pad=11)


@stored
def _corpse(variant: int, reach: int, zoom: float) -> Sprite:
    pen, side = Pen(), 1 if variant % 2 else -1
    flesh = ("#a4b8a8", BONE, "#b0a8b4")[variant % 3]
    hand = side * (10 + reach * 1.5), -15 + abs(reach)
    pen.oval(0, -3, 11, 6.5, ("#5a4a52", "#4c5448", "#6a5644")[variant % 3])
    pen.line([(side * 2, -4), (side * 9, -7), hand], flesh, 2.2)
    pen.lines([[hand, (hand[0] + spread, hand[1] - 3.4)] for spread in (-2.2, 0, 2.2)], flesh, 0.9)
    pen.dot(-side * 3, -6, 4, flesh)
    for x, y, radius in (-1.5, -6.6, 1), (1.5, -6.6, 1), (0, -3.8, 0.9):
        pen.dot(x - side * 3, y, radius, INK, op=0.99)
    return pen.sprite(zoom, ink=0.55, pad=2)


def corpses(patch: Patch) -> Sprite:
    dice, zoom = patch.dice(), patch.zoom
    parts = [(_footing(patch, "#2c2430", 24, 0.55).sprite(zoom, pad=13), 0.0, 0.0)]
    for x, y in patch.posts(3):
        for up in (27, 17, 7, -3):
            body = _corpse(dice.randrange(6), round(patch.wave(dice.uniform(0, 6))), zoom)
            parts.append((body, (x + dice.uniform(-4, 4)) * zoom, (y - up + dice.uniform(-2, 2)) * zoom))
    return combined(parts)
