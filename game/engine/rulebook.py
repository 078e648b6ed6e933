"""The Rulebook protocol: all that the client, the computer players and the files know of any rules."""

import random
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from game.engine.agenda import Question, Table
from game.engine.orders import Form, Order
from game.engine.scenario import Fields, Scenario
from game.engine.state import Place
from game.engine.world import Component, Entity, World

Aim = Literal["none", "piece", "place", "area"]
Tone = Literal["good", "bad", "plain"]


@dataclass(frozen=True)
class Schema:
    """The fields that a rulebook adds to a scenario."""

    house_rules: type[Component]  # house rules and named numbers, which are kept in the world
    side: type[Fields]
    unit: type[Fields]
    structure: type[Fields]
    catalogues: Mapping[str, type[Fields]]  # further data files, such as abilities


class Action(NamedTuple):
    """Something that a piece might do. `Rulebook.options` completes its order with each possible aim."""

    order: Order
    label: str
    icon: str
    aim: Aim
    help: str
    role: Literal["move", "attack", "ability", "hold"]
    key: str = ""  # abilities are numbered instead
    reason: str | None = None  # why it is unavailable


class Tag(NamedTuple):
    label: str
    help: str
    tone: Tone = "plain"


class Figure(NamedTuple):
    """One number on a piece's card."""

    icon: str
    label: str
    value: str
    help: str


class Card(NamedTuple):
    subtitle: str
    figures: tuple[Figure, ...]
    tags: tuple[Tag, ...]


class Look(NamedTuple):
    """What the picture of a piece shows beyond its figure and strength."""

    led: bool = False
    spent: bool = False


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

    @abstractmethod
    def prospects(self, world: World, piece: Entity, places: Collection[Place]) -> Mapping[Place, float]:
        """For the places that offer any: the worth of what it could do from there this turn."""

    @abstractmethod
    def exposure(self, world: World, piece: Entity, place: Place, enemy: Entity) -> float:
        """The worth that it should expect to lose there if that enemy comes at it."""

    @abstractmethod
    def act(self, world: World, piece: Entity, goals: frozenset[Place]) -> Order | None:
        """Its best attack or ability from where it stands, if any is worth using."""


class Rulebook(ABC):
    """A set of rules. It keeps no state: everything about a battle is in its world."""

    name: str
    title: str
    blurb: str
    primer: str  # the rules in a few sentences
    unit_word: str  # what a piece is called
    strength_word: str  # what one point of strength is called
    schema: Schema
    tactics: Tactics

    @abstractmethod
    def forms(self, world: World) -> tuple[Form, ...]:
        """The ways in which orders are written."""

    @abstractmethod
    def problems(self, scenario: Scenario) -> Iterable[str]:
        """Everything in a scenario that these rules forbid."""

    @abstractmethod
    def set_up(self, table: Table, scenario: Scenario) -> None: ...

    @abstractmethod
    def check(self, world: World, order: Order) -> None:
        """Raises Refused unless the order is legal."""

    @abstractmethod
    def carry_out(self, table: Table, order: Order) -> None:
        """Carries out an order that was legal in its side's view. The truth may cut it short."""

    @abstractmethod
    def settle(self, table: Table) -> None:
        """Restores the rulebook's invariants after a game master has changed something."""

    @abstractmethod
    def ready(self, world: World, side: Entity) -> list[Entity]:
        """The side's pieces that can still be given an order, the one in mid-activation first."""

    @abstractmethod
    def active(self, world: World) -> Entity | None:
        """The piece in mid-activation."""

    @abstractmethod
    def actions(self, world: World, piece: Entity) -> list[Action]: ...

    @abstractmethod
    def options(self, world: World, action: Action) -> list[Order]:
        """The legal orders that complete an available action."""

    @abstractmethod
    def route(self, world: World, order: Order) -> tuple[Place, ...]:
        """The path that a legal move would take, from where the piece stands."""

    @abstractmethod
    def approaches(self, world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
        """Each move that would bring a target within the piece's attack, with that attack."""

    @abstractmethod
    def worth(self, world: World, piece: Entity) -> float:
        """What a piece would cost as it now is."""

    @abstractmethod
    def statuses(self, world: World, piece: Entity) -> list[Tag]: ...

    @abstractmethod
    def card(self, world: World, piece: Entity) -> Card: ...

    @abstractmethod
    def look(self, world: World, piece: Entity) -> Look: ...

    @abstractmethod
    def ground(self, world: World, place: Place) -> Tag:
        """What the ground at a place is, and does."""

    @abstractmethod
    def army(self, source: random.Random, units: int, shared: random.Random) -> dict[str, Any]:
        """For the generator: a side's fields and its `unit` tables, as a scenario would write them.

        `shared` gives every side the same draws, for whatever has to be equal.
        """
