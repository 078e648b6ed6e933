"""Damage to structures by engines, rams, screws and monsters; and conjured walls."""

from collections import Counter
from itertools import product

import pytest

from tests.rules.platoon.siege.staging import attacker, fort, losses, rounds_pass, shp, siege, spot
from tests.rules.platoon.staging import HIT, MISS, at, end_round, general, needs, refused
from tests.staging import legal, piece, play

# To wood and to stone: so many dice, of so many sides, plus so much.
BOMBARDMENT = {
    "light-ballista": (None, None),
    "light-repeating-ballista": (None, None),
    "medium-ballista": ((0, 0, 10), None),
    "heavy-ballista": ((0, 0, 10), (0, 0, 1)),
    "light-catapult": ((0, 0, 10), (0, 0, 1)),
    "medium-catapult": ((0, 0, 15), (1, 2, 0)),
    "heavy-catapult": ((0, 0, 20), (0, 0, 2)),
    "light-trebuchet": ((0, 0, 20), (0, 0, 2)),
    "medium-trebuchet": ((0, 0, 30), (0, 0, 3)),
    "heavy-trebuchet": ((0, 0, 40), (0, 0, 4)),
}
MONSTERS = {
    "man-sized": (None, None),
    "large": (None, None),
    "huge": ((1, 4, 0), None),
    "gigantic": ((5, 4, 0), (1, 4, 0)),
    "colossal": ((5, 4, 0), (2, 4, 0)),
}
KITS = {"ram": ((5, 4, 0), (1, 4, 0)), "screw": ((4, 4, 0), (1, 4, 1))}
# Each with its AC and the column that applies. Earth counts as stone.
TARGETS = pytest.mark.parametrize(
    ("type", "ac", "column"), [("siege-tower", 0, 0), ("stone-wall-10", 6, 1), ("rampart-10", 4, 1)]
)
STOUT_TOWER = {"structure": {"siege-tower": {"shp": 100}}}


def assert_deals(battle, order, dice, ac):
    if dice is None:
        assert "does nothing" in refused(battle, order, "fort.damage")
        return
    count, sides, plus = dice
    totals, chance = Counter(sum(faces) + plus for faces in product(range(1, sides + 1), repeat=count)), (10 - ac) / 20
    wanted = {0: 1 - chance} | {total: chance * ways / totals.total() for total, ways in totals.items()}
    assert losses(battle, order, "w") == wanted


@TARGETS
@pytest.mark.parametrize("engine", BOMBARDMENT)
def test_bombardment(engine, type, ac, column):
    battle = siege([fort(type, (5, 1))], [attacker(engine, (5, 12))], rules=STOUT_TOWER)
    assert_deals(battle, "a shoot w", BOMBARDMENT[engine][column], ac)


@TARGETS
@pytest.mark.parametrize("size", MONSTERS)
def test_monsters(size, type, ac, column):
    battle = siege([fort(type)], [attacker("ogres", size=size, melee="1x11")])
    assert_deals(battle, "a attack w", MONSTERS[size][column], ac)


@TARGETS
@pytest.mark.parametrize("kit", KITS)
def test_rams_and_screws(kit, type, ac, column):
    assert_deals(siege([fort(type)], [attacker(kit=kit)]), f"a use {kit} w", KITS[kit][column], ac)


def test_each_of_a_monsters_attacks_deals_its_dice():
    battle = play(siege(red=[attacker("dragon-turtles")]), HIT, HIT, MISS, HIT, 1, 2, 3, 4, 4, 4, "a attack w")
    assert shp(battle) == [225 - 18, 225]


@pytest.mark.parametrize(("type", "reach"), [("hill-giants", 1), ("mastodons", 2), ("dragon-turtles", 4)])
def test_a_monster_batters_the_stories_in_its_reach(type, reach):
    battle = siege([fort("siege-tower" if reach == 1 else "stone-wall-60")], [attacker(type)])
    assert legal(battle, f"a attack w {reach}")
    assert "reach" in refused(battle, f"a attack w {reach + 1}", "fort.damage")


def test_a_monster_batters_only_what_is_in_front_of_it():
    assert "front hex" in refused(siege(red=[attacker("mastodons", facing="s")]), "a attack w")


def test_a_ram_reaches_only_the_first_story_of_the_next_hex():
    assert "reach" in refused(siege(red=[attacker(kit="ram")]), "a use ram w 2")
    assert "next to" in refused(siege(red=[attacker(at=(5, 8), kit="ram")]), "a use ram w")


def test_an_engine_names_its_story_and_takes_no_more_than_that_has():
    battle = siege([fort(at=(5, 1), shp=[225, 3])], [attacker("heavy-trebuchet", (5, 12))])
    assert "no story 3" in refused(battle, "a shoot w 3")
    assert shp(play(battle, HIT, 10, "a shoot w 2"), at=(5, 1)) == [225, 0]


