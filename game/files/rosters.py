"""Rosters of unit types, a rulebook's other catalogues, and the figures."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal

from game.engine.errors import BadInput, Problems
from game.engine.names import key, match
from game.engine.rulebook import Rulebook
from game.engine.scenario import Fields
from game.files import tables
from game.files.folders import ASSETS, home
from game.files.reading import read_toml
from game.files.schema import FORMAT, LooksTable, RosterTable
from game.rules import rulebook

Entries = dict[str, dict[str, Any]]  # tables as written, by the key of each one's name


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
                if looks.name is None:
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


def roster(rules: Rulebook) -> tuple[Entries, list[str]]:
    """The bundled types and then the player's own, with the problems of any roster that could not be read."""
    entries, problems = dict(_bundled(rules.name)), list[str]()
    for path in sorted(Path(home(), "rosters").glob("*.toml")):
        try:
            book, own = read_roster(read_toml(path))
        except BadInput as error:
            problems += error.within(path).problems
        else:
            entries |= own if book is rules else {}
    return entries, problems


@cache
def catalogue(rules: Rulebook, kind: str) -> Entries:
    return {key(entry["name"]): entry for entry in read_toml(ASSETS / rules.name / f"{kind}.toml")[kind]}
