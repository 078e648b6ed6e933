"""The best action for a piece where it stands: what to strike, cast or heal."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from game.engine.names import key
from game.engine.orders import Order
from game.engine.state import Strength, hostile
from game.engine.world import Entity, World
from game.rules.mass import areas, attacks, bodies, checks, options, prospects
from game.rules.mass.components import spent, stats

FRIENDLY_FIRE, A_CONDITION, MOST_AIMS, MOST_TARGETS = 2.5, 0.15, 24, 4
Option = tuple[float, Order]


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
        aims = list(options.castings(world, Order("use", piece, key(area.name))))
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


def _attacks(world: World, piece: Entity) -> Iterator[Option]:
    own = prospects.force(world, piece)
    near = sorted(
        checks.targets_near(world, piece), key=lambda each: bodies.apart(own.box, prospects.force(world, each).box)
    )
    orders = [Order("attack", piece, target=target) for target in near[:MOST_TARGETS]]
    orders += [Order("attack", piece)] * (len(near) > 1 and len(own.squares) > 1)
    return ((_worth_of(world, checks.rolls_of(world, order)), order) for order in orders)


def _best(options: Iterable[Option]) -> Option | None:
    best = max(options, key=itemgetter(0), default=None)
    return best if best and best[0] > 0 else None


def best_power(world: World, piece: Entity) -> Option | None:
    return _best(_castings(world, piece))


def best_action(world: World, piece: Entity, power: Option | None) -> Order | None:
    """An Attack, or the best of its powers."""
    best = _best((*_attacks(world, piece), *filter(None, [power])))
    return best[1] if best else None
