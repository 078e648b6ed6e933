"""Casting, and each spell and item that acts on troops. The wizard is of level 11, the priest 7 and the mage 5."""

import pytest

from game.files.scenarios import read_scenario
from tests.rules.platoon.staging import (
    FAILS,
    FIRM,
    HIT,
    MISS,
    SAVES,
    at,
    bonus,
    casting,
    end_round,
    fight,
    general,
    lost,
    needs,
    refused,
    scenario,
    status,
    unit,
    used_up,
)
from tests.staging import legal, piece, play, rolls

# Each entry's level on the arcane and the divine list, and its range.
TABLE = """
bless 0 2 4, burning-hands 1 0 1, call-lightning 0 3 36, cloudkill 5 0 1, cone-of-cold 5 0 0, cone-of-paralysis 5 0 0,
confusion 4 0 4, continual-light 2 3 12, control-plants 6 0 2, control-weather 6 0 0, darkness 1 1 12,
death-spell 6 0 24, disintegrate 6 0 2, dispel-magic 3 4 12, earths-teeth 3 0 12, fear 4 0 0, fireball 3 0 24,
flame-strike 0 5 6, fly 3 0 0, growth-of-plants 4 0 12, gust-of-wind 2 0 0, hallucinatory-terrain 4 0 24,
insect-plague 0 5 24, lightning-bolt 3 0 12, lower-water 6 0 12, massmorph 4 0 4, move-earth 6 0 24,
obscuring-cloud 0 2 1, panic 5 0 0, prayer 0 3 6, scouring-wind 5 0 0, sleep 1 0 24, transmute-rock-to-mud 5 0 12,
wall-of-corpses 6 0 4, wall-of-fire 4 0 2, wall-of-force 6 0 4, wall-of-ice 4 0 2, wall-of-iron 6 0 2,
wall-of-stone 5 0 2, wall-of-wood 4 0 2, drums-of-panic 0 0 0, helm-of-telepathy 0 0 0, horn-of-blasting 0 0 0,
turn-undead 0 0 2
"""


def host(type="zombies", place=(5, 5), id="b", **more):
    """With 40 uhp, so that caps do not hide the damage."""
    return unit(id, place, type, **{"uhp": 40} | more)


def in_cone(type="heavy-infantry", **more):
    return [unit("b", (5, 5), type, **more), unit("c", (6, 4), type, **more)]


def test_magic_table_has_44_entries_with_their_levels_and_ranges():
    spells = dict(read_scenario(scenario()).catalogues["spell"])
    found = [f"{name} {spell.arcane} {spell.divine} {spell.range}" for name, spell in spells.items()]
    assert (len(found), found) == (44, [row.strip() for row in TABLE.split(",")])


def test_magic_cast_needs_sight_and_no_movement_and_spends_the_slot():
    blue = [unit("b", (5, 2), "zombies")]
    refused(casting("fireball", blue, terrain={"f": [(5, 4)]}), "g cast fireball b", "magic.cast")
    refused(play(casting("fireball", blue), "g march 6,6"), "g cast fireball b", "magic.cast")
    used_up(end_round(play(casting("fireball", blue), "g cast fireball b")), "g cast fireball b")


def test_magic_cast_is_barred_for_the_round_by_damage_or_a_failed_save():
    battle = play(casting("fireball", first="blue"), "b attack g", "pass", "end", HIT, MISS, *[1] * 5)
    refused(battle, "g cast fireball b", "magic.cast")
    assert legal(end_round(battle), "g cast fireball b")
    blue = [general("k", (5, 2), "mage", spells=["continual-light"]), unit("b", (8, 2))]
    for save, can in (FAILS, False), (SAVES, True):
        battle = play(casting("fireball", blue, first="blue"), "k cast continual-light g", "end", save)
        assert legal(battle, "g cast fireball b") == can


