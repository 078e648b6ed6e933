"""`recruit`: walks toward the nearest objective or enemy, and takes the attack with the best expected result.

It is the yardstick that the other players are measured against, so it is never weakened or tuned.
"""

from collections.abc import Hashable

from game.ai import aims
from game.ai.player import Situation
from game.engine.odds import odds
from game.engine.orders import END, Order
from game.engine.state import Piece, hostile, place_of, round_of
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
        aimed = [(action, order) for action in actions if action.aim == "piece" for order in situation.options(action)]
        aimed = [(action, order) for action, order in aimed if hostile(situation.world, piece, order.target or piece)]
        in_contact = any(action.role == "attack" and self._at_troops(situation, order) for action, order in aimed)
        moves = [order for action in actions if action.role == "move" for order in situation.options(action)]
        if not in_contact and (move := self._walk(situation, piece, moves)):
            return move
        attacks = [order for _, order in aimed if self._at_troops(situation, order)] or [order for _, order in aimed]
        best = max(attacks, key=lambda order: self._gain(situation, order), default=None)
        if best and self._gain(situation, best) > 0:
            return best
        return next(action.order for action in actions if action.role == "hold")

    def _at_troops(self, situation: Situation, order: Order) -> bool:
        return situation.world.get(order.target or "", Piece).kind != "structure"

    def _walk(self, situation: Situation, piece: Entity, moves: list[Order]) -> Order | None:
        world, side = situation.world, situation.side
        goals = aims.ground_to_hold(world) | aims.way_out(world, side) | aims.enemy_places(world, side)
        far = situation.rules.tactics.distances(world, piece, goals) if moves else {}
        best = min(moves, key=lambda move: far.get(move.places[0], FAR), default=None)
        return best if best and far.get(best.places[0], FAR) < far.get(place_of(world, piece), FAR) else None

    def _gain(self, situation: Situation, order: Order) -> float:
        matchup = situation.rules.tactics.matchup(situation.world, order)
        if matchup not in self._expected:
            chances = odds(situation.rules, situation.world, order)
            self._expected[matchup] = chances.mean(order.target) - chances.mean(order.piece)
        return self._expected[matchup]
