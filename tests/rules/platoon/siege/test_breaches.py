"""Breaches, collapse and rubble, and the game master's hand in them."""

import pytest

from game.board.field import pieces_at
from tests.rules.platoon.siege.staging import (
    attacker,
    curtain,
    fort,
    garrison,
    kits,
    rounds_pass,
    shp,
    siege,
    spot,
    stories,
)
from tests.rules.platoon.staging import FAILS, FIRM, HIT, SAVES, at, end_round, general, lost, needs, refused, unit
from tests.staging import legal, play, rolls

TOWER = "square-tower-40"


def holes(battle, id="w", place=(5, 5)):
    return [number for number, story in enumerate(stories(battle, id, place), 1) if story.breached]


def test_a_story_at_0_shp_is_breached_and_can_be_entered_for_2():
    battle = siege(curtain(shp=[1, 225]), [attacker(kit="ram"), unit("c", (6, 6))])
    play(battle, HIT, 1, 10, "a use ram w")
    assert (holes(battle), legal(battle, "c march 6,4"), legal(battle, "c hustle 6,4")) == ([1], False, True)
    assert spot(play(battle, "c enter w 1"), "c") == (5, 5, 1)


def test_a_breach_gives_no_cover_and_can_be_meleed_from_outside():
    red = [attacker(), unit("c", (7, 9), "crossbowmen")]
    battle = siege([fort(breaches=[1])], red, [garrison(1, "bowmen"), garrison(2, "bowmen", id="d")])
    assert (needs(battle, "c shoot b"), needs(battle, "c shoot d")) == (13, 17)
    assert (needs(battle, "a attack b"), legal(battle, "a attack d")) == (13 + 2 + 1, False)


def test_a_high_breach_is_reached_only_by_what_reaches_so_high():
    forts = [fort("stone-wall-60", breaches=[3])]
    assert not legal(siege(forts), "a enter w 3")
    battle = end_round(play(siege(forts, [attacker(kit="ladder")]), "a use ladder w 3"))
    assert spot(play(battle, "a enter w 3"), "a") == (5, 5, 3)


def test_riders_go_through_a_breach_at_the_ground():
    assert not legal(siege(curtain(), [attacker("heavy-cavalry")]), "a march 5,3")
    assert legal(siege(curtain(breaches=[1]), [attacker("heavy-cavalry")]), "a march 5,3")


@pytest.mark.parametrize(("damage", "count"), [(999, 0), (1000, 2), (1999, 2), (2000, 4)])
def test_a_siege_gives_two_breaches_for_each_full_1000_shp(damage, count):
    battle = siege([fort("square-tower-60")], red_side={"siege_damage": damage})
    for story in range(1, count + 1):
        assert (battle.state()["round"], battle.to_act) == (0, "red")
        battle.play(f"breach w {story}")
    assert (battle.state()["round"], holes(battle)) == (1, list(range(1, count + 1)))
    assert refused(battle, "breach w 6", "fort.breach")


def test_they_change_no_shp_and_cause_no_collapse():
    battle = siege([fort(TOWER)], red_side={"siege_damage": 1000})
    battle.play("breach w 1", "breach w 3")
    assert (shp(rounds_pass(battle, 11)), holes(battle)) == ([400] * 4, [1, 3])


def test_they_come_before_deployment_each_in_a_whole_story_of_the_enemys():
    forts = [fort(TOWER, breaches=[2]), fort("siege-tower", (9, 9), "t", "red")]
    battle = siege(forts, [attacker(at=None)], red_side={"siege_damage": 1000})
    for order, words in ("a place 5,12", "first"), ("breach w 2", "already"), ("breach t 1", "enemy's"):
        assert words in refused(battle, order, "fort.breach")
    assert "no story 5" in refused(battle, "breach w 5")
    assert (len(holes(play(battle, "end"))), battle.state()["round"]) == (3, 0)


def test_breaches_with_nowhere_to_go_are_lost():
    battle = play(siege([fort("palisade-10")], red_side={"siege_damage": 5000}), "breach w 1")
    assert battle.state()["round"] == 1


@pytest.mark.parametrize("delay", [1, 4, 10])
def test_collapse_comes_1d10_rounds_after(delay):
    battle = play(siege([fort(shp=[1, 225])], [attacker(kit="ram")]), HIT, 1, delay, "a use ram w")
    assert at(rounds_pass(battle, delay), "w") == (5, 5)
    assert (at(end_round(battle), "w"), battle.strength("w")) == (None, 0)


def test_a_story_given_as_0_rolls_when_the_battle_begins():
    battle = siege([fort("stone-wall-10", shp=[0])], dice=[2])
    assert (holes(battle), at(end_round(battle), "w"), at(end_round(battle), "w")) == ([1], (5, 5), None)


def falling(story, blue, *dice, type=TOWER, **more):
    """That story of the tower falls at the end of round 1."""
    left = [0 if each == story else 200 for each in range(1, 5)]
    return end_round(siege([fort(type, shp=left)], blue=blue, dice=[1], **more), *dice)


def test_the_story_and_all_above_it_fall_and_those_below_stand():
    battle = falling(3, [garrison(2)])
    assert (shp(battle), battle.strength("w"), spot(battle, "b"), lost(battle, "b")) == ([200, 200], 400, (5, 5, 2), 0)


@pytest.mark.parametrize(("story", "face", "points"), [(2, FAILS, 4), (4, FAILS, 8), (4, 13, 8), (4, 15, 4)])
def test_each_occupant_takes_2_a_story_and_a_blast_save_without_cover_halves_it(story, face, points):
    battle = falling(2, [garrison(story, "ogres")], face, *FIRM * (points == 8))
    assert (lost(battle, "b"), spot(battle, "b")) == (points, (5, 5, 1))


