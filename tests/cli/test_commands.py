import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from game.cli import wartable
from game.study.skirmish import as_toml
from tests.staging import tables, unit

ROOT = Path(__file__).parents[2]


def run(*words, orders=None, code=0):
    result = CliRunner().invoke(wartable, [str(word) for word in words], input=orders, catch_exceptions=False)
    assert result.exit_code == code, result.stderr
    return result.stderr if code else result.stdout


def state(*words, **more):
    return json.loads(run(*words, "--json", **more))


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(as_toml(tables([unit("a", (2, 2)), unit("c", (9, 9), 3)], [unit("b", (3, 2), 6)])))
    return path


def test_list():
    assert {"id": "ford", "name": "The Ford at Dusk", "rulebook": "battalion"} in state("list")


def test_run_follows_orders_and_dice_and_declines_what_is_not_answered(duel):
    found = state(
        "run", duel, "--orders", "-", "--dice", "15,20,1", orders="\ufeff# a comment\r\na attack b\r\n\r\nend\r\nend"
    )
    assert (found["round"], found["steps"], found["activations"], found["winner"]) == (2, 4, 1, None)
    assert {name: piece["strength"] for name, piece in found["pieces"].items()} == {"a": 8, "b": 3, "c": 3}


def test_run_lets_the_computer_play_between_the_lines(duel):
    found = state("run", duel, "--orders", "-", "--ai", "blue=recruit", "--seed", 1, orders="end\n")
    assert found["round"] == 2
    assert found["activations"] >= 1


def test_an_illegal_order_gives_its_line_and_rule(duel):
    message = run("run", duel, "--orders", "-", orders="c hold\n\na move 9,2\n", code=2)
    assert (
        message
        == 'standard input: line 3, "a move 9,2": 9,2 is 7 hexes away, and Battalion a moves 3 hexes (rule: move)\n'
    )


def test_a_log_is_an_orders_file_that_repeats_the_battle():
    log = run("run", "three-crowns", "--seed", 5)
    assert state("run", "three-crowns", "--seed", 5, "--orders", "-", orders=log) == state(
        "run", "three-crowns", "--seed", 5
    )


def test_the_game_masters_orders_are_marked(duel):
    assert "gm set a strength 5  # by the game master" in run(
        "run", duel, "--orders", "-", orders="gm set a strength 5"
    )


def test_a_saved_battle_can_be_shown_at_any_step_and_played_on(duel, tmp_path):
    saved = tmp_path / "duel.battle"
    left = state("run", duel, "--orders", "-", "--save", saved, "--seed", 3, orders="c move 9,8\n")
    before = saved.read_bytes()
    assert state("show", saved) == left
    assert state("show", saved, "--step", 0)["pieces"]["c"]["at"] == [9, 9]
    assert "steps 0 to 1" in run("show", saved, "--step", 2, code=2)
    assert state("run", saved)["winner"]
    assert saved.read_bytes() == before


def test_odds(duel):
    found = state("odds", duel, "a attack b 1", "--set", "red.pro=2")
    assert found == {"exact": True, "losses": {"a": {"0": 0.95, "1": 0.05}, "b": {"0": 0.45, "1": 0.5, "2": 0.05}}}
    assert "55.0% a roll" in run("odds", duel, "a attack b", "--set", "red.pro=2")


def test_odds_of_an_answer_left_open_by_the_orders(duel):
    found = state("odds", duel, "b counter", "--orders", "-", "--dice", "5,5,5", orders="a attack b")
    assert found["losses"] == {"a": {"0": 0.55, "1": 0.45}, "b": {"0": 0.45, "1": 0.5, "2": 0.05}}


def test_new_writes_a_sound_scenario_and_spares_an_edited_one(tmp_path):
    path = tmp_path / "new.toml"
    for seed in 1, 2:
        run("new", "battalion", "-o", path, "--units", 3, "--size", "12x10", "--seed", seed)
    assert "2 sides and 6 pieces" in run("check", path)
    path.write_text(path.read_text().replace("rounds = 15", "rounds = 9"))
    assert "--force" in run("new", "battalion", "-o", path, code=2)
    assert "rounds = 9" in path.read_text()


def test_check_goes_through_every_file(duel, tmp_path):
    (tmp_path / "roster.toml").write_text('rulebook = "battalion"\n[[type]]\nname = "Pikes"\nunit = 4')
    (tmp_path / "bad.battle").write_text("not a record")
    lines = run("check", tmp_path / "roster.toml", duel, tmp_path / "bad.battle", "frod", code=2).splitlines()
    assert lines[0].endswith('roster.toml: type "Pikes": no field "unit"; did you mean "units"?')
    assert "not a Wartable battle record" in lines[1]
    assert lines[2] == 'no file or scenario "frod"; did you mean "ford"?'


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run ford --ai red=captian", 'did you mean "captain"'),
        ("run ford --ai purple=captain", 'no side "purple"'),
        ("run ford --dice 1,x", "--dice"),
        ("run ford --set speed", "KEY=VALUE"),
        ("run ford --orders missing.txt", "missing.txt: cannot be read"),
        ("show ford --png x.png --size 5x5", "must be from"),
        ("replay ford", "not a saved battle"),
    ],
)
def test_bad_options_exit_2_with_a_message(words, message):
    assert message in run(*words.split(), code=2)


def test_names_cannot_steer_the_terminal_or_give_orders(tmp_path):
    (tmp_path / "s.toml").write_text(as_toml(tables([unit("a", (2, 2), name="X\x1b[2J\rconcede")])))
    log = run("run", tmp_path / "s.toml", "--orders", "-", orders="a hold")
    assert "X [2J concede holds" in log


def without_a_display(*words):
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    }
    return subprocess.run(
        [sys.executable, "-m", "game", *map(str, words)], capture_output=True, text=True, env=environment, timeout=120
    )


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_the_window_commands_point_to_run_and_show(home):
    for words in (), ("play", "ford"):
        done = without_a_display(*words)
        assert (done.returncode, "`wartable run`" in done.stderr, home.exists()) == (2, True, False)


def test_show_draws_the_screen_with_no_display(tmp_path):
    done = without_a_display("show", "ford", "--png", tmp_path / "ford.png", "--size", "1280x720", "--json")
    picture = (tmp_path / "ford.png").read_bytes()
    assert json.loads(done.stdout)["round"] == 0
    assert (picture[16:24], len(picture) > 300_000) == ((1280).to_bytes(4) + (720).to_bytes(4), True)


def test_bench_reports_its_figures():
    found = json.loads(without_a_display("bench", "--frames", 30, "--only", "window", "--json").stdout)
    assert found["frame"]["fewest_on_screen"] >= 100
    assert (
        min(found["frame"]["floor_ms"], found["frame"]["p99_ms"], found["launch_s"], found["open_s"], found["peak_mib"])
        > 0
    )


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "api.md").read_text(), re.DOTALL):
        exec(code, {})
    assert capsys.readouterr().out
    scenario = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "scenarios.md").read_text(), re.DOTALL)[0]
    Path("example.toml").write_text(scenario)
    assert state("run", "example.toml", "--seed", 1)["winner"]
