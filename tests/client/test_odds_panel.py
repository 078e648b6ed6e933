"""What the screen says before a click: the odds of risky moves, where their panel stands, and why an enemy is safe."""

import pytest

from game.client.learning import guided
from game.client.scenes.markings import covered
from tests.client.test_table_play import block, click, meeting, pixel, table

HERO = {"stats": "AB +4; AC 15; HD 4; MV 20; ML +0", "hero": True}


def shown_odds(hands):
    scene = hands.scene
    hands.until(lambda: hands.app.hud.area_of("odds") and not scene.preview.working)
    return scene.preview.odds(scene.world, scene._intent.orders, None)


def in_melee(hands):
    swift = block("a", [12, 16], "AB +3; AC 16; HD 1; MV 60; ML +20")
    battle = hands.begin(table([swift], [block("b", [12, 15.9]), block("c", [20, 15.9])]))
    hands.scene.commanding.select("a")
    return battle


def test_a_charge_that_draws_a_free_attack_has_the_odds_of_both_blows_and_makes_both(hands):
    battle = in_melee(hands)
    hands.point(pixel(hands, (20, 15.5)))
    assert "Free attack by" in hands.scene._intent.note and shown_odds(hands).losses.keys() == {"a", "c"}
    click(hands, (20, 15.5))
    assert str(battle.steps[-1].order) == "a attack c"


def test_a_move_that_draws_a_free_attack_has_its_odds(hands):
    in_melee(hands)
    hands.point(pixel(hands, (12, 20)))
    assert shown_odds(hands).losses.keys() == {"a"}


def test_a_charge_into_a_clash_has_the_odds_of_the_clash(hands, monkeypatch):
    monkeypatch.setattr("game.engine.odds.REHEARSALS", (10,))
    hands.begin(table([{"id": "h", "type": "marshal", "at": [12, 16]}], [{"id": "k", "at": [12, 12]} | HERO]))
    hands.scene.commanding.select("h")
    hands.point(tuple(map(round, hands.scene.camera.on_screen(hands.scene.stage.centre_of("k")))))
    assert shown_odds(hands).results["k"]["falls"] > 0.5


def test_a_unit_that_has_attacked_is_offered_no_other_enemy_and_is_told_why(hands):
    in_melee(hands)
    click(hands, (12, 15.2))
    hands.settle()
    hands.point(pixel(hands, (12, 15.4)))
    assert not hands.scene.commanding.aiming.marked and "has made its maneuver" in hands.scene._intent.note


@pytest.mark.parametrize("pushed", [False, True])
def test_on_a_small_screen_the_odds_cover_the_log_rather_than_a_piece(hands, pushed):
    guided.begin(hands.app, "mass")
    scene, hud = hands.scene, hands.app.hud
    scene.tutor.coach.dismissed = True
    scene.commanding.give(scene.battle.read("wizard hold"))
    hands.settle()
    x, y = scene.camera.on_screen(scene.stage.centre_of("tusks"))
    scene.camera.pan(x - (1100 if pushed else 760), y - 420)
    hands.key("f")
    area = hud.area_of("odds")
    assert not list(covered(scene.stage, tuple(area), hud.scale)) and area.colliderect(hud.area_of("log")) == pushed


def test_enter_confirms_all_attack_after_the_result_dialog_and_a_nudge_of_the_mouse(hands):
    battle = meeting(hands, blue="captain")
    while not hands.control("All attack"):
        hands.key("return" if battle.question else "space")
        hands.app.now += 1
        hands.settle()
    hands.press("Result")
    hands.press("Go back")
    hands.press("All attack")
    hands.point((hands.app.hud.pointer[0] + 2, hands.app.hud.pointer[1]))
    before = len(battle.steps)
    hands.key("return")
    assert battle.steps[before].order.verb == "assail"
