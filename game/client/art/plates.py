"""What labels a piece on the table: its flag, its plate, and the token that stands for it from afar."""

import math
from typing import NamedTuple

from game.client.art.icons import icon
from game.client.art.lettering import words
from game.client.art.palette import BONE, FAINT, GOLD, GOOD, INK, MUTED, PENDING, RULE, SHADOW, TEXT, WELL, mix, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.store import stored

FLAG_FRAMES = 6
LEAST_TAG = 0.85  # the scale below which a tag's word cannot be read
FLAG_TAILS = (  # sides differ in shape as well as colour
    ((23, 5), (28, 8), (22, 12), (26, 18)),
    ((28, 0), (22, 9), (28, 18)),
    ((22, 1), (30, 9), (22, 17)),
    ((26, 0), (26, 18)),
)


@stored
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
    narrow: bool = False  # without its pips, where several share a story
    tag: tuple[str, str] | None = None  # a word and its colour, in place of the pips where there is no room below
    wide: bool = False  # its count may run to thousands
    pale: bool = False  # its icon is dark on light, as every other side's are, so that sides differ without colour


def _pips(pen: Pen, plate: Plate, left: float, room: float) -> None:
    slots = max(plate.full, plate.now + plate.gain, 1)
    kept, steady = max(0, plate.now - plate.loss), MUTED if plate.spent else TEXT
    bands = (slots, RULE), (plate.now + plate.gain, GOOD), (plate.now, PENDING), (kept, steady)
    for count, colour in bands:
        if count:
            pen.rect((left, 4.5, room * count / slots, 7), colour)
    for gap in range(1, slots if slots <= 12 else 0):
        pen.rect((left + room * gap / slots - 0.5, 4, 1.1, 9), WELL)


@stored
def plate(state: Plate, scale: float) -> Sprite:
    """The troop icon, a pip for each point of strength, and the count. Pending losses are orange."""
    pen, colour = Pen(), mix(state.colour, FAINT, 0.7) if state.spent else state.colour
    tag = state.tag and words(state.tag[0], "bold", round(11 * scale), state.tag[1])
    count = f"{state.now:,}" if state.wide else str(state.now)
    number = words(count, "bold", round(14 * scale), PENDING if state.loss else MUTED if state.spent else TEXT)
    more = max(0, number.image.width / scale - 12) / 2 if state.wide else 0
    half = 19 + tag.image.width / scale / 2 if tag else 17 if state.narrow else 35 + more
    pen.rect((-half, 0, 2 * half, 16), WELL, 4, GOLD if state.lit else tone(colour, -0.2), 1.6 if state.lit else 1)
    ground, ink = (mix(colour, TEXT, 0.78), tone(state.colour, -0.2)) if state.pale else (colour, TEXT)
    pen.rect((-half, 0, 17, 16), ground, 4)
    if not (state.narrow or tag):
        _pips(pen, state, -15.5 - more, 33)
    if state.badge:
        pen.dot(half + 9, 8, 8, WELL, GOLD, 1.2)
    layers = [
        (pen.sprite(scale, pad=1.5), 0.0, 0.0),
        (icon("tick" if state.spent else state.emblem, ink, 0.56 * scale, 2.4), (8.5 - half) * scale, 8 * scale),
        (number, (half - 8.7 - more) * scale - number.image.width / 2, 13 * scale),
    ]
    if tag:
        layers.append((tag, scale - tag.image.width / 2, 12 * scale))
    if state.badge:
        layers.append((icon(state.badge, GOLD, 0.55 * scale, 2.4), (half + 9.5) * scale, 8 * scale))
    return combined(layers).cropped()


def _brief(count: int) -> str:
    """Rounded down to what fits on a token."""
    return str(count) if count < 1000 else f"{count // 100 / 10:g}k" if count < 10_000 else f"{count // 1000}k"


@stored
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
    number = words(
        _brief(state.now) if state.wide else str(state.now),
        "bold",
        round(14 * scale),
        "#ffc78a" if state.loss else TEXT,
    )
    emblem = icon(state.emblem, TEXT, 0.62 * scale, 2.3)
    layers = [(pen.sprite(scale, (-16, -27, 16, 14)), 0.0, 0.0), (emblem, 0, -15 * scale)]
    return combined([*layers, (number, -number.image.width / 2, 4 * scale)]).cropped()


@stored
def pill(text: str, colour: str, scale: float, size: int = 13) -> Sprite:
    """A word or two on a dark lozenge, centred on its top edge."""
    label, pen = words(text, "bold", round(size * scale), colour), Pen()
    half = label.image.width / scale / 2 + size * 0.5
    pen.rect((-half, 0, 2 * half, size + 4), WELL, size * 0.55, mix(WELL, colour, 0.7), op=0.95)
    return combined(
        [(pen.sprite(scale, pad=1.5), 0, 0), (label, -label.image.width / 2, (size - 0.2) * scale)]
    ).cropped()


@stored
def health(now: int, full: int, lit: bool, scale: float) -> Sprite:
    """The small bar under a hero who stands with a unit."""
    pen = Pen()
    pen.rect((-14, 0, 28, 6), WELL, 3, GOLD if lit else RULE)
    pen.rect((-12.5, 1.5, max(1.0, 25 * now / full), 3), GOOD if now * 2 > full else PENDING, 1.5)
    return pen.sprite(scale, pad=1.5)
