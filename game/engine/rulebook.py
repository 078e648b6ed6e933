"""The Rulebook protocol: all that the client, the computer players and the files know of any rules."""

import random
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from game.engine.agenda import Table
from game.engine.importing import Reading
from game.engine.orders import END, Form, Order
from game.engine.scenario import Fields, PieceEntry, Scenario
from game.engine.state import Direction, Grid, Pin, Place, Pose, Spot
from game.engine.tactics import Tactics
from game.engine.world import Changes, Component, Entity, World

if TYPE_CHECKING:
    from game.engine.odds import Odds

Aim = Literal["none", "piece", "place", "area", "shape"]  # an area is one of a few; a shape is laid by hand
Role = Literal["move", "attack", "gear", "ability", "stance", "hold"]  # gear is an attack by special means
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
    role: Role
    key: str = ""  # abilities are numbered instead
    reason: str | None = None  # why it is unavailable
    group: str = ""  # its heading in a spell book
    splits: bool = False  # it can be made with just one of its rolls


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
    tag: Tag | None = None  # written under it
    shaken: bool = False  # its ranks are ragged
    aloft: bool = False
    kit: tuple[str, ...] = ()  # the siege gear that it carries
    raised: Spot | None = None  # where its ladders reach
    loaded: bool = True  # of an engine
    crowd: tuple[int, ...] = ()  # the troops in each of its squares
    trails: bool = False  # it is a column, whose squares follow its head
    common: bool = False  # it is one man, but no hero
    aura: int = 0  # on an open table, how far from his base a hero can rally


class Story(NamedTuple):
    now: int
    full: int
    breached: bool
    room: int  # for units
    occupants: tuple[Entity, ...]
    falls: int | None = None  # the round at whose end it collapses


class Building(NamedTuple):
    """A structure with stories."""

    shape: str
    height: int  # in stories, when whole
    blocks: Mapping[Place, tuple[Story, ...]]  # what still stands in each place, from the ground up
    doorsteps: tuple[Place, ...] = ()  # the places that its door or gate opens on
    bridge: Spot | None = None  # where a siege tower's bridge rests


class Chain(NamedTuple):
    """Who goes now, in a rulebook whose armies move a commander or a piece at a time."""

    order: tuple[Entity, ...]  # all who have a phase this round
    leader: Entity
    points: int
    most: int
    radius: int
    costs: Mapping[Entity, int]  # to activate each unit that has yet to act
    title: str = "Order of command"
    peers: tuple[Entity, ...] = ()  # who might go instead of the leader
    notes: Mapping[Entity, str] = {}


class Nerve(NamedTuple):
    """How far an army is from breaking."""

    left: float
    mark: float  # the share at which it starts to break
    text: str
    help: str


class Overlay(NamedTuple):
    label: str
    tone: Tone
    places: frozenset[Place]


class Trial(NamedTuple):
    """What would come of putting a piece down somewhere on an open table."""

    ghost: Pose
    track: tuple[Pose, ...] = ()  # from where it stands, each by one slide or one turn
    orders: tuple[Order, ...] = ()  # none if it is refused
    left: float | None = None  # movement points afterwards; below zero, how many it lacks
    refusal: str | None = None
    contact: Entity | None = None  # the enemy that it has squared up to
    strikers: tuple[int, ...] = ()  # the stands that could then attack him
    furthest: "Trial | None" = None  # if it is too far, as much of the way as it can go
    caution: str = ""
    clashes: bool = False  # heroes would meet


class Laid(NamedTuple):
    """What an order marks on an open table."""

    stands: Mapping[Entity, tuple[int, ...]] = {}  # those that would strike, or that a template touches
    outline: tuple[Pin, ...] = ()
    ghost: Pose | None = None
    reach: int = 0  # how far from the piece it may be aimed


class Tally(NamedTuple):
    """One number of a result that can be typed in from a real table."""

    piece: Entity
    label: str
    now: int
    most: int


class Muster(NamedTuple):
    """What the generator asks for."""

    source: random.Random
    shared: random.Random  # gives every side the same draws, for whatever has to be equal
    posts: Sequence[Place]  # one for each unit: the front rank first, from its middle outward
    prefix: str  # for ids
    southern: bool = True


class Siege(NamedTuple):
    """What a rulebook adds to a generated field to make an assault of it."""

    briefing: str
    ground: Mapping[Place, str]  # letters for the map
    structures: list[dict[str, Any]]
    attacker: dict[str, Any]  # as from `Rulebook.army`
    defender: dict[str, Any]
    objectives: tuple[dict[str, Any], ...] = ()


