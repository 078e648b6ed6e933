"""What this rulebook keeps about the pieces and the turn."""

from game.engine.state import INCH
from game.engine.world import GAME, Component, Entity, World, component
from game.rules.fifth.creature import Creature
from game.rules.miniatures.fields import HouseRules, Spell
from game.rules.miniatures.statline import Line

POINT = INCH // 5  # how far one movement point goes
MELEE = INCH


@component("miniatures.stats")
class Stats(Component, frozen=True):
    line: Line
    creature: Creature
    range: int  # in points
    save: int
    general: bool
    rally: int  # the better of Intimidation and Persuasion
    spells: tuple[Spell, ...]


@component("miniatures.hits")
class Hits(Component, frozen=True):
    """Left over, toward the next stand."""

    count: int


@component("miniatures.nerve")
class Nerve(Component, frozen=True):
    failures: int = 0
    since: int = 0  # the turn in which it was frightened
    quarters: int = 0  # how many of the loss thresholds it has saved for
    faced: tuple[Entity, ...] = ()  # the Fearsome enemies that it has met


@component("miniatures.spent")
class Spent(Component, frozen=True):
    """What a piece has used of this turn."""

    moved: int = 0  # in hundredths of an inch of open ground
    maneuver: bool = False
    bonus: bool = False
    disengaged: bool = False
    done: bool = False


@component("miniatures.cast")
class Cast(Component, frozen=True):
    names: tuple[str, ...]


@component("miniatures.acting")
class Acting(Component, frozen=True):
    piece: Entity


@component("miniatures.met")
class Met(Component, frozen=True):
    """The pairs of heroes who have clashed this turn."""

    pairs: tuple[tuple[Entity, Entity], ...]


_FRESH, _STEADY = Spent(), Nerve()


def house(world: World) -> HouseRules:
    return world.get(GAME, HouseRules)


def line_of(world: World, piece: Entity) -> Line:
    return world.get(piece, Stats).line


def spent(world: World, piece: Entity) -> Spent:
    return world.find(piece, Spent) or _FRESH


def movement_left(world: World, piece: Entity) -> int:
    return line_of(world, piece).mv * POINT - spent(world, piece).moved


def nerve(world: World, piece: Entity) -> Nerve:
    return world.find(piece, Nerve) or _STEADY


def is_frightened(world: World, piece: Entity) -> bool:
    return nerve(world, piece).failures == 1


def is_routed(world: World, piece: Entity) -> bool:
    return nerve(world, piece).failures > 1


def uses_left(world: World, piece: Entity, spell: Spell) -> int:
    return spell.uses - (world.find(piece, Cast) or Cast(())).names.count(spell.name)
