import subprocess
import sys
import time

import pytest

from game import rules
from game.ai.captain import Captain
from game.ai.levels import LEVELS, play_on
from game.ai.player import Situation
from game.ai.worker import Thinker
from game.api import open_battle
from game.engine.state import sides
from game.files.library import bundled_scenarios
from game.study.ladder import match
from game.study.skirmish import skirmish
from tests import staging
from tests.staging import fight, piece, unit, wall

SKILLED = ["recruit", "captain"]
ROW = [(column, 7) for column in range(14)]


def orders(battle):
    return [str(step.order) for step in battle.steps[1:]]


def first_turn(battle):
    play_on(battle, {"red": "captain"})
    return orders(battle)


@pytest.mark.parametrize("book", rules.names())
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_every_rulebook_to_the_end_and_a_seed_repeats_it(book, level):
    battles = [staging.record(skirmish(rules.rulebook(book), 5, seed=2), seed=9).battle for _ in range(2)]
    for battle in battles:
        play_on(battle, {"red": level, "blue": level})
    assert battles[0].winner
    assert battles[0].steps == battles[1].steps


@pytest.mark.parametrize("name", bundled_scenarios())
def test_each_bundled_scenario_is_fought_out(name):
    battle = open_battle(name, seed=1)
    play_on(battle, dict.fromkeys(sides(battle.world), "captain"))
    assert battle.winner
    assert sum(step.order.target is not None for step in battle.steps[1:]) > 8


def test_each_level_beats_the_one_below():
    assert match("battalion", "recruit", "random", 8, seed=0, jobs=1).score >= 0.85
    assert match("battalion", "captain", "recruit", 24, seed=0, jobs=1).score >= 0.65


@pytest.mark.parametrize("level", SKILLED)
@pytest.mark.parametrize(
    "obstacle",
    [
        {"terrain": {"~": ROW[:-1]}},
        {"terrain": {"~": ROW[:-1], "=": ROW[-1:]}},
        {"structure": [wall([list(place) for place in ROW])]},
    ],
    ids=["round", "ford", "breach"],
)
def test_it_goes_round_fords_or_breaches(level, obstacle):
    battle = fight([unit("a", (2, 12))], [unit("b", (2, 1), 3)], **obstacle)
    while battle.winner is None:
        play_on(battle, {"red": level})
        if battle.winner is None:
            battle.play("pass" if battle.question else "end")
    assert "a attack b" in orders(battle)


def test_captain_gangs_up_and_does_not_waste_blows_on_the_doomed():
    battle = fight([unit("a", (2, 2)), unit("c", (3, 1))], [unit("b", (3, 2), 3), unit("d", (4, 1), 9)], [20, 20, 5])
    battle.play("a attack b", "pass")
    assert next(order for order in first_turn(battle)[2:] if "attack" in order).startswith("c attack d")


def test_captain_takes_a_broken_battalion_out_of_reach():
    battle = fight([unit("a", (4, 2), 2), unit("c", (13, 13))], [unit("b", (1, 2))])
    first_turn(battle)
    assert piece(battle, "a")["at"][0] > 5


@pytest.mark.parametrize(("abilities", "answer"), [((), "pass"), (("Careful Counterattacker",), "b counter")])
def test_captain_counters_only_when_it_pays(abilities, answer):
    battle = fight([unit("a", (2, 2), 8)], [unit("b", (3, 2), 8, *abilities)], [5, 5])
    battle.play("a attack b")
    assert str(Captain().decide(Situation.of(battle))) == answer


@pytest.mark.parametrize(
    ("ability", "enemy_at"),
    [
        ("recruiter", (3, 2)),
        ("master-recruiter", (3, 2)),
        ("clerics-might", (3, 2)),
        ("might-of-the-master-cleric", (3, 2)),
        ("commanding-presence", (3, 2)),
        ("meteor", (7, 2)),
        ("blot-out-the-sun", (7, 2)),
        ("druids-will", (8, 2)),
        ("fortifier", (8, 2)),
        ("breach-expert", (2, 12)),
    ],
)
def test_captain_uses_every_ability(ability, enemy_at):
    battle = fight(
        [unit("a", (2, 4) if ability == "breach-expert" else (2, 2), 9, ability, strength=6)],
        [unit("b", enemy_at)],
        red_side={"pro": 1, "mag": 1},
        structure=[wall([list(place) for place in ROW])],
    )
    assert any(order.startswith(f"a use {ability}") for order in first_turn(battle))


def test_the_worker_gives_the_order_that_the_player_would():
    battle, thinker = fight(blue=[unit("b", (6, 2))]), Thinker()
    try:
        for _ in range(2):
            thinker.ask("captain", Situation.of(battle), "about")
            while not (answer := thinker.poll()):
                time.sleep(0.01)
            assert answer == ("about", Captain().decide(Situation.of(battle)), "")
            battle.play(answer[1])
    finally:
        thinker.close()


def test_neither_the_worker_nor_the_api_loads_pygame():
    code = "import sys, game.cli, game.api, game.ai.worker, game.rules.battalion.book; print('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
