"""Reads a scenario, and says everything that is wrong with it."""

import copy
import dataclasses
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from game.engine.errors import BadInput, Problems, concerning
from game.engine.names import key, match
from game.engine.orders import LONGEST_NAME, notation
from game.engine.rulebook import Rulebook
from game.engine.scenario import PieceEntry, Scenario, SideEntry
from game.engine.state import DRAW, INCH, Edge, Objective, Side
from game.files import overrides, rosters, schema, tables
from game.files.maps import read_map, usual_zone
from game.files.reading import LARGEST_TEXT, read_bytes, read_toml
from game.rules import rulebook

COLOURS = {
    "red": "#c9392c",
    "blue": "#2f72d0",
    "purple": "#8a4fc0",
    "gold": "#d69a1c",
    "green": "#1f8f6a",
    "black": "#4a4f5e",
    "orange": "#e06a1c",
    "pink": "#d2568f",
    "yellow": "#d8b820",
    "white": "#b9bcc4",
    "grey": "#7b828f",
}
EDGES: tuple[Edge, ...] = ("south", "north", "west", "east")
USUAL_FIGURES = (
    ("orcs", "orc-spears"),
    ("spearmen", "swordsmen"),
    ("skeletons", "skeleton-spears"),
    ("dwarves",),
    ("elves",),
)
NO_UNITS = "it has no units; add a [[side.unit]]"
RESERVED = ("gm", "end", "pass", "concede", DRAW)


def load_scenario(path: Path, settings: Iterable[str] = ()) -> Scenario:
    with concerning(path):
        return read_scenario(read_toml(path), settings, path)


def read_scenario(
    written: Mapping[str, Any],
    settings: Iterable[str] = (),
    path: Path | None = None,
    pictures: Mapping[str, bytes] | None = None,
    judged: bool = True,
) -> Scenario:
    """A scenario from its tables. Unless `judged`, it may break the rules.

    Pictures that are not among those given are looked for beside `path`.
    """
    source = tables.tidy(copy.deepcopy(written))
    rosters.check_format(source)
    if settings and "rulebook" in source:
        overrides.apply(source, rulebook(str(source["rulebook"])), settings)
    head = tables.read(source, schema.ScenarioTable)
    reader = Reader(rulebook(head.rulebook), head, path, pictures or {})
    with reader.problems as problems:
        scenario = reader.scenario(source)
        problems.found += reader.rules.problems(scenario) if judged else ()
    return scenario


@cache
def _bundled(rules: Rulebook, kind: str) -> dict[str, Any]:
    struct = rules.schema.catalogues[kind]
    return {name: tables.read(entry, struct) for name, entry in rosters.catalogue(rules, kind).items()}


def read_picture(name: str, scenario: Path | None) -> bytes:
    with concerning(f'picture "{name}"'):
        content = read_bytes(picture_path(name, scenario), LARGEST_TEXT)
        if not content.startswith((b"\x89PNG", b"\xff\xd8\xff")):
            raise BadInput("it is not a PNG or JPEG")
    return content


def picture_path(name: str, scenario: Path | None) -> Path:
    folder = scenario.resolve().parent if scenario else None
    file = folder and "\0" not in name and (folder / name.replace("\\", "/")).resolve()
    if not (folder and file and file.is_relative_to(folder)):
        raise BadInput("it must be in or below the scenario's folder")
    return file


def _label(kind: str, entry: Mapping[str, Any], number: int) -> str:
    return f'{kind} "{entry["id"]}"' if "id" in entry else f"{kind} {number}"


def merged(base: Mapping[str, Any], changes: Any) -> dict[str, Any]:
    """One table over another. A table within it, such as a leader, is merged too."""
    whole = tables.tidy(base)
    for name, value in tables.tidy(changes).items():
        nested = isinstance(value, dict) and isinstance(whole.get(name), dict)
        whole[name] = merged(whole[name], value) if nested else value
    return whole


