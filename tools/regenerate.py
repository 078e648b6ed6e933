"""Fights the battles in saves/ again, and draws the README's picture from one of them."""

import os
import tempfile
from pathlib import Path

from game.ai.levels import USUAL, play_on
from game.api import open_record
from game.client.launch import photograph
from game.engine.events import Left

ROOT = Path(__file__).resolve().parent.parent
SEEDS = {"harrowgate": 4, "long-ridge": 2}
PICTURED = "harrowgate"


def main() -> None:
    for name, seed in SEEDS.items():
        record = open_record(ROOT / next((ROOT / "maps").glob(f"*/*-{name}.toml")), seed)
        record.seat(record.seating.but(players=dict.fromkeys(record.seating.players, USUAL)))
        play_on(record.battle, record.seating.players)
        record.save_as(ROOT / "saves" / f"{name}.battle")
        if name == PICTURED:
            steps = enumerate(record.battle.steps)
            breach = next(number for number, step in steps if any(isinstance(event, Left) for event in step.events))
            photograph(record, breach + 14, (1920, 1080), ROOT / "docs" / "battle.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        main()
