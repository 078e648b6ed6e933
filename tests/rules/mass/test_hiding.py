"""The rulings `hide` and `surprise`, and that nothing gives a hidden unit away."""

import pytest

from game.ai.captain import Captain
from game.ai.player import Situation
from game.engine.secrets import witnessed
from tests.rules.mass.staging import (
    MISS,
    archers,
    at,
    attackers,
    edge,
    end_round,
    fight,
    guards,
    lost,
    orcs,
    power,
    ready,
    refused,
    round_of,
    status,
    unique,
)
from tests.staging import legal, play, rolls

WOOD = {"f": [(5, 6), (5, 7), (6, 6)]}


def lurking(blue=None, red=None, terrain=WOOD, **more):
    return fight(red or [guards(hidden=True)], blue, terrain=terrain, **more)


def test_hiding_needs_forest_or_no_enemy_line_of_sight():
    far = [orcs(at=(5, 2))]
    refused(fight(blue=far), "a hide", "hide")
    refused(fight([guards(troops=100)], far, terrain={"f": [(5, 6)]}), "a hide", "hide")
    assert status(play(fight(blue=far, terrain=WOOD), "a hide"), "a") == {"hidden"}
    assert status(play(fight(blue=far, terrain={"B": [(5, 4)]}), "a hide"), "a") == {"hidden"}


@pytest.mark.parametrize(
    ("stealth", "perception", "hidden"), [(0, 10, True), (0, 11, False), (4, 14, True), (4, 15, False)]
)
def test_a_unit_is_hidden_from_passive_perception_lower_than_11_plus_its_stealth(stealth, perception, hidden):
    battle = play(fight([guards(stealth=stealth)], [orcs(perception=perception)], terrain=WOOD), "a hide")
    assert ("hidden" in status(battle, "a"), legal(battle, "b attack a")) == (hidden, not hidden)


def test_what_one_unit_or_its_unique_spots_its_team_sees():
    assert not status(lurking([orcs(), orcs("c", (0, 0), wis=12)]), "a")
    assert not status(lurking([orcs(), unique(at=None, attached="b", perception=11)]), "a")


def test_a_hidden_unit_attacks_with_advantage_and_is_then_seen():
    battle = lurking()
    assert edge(battle) == 1
    assert not status(play(battle, "a attack b", MISS, MISS), "a")


def test_a_dodge_is_no_help_against_an_unseen_attacker():
    assert edge(play(fight(terrain=WOOD), "a hide", "b dodge")) == 1


def test_a_hidden_unit_is_seen_once_it_stands_in_the_open_in_sight():
    assert status(play(lurking(), "a dash 6,6"), "a") == {"hidden"}
    assert not status(play(lurking(), "a move 4,6"), "a")
    battle = play(fight(blue=[orcs(at=(5, 3), speed=90)], terrain={"B": [(5, 5)]}), "a hide", "b move 8,6")
    assert not status(battle, "a")


def test_walking_into_a_hidden_unit_stops_the_move_and_reveals_it():
    lane = {"~": [(x, y) for x in (4, 6) for y in range(14)], "f": [(5, 6)]}
    battle = play(fight(blue=[orcs(at=(5, 3), speed=150)], terrain=lane), "a hide", "b move 5,7")
    assert (at(battle, "b"), status(battle, "a")) == ((5, 5), set())


def test_a_team_that_fails_to_spot_a_hidden_enemy_loses_round_1_unasked():
    battle = lurking([orcs(dex=20)], first=None)
    assert (status(battle, "b"), ready(battle)) == ({"surprised"}, ["a"])
    assert not attackers(play(battle, "a attack b", "a move 4,7"))[1:]
    assert (round_of(battle), status(battle, "b"), ready(battle)) == (2, set(), ["b"])


def test_a_unit_that_is_spotted_at_the_start_surprises_nobody():
    assert not status(lurking([orcs(perception=11)]), "b")
    assert not status(lurking(terrain=None), "b")


def test_two_ambushes_skip_round_1():
    assert round_of(lurking([orcs(hidden=True)], terrain={"f": [(5, 5), (5, 6)]})) == 2


def test_an_order_ends_the_turn_of_a_hidden_unit_that_is_all_its_side_has():
    battle = play(fight(terrain=WOOD), "a hide")
    assert legal(battle, "b move 5,4")
    assert (at(play(battle, "b move 5,4"), "b"), battle.winner) == ((5, 4), None)


def test_a_refusal_does_not_name_the_hidden_unit_whose_turn_it_is():
    red = [guards(hidden=True, name="Lurkers", dex=12), guards("c", (0, 13), dex=2)]
    battle = play(end_round(lurking([orcs(dex=20), orcs("d", (0, 0))], red)), "b dodge")
    assert "Lurkers" not in refused(battle, "d dodge", "initiative")