def test_magic_cast_prices_items_at_6_and_panic_at_40():
    def cost(**fields):
        return piece(casting(None, caster=fields), "g")["cost"] - 30

    assert [cost(items=[name]) for name in ("horn-of-blasting", "helm-of-telepathy", "drums-of-panic")] == [6, 6, 40]
    assert (cost(spells=["panic"]), cost(spells=["fireball"])) == (40, 0)


def test_magic_shapes_cone_leaves_by_a_front_hex_and_the_caster_picks_the_side():
    blue = [host(), host(place=(4, 5), id="c"), host(place=(5, 4), id="d")]
    battle = casting("cone-of-cold", blue)
    refused(battle, "g cast cone-of-cold 7,6", "magic.shapes")
    refused(battle, "g cast cone-of-cold 5,3", "magic.shapes")
    play(battle, "g cast cone-of-cold 4,5 5,4", FAILS, FAILS)
    assert [lost(battle, id) for id in "bcd"] == [0, 10, 11]


def test_magic_shapes_blobs_are_connected_and_walls_straight_and_empty():
    battle = casting(None, caster={"spells": ["wall-of-fire", "growth-of-plants"]})
    assert "touch" in refused(battle, "g cast growth-of-plants 1,6 3,6")
    assert "at most 3" in refused(battle, "g cast growth-of-plants 0,6 1,6 2,6 3,6")
    assert "straight" in refused(battle, "g cast wall-of-fire 3,6 4,6 4,7")
    assert "not empty" in refused(battle, "g cast wall-of-fire 4,5 5,5")
    assert legal(battle, "g cast wall-of-fire 7,6 8,6 9,6 10,6")


@pytest.mark.parametrize(
    ("spell", "type", "hexes"),
    [
        ("bless", "priest", 4),
        ("burning-hands", "wizard", 1),
        ("call-lightning", "priest", 36),
        ("cloudkill", "wizard", 1),
        ("confusion", "wizard", 4),
        ("continual-light", "priest", 12),
        ("darkness", "priest", 12),
        ("death-spell", "wizard", 24),
        ("dispel-magic", "wizard", 12),
        ("earths-teeth", "wizard", 12),
        ("fireball", "wizard", 24),
        ("flame-strike", "priest", 6),
        ("insect-plague", "priest", 24),
        ("lightning-bolt", "wizard", 12),
        ("obscuring-cloud", "priest", 1),
        ("prayer", "priest", 6),
        ("sleep", "wizard", 24),
        ("transmute-rock-to-mud", "wizard", 12),
    ],
)
def test_magic_table_ranges_which_err_double_does_not_double(spell, type, hexes):
    red = [general("g", (0, 0), type, spells=[spell]), unit("a", (0, 2))]
    blue = [general("k", (39, 2)), unit("b", (hexes, 0), "wyverns", hd=1), unit("c", (hexes + 1, 0), facing="ne")]
    battle = fight(red, blue, map={"size": [40, 3]})
    assert legal(battle, f"g cast {spell} b")
    assert f"is {hexes} " in refused(battle, f"g cast {spell} c") + " "


