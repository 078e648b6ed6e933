"""Plays an orders file."""

from collections.abc import Mapping

from game.ai.levels import play_on
from game.engine.agenda import Question
from game.engine.arranging import is_arrangement
from game.engine.battle import Battle
from game.engine.errors import BadInput, Refused, concerning
from game.engine.orders import PASS, uncommented
from game.engine.world import Entity
from game.files.records import HUMAN


def follow(battle: Battle, text: str, players: dict[Entity, str], source: str, leave_open: bool = False) -> None:
    """The lines give the orders of every side that is not among the computer's `players`, which `gm hand` changes."""
    play_on(battle, players)
    for number, line in enumerate(text.splitlines(), 1):
        if uncommented(line):
            with concerning(f'{source}: line {number}, "{uncommented(line)[:80]}"'):
                decline_until(battle, players, line)
                order = battle.read(line)
                if (side := battle.giver(order)) in players and battle.winner is None:
                    raise Refused("orders", f'side "{side}" is played by the computer')
                battle.play(order)
                if order.gm and order.verb == "hand":
                    players.pop(order.piece or "", None)
                    players |= {} if order.choice == HUMAN else {order.piece or "": order.choice or ""}
            play_on(battle, players)
    if not leave_open:
        decline_until(battle, players, None)


def decline_until(battle: Battle, players: Mapping[Entity, str], line: str | None) -> None:
    """Declines each optional question that a line does not answer. What a line means may change as they go."""
    while (question := battle.question) and question.optional and not (line and _answers(battle, question, line)):
        battle.play(PASS)
        play_on(battle, players)


def _answers(battle: Battle, question: Question, line: str) -> bool:
    try:
        return question.allows(order := battle.read(line)) or is_arrangement(order)
    except BadInput:
        return False
