"""The manual's commands, fragments of files and samples of output. Its Python is run by test_commands.py."""

import json
import re
import shlex
from pathlib import Path

import click
import pytest
import tomli
from click.testing import CliRunner

from game.cli import wartable
from game.study.plan import draw_up
from tests import staging

ROOT = Path(__file__).parents[2]
WINDOWED = "play", "replay", "edit"
# For a page's fragments: their rulebook, and a unit with which to make up the armies.
SETTINGS = {
    "scenarios": ("battalion", {"units": 3}),
    "platoon": ("platoon", {"type": "bowmen"}),
    "sieges": ("platoon", {"type": "bowmen"}),
    "miniatures": ("miniatures", {"type": "archers", "stands": 4}),
    "stat-blocks": ("mass", {"type": "guard", "troops": 10}),
}


def examples(language):
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    found = ((page.stem, re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)) for page in pages)
    return [(name, text) for name, texts in found for text in texts]


def commands(script):
    if loop := re.match(r"for (\w+) in (.*?); do (.*); done", script):
        script = "\n".join(loop[3].replace(f"${loop[1]}", value) for value in loop[2].split())
    lines = (shlex.split(line, comments=True) for line in re.split(r"\n|&&", script))
    return [words[1:] for words in lines if words[1:] and words[0].endswith("wartable")]


@pytest.mark.parametrize("script", [pytest.param(text, id=page) for page, text in examples("sh") if commands(text)])
def test_the_commands_run(script, tmp_path, monkeypatch):
    """A study is planned, which checks all its variants, but not fought. A window is not opened."""
    monkeypatch.chdir(tmp_path)
    Path("monsters.md").write_bytes((ROOT / "tests/rules/fifth/blocks/v3.md").read_bytes())
    for name, *words in commands(script):
        command = wartable.get_command(click.Context(wartable), name)
        given = command.make_context(name, list(words)).params
        if name == "study":
            assert draw_up(
                *(given[each] for each in ("scenario", "battles", "seed", "settings", "vary", "ai"))
            ).variants
        elif name not in WINDOWED:
            result = CliRunner().invoke(wartable, [name, *words], catch_exceptions=False)
            assert result.exit_code == 0, result.stderr


@pytest.mark.parametrize(
    "page, text", [pytest.param(*each, id=each[0]) for each in examples("toml") if each[0] in SETTINGS]
)
def test_the_fragments_of_files_make_a_battle(page, text):
    written, (book, filler) = tomli.loads(text), SETTINGS[page]
    sides = written.get("side", [])
    sides = [{"id": "red"} | sides] if isinstance(sides, dict) else sides
    sides += [{"id": name} for name in ("red", "blue")[len(sides) :]]
    named = [{"type": each["name"]} for each in written.get("type", ())] or [{}]
    for side in sides:
        side.setdefault("unit", [{"id": f"{side['id']}-unit"} | filler | named[0]])
        if book == "platoon":
            side["unit"].append({"id": f"{side['id']}-general", "type": "captain"})
    battle = staging.record({"rulebook": book, "map": {"size": [24, 24]}} | written | {"side": sides}).battle
    assert battle.state()["pieces"].keys() >= {unit["id"] for side in sides for unit in side["unit"]}


def test_the_sample_state_has_the_fields_of_a_real_one():
    samples = [json.loads(text) for page, text in examples("json") if page == "commands"]
    battle = staging.fight()
    state = next(sample for sample in samples if "pieces" in sample)
    assert state.keys() <= battle.state().keys()
    assert state["pieces"]["a"].keys() <= battle.state()["pieces"]["a"].keys()
