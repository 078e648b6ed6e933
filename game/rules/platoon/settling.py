"""Putting the battle right after a game master has changed it."""

from game.board.field import occupants
from game.engine.agenda import Table
from game.engine.state import (
    Attached,
    Gone,
    Position,
    Strength,
    spot_of,
)
from game.rules.core.deployment import deploying
from game.rules.core.pieces import take_off
from game.rules.platoon import (
    contact,
    zones,
)
from game.rules.platoon.components import Hero, Zone
from game.rules.platoon.condition import all_effects, set_effects
from game.rules.platoon.siege import fabric
from game.rules.platoon.siege.parts import Fort


def settle(table: Table) -> None:
    world = table.world
    for fort, _ in world.each(Fort):
        if world.has(fort, Position):
            fabric.obey(table, fort)
    fabric.clear_away(table)
    for entity, zone in world.each(Zone):
        if world.has(entity, Gone) or (zone.concentration and world.has(zone.caster, Gone)):
            zones.end(table, entity)
    for hero, own in world.each(Hero):
        if not (own.fights or world.has(hero, Attached) or world.has(hero, Gone)):
            beside = occupants(world, spot_of(world, hero)) if world.has(hero, Position) else []
            unit = next((each for each in beside if not world.has(each, Hero)), None)
            world.put(hero, Attached(unit)) if unit else take_off(table, hero, "removed", "hero.basic")
    for piece, strength in world.each(Strength):
        if strength.now + sum(effect.disabled for effect in all_effects(world, piece)) > strength.full:
            set_effects(world, piece, [effect for effect in all_effects(world, piece) if not effect.disabled])
    if not deploying(world):
        table.then(fabric.totter)
        table.then(contact.aftermath)
