"""Going where one would rather not: retreats, withdrawals, and heroes shouldered aside."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from game.board.field import board, heroes_at, occupants, units_at
from game.board.hexes import around
from game.engine.agenda import Table
from game.engine.events import Moved
from game.engine.state import (
    Attached,
    Direction,
    Edge,
    Piece,
    Place,
    Side,
    Spot,
    attached_to,
    hostile,
    is_hero,
    place_of,
    spot_of,
)
from game.engine.world import Entity, World
from game.rules.core.pieces import put, take_off
from game.rules.platoon.components import Hero, Stance, Trail
from game.rules.platoon.condition import all_effects, disorder, flies, is_inert, set_effects, stats
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import enemy_of, unveil
from game.rules.platoon.siege import kits
from game.rules.platoon.siege.forts import why_no_room
from game.rules.platoon.siege.passage import touching
from game.rules.platoon.zones import break_concentration

HOMEWARD: dict[Edge, Direction] = {"south": "s", "north": "n", "west": "sw", "east": "ne"}


class Way(NamedTuple):
    path: tuple[Place, ...]  # from where it stands
    blocked: bool = False
    off_map: bool = False


def own_edge(world: World, piece: Entity) -> Edge:
    return world.get(world.get(piece, Piece).side, Side).edge


def from_home(world: World, edge: Edge, place: Place) -> float:
    """How far a place is from an edge; below zero, beyond it."""
    field, across = board(world), place[0] + 0.5 * (place[1] & 1)
    return {
        "north": place[1],
        "south": field.height - 1 - place[1],
        "west": across,
        "east": field.width - 0.5 - across,
    }[edge]


def _steps(world: World, piece: Entity, here: Place, source: Place | None) -> Iterator[Place]:
    """Where a retreat could go next, the best first. Any way off the map but its own edge is a last resort."""
    ground, units, edge, troops = ground_for(world, piece), units_at(world), own_edge(world, piece), stats(world, piece)
    field, threatened, alone = ground.field, enemy_of(world, piece).threatened, is_hero(world, piece)

    def is_back(place: Place) -> bool:
        if source is None:
            return from_home(world, edge, place) < from_home(world, edge, here)
        return field.distance(source, place) > field.distance(source, here)

    def is_open(place: Place) -> bool:
        others = [units.get(place, piece), *(heroes_at(world).get(place, ()) if alone else ())]
        passable = flies(world, piece) or ground.cost(place, troops) is not None
        return passable and not any(hostile(world, piece, other) for other in others)

    def rank(place: Place) -> tuple[bool, bool, bool, float, int, int]:
        astray = place not in field and from_home(world, edge, place) >= 0
        return astray, place in units and not alone, place in threatened, from_home(world, edge, place), *place

    return iter(sorted((at for at in around(here) if is_back(at) and (at not in field or is_open(at))), key=rank))


def way_back(world: World, piece: Entity, hexes: int, source: Place | None) -> Way:
    """Away from a place, or with None toward its own edge. A unit goes on through friends to the first free hex."""
    path, field = [place_of(world, piece)], board(world)
    crowded = {} if is_hero(world, piece) else units_at(world)
    while len(path) <= hexes or (len(path) > 1 and path[-1] in crowded):
        step = next(_steps(world, piece, path[-1], source), None)
        if step is None:
            while len(path) > 1 and path[-1] in crowded:
                path.pop()
            return Way(tuple(path), blocked=True)
        if step not in field:
            return Way((*path, step), off_map=True)
        path.append(step)
    return Way(tuple(path))


def way_to_withdraw(world: World, piece: Entity, points: int, source: Place) -> tuple[Place, ...]:
    """As far as it can get on so many points, through free hexes only."""
    path, ground, troops = [place_of(world, piece)], ground_for(world, piece), stats(world, piece)
    crowded = {} if is_hero(world, piece) else units_at(world)
    while True:
        free = (at for at in _steps(world, piece, path[-1], source) if at in ground.field and at not in crowded)
        costs = ((at, 1 if flies(world, piece) else ground.cost(at, troops) or 0) for at in free)
        step, cost = next(((at, cost) for at, cost in costs if cost <= points), (None, 0))
        if step is None:
            return tuple(path)
        path.append(step)
        points -= cost


def go(
    table: Table, piece: Entity, path: tuple[Place, ...], how: str, rule: str, stories: tuple[int, ...] = ()
) -> None:
    """Every change of place comes through here. The last place of the path may be off the map."""
    world = table.world
    unveil(table, piece)
    riders = tuple(attached_to(world, piece))
    table.emit(Moved(piece, path, how, riders, stories, rule=rule))
    entered = tuple(place for place in path[1:] if place in board(world))
    if len(path) == 1:
        return
    world.remove(piece, Stance, Attached)
    kits.lower(world, piece)
    set_effects(world, piece, [effect for effect in all_effects(world, piece) if not effect.disabled])
    for caster in (piece, *riders):
        break_concentration(table, caster)
    if path[-1] not in entered:
        return
    put(world, piece, path[-1], *stories[-1:])
    world.put(piece, Trail((*(world.find(piece, Trail) or Trail(())).places, *entered)))
    spots = list(zip(path, stories or [0] * len(path), strict=True))
    for before, spot in () if is_hero(world, piece) else pairwise(spots):
        if spot == spots[-1] or not flies(world, piece):
            for hero in occupants(world, spot):
                if is_hero(world, hero) and hostile(world, piece, hero) and not world.has(hero, Attached):
                    _shoulder_aside(table, hero, before)


def _shoulder_aside(table: Table, hero: Entity, source: Spot) -> None:
    world, here = table.world, spot_of(table.world, hero)
    if here[1]:
        free = (spot for spot in touching(world, here) if spot != source and not why_no_room(world, hero, *spot))
        refuge = next(free, None)
        way = Way((here[0], refuge[0])) if refuge else Way((), blocked=True)
    else:
        refuge, way = None, way_back(world, hero, 1, source[0])
    if way.blocked or way.off_map or is_inert(world, hero):
        take_off(table, hero, "routed" if way.off_map else "captured", "hero.piece")
        break_concentration(table, hero)
    else:
        go(table, hero, way.path, "is pushed", "hero.piece", (here[1], refuge[1]) if refuge else ())


def fall_back(table: Table, piece: Entity, hexes: int, source: Place | None, how: str) -> Way:
    """Retreats, disordering itself and the friends that it passes. What it costs to be blocked is for the caller."""
    world = table.world
    way = way_back(world, piece, hexes, source)
    for friend in () if is_hero(world, piece) else filter(None, map(units_at(world).get, way.path[1:])):
        disorder(world, friend)
    if not is_hero(world, piece):
        disorder(world, piece)
    if way.off_map:  # a rout, from which heroes stay behind
        unveil(table, piece)
        for hero in attached_to(world, piece):
            if world.get(hero, Hero).fights:
                world.remove(hero, Attached)
    if len(way.path) > 1:
        go(table, piece, way.path, how, "retreat.path")
    if way.off_map:
        for each in (*attached_to(world, piece), piece):
            take_off(table, each, "routed", "retreat.path")
    return way
