"""Walls that join up whatever line they take, with their towers, gates and ruins. One hex at a time."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.client.art.geometry import RADIUS, Point, bearing, between, box, ring, turned
from game.client.art.model import Model, at_height, softened
from game.client.art.palette import INK, SHADOW, SLATE, STONE, TEXT, mix, tone
from game.client.art.pen import Sprite

HALF_HEX = RADIUS * math.sqrt(3) / 2
WALK = "#d9cdb0"
HEIGHTS = {"high-wall": 46, "gate": 54, "tower": 60}
SHAPES = "high-wall", "gate", "low-wall", "fort"
TOWER_RADIUS = 40


class Masonry(NamedTuple):
    shape: str  # a structure's figure, or "tower" for a high wall where it turns or ends
    links: tuple[int, ...]  # the bearings of the walls that it joins
    colour: str
    state: str = "whole"  # or "cracked", or "ruined"

    @property
    def axis(self) -> int:
        """The bearing that the wall runs along, from -60 to 60."""
        along = self.links[0] % 180 if self.links and 0 not in self.links and 180 not in self.links else 0
        return along - 180 if along > 90 else along


class Wall(NamedTuple):
    """Troops stand between the back and the front."""

    back: Sprite
    front: Sprite
    shadow: Sprite


def _outline(links: tuple[int, ...], half: float) -> list[tuple[Point, Point, bool]]:
    """The clockwise edges of a wall's foot, each with whether it is a face rather than a joint with the next hex."""
    ways = sorted(links or (0, 180))
    corners: list[tuple[Point, bool]] = []
    for way, following in zip(ways, [*ways[1:], ways[0] + 360], strict=True):
        reach = HALF_HEX + 0.3 if links else HALF_HEX * 0.8
        start, end = turned([(reach, -half), (reach, half)], way)
        corners += [(start, not links), (end, True)]
        if (gap := following - way) == 360:
            corners += [(point, True) for point in turned([(-half - 8, half), (-half - 8, -half)], way)]
        elif gap != 180:
            corners.append((turned([(half / math.sin(math.radians(gap / 2)), 0)], way + gap / 2)[0], True))
    return [(a, b, face) for (a, face), (b, _) in pairwise([*corners, corners[0]])]


def _battlements(back: Model, front: Model, edges: list[tuple[Point, Point]], z: float) -> None:
    """Merlons along clockwise edges. Those that face the viewer go in front of the garrison."""
    merlons = []
    for a, b in edges:
        count = max(1, round(math.dist(a, b) / 17))
        merlons += [(between(a, b, (index + 0.5) / count), bearing(a, b), a[0] > b[0]) for index in range(count)]
    for at, degrees, near in sorted(merlons, key=lambda merlon: merlon[0][1]):
        foot = turned(box(-4.8, 0, 4.8, 5), degrees, at)
        (front if near else back).prism(foot, z, z + 9, top=tone(STONE, 0.75), edge=tone(STONE, -0.68))


def _curtain(back: Model, front: Model, links: tuple[int, ...], beyond: float = 0) -> None:
    """A stretch of high wall. Its battlements start `beyond` that far from the centre."""
    edges, height = _outline(links, 19), HEIGHTS["high-wall"]
    back.prism([a for a, _, _ in edges], 0, height, tone(STONE, -0.1), 7.7, top=tone(WALK, -0.2))
    for way in links or (0, 180):
        for x in range(1, int(HALF_HEX if links else 30), 13):
            for y in (-14, -4.5, 5):
                slab = turned(box(x, y, x + 11.8, y + 8.6), way)
                back.face(at_height(slab, height), tone(WALK, back.dice.uniform(-0.14, 0.1)), op=0.85)
    faces = [(a, b) for a, b, face in edges if face]
    for a, b in faces:
        if a[0] > b[0]:
            back.pen.line(back.seen(at_height((a, b), 0)), INK, 1.6, 0.6)
            back.face([*at_height((a, b), height - 6), *at_height((b, a), height)], SHADOW, op=0.3)
    if not beyond:
        _battlements(back, front, faces, height)
        return
    for way in links:
        stubs = (((beyond, -19), (HALF_HEX, -19)), ((HALF_HEX, 19), (beyond, 19)))
        _battlements(back, back, [(turned(stub, way)[0], turned(stub, way)[1]) for stub in stubs], height)


def _hanging(model: Model, x: float, y: float, z: float, colour: str) -> None:
    model.face(
        [(x - 8, y, z), (x + 8, y, z), (x + 8, y, z - 24), (x, y, z - 31), (x - 8, y, z - 24)],
        colour,
        tone(colour, -0.5),
    )
    for drop in (14, 21):
        model.pen.line(model.seen([(x - 5, y, z - drop), (x, y, z - drop + 6), (x + 5, y, z - drop)]), TEXT, 2.2)


