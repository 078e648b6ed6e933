"""Kills, full disks and second copies. `SOAK=100 pytest tests/files/test_nothing_lost.py -k killed` kills 100 times."""

import os
import random
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from game.cli import wartable
from game.engine.errors import BadInput
from game.files import barracks, folders, library, mishaps, settings, shelf
from game.files.armies import Army
from game.files.records import load_record
from game.rules import rulebook
from tests import staging
from tests.staging import tables, unit

ROOT = Path(__file__).parents[2]
PLAYING = """
import os, sys
from game import rules
from game.ai.levels import LEVELS
from game.ai.player import Situation
from game.client.launch import unseen_app
from game.client.scenes import routes
from game.files import library
from game.files.records import glance, load_record
from game.study.skirmish import skirmish
from tests import staging

app, book = unseen_app((640, 360)), sys.argv[1]
os.write(1, b"ready\\n")
while True:
    saves = map(glance, library.own_records())
    path = next((seen.path for seen in saves if seen.rulebook == book and not seen.verdict), None)
    record = load_record(path) if path else staging.record(skirmish(rules.rulebook(book), 3, seed=os.getpid()))
    routes.to_battle(app, record)
    battle, write = record.battle, record.battle.writer

    def announce(step):
        os.write(1, f"{step.number} {record.path.name}\\n".encode())
        write(step)

    battle.writer = announce
    while not battle.winner:
        battle.play(LEVELS["recruit"]().decide(Situation.of(battle)))
        if len(battle.steps) % 25 == 0:
            app.frame(0.1)
"""
RIVAL = """
import sys
from pathlib import Path
from msgspec.structs import replace
from game.files.records import load_record
from game.study.honours import note_result
from tests import staging

shared, won = load_record(Path(sys.argv[2])), staging.record(staging.tables(), blue="captain")
won.battle.play("concede")
shared.on_trouble = lambda trouble: print(trouble)
shared.carry_on()
print("ready", flush=True)
input()
for number in range(40):
    shared.battle.play(f"gm set {sys.argv[1]} strength {number % 2 + 1}")
    won.header = replace(won.header, origin=f"{sys.argv[1]}{number}")
    assert note_result(won) is None
"""


def launch(script, *words):
    command = [sys.executable, "-c", script, *map(str, words)]
    child = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    while (line := child.stdout.readline()) != "ready\n":
        assert line, "it did not start"
    return child


@pytest.fixture
def saved():
    record = staging.record(tables([unit("a", (5, 5))], [unit("b", (9, 9))]))
    record.save_as(folders.new_save("mine"))
    return record


def test_killed_at_any_moment_each_record_opens_at_most_one_step_short():
    source, begun, opened = random.Random(1), {}, {}
    for number in range(int(os.environ.get("SOAK", "2"))):
        child = launch(PLAYING, ("battalion", "mass", "platoon", "miniatures")[number % 4])
        first = child.stdout.readline() if number % 5 < 4 else ""  # every fifth may die while it makes its file
        time.sleep(source.random() * 0.3)
        assert child.poll() is None
        child.kill()
        with child:
            begun |= {name: int(step) for step, name in map(str.split, (first + child.stdout.read()).splitlines())}
        for path in library.own_records():
            if opened.get(path, (None,))[0] != (size := path.stat().st_size):
                opened[path] = size, len(load_record(path).battle.steps) - 1
        assert all(0 <= step - opened[folders.home() / "saves" / name][1] <= 1 for name, step in begun.items())
    assert begun


def test_two_copies_at_once_lose_no_best_result_and_damage_no_record(saved):
    copies = [launch(RIVAL, piece, saved.path) for piece in "ab"]
    for copy in copies:
        print(file=copy.stdin, flush=True)
    said = [copy.communicate()[0] for copy in copies]
    assert [copy.returncode for copy in copies] == [0, 0]
    assert sorted(text.count("another copy") for text in said) == [0, 1]
    assert len(settings.load(settings.Progress)[0].best) == 80
    orders = [step.order for step in load_record(saved.path).battle.steps[1:]]
    assert (len(orders), len({order.piece for order in orders})) == (40, 1)


