"""The rulings of docs/battalion.md, in its order. Each test is named for its ruling."""

import pytest

from game.engine.errors import BadInput, Refused
from game.engine.events import Held
from tests.staging import end_round, fight, load_dice, piece, rolls, unit, wall

FAR = [unit("b", (12, 12))]


def refused(battle, order, rule):
    with pytest.raises(Refused) as refusal:
        battle.play(order)
    assert refusal.value.rule == rule


def needed(battle, order):
    """The attack bonus and the number to reach."""
    roll = battle.odds(order).rolls[0]
    return sum(part.value for part in roll.modifiers), sum(part.value for part in roll.against)


def test_initiative_is_rolled_in_file_order_with_the_bonus():
    assert fight(first=None, dice=[10, 8], blue_side={"initiative": 3}).to_act == "blue"
    assert fight(first=None, dice=[12, 8], blue_side={"initiative": 3}).to_act == "red"


def test_initiative_ties_are_rolled_again_by_the_tied_alone():
    battle = fight(first=None, dice=[9, 9, 15, 2, 20], more_sides=[{"id": "green", "unit": [unit("g", (9, 9))]}])
    order = []
    for _ in range(3):
        order.append(battle.to_act)
        battle.play("end")
    assert order == ["green", "blue", "red"]


def test_initiative_is_skipped_only_in_the_first_round():
    battle = fight(first="blue", dice=[20, 1])
    assert (battle.to_act, rolls(battle, "initiative")) == ("blue", [])
    battle.play("end", "end")
    assert battle.to_act == "red"


def test_activation_is_one_move_and_then_the_action():
    battle = fight()
    battle.play("a move 2,1")
    refused(battle, "a move 2,2", "activation")
    battle = fight()
    battle.play("a attack b 1")
    refused(battle, "a move 2,1", "activation")


@pytest.mark.parametrize("when", range(3))
def test_activation_has_one_bonus_action_before_between_or_after(when):
    battle = fight([unit("a", (1, 2), 6, "Recruiter", "Commanding Presence")])
    orders = ["a move 2,2", "a attack b 1"]
    battle.play(*orders[:when], "a use recruiter", *orders[when:])
    refused(battle, "a use commanding-presence", "activation")


def test_activation_ends_with_an_order_for_another_and_end_holds_the_rest():
    battle = fight([unit("a", (2, 2)), unit("c", (8, 8)), unit("d", (9, 9)), unit("e", (9, 7))])
    battle.play("a move 2,1", "c move 8,7", "e hold")
    refused(battle, "a attack b", "activation")
    refused(battle, "b move 5,5", "initiative")
    battle.play("end")
    assert battle.steps[-1].events[0] == Held(("d",), rule="activation")
    assert battle.state()["activations"] == 2


def test_move_is_three_hexes_one_battalion_to_a_hex():
    battle = fight([unit("a", (2, 2)), unit("c", (2, 3))], FAR)
    refused(battle, "a move 6,2", "move")
    refused(battle, "a move 2,3", "move")
    refused(battle, "a move -1,2", "move")
    battle.play("a move 5,2")


def test_move_passes_friends_and_allies_but_not_enemies():
    ally = {"id": "green", "team": "red", "unit": [unit("g", (4, 2))]}
    fight([unit("a", (2, 2)), unit("c", (3, 2))], FAR, more_sides=[ally]).play("a move 5,2")
    refused(fight(), "a move 5,2", "move")


@pytest.mark.parametrize("letter", "fmMb=t")
def test_move_ends_on_a_step_into_or_out_of_difficult_terrain(letter):
    fight(blue=FAR, terrain={letter: [(5, 2)]}).play("a move 5,2")
    refused(fight(blue=FAR, terrain={letter: [(4, 2)]}), "a move 5,2", "move")
    refused(fight(blue=FAR, terrain={letter: [(2, 2)]}), "a move 4,2", "move")
    fight(blue=FAR, terrain={letter: [(2, 2)]}).play("a move 3,2")


@pytest.mark.parametrize("letter", "~F#B")
def test_move_never_enters_impassable_terrain(letter):
    refused(fight(blue=FAR, terrain={letter: [(3, 2)]}), "a move 3,2", "move")


@pytest.mark.parametrize("letter", "rwi+hH")
def test_move_is_not_slowed_by_the_rest(letter):
    fight(blue=FAR, terrain={letter: [(3, 2), (4, 2)]}).play("a move 5,2")


