"""Where a piece can march, hustle, charge or disengage to."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from game.board.field import heroes_at, occupants, units_at
from game.board.hexes import around
from game.board.paths import search, trace
from game.engine.state import (
    DIRECTIONS,
    Attached,
    Direction,
    Place,
    Spot,
    hostile,
    is_hero,
    place_of,
    spot_of,
    story_of,
    teams,
)
from game.engine.world import Entity, World
from game.rules.platoon.components import Mode
from game.rules.platoon.condition import FLYING_RATES, flies, house, stats, under
from game.rules.platoon.facing import FRONT_WAYS, beside, facing_of, toward
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import enemy_of, is_threatened, is_threatened_at, worked_out
from game.rules.platoon.retreat import from_home, own_edge
from game.rules.platoon.siege import forts, passage
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.kits import HEAVY_RATES
from game.rules.platoon.siege.parts import Gear

Node = tuple[Place, Direction | None, int]  # with no facing, it may turn freely; the last is the story
Exits = Callable[[Place], list[tuple[Place, int | None]]]


class Reach(NamedTuple):
    ends: dict[Place, dict[Direction | None, int]]  # where on the ground it may stop, and the points spent, by facing
    stories: dict[Spot, int]  # and where inside
    came_from: dict[Node, Node]

    def has(self, spot: Spot) -> bool:
        return spot in self.stories if spot[1] else spot[0] in self.ends

    def facings(self, place: Place) -> tuple[Direction, ...]:
        """The cheapest first."""
        ways = self.ends[place]
        return DIRECTIONS if None in ways else tuple(way for way in sorted(ways, key=ways.__getitem__) if way)

    def path(self, spot: Spot, facing: Direction | None) -> tuple[Spot, ...]:
        place, story = spot
        heading = None if story else facing if facing in self.ends[place] else next(iter(self.ends[place]))
        return tuple(dict.fromkeys((at, level) for at, _, level in trace(self.came_from, (place, heading, story))))


def rates(world: World, piece: Entity) -> tuple[int, ...]:
    """March, hustle and charge, as kits, spells and weather leave them."""
    weather = ground_for(world, piece).over(place_of(world, piece))
    if under(world, piece, "pinned") or (flies(world, piece) and any(region.grounds for region in weather)):
        return 0, 0, 0
    own: tuple[int, ...] = FLYING_RATES if under(world, piece, "flying") else stats(world, piece).move
    if gear := world.find(piece, Gear):
        own = tuple(map(min, own, HEAVY_RATES)) if any(kit.heavy for kit in gear.kits) else (*own[:2], 0)
    return tuple(-(-rate // 2) for rate in own) if any(region.slows for region in weather) else own


def _entry(world: World, piece: Entity, charging: bool) -> tuple[Exits, Callable[[Place], int | None]]:
    """What it costs the piece to step from a place to each around it, and to enter a place. None if it may not."""
    ground, units, heroes, team = ground_for(world, piece), units_at(world), heroes_at(world), teams(world)
    troops, enemy, alone, aloft = (
        stats(world, piece),
        enemy_of(world, piece),
        is_hero(world, piece),
        flies(world, piece),
    )
    edge = own_edge(world, piece)

    @cache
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

    @cache
    def exits(here: Place) -> list[tuple[Place, int | None]]:
        if aloft or here not in enemy.beside:
            return [(there, cost(there)) for there in around(here)]
        alongside = set(enemy.beside[here])  # it may not slide round any of them
        return [(at, cost(at) if alongside.isdisjoint(enemy.beside.get(at, ())) else None) for at in around(here)]

    return exits, cost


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
        if (place == start and not story_of(world, piece)) or place not in ground.field:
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


def _can_pass(world: World, piece: Entity, spot: Spot) -> bool:
    """Through a story. Only a loose unit gets through one that is full of friends, if they are unthreatened."""
    there, alone = works(world)[spot[0]], is_hero(world, piece)
    if not (there.room(spot[1]) and forts.fits(world, piece, there, spot[1])):
        return False
    if any(hostile(world, piece, other) and (alone or not is_hero(world, other)) for other in occupants(world, spot)):
        return False
    return not forts.is_full(world, piece, spot) or (
        stats(world, piece).loose and spot not in enemy_of(world, piece).menaced
    )


def _explore(world: World, piece: Entity, mode: Mode) -> Reach:
    (start, height), field, enemy = spot_of(world, piece), ground_for(world, piece).field, enemy_of(world, piece)
    points, threatened = rates(world, piece)[{"hustle": 1, "charge": 2}.get(mode, 0)], enemy.threatened
    points = 0 if mode != "disengage" and is_threatened(world, piece) else points
    (exits, ground_cost), facing = _entry(world, piece, mode == "charge"), facing_of(world, piece)
    aloft, team, passable = flies(world, piece), teams(world)[piece], cache(partial(_can_pass, world, piece))
    built = {} if mode == "charge" else works(world)

    def paid(spent: int, cost: int) -> int:
        """A move may always be of one hex, whatever that costs."""
        return spent + cost if spent or mode == "charge" else min(cost, points)

    def indoors(here: Place, story: int, spent: int) -> Iterator[tuple[Node, int]]:
        if spent and (here, story) in enemy.menaced:
            return
        for place, level in filter(passable, passage.onward(world, (here, story))):
            yield (place, None, level), paid(spent, passage.STEP)
        for way, near in enumerate(around(here)):
            out = near in field and (aloft or (story == 1 and passage.lets_out(world, built[here], near)))
            if out and (cost := ground_cost(near)) is not None:
                ahead = [each for each in DIRECTIONS if way in FRONT_WAYS[each]] if mode == "hustle" else [None]
                yield from (((near, heading, 0), paid(spent, cost)) for heading in ahead)

    def going_in(here: Place, there: Place, spent: int) -> Iterator[tuple[Node, int]]:
        stories = [1] * passage.lets_in(world, built[there], team, here)
        if mode == "march" and not spent and not world.has(piece, Attached):
            stories += passage.climbs(world, piece, there)
        yield from (((there, None, story), paid(spent, passage.STEP)) for story in stories if passable((there, story)))

    def steps(node: Node, spent: int) -> Iterable[tuple[Node, int]]:
        here, heading, story = node
        if story:
            return indoors(here, story, spent) if built else ()
        if spent and (here in threatened or here not in field):
            return ()
        near = exits(here)
        found: list[tuple[Node, int]] = []
        for way in FRONT_WAYS[heading] if heading else range(6):
            there, cost = near[way]
            if cost is not None:
                found.append(((there, heading, 0), spent + cost if spent else paid(0, cost)))
            elif there in built:
                found += going_in(here, there, spent)
        if heading and mode == "hustle":
            left, right = beside(heading)
            found += ((here, left, 0), spent + 1), ((here, right, 0), spent + 1)
        return found

    headings: tuple[Direction | None, ...] = (
        DIRECTIONS if mode == "hustle" else (facing, *beside(facing)) if mode == "charge" else (None,)
    )
    spent, came_from = search(
        [(start, heading, height) for heading in ((None,) if height else headings)], steps, points
    )
    found, can_stop = Reach({}, {}, came_from), _can_stop(world, piece)
    shortest = house(world).shortest_charge if mode == "charge" else 0
    for (place, heading, story), cost in spent.items():
        safe = mode != "disengage" or not is_threatened_at(world, piece, (place, story))
        if story:
            if safe and not (cost and forts.why_no_room(world, piece, place, story, shoving=True)):
                found.stories[place, story] = cost
        elif place in found.ends:
            found.ends[place][heading] = cost
        elif safe and can_stop(place) and (not shortest or field.distance(start, place) >= shortest):
            found.ends[place] = {heading: cost}
    return found


def natural_facing(world: World, piece: Entity, found: Reach, place: Place) -> Direction:
    """Its facing if the order names none: after a hustle the cheapest, else at an adjacent enemy, else as it went."""
    now, allowed, adjacent = facing_of(world, piece), found.facings(place), enemy_of(world, piece).beside.get(place)
    if None not in found.ends[place]:
        return now if found.ends[place].get(now) == found.ends[place][allowed[0]] else allowed[0]
    if adjacent:
        return toward(place, place_of(world, adjacent[0]), now)
    path = found.path((place, 0), None)
    return toward(path[-2][0], place, now) if len(path) > 1 else now
