"""A scenario once it has been read and checked: what a rulebook sets a battle up from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from game.engine.state import Objective, Place, Side
from game.engine.world import Entity


class Fields(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table that people write. Its annotations are the schema that files are checked against."""


@dataclass(frozen=True)
class PieceEntry:
    id: Entity
    side: Entity
    name: str
    type: str
    at: Place | None  # for a unit on an open table, a Pin
    fields: Any  # of the rulebook's schema for a unit or a structure
    figure: str = ""
    picture: str | None = None
    strength: int | None = None
    arrives: int | None = None


@dataclass(frozen=True)
class SideEntry:
    id: Entity
    side: Side
    fields: Any  # of the rulebook's schema for a side
    whole: bool = True  # false while errors are being gathered, if one of its units could not be read


@dataclass(frozen=True)
class Scenario:
    name: str
    rulebook: str
    briefing: str
    rounds: int
    first: Entity | None
    house_rules: Any
    terrain: tuple[str, ...]
    sides: tuple[SideEntry, ...]
    units: tuple[PieceEntry, ...]
    structures: tuple[PieceEntry, ...]
    objectives: tuple[Objective, ...]
    catalogues: Mapping[str, Mapping[str, Any]]  # abilities, spells and the like, by the key of each name
    pictures: Mapping[str, bytes]
    source: Mapping[str, Any]  # the tables as written, with `--set` applied and the roster entries used
