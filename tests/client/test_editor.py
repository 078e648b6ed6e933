"""The editor, by mouse and keys."""

import pygame
import pytest

from game import rules
from game.board.blocks import blocks
from game.client.editor import recovery
from game.client.editor.scene import Editor
from game.client.scenes import routes
from game.engine.state import Position
from game.files import barracks, library
from game.files.armies import Army
from game.files.drafting import edits, shelf, tree
from game.files.drafting.draft import Draft
from game.files.scenarios import load_scenario


def pixel(hands, place):
    desk = hands.scene.desk
    return tuple(map(round, desk.camera.on_screen(desk.stage.point(place))))


def stroke(hands, *places):
    hands.post(pygame.MOUSEMOTION, pos=pixel(hands, places[0]))
    hands.post(pygame.MOUSEBUTTONDOWN, pos=pixel(hands, places[0]), button=1)
    for place in places:
        hands.post(pygame.MOUSEMOTION, pos=pixel(hands, place))
    hands.post(pygame.MOUSEBUTTONUP, pos=pixel(hands, places[-1]), button=1)
    hands.frames(1, 0.5)


def keys(hands, *names):
    for name in names:
        hands.post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=0)
        hands.post(pygame.KEYUP, key=pygame.key.key_code(name), mod=0)
    hands.frames()


def edit(hands, rulebook="battalion", blue=(), red=()):
    tables = edits.blank(rules.rulebook(rulebook), (12, 10))
    for seat, units in enumerate((blue, red)):
        tables = tree.put(tables, ("side", seat, "unit"), list(units) or None)
    routes.to_editor(hands.app, Draft.new(tables))
    hands.frames()
    return hands.scene.desk


@pytest.mark.parametrize("rulebook", ["miniatures", "platoon"])
def test_a_scenario_is_built_from_nothing_with_a_unit_of_ones_own_then_saved_and_played(hands, home, rulebook):
    desk = edit(hands, rulebook)
    stroke(hands, (2, 4), (3, 5))
    for row in 7, 2:
        keys(hands, "g", "escape", "n")
        hands.fill("Name of the piece", f"Own {row}")
        keys(hands, "return")
        stroke(hands, (6, row))
        if rulebook == "platoon":
            keys(hands, "r", "escape", "h", "return", "return")
            stroke(hands, (6, row))
    assert desk.survey.problems == []
    hands.chord("s")
    keys(hands, "return")
    saved = load_scenario(home / "scenarios" / "a-new-battle.toml")
    assert {"Own 7", "Own 2"} <= {entry["name"] for entry in desk.tables["type"]} & {unit.name for unit in saved.units}
    assert saved.terrain[4][2] == "f"
    keys(hands, "p", "return")
    assert hands.scene.battle.rules.name == rulebook
    routes.way_out(hands.app)[1]()
    assert (hands.scene.desk, hands.app.messages, shelf.shelved()) == (desk, [], [])


def test_a_road_bridges_a_river_and_a_gate_takes_the_place_of_a_piece_of_wall(hands):
    desk = edit(hands, "mass")
    keys(hands, "3", "tab")
    stroke(hands, (0, 6), (11, 6))
    hands.press("Road")
    stroke(hands, (5, 9), (5, 0))
    keys(hands, "4", "tab")
    stroke(hands, (3, 3), (7, 3))
    keys(hands, "tab")
    stroke(hands, (5, 3))
    assert desk.stage.field.rows[6] == "~~~~~+~~~~~~"
    assert [(each["type"], each["at"]) for each in desk.tables["structure"]] == [
        ("high-wall", [[3, 3], [4, 3], [6, 3], [7, 3]]),
        ("gate", [5, 3]),
    ]
    keys(hands, "z", "z", "z")
    assert (desk.stage.field.rows[6], desk.stage.walls) == ("~" * 12, {})


def test_the_keys_alone_paint_and_draw_a_zone_and_an_objective(hands):
    desk = edit(hands)
    keys(hands, "[", *["left"] * 12, *["up"] * 10, "space", "6")
    hands.key("space", up=False)
    keys(hands, "right", "right", "down")
    hands.key("space", down=False)
    keys(hands, "7", "space")
    assert (desk.field.rows[0], desk.tables["side"][0]["zone"]) == ("f" + "." * 11, [[0, 0], [2, 1]])
    assert desk.tables["objective"] == [{"kind": "hold", "at": [[2, 1]], "points": 8}]


