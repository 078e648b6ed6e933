"""The rulings `initiative` and `victory`, and when a turn is over."""

import pytest

from game.engine.errors import BadInput
from game.study.script import follow
from tests.rules.mass.staging import (
    HIT,
    MISS,
    alone,
    at,
    attackers,
    end_round,
    fight,
    guards,
    lost,
    orcs,
    power,
    ready,
    refused,
    round_of,
    status,
    unique,
)
from tests.staging import play, rolls, wall

CENTRE = {"kind": "hold", "at": [[6, 7]], "points": 2}


def order_of_play(battle):
    now, went = round_of(battle), []
    while round_of(battle) == now:
        went.append(ready(battle)[0])
        battle.play(f"{went[-1]} hold")
    return "".join(went)


def test_troops_have_11_plus_dexterity_and_a_unique_rolls_once():
    battle = fight([guards(), unique(at=(0, 13), dex=14)], [orcs(dex=14), orcs("c", (0, 0), dex=8)], [10], first=None)
    assert [order_of_play(battle), order_of_play(battle), len(rolls(battle, "initiative"))] == ["bhac", "bhac", 1]


def test_with_first_that_side_goes_first_and_initiative_is_fixed_in_round_2():
    battle = fight([guards(), unique(at=(0, 13))], [orcs(dex=14)], [20])
    assert not rolls(battle, "initiative")
    assert [order_of_play(battle), order_of_play(battle)] == ["ahb", "hba"]
    assert order_of_play(fight(first="blue")) == "ba"


def test_tied_sides_alternate_in_the_order_of_the_file_each_choosing_its_unit():
    red = [guards(), guards("c", (0, 13)), guards("e", (1, 13))]
    battle = fight(red, [orcs(), orcs("d", (0, 0))], first=None)
    assert order_of_play(battle) == "abcde"
    refused(battle, "b hold", "initiative")
    refused(play(battle, "e hold"), "a hold", "initiative")
    assert round_of(play(battle, "d hold", "c hold", "b hold", "a hold")) == 3


def test_there_is_no_end():
    refused(fight(), "end", "initiative")


def test_a_turn_is_over_on_hold_or_with_nothing_left_to_spend():
    assert play(fight(), "a attack b").to_act == "red"
    assert play(fight(), "a attack b", "a hold").to_act == "blue"
    assert play(fight(), "a attack b", "a move 6,6").to_act == "blue"


def test_an_order_for_the_next_unit_ends_the_turn_but_not_one_for_any_other():
    battle = play(fight([guards(hp=1000), guards("c", (0, 13))]), "a dodge")
    refused(battle, "b attack a", "initiative")
    refused(play(battle, "c dodge"), "a move 6,6", "initiative")
    assert attackers(play(battle, "b attack a")) == ["b"]


def test_an_illegal_order_for_the_next_unit_does_not_end_the_turn():
    battle = play(fight(), "a dodge")
    refused(battle, "b move 0,0", "move")
    assert at(play(battle, "a move 6,6")) == (6, 6)


def test_an_orders_file_runs_across_a_rounds_end_with_its_dice_in_the_order_rolled():
    battle = fight([guards(hp=1000), unique(at=(6, 5))], dice=[MISS, MISS, MISS, 20, HIT, HIT])
    follow(battle, "a attack b\nh attack b\nb attack a\nh attack b  # 20 on initiative\na attack b", {}, "orders")
    assert (round_of(battle), attackers(battle), lost(battle)) == (2, list("ahbha"), 6 + 1 + 1 + 9)


def test_an_order_that_initiative_then_puts_out_of_turn_is_refused_with_its_line():
    battle = fight([guards(), unique(at=(0, 13))], dice=[20])
    with pytest.raises(BadInput, match="line 4"):
        follow(battle, "a hold\nh hold\nb dodge\na attack b", {}, "orders")


def test_a_recharge_is_rolled_before_the_order_that_ends_the_last_turn():
    battle = fight([unique("a", areas=[power(recharge="6")])], [orcs(hp=175)], [20, 6])
    assert lost(play(battle, "a use blast 5,5", "b dodge", "a use blast 5,5", 20, 6)) == 2


def test_activations_count_turns_that_were_not_held():
    assert play(fight(), "a dodge", "a move 6,6", "b hold").state()["activations"] == 1


def test_a_team_with_nothing_left_is_beaten_at_once_whatever_its_walls():
    battle = fight([guards(), guards("c", (0, 13))], [orcs(troops=1)], structure=[wall((0, 0), "gate")])
    assert play(battle, "a attack b").winner == "red"
    assert play(fight(), "concede").winner == "blue"


def test_a_team_with_a_unit_on_the_way_is_not_beaten():
    battle = play(fight(blue=[orcs(troops=1), orcs("c", (0, 0), arrives=3)]), "a attack b")
    assert (end_round(battle, 2).winner, at(battle, "c")) == (None, (0, 0))


def test_ground_is_held_by_any_square_of_a_unit_from_round_2():
    battle = end_round(alone(guards(troops=100), objective=[CENTRE]), 2)
    assert battle.winner is None
    assert end_round(battle).winner == "red"


def test_the_costlier_team_holds_the_ground_and_an_attached_unique_counts_with_his_unit():
    def winner(*more):
        zone = CENTRE | {"at": [[6, 6], [6, 5]]}
        return end_round(fight([guards(troops=26), *more], [guards("b", (6, 5), 27)], objective=[zone]), 3).winner

    assert (winner(), winner(unique(at=None, attached="a"))) == ("blue", "red")


def test_a_lone_unique_holds_ground_but_not_aloft_or_down():
    def winner(*orders, **more):
        battle = alone(guards(), unique(at=(6, 7), **more), objective=[CENTRE])
        return end_round(play(battle, *orders), 3).winner

    assert [winner(), winner(fly=30, altitude=1), winner("gm set h strength 0")] == ["red", None, None]


def test_a_unique_who_is_down_at_the_rounds_end_is_lost():
    goal = {"kind": "kill", "side": "red", "piece": "b"}
    battle = play(fight(blue=[unique("b", (5, 5), hp=5), orcs("c", (0, 0))], objective=[goal]), "a attack b")
    assert (status(battle, "b"), end_round(battle).winner) == ({"down", "objective"}, "red")


def test_a_unit_exits_when_any_of_its_squares_reaches_the_edge():
    goal = {"kind": "exit", "side": "red", "edge": "east", "count": 1}
    battle = play(alone(guards(at=(11, 6), troops=100), objective=[goal]), "a move 12,6")
    assert (at(battle), battle.winner) == (None, "red")


def test_the_limit_goes_to_the_survivor_or_else_to_the_greater_share_by_cost():
    assert end_round(fight(rounds=2, objective=[{"kind": "survive", "side": "blue"}]), 2).winner == "blue"
    assert end_round(fight(rounds=1)).winner == "draw"
    battle = fight([guards(), unique(at=(0, 13), hp=5)], rounds=1)
    assert end_round(play(battle, "gm remove h", "gm set b strength 22")).winner == "red"


def test_armies_that_cannot_meet_draw():
    battle = alone(guards(), terrain={"~": [(x, 3) for x in range(14)]})
    assert end_round(battle, 3).winner == "draw"
