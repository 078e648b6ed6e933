"""Sets of squares as the bits of one number, so that a whole front steps, or a whole line is tried, at once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, reduce
from itertools import product
from operator import and_, or_
from typing import Any

import numpy as np

from game.board.field import Board
from game.engine.state import Place
from game.rules.mass.bodies import box_of


class Sheet:
    """Numbers a map's squares row by row. A blank row's worth after each keeps a shift from wrapping round."""

    def __init__(self, field: Board) -> None:
        self.field, self.width, self.height, self.pitch = field, field.width, field.height, 2 * field.width
        self.places = list(field)
        self.whole = sum(((1 << self.width) - 1) << y * self.pitch for y in range(self.height))
        self._known, self._lines = lru_cache(maxsize=32)(self._bits), lru_cache(maxsize=4096)(self._trace)

    def _bits(self, places: Iterable[Place]) -> int:
        there = ((x, y) for x, y in places if 0 <= x < self.width and 0 <= y < self.height)
        return reduce(or_, (1 << y * self.pitch + x for x, y in there), 0)

    def bits(self, places: frozenset[Place]) -> int:
        return self._known(places)

    def meeting(self, bits: int, shape: Iterable[Place]) -> int:
        """Where a body could stand so that one of its squares is among these."""
        shifts = (dy * self.pitch + dx for dx, dy in shape if abs(dx) < self.width)
        return reduce(or_, (bits >> by if by > 0 else bits << -by for by in shifts), 0) & self.whole

    def fitting(self, shape: Iterable[Place]) -> int:
        """Where a body could stand with all its squares on the map."""
        return reduce(int.__and__, (self.meeting(self.whole, [offset]) for offset in shape), self.whole)

    def _trace(self, dx: int, dy: int) -> tuple[int, list[int]]:
        """From the corner of its box: the squares that an eastward line crosses, and each pair that it runs between."""
        y, crossed, pairs = max(0, -dy), 0, []
        for group in self.field.between((0, y), (dx, y + dy)):
            if len(group) == 1:
                crossed |= 1 << group[0][1] * self.pitch + group[0][0]
            else:
                pairs.append(self._bits(group))
        return crossed, pairs

    def is_clear(self, one: Place, other: Place, screen: int) -> bool:
        """Grazing the screen does not stop a line; running between two of its squares does."""
        (x, y), (u, v) = (one, other) if one < other else (other, one)
        crossed, pairs = self._lines(u - x, v - y)
        screen >>= min(y, v) * self.pitch + x
        return not (screen & crossed or (pairs and any(screen & pair == pair for pair in pairs)))

    def any_clear(self, ours: Sequence[Place], theirs: Sequence[Place], screen: int) -> bool:
        """Whether any line from one body to the other is clear. All the lines of one length and slope go at once."""
        (left, right, top, bottom), (west, east, north, south) = box_of(tuple(ours)), box_of(tuple(theirs))
        origin = top * self.pitch
        starts, ends = self._bits(ours) >> origin, self._bits(theirs)

        def seen_from(bits: int, dx: int, dy: int) -> int:
            by = origin + dy * self.pitch + dx
            return starts & (bits >> by if by > 0 else bits << -by)

        @cache
        def open_at(offsets: tuple[Place, ...]) -> int:
            return starts & ~reduce(and_, (seen_from(screen, *offset) for offset in offsets))

        for way in product(range(west - right, east - left + 1), range(north - bottom, south - top + 1)):
            lines = seen_from(ends, *way)
            for offsets in self.field.between((0, 0), way) if lines else ():
                if not (lines := lines & open_at(offsets)):
                    break
            if lines:
                return True
        return False

    def flood(self, starts: int, passable: int, tolls: Mapping[int, int]) -> "Costs":
        """The least cost of getting to each square. `tolls` has the squares that cost more than 1 to leave."""
        plain = ~reduce(or_, tolls.values(), 0)
        due, unreached, spent = defaultdict(int, {0: starts}), passable | starts, 0
        digits = defaultdict[int, int](int)  # for each binary digit, the squares whose cost has it
        while due:
            if front := due.pop(spent, 0) & unreached:
                unreached ^= front
                for digit in range(spent.bit_length()):
                    digits[digit] |= front if spent >> digit & 1 else 0
                for toll, squares in (1, plain), *tolls.items():
                    if leaving := front & squares:
                        row = leaving | leaving << 1 | leaving >> 1
                        due[spent + toll] |= row | row << self.pitch | row >> self.pitch
            spent += 1
        reached = self._flags((passable | starts) ^ unreached)
        costs = sum(
            (self._flags(bits).astype(int) << digit for digit, bits in digits.items()), np.zeros(len(reached), int)
        )
        return Costs(self, array("i", np.where(reached, costs, -1).astype(np.intc).tobytes()))

    def _flags(self, bits: int) -> np.ndarray:
        """One for each of `places`."""
        count = self.height * self.pitch
        packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=count, bitorder="little").reshape(self.height, -1)[:, : self.width].ravel()


class Costs(Mapping[Place, int]):
    """For each square that can be reached. Many are kept, and as dicts they would take eight times the room."""

    def __init__(self, sheet: Sheet, costs: Sequence[int]) -> None:
        """In the order of the sheet's places, with -1 for none."""
        self._sheet, self._costs, self._width, self._height = sheet, costs, sheet.width, sheet.height

    def get(self, place: Place, default: Any = None, /) -> Any:
        x, y = place
        cost = self._costs[y * self._width + x] if 0 <= x < self._width and 0 <= y < self._height else -1
        return default if cost < 0 else cost

    def __getitem__(self, place: Place) -> int:
        cost: int = self.get(place, -1)
        if cost < 0:
            raise KeyError(place)
        return cost

    def __iter__(self) -> Iterator[Place]:
        return (place for place, cost in zip(self._sheet.places, self._costs, strict=True) if cost >= 0)

    def __len__(self) -> int:
        return sum(cost >= 0 for cost in self._costs)


@lru_cache(maxsize=2)
def sheet_of(field: Board) -> Sheet:
    return Sheet(field)
