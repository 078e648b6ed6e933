"""The rulings `adjacent`, `reach`, `damage`, `casualties`, `ranged`, `cover`, `flank` and `cost`, and walls."""

import pytest

from tests.rules.mass.staging import (
    BOW,
    CRITICAL,
    HIT,
    MISS,
    PIKE,
    SPEAR,
    alone,
    archers,
    at,
    attackers,
    edge,
    end_round,
    fight,
    guards,
    losses,
    lost,
    orcs,
    power,
    refused,
    status,
    unique,
)
from tests.staging import legal, piece, play, wall

PLAIN, COVERED = {6: 0.45, 10: 0.5, 18: 0.05}, {6: 0.55, 10: 0.4, 18: 0.05}


@pytest.mark.parametrize(("face", "slain"), [(9, 6), (10, 10), (20, 18)])
def test_a_miss_deals_the_average_a_hit_the_maximum_and_a_20_doubles_the_dice(face, slain):
    assert lost(play(fight(), "a attack b", face)) == slain


def test_a_natural_20_always_hits_and_a_natural_1_always_misses():
    assert losses(fight(blue=[orcs(ac=40)])) == {6: 0.95, 18: 0.05}
    assert losses(fight(blue=[orcs(ac=1)])) == {6: 0.05, 10: 0.9, 18: 0.05}


@pytest.mark.parametrize(("rule", "slain"), [("average", 6), ("half-average", 3), ("none", 0)])
def test_miss_damage_is_a_house_rule(rule, slain):
    assert losses(fight(rules={"miss_damage": rule})) == {slain: 0.45, 10: 0.5, 18: 0.05}


def test_half_average_rounds_down_for_each_creature():
    battle = fight([guards(attacks=[SPEAR | {"damage": "1d6+2"}])], rules={"miss_damage": "half-average"})
    assert lost(play(battle, "a attack b", MISS)) == 3


@pytest.mark.parametrize(("defence", "slain"), [("resist", 11), ("immune", 8), ("vulnerable", 24)])
def test_defences_apply_to_their_own_kind_of_damage(defence, slain):
    flaming = guards(troops=22, attacks=[SPEAR | {"damage": "1d4+1 piercing + 1d4+1 fire"}])
    battle = fight([flaming], [orcs(hp=14, **{defence: ["fire"]})])
    assert lost(play(battle, "a attack b", HIT)) == slain


def test_a_multiattack_rolls_for_each_attack_and_rounds_up_once():
    twice = guards(multiattack=["spear", "spear"])
    assert lost(play(fight([twice]), "a attack b", MISS, MISS)) == 11
    assert lost(play(fight([twice]), "a attack b spear", MISS, MISS)) == 6


def test_casualties_stop_at_what_the_square_held():
    battle = fight(blue=[orcs(troops=50, hp=1, formation="column")])
    assert lost(play(battle, "a attack b", CRITICAL)) == 25


def test_each_square_that_touches_rolls_and_diagonals_touch():
    battle = play(fight([guards(at=(4, 6), troops=100, formation="line")], [orcs(hp=100)]), "a attack b")
    assert attackers(battle) == ["a"] * 3
    refused(fight([guards(at=(5, 7))]), "a attack b", "adjacent")


