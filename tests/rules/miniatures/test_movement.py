"""Moving, turning, files, disengaging, and walls."""

import pytest

from tests.rules.miniatures.staging import (
    alone,
    at,
    fight,
    goblins,
    guards,
    hero,
    legal,
    next_turn,
    piece,
    play,
    refused,
    status,
    to_hit,
    told,
)
from tests.staging import wall


def test_an_inch_costs_five_points_in_any_direction_and_a_move_may_be_split():
    battle = alone(guards())
    assert legal(battle, "a move 10,9") and legal(battle, "a move 13.6,19.8")
    refused(battle, "a move 10,8.99", "move")
    play(battle, "a move 13,11")
    refused(battle, "a move 14.01,11", "move")
    assert at(play(battle, "a move 14,11")) == (14, 11)
    assert "no movement points" in refused(battle, "a move 14,11.1")
    assert legal(next_turn(battle), "a move 14,17")


def test_a_unit_moves_before_and_after_its_one_maneuver():
    battle = play(fight([guards(at=(10, 17))]), "a move 10,15", "a attack b", "a move 11,15", 1, 1, 1, 1)
    assert at(battle) == (11, 15)
    refused(battle, "a attack b", "activation")


def test_a_turn_is_about_the_centre_and_costs_the_arc_of_the_farthest_stand():
    battle = play(alone(guards()), "a move 10,15 90°")  # 1.58 inches from the centre: an arc of 2.48
    assert (at(battle), piece(battle, "a")["facing"]) == ((11, 16), 90)
    assert legal(battle, "a move 14.52,16")
    refused(battle, "a move 14.53,16", "move")


def test_a_turn_needs_room_all_the_way_round():
    battle = alone(guards(), guards("c", (10, 17.5)))
    assert "in the way of the turn" in refused(battle, "a move 10,15 180", "table")


def test_difficult_ground_doubles_the_cost_while_any_stand_is_in_it():
    battle = alone(guards(), terrain={"f": [(5, 6), (5, 5), (5, 4)]})  # the right half enters after an inch
    assert legal(battle, "a move 10,11.5")
    refused(battle, "a move 10,11.45", "move")


def test_bases_touch_but_do_not_overlap_or_pass_through():
    battle = alone(guards(), guards("c", (10, 13), 4))
    assert legal(battle, "a move 10,14") and legal(play(battle, "a move 10,14"), "a move 14,14")
    refused(battle, "a move 10,13.95", "table")
    refused(battle, "a move 10,10", "table")


@pytest.mark.parametrize("letter", "~F#B")
def test_impassable_ground_cannot_be_crossed(letter):
    refused(alone(guards(stands=1, at=(9, 14.5)), terrain={letter: [(4, 6)]}), "a move 9,10.5", "table")


def test_the_table_has_an_edge():
    battle = alone(guards(at=(3, 15)))
    assert legal(battle, "a move 2,15")
    assert "edge" in refused(battle, "a move 1.9,15", "table")


def test_changing_files_costs_half_of_mv_and_needs_room():
    battle = play(alone(guards()), "a files 8")
    assert (at(battle), piece(battle, "a")["files"]) == ((10, 15), 8)
    assert legal(battle, "a move 10,12") and not legal(battle, "a move 10,11.9")
    refused(play(battle, "a move 10,14.9"), "a files 4", "move")
    crowded = alone(guards(), guards("c", (14.5, 15)))
    refused(crowded, "a files 6", "table")
    for files in 0, 4, 9:
        refused(crowded, f"a files {files}", "move")


def test_losses_come_off_the_rear_rank_and_then_the_right():
    battle = alone(guards(), guards("c", (11.5, 17.5), 1))
    assert not legal(battle, "c move 11.5,16")
    assert legal(play(battle, "gm set a strength 7"), "c move 11.5,16")
    assert at(play(battle, "gm set a strength 2")) == (9, 15)


def test_each_enemy_that_is_left_makes_a_free_attack_before_the_unit_goes():
    battle = fight(blue=[goblins(), goblins("c", (12.5, 16), facing=270)])
    play(battle, "a move 6,19", *[1] * 8)
    assert (told(battle, "free attack"), at(battle)) == (["b", "c"], (6, 19))
    assert legal(play(battle, "end"), "b move 10,13")


