"""Attacks, withdrawal and advance. Each test is named for its ruling."""

import pytest

from tests.rules.platoon.staging import (
    FAILS,
    FIRM,
    HIT,
    MISS,
    alone,
    at,
    attackers,
    bonus,
    casting,
    end_round,
    fight,
    general,
    lost,
    needs,
    refused,
    status,
    unit,
)
from tests.staging import legal, play, rolls

SKIRMISHERS = [unit("b", (5, 5), "light-infantry")]
SHAKEN = [unit("b", (5, 5), strength=4)]
RECOIL = HIT, MISS, 3, 3  # one hit leaves it at half strength, and 6 - 2 is a recoil


def test_act_list_allows_one_action():
    refused(play(fight(), "a attack b", MISS, MISS), "a defend", "act.list")


def test_atk_target_of_missiles_is_in_the_front_arc_in_range_and_clear_of_friends():
    blue = [unit("b", (5, 2)), unit("c", (9, 6)), unit("d", (5, 1)), unit("e", (2, 3))]
    battle = fight([unit("a", (5, 6), "light-infantry"), unit("f", (1, 3))], blue)
    assert legal(battle, "a shoot b")
    assert "front arc" in refused(battle, "a shoot c", "atk.target")
    assert "range is 4" in refused(battle, "a shoot d", "atk.target")
    assert "adjacent" in refused(battle, "a shoot e", "atk.target")


def test_atk_target_is_one_not_yet_attacked_if_there_is_any():
    red = [unit("a", (6, 6)), unit("c", (5, 6))]
    battle = play(fight(red, [unit("b", (5, 5)), unit("d", (4, 5))]), "a attack b", MISS, MISS)
    refused(battle, "c attack b", "atk.target")
    assert legal(play(fight(red), "a attack b", MISS, MISS), "c attack b")


def test_atk_throw_hits_on_the_throw_plus_ac_for_a_point_each():
    assert [lost(play(fight(), "a attack b", *dice), "b") for dice in [(16, 16), (17, 16), (17, 20)]] == [0, 1, 2]
    assert fight().odds("a attack b").losses["b"] == pytest.approx({0: 0.64, 1: 0.32, 2: 0.04})


def test_atk_throw_always_hits_on_20_and_misses_on_1():
    assert lost(play(fight(blue=[unit("b", (5, 5), "dragon-turtles")]), "a attack b", 20, 19), "b") == 1
    assert (
        lost(
            play(
                fight([unit("a", (5, 6), "dragon-turtles")], [unit("b", (5, 5), "zombies")]), "a attack b", 1, 1, 1, 2
            ),
            "b",
        )
        == 1
    )


@pytest.mark.parametrize(("facing", "need"), [("s", 17), ("se", 15), ("ne", 13), ("n", 13), ("nw", 15), ("sw", 17)])
def test_atk_mods_for_flank_and_rear(facing, need):
    assert needs(fight(blue=[unit("b", (5, 5), facing=facing)]), "a attack b") == need


def test_atk_mods_for_charging_height_and_disorder():
    assert needs(fight([unit("a", (5, 8))]), "a charge b") == 15
    assert needs(fight(terrain={"H": [(5, 6)]}), "a attack b") == 16
    assert needs(play(fight([unit("a", (5, 6)), unit("c", (6, 6))]), "a attack b", HIT, MISS), "c attack b") == 15


@pytest.mark.parametrize(("dice", "loss"), [((14, 14), 0), ((15, 14), 2), ((15, 15), 3)])
def test_atk_charge_deals_a_point_more_if_it_hits_at_all(dice, loss):
    battle = play(fight([unit("a", (5, 8))]), "a charge b", *dice, *FIRM)
    assert (lost(battle, "b"), status(battle, "a")) == (loss, {"disordered"})


def test_example_heavy_cavalry_can_wipe_out_a_unit_in_one_charge():
    battle = play(fight([unit("a", (5, 9), "heavy-cavalry")]), "a charge b", *[15] * 5)
    assert (lost(battle, "b"), at(battle, "b")) == (6, None)