class Rulebook(ABC):
    """A set of rules. It keeps no state: everything about a battle is in its world."""

    name: str
    title: str
    blurb: str
    primer: str  # the rules in a few sentences
    controls: tuple[tuple[str, str], ...] = ()  # for the help page: keys and gestures that only it uses
    unit_word: str  # what a piece is called
    strength_word: str  # what one point of strength is called
    schema: Schema
    tactics: Tactics
    grid: Grid = "hex"
    footing = 1  # the places that the generator allows for each unit, across and in depth
    points_to_hold = 8  # in a generated battle
    elbow_room = 1.0  # how much longer and wider than usual its generated fields are
    garrison_share = 0.0  # of the attackers, in a generated siege; 0 if it has none
    siege_rows = 0  # the least depth of map that one wants
    imports = False  # whether `read_types` reads anything
    borrows: str | None = None  # the rulebook whose roster it can use too, through `adopt`
    book_word = "Spell book"  # for the list of a piece's grouped actions
    questions: Mapping[str, str] = {}  # those that a standing answer can do for: each kind, in words
    overlay_names: tuple[str, ...] = ()

    @abstractmethod
    def forms(self, world: World) -> tuple[Form, ...]:
        """The ways in which orders are written."""

    @abstractmethod
    def problems(self, scenario: Scenario, world: World | None = None) -> Iterable[str]:
        """Everything in a scenario that these rules forbid. An empty `world` is filled with all of it that fits."""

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
    def admit(self, table: Table, order: Order, recruits: Changes) -> None:
        """Brings in the pieces of `gm add` or `gm build`. Raises Refused if they do not fit."""

    @abstractmethod
    def switches(self, world: World, piece: Entity) -> dict[str, bool]:
        """The statuses that a game master can set for a piece, each with whether it is on."""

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
    def army(self, muster: Muster) -> dict[str, Any]:
        """For the generator: a side's fields and its `unit` tables, as a scenario would write them."""

    # The rest have defaults, for rulebooks without the thing in question.

    def zone(self, house_rules: Any, team: Entity, structures: Sequence[PieceEntry]) -> tuple[int, int] | None:
        """The width and depth of a deployment zone, if the rules fix them. Each structure's side is its team."""
        return None

    def usual_rounds(self, house_rules: Any, structures: Sequence[PieceEntry]) -> int:
        return 20

    def parts(self, entry: PieceEntry, named: bool, catalogues: Mapping[str, Mapping[str, Any]]) -> list[PieceEntry]:
        """The structures that one entry stands for. Unless it was `named`, they may be given better names."""
        return [entry]

    def siege(self, rows: tuple[str, ...], attacker: Muster, defender: Muster) -> Siege:
        """For the generator, if `garrison_share` is set. Red attacks from the south; blue defends."""
        row = defender.posts[0][1] + 1
        line = [[column, row] for column in range(len(rows[row]))]
        gate = next((place for place in line if rows[row][place[0]] == "r"), line[len(line) // 2])
        return Siege(
            "Red must break in and destroy the garrison. Blue wins by lasting until the round limit.",
            {},
            [
                {"id": "wall", "type": "high-wall", "side": "blue", "at": [place for place in line if place != gate]},
                {"id": "gate", "type": "gate", "side": "blue", "at": gate},
            ],
            self.army(attacker),
            self.army(defender),
            ({"kind": "survive", "side": "blue"},),
        )

    def figure(self, fields: Any, name: str) -> str | None:
        """A fitting figure for a unit that names none."""
        return None

    def opening(self, world: World) -> Order | None:
        """An order that a screen gives for a person before anything else, so that a slip can be put right."""
        return None

    def side_actions(self, world: World) -> list[Action]:
        """What the side to act can do other than through a piece."""
        return []

    def reach(self, world: World, action: Action) -> Collection[Place]:
        """The places that an available action could take its piece to."""
        return [order.places[0] for order in self.options(world, action)] if action.role == "move" else ()

    def facings(self, world: World, order: Order) -> Collection[Direction]:
        """The ways that a piece may face at the end of a legal move."""
        return ()

    def shape(self, world: World, action: Action, place: Place, point: tuple[float, float]) -> Order:
        """The order, legal or not, that lays an action's shape at a place. `point` is the pointer, in board units."""
        return action.order.but(places=(place,))

    def covers(self, world: World, order: Order) -> Collection[Place]:
        """The places that a legal order would affect."""
        return order.places

    def blows(self, world: World, order: Order) -> Collection[tuple[Place, Place]]:
        """For a legal attack by a unit of several places: which would strike which."""
        return ()

    def trial(self, world: World, piece: Entity, centre: Pin, heading: int | None, snap: bool = True) -> Trial | None:
        """On an open table. With no heading it keeps its own, or with `snap` squares up to an enemy that it meets."""
        return None

    def charge(self, world: World, piece: Entity, target: Entity, toward: Pin) -> Trial | None:
        """On an open table: a move into melee, against the side of the target that is nearest to a point."""
        return None

    def laid(self, world: World, order: Order) -> Laid:
        """On an open table, for an order that need not be legal."""
        return Laid()

    def tallies(self, world: World) -> list[Tally]:
        """What `clash result` would take now, if anything."""
        return []

    def caution(self, world: World, order: Order) -> str:
        """What a person should know before giving a legal order, if anything."""
        return ""

    def odds(self, world: World, order: Order) -> "Odds | None":
        """For an order with too many dice to enumerate, if the rules can work its odds out more directly."""
        return None

    def clash_odds(self, world: World, moves: Iterable[Order]) -> "Iterator[Odds | None]":
        """Of moves whose `Trial` clashes, a little at a time and ever sharper."""
        return iter(())

    def closing(self, world: World) -> Order:
        """The order that ends the turn of whoever is acting."""
        return END

    def details(self, world: World, piece: Entity) -> dict[str, Any]:
        """More for a piece's entry in the state."""
        return {}

    def building(self, world: World, piece: Entity) -> Building | None:
        """For a structure with stories, even one that has fallen."""
        return None

    def chain(self, world: World) -> Chain | None:
        return None

    def nerve(self, world: World, side: Entity) -> Nerve | None:
        return None

    def overlays(self, world: World, piece: Entity, name: str) -> list[Overlay]:
        """What to shade on the map about a piece, for one of `overlay_names`."""
        return []

    def read_types(self, text: str) -> list[Reading]:
        """The unit types in a text from elsewhere, such as stat blocks. Raises BadInput if all of it is unreadable."""
        return []

    def adopt(self, table: Mapping[str, Any]) -> dict[str, Any]:
        """An entry of the roster that it borrows, in its own fields."""
        return dict(table)

    def describe(self, fields: Any) -> tuple[str, ...]:
        """A roster entry in a few lines."""
        return ()

    def levy(self, table: Mapping[str, Any], troops: int) -> dict[str, Any]:
        """The fields that make a unit of so many from a roster entry."""
        return {}
