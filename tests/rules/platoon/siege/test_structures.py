"""The table of fortified structures, who has room in them, and what a scenario may not do with them."""

import pytest

from tests.rules.platoon.siege.staging import attacker, fort, garrison, shp, siege, spot, wrong
from tests.rules.platoon.staging import needs, refused, unit
from tests.staging import piece, play

# Stories, AC, shp in all, and the units that a hex holds on one story and in all. The barbican has its own test.
TABLE = {
    "gatehouse": (2, 6, 2 * 500, 2, 3),
    "keep": (6, 6, 4 * 6 * 625, 2, 12),
    "palisade-10": (1, 2, 2, 1, 1),
    "palisade-20": (2, 2, 3, 2, 4),
    "rampart-10": (1, 4, 225, 1, 1),
    "rampart-20": (2, 4, 450, 2, 4),
    "round-tower-30x20": (3, 7, 3 * 250, 1, 2),
    "round-tower-40x20": (4, 7, 4 * 250, 1, 4),
    "round-tower-40x30": (4, 7, 4 * 400, 2, 8),
    "round-tower-60x30": (6, 7, 6 * 400, 3, 18),
    "square-tower-40": (4, 6, 4 * 400, 2, 8),
    "square-tower-60": (6, 6, 6 * 400, 3, 18),
    "stone-wall-10": (1, 6, 225, 1, 1),
    "stone-wall-20": (2, 6, 2 * 225, 1, 2),
    "stone-wall-30": (3, 6, 3 * 225, 1, 3),
    "stone-wall-40": (4, 6, 4 * 225, 1, 4),
    "stone-wall-60": (6, 6, 6 * 225, 1, 6),
}
every = pytest.mark.parametrize("type", TABLE)


def crowd(levels):
    return [garrison(story, id=f"b{number}") for number, story in enumerate(levels)]


@every
def test_each_has_the_printed_stories_ac_and_shp(type):
    height, ac, whole, *_ = TABLE[type]
    battle = siege([fort(type, at=(5, 4) if type == "keep" else (5, 5))], [attacker(kit="ram")])
    assert (len(shp(battle)), battle.strength("w")) == (height, whole)
    assert needs(battle, "a use ram w") == 11 + ac


@every
def test_each_holds_the_printed_units_and_no_more(type):
    height, _, _, each, total = TABLE[type]
    full = [story for story in range(1, height + 1) for _ in range(each)][:total]
    battle = siege([fort(type)], [attacker(at=(2, 9))], crowd(full))
    assert [spot(battle, f"b{number}") for number in range(total)] == [(5, 5, story) for story in full]
    for levels in [*full, height], [1] * (each + 1):
        message = wrong([fort(type)], [attacker(at=(2, 9))], crowd(levels))
        assert f'unit "b{len(levels) - 1}"' in message
        assert '("w") is full' in message
    assert f"no story {height + 1}" in wrong([fort(type)], [attacker(at=(2, 9))], crowd([height + 1]))


def test_a_barbican_is_a_gatehouse_and_two_small_towers():
    battle = siege([fort("barbican")])
    found = {id: (piece(battle, id)["at"], battle.strength(id)) for id in ("w", "w-west", "w-east")}
    assert found == {"w": ([5, 5], 1000), "w-west": ([4, 5], 750), "w-east": ([6, 5], 750)}


def test_a_keep_fills_four_hexes_of_six_stories_that_each_have_their_own_room():
    hexes = (5, 3), (6, 3), (5, 4), (6, 4)
    blue = [garrison(6, at=at, id=f"b{number}") for number, at in enumerate(hexes * 2)]
    battle = siege([fort("keep", (5, 3))], blue=blue)
    assert [shp(battle, at=at) for at in hexes] == [[625] * 6] * 4


def test_a_high_palisade_has_one_pool_of_shp_for_both_stories():
    battle = play(siege([fort("rampart-20")], [attacker(kit="ram")]), 20, 3, "a use ram w")
    assert (battle.strength("w"), shp(battle)) == (447, [447, 447])


@pytest.mark.parametrize(
    ("type", "portal", "left"), [("gatehouse", "gate", 20), ("keep", "door", 10), ("square-tower-40", "door", 10)]
)
def test_doors_and_gates_are_apart_from_the_strength(type, portal, left):
    battle = siege([fort(type, (5, 3))])
    assert (piece(battle, "w")[portal], battle.strength("w")) == (left, TABLE[type][2])


