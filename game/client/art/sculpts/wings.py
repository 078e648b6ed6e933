"""Wings of skin and of feathers, drawn outward along x from the shoulder, and edged in the side's colour."""

import math
from itertools import pairwise

from game.client.art.geometry import Point, Solid, between
from game.client.art.palette import BONE, tone
from game.client.art.sculpts.rig import Rig
from game.client.art.sculpts.shapes import Card, Shape, cut, painted, rod, soft

WRIST: Point = 13, -27
FINGERTIPS: tuple[Point, ...] = (44, -31), (41, -14), (30, -3), (16, 2), (0, 4)


def _panel(paint: str, a: Point, b: Point, reach: float) -> Shape:
    """The skin between two fingers, out to this share of their length."""
    a, b = between(WRIST, a, reach), between(WRIST, b, reach)
    slack = between(between(a, b, 0.5), WRIST, 0.26)
    edge = [between(between(a, slack, step / 6), between(slack, b, step / 6), step / 6) for step in range(7)]
    return Shape(paint, (WRIST, *edge))


def leathery(hide: str, membrane: str) -> Card:
    gaps = list(pairwise(FINGERTIPS))
    return (
        *(_panel("cloth", a, b, 1) for a, b in gaps),
        *(_panel(membrane, a, b, 0.68) for a, b in gaps),
        cut(membrane, "0,2 7,-11 13,-27 2,-10"),
        *(painted(Shape(tone(hide, -0.3), (WRIST, tip), 0.9)) for tip in FINGERTIPS[1:-1]),
        cut(BONE, "11.6,-27 10,-31 6.6,-33 12,-32.4 15,-28"),
        cut(hide, "-2,4 -3,1 3.6,-12 11,-28 14,-29.8 29,-31.8 47,-31.4 29,-28.6 15,-25.6 8,-11 3.6,3 1,5"),
    )


def feathered(plumage: str) -> Card:
    def quill(paint: str, index: int, reach: float) -> Shape:
        (x, y), angle = between((7, -13), (1, -2), index / 6), math.radians(-42 + index * 17)
        length, u, v = (16 - index * 1.3) * reach, math.cos(angle), math.sin(angle)
        outline = (0, -1), (length * 0.7, -1.8), (length, -0.6), (length * 0.8, 1.6), (0, 1.4)
        return Shape(paint, tuple((x + along * u - out * v, y + along * v + out * u) for along, out in outline))

    return (
        *(quill("cloth", index, 1) for index in range(7)),
        *(quill(plumage, index, 0.68) for index in range(7)),
        soft(cut(tone(plumage, 0.25), "-2,2 0,-8 5,-16 14,-19 9,-11 6,-3")),
        painted(soft(rod(tone(plumage, 0.55), "0,-4 2,-10 6,-14.6 10,-16.4", 0.8))),
    )


def spread(rig: Rig, wing: Card, shoulder: Solid, size: float) -> None:
    """A pair, held to show their breadth: swept back from the side, and straight out from either end."""
    (forward, across, up), beat = shoulder, rig.lean * 5.0 + (16 if rig.model.striking else 0)
    if rig.model.view == "side":
        with rig.piece((forward, -12, 0)):
            rig.card(wing, (forward + across * 0.6, -across, up), size * 0.92, 30 + beat * 0.7, -0.72)
        with rig.piece((forward, across * 2, up)):
            rig.card(wing, (forward - across * 0.4, across, up), size, beat - 6, -0.9)
        return
    beat = -12 - beat * 0.6 if rig.back else beat * 0.7  # from behind they beat down, or they would hide the head
    for rightward in (-1, 1):
        with rig.piece((-4, 0, up) if rig.back else (-6, 0, 0)):
            root = forward, -across * rightward, up
            rig.card(wing, root, size, rightward * (6 - beat), rightward * 0.86)