@pytest.mark.parametrize(
    ("spell", "type", "damage", "cap"),
    [
        ("burning-hands", "wizard", 4, 9),
        ("call-lightning", "priest", 8, 9),
        ("fireball", "wizard", 11, 9),
        ("flame-strike", "priest", 8, 9),
        ("lightning-bolt", "wizard", 11, 3),
    ],
)
def test_spells_of_damage_double_on_riders_then_halve_on_a_save_then_are_capped(spell, type, damage, cap):
    def loss(save, **fields):
        return lost(play(casting(spell, [host(**fields)], type=type), f"g cast {spell} b", save), "b")

    assert (loss(FAILS, uhp=200), loss(SAVES, uhp=200)) == (damage, (damage + 1) // 2)
    assert (loss(FAILS, uhp=200, form="IM"), loss(SAVES, uhp=200, form="IM")) == (2 * damage, damage)
    assert loss(FAILS, uhp=17, form="IM") == min(2 * damage, cap)


@pytest.mark.parametrize(("level", "damage"), [(1, 1), (2, 1), (4, 3)])
def test_burning_hands_deals_the_level_less_one(level, damage):
    battle = fight([unit("a", (0, 13)), unit("h", (5, 6), "mage", level=level, spells=["burning-hands"])], [host()])
    assert lost(play(battle, "end", "h cast burning-hands b", FAILS), "b") == damage


def test_call_lightning_comes_again_after_60_rounds():
    battle = end_round(play(casting("call-lightning", [host()], type="priest"), "g cast call-lightning b"))
    assert "round 61" in refused(battle, "g cast call-lightning b")


def test_lightning_bolt_strikes_two_hexes_friend_or_foe():
    battle = casting("lightning-bolt", [host(place=(5, 2))], [host(place=(6, 2), id="a")])
    play(battle, "g cast lightning-bolt 5,2 6,2", FAILS, FAILS)
    assert (lost(battle, "a"), lost(battle, "b")) == (5, 5)


def test_magic_effects_deal_a_lone_hero_a_d6_a_point_and_spare_an_attached_one():
    battle = casting("fireball", [general("k", (5, 2)), unit("b", (13, 0))], type="mage")
    assert lost(play(battle, "g cast fireball k", *[6] * 5, FAILS), "k") == 30
    battle = play(casting("cone-of-cold", [general("k", None), host()]), "g cast cone-of-cold 6,4", FAILS)
    assert (lost(battle, "b"), lost(battle, "k")) == (10, 0)


def test_magic_effects_of_one_spell_do_not_stack():
    battle = casting(None, red=[unit("a", (6, 6))], type="priest", caster={"spells": ["prayer", "prayer"]})
    play(end_round(play(battle, "g cast prayer a")), "g cast prayer a")
    assert needs(battle, "a attack b") == 16


def test_bless():
    blue = [general("k", (6, 3), "wizard", items=["drums-of-panic"]), unit("b", (5, 5))]
    battle = casting("bless", blue, [unit("a", (4, 5), facing="ne", strength=4), unit("c", (6, 6))], type="priest")
    assert "threatened" in refused(battle, "g cast bless c")
    assert needs(play(battle, "g cast bless a"), "a attack b") == 17 - 2 - 1
    play(battle, "end", "b march 5,5 nw", "b attack a", HIT, MISS, *FIRM)
    assert bonus(rolls(battle, "shock")[0]) == -2 + 1
    play(battle, "k use drums-of-panic", *[SAVES] * 4)
    assert {roll.piece: bonus(roll) for roll in rolls(battle, "a save against spells")} == {
        "a": 1,
        "b": 0,
        "c": 0,
        "g": 0,
    }


def test_cone_of_cold():
    battle = play(casting("cone-of-cold", in_cone("zombies")), "g cast cone-of-cold 6,4", FAILS, FAILS)
    assert (lost(battle, "b"), lost(battle, "c")) == (4, 11)


def test_cone_of_paralysis_whose_quarter_err_gaps_rounds_up():
    battle = play(casting("cone-of-paralysis", in_cone()), "g cast cone-of-paralysis 6,4", FAILS, *FIRM, FAILS)
    assert (lost(battle, "b"), lost(battle, "c"), at(battle, "c")) == (2, 6, (6, 4))
    assert lost(play(casting("cone-of-paralysis", in_cone()), "g cast cone-of-paralysis 6,4", 18, 18), "c") == 0


def test_confusion():
    battle = play(casting("confusion"), "g cast confusion b", "end", "b hold")
    assert "disordered" in status(battle, "b")
    for _ in range(11):
        end_round(battle)
    assert "confused" in status(battle, "b")
    assert status(play(end_round(battle), "end", "b hold"), "b") == set()
    assert status(play(casting("confusion", [unit("b", (5, 5), "ogres")]), "g cast confusion b", 15), "b") == set()


@pytest.mark.parametrize(("save", "need"), [(14, 11 + 3 + 4), (15, 11 + 3)])
def test_continual_light(save, need):
    assert needs(play(casting("continual-light"), "g cast continual-light b", "end", save), "b attack g") == need


def test_death_spell():
    ogres = [unit("b", (5, 5), "ogres")]
    assert lost(play(casting("death-spell", ogres), "g cast death-spell b", 8, 8, 4, 1, 11, *FIRM), "b") == 6
    assert lost(play(casting("death-spell", ogres), "g cast death-spell b", 8, 8, 4, 1, 12), "b") == 0
    refused(casting("death-spell", [unit("b", (5, 5), "hill-giants")]), "g cast death-spell b", "magic.table")


def asleep(dispeller="wizard"):
    blue = [general("k", (5, 2), dispeller, spells=["dispel-magic"]), unit("b", (5, 5))]
    return play(casting("sleep", blue, [unit("a", (6, 6))]), "g cast sleep b", 4, 4, *FIRM)


@pytest.mark.parametrize(("dispeller", "face", "strength"), [("wizard", 1, 6), ("mage", 6, 4), ("mage", 7, 6)])
def test_dispel_magic_fails_one_time_in_twenty_for_each_level_short(dispeller, face, strength):
    assert play(asleep(dispeller), "end", "k cast dispel-magic b", face).strength("b") == strength


def test_dispel_magic_wakes_nobody_once_the_unit_has_moved_or_been_hurt_in_melee():
    assert play(asleep(), "end", "b disengage 5,4", "k cast dispel-magic b").strength("b") == 4
    assert play(asleep(), "a attack b", "end", "k cast dispel-magic b", HIT, MISS, *FIRM).strength("b") == 3


@pytest.mark.parametrize(("face", "loss"), [(12, 0), (13, 2)])
def test_earths_teeth(face, loss):
    assert lost(play(casting("earths-teeth"), "g cast earth's teeth b", face, *FIRM), "b") == loss


def test_fear():
    battle = play(casting("fear", in_cone(move=[1, 1, 1])), "g cast fear 6,4", 17, 18)
    assert (at(battle, "b")[1], piece(battle, "b")["facing"], at(battle, "c")) == (3, "n", (6, 4))
    assert {"afraid", "disordered"} <= status(battle, "b")
    refused(play(battle, "end"), "b hold", "magic.effects")
    assert at(end_round(battle), "b")[1] == 1


def test_fear_lasts_30_rounds():
    battle = play(casting("fear", [unit("b", (5, 5), move=[0, 0, 0])], rounds=40), "g cast fear 6,4", FAILS)
    for _ in range(29):
        end_round(battle)
    assert "afraid" in status(battle, "b")
    assert "afraid" not in status(end_round(battle), "b")


def test_fly():
    battle = end_round(play(casting("fly", terrain={"#": [(x, 4) for x in range(14)]}), "g cast fly"))
    assert legal(battle, "g march 13,0") and not legal(play(battle, "end"), "b attack g")
    red = [general("g", (0, 0), "wizard", spells=["fly"]), unit("a", (0, 2))]
    battle = end_round(
        play(fight(red, [general("k", (39, 2)), unit("b", (39, 0))], map={"size": [40, 3]}), "g cast fly")
    )
    assert [legal(battle, f"g {order},0") for order in ("march 12", "march 13", "hustle 24", "hustle 25")] == [
        True,
        False,
        True,
        False,
    ]


def test_gust_of_wind_pins_for_the_next_round_alone():
    battle = play(casting("gust-of-wind", [unit("c", (6, 4), "bowmen")]), "g cast gust-of-wind 6,4", "end", 16)
    for can in True, False, True:
        assert (legal(battle, "c march 7,4"), legal(battle, "c hustle 8,4"), legal(battle, "c shoot g")) == (can,) * 3
        play(end_round(battle), "end")


@pytest.mark.parametrize(
    ("order", "caster"), [("cast panic", {"spells": ["panic"]}), ("use drums-of-panic", {"items": ["drums-of-panic"]})]
)
def test_panic_and_drums_of_panic_reach_friend_and_foe_within_eight(order, caster):
    red = [general("g", (4, 6), "wizard", **caster), unit("a", (3, 6))]
    battle = play(
        fight(red, [general("k", (13, 0)), unit("b", (12, 6)), unit("c", (13, 6))]), f"g {order}", FAILS, FAILS
    )
    assert {id for id in "gabc" if "afraid" in status(battle, id)} == {"a", "b"}
    used_up(end_round(battle), f"g {order}")


def test_prayer():
    battle = play(casting("prayer", type="priest"), "g cast prayer b", "end")
    assert needs(battle, "b attack g") == 11 + 7 + 1
    for _ in range(6):
        end_round(battle)
    assert (status(battle, "b"), status(end_round(battle), "b")) == ({"prayer"}, set())


def test_scouring_wind():
    battle = play(casting("scouring-wind", in_cone("zombies")), "g cast scouring-wind 6,4", SAVES, FAILS)
    assert (lost(battle, "b"), lost(battle, "c")) == (4, 10)
    play(end_round(battle), "end")
    assert (legal(battle, "b march 4,5"), legal(battle, "c march 7,4")) == (True, False)


def test_sleep():
    assert lost(play(casting("sleep"), "g cast sleep b", 8, 1, *FIRM), "b") == 3
    refused(casting("sleep", [unit("b", (5, 5), "ogres")]), "g cast sleep b", "magic.table")


def test_sleep_leaves_a_whole_unit_inert_and_lost_and_melee_removes_it():
    def felled():
        return play(casting("sleep", [unit("b", (5, 5), strength=4)], [unit("a", (6, 6))]), "g cast sleep b", 8, 8)

    assert (at(felled(), "b"), end_round(felled()).winner) == ((5, 5), "red")
    assert at(play(felled(), "a attack b"), "b") is None


def test_roster_undead_ignore_fear_sleep_paralysis_confusion_cloudkill_and_death():
    for spell in "sleep", "confusion", "death-spell":
        refused(casting(spell, [host()]), f"g cast {spell} b", "magic.table")
    for spell in "fear", "cone-of-paralysis", "cloudkill":
        battle = play(casting(spell, [host()]), f"g cast {spell} b", FAILS)
        assert (lost(battle, "b"), status(battle, "b")) == (0, set())


def test_helm_of_telepathy_adds_two_to_initiative_near_an_enemy_officer():
    for place, added in ((5, 2), 2), ((5, 1), 0):
        battle = casting(
            None, [general("k", place), unit("b", (13, 0))], caster={"items": ["helm-of-telepathy"]}, first=None
        )
        assert bonus(rolls(battle, "initiative")[0]) == 3 + added


def test_horn_of_blasting_which_err_text_doubles_on_any_riders():
    blue = [host(), host(place=(6, 4), id="c", form="IM"), host(place=(6, 3), id="d")]
    battle = play(
        casting(None, blue, caster={"items": ["horn-of-blasting"]}), "g use horn-of-blasting 6,3", SAVES, FAILS, SAVES
    )
    assert [lost(battle, id) for id in "bcd"] == [1, 2, 2]
    assert [legal(play(end_round(battle), "end"), "c hold") for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("type", "need"), [("skeletons", 13 - 3 * 2), ("zombies", 16 - 3 * 2)])
def test_turn_undead(type, need):
    def tried(face):
        battle = fight(
            [unit("a", (0, 13)), unit("h", (5, 6), "priest", level=2)], [unit("b", (5, 4), type), unit("c", (6, 5))]
        )
        assert "not undead" in refused(play(battle, "end"), "h use turn-undead c")
        play(battle, "h use turn-undead b", face, 5, 4)
        return play(battle, "end", "end", 1, 6, 1)

    assert (lost(tried(need), "b"), lost(tried(need - 1), "b")) == (3, 0)
    assert legal(tried(need), "h use turn-undead b")
    used_up(tried(need - 1), "h use turn-undead b")
