"""Siege gear: the kits that units carry, ladders and hoists at a wall, and a siege tower's bridge."""

import math

from game.client.art import effects
from game.client.art.geometry import Solid, box, ring, turned
from game.client.art.palette import BRIGHT, INK, IRON, SHADOW, STEEL, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.store import stored
from game.client.art.timbers import DARK_WOOD, PALE_WOOD, ROCK, Timbers, askew

WHEELED = frozenset({"ram", "screw", "gallery", "hoist"})  # the unit walks on either side of these
STEPS = 8  # in the raising of a ladder, or the lowering of a bridge
RUNG, HIDE, OIL = "#ecd09a", "#c9a572", "#e9a22c"


def _rungs(frame: Timbers, low: Solid, high: Solid, half: float = 4.6) -> None:
    count = max(3, round(math.dist(low, high) / 7))
    for share in ((index + 0.6) / count for index in range(count)):
        x, y, z = (a + (b - a) * share for a, b in zip(low, high, strict=True))
        frame.beam((x, y - half, z), (x, y + half, z), 1.5, RUNG, -60)
    for side in (-half, half):
        frame.beam((low[0], low[1] + side, low[2]), (high[0], high[1] + side, high[2]), 2.2, "#e2b672")


def _carriage(frame: Timbers) -> None:
    frame.pair((-26, 10, 6), (24, 10, 6), 3.4)
    frame.wheels((-18, 17), 13, 6)


def _ram(frame: Timbers, thrust: float, screw: bool, roofed: bool) -> None:
    for x in () if roofed else (-15, 13):
        frame.pair((x, 10, 6), (x, 0, 31), 2.8)
        frame.rope((x, 0, 31), (x + thrust, 0, 16))
    if not roofed:
        frame.beam((-19, 0, 31), (17, 0, 31), 3)
    nose = 34 + thrust
    frame.beam((thrust - 33, 0, 14), (0, 0, 14), 7, DARK_WOOD)
    frame.beam((0, 0, 14), (nose, 0, 14), 7, DARK_WOOD)
    if screw:
        for index, width in enumerate((8, 6.4, 4.8, 3, 1.4)):
            at = nose + index * 3.6
            frame.beam((at, 0, 14), (at + 2.4, 0, 14), width, STEEL if (index + int(thrust)) % 2 else IRON)
        frame.beam((thrust - 33, -9, 14), (thrust - 33, 9, 14), 2.2, PALE_WOOD)
    else:
        frame.beam((nose, 0, 14), (nose + 7, 0, 14), 9.5, IRON)
        for y in (-5, 5):
            frame.ball((nose + 1, y, 16), 3.2, STEEL, 4)


def _gallery(frame: Timbers, colour: str) -> None:
    for x in (-25, 23):
        frame.pair((x, 12, 6), (x, 13, 20), 2.6)
    for side in (-1, 1):
        lit = -math.sin(math.radians(frame.model.degrees)) * side
        for index, x in enumerate(range(-28, 26, 11)):
            slope = [(x, 16 * side, 18), (x + 11, 16 * side, 18), (x + 11, 0, 35), (x, 0, 35)]
            frame.panel(slope, tone(colour if index % 2 else HIDE, 0.08 - 0.2 * lit), 30, 1)
    frame.beam((-29, 0, 35), (28, 0, 35), 2.4, DARK_WOOD, 70)


def _hoist(frame: Timbers, colour: str, basket: Solid, mast: float, over: float = 0) -> None:
    tip = basket[0], 0, basket[2] + 22
    tail = -0.35 * tip[0], 0, mast - 0.35 * (tip[2] - mast)
    frame.beam((0, 0, 6), (0, 0, mast), 4, DARK_WOOD, over)
    frame.pair((-14, 10, 6), (0, 0, mast * 0.6), 2.2)
    frame.beam(tail, tip, 3, PALE_WOOD, over + 10)
    frame.rope(tail, (-24, 0, 6))
    frame.rope((basket[0] - 6, 0, basket[2] + 10), tip, (basket[0] + 6, 0, basket[2] + 10), over=over)
    crate = box(basket[0] - 7, -7, basket[0] + 7, 7)
    frame.block(crate, basket[2], basket[2] + 10, tone(colour, 0.15), DARK_WOOD)


@stored
def carriage(kit: tuple[str, ...], colour: str, heading: int, thrust: int, zoom: float) -> Sprite:
    """Whatever of a kit goes on wheels. `thrust` is how far forward the ram or screw is."""
    frame = Timbers(askew(heading))
    _carriage(frame)
    if "ram" in kit or "screw" in kit:
        _ram(frame, thrust, "screw" in kit, "gallery" in kit)
    if "gallery" in kit:
        _gallery(frame, colour)
    if "hoist" in kit:
        _hoist(frame, colour, (34, 0, 36), 46, 70 * ("gallery" in kit))
    return frame.sprite(zoom * 1.15)


@stored
def mantlet(colour: str, heading: int, zoom: float) -> Sprite:
    frame = Timbers(heading)
    frame.beam((-9, 0, 0), (-2, 0, 15), 1.6, DARK_WOOD, -4)
    frame.panel([(2, -10, 0), (2, 10, 0), (-3, 10, 29), (-3, -10, 29)], PALE_WOOD, seams=3)
    frame.panel([(-1, -10, 17), (-1, 10, 17), (-2, 10, 24), (-2, -10, 24)], colour, 4)
    return frame.sprite(zoom)


