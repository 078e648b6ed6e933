"""What a scenario may write for this rulebook."""

from typing import Annotated, Literal

from msgspec import Meta

from game.engine.scenario import Fields
from game.engine.world import Component, component
from game.rules.fifth.creature import creature
from game.rules.fifth.statblock import StatBlock, Words

MOST_TROOPS, HIGHEST = 50_000, 20
Formation = Literal["line", "column", "box"]
Small = Annotated[int, Meta(ge=0, le=30)]
Troops = Annotated[int, Meta(ge=1, le=MOST_TROOPS)]
Altitude = Annotated[int, Meta(ge=0, le=HIGHEST)]


@component("mass.rules")
class HouseRules(Component, frozen=True):
    """The house rules, then the numbers in the rules."""

    density: Literal["table", "25-per-square"] = "table"
    miss_damage: Literal["average", "half-average", "none"] = "average"
    collective: Small = 11
    cover_bonus: Small = 2
    gate_ac: Small = 15
    gate_hp: Annotated[int, Meta(ge=2, le=100_000)] = 500


class SideFields(Fields, frozen=True):
    pass


class UnitFields(StatBlock, frozen=True):
    troops: Troops | None = None
    unique: bool = False
    formation: Formation = "box"
    facing: Literal["n", "e", "s", "w"] | None = None
    altitude: Altitude = 0
    hidden: bool = False
    attached: Words | None = None

    def __post_init__(self) -> None:
        creature(self)


class StructureFields(Fields, frozen=True):
    type: Literal["low-wall", "high-wall", "gate"]
