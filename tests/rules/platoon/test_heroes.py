"""Heroes and officers. Each test is named for its ruling."""

import pytest

from tests.rules.platoon.staging import (
    FAILS,
    HIT,
    MISS,
    alone,
    at,
    casting,
    end_round,
    fight,
    general,
    illegal,
    leader,
    lost,
    needs,
    refused,
    status,
    unit,
)
from tests.staging import legal, piece, play, rolls

BASIC = {"officers": "basic"}
COMPANY = {"scale": "company"}


def lone(type="captain", place=(5, 5), **more):
    """Blue's general stands where `b` usually does."""
    return [general("k", place, type, **more), unit("b", (13, 0))]


def with_knight(*others, type="knight", **more):
    return [unit("a", (5, 6)), unit("h", None, type, attached="a", **more), *others]


def test_hero_basic_officers_only_command_and_are_lost_with_their_unit():
    battle = fight(blue=[unit("b", (5, 5), strength=1), unit("c", (9, 2))], rules=BASIC)
    assert (piece(battle, "g")["attached"], piece(battle, "k")["attached"]) == ("a", "b")
    for order in "g attack b", "g march 5,7":
        refused(battle, order, "hero.basic")
    refused(battle, "a attack k")
    assert at(play(battle, "a attack b", HIT, MISS), "k") is None
    assert "hero.basic" in illegal([unit("a", (5, 6)), unit("h", (9, 9), "knight")], rules=BASIC)


@pytest.mark.parametrize(
    ("kind", "company", "platoon"), [({}, 7, 5), ({"calling": "monster"}, 9, 7), ({"role": "henchman"}, 4, 2)]
)
def test_hero_qualify(kind, company, platoon):
    for rules, level in (COMPANY, company), ({}, platoon):
        assert at(alone("bowmen", unit("h", (9, 9), "knight", level=level, **kind), rules=rules), "h") == (9, 9)
        message = illegal([unit("a", (5, 6)), unit("h", (9, 9), "knight", level=level - 1, **kind)], rules=rules)
        assert f"needs level {level}, and he has {level - 1} (hero.qualify)" in message


def test_hero_qualify_takes_any_player_character_and_at_platoon_scale_any_caster():
    assert at(alone("bowmen", unit("h", (9, 9), "knight", level=1, role="pc"), rules=COMPANY), "h") == (9, 9)
    apprentice = unit("h", (9, 9), "mage", level=1, slots=[1])
    assert at(alone("bowmen", apprentice), "h") == (9, 9)
    assert "hero.qualify" in illegal([unit("a", (5, 6)), apprentice], rules=COMPANY)
    refused(fight(with_knight(type="lieutenant")), "h disengage 4,7", "hero.qualify")


@pytest.mark.parametrize(
    ("rules", "fields", "commander", "lieutenant"),
    [
        ({}, {}, 5, 3),
        (COMPANY, {}, 7, 5),
        ({}, {"calling": "monster"}, 1 + 2, 1 + 1),
        (COMPANY, {"calling": "monster"}, 1 + 4, 1 + 2),
    ],
)
@pytest.mark.parametrize("troops", ["orc-infantry", "goblin-slingers"])
def test_scale_table_sets_the_levels_of_officers(rules, fields, commander, lieutenant, troops):
    def army(first, second):
        return [
            general("g", (5, 7), level=first, **fields),
            unit("a", (5, 6), troops),
            unit("h", None, "knight", attached="a", level=second, **fields),
        ]

    assert fight(army(commander, lieutenant), rules=rules).to_act == "red"
    message = illegal(army(commander - 1, lieutenant - 1), rules=rules)
    for level in commander, lieutenant:
        assert f"{level}, and he has {level - 1} (scale.table)" in message


def test_scale_table_lets_a_sub_chieftain_command_his_own_race_at_platoon_scale():
    chief = general("g", (5, 7), "sub-chieftain")
    assert fight([chief, unit("a", (5, 6), "orc-infantry")]).to_act == "red"
    assert "needs level 5" in illegal([chief, unit("a", (5, 6))])
    assert "needs level 7" in illegal([chief, unit("a", (5, 6), "orc-infantry")], rules=COMPANY)