def test_armour_counts_positive_modifiers_defender_and_walls():
    battle = fight(
        blue=[unit("b", (3, 2), 9, "Defender")],
        blue_side={"pro": 1, "tec": 2, "mag": -3},
        structure=[wall((3, 2), "low-wall")],
    )
    assert needed(battle, "a attack b") == (0, 12 + 3 + 2 + 2)


def test_modifiers_are_bounded_for_the_army_and_leaders_add_on_top():
    with pytest.raises(BadInput, match="pro is 4, but must be from -3 to 3"):
        fight(red_side={"pro": 4})
    led = "Champion", "Technician", "Arcane Master"
    battle = fight(
        [unit("a", (2, 2), 9, *led)], [unit("b", (3, 2), 9, *led)], red_side={"pro": 3}, blue_side={"tec": -1, "mag": 3}
    )
    assert needed(battle, "a attack b") == (6, 12 + 1 + 0 + 4)


@pytest.mark.parametrize(
    ("face", "own", "theirs"), [(1, 1, 0), (2, 0, 0), (12, 0, 0), (13, 0, 1), (19, 0, 1), (20, 0, 2)]
)
def test_attack_by_each_face(face, own, theirs):
    battle = fight([unit("a", (2, 2), 5)], dice=[face], red_side={"pro": 1, "mag": -2})
    battle.play("a attack b")
    end_round(battle)
    assert (battle.strength("a"), battle.strength("b")) == (5 - own, 9 - theirs)


def test_attack_always_hits_on_20_and_always_fails_on_1():
    hopeless = fight([unit("a", (2, 2), 3)], red_side={"pro": -3}, blue_side={"pro": 3, "tec": 3, "mag": 3})
    assert hopeless.odds("a attack b").losses["b"] == pytest.approx({0: 0.95, 2: 0.05})
    sure = fight([unit("a", (2, 2), 3)], house_rules={"base_ac": 0})
    assert sure.odds("a attack b").losses["b"] == pytest.approx({0: 0.05, 1: 0.9, 2: 0.05})


def test_attack_needs_an_adjacent_enemy_and_can_be_split():
    battle = fight(
        [unit("a", (2, 2)), unit("c", (1, 2))],
        [unit("b", (3, 2)), unit("d", (2, 1)), unit("e", (9, 9))],
        [15, 15, 15],
        structure=[wall((2, 3))],
    )
    refused(battle, "a attack e", "attack")
    refused(battle, "a attack c", "attack")
    refused(battle, "a attack b 4", "bonus")
    battle.play("a attack b 1", "a breach w", "a attack d")
    end_round(battle)
    assert [battle.strength(name) for name in "bdw"] == [8, 8, 0]


@pytest.mark.parametrize(("units", "attacks"), [(3, 1), (5, 1), (6, 2), (8, 2), (9, 3), (10, 3)])
def test_bonus_is_a_third_of_the_units(units, attacks):
    battle = fight([unit("a", (2, 2), units)], dice=[1, 1, 1])
    battle.play("a attack b")
    assert len(rolls(battle, "attack")) == attacks


def test_bonus_is_nothing_with_two_units():
    refused(fight([unit("a", (2, 2), 2)]), "a attack b", "bonus")
    battle = fight(blue=[unit("b", (3, 2), 2)])
    battle.play("a attack b")
    assert battle.question is None


def test_counter_is_asked_before_each_and_once_a_round():
    battle = fight([unit("a", (2, 2), 3), unit("c", (4, 2), 3)], dice=[5, 12, 11, 5])
    battle.play("a attack b", "b counter", "b counter")
    assert battle.to_act == "blue"
    battle.play("pass", "c attack b")
    assert battle.question is None
    end_round(battle)
    assert (battle.strength("a"), battle.strength("b")) == (2, 8)


def test_counter_stops_at_the_unit_bonus_and_comes_back_next_round():
    battle = fight(blue=[unit("b", (3, 2), 3)], dice=[5, 5, 5, 15])
    battle.play("a attack b", "b counter")
    assert battle.question is None
    end_round(battle)
    battle.play("a attack b")
    assert battle.question.piece == "b"


def test_counter_declined_is_kept_for_later():
    battle = fight([unit("a", (2, 2), 3), unit("c", (4, 2), 3)], dice=[5, 5, 15])
    battle.play("a attack b", "pass", "c attack b", "b counter")
    end_round(battle)
    assert (battle.strength("a"), battle.strength("c")) == (3, 2)


