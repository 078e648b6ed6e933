"""Facing, command, questions and spells, by mouse and keys."""

import pytest

from game.ai.levels import play_on
from game.api import open_record
from game.client.command.intent import Intent
from game.client.scenes import routes
from game.engine.names import key
from game.files import rosters
from game.files.library import bundled_scenarios
from game.rules import rulebook
from tests.rules.platoon.staging import at, general, scenario, unit
from tests.staging import load_dice, piece

FAR = [unit("b", (13, 0))]
SPELLS = [spell for spell in rosters.catalogue(rulebook("platoon"), "spell").values() if "kind" not in spell]


def orders(battle):
    return [str(step.order) for step in battle.steps[1:]]


def test_the_corner_pointed_at_is_the_facing_and_the_distance_picks_the_pace(hands):
    battle = hands.begin(scenario([unit("a", (5, 6)), unit("c", (8, 8))], FAR))
    hands.click((5, 6))
    x, y = hands.pixel((5, 4))
    corner = x + round(26 * hands.scene.camera.zoom), y + round(12 * hands.scene.camera.zoom)
    hands.drag(corner, corner)
    hands.settle()
    hands.click((8, 8), (8, 4))
    assert orders(battle) == ["a march 5,4 se", "c hustle 8,4"]


def test_a_click_on_the_map_says_how_far_to_withdraw(hands):
    battle = hands.begin(scenario(blue=[unit("b", (5, 5), "light-infantry")]))
    load_dice(battle, 20, 20)
    hands.click((5, 6), (5, 5))
    hands.settle()
    place = battle.question.places[-1]
    hands.click(place)
    assert (at(battle, "b"), battle.strength("b")) == (place, 5)


def test_a_harmful_spell_is_first_aimed_at_an_enemy(hands):
    wizard = general("g", (5, 8), "wizard", spells=["fireball"])
    battle = hands.begin(scenario([wizard, unit("a", (6, 8))], [unit("b", (5, 3))]))
    hands.click((5, 8))
    for name in "k", "1", ".", "return":
        hands.key(name)
    assert orders(battle) == ["g cast fireball b"]


def test_a_group_marches_and_is_undone_as_one(hands):
    battle = hands.begin(scenario([general("g", None, attached="a"), unit("a", (5, 9)), unit("c", (6, 9))], FAR))
    hands.key("left ctrl", up=False)
    hands.key("a")
    hands.key("left ctrl", down=False)
    hands.click((5, 7))
    hands.settle()
    assert (piece(battle, "g")["attached"], at(battle, "a")[1], at(battle, "c")[1]) == ("a", 7, 7)
    assert orders(battle)[-1].startswith("a ")
    hands.key("z")
    assert (orders(battle), hands.scene.record.seating.marches) == ([], {})


@pytest.mark.parametrize("spell", SPELLS, ids=lambda spell: key(spell["name"]))
def test_each_spell_can_be_aimed_from_the_book_and_is_shown(hands, spell):
    caster = general("g", (5, 6), "wizard" if "arcane" in spell else "priest", level=14, slots=[1] * 7)
    mage = general("k", (7, 4), "wizard", spells=["wall-of-fire"])
    written = scenario(
        [caster | {"spells": [spell["name"]]}, unit("a", (4, 8))],
        [mage, unit("b", (5, 5), "orc-infantry")],
        {"f": [(4, 6)], "~": [(5, 8)]},
        first="blue",
    )
    battle = hands.begin(written)
    battle.play("k cast wall-of-fire 6,5", "end")
    hands.settle()
    hands.click((5, 6))
    hands.key("k")
    hands.press(next(each.name for _, each in hands.app.hud.controls() if each.name.startswith(spell["name"])))
    if len(battle.steps) == 3:
        hands.key(".")
        hands.key("return")
    hands.settle()
    assert orders(battle)[2].startswith(f"g cast {key(spell['name'])}")


@pytest.mark.parametrize("name", bundled_scenarios())
def test_each_bundled_scenario_is_animated_to_its_end(hands, name):
    record = open_record(name, 2)
    record.seat(record.seating.but(players=dict.fromkeys(record.seating.players, "captain")))
    routes.to_battle(hands.app, record)
    play_on(record.battle, record.seating.players)
    director = hands.scene.director
    while not director.caught_up:
        director.update(0.1)
    hands.frames()
    assert director.shown == len(record.battle.steps) - 1


def test_the_last_piece_of_a_division_is_placed_only_after_a_word_of_warning(hands):
    routes.to_battle(hands.app, record := open_record("greywater"))
    scene, battle = hands.scene, record.battle
    hands.settle()
    while not scene.dialog:
        before, (action, order) = len(battle.steps), scene.commanding.aiming.options[0]
        scene.commanding.act(Intent((order,), action))
        hands.frames(2)
        scene.director.skip()
        hands.frames(2)
    hands.key("escape")
    assert len(battle.steps) == before and not scene.session.why_no_undo()
    scene.commanding.act(Intent((order,), action))
    hands.frames()
    hands.press("Place it")
    assert battle.steps[before].order == order


def test_a_march_on_to_ready_spears_shows_what_it_may_cost(hands):
    battle = hands.begin(scenario([unit("a", (5, 6))], [unit("b", (5, 3))]))
    battle.play("a ready", "end")
    hands.settle()
    hands.click((5, 3))
    hands.hover((5, 4))
    assert hands.scene._intent.orders and not hands.app.hud.area_of("odds")
    hands.hover((5, 5))
    hands.frames(20)
    assert hands.app.hud.area_of("odds")
    assert "b" in hands.scene.preview.odds(hands.scene.world, hands.scene._intent.orders, None).losses
