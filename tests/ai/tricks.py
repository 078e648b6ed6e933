"""Players with one cheap trick each, for the rulebooks on hexes. They take any attack that comes their way."""

from game.ai.captain import Captain
from game.board.field import board
from game.engine.orders import END
from game.engine.state import armies, foes, is_hero, place_of


class Trick:
    def liking(self, situation, piece, place):
        return 0

    def plays(self, situation, piece):
        return not is_hero(situation.world, piece)

    def decide(self, situation):
        world, active = situation.world, situation.rules.active(situation.world)
        if situation.question or not situation.ready or not foes(world, situation.side):
            return Captain().decide(situation)
        piece = active if active in situation.ready else situation.ready[0]
        actions = situation.available(piece)
        if self.plays(situation, piece):
            moves = [
                order
                for act in actions
                if act.role == "move" and act.aim == "place"
                for order in situation.options(act)
            ]
            moves = [move for move in moves if move.places[0] in board(world)]
            best = max(moves, key=lambda move: self.liking(situation, piece, move.places[0]), default=None)
            if best and self.liking(situation, piece, best.places[0]) > self.liking(
                situation, piece, place_of(world, piece)
            ):
                return best
        elif not is_hero(world, piece):
            return Captain().decide(type(situation)(situation.rules, world, situation.side, 0, frozenset([piece])))
        attacks = [
            order
            for act in actions
            if act.aim == "piece"
            for order in situation.options(act)
            if order.target in foes(world, piece)
        ]
        return next(iter(attacks), None) or next((act.order for act in actions if act.role == "hold"), END)


def gap(world, piece, place):
    return min(board(world).distance(place, place_of(world, foe)) for foe in foes(world, piece))


class Sitter(Trick):
    """Never moves."""


class Kiter(Trick):
    """Keeps just out of reach."""

    def liking(self, situation, piece, place):
        return -abs(gap(situation.world, piece, place) - 5)


class Runner(Trick):
    def liking(self, situation, piece, place):
        return gap(situation.world, piece, place)


class Baiter(Kiter):
    """Dangles its last unit at the edge of the field, while `captain` plays the rest."""

    def plays(self, situation, piece):
        return (
            piece
            == [unit for unit in armies(situation.world)[situation.side] if not is_hero(situation.world, unit)][-1]
        )

    def liking(self, situation, piece, place):
        return super().liking(situation, piece, place) - 0.3 * place[0]


class Rusher(Trick):
    """Sends everyone at the piece that is worth most, with a hero before any unit."""

    def liking(self, situation, piece, place):
        world, worth = situation.world, situation.rules.worth
        quarry = max(foes(world, piece), key=lambda foe: (is_hero(world, foe), worth(world, foe)))
        return -board(world).distance(place, place_of(world, quarry))


TRICKS = Sitter, Kiter, Runner, Baiter, Rusher
