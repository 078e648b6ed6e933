"""How units bear on the hexes around them: threat, contact, and what hides them."""

from collections import defaultdict
from typing import NamedTuple

from game.board.field import Area, board, units_at
from game.engine.agenda import Table
from game.engine.events import Remarked
from game.engine.secrets import AppearsAs
from game.engine.state import Clock, Facing, Piece, Place, Position, Strength, attached_to, place_of, teams
from game.engine.world import Entity, World, derived
from game.rules.platoon.components import Effects, Fleeing, Zone
from game.rules.platoon.condition import flies, is_inert, under
from game.rules.platoon.facing import facing_of, front


class Enemy(NamedTuple):
    """As one kind of mover finds it."""

    threatened: frozenset[Place]
    beside: dict[Place, list[Entity]]  # the enemy units adjacent to each place


@derived(Position, Facing, Fleeing, Effects, Strength, Clock, Piece, Zone)
def worked_out(world: World) -> dict[object, object]:
    """A place to keep whatever depends only on where everyone stands and on the spells in force."""
    return {}


def enemy_of(world: World, piece: Entity) -> Enemy:
    team, aloft, known = teams(world)[piece], flies(world, piece), worked_out(world)
    if (found := known.get((team, aloft))) is None:
        threatened, beside, neighbours = set[Place](), defaultdict[Place, list[Entity]](list), board(world).neighbours
        for place, unit in sorted(units_at(world).items()):
            if teams(world)[unit] != team:
                for near in neighbours[place]:
                    beside[near].append(unit)
                if threatens(world, unit) and (not aloft or flies(world, unit)):
                    threatened.update(front(place, facing_of(world, unit)))
        found = known[team, aloft] = Enemy(frozenset(threatened), dict(beside))
    assert isinstance(found, Enemy)
    return found


def threatens(world: World, unit: Entity) -> bool:
    return not (world.has(unit, Fleeing) or under(world, unit, "afraid") or is_inert(world, unit))


def is_threatened(world: World, piece: Entity) -> bool:
    return place_of(world, piece) in enemy_of(world, piece).threatened


def unveil(table: Table, unit: Entity) -> None:
    """Ends the illusion that hides a unit, if there is one."""
    world = table.world
    for entity, zone in world.each(Zone) if world.has(unit, AppearsAs) else ():
        if zone.veils == unit:
            world.remove(entity, Zone, Area, AppearsAs)
            for each in (unit, *attached_to(world, unit)):
                world.remove(each, AppearsAs)
            table.emit(Remarked(unit, "is revealed", rule="magic.table"))
