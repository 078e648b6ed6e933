"""The rulings `move` and `fly`, and leaving an enemy's touch."""

import pytest

from tests.rules.mass.staging import (
    BOW,
    MISS,
    SPEAR,
    alone,
    archers,
    at,
    attackers,
    end_round,
    fight,
    guards,
    lost,
    orcs,
    refused,
    squares,
)
from tests.staging import legal, piece, play


@pytest.mark.parametrize(("speed", "steps"), [(5, 1), (30, 1), (40, 1), (45, 2), (60, 2), (74, 2), (75, 3)])
def test_squares_a_turn_are_speed_over_30_to_the_nearest_and_a_dash_doubles_them(speed, steps):
    battle = alone(guards(at=(0, 13), speed=speed))
    assert legal(battle, f"a move {steps},{13 - steps}")
    refused(battle, f"a move {steps + 1},13", "move")
    battle.play("a dash")
    refused(battle, f"a move {2 * steps + 1},13", "move")
    assert at(play(battle, f"a move {2 * steps},13")) == (2 * steps, 13)


@pytest.mark.parametrize("letter", "bmM=tf")
def test_infantry_must_dash_into_difficult_ground(letter):
    battle = alone(guards(), terrain={letter: [(5, 5)]})
    refused(battle, "a move 5,5", "move")
    assert at(play(battle, "a dash", "a move 5,5")) == (5, 5)


@pytest.mark.parametrize("letter", "~F#B")
def test_nobody_walks_into_impassable_ground(letter):
    assert "impassable" in refused(alone(guards(), terrain={letter: [(5, 5)]}), "a dash 5,5")


def test_hills_and_the_way_out_of_difficult_ground_cost_nothing_more():
    assert legal(alone(guards(), terrain={"H": [(5, 5)], "m": [(5, 6)]}), "a move 5,5")


def test_a_step_costs_two_if_any_square_newly_entered_is_difficult():
    assert not legal(alone(guards(troops=100), terrain={"b": [(6, 5)]}), "a move 5,5")
    assert legal(alone(guards(troops=100), terrain={"b": [(6, 6)]}), "a move 5,5")


def test_a_move_may_be_split_around_the_action():
    battle = play(fight([archers(at=(5, 9), speed=60)]), "a move 5,8", "a attack b", "a move 5,9", MISS, MISS)
    assert (at(battle), lost(battle), battle.to_act) == ((5, 9), 6, "blue")


def test_a_dash_may_come_after_the_first_step_and_is_the_action():
    battle = play(fight([guards(at=(5, 8))]), "a move 5,7", "a dash", "a move 5,6")
    assert at(battle) == (5, 6)
    refused(battle, "a attack b")


def test_friends_are_passed_as_difficult_ground_and_enemies_not_at_all():
    lane = {"~": [(x, 5) for x in range(14) if x != 5]}
    battle = alone(guards(speed=60), guards("c", (5, 5)), terrain=lane)
    assert [legal(battle, order) for order in ("a move 5,5", "a move 5,4", "a dash 5,4")] == [False, False, True]
    refused(fight([guards(speed=120)], terrain=lane), "a dash 5,4", "move")


def test_there_is_no_squeezing_between_two_barred_squares():
    assert not legal(alone(guards(), terrain={"~": [(5, 5), (6, 6)]}), "a move 6,5")
    assert legal(alone(guards(), terrain={"~": [(5, 5)]}), "a move 6,5")


def test_a_flyer_spends_a_step_for_each_square_up_or_down():
    battle = alone(guards(fly=90))
    refused(battle, "a fly 5,4 2")
    assert piece(play(battle, "a fly 5,5 2"), "a")["altitude"] == 2
    assert not legal(alone(guards(fly=60, altitude=2)), "a fly 5,5 0")
    refused(alone(guards()), "a fly 5,6 1", "fly")


def test_a_flyer_ignores_what_is_below_but_needs_room_to_land():
    battle = fight([guards(at=(5, 7), fly=90, altitude=2)], terrain={"#": [(5, 6)]})
    assert not legal(battle, "a fly 5,6 0")
    assert not legal(battle, "a dash 5,5 0")
    assert squares(play(battle, "a fly 5,5 2")) == squares(battle, "b")


@pytest.mark.parametrize(("height", "touches"), [(1, True), (2, False)])
def test_distance_is_the_greatest_of_the_three_axes(height, touches):
    assert legal(fight(blue=[orcs(at=(6, 5), fly=30, altitude=height)]), "a attack b") == touches


def test_a_hill_is_no_vertical_distance():
    assert legal(fight(terrain={"H": [(5, 5)]}), "a attack b")


def test_leaving_an_enemys_touch_gives_it_an_attack_unasked():
    battle = play(fight(), "a move 5,7", MISS)
    assert (lost(battle, "a"), battle.question) == (20, None)


def test_sliding_along_an_enemy_or_disengaging_gives_it_none():
    assert not attackers(play(fight(), "a move 6,6"))
    assert not attackers(play(fight(), "a disengage", "a move 5,7"))


def test_an_opportunity_attack_is_one_melee_attack_from_the_squares_that_touched():
    line = orcs(at=(7, 5), troops=100, formation="line", attacks=[SPEAR, BOW], multiattack=["spear", "spear"])
    assert attackers(play(fight([guards(at=(4, 6), hp=1000)], [line]), "a move 4,7")) == ["b", "b"]
    assert not attackers(play(fight(blue=[archers("b", (5, 5))]), "a move 5,7"))


def test_a_unit_has_one_opportunity_attack_a_round_and_keeps_its_action():
    battle = fight([guards(hp=1000), guards("c", (5, 4), hp=1000), guards("d", (4, 5), hp=1000)])
    assert attackers(play(battle, "a move 5,7", "c move 5,3", "d hold", "b attack d")) == ["b", "b"]
    assert attackers(play(end_round(battle), "d move 3,5")) == ["b"] * 3


def test_flying_up_out_of_touch_gives_an_opportunity_attack():
    assert attackers(play(fight([guards(fly=60, hp=1000)]), "a fly 5,6 2")) == ["b"]
