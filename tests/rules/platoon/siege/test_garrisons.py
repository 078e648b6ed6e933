"""Moving in and out of structures, and fighting and seeing there."""

import pytest

from tests.rules.platoon.siege.staging import COURTYARD, attacker, curtain, fort, garrison, siege, spot
from tests.rules.platoon.staging import (
    FAILS,
    FIRM,
    HIT,
    MISS,
    SAVES,
    at,
    end_round,
    general,
    lost,
    needs,
    refused,
    results,
    status,
    unit,
)
from tests.staging import legal, play

TOWER = "square-tower-40"


def blues_turn(*args, **more):
    return play(siege(*args, **more), "end")


def test_changing_story_costs_2():
    battle = blues_turn([fort("stone-wall-60")], blue=[garrison(1, "bowmen")])
    orders = "b march 5,5 story 3", "b march 5,5 story 4", "b hustle 5,5 story 5", "b hustle 5,5 story 6"
    assert [legal(battle, order) for order in orders] == [True, False, True, False]


def test_crossing_to_a_touching_hex_costs_2_and_comes_out_at_the_nearest_story():
    forts = [fort(TOWER), fort(at=(6, 5), id="v"), fort(TOWER, (4, 5), "t")]
    battle = blues_turn(forts, blue=[garrison(4)])
    orders = "b march 6,5 story 2", "b march 6,5 story 1", "b march 4,5 story 4", "b march 4,5 story 3"
    assert [legal(battle, order) for order in orders] == [True, False, True, False]


def test_nobody_jumps_off_a_wall_or_leaves_it_on_the_outer_side():
    assert not legal(blues_turn(blue=[garrison(2)], terrain=COURTYARD), "b march 5,4")
    battle = blues_turn(blue=[garrison(1)], terrain=COURTYARD)
    assert (legal(battle, "b march 5,4"), legal(battle, "b march 6,6")) == (True, False)


@pytest.mark.parametrize("type", ["stone-wall-20", "rampart-10", "palisade-20"])
def test_anyone_enters_a_wall_from_inside_and_nobody_from_outside(type):
    assert spot(play(siege([fort(type)], [attacker(at=(5, 4))], terrain=COURTYARD), "a march 5,5"), "a") == (5, 5, 1)
    assert refused(siege([fort(type)], terrain=COURTYARD), "a march 5,5", "fort.move")
    assert not legal(blues_turn([fort(type)], blue=[unit("b", (6, 6), facing="s")], terrain=COURTYARD), "b march 5,5")


@pytest.mark.parametrize(("type", "portal"), [(TOWER, "door"), ("gatehouse", "gate")])
def test_a_door_or_gate_is_open_to_its_owner_and_a_breach_once_broken(type, portal):
    assert legal(blues_turn([fort(type)], blue=[unit("b", (5, 4))]), "b march 5,5")
    battle = siege([fort(type)], [attacker(kit="ram"), unit("c", (6, 6))])
    assert refused(battle, "c enter w 1", "fort.move")
    play(battle, HIT, 4, 4, 4, 4, 4, f"a use ram w {portal}", "c enter w 1")
    assert spot(battle, "c") == (5, 5, 1)


def test_a_door_opens_on_the_courtyard_if_there_is_one():
    battle = siege([fort(TOWER)], [attacker(kit="ram")], [garrison(1)], terrain=COURTYARD)
    assert "other side" in refused(battle, "a use ram w door")
    battle.play("end")
    assert (legal(battle, "b march 5,4"), legal(battle, "b march 6,6")) == (True, False)


@pytest.mark.parametrize("type", ["heavy-cavalry", "hill-giants", "mastodons"])
def test_any_unit_may_go_through_a_gate_but_not_upstairs_or_by_a_door(type):
    red, blue = [attacker(at=(1, 10))], [unit("b", (5, 4), type)]
    battle = blues_turn(curtain("gatehouse"), red, blue)
    assert (legal(battle, "b march 6,6"), legal(battle, "b march 5,5 story 2")) == (True, False)
    assert not legal(blues_turn([fort(TOWER)], red, blue), "b march 5,5")


def test_a_full_story_takes_nobody_and_only_loose_troops_pass_through_it():
    for type, passes in ("bowmen", True), ("crossbowmen", False):
        battle = blues_turn([fort("stone-wall-30")], blue=[garrison(1, type), garrison(2, id="c")])
        assert "is full" in refused(battle, "b march 5,5 story 2", "fort.stories")
        assert legal(battle, "b march 5,5 story 3") == passes


