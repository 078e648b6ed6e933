"""Odds for the screen, worked out a little each frame so that a hard sum never stalls it."""

import math
import time
from collections.abc import Callable, Iterator

from game.client import spare
from game.engine.agenda import Oracle
from game.engine.odds import Odds, reckon_plan
from game.engine.orders import Order
from game.engine.rulebook import Rulebook
from game.engine.world import World

SLICE, GLANCE = 0.003, 0.0004  # seconds in a frame on its own, and in one that has spare time to follow
PATIENCE = 0.3  # seconds after which a sum that nobody has asked for again is put by
Plan = tuple[Order, ...]


class Preview:
    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self._world: World | None = None
        self._known: dict[Plan, Odds] = {}
        self._sum: tuple[Plan, Iterator[Odds | None]] | None = None  # the one that is unfinished
        self._asked_at = -math.inf  # when it was last asked for

    @property
    def working(self) -> bool:
        return time.perf_counter() - self._asked_at < PATIENCE

    def odds(self, world: World, orders: Plan, oracle: Oracle) -> Odds | None:
        """Of some orders given in one go. None until the sum is done."""
        return self._so_far(world, orders, lambda: reckon_plan(self.rules, world, orders, oracle))

    def clash(self, world: World, moves: Plan) -> Odds | None:
        """Of moves that bring on a clash: the sharpest yet."""
        return self._so_far(world, moves, lambda: self.rules.clash_odds(world, moves))

    def _so_far(self, world: World, plan: Plan, begin: Callable[[], Iterator[Odds | None]]) -> Odds | None:
        if world is not self._world:
            self._world, self._known, self._sum = world, {}, None
        if self._sum and self._sum[0] != plan:
            self._known.pop(self._sum[0], None)
            self._sum = None
        if not (self._sum or plan in self._known):
            self._sum = plan, begin()
        if not self._work(min(SLICE, spare.allowance(GLANCE))):
            self._asked_at = time.perf_counter()
            spare.later(self._work_on)
        return self._known.get(plan)

    def _work_on(self, seconds: float) -> bool:
        return not self.working or self._work(seconds)

    def _work(self, seconds: float) -> bool:
        """Returns whether there is no more to do."""
        (plan, steps), deadline = self._sum or ((), ()), time.perf_counter() + seconds
        for found in steps:
            if found:
                self._known[plan] = found
            if time.perf_counter() > deadline:
                return False
        self._sum = None
        return True
