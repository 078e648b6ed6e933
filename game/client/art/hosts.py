"""One square of a unit that fills several: its share of the base, and its block of figures."""

import math
import random
from functools import lru_cache
from typing import NamedTuple

from game.client.art import ration, stands
from game.client.art.figures import Model, bulk, miniature, toppling
from game.client.art.geometry import HALF_SQUARE, SQUASH, Point, box, flat, turned
from game.client.art.palette import GOLD, INK, SHADOW, TEXT, legible, mix, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.store import stored

PAD, NECK = 41, 27  # half a base across a square, and where it steps diagonally
EDGE, RIM, FLOCK = range(3)  # every square's part of one layer goes down before the next, so that they merge
SURROUNDED = 255
OPEN_ORDER = 12  # the most figures that stand well apart
POLE = -6, -8
GRIDS = (1, 1), (1, 2), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (4, 6), (5, 6)  # ranks, files


class Build(NamedTuple):
    density: float  # figures for the square root of the troops
    roomy: float  # how many figures fit at full size
    scale: float
    alone: float  # the scale of a unique
    plinth: float  # the radius of a unique's base


BUILDS = {
    "foot": Build(2.25, 12, 1.2, 1.75, 25),
    "large": Build(1.5, 5, 1.1, 1.6, 31),
    "huge": Build(1.15, 3, 1.1, 1.7, 38),
    "gigantic": Build(0.95, 2, 1.08, 1.6, 42),
    "colossal": Build(0.7, 1, 1.05, 1.55, 44),
}


class Block(NamedTuple):
    """All that decides how the figures in a square look."""

    figure: str
    colour: str
    figures: int
    most: int  # in any square of its unit, which sets their size
    heading: int
    variant: int = 0
    flagged: bool = False
    shaken: bool = False
    line: int | None = None  # the bearing of the wall that they man
    aloft: bool = False
    step: int = 0  # 1 and 2 are the halves of a stride
    striking: bool = False

    @property
    def left(self) -> bool:
        return 90 < self.heading < 270


@lru_cache(maxsize=1024)
def figure_count(figure: str, troops: int) -> int:
    """A dense block has only whole ranks."""
    count = min(troops, math.ceil(BUILDS[bulk(figure)].density * math.sqrt(troops) - 0.3))
    return count if count <= OPEN_ORDER else max(ranks * files for ranks, files in GRIDS if ranks * files <= count)


def _places(block: Block, ranks: int, files: int) -> list[Point]:
    """On the ground, the front rank first."""
    if block.line is not None:
        count = min(block.figures, 2 * files + 2) if bulk(block.figure) == "foot" else min(block.figures, 3)
        return turned([(((i + 0.5) / count - 0.5) * 84, 7 - 14 * (i & 1)) for i in range(count)], block.line)
    if ranks * files > OPEN_ORDER and block.heading % 180 == 0:  # more rows than this would hide each other's heads
        ranks, files = files, ranks
    room = 68 if block.heading % 90 else 82
    depth, breadth = min(38, room / ranks), min(38, (room + 4) / files)
    found = []
    for index in range(block.figures):
        rank, file = divmod(index, files)
        width = min(files, block.figures - rank * files)
        found.append((((ranks - 1) / 2 - rank) * depth, (file - (width - 1) / 2) * breadth))
    slant = 0.08 * (block.heading % 180 == 0)
    return [(x - y * slant, y + 5) for x, y in turned(found, block.heading)]


@lru_cache(maxsize=1024)
def spots(block: Block) -> tuple[stands.Spot, ...]:
    """The more troops there are, the smaller their figures and the closer their ranks."""
    ranks, files = next(grid for grid in GRIDS if math.prod(grid) >= block.most)
    build, dice = BUILDS[bulk(block.figure)], random.Random(block.variant)
    scale, loose = round(build.scale * min(1, build.roomy / (ranks * files)) ** 0.4, 2), 5 * block.shaken + 0.9
    model = Model(block.figure, block.colour, striking=block.striking)
    if block.heading % 180 == 90:
        model = model._replace(view="front" if block.heading == 90 else "back")
    return tuple(
        stands.Spot(
            model._replace(variant=dice.randrange(3)),
            x + dice.uniform(-loose, loose),
            (y + dice.uniform(-loose, loose)) * SQUASH,
            scale,
        )
        for x, y in _places(block, ranks, files)
    )


def _shadows(block: Block, zoom: float) -> list[tuple[Sprite, float, float]]:
    reach = stands.SHADOWS[bulk(block.figure)]
    return [
        (stands.foot_shadow(round(reach * spot.scale / 1.2), zoom), spot.x * zoom, spot.y * zoom)
        for spot in spots(block)
    ]


@stored
def shadows(block: Block, zoom: float) -> Sprite:
    """What a block in the air casts on the ground."""
    return combined(_shadows(block, zoom))


@stored
def ranked(block: Block, zoom: float) -> Sprite:
    upright = [(POLE[1], stands.pole(zoom), *POLE)] if block.flagged else []
    placed: list[tuple[float, Sprite, float, float]] = [*upright]
    for index, spot in enumerate(spots(block._replace(step=0, flagged=False))):
        lift = 2.4 * (block.step > 0 and (index + block.step) % 2) + 5 * block.aloft * (index % 3 - 1)
        placed.append((spot.y, miniature(spot.model, spot.scale * zoom, block.left), spot.x, spot.y - lift))
    figures = [(sprite, x * zoom, y * zoom) for _, sprite, x, y in sorted(placed, key=lambda each: each[0])]
    return combined([*(() if block.aloft else _shadows(block, zoom)), *figures])


