"""Fights the battles in saves/ again, and draws the README's picture from one of them."""

import os
import tempfile
from pathlib import Path

from game.ai.levels import USUAL, play_on
from game.api import open_record
from game.client.launch import photograph
from game.engine.events import Acted, Collapsed
from game.files.records import Record

ROOT = Path(__file__).resolve().parent.parent
SEEDS = {"harrowgate": 4, "long-ridge": 2, "highmarch-castle": 28, "cinder-moor": 1, "thistlewick": 4}
PICTURED, VIEW = "highmarch-castle", ((13, 10), 0.75)


def picture(record: Record) -> None:
    """Of the first stone thrown after a wall has fallen."""
    events = [(step.number, event) for step in record.battle.steps for event in step.events]
    fall = next(number for number, event in events if isinstance(event, Collapsed))
    throws = (number for number, event in events if isinstance(event, Acted) and event.style == "stone")
    photograph(record, next(each for each in throws if each > fall) - 1, (1920, 1080), ROOT / "docs/battle.png", VIEW)


def main() -> None:
    for name, seed in SEEDS.items():
        record = open_record(ROOT / next((ROOT / "maps").glob(f"*/*-{name}.toml")), seed)
        record.seat(record.seating.but(players=dict.fromkeys(record.seating.players, USUAL)))
        play_on(record.battle, record.seating.players)
        record.save_as(ROOT / "saves" / f"{name}.battle")
        if name == PICTURED:
            picture(record)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        main()
