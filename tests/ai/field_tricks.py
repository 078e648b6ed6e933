"""Players with one cheap trick each, for `mass` and `miniatures`. They strike whenever they can."""

import math
from dataclasses import replace

from game.ai.captain import Captain
from game.engine.state import foes, is_hero, place_of, troops
from game.rules.miniatures.clash.state import is_on


def gap(world, piece, place):
    return min(math.dist(place, place_of(world, foe)) for foe in foes(world, piece))


class Sitter:
    def liking(self, situation, piece, place):
        return 0

    def plays(self, situation, piece):
        return True

    def decide(self, situation):
        world, active = situation.world, situation.rules.active(situation.world)
        if situation.question or not situation.ready or is_on(world) or not foes(world, situation.side):
            return Captain().decide(situation)
        piece = active if active in situation.ready else situation.ready[0]
        if not self.plays(situation, piece):
            return Captain().decide(replace(situation, only=frozenset([piece])))
        orders = {role: [] for role in ("attack", "move", "hold")}
        for action in situation.available(piece):
            orders.get(action.role, []).extend(situation.options(action) if action.role in orders else ())

        def liking(order):
            place = order.places[0] if order.places else tuple(far // 200 for far in order.point)
            return self.liking(situation, piece, place)

        here = self.liking(situation, piece, place_of(world, piece))
        moves = sorted((move for move in orders["move"] if liking(move) > here + 0.5), key=liking, reverse=True)
        return [*orders["attack"], *moves, *orders["hold"]][0]


class Kiter(Sitter):
    """Keeps just out of reach."""

    def liking(self, situation, piece, place):
        return -abs(gap(situation.world, piece, place) - 7)


class Baiter(Kiter):
    """Dangles one unit toward a flank, while `captain` plays the rest."""

    def plays(self, situation, piece):
        return piece == troops(situation.world)[situation.side][-1]

    def liking(self, situation, piece, place):
        return super().liking(situation, piece, place) - 0.3 * place[0]


class Rusher(Sitter):
    """Sends everyone at the piece that is worth most, with a hero before any unit."""

    def liking(self, situation, piece, place):
        world, worth = situation.world, situation.rules.worth
        quarry = max(foes(world, piece), key=lambda foe: (is_hero(world, foe), worth(world, foe)))
        return -math.dist(place, place_of(world, quarry))


TRICKS = Sitter, Kiter, Baiter, Rusher
