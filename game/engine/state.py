"""The components that every rulebook shares, and the questions most often asked of them."""

from typing import Literal

from game.engine.world import GAME, Component, Entity, World, component, derived

Place = tuple[int, int]
Spot = tuple[Place, int]  # a place and a story
Edge = Literal["north", "south", "east", "west"]
Fate = Literal["destroyed", "breached", "routed", "captured", "exited", "withdrew", "dispelled", "removed"]
Grid = Literal["hex", "square", "table"]
INCH = 100
Pin = tuple[int, int]  # a point on an open table, in hundredths of an inch
Pose = tuple[int, int, int, int, int]  # a block of stands there: x, y, heading, files and stands
Direction = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
BEARINGS: dict[Direction, int] = {"n": 0, "ne": 60, "e": 90, "se": 120, "s": 180, "sw": 240, "w": 270, "nw": 300}
CARDINALS: tuple[Direction, ...] = "n", "e", "s", "w"
DIRECTIONS: tuple[Direction, ...] = "n", "ne", "se", "s", "sw", "nw"  # the corners of a hex
DRAW = "draw"


@component("title")
class Title(Component, frozen=True):
    name: str
    briefing: str


@component("clock")
class Clock(Component, frozen=True):
    round: int  # 0 while the armies deploy
    limit: int
    first: Entity | None  # goes first in round 1, without a roll


@component("turn")
class Turn(Component, frozen=True):
    side: Entity
    waiting: tuple[Entity, ...] = ()


@component("activations")
class Activations(Component, frozen=True):
    count: int


@component("serial")
class Serial(Component, frozen=True):
    """The last number given to an entity made during the battle."""

    last: int


@component("outcome")
class Outcome(Component, frozen=True):
    winner: str  # a team, or DRAW
    reason: str


@component("side")
class Side(Component, frozen=True):
    name: str
    colour: str
    team: Entity  # a team goes by the id of its first side
    seat: int  # its place in the scenario's list
    edge: Edge
    zone: tuple[Place, Place]


@component("out")
class Out(Component, frozen=True):
    """A side that takes no further part."""

    conceded: bool


@component("objective")
class Objective(Component, frozen=True):
    kind: Literal["hold", "kill", "exit", "survive", "storm"]
    at: tuple[Place, ...] = ()
    points: int = 0
    side: Entity | None = None
    piece: Entity | None = None
    edge: Edge | None = None
    count: int = 0


@component("score")
class Score(Component, frozen=True):
    """The points that each team has from one objective."""

    points: tuple[tuple[Entity, int], ...]


@component("piece")
class Piece(Component, frozen=True):
    side: Entity
    name: str
    kind: Literal["unit", "hero", "structure"]
    type: str
    figure: str
    picture: str | None
    starting: int  # its strength when the battle began


@component("bygone")
class Bygone(Component, frozen=True):
    """What the log still needs of someone who was a piece only for the length of a clash."""

    name: str
    side: Entity


@component("strength")
class Strength(Component, frozen=True):
    now: int
    full: int  # with every loss made good
    most: int  # the rulebook's ceiling


@component("pending")
class Pending(Component, frozen=True):
    """Losses and gains that have been dealt but have not yet landed."""

    loss: int = 0
    gain: int = 0


@component("position")
class Position(Component, frozen=True):
    at: Place
    board: Entity = "board:field"
    story: int = 0  # of the structure that it is in; 0 is the ground


@component("aloft")
class Aloft(Component, frozen=True):
    """A flyer's height above the ground, in places. It leaves the ground beneath it free."""

    height: int


@component("stake")
class Stake(Component, frozen=True):
    """What each point of a piece's strength counts for in its army's, where points are not alike."""

    each: float


@component("portal")
class Portal(Component, frozen=True):
    """A structure's door or gate, whose strength is kept apart from the structure's own."""

    name: Literal["door", "gate"]
    now: int
    full: int


@component("facing")
class Facing(Component, frozen=True):
    toward: Direction


@component("attached")
class Attached(Component, frozen=True):
    """A hero who goes where this unit does."""

    unit: Entity


