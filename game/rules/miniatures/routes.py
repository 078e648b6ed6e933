"""Finding a way for a block: round what is near by its corners, and across the map by its squares."""

import heapq
import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

from game.board import rects
from game.board.blocks import Block, cell_of, middle_of
from game.board.field import Board, board, structures_at
from game.board.paths import search
from game.board.rects import Point
from game.engine.state import Piece, Place, hostile
from game.engine.world import Entity, World
from game.rules.miniatures.ground import EDGE, Solid, Surroundings

Track = tuple[Block, ...]  # from where a piece stands, each by one slide or one turn
Searched = tuple[dict[Place, int], dict[Place, Place]]  # how far each square is, and the next one on the way
MARGIN = 3  # kept from a corner, so that rounding cannot close the gap
TRIES = 40
STRAIGHT, DIAGONAL, NARROW, GATE = 2, 3, 2, 16  # what a step between squares costs, in inches


def cost(around: Surroundings, track: Track) -> int:
    return sum(step_cost(around, before, after) for before, after in pairwise(track))


def step_cost(around: Surroundings, before: Block, after: Block) -> int:
    if before.heading != after.heading:
        return around.turn_cost(before, after.heading)
    return around.slide_cost(before, after.x - before.x, after.y - before.y)


def short_of(block: Block, dx: float, dy: float, share: float) -> Block:
    """Slid by a share of the way, and if that is not all of it, a hair less."""
    share = share if share >= 1 else max(0.0, share - MARGIN / (math.hypot(dx, dy) or 1))
    return block.slid(dx * share, dy * share)


def slides(around: Surroundings, start: Block, goal: Block, longest: float = math.inf, tries: int = TRIES) -> Track:
    """Slides round the corners of whatever is in the way: to the goal, or as near to it as they come."""

    def away(block: Block) -> float:
        return math.hypot(goal.x - block.x, goal.y - block.y)

    best: Track = (start,)
    least, reached = away(start), {start}
    frontier: list[tuple[float, float, Block, Track]] = [(least, 0.0, goal, (start,))]
    skirted: set[tuple[Block, Solid]] = set()
    while frontier and (tries := tries - 1) >= 0:
        _, gone, block, track = heapq.heappop(frontier)
        if block in reached:
            continue
        last = track[-1]
        dx, dy = block.x - last.x, block.y - last.y
        share, solid = around.stop(last, dx, dy)
        end = short_of(last, dx, dy, share)
        if away(end) < least - MARGIN and not (solid and around.stop(last, end.x - last.x, end.y - last.y)[1]):
            best, least = (*track, end), away(end)
        if solid is None and block == goal:
            return (*track, goal)
        if solid is None:
            reached.add(block)
            gone += math.hypot(dx, dy)
            heapq.heappush(frontier, (gone + away(block), gone, goal, (*track, block)))
        elif solid.name != EDGE and (last, solid) not in skirted:
            skirted.add((last, solid))
            for corner in (start.centred(point) for point in rects.skirt(start.hull, solid.rect, MARGIN)):
                whole = gone + math.hypot(corner.x - last.x, corner.y - last.y) + away(corner)
                if whole <= longest and corner not in reached:
                    heapq.heappush(frontier, (whole, gone, corner, track))
    return best


def ways(around: Surroundings, start: Block, goal: Block, points: int, tries: int = TRIES) -> Iterator[Track]:
    """Tracks that end at a goal, or within rounding of it: turning first, last or half way. Some may cost too much."""
    if goal.heading == start.heading:
        track = slides(around, start, goal, points, tries)
        yield from [track] * (track[-1] == goal)
        return
    if not around.turn_stop(start, goal.heading):
        track = slides(around, start.turned(goal.heading), goal, points, tries)
        yield from [(start, *track)] * (track[-1] == goal)
    unturned = start.centred(goal.centre)
    if not around.overlap(unturned) and not around.turn_stop(unturned, goal.heading):
        track = slides(around, start, unturned, points, tries)
        yield from [(*track, unturned.turned(goal.heading))] * (track[-1] == unturned)
    hull = goal.hull
    halfway = (start.centre[0] + hull.x) / 2, (start.centre[1] + hull.y) / 2
    for middle in (start.centred(point) for point in (halfway, hull.point(0, start.radius - hull.along + MARGIN))):
        turned = middle.turned(goal.heading)
        if not (
            around.stop(start, middle.x - start.x, middle.y - start.y)[1]
            or around.stop(turned, goal.x - turned.x, goal.y - turned.y)[1]
            or around.turn_stop(middle, goal.heading)
        ):
            yield tuple(dict.fromkeys((start, middle, turned, goal)))


