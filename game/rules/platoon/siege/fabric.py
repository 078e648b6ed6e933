"""What becomes of a structure: damage, breaches, collapse and rubble."""

from collections.abc import Iterable

import msgspec

from game.board.field import Feature, Footprint, feature_id, garrisons, heroes_at
from game.engine.agenda import Table, task
from game.engine.dice import Throw
from game.engine.events import Battered, Befell, Collapsed, Remarked
from game.engine.state import (
    Attached,
    Gone,
    Piece,
    Place,
    Portal,
    Position,
    Spot,
    Strength,
    round_of,
    spot_of,
    story_of,
)
from game.engine.world import Entity, World
from game.rules.core import rolls
from game.rules.core.pieces import nearest_room, put, take_off
from game.rules.platoon import losses, magic, morale, zones
from game.rules.platoon.components import Zone
from game.rules.platoon.condition import at_half, disorder, flies, is_disordered
from game.rules.platoon.ground import barrier
from game.rules.platoon.retreat import go
from game.rules.platoon.siege import forts, kits
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Block, Fabric, Fort, Gear

DELAY = Throw(1, 10)
POINTS_A_STORY = 2


def block_at(world: World, fort: Entity, place: Place) -> Block:
    return next(block for block in world.get(fort, Fabric).blocks if block.at == place)


def left_in(world: World, fort: Entity, part: Spot) -> int:
    """The shp of a story, or with story 0 of the door or gate."""
    return block_at(world, fort, part[0]).shp[part[1] - 1] if part[1] else world.get(fort, Portal).now


def total(blocks: Iterable[Block], pooled: bool) -> int:
    return sum(sum(block.shp[:1] if pooled else block.shp) for block in blocks)


def rebuild(world: World, fort: Entity, place: Place, **changes: object) -> None:
    blocks = tuple(
        msgspec.structs.replace(block, **changes) if block.at == place else block
        for block in world.get(fort, Fabric).blocks
    )
    world.put(fort, Fabric(blocks))
    world.put(fort, Footprint(tuple(block.at for block in blocks if block.shp)))
    world.update(fort, Strength, now=total(blocks, world.get(fort, Fort).design.pooled))


def batter(table: Table, fort: Entity, part: Spot, amount: int) -> None:
    world, (place, story) = table.world, part
    had = left_in(world, fort, part)
    left = max(0, had - amount)
    if story:
        pooled, before = world.get(fort, Fort).design.pooled, enumerate(block_at(world, fort, place).shp, 1)
        rebuild(world, fort, place, shp=tuple(left if pooled or each == story else shp for each, shp in before))
    else:
        world.update(fort, Portal, now=left)
    table.emit(Battered(fort, place, story, had - left, not left, rule="fort.damage"))
    if not left:
        result = "is breached" if story else f"loses its {world.get(fort, Portal).name}"
        table.emit(Befell(fort, result, rule="fort.breach"))
        table.then(totter)


@task("platoon.totter", horizon=True)
def totter(table: Table) -> None:
    """Rolls for when each story that has nothing left will fall."""
    world = table.world
    for place, here in works(world).items():
        for story in sorted(here.breached)[: 1 if here.design.pooled else None] if here.breached else ():
            block = block_at(world, here.entity, place)
            if not block.shp[story - 1] and story not in dict(block.falls):
                delay = rolls.total(table, here.entity, "for collapse", DELAY, rule="fort.collapse")
                when = round_of(world) + max(0, delay)
                table.emit(Remarked(here.entity, f"will lose story {story} in round {when}", rule="fort.collapse"))
                rebuild(world, here.entity, place, falls=(*block.falls, (story, when)))


def collapse_due(table: Table) -> None:
    world = table.world
    for place, here in works(world).items():
        falls = block_at(world, here.entity, place).falls if here.breached else ()
        if due := [story for story, when in falls if when <= round_of(world)]:
            _collapse(table, here.entity, place, min(due))


