"""`general`: plans for the army, has the rulebook's staff weigh a few orders under that plan, and gives the best."""

from collections.abc import Iterable
from typing import NamedTuple

from game.ai.captain import Captain
from game.ai.plan import ArmyPlan
from game.ai.player import Situation
from game.ai.reasons import explain
from game.engine.orders import Order
from game.engine.state import round_of
from game.engine.tactics import Candidate, Plan


class Advice(NamedTuple):
    order: Order
    why: str  # one line, with the order in words


class General:
    def decide(self, situation: Situation) -> Order:
        """The order of `advise`, without the work of wording it."""
        return _choose(situation, _plan(situation)).order

    def advise(self, situation: Situation) -> Advice:
        plan = _plan(situation)
        chosen = _choose(situation, plan)
        return Advice(chosen.order, explain(situation, plan, chosen))


def _plan(situation: Situation) -> Plan:
    return ArmyPlan(situation.rules, situation.world, situation.side, situation.only)


def _choose(situation: Situation, plan: Plan) -> Candidate:
    best = max(_candidates(situation, plan), key=lambda candidate: candidate.worth, default=None)
    return best or Candidate(Captain().decide(situation))


def _candidates(situation: Situation, plan: Plan) -> Iterable[Candidate]:
    world, staff = situation.world, situation.rules.tactics.staff()
    if staff and (question := situation.question):
        return staff.answers(world, question, plan)
    if not staff:
        return ()
    if not situation.ready:
        return staff.closings(world, plan) if round_of(world) else ()
    return (staff.candidates if round_of(world) else staff.placings)(world, situation.ready, plan)
