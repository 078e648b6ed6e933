"""What the objectives ask of an army."""

from game.board.field import board
from game.engine.state import Objective, Piece, Place, Position, foes, hostile, place_of
from game.engine.world import Entity, World


def ground_to_hold(world: World) -> frozenset[Place]:
    return frozenset(place for goal in world.table(Objective).values() if goal.kind == "hold" for place in goal.at)


def way_out(world: World, side: Entity) -> frozenset[Place]:
    edges = [goal.edge for goal in world.table(Objective).values() if goal.kind == "exit" and goal.side == side]
    return frozenset(place for edge in edges if edge for place in board(world).edge(edge)) - board(world).impassable


def quarry(world: World, side: Entity) -> frozenset[Place]:
    """Where the pieces stand that this side must destroy."""
    hunted = [goal.piece for goal in world.table(Objective).values() if goal.piece and world.has(goal.piece, Position)]
    return frozenset(place_of(world, piece) for piece in hunted if hostile(world, side, piece))


def is_hunted(world: World, piece: Entity) -> bool:
    return any(goal.piece == piece for goal in world.table(Objective).values())


def need_only_last(world: World, piece: Entity) -> bool:
    side = world.get(piece, Piece).side
    goals = world.table(Objective).values()
    return any(goal.kind == "survive" and goal.side and not hostile(world, side, goal.side) for goal in goals)


def enemy_places(world: World, side: Entity) -> frozenset[Place]:
    return frozenset(place_of(world, enemy) for enemy in foes(world, side))
