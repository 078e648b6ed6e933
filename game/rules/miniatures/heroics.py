"""The captain's heroes: rallying, and which unit to be with."""

import math

from game.board.blocks import block_of, blocks, cell_of
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.standing import is_hunted
from game.engine.state import INCH, Piece, attached_to, host_of, hostile, is_hero, round_of
from game.engine.world import GAME, Entity, World
from game.rules.miniatures import appraisal, contact, handling, marching, movement, orders, routes
from game.rules.miniatures.components import (
    POINT,
    Acting,
    Nerve,
    Stats,
    house,
    is_routed,
    line_of,
    movement_left,
    nerve,
    spent,
)

WORTH_A_WALK = 0.2  # the least chance of a rally for which he goes to a unit
NEARNESS = 12 * INCH  # a unit this far off is half as good to join


def _chance(world: World, hero: Entity, unit: Entity) -> float:
    rules = house(world)
    check = rules.rally_dc + round_of(world) - nerve(world, unit).since - world.get(hero, Stats).rally
    return math.prod(min(20, max(0, 21 - need)) / 20 for need in (check, rules.morale_dc - line_of(world, unit).ml))


def _shaken(world: World, hero: Entity, reach: float, least: float) -> list[Entity]:
    """The friends within reach that he has better than some chance to rally, the best first."""
    if spent(world, hero).bonus:
        return []
    own, standing = block_of(world, hero), blocks(world)
    units = [unit for unit, state in world.each(Nerve) if state.failures and unit in standing]
    units = [unit for unit in units if not hostile(world, hero, unit) and _chance(world, hero, unit) > least]
    units = [unit for unit in units if own.is_within(standing[unit], reach)]
    return sorted(
        units, key=lambda unit: -_chance(world, hero, unit) * standing[unit].stands * nerve(world, unit).failures
    )


def rally(world: World, hero: Entity) -> Order | None:
    units = _shaken(world, hero, house(world).rally_range * POINT, 0)
    return Order("rally", hero, target=units[0]) if units else None


def _errands(world: World, hero: Entity) -> list[Entity]:
    left = min(movement_left(world, hero), appraisal.stride(world, hero) - spent(world, host_of(world, hero)).moved)
    return _shaken(world, hero, house(world).rally_range * POINT + 0.7 * left, WORTH_A_WALK)


def _is_outmatched(world: World, hero: Entity, unit: Entity) -> bool:
    """Whether an enemy hero whom he had better not meet is in melee with a unit."""
    foes = contact.engaged(world, unit)
    return any(appraisal.clash_worth(world, hero, foe, unit) < -appraisal.worth(world, hero) / 3 for foe in foes)


def detach(world: World, hero: Entity) -> Order | None:
    """From a unit that will not fight, from a clash that he would lose, or to rally another while his own is idle."""
    host, acting, order = host_of(world, hero), world.find(GAME, Acting), Order("detach", hero)
    fresh, fighting = acting is None or acting.piece != hero, bool(contact.engaged(world, host))
    hopeless = nerve(world, host).failures and not fighting and _chance(world, hero, host) < WORTH_A_WALK
    called = fresh and not fighting and not is_hunted(world, hero) and _errands(world, hero)
    wanted = is_routed(world, host) or hopeless or called or (fighting and _is_outmatched(world, hero, host))
    return order if wanted and not objection(orders.check, world, order) else None


def _go_to(world: World, hero: Entity, unit: Entity) -> Order | None:
    """To touch a unit, at its back if he can."""
    block, left = blocks(world)[hero], movement_left(world, hero)
    if left < marching.LEAST_STEP:
        return None
    around, other = marching.surroundings(world, hero), blocks(world)[unit]
    sides = (block.centred(side.centre) for side in handling.squared_up(block, other, routes.MARGIN, block.centre))
    near = sorted(sides, key=lambda side: math.dist(side.centre, block.centre))
    goal = next((side for side in near if not around.overlap(side)), near[0])
    if math.dist(goal.centre, block.centre) > left + other.radius:
        behind = frozenset([cell_of(goal.centre)])
        return marching.March(world, hero, behind).order(around, left)
    track = routes.afford(around, routes.slides(around, block, goal, tries=12), left)
    if len(track) == 1 or movement.left_behind(world, hero, track[:2]):
        return None
    return marching.first_order(world, hero, track) if track[-1] == goal or marching.is_progress(track) else None


def errand(world: World, hero: Entity) -> Order | None:
    """A move toward a unit that he could then rally."""
    return next((_go_to(world, hero, unit) for unit in _errands(world, hero)[:1]), None)


def host_for(world: World, hero: Entity) -> Entity | None:
    """A steady unit, strong and near and without a hero: for a fighter one that fights, for a caster any."""
    side, here, standing = world.get(hero, Piece).side, block_of(world, hero), blocks(world)
    units = [unit for unit in standing if world.get(unit, Piece).side == side and not is_hero(world, unit)]

    def appeal(unit: Entity) -> float:
        mismatched = appraisal.shoots(world, unit) and not appraisal.shoots(world, hero)
        gap = standing[unit].gap_to(here.centre)
        value = (
            appraisal.worth(world, unit) / (1 + gap / NEARNESS) * (1 if gap < appraisal.stride(world, hero) else 0.5)
        )
        return value * 0.4**mismatched * 0.3 ** len(attached_to(world, unit))

    steady = sorted((unit for unit in units if not nerve(world, unit).failures), key=appeal, reverse=True)
    return next((unit for unit in steady if not _is_outmatched(world, hero, unit)), None)


def join(world: World, hero: Entity, unit: Entity) -> Order | None:
    order = Order("attach", hero, target=unit)
    return _go_to(world, hero, unit) if objection(orders.check, world, order) else order
