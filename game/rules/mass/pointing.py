"""The orders that are meant by pointing at a square or at an enemy."""

from game.board.field import board, footprint, pieces_at
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.rulebook import Action
from game.engine.state import Place, is_hero
from game.engine.world import Entity, World
from game.rules.mass import aiming, areas, attacks, bodies, checks, movement, turns
from game.rules.mass.components import altitude, stats
from game.rules.mass.options import formings, middle_of


def shape(world: World, action: Action, place: Place, point: tuple[float, float]) -> Order:
    order, piece = action.order, action.order.piece or ""
    if order.verb == "form":
        (x, y), side = middle_of(footprint(world, piece)), board(world).spacing[0]
        dx, dy = point[0] / side - x, point[1] / side - y
        facing = ("e" if dx > 0 else "w") if abs(dx) > abs(dy) else "s" if dy > 0 else "n"
        return next((each for each in formings(world, order) if each.facing == facing), order.but(facing=facing))
    area = areas.named(world, piece, order.name)
    if area.shape == "target" and (
        there := [each for each in pieces_at(world, place) if is_hero(world, each) or not area.heal]
    ):
        return order.but(target=there[0])
    return order if area.shape == "sphere" and not area.range else order.but(places=(place,))


def approaches(world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
    """The moves after which the most squares could strike."""
    if (
        checks.why_not_now(world, piece)
        or checks.why_no_target(world, piece, target)
        or not turns.can_act(world, piece)
    ):
        return []
    own, theirs, found = stats(world, piece), bodies.box_of(footprint(world, target)), []
    for flying in dict.fromkeys((bool(altitude(world, piece)), bool(own.fly))):
        ways = (
            None
            if objection(checks.check_can_move, world, piece, flying, False)
            else movement.reach(world, piece, flying)
        )
        for end in ways.ends if ways else ():
            body = movement.body_after(world, piece, ways.path(end)) if ways else ()
            if max(bodies.apart(bodies.box_of(body), theirs), abs(end[1] - altitude(world, target))) <= attacks.span(
                own
            ):
                aim = aiming.Aim(world, piece, [target], [(at, end[1]) for at in body])
                able = max(
                    sum(aim.can_strike_from(way, number) for number in range(len(body)))
                    for way in attacks.routines(own)
                )
                move = (
                    Order("fly", piece, places=(end[0],), number=end[1])
                    if flying
                    else Order("move", piece, places=(end[0],))
                )
                found.append((able, move))
    most = max((able for able, _ in found), default=0)
    return [(move, Order("attack", piece, target=target)) for able, move in found if able and able == most]
