"""The `wartable` command. Each subcommand is a module here, imported only when it is called."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from game import __version__

COMMANDS = ("play", "replay", "edit", "list", "new", "check", "run", "odds", "show", "study", "import", "bench")
MOST_PROBLEMS = 100


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}_").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        from game.cli.options import escaped
        from game.engine.errors import BadInput

        try:
            return super().invoke(ctx)
        except BadInput as error:
            for problem in error.problems[:MOST_PROBLEMS]:
                click.echo(escaped(problem), err=True)
            if len(error.problems) > MOST_PROBLEMS:
                click.echo(f"and {len(error.problems) - MOST_PROBLEMS:,} more problems", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="Wartable")
@click.option("--windowed", is_flag=True, help="Open a window instead of the full screen.")
@click.option("--size", metavar="WxH", help="Open a window of this size, such as 1280x720.")
@click.pass_context
def wartable(context: click.Context, windowed: bool, size: str | None) -> None:
    """A fantasy wargame that plays tabletop mass-battle rulebooks. With no command, opens the title screen."""
    if context.invoked_subcommand is None:
        from game.cli.options import screen_size
        from game.client.launch import title

        title(windowed, screen_size(size))


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before any rulebook loads numpy, whose idle threads spin
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        wartable(prog_name="wartable")
    except Exception as error:
        from game.files import mishaps

        sys.exit(mishaps.note(error))