@pytest.mark.parametrize("ending", ["a hold", "c move 9,8", "end"])
def test_counter_waits_for_the_attacker_to_finish(ending):
    battle = fight([unit("a", (2, 2)), unit("c", (9, 9))], [unit("b", (3, 2), 3), unit("d", (2, 1), 3)])
    battle.play("a attack b 1", "a attack d 1")
    assert battle.question is None
    battle.play(ending)
    assert battle.question.piece == "b"
    battle.play("b counter")
    assert battle.question.piece == "d"
    battle.play("pass")
    assert piece(battle, "c")["at"] == ([9, 8] if "move" in ending else [9, 9])


def test_counter_given_early_ends_the_attackers_activation():
    battle = fight(blue=[unit("b", (3, 2), 3)], dice=[5, 15])
    battle.play("a attack b 1", "b counter")
    refused(battle, "a attack b", "activation")
    assert piece(battle, "a")["pending"] == -1


@pytest.mark.parametrize(("face", "own", "theirs"), [(1, 2, 0), (11, 1, 0), (12, 0, 1), (20, 0, 1)])
def test_counter_by_each_face(face, own, theirs):
    battle = fight([unit("a", (2, 2), 3)], dice=[5, face])
    battle.play("a attack b", "b counter")
    assert (piece(battle, "b")["pending"], piece(battle, "a")["pending"]) == (-own, -theirs)


def test_advantage_and_disadvantage_cancel_and_the_kept_die_is_the_natural():
    led = [unit("a", (2, 2), 3, "Commanding Presence")]
    battle = fight(led, dice=[1, 20])
    battle.play("a use commanding-presence", "a attack b")
    assert (piece(battle, "a")["pending"], piece(battle, "b")["pending"]) == (0, -2)
    battle = fight(led, structure=[wall((3, 2))])
    battle.play("a use commanding-presence", "a attack b")
    assert len(rolls(battle, "attack")[0].faces) == 1


def test_advantage_from_commanding_presence_covers_breaches():
    battle = fight([unit("a", (2, 2), 3, "Commanding Presence")], FAR, structure=[wall((3, 2))])
    battle.play("a use commanding-presence")
    assert battle.odds("a breach w").mean("w") == pytest.approx(1 - 0.7**2)


def test_pending_losses_wait_and_the_doomed_still_act():
    battle = fight(blue=[unit("b", (3, 2), 3), unit("d", (9, 9))], dice=[20, 20, 15, 15])
    battle.play("a attack b", "pass", "end")
    assert (battle.strength("b"), piece(battle, "b")["status"]) == (3, ["doomed"])
    battle.play("b attack a")
    end_round(battle)
    assert (battle.strength("a"), battle.strength("b"), piece(battle, "b")["at"]) == (8, 0, None)


@pytest.mark.parametrize(("units", "face", "after"), [(10, 15, 10), (10, 5, 10), (1, 15, 2), (1, 20, 1)])
def test_pending_gains_and_losses_are_summed_before_they_are_bounded(units, face, after):
    battle = fight([unit("a", (2, 2), 3)], [unit("b", (3, 2), units, "Master Recruiter")], [face])
    battle.play("a attack b", *["pass"] * (units > 2), "end", "b use master-recruiter", "end")
    assert battle.strength("b") == after


def test_restore_gives_back_only_what_was_lost_in_earlier_rounds():
    battle = fight([unit("a", (2, 2), 5, "Might of the Master Cleric")], dice=[1])
    battle.play("a attack b", "pass")
    refused(battle, "a use might-of-the-master-cleric", "restore")
    end_round(battle)
    battle.play("a use might-of-the-master-cleric")
    end_round(battle)
    assert battle.strength("a") == 5
    refused(battle, "a use might-of-the-master-cleric", "restore")


def test_restore_is_not_used_up_by_recruiting():
    battle = fight([unit("a", (2, 2), 6, "Recruiter", "Cleric's Might", strength=5)], FAR)
    for order in "a use recruiter", "a use recruiter", "a use clerics-might":
        battle.play(order)
        end_round(battle)
    assert battle.strength("a") == 8


@pytest.mark.parametrize(("kind", "dice"), [("high-wall", 2), ("gate", 2), ("low-wall", 1)])
def test_walls_protect_and_high_ones_give_disadvantage(kind, dice):
    battle = fight(structure=[wall((3, 2), kind)])
    assert (needed(battle, "a attack b")[1], battle.odds("a attack b").rolls[0].throw.count) == (14, dice)


