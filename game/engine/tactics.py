"""What a rulebook tells the computer's players about playing it well."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence

from game.engine.agenda import Question
from game.engine.orders import Order
from game.engine.state import Place
from game.engine.world import Entity, World


class Tactics(ABC):
    """What only this rulebook knows about playing well. Every world given here is a side's view."""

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
