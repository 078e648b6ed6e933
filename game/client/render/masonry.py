"""Works out the shape of each hex of wall from its neighbours."""

from game.board.field import board
from game.board.hexes import around
from game.client.art.walls import HEIGHTS, SHAPES, Masonry
from game.engine.state import Gone, Pending, Piece, Place, Position, Side
from game.engine.world import Entity, World, derived

BEHIND_LOW_WALL = 13


def footing(wall: Masonry | None) -> tuple[float, int | None]:
    """How far above the ground a unit in this hex stands, and the line that it takes."""
    if wall is None or wall.state == "ruined" or wall.shape == "fort":
        return 0, None
    return HEIGHTS.get(wall.shape, BEHIND_LOW_WALL), 0 if wall.shape == "tower" else wall.axis


@derived(Piece)
def _structures(world: World) -> list[Entity]:
    return [entity for entity, piece in world.each(Piece) if piece.kind == "structure" and piece.figure in SHAPES]


def masonry(world: World) -> dict[Place, Masonry]:
    """Every wall and ruin, with the neighbours that it joins."""
    found: dict[Place, tuple[Piece, str]] = {}
    for entity in _structures(world):
        position, gone, piece = world.find(entity, Position), world.find(entity, Gone), world.get(entity, Piece)
        if position:
            found[position.at] = piece, "cracked" if world.has(entity, Pending) else "whole"
        elif gone and gone.at and gone.fate == "breached":
            found.setdefault(gone.at, (piece, "ruined"))
    joining = {place for place, (piece, _) in found.items() if piece.figure != "fort"}
    walls: dict[Place, Masonry] = {}
    for place, (piece, state) in sorted(found.items()):
        near = around(place)
        ways = [way for way in range(6) if near[way] in joining and place in joining]
        ways = [way for way in ways if way % 3 == 0 or not {0, 3} & {(way + 1) % 6, (way - 1) % 6} & set(ways)] or ways
        if len(ways) == 1 and near[(ways[0] + 3) % 6] not in board(world):
            ways.append((ways[0] + 3) % 6)
        straight = len(ways) == 2 and abs(ways[0] - ways[1]) == 3
        meets_low_wall = any(found[near[way]][0].figure == "low-wall" for way in ways if near[way] in found)
        crowded = any(other in walls and walls[other].shape == "tower" for other in near)
        towered = piece.figure == "high-wall" and ways and (not straight or meets_low_wall) and not crowded
        if state == "ruined":  # stumps stay only against what still stands
            ways = [way for way in ways if near[way] not in found or found[near[way]][1] != "ruined"]
        links = tuple(sorted(60 * way for way in ways))
        walls[place] = Masonry("tower" if towered else piece.figure, links, world.get(piece.side, Side).colour, state)
    return walls
