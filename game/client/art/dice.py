"""The twenty-sided dice of an open table, and their tray."""

import math
from functools import cache
from itertools import combinations

from pygame import Vector3

from game.client.art.palette import SHADOW, WELL, tone
from game.client.art.pen import Pen, Sprite
from game.client.art.store import stored

ROLLS = 6  # pictures of a tumble, of which the first is at rest
LIGHT = Vector3(-0.5, -0.6, 0.62)
FRAME, FELT = "#4a2d1c", "#222b3b"


@cache
def _faces() -> list[tuple[Vector3, ...]]:
    """Of an icosahedron of radius 1, with one face toward the viewer."""
    golden = (1 + math.sqrt(5)) / 2
    corners = [
        Vector3(*(0, a, b * golden)[turn:], *(0, a, b * golden)[:turn]).normalize()
        for turn in range(3)
        for a in (-1, 1)
        for b in (-1, 1)
    ]
    corners = [corner.rotate_y(-math.degrees(math.atan2(1, golden**2))) for corner in corners]
    return [face for face in combinations(corners, 3) if all(a.distance_to(b) < 1.1 for a, b in combinations(face, 2))]


@stored
def d20(colour: str, radius: int, roll: int, degrees: int) -> Sprite:
    pen = Pen()
    pen.dot(radius * 0.16, radius * 0.22, radius * 0.98, "#0a0d14", op=0.45)
    for face in _faces():
        corners = [corner.rotate(roll * 23, (0.8, 0.6, 0)).rotate_z(degrees) for corner in face]
        if (normal := sum(corners, Vector3()).normalize()).z > 0:
            fill = tone(colour, 0.62 * (normal.dot(LIGHT) - 0.58))
            points = [(corner.x * radius, corner.y * radius) for corner in corners]
            pen.poly(points, fill, tone(fill, 0.25), max(0.5, radius / 30))
    return pen.sprite(ink=0.6, pad=2)


@stored
def tray(width: int, height: int, rim: int, scale: float) -> Sprite:
    """From its top left corner."""
    pen = Pen()
    for spread in (6, 3):
        pen.rect((2 - spread / 2, 4 - spread / 2, width + spread, height + spread), "#080a10", 13, op=0.25)
    wood = pen.ramp((0, 0), (width, height), (tone(FRAME, 0.16), 1), (FRAME, 1), (tone(FRAME, -0.15), 1))
    pen.rect((0, 0, width, height), wood, 10, "#1c110a", 1.4)
    pen.rect((1.6, 1.6, width - 3.2, height - 3.2), None, 9, tone(FRAME, 0.36), 1, 0.7)
    inner = width - 2 * rim, height - 2 * rim
    pen.rect((rim, rim, *inner), pen.ramp((0, 0), (0, height), (FELT, 1), (tone(FELT, 0.04), 1)), 5, WELL, 1.6)
    pen.rect((rim, rim, inner[0], 14), pen.ramp((0, rim), (0, rim + 14), (WELL, 0.7), (SHADOW, 0)), 5, op=0.99)
    pen.rect((rim, rim, 10, inner[1]), pen.ramp((rim, 0), (rim + 10, 0), (WELL, 0.6), (SHADOW, 0)), 5, op=0.99)
    return pen.sprite(scale, pad=2)
