"""What a scenario may write for this rulebook. Rates and ranges are at company scale, as in the roster."""

from typing import Annotated, Literal

from msgspec import Meta

from game.engine.scenario import Fields
from game.engine.world import Component, component

Small = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=100)]
Signed = Annotated[int, Meta(ge=-100, le=100)]
Many = Annotated[int, Meta(ge=1, le=50_000)]
Rate = Annotated[int, Meta(ge=0, le=40)]
Share = Annotated[float, Meta(ge=0, le=1)]
Form = Literal["FF", "FM", "LF", "LM", "IF", "IM", "FL", "WM"]
Size = Literal["man-sized", "large", "huge", "gigantic", "colossal"]
Calling = Literal["fighter", "cleric", "mage", "monster"]
SaveKind = Literal["paralysis", "death", "blast", "spells"]
State = Literal["confused", "pinned", "stunned", "flying", "afraid"]


@component("platoon.rules")
class HouseRules(Component, frozen=True):
    """The house rules, then the numbers in the rules."""

    scale: Literal["platoon", "company"] = "platoon"
    retreat: Literal["2-1", "2-2", "1-1"] = "2-1"
    withdraw_limit: Literal["march", "hustle"] = "march"
    officers: Literal["heroes", "basic"] = "heroes"
    battle: Literal["pitched", "meeting", "assault"] | None = None  # an assault if one team holds fortifications
    charge_bonus: Signed = 2
    flank_bonus: Signed = 2
    rear_bonus: Signed = 4
    height_bonus: Signed = 1
    cover_penalty: Small = 2
    volley_penalty: Small = 2
    lob_penalty: Small = 4
    shelter_bonus: Small = 4
    outside_penalty: Small = 2
    waver_penalty: Small = 2
    disorder_ac: Small = 2
    defend_ac: Small = 2
    defend_shock: Small = 2
    half_shock: Small = 2
    flank_shock: Small = 2
    disorder_shock: Small = 1
    shortest_charge: Positive = 2
    break_share: Share = 1 / 3
    defeat_share: Share = 2 / 3


class Magic(Fields, frozen=True):
    """What a spell or an area does to one piece. Lists go by distance from the caster."""

    check: Literal["attack", "turning", "nerve"] | None = None  # a roll that must go the caster's way first
    most_hd: float = 1000
    under_hd: float = 1000
    spares_undead: bool = False
    harm: Literal["dmg", "loss", "disable"] | None = None
    amounts: tuple[Signed, ...] = (0,)
    per_level: Small = 0
    least: Small = 0
    most: Small = 100
    dice: tuple[Positive, Positive] | None = None  # how many, of how many sides
    divide: Positive = 1
    shares: tuple[Share, ...] = ()  # of its full strength, instead of an amount
    on_undead: Small | None = None
    on_large: tuple[Small, Small] | None = None  # from so many HD, this amount instead
    caps: tuple[Share, ...] = (1,)
    save: SaveKind | None = None
    save_over_hd: float = 0
    saved: Literal["nothing", "half", "one", "harm"] = "nothing"  # what is left after a successful save
    retreat: Small = 0
    state: State | None = None
    attack: Signed = 0
    morale: Signed = 0
    saves: Signed = 0
    fear_saves: Signed = 0
    reversed_on_enemies: bool = False
    rounds: Annotated[int, Meta(ge=0, le=1000)] = 0  # 0 is the whole battle
    rounds_per_level: Small = 0
    next_round: bool = False


class Design(Fields, frozen=True):
    """A kind of structure."""

    name: str
    title: str
    shape: str
    material: Literal["wood", "stone"]
    stories: Annotated[int, Meta(ge=1, le=6)]
    ac: Signed
    shp: Many
    room: Small = 0
    most: Small = 0
    pooled: bool = False
    hexes: Literal[1, 4] = 1
    walk: bool = False  # its first story is open to the courtyard
    roofed: bool = False  # its top bears any engine
    portal: Literal["door", "gate"] | None = None
    portal_shp: Many = 10
    engines: Small = 0  # room on each story kept for artillery
    crew: Small = 0  # the units that it takes to roll it
    ap: Small = 0
    pts: Small = 0


class Kit(Fields, frozen=True):
    name: str
    help: str
    least: Positive
    for_two: Positive
    heavy: bool = False
    reach: Small = 0  # in stories
    every: Small = 0  # rounds
    wood: str | None = None
    stone: str | None = None
    pts: Small = 1


Row = Annotated[tuple[Small, ...], Meta(min_length=1)]


class Havoc(Fields, frozen=True):
    name: str
    rows: tuple[Row, Row, Row, Row]


