"""What a player is, and what it is shown."""

import random
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from game.engine.agenda import Question, open_question
from game.engine.battle import Battle, check
from game.engine.odds import Odds, odds
from game.engine.orders import END, PASS, Order, parse
from game.engine.position import position
from game.engine.rulebook import Action, Rulebook
from game.engine.world import Entity, World


@dataclass(frozen=True)
class Situation:
    """One decision for one side. The world is that side's view: nothing hidden, and no seed."""

    rules: Rulebook
    world: World
    side: Entity
    salt: int  # for the player's own whims; the battle's dice cannot be told from it
    only: frozenset[Entity] | None = None  # the pieces it has been given, if not the whole army

    @classmethod
    def of(cls, battle: Battle, only: frozenset[Entity] | None = None) -> "Situation":
        side = battle.to_act
        assert side is not None
        salt = random.Random(f"player:{battle.seed}:{len(battle.steps)}").random()
        return cls(battle.rules, battle.view(side), side, int(salt * 2**16), only)

    @property
    def question(self) -> Question | None:
        return open_question(self.world)

    @cached_property
    def ready(self) -> list[Entity]:
        """The pieces that can still be given an order, the one in mid-activation first."""
        return [piece for piece in self.rules.ready(self.world, self.side) if self.only is None or piece in self.only]

    def state(self) -> dict[str, Any]:
        return position(self.rules, self.world)

    def available(self, piece: Entity) -> list[Action]:
        return [action for action in self.rules.actions(self.world, piece) if action.reason is None]

    def options(self, action: Action) -> list[Order]:
        return self.rules.options(self.world, action)

    def orders(self, piece: Entity | None = None) -> list[Order]:
        """The answers to the open question; or else a piece's legal orders, or with no piece just `end`."""
        if question := self.question:
            return [*question.options, PASS] if question.optional else list(question.options)
        return [order for action in self.available(piece) for order in self.options(action)] if piece else [END]

    def odds(self, order: Order | str) -> Odds:
        """Exact odds, assuming that every question is answered sensibly."""
        order = parse(order, self.rules.forms(self.world), self.world) if isinstance(order, str) else order
        check(self.rules, self.world, order)
        return odds(self.rules, self.world, order, self.rules.tactics.answer)


class Player(Protocol):
    def decide(self, situation: Situation) -> Order | str:
        """The next order, or the answer to the open question."""
