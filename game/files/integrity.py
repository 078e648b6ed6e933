"""Whether the lines of a record add up to a battle that can be shown and played."""

from collections.abc import Collection

from game.board.field import board
from game.engine import events as ev
from game.engine.battle import Battle
from game.engine.position import position
from game.engine.state import DRAW, Activations, Clock, Piece, Position, Title, Turn, sides, teams
from game.engine.world import GAME, TAGS, Entity

ALWAYS = [(kind, GAME) for kind in (Title, Clock, Activations)]


def check_world(battle: Battle, step: int | None = None) -> str | None:
    """What is wrong with one position, by default the last."""
    world = battle.world if step is None else battle.world_at(step)
    try:
        world.get(GAME, Title)
        field = board(world)
        if not all(field.terrain(place) for place in field) or not teams(world).keys() >= {*sides(world)}:
            return "the map or the sides make no sense"
        for piece, standing in world.each(Position):
            if standing.at not in field or not world.has(piece, Piece):
                return f'"{piece}" is off the map or unknown'
        if (side := position(battle.rules, world)["to_act"]) and side not in sides(world):
            return f'no side "{side}"'
    except LookupError as missing:
        return f"nothing is known of {missing}"
    except (ArithmeticError, ValueError, TypeError, AssertionError) as error:
        return f"its numbers make no sense: {error}"
    return None


def check_steps(battle: Battle) -> str | None:
    """What can be told to be wrong with any step, without building its world."""
    known = {*sides(battle.world)}
    for step in battle.steps:
        slots = step.changes.slots
        for slot in ALWAYS:
            if slots.get(slot, step.number or None) is None:
                return f'step {step.number} has no "{TAGS[slot[0]]}"'
        if any(isinstance(value, (Piece, Turn)) and value.side not in known for value in slots.values()):
            return f"step {step.number} names a side that is not there"
        if not all(_is_sound(event, known) for event in step.events):
            return f"an event of step {step.number} makes no sense"
    return None


def _is_sound(event: ev.AnyEvent, known: Collection[Entity]) -> bool:
    match event:
        case ev.Rolled():
            return event.side in known and 0 <= round(event.chance or 0, 6) <= 1
        case ev.Moved():
            return bool(event.path and (event.track or not event.point))
        case ev.Held():
            return bool(event.pieces)
        case ev.Scored():
            return event.side in known and bool(event.places)
        case ev.TurnBegan():
            return event.side in known
        case ev.Ended():
            return event.winner in known or event.winner == DRAW
    return True
