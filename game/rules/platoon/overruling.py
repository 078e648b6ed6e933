"""The statuses that the game master can set, and putting the battle right after he has changed it."""

from typing import Literal

from game.board.field import board, occupants
from game.engine.agenda import Table
from game.engine.state import (
    Attached,
    Gone,
    Piece,
    Place,
    Position,
    Strength,
    is_hero,
    place_of,
    round_of,
    spot_of,
)
from game.engine.world import Entity, World
from game.rules.core.deployment import deploying
from game.rules.core.overruling import Switch, marker
from game.rules.core.pieces import take_off
from game.rules.platoon import (
    contact,
    zones,
)
from game.rules.platoon.components import (
    Commands,
    Disordered,
    Division,
    Effects,
    Fleeing,
    Hero,
    Host,
    Roll,
    Stance,
    Troops,
    Wavering,
    Zone,
)
from game.rules.platoon.condition import all_effects, has_stance, is_lost, set_effects
from game.rules.platoon.siege import fabric
from game.rules.platoon.siege.parts import Fort


def _is_unit(world: World, piece: Entity) -> bool:
    return world.has(piece, Troops) and world.get(piece, Piece).kind == "unit"


def _stance(kind: Literal["ready", "defending"]) -> Switch:
    def turn(table: Table, piece: Entity, on: bool) -> None:
        if on or has_stance(table.world, piece, kind):
            table.world.put(piece, Stance(kind)) if on else table.world.remove(piece, Stance)

    return Switch(_is_unit, lambda world, piece: has_stance(world, piece, kind), turn)


def _disenchant(table: Table, piece: Entity, on: bool) -> None:
    if not on:
        disabled = sum(effect.disabled for effect in all_effects(table.world, piece))
        table.world.update(piece, Strength, now=table.world.get(piece, Strength).now + disabled)
        table.world.remove(piece, Effects)


def _is_enchanted(world: World, piece: Entity) -> bool:
    return world.has(piece, Effects)


SWITCHES = {
    "disordered": marker(lambda world: Disordered(), _is_unit),
    "wavering": marker(lambda world: Wavering(), _is_unit),
    "fleeing": marker(lambda world: Fleeing(round_of(world)), _is_unit),
    "ready": _stance("ready"),
    "defending": _stance("defending"),
    "enchanted": Switch(_is_enchanted, _is_enchanted, _disenchant),
}


def welcome(world: World, piece: Entity, place: Place) -> None:
    """A new unit joins the division of the commander that it names, or else the nearest."""
    if is_hero(world, piece):
        world.put(piece, Roll(len(world.table(Roll))))
        world.remove(piece, Commands)
        return
    side, named = world.get(piece, Piece).side, world.find(piece, Division)
    general = world.get(side, Host).general
    own = [hero for hero, _ in world.each(Commands) if world.get(hero, Piece).side == side]
    present = [hero for hero in own if world.has(hero, Position) and not is_lost(world, hero)]
    if not (named and named.commander in own and named.commander != general):
        nearest = min(present, key=lambda hero: board(world).distance(place, place_of(world, hero)), default=general)
        world.put(piece, Division(nearest))
        world.put(nearest, Commands())  # a general who has fallen is replaced as the next round begins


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
