"""Army files: reading them, and keeping the player's own."""

import base64
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.drafting import Written
from game.engine.errors import BadInput, Problems, concerning
from game.engine.names import key
from game.engine.scenario import Fields
from game.files import rosters, schema, tables
from game.files.armies import Army, free_id, listing, slug, unpictured
from game.files.drafting.layout import value_text
from game.files.drafting.rewriting import rewritten, tables_of
from game.files.folders import home, sole_writer, unused, write_whole, writing
from game.files.reading import LARGEST_TEXT, MEGABYTE, decode, parse_toml, read_bytes
from game.files.scenarios import read_colour, read_picture
from game.rules import rulebook

LARGEST = 75 * MEGABYTE  # 50 MB of pictures, in base 64
LARGEST_PICTURES = 10 * LARGEST_TEXT


class ArmyTable(Fields, frozen=True):
    rulebook: str
    format: int = schema.FORMAT
    name: schema.Name | None = None
    colour: str | None = None
    house_rules: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    unit: schema.Tables = ()
    type: schema.Tables = ()
    portrait: schema.Tables = ()


class PortraitTable(Fields, frozen=True):
    name: schema.Name
    data: str


class Kept(NamedTuple):
    """An army, with the file that it was read from."""

    army: Army
    path: Path
    content: bytes


class InTheWay(BadInput):
    """Saving would replace a file that is not the one that was read."""


def folder() -> Path:
    return home() / "armies"


def unsaved_file() -> Path:
    """Where work in hand waits out a crash or a quit."""
    return folder() / ".unsaved"


def is_army(written: Written) -> bool:
    found = tables.tidy(written).keys()
    return "unit" in found and not {"side", "map"} & found


def is_army_file(path: Path) -> bool:
    try:
        return path.suffix.lower() == ".toml" and is_army(read_file(path)[0])
    except BadInput:
        return False


def read_file(path: Path) -> tuple[Written, bytes]:
    """Only pictures may take it past the limit of any other text."""
    content = read_bytes(path, LARGEST)
    if len(content) > LARGEST_TEXT and len(re.sub(rb"[A-Za-z0-9+/]{100,}", b"", content)) > LARGEST_TEXT:
        raise BadInput(f"the file is {len(content) / MEGABYTE:.1f} MB; the limit is {LARGEST_TEXT // MEGABYTE} MB")
    return parse_toml(decode(content)), content


def load_army(path: Path) -> Kept:
    with concerning(path):
        written, content = read_file(path)
        return Kept(read_army(written, path), path, content)


def read_army(written: Written, path: Path | None = None) -> Army:
    """Its pieces are not judged here, so that an army with a fault can be opened and put right."""
    written = tables.tidy(written)
    rosters.check_format(written)
    if {"side", "map"} & written.keys():
        raise BadInput("it is not an army, which has [[unit]] tables and no map")
    if "rulebook" not in written:
        raise BadInput("rulebook is missing")
    rules = rulebook(str(written["rulebook"]))
    head, _ = tables.read_shared(written, ArmyTable, rules.schema.side)
    if len(head.unit) > schema.MOST_PIECES:
        raise BadInput(f"it has {len(head.unit):,} pieces; the limit is {schema.MOST_PIECES:,}")
    name = head.name or (path.stem.replace("-", " ").title() if path else "An army")
    side = {field: written[field] for field in ("colour", *tables.fields_of(rules.schema.side)) if field in written}
    army = Army(rules, {"name": name} | side, house_rules=tables.tidy(head.house_rules))
    with Problems() as problems:
        with problems.about():
            read_colour(head.colour or "blue")
        with problems.about():
            army.types = rosters.read_types(rules, head.type)
        if "type" in army.house_rules:
            problems.found.append("house_rules: an army changes a type with a [[type]] table of its own")
        army.units = _identified(listing(list(head.unit)))
        for number, entry in enumerate(head.portrait, 1):
            with problems.about(f"portrait {number}"):
                army.pictures |= _portrait(tables.read(entry, PortraitTable))
        for table in (*army.units, *army.types.values()):
            with problems.about():
                if "picture" in table and (picture := str(table["picture"])) not in army.pictures:
                    army.pictures[picture] = _beside(picture, path)
            if sum(map(len, army.pictures.values())) > LARGEST_PICTURES:
                raise BadInput(f"the pictures come to more than the limit of {LARGEST_PICTURES // MEGABYTE} MB")
    return army


