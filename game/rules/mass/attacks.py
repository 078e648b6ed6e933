"""An Attack before the dice: which squares strike which, with what, and what each roll would deal."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

import numpy as np

from game.board.field import footprint
from game.engine.dice import Throw, d20, distribution
from game.engine.events import Modifier
from game.engine.names import key
from game.engine.secrets import SeenBy
from game.engine.state import Piece, Place, Strength, hostile, teams
from game.engine.world import Entity, World
from game.rules.fifth.creature import Creature, Weapon
from game.rules.fifth.damage import UNDEFENDED, Defences
from game.rules.mass import bodies
from game.rules.mass.components import (
    FEET,
    Dodging,
    Formed,
    Stats,
    altitude,
    conditions,
    host_of,
    house,
    is_up,
    stats,
    suffers,
)
from game.rules.mass.contact import distance, is_flanked, touching
from game.rules.mass.ground import Cell, ground, holders
from game.rules.mass.movement import HELD, worked_out

MULTIATTACK = "multiattack"
BEARING = {"large": 6, "huge": 8, "gargantuan": 10}  # how many can get at a unique; 4 if it is smaller
LONG_REACH, MOST_MARKS = 10, 40
Routine = tuple[Weapon, ...]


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
    average = weapon.damage.average(against)
    miss = {"average": average, "half-average": average // 2, "none": 0}[house(world).miss_damage]
    return miss, weapon.damage.maximum(against), weapon.damage.critical(against)


def marks(world: World, target: Entity) -> list[Mark]:
    cells = [(place, altitude(world, target)) for place in footprint(world, target)]
    if world.get(target, Piece).kind != "unit":
        return [Mark(target, 0, cells[0], 0, world.get(target, Strength).now)]
    held, hp = zip(cells, bodies.crowd(world, target), strict=True), stats(world, target).hp
    return [Mark(target, number, cell, troops, hp) for number, (cell, troops) in enumerate(held)]


def bearing(world: World, target: Entity) -> int:
    return BEARING.get(stats(world, target).size if world.has(target, Stats) else "gargantuan", 4)


class Aim:
    """An attacker's view of its marks, from the squares that it stands in or might."""

    def __init__(
        self,
        world: World,
        piece: Entity,
        targets: Sequence[Entity],
        stand: Sequence[Cell] | None = None,
        melee_only: bool = False,
    ) -> None:
        host = host_of(world, piece)
        self.world, self.piece, self.land, self.melee_only = world, piece, ground(world), melee_only
        self.cells = stand or [(place, altitude(world, host)) for place in footprint(world, host)]
        self.crowd = bodies.crowd(world, piece) if host == piece else [1] * len(self.cells)
        self.marks = [mark for target in targets for mark in marks(world, target)]
        self.flanked = {target for target in targets if world.has(target, Stats) and is_flanked(world, target)}
        self.lined, self.alone = world.get(piece, Formed).formation == "line", world.get(piece, Piece).kind == "hero"
        self.unseen = world.find(piece, SeenBy)
        self._near: dict[Cell, list[Mark]] = {}

    def near(self, cell: Cell) -> list[Mark]:
        if cell not in self._near:
            limit = span(stats(self.world, self.piece))
            within = [mark for mark in self.marks if distance(cell, mark.cell) <= limit]
            self._near[cell] = nsmallest(MOST_MARKS, within, key=lambda mark: distance(cell, mark.cell))
        return self._near[cell]

    def _reaches_over(self, cell: Cell, mark: Mark) -> bool:
        held, between = holders(self.world), self.land.field.between(cell[0], mark.cell[0])
        others = (other for group in between for at in group for other in held.get((at, cell[1]), ()))
        return any(other != self.piece and not hostile(self.world, self.piece, other) for other in others)

    def manner(self, weapon: Weapon, cell: Cell, mark: Mark) -> str | None:
        """How a weapon gets from a square to a mark, if it does."""
        gap = distance(cell, mark.cell)
        if weapon.reach and gap <= 1:
            return "melee"
        if self.melee_only:
            return None
        if gap == 2 and weapon.reach >= LONG_REACH and self.lined and self._reaches_over(cell, mark):
            return "melee"
        if not (weapon.range and self.world.has(mark.target, Stats)) or gap > squares_of(weapon.range[1]):
            return None
        return None if not self.land.sees(cell, mark.cell) else "long" if gap > squares_of(weapon.range[0]) else "shot"

    def _edges(self, number: int, mark: Mark, manner: str) -> Iterator[Modifier]:
        world, cell, melee = self.world, self.cells[number], manner == "melee"
        ours, theirs = suffers(world, self.piece, number * (not self.alone)), suffers(world, mark.target, mark.number)
        close = distance(cell, mark.cell) <= 1
        good = {
            "Flanked": melee and mark.target in self.flanked,
            "Hidden": self.unseen is not None and teams(world)[mark.target] not in self.unseen.teams,
            **{f"Target {name}": name != "prone" or close for name in sorted(theirs - {"frightened", "poisoned"})},
        }
        bad = {
            "Long range": manner == "long",
            "Enemy close": not melee and self._is_pressed(cell),
            "Dodging": world.has(mark.target, Dodging) and not theirs & {*HELD, "blinded"},
            "Up a wall": melee
            and mark.cell[0] in self.land.high
            and world.has(mark.target, Stats)
            and not (mark.cell[1] or cell[1] or cell[0] in self.land.high),
            "Target prone": "prone" in theirs and not close,
            **{name.capitalize(): name != "frightened" or self._sees_its_fear(cell) for name in sorted(ours)},
        }
        yield from (Modifier(label, 1) for label, holds in good.items() if holds)
        yield from (Modifier(label, -1) for label, holds in bad.items() if holds)

    def _is_pressed(self, cell: Cell) -> bool:
        known = worked_out(self.world)
        if (asked := ("pressed", teams(self.world)[self.piece], cell)) not in known:
            known[asked] = any(
                "paralysed" not in suffers(self.world, each)
                for each in touching(self.world, self.piece, [cell[0]], cell[1])
            )
        return bool(known[asked])

    def _sees_its_fear(self, cell: Cell) -> bool:
        world = self.world
        sources = (each.source for each in conditions(world, self.piece) if each.name == "frightened")
        return any(
            self.land.sees(cell, (at, altitude(world, source)))
            for source in sources
            if world.has(source, Piece) and is_up(world, source)
            for at in footprint(world, source)
        )

    def roll(self, weapon: Weapon, number: int, mark: Mark, manner: str, troops: int) -> Roll:
        world, cell = self.world, self.cells[number]
        creature = world.find(mark.target, Stats)
        cover = self.land.cover(mark.cell, cell) if creature else None
        against = (
            Modifier("AC", creature.creature.ac if creature else house(world).gate_ac),
            *([Modifier(cover, house(world).cover_bonus)] if cover else []),
        )
        miss, hit, critical = amounts(world, weapon, defences(world, mark.target))
        helpless = "paralysed" in suffers(world, mark.target, mark.number) and distance(cell, mark.cell) <= 1
        edges = tuple(self._edges(number, mark, manner))
        return Roll(
            weapon,
            cell[0],
            troops,
            mark,
            manner == "melee",
            against,
            edges,
            (miss, critical if helpless else hit, critical),
        )

    def choices(self, routine: Routine, number: int) -> dict[Mark, list[tuple[Weapon, str]]]:
        """The marks that a square could pick, each with the attacks that would reach it."""
        cell = self.cells[number]
        if "paralysed" in suffers(self.world, self.piece, number * (not self.alone)):
            return {}
        found = (
            (mark, [(weapon, how) for weapon in routine if (how := self.manner(weapon, cell, mark))])
            for mark in self.near(cell)
        )
        return {mark: blows for mark, blows in found if blows}

    def can_strike(self, routine: Routine) -> bool:
        return any(self.choices(routine, number) for number in range(len(self.cells)))

    def spread(self, routine: Routine) -> list[Roll]:
        """Each square picks the mark where it adds most to the casualties. Those with least choice pick first."""
        choices = {number: found for number in range(len(self.cells)) if (found := self.choices(routine, number))}
        loads: dict[Mark, tuple[float, float]] = {}
        picked: dict[Mark, list[list[Roll]]] = {}
        for number in sorted(choices, key=lambda number: len(choices[number])):
            alike: dict[object, tuple[float, float, float]] = {}
            best: tuple[tuple[float, float], Mark, tuple[float, float]] | None = None
            for mark, blows in choices[number].items():
                kind = (
                    mark.target,
                    tuple(blows),
                    self.land.cover(mark.cell, self.cells[number]),
                    mark.cell[0] in self.land.high,
                    mark.number * bool(conditions(self.world, mark.target)),
                )
                if kind not in alike:
                    alike[kind] = _outlook(
                        [self.roll(weapon, number, mark, how, self.crowd[number]) for weapon, how in blows]
                    )
                (low, high, hits), (least, most), cap = (
                    alike[kind],
                    loads.get(mark, (0, 0)),
                    mark.hp * (mark.troops or 1),
                )
                gain = (1 - hits) * (min(cap, least + low) - min(cap, least)) + hits * (
                    min(cap, most + high) - min(cap, most)
                )
                gain = gain / mark.hp if mark.troops else gain / 1000 / (1 + len(picked.get(mark, ())))
                if best is None or (round(gain, 6), -least - most) > best[0]:
                    best = (round(gain, 6), -least - most), mark, (least + low, most + high)
            assert best is not None
            mark, loads[best[1]] = best[1], best[2]
            picked.setdefault(mark, []).append(
                [self.roll(weapon, number, mark, how, self.crowd[number]) for weapon, how in choices[number][mark]]
            )
        groups = [
            group
            for mark, squares in picked.items()
            for group in (squares if mark.troops else [self._bearing_on(mark, squares)])
        ]
        groups = [max(groups, key=mean_loss)] if self.alone and groups else groups
        order = {cell[0]: number for number, cell in enumerate(self.cells)}
        return [roll for group in sorted(groups, key=lambda group: order[group[0].source]) for roll in group]

    def _bearing_on(self, mark: Mark, squares: list[list[Roll]]) -> list[Roll]:
        """Only so many can get at a unique, and they roll once for each attack, from their best square."""
        best = max(squares, key=lambda rolls: sum(np.dot(roll.chances, roll.each) for roll in rolls))
        able = 1 if self.alone else sum(rolls[0].troops for rolls in squares)
        return [roll._replace(troops=min(able, bearing(self.world, mark.target))) for roll in best]


