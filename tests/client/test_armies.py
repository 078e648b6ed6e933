"""Building an army, fielding it and fighting on, by keys and pointer."""

import pygame
import pytest

from game.client.scenes import routes
from game.engine.state import Piece, Side, Strength, armies
from game.files import barracks
from tests.files.test_armies import BOOKS, BY_HAND, made


@pytest.fixture
def title(hands, monkeypatch):
    monkeypatch.setattr("game.files.library.bundled_records", list)  # no battle behind it
    routes.to_title(hands.app)
    hands.frames(2)
    return hands


def write(hands, text):
    hands.type(text)
    hands.key("return")


def saved():
    return {kept.army.name: kept.army for kept in barracks.own_armies()}


@pytest.mark.parametrize("book", BOOKS)
def test_an_army_is_built_fielded_and_fights_on(title, book, tmp_path):
    hands = title
    pygame.image.save(pygame.Surface((40, 40)), tmp_path / "face.png")
    hands.key("a")
    hands.press(book.capitalize())
    write(hands, "Ours")
    hands.press("Purple")
    for key, name in ("n", "Pit Dogs"), ("h", "Aldric"):
        hands.key(key)
        write(hands, name)
        hands.key("return")
    hands.post(pygame.DROPFILE, file=str(tmp_path / "face.png"))
    for key in "s", "escape", "return":
        hands.key(key)
    hands.press("Red, south: You")
    hands.key("return")
    record = hands.scene.record
    world = record.battle.world
    pieces = {known.name: known for known in (world.get(each, Piece) for each in armies(world)["blue"])}
    assert (sorted(pieces), world.get("blue", Side).colour) == (["Aldric", "Pit Dogs"], "#8a4fc0")
    assert pieces["Aldric"].picture in record.header.pictures

    from game.client.armies.survivors import Survivors

    world.update(
        next(each for each in armies(world)["blue"] if world.get(each, Piece) == pieces["Pit Dogs"]), Strength, now=2
    )
    hands.scene.open(Survivors(hands.app, record, print))
    hands.frames()
    hands.press("Keep red")
    hands.press("Save and fight on")
    after = saved()[f"Ours, after {record.header.name}"]
    assert ([unit.get("strength") for unit in after.units], len(saved())) == ([2, None], 2)
    assert hands.control("To battle")[1].reason is None


def test_unsaved_work_is_offered_again_and_a_name_in_use_is_asked_about(title):
    hands = title
    barracks.save(made("mass"))
    for key in "a", "n", "1":
        hands.key(key)
    write(hands, "Ours")
    for name in "Add Levy", "Add Trolls", "Undo":
        hands.press(name)
    routes.to_title(hands.app)
    hands.frames()
    hands.key("a")
    for name in "Take it up", "Save", "Keep both":
        hands.press(name)
    files = {kept.path.name: (kept.army.rules.name, len(kept.army.units)) for kept in barracks.own_armies()}
    assert files == {"ours.toml": ("mass", 5), "ours-2.toml": ("battalion", 1)}
    assert not barracks.unsaved_file().exists()


def test_an_army_has_one_general_whoever_is_copied_or_promoted(title):
    hands = title
    barracks.save(made("platoon"))
    for key in "a", "e":
        hands.key(key)
    for name in "Piece 5: Our hero", "Copy", "Save":
        hands.press(name)
    assert [unit["name"] for unit in saved()["Ours"].units if unit.get("general")] == ["Our hero"]
    for name in "Edit", "The general", "OK", "Save":
        hands.press(name)
    assert [unit["name"] for unit in saved()["Ours"].units if unit.get("general")] == ["Our hero 2"]


def test_a_dropped_army_is_taken_in_and_a_deleted_one_comes_back(title, tmp_path):
    hands = title
    (tmp_path / "sent.toml").write_text(BY_HAND)
    hands.post(pygame.DROPFILE, file=str(tmp_path / "sent.toml"))
    hands.frames(2)
    hands.press("Delete")
    assert not saved()
    hands.press("Undo delete")
    assert list(saved()) == ["The Iron Hand"]


def test_an_army_with_a_fault_or_a_file_that_is_broken_is_shown_and_not_fielded(title):
    hands, army = title, made("battalion")
    army.units[0]["units"] = 99
    barracks.save(army)
    (barracks.folder() / "broken.toml").write_text("unit = [")
    hands.key("a")
    for name in "broken.toml", "Ours":
        hands.press(name)
    assert hands.control("Skirmish")[1].reason
    hands.key("escape")
    hands.key("s")
    for name in "Blue's army", "Ours":
        hands.press(name)
    assert "Mend it" in hands.control("To battle")[1].reason
