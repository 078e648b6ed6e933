"""Clouds, which a unit must show through, and weather, which must be light enough to cover the field."""

import math

import pygame

from game.client.art import effects
from game.client.art.palette import SHADOW
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.spells.patch import Patch
from game.client.art.store import stored


def _billows(patch: Patch, colours: tuple[str, ...], opacity: float, count: int = 9, reach: float = 44) -> Sprite:
    zoom, parts = patch.zoom, []
    for index, (x, y) in enumerate(patch.scatter(count, reach)):
        sway, bob = 4 * patch.wave(index * 1.7), 3 * patch.wave(index * 1.7 + math.pi / 2)
        puff = effects.puff(round((42 - index % 3 * 4) * zoom), colours[index % len(colours)], index % 3, 0.8)
        parts.append((puff, (x + sway) * zoom, (y + bob - 12) * zoom))
    cloud = combined(parts)
    alpha = pygame.surfarray.pixels_alpha(cloud.image)
    alpha[:] = alpha * opacity
    return cloud


def _over(cloud: Sprite, pen: Pen, patch: Patch) -> Sprite:
    pen.sprite(patch.zoom).draw(cloud.image, -cloud.dx, -cloud.dy)
    return cloud


def mist(patch: Patch) -> Sprite:
    return _billows(patch, ("#f2f4f4", "#c4ced8", "#e2e8ec"), 0.56)


def poison(patch: Patch) -> Sprite:
    pen = Pen()
    for index, (x, y) in enumerate(patch.scatter(8, 40)):
        t = (patch.phase + index * 0.37) % 1
        pen.dot(x, y - 20 * t, 2 + 3 * t, None, "#f4ffa0", 1.2, 0.9 * math.sin(math.pi * t))
    return _over(_billows(patch, ("#c8e020", "#4c7a1c", "#e0ec50"), 0.58), pen, patch)


def darkness(patch: Patch) -> Sprite:
    return _billows(patch, ("#100c20", "#34205a", "#181230"), 0.7)


def swarm(patch: Patch) -> Sprite:
    pen, dice, insects = Pen(), patch.dice(), []
    for x, y in patch.scatter(80, 52):
        start, orbit = dice.uniform(0, math.tau), dice.uniform(3, 9)
        insects.append((x + orbit * patch.wave(start), y - 14 + orbit * 0.7 * patch.wave(start + math.pi / 2)))
    pen.lines([[(x - 1.8, y - 2), (x, y), (x + 1.8, y - 2)] for x, y in insects], "#f0e0a8", 0.9, 0.8)
    pen.lines([[(x - 0.9, y), (x + 0.9, y + 0.5)] for x, y in insects], "#241c14", 1.9)
    return _over(_billows(patch, ("#4a3a20", "#6a5428"), 0.36), pen, patch)


def tornado(patch: Patch) -> Sprite:
    pen = Pen()
    pen.oval(6, 4, 34, 15, SHADOW, op=0.22)
    for level in range(13):
        x, y, radius = level * 0.7 * patch.wave(level * 0.45), -level * 9, 7 + level * 1.6 + level**2 * 0.15
        pen.oval(x, y, radius, radius * 0.3 + 3, ("#6a6c78", "#9a9aa0")[level % 2], op=0.42)
        start = math.tau * patch.phase + level * 2.2
        for turn, colour in (0, "#f4f0e4"), (math.pi, "#40404c"):
            angles = [start + turn + step * 0.3 for step in range(8)]
            gust = [(x + radius * math.cos(a), y + (radius * 0.3 + 3) * math.sin(a)) for a in angles]
            pen.line(gust, colour, 1.7, 0.75)
        pen.dot(x + (radius + 12) * math.cos(start), y + 9 * math.sin(start), 1.8, "#5a4330")
    return pen.sprite(patch.zoom)


def _falling(patch: Patch, count: int) -> list[tuple[float, float, float, float]]:
    """For each drop: where it lands, how far through its fall it is, and how plainly it shows."""
    times = ((patch.phase + index * 0.382) % 1 for index in range(count))
    return [
        (x, y, t, min(1.0, 1.6 * math.sin(math.pi * t))) for (x, y), t in zip(patch.scatter(count), times, strict=True)
    ]


def rain(patch: Patch) -> Sprite:
    pen = Pen()
    for x, y, t, plain in _falling(patch, 10):
        u, v = x + 14 * (1 - t), y - 46 * (1 - t)
        pen.line([(u + 4, v - 13), (u, v)], "#d8ecff", 1.2, 0.75 * plain)
        if t < 0.4:
            pen.oval(x, y, 2 + 12 * t, 1 + 5 * t, None, "#d8ecff", 0.9, 0.55 - t)
    return pen.sprite(patch.zoom)


def snow(patch: Patch) -> Sprite:
    pen = Pen()
    for index, (x, y, t, plain) in enumerate(_falling(patch, 13)):
        pen.dot(x + 3 * patch.wave(index), y - 24 * (1 - t), 1.4 + index % 3 * 0.5, "#ffffff", op=0.95 * plain)
    return pen.sprite(patch.zoom)


def fog(patch: Patch) -> Sprite:
    return _billows(patch, ("#e8ecee",), 0.36, 3, 30)


def wind(patch: Patch) -> Sprite:
    pen = Pen()
    for x, y, t, plain in _falling(patch, 3):
        x, y = x * 0.5 + 44 * t - 22, y - 12
        gust = [(x - 30 + step * 6, y + 2 * math.sin(step * 0.8)) for step in range(8)]
        curl = [(x + 14 + 5 * math.sin(a), y - 6 + 5 * math.cos(a)) for a in (0.6, 1.4, 2.2, 3, 3.8, 4.6)]
        pen.line(gust + curl, "#f6f8ec", 1.4, 0.65 * plain)
        pen.oval(x - 6, y + 7 + 3 * math.sin(t * 9), 2.4, 1.3, "#d8a840", op=0.9 * plain)
    return pen.sprite(patch.zoom)


@stored
def _tint(colour: str, zoom: float) -> Sprite:
    haze = effects.puff(round(46 * zoom), colour, 0, 0.7)
    image = haze.image.copy()
    image.fill((255, 255, 255, 60), special_flags=pygame.BLEND_RGBA_MULT)
    return haze._replace(image=image)


def heat(patch: Patch) -> Sprite:
    pen = Pen()
    for x, y, t, plain in _falling(patch, 5):
        shimmer = [(x * 0.7 + 2.4 * patch.wave(step), y * 0.7 - 14 * t - step * 3) for step in range(8)]
        pen.line(shimmer, "#ffd890", 1.6, 0.65 * plain)
    return combined([(_tint("#ffa840", patch.zoom), 0, 0), (pen.sprite(patch.zoom), 0, 0)])


def cold(patch: Patch) -> Sprite:
    pen = Pen()
    for x, y, _, plain in _falling(patch, 6):
        arms = [(math.cos(a) * 3.8, math.sin(a) * 3.8) for a in (0.52, 1.57, 2.62)]
        pen.lines([[(x - u, y - v), (x + u, y + v)] for u, v in arms], "#eefaff", 1, 0.25 + 0.6 * plain)
    return combined([(_tint("#c8ecff", patch.zoom), 0, 0), (pen.sprite(patch.zoom), 0, 0)])
