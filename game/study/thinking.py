"""How long a level of the computer takes over the turn of a whole army."""

import time
from collections import defaultdict

from game.ai.levels import LEVELS, USUAL
from game.ai.player import Situation
from game.engine.battle import Battle
from game.engine.state import round_of
from game.files.scenarios import read_scenario
from game.rules import rulebook
from game.study.ladder import bench_size
from game.study.skirmish import skirmish


def turn_seconds(book: str, level: str, units: int, rounds: int) -> list[float]:
    """CPU for all of one side's decisions in each round of a mirrored battle against the usual level."""
    rules, seconds = rulebook(book), defaultdict[int, float](float)
    scenario = read_scenario(skirmish(rules, units, bench_size(rules, units), 0, mirror=True), [f"rounds={rounds}"])
    battle, players = Battle.start(rules, scenario, seed=0), {"red": LEVELS[level](), "blue": LEVELS[USUAL]()}
    while side := battle.to_act:
        began = time.process_time()
        order = players[side].decide(Situation.of(battle))
        seconds[round_of(battle.world)] += (time.process_time() - began) * (side == "red")
        battle.play(order)
    return [spent for number, spent in seconds.items() if number]
