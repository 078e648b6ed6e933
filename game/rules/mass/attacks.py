"""The rolls of an Attack before the dice: what each would deal, and the chances of each loss."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.board.field import footprint
from game.engine.dice import Throw, d20, distribution
from game.engine.events import Modifier
from game.engine.names import key
from game.engine.state import Piece, Place, Strength
from game.engine.world import Entity, World
from game.rules.fifth.creature import Creature, Weapon
from game.rules.fifth.damage import UNDEFENDED, Damage, Defences
from game.rules.mass import bodies
from game.rules.mass.components import (
    FEET,
    Stats,
    altitude,
    house,
    stats,
)
from game.rules.mass.ground import Cell

MULTIATTACK = "multiattack"
BEARING = {"large": 6, "huge": 8, "gargantuan": 10}  # how many can get at a unique; 4 if it is smaller
LONG_REACH = 10
Routine = tuple[Weapon, ...]
Blow = tuple[int, tuple[int, int, int], tuple[float, float, float]]  # a roll's troops, amounts and chances


class Mark(NamedTuple):
    """One square of a target."""

    target: Entity
    number: int
    cell: Cell
    troops: int  # 0 for a unique or a gate, which loses hit points instead
    hp: int

    def loss(self, damage: int) -> int:
        return min(self.troops, -(-damage // self.hp)) if self.troops else min(self.hp, damage)


class Roll(NamedTuple):
    """One attack roll, for all the troops in one square."""

    weapon: Weapon
    source: Place
    troops: int
    mark: Mark
    melee: bool
    against: tuple[Modifier, ...]
    edges: tuple[Modifier, ...]
    each: tuple[int, int, int]  # what one creature deals on a miss, a hit and a natural 20

    @property
    def throw(self) -> Throw:
        return d20(any(edge.value > 0 for edge in self.edges), any(edge.value < 0 for edge in self.edges))

    @property
    def need(self) -> int:
        return sum(part.value for part in self.against) - self.weapon.bonus

    def grade(self, face: int) -> int:
        """Which of `each` a face deals."""
        return _grade(face, self.need)

    @property
    def chances(self) -> tuple[float, float, float]:
        return _chances(self.throw, self.need)

    @property
    def blow(self) -> Blow:
        return self.troops, self.each, self.chances


def _grade(face: int, need: int) -> int:
    return 2 if face == 20 else int(face > 1 and face >= need)


@lru_cache(maxsize=256)
def _chances(throw: Throw, need: int) -> tuple[float, float, float]:
    miss, hit, critical = (
        sum(chance for face, (chance, _) in distribution(throw).items() if _grade(face, need) == grade)
        for grade in range(3)
    )
    return miss, hit, critical


def squares_of(feet: int) -> int:
    return max(1, feet // FEET)


def routines(creature: Creature, name: str | None = None) -> list[Routine]:
    """The ways to make an Attack: a Multiattack, or one attack."""
    singles = [(weapon,) for weapon in creature.attacks if name in (None, key(weapon.name))]
    return [*(creature.multiattacks if name in (None, MULTIATTACK) else ()), *singles]


def span(creature: Creature) -> int:
    """The furthest that any of its attacks goes, in squares."""
    return max(
        (squares_of(each.range[1]) if each.range else 1 + (each.reach >= LONG_REACH) for each in creature.attacks),
        default=0,
    )


def defences(world: World, target: Entity) -> Defences:
    return stats(world, target).defences if world.has(target, Stats) else UNDEFENDED


def amounts(world: World, weapon: Weapon, against: Defences) -> tuple[int, int, int]:
    return _amounts(weapon.damage, against, house(world).miss_damage)


@lru_cache(maxsize=1024)
def _amounts(damage: Damage, against: Defences, miss_damage: str) -> tuple[int, int, int]:
    average = damage.average(against)
    miss = {"average": average, "half-average": average // 2, "none": 0}[miss_damage]
    return miss, damage.maximum(against), damage.critical(against)


def marks(world: World, target: Entity) -> list[Mark]:
    height = altitude(world, target)
    cells = [(place, height) for place in footprint(world, target)]
    if world.get(target, Piece).kind != "unit":
        return [Mark(target, 0, cells[0], 0, world.get(target, Strength).now)]
    held, hp = zip(cells, bodies.crowd(world, target), strict=True), stats(world, target).hp
    return [Mark(target, number, cell, troops, hp) for number, (cell, troops) in enumerate(held)]


def bearing(world: World, target: Entity) -> int:
    return BEARING.get(stats(world, target).size if world.has(target, Stats) else "gargantuan", 4)


def by_mark(rolls: Iterable[Roll]) -> dict[Mark, list[Roll]]:
    found: dict[Mark, list[Roll]] = {}
    for roll in rolls:
        found.setdefault(roll.mark, []).append(roll)
    return dict(sorted(found.items()))


@lru_cache(maxsize=8192)
def square_chances(troops: int, hp: int, blows: tuple[Blow, ...]) -> dict[int, float]:
    """The chance of each loss to a square of so many troops; with none, to a unique."""
    totals, enough = {0: 1.0}, hp * (troops or 1)
    for count, amounts, chances in blows:
        grown: dict[int, float] = {}
        for each, chance in zip(amounts, chances, strict=True):
            for total, so_far in totals.items() if chance else ():
                dealt = min(enough, total + each * count)
                grown[dealt] = grown.get(dealt, 0) + so_far * chance
        totals = grown
    losses: dict[int, float] = {}
    for total, chance in totals.items():
        loss = -(-total // hp) if troops else total
        losses[loss] = losses.get(loss, 0) + chance
    return losses


def _mark_chances(mark: Mark, rolls: list[Roll]) -> dict[int, float]:
    return square_chances(mark.troops, mark.hp, tuple(roll.blow for roll in rolls))


def mean_loss(rolls: list[Roll]) -> float:
    return math.fsum(
        loss * chance for mark, own in by_mark(rolls).items() for loss, chance in _mark_chances(mark, own).items()
    )


def loss_chances(rolls: list[Roll]) -> dict[Entity, dict[int, float]]:
    """Exactly, for each target. Its squares' losses are independent, so their chances convolve."""
    found: dict[Entity, np.ndarray] = {}
    for mark, own in by_mark(rolls).items():
        chances, before = _mark_chances(mark, own), found.get(mark.target, np.ones(1))
        after = found[mark.target] = np.zeros(len(before) + max(chances))
        for loss, chance in chances.items():
            after[loss : loss + len(before)] += before * chance
    return {
        target: {int(loss): float(chances[loss]) for loss in np.flatnonzero(chances)}
        for target, chances in found.items()
    }
