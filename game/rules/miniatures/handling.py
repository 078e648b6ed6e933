"""Picking a piece up and putting it down: the way there, and squaring up to an enemy."""

import math
from collections.abc import Iterator
from itertools import pairwise

from game.board import spaces
from game.board.blocks import Block, bearing, block_of, blocks, drawn_up
from game.board.rects import Point
from game.engine.errors import objection
from game.engine.names import listed
from game.engine.orders import Order
from game.engine.rulebook import Trial
from game.engine.state import INCH, Piece, Pin, attached_to, hostile, is_hero, name_of
from game.engine.world import Entity, World
from game.rules.miniatures import combat, contact, movement, orders, placing, routes
from game.rules.miniatures.clash import meeting
from game.rules.miniatures.components import MELEE, POINT, movement_left
from game.rules.miniatures.ground import Surroundings
from game.rules.miniatures.routes import MARGIN, Track

SNAP = 60  # a ghost this near to an enemy squares up to it
GAPS = MARGIN, MELEE - MARGIN  # in contact, or failing that just within melee range
DETOUR = 6 * INCH  # how much further than its points a way is looked for, to say what it lacks


def squared_up(block: Block, target: Block, gap: int, toward: Point | None = None) -> Iterator[Block]:
    """With its front against each side of a target: in the middle, or as near to a point as covers the same front."""
    hull = target.hull
    for quarter, (right, back) in enumerate(((0, 1), (-1, 0), (0, -1), (1, 0))):
        span, out = (hull.across, hull.along) if back else (hull.along, hull.across)
        along = 0.0
        if toward:
            dx, dy = toward[0] - hull.x, toward[1] - hull.y
            slack = abs(span - block.width * INCH / 2) + INCH * (block.width > 1) - 2 * MARGIN * (block.width > 1)
            along = max(-slack, min(slack, dx * hull.ux + dy * hull.uy if back else dy * hull.ux - dx * hull.uy))
        x, y = hull.point(right * (out + gap) + along * abs(back), back * (out + gap) + along * abs(right))
        yield block._replace(heading=(target.heading + 90 * quarter) % 360).placed((round(x), round(y)))


def head_on(around: Surroundings, block: Block, target: Block) -> Iterator[Track]:
    """Straight at a target until something stops it: as it stands, and after turning to face it."""
    for start in dict.fromkeys((block, block.turned(bearing(block.centre, target.centre)))):
        dx, dy = target.centre[0] - start.centre[0], target.centre[1] - start.centre[1]
        end = routes.short_of(start, dx, dy, around.stop(start, dx, dy)[0])
        if not around.stop(start, end.x - start.x, end.y - start.y)[1] and (
            start == block or not around.turn_stop(block, start.heading)
        ):
            yield tuple(dict.fromkeys((block, start, end)))


def charge(
    world: World, piece: Entity, target: Entity, around: Surroundings, toward: Point | None = None
) -> Track | None:
    """A way into melee, squared up if it can be: against the nearest side, or the one nearest to a point."""
    block, other, left = blocks(world)[piece], block_of(world, target), movement_left(world, piece)
    if math.dist(block.centre, other.centre) > left + MELEE + block.radius + other.radius:
        return None
    origin = toward or block.centre
    goals = [goal for gap in GAPS for goal in squared_up(block, other, gap, origin)]
    goals.sort(key=lambda goal: math.dist(goal.centre, origin) + 2 * goal.gap(other))
    for goal in goals:
        if math.dist(goal.centre, block.centre) <= left and not around.overlap(goal):
            for track in routes.ways(around, block, goal, left, tries=12):
                if routes.cost(around, track) <= left and contact.strikers(world, piece, target, track[-1]):
                    return track
    tracks = [routes.afford(around, track, left) for track in head_on(around, block, other)]
    best = max(tracks, key=lambda track: len(contact.strikers(world, piece, target, track[-1])), default=None)
    return best if best and contact.strikers(world, piece, target, best[-1]) else None


def attackable(world: World, piece: Entity, block: Block, reach: float) -> list[Entity]:
    """The enemies and enemy gates within reach of a block, the nearest first."""
    found = [
        (math.dist(block.centre, there.centre), other)
        for other in spaces.pieces(world).near(block.centre, block.radius + reach)
        if hostile(world, piece, other)
        and (other in blocks(world) or world.get(other, Piece).type == "gate")
        and block.is_within(there := block_of(world, other), reach)
    ]
    return [other for _, other in sorted(found)]


def deployed(world: World, piece: Entity, centre: Pin, heading: int | None) -> Trial:
    own = drawn_up(world, piece)
    ghost = (own if heading is None else own.turned(heading)).centred(centre)
    if refusal := objection(placing.check_place, world, piece, ghost):
        return Trial(ghost, refusal=refusal)
    turned = None if ghost.heading == own.heading else ghost.heading
    return Trial(ghost, orders=(Order("place", piece, point=ghost.at, number=turned),))


