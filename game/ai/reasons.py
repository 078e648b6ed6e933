"""Puts `general`'s order, and the reason for it, into one line."""

from game.ai.player import Situation
from game.engine.agenda import Question
from game.engine.names import key
from game.engine.orders import PASS, Order, notation
from game.engine.rulebook import Action
from game.engine.state import Piece, Position, hostile, name_of, place_of, round_of
from game.engine.tactics import Candidate, Plan, Task

AIMS: dict[Task, str] = {
    "hold": "the plan is to hold the marked ground",
    "attack": "the plan is to attack",
    "guard": "the plan is to stand in the enemy's way and last",
    "leave": "the plan is to get off the field",
    "keep back": "the battle is lost if it falls",
}
NOTICEABLE = 0.05  # the least expected loss that is worth a mention


def explain(situation: Situation, plan: Plan, chosen: Candidate) -> str:
    return f"{_deed(situation, chosen.order)}: {chosen.reason or _reason(situation, plan, chosen.order)}"


def _deed(situation: Situation, order: Order) -> str:
    world = situation.world
    if question := situation.question:
        return _answer(situation, question, order)
    if order.piece is None:
        if round_of(world) == 0:
            return "Finish deploying"
        return "End the turn" if order == situation.rules.closing(world) else str(order).capitalize()
    name, action = name_of(world, order.piece), _action(situation, order)
    label = action.label.partition(" ×")[0] if action else order.verb.capitalize()
    if order.name or (action and action.role == "ability"):
        on = f" on {name_of(world, order.target)}" if order.target else ""
        return f"Have {name} use {label}{on}"
    if order.target:
        return f"{label} {name_of(world, order.target)} with {name}"
    if len(order.places) == 1:
        if world.has(order.piece, Position) and order.places[0] == place_of(world, order.piece) and order.facing:
            return f"Turn {name} to face {order.facing.upper()}"
        return f"{label} {name} {'to' if round_of(world) else 'at'} {notation(order.places[0])}"
    return f"{label} {name}" if action and action.role == "move" else f"{label} with {name}"


def _action(situation: Situation, order: Order) -> Action | None:
    actions = situation.rules.actions(situation.world, order.piece or "")
    alike = (action for action in actions if action.order.verb == order.verb)
    return next((action for action in alike if key(action.order.name or "") == key(order.name or "")), None)


def _answer(situation: Situation, question: Question, order: Order) -> str:
    if order == PASS:
        label = question.declining or "Decline"
    else:
        label = dict(zip(question.options, question.labels, strict=False)).get(order, order.verb.capitalize())
    return f"{label} with {name_of(situation.world, question.piece)}" if question.piece else label


def _reason(situation: Situation, plan: Plan, order: Order) -> str:
    world, piece = situation.world, order.piece
    if round_of(world) == 0:
        return "the usual line will serve"
    if situation.question:
        return "that is the better bargain here"
    if piece is None:
        return "no other order gains anything" if situation.ready else "every piece has acted"
    if order.target and hostile(world, piece, order.target) and (harm := _harm(situation, order)):
        return harm
    if not world.has(piece, Position) or world.get(piece, Piece).kind == "structure":
        return AIMS["attack"]
    return AIMS[plan.part(piece).task]


def _harm(situation: Situation, order: Order) -> str:
    odds = situation.odds(order)
    dealt = odds.mean(f"{order.target}.{order.portal}" if order.portal else order.target)
    if dealt < NOTICEABLE:
        return ""
    suffered = odds.mean(order.piece)
    return f"on average the enemy loses {dealt:.1f}" + f" and you {suffered:.1f}" * (suffered >= NOTICEABLE)
