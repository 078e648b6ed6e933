"""The board as the world holds it, and who stands where."""

from functools import lru_cache
from typing import Literal

from game.board.grid import Board as Board
from game.board.hexes import HexBoard
from game.board.squares import SquareBoard, TableBoard
from game.engine.orders import notation
from game.engine.state import Aloft, Grid, Piece, Place, Position, Spot, is_hero, place_of, story_of
from game.engine.world import Component, Entity, World, component, derived

FIELD: Entity = "board:field"
FeatureKind = Literal["rubble", "stakes", "brambles", "earthworks"]


@component("map")
class Map(Component, frozen=True):
    grid: Grid
    rows: tuple[str, ...]


@component("feature")
class Feature(Component, frozen=True):
    """Something that the battle has added to the ground."""

    at: Place
    kind: FeatureKind
    pending: bool


@component("area")
class Area(Component, frozen=True):
    """Something that lasts over some places, such as a wall of fire. If it is also a piece, it is struck at any."""

    places: tuple[Place, ...]
    look: str
    name: str


@component("footprint")
class Footprint(Component, frozen=True):
    """All the places of a structure that fills several."""

    places: tuple[Place, ...]


@component("spread")
class Spread(Component, frozen=True):
    """The squares that a unit fills, as offsets from its place: the front rank from its left, then each rank behind."""

    offsets: tuple[Place, ...]


def feature_id(place: Place) -> Entity:
    return f"ground:{notation(place)}"


@lru_cache(maxsize=8)
def make_board(grid: Grid, rows: tuple[str, ...]) -> Board:
    return HexBoard(rows) if grid == "hex" else SquareBoard(rows) if grid == "square" else TableBoard(rows)


@derived(Map)
def board(world: World) -> Board:
    laid = world.get(FIELD, Map)
    return make_board(laid.grid, laid.rows)


@derived(Position, Piece, Spread, Aloft)
def units_at(world: World) -> dict[Place, Entity]:
    """Those on the ground."""
    pieces, placed, flying = world.table(Piece), world.table(Position), world.table(Aloft)
    if not world.table(Spread):
        return {where.at: unit for unit, where in placed.items() if pieces[unit].kind == "unit" and not where.story}
    units = (unit for unit in placed if pieces[unit].kind == "unit" and unit not in flying)
    return {at: unit for unit in units for at in footprint(world, unit)}


@derived(Position, Spread, Aloft)
def flyers_at(world: World) -> dict[Place, list[Entity]]:
    """Those with a height, the highest first."""
    found: dict[Place, list[Entity]] = {}
    for flyer, _ in sorted(world.each(Aloft), key=lambda entry: (-entry[1].height, is_hero(world, entry[0]))):
        for place in footprint(world, flyer) if world.has(flyer, Position) else ():
            found.setdefault(place, []).append(flyer)
    return found


@derived(Position, Piece, Aloft)
def heroes_at(world: World) -> dict[Place, list[Entity]]:
    """Those on the ground."""
    found: dict[Place, list[Entity]] = {}
    for hero in _heroes(world):
        if (position := world.find(hero, Position)) and not (position.story or world.has(hero, Aloft)):
            found.setdefault(position.at, []).append(hero)
    return found


@derived(Position, Piece)
def garrisons(world: World) -> dict[Place, list[Entity]]:
    """The units and heroes inside structures: the highest first, and a story's units before its heroes."""
    pieces, found = world.table(Piece), dict[Place, list[Entity]]()
    inside = [
        (-where.story, pieces[entity].kind == "hero", entity, where.at)
        for entity, where in world.table(Position).items()
        if where.story
    ]
    for *_, entity, place in sorted(inside):
        found.setdefault(place, []).append(entity)
    return found


def occupants(world: World, spot: Spot) -> list[Entity]:
    """The units, then the heroes, on a story or on the ground."""
    place, story = spot
    if story:
        return [piece for piece in garrisons(world).get(place, ()) if story_of(world, piece) == story]
    return [*filter(None, [units_at(world).get(place)]), *heroes_at(world).get(place, ())]


@derived(Piece)
def _heroes(world: World) -> list[Entity]:
    return [entity for entity, piece in world.each(Piece) if piece.kind == "hero"]


def footprint(world: World, piece: Entity, at: Place | None = None) -> tuple[Place, ...]:
    """The places that a piece fills, or that a unit would fill if it stood at a place."""
    if fixed := world.find(piece, Footprint) or world.find(piece, Area):
        return fixed.places
    (x, y), spread = at or place_of(world, piece), world.find(piece, Spread)
    return tuple([(x + dx, y + dy) for dx, dy in spread.offsets]) if spread else ((x, y),)


@derived(Position, Piece, Area, Footprint)
def structures_at(world: World) -> dict[Place, Entity]:
    """By footprint alone: a structure keeps its `Position` after that part of it has fallen."""
    pieces = world.table(Piece)
    standing = (entity for entity in world.table(Position) if pieces[entity].kind == "structure")
    return {at: entity for entity in standing for at in footprint(world, entity)}


def pieces_at(world: World, place: Place) -> list[Entity]:
    """The unit, then any heroes, then any garrison or flyers, then the structure."""
    above = garrisons(world).get(place) or flyers_at(world).get(place) or []
    found = *occupants(world, (place, 0)), *above, structures_at(world).get(place)
    return [piece for piece in found if piece]