class Reader:
    """Reads all that it can, and gathers the problems of the rest."""

    fewest_sides = 2

    def __init__(
        self, rules: Rulebook, head: schema.ScenarioTable, path: Path | None, pictures: Mapping[str, bytes]
    ) -> None:
        self.rules, self.head, self.path, self.given_pictures = rules, head, path, pictures
        self.problems = Problems()
        self.ids: dict[str, str] = {}
        self.side_ids: list[str] = []
        self.pictures: dict[str, bytes] = {}
        self.types, self.unreadable_rosters = rosters.roster(rules)
        self.types_used: rosters.Entries = {}
        self.units: list[PieceEntry] = []
        self.unzoned: dict[str, int] = {}  # the sides that give no zone, each with its number of units

    def scenario(self, source: dict[str, Any]) -> Scenario:
        head, problems = self.head, self.problems
        self._check_size()
        with problems.about():
            self.types |= rosters.read_types(self.rules, head.type)
        self.house_rules, catalogues = self._house_rules()
        rows = self._rows()
        sides = self._sides(rows)
        structures = self._structures(catalogues)
        team = {side.id: side.side.team for side in sides}
        held = [dataclasses.replace(each, side=team.get(each.side, each.side)) for each in structures]
        sides = [self._zoned(side, rows, held) for side in sides]
        first = None
        with problems.about("first"):
            first = head.first and match("side", head.first, self.side_ids)
        known = {side.id for side in sides}
        return Scenario(
            name=head.name or (self.path.stem if self.path else "A battle"),
            rulebook=self.rules.name,
            briefing=head.briefing.strip(),
            rounds=head.rounds or self.rules.usual_rounds(self.house_rules, held),
            first=first,
            house_rules=self.house_rules,
            terrain=rows or ("." * schema.LARGEST_MAP,) * schema.LARGEST_MAP,
            sides=tuple(sides),
            units=tuple(unit for unit in self.units if unit.side in known),
            structures=tuple(wall for wall in structures if wall.side in known),
            objectives=self._objectives(),
            catalogues=catalogues,
            pictures=self.pictures,
            source=source | {"type": list(self.types_used.values())},
        )

    def _rows(self) -> tuple[str, ...]:
        with self.problems.about("map"):
            return read_map(self.head.map)
        return ()

    def _check_size(self) -> None:
        if not self.fewest_sides <= len(self.head.side) <= schema.MOST_SIDES:
            raise BadInput(f"a battle needs from 2 to {schema.MOST_SIDES} sides, and this has {len(self.head.side)}")
        lists = [side.get("unit") for side in self.head.side]
        pieces = sum(len(units) for units in lists if isinstance(units, list))
        for structure in self.head.structure:
            run = structure.get("at")
            pieces += len(run) if isinstance(run, list) and run and not isinstance(run[0], int) else 1
        if pieces > schema.MOST_PIECES:
            raise BadInput(f"it has {pieces:,} pieces; the limit is {schema.MOST_PIECES:,}")

    def _house_rules(self) -> tuple[Any, dict[str, dict[str, Any]]]:
        """`[house_rules]` also holds changes to the roster and the catalogues, as in `ability.meteor.cost = 2`."""
        books, written = self.rules.schema.catalogues, {}
        with self.problems.about("house_rules"):
            written = tables.tidy(self.head.house_rules)
        entries = {kind: dict(rosters.catalogue(self.rules, kind)) for kind in books} | {"type": self.types}
        for kind, known in entries.items():
            with self.problems.about("house_rules"):
                for name, changes in tables.tidy(written.pop(kind, {})).items():
                    entry = key(match(kind, name, (each["name"] for each in known.values())))
                    with concerning(f'{kind} "{name}"'):
                        changed = merged(known[entry], changes)
                        tables.read_shared(changed, *([books[kind]] if kind in books else self._type_schemas()))
                    known[entry] = changed
        house_rules = self.rules.schema.house_rules()
        with self.problems.about("house_rules"):
            house_rules = tables.read(written, self.rules.schema.house_rules)
        return house_rules, {kind: self._catalogue(kind, entries[kind]) for kind in books}

    def _catalogue(self, kind: str, entries: Mapping[str, Any]) -> dict[str, Any]:
        """Only the entries that house rules have changed are read afresh."""
        usual, struct = rosters.catalogue(self.rules, kind), self.rules.schema.catalogues[kind]
        changed = {name: tables.read(entry, struct) for name, entry in entries.items() if entry is not usual[name]}
        return _bundled(self.rules, kind) | changed

    def _type_schemas(self) -> list[Any]:
        return [schema.LooksTable, self.rules.schema.unit]

    def _claim(self, written: object) -> str:
        name = str(written).strip()
        if not re.fullmatch(r"[\w'’ -]+", name) or not key(name).strip("-") or len(name.split()) > LONGEST_NAME:
            raise BadInput("an id is a few words of letters, digits, spaces and hyphens")
        if key(name) in RESERVED:
            raise BadInput(f'"{name}" is a word of the orders; choose another id')
        if key(name) in self.ids:
            raise BadInput(f'the id is already taken by "{self.ids[key(name)]}"; each side and piece needs its own')
        self.ids[key(name)] = name
        return name

    def _sides(self, rows: tuple[str, ...]) -> list[SideEntry]:
        sides: list[SideEntry] = []
        banners: dict[str, str] = {}
        asked_for = {key(str(entry.get(field))) for entry in self.head.side for field in ("id", "colour")}
        spare = (name for name in sorted(COLOURS, key=lambda name: name in asked_for))
        for seat, entry in enumerate(self.head.side):
            with self.problems.about(_label("side", entry, seat + 1)):
                entry = tables.tidy(entry)
                name = self._claim(entry["id"]) if "id" in entry else ""
                self.side_ids += [name] if name else []
                units = entry.get("unit", [])
                for number, unit in enumerate(units if isinstance(units, list) else [units], 1):
                    if isinstance(unit, dict):
                        with self.problems.about(
                            _label("unit", unit, number) + f' of side "{name}"' * ("id" not in unit)
                        ):
                            self.units.append(self._unit(unit, name, seat, number))
                table, fields = self._side_table(entry, rows)
                edge = table.edge or EDGES[seat % len(EDGES)]
                zone = self._zone(table, rows)
                self.unzoned |= {name: len(table.unit)} if rows and table.zone is None else {}
                colour = read_colour(table.colour or (name if key(name) in COLOURS else next(spare)))
                team = banners.setdefault(key(table.team or name), name)
                title = table.name or name.replace("-", " ").title()
                whole = 0 < sum(unit.side == name for unit in self.units) == len(table.unit)
                sides.append(SideEntry(name, Side(title, colour, team, seat, edge, zone), fields, whole))
        if len(sides) == len(self.head.side) and len(banners) < 2:
            self.problems.found.append("every side is in the same team, so there is nobody to fight")
        return sides

    def _side_table(self, entry: dict[str, Any], rows: tuple[str, ...]) -> tuple[schema.SideTable, Any]:
        table, fields = tables.read_shared(entry, schema.SideTable, self.rules.schema.side)
        if not table.unit:
            raise BadInput(NO_UNITS)
        return table, fields

    def _zoned(self, entry: SideEntry, rows: tuple[str, ...], structures: list[PieceEntry]) -> SideEntry:
        if entry.id not in self.unzoned:
            return entry
        fixed = self.rules.zone(self.house_rules, entry.side.team, structures)
        zone = usual_zone(rows, entry.side.edge, self.unzoned[entry.id], fixed)
        return dataclasses.replace(entry, side=msgspec.structs.replace(entry.side, zone=zone))

    def _zone(self, table: schema.SideTable, rows: tuple[str, ...]) -> Any:
        if not rows or table.zone is None:
            return (0, 0), (schema.LARGEST_MAP - 1, schema.LARGEST_MAP - 1)
        for corner in table.zone:
            if not (0 <= corner[0] < len(rows[0]) and 0 <= corner[1] < len(rows)):
                raise BadInput(
                    f"zone: {notation(corner)} is off the map, which ends at {len(rows[0]) - 1},{len(rows) - 1}"
                )
        return tuple(zip(*map(sorted, zip(*table.zone, strict=True)), strict=True))

    def _unit(self, written: dict[str, Any], side: str, seat: int, number: int) -> PieceEntry:
        entry, kind = tables.tidy(written), ""
        name = self._claim(entry["id"]) if "id" in entry else ""
        if "type" in entry:
            if key(str(entry["type"])) not in self.types:
                self.problems.found += self.unreadable_rosters
            found = self.types[match("type", str(entry["type"]), self.types)]
            self.types_used[key(str(found["name"]))], kind = found, str(found["name"])
            entry = merged({field: value for field, value in found.items() if field != "name"}, entry)
        measured = self.rules.grid == "table"
        common = schema.OpenUnitTable if measured else schema.UnitTable
        table, fields = tables.read_shared(entry, common, self.rules.schema.unit)
        at = (round(table.at[0] * INCH), round(table.at[1] * INCH)) if measured and table.at else table.at
        usual = USUAL_FIGURES[seat % len(USUAL_FIGURES)]
        figure = match(
            "figure",
            table.figure or self.rules.figure(fields, table.name or name) or usual[number % len(usual)],
            rosters.figures(),
        )
        by_id = name.replace("-", " ").title() if len(name) > 3 else f"{kind or self.rules.unit_word.title()} {name}"
        picture = table.picture and self._picture(table.picture)
        return PieceEntry(
            name, side, table.name or by_id, key(kind), at, fields, figure, picture, table.strength, table.arrives
        )

    def _picture(self, name: str) -> str:
        if name not in self.pictures:
            content = self.given_pictures.get(name) or read_picture(name, self.path)
            if sum(map(len, self.pictures.values())) + len(content) > 10 * LARGEST_TEXT:
                raise BadInput(f'picture "{name}": the pictures come to more than the limit of 50 MB')
            self.pictures[name] = content
        return name

    def _structures(self, catalogues: Mapping[str, Mapping[str, Any]]) -> list[PieceEntry]:
        found = []
        for number, entry in enumerate(self.head.structure, 1):
            with self.problems.about(_label("structure", entry, number)):
                table, fields = tables.read_shared(entry, schema.StructureTable, self.rules.schema.structure)
                side, written = match("side", table.side, self.side_ids), tables.tidy(entry)["at"]
                if not table.at:
                    raise BadInput("at has no places")
                is_run = isinstance(written, list) and not isinstance(written[0], int)
                name = table.name or fields.type.replace("-", " ").capitalize()
                for index, at in enumerate(table.at, 1):
                    piece = f"{table.id}-{index}" if is_run else table.id
                    whole = PieceEntry(piece.strip(), side, name, fields.type, at, fields, fields.type)
                    for part in self.rules.parts(whole, bool(table.name), catalogues):
                        self._claim(part.id)
                        found.append(part)
        return found

    def _objectives(self) -> tuple[Objective, ...]:
        found = []
        for number, entry in enumerate(self.head.objective, 1):
            with self.problems.about(f"objective {number}"):
                table = tables.read(entry, schema.ObjectiveTable)
                needed = schema.OBJECTIVE_FIELDS[table.kind]
                given = {name: getattr(table, name) for name in table.__struct_fields__[1:] if getattr(table, name)}
                if set(given) != set(needed):
                    raise BadInput(f'a "{table.kind}" objective takes {" and ".join(needed)}, and nothing else')
                if table.side:
                    given["side"] = match("side", table.side, self.side_ids)
                if table.piece:
                    given["piece"] = match("piece", table.piece, set(self.ids.values()) - set(self.side_ids))
                if table.at:
                    given["at"] = tuple(dict.fromkeys(table.at))
                found.append(Objective(table.kind, **given))
        return tuple(found)


def read_colour(written: str) -> str:
    if digits := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", written.strip().lower()):
        return "#" + (digits[1] if len(digits[1]) == 6 else "".join(digit * 2 for digit in digits[1]))
    return COLOURS[match("colour", written.lower().replace("gray", "grey"), COLOURS)]