def test_a_unit_mans_a_wall_takes_its_hero_along_and_changes_story(hands):
    men, lord = {"id": "a", "type": "bowmen", "at": [3, 7]}, {"id": "h", "type": "knight", "at": [8, 7]}
    desk = edit(hands, "platoon", [men, lord])
    desk.change("Wall", edits.built(desk.tables, "stone-wall-20", "blue", [(4, 4), (5, 4)], True)[0])
    stroke(hands, (8, 7), (3, 7))
    stroke(hands, (3, 7), (4, 4))
    assert desk.world.get("h", Position) == Position((4, 4), story=2)
    keys(hands, "v", "e")
    assert desk.tables["side"][0]["unit"] == [
        men | {"at": [4, 4], "facing": "ne"},
        {"id": "h", "type": "knight", "attached": "a"},
    ]


def test_a_block_is_moved_in_inches_and_turned_about_its_middle(hands):
    desk = edit(hands, "miniatures", [{"id": "a", "type": "pikemen", "stands": 8, "at": [9, 12]}])
    stroke(hands, (4, 6), (6, 5))
    assert desk.tables["side"][0]["unit"][0]["at"] == [13, 10]
    keys(hands, *"eeeeee", "]", "]")
    assert desk.tables["side"][0]["unit"][0] | {"at": [14, 11], "facing": 90, "arrives": 3} == tree.get(
        desk.tables, desk.selection[0]
    )
    assert blocks(desk.stage.world)["a"].centre == pytest.approx((1300, 1100), abs=3)


def test_a_problem_leads_to_its_piece_and_a_misspelt_field_is_mended(hands):
    desk = edit(hands, blue=[{"id": "a", "unts": 3, "at": [2, 2]}], red=[{"id": "end", "units": 3, "at": [40, 5]}])
    assert hands.control("Play it")[1].reason
    hands.press('Make it "units"')
    keys(hands, "k")
    hands.press("Problem 1")
    assert desk.selected == ["unit"]
    stroke(hands, (11, 5), (9, 5))
    assert (desk.survey.problems, set(desk.stage.actors)) == ([], {"a", "unit"})


def test_a_saved_army_is_fielded_and_a_type_from_ones_own_roster_is_written_in(hands, home):
    (home / "rosters").mkdir(parents=True)
    (home / "rosters" / "own.toml").write_text('rulebook = "battalion"\n[[type]]\nname = "Yeomen"\nunits = 7\n')
    barracks.save(Army(rules.rulebook("battalion"), {"name": "The Host"}, [{"id": "pikes", "units": 5}]))
    desk = edit(hands)
    keys(hands, "5")
    hands.type("yeo")
    keys(hands, "return")
    stroke(hands, (5, 7))
    keys(hands, "i", "2", "y")
    hands.press("The Host")
    assert desk.tables["type"] == [{"name": "Yeomen", "units": 7}]
    assert (desk.survey.problems, desk.survey.notes, set(desk.stage.actors)) == (
        [],
        {"pikes": "Deploys"},
        {"pikes", "yeomen"},
    )


def test_work_that_was_never_saved_is_offered_at_the_next_start(hands):
    edit(hands)
    stroke(hands, (4, 4))
    routes.to_title(hands.app)
    recovery.offer_at_start(hands.app)
    hands.frames()
    keys(hands, "return")
    assert isinstance(hands.scene, Editor)
    assert hands.scene.desk.field.letter((4, 4)) == "f"


def test_a_file_that_has_changed_on_disk_is_replaced_only_when_that_is_asked_for(hands, tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(library.bundled_scenarios()["beacon-hill"].read_bytes())
    routes.to_editor(hands.app, path)
    hands.frames()
    keys(hands, "tab", "delete")
    path.write_text("theirs")
    hands.chord("s")
    assert path.read_text() == "theirs"
    hands.press("Replace it")
    assert len(load_scenario(path).units) == len(hands.scene.desk.survey.scenario.units)


def test_a_size_that_is_still_being_typed_counts_when_start_is_clicked(hands):
    routes.to_opening(hands.app)
    hands.frames()
    hands.press("Down")
    hands.type("11")
    hands.press("Start")
    assert hands.scene.desk.field.height == 11