@stored
def shouldered(name: str, heading: int, zoom: float) -> Sprite:
    """Ladders or hooks, over the heads of the ranks."""
    frame = Timbers(askew(heading))
    for y in (-15, 15):
        if name == "ladder":
            _rungs(frame, (-36, y, 22), (38, y, 28))
        else:
            frame.beam((-4, y, 14), (30, y, 52), 1.7, PALE_WOOD)
            barb = (29, y, 51), (34, y, 59), (41, y, 59), (44, y, 53), (40, y, 47)
            frame.rope(*barb, colour=INK, width=3.6)
            frame.rope(*barb, colour=BRIGHT, width=2, over=1)
    return frame.sprite(zoom, shadowed=False)


@stored
def cauldron(tipped: bool, zoom: float) -> Sprite:
    frame, pen = Timbers(0), Pen()
    for x in (-11, 11):
        frame.beam((x, 0, 0), (x, 0, 20), 2.2, DARK_WOOD)
    tilt = 50 * tipped
    pen.poly(turned([(u, max(-5, v)) for u, v in ring(9.5, 18)], tilt, (0, -12)), "#45434e", INK, 1)
    pen.poly(turned([(u, v * 0.36 - 5) for u, v in ring(8, 14)], tilt, (0, -12)), OIL, STEEL, 1.3)
    fire = effects.flame(2, round(zoom * 0.26, 3))
    return combined([(frame.sprite(zoom), 0, 0), (pen.sprite(zoom), 0, 0), (fire, 0, zoom)])


@stored
def tongs(zoom: float) -> Sprite:
    pen = Pen()
    for side in (-1, 1):
        pen.line([(-side * 2, -2), (side * 6, 5), (side * 6, 10), (side * 2, 14)], STEEL, 1.8)
    return pen.sprite(zoom, ink=0.7)


@stored
def ram_catcher(zoom: float) -> Sprite:
    frame = Timbers(0)
    frame.beam((0, 0, 0), (0, 0, 38), 3)
    frame.beam((-6, 0, 34), (17, 0, 41), 2.6, PALE_WOOD, 4)
    frame.beam((0, 0, 24), (10, 0, 38), 1.6)
    frame.rope((16, 0, 40), (16, 0, 28))
    return combined([(frame.sprite(zoom), 0, 0), (tongs(zoom), 16 * zoom, -28 * zoom)])


def ladder_foot(reach: float, height: float) -> float:
    return max(18, reach - 20 - height * 0.22)


@stored
def ladders(way: int, reach: int, height: int, step: int, zoom: float) -> Sprite:
    """From a unit's centre to a wall that is `reach` away. At step 0 they lie flat, pointing back from it."""
    frame, foot = Timbers(way), ladder_foot(reach, height)
    length, leaning = math.hypot(reach - foot, height + 8), math.atan2(height + 8, reach - foot)
    angle = math.pi + (leaning - math.pi) * step / STEPS
    for y in (-15, 15):
        _rungs(frame, (foot, y, 0), (foot + length * math.cos(angle), y, length * math.sin(angle)), 6)
    return frame.sprite(zoom, shadowed=False)


@stored
def raised_hoist(colour: str, way: int, reach: int, height: int, step: int, zoom: float) -> Sprite:
    frame = Timbers(way)
    _carriage(frame)
    _hoist(frame, colour, (reach - 8, 0, height * step / STEPS), 30 + height * 0.55)
    return frame.sprite(zoom, shadowed=False)


def landing(way: int) -> tuple[int, int]:
    """The bearing and reach of a bridge. One that leads away from the viewer slants, or the tower would hide it."""
    return {240: (222, 116), 300: (318, 116)}.get(way, (way, 90))


@stored
def bridge(way: int, height: int, step: int, zoom: float) -> Sprite:
    """From a siege tower's centre to a wall of this height. At step 0 it is drawn up."""
    (degrees, reach), hinge = landing(way), max(46, min(80, height + 26))
    frame, rise = Timbers(degrees), height + 8 - hinge
    length, resting = math.hypot(reach - 24, rise), math.atan2(rise, reach - 24)
    angle = math.pi / 2 + (resting - math.pi / 2) * step / STEPS
    x, z = 24 + length * math.cos(angle), hinge + length * math.sin(angle)
    frame.panel([(24, -14, hinge), (x, -14, z), (x, 14, z), (24, 14, hinge)], "#dcb070", -20, 9)
    frame.pair((24, 14, hinge), (x, 14, z), 2, DARK_WOOD)
    for y in (-14, 14):
        frame.rope((22, y, 96), (x, y, z), colour=INK, width=0.9)
    return frame.sprite(zoom, shadowed=False)


@stored
def shot(zoom: float) -> Sprite:
    frame = Timbers(0)
    frame.ball((0, 0, 0), 7, ROCK)
    return frame.sprite(zoom, shadowed=False)


@stored
def shot_shadow(zoom: float) -> Sprite:
    pen = Pen()
    pen.oval(0, 0, 8, 4.6, SHADOW, op=0.45)
    return pen.sprite(zoom)


@stored
def drop(size: int, zoom: float) -> Sprite:
    """Of burning oil."""
    pen = Pen()
    pen.oval(0, 0, size, size * 1.7, OIL if size % 2 else "#8a4a1c")
    pen.oval(-size * 0.3, -size * 0.3, size * 0.35, size * 0.8, "#ffe9a0")
    return pen.sprite(zoom)


@stored
def link(zoom: float) -> Sprite:
    """Of a chain."""
    pen = Pen()
    pen.dot(0, 0, 1.6, STEEL, INK, 0.7)
    return pen.sprite(zoom, pad=1)
