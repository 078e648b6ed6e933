"""The list of saved battles, the timeline, taking over, dropped files and the report."""

import base64
import io
import itertools
import re
import time
from types import SimpleNamespace

import pygame
import pytest
from click.testing import CliRunner

from game.ai.levels import play_on
from game.cli import wartable
from game.client.scenes import dropping, replays, reporting, routes, thumbnails
from game.client.scenes.picture import common_knowledge
from game.client.scenes.play import Play
from game.client.scenes.replay import Replay
from game.engine.errors import BadInput
from game.engine.state import Piece
from game.files import folders, library, shelf
from game.files.records import glance, load_record
from game.study.skirmish import as_toml
from tests import staging
from tests.rules.mass import staging as mass
from tests.staging import tables, unit

WOOD = {"f": [(5, 6), (5, 7), (6, 6)]}


def saved(written=None, *orders, **players):
    record = staging.record(written or tables(name="The Ford"), **players)
    record.save_as(folders.new_save(record.header.name))
    record.battle.play(*orders)
    return record


def open_list(hands, monkeypatch):
    monkeypatch.setattr(library, "bundled_records", list)
    routes.to_title(hands.app)
    hands.frames()
    hands.key("r")


def watch(hands, record, step):
    routes.to_replay(hands.app, record)
    hands.scene.seek(step)
    hands.frames(2)


def test_a_battle_is_renamed_deleted_and_brought_back_after_a_restart(hands, monkeypatch):
    record = saved(None, "a attack b")
    steps = record.path.read_bytes().partition(b"\n")[2]
    open_list(hands, monkeypatch)
    hands.key("f2")
    hands.chord("a")
    hands.type("Брод / <b>")
    hands.key("return")
    assert hands.control("Брод / <b>")
    hands.key("delete")
    assert library.own_records() == []
    hands.chord("z")
    assert library.own_records() == [record.path]
    hands.press("Delete")
    open_list(hands, monkeypatch)
    hands.press("Deleted")
    hands.press("Restore")
    assert (glance(record.path).name, record.path.read_bytes().partition(b"\n")[2]) == ("Брод / <b>", steps)
    for key in "delete", "b", "delete", "return":
        hands.key(key)
    assert len(shelf.deleted()) == 1
    for key in "delete", "y":
        hands.key(key)
    assert shelf.deleted() == library.own_records() == []


def test_of_a_thousand_saves_only_those_in_view_are_read_and_a_picture_is_painted_once(hands, monkeypatch, home):
    record = saved()
    for number in range(1000):
        (home / "saves" / f"{number}.battle").hardlink_to(record.path)
    read = []
    monkeypatch.setattr(replays, "glance", lambda path: read.append(path) or glance(path))
    open_list(hands, monkeypatch)
    hands.key("end")
    assert len(read) == 2 * replays.ROWS
    hands.key("home")
    hands.until(lambda: list((home / "cache").glob("*.jpg")))
    monkeypatch.setattr(thumbnails, "loading", lambda path: pytest.fail("it was painted again"))
    pictures, first = thumbnails.Thumbnails(640), library.own_records()[0]
    pictures.work([first], paint=True)
    assert pictures.ready[first].size == (960, 540)


def test_the_list_tells_the_sides_and_the_result():
    record = saved(tables(red_side={"name": "Oaks"}), "concede")
    record.battle.reseed(5)
    seen = glance(record.path)
    assert ([side.name for side in seen.sides.values()], seen.winner) == (["Oaks", "Blue"], "blue")
    record.battle.play("gm undo")
    assert glance(record.path).winner is None


def test_marks_lead_to_what_they_mark(hands):
    record = saved(tables(blue=[unit("b", (9, 9))]), "a move 3,3", "end", "gm set b strength 2", "b move 8,8")
    watch(hands, record, 0)
    hands.press("Watch: See everything")
    hands.press("The game master overrules")
    hands.until(lambda: hands.scene.director.still)
    assert hands.scene.director.shown == 3
    for key, step in ("]", 4), ("[", 3), ("page up", 0):
        hands.key(key)
        assert hands.scene.director.shown == step


def test_watching_as_a_side_gives_away_no_ambush_now_or_to_come(hands):
    def picture(troops, as_blue):
        red = [mass.guards(troops=troops, hidden=True), mass.guards("c", (0, 13))]
        written = mass.scenario(red, [mass.orcs(at=(5, 1))], WOOD)
        record = saved(written, "gm set a strength 9", "gm set b strength 20", "gm reveal a", red="captain")
        assert not common_knowledge(record.up_to(2).battle).has("a", Piece)
        watch(hands, record, 2)
        assert hands.scene.director.viewer == "blue"
        if not as_blue:
            hands.key("e")
        return hands.picture()

    assert picture(20, True) == picture(10, True) != picture(10, False)