def _outlook(rolls: list[Roll]) -> tuple[float, float, float]:
    """The damage if all miss, and if all hit, and the chance of a hit."""
    low, high = (sum(roll.troops * roll.each[grade] for roll in rolls) for grade in (0, 1))
    return low, high, 1 - rolls[0].chances[0]


def by_mark(rolls: Iterable[Roll]) -> dict[Mark, list[Roll]]:
    found: dict[Mark, list[Roll]] = {}
    for roll in rolls:
        found.setdefault(roll.mark, []).append(roll)
    return dict(sorted(found.items()))


def _mark_chances(mark: Mark, rolls: list[Roll]) -> dict[int, float]:
    totals, enough = {0: 1.0}, mark.hp * (mark.troops or 1)
    for roll in rolls:
        grown: dict[int, float] = {}
        for each, chance in zip(roll.each, roll.chances, strict=True):
            for total, so_far in totals.items() if chance else ():
                dealt = min(enough, total + each * roll.troops)
                grown[dealt] = grown.get(dealt, 0) + so_far * chance
        totals = grown
    losses: dict[int, float] = {}
    for total, chance in totals.items():
        losses[mark.loss(total)] = losses.get(mark.loss(total), 0) + chance
    return losses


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


def plan(world: World, piece: Entity, targets: Sequence[Entity], name: str | None = None) -> list[Roll]:
    """The rolls of an Attack. Unless one is named, it is made with whatever kills the most."""
    known = worked_out(world)
    if (
        found := known.get(
            asked := (
                "plan",
                piece,
                tuple(targets),
                name,
                world.find(piece, SeenBy),
                *(world.has(each, Dodging) for each in targets),
            )
        )
    ) is None:
        aim = Aim(world, piece, targets)
        plans = [rolls for routine in routines(stats(world, piece), name) if (rolls := aim.spread(routine))]
        found = known[asked] = max(plans, key=mean_loss) if len(plans) > 1 else next(iter(plans), [])
    assert isinstance(found, list)
    return found


def opportunity(world: World, piece: Entity, target: Entity) -> list[Roll]:
    """One melee attack, from the squares that touch."""
    aim = Aim(world, piece, [target], melee_only=True)
    return max((aim.spread((weapon,)) for weapon in stats(world, piece).attacks), key=mean_loss, default=[])
