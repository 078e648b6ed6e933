"""An army apart from any battlefield: its pieces, with the types and portraits that they need."""

import copy
import re
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import msgspec

from game.engine.drafting import Drafting, Kind, Written
from game.engine.errors import BadInput
from game.engine.names import key
from game.engine.rulebook import Rulebook
from game.files import rosters, scenarios, schema
from game.files.hints import drafting, hints, local_fields
from game.files.scenarios import RESERVED
from game.files.tables import convert, fields_of, tidy
from game.rules import rulebook


def merged(base: Written, changes: Written) -> Written:
    """As a scenario's reader lays a piece over its type. What that would refuse is left for it to name."""
    try:
        return scenarios.merged(base, changes)
    except BadInput:
        return base | changes


def listing(value: Any) -> list[Written]:
    """The tables of a list, or a lone one, with their keys spelt as fields are."""
    return [tidy(each) for each in (value if isinstance(value, list) else [value]) if isinstance(each, Mapping)]


def unpictured(table: Written) -> Written:
    return {name: value for name, value in table.items() if name != "picture"}


def slug(name: str, usual: str) -> str:
    return "-".join(re.findall(r"\w+", key(name))[:3])[:40].strip("-") or usual


def free_id(wanted: str, taken: Iterable[str]) -> str:
    used, stem = {*map(key, taken), *RESERVED}, re.sub(r"-\d+$", "", wanted)
    return next(name for n in count(1) if key(name := f"{stem}-{n}" if n > 1 else wanted) not in used)


def free_name(wanted: str, taken: Iterable[str]) -> str:
    used, stem = set(map(key, taken)), re.sub(r" \d+$", "", wanted)
    return next(name for n in count(1) if key(name := f"{stem} {n}" if n > 1 else wanted) not in used)


def read_field(struct: type[msgspec.Struct], name: str, value: Any) -> Any:
    """One field's value, as a file's reader would take it."""
    known, kind = fields_of(struct)[name]
    return convert(name, value, known.type, kind)


def cleaned(table: Written, *schemas: type[msgspec.Struct]) -> Written:
    """The fields that can be read, each in its one plain spelling."""
    found = {}
    for struct in schemas:
        for name in fields_of(struct).keys() & table.keys():
            with suppress(BadInput):
                found[name] = msgspec.to_builtins(read_field(struct, name, table[name]))
    return found


