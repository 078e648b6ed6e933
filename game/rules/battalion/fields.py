"""What a scenario may write for this rulebook."""

from typing import Annotated, Literal

from msgspec import Meta

from game.engine.scenario import Fields
from game.engine.world import Component, component

Small = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=100)]
Signed = Annotated[int, Meta(ge=-100, le=100)]
WallType = Literal["low-wall", "high-wall", "gate"]
Trait = Literal["sure-footed", "counter-advantage", "careful", "ambush"]
Effect = Literal["breach-advantage", "attack-advantage", "fortify", "recruit", "restore", "barrage", "entangle"]


@component("battalion.rules")
class HouseRules(Component, frozen=True):
    """The two house rules, then every number in the rules."""

    minimum_attacks: Annotated[int, Meta(ge=0, le=1)] = 0
    results: Literal["end-of-round", "at-once"] = "end-of-round"
    speed: Positive = 3
    most_units: Positive = 10
    units_per_attack: Positive = 3
    modifier_limit: Small = 3
    base_ac: Small = 12
    wall_ac: Small = 2
    hit_loss: Small = 1
    critical_loss: Small = 2
    fumble_loss: Small = 1
    counter_miss_loss: Small = 1
    counter_fumble_loss: Small = 2
    low_wall_dc: Small = 10
    gate_dc: Small = 12
    high_wall_dc: Small = 15
    sight_range: Small = 4
    levels_per_point: Positive = 5
    cost_growth: Annotated[float, Meta(ge=1, le=2)] = 1.12


class Ability(Fields, frozen=True):
    """A leader's ability: standing bonuses, a trait, or an effect that takes an action."""

    name: str
    cost: Small
    help: str
    icon: str = "star"
    ac: Signed = 0
    pro: Signed = 0
    tec: Signed = 0
    mag: Signed = 0
    speed: Signed = 0
    trait: Trait | None = None
    effect: Effect | None = None
    takes: Literal["bonus", "action"] = "bonus"
    amount: Small = 0
    range: tuple[Small, Small] = (0, 0)
    uses: Literal["pro", "tec", "mag"] | None = None  # the modifier that gives its uses in a battle
    worth: Small = 0  # in units, added to the battalion's cost


class LeaderFields(Fields, frozen=True):
    name: str = "The leader"
    level: Annotated[int, Meta(ge=0, le=1000)] | None = None
    cr: Annotated[float, Meta(ge=0, le=1000)] | None = None
    abilities: tuple[str, ...] = ()


class SideFields(Fields, frozen=True):
    pro: int = 0
    tec: int = 0
    mag: int = 0
    initiative: Signed = 0


class UnitFields(Fields, frozen=True):
    units: int
    leader: LeaderFields | None = None


class StructureFields(Fields, frozen=True):
    type: WallType
    dc: Small | None = None
