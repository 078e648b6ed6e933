"""Walls of stone, timber, earth and iron that join up whatever line they take, one hex at a time."""

import math
from collections.abc import Sequence

from game.client.art.geometry import Point, bearing, between, box, flat, ring, turned
from game.client.art.model import Model, at_height
from game.client.art.palette import INK, SHADOW, STONE, tone
from game.client.art.plans import HALF_HEX, HEIGHTS, RUNS, STORY, Join, Masonry, outline, span_to

WALK, BARK, PLANK, EARTH, TURF, PLATE = "#d9cdb0", "#b0804a", "#d8b47a", "#b39468", "#8c9e58", "#8d98aa"
MATERIALS = {"palisade": BARK, "siege-tower": BARK, "rampart": EARTH, "iron-wall": PLATE}
Edge = tuple[Point, Point, bool]  # and whether it is a face rather than a joint


def battlements(back: Model, front: Model, edges: list[tuple[Point, Point]], z: float) -> None:
    """Merlons along clockwise edges. Those that face the viewer go in front of the garrison."""
    merlons = []
    for a, b in edges:
        count = max(1, round(math.dist(a, b) / 17))
        merlons += [(between(a, b, (index + 0.5) / count), bearing(a, b), a[0] > b[0]) for index in range(count)]
    for at, degrees, near in sorted(merlons, key=lambda merlon: merlon[0][1]):
        foot = turned(box(-4.8, 0, 4.8, 5), degrees, at)
        (front if near else back).prism(foot, z, z + 9, top=tone(STONE, 0.75), edge=tone(STONE, -0.68))


def _spaced(edges: Sequence[Edge], gap: float) -> list[tuple[Point, float, bool]]:
    """Points along the faces from back to front, each with its face's bearing and whether the viewer sees that."""
    points = [
        (between(a, b, (index + 0.5) / count), bearing(a, b), a[0] > b[0])
        for a, b, face in edges
        for count in [max(1, round(math.dist(a, b) / gap))]
        for index in range(count * face)
    ]
    return sorted(points, key=lambda point: point[0][1])


def jagged(back: Model, front: Model, edges: Sequence[Edge], z: float, tallest: float = 20) -> None:
    """What is left of a story that has gone. It is lower toward the viewer, so that the garrison shows."""
    for at, degrees, near in _spaced(edges, 10):
        swell = 0.5 + 0.5 * math.sin(at[0] * 0.09 + 4.2)
        rise = 2 + tallest * (0.55 if near else 1) * (0.65 * swell + 0.35 * back.dice.random())
        block = turned(box(-5.3, 0, 5.3, 7), degrees, at)
        (front if near else back).prism(block, z, z + rise, tone(STONE, -0.1), 7.7, STONE, edge=tone(STONE, -0.6))


def heap(model: Model, shape: str, count: int, spread: Point, z: float = 0, at: Point = (0, 0)) -> None:
    """Fallen stones, clods or timbers."""
    dice, colour = model.dice, MATERIALS.get(shape, STONE)
    places = [(at[0] + dice.uniform(-1, 1) * spread[0], at[1] + dice.uniform(-1, 1) * spread[1]) for _ in range(count)]
    for x, y in sorted(places, key=lambda place: place[1]):
        if colour == BARK:
            a, b = turned([(-dice.uniform(5, 13), 0), (dice.uniform(5, 13), 0)], dice.uniform(0, 180), (x, y))
            model.beam((*a, z + 1), (*b, z + dice.uniform(1, 7)), 3.6, tone(BARK, dice.uniform(-0.3, 0.2)))
        else:
            model.stone((x, y), dice.choice((2.5, 3, 4, 5.5)), colour, z)


def curtain(model: Model, edges: Sequence[Edge], ways: Sequence[int], height: float, paved: range) -> None:
    """Stone, with a paved walk but no battlements."""
    model.prism([a for a, _, _ in edges], 0, height, tone(STONE, -0.1), 7.7, top=tone(WALK, -0.2))
    for way in ways:
        for x in paved:
            for y in (-14, -4.5, 5):
                slab = turned(box(x, y, x + 11.8, y + 8.6), way)
                model.face(at_height(slab, height), tone(WALK, model.dice.uniform(-0.14, 0.1)), op=0.85)
    for a, b, face in edges:
        if face and a[0] > b[0]:
            model.pen.line(model.seen(at_height((a, b), 0)), INK, 1.6, 0.6)
            model.face([*at_height((a, b), height - 6), *at_height((b, a), height)], SHADOW, op=0.3)


def _log(model: Model, at: Point, low: float, high: float, bark: str) -> None:
    (x, foot), (_, top) = flat(*at, low), flat(*at, high)
    sides = [(x - 3.7, foot), (x - 3.7, top), (x, top - 7), (x + 3.7, top), (x + 3.7, foot)]
    model.pen.poly([*sides, (x, foot + 1.5)], bark)
    model.pen.poly([(x + 1, foot + 1), (x + 1, top), *sides[3:]], tone(bark, -0.3))
    model.pen.poly(sides[1:4], "#ecd09a")
    model.pen.line(sides, "#3a2a20", 0.8)