def _identified(units: list[Written]) -> list[Written]:
    """One with no id is given one from its name, or else is named after its type."""
    taken, seen = {key(str(unit["id"])) for unit in units if "id" in unit}, dict[str, int]()
    for index, unit in enumerate(units):
        if "id" not in unit:
            stem = slug(str(unit.get("name") or unit.get("type") or ""), "unit")
            seen[stem] = seen.get(stem, 0) + 1
            wanted = f"{stem}-{seen[stem]}" if seen[stem] > 1 else stem
            units[index] = {"id": (name := free_id(wanted, taken if wanted in taken else ()))} | unit
            taken.add(key(name))
        else:
            unit["id"] = str(unit["id"])
    return units


def _portrait(table: PortraitTable) -> dict[str, bytes]:
    try:
        content = base64.b64decode("".join(table.data.split()), validate=True)
    except ValueError:
        raise BadInput("its data is not base 64") from None
    if not content.startswith((b"\x89PNG", b"\xff\xd8\xff")):
        raise BadInput("it is not a PNG or JPEG")
    if len(content) > LARGEST_TEXT:
        raise BadInput(f"it is larger than the limit of {LARGEST_TEXT // MEGABYTE} MB")
    return {table.name: content}


def _beside(name: str, path: Path | None) -> bytes:
    try:
        return read_picture(name, path)
    except BadInput as error:
        raise BadInput(str(error).replace("the scenario's folder", "the army's folder")) from None


def as_text(army: Army, original: bytes = b"") -> bytes:
    """With every type that is not bundled and every picture, and the comments of the file that it came from."""
    bundled = rosters.bundled(army.rules)
    types = army.types | {name: entry for name, entry in army.types_used().items() if entry != bundled.get(name)}
    named = {str(table.get("picture")) for table in (*army.units, *types.values())}
    pictures = {name: content for name, content in army.pictures.items() if name in named}
    there = listing(tables_of(original).get("portrait"))
    parts = {
        "house_rules": army.house_rules,
        "unit": army.units,
        "type": [each if each.get("picture") in pictures else unpictured(each) for each in types.values()],
        "portrait": [each for each in there if pictures.pop(str(each.get("name")), None)],
    }
    head = {"format": schema.FORMAT, "rulebook": army.rules.name} | army.side
    text = rewritten(original, head | {name: part for name, part in parts.items() if part})
    added = "".join(
        f"\n[[portrait]]\nname = {value_text(name)}\ndata = '{base64.b64encode(content).decode()}'\n"
        for name, content in pictures.items()
    )
    return text + added.replace("\n", "\r\n" if b"\r\n" in text else "\n").encode()


def _stem(army: Army) -> str:
    return re.sub(r"\W+", "-", key(army.name)).strip("-")[:60] or "army"


def free_file(army: Army) -> Path:
    return unused(folder(), _stem(army), ".toml")


@sole_writer()
def save(army: Army, was: Kept | None = None, path: Path | None = None, replace: bool = False) -> Kept:
    """To the file that it `was` read from, or else to one of its name. Raises InTheWay, unless told to `replace`."""
    path = path or (was.path if was else folder() / f"{_stem(army)}.toml")
    with writing(path):
        there = path.read_bytes() if path.exists() else None
        if there is not None and not replace and not (was and (was.path, was.content) == (path, there)):
            changed = was and was.path == path
            raise InTheWay(
                f"{path.name} has changed since it was opened" if changed else f"you already have {path.name}"
            )
        content = as_text(army, was.content if was else b"")
        if there is not None and replace:
            write_whole(unused(folder() / "deleted", path.stem, ".toml"), there)
        write_whole(path, content)
    return Kept(army.copy(), path, content)


def discard(path: Path) -> Path:
    """Moves a file to where it can be fetched back from, and returns that place."""
    return _move(path, folder() / "deleted")


def restore(place: Path) -> Path:
    return _move(place, folder())


def _move(path: Path, into: Path) -> Path:
    try:
        into.mkdir(parents=True, exist_ok=True)
        return path.rename(unused(into, path.stem.lstrip("."), ".toml"))
    except OSError as error:
        raise BadInput(f"{path}: cannot be moved: {error.strerror}") from error


def own_armies() -> list[Kept | tuple[Path, BadInput]]:
    """The latest first."""
    found: list[tuple[int, Kept | tuple[Path, BadInput]]] = []
    for path in sorted(folder().glob("*.toml")):
        with suppress(OSError):
            changed = path.stat().st_mtime_ns
            try:
                found.append((changed, load_army(path)))
            except BadInput as error:
                found.append((changed, (path, error)))
    return [each for _, each in sorted(found, key=lambda pair: -pair[0])]
