"""A unit as it stands on the table: its base, its ranks, its banner and the plate beneath."""

import math
import random
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.client.art.figures import Model, is_large, miniature
from game.client.art.geometry import SQUASH, flat, turned
from game.client.art.icons import icon
from game.client.art.lettering import words
from game.client.art.palette import BONE, FAINT, GOLD, GOOD, INK, MUTED, PENDING, RULE, SHADOW, TEXT, WELL, mix, tone
from game.client.art.pen import Pen, Sprite, combined

BASE = 38, 31  # half its width and depth
FOOT_RANKS = ((1,), (2,), (3,), (2, 2), (3, 2), (3, 3), (3, 2, 2), (3, 2, 3), (3, 3, 3), (3, 4, 3))  # front rank first
LARGE_RANKS = ((1,), (2,), (2, 1), (2, 2), (3, 2))
FLAG_FRAMES = 6
FLAG_TAILS = (  # sides differ in shape as well as colour
    ((23, 5), (28, 8), (22, 12), (26, 18)),
    ((28, 0), (22, 9), (28, 18)),
    ((22, 1), (30, 9), (22, 17)),
    ((26, 0), (26, 18)),
)


class Ranks(NamedTuple):
    """All that decides how a unit's figures look."""

    figure: str
    colour: str
    figures: int
    led: bool
    left: bool
    line: int | None = None  # the bearing of the wall that it mans
    based: bool = True  # whether its base shows


class Spot(NamedTuple):
    model: Model
    x: float
    y: float  # flat, from the unit's centre
    scale: float


def figure_count(figure: str, strength: int, most: int) -> int:
    """One figure for each point of strength where they fit, and a share of a full base where they do not."""
    room = len(LARGE_RANKS if is_large(figure) else FOOT_RANKS)
    return strength if most <= room else math.ceil(strength / most * room)


