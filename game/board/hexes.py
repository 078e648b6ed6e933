"""A board of pointy-top hexes, with odd rows half a hex to the right."""

import math
from collections.abc import Container, Iterator
from functools import cache, cached_property, lru_cache

from game.board.paths import search
from game.board.terrain import TERRAIN, Terrain
from game.engine.state import Edge, Place

WIDTH, PITCH = math.sqrt(3), 1.5  # between centres along a row and between rows, for a hex of radius 1
# On this lattice a hex is 2 wide and its rows are 3 apart, so centres and corners are whole numbers.
_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))


def around(place: Place) -> tuple[Place, ...]:
    """East, then clockwise, on or off the map. Neighbour i lies across corners i and i + 1."""
    column, row = place
    right = column + (row & 1)
    return (
        (column + 1, row),
        (right, row + 1),
        (right - 1, row + 1),
        (column - 1, row),
        (right - 1, row - 1),
        (right, row - 1),
    )


def distance(a: Place, b: Place) -> int:
    rows = abs(a[1] - b[1])
    halves = abs(2 * (a[0] - b[0]) + (a[1] & 1) - (b[1] & 1))
    return rows + (halves - rows) // 2 if halves > rows else rows


@cache
def _crossed(dx: int, dy: int) -> tuple[tuple[Place, ...], ...]:
    """The lattice centres between the origin and (dx, dy): one that the line crosses, or two that it runs between."""
    length = 3 * dx * dx + dy * dy
    groups: dict[object, list[Place]] = {}
    for y in range(min(0, dy) - 3, max(0, dy) + 4, 3):
        for x in range(min(0, dx) - 2, max(0, dx) + 3):
            if (x + y // 3) % 2 or not 0 < 3 * x * dx + y * dy < length or (x, y) in ((0, 0), (dx, dy)):
                continue
            sides = {(x + u, y + v): (x + u) * dy - (y + v) * dx for u, v in _CORNERS}
            on_line = frozenset(corner for corner, side in sides.items() if side == 0)
            if min(sides.values()) < 0 < max(sides.values()):
                groups[x, y] = [(x, y)]
            elif len(on_line) == 2:
                groups.setdefault(on_line, []).append((x, y))
    return tuple(tuple(group) for name, group in groups.items() if isinstance(name, tuple) or len(group) == 2)


class _Neighbours(dict[Place, tuple[Place, ...]]):
    def __init__(self, board: "HexBoard") -> None:
        self._board = board

    def __missing__(self, place: Place) -> tuple[Place, ...]:
        found = self[place] = tuple(other for other in around(place) if other in self._board)
        return found


class HexBoard:
    distance = staticmethod(distance)

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.rows, self.width, self.height = rows, len(rows[0]), len(rows)
        self.neighbours = _Neighbours(self)

    def __contains__(self, place: Place) -> bool:
        return 0 <= place[0] < self.width and 0 <= place[1] < self.height

    def __iter__(self) -> Iterator[Place]:
        return ((column, row) for row in range(self.height) for column in range(self.width))

    def letter(self, place: Place) -> str:
        return self.rows[place[1]][place[0]]

    def terrain(self, place: Place) -> Terrain:
        return TERRAIN[self.rows[place[1]][place[0]]]

    @cached_property
    def impassable(self) -> frozenset[Place]:
        return frozenset(place for place in self if self.terrain(place).impassable)

    @cached_property
    def difficult(self) -> frozenset[Place]:
        return frozenset(place for place in self if self.terrain(place).difficult)

    @cached_property
    def regions(self) -> dict[Place, Place]:
        """For each passable place, one place that stands for all that can be walked to from it."""
        found: dict[Place, Place] = {}

        def steps(place: Place, spent: int) -> list[tuple[Place, int]]:
            return [(other, spent + 1) for other in self.neighbours[place] if other not in self.impassable]

        for start in self:
            if start not in found and start not in self.impassable:
                found.update(dict.fromkeys(search([start], steps)[0], start))
        return found

    def within(self, centre: Place, radius: int) -> list[Place]:
        """Every place on the map no further than the radius."""
        found: list[Place] = []
        for row in range(max(0, centre[1] - radius), min(self.height, centre[1] + radius + 1)):
            span = 2 * radius - abs(row - centre[1])
            first = centre[0] + ((centre[1] & 1) - (row & 1) - span) // 2
            found += [(column, row) for column in range(max(0, first), min(self.width, first + span + 1))]
        return found

    def outward(self, centre: Place) -> Iterator[Place]:
        """Every place on the map, nearest first."""
        ring, seen = [centre], {centre}
        while ring:
            yield from ring
            ring = sorted({other for place in ring for other in self.neighbours[place]} - seen)
            seen.update(ring)

    def edge(self, edge: Edge) -> list[Place]:
        if edge in ("north", "south"):
            return [(column, 0 if edge == "north" else self.height - 1) for column in range(self.width)]
        return [(0 if edge == "west" else self.width - 1, row) for row in range(self.height)]

    def opposite(self, place: Place) -> Place:
        """The matching place in the other half of a mirrored map."""
        column, row = place
        return column if self.height % 2 else self.width - 1 - column, self.height - 1 - row

    def between(self, a: Place, b: Place, among: Container[Place] | None = None) -> Iterator[tuple[Place, ...]]:
        """Each hex that the line between two centres crosses, and each pair that it runs between.

        With `among`, those that begin with a place outside it are passed over.
        """
        x, y = 2 * a[0] + (a[1] & 1), 3 * a[1]
        for group in _crossed(2 * b[0] + (b[1] & 1) - x, 3 * b[1] - y):
            if among is None or ((x + group[0][0]) // 2, (y + group[0][1]) // 3) in among:
                yield tuple([((x + dx) // 2, (y + dy) // 3) for dx, dy in group])

    def sees(self, a: Place, b: Place) -> bool:
        """Centre to centre. Grazing an obstacle does not block; running between two does."""
        eye = max(self.terrain(a).height, self.terrain(b).height)

        def blocks(place: Place) -> bool:
            return place in self and (self.terrain(place).opaque or self.terrain(place).height > eye)

        return not any(all(map(blocks, group)) for group in self.between(a, b))

    @staticmethod
    def centre(place: Place) -> tuple[float, float]:
        return (place[0] + 0.5 * (place[1] & 1)) * WIDTH, place[1] * PITCH

    def outline(self, place: Place) -> list[tuple[float, float]]:
        x, y = self.centre(place)
        return [(x + u * WIDTH / 2, y + v / 2) for u, v in _CORNERS]

    def place_at(self, x: float, y: float) -> Place:
        """The hex that holds a point, on or off the map."""
        row = round(y / PITCH)
        guess = round(x / WIDTH - 0.5 * (row & 1)), row
        return min((guess, *around(guess)), key=lambda place: math.dist(self.centre(place), (x, y)))


@lru_cache(maxsize=8)
def hex_board(rows: tuple[str, ...]) -> HexBoard:
    return HexBoard(rows)
