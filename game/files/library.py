"""The scenarios and saved battles that the player has: the bundled ones and their own."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from game.engine.errors import BadInput
from game.engine.names import key, unknown
from game.files.folders import MAPS, SAVES, home
from game.files.reading import LARGEST_TEXT
from game.files.records import SUFFIX

SHOWPIECE = "highmarch-castle"


def scenario_id(path: Path) -> str:
    """A leading number only orders the list."""
    number, dash, rest = path.stem.partition("-")
    return rest if dash and number.isdigit() and path.is_relative_to(MAPS) else path.stem


def bundled_scenarios() -> dict[str, Path]:
    return {scenario_id(path): path for path in sorted(MAPS.glob("*/*.toml"))}


def own_scenarios() -> list[Path]:
    return sorted((home() / "scenarios").glob("*.toml"))


def bundled_records() -> list[Path]:
    """The showpiece first."""
    return sorted(SAVES.glob(f"*{SUFFIX}"), key=lambda path: (path.stem != SHOWPIECE, path))


def records_in(folder: Path) -> list[Path]:
    """The latest first. Another copy may take one away meanwhile."""
    dated = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.endswith(SUFFIX) and entry.is_file():
                    dated.append((entry.stat().st_mtime_ns, entry.name))
    return [folder / name for _, name in sorted(dated, reverse=True)]


def own_records() -> list[Path]:
    return records_in(home() / "saves")


def kind_of(path: Path) -> Literal["saved battle", "scenario"] | None:
    """What a file is meant to be, sound or not."""
    try:
        with path.open("rb") as file:
            start = file.read(LARGEST_TEXT).removeprefix(b"\xef\xbb\xbf")
    except OSError:
        start = b""
    if path.suffix.lower() == SUFFIX or (start.startswith(b"{") and b'"wartable":' in start.partition(b"\n")[0]):
        return "saved battle"
    tables = rb"(?mi)^[ \t]*(\[\[ *side *\]\]|\[ *map *\]|side *= *\[)"
    return "scenario" if re.search(tables, start) else None


def locate(name: str, records_first: bool = False) -> Path:
    """A path, or the id of a bundled scenario or battle, or the name of one of the player's own."""
    try:
        if Path(name).exists():
            return Path(name)
    except OSError as error:
        raise BadInput(f"{name[:80]}: cannot be read: {error.strerror}") from error
    records = {written: path for path in (*own_records(), *bundled_records()) for written in (path.stem, path.name)}
    scenarios = {path.stem: path for path in own_scenarios()} | bundled_scenarios()
    known = scenarios | records if records_first else records | scenarios
    for written, path in known.items():
        if key(written) == key(name):
            return path
    if Path(name).suffix or Path(name).name != name:
        raise BadInput(f"{name}: no such file")
    raise BadInput(unknown("file or scenario", name, scenarios))
