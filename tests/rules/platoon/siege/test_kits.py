"""The nine kits, and the number of pieces that they take."""

import pytest

from tests.rules.platoon.siege.staging import attacker, fort, garrison, kits, rounds_pass, siege, spot, wrong
from tests.rules.platoon.staging import FAILS, FIRM, HIT, MISS, SAVES, end_round, general, lost, needs, refused, unit
from tests.staging import legal, play

# For one to four units. Two units need three rams, not the example's six (err.rams, err.gallery).
PIECES = {
    "ram": (2, 3, 5, 6),
    "cauldron": (1, 2, 3, 4),
    "hoist": (2, 3, 5, 6),
    "gallery": (2, 5, 8, 10),
    "mantlet": (3, 5, 8, 10),
    "ram-catcher": (3, 5, 8, 10),
    "screw": (2, 3, 5, 6),
    "hook": (3, 5, 8, 10),
    "ladder": (3, 6, 9, 12),
}
every = pytest.mark.parametrize("kit", PIECES)


def carrying(kit, blue=(), type="stone-wall-20", troops="heavy-infantry", **more):
    return siege([fort(type, **more)], [attacker(troops, kit=kit)], blue)


def laddered(blue=(), **more):
    return end_round(play(carrying("ladder", blue, **more), "a use ladder w"))


@every
def test_the_pieces_that_units_need(kit):
    for count, needed in enumerate(PIECES[kit], 1):
        red = [unit(f"a{number}", (number, 9), kit=kit) for number in range(count)]
        assert kits(siege(red=red, red_side={"equipment": {kit: needed}}), "a0") == {kit}
        assert f"must have {needed} piece" in wrong(red=red, red_side={"equipment": {kit: needed - 1}})


@every
def test_a_kit_costs_a_point_and_bars_charging_and_withdrawing_and_a_heavy_one_slows(kit):
    battle = siege([], [attacker("light-infantry", (8, 9), kit=kit)], [unit("b", (8, 3), "crossbowmen")])
    march, hustle = (1, 2) if kit in ("ram", "screw", "hoist", "gallery") else (4, 8)
    assert battle.rules.worth(battle.world, "a") == 4 + 1
    assert [legal(battle, f"a march {8 - far},9") for far in (march, march + 1)] == [True, False]
    assert legal(battle, f"a hustle {8 - hustle},9")
    assert not legal(battle, "a hustle 5,9") or hustle > 2
    assert refused(battle, "a charge b", "gear.carry")
    assert (play(battle, "end", HIT, MISS, "b shoot a").question, lost(battle, "a")) == (None, 1)


@pytest.mark.parametrize("kit", ["ram", "screw", "hoist"])
def test_a_gallery_goes_with_a_ram_a_screw_or_a_hoist(kit):
    assert kits(carrying(["gallery", kit])) == {"gallery", kit}


@pytest.mark.parametrize(
    ("type", "kit", "words"),
    [
        ("heavy-infantry", ["ladder", "ram"], "one kit"),
        ("heavy-infantry", ["gallery", "ladder"], "one kit"),
        ("heavy-infantry", ["ram", "ram"], "one kit"),
        ("heavy-infantry", "lader", '"ladder"'),
        ("heavy-cavalry", "ram", "foot"),
        ("light-ballista", "mantlet", "foot"),
        ("knight", "ladder", "foot"),
    ],
)
def test_a_bad_kit_is_refused_by_name(type, kit, words):
    message = wrong(red=[attacker(type, kit=kit)])
    assert 'unit "a"' in message
    assert words in message


@pytest.mark.parametrize(("written", "kit"), [("Siege Ladders", "ladder"), ("Battering Ram", "ram")])
def test_the_supplements_names_will_do(written, kit):
    assert kits(carrying(written)) == {kit}


def test_a_kit_is_dropped_for_good():
    battle = play(carrying("ram"), "a drop")
    assert "has no ram" in refused(battle, "a use ram w")
    assert spot(play(battle, "a march 3,6"), "a") == (3, 6, 0)


def test_it_is_lost_on_fleeing():
    battle = siege(red=[attacker(kit="ladder", strength=4)], blue=[garrison(2, "bowmen")])
    assert kits(play(battle, "end", HIT, MISS, 2, 3, "b shoot a")) == set()


