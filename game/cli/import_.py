"""`wartable import`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import options
from game.engine.errors import BadInput, concerning

if TYPE_CHECKING:
    from game.files.imports import Offer

CLASHES = {"own": "your roster has a different {}", "bundled": "the game comes with a different {}"}


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Only print what was read, as a JSON list; save nothing.")
@click.option("--replace", is_flag=True, help="Replace types of the same name without asking.")
def command(file: str, as_json: bool, replace: bool) -> None:
    """Read stat blocks, a sheet or a roster into your roster. FILE may be - for standard input."""
    from game.files import imports

    text, source = options.read_text(file, imports.LARGEST_IMPORT)
    with concerning(source):
        offers = imports.offers(text)
    sound = [offer for offer in offers if offer.reading.table]
    if as_json:
        options.print_json([offer.reading.table for offer in sound])
    elif sound:
        _say(*(line for offer in sound for line in _shown(offer)))
        chosen = _choose(sound, replace, can_ask=file != "-" and _is_terminal())
        _report(sound, chosen, imports.save(chosen, chosen[0].reading.name if len(chosen) == 1 else Path(file).stem))
    if errors := [error for offer in offers for error in offer.reading.errors]:
        raise BadInput(*errors).within(source)


def _is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _say(*lines: str) -> None:
    options.say("\n".join(map(options.escaped, lines)))


def _shown(offer: "Offer") -> list[str]:
    reading = offer.reading
    left_out = [f"Not modelled, kept as notes: {'; '.join(reading.unmodelled)}"] if reading.unmodelled else []
    return [reading.name, *(f"  {line}" for line in (*reading.summary, *left_out))]


def _choose(sound: list["Offer"], replace: bool, can_ask: bool) -> list["Offer"]:
    chosen, answer = [], "all" if replace else "" if can_ask else "none"
    for offer in sound:
        if offer.clash in CLASHES and answer not in ("all", "none"):
            clash = CLASHES[offer.clash].format(offer.reading.name)
            choices = click.Choice(["y", "n", "all", "none"], case_sensitive=False)
            answer = click.prompt(
                options.escaped(f"{clash[0].upper()}{clash[1:]}. Use the new one?"), "n", type=choices
            )
        if offer.clash is None or (offer.clash in CLASHES and answer in ("y", "all")):
            chosen.append(offer)
    return chosen


def _report(sound: list["Offer"], chosen: list["Offer"], paths: list[Path]) -> None:
    from game.engine.names import counted, listed

    lines, saved = [""], {offer.reading.name for offer in chosen}
    for offer in sound:
        if offer.clash in CLASHES and offer.reading.name not in saved:
            name = offer.reading.name
            lines.append(f"Skipped {name}: {CLASHES[offer.clash].format(name)}; rename it, or add --replace")
    if same := sum(offer.clash == "same" for offer in sound):
        lines.append(f"Already in the roster, unchanged: {counted(same, 'type')}")
    lines.append(f"Saved {counted(len(chosen), 'type')} to {listed(map(str, paths))}" if paths else "Nothing was saved")
    _say(*lines)
