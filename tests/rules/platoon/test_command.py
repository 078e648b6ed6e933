"""Setting up, the round, and command. Each test is named for its ruling."""

import pytest

from tests.rules.platoon.staging import (
    FIRM,
    HIT,
    MISS,
    alone,
    at,
    bonus,
    end_round,
    fight,
    general,
    illegal,
    leader,
    needs,
    refused,
    status,
    unit,
)
from tests.staging import legal, piece, play, rolls

UNPLACED = {"red": [general("g", None), unit("a", None)], "blue": [general("k", None), unit("b", None)]}


def test_map_grid_holds_one_unit_a_hex_and_any_friendly_heroes():
    assert "already held" in illegal([unit("a", (5, 6)), unit("c", (5, 6))])
    assert "already held" in illegal([general("g", (5, 5)), unit("a", (5, 6))])
    battle = fight([general("g", (5, 6)), unit("h", (5, 6), "knight"), unit("a", (5, 6))])
    assert at(battle, "g") == at(battle, "h") == at(battle, "a")
    assert (piece(battle, "a")["facing"], piece(battle, "b")["facing"]) == ("n", "s")


@pytest.mark.parametrize(
    ("facing", "front"),
    [
        ("n", {(4, 5), (5, 5)}),
        ("ne", {(5, 5), (6, 6)}),
        ("se", {(6, 6), (5, 7)}),
        ("s", {(5, 7), (4, 7)}),
        ("sw", {(4, 7), (4, 6)}),
        ("nw", {(4, 6), (4, 5)}),
    ],
)
def test_map_facing_gives_two_front_hexes(facing, front):
    ring = dict(zip("bcdefh", [(4, 5), (5, 5), (6, 6), (5, 7), (4, 7), (4, 6)], strict=True))
    battle = fight([general("g", (5, 9)), unit("a", (5, 6), facing=facing)], [unit(*each) for each in ring.items()])
    assert {place for id, place in ring.items() if legal(battle, f"a attack {id}")} == front


@pytest.mark.parametrize(
    ("shooter", "facing", "need"), [((7, 6), "nw", 17), ((7, 5), "nw", 15), ((7, 4), "sw", 15), ((5, 3), "s", 13)]
)
def test_map_facing_arcs_include_their_limits_of_60_and_120_degrees(shooter, facing, need):
    assert needs(fight([unit("a", shooter, "crossbowmen", facing=facing)]), "a shoot b") == need


