"""The board as the world holds it, and who stands where."""

from typing import Literal

from game.board.hexes import HexBoard, hex_board
from game.engine.orders import notation
from game.engine.state import Piece, Place, Position, Spot, place_of, story_of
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


@component("footprint")
class Footprint(Component, frozen=True):
    """All the places of a structure that fills several."""

    places: tuple[Place, ...]


def feature_id(place: Place) -> Entity:
    return f"ground:{notation(place)}"


@derived(Map)
def board(world: World) -> Board:
    return hex_board(world.get(FIELD, Map).rows)


def _standing(world: World, kind: str) -> dict[Place, Entity]:
    pieces, placed = world.table(Piece), world.table(Position).items()
    return {where.at: entity for entity, where in placed if pieces[entity].kind == kind and not where.story}


@derived(Position, Piece)
def units_at(world: World) -> dict[Place, Entity]:
    """Those on the ground."""
    return _standing(world, "unit")


@derived(Position, Piece)
def heroes_at(world: World) -> dict[Place, list[Entity]]:
    """Those on the ground."""
    found: dict[Place, list[Entity]] = {}
    for hero in _heroes(world):
        if (position := world.find(hero, Position)) and not position.story:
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


def footprint(world: World, piece: Entity) -> tuple[Place, ...]:
    spread = world.find(piece, Footprint) or world.find(piece, Area)
    return spread.places if spread else (place_of(world, piece),)


@derived(Position, Piece, Area, Footprint)
def structures_at(world: World) -> dict[Place, Entity]:
    return {at: entity for entity in _standing(world, "structure").values() for at in footprint(world, entity)}


def pieces_at(world: World, place: Place) -> list[Entity]:
    """The unit, then any heroes, then any garrison, then the structure."""
    found = *occupants(world, (place, 0)), *garrisons(world).get(place, ()), structures_at(world).get(place)
    return [piece for piece in found if piece]