def test_staying_in_melee_range_draws_no_free_attack():
    assert not told(play(fight(), "a move 11,15.5"), "free attack")


def test_a_unit_that_is_routed_as_it_leaves_is_not_struck_again_when_it_runs():
    battle = play(fight([guards(stands=4)]), "a move 10,18", 20, 20, 20, 20, 1, 1)
    assert "routed" in status(battle, "a")
    assert (told(play(battle, "end"), "free attack"), at(battle)[1]) == (["b"], 21)


def test_disengaging_takes_the_maneuver():
    battle = play(fight(), "a disengage")
    refused(battle, "a attack b", "activation")
    assert not told(play(battle, "a move 10,18"), "free attack")
    refused(play(fight(), "a attack b"), "a disengage", "activation")
    refused(alone(guards()), "a disengage", "disengage")


@pytest.mark.parametrize("orders", [("b attack a", "b disengage"), ("b disengage", "b attack a")])
def test_nimble_escape_disengages_as_a_bonus_action(orders):
    battle = play(fight(first="blue"), *orders, "b move 10,10", 1, 1, 1, 1)
    assert (told(battle, "free attack"), at(battle, "b")) == ([], (10, 10))


def test_a_hero_joins_a_unit_that_he_touches_and_moves_with_it():
    battle = alone(guards(), hero(at=(10, 18)))
    refused(battle, "h attach a", "hero")
    play(battle, "h move 10,17", "h attach a", "a move 10,10")
    assert (at(battle, "h"), piece(battle, "h")["attached"]) == ((10, 10), "a")
    refused(next_turn(battle), "h move 10,20", "hero")
    assert 12 <= at(play(battle, "h detach"), "h")[1] < 12.1


def test_a_low_wall_is_difficult_and_gives_cover():
    battle = fight(blue=[goblins(at=(10, 14))], structure=[wall([[4, 6], [5, 6]], "low-wall")])
    assert battle.odds("a attack b").rolls[0].throw.need == 15
    open_ground = alone(guards(at=(10, 14)), structure=[wall((4, 6), "low-wall")])
    assert legal(open_ground, "a move 10,11") and not legal(open_ground, "a move 10,10.9")


@pytest.mark.parametrize("kind", ["high-wall", "gate"])
def test_only_its_owner_stands_on_a_high_wall_and_is_hard_to_strike_there(kind):
    walls = [wall([[4, 6], [5, 6]], kind)]
    battle = fight([guards(at=(10, 14))], [goblins(at=(10, 14))], structure=walls)
    assert (to_hit(battle), battle.odds("a attack b").rolls[0].throw.need) == ((4, "low"), 15)
    assert to_hit(play(battle, "end"), "b attack a") == (4, None)
    assert legal(battle, "b move 10,12")
    refused(alone(guards(), structure=walls), "a move 10,13.9", "table")


def test_a_gate_falls_to_thirty_hits_in_melee_and_a_wall_to_none():
    battle = alone(guards(range=50), structure=[wall((4, 6), "gate", id="g"), wall((5, 6))])
    refused(battle, "a attack w")
    refused(battle, "a shoot g")
    assert play(battle, "a attack g", 13, 13, 12).strength("g") == 28
    play(next_turn(battle), "gm set g strength 1", "a attack g", 20, 20, 20)
    assert battle.strength("g") == 0
    assert at(play(battle, "a move 8,15", "a move 8,11")) == (8, 11)


def test_the_numbers_of_walls_can_be_set():
    walls = [wall((4, 6), "gate", id="g"), wall((5, 6), "low-wall")]
    battle = fight(
        blue=[goblins(at=(11, 14))], structure=walls, rules={"gate_ac": 10, "gate_hits": 5, "cover_bonus": 4}
    )
    assert [battle.odds(f"a attack {id}").rolls[0].throw.need for id in "gb"] == [8, 17]
    assert battle.strength("g") == 5
