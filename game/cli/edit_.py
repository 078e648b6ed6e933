"""`wartable edit`."""

import click

from game.cli import options
from game.engine.errors import BadInput


@click.command()
@click.argument("scenario", required=False)
@options.windowed
@options.size
def command(scenario: str | None, windowed: bool, size: str | None) -> None:
    """Open the scenario editor: on a file or a bundled scenario, on a rulebook's blank field, or at its first page."""
    from game import rules
    from game.engine.names import key
    from game.files.drafting import edits, ground
    from game.files.drafting.draft import Draft
    from game.files.library import locate
    from game.files.records import is_record

    window_size, draft = options.screen_size(size), None
    if scenario and key(scenario) in rules.names():
        draft = Draft.new(edits.blank(rules.rulebook(scenario), ground.USUAL_SIZE))
    elif scenario and is_record(path := locate(scenario)):
        raise BadInput(f"{path}: this is a saved battle, and the editor opens scenarios")
    elif scenario:
        draft = Draft.open(path)
    from game.client.launch import edit

    edit(draft, windowed, window_size)
