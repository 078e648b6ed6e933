"""Shock, morale and retreats. Each test is named for its ruling."""

import pytest

from tests.rules.platoon.staging import (
    FAILS,
    FIRM,
    HIT,
    MISS,
    at,
    bonus,
    casting,
    end_round,
    fight,
    general,
    lost,
    refused,
    results,
    status,
    unit,
)
from tests.staging import piece, play, rolls


def two_dice(total):
    return total // 2, total - total // 2


def shocked(total, *others, place=(5, 5), terrain=None, **fields):
    """Blue's `b` is brought to half strength from the front, and rolls `total`, less 2."""
    red = [general("g", (place[0], place[1] + 3)), unit("a", (place[0], place[1] + 1))]
    battle = fight(red, [unit("b", place, **{"strength": 4} | fields), *others], terrain=terrain)
    play(battle, "a attack b", HIT, MISS, *two_dice(total))
    return play(battle, "pass") if battle.question else battle


def broken(army=3, losses=1, red_losses=0, **fields):
    """Only `b`, at 5,5, can feel fear."""
    red = [unit(f"r{n}", (n, 12), "skeletons") for n in range(6)]
    battle = fight(
        red, [unit("b", (5, 5), **fields), *(unit(f"u{n}", (7 + n, 3), "skeletons") for n in range(army - 1))]
    )
    return play(battle, *(f"gm remove u{n}" for n in range(losses)), *(f"gm remove r{n}" for n in range(red_losses)))


def test_shock_when_damage_leaves_half_or_less_and_once_a_sequence():
    for type, strength, count in (
        ("heavy-infantry", 6, 0),
        ("heavy-infantry", 5, 1),
        ("heavy-infantry", 3, 1),
        ("ogres", 12, 0),
        ("ogres", 11, 1),
    ):
        battle = play(fight(blue=[unit("b", (5, 5), type, strength=strength)]), "a attack b", HIT, HIT, *FIRM)
        assert len(rolls(battle, "shock")) == count


def test_shock_when_magic_does_any_damage():
    battle = play(casting("lightning-bolt"), "g cast lightning-bolt b", FAILS, *FIRM)
    assert (lost(battle, "b"), bonus(rolls(battle, "shock")[0])) == (1, 0)


@pytest.mark.parametrize(
    ("total", "result"), [(1, "routs"), (2, "flees"), (3, "flees"), (4, "recoils"), (6, "recoils"), (7, "stands firm")]
)
def test_shock_table(total, result):
    assert results(shocked(total + 2), "b") == [result]


def test_shock_table_modifiers():
    assert bonus(rolls(shocked(12, facing="n", ml=1), "shock")[0]) == 1 - 2 - 2
    battle = fight([unit("a", (5, 6)), unit("c", (6, 6))], [unit("b", (5, 5), strength=5)])
    play(battle, "a attack b", "c attack b", HIT, MISS, HIT, MISS, *FIRM)
    assert bonus(rolls(battle, "shock")[0]) == -2 - 1


@pytest.mark.parametrize(
    ("officers", "added"),
    [
        ([general("k", (12, 0), mo=3)], 2),
        ([general("k", None, mo=3)], 2 + 3),
        ([unit("l", None, "lieutenant", attached="b")], 1),
        ([general("k", None, mo=3), unit("l", None, "lieutenant", attached="b")], 2 + 3),
    ],
)
def test_morale_officers(officers, added):
    assert bonus(rolls(shocked(12, *officers), "shock")[0]) == added - 2


@pytest.mark.parametrize(
    ("army", "losses", "tests"), [(3, 0, 0), (3, 1, 2), (4, 1, 0), (4, 2, 2), (7, 2, 0), (7, 3, 2)]
)
def test_morale_break_is_a_third_of_the_units_and_then_every_round(army, losses, tests):
    dice = FIRM if tests else ()
    assert len(rolls(end_round(end_round(broken(army, losses), *dice), *dice), "morale")) == tests


def test_morale_break_comes_once_in_the_round_that_the_general_falls():
    battle = end_round(play(broken(losses=0), "gm remove k"), *FIRM)
    assert len(rolls(end_round(battle), "morale")) == 1


def test_morale_break_fixes_modifiers_first_and_goes_outward_from_the_edge():
    battle = fight(blue=[unit(id, (5, row)) for id, row in zip("bcdefh", (4, 1, 3, 2, 0, 5), strict=True)])
    end_round(play(battle, "gm remove f", "gm remove h"), 1, 1, *FIRM * 3)
    assert [(roll.piece, bonus(roll)) for roll in rolls(battle, "morale")] == [(id, -2) for id in "cedb"]


