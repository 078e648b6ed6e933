"""The game master's orders that change the position."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from game.board.field import FIELD, Area, Footprint, Map, board, footprint, pieces_at, structures_at, units_at
from game.board.terrain import TERRAIN
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Changed, Entered, Overruled
from game.engine.names import counted, key
from game.engine.orders import Form, Order, notation
from game.engine.state import (
    BEARINGS,
    Attached,
    Gone,
    Piece,
    Place,
    Position,
    Strength,
    hostile,
    name_of,
    place_of,
    story_of,
)
from game.engine.world import Component, Entity, World
from game.rules.core.pieces import Barrier, put, require_room, take_off

LETTERS = {key(terrain.name): letter for letter, terrain in TERRAIN.items()}
TERRAIN_FORM = Form("gm terrain NAME PLACE PLACE*", "gm terrain forest 4,3 5,3", tuple(LETTERS), "terrain")
FORMS = (
    Form("gm move PIECE PLACE STORY? FACING?", "gm move a 4,3", facings=tuple(BEARINGS)),
    Form("gm set PIECE NAME NUMBER", "gm set a strength 5", ("strength",)),
    Form("gm remove PIECE", "gm remove a"),
    Form("gm reveal PIECE?", "gm reveal a"),
    Form("gm add ANYONE PLACE STORY? FIELDS", "gm add red 4,3 ogre"),
    Form("gm build ANYONE PLACE FIELDS", "gm build blue 4,3 low-wall"),
    TERRAIN_FORM,
)


class Switch(NamedTuple):
    """A status that the game master can turn on and off."""

    fits: Callable[[World, Entity], bool]
    is_on: Callable[[World, Entity], bool]
    turn: Callable[[Table, Entity, bool], None]


def marker(mark: Callable[[World], Component], fits: Callable[[World, Entity], bool]) -> Switch:
    """For a status that is one component."""

    def turn(table: Table, piece: Entity, on: bool) -> None:
        world = table.world
        world.put(piece, mark(world)) if on else world.remove(piece, type(mark(world)))

    return Switch(fits, lambda world, piece: world.has(piece, type(mark(world))), turn)


def status_form(switches: Mapping[str, Switch]) -> Form:
    example = f"gm set a {next(iter(switches))} on"
    return Form("gm set PIECE NAME CHOICE", example, (*switches,), "status", ("on", "off"))


def no_room_to_build(world: World, structure: Entity, place: Place) -> str | None:
    if place not in board(world):
        return f"{notation(place)} is off the map"
    if place in board(world).impassable:
        return f"{notation(place)} is {board(world).terrain(place).name.lower()}, where nothing can be built"
    if (other := structures_at(world).get(place, structure)) != structure:
        return f'{notation(place)} already has the structure "{other}"'
    if (unit := units_at(world).get(place)) and hostile(world, unit, structure):
        return f"{notation(place)} is held by an enemy, {name_of(world, unit)}"
    return None


def check(world: World, barrier: Barrier, order: Order) -> None:
    piece = order.piece or ""
    if order.verb == "terrain":
        return _check_terrain(world, barrier, order)
    if world.has(piece, Gone):
        raise Refused("gm", f"{name_of(world, piece)} has left the battle")
    if order.verb == "move" and (
        world.has(piece, Area) or len((world.find(piece, Footprint) or Footprint(())).places) > 1
    ):
        raise Refused("gm", f"{name_of(world, piece)} covers several places; remove it instead")
    if order.verb == "move" and world.get(piece, Piece).kind != "structure":
        require_room(world, barrier, piece, order.places[0], "gm")
    elif order.verb == "move" and (reason := no_room_to_build(world, piece, order.places[0])):
        raise Refused("gm", reason)
    elif order.name == "strength" and not (most := world.get(piece, Strength).most) >= (order.number or 0) >= 0:
        raise Refused("gm", f"the strength of {name_of(world, piece)} must be from 0 to {most}")
    return None


def _lay_terrain(world: World, order: Order) -> None:
    rows = list(map(list, world.get(FIELD, Map).rows))
    for column, row in order.places:
        rows[row][column] = LETTERS[order.name or ""]
    world.update(FIELD, Map, rows=tuple(map("".join, rows)))


def _check_terrain(world: World, barrier: Barrier, order: Order) -> None:
    if beyond := next((place for place in order.places if place not in board(world)), None):
        raise Refused("gm", f"{notation(beyond)} is off the map")
    _lay_terrain(after := world.fork(), order)
    for place in order.places:
        for piece in (each for each in pieces_at(world, place) if not story_of(world, each)):
            if world.get(piece, Piece).kind == "structure":
                barred = place in board(after).impassable
            else:
                at = place_of(world, piece)
                barred = bool(barrier(after, piece, at)) and not barrier(world, piece, at)
            if barred:
                raise Refused("gm", f"{name_of(world, piece)} could not stand there; move it first")


def build(table: Table, structure: Entity) -> None:
    """Tells of a new structure, unless it does not fit."""
    world, without = table.world, table.world.fork()
    without.remove(structure, Position)
    for place in footprint(world, structure):
        if reason := no_room_to_build(without, structure, place):
            raise Refused("gm", reason)
        if world.has(structure, Footprint) and (others := pieces_at(without, place)):
            raise Refused("gm", f"{notation(place)} is held by {name_of(world, others[0])}")
    table.emit(Entered(structure, place_of(world, structure), "is built", rule="gm"))


def carry_out(table: Table, order: Order, story: int) -> None:
    world, piece, number = table.world, order.piece or "", order.number or 0
    if order.verb == "terrain":
        _lay_terrain(world, order)
        places = tuple(dict.fromkeys(order.places))
        where = notation(places[0]) if len(places) == 1 else counted(len(places), "place")
        table.emit(Overruled(None, f"{board(world).terrain(places[0]).name} at {where}", places, rule="gm"))
    elif order.verb == "move":
        world.remove(piece, Attached)
        put(world, piece, order.places[0], story)
        table.emit(Entered(piece, order.places[0], "is put", story, rule="gm"))
    elif order.verb == "remove" or number == 0:
        take_off(table, piece, "removed", "gm")
    else:
        strength = world.get(piece, Strength)
        world.update(piece, Strength, now=number, full=max(number, strength.full))
        if number != strength.now:
            table.emit(Changed(piece, number - strength.now, rule="gm"))