def test_example_charging_foot_can_shock_a_fresh_unit_and_standing_foot_cannot():
    assert len(rolls(play(fight([unit("a", (5, 8))]), "a charge b", HIT, HIT, *FIRM), "shock")) == 1
    assert rolls(play(fight(), "a attack b", HIT, HIT), "shock") == []


def test_atk_order_is_throws_withdrawal_losses_shock_and_advance():
    battle = play(fight(blue=[unit("b", (5, 5), "light-infantry", strength=4)]), "a attack b", HIT, HIT, *FIRM)
    assert (battle.question.kind, battle.strength("b")) == ("withdraw", 4)
    battle.play("b withdraw 2")
    assert (battle.question.kind, battle.strength("b"), bonus(rolls(battle, "shock")[0])) == ("advance", 3, -3)


def test_atk_order_never_takes_attacks_away_for_damage():
    assert lost(play(fight([unit("a", (5, 6), strength=1)]), "a attack b", HIT, HIT), "b") == 2


def facing_ready(red, blue="heavy-infantry"):
    return play(fight(red, [unit("b", (5, 5), blue)], first="blue"), "b ready", "end")


def test_atk_ready_strikes_first_and_once():
    battle = facing_ready([unit("a", (5, 6)), unit("c", (6, 6))])
    assert attackers(play(battle, "a attack b", "c attack b", *[MISS] * 6)) == ["b", "a", "c"]


def test_atk_ready_answers_a_move_that_ends_in_front_but_nothing_from_the_flank():
    assert attackers(play(facing_ready([unit("a", (5, 8))]), "a march 5,6", MISS, MISS)) == ["b"]
    battle = play(facing_ready([unit("a", (4, 5), facing="ne")]), "a attack b", HIT, MISS)
    assert (attackers(battle), status(battle, "b")) == (["a"], {"disordered"})


def test_atk_ready_shoots_back():
    assert attackers(play(facing_ready([unit("a", (5, 9), "crossbowmen")], "bowmen"), "a shoot b", *[MISS] * 4)) == [
        "b",
        "a",
    ]


@pytest.mark.parametrize(("type", "loss"), [("heavy-infantry", 2), ("skeletons", 1)])
def test_atk_ready_spears_deal_a_point_more_to_a_charge(type, loss):
    assert lost(play(facing_ready([unit("a", (5, 8))], type), "a charge b", HIT, MISS, MISS, MISS), "a") == loss


def test_atk_ready_costs_a_displaced_enemy_its_attack():
    battle = play(facing_ready([unit("a", (5, 6), strength=4)]), "a attack b", "pass", *RECOIL)
    assert (attackers(battle), at(battle, "a")[1]) == (["b"], 8)


def test_atk_ready_is_not_for_the_disordered():
    assert status(play(alone(terrain={"m": [(5, 5)]}), "a march 5,5", "a ready"), "a") == {"disordered"}


def test_atk_defend_gives_two_ac_to_the_front_and_two_on_shock_until_displaced():
    battle = play(fight([unit("a", (5, 6)), unit("c", (4, 5), facing="ne")], SHAKEN, first="blue"), "b defend", "end")
    assert (needs(battle, "a attack b"), needs(battle, "c attack b")) == (19, 15)
    play(battle, "a attack b", HIT, MISS, 3, 3)
    assert (bonus(rolls(battle, "shock")[0]), status(battle, "b")) == (0, {"disordered"})


def test_disorder_cause_is_damage_and_it_lasts_until_activation():
    assert status(play(fight(), "a attack b", MISS, MISS), "b") == set()
    battle = end_round(play(fight(), "a attack b", HIT, MISS))
    assert status(battle, "b") == {"disordered"}
    assert status(play(battle, "end", "b hold"), "b") == set()


@pytest.mark.parametrize(
    ("answer", "row", "loss"), [("b withdraw 4", 1, 0), ("b withdraw 3", 2, 1), ("b withdraw 2", 3, 1), ("pass", 5, 2)]
)
def test_withdraw_rule_cancels_a_point_for_two_whole_hexes(answer, row, loss):
    battle = play(fight(blue=SKIRMISHERS), "a attack b", answer, HIT, HIT)
    assert (at(battle, "b")[1], lost(battle, "b"), status(battle, "b")) == (row, loss, {"disordered"})


