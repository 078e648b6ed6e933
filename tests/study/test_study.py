import csv
import json
import os
import shlex
import signal
import time

import pytest
from click.testing import CliRunner

from game import api
from game.cli import wartable
from game.files.overrides import read_variation
from game.study import worker
from game.study.skirmish import as_toml
from tests.staging import tables, unit


def run(*words, code=0):
    result = CliRunner().invoke(wartable, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == code, result.stderr
    return result.stderr if code == 2 else result.stdout


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("2-1, 2-2", ["2-1", "2-2"]),
        ("-1,+2", ["-1", "+2"]),
        ("[1,2],[[3, 4],[5,6]]", ["[1,2]", "[[3, 4],[5,6]]"]),
        ("\"a,]b\",'c,d',Ogre's,Giants' men", ['"a,]b"', "'c,d'", "Ogre's", "Giants' men"]),
    ],
)
def test_values_are_split_at_their_own_commas(written, values):
    assert read_variation(f"key={written}") == ("key", values)


def test_variants_are_crossed_and_the_jobs_change_nothing(duel):
    words = "study", duel, "-n", 5, "--seed", 3, "--vary", "red.pro=-1,2", "--vary", "red.a.at=[2,2],[9,9]", "--json"
    alone = json.loads(run(*words, "--jobs", 1))
    assert alone == json.loads(run(*words, "--jobs", 3))
    assert [tuple(each["varied"].values()) for each in alone["variants"]] == [
        (pro, at) for pro in (-1, 2) for at in ([2, 2], [9, 9])
    ]
    assert {sum(each["wins"].values()) + each["draws"] for each in alone["variants"]} == {alone["battles"]} == {5}
    assert [(pair["from"], pair["to"]) for pair in alone["comparisons"]] == [(0, 1), (0, 2), (1, 3), (2, 3)]


def test_every_battle_is_replayed_by_its_command(duel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = "--set", 'red.name=$HOME\'s "own"', "--ai", "blue=recruit", "--vary", "red.a.at=[2, 2],[6,6]"
    run("study", duel.name, "-n", 4, "--seed", -2, "--jobs", 1, *words, "--csv", "all.csv")
    fought = rows(tmp_path / "all.csv")
    assert len(fought) == 8
    for row in fought:
        state = json.loads(run(*shlex.split(row["replay"])[1:], "--json"))
        assert (state["winner"], state["round"]) == (row["winner"], int(row["rounds"]))
        assert float(row["red losses"]) == pytest.approx(max(0, 1 - state["pieces"]["a"]["strength"] / 6), abs=1e-4)
        assert (tmp_path / f"study-{row['seed']}.battle").exists()


def test_a_real_difference_is_told_from_noise(duel):
    told = run("study", duel, "-n", 30, "--seed", 1, "--jobs", 1, "--vary", "red.a.units=1,10,10")
    assert "From red.a.units=1 to red.a.units=10:\n  A real difference: red wins +" in told
    assert "From red.a.units=10 to red.a.units=10:\n  Within the noise" in told


def test_allies_win_together(tmp_path):
    more = [
        {"id": "green", "team": "red", "unit": [unit("c", (3, 3), 10)]},
        {"id": "gold", "unit": [unit("d", (4, 4), 1)]},
    ]
    (path := tmp_path / "four.toml").write_text(as_toml(tables(blue=[unit("b", (3, 2), 1)], more_sides=more)))
    (variant,) = api.study(path, 8, seed=1, jobs=1)["variants"]
    assert (variant["wins"], variant["favours"]) == ({"red": 8, "blue": 0, "gold": 0}, "red")
    assert list(variant["losses"]) == ["red", "blue", "green", "gold"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--vary", "red.pro=1,9"], '--vary red.pro=9: side "red": pro is 9'),
        (["--vary", "sped=1,2"], '--vary sped=1: no house rule or number "sped"; did you mean "speed"?'),
        (["--vary", "red.a.at=[2,2],[5,5]", "--vary", "b.at=[3,2],[5,5]"], "--vary red.a.at=[5,5] with b.at=[5,5]"),
        (["--vary", "red.pro"], "KEY=A,B"),
        (["--vary", "red.pro=1,"], "a value is empty"),
        (["--vary", "a.at=[1,2"], "brackets"),
        (["--vary", "red.pro=1", "--vary", "Red.pro=2"], "already varied"),
        (["--vary", "rounds=" + ",".join(["5"] * 101)], "the limit is 100"),
        (["--vary", "rounds=1,2", "-n", 500_001], "the limit is 1,000,000"),
        (["--set", "sped=1", "--vary", "rounds=1,2"], "--set sped=1"),
        (["-n", 0], "at least one"),
        (["--ai", "red=human"], "the computer plays every side"),
        (["--csv", "Ogre's duel.toml"], "uses that file"),
        (["--report", "link.html"], "uses that file"),
        (["--csv", "same", "--report", "same"], "uses that file"),
        (["--csv", "."], "name a file"),
        (["--report", "Ogre's duel.toml/page.html"], "cannot be written"),
    ],
)
def test_bad_input_is_refused_before_any_battle(duel, monkeypatch, words, message):
    monkeypatch.chdir(duel.parent)
    monkeypatch.setattr("game.study.crew.Local", None)
    (duel.parent / "link.html").symlink_to(duel)
    before = duel.read_bytes(), set(duel.parent.iterdir())
    assert message in run("study", duel, *words, code=2)
    assert (duel.read_bytes(), set(duel.parent.iterdir())) == before


