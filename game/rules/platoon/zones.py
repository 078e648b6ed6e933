"""The lasting areas of spells, as entities: making them, moving them and ending them."""

from collections.abc import Sequence

import msgspec

from game.board.field import Area, units_at
from game.engine.agenda import Table
from game.engine.events import Remarked
from game.engine.secrets import AppearsAs
from game.engine.state import Piece, Place, Position, Strength, attached_to, place_of, teams
from game.engine.world import Changes, Entity, World
from game.rules.core.pieces import take_off
from game.rules.platoon.components import Effects, Hero, Touched, Troops, Zone
from game.rules.platoon.condition import all_effects, set_effects
from game.rules.platoon.fields import Region, Spell
from game.rules.platoon.presence import unveil
from game.rules.platoon.siege import raising

DISGUISE = "Changed ground"  # what the enemy is told of any made terrain, so that an illusion does not stand out


def zones_at(world: World, place: Place) -> list[Entity]:
    return [entity for entity, zone in world.each(Zone) if place in zone.places]


def make(
    table: Table, caster: Entity, spell: Spell, region: Region, places: Sequence[Place], body: Troops | None = None
) -> Entity:
    """`body` is for an area that can be fought."""
    world = table.world
    entity, team = table.new_id(region.look), teams(world)[caster]
    level, name = world.get(caster, Hero).level, f"{spell.name}: {region.name}" if region.name else spell.name
    veils = units_at(world)[places[0]] if region.hides else None
    zone = Zone(
        spell.name,
        region,
        caster,
        team,
        level,
        tuple(places),
        place_of(world, caster),
        spell.size,
        spell.concentration,
        veils,
    )
    world.put(entity, zone)
    if region.design:
        raising.erect(world, entity, region.design, places)
    else:
        world.put(entity, Area(zone.places, "mist" if veils else region.look, name))
    if region.terrain and not region.for_friends:
        real = msgspec.structs.replace(
            zone, spell=DISGUISE, region=Region(region.look, terrain=region.terrain), veils=None, leash=0
        )
        if region.illusion:
            world.put(
                entity,
                AppearsAs(
                    (team,), Changes({(Zone, entity): real, (Area, entity): Area(zone.places, region.look, DISGUISE)})
                ),
            )
        else:
            world.put(entity, Area(zone.places, region.look, DISGUISE))
    for hidden in (veils, *attached_to(world, veils)) if veils else ():
        world.put(hidden, AppearsAs((team,), Changes({(Position, hidden): None})))
    if body:
        world.put(entity, Strength(body.headcount, body.headcount, body.headcount))
        world.put(entity, body)
    if strength := world.find(entity, Strength):
        side = world.get(caster, Piece).side
        world.put(entity, Piece(side, spell.name, "structure", region.look, region.look, None, strength.now))
        world.put(entity, Position(places[0]))
    return entity


def shift(world: World, entity: Entity, places: Sequence[Place]) -> None:
    world.update(entity, Zone, places=tuple(places))
    world.update(entity, Area, places=tuple(places))


def end(table: Table, entity: Entity, why: str = "end") -> None:
    world = table.world
    zone = world.get(entity, Zone)
    if zone.veils:
        unveil(table, zone.veils)
    if world.has(entity, Position):
        take_off(table, entity, "dispelled", "magic.effects")
    elif not world.has(entity, Piece) and not zone.veils:
        table.emit(Remarked(zone.caster, f"sees the {zone.spell} {why}", rule="magic.effects"))
    world.remove(entity, Zone, Area, Touched, AppearsAs)
    for piece, _ in world.each(Effects):
        set_effects(world, piece, [effect for effect in all_effects(world, piece) if effect.source != entity])


def break_concentration(table: Table, caster: Entity) -> None:
    for entity, zone in table.world.each(Zone):
        if zone.concentration and zone.caster == caster:
            end(table, entity)
