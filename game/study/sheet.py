"""A study as CSV, with a row for each battle."""

import csv
from collections.abc import Sequence
from typing import IO

from game.study.plan import Plan
from game.study.worker import Result


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    risky = isinstance(value, str) and (value.lstrip()[:1] in tuple("=+-@") or value[:1] in tuple("\t\r\n"))
    return f"'{value}" if risky else value


class Sheet:
    def __init__(self, plan: Plan, file: IO[str]) -> None:
        self.plan, self._writer = plan, csv.writer(file)
        self._sides = list(dict.fromkeys(side for variant in plan.variants for side in variant.players))
        keys = ["varied." * (path == "rounds") + path for path in plan.variants[0].written]
        losses = (f"{side} losses" for side in self._sides)
        self._writer.writerow(map(_cell, ("variant", *keys, "seed", "winner", "rounds", *losses, "error", "replay")))

    def add(self, seed: int, results: Sequence[Result]) -> None:
        for variant, result in zip(self.plan.variants, results, strict=True):
            values = (
                value if type(value) in (int, float, str) else variant.written[path]
                for path, value in variant.varied.items()
            )
            if isinstance(result, str):
                outcome: list[object] = ["", "", *[""] * len(self._sides), result]
            else:
                losses = (round(result.losses[side], 4) if side in result.losses else "" for side in self._sides)
                outcome = [result.winner, result.rounds, *losses, ""]
            self._writer.writerow(map(_cell, (variant.label, *values, seed, *outcome, self.plan.replay(variant, seed))))
