"""The game master's orders."""

from game.board.field import Area, Footprint, board, structures_at, units_at
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Changed, Entered
from game.engine.orders import Form, Order, notation
from game.engine.state import Attached, Gone, Piece, Place, Strength, hostile, name_of
from game.engine.world import Entity, World
from game.rules.core.pieces import Barrier, put, require_room, take_off

FORMS = (
    Form("gm move PIECE PLACE STORY?", "gm move a 4,3"),
    Form("gm set PIECE NAME NUMBER", "gm set a strength 5", ("strength",)),
    Form("gm remove PIECE", "gm remove a"),
)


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
    elif order.verb == "set" and not (most := world.get(piece, Strength).most) >= (order.number or 0) >= 0:
        raise Refused("gm", f"the strength of {name_of(world, piece)} must be from 0 to {most}")


def carry_out(table: Table, order: Order, story: int) -> None:
    world, piece, number = table.world, order.piece or "", order.number or 0
    if order.verb == "move":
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
