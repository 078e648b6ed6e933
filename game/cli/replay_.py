"""`wartable replay`."""

import click

from game.cli import options
from game.engine.errors import BadInput


@click.command()
@click.argument("record")
@options.windowed
@options.size
def command(record: str, windowed: bool, size: str | None) -> None:
    """Watch a saved battle."""
    from game.files.library import locate
    from game.files.records import is_record, load_record

    path, window_size = locate(record, records_first=True), options.screen_size(size)
    if not is_record(path):
        raise BadInput(f"{path}: this is not a saved battle; `wartable play` starts a scenario")
    saved = load_record(path)
    from game.client.launch import replay

    replay(saved, windowed, window_size)
