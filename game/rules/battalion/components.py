"""This rulebook's components."""

from game.engine.world import Component, Entity, component
from game.rules.battalion.fields import Ability, Effect, WallType


@component("battalion.army")
class Army(Component, frozen=True):
    pro: int
    tec: int
    mag: int
    initiative: int


@component("battalion.leader")
class Leader(Component, frozen=True):
    name: str
    rank: str
    abilities: tuple[Ability, ...]


@component("battalion.wall")
class Wall(Component, frozen=True):
    type: WallType
    dc: int


@component("battalion.activation")
class Activation(Component, frozen=True):
    """What a battalion has spent in one round. That of an earlier round means nothing."""

    round: int
    moved: bool = False
    attacks: int = 0
    extra: int = 0  # attacks gained by Way of the Shadows
    action: bool = False  # the whole action went on an ability
    bonus: Effect | None = None
    done: bool = False


@component("battalion.active")
class Active(Component, frozen=True):
    """The battalion in mid-activation, and those it has attacked that have yet to be asked to answer."""

    piece: Entity
    provoked: tuple[Entity, ...] = ()


@component("battalion.reacted")
class Reacted(Component, frozen=True):
    round: int


@component("battalion.ledger")
class Ledger(Component, frozen=True):
    """One battalion's account of the round so far."""

    opening: int  # the units that it began the round with
    fallen: int  # units lost in earlier rounds and not yet restored
    recruited: int = 0


@component("battalion.uses")
class Uses(Component, frozen=True):
    abilities: tuple[str, ...]  # one entry for each use of an ability with limited uses


@component("battalion.unseen")
class Unseen(Component, frozen=True):
    """Has Way of the Shadows, has not been seen, and has yet to attack."""
