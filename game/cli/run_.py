"""`wartable run`."""

from pathlib import Path

import click

from game.cli import options
from game.engine.errors import BadInput


@click.command()
@click.argument("scenario")
@options.ai
@options.seed
@options.settings
@options.orders
@options.dice
@click.option("--save", type=Path, metavar="FILE", help="Write the battle's record here.")
@options.as_json
def command(
    scenario: str,
    ai: tuple[str, ...],
    seed: int | None,
    settings: tuple[str, ...],
    orders: str | None,
    dice: str | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Play a scenario or a saved battle without a window, and print the log."""
    from game.ai.levels import LEVELS, USUAL, play_on, read_choices
    from game.api import open_record
    from game.cli.printing import log
    from game.engine.state import sides
    from game.files.records import HUMAN
    from game.study.script import follow

    record = open_record(scenario, seed, settings, options.read_dice(dice))
    options.warn(record.notice)
    battle = record.battle
    chosen = read_choices(ai, sides(battle.world))
    if orders is None:
        if HUMAN in chosen.values():
            raise BadInput("a human side needs --orders here; or use `wartable play`")
        remembered = {side: level for side, level in record.seating.players.items() if level in LEVELS}
        players = dict.fromkeys(sides(battle.world), USUAL) | remembered | chosen
    else:
        players = dict.fromkeys(sides(battle.world), HUMAN) | chosen
    record.seat(record.seating.but(players=players))
    computer = {side: level for side, level in players.items() if level != HUMAN}
    if orders is None:
        play_on(battle, computer)
    else:
        text, source = options.read_text(orders)
        follow(battle, text, computer, source)
        record.seat(record.seating.but(players=dict.fromkeys(players, HUMAN) | computer))
    try:
        if save:
            record.save_as(save)
    finally:  # the log repeats a battle that could not be saved
        if as_json:
            options.print_json(battle.state())
        else:
            options.say("\n".join(log(battle)))
