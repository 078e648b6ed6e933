"""How to play this rulebook well: whom to move, and in what order it moves and acts."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from game.board.field import Spread, footprint
from game.engine.agenda import Question
from game.engine.orders import PASS, Order
from game.engine.state import Attached, Place, Strength
from game.engine.tactics import OrderTactics, Staff
from game.engine.world import Entity, World
from game.rules.mass import checks, movement, options, prospects, routes, sequence, turns
from game.rules.mass.components import Stats, is_up, spent, stats
from game.rules.mass.outlook import Outlook
from game.rules.mass.planning import Planner
from game.rules.mass.staff import MassStaff
from game.rules.mass.strikes import best_action, best_power


class MassTactics(OrderTactics):
    def staff(self) -> Staff:
        return MassStaff()

    def answer(self, world: World, question: Question) -> Order:
        return PASS

    def matchup(self, world: World, order: Order) -> Hashable:
        piece, target = order.piece or "", order.target or ""
        return (
            order,
            footprint(world, piece),
            footprint(world, target),
            world.get(piece, Strength),
            world.get(target, Strength),
        )

    def distances(
        self, world: World, piece: Entity, goals: frozenset[Place], breaking_in: bool = True
    ) -> Mapping[Place, int]:
        shape = ((0, 0),) if movement.trails(world, piece) or not breaking_in else world.get(piece, Spread).offsets
        return routes.distances(world, piece, goals, shape, breaking_in)

    def stride(self, world: World, piece: Entity) -> int:
        return max(1, 2 * prospects.stride(stats(world, piece)))

    def power(self, world: World, piece: Entity) -> float:
        return (
            prospects.worth_each(world, piece) * world.get(piece, Strength).now / 4
            if world.has(piece, Stats) and is_up(world, piece)
            else 0.0
        )

    def lead(self, world: World, pieces: Sequence[Entity], goals: Callable[[Entity], frozenset[Place]]) -> Order | None:
        going = [piece for piece in pieces if not world.has(piece, Attached)]
        if not going:
            return best_action(world, pieces[0], best_power(world, pieces[0])) or Order("hold", pieces[0])
        piece = sequence.front_first(world, going)[0]
        if not turns.slot(world).active and (order := sequence.joining(world, piece)):
            return order
        may_act, used, planner = turns.can_act(world, piece), spent(world, piece), None
        power = best_power(world, piece) if may_act else None
        if (not used.steps or used.acted) and not used.dashed:
            planner, casting = (
                Planner(world, piece, sequence.wanted(world, piece, goals(piece))),
                power[0] if power else 0,
            )
            if move := planner.best_move(casting):
                acts = may_act and _acts_first(world, planner, move, casting)
                return (best_action(world, piece, power) if acts else None) or move
        if may_act and (order := best_action(world, piece, power)):
            return order
        return sequence.last_order(world, piece, planner)


def _acts_first(world: World, outlook: Outlook, move: Order, casting: float) -> bool:
    """Whether to act before a move, because it could do no better after it; or to fight rather than flee."""
    if move.verb == "dash":
        return bool(options.provokes(world, move))
    height = outlook.own.height if move.verb == "form" else checks.route_of(world, move)[1][1]
    return outlook.best_blow((options.covers(world, move), height)) <= max(
        casting, outlook.best_blow(outlook.own.stand)
    )
