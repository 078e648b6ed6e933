"""Reads as much of a faulty scenario as can be read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.rulebook import Rulebook
from game.engine.scenario import PieceEntry
from game.files import rosters, schema, tables
from game.files.drafting import ground
from game.files.drafting.tree import Tables, id_of
from game.files.scenarios import Reader, read_colour


class Memory(NamedTuple):
    types: rosters.Entries
    units: dict[tuple[int, str, int, int], tuple[Tables, PieceEntry]]  # each table is held, so its id stays its own


class LenientReader(Reader):
    """Stands something in for a map or a side that cannot be read, so that the rest can be."""

    fewest_sides = 0

    def __init__(
        self,
        rules: Rulebook,
        head: schema.ScenarioTable,
        path: Path | None,
        pictures: Mapping[str, bytes],
        earlier: Memory | None,
    ) -> None:
        super().__init__(rules, head, path, pictures)
        self.memory, self._earlier = Memory(self.types, {}), earlier

    def _house_rules(self) -> tuple[Any, dict[str, dict[str, Any]]]:
        found = super()._house_rules()
        self._earlier = self._earlier if self._earlier and self._earlier.types == self.types else None
        return found

    def _unit(self, written: dict[str, Any], side: str, seat: int, number: int) -> PieceEntry:
        """An edit leaves most tables as they were, and those need not be read again."""
        known = id(written), side, seat, number
        if self._earlier and known in self._earlier.units:
            entry = self._earlier.units[known][1]
            self._claim(entry.id)
            if entry.picture:
                self._picture(entry.picture)
        else:
            entry = super()._unit(written, side, seat, number)
        self.memory.units[known] = written, entry
        return entry

    def _rows(self) -> tuple[str, ...]:
        return super()._rows() or ground.rows_of({"map": self.head.map})

    def _side_table(self, entry: dict[str, Any], rows: tuple[str, ...]) -> tuple[schema.SideTable, Any]:
        schemas, label = (schema.SideTable, self.rules.schema.side), f'side "{id_of(entry)}"'
        if "id" not in entry:
            return super()._side_table(entry, rows)
        with self.problems.about(label):
            super()._side_table(entry, rows)
        sound = tables.sound_fields(entry, *schemas)
        for field, check in (
            ("colour", lambda table: read_colour(table.colour)),
            ("zone", lambda t: self._zone(t, rows)),
        ):
            if field in sound:
                table, value = tables.read_shared(sound, *schemas)[0], sound.pop(field)
                with self.problems.about(label):
                    check(table)
                    sound[field] = value
        table, fields = tables.read_shared(sound, *schemas)
        return table, fields
