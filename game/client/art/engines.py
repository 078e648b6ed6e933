"""Artillery. A pose runs from 0, wound back and loaded, to LOOSED."""

import math

from game.client.art import ration
from game.client.art.geometry import Solid, box
from game.client.art.palette import BRIGHT, GOLD, IRON, SHAFT, WOOD, tone
from game.client.art.pen import Sprite
from game.client.art.store import stored
from game.client.art.timbers import DARK_WOOD, PALE_WOOD, ROPE, Timbers, askew
from game.files.rosters import figures

LOOSED = 6
SIZES = {"light": 0.86, "medium": 1.0, "heavy": 1.16}


def _swung(pivot: Solid, length: float, degrees: float) -> Solid:
    """The end of an arm that is raised this far from pointing backward."""
    return pivot[0] - length * math.cos(math.radians(degrees)), 0, pivot[2] + length * math.sin(math.radians(degrees))


def _bow(frame: Timbers, colour: str, swing: float, z: float, half: float, y: float = 0, size: float = 1) -> None:
    """A stock, its bow, and its bolt until that has gone."""

    def at(forward: float, across: float, up: float = 0) -> Solid:
        return forward * size, y + across * size, z + (up + forward * 0.16) * size

    frame.beam(at(-26, 0), at(22, 0), 4.4 * size, PALE_WOOD, 4)
    tip, nock = 3 + 9 * swing, -19 + 29 * swing
    for side in (-1, 1):
        frame.beam(at(17, side * 4), at(13 + 3 * swing, side * half * 0.6), 3.8 * size, colour, 6)
        frame.beam(at(13 + 3 * swing, side * half * 0.6), at(tip, side * half), 2.8 * size, colour, 6)
        frame.beam(at(17, side * 5, -4), at(17, side * 5, 5), 3.4 * size, IRON, 8)
    frame.rope(at(tip, -half), at(nock, 0, 2), at(tip, half), over=16)
    if not swing:
        frame.beam(at(-19, 0, 3), at(28, 0, 3), 1.5, SHAFT, 24)
        frame.panel([at(27, -3.4, 3), at(37, 0, 3), at(27, 3.4, 3)], BRIGHT, 24)


def _ballista(frame: Timbers, colour: str, swing: float, weight: str, repeating: bool) -> None:
    if weight == "light":
        for y in (-21, 21):
            for x, across in (-11, 0), (8, -8), (8, 8):
                frame.beam((x, y + across, 0), (0, y, 17), 2.4, DARK_WOOD)
            _bow(frame, colour, swing, 19, 24, y, 0.86)
            if repeating:
                frame.block(box(-11, y - 3, 7, y + 3), 22, 35, GOLD, SHAFT)
        return
    frame.pair((-24, 12, 6), (20, 12, 6), 4)
    for x in (-20, 14):
        frame.beam((x, -14, 6), (x, 14, 6), 3.4)
    frame.pair((4, 12, 6), (2, 0, 22), 3.2)
    frame.beam((-20, 0, 6), (-14, 0, 20), 3)
    frame.beam((-24, -9, 19), (-24, 9, 19), 2.2, IRON, 4)
    frame.wheels((-17, 14) if weight == "heavy" else (4,), 17, 7 if weight == "heavy" else 10)
    if weight == "heavy":
        for side in (-1, 1):
            shield = [(25, 6 * side, 3), (23, 24 * side, 3), (21, 24 * side, 21), (23, 6 * side, 21)]
            frame.panel(shield, tone(colour, -0.08), seams=2)
    _bow(frame, colour, swing, 25, 33)


