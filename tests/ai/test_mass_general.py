"""How `general` plays `mass`."""

import pytest

from game.ai.general import General
from game.ai.levels import play_on
from game.ai.player import Situation
from game.engine.state import Attached, Gone
from tests.ai.field_tricks import Kiter, Sitter
from tests.ai.test_mass_captain import battle_of, troops
from tests.staging import piece, wall

AXE = [{"name": "axe", "bonus": 5, "damage": "1d12+3"}]
MIDDLE = {"kind": "hold", "at": [[x, y] for x in (5, 6) for y in (5, 6)], "points": 5}


def advice(battle):
    return General().advise(Situation.of(battle))


def turn(battle):
    play_on(battle, {"red": "general"})
    return [str(step.order) for step in battle.steps[1:]]


def test_it_forms_a_line_to_reach_an_enemy_who_is_beyond_its_move():
    battle = battle_of([troops("a", (5, 9), 100, "orc", attacks=AXE)], [troops("b", (5, 5), 25, attacks=AXE)])
    assert advice(battle).why.startswith("Form Orc a in a line")
    assert turn(battle)[-1] == "a attack b" and battle.winner == "red"


def test_it_keeps_out_of_the_reach_of_a_line_that_the_enemy_could_form():
    battle = battle_of([troops("a", (5, 10), 25, "orc", attacks=AXE)], [troops("b", (5, 4), 100, "orc", attacks=AXE)])
    turn(battle)
    play_on(battle, {"blue": "general"})
    assert battle.strength("a") == 25


@pytest.mark.parametrize(("near", "far"), ["bc", "cb"])
def test_it_shoots_the_enemy_who_is_about_to_strike_a_friend(near, far):
    blue = [troops(near, (2, 5), 25, "orc", attacks=AXE), troops(far, (10, 3), 25, "orc", attacks=AXE)]
    battle = battle_of([troops("a", (8, 9), 25, "scout"), troops("d", (2, 7), 25, "berserker")], blue)
    battle.play("d hold")
    assert f"a attack {near}" in turn(battle)


def test_among_those_tied_the_one_with_a_blow_to_strike_goes_first():
    red = [troops("a", (5, 8), 25, "zombie"), troops("c", (9, 12), 25, "scout")]
    assert advice(battle_of(red, [troops("b", (5, 4), 25)])).order.piece == "c"


def test_a_unique_on_foot_takes_shelter_in_a_unit():
    red = [
        {"id": "h", "type": "fighter-9", "unique": True, "at": [5, 11]},
        troops("a", (6, 11), 25, "commoner", speed=0),
    ]
    battle = battle_of(red, [troops("b", (5, 2), 25, "scout")])
    turn(battle)
    assert battle.world.get("h", Attached).unit == "a"


def test_it_breaks_a_gate_to_get_at_the_garrison():
    walls = [wall([[x, 6] for x in range(14) if x != 5], side="blue"), wall((5, 6), "gate", "blue", "g")]
    battle = battle_of([troops("a", (5, 9), 6, "hill-giant")], [troops("b", (5, 1), 9, "commoner")], structure=walls)
    play_on(battle, {"red": "general", "blue": Sitter()})
    assert battle.world.has("g", Gone) and battle.winner == "red"


@pytest.mark.parametrize("objective", [[], [MIDDLE]])
def test_it_does_not_wait_out_a_battle_that_it_would_lose_or_draw(objective):
    red, blue = [troops("a", (5, 11), 9, "commoner")], [troops("b", (5, 5), 9, "commoner")]
    battle = battle_of(red, blue, rounds=15, objective=objective)
    play_on(battle, {"red": "general", "blue": Sitter()})
    assert battle.strength("a") < 9 or battle.strength("b") < 9


def test_it_keeps_the_ground_rather_than_chase_a_faster_enemy():
    battle = battle_of([troops("a", (5, 9), 50, "zombie")], [troops("b", (9, 2), 2, "worg")], objective=[MIDDLE])
    play_on(battle, {"red": "general", "blue": Kiter()})
    assert battle.winner == "red" and piece(battle, "b")["strength"] == 2
