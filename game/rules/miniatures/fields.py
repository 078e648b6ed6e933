"""What a scenario may write for this rulebook."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.engine.errors import BadInput, concerning
from game.engine.names import key
from game.engine.scenario import Fields
from game.engine.world import Component, component
from game.rules.fifth.creature import Creature, creature
from game.rules.fifth.statblock import Bonus, HitPoints, Notes, StatBlock, Target, Uses, Words
from game.rules.miniatures.statline import EXAMPLE, HP_A_DIE, Line, converted, plain_attack, read_line

MOST_STANDS, MOST_SPELLS = 200, 20
USUAL_SPEED = StatBlock(ac=0, hp=1).speed
Stands = Annotated[int, Meta(ge=1, le=MOST_STANDS)]
Points = Annotated[int, Meta(ge=0, le=10_000)]
Degrees = Annotated[int, Meta(ge=-360, le=360)]
Small = Annotated[int, Meta(ge=0, le=30)]
Hits = Annotated[int, Meta(ge=0, le=100)]


@component("miniatures.rules")
class HouseRules(Component, frozen=True):
    """The house rules, then the numbers in the rules."""

    ties_hit: bool = False
    carry_hits: bool = True
    rally_range: Points = 10
    morale_dc: Small = 10
    rally_dc: Small = 10
    cover_bonus: Small = 2
    gate_ac: Small = 15
    gate_hits: Annotated[int, Meta(ge=2, le=10_000)] = 30
    clash_rounds: Annotated[int, Meta(ge=1, le=100)] = 10


class SideFields(Fields, frozen=True):
    pass


class Spell(Fields, frozen=True):
    """Its range and size are in points."""

    name: Words
    template: Literal["circle", "cone", "line"]
    size: Annotated[int, Meta(ge=1, le=1000)]  # a circle's radius, or a cone's or line's length
    range: Points = 0  # to the middle of a circle; cones and lines start at the caster
    dc: Target | None = None
    hits: Hits = 0
    uses: Uses = 1
    morale: bool = False

    def __post_init__(self) -> None:
        if not key(self.name):
            raise BadInput("its name is empty")
        if self.morale == bool(self.hits):
            raise BadInput("give it either hits or morale = true")
        if self.hits and self.dc is None:
            raise BadInput("dc is missing")


class UnitFields(StatBlock, frozen=True):
    """A stat line, a stat block, or both. What is not given is worked out from the other."""

    ac: Target = 0
    hp: HitPoints = 0
    stats: Notes | None = None
    stands: Stands | None = None
    files: Stands | None = None
    facing: Degrees | None = None
    range: Points = 0
    save: Bonus = 0
    hero: bool = False
    general: bool = False
    intimidation: Bonus | None = None
    persuasion: Bonus | None = None
    attached: Words | None = None
    spells: tuple[Spell, ...] = ()

    def __post_init__(self) -> None:
        if self.stats is None and not (self.ac and self.hp):
            raise BadInput(f'stats is missing; give a line such as "{EXAMPLE}", or a type')
        names = [key(spell.name) for spell in self.spells]
        if len(names) > MOST_SPELLS or len(set(names)) < len(names):
            raise BadInput(f"it may have up to {MOST_SPELLS} spells, each with a name of its own")
        profile(self)


class StructureFields(Fields, frozen=True):
    type: Literal["low-wall", "high-wall", "gate"]


def is_hero(fields: UnitFields) -> bool:
    return fields.hero or fields.general


def profile(fields: UnitFields) -> tuple[Line, Creature]:
    """How it fights on the table, and how in a clash."""
    if fields.stats is None:
        return converted(own := creature(fields)), own
    with concerning("stats"):
        line = read_line(fields.stats)
    filled = msgspec.structs.replace(
        StatBlock(**{name: getattr(fields, name) for name in StatBlock.__struct_fields__}),
        ac=fields.ac or line.ac,
        hp=fields.hp or HP_A_DIE * line.hd,
        speed=fields.speed if (fields.ac and fields.hp) or fields.speed != USUAL_SPEED else line.mv,
        attacks=fields.attacks or (plain_attack(line),),
    )
    return line, creature(filled)
