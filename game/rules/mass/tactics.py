"""How to play this rulebook well: whom to move, and what to strike, cast or heal."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from operator import itemgetter

from game.board.field import Spread, footprint
from game.engine.agenda import Question
from game.engine.errors import objection
from game.engine.names import key
from game.engine.orders import PASS, Order
from game.engine.rulebook import OrderTactics
from game.engine.state import Attached, Place, Strength, attached_to, foes, hostile, is_hero
from game.engine.world import Entity, World
from game.rules.mass import actions, areas, attacks, bodies, checks, hiding, movement, prospects, routes, turns
from game.rules.mass.components import Hiding, Stats, is_up, spent, stats
from game.rules.mass.planning import Planner

FRIENDLY_FIRE, A_CONDITION, MOST_AIMS, MOST_TARGETS = 2.5, 0.15, 24, 4
Option = tuple[float, Order]


class MassTactics(OrderTactics):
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
        own = stats(world, piece)
        return max(1, 2 * movement.rate(max(own.speed, own.fly)))

    def power(self, world: World, piece: Entity) -> float:
        return prospects.force(world, piece).worth / 4 if world.has(piece, Stats) and is_up(world, piece) else 0.0

    def lead(self, world: World, pieces: Sequence[Entity], goals: Callable[[Entity], frozenset[Place]]) -> Order | None:
        going = [piece for piece in pieces if not world.has(piece, Attached)]
        if not going:
            return best[1] if (best := _best_action(world, pieces[0])) else Order("hold", pieces[0])
        piece = min(going, key=lambda each: _gap(world, each))
        if not turns.slot(world).active and (order := _regroup(world, piece)):
            return order
        planner, used = Planner(world, piece, goals(piece) or _quarry(world, piece)), spent(world, piece)
        action = _best_action(world, piece) if planner.may_act else None
        if (not used.steps or used.acted) and not used.dashed and (move := planner.best_move()):
            flees = move.verb == "dash" and actions.provokes(world, move)
            return action[1] if action and (flees or _strikes_first(world, planner, move, action[0])) else move
        if action:
            return action[1]
        for hero in attached_to(world, piece):
            if turns.can_act(world, hero) and (best := _best_action(world, hero)):
                return best[1]
        if planner.may_act and _can_vanish(world, piece):
            return Order("hide", piece)
        if planner.may_act and not planner.hidden and planner.is_threatened():
            return Order("dodge", piece)
        return Order("hold", piece)


def _quarry(world: World, piece: Entity) -> frozenset[Place]:
    """With no post to keep, it goes for the enemy, unless it lies in wait."""
    hunts = not world.has(piece, Hiding)
    return frozenset(at for foe in foes(world, piece) if hunts and is_up(world, foe) for at in footprint(world, foe))


def _gap(world: World, piece: Entity) -> int:
    own = prospects.force(world, piece)
    return min((bodies.apart(own.box, prospects.force(world, foe).box) for foe in foes(world, piece)), default=0)


def _strikes_first(world: World, planner: Planner, move: Order, here: float) -> bool:
    """Whether to act before a move, because it could do no better after it."""
    if move.verb == "dash":
        return False
    squares = actions.covers(world, move)
    stand, box = (
        (squares, checks.route_of(world, move)[1][1] if move.verb != "form" else planner.own.height),
        bodies.box_of(squares),
    )
    own = planner.own
    there, now = (
        max((planner.blow(*where, foe) * foe.worth for foe in (*planner.enemies, *planner.gates)), default=0)
        for where in ((stand, box), ((own.squares, own.height), own.box))
    )
    return here > 0 and there <= now


def _regroup(world: World, piece: Entity) -> Order | None:
    """A unique on foot joins the unit that he stands in."""
    if not is_hero(world, piece) or stats(world, piece).fly or stats(world, piece).size not in ("small", "medium"):
        return None
    return next((each.order for each in actions.actions(world, piece) if each.order.verb == "attach"), None)


def _can_vanish(world: World, piece: Entity) -> bool:
    dull = all(stats(world, foe).perception < hiding.stealth(world, piece) for foe in hiding.watchers(world, piece))
    return (
        dull
        and not world.has(piece, Hiding)
        and _gap(world, piece) > 1
        and not objection(checks.check_hide, world, piece)
    )


def _worth_of(world: World, rolls: list[attacks.Roll]) -> float:
    """An enemy that has yet to act this round is the better target."""
    targets = dict.fromkeys(roll.mark.target for roll in rolls)
    return sum(
        attacks.mean_loss([roll for roll in rolls if roll.mark.target == target])
        * prospects.worth_each(world, target)
        * (1 + 0.15 * (not spent(world, target).done))
        for target in targets
    )


def _castings(world: World, piece: Entity) -> Iterator[Option]:
    for area in (area for area in stats(world, piece).areas if areas.uses_left(world, piece, area) != 0):
        aims = list(actions.castings(world, Order("use", piece, key(area.name))))
        for order in aims[:: 1 + len(aims) // MOST_AIMS]:
            laid, worth = areas.lay(world, piece, area, order), 0.0
            for target, marks in areas.caught(world, piece, area, laid).items():
                each, strength = prospects.worth_each(world, target), world.get(target, Strength)
                if area.heal:
                    worth += each * min(area.heal.average(), strength.full - strength.now) * (1 if strength.now else 4)
                    continue
                harm = 0.0
                for mark in marks:
                    saves = areas.save_chance(world, area, mark, laid.origin)
                    for saved, chance in (True, saves), (False, 1 - saves):
                        count, damage = areas.harm(world, area, laid, mark, saved)
                        harm += chance * min(mark.loss(count * damage), count if mark.troops else mark.hp)
                    harm += (
                        (1 - saves)
                        * A_CONDITION
                        * bool(area.condition)
                        * (mark.troops or mark.hp)
                        * (not laid.target or not mark.troops)
                    )
                worth += each * harm * (1 if hostile(world, piece, target) else -FRIENDLY_FIRE)
            yield worth * (0.8 if area.uses else 1), order


def _best_action(world: World, piece: Entity) -> Option | None:
    host = prospects.force(world, piece)
    near = sorted(
        checks.targets_near(world, piece), key=lambda each: bodies.apart(host.box, prospects.force(world, each).box)
    )
    orders = [Order("attack", piece, target=target) for target in near[:MOST_TARGETS]]
    orders += [Order("attack", piece)] * (len(near) > 1 and len(host.squares) > 1)
    found = [*((_worth_of(world, checks.rolls_of(world, order)), order) for order in orders), *_castings(world, piece)]
    best = max(found, key=itemgetter(0), default=None)
    return best if best and best[0] > 0 else None
