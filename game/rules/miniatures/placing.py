"""Putting blocks on the table: from the scenario, in deployment, on arrival, and by the game master."""

import math
from collections.abc import Iterable, Iterator

from game.board.blocks import CELL, Based, Block, blocks, cell_of, drawn_up, middle_of
from game.board.field import board
from game.board.rects import SKIN
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Entered
from game.engine.orders import Order, inches
from game.engine.scenario import PieceEntry
from game.engine.secrets import SeenBy
from game.engine.state import (
    INCH,
    Attached,
    Fate,
    Piece,
    Position,
    Provisional,
    Reserve,
    Side,
    Undeployed,
    attached_to,
    is_hero,
    name_of,
    round_of,
    teams,
)
from game.engine.world import Entity, World
from game.rules.core import deployment
from game.rules.core.pieces import put, take_off
from game.rules.miniatures.ground import Surroundings, in_the_way

ELBOW_ROOM = INCH  # between units that `end` deploys, if the zone allows


def set_down(world: World, piece: Entity, block: Block) -> None:
    world.put(piece, Based(*block[:4]))
    put(world, piece, cell_of(block.centre))


def asked(world: World, order: Order) -> Block:
    """Where an order to place a piece, or the game master's to move it, would have it stand."""
    block = drawn_up(world, order.piece or "")
    return (block if order.number is None else block._replace(heading=order.number % 360)).placed(order.point or (0, 0))


def require_room(world: World, piece: Entity, block: Block, rule: str) -> None:
    if obstacle := in_the_way(world, piece, block):
        raise Refused(rule, f"at {inches(block.at)} it would overlap {obstacle}")