def _tower(back: Model, front: Model, wall: Masonry) -> None:
    radius, height = TOWER_RADIUS, HEIGHTS["tower"]
    _curtain(back, front, wall.links, beyond=radius - 2)
    back.prism(ring(radius + 1), 0, height - 10, course=7.2, taper=0.94)
    back.prism(ring(radius + 3), height - 10, height, course=5, top=tone(STONE, 0.2))
    back.face(at_height(ring(radius - 3), height), tone(WALK, -0.3))
    back.face([(x + 3, y + 3, height) for x, y in ring(radius - 7)], WALK)
    for x in (-0.6, 0.62):
        back.opening(radius * x, radius * 0.8, height * 0.36)
    _hanging(back, 0, radius + 3, height - 8, wall.colour)
    for way in (way for way in wall.links if 0 < way < 180):  # the walls that come toward the viewer
        stub = turned(box(radius - 5, -19, HALF_HEX + 0.3, 19), way)
        back.prism(stub, 0, HEIGHTS["high-wall"], tone(STONE, -0.1), 7.7, top=tone(WALK, -0.1))
    rim = ring(radius + 3, 14)
    _battlements(back, front, list(pairwise([*rim, rim[0]])), height)


def _gate(back: Model, front: Model, wall: Masonry) -> None:
    _curtain(back, front, wall.links, beyond=HALF_HEX - 12)
    back.degrees = front.degrees = wall.axis
    height, face = HEIGHTS["gate"], 27
    foot = box(-40, -24, 40, face)
    back.prism(foot, 0, height, course=7.2, top=WALK)
    for radius, colour in (22, tone(STONE, 0.25)), (17.5, "#221f2a"):
        arch = [
            (radius * math.cos(math.pi * i / 10), face, 22 + radius * math.sin(math.pi * i / 10)) for i in range(11)
        ]
        back.face([(radius, face, 0), *arch, (-radius, face, 0)], colour)
    for x in range(-15, 16, 6):
        back.pen.line(back.seen([(x, face, 1), (x, face, 22 + math.sqrt(17**2 - x * x))]), "#8a7250", 1.8)
    for z in range(6, 32, 6):
        back.pen.line(back.seen([(-16, face, z), (16, face, z)]), "#6d5a40", 1.4)
    _battlements(back, front, [(foot[0], foot[1]), (foot[2], foot[3])], height)
    for x in sorted((-44, 44), key=lambda x: x * wall.axis):
        turret = back if x * wall.axis <= 0 else front
        turret.prism(turned(ring(17, 12), 0, (x, 18)), 0, height + 10, course=7.2, taper=0.95)
        turret.opening(x, 34, 30)
        turret.prism(
            turned(ring(21, 14), 0, (x, 18)), height + 10, height + 46, mix(SLATE, wall.colour, 0.3), course=7, taper=0
        )
        turret.beam((x, 18, height + 44), (x, 18, height + 60), 1)
        ((px, py),) = turret.seen([(x, 18, height + 60)])
        turret.pen.poly([(px, py), (px + 17, py + 4), (px, py + 8)], wall.colour, INK, 0.6)


def _low_wall(front: Model, links: tuple[int, ...]) -> None:
    edges = _outline(links, 6)
    front.prism([a for a, _, _ in edges], 0, 17, tone(STONE, -0.14), 5.5, top=tone(STONE, 0.1), edge=tone(STONE, -0.7))
    for way in links or (0, 180):
        for x in range(1, int(HALF_HEX if links else 36) - 6, 10):
            front.face(
                at_height(turned(box(x, -5, x + 8.6, 5), way), 17.5), tone(STONE, front.dice.uniform(0.05, 0.5)), op=0.9
            )


def _fort(back: Model, front: Model) -> None:
    """A ring of sharpened logs on an earth bank."""
    back.pen.oval(0, 1, 52, 40, None, "#7a6846", 7, 0.8)
    for x, y in sorted(ring(50, 44), key=lambda point: point[1]):
        near = y > 0
        height = (13 if near else 22) + back.dice.uniform(-2, 2)
        (front if near else back).beam(
            (x, y, 0), (x * 1.04, y * 1.04, height), 4.4, tone("#b98a52", back.dice.uniform(-0.2, 0.15))
        )


def _ruin(back: Model, wall: Masonry) -> None:
    """Stepped stumps where it joined its neighbours."""
    high = wall.shape in HEIGHTS
    half, steps = (19, (9, 22, 37)) if high else (6, (4, 8, 13))
    blocks = [
        (turned(box(HALF_HEX - 6 * (3 - index), -half, HALF_HEX - 6 * (2 - index) + 0.3, half), way), height)
        for way in wall.links
        for index, height in enumerate(steps)
    ]
    for foot, height in sorted(blocks, key=lambda block: round(sum(y for _, y in block[0]))):
        back.prism(foot, 0, height, tone(STONE, -0.1), 7.7, top=STONE)


def _cracks(model: Model, wall: Masonry) -> None:
    height, y = HEIGHTS.get(wall.shape, 17), {"tower": TOWER_RADIUS, "gate": 27, "high-wall": 19}.get(wall.shape, 6)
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


@lru_cache(maxsize=96)
def wall(masonry: Masonry, zoom: float) -> Wall:
    back, front = Model(seed=sum(masonry.links)), Model(seed=1)
    front.shadows = back.shadows
    if masonry.state == "ruined":
        _ruin(back, masonry)
    elif masonry.shape == "tower":
        _tower(back, front, masonry)
    elif masonry.shape == "gate":
        _gate(back, front, masonry)
    elif masonry.shape == "high-wall":
        _curtain(back, front, masonry.links)
    elif masonry.shape == "fort":
        _fort(back, front)
    else:
        _low_wall(front, masonry.links)
    if masonry.state == "cracked" and masonry.shape != "fort":
        _cracks(back if masonry.shape in HEIGHTS else front, masonry)
    return Wall(back.pen.sprite(zoom), front.pen.sprite(zoom), softened(back.shadows, zoom))
