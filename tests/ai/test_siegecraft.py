"""How `captain` attacks and defends a fortress."""

import pytest

from game.ai.levels import play_on
from game.api import open_battle
from game.engine.errors import BadInput
from game.engine.events import Acted, Battered, Collapsed, Moved
from game.engine.orders import Order
from game.rules import rulebook
from game.rules.platoon.siegecraft import defence, routes
from game.rules.platoon.siegecraft.weighing import of_breaking
from game.study.skirmish import skirmish
from tests.rules.platoon.staging import at, end_round, events, fight, general, unit
from tests.staging import piece, record, wall

WALL = {"id": "w", "type": "stone-wall-20", "side": "blue", "at": [[column, 4] for column in range(14) if column != 9]}
YARD = {"i": [(column, row) for column in range(14) for row in range(4)]}


def castle(red, blue=None, **more):
    structures = [WALL, wall((9, 4), "gatehouse", id="gate")]
    return fight(red, blue or [unit("b", (0, 0))], terrain=YARD, structure=structures, **more)


def rounds(battle, count, **players):
    while battle.winner is None and battle.state()["round"] <= count:
        play_on(battle, players)
        battle.play(*["end"] * (battle.winner is None))
    return battle


def test_ladders_go_up_where_the_wall_is_unmanned_and_the_unit_climbs_in():
    battle = castle([unit("a", (5, 9), "light-infantry", kit="ladder")], [unit("b", (5, 4), story=2)])
    rounds(battle, 3, red="captain")
    climb = next(event for event in events(battle, Moved) if event.how == "climbs")
    assert climb.path[1] != (5, 4)


def test_a_ram_goes_for_the_gate_and_not_the_stone():
    battle = rounds(castle([unit("a", (4, 8), kit="ram")]), 12, red="captain")
    assert {(event.target, event.story) for event in events(battle, Acted) if event.style == "ram"} == {("gate", 0)}


@pytest.mark.parametrize(("shp", "target"), [(225, "b"), (3, "weak")])
def test_an_engine_shoots_at_stone_only_if_it_is_failing(shp, target):
    structures = [wall((5, 1), "stone-wall-10", id="weak", shp=[shp])]
    battle = fight([unit("a", (5, 13), "heavy-trebuchet")], [unit("b", (8, 2))], structure=structures)
    play_on(battle, {"red": "captain"})
    assert events(battle, Acted)[0].target == target


def test_the_defender_mans_the_stretch_where_ladders_stand():
    blue = [general("k", (6, 2)), unit("b", (6, 3), "light-infantry")]
    battle = castle([unit("a", (5, 5), "orc-infantry", kit="ladder")], blue)
    battle.play("a use ladder w-6", "end")
    rounds(battle, 3, blue="captain")
    assert (at(battle, "b"), piece(battle, "b")["story"]) == ((5, 4), 2)


def test_the_defender_pours_its_oil_and_stays_within():
    battle = castle([unit("a", (9, 5), kit="ram")], [general("k", (9, 3)), unit("b", (9, 4), kit="cauldron")])
    rounds(end_round(battle), 4, blue="captain")
    assert "oil" in {event.style for event in events(battle, Acted)}
    assert at(battle, "b")[1] <= 4


def test_an_undeployed_garrison_takes_to_its_walls():
    battle = castle([unit("a", (5, 12))], [unit("b", None, "bowmen")])
    battle.play("end")
    assert piece(battle, "b")["story"] == 2


def test_the_storm_of_the_castle_uses_engines_ladders_and_tower():
    battle = open_battle("highmarch-castle", seed=28)
    play_on(battle, {"red": "captain", "blue": "captain"})
    assert {"ladder", "stone", "oil"} <= {event.style for event in events(battle, Acted)}
    assert "rolls" in {event.how for event in events(battle, Moved)}
    assert events(battle, Collapsed)
    assert any(event.breached for event in events(battle, Battered))


@pytest.mark.parametrize("units", [1, 3, 7, 13])
def test_a_generated_siege_is_fought_to_its_end(units):
    battle = record(skirmish(rulebook("platoon"), units, seed=units, siege=True)).battle
    play_on(battle, {"red": "captain", "blue": "captain"})
    assert events(battle, Acted)
    assert battle.winner


def test_a_fortress_that_cannot_hold_its_garrison_is_refused():
    with pytest.raises(BadInput, match="give a larger size"):
        skirmish(rulebook("platoon"), 8, (4, 8), siege=True)


@pytest.mark.parametrize(("friend", "worthwhile"), [([], True), ([unit("c", (5, 5), story=2)], False)])
def test_a_ram_spares_a_story_that_bears_a_friend(friend, worthwhile):
    red = [unit("a", (5, 6), kit="ram"), *friend]
    world = fight(red, [unit("b", (0, 0))], structure=[wall((5, 5), "palisade-20")]).world
    assert (of_breaking(world, Order("use", "a", "ram", "w", story=1), ((5, 5), 1), 0.5) > 0) == worthwhile


@pytest.mark.parametrize(("breaches", "worthwhile"), [([], True), ([1], False)])
def test_a_door_is_not_shot_at_beside_a_breach(breaches, worthwhile):
    tower = wall((5, 1), "square-tower-40", breaches=breaches)
    world = fight([unit("a", (5, 13), "light-catapult")], [unit("b", (0, 0))], structure=[tower]).world
    assert (of_breaking(world, Order("shoot", "a", target="w", portal="door"), ((5, 1), 0), 0.2) > 0) == worthwhile


def test_the_only_guard_of_an_upper_breach_stays_in_it():
    battle = open_battle("crow-tower", seed=1)
    while battle.state()["round"] < 2:
        play_on(battle, {"red": "captain"})
        play_on(battle, {"blue": "captain"})
    assert piece(battle, "stair")["story"] == 2


def test_those_on_a_wall_do_not_step_down_beside_raised_ladders():
    blue = [general("k", (5, 3)), unit("b", (6, 4), story=2)]
    battle = castle([unit("a", (5, 5), kit="ladder")], blue)
    battle.play("a use ladder w-6")
    liking = defence.duty(battle.world, "b").liking
    assert liking(((6, 4), 2)) > liking(((6, 4), 1)) + 1


def test_general_storms_and_holds_a_fortress_and_lets_the_garrison_move_first():
    written = skirmish(rulebook("platoon"), 4, seed=2, siege=True)
    battle = record(written, seed=2).battle
    play_on(battle, {"red": "general", "blue": "general"})
    assert battle.winner in ("red", "blue")
    assert {step.side for step in battle.steps if step.order and step.order.verb == "delay"} == {"red"}


def test_the_way_found_for_a_light_ballista_is_not_taken_for_a_trebuchet():
    engines = [unit("b", (4, 2), "light-ballista"), unit("c", (6, 2), "heavy-trebuchet")]
    world, top = castle([unit("a", (5, 9))], engines).world, frozenset([((5, 4), 2)])
    assert [((5, 3), 0) in routes.distances(world, engine, top) for engine in "bc"] == [True, False]