def test_walls_give_no_disadvantage_from_another_wall_and_do_to_a_counter_from_below():
    both = fight(structure=[wall((3, 2)), wall((2, 2), side="red", id="v")])
    assert both.odds("a attack b").rolls[0].throw.count == 1
    above = fight(structure=[wall((2, 2), side="red")])
    above.play("a attack b", "b counter")
    assert rolls(above, "counter")[0].throw.read == "low"


def test_walls_are_open_only_to_their_team():
    refused(fight(blue=FAR, structure=[wall((3, 2), "low-wall")]), "a move 3,2", "move")
    fight(blue=FAR, structure=[wall((3, 2), side="red")]).play("a move 5,2")


@pytest.mark.parametrize(("kind", "dc"), [("low-wall", 10), ("gate", 12), ("high-wall", 15)])
def test_breach_is_d20_and_tec_against_the_dc(kind, dc):
    battle = fight(blue=FAR, red_side={"tec": 2, "pro": 3}, structure=[wall((3, 2), kind)])
    assert battle.odds("a breach w").losses == {"w": pytest.approx({0: (dc - 3) / 20, 1: (23 - dc) / 20})}


def test_breach_ignores_naturals():
    assert fight(blue=FAR, structure=[wall((3, 2), dc=21)]).odds("a breach w").losses == {}
    assert fight(blue=FAR, structure=[wall((3, 2), dc=1)]).odds("a breach w").losses == {"w": pytest.approx({1: 1})}


def test_breach_lands_at_the_rounds_end_as_rubble_open_to_all():
    battle = fight([unit("a", (2, 2)), unit("c", (2, 1))], FAR, [3, 15], structure=[wall((3, 2))])
    battle.play("a breach w 3")
    assert len(rolls(battle, "breach")) == 2
    refused(battle, "c move 3,2", "move")
    end_round(battle)
    refused(battle, "a move 5,2", "move")
    battle.play("c move 3,2")
    assert piece(battle, "c")["status"] == []


def test_fortify_takes_the_action_and_lands_as_a_wall_ringed_by_difficult_ground():
    battle = fight([unit("a", (2, 2), 9, "Fortifier"), unit("c", (5, 1))])
    battle.play("a use fortifier")
    refused(battle, "a attack b", "activation")
    assert piece(battle, "a")["status"] == []
    end_round(battle)
    assert piece(battle, "a")["status"] == ["protected"]
    refused(battle, "a use fortifier", "fortify")
    refused(battle, "a move 0,2", "move")
    battle.play("a move 1,2")


def test_fortify_is_refused_after_an_attack():
    battle = fight([unit("a", (2, 2), 9, "Fortifier")])
    battle.play("a attack b 1")
    refused(battle, "a use fortifier", "fortify")


@pytest.mark.parametrize(
    ("start", "terrain", "unseen"),
    [
        ((2, 2), {}, True),
        ((3, 2), {}, False),
        ((3, 2), {"f": [(5, 2)]}, True),
        ((3, 2), {"h": [(5, 2)]}, True),
        ((5, 2), {"f": [(5, 2)]}, True),
        ((6, 2), {"f": [(6, 2)]}, False),
    ],
)
def test_shadows_are_lost_to_an_enemy_within_four_with_a_line_of_sight(start, terrain, unseen):
    battle = fight([unit("a", start, 3, "Way of the Shadows")], [unit("b", (7, 2))], terrain=terrain)
    assert ("unseen" in piece(battle, "a")["status"]) == unseen


def test_shadows_give_one_more_attack_once_and_only_until_a_round_ends_in_sight():
    armies = [unit("a", (2, 2), 3, "Way of the Shadows", "Mobile")], [unit("b", (7, 2))]
    battle = fight(*armies, dice=[5, 5])
    battle.play("a move 6,2", "a attack b")
    assert len(rolls(battle, "attack")) == 2
    end_round(battle)
    battle.play("a attack b")
    assert len(rolls(battle, "attack")) == 3
    battle = fight(*armies)
    battle.play("a move 6,2")
    end_round(battle)
    battle.play("a attack b")
    assert len(rolls(battle, "attack")) == 1


@pytest.mark.parametrize(
    ("ability", "modifier", "boost"), [("meteor", "mag", "Arcane Master"), ("blot-out-the-sun", "pro", "Champion")]
)
def test_barrage_needs_no_roll_or_sight_and_has_a_use_for_each_point(ability, modifier, boost):
    enemies = [unit("b", (7, 2)), unit("near", (3, 2)), unit("far", (8, 2))]
    refused(fight([unit("a", (2, 2), 3, ability)], enemies), f"a use {ability} b", "barrage")
    battle = fight([unit("a", (2, 2), 3, ability, boost)], enemies, red_side={modifier: 1}, terrain={"F": [(5, 2)]})
    refused(battle, f"a use {ability} near", "barrage")
    refused(battle, f"a use {ability} far", "barrage")
    for _ in range(2):
        battle.play(f"a use {ability} b")
        assert battle.question is None
        end_round(battle)
    assert battle.strength("b") == 7
    refused(battle, f"a use {ability} b", "barrage")


