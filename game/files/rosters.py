"""Rosters of unit types, a rulebook's other catalogues, and the figures."""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from game import __version__
from game.engine.errors import BadInput, Problems
from game.engine.names import key, match
from game.engine.rulebook import Rulebook
from game.engine.scenario import Fields
from game.files import tables
from game.files.folders import ASSETS, home, write_whole
from game.files.reading import LARGEST_TEXT, decode, parse_toml, read_bytes, read_toml
from game.files.schema import FORMAT, LooksTable, RosterTable
from game.rules import rulebook

Entries = dict[str, dict[str, Any]]  # tables as written, by the key of each one's name
LONG_ROSTER = 20_000  # bytes


class Figure(Fields, frozen=True):
    kin: str
    icon: str
    arms: str = "claws"
    hat: str = "bare"
    shield: str = "none"
    dress: str = "tunic"
    cloak: bool = False
    mount: str | None = None
    bulk: Literal["foot", "large", "huge", "gigantic", "colossal"] = "foot"
    engine: Literal["ballista", "repeater", "catapult", "trebuchet"] | None = None  # the rest describes its crew
    weight: Literal["light", "medium", "heavy"] = "medium"  # of the engine


@cache
def figures() -> dict[str, Figure]:
    return {name: Figure(**fields) for name, fields in read_toml(ASSETS / "figures.toml").items()}


def check_format(written: dict[str, Any]) -> None:
    if isinstance(number := written.get("format", FORMAT), int) and number != FORMAT:
        advice = "update Wartable to open it" if number > FORMAT else f"write format = {FORMAT}"
        raise BadInput(f"it is in format {number}, and this Wartable reads format {FORMAT}; {advice}")


def read_types(rules: Rulebook, written: Iterable[dict[str, Any]]) -> Entries:
    found: Entries = {}
    with Problems() as problems:
        for number, entry in enumerate(written, 1):
            with problems.about(f'type "{entry["name"]}"' if "name" in entry else f"type {number}"):
                looks, _ = tables.read_shared(entry, LooksTable, rules.schema.unit)
                if not (looks.name and looks.name.strip()):
                    raise BadInput("name is missing")
                if looks.figure:
                    match("figure", looks.figure, figures())
                if key(looks.name) in found:
                    raise BadInput("another type has this name")
                found[key(looks.name)] = tables.tidy(entry)
    return found


def read_roster(written: dict[str, Any]) -> tuple[Rulebook, Entries]:
    check_format(written)
    roster = tables.read(written, RosterTable)
    rules = rulebook(roster.rulebook)
    return rules, read_types(rules, roster.type)


@cache
def _bundled(name: str) -> Entries:
    path = ASSETS / name / "roster.toml"
    return read_roster(read_toml(path))[1] if path.exists() else {}


@cache
def bundled(rules: Rulebook) -> Entries:
    """The types that every player has."""
    lent = _bundled(rules.borrows) if rules.borrows else {}
    return {name: rules.adopt(entry) for name, entry in lent.items()} | _bundled(rules.name)


def own_rosters(rules: Rulebook) -> tuple[dict[Path, Entries], list[str]]:
    """The player's rosters for a rulebook, each overriding those before, and the problems of the unreadable."""
    found, problems = {}, list[str]()
    for path in sorted(Path(home(), "rosters").glob("*.toml")):
        try:
            if entries := _own(path, rules):
                found[path] = entries
        except BadInput as error:
            problems += error.within(path).problems
    return found, problems


def _own(path: Path, rules: Rulebook) -> Entries:
    """A long roster is checked once, and then read from a copy in JSON for as long as it stays the same."""
    content = read_bytes(path, LARGEST_TEXT)
    if len(content) > LONG_ROSTER:
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            kept = msgspec.json.decode(_copy_of(path).read_bytes(), type=tuple[str, str, msgspec.Raw])
            if kept[0] == _stamp(content):
                return msgspec.json.decode(kept[2], type=Entries) if kept[1] == rules.name else {}
    book, entries = read_roster(parse_toml(decode(content)))
    keep_checked(path, content, book, entries)
    return entries if book is rules else {}


def keep_checked(path: Path, content: bytes, rules: Rulebook, entries: Entries) -> None:
    """Remembers that a roster with this content is sound and holds these entries."""
    if len(content) > LONG_ROSTER:
        with suppress(OSError):
            write_whole(_copy_of(path), msgspec.json.encode((_stamp(content), rules.name, entries)))


def _copy_of(path: Path) -> Path:
    return home() / "cache" / f"{path.name}.json"


def _stamp(content: bytes) -> str:
    return f"{__version__} {len(content)} {zlib.crc32(content)}"


def roster(rules: Rulebook) -> tuple[Entries, list[str]]:
    """The bundled types and then the player's own, with the problems of any roster that could not be read."""
    lent, (own, problems) = roster(rulebook(rules.borrows))[0] if rules.borrows else {}, own_rosters(rules)
    entries = {name: rules.adopt(entry) for name, entry in lent.items()} | _bundled(rules.name)
    for more in own.values():
        entries |= more
    return entries, problems


@cache
def catalogue(rules: Rulebook, kind: str) -> Entries:
    return {key(entry["name"]): entry for entry in read_toml(ASSETS / rules.name / f"{kind}.toml")[kind]}
