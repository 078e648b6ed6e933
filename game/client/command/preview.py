"""Odds for the screen, worked out a little each frame so that a hard sum never stalls it."""

import time
from collections.abc import Iterator

from game.engine.agenda import Oracle
from game.engine.battle import foresee
from game.engine.odds import Odds, reckon
from game.engine.orders import Order
from game.engine.rulebook import Rulebook
from game.engine.world import World

SLICE = 0.003


class Preview:
    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self._world: World | None = None
        self._known: dict[tuple[Order, ...], Odds | Iterator[Odds | None]] = {}

    def odds(self, world: World, orders: tuple[Order, ...], oracle: Oracle) -> Odds | None:
        """Of the last order, after the moves before it. None until the sum is done."""
        if world is not self._world:
            self._world, self._known = world, {}
        if orders not in self._known:
            for move in orders[:-1]:
                world = foresee(self.rules, world, move)
            self._known[orders] = reckon(self.rules, world, orders[-1], oracle)
        deadline, work = time.perf_counter() + SLICE, self._known[orders]
        while not isinstance(work, Odds):
            if time.perf_counter() > deadline:
                return None
            work = self._known[orders] = next(work) or work
        return work
