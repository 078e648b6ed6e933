"""Exact odds, found by running the real rules on forks of the world for every way that the dice can fall."""

import random
from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from game.engine.agenda import HORIZON, Oracle, Question, Table, waiting
from game.engine.dice import Band, Faces, Throw, distribution
from game.engine.errors import objection
from game.engine.events import AnyEvent, Befell, Rolled
from game.engine.orders import PASS, Order
from game.engine.rolling import Boon
from game.engine.rulebook import Rulebook
from game.engine.state import Gone, Pending, Portal, Strength, prospective
from game.engine.world import Component, Entity, Slot, World

T = TypeVar("T")
MOST_RUNS = 2000
SAMPLE_RUNS, FEWEST_SAMPLES = 4000, 100
REHEARSALS = 25, 60, 200  # the odds are given after each of these


@dataclass(frozen=True)
class Odds:
    exact: bool
    losses: dict[Entity, dict[int, float]]  # the chance of each loss, for each piece, or gate (`w.gate`), at risk
    rolls: tuple[Rolled, ...]  # one example of each kind of roll that may be made, with its modifiers
    results: dict[Entity, dict[str, float]]  # the chance of each named result, such as a recoil
    harmless: frozenset[str]  # the results that are good for the piece

    def mean(self, piece: Entity | None) -> float:
        return sum(loss * chance for loss, chance in self.losses.get(piece or "", {}).items())


class _Branch(NamedTuple):
    world: World
    chance: float
    touched: dict[Slot, Component | None]
    results: frozenset[tuple[Entity, str, bool]] = frozenset()


class _Enumerator:
    """Dice that take a given turn at each throw and then always the first, noting the turns not taken."""

    def __init__(self, turns: tuple[int, ...], untried: list[tuple[int, ...]]) -> None:
        self.chance = 1.0
        self._turns, self._untried, self._thrown = turns, untried, 0

    def faces(self, throw: Throw, band: Band | None, seed: int, number: int) -> Faces:
        cases: dict[Hashable, tuple[float, Faces]] = {}
        for value, (chance, faces) in distribution(throw).items():
            case = band(value) if band else value
            so_far, example = cases.get(case, (0.0, faces))
            cases[case] = so_far + chance, example
        return self.foretell(lambda: {faces: chance for chance, faces in cases.values()})

    def foretell(self, chances: Callable[[], Mapping[T, float]]) -> T:
        cases = list(chances().items())
        if self._thrown == len(self._turns):
            self._untried += [(*self._turns, other) for other in range(1, len(cases))]
            self._turns += (0,)
        case, chance = cases[self._turns[self._thrown]]
        self._thrown += 1
        self.chance *= chance
        return case


class _Sampler:
    def __init__(self) -> None:
        self._source = random.Random(0)

    def faces(self, throw: Throw, band: Band | None, seed: int, number: int) -> Faces:
        return tuple(self._source.randint(1, throw.sides) for _ in range(throw.count))

    def foretell(self, chances: Callable[[], Mapping[T, float]]) -> T:
        cases = chances()
        return self._source.choices(list(cases), list(cases.values()))[0]


def decline(world: World, question: Question) -> Order:
    return PASS if question.optional else question.options[0]


def odds(rules: Rulebook, world: World, order: Order, oracle: Oracle = decline) -> Odds:
    """The odds of an order that has been checked. The oracle answers the questions that it raises.

    Those of an answer cover the task that asked, and not whatever else is waiting on the agenda.
    """
    work = reckon(rules, world, order, oracle)
    while True:
        if found := next(work):
            return found


def reckon(rules: Rulebook, world: World, order: Order, oracle: Oracle) -> Iterator[Odds | None]:
    """`odds` a little at a time: yields None after each run, and last the result."""
    if direct := None if world.table(Boon) and order.piece else rules.odds(world, order):
        yield direct
        return
    rolls: dict[Hashable, Rolled] = {}
    others = max(0, len(waiting(world)) - 1)
    ends = yield from _enumerate(rules, world, order, oracle, rolls, others)
    exact = ends is not None
    if ends is None:
        ends = yield from _sample(rules, world, order, oracle, SAMPLE_RUNS)
    yield _summed(world, ends, exact, tuple(rolls.values()))


