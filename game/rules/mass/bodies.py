"""How many squares a unit fills, which they are, and how many troops are in each."""

import math
from collections.abc import KeysView, Sequence
from functools import lru_cache
from itertools import count

import numpy as np

from game.board.field import Spread
from game.board.squares import SquareBoard
from game.engine.state import Direction, Facing, Place, Position, Strength, is_hero
from game.engine.world import Entity, World, derived
from game.rules.mass.components import Formed, house, stats
from game.rules.mass.fields import Formation

SPACE = {"tiny": 0.25, "small": 1, "medium": 1, "large": 4, "huge": 9, "gargantuan": 16}
A_SQUARE = 25
AXES: dict[Direction, tuple[Place, Place]] = {  # a unit's right, and its rear
    "n": ((1, 0), (0, 1)),
    "e": ((0, 1), (-1, 0)),
    "s": ((-1, 0), (0, -1)),
    "w": ((0, -1), (1, 0)),
}
Box = tuple[int, int, int, int]  # the first and last column, and the first and last row


def squares_for(troops: int, size: str, density: str) -> int:
    space = troops * SPACE[size]
    if density != "table":
        squares = int(space / A_SQUARE + 0.5)
    elif space < 100:
        squares = min(3, math.ceil(space / A_SQUARE))
    else:
        squares = int(4 + (space - 100) * 5 // 900 if space < 1000 else 9 + (space - 1000) * 27 // 9000)
    return max(1, min(troops, squares))


def squares_needed(world: World, unit: Entity) -> int:
    troops = 1 if is_hero(world, unit) else world.get(unit, Strength).now
    return squares_for(troops, stats(world, unit).size, house(world).density)


@lru_cache(maxsize=1024)
def offsets(formation: Formation, facing: Direction, squares: int) -> tuple[Place, ...]:
    (right, rear), files = AXES[facing], {"line": squares, "column": 1}.get(formation) or math.isqrt(squares - 1) + 1
    ranked = (divmod(index, files) for index in range(squares))
    return tuple((file * right[0] + rank * rear[0], file * right[1] + rank * rear[1]) for rank, file in ranked)


def pivots(squares: tuple[Place, ...], steps: int) -> list[Place]:
    """Where its front left square may be after it forms up: no further off than a move would take it."""
    x, y = squares[0]
    return [(u, v) for u, v in squares if abs(u - x) <= steps and abs(v - y) <= steps]


def draw_up(world: World, unit: Entity, formation: Formation, facing: Direction, squares: int) -> None:
    world.put(unit, Formed(formation))
    world.put(unit, Facing(facing))
    world.put(unit, Spread(offsets(formation, facing, squares)))


def close_ranks(world: World, unit: Entity) -> None:
    """After casualties it gives up squares from the rear, then the right."""
    world.put(unit, Spread(world.get(unit, Spread).offsets[: squares_needed(world, unit)]))


def crowd(world: World, piece: Entity) -> list[int]:
    """The troops in each of its squares. The remainder goes to the front rank from its left."""
    squares = len(world.get(piece, Spread).offsets)
    each, more = divmod(1 if is_hero(world, piece) else world.get(piece, Strength).now, squares)
    return [each + (index < more) for index in range(squares)]


def box_of(squares: tuple[Place, ...]) -> Box:
    columns, rows = zip(*squares, strict=True)
    return min(columns), max(columns), min(rows), max(rows)


@lru_cache(maxsize=256)
def _extent(offsets: tuple[Place, ...]) -> Box:
    return box_of(offsets)


@derived(Position, Spread)
def boxes(world: World) -> dict[Entity, Box]:
    """Round each piece on the field."""
    found, shapes = {}, world.table(Spread)
    for piece, position in world.table(Position).items():
        x, y = position.at
        left, right, top, bottom = _extent(shape.offsets) if (shape := shapes.get(piece)) else (0, 0, 0, 0)
        found[piece] = x + left, x + right, y + top, y + bottom
    return found


def apart(one: Box, other: Box) -> int:
    """No two of their squares are nearer than this."""
    (left, right, top, bottom), (west, east, north, south) = one, other
    across = left - east if left > east else west - right if west > right else 0
    down = top - south if top > south else north - bottom if north > bottom else 0
    return across if across > down else down


def off(place: Place, box: Box) -> int:
    (x, y), (west, east, north, south) = place, box
    across = x - east if x > east else west - x if west > x else 0
    down = y - south if y > south else north - y if north > y else 0
    return across if across > down else down


def breadth(box: Box) -> int:
    """Along its longer side."""
    return max(box[1] - box[0], box[3] - box[2]) + 1


def nearest_pair(ours: Sequence[Place], theirs: tuple[Place, ...]) -> tuple[int, int]:
    """The numbers of the two squares that are nearest as the crow flies; of equals, the first."""
    if len(theirs) == 1:
        gaps = [math.dist(at, theirs[0]) for at in ours]
        return gaps.index(min(gaps)), 0
    left, right, top, bottom = box_of(theirs)
    bounds = (math.hypot(max(0, left - x, x - right), max(0, top - y, y - bottom)) for x, y in ours)
    best = math.inf, 0, 0
    for bound, number in sorted(zip(bounds, count())):
        if (bound, number) > best[:2]:
            break
        best = min(best, *((math.dist(ours[number], at), number, other) for other, at in enumerate(theirs)))
    return best[1:]


def hull(ours: tuple[Place, ...], theirs: tuple[Place, ...]) -> frozenset[Place]:
    """Every square that a line from one body to the other could cross, and few more."""
    points, (left, right, top, bottom) = np.array(ours + theirs), box_of(ours + theirs)
    grid = np.mgrid[left : right + 1, top : bottom + 1].reshape(2, -1).T
    dx, dy = np.subtract(box_of(theirs), box_of(ours)).reshape(2, 2).sum(axis=1)
    for way in np.array([(-dy, dx), (1, 1), (1, -1)]):
        along, ends, slack = grid @ way, points @ way, np.abs(way).sum() / 2
        grid = grid[(along >= ends.min() - slack) & (along <= ends.max() + slack)]
    return frozenset(map(tuple, grid.tolist()))


@lru_cache(maxsize=512)
def halo(squares: tuple[Place, ...]) -> KeysView[Place]:
    """Each of these squares, and all that touch it."""
    return dict.fromkeys(place for square in squares for place in (square, *SquareBoard.around(square))).keys()
