"""A board of squares, on which a diagonal is one step."""

from collections.abc import Container, Iterator
from functools import cache

from game.board.grid import Board
from game.engine.state import Grid, Place

SIDE = 1.6  # in the units of a hex of radius 1, so that a square holds about as much as a hex
_WAYS = (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)
_CORNERS = (1, -1), (1, 1), (-1, 1), (-1, -1)


def distance(a: Place, b: Place) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


@cache
def _group(*squares: Place) -> tuple[Place, ...]:
    """Thousands of lines cross the same few squares, and share these."""
    return squares


@cache
def _crossed(dx: int, dy: int) -> tuple[tuple[Place, ...], ...]:
    """The squares between the origin and (dx, dy): one that the line crosses, or two whose corner it runs through."""
    (x, y), groups = (0, 0), list[tuple[Place, ...]]()
    right, down = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    while (x, y) != (dx, dy):
        sooner = (2 * abs(x) + 1) * abs(dy) - (2 * abs(y) + 1) * abs(dx)  # below zero, it next crosses a column
        if not sooner:
            groups.append(_group((x + right, y), (x, y + down)))
        x, y = x + right * (sooner <= 0), y + down * (sooner >= 0)
        groups.append(_group((x, y)))
    return tuple(groups[:-1])


class SquareBoard(Board):
    kind: Grid = "square"
    word, spacing = "square", (SIDE, SIDE)
    distance = staticmethod(distance)

    @staticmethod
    def around(place: Place) -> tuple[Place, ...]:
        return tuple([(place[0] + dx, place[1] + dy) for dx, dy in _WAYS])

    def sides(self, place: Place) -> tuple[Place, ...]:
        return self.around(place)[::2]

    def within(self, centre: Place, radius: int) -> list[Place]:
        columns = range(max(0, centre[0] - radius), min(self.width, centre[0] + radius + 1))
        rows = range(max(0, centre[1] - radius), min(self.height, centre[1] + radius + 1))
        return [(column, row) for row in rows for column in columns]

    def opposite(self, place: Place) -> Place:
        return self.width - 1 - place[0], self.height - 1 - place[1]

    def between(self, a: Place, b: Place, among: Container[Place] | None = None) -> Iterator[tuple[Place, ...]]:
        x, y = a
        for group in _crossed(b[0] - x, b[1] - y):
            if among is None or (x + group[0][0], y + group[0][1]) in among:
                yield tuple([(x + dx, y + dy) for dx, dy in group])

    @staticmethod
    def centre(place: Place) -> tuple[float, float]:
        return place[0] * SIDE, place[1] * SIDE

    def outline(self, place: Place) -> list[tuple[float, float]]:
        return [((place[0] + u / 2) * SIDE, (place[1] + v / 2) * SIDE) for u, v in _CORNERS]

    def place_at(self, x: float, y: float) -> Place:
        return round(x / SIDE), round(y / SIDE)


class TableBoard(SquareBoard):
    """The ground of an open table, in squares of two inches. The pieces on it are `game.board.blocks`."""

    kind = "table"
