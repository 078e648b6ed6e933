"""What the ground and the walls do: what stops a block or slows it, and who can see whom."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.board import rects, spaces
from game.board.blocks import CELL, Block, block_of, blocks, cell_block, cell_of, cells_under, swing
from game.board.field import Board, board, structures_at
from game.board.rects import SKIN, Point, Rect
from game.engine.state import Piece, Place, host_of, hostile, place_of
from game.engine.world import Entity, World

EDGE = "the edge of the table"
FAR = 10**5
TURN_STEP = 5  # a turn is tried at least every so many hundredths of an inch that its corner travels


class Solid(NamedTuple):
    rect: Rect
    bounds: tuple[float, float, float, float]
    name: str


@lru_cache(maxsize=2048)
def _solids(block: Block, name: str) -> tuple[Solid, ...]:
    return tuple(Solid(rect, rect.bounds, name) for rect in block.rects)


@lru_cache(maxsize=2)
def _scenery(field: Board) -> list[list[tuple[bool, Solid] | None]]:
    """Row by row, the squares that slow a block, and whether each stops it."""
    rows: list[list[tuple[bool, Solid] | None]] = [[None] * field.width for _ in range(field.height)]
    for place in field.impassable | field.difficult:
        rect, name = cell_block(place).hull, f"the {field.terrain(place).name.lower()}"
        rows[place[1]][place[0]] = place in field.impassable, Solid(rect, rect.bounds, name)
    return rows


class Surroundings:
    """All that could stop or slow a piece within some reach of a point."""

    def __init__(self, world: World, piece: Entity, centre: Point, reach: float) -> None:
        self.solids: list[Solid] = []
        self.rough: list[Solid] = []
        field, standing, own, known = board(world), blocks(world), host_of(world, piece), world.table(Piece)
        for other in spaces.pieces(world).near(centre, reach):
            if other in standing:
                if other != piece and other != own:
                    self.solids += _solids(standing[other], known[other].name)
            elif (low := world.get(other, Piece).type == "low-wall") or hostile(world, piece, other):
                (self.rough if low else self.solids).extend(_solids(block_of(world, other), known[other].name))
        (left, top), (right, bottom) = (cell_of((centre[0] + way, centre[1] + way)) for way in (-reach, reach))
        for row in _scenery(field)[max(0, top) : max(0, bottom + 1)]:
            for hard, solid in filter(None, row[max(0, left) : max(0, right + 1)]):
                (self.solids if hard else self.rough).append(solid)
        wide, tall = field.width * CELL, field.height * CELL
        beyond = (left < 0, -FAR, 0), (top < 0, 0, -FAR), (right >= field.width, wide + FAR, 0)
        for near, x, y in (*beyond, (bottom >= field.height, 0, tall + FAR)):
            if near:
                self.solids.append(Solid(rect := Rect(x, y, 1, 0, FAR, FAR), rect.bounds, EDGE))

    def overlap(self, block: Block) -> Solid | None:
        return self.stop(block, 0, 0)[1]

    def stop(self, block: Block, dx: float, dy: float) -> tuple[float, Solid | None]:
        """How much of a slide can be made, and what is in the way of the rest."""
        share, first = 1.0, None
        for solid, (enters, _) in _swept(block, dx, dy, self.solids):
            if enters < share:
                share, first = enters, solid
        return share, first

    def slide_cost(self, block: Block, dx: float, dy: float) -> int:
        slowed = reached = 0.0
        for enters, leaves in sorted(span for _, span in _swept(block, dx, dy, self.rough)):
            slowed, reached = slowed + max(0.0, leaves - max(enters, reached)), max(reached, leaves)
        length = math.sqrt(dx * dx + dy * dy)
        return round(length * (1 + slowed))

    def turn_stop(self, block: Block, heading: int) -> Solid | None:
        """What is in the way of a turn, which goes the shorter way round."""
        near = _around(block, self.solids)
        angle, done = swing(block.heading, heading), 0.0
        while near and done < abs(angle):
            parts = _spun(block, math.copysign(done, angle))
            room, solid = min(((rects.separation(part, each.rect), each) for part in parts for each in near), key=_room)
            if room < -SKIN:
                return solid
            done += math.degrees(max(room, TURN_STEP) / block.radius)
        return self.overlap(block.turned(heading))

    def turn_cost(self, block: Block, heading: int) -> int:
        """The arc of the middle of a front corner's stand, which is the farthest from the centre."""
        angle, near = swing(block.heading, heading), _around(block, self.rough)
        arc = math.radians(abs(angle)) * math.dist(block.stand(0)[:2], block.centre)
        tries = 1 + abs(angle) // 5 if near else 0
        turns = (_spun(block, angle * (index + 0.5) / tries) for index in range(tries))
        slowed = sum(
            any(rects.separation(part, each.rect) < -SKIN for part in parts for each in near) for parts in turns
        )
        return round(arc * (1 + slowed / (tries or 1)))


