"""Finding room for many blocks at once, in a time that grows no faster than their number."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from game.board import rects
from game.board.blocks import CELL, Block, cell_of, drawn_up, middle_of
from game.board.field import board
from game.board.rects import SKIN, Rect
from game.engine.state import INCH, Piece, Place, Side, is_hero, name_of
from game.engine.world import Entity, World
from game.rules.core import deployment
from game.rules.miniatures.ground import in_the_way

ELBOW_ROOM = INCH  # between units that `end` deploys, if the zone allows


class Layout:
    """A table as it was, and blocks that are added to it. The world's own index is remade at each change."""

    def __init__(self, world: World) -> None:
        self.world = world.fork()
        self._added = defaultdict[Place, list[tuple[Rect, Entity]]](list)
        self._covered: set[Place] = set()  # the squares whose middles are under an added block
        self._tries: dict[tuple[Entity, Block], Iterator[Block]] = {}

    def add(self, piece: Entity, block: Block) -> None:
        for part in block.rects:
            for cell in _cells(part):
                self._added[cell].append((part, piece))
                if not part.distance_to(middle_of(cell)):
                    self._covered.add(cell)

    def obstacle(self, piece: Entity, block: Block) -> str | None:
        for part in block.rects:
            for cell in _cells(part):
                for rect, other in self._added.get(cell, ()):
                    if rects.separation(part, rect) < -SKIN:
                        return name_of(self.world, other)
        return in_the_way(self.world, piece, block)

    def nearest_room(self, piece: Entity, wanted: Block) -> Block | None:
        """Another of the same side and shape that wants the same place goes on from where the last one stood."""
        field, side = board(self.world), self.world.get(piece, Piece).side
        tries = self._tries.setdefault((side, wanted), _outward(wanted, CELL * max(field.width, field.height)))
        return next((at for at in tries if cell_of(at.centre) in field and not self.obstacle(piece, at)), None)

    def posts(self, piece: Entity, cells: Iterable[Place], room: int) -> Iterator[Block]:
        """Where in its zone a piece could stand with so much room round it: on each square, or pushed in from it."""
        own, zone = drawn_up(self.world, piece), zone_bounds(self.world, piece)
        left, top, right, bottom = zone
        shifts = ((0, 0), (room, 0), (-room, 0), (0, room), (0, -room)) if room else ((0, 0),)
        for cell in (cell for cell in cells if cell not in self._covered):
            x1, y1, x2, y2 = (block := own.centred(middle_of(cell))).hull.bounds
            block = block.slid(max(left - x1, min(0, right - x2)), max(top - y1, min(0, bottom - y2)))
            spaced = (block.slid(*shift) for shift in shifts)
            if _fits(zone, block) and not any(self.obstacle(piece, at) for at in spaced if _fits(zone, at)):
                yield block


def _outward(block: Block, farthest: int) -> Iterator[Block]:
    """Ring by ring, half an inch apart close by, and further out at most half the block's own length apart."""
    out, widest = 0, max(INCH, round(block.radius))
    while out < farthest:
        step = min(widest, max(INCH // 2, out // 400 * INCH // 2))
        edge = range(-out, out + 1, step)
        ring = {shift for along in edge for side in (-out, out) for shift in ((along, side), (side, along))}
        yield from (block.slid(*shift) for shift in sorted(ring, key=lambda shift: (math.hypot(*shift), shift)))
        out += step


def _cells(rect: Rect) -> Iterator[Place]:
    (left, top), (right, bottom) = cell_of(rect.bounds[:2]), cell_of(rect.bounds[2:])
    return product(range(left, right + 1), range(top, bottom + 1))


def _fits(zone: tuple[int, int, int, int], block: Block) -> bool:
    (left, top, right, bottom), box = zone, block.hull.bounds
    return left - SKIN <= box[0] and top - SKIN <= box[1] and box[2] <= right + SKIN and box[3] <= bottom + SKIN


def zone_bounds(world: World, piece: Entity) -> tuple[int, int, int, int]:
    (left, top), (right, bottom) = world.get(world.get(piece, Piece).side, Side).zone
    return left * CELL, top * CELL, (right + 1) * CELL, (bottom + 1) * CELL


def in_zone(world: World, piece: Entity, block: Block) -> bool:
    return _fits(zone_bounds(world, piece), block)


def line_up(world: World, pieces: Iterable[Entity]) -> dict[Entity, Block | None]:
    """Places for some pieces of one side: the largest in the middle, and heroes last."""
    ranked = sorted(pieces, key=lambda piece: (is_hero(world, piece), -drawn_up(world, piece).stands))
    cells = deployment.zone(world, world.get(ranked[0], Piece).side) if ranked else []
    for room in (ELBOW_ROOM, 0):
        layout, found = Layout(world), dict[Entity, Block | None]()
        searches: dict[tuple[int, ...], Iterator[Block]] = {}  # a piece goes on from where the last of its shape stood
        for piece in ranked:
            search = searches.setdefault(drawn_up(world, piece)[2:], layout.posts(piece, cells, room))
            found[piece] = block = next(search, None)
            if block is None:
                break
            layout.add(piece, block)
        else:
            break
    return dict.fromkeys(ranked) | found
