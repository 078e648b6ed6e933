"""Towers, gatehouses, keeps and siege towers."""

import math
from collections.abc import Sequence

from game.client.art import walls
from game.client.art.geometry import Point, Solid, between, box, flat, ring, turned
from game.client.art.model import Model, at_height
from game.client.art.palette import INK, SHADOW, SLATE, STONE, TEXT, mix, tone
from game.client.art.plans import (
    GATE_FOOT,
    HALF_HEX,
    HEIGHTS,
    KEEP_REACH,
    RADII,
    RUNS,
    SQUARES,
    STORY,
    Facade,
    Masonry,
    Quarter,
    facade,
    foot,
    outline,
    quarter_foot,
    radius_at,
    sides,
    span_to,
)
from game.client.art.timbers import DARK_WOOD, wheel
from game.client.art.walls import WALK, battlements

GLOOM, BOARD = "#2a2836", "#d29c58"
SLIT = (-1.6, 0), (1.6, 0), (1.6, 10), (0, 12), (-1.6, 10)
WINDOW = (-3.6, 0), (3.6, 0), (3.6, 9), (2.2, 12), (0, 13.5), (-2.2, 12), (-3.6, 9)
HANGING = (-8, 0), (8, 0), (8, -24), (0, -31), (-8, -24)


def _hanging(model: Model, face: Facade, across: float, z: float, colour: str) -> None:
    model.pen.poly(face.trace(HANGING, across, z), colour, tone(colour, -0.5), 0.7)
    for drop in (14, 21):
        model.pen.line(face.trace([(-5, -drop), (0, 6 - drop), (5, -drop)], across, z), TEXT, 2.2)


def _pierce(model: Model, face: Facade, columns: Sequence[float], stories: range, shape: Sequence[Point]) -> None:
    for story in stories:
        for across in columns:
            model.pen.poly(face.trace(shape, across, story * STORY + 5), GLOOM, tone(STONE, 0.1), 0.9)


def _arms(model: Model, wall: Masonry, near: bool) -> None:
    """The walls that run from it, toward the viewer and aside, or away."""
    corners = foot(wall)
    for join in sorted(wall.joins, key=lambda join: math.sin(math.radians(join.way))):
        if (join.way <= 180) == near:
            starts = [max(16, radius_at(corners, join.way, side * RUNS[join.shape])) for side in (-1, 1)]
            if join.way % 180 == 0:  # its far side is behind the tower's flank
                far = join.way // 180
                starts[far] = max(starts[far], radius_at(corners, join.way))
            if min(starts) < HALF_HEX:
                walls.arm(model, model, join, [min(start - 1, HALF_HEX) for start in starts])


def high_wall_under(back: Model, wall: Masonry, beyond: float) -> None:
    """The wall on which a tower or a gate without stories stands. Its battlements start `beyond` that far out."""
    height, paved = HEIGHTS["high-wall"], range(1, int(HALF_HEX if wall.links else 30), 13)
    walls.curtain(back, outline(wall.links, 19, wall.square), wall.links or (0, 180), height, paved)
    for way in wall.links:
        end = span_to(way, wall.square)
        stubs = (((beyond, -19), (end, -19)), ((end, 19), (beyond, 19)))
        battlements(back, back, [(turned(stub, way)[0], turned(stub, way)[1]) for stub in stubs], height)


def _stump(back: Model, front: Model, wall: Masonry, outer: Sequence[bool] = ()) -> None:
    """`outer` says which sides are outside walls, if not all are."""
    corners = foot(wall)
    back.prism(corners, 0, wall.top, course=7.2, top=tone(WALK, -0.35))
    walls.heap(back, wall.shape, 16, (20, 18), wall.top)
    edges = [(a, b, not outer or outer[index]) for index, (a, b) in enumerate(sides(corners))]
    walls.jagged(back, front, edges, wall.top, 24)


