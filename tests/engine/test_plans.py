"""The odds of several orders given in one go, and of a move that brings on a clash."""

import pytest

from game.engine.odds import decline, odds, reckon_plan
from tests import staging

GUARD = "AB +3; AC 16; HD 1; MV 60; ML +20"


def block(id, at, **more):
    return {"id": id, "stats": GUARD, "stands": 4, "files": 4, "at": at} | more


def on_table(red, blue):
    battle = staging.record(staging.tables(red, blue, rulebook="miniatures"), ()).battle
    return battle, battle.view("red")


def of_plan(battle, *texts):
    *_, found = reckon_plan(battle.rules, battle.view("red"), [battle.read(text) for text in texts], decline)
    return found


def test_a_move_that_needs_no_dice_changes_nothing_but_where_the_attack_is_made_from():
    battle, _ = on_table([block("a", [12, 16])], [block("b", [12, 13])])
    found = of_plan(battle, "a move 12,13.1", "a attack b")
    battle.play("a move 12,13.1")
    assert found == odds(battle.rules, battle.view("red"), battle.read("a attack b"))


def test_those_slain_by_a_free_attack_do_not_strike():
    battle, _ = on_table([block("a", [12, 16])], [block("b", [12, 15.9]), block("c", [20, 15.9])])
    found, hit = of_plan(battle, "a move 20,16", "a attack c"), 0.35
    assert found.exact and found.mean("a") == pytest.approx(4 * hit)
    assert found.mean("c") == pytest.approx((4 - 4 * hit) * hit)
    assert sum(found.losses["c"].values()) == pytest.approx(1)


def test_a_clash_is_rehearsed_until_its_odds_are_known():
    hero = {"stats": "AB +4; AC 15; HD 4; MV 20; ML +0", "hero": True}
    battle, world = on_table([{"id": "h", "type": "marshal", "at": [12, 16]}], [{"id": "k", "at": [12, 12]} | hero])
    found = next(filter(None, battle.rules.clash_odds(world, [battle.read("h move 12,12.5")])))
    assert not found.exact and found.results["k"]["falls"] > 0.8 and found.mean("k") > found.mean("h")
