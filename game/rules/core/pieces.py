"""Bringing pieces on to the field and taking them off it."""

from collections.abc import Callable, Iterator
from itertools import chain

from game.board.field import Spread, board, footprint, occupants
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Left
from game.engine.orders import notation
from game.engine.state import (
    Aloft,
    Attached,
    Fate,
    Gone,
    Pending,
    Place,
    Position,
    Reserve,
    Strength,
    Undeployed,
    attached_to,
    hostile,
    is_hero,
    name_of,
)
from game.engine.world import Entity, World

Barrier = Callable[[World, Entity, Place], str | None]  # what keeps a piece off a place on the map, other units aside


def can_share(world: World, one: Entity, other: Entity) -> bool:
    return (is_hero(world, one) or is_hero(world, other)) and not hostile(world, one, other)


def far_ends_first(world: World, piece: Entity, place: Place) -> Iterator[Place]:
    """The places that a piece would fill, some twice, in an order that soon shows when a large one does not fit."""
    if (spread := world.find(piece, Spread)) is None:
        return iter(footprint(world, piece, place))
    offsets = chain(spread.offsets[:1], spread.offsets[-1:], spread.offsets)
    return ((place[0] + dx, place[1] + dy) for dx, dy in offsets)


def put(world: World, piece: Entity, place: Place, story: int = 0) -> None:
    """Stands a piece, and the heroes attached to it, at a place."""
    for each in (piece, *attached_to(world, piece)):
        world.remove(each, Reserve, Undeployed)
        world.put(each, Position(place, story=story))


def obstacle(world: World, barrier: Barrier, piece: Entity, place: Place) -> str | None:
    """Why a unit cannot stand at a place."""
    field = board(world)
    if place not in field:
        return f"{notation(place)} is off the map, which runs from 0,0 to {field.width - 1},{field.height - 1}"
    for other in () if world.has(piece, Aloft) else occupants(world, (place, 0)):
        if other != piece and not can_share(world, piece, other):
            return f"{notation(place)} is held by {name_of(world, other)}"
    return barrier(world, piece, place)


def require_room(world: World, barrier: Barrier, piece: Entity, place: Place, rule: str) -> None:
    if reason := obstacle(world, barrier, piece, place):
        raise Refused(rule, reason)


def nearest_room(world: World, barrier: Barrier, piece: Entity, place: Place) -> Place | None:
    return next((near for near in board(world).outward(place) if not obstacle(world, barrier, piece, near)), None)


def take_off(table: Table, piece: Entity, fate: Fate, rule: str) -> None:
    world = table.world
    position = world.find(piece, Position)
    world.put(piece, Gone(fate, world.get(piece, Strength).now, position.at if position else None))
    world.update(piece, Strength, now=0)
    world.remove(piece, Position, Pending, Reserve, Undeployed, Attached)
    table.emit(Left(piece, fate, rule=rule))
    for hero in attached_to(world, piece):
        if fate == "exited" or not world.has(hero, Position):
            take_off(table, hero, fate, rule)
        world.remove(hero, Attached)


def require_present(world: World, piece: Entity, rule: str) -> None:
    if world.has(piece, Gone):
        raise Refused(rule, f"{name_of(world, piece)} has left the battle")
    if not world.has(piece, Position):
        raise Refused(rule, f"{name_of(world, piece)} is not yet on the field")