def test_example_a_point_costs_a_hero_5d6_hit_points():
    assert lost(play(fight(blue=lone()), "a attack k", "pass", HIT, MISS, 1, 2, 3, 4, 5), "k") == 15
    battle = fight(blue=lone())
    play(battle, "a attack k", "pass", HIT, HIT, *[2] * 10)
    assert (lost(battle, "k"), status(battle, "k"), rolls(battle, "shock")) == (20, set(), [])


def test_err_notes_a_point_averages_17_and_a_half_hit_points_or_70_at_company_scale():
    for rules, mean in ({}, 17.5), (COMPANY, 70):
        battle = fight([unit("a", (5, 6), melee="1x3")], lone(hp=200), rules=rules)
        assert battle.odds("a attack k").mean("k") == pytest.approx(mean / 2)  # 11 or more hits


def test_hero_piece_withdraws_as_a_loose_unit_and_is_lost_at_no_hit_points():
    battle = play(fight(blue=lone()), "a attack k", "k withdraw 4", HIT, HIT)
    assert (lost(battle, "k"), at(battle, "k")[1]) == (0, 1)
    assert at(play(fight(blue=lone("mage")), "a attack k", "pass", HIT, MISS, *[3] * 5), "k") is None


def test_hero_piece_costs_no_ap_and_is_disordered_by_charging():
    battle = fight([general("g", (5, 9), ld=1), unit("a", (6, 9))])
    assert status(play(battle, "a hold", "g charge b", *[MISS] * 6), "g") == {"disordered"}


def test_hero_piece_threatens_and_blocks_only_other_heroes():
    battle = fight([general("g", (6, 6)), unit("a", (5, 6))], lone())
    assert legal(battle, "a march 5,4")
    refused(battle, "g march 6,8", "move.threat")
    refused(battle, "g disengage 5,5")


def test_hero_piece_is_pushed_aside_by_a_unit_or_else_captured():
    assert at(play(fight(blue=lone()), "a march 5,5 n"), "k") == (6, 5)  # the one that `a` does not threaten
    assert status(play(fight(blue=lone(), terrain={"~": [(5, 4), (6, 4), (6, 5)]}), "a march 5,5"), "k") == {"captured"}


def test_hero_piece_becomes_independent_the_round_after_his_unit_is_lost():
    battle = play(fight(with_knight(*(unit(f"u{n}", (n, 12)) for n in range(3)))), "gm remove a")
    refused(battle, "h attack b", "cmd.ap")
    assert leader(play(battle, "end", "end", 1, 6, 1)) == "h"


def test_hero_attach_joins_by_ending_a_move_and_then_shares_moves_and_facing():
    battle = play(alone(), "g march 5,6", "a march 6,5 se")
    assert [piece(battle, "g")[name] for name in ("attached", "at", "facing")] == ["a", [6, 5], "se"]
    refused(end_round(battle), "g march 6,5 n", "hero.attach")
    assert piece(play(battle, "g march 8,8"), "g")["attached"] is None


def test_hero_attach_joins_a_unit_in_his_own_hex_by_a_march_of_no_hexes():
    assert piece(play(fight([general("g", (5, 6)), unit("a", (5, 6))]), "g march 5,6"), "g")["attached"] == "a"


def test_hero_attach_leaves_him_his_action_when_he_joins_or_leaves():
    battle = fight([unit("a", (5, 6)), unit("h", (4, 8), "knight")])
    assert legal(play(battle, "end", "h march 5,6"), "h attack b")
    assert legal(play(fight(with_knight(), [unit("b", (5, 3))]), "h march 5,4"), "h attack b")


