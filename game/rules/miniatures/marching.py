"""Getting a unit across the table, for the computer's players."""

import math

from game.board.blocks import CELL, Block, bearing, blocks, cell_of, middle_of, swing
from game.board.field import board
from game.board.rects import Point
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import INCH, Place
from game.engine.world import Entity, World
from game.rules.miniatures import contact, handling, movement, orders, routes
from game.rules.miniatures.components import MELEE, is_routed, movement_left
from game.rules.miniatures.ground import Surroundings
from game.rules.miniatures.routes import Track

LEAST_STEP = INCH // 4
ASKEW = 35  # degrees off its line of march at which a unit stops to turn


def first_order(world: World, piece: Entity, track: Track) -> Order | None:
    order = next(iter(movement.orders_for(piece, track)), None)
    return order if order and not objection(movement.check, world, order) else None


def is_barred(world: World, piece: Entity, start: Point, end: Point) -> bool:
    """Whether impassable ground or a wall lies on a straight line."""
    shut, steps = board(world).impassable.union(*routes.barriers(world, piece)), 1 + int(math.dist(start, end) / INCH)
    along = (
        ((start[0] * (steps - step) + end[0] * step) / steps, (start[1] * (steps - step) + end[1] * step) / steps)
        for step in range(steps)
    )
    return bool(shut) and any(cell_of(point) in shut for point in along)


def toward(world: World, piece: Entity, around: Surroundings, goal: Point) -> Track:
    """As far toward a point as its points go: round woods and rivers, and round whatever stands in the way."""
    block, left = blocks(world)[piece], movement_left(world, piece)
    if is_barred(world, piece, block.centre, goal):
        ahead = routes.waypoints(world, piece, block.centre, frozenset([cell_of(goal)]), 2 + left // CELL)
        goal = ahead[-1] if ahead else goal
    share = min(1.0, (left + block.radius + INCH) / (math.dist(block.centre, goal) or 1))
    (x, y), facing = block.centre, bearing(block.centre, goal)
    near = x + (goal[0] - x) * share, y + (goal[1] - y) * share
    far_off = math.dist(block.centre, goal) > block.radius
    askew = block.stands > 1 and far_off and abs(swing(block.heading, facing)) > ASKEW
    if askew and around.turn_cost(block, facing) <= left and not around.turn_stop(block, facing):
        return block, block.turned(facing)
    return routes.afford(around, routes.slides(around, block, block.centred(near)), left)


def is_progress(track: Track) -> bool:
    first, last = track[0], track[-1]
    return first.heading != last.heading or math.hypot(last.x - first.x, last.y - first.y) >= LEAST_STEP


def narrowed(world: World, piece: Entity, around: Surroundings, goal: Point) -> Order | None:
    """A change of files for a unit that a gap in the ground has stopped, if that would let it on."""
    block = blocks(world)[piece]
    for files in (4, 3, 2, 1):
        order, thin = Order("files", piece, number=files), Block(*block.at, block.heading, files, block.stands)
        if files < block.width and not objection(movement.check, world, order):
            end = routes.slides(around, thin, thin.centred(goal))[-1]
            if math.dist(end.at, goal) < math.dist(thin.at, goal) - INCH:
                return order
    return None


def march(world: World, piece: Entity, around: Surroundings, goal: Point) -> Order | None:
    track = toward(world, piece, around, goal)
    if is_progress(track):
        return first_order(world, piece, track)
    block = track[0]
    if math.dist(block.centre, goal) < block.radius + CELL or contact.near(world, block, LEAST_STEP) != [piece]:
        return None
    ahead = routes.waypoints(world, piece, block.centre, frozenset([cell_of(goal)]), 3)
    return narrowed(world, piece, around, ahead[-1]) if ahead else None


def walk(world: World, piece: Entity, goals: frozenset[Place]) -> Order | None:
    """Into melee with the nearest enemy if it can, and otherwise toward the nearest goal."""
    if is_routed(world, piece) or objection(orders.check_able, world, piece, "move") or not goals:
        return None
    block, left = blocks(world)[piece], movement_left(world, piece)
    if left < LEAST_STEP:
        return None
    around = movement.surroundings(world, piece, 2 * block.radius + 2 * INCH)
    for enemy in handling.attackable(world, piece, block, left + MELEE)[:1]:
        if contact.strikers(world, piece, enemy):
            return None
        if track := handling.charge(world, piece, enemy, around):
            return first_order(world, piece, track)
    goal = min((middle_of(place) for place in sorted(goals)), key=lambda point: math.dist(point, block.centre))
    return march(world, piece, around, goal) if block.gap_to(goal) else None
