"""Damage as it is written, such as "2d10+6 piercing + 1d6 fire", and what a creature's defences leave of it."""

import re
from collections.abc import Iterable
from functools import lru_cache

import msgspec

from game.engine.errors import BadInput
from game.engine.names import match, plain

MOST_DICE, MOST_SIDES, MOST_ADDED = 100, 100, 10_000
PHYSICAL = ("bludgeoning", "piercing", "slashing")
KINDS = (*PHYSICAL, "acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder")
NONMAGICAL = "nonmagical"

_TERM = re.compile(r"([+-]?) ?(?:(\d{0,6}) ?d ?(\d{1,6})|(\d{1,6})) ?([a-z][a-z ]*)?")
_PRINTED_AVERAGE = re.compile(r"\b\d+ ?\(([^()]*)\)")


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Something that a component can hold."""


class Part(Value, frozen=True):
    """Damage of one kind. Flat damage has no dice."""

    count: int
    sides: int
    plus: int
    kind: str = ""
    magical: bool = False

    @property
    def average(self) -> int:
        return max(0, self.count * (self.sides + 1) // 2 + self.plus)

    @property
    def maximum(self) -> int:
        return max(0, self.count * self.sides + self.plus)

    @property
    def critical(self) -> int:
        """The maximum with the dice doubled."""
        return max(0, 2 * self.count * self.sides + self.plus)

    def __str__(self) -> str:
        dice = f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "") if self.count else str(self.plus)
        return " ".join(filter(None, (dice, "magical" * self.magical, self.kind)))


class Defences(Value, frozen=True):
    """Each entry is a kind, or a kind after "nonmagical", which holds only against attacks that are not magical."""

    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()

    def taken(self, amount: int, kind: str, magical: bool = False) -> int:
        if _covers(self.immune, kind, magical):
            return 0
        if _covers(self.resist, kind, magical):
            amount //= 2
        return amount * 2 if _covers(self.vulnerable, kind, magical) else amount


def _covers(entries: tuple[str, ...], kind: str, magical: bool) -> bool:
    if not kind:  # some weapon or other
        return all(_covers(entries, each, magical) for each in PHYSICAL)
    return kind in entries or (not magical and f"{NONMAGICAL} {kind}" in entries)


UNDEFENDED = Defences()


class Damage(Value, frozen=True):
    """Each amount is what one creature deals to one with the given defences."""

    parts: tuple[Part, ...] = ()

    def average(self, against: Defences = UNDEFENDED, halved: bool = False) -> int:
        return self.dealt((part.average for part in self.parts), against, halved)

    def maximum(self, against: Defences = UNDEFENDED) -> int:
        return self.dealt((part.maximum for part in self.parts), against)

    def critical(self, against: Defences = UNDEFENDED) -> int:
        return self.dealt((part.critical for part in self.parts), against)

    def dealt(self, amounts: Iterable[int], against: Defences = UNDEFENDED, halved: bool = False) -> int:
        """The total, given an amount for each part. Each kind is halved for a save first, and then resisted."""
        kinds: dict[tuple[str, bool], int] = {}
        for part, amount in zip(self.parts, amounts, strict=True):
            kinds[part.kind, part.magical] = kinds.get((part.kind, part.magical), 0) + amount
        return sum(against.taken(amount // 2 if halved else amount, *kind) for kind, amount in kinds.items())

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return " + ".join(map(str, self.parts))


@lru_cache(maxsize=4096)
def damage(written: str, magical: bool = False) -> Damage:
    """Reads "7", "1d6+1", "2d10+6 piercing + 1d6 fire", "1d8+5 magical slashing" or "5 (1d6 + 2) piercing damage"."""
    text = _PRINTED_AVERAGE.sub(r"\1", " ".join(plain(written).lower().split()))
    text = re.sub(r",? (?:plus|and) |, ", " + ", text).replace(" damage", "").rstrip(". ")
    parts: list[Part] = []
    unnamed: list[tuple[int, int, int]] = []  # terms that wait for the name of their kind
    at = 0
    while at < len(text) or not at:
        term = _TERM.match(text, at)
        if not term or (at and not term[1]) or (term[1] == "-" and (term[3] or not unnamed)):
            raise BadInput(f'"{written}" is not dice; write it as 1d6+1, or as 2d10+6 piercing + 1d6 fire')
        at, (sign, count, sides, flat, words) = term.end(), term.groups("")
        if sides:
            unnamed.append((int(count or 1), int(sides), 0))
        else:
            dice, faces, plus = unnamed.pop() if unnamed else (0, 0, 0)
            unnamed.append((dice, faces, plus + int(sign + flat)))
        if words or at == len(text):
            name = words.removeprefix("magical").strip()
            kind = name and match("kind of damage", name, KINDS)
            parts += [Part(*each, kind, magical or words.startswith("magical")) for each in unnamed]
            unnamed = []
    if (dice := sum(part.count for part in parts)) > MOST_DICE:
        raise BadInput(f'"{written}" has {dice:,} dice; the limit is {MOST_DICE}')
    if any(part.count and not 1 <= part.sides <= MOST_SIDES for part in parts):
        raise BadInput(f'"{written}": a die has from 1 to {MOST_SIDES} sides')
    if any(abs(part.plus) > MOST_ADDED for part in parts):
        raise BadInput(f'"{written}": the limit on a flat amount is {MOST_ADDED:,}')
    return Damage(tuple(parts))