def test_an_area_strikes_the_hidden_and_a_unique_who_outlives_his_unit_can_be_found():
    red = [guards(hidden=True, hp=1), unique(at=None, attached="a")]
    battle = end_round(lurking([guards("b", (5, 2), dex=20, areas=[power()])], red))
    play(battle, "b use blast 5,6", "b hold")
    assert (lost(battle, "a"), status(battle, "h")) == (20, {"hidden"})
    assert battle.view("blue") != battle.view("red")
    assert not status(play(battle, "gm move h 5,3"), "h")


def test_an_enemy_that_it_cannot_see_does_not_spoil_a_units_shot():
    battle = fight([archers(at=(5, 7))], [orcs(), orcs("x", (6, 6), hidden=True, arrives=2)], terrain={"f": [(6, 6)]})
    assert lost(play(end_round(battle), "a attack b", 19, MISS)) == 10


HAUNTS = (6, 6), (4, 9), (12, 2)


def twins(*haunts):
    """Round 2, with red to act. Blue's `x` has arrived hidden at each haunt, or with None is not in the battle."""
    for haunt in haunts:
        red = [archers(at=(5, 7), speed=60, dex=20), unique(at=(3, 9), areas=[power()])]
        blue = [
            orcs(at=(5, 3), hp=50),
            *([orcs("x", haunt, hidden=True, arrives=2, dex=2, stealth=0)] if haunt else []),
        ]
        yield end_round(fight(red, blue, [15], terrain={"f": HAUNTS}))


def known(battle):
    """All that red is shown, or can work out."""
    situation, rules = Situation.of(battle), battle.rules
    world, ours = situation.world, situation.ready
    orders = [order for piece in ours for order in situation.orders(piece)]
    return (
        situation.state(),
        [(rules.actions(world, piece), rules.card(world, piece), rules.look(world, piece)) for piece in ours],
        [(order, situation.odds(order), rules.route(world, order), rules.caution(world, order)) for order in orders],
        rules.chain(world),
        Captain().decide(situation),
    )


def log(battle):
    return witnessed((event for step in battle.steps for event in step.events), battle.world, "red")


def test_where_a_hidden_unit_is_and_whether_it_is_there_change_nothing_that_the_enemy_is_shown():
    battles = list(twins(*HAUNTS, None))
    for order in "a attack b", "a hold", "h use blast 5,4", "h hold":
        first, *others = map(known, battles)
        assert all(other == first for other in others)
        assert battles[0].view("red") == battles[1].view("red") == battles[2].view("red")
        for battle in battles:
            battle.play(order)
    for battle in battles:
        end_round(battle)
    assert all(log(battle) == log(battles[0]) for battle in battles)


def test_what_a_hidden_unit_does_is_not_in_the_enemys_log():
    moved, stayed = (play(battle, "a hold", "h hold", "b hold") for battle in twins((6, 6), (6, 6)))
    assert log(play(moved, "x dodge", "x hold")) == log(play(stayed, "x hold"))


def in_its_turn(id="x", haunt=(12, 2), dex=2):
    """Round 2. Red's `a` has gone, and its `c` comes after blue's hidden piece."""
    red = [archers(at=(5, 7), dex=20), guards("c", (0, 13), dex=1)]
    blue = [orcs(at=(5, 0)), orcs(id, haunt, hidden=True, arrives=2, dex=dex, stealth=0, speed=60)]
    return play(end_round(fight(red, blue, terrain={"f": (*HAUNTS, (12, 3))})), "a hold", "b hold")


def test_a_view_does_not_tell_which_hidden_unit_has_the_turn_or_what_it_does():
    battles = [
        in_its_turn(),
        in_its_turn("y", (4, 9), dex=8),
        play(in_its_turn(), "x dodge"),
        play(in_its_turn(), "x move 12,3"),
        play(in_its_turn(), "x dash"),
    ]
    assert all(battle.to_act == "blue" and battle.view("red") == battles[0].view("red") for battle in battles)
    assert battles[0].view("blue") != battles[2].view("blue")
    for battle in battles:
        end_round(battle)
    assert all(battle.view("red") == battles[0].view("red") for battle in battles)


def test_an_order_ends_a_hidden_units_turn_only_once_that_has_begun():
    refused(in_its_turn(), "c dodge", "initiative")
    assert status(play(in_its_turn(), "x dodge", "c dodge"), "c") == {"dodging"}


def test_a_view_does_not_count_a_hidden_uniques_dice():
    plain, rolled = (
        end_round(fight([guards(dex=20)], [orcs(at=(5, 0)), lurker], [1], terrain={"f": HAUNTS}))
        for lurker in (orcs("x", (12, 2), hidden=True), unique("x", (12, 2), hidden=True))
    )
    assert len(rolls(rolled, "initiative")) > len(rolls(plain, "initiative"))
    assert plain.view("red") == rolled.view("red")