@pytest.mark.parametrize("name", ["x", "A far longer name than it had"])
def test_a_battle_that_another_copy_renames_is_not_damaged(saved, name):
    troubles = []
    saved.on_trouble = troubles.append
    shelf.rename(saved.path, name)
    saved.battle.play("a move 5,6")
    assert (load_record(saved.path).header.name, len(troubles)) == (name, 1)


def test_a_disk_that_fills_in_mid_line_is_reported_once_and_the_battle_is_whole_elsewhere(saved, tmp_path):
    troubles = []
    saved.on_trouble = troubles.append
    with no_file_longer_than(saved.size + 50):
        saved.battle.play("a move 5,6", "end", "b move 9,8")
    assert (len(troubles), load_record(saved.path).cut_short) == (1, True)
    saved.save_as(folders.new_save("mine", tmp_path))
    saved.battle.play("end")
    assert load_record(saved.path).battle.steps == saved.battle.steps


def fail(record):
    try:
        return {}["oops"]
    except KeyError as error:
        return mishaps.note(error)


def test_an_unexpected_error_names_the_save_and_the_log(saved, home):
    told = fail(saved)
    (log,) = (home / "logs").iterdir()
    assert (str(saved.path) in told, str(log) in told, library.own_records()) == (True, True, [saved.path])
    assert "KeyError: 'oops'" in log.read_text(encoding="utf-8")


def test_an_unexpected_error_keeps_an_unsaved_battle_even_if_the_players_folder_is_useless(home, tmp_path, monkeypatch):
    home.write_text("a file where the folder should be")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    record = staging.record(tables())
    record.battle.play("a attack b")
    told, (kept,), (log,) = fail(record), tmp_path.glob("*.battle"), tmp_path.glob("*.log")
    assert (str(kept) in told, str(log) in told, load_record(kept).battle.steps) == (True, True, record.battle.steps)


@contextmanager
def no_file_longer_than(size):
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        with patch("sys.dont_write_bytecode", True):  # or a module imported meanwhile is cached cut short
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("new battalion --force -o", "old.toml"),
        ("run beacon-hill --seed 1 --save", "old.battle"),
        ("study beacon-hill -n 1 --jobs 1 --report", "old.html"),
        ("show beacon-hill --size 640x360 --png", "old.png"),
    ],
)
def test_a_command_that_runs_out_of_room_says_so_once_and_leaves_the_old_file(tmp_path, command, name):
    (folder := tmp_path / "out").mkdir()
    (folder / name).write_text("as it was")
    with no_file_longer_than(100):
        result = CliRunner().invoke(wartable, [*command.split(), str(folder / name)], catch_exceptions=False)
    assert (result.exit_code, result.stderr.count("cannot be written")) == (2, 1)
    assert [path.read_text() for path in folder.iterdir()] == ["as it was"]
    assert bool(result.stdout) == command.startswith(("run", "study"))


def test_standard_output_that_runs_out_of_room_is_no_unexpected_error(tmp_path):
    with (tmp_path / "list").open("w") as output, no_file_longer_than(100):
        done = subprocess.run([sys.executable, "-BEm", "game", "list"], cwd=ROOT, stdout=output, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"standard output: cannot be written: File too large\n")


def test_an_army_that_cannot_be_replaced_stays_where_it_was():
    kept = barracks.save(Army(rulebook("battalion"), {"name": "Host"}))
    larger = Army(kept.army.rules, {"name": "Host"}, [{"id": f"u{n}", "units": 5} for n in range(20)])
    with no_file_longer_than(len(kept.content) + 10), pytest.raises(BadInput, match="cannot be written"):
        barracks.save(larger, replace=True)
    assert kept.path.read_bytes() == kept.content


@pytest.mark.skipif(os.name != "posix", reason="links, modes and pipes")
def test_a_file_that_is_replaced_keeps_its_link_and_its_mode_and_a_pipe_is_not_replaced(tmp_path):
    real, link, pipe = (tmp_path / name for name in ("real", "link", "pipe"))
    real.touch(0o600)
    link.symlink_to(real)
    folders.write_whole(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)
    os.mkfifo(pipe)
    with pytest.raises(OSError, match="folder or a device"):
        folders.write_whole(pipe, b"new")
