"""What grows and stands on each place. It is seeded by the place, so it is the same at every zoom and in every tile."""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from pygame.math import clamp

from game.client.art import plants, props
from game.client.art.geometry import RADIUS, SQUASH, Point, between, flat
from game.client.art.model import Built
from game.client.render import mat
from game.client.render.camera import ground_point
from game.client.render.land import Land
from game.engine.state import Place


class Prop(NamedTuple):
    at: Point  # flat
    make: Callable[[float], Built]  # for a zoom
    clears: Place | None = None  # it makes way for a unit that stands here
    lying: bool = False  # it is part of the ground


def _dice(land: Land, place: Place, purpose: int = 0) -> random.Random:
    return random.Random(land.seed + place[0] * 7919 + place[1] * 104729 + purpose)


def spiral(centre: Point, count: int, radius: float, turn: float) -> Iterator[tuple[Point, float]]:
    """Flat points spread evenly over a disc of ground, each with how far out it lies."""
    for index in range(count):
        out, angle = radius * math.sqrt((index + 0.4) / count), index * 2.4 + turn
        yield flat(centre[0] + out * math.cos(angle), centre[1] + out * math.sin(angle)), out


def standing(land: Land, place: Place) -> tuple[Prop, ...]:
    letter = " " if land.modelled and place not in land.field else land.letter(place)
    if land.modelled and letter in "fFbw":
        return tuple(prop._replace(at=_swayed(land, prop.at)) for prop in _standing(land, place, letter))
    return tuple(_standing(land, place, letter)) if letter in "fFB#bwi+" else ()


def _swayed(land: Land, at: Point) -> Point:
    """Moved with the ground that it stands on, but not off the mat."""
    x, y, inside = at[0], at[1] / SQUASH, mat.extent(land.field).inflate(-20, -12)
    dx, dy = land.sway(np.array([x]), np.array([y]))
    return flat(clamp(x - dx.item(), inside.left, inside.right), clamp(y - dy.item(), inside.top, inside.bottom))


def _standing(land: Land, place: Place, letter: str) -> Iterator[Prop]:
    dice, centre, outside = _dice(land, place), ground_point(land.field, place), place not in land.field
    x, y = centre
    if letter in "fF":
        pines = 0.9 if letter == "F" else 0.7 if math.sin(x / 420 + land.seed) + math.sin(y / 350) > 0.3 else 0.12
        for at, out in spiral((x, y + 10), 12 if letter == "F" else 6 if outside else 8, 52, dice.uniform(0, 6)):
            kind = dice.randrange(6, plants.KINDS) if dice.random() < pines else dice.randrange(6)
            in_the_way = out < 40 or at[1] > flat(x, y)[1] - 14
            behind = None if land.field.kind == "hex" or letter == "F" else (place[0], place[1] - 1)
            tree = partial(plants.tree, kind, dice.choice((0.8, 1.05)), outside)
            yield Prop(at, tree, place if in_the_way else behind)
    elif letter == "B":
        yield Prop(flat(x, y + 6), partial(props.house, dice.randrange(6)))
        yield Prop(flat(x + dice.choice((-36, 38)), y + 34), partial(props.barrels, dice.randrange(2)))
    elif letter == "#":
        yield Prop(flat(x, y + 4), partial(props.crag, dice.randrange(4)))
    elif letter == "b":
        for at, out in spiral(centre, 8, 48, dice.uniform(0, 6)):
            yield Prop(
                at, partial(props.boulder, dice.randrange(8)), place if out < 44 or land.field.kind != "hex" else None
            )
    elif letter == "w":
        if dice.random() < 0.3:
            yield Prop(flat(x + dice.uniform(-20, 20), y + dice.uniform(-10, 20)), partial(props.haystack, 0), place)
        corners = [(u * RADIUS, v * RADIUS) for u, v in land.field.outline(place)]
        for side, near in enumerate(land.field.sides(place)):
            if land.letter(near) == "." and dice.random() < 0.55:  # a broken hedge
                for index in range(7):
                    u, v = between(corners[side], corners[(side + 1) % len(corners)], index / 7)
                    if land.modelled:  # its ends follow the field's rounded corners
                        u, v = between((u, v), centre, 0.02 + 0.5 * (index / 7 - 0.5) ** 2)
                    yield Prop(
                        flat(u + dice.uniform(-2, 2), v + 4), partial(plants.tree, dice.randrange(3), 0.32, False)
                    )
    elif letter == "i" and dice.random() < 0.17:
        clutter = dice.choice((props.barrels, props.barrels, props.haystack, props.well, props.cart, props.woodpile))
        yield Prop(flat(x + dice.uniform(-30, 24), y - 22), partial(clutter, dice.randrange(2)), place)
    elif letter == "+" and land.field.kind != "hex":
        yield Prop(flat(x, y), _span(land, place), lying=True)
    elif letter == "+":
        roads = (
            land.links("road", place)
            or [way for way in range(6) if not land.carries("river", land.field.around(place)[way])]
            or [0]
        )
        (x0, y0), (x1, y1) = (ground_point(land.field, land.field.around(place)[way]) for way in (roads[0], roads[-1]))
        degrees = roads[0] * 60 if len(roads) < 2 else round(math.degrees(math.atan2(y1 - y0, x1 - x0)))
        yield Prop(
            flat((x0 + x1) / 8 + x * 0.75, (y0 + y1) / 8 + y * 0.75), partial(props.bridge, degrees % 180), lying=True
        )


def _span(land: Land, place: Place) -> Callable[[float], Built]:
    """A square of a bridge, which runs the way that best reaches a road on each bank."""

    def merit(way: int) -> tuple[int, int, int, int]:
        runs = [land.run(place, way + back, "+") for back in (0, 4)]
        banks = [land.letter(run[-1]) for run in runs]
        dry, paved = sum(bank not in "~=+" for bank in banks), sum(bank in "rR" for bank in banks)
        return dry, paved - way % 2, -(way % 2), -sum(map(len, runs))

    way, near = max(range(4), key=merit), land.field.around(place)
    ahead, right, behind, left = (land.letter(near[(way + turn) % 8]) == "+" for turn in (0, 2, 4, 6))
    return partial(props.span, 45 * way, (behind, ahead), (left, right))


def underfoot(land: Land, place: Place) -> Iterator[tuple[Point, int]]:
    """Tufts, flowers, pebbles and reeds."""
    letter = land.letter(place)
    if place not in land.field or letter in "~=+wrRt":
        return
    dice, (x, y) = _dice(land, place, 1), ground_point(land.field, place)
    for _ in range(dice.choice((3, 6, 10, 13))):
        at = flat(x + dice.uniform(-44, 44), y + dice.uniform(-42, 42))
        if letter in "mM":
            if dice.random() < 0.45:
                yield at, plants.REED + dice.randrange(3)
        elif letter not in "iBb#":
            yield at, dice.randrange(plants.PEBBLE)
        elif dice.random() < 0.5:
            yield at, plants.PEBBLE


def made(land: Land, place: Place, kind: str) -> Iterator[Prop]:
    """The props of something that the battle has added to a hex."""
    dice, centre = _dice(land, place, 2), ground_point(land.field, place)
    if kind == "rubble":
        yield Prop(flat(*centre), partial(props.rubble, dice.randrange(3)), lying=True)
    elif kind in ("stakes", "brambles"):
        for at, _ in spiral(centre, 3 if kind == "stakes" else 7, 38 if kind == "stakes" else 46, dice.uniform(0, 6)):
            yield Prop(
                at, partial(props.stakes if kind == "stakes" else plants.brambles, dice.randrange(4)), lying=True
            )
