"""Melee, shooting, heroes on the table, and spells."""

import pytest

from tests.rules.miniatures.staging import (
    FIREBALL,
    GUARD,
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
    rolls,
    saves,
    status,
    to_hit,
)
from tests.staging import wall

PIKE = f"{GUARD}; Reach"


def test_melee_range_is_one_inch():
    assert to_hit(fight([guards(at=(10, 15.5))])) == (4, None)
    refused(fight([guards(at=(10, 15.52))]), "a attack b", "melee-range")


def test_only_front_stands_in_range_attack_and_with_reach_those_behind_them():
    assert to_hit(fight([guards(at=(13, 15))]))[0] == 2
    assert to_hit(fight([guards(at=(13, 15), stands=12, stats=PIKE)]))[0] == 4
    assert to_hit(fight([guards(stands=6, stats=PIKE)]))[0] == 6
    refused(fight([guards(at=(10, 17), facing=180)]), "a attack b", "melee-range")


def test_the_total_must_beat_ac_and_naturals_mean_nothing():
    assert play(fight(), "a attack b", 12, 12, 13, 13).strength("b") == 7
    assert play(fight(rules={"ties_hit": True}), "a attack b", 12, 12, 11, 11).strength("b") == 7
    assert not fight(blue=[goblins(stats=GUARD.replace("16", "23"))]).odds("a attack b").losses
    assert play(fight(blue=[goblins(stats=GUARD.replace("16", "3"))]), "a attack b", 1, 1, 1, 1).strength("b") == 6


@pytest.mark.parametrize(("carry", "left"), [(True, 6), (False, 7)])
def test_hits_left_over_count_toward_the_next_stand(carry, left):
    battle = play(fight(rules={"carry_hits": carry}), "a attack b", 20, 20, 20, 1)
    assert (battle.strength("b"), piece(battle, "b")["hits"]) == (7, carry)
    assert play(next_turn(battle), "a attack b", 20, 1, 1, 1).strength("b") == left


@pytest.mark.parametrize(
    ("other", "edge"),
    [
        (guards("c", (10, 12), facing=180), "high"),
        (guards("c", (10, 11.4), facing=180), None),
        (guards("c", (12.5, 13), 2, facing=270), None),
        (guards("c", (12.5, 11.1), 1), "high"),  # 127 degrees round
        (guards("c", (12.5, 11.6), 1), None),  # 119
        (hero("c", (10, 11)), None),
    ],
)
def test_two_units_at_least_120_degrees_apart_wedge(other, edge):
    assert to_hit(fight([guards(), other])) == (4, edge)


def test_advantage_takes_two_dice_for_each_stand():
    battle = play(fight([guards(), guards("c", (10, 12), facing=180)]), "a attack b", 13, 1, 1, 13, 1, 1, 12, 12)
    assert battle.strength("b") == 7


def shooting(*others, **more):
    return fight([guards(at=(10, 20), range=50), *others], [goblins(at=(10, 10))], **more)


def test_every_stand_shoots_if_any_is_in_range_and_units_do_not_block():
    assert to_hit(shooting(guards("c")), "a shoot b") == (8, None)
    refused(play(shooting(), "a move 10,20.1"), "a shoot b", "ranged")
    refused(fight(), "a shoot b", "ranged")
    refused(shooting(guards("c")), "a shoot c", "ranged")


@pytest.mark.parametrize(("letter", "seen"), [*((each, False) for each in "fFBhH#"), *((each, True) for each in "~bm")])
def test_what_blocks_a_shot(letter, seen):
    assert legal(shooting(terrain={letter: [(4, 7), (5, 7)]}), "a shoot b") == seen


def test_only_what_lies_between_and_stands_higher_blocks():
    assert legal(shooting(terrain={"f": [(4, 4), (5, 4), (4, 10), (5, 10)]}), "a shoot b")
    assert legal(shooting(terrain={"h": [(4, 7), (5, 7), (4, 10), (5, 10)]}), "a shoot b")
    assert legal(shooting(structure=[wall([[4, 7], [5, 7]], "low-wall")]), "a shoot b")
    assert not legal(shooting(structure=[wall([[4, 7], [5, 7]])]), "a shoot b")
    assert legal(shooting(structure=[wall([[4, 4], [5, 4]])]), "a shoot b")


def test_shooting_from_melee_has_disadvantage():
    assert to_hit(fight([guards(range=50)]), "a shoot b") == (8, "low")


def test_a_hero_rolls_a_die_for_every_two_hd_rounded_up():
    assert to_hit(fight([hero(at=(10, 15))]), "h attack b") == (3, None)
    assert to_hit(fight([guards(), hero(attached="a")]), "h attack b") == (3, None)


def test_three_stands_attack_a_hero_who_loses_a_share_of_his_hit_points_and_never_tests():
    battle = fight([guards(stats=PIKE, range=50)], [hero("b", (10, 14.5))])
    assert (to_hit(battle)[0], to_hit(battle, "a shoot b")[0]) == (3, 3)
    assert (play(battle, "a attack b", 20, 20, 20).strength("b"), saves(battle)) == (32 - 3 * 7, [])


def test_an_attached_hero_is_no_target_until_his_unit_is_slain():
    battle = fight(blue=[goblins(stands=1), hero("k", attached="b")])
    refused(battle, "a attack k", "hero")
    play(battle, "a attack b", 20, 20, 20, 20)
    assert (battle.strength("b"), at(battle, "k"), piece(battle, "k")["attached"]) == (0, (10, 14.5), None)


def casting(*others, save=0, **spell):
    spell = {name: value for name, value in (FIREBALL | spell).items() if value is not None}
    return fight([hero(at=(10, 20), spells=[spell]), *others], [goblins(stands=16, save=save)])


def test_each_stand_under_a_template_saves_for_half_rounded_down():
    battle = play(casting(save=2), "h cast fireball 10,12.5", 13, 13, 12, 12)
    assert (battle.strength("b"), len(rolls(battle, "saves")[0].faces)) == (16 - (1 + 1 + 3 + 3) // 2, 4)


def test_a_spell_is_a_maneuver_with_a_range_and_uses():
    battle = casting(range=30, uses=2)
    refused(battle, "h cast fireball 10,13.9", "spell")
    refused(play(battle, "h cast Fireball 10,14"), "h cast fireball 10,14", "activation")
    play(next_turn(battle), "h cast fireball 10,18")
    assert "no uses" in refused(next_turn(battle), "h cast fireball 10,18")


@pytest.mark.parametrize(
    ("template", "size", "point", "stands"),
    [("line", 40, "10,1", 6), ("line", 25, "10,1", 0), ("cone", 30, "10,1", 4), ("cone", 50, "10,27", 0)],
)
def test_cones_and_lines_start_at_the_caster(template, size, point, stands):
    battle = play(casting(template=template, size=size), f"h cast fireball {point}")
    assert sum(len(roll.faces) for roll in rolls(battle, "saves")) == stands


def test_a_template_strikes_friends_too():
    assert set(casting(guards()).odds("h cast fireball 10,14.75").losses) == {"a", "b"}


def test_a_spell_may_force_a_morale_save_instead():
    battle = play(casting(hits=None, dc=None, morale=True), "h cast fireball 10,12", 10)
    assert (battle.strength("b"), status(battle, "b")) == (16, {"frightened"})
