"""Bringing pieces on to the field and taking them off it."""

from collections.abc import Callable

from game.board.field import board, units_at
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Left
from game.engine.orders import notation
from game.engine.state import Fate, Gone, Pending, Place, Position, Reserve, Strength, Undeployed, name_of
from game.engine.world import Entity, World

Barrier = Callable[[World, Entity, Place], str | None]  # what keeps a piece off a place on the map, other units aside


def obstacle(world: World, barrier: Barrier, piece: Entity, place: Place) -> str | None:
    """Why a unit cannot stand at a place."""
    field = board(world)
    if place not in field:
        return f"{notation(place)} is off the map, which runs from 0,0 to {field.width - 1},{field.height - 1}"
    if (holder := units_at(world).get(place, piece)) != piece:
        return f"{notation(place)} is held by {name_of(world, holder)}"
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
    world.remove(piece, Position, Pending, Reserve, Undeployed)
    table.emit(Left(piece, fate, rule=rule))


def require_present(world: World, piece: Entity, rule: str) -> None:
    if world.has(piece, Gone):
        raise Refused(rule, f"{name_of(world, piece)} has left the battle")
    if not world.has(piece, Position):
        raise Refused(rule, f"{name_of(world, piece)} is not yet on the field")
