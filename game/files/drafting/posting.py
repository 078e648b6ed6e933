"""Stands every piece of a draft somewhere: also those that do not fit, that come later, or that a player deploys."""

from collections.abc import Callable
from functools import lru_cache, partial

from game.board.blocks import CELL, Based, Block, blocks, cell_of, cells_under, drawn_up, middle_of
from game.board.field import FIELD, Map, board, footprint, structures_at
from game.engine.scenario import Scenario
from game.engine.state import Attached, Grid, Piece, Place, Position, Reserve, Side, Undeployed, attached_to
from game.engine.world import Entity, World
from game.rules.core import deployment

OVERFLOW = 20  # places


def stand(world: World, piece: Entity, at: Place | Block, story: int = 0) -> None:
    """Whatever the rules say."""
    if isinstance(at, Block):
        world.put(piece, Based(*at[:4]))
        at = cell_of(at.centre)
    field = board(world)
    for each in (piece, *attached_to(world, piece)):
        world.put(
            each, Position((max(0, min(field.width - 1, at[0])), max(0, min(field.height - 1, at[1]))), story=story)
        )


def show_all(world: World, scenario: Scenario, drawable: Callable[[Entity], bool]) -> None:
    waiting, field = list[Entity](), board(world)
    for entry in scenario.units:
        world.remove(entry.id, Reserve, Undeployed)
        if world.has(entry.id, Position) or world.has(entry.id, Attached):
            continue
        if entry.at is None:
            waiting.append(entry.id)
        elif world.has(entry.id, Based):
            stand(world, entry.id, drawn_up(world, entry.id).placed(entry.at))
        elif entry.at in field:
            stand(world, entry.id, entry.at)
    _line_up(world, waiting)
    for entry in scenario.units:
        if world.has(entry.id, Position) and not drawable(entry.id):
            for each in (entry.id, *attached_to(world, entry.id)):
                world.remove(each, Position)


@lru_cache(maxsize=16)
def _posts(grid: Grid, size: tuple[int, int], side: Side) -> list[Place]:
    """Its zone and the ground about that, the best last."""
    world = World()
    world.put(FIELD, Map(grid, ("." * size[0],) * size[1]))
    world.put("", side)
    zone, field = deployment.zone(world, ""), board(world)
    return [*zone, *sorted(field.within(zone[0], OVERFLOW), key=partial(field.distance, zone[0]))][::-1]


def _line_up(world: World, waiting: list[Entity]) -> None:
    """In their zones as far as there is room, and then as near to them as there is."""
    field = board(world)
    if not waiting:
        return
    taken = {*structures_at(world), *(at for block in blocks(world).values() for at in _cells(block))}
    taken.update(at for piece in world.table(Position) for at in footprint(world, piece))
    untried: dict[object, list[Place]] = {}
    for piece in waiting:
        side = world.get(world.get(piece, Piece).side, Side)
        posts, origin = _posts(field.kind, (field.width, field.height), side), (0, 0)
        block = drawn_up(world, piece).centred(middle_of(origin)) if world.has(piece, Based) else None
        shape = tuple(sorted(_cells(block))) if block else footprint(world, piece, origin)
        left = untried[side, shape] = untried[side, shape] if (side, shape) in untried else list(posts)
        while left:
            x, y = left.pop()
            filled = [(x + dx, y + dy) for dx, dy in shape]
            if all(at in field and at not in taken and not field.terrain(at).impassable for at in filled):
                stand(world, piece, block.slid(x * CELL, y * CELL) if block else (x, y))
                taken.update(filled)
                break


def _cells(block: Block) -> frozenset[Place]:
    corners = {
        cell_of((x * 0.99 + block.centre[0] / 100, y * 0.99 + block.centre[1] / 100)) for x, y in block.hull.corners
    }
    return cells_under(block) | corners