def afford(around: Surroundings, track: Track, points: int) -> Track:
    """As much of a track as so many points pay for."""
    for index, (before, after) in enumerate(pairwise(track), 1):
        if (price := step_cost(around, before, after)) <= points:
            points -= price
            continue
        dx, dy, least, most = after.x - before.x, after.y - before.y, 0.0, 1.0
        if before.heading != after.heading:
            return track[:index]
        for share in (points / price, *[None] * 6):
            share = (least + most) / 2 if share is None else share
            end = short_of(before, dx, dy, share)
            spare = points - step_cost(around, before, end)
            least, most = (share, most) if spare >= 0 else (least, share)
            if 0 <= spare < 4 * MARGIN:
                break
        end = short_of(before, dx, dy, least)
        clear = end != before and not around.stop(before, end.x - before.x, end.y - before.y)[1]
        return (*track[:index], *[end] * clear)
    return track


def barriers(world: World, piece: Entity) -> tuple[frozenset[Place], frozenset[Place]]:
    """The walls that a piece cannot enter, and the gates that it would have to break."""
    kinds = {
        at: world.get(wall, Piece).type for at, wall in structures_at(world).items() if hostile(world, piece, wall)
    }
    walls, gates = (frozenset(at for at in kinds if kinds[at] == kind) for kind in ("high-wall", "gate"))
    return walls, gates


def distances(world: World, piece: Entity, goals: frozenset[Place], breaking_in: bool = True) -> Mapping[Place, int]:
    """About how many inches each square is from the nearest goal. Wide gaps are preferred to narrow ones."""
    return _searched(world, piece, goals, breaking_in)[0]


def _searched(world: World, piece: Entity, goals: frozenset[Place], breaking_in: bool) -> Searched:
    walls, gates = barriers(world, piece)
    return _search(board(world), goals, walls if breaking_in else walls | gates, gates)


@lru_cache(maxsize=8)
def _steps(field: Board, walls: frozenset[Place], gates: frozenset[Place]) -> dict[Place, list[tuple[Place, int]]]:
    shut = field.impassable | walls
    cramped = {near for place in shut for near in field.neighbours[place]}
    found: dict[Place, list[tuple[Place, int]]] = {}
    for x, y in field:
        found[x, y] = []
        for to in field.neighbours[x, y]:
            corners = {(to[0], y), (x, to[1])} - {(x, y), to}
            if to not in shut and shut.isdisjoint(corners) and gates.isdisjoint(corners):
                price = (DIAGONAL if corners else STRAIGHT) * (1 + (to in field.difficult))
                found[x, y].append((to, price + NARROW * (to in cramped) + GATE * (to in gates)))
    return found


@lru_cache(maxsize=128)
def _search(field: Board, goals: frozenset[Place], walls: frozenset[Place], gates: frozenset[Place]) -> Searched:
    steps = _steps(field, walls, gates)
    return search(sorted(goals), lambda place, spent: [(to, spent + price) for to, price in steps[place]])


def waypoints(
    world: World, piece: Entity, start: Point, goals: frozenset[Place], length: int, breaking_in: bool = True
) -> list[Point]:
    """The middles of the next few squares on the way to the nearest goal."""
    onward, place, found = _searched(world, piece, goals, breaking_in)[1], cell_of(start), list[Point]()
    while len(found) < length and place in onward:
        place = onward[place]
        found.append(middle_of(place))
    return found
