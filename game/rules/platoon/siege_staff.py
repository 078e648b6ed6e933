"""`general`'s play in an assault: heroes strike first, points go where they gain most, and the attacker goes last."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import Piece, Spot, hostile, is_hero, place_of
from game.engine.tactics import Candidate, Plan
from game.engine.world import Entity, World
from game.rules.platoon import actions, checks, command, legality, strikes, worths
from game.rules.platoon.components import Troops
from game.rules.platoon.facing import facing_of
from game.rules.platoon.foresight import of_steadying, will_fight
from game.rules.platoon.siege import forts
from game.rules.platoon.siegecraft import attack, defence
from game.rules.platoon.siegecraft.weighing import Weighing
from game.rules.platoon.strikes import Kind
from game.rules.platoon.tactics import PlatoonTactics, duty_of

KEENNESS = 2.0  # how much more a blow counts against a better place than it does with `captain`


class _Keen(Weighing):
    def blow(self, target: Entity, kind: Kind, spot: Spot) -> float:
        return KEENNESS * super().blow(target, kind, spot)


def candidates(world: World, tactics: PlatoonTactics, plan: Plan, pieces: Sequence[Entity]) -> Iterator[Candidate]:
    """Spells, kits, the siege tower and what follows a march are left as `captain` would have them."""
    active = actions.active(world)
    if active not in pieces and (blow := next(_heroic_blows(world, tactics, pieces), None)):
        yield Candidate(blow)
    elif pieces and (usual := tactics.lead(world, pieces, lambda piece: plan.part(piece).places)):
        begins = usual.piece and usual.piece != active and world.get(usual.piece, Piece).kind == "unit"
        if not begins or usual.verb == "drop":
            yield Candidate(usual)
        elif not usual.target and _should_wait(world, plan, usual.piece or ""):
            yield Candidate(Order("delay"), reason="the garrison then has to move first")
        else:
            yield Candidate(_best_call(world, [piece for piece in pieces if piece != active]) or usual)


def _heroic_blows(world: World, tactics: PlatoonTactics, pieces: Sequence[Entity]) -> Iterator[Order]:
    for hero in (piece for piece in pieces if is_hero(world, piece) and will_fight(world, piece)):
        if not objection(checks.check_can_fight, world, hero, "attack"):
            here = place_of(world, hero)
            blows = [
                (worths.of_strike(world, foe, strikes.strike(world, hero, foe, "melee", here), "melee"), foe)
                for foe in checks.allowed_targets(world, hero, "attack", here, facing_of(world, hero))
                if world.has(foe, Troops) and not is_hero(world, foe)
            ]
            if blows and not tactics.cast(world, hero):
                yield Order("attack", hero, target=max(blows)[1])


def _should_wait(world: World, plan: Plan, unit: Entity) -> bool:
    now = command.phase(world)
    free = plan.only is None and not forts.defends(world, unit) and not objection(legality.check_delay, world)
    return free and any(hostile(world, unit, each) for each in now.order[now.index :])


def _best_call(world: World, pieces: Sequence[Entity]) -> Order | None:
    """Of the orders that gain most for the commander's points, the most urgent."""
    calls, chosen, left = [], [], command.phase(world).points
    for unit in (piece for piece in pieces if world.get(piece, Piece).kind == "unit"):
        if not ((duty := duty_of(world, unit)).waits or duty.drops):
            weighing = _Keen(world, unit, duty)
            worth, order = max(weighing.plans(), key=itemgetter(0))
            gain = worth + of_steadying(world, unit) - weighing.standing(weighing.here)
            calls += [(gain / command.cost(world, unit), unit, order)] if order else []
    for _, unit, order in sorted(calls, key=itemgetter(0), reverse=True):
        if (cost := command.cost(world, unit)) <= left:
            left -= cost
            chosen.append(((defence if forts.defends(world, unit) else attack).urgency(world, unit), order))
    return min(chosen, key=itemgetter(0))[1] if chosen else None
