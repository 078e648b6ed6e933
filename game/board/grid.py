"""What boards of hexes and of squares have in common."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator
from functools import cached_property

from game.board.paths import search
from game.board.terrain import TERRAIN, Terrain
from game.engine.state import Edge, Grid, Place


class _Neighbours(dict[Place, tuple[Place, ...]]):
    def __init__(self, board: "Board") -> None:
        self._board = board

    def __missing__(self, place: Place) -> tuple[Place, ...]:
        found = self[place] = tuple(other for other in self._board.around(place) if other in self._board)
        return found


class Board(ABC):
    kind: Grid
    word: str  # for one of its places
    spacing: tuple[float, float]  # between centres along a row, and between rows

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

    def sees(self, a: Place, b: Place) -> bool:
        """Centre to centre. Grazing an obstacle does not block; running between two does."""
        eye = max(self.terrain(a).height, self.terrain(b).height)

        def blocks(place: Place) -> bool:
            return place in self and (self.terrain(place).opaque or self.terrain(place).height > eye)

        return not any(all(map(blocks, group)) for group in self.between(a, b))

    @staticmethod
    @abstractmethod
    def distance(a: Place, b: Place) -> int: ...

    @staticmethod
    @abstractmethod
    def around(place: Place) -> tuple[Place, ...]:
        """The places one step away: east, then clockwise, on or off the map."""

    @abstractmethod
    def sides(self, place: Place) -> tuple[Place, ...]:
        """Those that share a side with it. Number i lies across corners i and i + 1 of its outline."""

    @abstractmethod
    def within(self, centre: Place, radius: int) -> list[Place]:
        """Every place on the map no further than the radius."""

    @abstractmethod
    def opposite(self, place: Place) -> Place:
        """The matching place in the other half of a mirrored map."""

    @abstractmethod
    def between(self, a: Place, b: Place, among: Container[Place] | None = None) -> Iterator[tuple[Place, ...]]:
        """Each place that the line between two centres crosses, and each pair that it runs between.

        With `among`, those that begin with a place outside it are passed over.
        """

    @staticmethod
    @abstractmethod
    def centre(place: Place) -> tuple[float, float]: ...

    @abstractmethod
    def outline(self, place: Place) -> list[tuple[float, float]]: ...

    @abstractmethod
    def place_at(self, x: float, y: float) -> Place:
        """The place that holds a point, on or off the map."""