def _shapes(joins: int, grow: float) -> list[list[Point]]:
    """`joins` has a bit for each neighbour in the same body: east, then clockwise."""
    half, far, cut = PAD + grow, HALF_SQUARE + 2, 7 + grow / 2
    shapes = [[at for way in range(4) for at in turned([(half, half - cut), (half - cut, half)], 90 * way)]]
    for way in range(4):
        side, corner, following = (joins >> (2 * way + turn) % 8 & 1 for turn in range(3))
        if side:
            shapes.append(turned(box(0, -half, far, half), 90 * way))
        if corner and side and following:
            shapes.append(turned(box(0, 0, far, far), 90 * way))
        elif corner and not (side or following):
            shapes.append(turned(box(0, -NECK - grow, far * math.sqrt(2), NECK + grow), 90 * way + 45))
    return shapes


@stored
def base(layer: int, joins: int, colour: str, far: bool, zoom: float) -> Sprite:
    """From far off it is plain, and all in the side's colour."""
    ration.check()
    pen, weight = Pen(), max(1.0, 0.6 / zoom)

    def lay(fill: str, grow: float, height: float = 0) -> None:
        for shape in _shapes(joins, grow):
            pen.poly([flat(x, y, height) for x, y in shape], fill)

    if layer == EDGE:
        lay(INK, 1.5 + weight, -4)
        lay(INK, 1.5 + weight)
        lay(tone(colour, -0.4), 1.5, -3.5)
    elif layer == RIM:
        lay(legible(colour) if far else tone(colour, 0.12), 1.5)
    else:
        lay(mix(colour, "#6f6c50", 0.5 if far else 0.8), 1.5 - 3.4 * weight)
        dice = random.Random(4)
        for _ in range(0 if far else 70):
            at, fleck = flat(dice.uniform(-34, 34), dice.uniform(-35, 35)), ("#6c7844", "#6a6048", "#8c8260")
            pen.oval(*at, dice.uniform(1, 3.4), 1.4, dice.choice(fleck), op=0.8)
    return pen.sprite(zoom, pad=1)


@stored
def tether(joins: int, colour: str, zoom: float) -> Sprite:
    """A flyer's outline on the ground below it."""
    pen, weight = Pen(), max(1.0, 0.6 / zoom)
    for way in (way for way in range(4) if not joins >> 2 * way & 1):
        before, after = (HALF_SQUARE if joins >> (2 * way + turn) % 8 & 1 else PAD for turn in (-2, 2))
        edge = [flat(*at) for at in turned([(PAD, -before), (PAD, after)], 90 * way)]
        pen.line(edge, SHADOW, 5 * weight, 0.35)
        pen.line(edge, legible(colour), 2.4 * weight, dash="7 7")
    return pen.sprite(zoom, pad=4 * weight)


@stored
def pane(joins: int, colour: str, zoom: float) -> Sprite:
    """The clear stand under a unit in the air, which sets it off from whatever is below."""
    pen = Pen()
    right, front, left, back = (HALF_SQUARE if joins >> way & 1 else PAD for way in (0, 2, 4, 6))
    corners = [flat(*at) for at in ((right, -back), (right, front), (-left, front), (-left, -back))]
    pen.poly(corners, mix(legible(colour), TEXT, 0.5), op=0.5)
    for way in (way for way in range(4) if not joins >> 2 * way & 1):
        pen.line([corners[way], corners[(way + 1) % 4]], colour, 2.6 * max(1.0, 0.6 / zoom))
    return pen.sprite(zoom, pad=4 / min(1.0, zoom))


@stored
def stalk(rise: int, colour: str, zoom: float) -> Sprite:
    pen, weight = Pen(), max(1.0, 0.6 / zoom)
    pen.oval(0, 0, 6 * weight, 4.4 * weight, colour, INK, 1.2)
    pen.line([(0, 0), (0, -rise)], INK, 3.6 * weight, 0.45)
    pen.line([(0, 0), (0, -rise)], TEXT, 1.7 * weight, 0.9)
    return pen.sprite(zoom, pad=3 * weight)


@stored
def plinth(figure: str, colour: str, size: float, zoom: float) -> Sprite:
    """A unique's round base, as broad as the creature needs."""
    pen, radius = Pen(), BUILDS[bulk(figure)].plinth * size
    pen.oval(3, 6, radius + 2, radius * 0.72, SHADOW, op=0.3)
    pen.oval(0, 4.5, radius + 1, radius * 0.72, tone(colour, -0.15), INK, 1)
    pen.oval(0, 0, radius, radius * 0.7, "#75744a", GOLD, 2.2)
    return pen.sprite(zoom)


@stored
def counter(colour: str, zoom: float) -> Sprite:
    """The plain base of a hero's follower."""
    pen = Pen()
    pen.oval(2.5, 5, 23, 15, SHADOW, op=0.3)
    pen.oval(0, 3.5, 22, 15, tone(colour, -0.35), INK, 1)
    pen.oval(0, 1, 21, 14, mix("#8c8660", colour, 0.25), tone(colour, 0.1), 2.4)
    return pen.sprite(zoom)


@stored
def blot(figure: str, zoom: float) -> Sprite:
    """The shadow of a unique in the air."""
    pen, radius = Pen(), BUILDS[bulk(figure)].plinth
    for share in (1.05, 0.9, 0.7):
        pen.oval(0, 0, radius * share, radius * share * 0.55, SHADOW, op=0.16)
    return pen.sprite(zoom)


def unique(model: Model, size: float, left: bool, down: bool, zoom: float) -> Sprite:
    scale = round(BUILDS[bulk(model.figure)].alone * size * zoom, 3)
    if not down:
        return miniature(model, scale, left)
    lying = toppling(model, round(scale * 0.85, 3), left, -84 if left else 84)
    return lying._replace(dx=-lying.image.width // 2, dy=-lying.image.height * 3 // 5)
