"""`recruit`: walks toward the nearest objective or enemy, and takes the attack with the best expected result.

It is the yardstick that the other players are measured against, so it is never weakened or tuned.
"""

from collections.abc import Hashable

from game.ai import aims
from game.ai.player import Situation
from game.board.field import board
from game.engine.odds import odds
from game.engine.orders import END, Order
from game.engine.standing import ground_to_hold
from game.engine.state import Attached, Piece, foes, hostile, place_of, round_of
from game.engine.tactics import OpenTactics
from game.engine.world import Entity

FAR = 10**6


class Recruit:
    def __init__(self) -> None:
        self._expected: dict[Hashable, float] = {}

    def decide(self, situation: Situation) -> Order:
        if question := situation.question:
            return situation.rules.tactics.answer(situation.world, question)
        if not situation.ready or round_of(situation.world) == 0:
            return END
        piece = situation.ready[0]
        actions = situation.available(piece)
        aiming = [action for action in actions if action.aim in ("piece", "shape")]
        aimed = [(action, order) for action in aiming for order in situation.options(action)]
        aimed = [(action, order) for action, order in aimed if hostile(situation.world, piece, order.target or piece)]
        in_contact = any(action.role == "attack" and self._at_troops(situation, order) for action, order in aimed)
        walks = [] if in_contact else [action for action in actions if action.role == "move"]
        listed = [] if isinstance(situation.rules.tactics, OpenTactics) else walks
        moves = [order for action in listed for order in situation.options(action)]
        if (
            not in_contact
            and not situation.world.has(piece, Attached)
            and (move := self._walk(situation, piece, moves))
        ):
            return move
        attacks = [order for _, order in aimed if self._at_troops(situation, order)] or [order for _, order in aimed]
        best = max(attacks, key=lambda order: self._gain(situation, order), default=None)
        hold = next((action.order for action in actions if action.role == "hold"), None)
        if best and (hold is None or self._gain(situation, best) > 0):
            return best
        return self._turn(situation, piece, moves) or hold or END

    def _turn(self, situation: Situation, piece: Entity, moves: list[Order]) -> Order | None:
        """Where pieces have a facing: turns on the spot, if that lets it attack."""
        world, here = situation.world, place_of(situation.world, piece)
        for enemy in foes(world, piece) if any(move.places == (here,) for move in moves) else ():
            if board(world).distance(here, place_of(world, enemy)) == 1:
                turns = (move for move, _ in situation.rules.approaches(world, piece, enemy) if move.places == (here,))
                if turn := next(turns, None):
                    return turn
        return None

    def _at_troops(self, situation: Situation, order: Order) -> bool:
        return situation.world.get(order.target or "", Piece).kind != "structure"

    def _walk(self, situation: Situation, piece: Entity, moves: list[Order]) -> Order | None:
        world, side = situation.world, situation.side
        goals = ground_to_hold(world) | aims.way_out(world, side) | aims.enemy_places(world, side)
        if isinstance(situation.rules.tactics, OpenTactics):
            return situation.rules.tactics.walk(world, piece, goals)
        far = situation.rules.tactics.distances(world, piece, goals) if moves else {}
        best = min(moves, key=lambda move: far.get(move.places[0], FAR), default=None)
        return best if best and far.get(best.places[0], FAR) < far.get(place_of(world, piece), FAR) else None

    def _gain(self, situation: Situation, order: Order) -> float:
        matchup = situation.rules.tactics.matchup(situation.world, order)
        if matchup not in self._expected:
            chances = odds(situation.rules, situation.world, order)
            self._expected[matchup] = chances.mean(order.target) - chances.mean(order.piece)
        return self._expected[matchup]
