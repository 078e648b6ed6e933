"""Where a battalion can go, and going there."""

from collections.abc import Iterator

from game.board.field import Feature, Map, board, structures_at, units_at
from game.board.paths import search, trace
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Moved
from game.engine.names import counted
from game.engine.orders import notation
from game.engine.state import Place, Position, hostile, name_of, place_of, teams
from game.engine.world import Entity, World, derived
from game.rules.battalion.profile import profile
from game.rules.core.objectives import leave_if_at_exit
from game.rules.core.pieces import require_room


@derived(Map, Feature)
def rough_ground(world: World) -> frozenset[Place]:
    return board(world).difficult | {made.at for made in world.table(Feature).values() if not made.pending}


def hindering(world: World, battalion: Entity) -> frozenset[Place]:
    return frozenset() if "sure-footed" in profile(world, battalion).traits else rough_ground(world)


def barrier(world: World, battalion: Entity, place: Place) -> str | None:
    if place in board(world).impassable:
        return f"{notation(place)} is {board(world).terrain(place).name.lower()}, which is impassable"
    if (wall := structures_at(world).get(place)) and hostile(world, wall, battalion):
        return f"{notation(place)} is an enemy wall, closed until it is breached"
    return None


def _explore(world: World, battalion: Entity) -> tuple[dict[Place, int], dict[Place, Place]]:
    field, units, walls, team = board(world), units_at(world), structures_at(world), teams(world)
    speed, rough, own = profile(world, battalion).speed, hindering(world, battalion), team[battalion]
    neighbours, impassable = field.neighbours, field.impassable

    def steps(place: Place, spent: int) -> Iterator[tuple[Place, int]]:
        for other in neighbours[place]:
            holder = units.get(other) or walls.get(other)
            if other not in impassable and (holder is None or team[holder] == own):
                yield other, speed if place in rough or other in rough else spent + 1

    return search([place_of(world, battalion)], steps, speed)


def reach(world: World, battalion: Entity) -> list[Place]:
    units = units_at(world)
    return [place for place in _explore(world, battalion)[0] if place not in units]


def route(world: World, battalion: Entity, place: Place) -> tuple[Place, ...]:
    return trace(_explore(world, battalion)[1], place)


def check_move(world: World, battalion: Entity, place: Place) -> None:
    start, name = place_of(world, battalion), name_of(world, battalion)
    if place == start:
        raise Refused("move", f"{name} is already at {notation(place)}")
    require_room(world, barrier, battalion, place, "move")
    if place not in _explore(world, battalion)[0]:
        far, speed = board(world).distance(start, place), profile(world, battalion).speed
        if far > speed:
            raise Refused("move", f"{notation(place)} is {far} hexes away, and {name} moves {counted(speed, 'hex')}")
        why = "a step into or out of difficult terrain ends a move, and enemies block the way"
        raise Refused("move", f"{name} cannot reach {notation(place)}: {why}")


def move(table: Table, battalion: Entity, place: Place) -> None:
    table.emit(Moved(battalion, route(table.world, battalion, place), rule="move"))
    table.world.put(battalion, Position(place))
    leave_if_at_exit(table, battalion)