def test_a_keep_is_struck_in_the_hex_named():
    battle = siege([fort("keep", (5, 1))], [attacker("heavy-trebuchet", (5, 12))])
    play(battle, HIT, "a shoot w 6,2 2")
    assert [shp(battle, at=place)[1] for place in ((5, 2), (6, 2))] == [625, 621]


@pytest.mark.parametrize(("type", "portal", "whole"), [("gatehouse", "gate", 20), ("square-tower-40", "door", 10)])
def test_a_gate_or_door_is_wood_of_ac_2(type, portal, whole):
    battle = siege([fort(type)], [attacker(kit="ram")])
    order, strength = f"a use ram w {portal}", battle.strength("w")
    assert needs(battle, order) == 13
    assert set(battle.odds(order).losses[f"w.{portal}"]) == {0, *range(5, whole + 1)}
    play(battle, HIT, 1, 1, 1, 1, 3, order)
    assert (piece(battle, "w")[portal], battle.strength("w")) == (whole - 7, strength)


def test_a_wall_has_no_gate():
    assert "no gate" in refused(siege(red=[attacker(kit="ram")]), "a use ram w gate")


def test_ordinary_weapons_and_heroes_do_nothing():
    battle = siege([fort("palisade-10")], [general("g", (6, 6)), attacker("bowmen")])
    for order in "a attack w", "a shoot w", "g attack w":
        assert "does nothing" in refused(battle, order, "fort.damage")


def test_spells_do_nothing():
    battle = siege([fort("palisade-10")], [general("g", (5, 7), "wizard", spells=["fireball", "cone-of-cold"])])
    assert not legal(battle, "g cast fireball w")
    assert play(battle, "g cast cone-of-cold 5,5").strength("w") == 2


def test_a_side_does_not_batter_its_own():
    assert "not the enemy's" in refused(siege([fort(side="red")], [attacker(kit="ram")]), "a use ram w")


def conjured(material, red=None):
    """Blue's wizard raises it along row 5, from 4,5."""
    wizard = general("k", (5, 3), "wizard", spells=[f"wall-of-{material}"])
    battle = siege([], red or [attacker(kit="ram")], [wizard])
    before, hexes = set(battle.state()["pieces"]), "4,5 5,5 6,5" + " 7,5" * (material == "wood")
    end_round(play(battle, "end", f"k cast wall-of-{material} {hexes}"))
    (wall,) = set(battle.state()["pieces"]) - before
    return battle, wall


@pytest.mark.parametrize(
    ("material", "ac", "each", "hexes", "most"),
    [("wood", 2, 10, 4, 10), ("stone", 6, 25, 3, 4), ("iron", 7, 225, 3, 4)],
)
def test_a_conjured_wall_is_a_structure(material, ac, each, hexes, most):
    battle, wall = conjured(material)
    order = f"a use ram {wall} 5,5"
    assert (battle.strength(wall), needs(battle, order)) == (each * hexes, 11 + ac)
    assert max(battle.odds(order).losses[wall]) == most
    assert not legal(battle, "a march 5,5")


def test_a_conjured_wall_is_breached_and_falls_hex_by_hex():
    battle, wall = conjured("wood")
    end_round(play(battle, HIT, 4, 4, 4, 4, 4, 2, f"a use ram {wall} 5,5"))
    assert spot(play(battle, "a drop", f"a enter {wall} 5,5 1"), "a") == (5, 5, 1)
    end_round(end_round(battle), 20)
    assert (spot(battle, "a"), battle.strength(wall)) == ((5, 5, 0), 30)
    assert not legal(battle, "a march 4,5")


def test_a_disintegrated_wall_is_gone_and_sets_down_whoever_stood_in_its_breach():
    battle, wall = conjured("wood", [general("g", (6, 7), "wizard", spells=["disintegrate"]), attacker(kit="ram")])
    end_round(play(battle, HIT, 4, 4, 4, 4, 4, 10, f"a use ram {wall} 5,5"))
    battle.play("a march 5,5", "g cast disintegrate 6,5")
    assert (at(battle, wall), spot(battle, "a"), battle.strength("a")) == (None, (5, 5, 0), 6)
    assert legal(rounds_pass(battle, 1), "a march 4,5")


def test_no_wall_is_conjured_on_a_structure():
    battle = siege(red=[general("g", (5, 7), "wizard", spells=["wall-of-stone"])])
    assert not legal(battle, "g cast wall-of-stone 4,5 5,5 6,5")


def test_giants_boulders_do_what_their_blows_do():
    assert_deals(
        siege([fort("siege-tower", (5, 2))], [attacker("hill-giants", missile="1x11")]), "a shoot w", (1, 4, 0), 0
    )
    assert "does nothing" in refused(siege([fort(at=(5, 2))], [attacker("hill-giants")]), "a shoot w")
