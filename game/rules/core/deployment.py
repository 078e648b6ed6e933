"""Deployment, which unless a rulebook says otherwise is secret until every army is placed, and late arrivals."""

import math

from game.board.field import Spread, board, units_at
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Entered, RoundBegan
from game.engine.orders import notation
from game.engine.secrets import SeenBy
from game.engine.state import (
    Attached,
    Clock,
    Piece,
    Place,
    Provisional,
    Reserve,
    Side,
    Strength,
    Undeployed,
    armies,
    attached_to,
    is_hero,
    name_of,
    round_of,
    teams,
)
from game.engine.world import GAME, Component, Entity, World, component
from game.rules.core.pieces import Barrier, far_ends_first, nearest_room, obstacle, put, require_room, take_off

INWARD = {"north": (0, 1), "south": (0, -1), "west": (1, 0), "east": (-1, 0)}


@component("reviewing")
class Reviewing(Component, frozen=True):
    """The side's deployment stays open, even with every piece placed, until it says `end`."""


def deploying(world: World) -> bool:
    return round_of(world) == 0


def unplaced(world: World, side: Entity) -> list[Entity]:
    return [unit for unit in armies(world)[side] if world.has(unit, Undeployed) and not world.has(unit, Attached)]


def placeable(world: World, piece: Entity) -> bool:
    """A piece can be shifted about until the battle begins, unless the scenario put it there."""
    return (
        deploying(world)
        and not world.has(piece, Attached)
        and (world.has(piece, Undeployed) or world.has(piece, Provisional))
    )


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


def in_zone(world: World, piece: Entity, place: Place) -> bool:
    first, last = world.get(world.get(piece, Piece).side, Side).zone
    return all(first[0] <= x <= last[0] and first[1] <= y <= last[1] for x, y in far_ends_first(world, piece, place))


def check_place(world: World, barrier: Barrier, piece: Entity, place: Place) -> None:
    if not placeable(world, piece):
        raise Refused("deployment", f"{name_of(world, piece)} is not waiting to be deployed")
    require_room(world, barrier, piece, place, "deployment")
    first, last = world.get(world.get(piece, Piece).side, Side).zone
    if not in_zone(world, piece, place):
        bounds = f"{notation(first)} to {notation(last)}"
        raise Refused("deployment", f"{notation(place)} is outside the deployment zone, which runs from {bounds}")


def place(table: Table, barrier: Barrier, piece: Entity, wanted: Place, secret: bool, story: int = 0) -> None:
    world = table.world
    at = nearest_room(world, barrier, piece, wanted)  # an unseen enemy may have taken the place
    if at is None:
        take_off(table, piece, "withdrew", "deployment")
        return
    put(world, piece, at, story)
    if secret:
        world.put(piece, Provisional())
        for each in (piece, *attached_to(world, piece)):
            world.put(each, SeenBy((teams(world)[piece],)))
    table.emit(Entered(piece, at, "deploys", story, rule="deployment"))


def place_all(table: Table, barrier: Barrier, pieces: list[Entity], secret: bool) -> None:
    """Puts one side's pieces in a line, the strongest in the middle and lone heroes behind."""
    world = table.world
    places = zone(world, world.get(pieces[0], Piece).side)
    untried = iter(places)
    for piece in sorted(pieces, key=lambda piece: (is_hero(world, piece), -world.get(piece, Strength).now)):
        if is_hero(world, piece):
            untried = iter(sorted(places, key=lambda at: (at in units_at(world), board(world).distance(at, places[0]))))
        elif world.has(piece, Spread):  # it may fit where a larger one did not
            untried = iter(places)
        free = (at for at in untried if in_zone(world, piece, at) and not obstacle(world, barrier, piece, at))
        place(table, barrier, piece, next(free, places[0]), secret)


def open_round(table: Table, barrier: Barrier, rule: str) -> Entity | None:
    """Moves the clock on and brings on arrivals. Gives the side that goes first without a roll, if one does."""
    clock = table.world.get(GAME, Clock)
    table.world.update(GAME, Clock, round=clock.round + 1)
    table.emit(RoundBegan(clock.round + 1, rule=rule))
    bring_on(table, barrier)
    return clock.first if clock.round == 0 else None


def bring_on(table: Table, barrier: Barrier) -> None:
    """Brings on the pieces that are due. One that finds no room anywhere waits."""
    world = table.world
    for piece, reserve in world.each(Reserve):
        if reserve.round <= round_of(world) and not world.has(piece, Attached) and world.has(piece, Reserve):
            edge = board(world).edge(world.get(world.get(piece, Piece).side, Side).edge)
            if at := nearest_room(world, barrier, piece, reserve.at or edge[len(edge) // 2]):
                put(world, piece, at)
                table.emit(Entered(piece, at, "arrives", rule="arrival"))
