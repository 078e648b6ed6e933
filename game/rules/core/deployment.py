"""Deployment, which is secret until every army is placed, and late arrivals."""

import math

from game.board.field import board
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Entered
from game.engine.orders import notation
from game.engine.secrets import SeenBy
from game.engine.state import (
    Piece,
    Place,
    Position,
    Reserve,
    Side,
    Strength,
    Turn,
    Undeployed,
    armies,
    fighting,
    name_of,
    round_of,
    teams,
)
from game.engine.world import GAME, Entity, World
from game.rules.core.pieces import Barrier, nearest_room, obstacle, require_room

INWARD = {"north": (0, 1), "south": (0, -1), "west": (1, 0), "east": (-1, 0)}


def deploying(world: World) -> bool:
    return round_of(world) == 0


def unplaced(world: World, side: Entity) -> list[Entity]:
    return [unit for unit in armies(world)[side] if world.has(unit, Undeployed)]


def placeable(world: World, piece: Entity) -> bool:
    """A piece can be shifted about until the battle begins, unless the scenario put it there."""
    return deploying(world) and (world.has(piece, Undeployed) or world.has(piece, SeenBy))


def zone(world: World, side: Entity) -> list[Place]:
    """A side's deployment zone, in the order that it is best filled: the middle of the front first."""
    own, field = world.get(side, Side), board(world)
    (left, top), (right, bottom) = own.zone
    places = [(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]
    dx, dy = INWARD[own.edge]
    centres = [field.centre(place) for place in places]
    middle = sum(x for x, _ in centres) / len(places), sum(y for _, y in centres) / len(places)
    front = max(column * dx + row * dy for column, row in places)

    def rank(place: Place) -> tuple[float, int]:
        x, y = field.centre(place)
        across = (x - middle[0]) * dy + (y - middle[1]) * dx
        return round(abs(across) + 6 * (front - place[0] * dx - place[1] * dy), 6), int(math.copysign(1, across))

    return sorted(places, key=rank)


def check_place(world: World, barrier: Barrier, piece: Entity, place: Place) -> None:
    if not placeable(world, piece):
        raise Refused("deployment", f"{name_of(world, piece)} is not waiting to be deployed")
    require_room(world, barrier, piece, place, "deployment")
    first, last = world.get(world.get(piece, Piece).side, Side).zone
    if not all(first[axis] <= place[axis] <= last[axis] for axis in (0, 1)):
        bounds = f"{notation(first)} to {notation(last)}"
        raise Refused("deployment", f"{notation(place)} is outside the deployment zone, which runs from {bounds}")


def place(table: Table, barrier: Barrier, piece: Entity, wanted: Place) -> None:
    world = table.world
    at = nearest_room(world, barrier, piece, wanted)  # an unseen enemy may have taken the place
    assert at is not None
    world.remove(piece, Undeployed)
    world.put(piece, Position(at))
    world.put(piece, SeenBy((teams(world)[piece],)))
    table.emit(Entered(piece, at, "deploys", rule="deployment"))


def place_the_rest(table: Table, barrier: Barrier, side: Entity) -> None:
    world = table.world
    places = zone(world, side)
    untried = iter(places)
    for unit in sorted(unplaced(world, side), key=lambda unit: -world.get(unit, Strength).now):
        place(table, barrier, unit, next((at for at in untried if not obstacle(world, barrier, unit, at)), places[0]))


def carry_on(table: Table) -> bool:
    """Hands the turn to the first side with pieces to place. False once there is none, and all stand revealed."""
    world = table.world
    for side in fighting(world):
        if unplaced(world, side):
            world.put(GAME, Turn(side))
            return True
    for piece, _ in world.each(SeenBy):
        world.remove(piece, SeenBy)
    return False


def bring_on(table: Table, barrier: Barrier) -> None:
    """Brings on the pieces that are due. One that finds no room anywhere waits."""
    world = table.world
    for piece, reserve in world.each(Reserve):
        if reserve.round <= round_of(world):
            edge = board(world).edge(world.get(world.get(piece, Piece).side, Side).edge)
            if at := nearest_room(world, barrier, piece, reserve.at or edge[len(edge) // 2]):
                world.remove(piece, Reserve)
                world.put(piece, Position(at))
                table.emit(Entered(piece, at, "arrives", rule="arrival"))
