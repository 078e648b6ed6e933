"""`wartable check`."""

from pathlib import Path
from typing import Any

import click

from game.cli import options
from game.engine.errors import BadInput, Problems, concerning


@click.command()
@click.argument("files", nargs=-1, required=True)
def command(files: tuple[str, ...]) -> None:
    """Say everything that is wrong with scenarios, armies, rosters or saved battles."""
    with Problems() as problems:
        for name in files:
            with problems.about():
                options.say(f"{name}: {_check(name)}")


def _check(name: str) -> str:
    from game.engine.names import counted
    from game.files.barracks import is_army, read_file
    from game.files.library import locate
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
        written = tidy(read_file(path)[0])
        if is_army(written):
            return _check_army(written, path)
        if "type" in written and not {"side", "map"} & written.keys():
            return f"a sound roster of {counted(len(read_roster(written)[1]), 'type')}"
        scenario = read_scenario(written, path=path)
    return f"a sound scenario of {counted(len(scenario.sides), 'side')} and {counted(len(scenario.units), 'piece')}"


def _check_army(written: dict[str, Any], path: Path) -> str:
    from game.engine.names import counted
    from game.files.barracks import read_army
    from game.study.appraisal import cost, faults, price

    army = read_army(written, path)
    if found := faults(army):
        raise BadInput(*(f'unit "{piece}": ' * bool(piece) + each for piece, own in found.items() for each in own))
    return f"a sound army of {counted(len(army.units), 'piece')}, costing {price(cost(army))}"