def _drum(back: Model, radius: float, height: float) -> None:
    back.prism(ring(radius + 1), 0, height - 10, course=7.2, taper=0.94)
    back.prism(ring(radius + 3), height - 10, height, course=5, top=tone(STONE, 0.2))
    back.face(at_height(ring(radius - 3), height), tone(WALK, -0.3))
    back.face([(x + 3, y + 3, height) for x, y in ring(radius - 7)], WALK)


def cone(model: Model, at: Point, radius: float, z: float, colour: str) -> None:
    """A slate roof with a pennant."""
    tip = z + round(radius * 1.7)
    model.prism(turned(ring(radius, 14), 0, at), z, tip, mix(SLATE, colour, 0.3), course=7, taper=0)
    model.beam((*at, tip - 2), (*at, tip + 14), 1)
    ((x, y),) = model.seen([(*at, tip + 14)])
    model.pen.poly([(x, y), (x + 17, y + 4), (x, y + 8)], colour, INK, 0.6)


def wall_tower(back: Model, front: Model, wall: Masonry) -> None:
    radius, height = RADII["tower"], HEIGHTS["tower"]
    high_wall_under(back, wall, radius - 2)
    _drum(back, radius, height)
    for x in (-0.6, 0.62):
        back.opening(radius * x, radius * 0.8, height * 0.36)
    _hanging(back, Facade(tuple(box(-9, 0, 9, radius + 3)), 0, 1), 0, height - 8, wall.colour)
    for way in (way for way in wall.links if 0 < way < 180):  # the walls that come toward the viewer
        stub = turned(box(radius - 5, -19, span_to(way, wall.square) + 0.3, 19), way)
        back.prism(stub, 0, HEIGHTS["high-wall"], tone(STONE, -0.1), 7.7, top=tone(WALK, -0.1))
    battlements(back, front, sides(ring(radius + 3, 14)), height)


def tower(back: Model, front: Model, wall: Masonry) -> None:
    """Round or square."""
    corners, height, face = foot(wall), wall.top, facade(wall)
    _arms(back, wall, near=False)
    if wall.broken:
        _stump(back, front, wall)
    elif radius := RADII.get(wall.shape):
        _drum(back, radius, height)
        for x, y in ring(radius + 1, 24)[:12]:  # corbels
            back.pen.line(back.seen([(x, y, height - 11), (x * 0.96, y * 0.96, height - 14)]), SHADOW, 3.4, 0.4)
        battlements(back, front, sides(ring(radius + 3, round(radius / 3))), height)
    else:
        crown = [(x * 1.11, y * 1.11) for x, y in corners]
        back.prism(corners, 0, height - 10, course=7.2)
        back.prism(corners, height - 15, height - 10, tone(STONE, -0.45))
        back.prism(crown, height - 10, height, course=5, top=tone(WALK, -0.3))
        back.face([(x * 0.86 + 2, y * 0.86 + 2, height) for x, y in corners], WALK)
        battlements(back, front, sides(crown), height)
    apart = RADII.get(wall.shape, 34) * 0.6
    middle = face._replace(x=0, squeeze=1) if wall.shape in RADII else face
    _pierce(back, middle, (-apart, apart), range(1, len(wall.wear) - (not wall.broken)), SLIT)
    if not wall.broken:
        _hanging(back, middle, 0, height - 14, wall.colour)
    _arms(front, wall, near=True)


def _portcullis(model: Model, face: float) -> None:
    for radius, colour in (22, tone(STONE, 0.25)), (17.5, "#221f2a"):
        arch = [
            (radius * math.cos(math.pi * i / 10), face, 22 + radius * math.sin(math.pi * i / 10)) for i in range(11)
        ]
        model.face([(radius, face, 0), *arch, (-radius, face, 0)], colour)
    for x in range(-15, 16, 6):
        model.pen.line(model.seen([(x, face, 1), (x, face, 22 + math.sqrt(17**2 - x * x))]), "#8a7250", 1.8)
    for z in range(6, 32, 6):
        model.pen.line(model.seen([(-16, face, z), (16, face, z)]), "#6d5a40", 1.4)