def test_a_tower_that_holds_two_in_all_takes_no_third():
    blue = [garrison(3), garrison(2, id="c"), unit("d", (5, 4))]
    assert "2 units in all" in refused(blues_turn([fort("round-tower-30x20")], blue=blue), "d march 5,5")


def test_there_is_no_threat_or_sliding_between_inside_and_outside():
    battle = siege(red=[attacker("bowmen")], blue=[garrison(1, "bowmen")])
    assert legal(battle, "a shoot b")
    assert spot(play(battle, "a march 6,6"), "a") == (6, 6, 0)
    battle.play("end")
    assert legal(battle, "b shoot a")
    assert legal(battle, "b hustle 5,5 story 2")


def test_a_garrison_threatens_the_stories_that_touch_its_own():
    battle = siege([fort(TOWER)], [garrison(2, "bowmen", id="a")], [garrison(3)])
    assert refused(battle, "a march 5,5 story 1", "move.threat")
    assert spot(play(battle, "a disengage 5,5 story 1"), "a") == (5, 5, 1)


@pytest.mark.parametrize(
    ("place", "story", "need"),
    [((5, 5), 1, 18), ((5, 5), 3, 16), ((6, 5), 2, 17), ((5, 5), 4, None), ((6, 5), 1, None), ((6, 5), 3, None)],
)
def test_melee_comes_from_above_below_or_beside_with_no_flank_or_rear(place, story, need):
    forts = [fort(TOWER), fort(TOWER, (6, 5), "v")]
    battle = siege(forts, [garrison(story, at=place, id="a", facing="se")], [garrison(2, facing="nw")])
    assert (needs(battle, "a attack b") if legal(battle, "a attack b") else None) == need


def test_the_winner_may_advance_into_the_story():
    battle = siege([fort(TOWER)], [garrison(1, id="a")], [garrison(2, strength=1)])
    assert spot(play(battle, HIT, HIT, "a attack b", "a advance"), "a") == (5, 5, 2)


@pytest.mark.parametrize(("type", "reach"), [("ogres", 0), ("hill-giants", 0), ("mastodons", 2), ("dragon-turtles", 4)])
def test_from_the_ground_only_gigantic_and_colossal_units_reach_a_garrison(type, reach):
    for story in range(1, 6):
        battle = siege([fort("stone-wall-60")], [attacker(type, melee="1x5")], [garrison(story)])
        assert legal(battle, "a attack b") == (story <= reach)
        if story <= reach:
            assert needs(battle, "a attack b") == 5 + 6 + 2 + 1  # from outside, and from below


def test_a_garrison_strikes_out_only_over_a_low_wall_or_at_those_who_could_strike_it():
    assert needs(blues_turn([fort("palisade-10")], blue=[garrison(1)]), "b attack a") == 16
    assert not legal(blues_turn(blue=[garrison(1)]), "b attack a")
    assert legal(blues_turn(red=[attacker("mastodons")], blue=[garrison(2)]), "b attack a")


@pytest.mark.parametrize("place", [(5, 5), (5, 6)])
def test_a_flyer_melees_only_the_top_story(place):
    battle = siege(red=[attacker("wyverns", place)], blue=[garrison(2), garrison(1, id="c")])
    assert spot(battle, "a") == (*place, 0)
    assert (needs(battle, "a attack b"), legal(battle, "a attack c")) == (4 + 6 + 2, False)


def test_a_flyer_reaches_a_breach_from_beside_it_but_not_from_over_it():
    for place, reaches in ((5, 6), True), ((5, 5), False):
        battle = siege([fort(breaches=[1])], [attacker("wyverns", place)], [garrison(1)])
        assert legal(battle, "a attack b") == reaches


def test_a_flyer_reaches_through_a_broken_gate():
    red = [attacker("wyverns"), unit("c", (6, 6), kit="ram")]
    battle = siege([fort("gatehouse")], red, [garrison(1)])
    assert not legal(battle, "a attack b")
    assert legal(play(battle, HIT, 4, 4, 4, 4, 4, "c use ram w gate"), "a attack b")


def test_a_flyer_crosses_a_wall():
    battle = siege(curtain("stone-wall-60"), [attacker("wyverns")])
    assert spot(play(battle, "a march 5,3"), "a") == (5, 3, 0)


def test_a_hero_who_can_fly_no_longer_comes_down_on_the_top_story():
    red, blue = (
        [general("g", (5, 7), "wizard", spells=["fly"])],
        [general("k", (5, 2), "wizard", spells=["dispel-magic"])],
    )
    battle = end_round(play(siege(red=red, blue=blue), "g cast fly"))
    play(battle, "g march 5,5", "end", "k cast dispel-magic g")
    assert spot(battle, "g") == (5, 5, 2)


