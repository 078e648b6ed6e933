"""What a study is to play: its variants, each read and checked before any battle."""

import dataclasses
import json
import math
import os
import pickle
import random
import shlex
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from game.ai.levels import LEVELS, USUAL, read_choices
from game.engine.errors import BadInput, concerning
from game.engine.names import key
from game.engine.scenario import Scenario
from game.engine.world import Entity
from game.files import library, overrides
from game.files.reading import read_toml
from game.files.records import HUMAN, is_record
from game.files.scenarios import read_scenario

MOST_VARIANTS, MOST_BATTLES, LARGEST_SEED = 100, 1_000_000, 10**18


@dataclass(frozen=True)
class Variant:
    scenario: Scenario
    players: dict[Entity, str]
    written: dict[str, str] = field(default_factory=dict)  # each varied key, with its value as typed

    @classmethod
    def of(cls, scenario: Scenario, ai: Iterable[str] = (), written: Mapping[str, str] | None = None) -> "Variant":
        sides = [side.id for side in scenario.sides]
        players = dict.fromkeys(sides, USUAL) | read_choices(ai, sides)
        if HUMAN in players.values():
            raise BadInput(f"--ai: the computer plays every side of a study; choose from {', '.join(LEVELS)}")
        return cls(dataclasses.replace(scenario, pictures={}, source={}), players, dict(written or {}))

    @property
    def settings(self) -> list[str]:
        return [f"{path}={value}" for path, value in self.written.items()]

    @property
    def label(self) -> str:
        return ", ".join(self.settings) or "as written"

    @cached_property
    def varied(self) -> dict[str, Any]:
        return {path: _as_json(value) for path, value in self.written.items()}

    @cached_property
    def teams(self) -> list[Entity]:
        return list(dict.fromkeys(side.side.team for side in self.scenario.sides))

    @cached_property
    def parcel(self) -> bytes:
        """All that a worker needs, which is neither the scenario's file nor the player's rosters."""
        return pickle.dumps((self.scenario, self.players))


@dataclass(frozen=True)
class Plan:
    variants: Sequence[Variant]
    battles: int  # for each variant
    seed: int  # of the first battle; the others count up from it
    source: str = ""  # the scenario, as it was asked for
    settings: Sequence[str] = ()

    def replay(self, variant: Variant, seed: int) -> str:
        """The command that fights one of its battles again."""
        words = ["wartable", "run", "./" * self.source.startswith("-") + self.source, "--seed", str(seed)]
        for setting in (*self.settings, *variant.settings):
            words += ["--set", setting]
        for side, level in variant.players.items():
            words += ["--ai", f"{side}={level}"]
        words += ["--save", f"study-{seed}.battle"]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def draw_up(
    name: str,
    battles: int,
    seed: int | None = None,
    settings: Sequence[str] = (),
    vary: Iterable[str] = (),
    ai: Sequence[str] = (),
) -> Plan:
    """The arguments are as the options of `wartable study`."""
    seed = random.randrange(10**9) if seed is None else seed
    axes = _axes(vary)
    _check_size(math.prod(map(len, axes.values())), battles, seed)
    path = library.locate(name)
    if is_record(path):
        raise BadInput(f"{path}: a study needs a scenario, and this is a saved battle")
    with concerning(path):
        written = read_toml(path)
        crossed = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
        scenarios = [_read(written, path, settings, varied) for varied in crossed]
    variants = [Variant.of(scenario, ai, varied) for scenario, varied in zip(scenarios, crossed, strict=True)]
    return Plan(variants, battles, seed, name, settings)


def _axes(vary: Iterable[str]) -> dict[str, list[str]]:
    axes: dict[str, list[str]] = {}
    for text in vary:
        with concerning(f"--vary {text[:200]}"):
            path, values = overrides.read_variation(text)
            if key(path) in map(key, axes):
                raise BadInput(f"{path} is already varied; give all its values in one --vary")
            axes[path] = values
    return axes


def _check_size(variants: int, battles: int, seed: int) -> None:
    if variants > MOST_VARIANTS:
        raise BadInput(f"--vary: that makes {variants:,} variants; the limit is {MOST_VARIANTS}")
    if battles < 1:
        raise BadInput(f"-n {battles}: a study needs at least one battle")
    if variants * battles > MOST_BATTLES:
        raise BadInput(f"-n {battles}: that makes {variants * battles:,} battles in all; the limit is {MOST_BATTLES:,}")
    if seed + battles - 1 > LARGEST_SEED:
        raise BadInput(f"--seed {seed}: the seeds count up from it, and would pass the limit of {LARGEST_SEED:,}")


def _read(written: dict[str, Any], path: Path, settings: Sequence[str], varied: dict[str, str]) -> Scenario:
    """Blames the scenario if it is wrong by itself, else the one value that is, else the values together."""
    changes = [f"{name}={value}" for name, value in varied.items()]
    try:
        return read_scenario(written, [*settings, *changes], path)
    except BadInput as error:
        read_scenario(written, settings, path)
        for change in changes:
            try:
                read_scenario(written, [*settings, change], path)
            except BadInput as alone:
                problems = (problem.removeprefix(f"--set {change}: ") for problem in alone.problems)
                raise BadInput(*problems).within(f"--vary {change}") from None
        raise error.within(f"--vary {' with '.join(changes)}") from None


def _as_json(text: str) -> Any:
    value = overrides.read_value(text)
    try:
        json.dumps(value, allow_nan=False)
    except (TypeError, ValueError):  # TOML's dates and infinities
        return text
    return value
