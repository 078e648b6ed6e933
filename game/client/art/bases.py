"""A one-inch stand of an open table: its base, and the figures on it. Headings are degrees clockwise from north."""

import random
from functools import lru_cache
from typing import NamedTuple

from game.client.art import ration, stands
from game.client.art.figures import Model, bulk, is_mounted, miniature, toppling
from game.client.art.geometry import HALF_SQUARE, SQUASH, Point, flat, turned
from game.client.art.palette import GOLD, INK, SHADOW, legible, mix, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.store import stored

INCH = HALF_SQUARE  # on the ground
HALF = INCH / 2 - 2.6  # to the middle of a base's rim
STRIDE = 15  # figures take a new stance for every so many degrees
TRIO, ALONE = ((0, -8), (-13, 4), (13, 4)), ((0, 0),)  # to the right, and back
SCALES = {"foot": 1.22, "large": 1.5, "huge": 1.25, "gigantic": 0.92, "colossal": 0.76}
HERO_SCALES = {"foot": 1.7, "large": 1.55, "huge": 1.35, "gigantic": 1.05, "colossal": 0.88}
RIDER = 1.28


class Stand(NamedTuple):
    """All that decides how the figures on a base look."""

    figure: str
    colour: str
    heading: int
    left: bool  # which way they are mirrored
    variant: int = 0
    hero: bool = False
    shaken: bool = False
    hosting: bool = False  # a hero has the place of its first figure
    step: int = 0  # 1 and 2 are the halves of a stride
    striking: bool = False


def _outline(half: float, heading: int) -> list[Point]:
    corner = (half, half - 4), (half - 1.1, half - 1.1), (half - 4, half)
    return [at for way in range(4) for at in turned(corner, heading + 90 * way)]


@stored
def base(colour: str, heading: int, far: bool, zoom: float) -> Sprite:
    """Bevelled and flocked, or from far off all in the side's colour. It is the same at each quarter turn."""
    ration.check()
    pen, rim, dice = Pen(), _outline(HALF, heading), random.Random(4)
    pen.poly([flat(x + 2.5, y + 5) for x, y in rim], SHADOW, SHADOW, 5, 0.22)
    for height in (-3, 0):
        pen.poly([flat(x, y, height) for x, y in rim], INK, INK, 4.6)
    for height in (-3, -2, -1):
        pen.poly([flat(x, y, height) for x, y in rim], None, tone(colour, -0.4), 2.8)
    if far:
        pen.poly([flat(x, y) for x, y in rim], colour, mix(colour, legible(colour), 0.7), 4)
        return pen.sprite(zoom)
    pen.poly([flat(x, y) for x, y in rim], mix("#a39a68", colour, 0.1), tone(colour, 0.1), 3.2)
    for at in turned([(dice.uniform(-16, 16), dice.uniform(-17, 17)) for _ in range(18)], heading):
        pen.oval(*flat(*at), dice.uniform(1, 3), 1.3, dice.choice(("#84924c", "#8a8058", "#b8ab78")), op=0.8)
    return pen.sprite(zoom, pad=3).cropped()


@stored
def gold_base(colour: str, zoom: float) -> Sprite:
    pen, radius = Pen(), INCH / 2 - 1.5
    pen.oval(3, 4, radius + 1, radius * SQUASH, SHADOW, op=0.3)
    pen.oval(0, 1.5, radius, radius * SQUASH, tone(GOLD, -0.42), INK, 1.2)
    gilt = pen.ramp((-radius, -radius), (radius, radius), (tone(GOLD, 0.55), 1), (GOLD, 1), (tone(GOLD, -0.15), 1))
    pen.oval(0, -1.5, radius - 0.4, radius * SQUASH - 1, gilt, tone(GOLD, -0.55), 0.8)
    pen.oval(0, -1.5, radius - 5.5, (radius - 6.5) * SQUASH, mix(GOLD, "#a39a68", 0.45), colour, 1.8)
    return pen.sprite(zoom, pad=2)


@stored
def arrow(heading: int, colour: str, zoom: float) -> Sprite:
    """From the middle of a front edge."""
    pen = Pen()
    pen.poly([flat(*at) for at in turned([(0, -14), (-9, -2.5), (0, -5), (9, -2.5)], heading)], colour, INK, 1.5)
    return pen.sprite(zoom, pad=2).cropped()


@lru_cache(maxsize=2048)
def spots(stand: Stand) -> tuple[stands.Spot, ...]:
    """From back to front."""
    size, dice = bulk(stand.figure), random.Random(stand.variant)
    riders = size == "large" and is_mounted(stand.figure)
    places = TRIO if size == "foot" and not stand.hero else ALONE
    scale = HERO_SCALES[size] if stand.hero else RIDER if riders else SCALES[size]
    model = Model(stand.figure, stand.colour, striking=stand.striking)
    if size == "foot" and not stand.hero and not 30 < stand.heading % 180 < 150:
        model = model._replace(view="front" if 90 < stand.heading < 270 else "back")
    loose = 0 if stand.hero else 7 if stand.shaken else 1.2
    found = [
        stands.Spot(
            model._replace(variant=0 if stand.hero else (stand.variant + index) % 3),
            *flat(x + dice.uniform(-loose, loose), y + 4 + dice.uniform(-loose, loose)),
            scale,
        )
        for index, (x, y) in enumerate(turned(places, stand.heading))
    ]
    return tuple(sorted(found[stand.hosting and len(found) > 1 :], key=lambda spot: spot.y))


@stored
def manned(stand: Stand, zoom: float) -> Sprite:
    """Its figures and their shadows, from the middle of the base."""
    found, reach = spots(stand._replace(step=0)), stands.SHADOWS[bulk(stand.figure)]
    parts = [(stands.foot_shadow(min(reach, 15), zoom), spot.x * zoom, spot.y * zoom) for spot in found]
    for index, spot in enumerate(found):
        lift = 2.6 * (stand.step > 0 and (index + stand.step) % 2)
        parts.append((miniature(spot.model, spot.scale * zoom, stand.left), spot.x * zoom, (spot.y - lift) * zoom))
    return combined(parts)


@stored
def whole(stand: Stand, zoom: float) -> Sprite:
    """Base and figures together, as it is lifted off the table."""
    under = gold_base(stand.colour, zoom) if stand.hero else base(stand.colour, stand.heading % 90, False, zoom)
    return combined([(under, 0, 0), (manned(stand, zoom), 0, 0)])


@stored
def toppled(stand: Stand, stage: int, zoom: float) -> Sprite:
    """Its figures, so many thirds of the way to the ground."""
    under = gold_base(stand.colour, zoom) if stand.hero else base(stand.colour, stand.heading % 90, False, zoom)
    degrees, shift = stage * (-27 if stand.left else 27), stage * (-3 if stand.left else 3)
    lying = [
        (toppling(spot.model, spot.scale * zoom, stand.left, degrees), (spot.x + shift) * zoom, spot.y * zoom)
        for spot in spots(stand)
    ]
    return combined([(under, 0, 0), *lying])


@stored
def halo(colour: str, heading: int, zoom: float) -> Sprite:
    """A light on one base."""
    pen, rim = Pen(), [flat(*at) for at in _outline(HALF + 0.6, heading)]
    pen.poly(rim, colour, op=0.26)
    pen.poly(rim, None, colour, 7, 0.3)
    pen.poly(rim, None, tone(colour, 0.25), 2.4 * max(1.0, 0.6 / zoom))
    return pen.sprite(zoom, pad=5)
