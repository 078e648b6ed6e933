"""`wartable bench`."""

import os
import tempfile
from collections.abc import Iterator
from typing import Any

import click

from game.cli import options

LADDER_SEED = 500_000  # no player was tuned on the fields from here on


@click.command()
@click.option("--rulebook", help="The rulebook to time; by default the first.")
@click.option("--frames", type=click.IntRange(10), default=1200, show_default=True, help="How many frames to time.")
@click.option(
    "--ladder",
    type=click.IntRange(2),
    metavar="N",
    help="Instead, play N mirrored battles between each level and the next.",
)
@options.as_json
def command(rulebook: str | None, frames: int, ladder: int | None, as_json: bool) -> None:
    """Time the window and the computer, or measure how well the computer plays."""
    from game import rules

    book = rules.rulebook(rulebook or rules.names()[0]).name
    with tempfile.TemporaryDirectory() as home:
        os.environ["WARTABLE_HOME"] = home
        figures = _ladder(book, ladder) if ladder else _speed(book, frames)
    if as_json:
        options.print_json(figures)
    else:
        click.echo("\n".join(_lines(figures)))


def _speed(book: str, frames: int) -> dict[str, Any]:
    from game.client.bench import measure
    from game.study.ladder import unit_turn_ms

    figures = measure(book, frames)
    return figures | {
        "unit_turn_ms": {
            "20_a_side": round(unit_turn_ms(book, 20), 2),
            "100_a_side": round(unit_turn_ms(book, 100, 1), 2),
        }
    }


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
