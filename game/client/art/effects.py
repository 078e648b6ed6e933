"""Light, fire, smoke, missiles and dice."""

import random
from functools import lru_cache

import numpy as np
import pygame

from game.client.art.geometry import ring, turned
from game.client.art.lettering import words
from game.client.art.noise import Field, noise, sample
from game.client.art.palette import BAD, GOLD, INK, SHADOW, TEXT, WELL, rgb, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.store import stored

DIE_COLOURS = {"critical": GOLD, "success": TEXT, "plain": TEXT, "failure": "#4a5462", "fumble": tone(BAD, -0.35)}


def _falloff(rx: int, ry: int) -> Field:
    x, y = np.linspace(-1, 1, 2 * rx, dtype=np.float32), np.linspace(-1, 1, 2 * ry, dtype=np.float32)
    fading: Field = np.clip(1 - np.hypot(x[:, None], y[None]), 0, 1)
    return fading


SHADED = 0.9  # of the vignette's strips: the rest is within one level of white


@stored
def glow(radius: int, colour: str) -> Sprite:
    """To be drawn with BLEND_RGB_ADD."""
    radius = max(1, radius)
    light = (_falloff(radius, radius) ** 2)[..., None] * rgb(colour)
    return Sprite(pygame.surfarray.make_surface(light.astype(np.uint8)).convert(), -radius, -radius)


@stored
def puff(radius: int, colour: str, variant: int = 0, squash: float = 1) -> Sprite:
    rx, ry = max(1, radius), max(1, int(radius * squash))
    xs, ys = (np.linspace(0, 56, 2 * r, dtype=np.float32) + variant * 37 for r in (ry, rx))
    image = pygame.Surface((2 * rx, 2 * ry), pygame.SRCALPHA)
    image.fill(colour)
    density = np.clip(_falloff(rx, ry) * (1.6 + sample(noise(9, 24), xs, ys) * 0.45), 0, 1)
    pygame.surfarray.pixels_alpha(image)[:] = density**1.4 * 255
    return Sprite(image, -rx, -ry)


@stored
def flame(variant: int, scale: float) -> Sprite:
    dice, pen = random.Random(variant), Pen()
    height, half, lean = dice.uniform(30, 60), dice.uniform(8, 12), dice.uniform(-2, 10)
    for size, low, high in (1, "#f0701e", "#c7301c"), (0.74, "#ffb635", "#f5801f"), (0.44, "#fff7cf", "#ffd85a"):
        a, b, s = half * size, height * size, lean * size
        teardrop = (
            f"M0 2C{-a * 1.5} 1 {-a} {-b * 0.35} {-a * 0.45} {-b * 0.52}Q{s * 0.6} {-b * 0.74} {s} {-b}"
            f"Q{s + a * 0.5} {-b * 0.7} {a * 0.5} {-b * 0.46}L{a * 0.95} {-b * 0.58}"
            f"C{a * 0.8} {-b * 0.3} {a * 1.6} 0 0 2Z"
        )
        pen.path(teardrop, pen.ramp((0, 0), (0, -b), (low, 1), (high, 0.85)))
    return pen.sprite(scale, (-20, -64, 24, 6))


@stored
def spark(colour: str, size: float, zoom: float) -> Sprite:
    pen = Pen()
    pen.path("M0 -4L.9 -.9L4 0L.9 .9L0 4L-.9 .9L-4 0L-.9 -.9Z", colour)
    return pen.sprite(size * zoom, (-5, -5, 5, 5))


@stored
def arrow(degrees: int, zoom: float) -> Sprite:
    pen, trail = Pen(), turned([(-62, 0), (-20, 0)], degrees)
    pen.line(trail, pen.ramp(trail[0], trail[1], (TEXT, 0), (TEXT, 0.6)), 1.3)
    pen.line(turned([(-20, 0), (0, 0)], degrees), INK, 2.8)
    pen.line(turned([(-20, 0), (0, 0)], degrees), "#f3dba4", 1.3)
    pen.poly(turned([(-1, -2.8), (7, 0), (-1, 2.8)], degrees), "#ffffff", INK, 0.8)
    pen.poly(turned([(-23, -2.8), (-16, 0), (-23, 2.8), (-21, 0)], degrees), "#ffffff", INK, 0.5)
    return pen.sprite(zoom)


