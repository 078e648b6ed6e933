"""How units bear on the hexes around them: threat, contact, and what hides them."""

from functools import lru_cache
from typing import NamedTuple

from game.board.field import Area, Board, Map, board, garrisons, heroes_at, units_at
from game.engine.agenda import Table
from game.engine.events import Remarked
from game.engine.secrets import AppearsAs
from game.engine.state import (
    Attached,
    Clock,
    Facing,
    Piece,
    Place,
    Portal,
    Position,
    Spot,
    Strength,
    attached_to,
    host_of,
    is_hero,
    place_of,
    spot_of,
    teams,
)
from game.engine.world import Entity, World, derived
from game.rules.platoon.components import Effects, Fleeing, Zone
from game.rules.platoon.condition import flies, is_inert, under
from game.rules.platoon.facing import facing_of, front
from game.rules.platoon.siege.parts import Fabric, Gear
from game.rules.platoon.siege.passage import touching


class Enemy(NamedTuple):
    """As one kind of mover finds it."""

    threatened: frozenset[Place]
    beside: dict[Place, list[Entity]]  # the enemy units adjacent to each place
    menaced: frozenset[Spot]  # the stories that are threatened


@derived(Map, Position, Facing, Fleeing, Effects, Strength, Clock, Piece, Zone, Attached, Fabric, Portal, Gear)
def worked_out(world: World) -> dict[object, object]:
    """A place to keep whatever depends only on where everyone stands and on the spells in force."""
    return {}


def enemy_of(world: World, piece: Entity) -> Enemy:
    known, mover = worked_out(world), (teams(world)[piece], flies(world, piece), is_hero(world, piece))
    if (found := known.get(mover)) is None:
        found = known[mover] = _survey(world, *mover)
    assert isinstance(found, Enemy)
    return found


def _survey(world: World, team: Entity, aloft: bool, hero: bool) -> Enemy:
    """Lone heroes threaten only other heroes, and only flyers threaten flyers."""
    team_of = teams(world)
    units = sorted((place, unit) for place, unit in units_at(world).items() if team_of[unit] != team)
    rivals = [each for group in heroes_at(world).values() for each in group if team_of[each] != team] if hero else []
    threatened = set[Place]()
    for enemy in (*(unit for _, unit in units), *rivals):
        if threatens(world, enemy) and not world.has(enemy, Attached) and (not aloft or flies(world, enemy)):
            threatened.update(front(place_of(world, enemy), facing_of(world, enemy)))
    within = (each for group in garrisons(world).values() for each in group if team_of[each] != team)
    menacing = (each for each in within if (hero or not is_hero(world, each)) and threatens(world, each))
    menaced = frozenset(spot for each in menacing for spot in touching(world, spot_of(world, each)))
    return Enemy(frozenset(threatened), _beside(board(world), tuple(units)), menaced)


@lru_cache(maxsize=8)
def _beside(field: Board, units: tuple[tuple[Place, Entity], ...]) -> dict[Place, list[Entity]]:
    found: dict[Place, list[Entity]] = {}
    for place, unit in units:
        for near in field.neighbours[place]:
            found.setdefault(near, []).append(unit)
    return found


def threatens(world: World, unit: Entity) -> bool:
    return not (world.has(unit, Fleeing) or under(world, unit, "afraid") or is_inert(world, unit))


def is_threatened(world: World, piece: Entity) -> bool:
    return is_threatened_at(world, piece, spot_of(world, piece))


def is_threatened_at(world: World, piece: Entity, spot: Spot) -> bool:
    enemy = enemy_of(world, piece)
    return spot in enemy.menaced if spot[1] else spot[0] in enemy.threatened


def unveil(table: Table, piece: Entity) -> None:
    """Ends the illusion that hides a unit, if there is one. A hero gives away the unit that he is with."""
    world = table.world
    unit = host_of(world, piece)
    for entity, zone in world.each(Zone) if world.has(unit, AppearsAs) else ():
        if zone.veils == unit:
            world.remove(entity, Zone, Area, AppearsAs)
            for each in (unit, *attached_to(world, unit)):
                world.remove(each, AppearsAs)
            table.emit(Remarked(unit, "is revealed", rule="magic.table"))
