"""A position as plain data."""

from typing import Any

from game.engine.agenda import open_question
from game.engine.rulebook import Rulebook
from game.engine.state import (
    Activations,
    Attached,
    Facing,
    Outcome,
    Piece,
    Portal,
    Position,
    Strength,
    Turn,
    prospective,
    round_of,
)
from game.engine.world import GAME, Entity, World


def to_act(world: World) -> Entity | None:
    """The side that must answer the open question or give the next order."""
    if world.has(GAME, Outcome):
        return None
    question = open_question(world)
    return question.side if question else world.get(GAME, Turn).side


def position(rules: Rulebook, world: World) -> dict[str, Any]:
    outcome, question = world.find(GAME, Outcome), open_question(world)
    return {
        "rulebook": rules.name,
        "round": round_of(world),
        "activations": so_far.count if (so_far := world.find(GAME, Activations)) else None,
        "to_act": to_act(world),
        "question": question.prompt if question else None,
        "winner": outcome.winner if outcome else None,
        "reason": outcome.reason if outcome else None,
        "pieces": {piece: _piece(rules, world, piece) for piece, _ in world.each(Piece)},
    }


def _piece(rules: Rulebook, world: World, piece: Entity) -> dict[str, Any]:
    standing, strength = world.find(piece, Position), world.get(piece, Strength).now
    entry: dict[str, Any] = {
        "side": world.get(piece, Piece).side,
        "name": world.get(piece, Piece).name,
        "at": list(standing.at) if standing else None,
        "story": standing.story if standing else None,
        "facing": facing.toward if standing and (facing := world.find(piece, Facing)) else None,
        "attached": attached.unit if (attached := world.find(piece, Attached)) else None,
        "strength": strength,
        **({portal.name: portal.now} if (portal := world.find(piece, Portal)) else {}),
        "pending": prospective(world, piece) - strength,
        "cost": round(rules.worth(world, piece), 2),
        "status": [tag.label.lower().replace(" ", "-") for tag in rules.statuses(world, piece)],
    }
    return entry | rules.details(world, piece)