def nearest_room(world: World, piece: Entity, block: Block) -> Block | None:
    """Ring by ring, half an inch apart close by and wider further out."""
    field, out = board(world), 0
    while out < CELL * max(field.width, field.height):
        step = max(INCH // 2, out // 400 * INCH // 2)
        around = Surroundings(world, piece, block.centre, out * 1.5 + block.radius)
        edge = range(-out, out + 1, step)
        ring = {shift for along in edge for side in (-out, out) for shift in ((along, side), (side, along))}
        for shift in sorted(ring, key=lambda shift: (math.hypot(*shift), shift)):
            if cell_of((there := block.slid(*shift)).centre) in field and not around.overlap(there):
                return there
        out += step
    return None


def stand(world: World, units: Iterable[PieceEntry]) -> Iterator[str]:
    """Stands the pieces that the scenario places, and says which do not fit."""
    empty = world.fork()
    for entry in (entry for entry in units if not world.has(entry.id, Attached)):
        block = drawn_up(world, entry.id).placed(entry.at or (0, 0))
        if entry.at and (obstacle := in_the_way(empty if entry.arrives else world, entry.id, block)):
            yield f'unit "{entry.id}": at {inches(entry.at)} it overlaps {obstacle}'
        elif entry.at and not entry.arrives:
            set_down(world, entry.id, block)
        else:
            world.put(entry.id, Based(*block[:4]))
            due = Reserve(entry.arrives, entry.at and cell_of(block.centre)) if entry.arrives else Undeployed()
            for piece in (entry.id, *attached_to(world, entry.id)):
                world.put(piece, due)


def zone_bounds(world: World, piece: Entity) -> tuple[int, int, int, int]:
    (left, top), (right, bottom) = world.get(world.get(piece, Piece).side, Side).zone
    return left * CELL, top * CELL, (right + 1) * CELL, (bottom + 1) * CELL


def in_zone(world: World, piece: Entity, block: Block) -> bool:
    (left, top, right, bottom), box = zone_bounds(world, piece), block.hull.bounds
    return left - SKIN <= box[0] and top - SKIN <= box[1] and box[2] <= right + SKIN and box[3] <= bottom + SKIN


def check_place(world: World, piece: Entity, block: Block) -> None:
    if not deployment.placeable(world, piece):
        raise Refused("deployment", f"{name_of(world, piece)} is not waiting to be deployed")
    if not in_zone(world, piece, block):
        left, top, right, bottom = zone_bounds(world, piece)
        bounds = f"{inches((left, top))} to {inches((right, bottom))}"
        raise Refused("deployment", f"it would be outside the deployment zone, which runs from {bounds}")
    require_room(world, piece, block, "deployment")


def place(table: Table, piece: Entity, wanted: Block) -> None:
    """In secret. An unseen enemy may have taken the place."""
    world = table.world
    if (block := nearest_room(world, piece, wanted)) is None:
        take_off(table, piece, "withdrew", "deployment")
        return
    set_down(world, piece, block)
    world.put(piece, Provisional())
    for each in (piece, *attached_to(world, piece)):
        world.put(each, SeenBy((teams(world)[piece],)))
    table.emit(Entered(piece, cell_of(block.centre), "deploys", point=block.at, rule="deployment"))


def posts(world: World, piece: Entity, room: int = 0) -> Iterator[Block]:
    """Where it could be deployed with so much room round it, the middle of the front first."""
    own, (left, top, right, bottom) = drawn_up(world, piece), zone_bounds(world, piece)
    middle, span = ((left + right) / 2, (top + bottom) / 2), max(right - left, bottom - top) / 2
    around = Surroundings(world, piece, middle, span + room)
    for cell in deployment.zone(world, world.get(piece, Piece).side):
        x1, y1, x2, y2 = (block := own.centred(middle_of(cell))).hull.bounds
        block = block.slid(max(left - x1, min(0, right - x2)), max(top - y1, min(0, bottom - y2)))
        shifts = ((0, 0), (room, 0), (-room, 0), (0, room), (0, -room)) if room else ((0, 0),)
        spaced = (block.slid(*shift) for shift in shifts)
        if in_zone(world, piece, block) and not any(around.overlap(at) for at in spaced if in_zone(world, piece, at)):
            yield block


def line_up(world: World, pieces: Iterable[Entity]) -> dict[Entity, Block | None]:
    """Places for some pieces of one side: the largest in the middle, and heroes last."""
    ranked = sorted(pieces, key=lambda piece: (is_hero(world, piece), -drawn_up(world, piece).stands))
    for room in (ELBOW_ROOM, 0):
        trial, found = world.fork(), dict[Entity, Block | None]()
        for piece in ranked:
            found[piece] = block = next(posts(trial, piece, room), None)
            if block is None:
                break
            set_down(trial, piece, block)
        else:
            break
    return dict.fromkeys(ranked) | found


def bring_on(table: Table) -> None:
    """Brings on the pieces that are due. One that finds no room waits."""
    world = table.world
    for piece, reserve in world.each(Reserve):
        if reserve.round <= round_of(world) and world.has(piece, Reserve) and not world.has(piece, Attached):
            edge, block = board(world).edge(world.get(world.get(piece, Piece).side, Side).edge), drawn_up(world, piece)
            if there := nearest_room(
                world, piece, block if reserve.at else block.centred(middle_of(edge[len(edge) // 2]))
            ):
                set_down(world, piece, there)
                table.emit(Entered(piece, cell_of(there.centre), "arrives", point=there.at, rule="arrival"))


def beside(world: World, hero: Entity, unit: Block) -> Block | None:
    """Where a hero stands when he leaves a unit: behind it, or as near as there is room."""
    wanted = Block(0, 0, unit.heading, 1, 1).centred(unit.hull.point(0, unit.hull.along + INCH // 2 + 2))
    alone = world.fork()
    alone.remove(hero, Attached, Position)
    return nearest_room(alone, hero, wanted)


def remove(table: Table, piece: Entity, fate: Fate, rule: str) -> None:
    """Takes a piece off the table. Its heroes are left standing where it was."""
    world, block = table.world, blocks(table.world).get(piece)
    heroes = attached_to(world, piece)
    if block:
        for hero in heroes:
            world.put(hero, Based(*Block(0, 0, block.heading, 1, 1).centred(block.centre)[:4]))
    take_off(table, piece, fate, rule)
    make_room(table, heroes)


def make_room(table: Table, pieces: Iterable[Entity]) -> None:
    """Shifts any of these that overlaps something."""
    world = table.world
    for piece in pieces:
        if (block := blocks(world).get(piece)) and (there := nearest_room(world, piece, block)):
            set_down(world, piece, there)
        elif block:
            remove(table, piece, "withdrew", "table")
