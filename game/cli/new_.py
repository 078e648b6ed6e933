"""`wartable new`."""

import random
from pathlib import Path

import click

from game.cli import options
from game.engine.errors import BadInput


@click.command()
@click.argument("rulebook")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Where to write it; standard output if left out.")
@click.option("--units", type=click.IntRange(1), default=8, show_default=True, metavar="N", help="Units a side.")
@click.option("--size", metavar="48x36", help="The map's columns and rows.")
@options.seed
@click.option("--mirror", is_flag=True, help="Equal armies and equal ground.")
@click.option("--siege", is_flag=True, help="Blue defends a wall.")
@click.option("--force", is_flag=True, help="Replace the file even if it has been written or edited by hand.")
def command(
    rulebook: str,
    output: Path | None,
    units: int,
    size: str | None,
    seed: int | None,
    mirror: bool,
    siege: bool,
    force: bool,
) -> None:
    """Generate a skirmish between red and blue."""
    from game import rules
    from game.files.folders import write_whole, writing
    from game.study.skirmish import as_toml, is_untouched, skirmish

    seed = random.randrange(100_000) if seed is None else seed
    text = as_toml(
        skirmish(rules.rulebook(rulebook), units, options.read_size(size) if size else None, seed, mirror, siege)
    )
    if output is None or str(output) == "-":
        options.say(text.removesuffix("\n"))
        return
    with writing(output):
        if not force and output.is_file() and not is_untouched(output.read_bytes()):
            raise BadInput(
                f"{output}: it exists and is not as this command left it; choose another name, or add --force"
            )
        write_whole(output, text.encode())
    options.say(f"Wrote {output}")