class Region(Fields, frozen=True):
    """A lasting area that a spell makes. A spell with several lets its caster choose by name."""

    look: str
    name: str = ""
    terrain: str | None = None  # a letter of the map
    for_friends: str | None = None  # the letter for the caster's team, if it differs
    illusion: bool = False
    opaque: bool = False
    solid_under_hd: float = 0
    stops_missiles: bool = False  # and spells
    blinds: bool = False  # its occupant cannot shoot or cast, and melees badly
    smothers: bool = False  # no shooting in or out
    wall: bool = False
    design: Design | None = None  # of each hex, if it is a structure
    proof: bool = False  # against Dispel Magic
    contact: Magic | None = None
    enemies_only: bool = False
    lingers: bool = False  # its contact also comes in each end phase
    aura: Small = 0  # those who move this near suffer the contact, once
    troops: tuple[Signed, Positive, Positive, Positive, Signed] | None = None  # AC, HD, uhp, attacks and throw
    drift: Literal["away", "steered", "driven"] | None = None
    speed: Small = 1
    ends_in_forest: bool = False
    strikes: tuple[Positive, Signed] | None = None  # attacks and throw, on the unit where it stops
    slows: bool = False
    sight: Small | None = None
    missiles: Signed = 0
    grounds: bool = False  # no missiles, and flyers are pinned
    clears: bool = False  # ends other weather and clouds
    weather: bool = False
    cloud: bool = False
    hides: bool = False


class Spell(Fields, frozen=True):
    name: str
    help: str
    shape: Literal["unit", "self", "spot", "blob", "line", "burst", "cone"]
    look: str
    kind: Literal["spell", "item", "innate", "worn"] = "spell"
    arcane: Small = 0  # its level on that list
    divine: Small = 0
    cost: Small = 0
    range: Small = 0
    size: Positive = 1
    grows_at: tuple[Positive, ...] = ()  # the levels at which it gains a hex
    on: Literal["any", "land", "empty", "forest", "water", "friends", "unthreatened", "undead"] = "any"
    effect: Magic | None = None
    regions: tuple[Region, ...] = ()
    ends: Literal["magic", "darkness", "swarm", "wall"] | None = None
    concentration: bool = False
    repeats: Annotated[int, Meta(ge=0, le=1000)] = 0  # it can be used again after so many rounds
    at_setup: Small = 0  # how many hexes it may change during deployment
    initiative: Small = 0  # while an enemy officer is within it


class SideFields(Fields, frozen=True):
    siege_damage: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    equipment: dict[str, Annotated[int, Meta(ge=0)]] | None = None  # the pieces of each kit that it has, if limited


class UnitFields(Fields, frozen=True):
    """The columns of the roster. Those left out are derived where the rules say how."""

    hero: bool = False
    facing: Literal["n", "ne", "se", "s", "sw", "nw"] | None = None
    commander: str | None = None
    form: Form | None = None
    move: tuple[Rate, Rate, Rate] | None = None
    ac: Signed | None = None
    save: str | None = None
    size: Size = "man-sized"
    race: str | None = None
    pts: Annotated[float, Meta(ge=0, le=10_000)] | None = None
    damage: str | None = None
    attacks: Positive = 1  # that one creature makes
    missile: str | None = None
    range: Small = 0
    bow: bool = False
    story: Positive | None = None
    kit: tuple[str, ...] = ()
    reload: Small | None = None  # makes it artillery, whose rates and ranges are at platoon scale
    least_range: Small = 1
    havoc: str = "ballista"
    wood: str | None = None
    stone: str | None = None
    lobs: bool = False
    portable: bool = False
    headcount: Many | None = None
    troops: Many | None = None
    hd: str | float | None = None
    uhp: Annotated[int, Meta(ge=1, le=1000)] | None = None
    ml: Signed = 0
    undead: bool = False
    melee: str | None = None
    spear: bool = False
    charge: Small = 0
    general: bool = False
    attached: str | None = None
    calling: Calling | None = None
    role: Literal["npc", "pc", "henchman"] = "npc"
    level: Positive | None = None
    hp: Annotated[int, Meta(ge=1, le=1000)] | None = None
    throw: Signed | None = None
    dice: str | None = None
    atk: Positive | None = None
    ld: Positive = 4
    st: Signed = 0
    mo: Signed = 0
    beastman: bool = False
    slots: tuple[Small, ...] = ()
    spells: tuple[str, ...] = ()
    items: tuple[str, ...] = ()


class StructureFields(Fields, frozen=True):
    type: Literal[
        "low-wall",
        "gatehouse",
        "barbican",
        "keep",
        "siege-tower",
        "palisade-10",
        "palisade-20",
        "rampart-10",
        "rampart-20",
        "round-tower-30x20",
        "round-tower-40x20",
        "round-tower-40x30",
        "round-tower-60x30",
        "square-tower-40",
        "square-tower-60",
        "stone-wall-10",
        "stone-wall-20",
        "stone-wall-30",
        "stone-wall-40",
        "stone-wall-60",
    ]
    shp: tuple[Annotated[int, Meta(ge=0)], ...] = ()
    breaches: tuple[Positive, ...] = ()