def test_a_unit_starts_on_the_first_story_unless_told():
    assert spot(siege(blue=[unit("b", (5, 5))]), "b") == (5, 5, 1)


@pytest.mark.parametrize("type", ["heavy-infantry", "bowmen", "ogres", "light-ballista", "light-repeating-ballista"])
def test_foot_up_to_large_size_and_light_ballistae_may_be_inside(type):
    assert spot(siege(blue=[garrison(1, type)]), "b") == (5, 5, 1)


@pytest.mark.parametrize("type", ["light-cavalry", "hill-giants", "mastodons", "wyverns", "medium-ballista"])
def test_riders_monsters_and_heavy_engines_may_not(type):
    assert "takes only foot" in wrong(blue=[garrison(2, type)])


def test_a_heavy_engine_stands_only_on_the_roof_of_a_tower_or_keep():
    for type, top in ("square-tower-40", 4), ("keep", 6):
        assert spot(siege([fort(type, (5, 3))], blue=[garrison(top, "heavy-catapult", (5, 3))]), "b") == (5, 3, top)
        assert "takes only foot" in wrong([fort(type, (5, 3))], blue=[garrison(top - 1, "heavy-catapult", (5, 3))])
    assert "takes only foot" in wrong([fort("gatehouse")], blue=[garrison(2, "heavy-catapult")])


def test_heroes_take_no_room():
    battle = siege(blue=[garrison(), garrison(2, "knight", id="h")])
    assert spot(battle, "h") == spot(battle, "b") == (5, 5, 2)


def test_enemies_never_share_a_story():
    assert "held by an enemy" in wrong([fort("square-tower-40")], [garrison(id="a")], [garrison()])


@pytest.mark.parametrize(
    ("forts", "more", "words"),
    [
        ([fort()], {"terrain": {"~": [(5, 5)]}}, ('structure "w"', "5,5 is", "water")),
        ([fort("keep", (5, 3))], {"terrain": {"~": [(6, 4)]}}, ('structure "w"', "6,4 is", "water")),
        ([fort(), fort(id="v")], {}, ('structure "v"', '"w"')),
        ([fort("keep", (5, 3)), fort(at=(6, 4), id="v")], {}, ('structure "v"', '"w"')),
        ([fort(at=(6, 4), id="v"), fort("keep", (5, 3))], {}, ('structure "w"', '"v"')),
        ([fort("barbican"), fort(at=(6, 5), id="v")], {}, ('structure "v"', '"w-east"')),
        ([fort("barbican"), fort(at=(9, 5), id="w-west")], {}, ("w-west",)),
        ([fort("barbican", (0, 5))], {}, ('structure "w-west"', "off the map")),
        ([fort("keep", (13, 3))], {}, ('structure "w"', "14,3 is off the map")),
        ([fort("stone-wal-20")], {}, ('structure "w"', "stone-wall-20")),
        ([fort(shp=[100])], {}, ('structure "w"', "shp", "one for each story")),
        ([fort(shp=[100, 226])], {}, ('structure "w"', "226", "225")),
        ([fort(shp=[-1, 225])], {}, ('structure "w"', "shp")),
        ([fort("palisade-20", shp=[3, 3])], {}, ('structure "w"', "both its stories")),
        ([fort(breaches=[3])], {}, ('structure "w"', "no story 3")),
        ([fort(breaches=[0])], {}, ('structure "w"', "breaches")),
        ([fort("low-wall", breaches=[1])], {}, ('structure "w"', "no stories")),
        ([fort(strength=300)], {}, ('structure "w"', "strength")),
        ([fort()], {"rules": {"scale": "company"}}, ('"w"', "platoon scale")),
    ],
)
def test_a_bad_structure_is_refused_by_name(forts, more, words):
    message = wrong(forts, **more)
    assert all(word in message for word in words), message


def test_a_story_needs_a_structure():
    assert 'unit "b": there is no structure' in wrong(blue=[garrison(at=(8, 8))])


def test_shp_gives_what_each_story_has_left_in_each_hex():
    assert siege([fort(shp=[120, 225])]).strength("w") == 345
    assert siege([fort("keep", (5, 3), shp=[100] * 6)]).strength("w") == 2400


def test_a_structure_takes_no_orders():
    assert "takes no orders" in refused(siege([fort(side="red")]), "w march 5,4")