def test_users_text_stays_text(duel, tmp_path):
    names = "--set", 'a.name="<script>[bold]\\u001b[2J"', "--vary", "red.name==1+1,@x", "--vary", "red.pro=-1"
    told = run(
        "study", duel, "-n", 2, "--jobs", 1, *names, "--csv", tmp_path / "s.csv", "--report", tmp_path / "s.html"
    )
    assert "<script>[bold] [2J" in told
    assert [(row["red.name"], row["red.pro"]) for row in rows(tmp_path / "s.csv")[:2]] == [
        ("'=1+1", "-1"),
        ("'@x", "-1"),
    ]
    page = (tmp_path / "s.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert "<svg" in page
    assert not any(mark in page for mark in ("<script", "http", "src=", "href="))


def test_an_order_that_never_ends_is_reported_with_its_seed(monkeypatch, tmp_path):
    monkeypatch.setattr(worker, "PATIENCE", 0.0001)
    told = run("study", "highmarch-castle", "-n", 1, "--seed", 7, "--report", tmp_path / "s.html", code=1)
    assert "seed 7, as written: it never ended" in told
    assert "Seed 7, as written: it never ended" in (tmp_path / "s.html").read_text(encoding="utf-8")


def test_a_worker_dies_and_then_ctrl_c(duel, programs, tmp_path):
    sheet, words = tmp_path / "s.csv", ("--seed", 1, "--jobs", 2, "--vary", "red.pro=0,1", "--json")
    study = programs.start("game", "study", duel, "-n", 100_000, *words, "--csv", sheet)
    programs.under_way(sheet)
    (victim := study.children()[0]).suspend()
    time.sleep(0.3)  # so that it surely holds a battle
    victim.kill()
    programs.until(lambda: victim not in study.children() and len(study.children()) == 2)
    (draft,) = tmp_path.glob(".s.csv.*")
    programs.until(lambda: "died" in draft.read_text())
    workers = study.children()
    os.killpg(study.pid, signal.SIGINT)
    printed, complaints = study.communicate()
    found = json.loads(printed)
    assert (study.returncode, found["failed"], "Traceback" in complaints) == (130, 1, False)
    assert {each["finished"] + len(each["failures"]) for each in found["variants"]} == {found["battles"]}
    assert [int(row["seed"]) for row in rows(sheet)] == [1 + n // 2 for n in range(2 * found["battles"])]
    (failure,) = (failure for each in found["variants"] for failure in each["failures"])
    assert [(int(row["seed"]), row["error"]) for row in rows(sheet) if row["error"]] == [
        (failure["seed"], "its worker died (signal 9)")
    ]
    assert programs.ended(workers)


def test_workers_do_not_outlive_a_study_that_is_killed(duel, programs):
    study = programs.start("game", "study", duel, "-n", 100_000, "--jobs", 1)
    workers = programs.until(study.children)
    study.kill()
    assert programs.ended(workers)
