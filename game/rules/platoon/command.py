"""Commanders: activation points, command radius, and who is an officer to whom."""

from game.board.field import board
from game.engine.events import Modifier
from game.engine.state import Attached, Piece, Position, attached_to, is_hero, place_of
from game.engine.world import GAME, Entity, World
from game.rules.platoon.components import Commands, Division, Hero, Host, Phase
from game.rules.platoon.condition import house, is_disordered, is_lost
from game.rules.platoon.muster import OFFICERS


def phase(world: World) -> Phase:
    return world.get(GAME, Phase)


def radius(world: World, commander: Entity) -> int:
    return -(-world.get(commander, Hero).ld // 2)


def commander_of(world: World, piece: Entity) -> Entity:
    """In whose phase a piece acts. For a hero on his own, that is himself."""
    if not is_hero(world, piece):
        return world.get(piece, Division).commander
    attached = world.find(piece, Attached)
    return commander_of(world, attached.unit) if attached and not world.has(piece, Commands) else piece


def acts_under(world: World, piece: Entity, leader: Entity) -> bool:
    attached = world.find(piece, Attached)
    return commander_of(world, piece) == leader or (
        attached is not None and commander_of(world, attached.unit) == leader
    )


def division(world: World, commander: Entity) -> list[Entity]:
    return [unit for unit, own in world.each(Division) if own.commander == commander]


def lieutenant_of(world: World, unit: Entity) -> Entity | None:
    """The highest of the unit's heroes who is no commander, and is of an officer's level or attached as one."""
    needed = OFFICERS[house(world).scale]["lieutenant"][0]
    heroes = [(hero, world.get(hero, Hero)) for hero in attached_to(world, unit) if not world.has(hero, Commands)]
    fit = [
        (own.level, hero)
        for hero, own in heroes
        if (own.level >= needed or not own.independent) and not is_lost(world, hero)
    ]
    return max(fit)[1] if fit else None


def costs(world: World, unit: Entity) -> list[Modifier]:
    commander = commander_of(world, unit)
    present = world.has(commander, Position) and not is_lost(world, commander)
    within = present and board(world).distance(place_of(world, commander), place_of(world, unit)) <= radius(
        world, commander
    )
    parts = (
        (True, Modifier("Base", 1)),
        (not within, Modifier("Outside the radius", 1)),
        (is_disordered(world, unit), Modifier("Disordered", 1)),
        (lieutenant_of(world, unit) is not None, Modifier("Lieutenant", -1)),
        (present and commander in attached_to(world, unit), Modifier("Commander", -1)),
    )
    return [part for applies, part in parts if applies]


def cost(world: World, piece: Entity) -> int:
    return 0 if is_hero(world, piece) else max(1, sum(part.value for part in costs(world, piece)))


def officers(world: World, unit: Entity) -> list[Modifier]:
    """What its officers add to a unit's shock and morale rolls."""
    general, found = world.get(world.get(unit, Piece).side, Host).general, []
    if world.has(general, Position) and not is_lost(world, general):
        found.append(Modifier("General", -(-world.get(general, Hero).mo // 2)))
    commanders = [hero for hero in attached_to(world, unit) if world.has(hero, Commands) and not is_lost(world, hero)]
    if commanders:
        found.append(Modifier("Commander", max(world.get(hero, Hero).mo for hero in commanders)))
    elif lieutenant := lieutenant_of(world, unit):
        found.append(Modifier("Lieutenant", world.get(lieutenant, Hero).mo))
    return found
