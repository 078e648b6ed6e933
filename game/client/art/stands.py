"""A unit or a hero as it stands on the table: its base and its ranks."""

import math
import random
from functools import lru_cache
from typing import NamedTuple

from game.client.art import engines, gear
from game.client.art.figures import Model, bulk, is_engine, miniature, toppling
from game.client.art.geometry import SQUASH, Point, flat, turned
from game.client.art.palette import GOLD, INK, SHADOW, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.store import stored
from game.client.art.timbers import askew

BASE = 38, 31  # half its depth and its frontage
FILES = {  # for each number of figures, the width of each rank from the front
    "foot": ((1,), (2,), (3,), (2, 2), (3, 2), (3, 3), (3, 2, 2), (3, 2, 3), (3, 3, 3), (3, 4, 3)),
    "large": ((1,), (2,), (2, 1), (2, 2), (3, 2)),
    "huge": ((1,), (2,), (1, 2)),
    "gigantic": ((1,), (2,)),
    "colossal": ((1,),),
}
# between ranks, and between files
SPACING = {"foot": (24.0, 19.0), "large": (34, 20), "huge": (32, 36), "gigantic": (0, 36), "colossal": (0, 0)}
SHADOWS = {"foot": 8, "large": 14, "huge": 17, "gigantic": 22, "colossal": 32}
CREW = (-33, 24), (-12, -30), (14, -32)  # facing right: one is near, at the tail, and hides little
HAULERS = [(x, y) for x in (2, -15, 19, -30) for y in (29, -29)]
FLIGHT_HEIGHT, PHASES = 24, 8


class Post(NamedTuple):
    """A length of battlement, roof or breach, measured from the middle of a line that may bend there."""

    ways: tuple[int, int]  # the bearings of the line's two halves
    start: float
    end: float
    depth: float = 7  # how far to either side of the line they stand
    flagged: bool = True

    def point(self, along: float, aside: float = 0) -> Point:
        return turned([(abs(along), aside if along >= 0 else -aside)], self.ways[along >= 0])[0]

    @property
    def middle(self) -> Point:
        return self.point((self.start + self.end) / 2)


class Ranks(NamedTuple):
    """All that decides how a piece's figures look."""

    figure: str
    colour: str
    figures: int
    led: bool = False
    left: bool = False
    line: int | None = None  # the bearing of the wall that it mans
    based: bool = True  # whether its base shows
    facing: int | None = None  # in degrees clockwise from east, if it has one
    hero: float = 0  # the scale of a hero's one figure
    shaken: bool = False
    aloft: bool = False
    lying: bool = False
    post: Post | None = None  # its part of a building
    kit: tuple[str, ...] = ()
    pose: int = 0  # of its engine, ram or cauldron
    crew: str = ""  # the kin of an engine's crew

    @property
    def heading(self) -> int:
        return self.facing if self.facing is not None else 180 * self.left


class Spot(NamedTuple):
    model: Model
    x: float
    y: float  # flat, from the piece's centre
    scale: float


@lru_cache(maxsize=1024)
def figure_count(figure: str, strength: int, most: int) -> int:
    """Its share of a full base."""
    return math.ceil(strength / most * (len(CREW) if is_engine(figure) else len(FILES[bulk(figure)])) - 1e-9)


