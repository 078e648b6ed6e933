"""What makes a battle an assault: its deployment, its morale and its end."""

import pytest

from game.engine.state import Side
from tests.rules.platoon.siege.staging import COURTYARD, attacker, fort, garrison, rounds_pass, siege, spot, wrong
from tests.rules.platoon.staging import FIRM, end_round, refused, unit
from tests.staging import play, rolls


def test_the_attacker_deploys_in_48_by_6_and_the_defender_in_48_by_14():
    battle = siege(map={"size": [60, 36]})
    assert [battle.world.get(side, Side).zone for side in ("red", "blue")] == [((6, 30), (53, 35)), ((6, 0), (53, 13))]


def test_the_defender_deploys_first_without_a_roll_and_on_his_own_stories():
    battle = siege(red=[attacker(at=None)], blue=[unit("b", None)])
    assert (battle.to_act, rolls(battle, "for deployment")) == ("blue", [])
    assert spot(play(battle, "b place 5,5 story 2"), "b") == (5, 5, 2)


def test_the_attacker_does_not_deploy_in_the_defenders_structures():
    battle = siege([fort(at=(5, 11))], [attacker(at=None)])
    assert refused(battle, "a place 5,11", "deployment")


def test_the_defender_wins_after_round_25():
    battle = rounds_pass(siege(), 24)
    assert (battle.winner, end_round(battle).winner) == (None, "blue")


@pytest.mark.parametrize(
    "more",
    [
        {"rules": {"battle": "pitched"}},
        {"forts": [fort("low-wall")]},
        {"forts": [fort("siege-tower")]},
        {"forts": [fort(), fort(at=(9, 9), id="v", side="red")], "rounds": 20},
    ],
)
def test_a_battle_is_no_assault_unless_one_team_holds_the_fortifications(more):
    assert rounds_pass(siege(**more), 20).winner == "draw"


@pytest.mark.parametrize("forts", [[], [fort(), fort(at=(9, 9), id="v", side="red")]])
def test_an_assault_with_no_defender_is_refused(forts):
    assert "all held by one team" in wrong(forts, rules={"battle": "assault"})


def test_the_attacker_wins_with_more_units_inside_at_three_end_phases_in_a_row():
    battle = rounds_pass(siege(red=[attacker(at=(5, 3))], terrain=COURTYARD), 2)
    end_round(play(battle, "gm move s0 8,2"))
    assert rounds_pass(play(battle, "gm move s0 0,0"), 2).winner is None
    assert end_round(battle).winner == "red"


@pytest.mark.parametrize(("ours", "theirs", "winner"), [(1, 3, "red"), (2, 4, "red"), (1, 2, None), (3, 4, None)])
def test_stories_1_and_2_count_as_inside(ours, theirs, winner):
    battle = siege([fort("square-tower-40")], [garrison(ours, id="a")], [garrison(theirs)])
    assert rounds_pass(battle, 3).winner == winner


def test_heroes_and_those_in_a_siege_tower_do_not():
    red = [garrison(1, id="a", at=(5, 6)), unit("h", (5, 3), "captain")]
    battle = siege([fort(), fort("siege-tower", (5, 6), "t", "red")], red, terrain=COURTYARD)
    assert rounds_pass(battle, 4).winner is None


def test_only_the_defender_cannot_retreat_and_has_plus_2_on_morale():
    battle = play(siege(blue=[garrison()]), "gm remove r0", "gm remove r1", "gm remove s0", "gm remove s1")
    end_round(battle, *FIRM * 4)
    found = {roll.piece: sum(part.value for part in roll.modifiers) for roll in rolls(battle, "morale")}
    assert found == {"a": -2, "r2": -2, "b": 0, "s2": 0}
