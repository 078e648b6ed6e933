"""Odds for the screen, worked out a little each frame so that a hard sum never stalls it."""

import math
import time
from collections.abc import Iterator

from game.client import spare
from game.engine.agenda import Oracle
from game.engine.battle import foresee
from game.engine.odds import Odds, reckon
from game.engine.orders import Order
from game.engine.rulebook import Rulebook
from game.engine.world import World

SLICE, GLANCE = 0.003, 0.0007  # seconds in a frame on its own, and in one that has spare time to follow
PATIENCE = 0.3  # seconds after which a sum that nobody has asked for again is given up


class Preview:
    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self._world: World | None = None
        self._known: dict[tuple[Order, ...], Odds | Iterator[Odds | None]] = {}
        self._wanted: tuple[Order, ...] = ()
        self._asked_at = -math.inf  # when a sum was last left unfinished

    @property
    def working(self) -> bool:
        return time.perf_counter() - self._asked_at < PATIENCE

    def odds(self, world: World, orders: tuple[Order, ...], oracle: Oracle) -> Odds | None:
        """Of the last order, after the moves before it. None until the sum is done."""
        if world is not self._world:
            self._world, self._known = world, {}
        if orders not in self._known:
            for move in orders[:-1]:
                world = foresee(self.rules, world, move)
            self._known[orders] = reckon(self.rules, world, orders[-1], oracle)
        self._wanted = orders
        if not self._work(min(SLICE, spare.allowance(GLANCE))):
            spare.later(self._work)
        return found if isinstance(found := self._known[orders], Odds) else None

    def _work(self, seconds: float) -> bool:
        deadline, work = time.perf_counter() + seconds, self._known[self._wanted]
        while not isinstance(work, Odds):
            if time.perf_counter() > deadline:
                self._asked_at = deadline
                return False
            work = self._known[self._wanted] = next(work) or work
        return True