def test_it_drops_to_the_highest_story_with_room_or_else_the_ground():
    blue = [garrison(2, id="c"), garrison(3, "ogres"), garrison(4, "ogres", id="d")]
    battle = falling(3, blue, SAVES, SAVES, type="stone-wall-40")
    assert spot(battle, "b") == (5, 5, 1)
    assert spot(battle, "d") in {(5, 4, 0), (6, 4, 0), (4, 5, 0), (6, 5, 0), (6, 6, 0)}


def test_it_does_not_drop_among_enemies():
    battle = falling(3, [garrison(4, "ogres")], SAVES, red=[garrison(2, id="a")])
    assert spot(battle, "b") == (5, 5, 1)


def test_a_hero_falls_with_his_unit_unhurt_and_alone_takes_5d6_a_point():
    heroes = [unit("h", None, "lieutenant", attached="b"), general("k", (5, 5), story=2)]
    battle = falling(2, [garrison(3, "ogres"), *heroes], SAVES, *[1] * 10, SAVES)
    assert (lost(battle, "k"), lost(battle, "h"), spot(battle, "h")) == (10, 0, (5, 5, 1))


def test_without_story_1_the_hex_is_rubble_which_costs_2_and_blocks_no_sight():
    red = [attacker(), unit("c", (5, 9), "crossbowmen")]
    battle = falling(1, [unit("b", (5, 1))], red=red)
    battle.play("gm move g 9,9")
    assert (at(battle, "w"), legal(battle, "c shoot b")) == (None, True)
    assert spot(play(battle, "a march 5,5"), "a") == (5, 5, 0)
    assert "disordered" in battle.state()["pieces"]["a"]["status"]


def test_both_stories_of_a_high_palisade_are_breached_and_fall_together():
    battle = play(siege([fort("palisade-20")], [attacker(kit="ram")]), HIT, 1, 1, 1, 1, 1, 1, "a use ram w")
    assert (holes(battle), len(rolls(battle, "the rounds until story 2 falls"))) == ([1, 2], 0)
    assert at(rounds_pass(battle, 2), "w") is None


def test_one_hex_of_a_keep_falls_alone():
    battle = siege([fort("keep", (5, 3), shp=[1, *[625] * 5])], [attacker(at=(4, 5), kit="ram")])
    rounds_pass(play(battle, HIT, 1, 1, "a use ram w 5,4"), 2)
    assert (shp(battle, at=(5, 4)), battle.strength("w")) == ([], 3 * (1 + 5 * 625))


def test_ladders_fall_with_their_story():
    battle = siege([fort(TOWER, shp=[400, 400, 0, 400])], [attacker(kit="ladder")], dice=[1])
    end_round(play(battle, "a use ladder w"))
    assert (legal(battle, "a enter w 2"), legal(battle, "a use ladder w 2"), kits(battle)) == (False, True, {"ladder"})


def test_the_game_master_moves_pieces_to_stories_that_have_room():
    battle = siege(blue=[garrison()])
    assert spot(play(battle, "gm move a 5,5"), "a") == (5, 5, 1)
    assert "held by an enemy" in refused(battle, "gm move a 5,5 2")
    assert "is full" in refused(battle, "gm move s0 5,5 story 2")
    assert "no story 3" in refused(battle, "gm move a 5,5 3")
    assert "no structure" in refused(battle, "gm move a 8,8 1")
    assert spot(play(battle, "gm move b 8,8"), "b") == (8, 8, 0)


def test_he_moves_a_structure_with_its_garrison_to_free_ground():
    battle = siege([fort(), fort("keep", (9, 2), "v")], blue=[garrison()], terrain={"~": [(1, 5)]})
    for order in "gm move w 5,6", "gm move w 0,0", "gm move w 1,5", "gm move w 10,3", "gm move v 9,9":
        assert refused(battle, order, "gm")
    assert spot(play(battle, "gm move w 7,8"), "b") == (7, 8, 2)


def test_he_cannot_move_the_last_hex_of_a_keep():
    battle = play(siege([fort("keep", (5, 3))]), *[1] * 18, "gm set w strength 3750")
    assert shp(rounds_pass(battle, 2), at=(5, 3)) == []
    assert refused(battle, "gm move w 9,9", "gm")


def test_he_sets_its_strength_from_the_ground_up_and_mending_stops_a_collapse():
    battle = play(siege(), 1, "gm set w strength 200")
    assert (shp(battle), holes(battle)) == ([0, 200], [1])
    assert refused(battle, "gm set w strength 451", "gm")
    assert shp(rounds_pass(play(battle, "gm set w strength 450"), 3)) == [225, 225]


def test_he_removes_it_and_its_garrison_is_set_down_unhurt():
    battle = play(siege(blue=[garrison(), garrison(1, id="c")]), "gm remove w")
    assert [(spot(battle, id)[2], lost(battle, id)) for id in "bc"] == [(0, 0), (0, 0)]
    assert at(battle, "b") != at(battle, "c")


def test_a_structure_that_starts_with_no_shp_at_all_does_not_upset_the_reckoning():
    battle = siege([fort("palisade-10", shp=[0])], dice=[10], rules={"battle": "pitched"}, rounds=1)
    assert "Collapsing" in [tag.label for tag in battle.rules.statuses(battle.world, "w")]
    assert end_round(battle).winner == "draw"


def test_a_keep_still_stands_when_something_is_built_on_the_ruins_of_its_first_hex():
    battle = rounds_pass(play(siege([fort("keep", (5, 3))]), "gm set w strength 14375", 1), 2)
    battle.play("gm build blue 5,3 low-wall")
    assert [pieces_at(battle.world, place) for place in ((6, 3), (5, 4), (6, 4))] == [["w"]] * 3