def _catapult(frame: Timbers, colour: str, swing: float, weight: str) -> None:
    pivot, heavy = (2.0, 0.0, 9.0), weight == "heavy"
    frame.pair((-30, 13, 7), (30, 13, 7), 4.8)
    for x in (-27, 27):
        frame.beam((x, -14, 7), (x, 14, 7), 3.8)
    frame.beam((2, -13, 9), (2, 13, 9), 6, ROPE)
    frame.pair((9, 13, 8), (9, 12, 34), 4, DARK_WOOD if heavy else WOOD)
    frame.pair((28, 13, 8), (9, 12, 31), 3)
    frame.beam((9, -14, 34), (9, 14, 34), 4.4)
    frame.beam((8, -7, 34), (8, 7, 34), 7.5, colour, 2)
    if weight != "light":
        frame.wheels((-21, 0, 21) if heavy else (-19, 19), 18, 8)
    if heavy:
        frame.panel([(31, -15, 8), (31, 15, 8), (13, 13, 31), (13, -13, 31)], tone(colour, -0.1), 2, 3)
        frame.pair((-14, 13, 8), (9, 12, 31), 2.4, IRON)
    cup = _swung(pivot, 42, 16 + 80 * swing)
    frame.beam(pivot, cup, 4, PALE_WOOD, 6)
    frame.ball(cup, 6, IRON if heavy else DARK_WOOD, 8)
    if not swing:
        frame.rope(_swung(pivot, 30, 16), (-27, 0, 8))
    if swing < 0.8:
        frame.ball((cup[0] + 1 + 4 * swing, 0, cup[2] + 4), 4.8, over=12)


def _trebuchet(frame: Timbers, colour: str, swing: float, weight: str) -> None:
    pivot, degrees, heavy = (4.0, 0.0, 52.0), -24 + 104 * swing, weight == "heavy"
    for x in (-26, 4, 32):
        frame.beam((x, -22, 1), (x, 22, 1), 3.6)
    frame.pair((-34, 15, 3), (38, 15, 3), 4.4)
    for x in (-22, 30) if weight == "light" else (-24, 4, 32):
        frame.pair((x, 15, 4), (4, 11, 52), 3.6)
    frame.pair((-10, 13, 27), (18, 13, 27), 2.4)
    frame.beam((4, -13, 52), (4, 13, 52), 3.4, IRON, 4)
    tip, butt = _swung(pivot, 58, degrees), _swung(pivot, -21, degrees)
    frame.beam(butt, pivot, 5, PALE_WOOD)
    frame.beam(pivot, tip, 3.8, PALE_WOOD, 8)
    if weight == "light":  # it is worked by hauling on ropes
        frame.beam((butt[0], -9, butt[2]), (butt[0], 9, butt[2]), 5, colour, 4)
        for y in (-8, -3, 3, 8):
            frame.rope((butt[0], y, butt[2]), (butt[0] + 5, y * 1.4, max(4, butt[2] - 38)))
    else:
        half = 12 if heavy else 9
        frame.beam(butt, (butt[0], 0, butt[2] - 7), 2, IRON)
        crate = box(butt[0] - half, -8, butt[0] + half, 8)
        frame.block(crate, butt[2] - 7 - half * 1.6, butt[2] - 7, tone(colour, 0.15), "#8d8a84")
    if heavy:  # the treadwheels that wind it
        frame.wheels((-17,), 20, 14)
    sling = _swung(tip, 17, -140 + 330 * swing) if swing < 1 else (tip[0] + 3, 0, tip[2] - 17)
    frame.rope(tip, sling, colour="#3a302e", over=8)
    frame.ball(sling, 4.8 if swing < 0.8 else 2, over=10)


@stored
def engine(figure: str, colour: str, heading: int, pose: int, zoom: float, shadowed: bool = True) -> Sprite:
    ration.check()
    kind, frame = figures()[figure], Timbers(askew(heading))
    if kind.engine == "catapult":
        _catapult(frame, colour, pose / LOOSED, kind.weight)
    elif kind.engine == "trebuchet":
        _trebuchet(frame, colour, pose / LOOSED, kind.weight)
    else:
        _ballista(frame, colour, pose / LOOSED, kind.weight, kind.engine == "repeater")
    return frame.sprite(zoom * SIZES[kind.weight] * (1 if kind.engine == "trebuchet" else 1.1), shadowed)
