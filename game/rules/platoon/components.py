"""This rulebook's components."""

from typing import Literal

import msgspec

from game.engine.state import Place
from game.engine.world import Component, Entity, component
from game.rules.platoon.fields import Calling, Form, Region, Size, Spell, State

Mode = Literal["stand", "march", "hustle", "charge", "disengage", "recover"]


@component("platoon.troops")
class Troops(Component, frozen=True):
    """The numbers of a unit or a hero, at the battle's scale."""

    form: Form
    move: tuple[int, int, int]
    ac: int
    hd: float
    morale: int
    saves: tuple[int, int, int, int]
    melee: tuple[int, int]  # attacks and throw
    missile: tuple[int, int] | None = None
    range: int = 0
    charge: int = 0
    spear: bool = False
    bow: bool = False
    undead: bool = False
    size: Size = "man-sized"
    headcount: int = 1
    points: float = 0

    @property
    def mounted(self) -> bool:
        return self.form in ("FM", "LM", "IM")

    @property
    def on_foot(self) -> bool:
        return self.form in ("FF", "LF", "IF")

    @property
    def formed(self) -> bool:
        return self.form in ("FF", "FM")

    @property
    def loose(self) -> bool:
        return self.form in ("LF", "LM")

    @property
    def irregular(self) -> bool:
        return self.form in ("IF", "IM")


@component("platoon.hero")
class Hero(Component, frozen=True):
    calling: Calling
    level: int
    dice: tuple[int, int, int]  # how many, of how many sides, plus what
    ld: int
    st: int
    mo: int
    independent: bool  # he qualifies to act alone
    fights: bool  # an officer of the basic rules, or a stand-in, does not


@component("platoon.commands")
class Commands(Component, frozen=True):
    """The hero is a commander."""


@component("platoon.division")
class Division(Component, frozen=True):
    commander: Entity


@component("platoon.host")
class Host(Component, frozen=True):
    """Of a side."""

    general: Entity
    fell: int | None = None  # the round in which the general was lost


@component("platoon.placing")
class Placing(Component, frozen=True):
    """During deployment."""

    order: tuple[Entity, ...]  # the sides, the one that is placing first
    pieces: tuple[Entity, ...]  # all that there were to place
    down: int  # how many divisions have been placed


@component("platoon.roll")
class Roll(Component, frozen=True):
    """Where a hero comes in the file, which is the order of the initiative rolls."""

    number: int


@component("platoon.phase")
class Phase(Component, frozen=True):
    order: tuple[Entity, ...]
    index: int
    points: int
    delayed: tuple[Entity, ...] = ()
    attacked: tuple[Entity, ...] = ()
    active: Entity | None = None
    latest: Entity | None = None  # the piece last taken up, even if it has finished
    begun: bool = False  # an order has been given in it

    @property
    def leader(self) -> Entity:
        return self.order[self.index]


@component("platoon.activation")
class Activation(Component, frozen=True):
    """What a piece has done in one round. That of an earlier round means nothing."""

    round: int
    begun: bool = False
    mode: Mode = "stand"
    moved: bool = False
    acted: bool = False
    done: bool = False


@component("platoon.disordered")
class Disordered(Component, frozen=True):
    pass


@component("platoon.wavering")
class Wavering(Component, frozen=True):
    pass


@component("platoon.fleeing")
class Fleeing(Component, frozen=True):
    since: int


@component("platoon.stance")
class Stance(Component, frozen=True):
    kind: Literal["ready", "defending"]


@component("platoon.hurt")
class Hurt(Component, frozen=True):
    """A hero took damage or failed a save in this round."""

    round: int


@component("platoon.exposed")
class Exposed(Component, frozen=True):
    """An attached hero has attacked or cast, or a flyer has swooped, and so can be struck until its next turn."""


@component("platoon.trail")
class Trail(Component, frozen=True):
    """The places that a piece has just entered, whose lasting areas have yet to act on it."""

    places: tuple[Place, ...]


class Effect(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    spell: str
    level: int
    source: Entity  # the caster, or the area that it lasts as long as
    first: int
    last: int | None
    state: State | None = None
    attack: int = 0
    morale: int = 0
    saves: int = 0
    fear_saves: int = 0
    disabled: int = 0


@component("platoon.effects")
class Effects(Component, frozen=True):
    effects: tuple[Effect, ...]


@component("platoon.book")
class Book(Component, frozen=True):
    """What a hero can still cast: once for each entry."""

    spells: tuple[Spell, ...]
    names: tuple[str, ...]  # of all that he began with, as orders write them
    resting: tuple[tuple[str, int], ...] = ()  # spells that repeat, each with the round in which it next can
    dug: int = 0  # hexes changed during deployment


@component("platoon.zone")
class Zone(Component, frozen=True):
    spell: str
    region: Region
    caster: Entity
    team: Entity
    level: int
    places: tuple[Place, ...]
    origin: Place
    leash: int = 0  # how far from its origin it can be driven
    concentration: bool = False
    veils: Entity | None = None


@component("platoon.touched")
class Touched(Component, frozen=True):
    """The pieces that a zone has acted on, or for the zone itself been moved, each with the round."""

    pieces: tuple[tuple[Entity, int], ...]


@component("platoon.casting")
class Working(Component, frozen=True):
    """The spell that a caster is in the middle of."""

    spell: Spell