def gate(back: Model, front: Model, wall: Masonry) -> None:
    if wall.height:
        _arms(back, wall, near=False)
        _arms(back, wall, near=True)
    else:
        high_wall_under(back, wall, HALF_HEX - 12)
    height = wall.top
    if wall.broken:
        _stump(back, front, wall)
    back.degrees = front.degrees = wall.axis
    if not wall.broken:
        back.prism(GATE_FOOT, 0, height, course=7.2, top=WALK)
        battlements(back, front, sides(GATE_FOOT)[::2], height)
    if not wall.height:
        _portcullis(back, GATE_FOOT[2][1])
    out, radius, eaves = (44, 20, height + 8 + 14 * (not wall.broken)) if wall.height else (44, 17, height + 10)
    for x in sorted((-out, out), key=lambda x: x * wall.axis):
        turret, base = back if x * wall.axis <= 0 else front, turned(ring(radius, 12), 0, (x, 18))
        turret.prism(base, 0, eaves, course=7.2, taper=0.95, top=tone(WALK, -0.4) if wall.broken else None)
        if not wall.broken:
            for z in (22, 52) if wall.height else (30,):
                turret.opening(x, radius + 17, z)
            cone(turret, (x, 18), radius + 4, eaves, wall.colour)


def _lantern(model: Model, quarter: Quarter, z: float, colour: str) -> None:
    """The roofed stairhead where a keep's four quarters meet."""
    centre = quarter.point(-HALF_HEX if quarter.east else HALF_HEX, -HALF_HEX)
    model.pen.oval(*flat(centre[0] + 16, centre[1] + 6, z), 30, 17, SHADOW, op=0.3)
    model.prism(turned(ring(21, 12), 0, centre), z, z + 15, course=7.5)
    model.opening(centre[0] - 4, centre[1] + 20, z, 3.4, 8)
    cone(model, centre, 26, z + 15, colour)


def keep(back: Model, front: Model, wall: Masonry, quarter: Quarter) -> None:
    """One corner of it, with that corner's turret."""
    corners, height = foot(wall), wall.top
    outer = [not quarter.south, quarter.east, quarter.south, not quarter.east]
    corner = quarter.point(*((KEEP_REACH - 3) * (1 if far else -1) for far in (quarter.east, quarter.south)))
    behind = not quarter.south

    def turret(model: Model) -> None:
        rise = 8 if wall.broken else 18
        model.prism(turned(ring(15, 12), 0, corner), 0, height + rise, course=7.7, top=tone(WALK, -0.4))
        for story in range(1, len(wall.wear) + 1 - wall.broken, 2):
            model.opening(corner[0] - 2, corner[1] + 15, story * STORY)
        if not wall.broken:
            cone(model, corner, 19, height + rise, wall.colour)

    _arms(back, wall, near=False)
    if behind:
        turret(back)
    if wall.broken:
        _stump(back, front, wall, outer)
    else:
        crown = quarter_foot(quarter, KEEP_REACH + 4)
        back.prism(corners, 0, height - 10, course=7.7)
        back.prism(corners, height - 15, height - 10, tone(STONE, -0.45))
        back.prism(crown, height - 10, height, course=5, top=tone(WALK, -0.22))
        inside = quarter_foot(quarter, KEEP_REACH - 3)
        for row in range(7):
            for column in range(7):
                cell = box((column + 0.05) / 7, (row + 0.05) / 7, (column + 0.95) / 7, (row + 0.95) / 7)
                slab = [between(between(inside[0], inside[1], u), between(inside[3], inside[2], u), v) for u, v in cell]
                back.face(at_height(slab, height), tone(WALK, back.dice.uniform(-0.14, 0.1)), op=0.85)
        if quarter.crowned:
            _lantern(back, quarter, height, wall.colour)
        battlements(back, front, [side for side, out in zip(sides(crown), outer, strict=True) if out], height)
    for (a, b), out in zip(sides(corners), outer, strict=True):
        if out and a[0] > b[0]:
            face = Facade(corners, (a[0] + b[0]) / 2, (a[0] - b[0]) / math.dist(a, b))
            for z in range(2 * STORY, int(height) - STORY, 2 * STORY):  # string courses
                back.pen.line(back.seen(at_height((a, b), z - 1.5)), SHADOW, 2, 0.3)
                back.pen.line(back.seen(at_height((a, b), z)), tone(STONE, 0.05), 1.6)
            _pierce(back, face, (-21, 21), range(1, min(2, len(wall.wear))), SLIT)
            _pierce(back, face, (-21, 21), range(2, len(wall.wear) - (not wall.broken)), WINDOW)
            if not wall.broken:
                _hanging(back, face, 0, height - 18, wall.colour)
    if not behind:
        turret(front)
    _arms(front, wall, near=True)


