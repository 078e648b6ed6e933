"""The components of a siege."""

import msgspec

from game.engine.state import Place, Spot
from game.engine.world import Component, Entity, component
from game.rules.platoon.fields import Design, Kit

Dice = tuple[int, int, int]  # how many, of how many sides, plus what


@component("platoon.fort")
class Fort(Component, frozen=True):
    design: Design


class Block(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One hex of a structure."""

    at: Place
    shp: tuple[int, ...]  # of each story that still stands
    gaps: tuple[int, ...] = ()  # the stories breached before the assault
    falls: tuple[tuple[int, int], ...] = ()  # stories, each with the round at whose end it collapses


@component("platoon.fabric")
class Fabric(Component, frozen=True):
    blocks: tuple[Block, ...]


@component("platoon.engine")
class Engine(Component, frozen=True):
    reload: int
    least_range: int
    havoc: tuple[tuple[int, ...], ...]
    wood: Dice | None
    stone: Dice | None
    lobs: bool
    portable: bool
    tokens: int = 0


@component("platoon.gear")
class Gear(Component, frozen=True):
    kits: tuple[Kit, ...]
    rests: int = 0  # the round in which it can next be used
    raised: Spot | None = None  # where its ladders reach


@component("platoon.assault")
class Assault(Component, frozen=True):
    defender: Entity  # a team


@component("platoon.sapping")
class Sapping(Component, frozen=True):
    """Of a side: the breaches that it has yet to place."""

    left: int