def test_dice_go_to_the_squares_from_the_front_left():
    battle = fight([guards(troops=27)], [orcs(hp=7)])  # 14 and 13 to a square
    assert lost(play(battle, "a attack b", HIT, MISS)) == -(-(14 * 7 + 13 * 4) // 7)


@pytest.mark.parametrize(("troops", "wide"), [(50, 2), (75, 3), (100, 4), (280, 5), (1000, 9)])
@pytest.mark.parametrize("shift", [-1, 0, 1])
def test_two_lines_spread_their_blows_so_that_no_square_is_spared(troops, wide, shift):
    ours = guards(at=(2 + shift, 6), troops=troops, formation="line")
    theirs = orcs(at=(1 + wide, 5), troops=troops, formation="line", hp=1)
    assert losses(fight([ours], [theirs])) == {troops: 1}


def test_a_great_volley_is_spread_over_every_square_in_range():
    bow = BOW | {"range": [900, 900]}
    hosts = [archers(at=(0, 15), troops=50_000, attacks=[bow])], [orcs(at=(12, 12), troops=50_000, hp=1)]
    assert max(losses(fight(*hosts, map={"size": [14, 30]}))) == 50_000


def test_naming_a_target_strikes_only_it_and_naming_none_lets_each_square_pick():
    def scene():
        return fight([guards(troops=75, formation="line")], [orcs(at=(4, 5)), orcs("c", (8, 5))])

    assert set(scene().odds("a attack b").losses) == {"b"}
    assert set(scene().odds("a attack").losses) == {"b", "c"}


def test_the_best_attack_is_used_unless_one_is_named():
    battle = fight([guards(attacks=[{"name": "fist", "bonus": 3, "damage": "1"}, SPEAR])])
    assert (losses(battle), losses(battle, "a attack b fist")) == (PLAIN, {2: 1})


def test_a_unit_has_one_action_and_does_not_strike_friends():
    battle = fight([guards(), guards("c", (6, 6))])
    refused(battle, "a attack c")
    refused(play(battle, "a attack b", MISS), "a dodge", "actions")


@pytest.mark.parametrize(
    ("weapon", "formation", "friend", "reaches"),
    [
        (PIKE, "line", (5, 6), True),
        (PIKE, "box", (5, 6), False),
        (SPEAR, "line", (5, 6), False),
        (PIKE, "line", (6, 6), False),
    ],
)
def test_reach_strikes_from_a_line_over_a_friend(weapon, formation, friend, reaches):
    battle = fight([guards(at=(5, 7), attacks=[weapon], formation=formation), guards("c", friend)])
    assert legal(battle, "a attack b") == reaches


@pytest.mark.parametrize(("friend", "reaches"), [((4, 6), True), ((4, 7), False), ((5, 6), False)])
def test_on_a_diagonal_only_the_middle_square_is_between(friend, reaches):
    battle = fight([guards(at=(3, 7), attacks=[PIKE], formation="line"), guards("c", friend)])
    assert legal(battle, "a attack b") == reaches


def test_range_is_feet_over_30_rounded_down_with_disadvantage_at_long_range():
    def shot(gap):
        return fight([archers(at=(5, 12))], [orcs(at=(5, 12 - gap))])

    assert [edge(shot(gap)) for gap in (2, 3, 10)] == [0, -1, -1]
    refused(shot(11), "a attack b shortbow")


def test_a_range_is_at_least_one_square_and_a_thrown_weapon_in_touch_is_melee():
    assert edge(fight([guards(attacks=[BOW | {"range": [20, 25]}])])) == -1
    assert edge(fight([guards(attacks=[SPEAR | {"reach": 5, "range": [20, 60]}])])) == 0


def test_only_the_square_that_touches_an_enemy_shoots_with_disadvantage():
    battle = fight([archers(at=(5, 7), troops=40)], [orcs(hp=20), orcs("c", (4, 7))])
    assert lost(play(battle, "a attack b", CRITICAL, MISS, HIT)) == (20 * 4 + 20 * 7) // 20


@pytest.mark.parametrize(("letter", "sees"), [("f", False), ("h", False), ("B", False), ("~", True), ("b", True)])
def test_shooting_needs_sight(letter, sees):
    assert legal(fight([archers(at=(5, 7))], terrain={letter: [(5, 6)]}), "a attack b") == sees


def test_units_give_no_cover():
    assert losses(fight([archers(at=(5, 7)), guards("c")])) == PLAIN


@pytest.mark.parametrize(
    ("terrain", "wanted"),
    [
        ({"h": [(5, 5)]}, COVERED),
        ({"f": [(5, 5)]}, COVERED),
        ({"H": [(5, 5)], "h": [(5, 6)]}, COVERED),
        ({"h": [(5, 5), (5, 6)]}, PLAIN),
        ({"h": [(5, 6)]}, PLAIN),
    ],
)
def test_forest_and_ground_higher_than_the_attacker_add_2_to_ac(terrain, wanted):
    assert losses(fight(terrain=terrain)) == wanted


def test_kinds_of_cover_do_not_add_up():
    assert losses(fight(terrain={"h": [(5, 5)]}, structure=[wall((5, 5), "low-wall")])) == COVERED


@pytest.mark.parametrize(
    ("one", "other", "flanked"),
    [
        ((5, 6), (5, 4), True),
        ((4, 5), (6, 5), True),
        ((4, 6), (6, 4), True),
        ((5, 6), (6, 4), False),
        ((4, 6), (6, 6), False),
    ],
)
def test_enemies_on_opposite_sides_or_corners_flank(one, other, flanked):
    battle = fight([guards(at=one), guards("c", other)])
    assert (edge(battle), "flanked" in status(battle, "b")) == (flanked, flanked)


def test_a_wide_unit_is_flanked_from_anywhere_on_opposite_sides():
    assert edge(fight([guards(), guards("c", (3, 4))], [orcs(troops=75, formation="line")])) == 1


def test_every_melee_attack_on_a_flanked_unit_has_advantage_but_no_shot():
    battle = fight([guards(), guards("c", (5, 4)), guards("d", (6, 5)), archers("e", (3, 5))])
    assert (edge(battle, "d attack b"), edge(battle, "e attack b")) == (1, 0)


def test_a_dodge_lasts_until_the_units_next_turn_and_cancels_advantage():
    battle = play(fight(), "a dodge")
    assert edge(battle, "b attack a") == -1
    assert edge(play(battle, "b hold", "a hold"), "b attack a") == 0
    assert edge(play(fight(blue=[orcs(), orcs("c", (5, 7))]), "a dodge"), "b attack a") == 0


def test_cost_follows_hit_points_and_damage_and_is_threefold_with_a_bow_but_not_a_javelin():
    def cost(**more):
        return piece(alone(guards(**more)), "a")["cost"]

    assert cost() == pytest.approx(20 * (11 * 5.5) ** 0.5 / 1.03, abs=0.01)
    assert cost(multiattack=["spear", "spear"]) == pytest.approx(2**0.5 * cost(), abs=0.01)
    assert cost(attacks=[BOW]) == pytest.approx(3 * cost(), abs=0.05)
    assert cost(attacks=[BOW | {"range": [30, 120]}]) == pytest.approx(2**0.5 * cost(), abs=0.05)
    assert cost(ac=18, dex=12, speed=60) == pytest.approx(1.03**3 * 2**0.15 * cost(), abs=0.05)


def test_a_unique_costs_three_creatures_and_more_for_each_use_of_an_area():
    plain, caster = (piece(alone(unique(areas=areas)), "h")["cost"] for areas in ([], [power(uses=2)]))
    assert plain == pytest.approx(3 * (100 * 5.5) ** 0.5 / 1.03**4, abs=0.05)
    assert caster == pytest.approx(plain + 5 * 7 * 2, abs=0.05)


def test_a_low_wall_is_difficult_for_anyone_and_covers_those_in_it():
    battle = alone(guards(), structure=[wall((5, 5), "low-wall")])
    assert (legal(battle, "a move 5,5"), legal(battle, "a dash 5,5")) == (False, True)
    assert losses(fight(structure=[wall((5, 5), "low-wall")])) == COVERED


@pytest.mark.parametrize("type", ["high-wall", "gate"])
def test_only_its_owner_stands_on_a_high_wall_with_cover_and_melee_from_below_has_disadvantage(type):
    refused(alone(guards(), structure=[wall((5, 5), type)]), "a dash 5,5")
    assert legal(alone(guards(), structure=[wall((5, 5), type, "red")]), "a move 5,5")
    battle = fight(structure=[wall((5, 5), type)])
    assert losses(battle) == {6: 0.7975, 10: 0.2, 18: 0.0025}
    assert edge(play(battle, "a hold"), "b attack a") == 0


def test_a_high_wall_blocks_sight_along_the_ground_only():
    assert not legal(fight([archers(at=(5, 7))], structure=[wall((5, 6))]), "a attack b")
    assert legal(fight([archers(at=(5, 7), fly=30, altitude=2)], structure=[wall((5, 6))]), "a attack b")
    assert losses(fight([archers(at=(5, 7))], structure=[wall((5, 5))])) == COVERED


def test_a_gate_is_a_gargantuan_unique_of_ac_15_and_500_hit_points():
    battle = alone(guards(), structure=[wall((5, 5), "gate")])
    assert (battle.strength("w"), losses(battle, "a attack w", "w")) == (500, {40: 0.55, 70: 0.4, 130: 0.05})


def test_only_a_gate_breaks_and_only_in_melee():
    refused(alone(guards(), structure=[wall((5, 5))]), "a attack w")
    refused(alone(archers(), structure=[wall((5, 4), "gate")]), "a attack w")
    refused(alone(guards(), structure=[wall((5, 5), "gate", "red")]), "a attack w")


def test_a_broken_gate_lets_the_enemy_in():
    battle = alone(unique("a"), structure=[wall((5, 5), "gate")], rules={"gate_hp": 4})
    end_round(play(battle, "a attack w", MISS, 20))
    assert (battle.strength("w"), at(play(battle, "a dash 5,5"))) == (0, (5, 5))
