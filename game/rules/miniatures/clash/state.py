"""Who is in a clash, and where it has got to."""

import msgspec

from game.engine.state import Place, Position, Strength, teams
from game.engine.world import GAME, Changes, Component, Entity, World, component, derived
from game.rules.fifth.creature import Creature, Weapon
from game.rules.miniatures.components import Stats

RULE = "clash-combat"
SIZE, FEET, FOLLOWERS = 12, 5, 10


@component("miniatures.clash")
class Clash(Component, frozen=True):
    heroes: tuple[Entity, ...]  # the first is on the team that enters from the south
    bands: tuple[Entity, ...] = ()  # the units that have each lent ten
    table: Changes | None = None  # while the clash's board is the active one, what brings the table back
    slots: tuple[Entity, ...] = ()  # the heroes and bands, by initiative
    slot: int = 0
    round: int = 0


@component("miniatures.fighter")
class Fighter(Component, frozen=True):
    slot: Entity  # himself, or the unit that he is one of
    steps: int = 0  # taken this turn
    acted: bool = False
    blows: tuple[Weapon, ...] = ()  # what is left of a Multiattack whose target has fallen
    stance: str = ""  # dash, dodge or disengage
    reacted: bool = False
    done: bool = False
    yielded: bool = False
    suffers: tuple[str, ...] = ()  # until his next turn ends


def is_on(world: World) -> bool:
    """Whether the clash's board is the active one."""
    clash = world.find(GAME, Clash)
    return clash is not None and clash.table is not None


def followers(unit: Entity) -> list[Entity]:
    return [f"{unit}.{number}" for number in range(1, FOLLOWERS + 1)]


def fighter(world: World, piece: Entity) -> Fighter:
    return world.get(piece, Fighter)


def change(world: World, piece: Entity, **fields: object) -> None:
    world.put(piece, msgspec.structs.replace(fighter(world, piece), **fields))


def creature_of(world: World, piece: Entity) -> Creature:
    return world.get(fighter(world, piece).slot, Stats).creature


def is_up(world: World, piece: Entity) -> bool:
    return world.has(piece, Fighter) and world.has(piece, Position) and world.get(piece, Strength).now > 0


def members(world: World, slot: Entity) -> list[Entity]:
    """Those of a hero or a band who are standing."""
    return [piece for piece in ([slot] if world.has(slot, Fighter) else followers(slot)) if is_up(world, piece)]


def acting(world: World) -> Entity:
    clash = world.get(GAME, Clash)
    return clash.slots[clash.slot]


def waiting(world: World) -> list[Entity]:
    return [piece for piece in members(world, acting(world)) if not fighter(world, piece).done]


@derived(Position)
def squares(world: World) -> dict[Place, Entity]:
    return {position.at: piece for piece, position in world.each(Position)}


def enemies(world: World, piece: Entity) -> list[Entity]:
    team = teams(world)
    return [other for other in squares(world).values() if team[other] != team[piece] and is_up(world, other)]