def reckon_plan(rules: Rulebook, world: World, orders: Sequence[Order], oracle: Oracle) -> Iterator[Odds | None]:
    """`reckon` for orders given in one go, such as a move that draws a blow and then an attack.

    As in play, the rest are dropped wherever the dice have made the next one illegal.
    """
    first, *rest = orders
    if not rest:
        yield from reckon(rules, world, first, oracle)
        return
    rolls: dict[Hashable, Rolled] = {}
    ends = yield from _enumerate(rules, world, first, oracle, rolls, 0)
    exact, parts = ends is not None, []
    if ends is None:
        ends = yield from _sample(rules, world, first, oracle, 0)
    for end in sorted(ends, key=lambda end: -end.chance):
        table, later = Table(rules, end.world.fork(), _Sampler(), oracle), None
        table.finish()
        if not objection(rules.check, table.world, rest[0]):
            for later in reckon_plan(rules, table.world, rest, oracle):  # noqa: B007
                yield None
        so_far = _summed(world, [end._replace(chance=1)], exact, tuple(rolls.values()))
        parts.append((end.chance, so_far, later or Odds(True, {}, (), {}, frozenset())))
    yield _joined(parts)


def _joined(parts: list[tuple[float, Odds, Odds]]) -> Odds:
    """Each part has its chance, what is by then certain, and the odds of what follows."""
    every = [odds for _, so_far, later in parts for odds in (later, so_far)]
    losses: dict[Entity, dict[int, float]] = {piece: defaultdict(float) for odds in every for piece in odds.losses}
    results: dict[Entity, dict[str, float]] = defaultdict(dict)
    for weight, so_far, later in parts:
        for piece, chances in losses.items():
            for loss, chance in later.losses.get(piece, {0: 1.0}).items():
                chances[round(so_far.mean(piece)) + loss] += weight * chance
        for piece in later.results | so_far.results:
            for name, chance in (later.results.get(piece, {}) | so_far.results.get(piece, {})).items():
                results[piece][name] = results[piece].get(name, 0) + weight * chance
    rolls: dict[Hashable, Rolled] = {}
    _note_rolls([roll for odds in every for roll in odds.rolls], rolls)
    return Odds(
        all(odds.exact for odds in every),
        {piece: dict(sorted(chances.items())) for piece, chances in losses.items()},
        tuple(rolls.values()),
        dict(results),
        frozenset().union(*(odds.harmless for odds in every)),
    )


def rehearsed(rules: Rulebook, world: World, play: Callable[[Table], Iterator[None]]) -> Iterator[Odds | None]:
    """Odds that sharpen as something long is played again and again. Yields None wherever `play` pauses."""
    ends, dice = list[_Branch](), _Sampler()
    while len(ends) < REHEARSALS[-1]:
        table = Table(rules, world.fork(), dice, rules.tactics.answer)
        yield from play(table)
        ends.append(_Branch(table.world, 1, table.world.written().slots, _results(table.events)))
        if len(ends) in REHEARSALS:
            yield _summed(world, [end._replace(chance=1 / len(ends)) for end in ends], False, ())


def sampled(rules: Rulebook, world: World, order: Order, through: str) -> Odds:
    """For an order that is worth following through one task on the horizon, though that is far too long to list."""
    work = _sample(rules, world, order, decline, 0, through)
    while True:
        try:
            next(work)
        except StopIteration as done:
            return _summed(world, done.value, False, ())