def siege_tower(back: Model, front: Model, wall: Masonry) -> None:
    half, back.degrees = SQUARES["siege-tower"]
    front.degrees, height, half = back.degrees, wall.top, half + 2

    def edge(x: float, y: float, z: float) -> Solid:
        """It narrows as it rises."""
        return x * half * (1 - (z - 8) / 480), y * half * (1 - (z - 8) / 480), z

    for x in (-20, 20):
        wheel(back, (x, -half - 2), 11)
    back.prism(box(-half, -half, half, half), 8, height, BOARD, top="#8a6238", taper=1 - (height - 8) / 480)
    for z in range(13, int(height), 6):
        back.pen.line(back.seen([edge(-1, -1, z), edge(-1, 1, z), edge(1, 1, z)]), "#5a3c22", 0.8, 0.6)
    if height > 3 * STORY:
        hide = [edge(-0.84, 1, 30), edge(0.84, 1, 30), edge(0.84, 1, 67), edge(-0.84, 1, 67)]
        back.face(hide, tone(wall.colour, -0.12))
        for z in (41, 52):
            back.pen.line(back.seen([edge(-0.5, 1, z - 4), edge(0, 1, z + 7), edge(0.5, 1, z - 4)]), TEXT, 3.4)
    for x, y in (-1, -1), (-1, 1), (1, 1):
        back.beam(edge(x, y, 8), edge(x, y, height + 9 * wall.broken), 3.2, DARK_WOOD)
    for z in (z for z in (9, 29, 69) if z < height):
        back.beam(edge(-1, 1, z), edge(1, 1, z), 2.6, DARK_WOOD)
    back.beam(edge(-1, 1, 9), edge(1, 1, min(29, height)), 2, DARK_WOOD)
    for z in range(12, int(height) - 4, 7):
        back.beam(edge(-1.04, -0.35, z), edge(-1.04, 0.35, z), 1.2, "#ecd09a")
    for x in (-20, 20):
        wheel(back, (x, half + 2), 13)
    if wall.broken:
        walls.heap(back, wall.shape, 6, (12, 12), height)
        return
    deck = half - 2
    back.prism(box(-deck, -deck, deck, deck), height - 7, height, BOARD, course=7, top="#9a7244", edge="#4a3526")
    for degrees, model in (180, back), (-90, back), (90, front), (0, front):
        for x in (-deck + 6, 0, deck - 6):
            plank = turned(box(x - 6, deck - 3, x + 6, deck), degrees)
            model.prism(plank, height, height + 9, "#e0ac66", edge="#4a3526")


def fallen(back: Model, wall: Masonry) -> None:
    """All that is left of a hex that had stories."""
    if wall.shape not in RUNS and wall.shape != "siege-tower":
        walls.jagged(back, back, [(a, b, a[0] <= b[0]) for a, b in sides(foot(wall))], 0, 15)
    walls.stumps(back, wall)
    walls.heap(back, wall.shape, 26, (36, 28))
    if wall.shape == "siege-tower":
        wheel(back, (22, 24), 11)
