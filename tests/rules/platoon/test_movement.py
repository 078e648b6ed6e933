"""Formations, movement, terrain and sight. Each test is named for its ruling."""

import pytest

from tests.rules.platoon.staging import HIT, MISS, alone, at, end_round, fight, general, needs, refused, status, unit
from tests.staging import legal, piece, play


def across(letter, row=5):
    return {letter: [(column, row) for column in range(14)]}


def of_form(form, id="a", place=(5, 6)):
    return unit(id, place, "light-infantry", form=form)


@pytest.mark.parametrize(
    ("form", "can"),
    [
        ("FF", {"ready", "defend", "disengage"}),
        ("FM", {"ready", "defend", "disengage"}),
        ("LF", {"withdraw", "ready", "disengage"}),
        ("LM", {"withdraw", "ready", "disengage"}),
        ("IF", set()),
        ("IM", set()),
        ("FL", {"withdraw", "ready", "disengage"}),
        ("WM", {"ready"}),
    ],
)
def test_form_table(form, can):
    battle = fight([of_form(form)], [unit("b", (5, 5), "wyverns")])
    found = {order.split()[0] for order in ("ready", "defend", "disengage 4,8") if legal(battle, f"a {order}")}
    play(battle, "end", "b attack a", HIT, MISS, MISS)
    assert found | ({battle.question.kind} if battle.question else set()) == can


@pytest.mark.parametrize(("form", "after"), [("FF", {"disordered"}), ("FM", {"disordered"}), ("LF", set())])
def test_form_table_disorders_formed_troops_who_disengage_or_enter_rough_ground(form, after):
    assert status(play(fight([of_form(form)]), "a disengage 4,8"), "a") == after
    assert status(play(fight([of_form(form)], [unit("b", (13, 0))], terrain=across("m")), "a march 5,4"), "a") == after


def test_form_table_makes_irregulars_attack_once_they_have_moved():
    assert legal(fight([unit("a", (5, 6), "orc-infantry")]), "end")
    battle = play(fight([unit("a", (5, 8), "orc-infantry")]), "a march 5,6")
    refused(battle, "end", "form.table")
    assert legal(play(battle, "a attack b", MISS, MISS), "end")


def test_form_table_keeps_war_machines_to_clear_ground_and_firing_at_the_halt():
    battle = fight([of_form("WM")], [unit("b", (5, 2))], terrain={"m": [(6, 6)], "h": [(4, 6)]})
    assert [legal(battle, order) for order in ("a march 6,6", "a march 4,6", "a charge b", "a shoot b")] == [
        False,
        True,
        False,
        True,
    ]
    refused(play(battle, "a march 5,5"), "a shoot b", "form.table")


def test_move_modes_march_with_free_turning_and_then_act():
    battle = alone()
    refused(battle, "a march 5,3", "move.modes")
    play(battle, "a march 7,6 sw", "a defend")
    assert (at(battle, "a"), piece(battle, "a")["facing"]) == ((7, 6), "sw")


def test_move_modes_hustle_pays_for_turns_after_the_start_and_allows_no_action():
    battle = alone()
    assert legal(battle, "a hustle 5,10 s")
    refused(battle, "a hustle 5,2 ne", "move.modes")
    refused(battle, "a hustle 5,1", "move.modes")
    assert legal(battle, "a hustle 5,4 se")
    refused(play(battle, "a hustle 5,2"), "a defend", "move.modes")


@pytest.mark.parametrize(("row", "can"), [(7, False), (8, True), (12, True), (13, False)])
def test_move_modes_charge_runs_from_two_hexes_to_the_charge_rate(row, can):
    assert legal(fight([general("g", (4, 10)), unit("a", (5, row))]), "a charge b") == can


@pytest.mark.parametrize(("facing", "can"), [("n", True), ("ne", True), ("s", False)])
def test_move_modes_charge_allows_one_turn_beforehand(facing, can):
    assert legal(fight([unit("a", (5, 9), facing=facing)]), "a charge b") == can