def _stockade(back: Model, front: Model, edges: Sequence[Edge], height: float, whole: bool) -> None:
    """Two rows of sharpened logs, with a plank walk between."""
    logs = [
        (at, near, height + (back.dice.uniform(2, 5) if whole else back.dice.uniform(-9, 7)), back.dice.random())
        for at, _, near in _spaced(edges, 7.4)
    ]
    for at, near, top, shade in logs:
        if not near:
            _log(back, at, 0, top + 3, tone(BARK, -0.3 * shade))
    back.prism([a for a, _, _ in edges], 0, height, tone(BARK, -0.3), top=tone(PLANK, -0.12))
    for at, degrees, near in _spaced(edges, 6):
        plank = turned([(0, 1), (0, 13.5)], degrees, at)
        back.pen.line(back.seen(at_height(plank, height)), "#6d4c2e", 0.7, 0.7 if near else 0.55)
    for at, near, top, shade in logs:
        if near:
            _log(back, at, 0, top, tone(BARK, 0.12 - 0.32 * shade))
            _log(front, at, min(top, height) - 1, top, tone(BARK, 0.12 - 0.32 * shade))
    for a, b, face in edges:
        for z in range(9, int(height) - 3, STORY) if face and a[0] > b[0] else ():
            back.pen.line(back.seen(at_height((a, b), z)), "#4a3628", 2.2)


def _bank(back: Model, front: Model, edges: Sequence[Edge], crest: Sequence[Edge], height: float) -> None:
    """Earth with sloping sides, a turf top and a fringe of stakes."""
    dice = back.dice
    for (a, b, face), (c, d, _) in sorted(
        zip(edges, crest, strict=True), key=lambda pair: pair[0][0][1] + pair[0][1][1]
    ):
        slope = [(*a, 0), (*b, 0), (*d, height), (*c, height)]
        back.shadows.poly(back.cast(slope), SHADOW, SHADOW)
        if a[0] <= b[0]:
            continue
        shade = tone(EARTH, -0.2 + 0.26 * (a[1] - b[1]) / math.dist(a, b))
        back.face(slope, shade)
        quad = back.seen(slope)
        for _ in range(int(math.dist(a, b) * height / 55) * face):
            u, v = dice.uniform(0.03, 0.97), dice.uniform(0.04, 0.96)
            clod = tone(TURF, -0.25) if v > 0.72 or v < 0.12 else tone(shade, dice.uniform(-0.25, 0.25))
            at = between(between(quad[0], quad[1], u), between(quad[3], quad[2], u), v)
            back.pen.oval(*at, dice.uniform(2, 5), 1.5, clod, op=0.8)
    back.shadows.poly(back.cast(at_height((a for a, _, _ in crest), height)), SHADOW)
    back.face(at_height((a for a, _, _ in crest), height), tone(EARTH, 0.25))
    back.pen.lines([back.seen(at_height((a, b), height)) for a, b, face in crest if face], tone(TURF, -0.35), 5)
    for at, degrees, near in _spaced(crest, 7):
        x, y = flat(*turned([(0, dice.uniform(9, 14))], degrees, at)[0], height)
        back.pen.oval(x, y, 5, 2.6, tone(EARTH, dice.uniform(0, 0.3)), op=0.7)
        (front if near else back).beam((*at, height), (*at, height + dice.uniform(5, 8)), 2.4, PLANK)


def _plating(back: Model, front: Model, edges: Sequence[Edge], height: float) -> None:
    back.prism([a for a, _, _ in edges], 0, height, PLATE, top=tone(PLATE, 0.25), edge=tone(PLATE, -0.7))
    for at, degrees, near in _spaced(edges, 17):
        if near:
            back.pen.line(back.seen([(*at, 0), (*at, height)]), tone(PLATE, -0.65), 1.2)
            for rivet in turned([(-3, 0), (3, 0)], degrees, at):
                for x, y in back.seen([(*rivet, height * share) for share in (0.2, 0.5, 0.8)]):
                    back.pen.dot(x, y, 1.1, tone(PLATE, 0.55))
    for at, _, near in _spaced(edges, 10):
        x, y = flat(*at, height)
        (front if near else back).pen.poly([(x - 2.6, y), (x, y - 9), (x + 2.6, y)], tone(PLATE, 0.3), INK, 0.7)


def _stretch(way: int, half: float, starts: Sequence[float], end: float = HALF_HEX + 0.3) -> list[Edge]:
    """The edges of a straight piece of wall, which starts at these distances on its left and its right."""
    a, b, c, d = turned([(starts[0], -half), (end, -half), (end, half), (starts[1], half)], way)
    return [(a, b, True), (b, c, False), (c, d, True), (d, a, False)]


