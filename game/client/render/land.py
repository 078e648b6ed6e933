"""The map as a landscape: its terrain carried on past the edges, with rivers and roads as curves."""

import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.board.field import Board
from game.client.art.geometry import RADIUS, Point, between
from game.client.art.noise import SIDE, Field, noise
from game.client.render.camera import ground_point
from game.engine.state import Place

BORDER = 16  # places of countryside round the map
SWAY = 9.0  # a fifth of an inch
NETWORKS = {"river": "~=+", "road": "rR+", "trench": "t"}
BROAD = "R"  # stands for a square of a road that is several wide
Segment = tuple[float, float, float, float]


def unbraced(ways: list[int]) -> list[int]:
    """Of a square's ways out, all but the diagonals that would cut a corner."""
    return [way for way in ways if way % 2 == 0 or not {(way + 1) % 8, way - 1} & set(ways)]


class Land:
    def __init__(self, field: Board, gates: frozenset[Place] = frozenset(), trampled: bool = False) -> None:
        self.field, self.gates, self.trampled = field, gates, trampled
        self.modelled = field.kind == "table"  # it is scenery on a mat
        self.seed = zlib.crc32(f"{field.width}x{field.height}".encode())  # so that new ground moves no other tree
        self._curves: dict[tuple[str, Place], list[Segment]] = {}

    @cached_property
    def letters(self) -> NDArray[np.uint8]:
        """By row and column, offset by the border."""
        field = self.field
        inside = np.frombuffer("".join(field.rows).encode(), np.uint8).reshape(field.height, field.width)
        carried = np.pad(inside, BORDER, "edge")
        rows, columns = np.indices(carried.shape)
        beyond = np.maximum(
            np.maximum(BORDER - rows, rows - BORDER - field.height + 1),
            np.maximum(BORDER - columns, columns - BORDER - field.width + 1),
        )
        woods = noise(11, 12)[(rows * 2 + self.seed % 97) % SIDE, (columns * 2 + self.seed % 89) % SIDE]
        before = (beyond == 1) & (rows == BORDER + field.height)  # where trees would hide the front row
        wild = np.where((woods > 0.6) & ~before & (beyond > 2 * self.trampled), ord("f"), ord("."))
        natural = np.isin(carried, list(b"fFhHmM")) & (beyond <= 1.6 + woods)
        letters = np.where((beyond <= 0) | natural | np.isin(carried, list(b"~=")), carried, wild).astype(np.uint8)
        letters[(beyond > 0) & (letters == ord("="))] = ord("~")
        for place in (place for edge in ("north", "south", "east", "west") for place in field.edge(edge)):
            if self._road_leaves(place):
                row, column = place[1] + BORDER, place[0] + BORDER
                along_the_row = field.kind != "hex" and place[0] in (0, field.width - 1)
                if place[1] in (0, field.height - 1) and not along_the_row:
                    letters[slice(0, row) if place[1] == 0 else slice(row, None), column] = ord("r")
                else:
                    letters[row, slice(0, column) if place[0] == 0 else slice(column, None)] = ord("r")
        if field.kind != "hex":
            paved = np.isin(letters, list(b"r+"))
            blocks = np.pad(paved[1:, 1:] & paved[1:, :-1] & paved[:-1, 1:] & paved[:-1, :-1], 1)
            broad = blocks[1:, 1:] | blocks[1:, :-1] | blocks[:-1, 1:] | blocks[:-1, :-1]
            letters[broad & (letters == ord("r"))] = ord(BROAD)
        return letters

    def differences(self, other: "Land") -> set[Place]:
        """The places that look different in another landscape of the same size."""
        rows, columns = np.nonzero(self.letters != other.letters)
        changed = {*zip((columns - BORDER).tolist(), (rows - BORDER).tolist(), strict=True)} | self.gates ^ other.gates
        joined = "".join(NETWORKS.values()) + "w"  # what is drawn with an eye to its neighbours
        near = {place for each in changed for place in self.field.around(each)} - changed
        found = {place for place in near if self.letter(place) in joined or place in self.gates}
        for place in [place for place in found if self.letter(place) in BROAD + "+"]:  # these look further
            for way in range(len(self.field.around(place))):
                found.update(self.run(place, way, NETWORKS["road"])[:-1])
        return changed | found

    def _road_leaves(self, place: Place) -> bool:
        """Whether a road runs off the map at a place on its edge, rather than along it."""
        field = self.field
        if field.letter(place) != "r":
            return False
        roads = [near for near in field.neighbours[place] if field.letter(near) in "r+="]
        head_on = any((2 * place[0] - x, 2 * place[1] - y) not in field for x, y in {*roads} & {*field.sides(place)})
        return len(roads) < 2 or (field.kind != "hex" and head_on)

    @cached_property
    def _rows(self) -> list[str]:
        return [row.tobytes().decode() for row in self.letters]

    def letter(self, place: Place) -> str:
        column, row = place[0] + BORDER, place[1] + BORDER
        return self._rows[row][column] if 0 <= row < len(self._rows) and 0 <= column < len(self._rows[0]) else " "

    def sway(self, x: Field, y: Field) -> tuple[Field, Field]:
        """How far aside the map is read at these points of the ground, so that a mat shows no straight rows."""
        size, phase = SWAY * self.modelled, self.seed % 7
        across = np.sin(y / 58 + x / 170 + phase) + 0.5 * np.sin(y / 27 - x / 71)
        return size * across, size * (np.sin(x / 63 - y / 150 + phase) + 0.5 * np.sin(x / 29 + y / 67))

    def places_near(self, left: float, top: float, right: float, bottom: float) -> Iterator[Place]:
        """The places whose centres lie about this box of ground, from the back row to the front."""
        across, down = (gap * RADIUS for gap in self.field.spacing)
        columns = range(max(-BORDER, int(left // across)), min(self.field.width + BORDER, int(right // across) + 2))
        for row in range(max(-BORDER, int(top // down)), min(self.field.height + BORDER, int(bottom // down) + 2)):
            for column in columns:
                yield column, row

    def carries(self, network: str, place: Place) -> bool:
        return self.letter(place) in NETWORKS[network] or (network == "road" and place in self.gates)

    def links(self, network: str, place: Place) -> list[int]:
        """The ways by which a river or road leaves a place. Where three road hexes touch, the level link goes."""
        near = self.field.around(place)
        ways = [way for way, other in enumerate(near) if self.carries(network, other)]
        if network != "river" and self.field.kind != "hex":
            ways = self._lanes(network, place, unbraced(ways))
        elif network != "river":
            ways = [way for way in ways if way % 3 or not {(way + 1) % 6, (way - 1) % 6} & set(ways)]
        if network == "road" and len(ways) < 2:  # a road runs down to a ford
            ways += sorted(
                (way for way, other in enumerate(near) if self.letter(other) == "="),
                key=lambda way: near[way] not in self.field.sides(place),
            )[:1]
        return ways

    def run(self, place: Place, way: int, letters: str, most: int = 8) -> list[Place]:
        """The places straight on from one that are of these letters, and then the first that is not."""
        found = [self.field.around(place)[way]]
        while len(found) < most and self.letter(found[-1]) in letters:
            found.append(self.field.around(found[-1])[way])
        return found

    def _lanes(self, network: str, place: Place, ways: list[int]) -> list[int]:
        """A broad road's ruts run along it, and not across."""
        if network != "road" or self.letter(place) != BROAD:
            return ways
        along = max((0, 2), key=lambda way: sum(len(self.run(place, way + back, NETWORKS["road"])) for back in (0, 4)))
        return [way for way in ways if way % 4 == along or self.letter(self.field.around(place)[way]) != BROAD]

    def curves(self, network: str, place: Place) -> list[Segment]:
        if (network, place) not in self._curves:
            centre, near = ground_point(self.field, place), self.field.around(place)
            ends = [between(centre, ground_point(self.field, near[way]), 0.5) for way in self.links(network, place)]
            lines: list[list[Point]] = [[centre, end] for end in ends] or [[centre, (centre[0] + 1, centre[1])]]
            if len(ends) == 2:
                lines = [
                    [
                        between(between(ends[0], centre, t), between(centre, ends[1], t), t)
                        for t in (0, 0.25, 0.5, 0.75, 1)
                    ]
                ]
            self._curves[network, place] = [(*a, *b) for line in lines for a, b in pairwise(line)]
        return self._curves[network, place]
