"""The game master's orders, where the table or a clash makes them differ. Each says whether it has dealt with one."""

from game.board.blocks import Based, blocks, cell_of
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Entered
from game.engine.orders import Order
from game.engine.state import Attached, Gone, Piece, Position, Strength, is_hero, name_of, round_of
from game.engine.world import Entity, World
from game.rules.core import overruling
from game.rules.core.deployment import deploying
from game.rules.core.overruling import Switch
from game.rules.fifth.creature import CONDITIONS
from game.rules.miniatures import morale, placing
from game.rules.miniatures.clash import blows, meeting
from game.rules.miniatures.clash import orders as clash_orders
from game.rules.miniatures.clash.state import Fighter, change, fighter, is_on
from game.rules.miniatures.components import Nerve, nerve


def _shaken(failures: int) -> Switch:
    def is_so(world: World, piece: Entity) -> bool:
        return min(2, nerve(world, piece).failures) == failures

    def turn(table: Table, piece: Entity, on: bool) -> None:
        world, own = table.world, nerve(table.world, piece)
        if on != is_so(world, piece):
            since = own.since if own.failures else round_of(world)
            world.put(piece, Nerve(failures * on, since * on, own.quarters, own.faced))

    return Switch(
        lambda world, piece: world.has(piece, Based) and not (is_hero(world, piece) or is_on(world)), is_so, turn
    )


def _condition(name: str) -> Switch:
    def turn(table: Table, piece: Entity, on: bool) -> None:
        others = (each for each in fighter(table.world, piece).suffers if each != name)
        change(table.world, piece, suffers=(*others, *[name] * on))

    return Switch(
        lambda world, piece: world.has(piece, Fighter), lambda world, piece: name in fighter(world, piece).suffers, turn
    )


SWITCHES = {"frightened": _shaken(1), "routed": _shaken(2)} | {
    name: _condition(name) for name in CONDITIONS if name != "frightened"
}


def _as_usual(order: Order) -> Order:
    """A structure goes to the square that holds the point."""
    return order.but(places=(cell_of(order.point),)) if order.point else order


def check(world: World, order: Order) -> bool:
    piece = order.piece or ""
    if is_on(world):
        if not piece:
            raise Refused("gm", "the clash must be settled first")
        if not (world.has(piece, Fighter) and world.has(piece, Position)):
            raise Refused("gm", f"{name_of(world, piece)} is not in the clash, which must be settled first")
        return False
    if order.verb != "move" or world.has(piece, Gone):
        return False
    if world.has(piece, Based):
        alone = world.fork()
        alone.remove(piece, Attached, Position)
        placing.require_room(alone, piece, placing.asked(alone, order), "gm")
    elif reason := overruling.no_room_to_build(world, piece, _as_usual(order).places[0]):
        raise Refused("gm", reason)
    return True


def carry_out(table: Table, order: Order) -> bool:
    world, piece = table.world, order.piece or ""
    removing = order.verb == "remove" or (order.name == "strength" and not order.number)
    if removing and is_on(world):
        blows.wound(table, piece, world.get(piece, Strength).now)
    elif removing:
        placing.remove(table, piece, "removed", "gm")
    elif order.verb != "move":
        return False
    elif is_on(world):
        world.update(piece, Position, at=order.places[0])
        table.emit(Entered(piece, order.places[0], "is put", rule="gm"))
    elif world.get(piece, Piece).kind == "structure":
        overruling.carry_out(table, _as_usual(order), 0)
    else:
        world.remove(piece, Attached)
        placing.set_down(world, piece, block := placing.asked(world, order))
        table.emit(Entered(piece, cell_of(block.centre), "is put", point=block.at, rule="gm"))
    return True


def settle(table: Table) -> None:
    """A unit made larger, or walled in, is shifted to where there is room."""
    world = table.world
    if is_on(world):
        clash_orders.carry_on(table)
    else:
        placing.make_room(table, list(blocks(world)))
    if not (deploying(world) or is_on(world)):
        for piece in blocks(world):
            morale.face_terrors(table, piece)
        table.then(meeting.look_for_clash)
