"""`wartable show`."""

from pathlib import Path

import click

from game.cli import options
from game.engine.errors import concerning


@click.command()
@click.argument("scenario")
@click.option("--step", type=int, metavar="N", help="The position after this step; 0 is the start.")
@options.seed
@options.settings
@options.as_json
@click.option("--png", type=Path, metavar="FILE", help="Draw the battle screen to a file. Needs no display.")
@options.size
@click.option("--report", type=Path, metavar="FILE.html", help="Write the tale of the battle as one web page.")
def command(
    scenario: str,
    step: int | None,
    seed: int | None,
    settings: tuple[str, ...],
    as_json: bool,
    png: Path | None,
    size: str | None,
    report: Path | None,
) -> None:
    """Show a position of a scenario or a saved battle, by default the last."""
    from game.api import open_record
    from game.cli.printing import position

    picture_size = options.screen_size(size) or (1920, 1080)
    record = open_record(scenario, seed, settings)
    options.warn(record.notice)
    with concerning(scenario):
        state = record.state(step)
    if png:
        from game.client.launch import photograph
        from game.study.drafts import spare_battles

        spare_battles(f"--png {png}", png)
        photograph(record, state["steps"], picture_size, png)
    if report:
        from game.client.scenes.reporting import write_unseen

        write_unseen(record.up_to(state["steps"]), report)
    written = [f"Wrote {path}" for path in (png, report) if path]
    if as_json:
        options.print_json(state)
    else:
        options.say("\n".join(written or position(state)))
