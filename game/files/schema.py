"""The fields of a scenario that are the same in every rulebook, and its limits."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from game.engine.scenario import Fields
from game.engine.state import Edge, Place

FORMAT = 1
LARGEST_MAP, MOST_SIDES, MOST_PIECES, MOST_ROUNDS = 200, 8, 2000, 1000

Name = Annotated[str, Meta(max_length=200)]
Round = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
Count = Annotated[int, Meta(ge=1)]
Span = Annotated[int, Meta(ge=1, le=LARGEST_MAP)]
Inches = Annotated[float, Meta(ge=0, le=2 * LARGEST_MAP)]
Tables = tuple[dict[str, Any], ...]


class ScenarioTable(Fields, frozen=True):
    rulebook: str
    map: dict[str, Any]
    side: Tables
    format: int = FORMAT
    name: Name | None = None
    briefing: Annotated[str, Meta(max_length=10_000)] = ""
    rounds: Round | None = None
    first: str | None = None
    house_rules: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    structure: Tables = ()
    objective: Tables = ()
    type: Tables = ()


class RosterTable(Fields, frozen=True):
    rulebook: str
    type: Tables
    format: int = FORMAT
    name: Name | None = None


class MapTable(Fields, frozen=True):
    terrain: str | None = None
    size: tuple[Span, Span] | None = None


class SideTable(Fields, frozen=True):
    id: Name
    name: Name | None = None
    colour: str | None = None
    edge: Edge | None = None
    team: Name | None = None
    zone: tuple[Place, Place] | None = None
    unit: Tables = ()


class LooksTable(Fields, frozen=True):
    name: Name | None = None
    figure: str | None = None
    picture: str | None = None


class _AnyUnitTable(LooksTable, frozen=True, kw_only=True):
    id: Name
    type: str | None = None
    strength: Count | None = None
    arrives: Round | None = None


class UnitTable(_AnyUnitTable, frozen=True, kw_only=True):
    at: Place | None = None


class OpenUnitTable(_AnyUnitTable, frozen=True, kw_only=True):
    at: tuple[Inches, Inches] | None = None


class StructureTable(Fields, frozen=True):
    id: Name
    side: str
    at: tuple[Place, ...]
    name: Name | None = None


class ObjectiveTable(Fields, frozen=True):
    kind: Literal["hold", "kill", "exit", "survive"]
    at: tuple[Place, ...] | None = None
    points: Count | None = None
    side: str | None = None
    piece: str | None = None
    edge: Edge | None = None
    count: Count | None = None


OBJECTIVE_FIELDS = {
    "hold": ("at", "points"),
    "kill": ("side", "piece"),
    "exit": ("side", "edge", "count"),
    "survive": ("side",),
}