def test_withdraw_rule_pays_for_terrain():
    battle = play(
        fight(blue=SKIRMISHERS, terrain={"m": [(x, y) for x in range(14) for y in range(6)]}), "a attack b", HIT, HIT
    )
    assert [str(order) for order in battle.question.options] == ["b withdraw 2"]


def test_withdraw_rule_is_not_for_the_disordered_the_hemmed_in_or_against_magic():
    battle = play(
        fight([unit("a", (5, 6)), unit("c", (6, 6))], SKIRMISHERS),
        "a attack b",
        "pass",
        "c attack b",
        HIT,
        MISS,
        HIT,
        MISS,
    )
    assert (battle.question, lost(battle, "b")) == (None, 2)
    hemmed = [*SKIRMISHERS, unit("c", (5, 4)), unit("d", (6, 4)), unit("e", (6, 5))]
    assert play(fight(blue=hemmed), "a attack b", HIT, MISS).question is None
    assert lost(play(casting("fireball", SKIRMISHERS), "g cast fireball b", FAILS, *FIRM), "b") == 3


def dealt_three(**rules):
    battle = fight(
        [general("g", (5, 10)), unit("a", (5, 8), "ogres")], [unit("b", (5, 7), "light-infantry")], rules=rules
    )
    return play(battle, "a attack b", HIT, HIT, HIT)


def test_err_withdraw_holds_light_infantry_to_its_march_of_four():
    battle = dealt_three()
    refused(battle, "b withdraw 6", "withdraw")
    assert lost(play(battle, "b withdraw 4"), "b") == 1


@pytest.mark.parametrize(("scale", "hexes"), [("platoon", 6), ("company", 3)])
def test_example_light_infantry_withdraw_from_three_points_if_the_limit_is_the_hustle(scale, hexes):
    battle = play(dealt_three(withdraw_limit="hustle", scale=scale), f"b withdraw {hexes}")
    assert (lost(battle, "b"), at(battle, "b")[1]) == (0, 7 - hexes)


@pytest.mark.parametrize(("strength", "dice"), [(4, RECOIL), (4, (HIT, MISS, 1, 1)), (1, (HIT, MISS))])
def test_advance_rule_follows_a_retreat_a_rout_or_a_kill(strength, dice):
    battle = play(fight(blue=[unit("b", (5, 5), strength=strength)]), "a attack b", "a advance", *dice)
    assert at(battle, "a") == (5, 5)


def test_advance_rule_is_optional_except_for_irregulars_and_never_follows_missiles():
    assert at(play(fight(blue=SHAKEN), "a attack b", "pass", *RECOIL), "a") == (5, 6)
    assert at(play(fight([unit("a", (5, 6), "orc-infantry")], SHAKEN), "a attack b", *RECOIL), "a") == (5, 5)
    assert play(fight([unit("a", (5, 8), "bowmen")], SHAKEN), "a shoot b", *RECOIL).question is None


@pytest.mark.parametrize(
    ("rules", "theirs", "ours"),
    [
        ({}, 3, 5),
        ({"retreat": "2-1"}, 3, 5),
        ({"retreat": "2-2"}, 3, 4),
        ({"retreat": "1-1"}, 4, 5),
        ({"scale": "company"}, 4, 5),
        ({"scale": "company", "retreat": "2-2"}, 4, 5),
    ],
)
def test_house_rule_retreat_gives_the_designers_three_options(rules, theirs, ours):
    battle = play(fight(blue=SHAKEN, rules=rules), "a attack b", "a advance", *RECOIL)
    assert (at(battle, "b")[1], at(battle, "a")[1]) == (theirs, ours)


def test_named_numbers_can_be_changed():
    assert needs(fight(blue=[unit("b", (5, 5), facing="se")], rules={"flank_bonus": 5}), "a attack b") == 12