def charging(world: World, piece: Entity, target: Entity, toward: Pin) -> Trial | None:
    if objection(orders.check_able, world, piece, "move") or objection(
        combat.check_target, world, piece, target, "melee-range"
    ):
        return None
    around = movement.surroundings(world, piece)
    if (track := charge(world, piece, target, around, toward)) is None:
        return None
    strikers = contact.strikers(world, piece, target, track[-1])
    return _judged(world, piece, around, track)._replace(contact=target, strikers=strikers)


def dragged(world: World, piece: Entity, centre: Pin, heading: int | None, snap: bool) -> Trial:
    start = block_of(world, piece)
    ghost = (start if heading is None else start.turned(heading)).centred(centre)
    if refusal := objection(orders.check_able, world, piece, "move"):
        return Trial(ghost, refusal=refusal)
    for enemy in attackable(world, piece, ghost, SNAP)[:1] if snap and heading is None else ():
        squared = charging(world, piece, enemy, centre)
        if squared and math.dist(Block(*squared.ghost).centre, centre) < start.radius + MELEE:
            return squared
    around, left = movement.surroundings(world, piece, DETOUR), movement_left(world, piece)
    if snap and around.overlap(ghost):
        ghost = _nudged(around, start, ghost, hero=is_hero(world, piece)) or ghost
    if max(abs(ghost.x - start.x), abs(ghost.y - start.y)) <= 1 and ghost.heading == start.heading:
        return Trial(start, (start,), left=left / POINT)
    solid, far = around.overlap(ghost), math.dist(start.centre, centre) > left + DETOUR
    tracks = [] if solid or far else list(routes.ways(around, start, ghost, left + DETOUR))
    best = min(tracks, key=lambda track: routes.cost(around, track), default=None)
    if best and routes.cost(around, best) <= left:
        return _judged(world, piece, around, best)
    straight = tuple(dict.fromkeys((start, start.centred(ghost.centre), ghost)))
    trial = _judged(world, piece, around, best) if best else Trial(ghost, straight, left=0, refusal="It is too far")
    if math.dist(start.centre, centre) <= left and not best:
        blocked = objection(movement.check, world, movement.orders_for(piece, straight)[0])
        return trial._replace(refusal=f"It would overlap {solid.name}" if solid else blocked or "It cannot get there")
    return trial._replace(furthest=_furthest(world, piece, around, best or straight))


def _furthest(world: World, piece: Entity, around: Surroundings, track: Track) -> Trial | None:
    """As much of a way as it can pay for, turning first if it is to turn at all."""
    start, goal, left = track[0], track[-1], movement_left(world, piece)
    if math.dist(start.centre, goal.centre) < 2:
        return None
    turns = goal.heading != start.heading and not around.turn_stop(start, goal.heading)
    turned = start.turned(goal.heading) if turns else start
    share = min(1.0, (left + DETOUR) / math.dist(start.centre, goal.centre))
    near = turned.slid(*((goal.centre[axis] - start.centre[axis]) * share for axis in (0, 1)))
    way = routes.afford(around, tuple(dict.fromkeys((start, *routes.slides(around, turned, near)))), left)
    trial = _judged(world, piece, around, way) if len(way) > 1 else None
    return trial if trial and trial.orders else None


def _nudged(around: Surroundings, start: Block, ghost: Block, hero: bool) -> Block | None:
    """Backed off toward where it came from until it only touches, if that is not far."""
    dx, dy = start.centre[0] - ghost.centre[0], start.centre[1] - ghost.centre[1]
    length = math.hypot(dx, dy) or 1
    for back in range(4, INCH * (3 if hero else 1), 4):
        if back < length and not around.overlap(there := ghost.slid(dx * back / length, dy * back / length)):
            return there
    return None


def _judged(world: World, piece: Entity, around: Surroundings, track: Track) -> Trial:
    left, given = movement_left(world, piece) - routes.cost(around, track), movement.orders_for(piece, track)
    legs = list(pairwise(_stops(track)))
    refusals = (objection(movement.check_nerve, world, piece, leg) for leg in legs)
    refusal = f"Too far by {movement.points(-left)} points" if left < 0 else next(filter(None, refusals), None)
    foes = dict.fromkeys(foe for leg in legs for foe in movement.left_behind(world, piece, leg))
    caution = f"Free attack by {listed(name_of(world, foe) for foe in list(foes)[:2])}" if foes else ""
    moved = world.fork()
    placing.set_down(moved, piece, track[-1])
    heroes = (hero for hero in (piece, *attached_to(world, piece)) if is_hero(world, hero))
    if rival := next((rival for hero in heroes for rival in meeting.rivals(moved, hero)), None):
        caution = " · ".join(filter(None, (caution, f"A clash with {name_of(world, rival)}")))
    return Trial(
        track[-1], track, () if refusal else given, left / POINT, refusal, caution=caution, clashes=bool(rival)
    )


def _stops(track: Track) -> list[Block]:
    """Where it starts, and where each order ends."""
    turns_next = [after.heading != before.heading for before, after in pairwise(track)]
    return [block for index, block in enumerate(track) if index in (0, len(track) - 1) or not turns_next[index]]
