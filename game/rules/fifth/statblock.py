"""A stat block as a roster or a scenario writes it. Lengths are in feet."""

from typing import Annotated, Literal

from msgspec import Meta

from game.engine.scenario import Fields

LONGEST_NOTES = 20_000

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Shape = Literal["cone", "line", "sphere", "cube", "target"]

# Two of the scores are called `str` and `int`, so the classes that have them name their types through these.
Words = Annotated[str, Meta(max_length=200)]
Notes = Annotated[str, Meta(max_length=LONGEST_NOTES)]
Score = Annotated[int, Meta(ge=0, le=50)]
Bonus = Annotated[int, Meta(ge=-20, le=50)]
Target = Annotated[int, Meta(ge=0, le=50)]  # a number that a d20 roll must reach
HitPoints = Annotated[int, Meta(ge=1, le=100_000)]
Feet = Annotated[int, Meta(ge=0, le=10_000)]
Uses = Annotated[int, Meta(ge=1, le=100)]


class Attack(Fields, frozen=True):
    """With `range` alone it is ranged, with `reach` too it is either, and with neither it reaches 5 feet."""

    name: Words
    bonus: Bonus
    damage: Words
    reach: Feet | None = None
    range: tuple[Feet, ...] = ()  # normal and long, or one number for both


class AreaAction(Fields, frozen=True):
    """A breath, a spell or healing."""

    name: Words
    shape: Shape
    size: Feet = 0  # a cone's or line's length, a sphere's radius, a cube's side
    range: Feet = 0  # 0 starts at its user; for a target, that is touch
    save: Words | None = None  # an ability, short or in full
    dc: Target | None = None
    damage: Words | None = None
    half: bool = False  # a passed save leaves half of the damage
    condition: Words | None = None
    heal: Words | None = None
    recharge: Words | None = None  # the lowest face of a d6 that brings it back: 5, or "5-6"
    uses: Uses | None = None


class Saves(Fields, frozen=True):
    str: Bonus | None = None
    dex: Bonus | None = None
    con: Bonus | None = None
    int: Bonus | None = None
    wis: Bonus | None = None
    cha: Bonus | None = None


class StatBlock(Fields, frozen=True):
    ac: Target
    hp: HitPoints
    hit_dice: Words = ""
    cr: Words = ""
    size: Size = "medium"
    kind: Words = ""  # the creature's type, such as "undead"
    speed: Feet = 30
    fly: Feet = 0
    str: Score = 10
    dex: Score = 10
    con: Score = 10
    int: Score = 10
    wis: Score = 10
    cha: Score = 10
    stealth: Bonus | None = None
    perception: Target | None = None  # passive
    saves: Saves = Saves()
    resist: tuple[Words, ...] = ()
    immune: tuple[Words, ...] = ()  # kinds of damage, and conditions
    vulnerable: tuple[Words, ...] = ()
    attacks: tuple[Attack, ...] = ()
    multiattack: tuple[Words, ...] = ()  # names of attacks; an "or" among them starts another choice
    areas: tuple[AreaAction, ...] = ()
    notes: Notes = ""
