"""Stands every piece of a draft somewhere: also those that do not fit, that come later, or that a player deploys."""

from collections.abc import Callable, Iterable, Iterator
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
    for entry in (entry for entry in scenario.structures if not world.has(entry.id, Position)):
        world.destroy(entry.id)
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
    posts = Posts(world) if waiting else None
    for piece in waiting:
        if posts and (at := posts.in_zone(piece)):
            stand(world, piece, at)
    for entry in scenario.units:
        if world.has(entry.id, Position) and not drawable(entry.id):
            for each in (entry.id, *attached_to(world, entry.id)):
                world.remove(each, Position)


@lru_cache(maxsize=16)
def _posts(grid: Grid, size: tuple[int, int], side: Side) -> list[Place]:
    """Its zone and the ground about that, the best first."""
    world = World()
    world.put(FIELD, Map(grid, ("." * size[0],) * size[1]))
    world.put("", side)
    zone, field = deployment.zone(world, ""), board(world)
    return [*zone, *sorted(field.within(zone[0], OVERFLOW), key=partial(field.distance, zone[0]))]


class Posts:
    """Finds free ground for one piece after another."""

    def __init__(self, world: World) -> None:
        self.world, self.field = world, board(world)
        self._taken = {*structures_at(world), *(at for block in blocks(world).values() for at in _cells(block))}
        self._taken.update(at for piece in world.table(Position) for at in footprint(world, piece))
        self._untried: dict[object, Iterator[Place]] = {}

    def _shape(self, piece: Entity) -> tuple[Block | None, tuple[Place, ...]]:
        """It, and the places that it fills, if it stood at 0,0."""
        if not self.world.has(piece, Based):
            return None, footprint(self.world, piece, (0, 0))
        block = drawn_up(self.world, piece).centred(middle_of((0, 0)))
        return block, tuple(sorted(_cells(block)))

    def _first(self, piece: Entity, places: Iterable[Place]) -> Place | Block | None:
        (block, shape), field = self._shape(piece), self.field
        for x, y in places:
            filled = [(x + dx, y + dy) for dx, dy in shape]
            if all(at in field and at not in self._taken and not field.terrain(at).impassable for at in filled):
                self._taken.update(filled)
                return block.slid(x * CELL, y * CELL) if block else (x, y)
        return None

    def in_zone(self, piece: Entity) -> Place | Block | None:
        """As far as there is room, and then as near to it as there is."""
        side, field = self.world.get(self.world.get(piece, Piece).side, Side), self.field
        posts = iter(_posts(field.kind, (field.width, field.height), side))
        return self._first(piece, self._untried.setdefault((side, self._shape(piece)[1]), posts))

    def beside(self, piece: Entity) -> Place | Block | None:
        """For another like it: in the same row if that is near."""
        at = self.world.get(piece, Position).at
        near = self.field.within(at, OVERFLOW)
        return self._first(piece, sorted(near, key=lambda p: (abs(p[0] - at[0]) + 3 * abs(p[1] - at[1]), -p[0])))


def _cells(block: Block) -> frozenset[Place]:
    corners = {
        cell_of((x * 0.99 + block.centre[0] / 100, y * 0.99 + block.centre[1] / 100)) for x, y in block.hull.corners
    }
    return cells_under(block) | corners
