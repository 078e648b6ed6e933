"""Which squares of an attacker can strike which, with what, and under which modifiers."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from game.board.field import footprint
from game.engine.events import Modifier
from game.engine.secrets import SeenBy
from game.engine.state import Piece, host_of, hostile, teams
from game.engine.world import Entity, World
from game.rules.fifth.creature import Weapon
from game.rules.mass import bodies
from game.rules.mass.attacks import (
    LONG_REACH,
    Mark,
    Roll,
    Routine,
    amounts,
    bearing,
    defences,
    marks,
    mean_loss,
    routines,
    span,
    squares_of,
)
from game.rules.mass.components import Dodging, Formed, Stats, altitude, conditions, house, is_up, stats, suffers
from game.rules.mass.contact import distance, is_flanked, is_menaced_from
from game.rules.mass.ground import Cell, ground, holders
from game.rules.mass.movement import HELD, worked_out
from game.rules.mass.spreading import Option, Spreader

# With more than MOST_MARKS in range, a square weighs a few of the nearest and a few of the least struck.
MOST_MARKS, FEW_MARKS, MOST_TRIED = 40, 3, 200
Ways = tuple[tuple[Weapon, str], ...]  # the attacks that reach a mark, each with its manner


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
        height = altitude(world, host)
        self.cells = stand or [(place, height) for place in footprint(world, host)]
        self.crowd = bodies.crowd(world, piece) if host == piece else [1] * len(self.cells)
        self.marks = [mark for target in targets for mark in marks(world, target)]
        self.lined, self.alone = world.get(piece, Formed).formation == "line", world.get(piece, Piece).kind == "hero"
        self.unseen = world.find(piece, SeenBy)
        self.span = span(stats(world, piece)) if not melee_only else 1
        self.many = len(self.marks) > MOST_MARKS
        self._axes = (
            np.array([(*mark.cell[0], mark.cell[1]) for mark in self.marks], np.int32).T.copy() if self.many else None
        )
        self._near: dict[Cell, Sequence[int]] = {}
        self._made: dict[tuple[Weapon, int, Mark, str], Roll] = {}
        bearings = {target: 1 if self.alone else bearing(world, target) for target in targets}
        self._bearings = [bearings[mark.target] for mark in self.marks]
        self._box = bodies.box_of(tuple(mark.cell[0] for mark in self.marks)) if self.marks else (0, 0, 0, 0)

    def near(self, cell: Cell) -> Sequence[int]:
        """The marks within its longest range, by their index, the nearest first."""
        if cell not in self._near:
            if bodies.off(cell[0], self._box) > self.span:
                self._near[cell] = ()
            elif self._axes is None:
                within = (index for index, mark in enumerate(self.marks) if distance(cell, mark.cell) <= self.span)
                self._near[cell] = sorted(within, key=lambda index: math.dist(cell[0], self.marks[index].cell[0]))
            else:
                gaps = np.abs(self._axes - np.array([*cell[0], cell[1]], np.int32)[:, None])
                found = np.flatnonzero(gaps.max(axis=0) <= self.span)
                self._near[cell] = found[np.argsort((gaps[:, found] ** 2).sum(axis=0), kind="stable")].tolist()
        return self._near[cell]

    def _reaches_over(self, cell: Cell, mark: Mark) -> bool:
        held, between = holders(self.world), self.land.field.between(cell[0], mark.cell[0])
        others = (other for group in between if len(group) == 1 for other in held.get((group[0], cell[1]), ()))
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
        hidden = self.unseen is not None and teams(world)[mark.target] not in self.unseen.teams
        good = {"Flanked": melee and self._is_flanked(mark.target), "Hidden": hidden}
        for name in sorted(theirs - {"frightened", "poisoned"}) if theirs else ():
            good[f"Target {name}"] = name != "prone" or close
        bad = {
            "Long range": manner == "long",
            "Enemy close": not melee and self._is_pressed(cell),
            "Dodging": world.has(mark.target, Dodging) and not hidden and not theirs & {*HELD, "blinded"},
            "Up a wall": melee
            and mark.cell[0] in self.land.high
            and world.has(mark.target, Stats)
            and not (mark.cell[1] or cell[1] or cell[0] in self.land.high),
            "Target prone": "prone" in theirs and not close,
        }
        for name in sorted(ours):
            bad[name.capitalize()] = name != "frightened" or self._sees_its_fear(cell)
        yield from (Modifier(label, 1) for label, holds in good.items() if holds)
        yield from (Modifier(label, -1) for label, holds in bad.items() if holds)

    def _is_flanked(self, target: Entity) -> bool:
        known = worked_out(self.world)
        if (asked := ("flanked", target)) not in known:
            known[asked] = self.world.has(target, Stats) and is_flanked(self.world, target)
        return bool(known[asked])

    def _is_pressed(self, cell: Cell) -> bool:
        known = worked_out(self.world)
        if (asked := ("pressed", teams(self.world)[self.piece], cell)) not in known:
            about = cell[0], *self.land.field.around(cell[0])
            known[asked] = any(is_menaced_from(self.world, self.piece, place, cell[1]) for place in about)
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

    def _reached(self, routine: Routine, number: int, among: Sequence[int]) -> Iterator[tuple[int, Ways]]:
        cell = self.cells[number]
        suffering = suffers(self.world, self.piece, number * (not self.alone))
        if "paralysed" in suffering or (self.melee_only and "blinded" in suffering):  # it must see an opportunity
            return
        for index in among[:MOST_TRIED]:
            mark = self.marks[index]
            if ways := tuple((weapon, how) for weapon in routine if (how := self.manner(weapon, cell, mark))):
                yield index, ways

    def can_strike_from(self, routine: Routine, number: int) -> bool:
        return bool(self.near(self.cells[number])) and any(
            self._reached(routine, number, self._within(routine, number))
        )

    def can_strike(self, routine: Routine) -> bool:
        return any(self.can_strike_from(routine, number) for number in range(len(self.cells)))

    def _within(self, routine: Routine, number: int) -> Sequence[int]:
        cell = self.cells[number]
        if any(weapon.range for weapon in routine):
            return self.near(cell)
        if bodies.off(cell[0], self._box) > 2:
            return ()
        return [index for index in self.near(cell)[:MOST_MARKS] if distance(cell, self.marks[index].cell) <= 2]

    def _choices(self, routine: Routine, number: int, struck: Sequence[int]) -> dict[int, Ways]:
        if not (near := self._within(routine, number)):
            return {}
        if len(near) <= MOST_MARKS:
            return dict(self._reached(routine, number, near))
        if not (nearest := dict(islice(self._reached(routine, number, near), FEW_MARKS))):
            return {}
        freshest = sorted(near, key=struck.__getitem__)
        return nearest | dict(islice(self._reached(routine, number, freshest), FEW_MARKS))

    def _rolls(self, number: int, mark: Mark, ways: Ways) -> list[Roll]:
        rolls = []
        for weapon, how in ways:
            if (asked := (weapon, number, mark, how)) not in self._made:
                self._made[asked] = self.roll(weapon, number, mark, how, self.crowd[number])
            rolls.append(self._made[asked])
        return rolls

    def _options(self, number: int, choices: Mapping[int, Ways]) -> dict[int, Option]:
        """Marks that differ in nothing that modifies a roll share one working."""
        alike: dict[object, Option] = {}
        found, cell = {}, self.cells[number]
        for index, ways in choices.items():
            mark = self.marks[index]
            kind = (
                mark.target,
                tuple((weapon.name, how) for weapon, how in ways),
                self.land.cover(mark.cell, cell),
                mark.cell[0] in self.land.high,
                bool(conditions(self.world, mark.target)) and distance(cell, mark.cell) <= 1,
                *sorted(suffers(self.world, mark.target, mark.number)),
            )
            if kind not in alike:
                alike[kind] = tuple(roll.blow for roll in self._rolls(number, mark, ways))
            found[index] = alike[kind]
        return found

    def spread(self, routine: Routine) -> list[Roll]:
        """The rolls, square by square, with the marks that kill the most. Those with least choice pick first."""
        spreader = Spreader(self.marks, self._bearings)
        choices: dict[int, dict[int, Ways]] = {}
        in_range = {number: len(near) for number, cell in enumerate(self.cells) if (near := self.near(cell))}
        for number in sorted(in_range, key=in_range.__getitem__):
            if found := self._choices(routine, number, spreader.struck):
                choices[number] = found
                spreader.add(number, self._options(number, found))
        if not choices:
            return []
        groups: list[list[Roll]] = []
        for index, numbers in spreader.picked.items():
            mark = self.marks[index]
            squares = [self._rolls(number, mark, choices[number][index]) for number in sorted(numbers)]
            groups += squares if mark.troops else [self._bearing_on(mark, squares)]
        groups = [max(groups, key=mean_loss)] if self.alone and groups else groups
        order = {cell[0]: number for number, cell in enumerate(self.cells)}
        return [roll for group in sorted(groups, key=lambda group: order[group[0].source]) for roll in group]

    def _bearing_on(self, mark: Mark, squares: list[list[Roll]]) -> list[Roll]:
        """Only so many can get at a unique, and they roll once for each attack, from their best square."""
        best = max(squares, key=lambda rolls: sum(np.dot(roll.chances, roll.each) for roll in rolls))
        able = 1 if self.alone else sum(rolls[0].troops for rolls in squares)
        return [roll._replace(troops=min(able, bearing(self.world, mark.target))) for roll in best]


def plan(world: World, piece: Entity, targets: Sequence[Entity], name: str | None = None) -> list[Roll]:
    """The rolls of an Attack. Unless one is named, it is made with whatever kills the most.

    An attack that is part of a Multiattack is not tried alone.
    """
    known = worked_out(world)
    dodging = tuple(world.has(each, Dodging) for each in targets)
    if (found := known.get(asked := ("plan", piece, tuple(targets), name, world.find(piece, SeenBy), dodging))) is None:
        aim = Aim(world, piece, targets)
        ways = routines(stats(world, piece), name)
        fullest = (way for way in ways if len(way) > 1 or not any(way[0] in other for other in ways if len(other) > 1))
        plans = [rolls for routine in fullest if (rolls := aim.spread(routine))]
        found = known[asked] = max(plans, key=mean_loss) if len(plans) > 1 else next(iter(plans), [])
    assert isinstance(found, list)
    return found


def opportunity(world: World, piece: Entity, target: Entity) -> list[Roll]:
    """One melee attack, from the squares that touch."""
    aim = Aim(world, piece, [target], melee_only=True)
    return max((aim.spread((weapon,)) for weapon in stats(world, piece).attacks), key=mean_loss, default=[])
