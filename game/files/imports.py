"""Brings stat blocks, sheets and other people's rosters into the player's own: `offers`, and then `save`."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple

from game import rules
from game.engine.errors import BadInput, concerning
from game.engine.importing import Reading
from game.engine.names import key
from game.engine.rulebook import Rulebook
from game.files import roster_text, rosters, tables
from game.files.folders import home, sole_writer, write_whole, writing
from game.files.reading import LARGEST_TEXT, MEGABYTE, decode, parse_toml, read_bytes
from game.files.schema import RosterTable

LARGEST_IMPORT = 25 * MEGABYTE
_ROSTER = re.compile(r"^[ \t]*(?:\[\[[ \t]*type[ \t]*\]\]|rulebook[ \t]*=)", re.MULTILINE | re.IGNORECASE)

# "same" is in the roster already, just as it is. "own" and "bundled" would displace a type of that name.
Clash = Literal["same", "own", "bundled"]


class Offer(NamedTuple):
    rules: Rulebook
    reading: Reading
    clash: Clash | None = None


def offers(text: str, book: Rulebook | None = None) -> list[Offer]:
    """Every creature in a text, sound or not. Nothing is written. Raises BadInput if there is none."""
    if len(text) > LARGEST_IMPORT:
        raise BadInput(f"it is longer than the limit of {LARGEST_IMPORT // MEGABYTE} MB")
    book, readings = _roster(text) if _ROSTER.search(text) else _foreign(text, book)
    known, _ = rosters.roster(book)
    own = {name for entries in rosters.own_rosters(book)[0].values() for name in entries}
    found = []
    for reading in _distinct(_checked(book, reading) for reading in readings):
        name = key(reading.name)
        clash: Clash | None = None
        if reading.table and name in known:
            clash = "same" if known[name] == reading.table else "own" if name in own else "bundled"
        found.append(Offer(book, reading, clash))
    return found


def _foreign(text: str, book: Rulebook | None) -> tuple[Rulebook, list[Reading]]:
    for each in [book] if book else map(rules.rulebook, rules.names()):
        if readings := each.read_types(text):
            return each, readings
    raise BadInput(
        "no stat block was found; each needs a name, an Armor Class and Hit Points, "
        "on lines of their own or as the columns Name, AC and HP"
    )


def _roster(text: str) -> tuple[Rulebook, list[Reading]]:
    written = tables.tidy(parse_toml(text.removeprefix("\ufeff")))
    rosters.check_format(written)
    roster = tables.read(written, RosterTable)
    if not roster.type:
        raise BadInput("the roster has no [[type]] tables")
    types = [tables.tidy(table) for table in roster.type]
    readings = [Reading(str(table.get("name", f"type {n}")), table) for n, table in enumerate(types, 1)]
    return rules.rulebook(roster.rulebook), readings


def _checked(book: Rulebook, reading: Reading) -> Reading:
    """One unsound entry would make the whole roster unreadable, so none is written."""
    try:
        rosters.read_types(book, [reading.table] if reading.table is not None else [])
    except BadInput as error:
        return reading._replace(table=None, errors=error.problems)
    return reading


def _distinct(readings: Iterable[Reading]) -> Iterator[Reading]:
    """Repeats are left out, and different creatures of one name are numbered."""
    seen: set[tuple[str, str]] = set()
    numbers: dict[str, int] = {}
    for reading in readings:
        if reading.table:
            first, identity = key(reading.name), repr(reading.table)
            if (first, identity) in seen:
                continue
            seen.add((first, identity))
            name = reading.name
            while key(name) in numbers:
                numbers[first] += 1
                name = f"{reading.name} {numbers[first]}"
            numbers[key(name)] = 1
            if name != reading.name:
                reading = reading._replace(name=name, table=reading.table | {"name": name})
        yield reading


@sole_writer()
def save(chosen: Iterable[Offer], title: str = "imported") -> list[Path]:
    """Saves these offers, clashes included, and gives the files written. Those with errors are passed over.

    An entry of the player's is replaced where it stands. The rest go to a new roster, named after `title`.
    """
    sound = [offer for offer in chosen if offer.reading.table and offer.clash != "same"]
    if not sound:
        return []
    book = sound[0].rules
    waiting: rosters.Entries = {key(offer.reading.name): offer.reading.table or {} for offer in sound}
    agreed = {key(offer.reading.name) for offer in sound if offer.clash == "own"}
    files: dict[Path, tuple[bytes, rosters.Entries]] = {}
    for path, entries in reversed(rosters.own_rosters(book)[0].items()):
        changes = {name: waiting.pop(name) for name in entries if name in waiting}
        with concerning(path):
            if unasked := [name for name in changes if name not in agreed and changes[name] != entries[name]]:
                raise BadInput(f'it now has a type "{entries[unasked[0]]["name"]}"; nothing was saved, so import again')
            if changes:
                content = roster_text.replaced(decode(read_bytes(path, LARGEST_TEXT)), changes).encode()
                if len(content) > LARGEST_TEXT:
                    raise BadInput(f"it would pass the limit of {LARGEST_TEXT // MEGABYTE} MB; split it in two")
                files[path] = content, entries | changes
    files |= zip(_unused_paths(title), _new_rosters(book, waiting), strict=False)
    for path, (content, entries) in files.items():
        with writing(path):
            write_whole(path, content)
        rosters.keep_checked(path, content, book, entries)
    return list(files)


def _unused_paths(title: str) -> Iterator[Path]:
    stem = re.sub(r"\W+", "-", key(title)).strip("-")[:40] or "imported"
    paths = (home() / "rosters" / f"{stem}{f'-{number}' * (number > 1)}.toml" for number in count(1))
    return (path for path in paths if not path.exists())


def _new_rosters(book: Rulebook, types: rosters.Entries) -> Iterator[tuple[bytes, rosters.Entries]]:
    """As many files as it takes for each to stay well within the limit."""
    top = roster_text.heading(book.name).encode()
    content, entries = bytearray(top), dict[str, dict[str, Any]]()
    for name, table in types.items():
        content += f"\n{roster_text.entry(table)}".encode()
        entries[name] = table
        if len(content) > LARGEST_TEXT // 2:
            yield bytes(content), entries
            content, entries = bytearray(top), {}
    if entries:
        yield bytes(content), entries