@pytest.mark.parametrize(
    ("total", "result"),
    [
        (2, "routs"),
        (3, "flees"),
        (5, "flees"),
        (6, "wavers"),
        (8, "wavers"),
        (9, "stands firm"),
        (11, "stands firm"),
        (12, "rallies"),
    ],
)
def test_morale_table(total, result):
    assert results(end_round(broken(red_losses=1), *two_dice(total)), "b") == [result]


@pytest.mark.parametrize(
    ("losses", "red_losses", "added"), [(2, 2, 0), (2, 1, -2), (2, 3, 2), (3, 3, -2), (4, 3, -5 - 2)]
)
def test_morale_table_modifiers_for_the_army(losses, red_losses, added):
    assert bonus(rolls(end_round(broken(6, losses, red_losses), *FIRM), "morale")[0]) == added


@pytest.mark.parametrize(("first", "added"), [(7, -2), (4, -5)])
def test_morale_table_modifiers_for_wavering_and_fleeing(first, added):
    battle = end_round(end_round(broken(red_losses=1, move=[1, 1, 1]), *two_dice(first)), *FIRM)
    assert bonus(rolls(battle, "morale")[1]) == added


def test_result_table_recoil_and_waver_go_two_hexes_keeping_their_facing():
    battle = shocked(8)
    assert (at(battle, "b"), piece(battle, "b")["facing"], status(battle, "b")) == ((4, 3), "s", {"disordered"})
    battle = end_round(broken(red_losses=1, facing="se"), 3, 4)
    assert (at(battle, "b"), piece(battle, "b")["facing"], status(battle, "b")) == (
        (4, 3),
        "se",
        {"disordered", "wavering"},
    )
    assert status(play(battle, "end", "b hold"), "b") == set()


def test_result_table_flee_runs_the_hustle_again_in_each_later_round():
    battle = shocked(4, place=(5, 9))
    assert (at(battle, "b")[1], piece(battle, "b")["facing"]) == (5, "n")
    assert at(end_round(battle), "b")[1] == 5
    assert at(end_round(battle), "b")[1] == 1
    assert status(end_round(battle), "b") == {"routed"}


def test_result_table_flee_is_ended_by_an_activation_that_only_turns():
    battle = play(end_round(shocked(4, place=(5, 9))), "end")
    refused(battle, "b march 4,4", "result.table")
    play(battle, "b march {},{} s".format(*at(battle, "b")))
    refused(battle, "b defend", "result.table")
    assert (at(end_round(battle), "b")[1], status(battle, "b")) == (5, set())


def test_result_table_rout_removes_and_rally_heals():
    assert at(shocked(3), "b") is None
    battle = end_round(end_round(broken(red_losses=1, strength=4, ml=2), 2, 2), *FIRM)
    assert (results(battle, "b"), battle.strength("b"), status(battle, "b")) == (["wavers", "rallies"], 5, set())
    assert end_round(broken(red_losses=1), *FIRM).strength("b") == 6


def test_retreat_path_prefers_free_hexes_and_ignores_their_cost():
    assert at(shocked(8, unit("c", (5, 4)), terrain={"M": [(6, 4)]}), "b") == (5, 3)


def test_retreat_path_prefers_unthreatened_hexes():
    battle = fight(
        [unit("a", (5, 6)), unit("c", (4, 4), facing="se")], [unit("b", (5, 5), strength=4)], rules={"retreat": "1-1"}
    )
    assert at(play(battle, "a attack b", HIT, MISS, 3, 3), "b") == (6, 4)


def test_retreat_path_goes_on_through_friends_and_disorders_them():
    friends = [unit("c", (5, 4)), unit("d", (4, 3))]
    battle = shocked(8, *friends, terrain={"~": [(6, 4), (6, 5), (5, 3), (4, 4)]})
    assert (at(battle, "b"), status(battle, "c"), status(battle, "d")) == ((4, 2), {"disordered"}, {"disordered"})


def test_retreat_path_that_is_blocked_costs_a_point_and_no_second_shock():
    battle = shocked(8, terrain={"~": [(5, 4), (6, 4), (6, 5)]})
    assert (at(battle, "b"), battle.strength("b"), len(rolls(battle, "shock"))) == ((5, 5), 2, 1)


def test_retreat_path_off_the_map_is_a_rout_from_which_a_hero_stays():
    battle = shocked(8, unit("h", None, "knight", attached="b", mo=0), place=(5, 1))
    assert (status(battle, "b"), at(battle, "h")) == ({"routed"}, (5, 1))


def test_retreat_path_is_never_taken_by_war_machines():
    assert (at(shocked(8, form="WM"), "b"), at(shocked(4, form="WM"), "b")) == ((5, 5), None)


def test_roster_undead_never_roll_shock_or_morale():
    assert rolls(shocked(2, type="skeletons"), "shock") == []
    assert rolls(end_round(broken(type="zombies")), "morale") == []
