"""Casting: who can, and what follows."""

from game.board.field import pieces_at, units_at
from game.engine.agenda import Table, task
from game.engine.errors import Refused
from game.engine.events import Acted
from game.engine.names import key
from game.engine.orders import Order
from game.engine.state import Attached, Place, name_of, place_of, round_of, teams
from game.engine.world import Entity, World
from game.rules.platoon import contact, magic, shapes, zones
from game.rules.platoon.components import Book, Exposed, Hero, Hurt, Troops, Working, Zone
from game.rules.platoon.condition import house
from game.rules.platoon.fields import Region, Spell
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import unveil
from game.rules.platoon.statline import SAVES


def known(world: World, caster: Entity) -> list[Spell]:
    """Each spell or item that it can still use, once."""
    book = world.find(caster, Book)
    return [spell for spell in dict.fromkeys(book.spells) if spell.kind != "worn"] if book else []


def named(world: World, caster: Entity, name: str) -> Spell:
    if house(world).scale == "company":
        raise Refused("scale", "at company scale heroes fight but do not cast")
    for spell in known(world, caster):
        if key(spell.name) == key(name):
            return spell
    raise Refused("magic.cast", f"{name_of(world, caster)} has no {name} left")


def check_can_cast(world: World, caster: Entity, spell: Spell) -> None:
    name, book = name_of(world, caster), world.get(caster, Book)
    if world.find(caster, Hurt) == Hurt(round_of(world)):
        raise Refused("magic.cast", f"{name} has been hurt or has failed a save this round")
    if any(region.blinds for region in ground_for(world, caster).over(place_of(world, caster))):
        raise Refused("magic.table", f"{name} is in darkness")
    if book.spells.count(spell) == 1 and (ready := dict(book.resting).get(spell.name, 0)) > round_of(world):
        raise Refused("magic.table", f"{spell.name} can be used again in round {ready}")


def _spend(world: World, caster: Entity, spell: Spell) -> None:
    book = world.get(caster, Book)
    resting, left = dict(book.resting), list(book.spells)
    if spell.repeats and resting.get(spell.name, 0) <= round_of(world):
        resting[spell.name] = max(1, round_of(world)) + spell.repeats
    elif spell.kind != "innate":
        left.remove(spell)
    world.update(caster, Book, spells=tuple(left), resting=tuple(sorted(resting.items())))


def cast(table: Table, caster: Entity, order: Order, places: tuple[Place, ...]) -> None:
    """`places` are those that it covers in its caster's view."""
    world = table.world
    spell = named(world, caster, order.name or "")
    region, level, here = shapes.region_of(spell, order.choice), world.get(caster, Hero).level, place_of(world, caster)
    if round_of(world):
        _spend(world, caster, spell)
    if world.has(caster, Attached):
        unveil(table, caster)
        world.put(caster, Exposed())
    target = order.target if spell.shape in ("unit", "spot") else None
    _announce(table, caster, spell, region, target, (here,) if spell.shape == "burst" and len(places) > 1 else places)
    dazzles = spell.ends == "darkness" and target  # a light does one thing or the other
    ended = [] if dazzles else [zone for place in places[:1] for zone in shapes.endable(world, spell, place)]
    for zone in ended:
        if spell.ends not in ("magic", "darkness") or magic.overcomes(
            table, caster, level, world.get(zone, Zone).level
        ):
            zones.end(table, zone, "undone")
    if spell.shape in ("unit", "spot") and not target and not ended:
        target = next(iter(pieces_at(world, places[0])), None)
    if spell.ends == "magic" and target:
        magic.dispel(table, caster, level, target)
    if region:
        _conjure(table, caster, spell, region, places)
    if spell.effect:
        caught = {caster: 0} if spell.shape == "self" else {target: 0} if target else {}
        if spell.shape not in ("self", "unit", "spot"):
            caught = {
                piece: index * (spell.shape == "cone")
                for index, place in enumerate(places)
                for piece in pieces_at(world, place)
                if magic.is_open_to(world, spell.effect, piece)  # now: a hero is spared even if his unit then falls
            }
        world.put(caster, Working(spell))
        for piece, index in caught.items():
            table.then(_afflict, caster, piece, index, *here)
        table.then(_finish, caster)


@task("platoon.afflict")
def _afflict(table: Table, caster: Entity, target: Entity, index: int, column: int, row: int) -> None:
    spell = table.world.get(caster, Working).spell
    assert spell.effect is not None
    source = magic.Casting(spell.name, caster, table.world.get(caster, Hero).level, (column, row), caster)
    magic.afflict(table, spell.effect, source, target, index)


@task("platoon.cast")
def _finish(table: Table, caster: Entity) -> None:
    table.world.remove(caster, Working)


def _announce(
    table: Table, caster: Entity, spell: Spell, region: Region | None, target: Entity | None, places: tuple[Place, ...]
) -> None:
    """The enemy is not told which spell has changed the ground, or an illusion would deceive nobody."""
    verb = f"{'casts' if spell.kind == 'spell' else 'uses'} {spell.name}"
    verb += f" ({region.name})" if region and region.name else ""
    if not (region and region.terrain and not region.for_friends):
        table.emit(
            Acted(caster, verb + " on" * bool(target), spell.look, target, () if target else places, rule="magic.cast")
        )
        return
    team = teams(table.world)[caster]
    others = tuple(sorted(set(teams(table.world).values()) - {team}))
    table.emit(Acted(caster, verb, spell.look, None, places, rule="magic.cast", audience=(team,)))
    table.emit(
        Acted(caster, "changes the ground", "conjure", None, places, rule="magic.cast", audience=others, cover=True)
    )


def _conjure(table: Table, caster: Entity, spell: Spell, region: Region, places: tuple[Place, ...]) -> None:
    world = table.world
    if region.weather:
        for entity, zone in world.each(Zone):
            if (zone.region.weather or (region.clears and zone.region.cloud)) and not set(places).isdisjoint(
                zone.places
            ):
                zones.end(table, entity, "clear")
    if spell.on == "empty":  # a hidden unit may stand where the caster saw none
        for unit in filter(None, map(units_at(world).get, places)):
            unveil(table, unit)
        places = tuple(place for place in places if place not in units_at(world))
    if region.clears or not places:
        return
    for group in [(place,) for place in places] if region.hides else [places]:
        entity = zones.make(table, caster, spell, region, group, _body(region))
        if region.drift == "driven":
            contact.drive(table, entity, places[0])
        else:
            contact.touch_all(table, entity)


def _body(region: Region) -> Troops | None:
    if region.troops is None:
        return None
    ac, hd, uhp, attacks, throw = region.troops
    return Troops("IF", (0, 0, 0), ac, hd, 0, SAVES["F1"], (attacks, throw), undead=True, headcount=uhp)


def steerable(world: World, caster: Entity) -> Entity | None:
    """The swarm or tornado that a caster controls."""
    return next(
        (
            entity
            for entity, zone in world.each(Zone)
            if zone.caster == caster and zone.region.drift in ("steered", "driven")
        ),
        None,
    )