def arm(back: Model, front: Model, join: Join, starts: Sequence[float]) -> None:
    """The wall from a tower's side to the edge of its hex."""
    edges, height = _stretch(join.way, RUNS[join.shape], starts), join.stories * STORY
    if join.shape == "palisade":
        _stockade(back, front, edges, height, whole=True)
    elif join.shape == "rampart":
        _bank(back, front, edges, _stretch(join.way, 15, starts), height)
    elif join.shape == "iron-wall":
        _plating(back, front, edges, height)
    else:
        curtain(back, edges, [join.way], height, range(40, 41 * (max(starts) < 41)))
        battlements(back, front, [(a, b) for a, b, face in edges if face and math.dist(a, b) > 9], height)


def run(back: Model, front: Model, wall: Masonry) -> None:
    """A wall from the centre of its hex out to each that it links to."""
    edges, height = outline(wall.links, RUNS[wall.shape], wall.square), wall.top
    paved = range(
        1, int(min(span_to(way, wall.square) for way in wall.links) - 8 * wall.square if wall.links else 30), 13
    )
    if not height:
        heap(back, wall.shape, 22, (26, 16))
    elif wall.shape == "palisade":
        _stockade(back, front, edges, height, whole=not wall.broken)
    elif wall.shape == "rampart":
        _bank(back, front, edges, outline(wall.links, 15), height)
    elif wall.shape == "iron-wall":
        _plating(back, front, edges, height)
    elif wall.broken:
        curtain(back, edges, (), height, paved)
        heap(back, wall.shape, 9, (14, 10), height)
        jagged(back, front, edges, height, 13)
    else:
        curtain(back, edges, wall.links or (0, 180), height, paved)
        battlements(back, front, [(a, b) for a, b, face in edges if face], height)
    stumps(back, wall, height)


def stumps(model: Model, wall: Masonry, low: float = 0) -> None:
    """Steps of broken wall, from this height up to each neighbour that stands higher."""
    for join in sorted(wall.joins, key=lambda join: math.sin(math.radians(join.way))):
        rise, half = join.stories * STORY - low, RUNS[join.shape]
        steps = [(HALF_HEX - 7 * (3 - index), low + rise * share) for index, share in enumerate((0.22, 0.5, 0.82))]
        for start, top in steps[:: -1 if join.way > 180 else 1] if rise > 0 else ():
            if join.shape == "palisade":
                for at in sorted(turned([(start + 4, -half), (start + 4, half)], join.way), key=lambda at: at[1]):
                    _log(model, at, low, top, tone(BARK, model.dice.uniform(-0.3, 0.1)))
            else:
                colour, thick = MATERIALS.get(join.shape, STONE), min(half, 19)
                block = turned(box(start, -thick, start + 7.3, thick), join.way)
                model.prism(block, low, top, tone(colour, -0.1), 7.7 * (colour == STONE), top=colour)


def low_wall(front: Model, links: tuple[int, ...], square: bool = False) -> None:
    edges = outline(links, 6, square)
    front.prism([a for a, _, _ in edges], 0, 17, tone(STONE, -0.14), 5.5, top=tone(STONE, 0.1), edge=tone(STONE, -0.7))
    for way in links or (0, 180):
        for x in range(1, int(span_to(way, square) if links else 36) - 6, 10):
            front.face(
                at_height(turned(box(x, -5, x + 8.6, 5), way), 17.5), tone(STONE, front.dice.uniform(0.05, 0.5)), op=0.9
            )


def fort(back: Model, front: Model) -> None:
    """A ring of sharpened logs on an earth bank."""
    back.pen.oval(0, 1, 52, 40, None, "#7a6846", 7, 0.8)
    for x, y in sorted(ring(50, 44), key=lambda point: point[1]):
        near = y > 0
        height = (13 if near else 22) + back.dice.uniform(-2, 2)
        (front if near else back).beam(
            (x, y, 0), (x * 1.04, y * 1.04, height), 4.4, tone("#b98a52", back.dice.uniform(-0.2, 0.15))
        )


def ruin(back: Model, wall: Masonry) -> None:
    """Stepped stumps where a structure without stories joined its neighbours."""
    high = wall.shape in HEIGHTS
    half, steps = (19, (9, 22, 37)) if high else (6, (4, 8, 13))
    blocks = [
        (turned(box(end - 6 * (3 - index), -half, end - 6 * (2 - index) + 0.3, half), way), height)
        for way in wall.links
        if not (wall.square and way % 180 == 90)  # seen end on, stumps would fill the gap
        for end in [span_to(way, wall.square)]
        for index, height in enumerate(steps)
    ]
    for foot, height in sorted(blocks, key=lambda block: round(sum(y for _, y in block[0]))):
        back.prism(foot, 0, height, tone(STONE, -0.1), 7.7, top=STONE)
