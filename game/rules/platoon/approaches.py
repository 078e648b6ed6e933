"""The marches that would bring a piece to where it can strike a target."""

from game.board.field import board, units_at
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import (
    DIRECTIONS,
    Attached,
    Place,
    hostile,
    place_of,
)
from game.engine.world import Entity, World
from game.rules.core.pieces import put
from game.rules.platoon import checks, strikes
from game.rules.platoon.components import Troops
from game.rules.platoon.condition import stats
from game.rules.platoon.facing import facing_of, off_facing, toward, turn
from game.rules.platoon.siege import battering, gear, kits


def approaches(world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
    """A march to where the target can be meleed; failing that, to the nearest place that it can be shot from."""
    if not world.has(piece, Troops):
        return []
    checked = (checks.check_unbound, ()), (checks.check_can_act, (piece,)), (checks.check_can_move, (piece, "march"))
    if any(objection(check, world, *args) for check, args in checked) or objection(
        checks.check_can_fight, world, piece, "attack"
    ):
        return []
    field, here, troops = board(world), place_of(world, piece), stats(world, piece)
    if world.has(piece, Attached):
        return []
    ends = [
        at
        for at in checks.destinations(world, piece, "march")
        if at in field and (at == here or at not in units_at(world))
    ]
    if battering.is_fort(world, target):
        return _approaches_to(world, piece, target, ends)
    found = []
    for verb, limit in ("attack", 1), ("shoot", troops.range * (troops.form != "WM")):
        for place in sorted(
            (at for at in ends if 0 < field.distance(at, strikes.struck_at(world, target, at)) <= limit),
            key=lambda at: field.distance(here, at),
        ):
            there = strikes.struck_at(world, target, place)
            facings = sorted(
                DIRECTIONS, key=lambda way: (off_facing(place, way, there), way != facing_of(world, piece))
            )[:2]
            facing = next((way for way in facings if checks.is_allowed(world, piece, verb, place, way, target)), None)
            if facing:
                found.append((Order("march", piece, places=(place,), facing=facing), Order(verb, piece, target=target)))
                if verb == "shoot":
                    break
    return found


def _approaches_to(world: World, piece: Entity, fort: Entity, ends: list[Place]) -> list[tuple[Order, Order]]:
    """A march to the foot of a structure, to batter it or to raise ladders."""
    means = [
        Order("use", piece, name)
        for name in kits.carried(world, piece)
        if name in ("ladder", *kits.BATTERS) and not objection(gear.check_ready, world, piece, name)
    ]
    means += [Order("attack", piece)] * bool(battering.harm(world, Order("attack", piece), "wood"))
    found = []
    for place in ends if means and hostile(world, piece, fort) else ():
        there = strikes.struck_at(world, fort, place)
        if board(world).distance(place, there) == 1:
            move, trial = Order("march", piece, places=(place,), facing=toward(place, there)), world.fork()
            put(trial, piece, place)
            turn(trial, piece, toward(place, there))
            aims = (aim for order in means for aim in (gear.uses if order.name else battering.targets)(trial, order))
            found += [(move, aim) for aim in aims if aim.target == fort]
    return found
