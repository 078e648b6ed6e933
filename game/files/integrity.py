"""Whether the lines of a record add up to a battle that can be shown and played."""

from game.board.field import board
from game.engine.battle import Battle
from game.engine.state import Piece, Position, Title, sides, teams
from game.engine.world import GAME


def check_world(battle: Battle) -> str | None:
    world = battle.world
    try:
        world.get(GAME, Title)
        field = board(world)
        if not all(field.terrain(place) for place in field) or not teams(world).keys() >= {*sides(world)}:
            return "the map or the sides make no sense"
        for piece, position in world.each(Position):
            if position.at not in field or not world.has(piece, Piece):
                return f'"{piece}" is off the map or unknown'
        if (side := battle.state()["to_act"]) and side not in sides(world):
            return f'no side "{side}"'
    except LookupError as missing:
        return f"nothing is known of {missing}"
    return None