def test_hero_attach_acts_once_right_after_his_unit_or_without_it():
    def begun():
        return fight(with_knight(unit("c", (6, 8))))

    battle = play(begun(), "a attack b", "h attack b", *[MISS] * 6)
    refused(battle, "h attack b", "act.list")
    assert legal(play(begun(), "c defend"), "h attack b")
    refused(play(begun(), "a defend", "c defend"), "h attack b", "hero.attach")


def test_hero_attach_takes_a_point_if_his_unit_is_destroyed_and_stays_if_it_routs():
    def after(strength, *dice):
        return play(
            fight(blue=[general("k", None), unit("b", (5, 5), strength=strength)]), "a attack b", HIT, MISS, *dice
        )

    assert lost(after(1, 2, 2, 2, 2, 2), "k") == 10
    battle = after(4, 1, 1)
    assert (at(battle, "b"), at(battle, "k"), lost(battle, "k")) == (None, (5, 5), 0)


@pytest.mark.parametrize(("rules", "attacks"), [({}, 6), (COMPANY, 2)])
def test_hero_attacks_on_units(rules, attacks):
    """(1 + 7) x 8.5 is 68, over 11 or 44."""
    battle = fight([general("g", (5, 6)), unit("a", (0, 13))], [unit("b", (5, 5), "zombies")], rules=rules)
    assert lost(play(battle, "g attack b", *[7] * 8), "b") == attacks


def test_err_hero_divides_by_11_and_does_not_multiply_by_four():
    """The knight's 39 is 1 at company scale, and the lieutenant's 22 too; four times that would be 4 for both."""
    battle = fight(with_knight(type="lieutenant"), [unit("b", (5, 5), "zombies")])
    assert lost(play(battle, "h attack b", *[HIT] * 4), "b") == 2


def test_hero_attacks_on_a_hero_are_one_throw_for_his_dice():
    battle = fight([general("g", (5, 6)), unit("a", (0, 13))], lone())
    assert needs(battle, "g attack k") == 6 + 8
    assert lost(play(battle, "g attack k", 14, 5), "k") == 5 + 4


@pytest.mark.parametrize(
    ("size", "hexes"), [("man-sized", 8), ("large", 12), ("huge", 18), ("gigantic", 30), ("colossal", 60)]
)
def test_hero_target_is_within_visibility_which_err_gaps_halves_at_company_scale(size, hexes):
    for rules, limit in ({}, hexes), (COMPANY, hexes // 2):
        red = [
            general("g", (1, 2)),
            *(unit(id, (x, 0), "bowmen", range=40, facing="ne") for id, x in (("a", 1), ("c", 0))),
        ]
        battle = fight(
            red, [general("k", (1 + limit, 0), size=size), unit("b", (63, 2))], rules=rules, map={"size": [64, 3]}
        )
        assert legal(battle, "a shoot k")
        assert f"within {limit} hexes" in refused(battle, "c shoot k")


def test_hero_target_in_the_ranks_only_after_he_attacks_and_by_one_attack():
    battle = fight(blue=[general("k", None), unit("b", (5, 5))])
    assert "hidden in the ranks" in refused(battle, "a attack k")
    end_round(play(battle, "end", "k attack a", *[MISS] * 6))
    play(battle, "a attack k", HIT, *[1] * 5)
    assert (battle.question, lost(battle, "k")) == (None, 5)
    assert not legal(end_round(battle), "a attack k")


def test_a_spell_that_destroys_his_unit_costs_a_hero_one_point_and_no_more():
    battle = casting("cone-of-cold", [unit("b", (5, 5), strength=1), general("k", None, attached="b")])
    play(battle, "g cast cone-of-cold 5,5", FAILS, 1, 1, 1, 1, 1)
    assert (battle.strength("b"), lost(battle, "k")) == (0, 5)


def test_hero_attach_his_moment_does_not_come_back_when_another_unit_holds():
    battle = fight([unit("a", (5, 6)), unit("c", (6, 7)), unit("h", None, "knight", attached="a")])
    battle.play("a hold")
    assert legal(battle, "h attack b")
    battle.play("c hold")
    assert "that is past" in refused(battle, "h attack b", "hero.attach")
