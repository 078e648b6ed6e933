"""`wartable bench`."""

import os
import tempfile
from collections.abc import Iterator
from typing import Any

import click

from game.cli import options

LADDER_SEED = 500_000  # no player was tuned on the fields from here on
WESNOTH_SECONDS, GENERAL_ROUNDS = 20, 5


@click.command()
@click.option("--rulebook", help="The rulebook to time; by default the first.")
@click.option("--frames", type=click.IntRange(10), default=600, show_default=True, help="How many frames to pan for.")
@click.option("--size", metavar="WxH", default="1920x1080", show_default=True, help="The size of the window.")
@click.option("--only", type=click.Choice(["window", "computer"]), help="Time only this.")
@click.option(
    "--battles",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="How many battles to time the computer over, and Wesnoth too: its games differ by nearly twofold.",
)
@click.option(
    "--ladder",
    type=click.IntRange(2),
    metavar="N",
    help="Instead, play N mirrored battles between each level and the next.",
)
@options.as_json
def command(
    rulebook: str | None, frames: int, battles: int, size: str, only: str | None, ladder: int | None, as_json: bool
) -> None:
    """Time the window and the computer, or measure how well the computer plays."""
    from game import rules

    book = rules.rulebook(rulebook or rules.names()[0]).name
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        figures = _ladder(book, ladder) if ladder else {}
        figures |= _window(book, frames, size) if not ladder and only != "computer" else {}
        figures |= _computer(book, battles) if not ladder and only != "window" else {}
    if as_json:
        options.print_json(figures)
    else:
        options.say("\n".join(_lines(figures)))


def _window(book: str, frames: int, size: str) -> dict[str, Any]:
    from game.client.bench.timing import SIZE, measure

    return measure(book, frames, options.screen_size(size) or SIZE)


def _computer(book: str, battles: int) -> dict[str, Any]:
    from game.study.ladder import unit_turn_ms
    from game.study.thinking import turn_seconds

    ours, turns = unit_turn_ms(book, 20, battles), turn_seconds(book, "general", 20, GENERAL_ROUNDS)
    return {
        "unit_turn_ms": {
            "20_a_side": round(ours, 2),
            "100_a_side": round(unit_turn_ms(book, 100, -(-battles // 5)), 2),
        },
        "general_turn_s": {"mean": round(sum(turns) / len(turns), 2), "worst": round(max(turns), 2)},
        "wesnoth": _wesnoth(ours, battles),
    }


def _wesnoth(ours: float, battles: int) -> dict[str, Any]:
    from game.study import wesnoth

    if not (program := wesnoth.program()):
        return {"note": "Battle for Wesnoth is not installed, so there is nothing to compare with"}
    if not (
        theirs := wesnoth.unit_turn_ms("".join(wesnoth.fight(program, 20, WESNOTH_SECONDS) for _ in range(battles)))
    ):
        return {"note": f"{program} finished no turn within {WESNOTH_SECONDS} seconds"}
    return {"unit_turn_ms": round(theirs, 2), "times_ours": round(theirs / ours, 1)}


def _ladder(book: str, battles: int) -> dict[str, Any]:
    from itertools import pairwise

    from game.ai.levels import LEVELS
    from game.study.ladder import match

    found = {
        f"{upper}_against_{lower}": match(book, upper, lower, battles, LADDER_SEED) for lower, upper in pairwise(LEVELS)
    }
    return {
        name: each._asdict() | {"score": each.score, "interval": [round(end, 3) for end in each.interval]}
        for name, each in found.items()
    }


def _lines(figures: dict[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in figures.items():
        yield f"{indent + name.replace('_', ' '):26}{'' if isinstance(value, dict) else value}".rstrip()
        if isinstance(value, dict):
            yield from _lines(value, indent + "  ")