def test_druid_makes_a_cone_difficult_at_the_rounds_end():
    battle = fight([unit("a", (2, 2), 9, "Druid's Will")], FAR)
    for wrong in "3,2 4,2 5,2", "3,2 3,1 3,3", "4,2 5,2 4,1", "3,2 4,2":
        refused(battle, f"a use druids-will {wrong}", "druid")
    battle.play("a use druids-will 3,2 4,2 3,1")
    battle.odds("a move 5,2")
    end_round(battle)
    refused(battle, "a move 5,2", "move")


@pytest.mark.parametrize(("rank", "budget"), [({"level": 14}, 2), ({"cr": 9}, 1), ({"cr": "1/2"}, 0)])
def test_leader_who_overspends_is_told_the_cost_and_the_budget(rank, budget):
    with pytest.raises(BadInput, match=f"cost 3 points, but .* gives {budget}"):
        fight([unit("a", (2, 2), leader=rank | {"abilities": ["Meteor"]})])


def test_victory_is_checked_when_the_round_ends():
    battle = fight(blue=[unit("b", (3, 2), 3)], dice=[15, 5, 5])
    battle.play("a attack b", "pass", "end")
    assert battle.winner is None
    battle.play("end")
    assert (battle.winner, battle.strength("b")) == ("red", 2)


@pytest.mark.parametrize(
    ("blue", "winner"),
    [
        (unit("b", (3, 2), 2, "Recruiter"), None),
        (unit("b", (3, 2), 3, "Cleric's Might", strength=2), None),
        (unit("b", (3, 2), 2, "Cleric's Might", strength=1), "red"),
        (unit("b", (3, 2), 3, arrives=5), None),
    ],
)
def test_victory_waits_while_a_battalion_could_regain_an_attack(blue, winner):
    battle = fight(blue=[blue])
    end_round(battle)
    assert battle.winner == winner


def test_victory_is_a_draw_when_all_are_beaten():
    battle = fight([unit("a", (2, 2), 2)], [unit("b", (3, 2), 2)])
    end_round(battle)
    assert battle.winner == "draw"


def test_cost():
    battle = fight([unit("a", (2, 2), 6, "Recruiter", "Defender", "Champion")], red_side={"pro": 2, "mag": -1})
    assert (piece(battle, "a")["cost"], piece(battle, "b")["cost"]) == (round(12 * 1.12**3, 2), 7)


def test_house_rule_minimum_attacks():
    battle = fight([unit("a", (2, 2), 2)], [unit("b", (3, 2), 1)], [5, 15], house_rules={"minimum_attacks": 1})
    battle.play("a attack b", "b counter")
    end_round(battle)
    assert (battle.strength("a"), battle.winner) == (1, None)


def test_house_rule_results_at_once():
    enemies = [unit("b", (3, 2), 2), unit("d", (9, 9))]
    battle = fight(
        [unit("a", (2, 2)), unit("c", (2, 1))],
        enemies,
        [20, 15],
        house_rules={"results": "at-once"},
        structure=[wall((2, 3))],
    )
    battle.play("a attack b")
    assert (battle.strength("b"), len(rolls(battle, "attack"))) == (0, 1)
    battle.play("a breach w", "c move 3,2")
    assert battle.strength("w") == 0


def test_house_rule_results_at_once_keeps_the_bonus_of_the_rounds_start():
    battle = fight(blue=[unit("b", (3, 2), 6)], dice=[20, 20, 5], house_rules={"results": "at-once"})
    battle.play("a attack b", "pass", "end")
    load_dice(battle, 5, 5)
    battle.play("b attack a")
    assert (battle.strength("b"), len(rolls(battle, "attack"))) == (2, 5)


def test_the_numbers_can_be_changed():
    numbers = {"speed": 5, "critical_loss": 4, "ability": {"Defender": {"ac": 5}}}
    battle = fight(blue=[unit("b", (8, 2), 9, "Defender")], house_rules=numbers, dice=[20, 16, 17])
    battle.play("a move 7,2", "a attack b")
    assert piece(battle, "b")["pending"] == -5
