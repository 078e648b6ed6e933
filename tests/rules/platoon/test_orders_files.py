"""Orders and dice as a player gives them to `wartable run`."""

import json

import pytest
from click.testing import CliRunner

from game.cli import wartable
from game.study.skirmish import as_toml
from tests.rules.platoon.staging import general, illegal, scenario, unit


@pytest.fixture
def run(tmp_path):
    def run(written, *orders, dice="1"):
        path = tmp_path / "case.toml"
        path.write_text(as_toml(written), encoding="utf-8")
        words = ["run", str(path), "--orders", "-", "--dice", dice, "--json"]
        return CliRunner().invoke(wartable, words, input="\n".join(orders), catch_exceptions=False)

    return run


def test_a_withdrawal_and_an_advance_are_answered_by_the_next_lines(run):
    written = scenario(blue=[unit("b", (5, 5), "light-infantry")])
    pieces = json.loads(run(written, "a attack b", "b withdraw 4", "a advance", dice="18,18").stdout)["pieces"]
    assert (pieces["a"]["at"], pieces["b"]["at"][1], pieces["b"]["strength"]) == ([5, 5], 1, 6)


def test_a_withdrawal_that_the_next_line_does_not_answer_is_declined(run):
    written = scenario(blue=[unit("b", (5, 5), "light-infantry")])
    assert json.loads(run(written, "a attack b", "end", dice="18,18").stdout)["pieces"]["b"]["strength"] == 4


def test_a_spell_takes_its_save_and_then_its_shock_from_the_dice(run):
    written = scenario([general("g", (5, 7), "mage", spells=["Fireball"]), unit("a", (0, 9))])
    victim = json.loads(run(written, "g cast Fireball b", dice="3,3,3").stdout)["pieces"]["b"]
    assert (victim["strength"], victim["at"][1]) == (3, 3)


def test_an_illegal_order_or_army_exits_with_its_rule(run):
    result = run(scenario(), "a march 5,8")
    assert (result.exit_code, "move.threat" in result.stderr) == (2, True)
    result = run(scenario([general("g", (5, 7), "lieutenant"), unit("a", (5, 6))]))
    assert (result.exit_code, "needs level 5, and he has 3" in result.stderr) == (2, True)


def test_a_typo_in_a_unit_brings_no_false_complaints_about_its_army():
    message = illegal([general("g", None, attached="a"), unit("a", (5, 6), trops=30)])
    assert ("trops" in message, len(message.splitlines())) == (True, 1)
