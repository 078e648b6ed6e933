"""Kills, full disks and second copies. `SOAK=100 pytest tests/files/test_nothing_lost.py -k killed` kills 100 times."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.files import folders, library, mishaps, settings, shelf
from game.files.records import load_record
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
    resource, troubles = pytest.importorskip("resource"), []
    saved.on_trouble, usual = troubles.append, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (saved.size + 50, usual[1]))
    try:
        saved.battle.play("a move 5,6", "end", "b move 9,8")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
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
