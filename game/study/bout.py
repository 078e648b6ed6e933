"""Fights one battle of a study, and boils it down to a few numbers."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.levels import play_on
from game.engine.agenda import open_question
from game.engine.battle import Battle, Step, Undone
from game.engine.events import Acted, Battered, Changed, RoundBegan, Shifted, TurnBegan
from game.engine.scenario import Scenario
from game.engine.standing import counting
from game.engine.state import Piece, Strength, round_of, teams, troops
from game.engine.world import Entity, World
from game.rules import rulebook
from game.study.summary import spared

ORDERS_A_ROUND, ORDERS_A_PIECE = 5000, 200  # far more than any round needs


class Deeds(NamedTuple):
    dealt: float  # strength taken from enemy units and heroes
    taken: float
    to_heroes: float  # the part of `dealt` that is heroes' hit points
    to_walls: float  # damage to structures, which is no part of `dealt`
    survived: float


class Bout(NamedTuple):
    winner: str
    rounds: int
    losses: dict[Entity, float]  # the share of each side's strength
    deeds: dict[Entity, Deeds]


class NeverEnds(Exception):
    pass


def fight(scenario: Scenario, players: Mapping[Entity, str], seed: int, pulse: Callable[[], object]) -> Bout:
    """Plays as `wartable run` does, calling `pulse` after every step."""
    battle = Battle.start(rulebook(scenario.rulebook), scenario, seed)
    harm, orders = Harm(battle.world), Counter[int]()
    most = ORDERS_A_ROUND + ORDERS_A_PIECE * len(scenario.units)

    def watch(step: Step | Undone) -> None:
        assert isinstance(step, Step)
        pulse()
        harm.follow(step, battle.world)
        orders[now := round_of(battle.world)] += 1
        if orders[now] > most:
            raise NeverEnds(f"round {now} had not ended after {most:,} orders")

    battle.writer = watch
    play_on(battle, players)
    battle.writer, world = None, battle.world
    assert battle.winner is not None
    deeds = {
        piece: Deeds(
            harm.dealt[piece], harm.taken[piece], harm.to_heroes[piece], harm.to_walls[piece], spared(world, piece) > 0
        )
        for piece in (unit.id for unit in scenario.units)
    }
    return Bout(battle.winner, round_of(world), {side: _losses(world, side) for side in players}, deeds)


def _losses(world: World, side: Entity) -> float:
    worth = counting(world, side)
    began = sum(each * world.get(unit, Piece).starting for unit, each in worth.items())
    return max(0.0, 1 - sum(each * spared(world, unit) for unit, each in worth.items()) / began) if began else 0.0


class Harm:
    """Who took what from whom, read from the events."""

    def __init__(self, world: World) -> None:
        self.dealt, self.taken = Counter[Entity](), Counter[Entity]()
        self.to_heroes, self.to_walls = Counter[Entity](), Counter[Entity]()
        self._left = {piece: strength.now for piece, strength in world.each(Strength)}
        self._units = {unit for army in troops(world).values() for unit in army}
        self._acts: list[Acted] = []  # since the last order that was not an answer
        self._posted: set[Entity] = set()  # those whose results were counted while they were pending

    def follow(self, step: Step, world: World) -> None:
        """`world` is as the step left it."""
        for event in step.events:
            if isinstance(event, Acted) and not event.cover:
                self._acts.append(replace(event, piece=self._owner(event.piece)))
            elif isinstance(event, (RoundBegan, TurnBegan, Shifted)):
                self._acts.clear()
                if isinstance(event, RoundBegan):
                    self._posted.clear()
            elif isinstance(event, Battered):
                if culprit := self._culprit(world, event.piece):
                    self.to_walls[culprit] += event.amount
            elif isinstance(event, Changed) and (event.pending or event.piece not in self._posted):
                self._posted |= {event.piece} if event.pending else set()
                self._change(world, event.piece, event.amount)
        if not open_question(world):
            self._acts.clear()

    def _owner(self, piece: Entity) -> Entity:
        """A follower in a clash, such as `a.1`, fights for his unit."""
        return unit if (unit := piece.partition(".")[0]) in self._units else piece

    def _change(self, world: World, piece: Entity, amount: int) -> None:
        if self._owner(piece) != piece:  # what a unit's followers suffer comes to it when the clash ends
            return
        left = self._left.get(piece, abs(amount))
        self._left[piece] = max(0, left + amount)
        if amount < 0:
            loss, known = min(left, -amount), world.find(piece, Piece)
            self.taken[piece] += loss
            if culprit := self._culprit(world, piece):
                (self.to_walls if known and known.kind == "structure" else self.dealt)[culprit] += loss
                self.to_heroes[culprit] += loss if known and known.kind == "hero" else 0

    def _culprit(self, world: World, victim: Entity) -> Entity | None:
        """The last enemy to aim at it, or at no piece; or else the enemy that it was striking, or the last to act."""
        team = teams(world)
        latest = self._acts[::-1]
        suspects = (
            *(act.piece for act in latest if act.target in (victim, None)),
            *(act.target for act in latest if act.piece == victim),
            *(act.piece for act in latest),
        )
        return next((each for each in suspects if each and team.get(each) != team.get(victim)), None)
