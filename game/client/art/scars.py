"""What is drawn over a structure's face: its damage, its breaches, and its door or gate."""

import math
import random

from game.client.art import walls
from game.client.art.geometry import Point, turned
from game.client.art.model import Model
from game.client.art.palette import INK, STONE, tone
from game.client.art.plans import HEIGHTS, RADII, STORY, Facade, Masonry, Wear, doorway, facade

DARK, OAK, SPLINTER, STRAP = "#221f2a", "#96663a", "#ecd09a", "#34323c"


def _ragged(dice: random.Random, wide: float, high: float, corners: int = 14) -> list[Point]:
    angles = (math.tau * index / corners for index in range(corners))
    return [
        (math.cos(a) * wide * dice.uniform(0.75, 1.1), math.sin(a) * high * dice.uniform(0.78, 1.1)) for a in angles
    ]


def fissures(model: Model, face: Facade, at: Point, reach: float, count: int, top: float) -> None:
    dice = model.dice
    for index in range(count):
        length, degrees = reach * dice.uniform(0.6, 1), 360 * (index + dice.random() * 0.6) / count
        bends = [(length * part, dice.uniform(-3.5, 3.5)) for part in (0.3, 0.55, 0.8, 1)]
        sliver = [(0, -1.8), *((u, v - 1.8 * (1 - u / length)) for u, v in bends)]
        sliver += [*((u, v + 0.9) for u, v in bends[2::-1]), (0, 1.8)]
        points = [(at[0] + u, max(0, min(top, at[1] + v * 0.62))) for u, v in turned(sliver, degrees)]
        model.pen.poly(face.trace(points), DARK, op=0.85)


def _pock(model: Model, face: Facade, at: Point, size: float, colour: str) -> None:
    rim = _ragged(model.dice, size * 1.25, size, 8)
    model.pen.poly(face.trace(rim, at[0] + 0.8, at[1] - 1.2), tone(colour, 0.45))
    model.pen.poly(face.trace(rim, *at), tone(colour, -0.62))


def _hole(model: Model, face: Facade, floor: float, top: float, wide: float, colour: str) -> None:
    rim = [(u, max(-11, v)) for u, v in _ragged(model.dice, wide, 15, 20)]

    def traced(grown: float, dx: float = 0) -> list[Point]:
        return face.trace([(u * grown + dx, max(0, min(top, floor + 11 + v * grown))) for u, v in rim])

    model.pen.poly(traced(1.16), tone(colour, 0.3), tone(colour, -0.65), 0.8)
    model.pen.poly(traced(1), tone(colour, -0.66))
    model.pen.poly(traced(0.84, -2), DARK)
    for across in range(-int(wide) + 5, int(wide) - 3, 5):
        chunk = _ragged(model.dice, 3.8, 2.8, 5)
        shade = tone(colour, model.dice.uniform(-0.3, 0.25))
        model.pen.poly(face.trace(chunk, across, floor + model.dice.uniform(1, 4)), shade, tone(colour, -0.7), 0.6)


def _story(model: Model, wall: Masonry, story: int, wear: Wear) -> None:
    """Each stage adds to the marks of the one before."""
    face, colour, floor = facade(wall), walls.MATERIALS.get(wall.shape, STONE), story * STORY
    wide, middle = min(27, RADII.get(wall.shape, 40) * 0.62) * (0.7 if wall.shape == "siege-tower" else 1), floor + 11
    for stage, across in enumerate((-1.05, 1.1, 0)[:wear], 1):
        model.dice.seed(story * 7 + stage)
        at = across * wide * (-1) ** story, middle + model.dice.uniform(-3, 3)
        fissures(model, face, at, 10 + 8 * stage, 3 + stage, wall.top)
        _pock(model, face, at, 1.6 + 1.9 * stage, colour)
    if wear == Wear.FALLING:  # split from here to the top
        for side in (-1, 1):
            zs = range(int(middle), int(wall.top) + 1, 6)
            split = [(side * (wide * 0.5 + (z - middle) * 0.12) + model.dice.uniform(-4, 4), z) for z in zs]
            if len(split) > 1:
                model.pen.line(face.trace(split, 1.6), tone(colour, 0.4), 2.6)
                model.pen.line(face.trace(split), DARK, 2.6)
    if wear >= Wear.BREACHED:
        _hole(model, face, floor, wall.top - 2, wide * (1.15 if wear == Wear.FALLING else 1), colour)