def test_it_is_kept_through_a_ground_breach_or_a_gate():
    assert kits(play(carrying("ram", breaches=[1]), "a enter w 1")) == {"ram"}
    battle = end_round(play(carrying("ram", type="gatehouse"), HIT, 4, 4, 4, 4, 4, "a use ram w gate"))
    assert kits(play(battle, "a enter w 1")) == {"ram"}


def test_ladders_are_raised_in_one_activation_climbed_in_a_later_and_left_behind():
    battle = carrying("ladder")
    assert refused(battle, "a enter w 2", "fort.move")
    assert not legal(play(battle, "a use ladder w"), "a enter w 2")
    assert (spot(play(end_round(battle), "a enter w 2"), "a"), kits(battle)) == ((5, 5, 2), set())


def test_they_go_against_a_top_story_or_a_breach_up_to_story_4():
    assert legal(carrying("ladder", type="stone-wall-40"), "a use ladder w 4")
    assert "top story or a breach" in refused(carrying("ladder", type="stone-wall-40"), "a use ladder w 3")
    battle = carrying("ladder", type="stone-wall-60", breaches=[4, 5])
    assert [legal(battle, f"a use ladder w {story}") for story in (4, 5, 6)] == [True, False, False]


def test_from_them_a_unit_melees_that_story_at_minus_2_and_enters_only_if_it_is_empty():
    battle = laddered([garrison(2, "bowmen", strength=1), garrison(1, id="c")])
    assert (needs(battle, "a attack b"), legal(battle, "a attack c")) == (11 + 2 + 2 + 1, False)
    assert "held by an enemy" in refused(battle, "a enter w 2")
    assert spot(play(battle, HIT, HIT, "a attack b", "a advance"), "a") == (5, 5, 2)


def test_moving_lowers_them():
    battle = end_round(play(laddered(), "a march 6,6"))
    assert (legal(battle, "a enter w 2"), kits(battle)) == (False, {"ladder"})


@pytest.mark.parametrize(("face", "points"), [(13, 0), (14, 1)])
def test_a_defender_pushes_them_down_on_14(face, points):
    battle = play(carrying("ladder", [garrison(), garrison(1, id="c")]), "a use ladder w", "end")
    assert "no ladder" in refused(battle, "c push a")
    assert "already acted" in refused(play(battle, face, "b push a"), "b ready")
    assert (lost(battle, "a"), legal(end_round(battle), "a attack b")) == (points, not points)


def test_a_hoist_is_a_raised_ladder_up_to_story_6():
    battle = carrying("hoist", type="stone-wall-60")
    assert not legal(battle, "a enter w 5")
    assert spot(play(battle, "a enter w 6"), "a") == (5, 5, 6)


def test_it_gives_one_attack_every_fifth_round_and_cannot_be_pushed_down():
    battle = carrying("hoist", [garrison()])
    assert battle.odds("a attack b").losses["b"] == pytest.approx({0: 0.95, 1: 0.05})
    assert not legal(play(battle, MISS, "a attack b", "end"), "b push a")
    assert [legal(end_round(battle), "a attack b") for _ in range(5)] == [False] * 4 + [True]


@pytest.mark.parametrize("kit", ["ram", "screw"])
def test_a_ram_or_screw_has_one_throw_of_its_units_every_other_round(kit):
    battle = carrying(kit, troops="ogres")
    assert needs(battle, f"a use {kit} w") == 6 + 6
    play(battle, MISS, f"a use {kit} w")
    assert [legal(end_round(battle), f"a use {kit} w") for _ in range(2)] == [False, True]


def test_a_kit_is_used_after_a_march_but_not_a_hustle():
    for verb, used in ("march", True), ("hustle", False):
        battle = play(siege(red=[attacker(at=(6, 7), kit="ram")]), f"a {verb} 6,6")
        assert legal(battle, "a use ram w") == used


