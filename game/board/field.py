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


def feature_id(place: Place) -> Entity:
    return f"ground:{notation(place)}"


@derived(Map)
def board(world: World) -> Board:
    return hex_board(world.get(FIELD, Map).rows)


def _standing(world: World, structures: bool) -> dict[Place, Entity]:
    pieces = world.table(Piece)
    return {
        position.at: entity
        for entity, position in world.table(Position).items()
        if (pieces[entity].kind == "structure") == structures
    }


@derived(Position, Piece)
def units_at(world: World) -> dict[Place, Entity]:
    return _standing(world, structures=False)


@derived(Position, Piece)
def structures_at(world: World) -> dict[Place, Entity]:
    return _standing(world, structures=True)
