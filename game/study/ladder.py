"""Measures the computer players: against each other, and against the clock."""

import math
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from game.ai.levels import play_on
from game.engine.battle import Battle
from game.engine.events import TurnBegan
from game.engine.rulebook import Rulebook
from game.engine.state import DRAW, Gone, round_of, troops
from game.engine.world import World
from game.files.scenarios import read_scenario
from game.rules import rulebook
from game.study.noise import wilson
from game.study.skirmish import skirmish

ARMY_SIZES = (6, 8, 12, 20)


class Match(NamedTuple):
    battles: int
    wins: int
    draws: int

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.battles

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins + self.draws / 2, self.battles)


def _fight(book: str, first: str, second: str, seed: int, number: int) -> float:
    """Battles come in pairs, on one mirrored field with the sides swapped."""
    rules, field = rulebook(book), seed + number // 2
    scenario = read_scenario(skirmish(rules, ARMY_SIZES[field % len(ARMY_SIZES)], seed=field, mirror=True))
    battle = Battle.start(rules, scenario, seed=field)
    ours, theirs = ("red", "blue") if number % 2 else ("blue", "red")
    play_on(battle, {ours: first, theirs: second})
    return 0.5 if battle.winner == DRAW else float(battle.winner == ours)


def match(book: str, first: str, second: str, battles: int, seed: int, jobs: int | None = None) -> Match:
    fight = partial(_fight, book, first, second, seed)
    if jobs == 1:
        results = list(map(fight, range(battles)))
    else:
        with ProcessPoolExecutor(jobs) as pool:
            results = list(pool.map(fight, range(battles), chunksize=4))
    return Match(battles, results.count(1), results.count(0.5))


def bench_size(rules: Rulebook, units: int) -> tuple[int, int]:
    """48x36, or the least map of that shape on which a side's units take up no more than a fifth of the ground."""
    scale = max(12, math.ceil(rules.footing * math.sqrt(5 * units / 12)))
    return 4 * scale, 3 * scale


def unit_turns(battle: Battle) -> int:
    """One for each unit that is still in the battle at its side's first turn of a round, as Wesnoth's are counted."""
    world, counted, mustered = World(), dict[tuple[int, str], int](), troops(battle.world_at(0))
    for step in battle.steps:
        world.apply(step.changes)
        for side in (event.side for event in step.events if isinstance(event, TurnBegan)):
            counted.setdefault((round_of(world), side), sum(not world.has(unit, Gone) for unit in mustered[side]))
    return sum(counted.values())


def unit_turn_ms(book: str, units: int, battles: int = 3) -> float:
    """CPU for `captain` and the rules, for each of `unit_turns`."""
    rules, seconds, turns = rulebook(book), 0.0, 0
    for seed in range(battles):
        scenario = read_scenario(skirmish(rules, units, bench_size(rules, units), seed, mirror=True), ["rounds=10"])
        battle = Battle.start(rules, scenario, seed=seed)
        began = time.process_time()
        play_on(battle, {"red": "captain", "blue": "captain"})
        seconds += time.process_time() - began
        turns += unit_turns(battle)
    return 1000 * seconds / turns
