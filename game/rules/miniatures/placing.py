"""Putting blocks on the table: from the scenario, in deployment, on arrival, and by the game master."""

from collections.abc import Iterable, Iterator

from game.board.blocks import Based, Block, blocks, cell_of, drawn_up, middle_of
from game.board.field import board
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
    name_of,
    round_of,
    teams,
)
from game.engine.world import Entity, World
from game.rules.core import deployment
from game.rules.core.pieces import put, take_off
from game.rules.miniatures.ground import in_the_way
from game.rules.miniatures.layout import Layout, in_zone, line_up, zone_bounds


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
    return Layout(world).nearest_room(piece, block)


def stand(world: World, units: Iterable[PieceEntry]) -> Iterator[str]:
    """Stands the pieces that the scenario places, and says which do not fit."""
    layout = Layout(world)
    for entry in (entry for entry in units if not world.has(entry.id, Attached)):
        block = drawn_up(world, entry.id).placed(entry.at or (0, 0))
        if entry.at and (obstacle := _misfit(layout, entry, block)):
            yield f'unit "{entry.id}": at {inches(entry.at)} it overlaps {obstacle}'
        elif entry.at and not entry.arrives:
            set_down(world, entry.id, block)
            layout.add(entry.id, block)
        else:
            world.put(entry.id, Based(*block[:4]))
            due = Reserve(entry.arrives, entry.at and cell_of(block.centre)) if entry.arrives else Undeployed()
            for piece in (entry.id, *attached_to(world, entry.id)):
                world.put(piece, due)


def _misfit(layout: Layout, entry: PieceEntry, block: Block) -> str | None:
    """Other units may have gone by the time that one arrives."""
    return in_the_way(layout.world, entry.id, block) if entry.arrives else layout.obstacle(entry.id, block)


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
    if block := nearest_room(table.world, piece, wanted):
        _deploy(table, piece, block)
    else:
        remove(table, piece, "withdrew", "deployment")


def place_all(table: Table, pieces: Iterable[Entity]) -> None:
    """Any that the zone has no room for go as near to its middle as they can."""
    world = table.world
    for piece, block in line_up(world, pieces).items():
        if block:
            _deploy(table, piece, block)
        else:
            left, top, right, bottom = zone_bounds(world, piece)
            place(table, piece, drawn_up(world, piece).centred(((left + right) / 2, (top + bottom) / 2)))


def _deploy(table: Table, piece: Entity, block: Block) -> None:
    world = table.world
    set_down(world, piece, block)
    world.put(piece, Provisional())
    for each in (piece, *attached_to(world, piece)):
        world.put(each, SeenBy((teams(world)[piece],)))
    table.emit(Entered(piece, cell_of(block.centre), "deploys", point=block.at, rule="deployment"))


def posts(world: World, piece: Entity, room: int = 0) -> Iterator[Block]:
    """Where it could be deployed with so much room round it, the middle of the front first."""
    return Layout(world).posts(piece, deployment.zone(world, world.get(piece, Piece).side), room)


def bring_on(table: Table) -> None:
    """Brings on the pieces that are due. One that finds no room waits."""
    world, layout = table.world, Layout(table.world)
    for piece, reserve in world.each(Reserve):
        if reserve.round <= round_of(world) and world.has(piece, Reserve) and not world.has(piece, Attached):
            edge, block = board(world).edge(world.get(world.get(piece, Piece).side, Side).edge), drawn_up(world, piece)
            wanted = block if reserve.at else block.centred(middle_of(edge[len(edge) // 2]))
            if there := layout.nearest_room(piece, wanted):
                set_down(world, piece, there)
                layout.add(piece, there)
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
        if (block := blocks(world).get(piece)) is None:
            continue
        if there := nearest_room(world, piece, block):
            set_down(world, piece, there)
        else:
            remove(table, piece, "withdrew", "table")
