"""`general`'s play: which battalion goes next, and each roll that it makes."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest

from game.board.field import board, units_at
from game.engine.agenda import Question
from game.engine.errors import objection
from game.engine.orders import PASS, Order
from game.engine.state import fielded, foes, place_of
from game.engine.tactics import Candidate, PlaceTactics, Plan, Staff
from game.engine.world import Entity, World
from game.rules.battalion import abilities, actions, orders
from game.rules.battalion.appraisal import Appraisal, cost_of, intruders
from game.rules.battalion.combat import attacks_left, blow_now
from game.rules.battalion.posting import FAR, Posting

CLEAR_GAIN = 0.25  # in units: what a counterattack must promise
GROUP = 5  # battalions whose moves are weighed together


class BattalionStaff(Staff):
    def __init__(self, tactics: PlaceTactics) -> None:
        self._tactics = tactics

    def answers(self, world: World, question: Question, plan: Plan) -> Iterable[Candidate]:
        piece, attacker = question.piece or "", question.target or ""
        gain = Appraisal(world).trade(piece, attacker, blow_now(world, piece, attacker, counter=True), 1)
        yield Candidate(PASS, CLEAR_GAIN, "a counterattack would risk about as much as it gained, or more")
        yield Candidate(question.options[0], gain, "it stands to gain more than it risks")

    def candidates(self, world: World, pieces: Sequence[Entity], plan: Plan) -> Iterable[Candidate]:
        active = actions.active(world)
        if active and active in pieces and objection(orders.check_can_move, world, active):
            return self._actions(world, active, plan)
        group = [active] if active and active in pieces else self._group(world, pieces, plan)
        posting = Posting(world, self._tactics, plan, group)
        posts = posting.best()
        piece = next(piece for piece in group if units_at(world).get(posts[piece], piece) == piece)
        if posts[piece] == place_of(world, piece):
            return self._actions(world, piece, plan)
        return [Candidate(Order("move", piece, places=(posts[piece],)), reason=posting.reason(piece, posts))]

    def _group(self, world: World, pieces: Sequence[Entity], plan: Plan) -> list[Entity]:
        """The battalion nearest the enemy, and those nearest to it."""
        field, enemy = board(world), frozenset(place_of(world, foe) for foe in foes(world, plan.side))
        far = self._tactics.distances(world, fielded(world, plan.side)[0], enemy)
        front = min((place_of(world, piece) for piece in pieces), key=lambda at: far.get(at, FAR))
        return nsmallest(GROUP, pieces, key=lambda piece: field.distance(front, place_of(world, piece)))

    def _actions(self, world: World, piece: Entity, plan: Plan) -> Iterator[Candidate]:
        """Abilities and breaches come when `captain` would use them, but targets are chosen afresh."""
        usual, worths = (
            self._tactics.act(world, piece, plan.part(piece).places),
            Appraisal(world, intruders(world, plan)),
        )
        if usual and usual.verb == "use" and usual.target:
            ability = abilities.named(world, piece, usual.name or "")
            for enemy in abilities.targets(world, piece, ability, place_of(world, piece)):
                yield Candidate(usual.but(target=enemy), cost_of(worths.scale(enemy), ability.amount))
        elif usual and usual.verb != "attack":
            yield Candidate(usual)
        else:
            yield Candidate(Order("hold", piece))
            yield from _attacks(world, piece, worths)


def _attacks(world: World, piece: Entity, worths: Appraisal) -> Iterator[Candidate]:
    """With a choice of targets it rolls once and thinks again, so that no roll is wasted on a broken enemy."""
    here, left = place_of(world, piece), attacks_left(world, piece, on_troops=True)
    enemies = actions.adjacent_targets(world, piece, "attack", here) if left else []
    for enemy in enemies:
        a_roll = max(worths.attack(piece, here, enemy, times) / times for times in range(1, left + 1))
        yield Candidate(Order("attack", piece, target=enemy, number=1 if min(len(enemies), left) > 1 else None), a_roll)
