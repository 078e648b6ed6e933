"""A game master's whole evening, by mouse and keys: build, play, overrule, replay, take over and report."""

import os

import pytest

from game.client.scenes import routes
from game.engine.events import Rolled
from game.files import library
from game.files.records import load_record
from tests.client.test_editor import keys, stroke

BOOKS = ["battalion", "platoon", "mass", "miniatures"] if os.environ.get("SOAK") else ["platoon"]


def build(hands, book):
    routes.to_title(hands.app)
    hands.frames()
    hands.press("Editor")
    hands.press(book.title())
    hands.key("return")
    field = hands.scene.desk.field
    column, middle = field.width // 2, field.height // 2
    for row in middle + 1, middle - 1:
        keys(hands, "g", "escape", "n")
        hands.fill("Name of the piece", f"<Own> {row}")
        keys(hands, "return")
        stroke(hands, (column, row))
        if book == "platoon":
            keys(hands, "r", "escape", "h", "return", "return")
            stroke(hands, (column, row))
    keys(hands, "p", "return")
    hands.settle()


def follow_the_hints_until_dice_are_typed(hands):
    battle = hands.scene.battle
    for _ in range(60):
        if roll := battle.question and battle.question.roll:
            hands.type(" ".join([str(roll.throw.sides - 1)] * roll.throw.count))
            hands.key("return")
            if roll.against:
                return
        else:
            if not hands.scene.hinting.wanted:
                hands.key("f5")
            hands.until(lambda: hands.scene.hinting.answer)
            hands.key("return")
        hands.settle()
    pytest.fail("no attack was rolled")


@pytest.mark.parametrize("book", BOOKS)
def test_from_a_blank_field_to_a_report(hands, home, book):
    hands.app.settings.real_dice = True
    build(hands, book)
    follow_the_hints_until_dice_are_typed(hands)
    hands.settle()
    while question := hands.scene.battle.question:
        hands.key("f6" if question.roll else "return")
        hands.settle()
    hands.key("f3")
    hands.key("z")
    first = load_record(hands.scene.record.path)
    assert any(isinstance(event, Rolled) and event.typed for step in first.battle.steps for event in step.events)
    assert first.battle.steps[-1].order.verb == "undo"
    written = first.path.read_bytes()

    routes.to_title(hands.app)
    hands.frames()
    hands.press("Replays")
    hands.key("return")
    area = hands.control("Timeline")[0]
    hands.drag(*[tuple(round(axis * hands.app.hud.scale) for axis in area.center)] * 2)
    halfway = hands.scene.director.shown
    assert 0 < halfway < len(first.battle.steps) - 1
    hands.key("p")
    hands.until(lambda: hands.control("Open it"))
    hands.key("escape")
    page = next((home / "reports").iterdir()).read_text(encoding="utf-8")
    assert "&lt;Own&gt;" in page and "<Own>" not in page

    hands.key("o")
    hands.key("return")
    hands.settle()
    assert hands.scene.battle.steps[: halfway + 1] == first.battle.steps[: halfway + 1]
    assert (len(library.own_records()), first.path.read_bytes()) == (2, written)