def test_move_modes_disengage_ends_unthreatened_and_allows_no_action():
    battle = fight(blue=[unit("b", (5, 5)), unit("c", (3, 7), facing="se")])
    refused(battle, "a disengage 4,7")
    refused(battle, "a disengage 5,9", "move.modes")
    refused(play(battle, "a disengage 6,8"), "a defend", "move.modes")


def test_move_step_always_allows_one_passable_hex():
    slow = [unit("a", (5, 6), "heavy-cavalry", move=[1, 2, 3])]
    battle = fight(slow, [unit("b", (13, 0))], terrain=across("f"))
    assert (legal(battle, "a march 5,5"), legal(battle, "a march 5,4")) == (True, False)
    assert not legal(fight([unit("a", (5, 6), move=[0, 0, 0])], [unit("b", (13, 0))]), "a march 5,5")


@pytest.mark.parametrize(("type", "can"), [("light-infantry", True), ("skeletons", False)])
def test_move_step_lets_only_loose_troops_pass_through_friends(type, can):
    battle = alone(type, unit("c", (5, 5)), terrain={"~": [(column, 5) for column in range(14) if column != 5]})
    assert (legal(battle, "a march 5,4"), legal(battle, "a march 5,5")) == (can, False)


def test_move_step_off_the_own_edge_is_a_loss():
    battle = fight([unit("a", (0, 13))])
    refused(battle, "a march -1,13")
    assert end_round(play(battle, "a march 0,14")).winner == "blue"


def test_move_charge_needs_open_ground_and_sight_of_the_target():
    red = [unit("a", (5, 9), "heavy-cavalry")]
    refused(fight(red, terrain=across("m", 7)), "a charge b", "move.charge")
    refused(fight(red, terrain=across("h", 7)), "a charge b", "move.charge")
    assert at(play(fight(red), "a charge b", *[MISS] * 5), "a") in {(5, 6), (6, 6)}


def test_move_threat_pins_a_unit_to_standing_turning_or_disengaging():
    battle = fight([unit("a", (5, 6), "bowmen")], [unit("b", (5, 5)), unit("c", (2, 2))])
    for order in "a march 4,7", "a hustle 4,7", "a charge c":
        refused(battle, order, "move.threat")
    assert "threatened" in refused(battle, "a shoot c")
    assert legal(battle, "a march 5,6 ne")
    assert legal(fight(blue=[unit("b", (5, 5), facing="n")]), "a march 4,7")


def test_move_threat_ends_a_move():
    gap = {"~": [(column, 6) for column in range(14) if column != 5]}
    for facing, can in ("s", False), ("ne", True):
        battle = fight(
            [unit("a", (5, 8), "light-cavalry")],
            [unit("b", (6, 6), "wyverns", facing="nw" if facing == "s" else facing)],
            terrain=gap,
        )
        assert (legal(battle, "a march 5,6"), legal(battle, "a march 4,4")) == (True, can)


def test_move_threat_is_not_made_by_a_fleeing_unit():
    battle = fight(
        [unit("a", (5, 6)), unit("c", (4, 7), "light-cavalry")], [unit("b", (5, 5), strength=4, move=[0, 0, 0])]
    )
    play(battle, "a attack b", HIT, MISS, 2, 2)
    assert "fleeing" in status(battle, "b")
    assert legal(end_round(play(battle, "c march 5,4")), "c march 5,3")


def test_move_slide_forbids_a_step_along_an_enemy():
    battle = fight([unit("a", (5, 6), move=[1, 2, 3])], [unit("b", (5, 5), facing="n")], rules={"scale": "company"})
    assert (legal(battle, "a march 6,6"), legal(battle, "a march 4,6")) == (False, True)


def test_move_fly_crosses_anything_at_one_a_hex_and_ignores_ground_threats():
    battle = fight([unit("a", (5, 9), "wyverns")], terrain=across("#", 8) | across("M", 3))
    assert [legal(battle, f"a march {place}") for place in ("5,1", "5,0", "5,5")] == [True, False, False]
    assert legal(fight([unit("a", (5, 6), "wyverns")]), "a march 6,6")


