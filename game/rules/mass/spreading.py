"""Shares an attacker's squares among the marks that they can strike, so as to kill the most."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from functools import lru_cache

from game.rules.mass.attacks import Blow, Mark, square_chances

Option = tuple[Blow, ...]  # what one square would deal to one mark
Moves = tuple[tuple[int, int], ...]  # squares, each with the mark that it is to take
DEEPEST = 4  # the squares already on a mark that are weighed
EFFORT = 10_000  # the most picks that are tried in shifting squares about, for one Attack
SLIGHT = 1e-9


@lru_cache(maxsize=16384)
def _kills(troops: int, hp: int, bearing: int, options: tuple[Option, ...]) -> float:
    """The mean number of creatures killed. Only so many bear on a unique, who counts as one creature."""
    if troops or not options:
        blows = tuple(blow for option in options for blow in option)
        return sum(loss * chance for loss, chance in square_chances(troops, hp, blows).items())
    able = min(bearing, sum(option[0][0] for option in options))
    each = (square_chances(0, hp, tuple((able, *blow[1:]) for blow in option)) for option in options)
    return max(sum(loss * chance for loss, chance in chances.items()) for chances in each) / hp


class Spreader:
    """Takes the squares one at a time. A newcomer may push another on to a different mark, and that one a third."""

    def __init__(self, marks: Sequence[Mark], bearings: Sequence[int]) -> None:
        self.picked: dict[int, list[int]] = {}  # the squares on each mark
        self.struck = [0] * len(marks)  # how many they are
        self._marks, self._bearings, self._effort = marks, bearings, EFFORT
        self._options: dict[int, Mapping[int, Option]] = {}
        self._gains: dict[int, dict[tuple[int, int | None], float]] = defaultdict(dict)  # until a mark's squares change

    def _value(self, index: int, squares: Sequence[int]) -> float:
        mark, options = self._marks[index], tuple([self._options[square][index] for square in squares])
        return _kills(mark.troops, mark.hp, self._bearings[index], options)

    def _gain(self, index: int, square: int, instead_of: int | None = None) -> float:
        known = self._gains[index]
        if (gain := known.get((square, instead_of))) is None:
            there = self.picked.get(index, [])[-DEEPEST:]
            after = self._value(index, [*(each for each in there if each != instead_of), square])
            gain = known[square, instead_of] = after - self._value(index, there)
        return gain

    def add(self, square: int, options: Mapping[int, Option]) -> None:
        """Of equal marks it takes the least struck, and then the first."""
        self._options[square] = options
        gains = {index: round(self._gain(index, square), 9) for index in options}
        best = max(gains, key=lambda index: (gains[index], -self.struck[index]))
        moves = self._shifts(square, gains[best]) or ((square, best),)
        for (mover, index), following in zip(moves, (*moves[1:], None), strict=True):
            self.picked.setdefault(index, []).append(mover)
            self._gains.pop(index, None)
            if following:
                self.picked[index].remove(following[0])
        self.struck[moves[-1][1]] += 1

    def _shifts(self, square: int, most: float) -> Moves:
        """The chain of moves that gains most, if any gains more than `most`."""
        if self._effort <= 0 or not self.picked:
            return ()
        ideal = max(self._value(index, [square]) for index in self._options[square])
        best: Moves = ()
        chains, reached = deque[tuple[int, float, Moves]]([(square, 0.0, ())]), dict[int, float]()
        while chains and most < ideal - SLIGHT and self._effort > 0:
            mover, so_far, moves = chains.popleft()
            passed = {index for _, index in moves}
            for index in (index for index in self._options[mover] if index not in passed):
                self._effort -= 1 + min(DEEPEST, self.struck[index])
                if (gain := so_far + self._gain(index, mover)) > most + SLIGHT:
                    most, best = gain, (*moves, (mover, index))
                for other in self.picked.get(index, [])[-DEEPEST:]:
                    swapped = so_far + self._gain(index, mover, other)
                    if other not in reached or swapped > reached[other] + SLIGHT:
                        reached[other] = swapped
                        chains.append((other, swapped, (*moves, (mover, index))))
        return best
