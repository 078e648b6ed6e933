"""`wartable list`."""

import click

from game.cli import options


@click.command()
@options.as_json
def command(as_json: bool) -> None:
    """List the bundled scenarios."""
    from game.files.library import bundled_scenarios
    from game.files.reading import read_toml

    tables = {name: read_toml(path) for name, path in bundled_scenarios().items()}
    rows = [{"id": name, "name": table["name"], "rulebook": table["rulebook"]} for name, table in tables.items()]
    if as_json:
        options.print_json(rows)
    else:
        options.say("\n".join(f"{row['id']:20}{row['rulebook']:12}{row['name']}" for row in rows))
