"""Puts `general`'s order, and the reason for it, into one line."""

from game.ai.player import Situation
from game.board.blocks import block_of
from game.board.field import board
from game.engine.agenda import Question
from game.engine.names import key
from game.engine.orders import PASS, Order, notation
from game.engine.rulebook import Action
from game.engine.state import Piece, Place, Position, hostile, name_of, place_of, round_of
from game.engine.tactics import Candidate, Plan, Task
from game.engine.world import Entity, World

GOALS: dict[Task, str] = {
    "hold": "the marked ground",
    "attack": "the enemy",
    "guard": "where it is needed in the defence",
    "leave": "the way off the field",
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
    if phrase := _phrase(world, order, name):
        return phrase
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


def _phrase(world: World, order: Order, name: str) -> str | None:
    """For orders that the label of their button does not put well."""
    match order:
        case Order(verb="form", name=str(shape), facing=str(facing), places=(place,)):
            return f"Form {name} in a {shape} at {notation(place)}, facing {facing.upper()}"
        case Order(verb="fly" | "dash", number=int(height), places=(place,)):
            return f"{order.verb.capitalize()} {name} to {notation(place)}" + (
                f" at height {height}" if height else " and land"
            )
        case Order(verb="files"):
            return f"Draw {name} up {order.number} wide"
        case Order(verb="move", point=(_, _), number=int()):
            return f"Turn {name}" if order.point == block_of(world, order.piece or "").at else f"Move and turn {name}"
        case Order(verb="attach" | "rally", target=str(unit)):
            return f"Have {name} {'join' if order.verb == 'attach' else 'rally'} {name_of(world, unit)}"
        case Order(verb="detach"):
            return f"Have {name} leave his unit"
    return None


def _action(situation: Situation, order: Order) -> Action | None:
    actions = situation.rules.actions(situation.world, order.piece or "")
    alike = (action for action in actions if action.order.verb == order.verb)
    return next((action for action in alike if key(action.order.name or "") == key(order.name or "")), None)


def _answer(situation: Situation, question: Question, order: Order) -> str:
    if order == PASS:
        label = question.declining or "Decline"
    else:
        label = dict(zip(question.options, question.labels, strict=False)).get(order, order.verb.capitalize())
    if order.verb == "bring":
        return f"Bring ten of {name_of(situation.world, order.target or '')}"
    if question.kind == "clash":
        return "Play the clash out"
    return f'Answer "{label}"' + (f" for {name_of(situation.world, question.piece)}" if question.piece else "")


def _reason(situation: Situation, plan: Plan, order: Order) -> str:
    world, piece = situation.world, order.piece
    if round_of(world) == 0:
        return "the usual line will serve"
    if situation.question:
        return "that is the sounder choice here"
    if piece is None:
        return "no other order gains anything" if situation.ready else "every piece has acted"
    if order.target and hostile(world, piece, order.target) and (harm := _harm(situation, order)):
        return harm
    action = _action(situation, order)
    if action.role == "attack" if action else order.target:
        return "it is the best attack that offers"
    if action and action.role != "move" and order.verb != "hold":
        return _effect(action)
    if not world.has(piece, Position) or world.get(piece, Piece).kind == "structure":
        return "that is where it is needed"
    return _placing(situation, plan, piece, order, moves=action is None or action.role == "move")


def _effect(action: Action) -> str:
    """The first sentence of its help, less any heading."""
    sentence = action.help.partition(". ")[0].rstrip(".").split(": ", 1)[-1]
    return sentence[:1].lower() + sentence[1:] if sentence[1:2].islower() or sentence[1:2] == " " else sentence


def _placing(situation: Situation, plan: Plan, piece: Entity, order: Order, moves: bool) -> str:
    world, (task, goals) = situation.world, plan.part(piece)
    here = place_of(world, piece)
    there = order.places[-1] if order.places else None if moves else here
    if task == "keep back":
        return "the battle is lost if it falls"
    if there in plan.ground and situation.rules.tactics.power(world, piece):
        return "it counts toward holding the marked ground there"
    if not moves:
        return "nothing else that it can do now gains more"

    def gap(place: Place) -> int:
        return min(board(world).distance(place, goal) for goal in goals)

    if there and goals and gap(there) < gap(here):
        return f"that brings it nearer {GOALS[task]}"
    return "it is better placed so" if there == here else "it is better placed there"


def _harm(situation: Situation, order: Order) -> str:
    odds = situation.odds(order)
    dealt = odds.mean(f"{order.target}.{order.portal}" if order.portal else order.target)
    if dealt < NOTICEABLE:
        return ""
    suffered = odds.mean(order.piece)
    return f"on average the enemy loses {dealt:.1f}" + f" and you {suffered:.1f}" * (suffered >= NOTICEABLE)
