"""Fights the battles in saves/ again."""

import os
import tempfile
from itertools import count
from pathlib import Path

from game.ai.levels import USUAL, play_on
from game.api import open_record
from game.engine.events import Collapsed, Shifted
from game.files.records import Record

ROOT = Path(__file__).resolve().parent.parent
SEEDS = {"harrowgate": 4, "long-ridge": 2, "highmarch-castle": 28, "cinder-moor": 1, "thistlewick": 4}
PICTURED = "highmarch-castle"


def has_collapse(record: Record) -> bool:
    return any(isinstance(event, Collapsed) for step in record.battle.steps for event in step.events)


def has_clash(record: Record) -> bool:
    return any(isinstance(event, Shifted) for step in record.battle.steps for event in step.events)


def fought(name: str, seed: int) -> Record:
    record = open_record(next((ROOT / "maps").glob(f"*/*-{name}.toml")), seed)
    record.seat(record.seating.but(players=dict.fromkeys(record.seating.players, USUAL)))
    play_on(record.battle, record.seating.players)
    return record


def main() -> None:
    """A battle that must show something takes the first seed from its own on that does."""
    wanted = {PICTURED: has_collapse, "thistlewick": has_clash}
    for name, seed in SEEDS.items():
        record = next(filter(wanted.get(name), (fought(name, each) for each in count(seed))))
        record.save_as(ROOT / "saves" / f"{name}.battle")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        main()
