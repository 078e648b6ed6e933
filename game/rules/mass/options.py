"""What an order can be aimed at, and where one would go."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from game.board.field import board, footprint
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import CARDINALS, Attached, Piece, Place, fielded, foes, host_of, place_of
from game.engine.world import Entity, World
from game.rules.mass import aiming, areas, attacks, bodies, checks, movement, orders, templates
from game.rules.mass.components import altitude, is_up, stats


def _moves(world: World, order: Order) -> Iterator[Order]:
    """A flyer goes at the height that the order names, or else at its own."""
    piece, dashing = order.piece or "", order.verb == "dash"
    flying, (_, height) = checks.route_of(world, order.but(places=((0, 0),)))
    ends = movement.reach(world, piece, flying, dashing).ends
    near = movement.reach(world, piece, flying).ends if dashing else {}
    yield from (order.but(places=(at,)) for at, level in ends if level == height and (at, level) not in near)


def formings(world: World, order: Order) -> Iterator[Order]:
    """For each facing, pivoting on whichever square moves it least."""
    piece = order.piece or ""
    squares = footprint(world, piece)
    middle = middle_of(squares)
    pivots = movement.pivots(world, piece)
    for facing in CARDINALS:
        aims = (order.but(facing=facing, places=() if at == squares[0] else (at,)) for at in pivots)
        near = sorted(aims, key=lambda each: round(math.dist(middle_of(checks.formed_as(world, each)[1]), middle), 6))
        yield from islice((each for each in near if not objection(checks.check_now, world, each)), 1)


def middle_of(squares: tuple[Place, ...]) -> tuple[float, float]:
    return sum(x for x, _ in squares) / len(squares), sum(y for _, y in squares) / len(squares)


def castings(world: World, order: Order) -> Iterator[Order]:
    """At each creature that it is meant for, or for an area at each of their squares."""
    piece = order.piece or ""
    area, boxes = areas.named(world, piece, order.name), bodies.boxes(world)
    own, host = boxes[piece], boxes[host_of(world, piece)]
    meant = (
        fielded(world, world.get(piece, Piece).side)
        if area.heal
        else [foe for foe in foes(world, piece) if is_up(world, foe)]
    )
    slack = (
        areas.limit_of(area) + area.size // 30 + max(own[1] - own[0], own[3] - own[2]) + 12 * world.has(piece, Attached)
    )
    meant = [each for each in meant if bodies.apart(own, boxes[each]) <= slack]
    aims: Iterable[Order]
    if area.shape == "target":
        aims = [
            order.but(target=each)
            for each in meant
            if bodies.apart(host, boxes[host_of(world, each)]) <= areas.limit_of(area)
        ]
    elif area.shape == "sphere" and not area.range:
        aims = [order]
    else:
        places = [at for each in meant for at in footprint(world, each)[:48]]
        places += board(world).neighbours[place_of(world, piece)]
        limit = areas.limit_of(area) if area.range or templates.is_slight(area.shape, area.size) else math.inf
        aims = (order.but(places=(at,)) for at in dict.fromkeys(places) if bodies.off(at, host) <= limit)
    yield from (each for each in aims if not objection(areas.lay, world, piece, area, each))


def aims(world: World, order: Order) -> Iterator[Order]:
    piece, verb = order.piece or "", order.verb
    if verb in checks.MOVES:
        yield from _moves(world, order)
    elif verb == "form":
        yield from formings(world, order)
    elif verb == "use":
        yield from castings(world, order)
    elif verb == "attack" and order.choice is None:
        ways = attacks.routines(stats(world, piece), order.name)
        for target in checks.targets_near(world, piece):
            if any(map(aiming.Aim(world, piece, [target]).can_strike, ways)):
                yield order.but(target=target)
    else:
        yield order.but(choice=None)


def covers(world: World, order: Order) -> tuple[Place, ...]:
    piece = order.piece or ""
    if order.verb == "form":
        return checks.formed_as(world, order)[1]
    if order.verb == "use":
        return areas.lay(world, piece, areas.named(world, piece, order.name), order).squares
    if order.verb == "attack":
        return tuple(dict.fromkeys(roll.mark.cell[0] for roll in checks.rolls_of(world, order)))
    if order.verb in checks.MOVES and order.places:
        return movement.body_after(world, piece, path_of(world, order))
    return footprint(world, piece, order.places[0]) if order.places else ()


def path_of(world: World, order: Order) -> tuple[tuple[Place, int], ...]:
    flying, end = checks.route_of(world, order)
    return movement.reach(world, order.piece or "", flying, order.verb == "dash").path(end)


def provokes(world: World, order: Order) -> list[Entity]:
    piece = order.piece or ""
    if order.verb == "form":
        stands = [(footprint(world, piece), altitude(world, piece)), (covers(world, order), altitude(world, piece))]
    else:
        path = path_of(world, order) if order.verb in checks.MOVES and order.places else ()
        stands = [(movement.body_after(world, piece, path[: step + 1]), path[step][1]) for step in range(len(path))]
    return list(
        dict.fromkeys(foe for before, after in pairwise(stands) for foe in orders.provoked(world, piece, before, after))
    )