def _arch(half: float, high: float) -> list[Point]:
    curve = [(half * math.cos(math.pi * i / 10), high - half + half * math.sin(math.pi * i / 10)) for i in range(11)]
    return [(half, 0), *curve, (-half, 0)]


def door(model: Model, face: Facade, half: float, high: float, wear: Wear) -> None:
    pen, dice = model.pen, random.Random(3)
    pen.poly(face.trace(_arch(half + 4, high + 4)), tone(STONE, 0.25), tone(STONE, -0.55), 0.7)
    pen.poly(face.trace(_arch(half, high)), DARK)
    if wear >= Wear.BREACHED:
        hanging = [
            (-half, 2),
            (-half * 0.62, -5),
            (-half * 0.4, high * 0.4),
            (-half * 0.7, high * 0.5),
            (-half, high * 0.7),
        ]
        fallen = [(half * 0.3, -1), (half * 1.1, 1), (half * 1.5, -10), (half * 1.1, -8), (half * 0.7, -13)]
        for leaf in hanging, fallen:
            pen.poly(face.trace(leaf), OAK, INK, 0.8)
            pen.line(face.trace(leaf[2:]), SPLINTER, 1.2)
            pen.line(face.trace([leaf[0], leaf[2]]), STRAP, 1.4)
        return
    planks = round(half / 2.2)
    for index in range(planks):
        left, right = (half * (2 * (index + side) / planks - 1) for side in (0.06, 0.94))
        tops = [(u, high - half + math.sqrt(half * half - u * u) - 0.6) for u in (right, left)]
        pen.poly(face.trace([(left, 0), (right, 0), *tops]), tone(OAK, dice.uniform(-0.15, 0.15)))
    for z in (0.2, 0.58):
        pen.line(face.trace([(1 - half, high * z), (half - 1, high * z)]), STRAP, half / 8)
    for stage in range(1, wear + 1):
        gash = _ragged(dice, half * 0.11 * stage, high * 0.11 * (stage + 0.6), 10)
        gash = [(u, v * (1 if index % 2 else 0.55)) for index, (u, v) in enumerate(gash)]
        across = half * (0.5, -0.5, 0.05)[stage - 1]
        pen.poly(face.trace(gash, across, high * 0.42), DARK, SPLINTER, 1.1)


def storied(model: Model, wall: Masonry) -> None:
    for story, wear in enumerate(wall.wear[: len(wall.wear) - wall.notched]):
        if wear:
            _story(model, wall, story, wear)
    if (way_in := doorway(wall)) and wall.wear[0] < Wear.BREACHED:
        half, high = {"gatehouse": (17.5, min(37, wall.top - 5)), "keep": (11, 24)}.get(wall.shape, (7.5, 18))
        door(model, way_in, half, high, wall.door_wear)
    if wall.top and (fallen := sum(wall.wear) + 6 * (wall.height - len(wall.wear))) > 1:
        x, y = facade(wall).ground()
        model.dice.seed(1)
        walls.heap(
            model, wall.shape, min(20, fallen * (1 if wall.shape in walls.MATERIALS else 2)), (27, 5), 0, (x, y + 8)
        )


def cracks(model: Model, wall: Masonry) -> None:
    """On a structure without stories, whose breach is pending."""
    height, y = HEIGHTS.get(wall.shape, 17), {"tower": RADII["tower"], "gate": 27, "high-wall": 19}.get(wall.shape, 6)
    model.degrees = 0 if wall.shape == "tower" else wall.axis
    strike = model.seen([(2, y, height * 0.55)])[0]
    for degrees in range(15, 360, 52):  # splinters out from where it was struck
        reach = model.dice.uniform(0.3, 0.62) * height
        bends = [(reach * part, model.dice.uniform(-3.5, 3.5)) for part in (0.3, 0.6, 1)]
        sliver = [
            (0, -2),
            *((u, v - 1.4 * (1 - u / reach)) for u, v in bends),
            *((u, v + 1) for u, v in bends[1::-1]),
            (0, 2),
        ]
        model.pen.poly(
            turned([(u * (1.5 if degrees % 180 < 40 else 0.9), v) for u, v in sliver], degrees, strike),
            "#2a2836",
            op=0.9,
        )
