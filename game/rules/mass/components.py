"""This rulebook's components, and the simplest questions about them."""

import msgspec

from game.engine.state import Aloft, Clock, Position, Strength, round_of
from game.engine.world import GAME, Component, Entity, World, component, derived
from game.rules.fifth.creature import Creature
from game.rules.mass.fields import Formation, HouseRules

FEET = 30  # to a square


@component("mass.stats")
class Stats(Component, frozen=True):
    creature: Creature
    seat: int  # its place in the file


@component("mass.formed")
class Formed(Component, frozen=True):
    formation: Formation


@component("mass.initiative")
class Initiative(Component, frozen=True):
    score: int


@component("mass.slot")
class Slot(Component, frozen=True):
    """Where the round has got to. The side that is to act has the `Turn`."""

    count: int  # the initiative whose turn it is
    active: Entity | None = None  # once the side has chosen who goes
    freed: tuple[Entity, ...] = ()  # uniques who have just detached, and may go now


@component("mass.spent")
class Spent(Component, frozen=True):
    """What a piece has done in one round. That of an earlier round means nothing."""

    round: int
    steps: int = 0
    acted: bool = False
    dashed: bool = False
    disengaged: bool = False
    reacted: bool = False
    joined: bool = False  # a unique has attached
    woken: bool = False  # its recharge has been rolled
    done: bool = False


@component("mass.dodging")
class Dodging(Component, frozen=True):
    pass


@component("mass.hiding")
class Hiding(Component, frozen=True):
    """The teams that it is not hidden from are in its `SeenBy`."""


@component("mass.surprised")
class Surprised(Component, frozen=True):
    pass


class Condition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    source: Entity
    squares: tuple[int, ...]  # by their number in the unit
    last: int  # the round whose turn it lasts through


@component("mass.conditions")
class Conditions(Component, frozen=True):
    conditions: tuple[Condition, ...]


@component("mass.used")
class Used(Component, frozen=True):
    """An entry for each use of an area action that has not come back."""

    names: tuple[str, ...]


def house(world: World) -> HouseRules:
    return world.get(GAME, HouseRules)


def stats(world: World, piece: Entity) -> Creature:
    return world.get(piece, Stats).creature


@derived(Clock)
def _unspent(world: World) -> Spent:
    return Spent(round_of(world))


def spent(world: World, piece: Entity) -> Spent:
    known, fresh = world.table(Spent).get(piece), _unspent(world)
    return known if known and known.round == fresh.round else fresh


def spend(world: World, piece: Entity, **fields: object) -> None:
    world.put(piece, msgspec.structs.replace(spent(world, piece), **fields))


def altitude(world: World, piece: Entity) -> int:
    return aloft.height if (aloft := world.find(piece, Aloft)) else 0


def is_up(world: World, piece: Entity) -> bool:
    """On the field, and not down."""
    return world.has(piece, Position) and world.get(piece, Strength).now > 0


def conditions(world: World, piece: Entity) -> tuple[Condition, ...]:
    return known.conditions if (known := world.find(piece, Conditions)) else ()


def suffers(world: World, piece: Entity, square: int | None = None) -> set[str]:
    """The conditions on one of its squares, or on any."""
    if not world.has(piece, Conditions):
        return set()
    return {each.name for each in conditions(world, piece) if square is None or square in each.squares}