def divisions(count, ld, units=1):
    knights = [unit(f"h{n}", None, "knight") for n in range(count)]
    troops = [unit(f"u{n}", (n % 14, 12 + n // 14), commander=f"h{n % count}") for n in range(count * units)]
    return [general("g", (5, 7), ld=ld), *knights, *troops]


def test_setup_army_has_no_more_divisions_than_its_generals_leadership():
    assert fight(divisions(3, ld=3)).to_act == "red"
    message = illegal(divisions(4, ld=3))
    assert all(words in message for words in ("4 divisions", "allows 3", "setup.army"))


def test_setup_army_of_over_24_units_has_no_cap():
    assert "4 divisions" in illegal(divisions(4, ld=3, units=6))
    assert fight(divisions(5, ld=3, units=5)).to_act == "red"


def test_setup_army_has_one_general():
    assert "this has 2" in illegal([general("g", (5, 7)), general("h", (6, 7)), unit("a", (5, 6))])


def test_setup_army_attaches_a_commander_unless_he_has_a_place_of_his_own():
    assert piece(fight([general("g", None), unit("a", (5, 6))]), "g")["attached"] == "a"
    assert piece(fight(), "g")["attached"] is None


@pytest.mark.parametrize(
    ("rules", "size", "zone"),
    [
        ({}, [48, 36], "4,28 to 43,35"),
        ({"battle": "meeting"}, [48, 36], "16,28 to 31,35"),
        ({"scale": "company"}, [24, 18], "2,14 to 21,17"),
        ({"scale": "company", "battle": "meeting"}, [24, 18], "8,14 to 15,17"),
    ],
)
def test_setup_zones_are_centred_on_the_own_edge(rules, size, zone):
    battle = fight(**UNPLACED, rules=rules, map={"size": size}, dice=[1, 6])
    assert zone in refused(battle, "a place 10,9")


def test_setup_zones_are_filled_a_division_at_a_time_the_loser_first():
    blue = [*UNPLACED["blue"], unit("h", None, "knight"), unit("c", None, commander="h")]
    battle = fight(UNPLACED["red"], blue, map={"size": [48, 36]}, dice=[3, 3, 5, 2])
    order = []
    while battle.state()["round"] == 0:
        order.append(battle.to_act)
        battle.play("end")
    assert order == ["blue", "red", "blue"]


def test_end_victory_comes_when_two_thirds_of_the_units_are_lost():
    def after_losing(*ids):
        battle = fight(blue=[unit(id, (n, 2), "skeletons") for n, id in enumerate("bcd")])
        return end_round(play(battle, *(f"gm remove {id}" for id in ids))).winner

    assert (after_losing("b"), after_losing("b", "c")) == (None, "red")


def test_end_victory_is_a_draw_if_both_armies_are_beaten():
    assert end_round(play(fight(), "gm remove a", "gm remove b")).winner == "draw"
    assert play(fight(), "concede").winner == "blue"


@pytest.mark.parametrize(("shock", "winner"), [((6, 6), "blue"), ((2, 2), None)])
def test_end_victory_counts_no_ground_that_a_fleeing_unit_is_on(shock, winner):
    hold = {"kind": "hold", "at": [[column, row] for column in range(8) for row in range(6)], "points": 1}
    battle = end_round(fight(blue=[unit("b", (5, 5), strength=4)], objective=[hold]))
    assert end_round(play(battle, "a attack b", HIT, MISS, *shock)).winner == winner


def test_turn_sequence_is_initiative_then_each_commander_then_morale():
    battle = fight(blue=[unit(id, (n, 2)) for n, id in enumerate("bcd")], first=None, dice=[6, 1])
    play(battle, "gm remove d", "end")
    assert (leader(battle), rolls(battle, "morale")) == ("k", [])
    play(battle, "end", *FIRM, *FIRM, 1, 6)
    assert (len(rolls(battle, "morale")), battle.state()["round"], leader(battle)) == (2, 2, "k")


@pytest.mark.parametrize(
    ("strategy", "dice", "first"),
    [(2, [4, 3], "g"), (2, [3, 4], "k"), (3, [4, 3], "k"), (1, [3, 4], "g"), (2, [3, 3, 1, 2], "k")],
)
def test_turn_initiative_adds_strategy_which_breaks_ties_before_a_reroll(strategy, dice, first):
    assert leader(fight(blue=[general("k", (12, 0), st=strategy), unit("b", (5, 5))], first=None, dice=dice)) == first


def test_turn_initiative_is_rolled_by_lone_heroes_and_each_may_delay_once():
    battle = fight([unit("a", (5, 6)), unit("h", (9, 9), "knight")], first=None, dice=[6, 6, 1])
    order = [leader(battle)]
    for word in "delay", "delay", "end", "end":
        order.append(leader(play(battle, word)))
    assert order == ["g", "h", "k", "g", "h"]
    refused(battle, "delay", "turn.initiative")
    refused(play(fight(), "a hold"), "delay", "turn.initiative")


def test_cmd_ap_is_leadership_and_none_are_saved():
    red = [general("g", (5, 7), ld=2), unit("a", (5, 6)), unit("c", (4, 7)), unit("d", (6, 7))]
    battle = play(end_round(fight(red)), "a hold")
    refused(battle, "a hold", "cmd.ap")
    assert "0 left" in refused(play(battle, "c hold"), "d hold", "cmd.cost")


def test_cmd_ap_is_spent_only_on_his_own_division():
    refused(
        fight([unit("a", (5, 6)), unit("h", (9, 9), "knight"), unit("c", (9, 8), commander="h")]), "c hold", "cmd.ap"
    )


def price(place, *heroes, disordered=False, where=(5, 7)):
    """The AP that `a` costs a general of Leadership 5, found by counting how many 1 AP orders he can still give."""
    near = [unit(f"u{n}", (n + 3, 8)) for n in range(5)]
    own = general("g", where, ld=5) if where else general("g", None, ld=5, attached="a")
    battle = fight(
        [own, unit("a", place, facing="n"), *heroes, *near], [unit("b", (13, 0))], terrain={"m": [(5, 3), (5, 5)]}
    )
    if disordered:
        end_round(play(battle, f"a march 5,{place[1] - 1}"))
    battle.play("a hold")
    return 5 - sum(legal(battle, f"u{n} hold") and bool(play(battle, f"u{n} hold")) for n in range(5))


def test_cmd_cost():
    lieutenant = unit("h", None, "lieutenant", attached="a")
    assert (price((5, 4)), price((5, 2))) == (1, 2)  # the radius of 5 / 2 rounds up to 3
    assert (price((5, 6), disordered=True), price((5, 4), disordered=True)) == (2, 3)
    assert (price((5, 2), lieutenant), price((5, 4), lieutenant)) == (1, 1)
    assert price((5, 7), where=None) == 1


def test_cmd_cost_is_one_less_with_the_commander_attached():
    battle = fight([general("g", None, ld=1), unit("a", (5, 6))], [unit("b", (13, 0))], terrain={"m": [(5, 5)]})
    end_round(play(battle, "a march 5,5"))
    assert "disordered" in status(battle, "a")
    assert legal(battle, "a hold")


def test_cmd_activate_is_a_move_and_then_an_action_one_unit_at_a_time():
    refused(play(alone(), "a defend"), "a march 5,5", "cmd.activate")
    refused(play(alone(), "a march 5,5"), "a march 5,4", "cmd.activate")
    refused(play(alone("heavy-infantry", unit("c", (6, 7))), "a march 5,5", "c hold"), "a defend", "cmd.ap")


@pytest.mark.parametrize(
    ("order", "state"), [("a ready", "ready"), ("a defend", "defending"), ("a march 5,5", "disordered")]
)
def test_cmd_activate_first_clears_the_units_state(order, state):
    battle = end_round(play(alone(terrain={"m": [(5, 5)]}), order))
    assert status(battle, "a") == {state}
    assert status(play(battle, "a hold"), "a") == set()


def test_cmd_loss_promotes_the_highest_lieutenant_next_round_but_not_to_general():
    officers = [unit("l", None, "lieutenant", attached="b"), unit("m", None, "knight", attached="c")]
    battle = fight(
        blue=[unit("b", (5, 5), "skeletons"), unit("c", (8, 2), "skeletons"), unit("d", (9, 2), strength=4), *officers]
    )
    play(battle, "gm remove k", "end", *FIRM, 1, 6)
    assert (battle.state()["round"], leader(battle)) == (2, "m")
    assert bonus(rolls(battle, "morale")[0]) == 0
    assert legal(battle, "b hold")


def test_cmd_loss_without_a_lieutenant_puts_a_stand_in_with_the_strongest_unit():
    battle = fight(blue=[unit("b", (1, 1), "skeletons"), unit("c", (8, 2), "zombies"), unit("d", (9, 2), "skeletons")])
    play(battle, "gm remove k", "end", 1, 6)
    assert piece(battle, leader(battle))["attached"] == "c"
    assert bonus(rolls(battle, "initiative")[-1]) == -1
    refused(play(battle, "c hold", "d hold"), "b hold", "cmd.cost")