@lru_cache(maxsize=512)
def spots(ranks: Ranks) -> tuple[Spot, ...]:
    """Where each figure stands, the leader first and the first to fall last."""
    if ranks.figures == 0:
        return ()
    large, dice = is_large(ranks.figure), random.Random(ranks.figures)
    files = (LARGE_RANKS if large else FOOT_RANKS)[ranks.figures - 1]
    if ranks.line is None:
        depth, forward = 34 if large else 24, -1 if ranks.left else 1
        ground = [
            (forward * ((len(files) - 1) / 2 - rank) * depth, (file - (width - 1) / 2) * (15 if width > 3 else 19))
            for rank, width in enumerate(files)
            for file in sorted(range(width), key=lambda file: abs(file - width / 2 + 0.4))
        ]
        ground = [(x - y * 0.17 + dice.uniform(-1, 1), y + dice.uniform(-1, 1) + 1) for x, y in ground]
    else:
        gap = min(18.0 if large else 13.0, 84 / ranks.figures)
        order = sorted(range(ranks.figures), key=lambda index: abs(index - ranks.figures / 2 + 0.4))
        ground = turned(
            [((index - (ranks.figures - 1) / 2) * gap, 7 - 14 * (index & 1)) for index in order], ranks.line
        )
    scale = 1.08 if large else 1.22
    return tuple(
        Spot(
            Model(ranks.figure, ranks.colour, (index * 5 + index // 3) % 3, led),
            x,
            y * SQUASH,
            scale * (1.2 if led else 1),
        )
        for index, (x, y) in enumerate(ground)
        for led in [ranks.led and index == 0]
    )


@lru_cache(maxsize=64)
def base(colour: str, zoom: float) -> Sprite:
    """Bevelled and flocked."""
    (x, y), cut, pen, dice = BASE, 7, Pen(), random.Random(4)
    rim = [
        (-x, cut - y),
        (cut - x, -y),
        (x - cut, -y),
        (x, cut - y),
        (x, y - cut),
        (x - cut, y),
        (cut - x, y),
        (-x, y - cut),
    ]
    for spread in (7, 3):
        pen.poly([flat(u + 3, v + 7) for u, v in rim], SHADOW, SHADOW, spread, 0.16)
    pen.poly([flat(u, v, -4) for u, v in rim], INK, INK, 4)
    for height in (-3, -2, -1):
        pen.poly([flat(u, v, height) for u, v in rim], None, tone(colour, -0.4), 2.6)
    pen.poly([flat(u, v) for u, v in rim], "#a39a68", tone(colour, 0.12), 2.8)
    for _ in range(70):
        at = flat(dice.uniform(6 - x, x - 6), dice.uniform(6 - y, y - 6))
        pen.oval(*at, dice.uniform(1, 3.4), 1.4, dice.choice(("#8e9a54", "#8a8058", "#b8ab78")), op=0.8)
    return pen.sprite(zoom, pad=5)


@lru_cache(maxsize=32)
def foot_shadow(large: bool, zoom: float) -> Sprite:
    pen, reach = Pen(), 14 if large else 8
    pen.oval(reach * 0.45, 0, reach, 3, SHADOW, op=0.38)
    return pen.sprite(zoom, pad=1)


@lru_cache(maxsize=16)
def pole(zoom: float) -> Sprite:
    pen = Pen()
    pen.line([(0, 0), (0, -60)], "#6d4c2e", 1.5)
    return pen.sprite(zoom, ink=0.7)


def pole_foot(line: int | None) -> tuple[float, float]:
    return (-8, -16) if line is None else (-8, -4)


def parts(
    ranks: Ranks, zoom: float, hop: float | None = None, striking: bool = False
) -> list[tuple[Sprite, float, float]]:
    """The sprites of a unit from back to front, in pixels from its centre. `hop` is the phase of its marching step."""
    ordered, (x, y) = sorted(spots(ranks), key=lambda spot: spot.y), pole_foot(ranks.line)
    shadow = foot_shadow(is_large(ranks.figure), zoom)
    found = [(base(ranks.colour, zoom), 0.0, 0.0)] if ranks.line is None and ranks.based else []
    found += [(shadow, spot.x * zoom, spot.y * zoom) for spot in ordered]
    found.append((pole(zoom), x * zoom, y * zoom))
    for index, spot in enumerate(ordered):
        lift = 0 if hop is None else 3 * abs(math.sin(hop + index * 1.3))
        model = spot.model._replace(striking=True) if striking else spot.model
        found.append((miniature(model, spot.scale * zoom, ranks.left), spot.x * zoom, (spot.y - lift) * zoom))
    return found


@lru_cache(maxsize=320)
def at_rest(ranks: Ranks, zoom: float) -> Sprite:
    return combined(parts(ranks, zoom))


@lru_cache(maxsize=128)
def flag(emblem: str, colour: str, seat: int, zoom: float) -> tuple[Sprite, ...]:
    """The frames of a banner's cloth, from the foot of its pole."""
    return tuple(
        _flag_frame(emblem, colour, seat, zoom, math.tau * frame / FLAG_FRAMES) for frame in range(FLAG_FRAMES)
    )


def _flag_frame(emblem: str, colour: str, seat: int, zoom: float, phase: float) -> Sprite:
    def wave(x: float, y: float) -> tuple[float, float]:
        return 1 + x, y - 66 + math.sin(x * 0.27 - phase) * min(1.7, x * 0.16)

    pen, tail = Pen(), FLAG_TAILS[seat % len(FLAG_TAILS)]
    hem = range(0, 22, 3)
    cloth = [*(wave(x, 0) for x in hem), *(wave(x, y) for x, y in tail), *(wave(x, 18) for x in reversed(hem))]
    pen.line([(0, -46), (0, -67)], "#6d4c2e", 1.5)
    pen.poly(cloth, tone(colour, 0.06))
    for x in hem[:-1]:
        if (fold := math.cos(x * 0.27 - phase)) > 0.2:
            pen.poly([wave(x, 0), wave(x + 3, 0), wave(x + 3, 18), wave(x, 18)], SHADOW, op=0.2 * fold)
    if seat % 2:
        pen.dot(0, -69, 1.9, GOLD)
    else:
        pen.line([(-3.4, -73), (-2.4, -69), (0, -68), (2.4, -69), (3.4, -73)], BONE, 1.3)
    u, v = wave(10.5, 9)
    return combined(
        [(pen.sprite(zoom, ink=0.7, pad=2), 0, 0), (icon(emblem, TEXT, 0.62 * zoom, 2.3), u * zoom, v * zoom)]
    ).cropped()


class Plate(NamedTuple):
    emblem: str
    colour: str
    now: int
    full: int
    loss: int = 0
    gain: int = 0
    spent: bool = False
    lit: bool = False
    badge: str | None = None  # the icon of a standing order


def _pips(pen: Pen, plate: Plate, left: float, room: float) -> None:
    slots = max(plate.full, plate.now + plate.gain, 1)
    kept, steady = max(0, plate.now - plate.loss), MUTED if plate.spent else TEXT
    bands = (slots, RULE), (plate.now + plate.gain, GOOD), (plate.now, PENDING), (kept, steady)
    for count, colour in bands:
        if count:
            pen.rect((left, 4.5, room * count / slots, 7), colour)
    for gap in range(1, slots if slots <= 12 else 0):
        pen.rect((left + room * gap / slots - 0.5, 4, 1.1, 9), WELL)


@lru_cache(maxsize=600)
def plate(state: Plate, scale: float) -> Sprite:
    """The troop icon, a pip for each point of strength, and the count. Pending losses are orange."""
    pen, colour = Pen(), mix(state.colour, FAINT, 0.7) if state.spent else state.colour
    pen.rect((-35, 0, 70, 16), WELL, 4, GOLD if state.lit else tone(colour, -0.2), 1.6 if state.lit else 1)
    pen.rect((-35, 0, 17, 16), colour, 4)
    _pips(pen, state, -15.5, 33)
    if state.badge:
        pen.dot(44, 8, 8, WELL, GOLD, 1.2)
    number = words(str(state.now), "bold", round(14 * scale), PENDING if state.loss else MUTED if state.spent else TEXT)
    layers = [
        (pen.sprite(scale, pad=1.5), 0.0, 0.0),
        (icon("tick" if state.spent else state.emblem, TEXT, 0.56 * scale, 2.4), -26.5 * scale, 8 * scale),
        (number, 26.3 * scale - number.image.width / 2, 13 * scale),
    ]
    return combined(
        layers + ([(icon(state.badge, GOLD, 0.55 * scale, 2.4), 44.5 * scale, 8 * scale)] if state.badge else [])
    )


@lru_cache(maxsize=400)
def token(state: Plate, seat: int, scale: float) -> Sprite:
    """What stands for a unit from far off: a shield in its side's colour and shape."""
    pen, colour = Pen(), mix(state.colour, FAINT, 0.6) if state.spent else state.colour
    shape = (
        "M-13 -24h26v18q0 12 -13 17q-13 -5 -13 -17z" if seat % 2 else "M-13 -24h26v34l-6.5 -4l-6.5 5l-6.5 -5l-6.5 4z"
    )
    pen.path(
        shape,
        pen.ramp((0, -24), (0, 10), (tone(colour, 0.2), 1), (tone(colour, -0.25), 1)),
        GOLD if state.lit else INK,
        2,
    )
    number = words(str(state.now), "bold", round(14 * scale), "#ffc78a" if state.loss else TEXT)
    emblem = icon(state.emblem, TEXT, 0.62 * scale, 2.3)
    layers = [(pen.sprite(scale, (-16, -27, 16, 14)), 0.0, 0.0), (emblem, 0, -15 * scale)]
    return combined([*layers, (number, -number.image.width / 2, 4 * scale)])


def backdrop(colour: str, size: tuple[int, int]) -> pygame.Surface:
    pen, (width, height) = Pen(), size
    pen.rect(
        (0, 0, width, height), pen.ramp((0, 0), (0, height), (tone(colour, -0.72), 1), (mix(colour, MUTED, 0.45), 1)), 4
    )
    pen.oval(width * 0.5, height * 0.9, width * 0.37, height * 0.055, WELL, op=0.5)
    return pen.sprite(1, (0, 0, width, height)).image


def portrait(figure: str, colour: str, led: bool, size: tuple[int, int]) -> pygame.Surface:
    picture, (width, height) = backdrop(colour, size), size
    miniature(Model(figure, colour, 1, led), height / (45 if is_large(figure) else 41)).draw(
        picture, width * 0.47, height * 0.91
    )
    return picture
