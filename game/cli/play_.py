"""`wartable play`."""

import click

from game.cli import options


@click.command()
@click.argument("scenario")
@options.ai
@options.seed
@options.settings
@options.windowed
@options.size
def command(
    scenario: str, ai: tuple[str, ...], seed: int | None, settings: tuple[str, ...], windowed: bool, size: str | None
) -> None:
    """Go straight into a battle, or on with a saved one. The first side is yours unless --ai says otherwise."""
    from game.ai.levels import read_choices
    from game.api import open_record
    from game.engine.state import sides

    window_size = options.screen_size(size)
    record = open_record(scenario, None if _is_saved(scenario) else seed, settings)
    players = record.seating.players | read_choices(ai, sides(record.battle.world))
    from game.client.launch import play

    play(record, players, seed, windowed, window_size)


def _is_saved(name: str) -> bool:
    from game.files.library import locate
    from game.files.records import is_record

    return is_record(locate(name))
