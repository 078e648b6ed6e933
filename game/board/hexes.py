"""A board of pointy-top hexes, with odd rows half a hex to the right."""

import math
from collections.abc import Container, Iterator
from functools import cache, lru_cache

from game.board.grid import Board
from game.engine.state import Place

WIDTH, PITCH = math.sqrt(3), 1.5  # between centres along a row and between rows, for a hex of radius 1
# On this lattice a hex is 2 wide and its rows are 3 apart, so centres and corners are whole numbers.
_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))


@lru_cache(maxsize=20_000)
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


def _crossed(dx: int, dy: int) -> tuple[tuple[Place, ...], ...]:
    """The lattice centres between the origin and (dx, dy): one that the line crosses, or two that it runs between."""
    length = 3 * dx * dx + dy * dy
    aside = {(u, v): u * dy - v * dx for u, v in _CORNERS}  # how far each corner lies across the line from its centre
    widest = max(aside.values())
    groups: dict[object, list[Place]] = {}
    for y in range(min(0, dy) - 3, max(0, dy) + 4, 3):
        middle = dx * y // dy if dy else 0
        slack = widest // abs(dy) + 1 if dy else abs(dx)
        for x in range(middle - slack, middle + slack + 1):
            if (x + y // 3) % 2 or not 0 < 3 * x * dx + y * dy < length:
                continue
            if abs(off := x * dy - y * dx) < widest:
                groups[x, y] = [(x, y)]
            elif abs(off) == widest:
                on_line = frozenset((x + u, y + v) for (u, v), side in aside.items() if side == -off)
                if len(on_line) == 2:
                    groups.setdefault(on_line, []).append((x, y))
    return tuple(tuple(group) for name, group in groups.items() if isinstance(name, tuple) or len(group) == 2)


@cache
def _line(odd: int, columns: int, rows: int) -> tuple[tuple[int, int, tuple[Place, ...]], ...]:
    """What `_crossed` finds, as columns and rows from a hex in an even or odd row: each group after its first."""
    crossed = _crossed(2 * columns + ((odd + rows) & 1) - odd, 3 * rows)
    groups = [tuple(((odd + x) // 2, y // 3) for x, y in group) for group in crossed]
    return tuple((*group[0], group) for group in groups)


class HexBoard(Board):
    kind, word, spacing = "hex", "hex", (WIDTH, PITCH)
    distance, around = staticmethod(distance), staticmethod(around)

    def sides(self, place: Place) -> tuple[Place, ...]:
        return around(place)

    def within(self, centre: Place, radius: int) -> list[Place]:
        found: list[Place] = []
        for row in range(max(0, centre[1] - radius), min(self.height, centre[1] + radius + 1)):
            span = 2 * radius - abs(row - centre[1])
            first = centre[0] + ((centre[1] & 1) - (row & 1) - span) // 2
            found += [(column, row) for column in range(max(0, first), min(self.width, first + span + 1))]
        return found

    def opposite(self, place: Place) -> Place:
        column, row = place
        return column if self.height % 2 else self.width - 1 - column, self.height - 1 - row

    def between(self, a: Place, b: Place, among: Container[Place] | None = None) -> Iterator[tuple[Place, ...]]:
        column, row = a
        for across, down, group in _line(row & 1, b[0] - column, b[1] - row):
            if among is None or (column + across, row + down) in among:
                yield tuple([(column + dx, row + dy) for dx, dy in group])

    @staticmethod
    def centre(place: Place) -> tuple[float, float]:
        return (place[0] + 0.5 * (place[1] & 1)) * WIDTH, place[1] * PITCH

    def outline(self, place: Place) -> list[tuple[float, float]]:
        x, y = self.centre(place)
        return [(x + u * WIDTH / 2, y + v / 2) for u, v in _CORNERS]

    def place_at(self, x: float, y: float) -> Place:
        row = round(y / PITCH)
        guess = round(x / WIDTH - 0.5 * (row & 1)), row
        return min((guess, *around(guess)), key=lambda place: math.dist(self.centre(place), (x, y)))
