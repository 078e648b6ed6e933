"""The rulings `unique` and `attach`, and healing."""

import pytest

from tests.rules.mass.staging import (
    HIT,
    MISS,
    alone,
    at,
    attackers,
    end_round,
    fight,
    guards,
    losses,
    lost,
    orcs,
    power,
    ready,
    refused,
    status,
    unique,
)
from tests.staging import legal, piece, play

CURE = {"name": "cure", "shape": "target", "range": 60, "heal": "2d8+3"}


def led(*more, blue=None, **fields):
    return fight([guards(**fields), unique(at=None, attached="a"), *more], blue)


@pytest.mark.parametrize(("size", "bear"), [("small", 4), ("medium", 4), ("large", 6), ("huge", 8), ("gargantuan", 10)])
def test_only_so_many_bear_on_a_unique_in_one_roll_however_many_squares_could(size, bear):
    battle = fight([guards(at=(4, 6), troops=75, formation="line")], [unique("b", (5, 5), size=size, hp=500)])
    assert losses(battle) == {4 * bear: 0.45, 7 * bear: 0.5, 13 * bear: 0.05}
    assert attackers(play(battle, "a attack b")) == ["a"]


def test_no_more_bear_on_a_unique_than_there_are_and_each_attack_has_its_roll():
    battle = fight([guards(troops=3, multiattack=["spear", "spear"])], [unique("b", (5, 5))])
    assert lost(play(battle, "a attack b", MISS, HIT)) == 3 * 4 + 3 * 7


def test_a_unique_attacks_as_one():
    assert losses(fight([unique("a")], [orcs(hp=5)])) == {1: 0.45, 2: 0.5, 3: 0.05}


def test_a_unique_at_0_is_down_and_cannot_act_or_be_attacked_or_bar_the_way():
    battle = fight([guards(), guards("c", (6, 6))], [unique("b", (5, 5), hp=5), orcs("d", (0, 0))])
    battle.play("a attack b")
    assert (battle.strength("b"), status(battle, "b"), at(battle, "b")) == (0, {"down"}, (5, 5))
    refused(battle, "c attack b")
    assert ready(play(battle, "c move 5,5", "c hold")) == ["d"]
    refused(battle, "b hold")


def test_a_team_of_none_but_the_down_is_beaten():
    assert play(fight(blue=[unique("b", (5, 5), hp=5)]), "a attack b").winner == "red"


def test_healing_raises_a_unique_who_is_down_and_he_takes_his_turn():
    battle = fight(blue=[unique("b", (5, 5), hp=15), unique("c", (5, 3), areas=[CURE])])
    play(battle, "a attack b", "c use cure b", "b attack a")
    assert (battle.strength("b"), status(battle, "b"), attackers(battle)) == (12, set(), ["a", "b"])


def test_healing_stops_at_full_and_is_only_for_uniques():
    battle = alone(unique(areas=[CURE]), unique("g", (5, 7), strength=95), guards(at=(6, 6), strength=10))
    refused(battle, "h use cure a", "unique")
    assert play(battle, "h use cure g").strength("g") == 100


def test_a_unique_who_shares_a_friends_square_may_attach_and_then_moves_with_it():
    battle = alone(guards(troops=50), unique(at=(7, 6)))
    refused(battle, "h attach a", "attach")
    play(battle, "h move 6,6", "h attach a", "a move 5,5")
    assert (piece(battle, "h")["attached"], at(battle, "h")) == ("a", (5, 5))
    refused(battle, "h move 5,4")


def test_attaching_keeps_an_unspent_action_for_the_units_turn_and_gives_no_second():
    assert attackers(play(fight([guards(), unique()]), "h attach a", "h attack b", "a attack b")) == ["h", "a"]
    refused(play(fight([guards(), unique()]), "h attack b", "h attach a"), "h attack b")
    refused(play(fight([guards(), unique()]), "h attach a"), "h detach", "attach")


def test_only_a_unique_attaches_and_only_to_a_friendly_unit():
    battle = fight([guards(), unique(), unique("g")])
    for order in "a attach h", "h attach g", "h attach b":
        refused(battle, order, "attach")


def test_an_attached_unique_takes_his_own_action_on_the_units_turn_from_any_of_its_squares():
    battle = play(led(troops=75, formation="line", blue=[orcs(at=(8, 6))]), "a attack b", "h attack b", MISS, MISS)
    assert (attackers(battle), lost(battle)) == (["a", "h"], 8)


def test_a_units_turn_waits_for_its_unique():
    battle = play(led(), "a attack b", "a move 6,6", MISS)
    assert battle.to_act == "red"
    assert play(battle, "h dodge").to_act == "blue"


def test_an_attached_unique_cannot_be_picked_while_the_unit_lives():
    battle = play(led(blue=[orcs(), orcs("c", (6, 5))]), "a hold")
    refused(battle, "b attack h")
    battle.play("b attack a")
    assert (battle.strength("a"), battle.strength("h"), legal(battle, "c attack h")) == (0, 100, True)


def test_an_area_catches_an_attached_unique():
    battle = play(led(blue=[unique("b", (5, 3), areas=[power()])]), "a hold")
    assert set(battle.odds("b use blast 5,6").losses) == {"a", "h"}


def test_a_unique_leaves_at_the_start_of_a_turn_and_not_later():
    battle = play(led(blue=[orcs(at=(0, 0))]), "h detach", "h move 6,6", "a move 4,6")
    assert (at(battle, "h"), at(battle), piece(battle, "h")["attached"]) == ((6, 6), (4, 6), None)
    refused(play(led(), "a dodge"), "h detach", "attach")


def test_a_unique_who_leaves_has_one_turn_in_that_round():
    battle = led(blue=[orcs(at=(0, 0))])
    play(battle, "a hold", "b hold", 20, "h detach", "h dash 7,6", "a hold")
    assert ready(battle) == ["b"]
    assert ready(end_round(battle)) == ["h"]
