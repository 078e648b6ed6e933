import json

import pytest

from game.ai.levels import play_on
from game.engine.agenda import Table
from game.engine.errors import BadInput
from game.files import folders, library, records, rosters, settings
from game.files.records import glance, load_record
from tests import staging
from tests.staging import tables, unit


@pytest.fixture
def saved(tmp_path):
    record = staging.record(tables([unit("a", (0, 2), 9, "Mobile"), unit("c", (9, 9))]), blue="recruit")
    record.save_as(tmp_path / "saved.battle")
    record.battle.play("c move 9,8", "a move 1,2")
    record.battle.undo()
    record.battle.play("a move 2,2", "a attack b", "b counter")
    return record


def test_it_opens_as_it_was_left_with_its_question_and_players(saved):
    opened = load_record(saved.path)
    assert (opened.battle.world, opened.battle.steps) == (saved.battle.world, saved.battle.steps)
    assert (opened.battle.question.piece, opened.seating.players) == ("b", {"red": "human", "blue": "recruit"})


def test_undo_appends_and_never_rewrites(saved):
    before = saved.path.read_bytes()
    saved.battle.undo(force=True)
    assert saved.path.read_bytes() == before + b'{"line":"undo"}\n'


def test_it_replays_the_same_with_no_rule_run_and_no_roster_read(saved, monkeypatch):
    states = [saved.battle.state(step) for step in range(len(saved.battle.steps))]
    for owner, name in (Table, "__init__"), (rosters, "catalogue"), (rosters, "roster"):
        monkeypatch.setattr(owner, name, lambda *_: pytest.fail("a replay must need nothing but its record"))
    opened = load_record(saved.path).battle
    assert [opened.state(step) for step in range(len(opened.steps))] == states


def test_a_save_cut_short_anywhere_opens_at_its_last_whole_step_and_can_go_on(saved):
    whole = saved.path.read_bytes()
    last_line = whole.rindex(b"\n", 0, -1) + 1
    for length in last_line + 1, last_line + 90, len(whole) - 2:
        saved.path.write_bytes(whole[:length])
        opened = load_record(saved.path)
        assert opened.battle.steps == saved.battle.steps[:-1]
        assert "cut short" in opened.notice
        opened.carry_on()
        opened.battle.play("b counter")
        assert saved.path.read_bytes() == whole


def test_a_save_that_an_editor_has_touched_opens_whole_and_can_go_on(saved):
    saved.path.write_bytes(b"\xef\xbb\xbf" + saved.path.read_bytes().replace(b"\n", b"\r\n").rstrip())
    opened = load_record(saved.path)
    assert (opened.battle.steps, opened.notice) == (saved.battle.steps, None)
    opened.carry_on()
    opened.battle.play("pass")
    assert load_record(saved.path).battle.steps == opened.battle.steps


def test_a_save_from_a_later_release_names_it_and_says_what_to_do(saved):
    header, rest = saved.path.read_text().split("\n", 1)
    saved.path.write_text(json.dumps(json.loads(header) | {"format": 2, "wartable": "3.1", "new": 1}) + "\n" + rest)
    with pytest.raises(BadInput, match=r"saved by Wartable 3\.1 in format 2.*update Wartable"):
        load_record(saved.path)


@pytest.mark.parametrize(
    ("old", "new"), [('"position"', '"whereabouts"'), ('"round":', '"extra":1,"round":'), ('"at":[9,8]', '"at":"x"')]
)
def test_a_damaged_line_is_named(saved, old, new):
    saved.path.write_text(saved.path.read_text().replace(old, new))
    with pytest.raises(BadInput, match=r"line \d is damaged.*saved by Wartable"):
        load_record(saved.path)


@pytest.mark.parametrize("copies", [0, 2])
def test_a_missing_or_doubled_step_is_named(saved, copies):
    lines = saved.path.read_text().splitlines(keepends=True)
    index = next(index for index, line in enumerate(lines) if '"attack"' in line or "a attack b" in line)
    saved.path.write_text("".join(lines[:index] + lines[index : index + 1] * copies + lines[index + 1 :]))
    with pytest.raises(BadInput, match=r"line \d+ is damaged"):
        load_record(saved.path)


def test_too_large_a_record_is_refused_unread(saved, monkeypatch):
    monkeypatch.setattr(records, "LARGEST", 100)
    with pytest.raises(BadInput, match="the limit is"):
        load_record(saved.path)


def test_two_copies_do_not_damage_one_file(saved):
    other, troubles = load_record(saved.path), []
    other.on_trouble = troubles.append
    other.carry_on()
    saved.battle.play("pass")
    other.battle.play("b counter")
    assert "another copy" in troubles[0]
    assert load_record(saved.path).battle.steps == saved.battle.steps


def test_a_file_that_is_not_a_record_is_never_overwritten(saved, tmp_path):
    (tmp_path / "scenario.toml").write_text("name = 'mine'")
    with pytest.raises(BadInput, match="not a saved battle"):
        saved.save_as(tmp_path / "scenario.toml")
    assert (tmp_path / "scenario.toml").read_text() == "name = 'mine'"


def test_a_name_with_a_slash_is_saved_among_the_rest(home):
    record = staging.record(tables(name="../Ford/Брод: 1?"))
    for _ in range(2):
        record.save_as(folders.new_save(record.header.name))
    assert [path.parent for path in library.own_records()] == [home / "saves"] * 2
    assert glance(record.path)[1:4:2] == ("../Ford/Брод: 1?", None)
    play_on(record.battle, {"red": "captain", "blue": "captain"})
    assert glance(record.path).verdict == record.battle.state()["reason"]


@pytest.mark.parametrize("path", library.bundled_records(), ids=lambda path: path.stem)
def test_each_bundled_battle_is_finished(path):
    assert load_record(path).battle.winner


def test_damaged_settings_are_set_aside_and_said_to_be(home):
    assert settings.save(settings.Settings(speed=4)) is None
    assert settings.load(settings.Settings) == (settings.Settings(speed=4), None)
    (home / "settings.json").write_text("{oops")
    value, trouble = settings.load(settings.Settings)
    assert (value, "settings.damaged" in trouble, (home / "settings.damaged").read_text()) == (
        settings.Settings(),
        True,
        "{oops",
    )
