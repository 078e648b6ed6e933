"""What a rule may ask of the dice, and the sources that answer."""

import math
import random
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from typing import Literal, Protocol, TypeVar

import msgspec

from game.engine.errors import BadInput
from game.engine.world import Component, component

T = TypeVar("T")
Faces = tuple[int, ...]
Band = Callable[[int], Hashable]  # sorts values into the cases that a rule tells apart


@component("seed")
class Seed(Component, frozen=True):
    value: int


@component("throws")
class Throws(Component, frozen=True):
    """How many throws have been made. The next depends on this alone, so undo cannot fish for a better one."""

    count: int


class Throw(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Some like dice and how to read them: summed, the highest, the lowest, or how many reach `need`."""

    count: int
    sides: int
    read: Literal["sum", "high", "low", "hits"] = "sum"
    need: int = 0
    pairs: Literal["high", "low"] | None = None  # for hits: the dice go two by two, and this one of each pair counts

    @property
    def trials(self) -> int:
        return self.count // 2 if self.pairs else self.count

    @property
    def chance(self) -> float:
        """That one trial is a hit."""
        single = max(0, min(self.sides, self.sides + 1 - self.need)) / self.sides
        return 1 - (1 - single) ** 2 if self.pairs == "high" else single**2 if self.pairs else single

    def kept(self, faces: Faces) -> Faces:
        return tuple(map(max if self.pairs == "high" else min, faces[::2], faces[1::2])) if self.pairs else faces

    def value(self, faces: Faces) -> int:
        if self.read == "hits":
            return sum(face >= self.need for face in self.kept(faces))
        if self.read == "sum":
            return sum(faces)
        return max(faces) if self.read == "high" else min(faces)


def d20(advantage: bool = False, disadvantage: bool = False) -> Throw:
    if advantage == disadvantage:
        return Throw(1, 20)
    return Throw(2, 20, "high" if advantage else "low")


def d20s(trials: int, need: int, advantage: bool = False, disadvantage: bool = False) -> Throw:
    """A handful, counted for hits."""
    if advantage == disadvantage:
        return Throw(trials, 20, "hits", need)
    return Throw(2 * trials, 20, "hits", need, "high" if advantage else "low")


@cache
def distribution(throw: Throw) -> dict[int, tuple[float, Faces]]:
    """For each value of a throw, its chance and one set of faces that gives it."""
    if throw.read == "hits":
        trials, hit, dice = throw.trials, throw.chance, throw.count // (throw.trials or 1)
        chances = (math.comb(trials, hits) * hit**hits * (1 - hit) ** (trials - hits) for hits in range(trials + 1))
        return {
            hits: (chance, (throw.sides,) * hits * dice + (1,) * (trials - hits) * dice)
            for hits, chance in enumerate(chances)
            if chance
        }
    found: dict[int, tuple[float, Faces]] = {0: (1.0, ())}
    for _ in range(throw.count):
        grown: dict[int, tuple[float, Faces]] = {}
        for chance, faces in found.values():
            for face in range(1, throw.sides + 1):
                value = throw.value((*faces, face))
                so_far, example = grown.get(value, (0.0, (*faces, face)))
                grown[value] = so_far + chance / throw.sides, example
        found = grown
    return found


class Dice(Protocol):
    def faces(self, throw: Throw, band: Band | None, seed: int, number: int) -> Faces: ...

    def foretell(self, chances: Callable[[], Mapping[T, float]]) -> T | None:
        """Dice that are only imagined pick one outcome of many throws, from its chances. Real ones give None."""


class Seeded:
    def foretell(self, chances: Callable[[], Mapping[T, float]]) -> T | None:
        return None

    def faces(self, throw: Throw, band: Band | None, seed: int, number: int) -> Faces:
        # Only random() is promised to stay the same across Python versions.
        source = random.Random(f"{seed}:{number}")
        return tuple(1 + int(source.random() * throw.sides) for _ in range(throw.count))


class Scripted(Seeded):
    """Faces given in advance, in the order rolled. When they run out the seed takes over."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._left = deque(faces)

    def faces(self, throw: Throw, band: Band | None, seed: int, number: int) -> Faces:
        seeded = super().faces(throw, band, seed, number)
        faces = tuple(self._left.popleft() if self._left else face for face in seeded)
        for face in faces:
            if not 1 <= face <= throw.sides:
                raise BadInput(f"the dice given include {face}, which a d{throw.sides} cannot show")
        return faces
