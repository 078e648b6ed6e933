"""Options that several commands share. Commands import the game itself only when they run, so that help is quick."""

import io
import json
import re
import sys
from pathlib import Path

import click

from game.engine.errors import BadInput, concerning
from game.engine.names import plain

SMALLEST_SCREEN, LARGEST_SCREEN = (640, 360), (7680, 4320)

ai = click.option(
    "--ai", multiple=True, metavar="SIDE=LEVEL", help="Who plays a side: random, recruit, captain, general or human."
)
seed = click.option(
    "--seed", type=click.IntRange(-(10**18), 10**18), metavar="N", help="Repeats the dice. Random if left out."
)
settings = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Change a house rule, number or field."
)
orders = click.option("--orders", metavar="FILE", help="Orders to play, one a line; - is standard input.")
dice = click.option("--dice", metavar="14,3,20", help="Die faces in the order rolled; then the seed takes over.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
windowed = click.option("--windowed", is_flag=True, help="Open a window instead of the full screen.")
size = click.option("--size", metavar="WxH", help="The size in pixels, such as 1280x720.")


def read_size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*[xX×,]\s*(\d{1,9})\s*", text)):
        raise BadInput(f"--size {text}: write a width and a height, such as 48x36 or 1280x720")
    return int(found[1]), int(found[2])


def screen_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    width, height = read_size(text)
    if not (SMALLEST_SCREEN[0] <= width <= LARGEST_SCREEN[0] and SMALLEST_SCREEN[1] <= height <= LARGEST_SCREEN[1]):
        raise BadInput("--size {}: it must be from {}x{} to {}x{}".format(text, *SMALLEST_SCREEN, *LARGEST_SCREEN))
    return width, height


def read_dice(text: str | None) -> list[int]:
    faces = plain(text or "").replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,9}", face) for face in faces):
        raise BadInput(f"--dice {text}: give die faces with commas between them, such as 14,3,20")
    return [int(face) for face in faces]


def read_text(name: str, limit: int | None = None) -> tuple[str, str]:
    """The text of a file, or for `-` of standard input, and what to call it in messages."""
    from game.files.reading import LARGEST_TEXT, decode, read_bytes, read_stream

    source, limit = "standard input" if name == "-" else name, limit or LARGEST_TEXT
    with concerning(source):
        return decode(read_stream(sys.stdin.buffer, limit) if name == "-" else read_bytes(Path(name), limit)), source


def escaped(line: str) -> str:
    """With whatever could steer a terminal written out."""
    return line if line.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)


def say(text: str) -> None:
    """To standard output, which may be a file on a full disk."""
    try:
        click.echo(text)
    except BrokenPipeError:
        raise
    except OSError as error:
        sys.stdout = io.StringIO()  # or Python would try again as it exits
        raise BadInput(f"standard output: cannot be written: {error.strerror}") from error


def print_json(value: object) -> None:
    say(json.dumps(value))


def warn(message: str | None) -> None:
    if message:
        click.echo(message, err=True)