def test_move_fly_is_out_of_reach_from_the_ground_unless_it_has_just_attacked():
    battle = fight(blue=[unit("b", (5, 5), "wyverns")])
    assert "aloft" in refused(battle, "a attack b")
    end_round(play(battle, "end", "b attack a", MISS, MISS, MISS))
    assert legal(battle, "a attack b")
    assert not legal(end_round(play(battle, "end", "b hold")), "a attack b")


def test_move_fly_has_no_cover():
    assert (
        needs(
            fight([unit("a", (5, 8), "bowmen")], [unit("b", (5, 5), "wyverns")], terrain={"f": [(5, 5)]}), "a shoot b"
        )
        == 17
    )


@pytest.mark.parametrize(
    ("letters", "foot", "mounted"),
    [(".rwi+hH", 1, 1), ("fb", 2, 3), ("m=", 2, 2), ("M", 4, 4), ("t", 2, None), ("F#B~", None, None)],
)
def test_terrain_table_costs(letters, foot, mounted):
    for letter in letters:
        red = [of_form("LF"), of_form("LM", "c", (7, 6))]
        battle = fight(red, [unit("b", (13, 0))], terrain=across(letter))
        for id, column, cost in ("a", 5, foot), ("c", 7, mounted):
            rows = [row for row in range(1, 6) if legal(battle, f"{id} march {column},{row}")]
            assert len(rows) == (5 - cost if cost else 0), letter  # a march of 4: that hex, then clear ones


@pytest.mark.parametrize(
    ("letter", "melee", "missile"), [("f", 17, 19), ("t", 19, 19), ("M", 15, 15), ("b", 17, 17), ("h", 18, 17)]
)
def test_terrain_table_bears_on_attacks_at_the_occupant(letter, melee, missile):
    ground = {letter: [(5, 5)]}
    assert needs(fight(terrain=ground), "a attack b") == melee
    assert needs(fight([unit("a", (5, 8), "bowmen")], terrain=ground), "a shoot b") == missile


def test_terrain_table_counts_a_low_wall_as_a_trench():
    wall = {"id": "w", "type": "low-wall", "side": "blue", "at": [5, 5]}
    assert needs(fight(structure=[wall]), "a attack b") == 19
    assert not legal(alone("light-cavalry", structure=[wall]), "a march 5,5")


def shot(*others, type="crossbowmen", terrain=None):
    """From 5,8 at 5,2. The line crosses 5,6 and 5,4, and runs between 4,5 and 5,5."""
    battle = fight([general("g", (4, 9)), unit("a", (5, 8), type), *others], [unit("b", (5, 2))], terrain=terrain)
    return needs(battle, "a shoot b") if legal(battle, "a shoot b") else None


@pytest.mark.parametrize(("letters", "need"), [("fF#BhH", None), ("bm=Mt~", 17)])
def test_terrain_table_says_what_blocks_sight(letters, need):
    assert {shot(terrain={letter: [(5, 6)]}) for letter in letters} == {need}


def test_los_line_is_blocked_between_two_obstacles_but_not_by_grazing_one_or_by_its_ends():
    assert shot(terrain={"B": [(5, 5)]}) == shot(terrain={"f": [(5, 8)]}) == 17
    assert shot(terrain={"B": [(4, 5), (5, 5)]}) is None
    assert shot(unit("c", (4, 5)), terrain={"B": [(5, 5)]}) is None


def test_los_line_passes_over_what_is_lower_than_an_end_and_under_flyers():
    assert shot(unit("c", (5, 6))) is None
    assert shot(unit("c", (5, 6)), terrain={"h": [(5, 8)]}) == shot(unit("c", (5, 6), "wyverns")) == 17
    assert shot(terrain={"h": [(5, 6), (5, 2)]}) == 17
    assert shot(terrain={"H": [(5, 6)], "h": [(5, 2)]}) is None


def test_los_volley_lets_bows_shoot_over_units_at_minus_two():
    assert shot(unit("c", (5, 6)), type="bowmen") == 19
    assert shot(type="bowmen", terrain={"f": [(5, 6)]}) is None