@dataclass
class Army:
    rules: Rulebook
    side: Written = field(default_factory=dict)  # its name, its colour and the rulebook's fields for a side
    units: list[Written] = field(default_factory=list)
    types: rosters.Entries = field(default_factory=dict)  # its own, which come before the roster's
    house_rules: Written = field(default_factory=dict)  # that it is checked and priced under
    pictures: dict[str, bytes] = field(default_factory=dict)
    taken: frozenset[str] = frozenset()  # the other ids of the scenario that it is a side of
    _roster: rosters.Entries | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of_side(cls, tables: Mapping[str, Any], side: str, pictures: Mapping[str, bytes] | None = None) -> "Army":
        """A copy of one side of a scenario."""
        written = tidy(copy.deepcopy(tables))
        sides = listing(written.get("side"))
        own = next(each for each in sides if key(str(each.get("id"))) == key(side))
        others = (unit for each in sides if each is not own for unit in listing(each.get("unit")))
        taken = frozenset(str(each.get("id")) for each in (*sides, *others, *listing(written.get("structure"))))
        rules, units = rulebook(str(written["rulebook"])), listing(own.get("unit"))
        kept = {name: own[name] for name in ("name", "colour", *fields_of(rules.schema.side)) if name in own}
        types = {key(str(each.get("name"))): each for each in listing(written.get("type"))}
        return cls(rules, kept, units, types, tidy(written.get("house_rules", {})), dict(pictures or {}), taken)

    @property
    def name(self) -> str:
        return str(self.side.get("name") or "An army")

    @property
    def drafting(self) -> Drafting:
        return drafting(self.rules)

    @property
    def unit_schemas(self) -> tuple[type[msgspec.Struct], type[msgspec.Struct]]:
        return schema.OpenUnitTable if self.rules.grid == "table" else schema.UnitTable, self.rules.schema.unit

    @property
    def roster(self) -> rosters.Entries:
        return self._shared | self.types

    @property
    def _shared(self) -> rosters.Entries:
        if self._roster is None:
            self._roster = rosters.roster(self.rules)[0]
        return self._roster

    def on_offer(self) -> list[Written]:
        """The roster: the army's own types first, then the player's, and those of another rulebook last."""
        bundled = rosters.bundled(self.rules)
        lent = rosters.bundled(rulebook(self.rules.borrows)) if self.rules.borrows else {}
        ranked = sorted(
            self.roster.items(), key=lambda each: (each[0] not in self.types, each[0] in bundled, each[0] in lent)
        )
        return [entry for _, entry in ranked]

    def reread_roster(self) -> None:
        self._roster = None

    def copy(self) -> "Army":
        parts = copy.deepcopy((self.side, self.units, self.types, self.house_rules))
        return Army(self.rules, *parts, dict(self.pictures), self.taken, self._roster)

    def inherited(self, table: Written) -> Written:
        """What a piece has from its type."""
        name = key(str(table.get("type", "")))
        found = self.types.get(name) or self._shared.get(name, {})
        altered = self.house_rules.get("type")
        for written, changes in altered.items() if isinstance(altered, dict) else ():
            found = merged(found, changes) if key(written) == name and isinstance(changes, dict) else found
        return {field: value for field, value in found.items() if field != "name"}

    def whole(self, table: Written) -> Written:
        """A piece's fields with its type's, as far as they can be read."""
        return cleaned(merged(self.inherited(table), table), *self.unit_schemas)

    def kind(self, table: Written) -> Kind:
        return self.drafting.kind(self.whole(table))

    def title(self, table: Written) -> str:
        return str(table.get("name") or str(table.get("id", "")).replace("-", " ").title())

    @property
    def references(self) -> list[str]:
        """The fields by which one piece names another."""
        return [name for name, hint in hints(self.rules, self.rules.schema.unit).items() if hint.refers]

    def posts(self, table: Written) -> list[str]:
        """A piece's place in the chain of command, in a few words."""
        whole, found = self.whole(table), []
        for name, hint in hints(self.rules, self.rules.schema.unit).items():
            if hint.refers and name in whole:
                other = (unit for unit in self.units if key(str(unit.get("id"))) == key(whole[name]))
                found += [f"{hint.label} {self.title(unit)}" for unit in other]
            elif hint.only == "hero" and whole.get(name) is True:
                found.append(hint.label)
        return found

    def as_type(self, table: Written) -> Written:
        """A piece as an entry for a roster, under a name that is not yet in it."""
        whole = self.portable(unpictured(merged(self.inherited(table), table)), *self.unit_schemas)
        kept = {
            name: value
            for name, value in whole.items()
            if name not in ("id", "type", "strength", *self.references, *self.titles(whole))
        }
        return {"name": ""} | kept | {"name": free_name(self.title(table), self.roster)}

    def titles(self, table: Written) -> list[str]:
        """The flags that a piece has, of those that only one may."""
        return [
            name for name, hint in hints(self.rules, self.rules.schema.unit).items() if hint.sole and table.get(name)
        ]

    def promote(self, table: Written) -> None:
        """Takes a piece's titles from all the others."""
        for name in self.titles(table):
            for other in (unit for unit in self.units if unit is not table):
                other.pop(name, None)

    def portable(self, table: Written, *schemas: type[msgspec.Struct]) -> Written:
        """A table without what ties it to one battlefield."""
        local = local_fields(self.rules, *schemas)
        return {name: value for name, value in table.items() if name not in local}

    def christened(self, table: Written, name: str) -> Written:
        """A new piece, with an id and a name that no other has."""
        name = free_name(name, map(self.title, self.units))
        ids = (*self.taken, *(str(unit.get("id")) for unit in self.units))
        rest = {field: value for field, value in copy.deepcopy(table).items() if field not in ("id", "name")}
        return {"id": free_id(slug(name, "unit"), ids), "name": name} | rest

    def recruit(self, entry: Written) -> Written:
        """A new piece of a type."""
        table = {"type": entry["name"]}
        return self.christened(table | self.drafting.enrol(self.whole(table)), str(entry["name"]))

    def organise(self) -> None:
        """Mends the chain of command, after pieces have come or gone."""
        ids = {key(str(unit["id"])) for unit in self.units}
        for unit in self.units:
            for name in self.references:
                if name in unit and key(str(unit[name])) not in ids:
                    del unit[name]
        changes = self.drafting.organise([self.whole(unit) | {"id": unit["id"]} for unit in self.units])
        for unit in self.units:
            unit.update(changes.get(unit["id"], {}))

    def types_used(self) -> rosters.Entries:
        roster, names = self.roster, (key(str(unit.get("type", ""))) for unit in self.units)
        return {name: roster[name] for name in names if name in roster}

    def keep_picture(self, stem: str, content: bytes) -> str:
        """Returns its name, which no other picture has."""
        name = picture_name(stem, content)
        self.pictures[name] = content
        return name


def picture_name(stem: str, content: bytes) -> str:
    stem, suffix = re.sub(r"-[0-9a-f]{8}$", "", stem), "png" if content.startswith(b"\x89PNG") else "jpg"
    return f"{slug(stem, 'portrait')}-{zlib.crc32(content):08x}.{suffix}"
