"""The Python API: open a scenario, play orders, read the state and the odds, plug in a player. See docs/api.md."""

import json
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from game.ai.levels import USUAL, play_on
from game.ai.player import Player, Situation
from game.engine.battle import Battle
from game.engine.dice import Scripted
from game.engine.errors import BadInput, Refused
from game.engine.odds import Odds
from game.engine.orders import Order
from game.engine.state import sides
from game.files import library
from game.files.records import HUMAN, Record, is_record, load_record
from game.files.recruiting import allow_recruits
from game.files.scenarios import load_scenario
from game.rules import rulebook

__all__ = ["BadInput", "Battle", "Odds", "Order", "Player", "Refused", "Situation", "open_battle", "play_on", "study"]


def open_record(
    name: str | Path, seed: int | None = None, settings: Iterable[str] = (), dice: Iterable[int] = ()
) -> Record:
    """A saved battle, or a new one from a scenario, not yet being written anywhere."""
    path, settings = library.locate(str(name)), list(settings)
    if is_record(path):
        if settings:
            raise BadInput(f"{path}: --set changes a scenario, and this battle has already begun")
        allow_recruits(record := load_record(path))
        record.battle.dice = Scripted(dice)
        if seed is not None:
            record.battle.reseed(seed)
        return record
    scenario = load_scenario(path, settings)
    battle = Battle.start(rulebook(scenario.rulebook), scenario, seed, Scripted(dice))
    players = {side: USUAL if seat else HUMAN for seat, side in enumerate(sides(battle.world))}
    allow_recruits(record := Record.begin(battle, scenario, players, None if settings else library.scenario_id(path)))
    return record


def open_battle(
    name: str | Path,
    *,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    dice: Iterable[int] = (),
    save: str | Path | None = None,
) -> Battle:
    """Opens a scenario or a saved battle, by path or bundled id. With `save`, every step is written to that file."""
    record = open_record(name, seed, _as_options(settings), dice)
    if save:
        record.save_as(Path(save))
    return record.battle


def study(
    name: str | Path,
    battles: int = 200,
    *,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    vary: Mapping[str, Iterable[object]] | None = None,
    ai: Mapping[str, str] | None = None,
    jobs: int | None = None,
) -> dict[str, Any]:
    """Plays a scenario many times in each variant, and gives what `wartable study --json` prints."""
    from game.study.crew import Local, play
    from game.study.findings import Findings
    from game.study.plan import draw_up

    if jobs is not None and jobs < 1:
        raise BadInput(f"jobs is {jobs}, but must be 1 or more")
    axes = [f"{path}={','.join(map(_as_written, values))}" for path, values in (vary or {}).items()]
    levels = [f"{side}={level}" for side, level in (ai or {}).items()]
    findings = Findings(draw_up(str(name), battles, seed, _as_options(settings), axes, levels))
    with closing(Local(jobs)) as crew:
        for fought, results in play(findings.plan, crew):
            findings.add(fought, results)
    return findings.data()


def _as_written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _as_options(settings: Mapping[str, object] | None) -> list[str]:
    return [f"{path}={_as_written(value)}" for path, value in (settings or {}).items()]
