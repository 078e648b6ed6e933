"""`wartable check`."""

import click

from game.cli import options
from game.engine.errors import Problems, concerning


@click.command()
@click.argument("files", nargs=-1, required=True)
def command(files: tuple[str, ...]) -> None:
    """Say everything that is wrong with scenarios, rosters or saved battles."""
    with Problems() as problems:
        for name in files:
            with problems.about():
                click.echo(f"{name}: {_check(name)}")


def _check(name: str) -> str:
    from game.engine.names import counted
    from game.files.library import locate
    from game.files.reading import read_toml
    from game.files.records import is_record, load_record
    from game.files.rosters import read_roster
    from game.files.scenarios import read_scenario
    from game.files.tables import tidy

    path = locate(name)
    if is_record(path):
        record = load_record(path)
        options.warn(record.notice)
        return f"a sound record of {counted(len(record.battle.steps) - 1, 'step')}"
    with concerning(path):
        written = tidy(read_toml(path))
        if "type" in written and not {"side", "map"} & written.keys():
            return f"a sound roster of {counted(len(read_roster(written)[1]), 'type')}"
        scenario = read_scenario(written, path=path)
    return f"a sound scenario of {counted(len(scenario.sides), 'side')} and {counted(len(scenario.units), 'piece')}"
