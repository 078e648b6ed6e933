"""The bench's timings of the computer, and of Battle for Wesnoth beside it."""

import pytest

from game.cli import bench_
from game.study import wesnoth
from game.study.ladder import unit_turns
from game.study.thinking import turn_seconds
from tests.staging import fight, unit

PRINTED = """Battle for Wesnoth
CLOCK began 1.0 20
noise
CLOCK ended 1.3 20
CLOCK began 2 10
CLOCK ended 2.3 9
CLOCK began 3 8
"""


def test_only_wesnoths_finished_turns_are_counted():
    assert wesnoth.unit_turn_ms(PRINTED) == pytest.approx(20)
    assert wesnoth.unit_turn_ms("CLOCK began 1.0 20\n") is None
    assert wesnoth.unit_turn_ms("CLOCK began 9.0 3\n" + PRINTED) == pytest.approx(20)


def test_our_fallen_units_take_no_turns_either():
    battle = fight([unit("a", (2, 2)), unit("c", (9, 9))], rounds=2)
    battle.play("gm remove c", "end", "end", "end", "end")
    assert battle.winner
    assert unit_turns(battle) == 3 + 2


def test_wesnoths_armies_are_as_large_as_ours():
    assert wesnoth.scenario(20).count("[unit]") == 40


def test_the_bench_says_when_there_is_no_wesnoth_to_compare_with(monkeypatch):
    monkeypatch.setattr(wesnoth, "program", lambda: None)
    assert "not installed" in bench_._wesnoth(1.0, 1)["note"]
    monkeypatch.setattr(wesnoth, "program", lambda: "/no/such/wesnoth")
    assert "finished no turn" in bench_._wesnoth(1.0, 1)["note"]


def test_a_level_is_timed_once_for_each_round():
    turns = turn_seconds("battalion", "general", 6, rounds=2)
    assert len(turns) == 2
    assert sum(turns) > 0