def _sample(
    rules: Rulebook, world: World, order: Order, oracle: Oracle, least_runs: int, through: str = ""
) -> Generator[None, None, list[_Branch]]:
    ends, dice, runs, others = list[_Branch](), _Sampler(), 0, max(0, len(waiting(world)) - 1)
    while runs < least_runs or len(ends) < FEWEST_SAMPLES:
        table = Table(rules, world.fork(), dice, oracle)
        answer = table.begin(order)
        while answer or _unfinished(table.world, others, through):
            table.run_next(answer)
            answer, runs = None, runs + 1
            yield None
        ends.append(_Branch(table.world, 1, table.world.written().slots, _results(table.events)))
    return [end._replace(chance=1 / len(ends)) for end in ends]


def _summed(world: World, ends: list[_Branch], exact: bool, rolls: tuple[Rolled, ...]) -> Odds:
    results: dict[Entity, dict[str, float]] = defaultdict(dict)
    for end in ends:
        for piece, result, _ in sorted(end.results):
            results[piece][result] = results[piece].get(result, 0) + end.chance
    harmless = frozenset(result for end in ends for _, result, good in end.results if good)
    return Odds(exact, _losses(world, ends), rolls, dict(results), harmless)


def _results(events: list[AnyEvent]) -> frozenset[tuple[Entity, str, bool]]:
    return frozenset((event.piece, event.result, event.good) for event in events if isinstance(event, Befell))


def _unfinished(world: World, others: int, through: str = "") -> bool:
    tasks = waiting(world)
    return len(tasks) > others and (tasks[0].tag not in HORIZON or tasks[0].tag == through)


def _enumerate(
    rules: Rulebook, world: World, order: Order, oracle: Oracle, rolls: dict[Hashable, Rolled], others: int
) -> Generator[None, None, list[_Branch] | None]:
    """Every world that the order can end in, or None if there are too many. Equal worlds merge after each task."""
    start = Table(rules, world.fork(), _Sampler(), oracle)
    answer = start.begin(order)
    open_branches, ends, runs = [_Branch(start.world, 1.0, {})], [], 0
    while open_branches:
        merged: dict[Hashable, _Branch] = {}
        for branch in open_branches:
            untried: list[tuple[int, ...]] = [()]
            while untried:
                if (runs := runs + 1) > MOST_RUNS:
                    return None
                dice = _Enumerator(untried.pop(), untried)
                table = Table(rules, branch.world.fork(), dice, oracle)
                table.run_next(answer)
                _note_rolls(table.events, rolls)
                touched = branch.touched | table.world.written().slots
                results = branch.results | _results(table.events)
                same = frozenset(touched.items()), results
                earlier = merged[same].chance if same in merged else 0.0
                merged[same] = _Branch(table.world, earlier + branch.chance * dice.chance, touched, results)
                yield None
        open_branches = [branch for branch in merged.values() if _unfinished(branch.world, others)]
        ends += [branch for branch in merged.values() if not _unfinished(branch.world, others)]
    return ends


def _note_rolls(events: list[AnyEvent], rolls: dict[Hashable, Rolled]) -> None:
    for event in events:
        if isinstance(event, Rolled):
            rolls.setdefault((event.piece, event.purpose), event)


def _losses(before: World, ends: list[_Branch]) -> dict[Entity, dict[int, float]]:
    hurt = {entity for end in ends for kind, entity in end.touched if kind in (Strength, Pending)}
    found = {}
    for piece in sorted(hurt & before.table(Strength).keys() & ends[0].world.table(Strength).keys()):
        chances: dict[int, float] = defaultdict(float)
        for end in ends:
            gone = end.world.find(piece, Gone)
            left = gone.strength if gone and gone.fate == "exited" else prospective(end.world, piece)
            chances[max(0, prospective(before, piece) - left)] += end.chance
        if set(chances) != {0}:
            found[piece] = dict(sorted(chances.items()))
    for piece in sorted({entity for end in ends for kind, entity in end.touched if kind is Portal}):
        whole, chances = before.get(piece, Portal), defaultdict(float)
        for end in ends:
            chances[whole.now - end.world.get(piece, Portal).now] += end.chance
        found[f"{piece}.{whole.name}"] = dict(sorted(chances.items()))
    return found
