"""`random`: any legal order."""

import random

from game.ai.player import Situation
from game.engine.orders import END, Order


class RandomPlayer:
    def decide(self, situation: Situation) -> Order:
        whim = random.Random(situation.salt)
        if situation.question:
            return whim.choice(situation.orders())
        if not situation.ready:
            return END
        action = whim.choice(situation.available(situation.ready[0]))
        return whim.choice(situation.options(action) or [END])