def _manning(ranks: Ranks, post: Post) -> list[Point]:
    """As many as there is room for, in proportion to its strength."""
    size, length, (x, y) = bulk(ranks.figure), post.end - post.start, post.middle
    if is_engine(ranks.figure):
        return [(-length * 0.42, 9.0), (length * 0.45, -5.0)][: (ranks.figures + 1) // 2]
    room = min(len(FILES[size]), max(2, int(length / (8 if size == "foot" else 17))))
    count = math.ceil(ranks.figures * room / len(FILES[size]))
    gap, middle = min(13.0 if size == "foot" else 18.0, length / count), (post.start + post.end) / 2
    order = sorted(range(count), key=lambda index: abs(index - count / 2 + 0.4))
    points = [post.point(middle + (index - (count - 1) / 2) * gap, post.depth * (-1) ** index) for index in order]
    return [(u - x, v - y) for u, v in points]


def _formation(ranks: Ranks) -> list[Point]:
    """Ground offsets, the leader first and the first to fall last."""
    size = bulk(ranks.figure)
    if ranks.hero:
        return [(0, 4)]
    if ranks.post:
        return _manning(ranks, ranks.post)
    if is_engine(ranks.figure):
        return turned([(x, -y if ranks.left else y) for x, y in CREW[: ranks.figures]], askew(ranks.heading))
    if gear.WHEELED.intersection(ranks.kit):
        return turned(HAULERS[: math.ceil(ranks.figures * len(HAULERS) / len(FILES["foot"]))], askew(ranks.heading))
    if ranks.line is not None:
        gap = min(13.0 if size == "foot" else 18.0, 84 / ranks.figures)
        order = sorted(range(ranks.figures), key=lambda index: abs(index - ranks.figures / 2 + 0.4))
        return turned([((index - (ranks.figures - 1) / 2) * gap, 7 - 14 * (index & 1)) for index in order], ranks.line)
    files, (depth, breadth), dice = FILES[size][ranks.figures - 1], SPACING[size], random.Random(ranks.figures)
    heading = ranks.heading
    depth, breadth = (depth * 0.88, breadth * 1.12) if heading % 180 == 90 else (depth, breadth)
    block = [
        (((len(files) - 1) / 2 - rank) * depth, (file - (width - 1) / 2) * breadth * (0.8 if width > 3 else 1))
        for rank, width in enumerate(files)
        for file in sorted(range(width), key=lambda file: abs(file - width / 2 + 0.4))
    ]
    loose, slant = 6 if ranks.shaken or ranks.lying else 1, 0.17 * (heading % 180 == 0)
    return [
        (x - y * slant + dice.uniform(-loose, loose), y + dice.uniform(-loose, loose) + 1)
        for x, y in turned(block, heading)
    ]


@lru_cache(maxsize=1024)
def spots(ranks: Ranks) -> tuple[Spot, ...]:
    scale = ranks.hero or (1.22 if bulk(ranks.figure) == "foot" else 1.08)
    model = Model(
        ranks.figure,
        ranks.colour,
        view="front" if ranks.facing == 90 else "back" if ranks.facing == 270 else "side",
        kin=ranks.crew,
    )
    scale *= 0.86 if is_engine(ranks.figure) else 1
    return tuple(
        Spot(
            model._replace(variant=(index * 5 + index // 3) % 3, leader=led), x, y * SQUASH, scale * (1.2 if led else 1)
        )
        for index, (x, y) in enumerate(_formation(ranks) if ranks.figures else ())
        for led in [ranks.led and index == 0]
    )


@stored
def base(colour: str, facing: int | None, zoom: float) -> Sprite:
    """Bevelled and flocked. With a facing it is turned that way, and has a nose."""
    (x, y), cut, pen, dice = BASE if facing is None else (33, 34), 7, Pen(), random.Random(4)
    nose = [] if facing is None else [(x + 7, 0)]
    rim = [
        (-x, cut - y),
        (cut - x, -y),
        (x - cut, -y),
        (x, cut - y),
        *nose,
        (x, y - cut),
        (x - cut, y),
        (cut - x, y),
        (-x, y - cut),
    ]
    rim_at = turned(rim, facing or 0)
    for spread in (7, 3):
        pen.poly([flat(u + 3, v + 7) for u, v in rim_at], SHADOW, SHADOW, spread, 0.16)
    pen.poly([flat(u, v, -4) for u, v in rim_at], INK, INK, 4)
    for height in (-3, -2, -1):
        pen.poly([flat(u, v, height) for u, v in rim_at], None, tone(colour, -0.4), 2.6)
    pen.poly([flat(u, v) for u, v in rim_at], "#a39a68", tone(colour, 0.12), 2.8)
    for at in turned([(dice.uniform(6 - x, x - 6), dice.uniform(6 - y, y - 6)) for _ in range(70)], facing or 0):
        pen.oval(*flat(*at), dice.uniform(1, 3.4), 1.4, dice.choice(("#8e9a54", "#8a8058", "#b8ab78")), op=0.8)
    return pen.sprite(zoom, pad=5)


@stored
def round_base(colour: str, scale: float) -> Sprite:
    pen = Pen()
    pen.oval(2.5, 5, 19, 13, SHADOW, op=0.3)
    pen.oval(0, 3.4, 17, 12.4, tone(colour, -0.3), INK, 0.8)
    pen.oval(0, 1, 16.4, 11.6, "#75744a", GOLD, 1.7)
    return pen.sprite(scale)


@stored
def chevron(facing: int, reach: int, colour: str, zoom: float) -> Sprite:
    pen = Pen()
    pen.poly(
        [
            flat(*point)
            for point in turned([(reach + 15, 0), (reach - 1, -12), (reach + 3, 0), (reach - 1, 12)], facing)
        ],
        colour,
        INK,
        2,
    )
    return pen.sprite(zoom).cropped()


@stored
def foot_shadow(reach: int, zoom: float) -> Sprite:
    pen = Pen()
    pen.oval(reach * 0.3, 0, reach, 2 + reach / 7, SHADOW, op=0.38)
    return pen.sprite(zoom, pad=1)


@stored
def pole(zoom: float) -> Sprite:
    pen = Pen()
    pen.line([(0, 0), (0, -60)], "#6d4c2e", 1.5)
    return pen.sprite(zoom, ink=0.7)


def pole_foot(ranks: Ranks) -> Point:
    if is_engine(ranks.figure):
        return (-22, -2) if ranks.post else (30 if ranks.left else -34, -12)
    return (-8, -16) if ranks.line is None and ranks.post is None else (-8, -4)


def _equipment(ranks: Ranks, zoom: float) -> list[tuple[float, Sprite, Point]]:
    """Its engine and its kit, each with the flat depth at which it goes among the figures and where it stands."""
    found, heading, kit = list[tuple[float, Sprite, Point]](), ranks.heading, ranks.kit
    if is_engine(ranks.figure):
        size = round(zoom * (0.8 if ranks.post else 1), 3)
        found.append((0, engines.engine(ranks.figure, ranks.colour, heading, ranks.pose, size), (0, 2)))
    if gear.WHEELED.intersection(kit) and not ranks.post:
        found.append((0, gear.carriage(kit, ranks.colour, heading, ranks.pose, zoom), (0, 0)))
    for at in turned([(42, -25), (46, 0), (42, 25)], heading) if "mantlet" in kit and not ranks.post else ():
        found.append((flat(*at)[1], gear.mantlet(ranks.colour, heading, zoom), flat(*at)))
    for name in (name for name in kit if name in ("ladder", "hook") and not ranks.post):
        found.append((99, gear.shouldered(name, heading, zoom), (0, 0)))
    corner = (10, 8) if ranks.post else (22, 18)
    if "cauldron" in kit:
        found.append((99, gear.cauldron(bool(ranks.pose), zoom), corner))
    if "ram-catcher" in kit:
        found.append((99, gear.ram_catcher(zoom), corner))
    return found


@lru_cache(maxsize=64)
def parts(ranks: Ranks, zoom: float, striking: bool = False) -> list[tuple[Sprite, int | None]]:
    """The sprites of a piece from back to front, all from its centre, and each figure's number."""
    ordered, found = sorted(spots(ranks), key=lambda spot: spot.y), list[tuple[Sprite, float, float]]()
    if ranks.hero:
        found.append((round_base(ranks.colour, round(ranks.hero * zoom * (0.5 if ranks.post else 0.85), 2)), 0, 0))
    elif ranks.line is None and ranks.post is None and ranks.based:
        found.append((base(ranks.colour, ranks.facing, zoom), 0, 0))
    found += [(foot_shadow(SHADOWS[bulk(ranks.figure)], zoom), spot.x, spot.y) for spot in ordered]
    if not ranks.hero and (ranks.post is None or ranks.post.flagged):
        found.append((pole(zoom), *pole_foot(ranks)))
    upright: list[tuple[float, Sprite, int | None]] = [
        (depth, sprite.moved(x * zoom, y * zoom), None) for depth, sprite, (x, y) in _equipment(ranks, zoom)
    ]
    for index, spot in enumerate(ordered):
        model, scale = spot.model._replace(striking=striking), spot.scale * zoom
        sprite = (
            toppling(model, scale, ranks.left, 90 - 180 * (index & 1))
            if ranks.lying
            else miniature(model, scale, ranks.left)
        )
        upright.append((spot.y, sprite.moved(spot.x * zoom, (spot.y - FLIGHT_HEIGHT * ranks.aloft) * zoom), index))
    beneath = [(sprite.moved(x * zoom, y * zoom), None) for sprite, x, y in found]
    return [*beneath, *(part[1:] for part in sorted(upright, key=lambda part: part[0]))]


@lru_cache(maxsize=64)
def marching(ranks: Ranks, zoom: float, striking: bool, phase: int | None) -> list[Sprite]:
    """Its parts, with the figures hopping out of step. There are `PHASES` to a hop."""
    return [
        sprite
        if phase is None or number is None
        else sprite.moved(0, -3 * zoom * abs(math.sin(phase * math.pi / PHASES + number * 1.3)))
        for sprite, number in parts(ranks, zoom, striking)
    ]


@stored
def at_rest(ranks: Ranks, zoom: float) -> Sprite:
    return combined([(sprite, 0, 0) for sprite, _ in parts(ranks, zoom)])