@stored
def spent_arrows(variant: int, zoom: float) -> Sprite:
    dice, pen = random.Random(variant), Pen()
    for _ in range(11):
        x, y, lean = dice.gauss(0, 28), dice.gauss(0, 17), dice.uniform(3, 7)
        pen.line([(x, y), (x + 9, y + 2)], SHADOW, 1, 0.25)
        pen.line([(x, y), (x + lean, y - 9)], "#3a2c26", 1)
        pen.line([(x + lean * 0.85, y - 8), (x + lean, y - 10)], TEXT, 1.8)
    return pen.sprite(zoom)


@stored
def scorch(variant: int, zoom: float) -> Sprite:
    mark = puff(round(58 * zoom), "#241a18", variant, 0.68)
    image = mark.image.copy()
    image.fill((255, 255, 255, 150), special_flags=pygame.BLEND_RGBA_MULT)
    return mark._replace(image=image)


@stored
def ripple(radius: int, colour: str) -> Sprite:
    pen = Pen()
    pen.oval(0, 0, radius, radius * 0.78, None, colour, 7, 0.25)
    pen.oval(0, 0, radius, radius * 0.78, None, colour, 2.4)
    return pen.sprite(pad=5)


@stored
def _die_body(colour: str, degrees: int, scale: float, sides: int) -> Sprite:
    pen, corners = Pen(), turned(ring(15, 6), degrees + 240)
    if sides == 20:
        pen.poly(corners, tone(colour, -0.3), WELL, 1.2)
        pen.poly([corners[0], corners[5], corners[4]], tone(colour, -0.12))
        pen.poly(corners[::2], colour)
        pen.oval(0, 1, 8.5, 7, colour, op=0.85)
    else:
        pen.poly(turned(ring(16, 4), degrees, (0.6, 1)), tone(colour, -0.35), WELL, 1.2)
        pen.poly(turned(ring(12.4, 4), degrees), colour, colour, 2)
    return pen.sprite(scale, pad=1.5)


@stored
def die(face: int, grade: str, scale: float, degrees: int = 0, sides: int = 20) -> Sprite:
    """Ivory for a hit, slate for a miss, gold for a critical."""
    number = words(str(face), "bold", round(14 * scale), "#e4e0da" if grade in ("failure", "fumble") else INK)
    body = _die_body(DIE_COLOURS[grade], degrees, scale, sides)
    return combined([(body, 0, 0), (number, -number.image.width / 2, 5.8 * scale)])


@lru_cache(maxsize=1)
def vignette(size: tuple[int, int]) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    """Strips that cool and darken the edges of the screen, to be drawn with BLEND_RGB_MULT.

    Each is one short piece repeated, which stays in the processor's cache.
    """
    width, height = size
    across, down, length = width // 8, height // 7, 64
    fall = np.linspace(1, 0, 64)[:, None, None] ** 2
    ramp = pygame.surfarray.make_surface(
        (255 - fall * np.array((66, 62, 36)) * np.ones((1, 2, 1))).astype(np.uint8)
    ).convert()
    side = pygame.transform.smoothscale(ramp, (across, length))
    foot = pygame.transform.smoothscale(pygame.transform.rotate(ramp, 90), (4 * length, down))
    across, down = int(across * SHADED) // 8 * 8, int(down * SHADED)
    left, foot = side.subsurface(0, 0, across, length), foot.subsurface(0, foot.height - down, foot.width, down)
    right = pygame.transform.flip(left, True, False)
    return [
        *((left, (0, y)) for y in range(0, height, length)),
        *((right, (width - across, y)) for y in range(0, height, length)),
        *((foot, (x, height - down)) for x in range(0, width, foot.width)),
    ]
