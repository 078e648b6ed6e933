"""Playing `mass` with the mouse and keys, and mustering pasted stat blocks."""

import pygame

from game.client.learning import guided
from game.client.scenes import routes
from game.client.scenes.play import Play
from tests.staging import piece, tables

BLOCKS = """Fen Guard
Medium humanoid
Armor Class 14
Hit Points 9 (2d8)
Speed 30 ft.
Fen Sense. It always knows where the firm ground is.
Actions
Pole. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 4 (1d6 + 1) bludgeoning damage.

Will of the Mere
Tiny undead
Hit Points 4
"""


def troops(id, at, count, type="guard", **more):
    return {"id": id, "type": type, "at": list(at), "troops": count} | more


def fight(hands, red, blue=None):
    battle = hands.begin(tables(red, blue or [troops("b", (11, 1), 25, "orc")], rulebook="mass"), blue="captain")
    hands.settle()
    return battle


def test_the_piece_whose_turn_it_is_is_in_hand_and_moves_by_any_square_of_its_body(hands):
    battle = fight(hands, [troops("a", (5, 8), 1000)])
    assert hands.scene.selection == ["a"]
    hands.click((6, 7))
    assert piece(battle, "a")["at"] == [5, 7]


def test_aiming_shows_which_squares_strike_which(hands):
    fight(hands, [troops("a", (5, 6), 50, formation="line")], [troops("b", (6, 5), 50, "orc", formation="line")])
    hands.hover((5, 5))
    blows = hands.scene.commanding.intent(hands.scene.pointed).blows
    assert ({source for source, _ in blows}, {mark for _, mark in blows}) == ({(5, 6), (6, 6)}, {(5, 5), (6, 5)})


def test_a_formation_is_previewed_facing_the_pointer_and_then_taken(hands):
    battle = fight(hands, [troops("a", (5, 8), 100)])
    hands.key("1")
    hands.hover((10, 8))
    intent = hands.scene.commanding.intent(hands.scene.pointed)
    hands.click((10, 8))
    assert (piece(battle, "a")["formation"], piece(battle, "a")["facing"]) == ("line", "e")
    assert piece(battle, "a")["squares"] == [list(place) for place in intent.area]


def test_space_ends_the_turn_of_the_piece_in_hand(hands):
    battle = fight(hands, [troops("a", (2, 8), 25), troops("c", (8, 8), 25)])
    hands.click((8, 8))
    hands.frames(15)
    hands.key("space")
    assert str(battle.steps[1].order) == "c hold"


def test_a_dropped_file_is_read_fielded_and_saved_only_when_asked(hands, home, tmp_path):
    (tmp_path / "fen.txt").write_text(BLOCKS)
    routes.to_title(hands.app)
    hands.frames(2)
    hands.post(pygame.DROPFILE, file=str(tmp_path / "fen.txt"))
    hands.frames(2)
    assert hands.control("Will of the Mere")
    assert not hands.control("Will of the Mere: red")
    for cell, count in ("Fen Guard: blue", "2 × 150"), ("Guard: red", "3OO"):
        hands.fill(cell, count)
    assert "give a count" in hands.control("To battle")[1].reason
    hands.fill("Guard: red", "300")
    assert not list(home.glob("rosters/*"))
    hands.key("s")
    assert "Fen Guard" in next(home.glob("rosters/*.toml")).read_text()
    hands.key("return")
    assert isinstance(hands.scene, Play)
    assert sorted(each["strength"] for each in hands.scene.battle.state()["pieces"].values()) == [150, 150, 300]


def test_a_muster_needs_only_the_mouse_and_tab_reaches_the_rows_out_of_view(hands):
    routes.to_title(hands.app)
    hands.frames()
    hands.press("Muster")
    for name in "Guard: blue: more", "Guard: blue: more", "Bandit: red: more", "Guard: blue: more", "Guard: blue: less":
        hands.press(name)
    assert not hands.control("Hobgoblin")
    hands.press("Goblin: red")
    hands.key("tab")
    assert hands.app.hud.typing.name == "Hobgoblin: blue"
    hands.press("To battle")
    assert sorted(each["strength"] for each in hands.scene.battle.state()["pieces"].values()) == [10, 11]


def test_once_it_has_moved_a_dash_is_still_blue_and_once_it_has_struck_it_says_so(hands):
    guided.begin(hands.app, "mass")
    scene = hands.scene
    scene.commanding.give(scene.battle.read("wizard move 7,8"))
    hands.settle()
    assert "reach0" not in scene.stage.regions and scene.stage.regions["reach1"].places
    assert scene.bar[1].hint.startswith("Click within blue to dash")
    scene.battle.play("wizard hold", "scouts attack gorefang")
    hands.settle()
    hands.hover((11, 6))
    assert "action" in scene._intent.note
