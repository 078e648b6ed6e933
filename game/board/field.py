"""The board as the world holds it, and who stands where."""

from typing import Literal

from game.board.hexes import HexBoard, hex_board
from game.engine.orders import notation
from game.engine.state import Piece, Place, Position
from game.engine.world import Component, Entity, World, component, derived

FIELD: Entity = "board:field"
Board = HexBoard
FeatureKind = Literal["rubble", "stakes", "brambles", "earthworks"]


@component("map")
class Map(Component, frozen=True):
    grid: Literal["hex"]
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


def feature_id(place: Place) -> Entity:
    return f"ground:{notation(place)}"


@derived(Map)
def board(world: World) -> Board:
    return hex_board(world.get(FIELD, Map).rows)


def _standing(world: World, kind: str) -> dict[Place, Entity]:
    pieces = world.table(Piece)
    return {position.at: entity for entity, position in world.table(Position).items() if pieces[entity].kind == kind}


@derived(Position, Piece)
def units_at(world: World) -> dict[Place, Entity]:
    return _standing(world, "unit")


@derived(Position, Piece)
def heroes_at(world: World) -> dict[Place, list[Entity]]:
    found: dict[Place, list[Entity]] = {}
    for hero in _heroes(world):
        if position := world.find(hero, Position):
            found.setdefault(position.at, []).append(hero)
    return found


@derived(Piece)
def _heroes(world: World) -> list[Entity]:
    return [entity for entity, piece in world.each(Piece) if piece.kind == "hero"]


@derived(Position, Piece, Area)
def structures_at(world: World) -> dict[Place, Entity]:
    spread = {at: entity for entity, area in world.each(Area) if world.has(entity, Position) for at in area.places}
    return _standing(world, "structure") | spread


def pieces_at(world: World, place: Place) -> list[Entity]:
    """The unit, then any heroes, then the structure."""
    found = units_at(world).get(place), *heroes_at(world).get(place, ()), structures_at(world).get(place)
    return [piece for piece in found if piece]
