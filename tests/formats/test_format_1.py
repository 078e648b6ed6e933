"""Files as format 1 wrote them. They are never regenerated: every release must open them whole."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest
import tomli

from game.ai.captain import Captain
from game.ai.player import Situation
from game.api import open_record
from game.engine import codec
from game.engine.names import key
from game.engine.state import armies
from game.engine.story import tell
from game.files import barracks, rosters, settings
from game.rules import rulebook

KEPT = Path(__file__).parent / "1"
everywhere = pytest.mark.parametrize("book", ["battalion", "platoon", "mass", "miniatures"])


def holds(now, then):
    """Whether all that was written is still there. A later release may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def toml(book, name):
    return tomli.loads((KEPT / book / name).read_text(encoding="utf-8"))


@everywhere
def test_a_record_opens_whole_is_told_and_can_be_played_on(book):
    record = open_record(KEPT / book / "saved.battle")
    battle, lines = record.battle, list(map(json.loads, record.path.read_bytes().splitlines()))
    steps = {line["number"]: line for line in lines if line.get("line") == "step"}
    assert holds(json.loads(codec.encode([record.header, record.seating])), [lines[0], lines[-1]])
    assert all(holds(json.loads(codec.encode(step)), steps[step.number]) for step in battle.steps)
    state = battle.state()
    state["pieces"] = {name: [piece["at"], piece["strength"]] for name, piece in state["pieces"].items()}
    assert holds(state, json.loads((KEPT / book / "saved.json").read_text()))
    assert sum(len(tell(step.events, battle.world, "unit")) for step in battle.steps) > len(steps) / 2
    assert battle.question.roll
    began = len(battle.steps)
    while battle.winner is None and len(battle.steps) < began + 20:
        battle.play("pass" if battle.question and battle.question.roll else Captain().decide(Situation.of(battle)))
    assert len(battle.steps) > began + 2


@everywhere
def test_a_scenario_opens_with_every_piece(book):
    record, written = open_record(KEPT / book / "scenario.toml", 1), toml(book, "scenario.toml")
    assert record.header.name == written["name"]
    assert armies(record.battle.world) == {
        side["id"]: sorted(unit["id"] for unit in side["unit"]) for side in written["side"]
    }


@everywhere
def test_a_roster_and_an_army_open_whole(book, home):
    (home / "rosters").mkdir(parents=True)
    shutil.copy(KEPT / book / "roster.toml", home / "rosters")
    known, problems = rosters.roster(rulebook(book))
    assert not problems
    assert all(holds(known[key(entry["name"])], entry) for entry in toml(book, "roster.toml")["type"])
    assert holds(barracks.load_army(KEPT / book / "army.toml").army.units, toml(book, "army.toml")["unit"])


@pytest.mark.parametrize("kind", [settings.Settings, settings.Progress])
def test_settings_and_progress_open_whole(kind, home):
    home.mkdir()
    kept = Path(shutil.copy(KEPT / f"{kind.__name__.lower()}.json", home))
    loaded, trouble = settings.load(kind)
    assert trouble is None
    assert holds(msgspec.to_builtins(loaded), json.loads(kept.read_text()))