@pytest.mark.parametrize("path", library.bundled_records()[1:], ids=lambda path: path.stem)
def test_a_battle_can_be_taken_over_halfway_at_a_question_and_in_a_clash(path):
    record = load_record(path)
    battle, before = record.battle, record.battle.state()
    asked = [step.number - 1 for step in battle.steps if step.order and step.order.verb in ("pass", "counter", "bring")]
    clashing = [step.number + 2 for step in battle.steps if any(event.rule == "clash-combat" for event in step.events)]
    for step in len(battle.steps) // 2, *asked[:1], *clashing[:1]:
        branch = record.branch(step, dict.fromkeys(record.seating.players, "recruit"))
        branch.save_as(folders.new_save(branch.header.name))
        assert branch.battle.state() == battle.state(step) | {"steps": step + 1}
        assert (branch.battle.seed != battle.seed, branch.header.origin) == (True, None)
        play_on(branch.battle, {branch.battle.to_act: "recruit"})
        assert load_record(branch.path).battle.world == branch.battle.world != battle.world_at(step)
    assert battle.state() == before


def test_taking_over_in_a_question_starts_a_new_record_and_keeps_the_dice_that_fell(hands):
    record = saved(None, "a attack b", "b counter", red="recruit", blue="recruit")
    before = record.path.read_bytes()
    watch(hands, load_record(record.path), 1)
    hands.key("o")
    hands.press("Red: You")
    hands.key("return")
    hands.settle()
    taken = hands.scene.record
    assert (taken.seating.humans, taken.battle.question.side, taken.header.name) == (
        ["red", "blue"],
        "blue",
        "The Ford, from round 1",
    )
    taken.battle.play("b counter")
    assert staging.rolls(taken.battle, "attack")[0] == staging.rolls(record.battle, "attack")[0]
    assert (record.path.read_bytes(), len(library.own_records())) == (before, 2)


def test_a_dropped_battle_or_scenario_opens_and_loses_no_work(hands, tmp_path):
    app, record, scenario, other = hands.app, saved(), tmp_path / "mine.toml", tmp_path / "orc.json"
    scenario.write_text(as_toml(tables(name="Mine")))
    other.write_text('{"name": "Orc"}')
    routes.to_title(app)
    hands.frames()
    hands.key("s")
    busy = app.scene
    assert not dropping.take(app, other)
    hands.post(pygame.DROPFILE, file=str(record.path))
    hands.frames()
    assert isinstance(app.scene, Replay)
    assert dropping.take(app, scenario) and isinstance(app.scene, Play)
    app.scene.record.saving = False
    with pytest.raises(BadInput, match="not saved"):
        dropping.take(app, record.path)
    routes.way_out(app)[1]()
    assert (app.scene, app.origin) == (busy, None)


def test_the_result_screen_writes_a_report_without_stopping_the_window(hands, home, monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(reporting, "time", SimpleNamespace(perf_counter=lambda: next(ticks) * reporting.SLICE / 4))
    battle = hands.begin(tables())
    battle.play("concede")
    hands.until(lambda: hands.control("Write a report"))
    hands.press("Write a report")
    hands.press("Cancel")
    assert list((home / "reports").iterdir()) == []
    monkeypatch.setattr(reporting, "time", time)
    hands.key("p")
    hands.until(lambda: hands.control("Open it"))
    (page,) = (home / "reports").iterdir()
    pictures = re.findall(r'base64,([^"]+)', page.read_text(encoding="utf-8"))
    assert [pygame.image.load(io.BytesIO(base64.b64decode(each))).size for each in pictures] == [(1200, 640)] * 2
    hands.key("escape")
    assert hands.control("Watch again")


def test_the_command_writes_a_report_and_never_over_a_battle_or_a_scenario(tmp_path):
    def show(*words):
        return CliRunner().invoke(wartable, ["show", str(record.path), *map(str, words)], catch_exceptions=False)

    record, page = saved(None, "concede"), tmp_path / "tale.html"
    assert show("--report", page, "--step", 0).exit_code == 0
    assert "not yet over" in page.read_text(encoding="utf-8")
    (tmp_path / "scenario.txt").write_text(as_toml(tables()))
    (tmp_path / "copy.html").write_bytes(record.path.read_bytes())
    for path in record.path, tmp_path / "scenario.txt", tmp_path / "copy.html":
        before = path.read_bytes()
        for option in "--report", "--png":
            assert "would replace" in show(option, path).stderr
        assert path.read_bytes() == before