@pytest.mark.parametrize(
    ("kit", "facing", "cover"), [("gallery", "n", 4), ("gallery", "se", 4), ("mantlet", "n", 4), ("mantlet", "se", 0)]
)
def test_a_gallery_covers_all_round_and_mantlets_the_front(kit, facing, cover):
    blue = [general("k", (6, 2), "wizard", spells=["fireball"]), unit("b", (5, 2), "crossbowmen")]
    battle = play(siege([], [attacker("bowmen", kit=kit, facing=facing, ac=0)], blue), "end")
    assert needs(battle, "b shoot a") == 11 + cover - 2 * (facing == "se")
    saves = battle.odds("k cast fireball a").results["a"]["saves"]
    assert saves == pytest.approx((4 + cover) / 20)


@pytest.mark.parametrize("kit", ["gallery", "mantlet"])
def test_they_still_cover_a_unit_in_a_breach_which_has_no_flank_or_rear(kit):
    red = [garrison(1, "bowmen", id="a", kit=kit, facing="s")]
    battle = play(siege([fort(breaches=[1])], red, [unit("b", (5, 2), "crossbowmen")]), "end")
    assert needs(battle, "b shoot a") == 11 + 2 + 4


def test_their_cover_does_not_add_to_a_walls():
    battle = siege(red=[attacker("crossbowmen", (5, 9))], blue=[garrison(2, "bowmen", kit="mantlet")])
    assert needs(battle, "a shoot b") == 11 + 2 + 4


def test_a_unit_shoots_from_behind_mantlets_but_not_from_under_a_gallery():
    assert legal(carrying("mantlet", [garrison()], troops="bowmen"), "a shoot b")
    assert "gallery" in refused(carrying("gallery", [garrison()], troops="bowmen"), "a shoot b")


@pytest.mark.parametrize(("type", "story"), [("stone-wall-10", 1), ("stone-wall-20", 2)])
def test_a_hook_throws_at_minus_4_for_a_point_a_story_unless_they_save_against_paralysis(type, story):
    battle = carrying("hook", [garrison(story, "bowmen")], type)
    caught = 4 / 20 * 15 / 20
    assert battle.odds("a use hook b").losses["b"] == pytest.approx({0: 1 - caught, story: caught})


@pytest.mark.parametrize(("type", "story"), [("stone-wall-20", 1), ("stone-wall-30", 2), ("stone-wall-30", 3)])
def test_it_reaches_only_a_top_story_up_to_2(type, story):
    assert "top story" in refused(carrying("hook", [garrison(story)], type), "a use hook b")


@pytest.mark.parametrize(("kit", "face", "points"), [("ram", 16, 4), ("ram", 17, 1), ("gallery", 13, 1)])
def test_a_cauldron_deals_4_or_1_with_a_blast_save_once_a_battle(kit, face, points):
    battle = play(carrying(kit, [garrison(kit="cauldron")]), "end", face, *FIRM, "b use cauldron a")
    assert lost(battle, "a") == points
    assert "has no cauldron" in refused(play(end_round(battle), "end"), "b use cauldron a")


def test_it_is_poured_from_a_structure_on_the_next_hex():
    assert not legal(play(siege([], blue=[unit("b", (5, 5), kit="cauldron")]), "end"), "b use cauldron a")
    battle = play(siege(red=[attacker(at=(5, 8))], blue=[garrison(kit="cauldron")]), "end")
    assert not legal(battle, "b use cauldron a")


def fishing(kit="ram"):
    return play(carrying(kit, [garrison(kit="ram-catcher")]), "end")


def test_a_ram_catcher_throws_at_minus_4_against_ac_2():
    assert needs(fishing(), "b use ram-catcher a") == 11 + 2 + 4
    assert "no ram or screw" in refused(fishing("ladder"), "b use ram-catcher a")


@pytest.mark.parametrize(("dice", "left"), [((SAVES,), {"gallery", "screw"}), ((FAILS, 4), {"gallery"})])
def test_a_crew_that_fails_its_save_loses_the_kit_on_4_or_more(dice, left):
    assert kits(play(fishing(["gallery", "screw"]), HIT, *dice, "b use ram-catcher a")) == left


def test_or_else_its_next_use_is_2_rounds_later():
    battle = play(carrying("ram", [garrison(kit="ram-catcher")]), MISS, "a use ram w", "end")
    rounds_pass(play(battle, HIT, FAILS, 3, "b use ram-catcher a"), 2)
    assert [legal(end_round(battle), "a use ram w") for _ in range(2)] == [False, True]
