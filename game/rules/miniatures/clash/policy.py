"""How the computer fights a clash, for `clash auto` and for its own heroes."""

from collections.abc import Iterator

from game.board.squares import distance
from game.engine.errors import objection
from game.engine.names import key
from game.engine.orders import END, Order
from game.engine.state import Place, Strength, hostile, place_of
from game.engine.world import GAME, Entity, World
from game.rules.miniatures.clash import blows, orders, powers, together
from game.rules.miniatures.clash.state import FEET, Clash, acting, creature_of, fighter, is_up, squares

FOLLOWER = 0.35  # what harm to a follower counts for, beside harm to a hero


def uses(world: World, piece: Entity, name: str) -> Iterator[Order]:
    """An area action aimed at each fighter in turn, where that is legal."""
    single = next(area for area in creature_of(world, piece).areas if key(area.name) == name).shape == "target"
    for at, other in squares(world).items():
        order = Order("use", piece, name, target=other) if single else Order("use", piece, name, places=(at,))
        if not objection(orders.check, world, order):
            yield order


def _weight(world: World, piece: Entity) -> float:
    return 1.0 if fighter(world, piece).slot == piece else FOLLOWER


def _gain(world: World, order: Order) -> float:
    area, piece, gain = powers.named(world, order), order.piece or "", 0.0
    for other in powers.caught(world, order):
        strength, saved = world.get(other, Strength), powers.save_chance(world, area, other)
        if area.heal:
            need = 3 if not strength.now else 1 if strength.now * 3 < strength.full else 0.3
            gain += min(strength.full - strength.now, area.heal.average()) * need * _weight(world, other)
            continue
        harm = area.damage.average(creature_of(world, other).defences) * (1 - saved * (0.5 if area.half else 1))
        harm = min(harm, strength.now) + 4 * (1 - saved) * bool(area.condition)
        gain += harm * _weight(world, other) * (1 if hostile(world, piece, other) else -1.5)
    return gain


def _close_in(world: World, hero: Entity, foe: Entity, dash: tuple[Place, ...]) -> Order:
    """With nobody to strike, he walks and dodges if that brings his blow as soon as a dash would."""
    goal = place_of(world, foe)
    walk = together.advance(world, hero, goal)
    end = walk[-1] if walk else place_of(world, hero)
    if dash and distance(end, goal) > creature_of(world, hero).speed // FEET + 1:
        return Order("dash", hero, places=dash[-1:])
    return Order("move", hero, places=(end,)) if walk else Order("dodge", hero)


def next_order(world: World) -> Order:
    """Everyone goes for the nearest enemy hero, since only heroes decide it."""
    slot, clash = acting(world), world.get(GAME, Clash)
    foes = [hero for hero in clash.heroes if is_up(world, hero) and hostile(world, slot, hero)]
    if slot in clash.bands:
        return Order("attack", slot, target=min(foes, key=lambda foe: world.get(foe, Strength).now))
    own, here = fighter(world, slot), place_of(world, slot)
    if own.acted and not own.blows:
        return END
    foe = min(foes, key=lambda foe: distance(here, place_of(world, foe)))
    part = together.assail(world, slot, foe)
    worth = blows.expected(world, part.swings) * _weight(world, part.swings[0].target) if part.swings else 0.0
    spells = [order for area in creature_of(world, slot).areas for order in uses(world, slot, key(area.name))]
    best = max(spells, key=lambda order: _gain(world, order), default=None)
    if best and _gain(world, best) > max(worth, 2):
        return best
    if not (part.swings or own.acted or "paralysed" in own.suffers):
        return _close_in(world, slot, foe, part.path)
    if part.path:
        return Order("move", slot, places=part.path[-1:])
    return Order("attack", slot, target=part.swings[0].target) if part.swings else END
