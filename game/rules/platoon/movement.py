"""Where a piece can march, hustle, charge or disengage to."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.board.field import heroes_at, units_at
from game.board.hexes import around
from game.board.paths import search, trace
from game.engine.state import DIRECTIONS, Direction, Place, is_hero, place_of, teams
from game.engine.world import Entity, World
from game.rules.platoon.components import Mode
from game.rules.platoon.condition import FLYING_RATES, flies, house, stats, under
from game.rules.platoon.facing import FRONT_WAYS, beside, facing_of, toward
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import enemy_of, worked_out
from game.rules.platoon.retreat import from_home, own_edge

Node = tuple[Place, Direction | None]  # with no facing, it may turn freely
Entry = Callable[[Place, Place], int | None]


class Reach(NamedTuple):
    ends: dict[Place, dict[Direction | None, int]]  # where it may stop, and the points spent to stop facing each way
    came_from: dict[Node, Node]

    def facings(self, place: Place) -> tuple[Direction, ...]:
        """The cheapest first."""
        ways = self.ends[place]
        return DIRECTIONS if None in ways else tuple(way for way in sorted(ways, key=ways.__getitem__) if way)

    def path(self, place: Place, facing: Direction | None) -> tuple[Place, ...]:
        node = (place, facing if facing in self.ends[place] else next(iter(self.ends[place])))
        return tuple(dict.fromkeys(at for at, _ in trace(self.came_from, node)))


def rates(world: World, piece: Entity) -> tuple[int, ...]:
    """March, hustle and charge, as spells and weather leave them."""
    weather = ground_for(world, piece).over(place_of(world, piece))
    if under(world, piece, "pinned") or (flies(world, piece) and any(region.grounds for region in weather)):
        return 0, 0, 0
    own = FLYING_RATES if under(world, piece, "flying") else stats(world, piece).move
    return tuple(-(-rate // 2) for rate in own) if any(region.slows for region in weather) else own


def _entry(world: World, piece: Entity, charging: bool) -> Entry:
    """What it costs the piece to step from one place to the next. None if it may not."""
    ground, units, heroes, team = ground_for(world, piece), units_at(world), heroes_at(world), teams(world)
    troops, enemy, alone, aloft = (
        stats(world, piece),
        enemy_of(world, piece),
        is_hero(world, piece),
        flies(world, piece),
    )
    edge, costs = own_edge(world, piece), dict[Place, int | None]()

    def cost(place: Place) -> int | None:
        if place not in ground.field:
            return 1 if from_home(world, edge, place) < 0 and not charging else None
        if aloft:
            return 1
        if (other := units.get(place, piece)) != piece:
            friend = team[other] == team[piece]
            if not (friend and (alone or (troops.loose and place not in enemy.threatened))):
                return None
        if alone and any(team[hero] != team[piece] for hero in heroes.get(place, ())):
            return None
        return None if charging and ground.is_rough(place) else ground.cost(place, troops)

    def entry(here: Place, there: Place) -> int | None:
        if there not in costs:
            costs[there] = cost(there)
        sliding = (
            not aloft
            and here in enemy.beside
            and any(unit in enemy.beside.get(there, ()) for unit in enemy.beside[here])
        )
        return None if sliding else costs[there]

    return entry


def _can_stop(world: World, piece: Entity) -> Callable[[Place], bool]:
    units, heroes, team, alone, start = (
        units_at(world),
        heroes_at(world),
        teams(world),
        is_hero(world, piece),
        place_of(world, piece),
    )
    ground, troops, aloft = ground_for(world, piece), stats(world, piece), flies(world, piece)

    def can_stop(place: Place) -> bool:
        if place == start or place not in ground.field:
            return True
        if aloft and any(troops.hd < region.solid_under_hd for region in ground.over(place)):
            return False
        if alone:
            return all(team[other] == team[piece] for other in (units.get(place, piece), *heroes.get(place, ())))
        return place not in units

    return can_stop


def reach(world: World, piece: Entity, mode: Mode) -> Reach:
    known = worked_out(world)
    if (found := known.get((piece, mode))) is None:
        found = known[piece, mode] = _explore(world, piece, mode)
    assert isinstance(found, Reach)
    return found


def _explore(world: World, piece: Entity, mode: Mode) -> Reach:
    start, field, threatened = place_of(world, piece), ground_for(world, piece).field, enemy_of(world, piece).threatened
    points = rates(world, piece)[{"hustle": 1, "charge": 2}.get(mode, 0)]
    points = 0 if mode != "disengage" and start in threatened else points
    entry, facing = _entry(world, piece, mode == "charge"), facing_of(world, piece)

    def steps(node: Node, spent: int) -> Iterator[tuple[Node, int]]:
        here, heading = node
        if spent and (here in threatened or here not in field):
            return
        near = around(here)
        for way in FRONT_WAYS[heading] if heading else range(6):
            if (cost := entry(here, near[way])) is not None:
                always = not spent and mode != "charge"  # one hex, whatever it costs
                yield (near[way], heading), min(cost, points) if always else spent + cost
        if heading and mode == "hustle":
            yield from (((here, turned), spent + 1) for turned in beside(heading))

    headings: tuple[Direction | None, ...] = (
        DIRECTIONS if mode == "hustle" else (facing, *beside(facing)) if mode == "charge" else (None,)
    )
    spent, came_from = search([(start, heading) for heading in headings], steps, points)
    ends, can_stop = dict[Place, dict[Direction | None, int]](), _can_stop(world, piece)
    shortest = house(world).shortest_charge if mode == "charge" else 0
    for (place, heading), cost in spent.items():
        safe = mode != "disengage" or place not in threatened
        if place in ends or (safe and can_stop(place) and field.distance(start, place) >= shortest):
            ends.setdefault(place, {})[heading] = cost
    return Reach(ends, came_from)


def natural_facing(world: World, piece: Entity, found: Reach, place: Place) -> Direction:
    """Its facing if the order names none: after a hustle the cheapest, else at an adjacent enemy, else as it went."""
    now, allowed, adjacent = facing_of(world, piece), found.facings(place), enemy_of(world, piece).beside.get(place)
    if None not in found.ends[place]:
        return now if found.ends[place].get(now) == found.ends[place][allowed[0]] else allowed[0]
    if adjacent:
        return toward(place, place_of(world, adjacent[0]), now)
    path = found.path(place, None)
    return toward(path[-2], place, now) if len(path) > 1 else now
