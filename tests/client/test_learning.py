import msgspec
import pygame
import pytest

from game.api import open_record
from game.client.render import insignia, labels
from game.client.scenes import routes
from game.files import lessons
from game.files.manual import manual
from game.files.records import HUMAN
from game.rules import rulebook
from game.study.skirmish import skirmish
from tests.staging import tables, wall


def sit_down(hands, record):
    """With nobody for the computer to play, and no coach."""
    record.header = msgspec.structs.replace(record.header, origin=None)
    routes.to_battle(hands.app, record, dict.fromkeys(record.seating.players, HUMAN))
    hands.frames(2)
    return hands.scene


@pytest.fixture
def scene(hands):
    """The Guard is in hand, next to Gorefang."""
    record = lessons.new_record("battalion")
    record.battle.play("gm move gorefang 5,5")
    scene = sit_down(hands, record)
    hands.click((4, 5))
    return scene


def middle(hands, name):
    return tuple(round(axis * hands.app.hud.scale) for axis in hands.control(name)[0].center)


def look_up(hands, pixel=None):
    """The start of the passage that F1 opens, or None for the first page."""
    if pixel:
        hands.point(pixel)
        hands.frames()
    hands.key("f1")
    passage = hands.scene.tutor.reader.passage
    hands.key("escape")
    assert hands.scene.tutor.reader is None
    return passage and passage.text.split(" · ")[0]


def test_the_rules_open_at_what_is_pointed_at(hands, scene):
    for name, opens in ("UB", "UB"), ("Units", "Units"), ("Commanding Presence",) * 2, ("Hold", "activation"):
        assert look_up(hands, middle(hands, name)) == opens
    assert look_up(hands, hands.pixel((7, 3))) == "Forest"
    assert look_up(hands, hands.pixel((5, 5))) == "attack"
    assert look_up(hands, hands.pixel((9, 6))) is None


def test_the_odds_wait_for_the_pointer_and_explain_their_modifiers(hands, scene):
    hands.hover((5, 5))
    hands.frames(20, 0.1)
    hands.frames(3)
    (x, y), goal = hands.pixel((5, 5)), [axis * scene.hud.scale for axis in scene.hud.area_of("odds").center]
    for share in 0.3, 0.6, 1:
        hands.point((round(x + (goal[0] - x) * share), round(y + (goal[1] - y) * share)))
    assert "+1 to each roll" in hands.control("TEC")[1].tip
    assert look_up(hands, middle(hands, "TEC")) == "modifiers"
    hands.hover((6, 7))
    hands.frames(4, 0.1)
    assert scene.hud.area_of("odds") is None


def test_a_log_line_and_a_refusal_lead_to_their_rules(hands, scene):
    hands.click((3, 5))
    hands.settle()
    hands.press("Rule: move")
    assert scene.tutor.reader.passage.id == "move"
    hands.key("escape")
    hands.point((640, 20))
    hands.chord("f1", pygame.KMOD_SHIFT)
    assert scene.tutor.reader.passage.id == "move"
    hands.key("escape")
    scene.commanding.give(scene.battle.read("guard move 2,5"))
    hands.frames()
    assert look_up(hands) == "activation"


def test_the_rules_are_searched_and_followed_by_keyboard(hands, scene):
    hands.press("Help")
    reader = scene.tutor.reader
    hands.key("/")
    hands.type("doomed")
    hands.key("return")
    assert reader.passage.text.startswith("Doomed")
    top = reader.sheet.top
    hands.press("pending")
    assert reader.passage.id == "pending" and reader.sheet.top > top
    hands.key("backspace")
    assert reader.sheet.top == top
    hands.key("page down")
    assert reader.sheet.top > top


def test_a_plate_has_a_tip_and_can_still_be_clicked(hands, scene):
    actor = scene.stage.actors["spears"]
    sprite, dx, dy = actor.marks[2][0]
    x, y = labels.anchor(actor)
    pixel = sprite.area(*scene.camera.on_screen((x + dx, y + dy))).center
    hands.point(pixel)
    hands.frames(2, 0.5)
    assert scene.hud.hovered.tip.startswith("7 units left of 7") and scene.hud.area_of("tip")
    assert not scene.hud.covers(pixel)


def test_a_spell_is_looked_up_from_the_open_book(hands):
    record = open_record(
        "crossroads", settings=["type.captain.calling=mage", "type.captain.slots=[1]", "type.captain.spells=['sleep']"]
    )
    scene = sit_down(hands, record)
    scene.commanding.select("warden")
    hands.frames()
    hands.key("k")
    assert look_up(hands, middle(hands, "Sleep")) == "Sleep"
    assert hands.control("Sleep")


@pytest.mark.parametrize("book", ["battalion", "platoon", "mass", "miniatures"])
def test_all_that_the_panels_show_has_a_tip_and_a_rule(hands, book):
    scene = sit_down(hands, lessons.new_record(book))
    hands.key("tab")
    hands.frames()
    ruled = [control for _, control in scene.hud.controls() if control.rule]
    assert len(ruled) > 12
    assert [control.name for control in ruled if not (control.tip and manual(book).find(control.rule))] == []


def test_a_struck_gate_and_the_dice_tray_have_tips(hands):
    red, blue = (
        [{"id": name, "type": "guard", "troops": 25, "at": at}] for name, at in (("a", [5, 11]), ("b", [1, 1]))
    )
    battle = hands.begin(tables(red, blue, rulebook="mass", structure=[wall((5, 5), "gate")]))
    battle.play("gm set w strength 100")
    hands.settle()
    hands.hover((5, 5))
    hands.frames(20, 0.1)
    (plate, *at), camera = insignia.gates(hands.scene.stage, ())[0], hands.scene.camera
    hands.point(plate.area(*camera.on_screen(at)).center)
    assert hands.app.hud.hovered.name == "Gate"
    hands.begin(skirmish(rulebook("miniatures"), 2, seed=1))
    hands.settle()
    hands.point((1230, 150))
    assert "d20" in hands.app.hud.hovered.tip
