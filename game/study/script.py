"""Plays an orders file."""

from collections.abc import Mapping

from game.ai.levels import play_on
from game.engine.battle import Battle
from game.engine.errors import Refused, concerning
from game.engine.orders import PASS, Order, uncommented
from game.engine.world import Entity


def follow(battle: Battle, text: str, players: Mapping[Entity, str], source: str, leave_open: bool = False) -> None:
    """The lines give the orders of every side that is not among the computer's `players`."""
    play_on(battle, players)
    for number, line in enumerate(text.splitlines(), 1):
        if uncommented(line):
            with concerning(f'{source}: line {number}, "{uncommented(line)[:80]}"'):
                order = battle.read(line)
                decline_until(battle, players, order)
                if (side := battle.giver(order)) in players and battle.winner is None:
                    raise Refused("orders", f'side "{side}" is played by the computer')
                battle.play(order)
            play_on(battle, players)
    if not leave_open:
        decline_until(battle, players, None)


def decline_until(battle: Battle, players: Mapping[Entity, str], order: Order | None) -> None:
    """Declines each optional question that the order does not answer."""
    while (question := battle.question) and question.optional and not (order and question.allows(order)):
        battle.play(PASS)
        play_on(battle, players)
