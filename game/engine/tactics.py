"""What a rulebook tells the computer's players about playing it well."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from game.engine.agenda import Question
from game.engine.orders import Order
from game.engine.state import Place
from game.engine.world import Entity, World

Task = Literal["hold", "attack", "guard", "leave", "keep back"]


class Part(NamedTuple):
    """What the army's plan asks of one piece, and where."""

    task: Task
    places: frozenset[Place]


class Plan(ABC):
    """How the battle stands for one side, and what each piece is to do about it. It is made afresh for each order."""

    side: Entity
    ground: frozenset[Place]  # to be held
    rounds_left: int  # counting this one
    only: frozenset[Entity] | None  # the pieces that may be given orders, if not the whole army

    @property
    @abstractmethod
    def margin(self) -> float:
        """By how much worth the side leads on the ground; below zero, trails."""

    @property
    @abstractmethod
    def needs(self) -> tuple[int, int]:
        """How many more points would win by holding ground: for the side, and for the enemy who is nearest to it."""

    @property
    @abstractmethod
    def winning(self) -> bool:
        """Whether the side would win if nobody moved or fought again."""

    @property
    def patience(self) -> float:
        """From 1 down to 0, as a side that is not winning runs out of time to be careful."""
        return 1.0 if self.winning else min(1.0, max(0, min(self.rounds_left, self.needs[1]) - 2) / 4)

    @abstractmethod
    def part(self, piece: Entity) -> Part: ...


class Candidate(NamedTuple):
    """An order that `general` might give."""

    order: Order
    worth: float = 0.0  # of all that it leads to, on any scale that the candidates share
    reason: str = ""  # a true clause, such as "it strikes their flank"; with none, the odds or the plan are given


class Staff(ABC):
    """What only this rulebook can tell `general`."""

    @abstractmethod
    def candidates(self, world: World, pieces: Sequence[Entity], plan: Plan) -> Iterable[Candidate]:
        """Orders for any of these pieces, of which the best is given. With none, `captain` decides."""

    def closings(self, world: World, plan: Plan) -> Iterable[Candidate]:
        """Likewise when no piece is ready, though an order may yet be legal."""
        return ()

    def answers(self, world: World, question: Question, plan: Plan) -> Iterable[Candidate]:
        """Likewise for a question."""
        return ()

    def placings(self, world: World, pieces: Sequence[Entity], plan: Plan) -> Iterable[Candidate]:
        """Likewise while the armies deploy."""
        return ()


class Tactics(ABC):
    """What only this rulebook knows about playing well. Every world given here is a side's view."""

    def staff(self) -> Staff | None:
        return None

    @abstractmethod
    def answer(self, world: World, question: Question) -> Order:
        """What a sensible player would say. Previews assume it too."""

    @abstractmethod
    def matchup(self, world: World, order: Order) -> Hashable:
        """Equal for attacks with equal odds, so that these can be cached."""

    @abstractmethod
    def distances(
        self, world: World, piece: Entity, goals: frozenset[Place], breaking_in: bool = True
    ) -> Mapping[Place, int]:
        """About how much movement it takes from each place to the nearest goal, other units aside."""

    @abstractmethod
    def stride(self, world: World, piece: Entity) -> int:
        """How far it moves in a turn, on the scale of `distances`."""

    @abstractmethod
    def power(self, world: World, piece: Entity) -> float:
        """The harm that it can do in a turn, in units of worth. 0 for a piece that cannot fight."""


class OrderTactics(Tactics):
    """For rules in which orders are scarce, so that choosing the piece is part of the tactics."""

    @abstractmethod
    def lead(self, world: World, pieces: Sequence[Entity], goals: Callable[[Entity], frozenset[Place]]) -> Order | None:
        """The best order for any of these pieces, each with the places that it is wanted at. None ends the turn."""


class OpenTactics(OrderTactics):
    """For an open table, where moves are too many to list."""

    @abstractmethod
    def walk(self, world: World, piece: Entity, goals: frozenset[Place]) -> Order | None:
        """A plain step toward the nearest goal, ending with its front to any enemy there."""


class PlaceTactics(Tactics):
    """For rules in which every piece acts: the player picks where it stands, and these say what it does there."""

    @abstractmethod
    def prospects(self, world: World, piece: Entity, places: Collection[Place]) -> Mapping[Place, float]:
        """For the places that offer any: the worth of what it could do from there this turn."""

    @abstractmethod
    def exposure(self, world: World, piece: Entity, place: Place, enemy: Entity) -> float:
        """The worth that it should expect to lose there if that enemy comes at it."""

    @abstractmethod
    def act(self, world: World, piece: Entity, goals: frozenset[Place]) -> Order | None:
        """Its best attack or ability from where it stands, if any is worth using."""