def test_so_does_one_whose_flyers_are_lost_under_him():
    red = [attacker("wyverns", (5, 5)), unit("h", None, "captain", attached="a")]
    assert spot(play(siege(red=red, blue=[garrison()]), "gm remove a"), "h") == (5, 5, 1)


def test_missiles_at_a_garrison_are_at_minus_4():
    assert needs(siege(red=[attacker("bowmen", (5, 9))], blue=[garrison(2, "bowmen")]), "a shoot b") == 11 + 2 + 4


@pytest.mark.parametrize(("face", "points"), [(13, 0), (12, 3)])
def test_its_blast_saves_are_at_plus_4_and_a_success_takes_nothing(face, points):
    battle = siege(red=[general("g", (5, 8), "wizard", spells=["fireball"])], blue=[garrison()])
    assert lost(play(battle, face, *FIRM, "g cast fireball b"), "b") == points


def test_it_does_not_withdraw():
    battle = siege(red=[attacker("bowmen", (5, 9))], blue=[garrison(2, "bowmen")])
    assert (play(battle, HIT, MISS, "a shoot b").question, lost(battle, "b")) == (None, 1)


@pytest.mark.parametrize(("dice", "place"), [((3, 4), (5, 5)), ((2, 3), None)])
def test_it_ignores_a_recoil_and_routs_instead_of_fleeing(dice, place):
    battle = siege(red=[attacker("bowmen", (5, 9))], blue=[garrison(strength=4)])
    play(battle, HIT, MISS, *dice, "a shoot b")
    assert (at(battle, "b"), battle.strength("b")) == (place, 3 if place else 0)


def test_it_wavers_where_it_stands():
    battle = play(siege(blue=[garrison()]), "gm remove s0", "gm remove s1")
    end_round(battle, *FIRM, 4, 5)
    assert (results(battle, "b"), spot(battle, "b"), status(battle, "b") & {"wavering"}) == (
        ["wavers"],
        (5, 5, 2),
        {"wavering"},
    )


@pytest.mark.parametrize(("face", "place"), [(FAILS, None), (SAVES, (5, 5))])
def test_fear_routs_a_garrison(face, place):
    battle = siege(red=[general("g", (5, 7), "wizard", spells=["fear"])], blue=[garrison()])
    assert at(play(battle, face, "g cast fear 5,5"), "b") == place


@pytest.mark.parametrize(("story", "seen"), [(1, False), (2, True), (4, True)])
def test_a_structure_blocks_sight_unless_either_end_is_as_high_as_its_top(story, seen):
    forts = [*curtain(), fort(TOWER, (5, 2), "t")]
    battle = siege(forts, [attacker("crossbowmen", (5, 8))], [garrison(story, "crossbowmen", (5, 2))])
    assert legal(battle, "a shoot b") == legal(play(battle, "end"), "b shoot a") == seen


def test_a_garrison_is_seen_and_shoots_over_the_heads_of_units():
    red = [attacker("crossbowmen", (5, 11)), unit("c", (5, 9))]
    battle = siege(red=red, blue=[garrison(1, "crossbowmen")])
    assert (needs(battle, "a shoot b"), needs(play(battle, "end"), "b shoot a")) == (11 + 4 + 4, 11 + 4)


def test_it_shoots_at_a_flyer_overhead_but_not_through_its_own_floors():
    battle = blues_turn(red=[attacker("wyverns", (5, 5))], blue=[garrison(2, "bowmen")])
    assert needs(battle, "b shoot a") == 11 + 6
    assert not legal(siege([fort(TOWER)], [garrison(1, "bowmen", id="a")], [garrison(4)]), "a shoot b")


def test_a_caster_on_a_story_sends_a_cone_in_any_direction():
    battle = blues_turn(blue=[general("k", (5, 5), "wizard", story=2, facing="n", spells=["cone-of-cold"])])
    assert "a" in battle.odds("k cast cone-of-cold 5,6 5,7").losses


@pytest.mark.parametrize(("story", "seen"), [(1, False), (2, True)])
def test_a_spell_needs_sight_of_its_targets_own_story(story, seen):
    red = [general("g", (5, 8), "wizard", spells=["fireball"]), attacker(at=(1, 8))]
    battle = siege([*curtain(), fort(TOWER, (5, 2), "t")], red, [garrison(story, at=(5, 2))])
    assert legal(battle, "g cast fireball b") == seen