def _room(entry: tuple[float, Solid]) -> float:
    return entry[0]


def _swept(block: Block, dx: float, dy: float, among: list[Solid]) -> Iterator[tuple[Solid, tuple[float, float]]]:
    left, top, right, bottom = block.hull.bounds
    left, right = (left + dx, right) if dx < 0 else (left, right + dx)
    top, bottom = (top + dy, bottom) if dy < 0 else (top, bottom + dy)
    for solid in among:
        box = solid.bounds
        if box[0] < right and box[2] > left and box[1] < bottom and box[3] > top:
            for part in block.rects:
                if span := rects.sweep(part, dx, dy, solid.rect):
                    yield solid, span


def _around(block: Block, among: list[Solid]) -> list[Solid]:
    centre, radius = block.centre, block.radius
    return [solid for solid in among if solid.rect.distance_to(centre) < radius]


def _spun(block: Block, degrees: float) -> list[Rect]:
    (x, y), cos, sin = block.centre, math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [
        Rect(
            x + (part.x - x) * cos - (part.y - y) * sin,
            y + (part.x - x) * sin + (part.y - y) * cos,
            part.ux * cos - part.uy * sin,
            part.ux * sin + part.uy * cos,
            part.across,
            part.along,
        )
        for part in block.rects
    ]


def in_the_way(world: World, piece: Entity, block: Block) -> str | None:
    """What a piece would overlap if it stood so."""
    field = board(world)
    if cell_of(block.centre) not in field:
        return EDGE
    solid = Surroundings(world, piece, block.centre, block.radius).overlap(block)
    return solid.name if solid else None


def walls_under(world: World, piece: Entity) -> set[str]:
    """The kinds of wall that hold the middle of any of its stands."""
    walls = structures_at(world)
    under = (walls.get(place) for place in cells_under(block_of(world, piece))) if walls else ()
    return {world.get(wall, Piece).type for wall in under if wall and wall != piece}


def is_aloft(world: World, piece: Entity) -> bool:
    return bool(walls_under(world, piece) - {"low-wall"})


def sees(world: World, piece: Entity, target: Entity, block: Block | None = None) -> bool:
    """Centre to centre. The ground under either does not count as between them."""
    field, ends = board(world), (block or block_of(world, piece), block_of(world, target))
    eye = max(field.terrain(cell_of(end.centre)).height for end in ends)
    under: set[Place] = set()

    def is_blocked(start: Point, end: Point) -> bool:
        woods = [
            place
            for place in spaces.skyline(world).across(start, end)
            if field.terrain(place).opaque or field.terrain(place).height > eye
        ]
        if structures_at(world) and not (eye or is_aloft(world, piece) or is_aloft(world, target)):
            crossed = (each for each in spaces.pieces(world).across(start, end) if each not in blocks(world))
            woods += [place_of(world, wall) for wall in crossed if world.get(wall, Piece).type != "low-wall"]
        if woods and not under:
            under.update(*map(cells_under, ends), (cell_of(end.centre) for end in ends))
        return not under.issuperset(woods)

    return not all(is_blocked(*line) for line in spaces.sight_lines(ends[0].centre, ends[1].centre))