def _collapse(table: Table, fort: Entity, place: Place, story: int) -> None:
    world, block = table.world, block_at(table.world, fort, place)
    heights = {
        piece: story_of(world, piece) for piece in _self_reliant(world, place) if story_of(world, piece) >= story
    }
    table.emit(Collapsed(fort, place, story, rule="fort.collapse"))
    falls = tuple(fall for fall in block.falls if fall[0] < story)
    rebuild(world, fort, place, shp=block.shp[: story - 1], falls=falls)
    for unit, gear in world.each(Gear):
        if gear.raised and gear.raised[0] == place and gear.raised[1] >= story:
            kits.lower(world, unit)
    if story == 1:
        world.put(feature_id(place), Feature(place, "rubble", False))
        if world.has(fort, Zone):
            world.update(fort, Zone, places=world.get(fort, Footprint).places)
    if not world.get(fort, Footprint).places:
        take_off(table, fort, "breached", "fort.collapse")
        if world.has(fort, Zone):
            zones.end(table, fort)
    _drop(table, list(heights))
    for piece, height in heights.items():
        if world.has(piece, Position):
            _crush(table, piece, height, place)


def _self_reliant(world: World, place: Place) -> list[Entity]:
    """The garrison, the lowest first, without the heroes who go where their units do."""
    return [piece for piece in reversed(garrisons(world).get(place, ())) if not world.has(piece, Attached)]


def _drop(table: Table, pieces: list[Entity]) -> None:
    """To the highest story with room, or else the nearest free ground."""
    world, fallen = table.world, []
    for piece in pieces:
        place, height = spot_of(world, piece)
        top = here.top if (here := works(world).get(place)) else 0
        story = next((each for each in range(top, 0, -1) if not forts.why_no_room(world, piece, place, each)), 0)
        landing = place if story else nearest_room(world, barrier, piece, place)
        if landing is None:
            losses.remove(table, piece, "destroyed", "fort.collapse")
        else:
            put(world, piece, landing, story)
            fallen.append((piece, (place, landing), (height, story)))
    for piece, path, stories in fallen:  # only now, when nobody is left in mid-air
        if world.has(piece, Position):
            go(table, piece, path, "falls", "fort.collapse", stories)


def _crush(table: Table, piece: Entity, height: int, source: Place) -> None:
    world = table.world
    points, was_disordered = POINTS_A_STORY * height, is_disordered(world, piece)
    losses.wound(table, piece, points // 2 if magic.saves(table, piece, "blast") else points, "fort.collapse")
    if world.get(piece, Piece).kind == "unit" and not world.has(piece, Gone):
        disorder(world, piece)
        if at_half(world, piece):
            morale.shock(table, piece, source, False, was_disordered)


def clear_away(table: Table) -> None:
    """Sets down, unhurt, whoever was in a structure that is gone, or is over one with nothing to hold him up."""
    world = table.world
    for fort in sorted(
        fort for fort, spread in world.table(Footprint).items() if spread.places and world.has(fort, Gone)
    ):
        places = world.get(fort, Footprint).places
        world.put(fort, Footprint(()))
        world.put(fort, Fabric(()))
        for unit, gear in world.each(Gear):
            if gear.raised and gear.raised[0] in places:
                kits.lower(world, unit)
        _drop(table, [piece for place in places for piece in _self_reliant(world, place)])
    over = (hero for place, heroes in heroes_at(world).items() if place in works(world) for hero in heroes)
    _drop(table, [hero for hero in over if not (flies(world, hero) or world.has(hero, Attached))])


def shift(world: World, fort: Entity, place: Place) -> None:
    """Moves a structure of one hex, with all who are in it."""
    (before,) = world.get(fort, Footprint).places
    for piece in garrisons(world).get(before, ()):
        world.update(piece, Position, at=place)
    for unit, gear in world.each(Gear):
        if gear.raised and gear.raised[0] == before:
            kits.lower(world, unit)
    world.put(fort, Position(place))
    rebuild(world, fort, before, at=place)


def obey(table: Table, fort: Entity) -> None:
    """Makes a structure's stories agree with the place and strength that a game master has given it."""
    world, design = table.world, table.world.get(fort, Fort).design
    wanted, places = world.get(fort, Strength).now, world.get(fort, Footprint).places
    if len(world.get(fort, Fabric).blocks) == 1 and places != (at := world.get(fort, Position).at,):
        shift(world, fort, at)
    for block in world.get(fort, Fabric).blocks:
        shp = list(block.shp)
        for index in range(len(shp[:1] if design.pooled else shp)):
            change = wanted - total(world.get(fort, Fabric).blocks, design.pooled)
            shp[index] = max(0, min(design.shp, shp[index] + change))
            shp = shp[:1] * len(shp) if design.pooled else shp
            falls = tuple(fall for fall in block.falls if not shp[fall[0] - 1])
            rebuild(world, fort, block.at, shp=tuple(shp), falls=falls)