@component("undeployed")
class Undeployed(Component, frozen=True):
    """Waits for its player to place it."""


@component("provisional")
class Provisional(Component, frozen=True):
    """Placed in secret, and free to be shifted until the battle begins."""


@component("reserve")
class Reserve(Component, frozen=True):
    round: int
    at: Place | None


@component("gone")
class Gone(Component, frozen=True):
    fate: Fate
    strength: int  # what it had when it went
    at: Place | None


@derived(Side)
def sides(world: World) -> list[Entity]:
    """In the order of the scenario."""
    table = world.table(Side)
    return sorted(table, key=lambda side: table[side].seat)


@derived(Side, Piece)
def teams(world: World) -> dict[Entity, Entity]:
    """The team of every side and piece."""
    of_side = {entity: side.team for entity, side in world.each(Side)}
    return of_side | {entity: of_side[piece.side] for entity, piece in world.each(Piece)}


@derived(Side, Piece)
def armies(world: World) -> dict[Entity, list[Entity]]:
    """Each side's units and heroes, wherever they are."""
    found: dict[Entity, list[Entity]] = {side: [] for side in sides(world)}
    for entity, piece in world.each(Piece):
        if piece.kind != "structure":
            found[piece.side].append(entity)
    return found


@derived(Side, Piece)
def troops(world: World) -> dict[Entity, list[Entity]]:
    """Each side's units without its heroes."""
    pieces = world.table(Piece)
    return {side: [unit for unit in army if pieces[unit].kind == "unit"] for side, army in armies(world).items()}


@derived(Attached)
def _retinues(world: World) -> dict[Entity, list[Entity]]:
    found: dict[Entity, list[Entity]] = {}
    for hero, attached in world.each(Attached):
        found.setdefault(attached.unit, []).append(hero)
    return found


def attached_to(world: World, unit: Entity) -> list[Entity]:
    return _retinues(world).get(unit, [])


def host_of(world: World, piece: Entity) -> Entity:
    """The unit that a hero goes with, or else the piece itself."""
    return attached.unit if (attached := world.find(piece, Attached)) else piece


def is_hero(world: World, piece: Entity) -> bool:
    return world.get(piece, Piece).kind == "hero"


def fielded(world: World, side: Entity) -> list[Entity]:
    """A side's units that stand on the map."""
    placed = world.table(Position)
    return [unit for unit in armies(world)[side] if unit in placed]


def foes(world: World, of: Entity) -> list[Entity]:
    """The units on the map that are hostile to a side or piece."""
    team = teams(world)
    return [unit for side in sides(world) if team[side] != team[of] for unit in fielded(world, side)]


def hostile(world: World, one: Entity, other: Entity) -> bool:
    team = teams(world)
    return team[one] != team[other]


def fighting(world: World) -> list[Entity]:
    return [side for side in sides(world) if not world.has(side, Out)]


def place_of(world: World, piece: Entity) -> Place:
    return world.get(piece, Position).at


def story_of(world: World, piece: Entity) -> int:
    position = world.find(piece, Position)
    return position.story if position else 0


def spot_of(world: World, piece: Entity) -> Spot:
    position = world.get(piece, Position)
    return position.at, position.story


def name_of(world: World, entity: Entity) -> str:
    known = world.find(entity, Piece) or world.find(entity, Side) or world.find(entity, Bygone)
    return known.name if known else entity


def round_of(world: World) -> int:
    return world.get(GAME, Clock).round


def count_activation(world: World) -> None:
    """A side's view keeps no count."""
    if so_far := world.find(GAME, Activations):
        world.put(GAME, Activations(so_far.count + 1))


def prospective(world: World, piece: Entity) -> int:
    """The strength that a piece will have once what is pending lands."""
    strength, pending = world.get(piece, Strength), world.find(piece, Pending)
    return max(0, min(strength.most, strength.now - pending.loss + pending.gain)) if pending else strength.now


def team_name(world: World, team: Entity) -> str:
    return " and ".join(name_of(world, side) for side in sides(world) if teams(world)[side] == team)
