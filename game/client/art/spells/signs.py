"""The things that fly about while a spell is cast. Each comes in only a few sizes and turns."""

import math
import random

from game.client.art.geometry import SQUASH, Point, flat, turned
from game.client.art.palette import BONE, INK
from game.client.art.pen import Pen, Sprite
from game.client.art.spells.barriers import shard
from game.client.art.store import stored

LINK = 36  # the length of one link of a bolt
GLYPHS = {  # outlines, and whether they are filled
    "snore": ("M-5 -6H5L-5 6H5", False),
    "query": ("M-4.5 -4Q-4 -9 0 -9Q5 -9 4.5 -4Q4 -1.5 0 0V3M0 8V8.2", False),
    "flake": ("M0 -7V7M-6 -3.5L6 3.5M-6 3.5L6 -3.5", False),
    "rune": ("M-3 8V-8L4 -3L-3 1L4 8", False),
    "fetter": ("M-5 -4H-2A4 4 0 0 1 -2 4H-5A4 4 0 0 1 -5 -4ZM2 -4H5A4 4 0 0 1 5 4H2A4 4 0 0 1 2 -4Z", False),
    "cross": ("M-1.6 -9H1.6V-4H6V-1H1.6V9H-1.6V-1H-6V-4H-1.6Z", True),
    "feather": ("M-8 8Q-7 -6 8 -8Q6 5 -5 5Z", True),
    "chip": ("M-3 -2L2 -3.5L3.5 2L-2 3Z", True),
    "lozenge": ("M0 -9L5 0L0 9L-5 0Z", True),
}


@stored
def glyph(name: str, colour: str, scale: float) -> Sprite:
    pen, (outline, filled) = Pen(), GLYPHS[name]
    pen.path(outline, None, INK, 1.8 if filled else 3.8, 0.55)
    pen.path(outline, colour if filled else None, colour, 0.4 if filled else 2.1)
    return pen.sprite(scale, (-12, -12, 12, 12))


@stored
def skull(colour: str, shrouded: bool, scale: float) -> Sprite:
    pen = Pen()
    if shrouded:
        shroud = "M-10 0Q-11 -13 0 -13Q11 -13 10 0L17 7L9 8L8 26L3 18L-1 30L-4 18L-9 24L-9 8L-17 7Z"
        pen.path(shroud, pen.ramp((0, -13), (0, 30), (colour, 0.95), (colour, 0.7), (colour, 0.1)))
    pen.path("M-4 9V5Q-8 3 -7.5 -2Q-7 -9 0 -9Q7 -9 7.5 -2Q8 3 4 5V9Z", BONE if shrouded else colour, INK, 0.7)
    for x in (-3.1, 3.1):
        pen.oval(x, -1.6, 2.1, 2.5, INK)
    pen.path("M0 2V3M-1.5 6V9M1.5 6V9", None, INK, 1)
    return pen.sprite(scale, (-18, -14, 18, 31)).cropped()


@stored
def link(degrees: int, variant: int, colour: str, scale: float) -> Sprite:
    """A jagged piece of a bolt, about its middle."""
    pen, dice = Pen(), random.Random(variant)
    kinks = [(x * LINK, dice.uniform(2, 6) * side) for x, side in ((-0.25, 1), (0, -1), (0.25, 0.6))]
    line = turned([(-LINK / 2, 0), *kinks, (LINK / 2, 0)], degrees)
    for width, paint, opacity in (13, colour, 0.22), (5.5, colour, 0.85), (2.4, "#ffffff", 1):
        pen.line(line, paint, width, opacity)
    return pen.sprite(scale, pad=7)


@stored
def wavefront(degrees: int, radius: int, colour: str, zoom: float) -> Sprite:
    """A bow wave that travels that way."""
    pen = Pen()
    bow = turned([(radius * (math.cos(a / 6) - 1), radius * math.sin(a / 6)) for a in range(-7, 8)], degrees)
    pen.line(bow, colour, 9, 0.28)
    pen.line(bow, colour, 2.8)
    return pen.sprite(zoom, pad=5)


@stored
def gust(degrees: int, zoom: float) -> Sprite:
    pen = Pen()
    tail: list[Point] = [(step * 7 - 56, 2.4 * math.sin(step * 0.8)) for step in range(9)]
    curl = [(3 + (8 - a) * math.sin(a), -7 + (8 - a) * math.cos(a)) for a in (step * 0.55 for step in range(1, 10))]
    line = turned(tail + curl, degrees)
    pen.line(line, pen.ramp(line[0], line[8], ("#ffffff", 0), ("#ffffff", 0.95)), 2.2)
    return pen.sprite(zoom)


@stored
def beam(colour: str, half: int, zoom: float) -> Sprite:
    """A shaft from the sky, fading toward its top."""
    pen, height = Pen(), 330
    for share, paint, opacity in (1, colour, 0.3), (0.7, colour, 0.45), (0.3, "#fffdf0", 0.75):
        x = half * share
        fill = pen.ramp((0, 0), (0, -height), (paint, opacity), (paint, opacity * 0.8), (paint, 0))
        pen.path(f"M{-x} 0A{x} {x * 0.5} 0 0 0 {x} 0L{x * 0.7} {-height}H{-x * 0.7}Z", fill)
    return pen.sprite(zoom, (-half, -height, half, half * 0.5 + 1))


@stored
def circle(colour: str, step: int, zoom: float) -> Sprite:
    """A magic circle on the ground. Four steps turn it onto itself."""
    pen = Pen()
    pen.oval(0, 0, 46, 46 * SQUASH, None, colour, 9, 0.25)
    for radius in (47, 40):
        pen.oval(0, 0, radius, radius * SQUASH, None, colour, 1.8)
    for way in range(step * 15, 360, 60):
        pen.line([flat(*at) for at in turned([(40, -9), (22, 0), (40, 9)], way)], colour, 1.5, 0.9)
        pen.dot(*flat(*turned([(32, 0)], way + 30)[0]), 2, colour)
    return pen.sprite(zoom, pad=5)


@stored
def rays(colour: str, step: int, zoom: float) -> Sprite:
    pen = Pen()
    for index in range(12):
        ray = turned([(0, -4), (50 if (index + step) % 2 else 84, 0), (0, 4)], index * 30)
        pen.poly(ray, colour, op=0.8)
    pen.dot(0, 0, 14, "#ffffff", colour, 6, 0.95)
    return pen.sprite(zoom)


@stored
def spike(colour: str, variant: int, quarters: int, zoom: float) -> Sprite:
    """Stone or ice, so many quarters of the way out of the ground."""
    pen = Pen()
    shard(pen, (0, 0), 4 + quarters, (7 + variant * 2.5) * quarters, (variant - 1) * 1.6 * quarters, colour)
    return pen.sprite(zoom, ink=0.4)
