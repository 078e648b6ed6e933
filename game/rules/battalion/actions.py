"""What a battalion can be offered, and why not when it cannot."""

from collections.abc import Iterator

from game.board.field import board, structures_at, units_at
from game.engine.errors import objection
from game.engine.names import counted, key
from game.engine.orders import Order
from game.engine.rulebook import Action
from game.engine.state import Place, Position, Strength, fielded, hostile, place_of, prospective
from game.engine.world import GAME, Entity, World, derived
from game.rules.battalion import abilities, movement, orders
from game.rules.battalion.combat import attacks_left
from game.rules.battalion.components import Active, Leader, Wall
from game.rules.battalion.fields import Ability
from game.rules.battalion.profile import activation, profile
from game.rules.core.objectives import exits

MOVE_HELP = "Move up to {hexes}, through friends but not enemies. A step into or out of difficult ground ends the move."
ATTACK_HELP = "Roll d20 + PRO + TEC + MAG against an adjacent enemy's AC. Each hit costs it a unit."
BREACH_HELP = "Spend an attack on an adjacent enemy wall: d20 + TEC against its DC. It falls at the round's end."
HOLD_HELP = "Do nothing more with this battalion until next round."


@derived(Leader)
def ability_names(world: World) -> tuple[str, ...]:
    return tuple(sorted({key(ability.name) for leader in world.table(Leader).values() for ability in leader.abilities}))


def adjacent_targets(world: World, battalion: Entity, verb: str, place: Place) -> list[Entity]:
    standing = units_at(world) if verb == "attack" else structures_at(world)
    near = filter(None, map(standing.get, board(world).neighbours[place]))
    return [
        other for other in near if hostile(world, battalion, other) and (verb == "attack" or prospective(world, other))
    ]


def _why_not_strike(world: World, battalion: Entity, verb: str) -> str | None:
    if reason := objection(orders.check_can_attack, world, battalion):
        return reason
    if adjacent_targets(world, battalion, verb, place_of(world, battalion)):
        return None
    return "No enemy is adjacent" if verb == "attack" else "No enemy wall is adjacent"


def _why_not_use(world: World, battalion: Entity, ability: Ability) -> str | None:
    if reason := objection(abilities.check_available, world, battalion, ability):
        return reason
    here = place_of(world, battalion)
    if ability.effect == "barrage" and not abilities.targets(world, battalion, ability, here):
        return f"No enemy is {ability.range[0]} to {ability.range[1]} hexes away"
    if ability.effect == "entangle" and not abilities.cones(world, here):
        return "There is no room for the cone"
    if ability.effect in ("attack-advantage", "breach-advantage") and not attacks_left(world, battalion):
        return "No attacks are left to gain by it"
    return None


def actions(world: World, battalion: Entity) -> Iterator[Action]:
    own, idle = profile(world, battalion), objection(orders.check_can_act, world, battalion)
    reason = idle or objection(orders.check_can_move, world, battalion)
    about = MOVE_HELP.format(hexes=counted(own.speed, "hex"))
    yield Action(Order("move", battalion), "Move", "move", "place", about, "move", "m", reason)
    reason = idle or _why_not_strike(world, battalion, "attack")
    yield Action(
        Order("attack", battalion), "Attack", "blade", "piece", ATTACK_HELP, "attack", "f", reason, splits=True
    )
    if world.table(Wall):
        reason = idle or _why_not_strike(world, battalion, "breach")
        yield Action(
            Order("breach", battalion), "Breach", "ram", "piece", BREACH_HELP, "attack", "b", reason, splits=True
        )
    for ability in own.abilities:
        if ability.effect:
            left = abilities.uses_left(world, battalion, ability)
            label = ability.name if left is None else f"{ability.name} ×{left}"
            order, aim = Order("use", battalion, key(ability.name)), abilities.AIMS.get(ability.effect, "none")
            reason = idle or _why_not_use(world, battalion, ability)
            yield Action(order, label, ability.icon, aim, ability.help, "ability", "", reason)
    yield Action(Order("hold", battalion), "Hold", "shield", "none", HOLD_HELP, "hold", "h", idle)


def options(world: World, action: Action) -> list[Order]:
    order = action.order
    battalion = order.piece or ""
    here = place_of(world, battalion)
    if order.verb == "move":
        return [Order("move", battalion, places=(place,)) for place in movement.reach(world, battalion)]
    if order.verb in ("attack", "breach"):
        times = attacks_left(world, battalion) if order.verb == "breach" else None
        return [order.but(target=other, number=times) for other in adjacent_targets(world, battalion, order.verb, here)]
    if action.aim == "piece":
        ability = abilities.named(world, battalion, order.name or "")
        return [order.but(target=enemy) for enemy in abilities.targets(world, battalion, ability, here)]
    if action.aim == "area":
        return [order.but(places=cone) for cone in abilities.cones(world, here)]
    return [order]


def approaches(world: World, battalion: Entity, target: Entity) -> list[tuple[Order, Order]]:
    verb = "breach" if world.has(target, Wall) else "attack"
    if any(
        objection(check, world, battalion)
        for check in (orders.check_can_act, orders.check_can_move, orders.check_can_attack)
    ):
        return []
    if objection(orders.check_target, world, battalion, verb, target):
        return []
    beside = set(board(world).neighbours[place_of(world, target)]) - exits(world, battalion)
    attack = Order(verb, battalion, target=target, number=attacks_left(world, battalion) if verb == "breach" else None)
    return [(Order("move", battalion, places=(at,)), attack) for at in movement.reach(world, battalion) if at in beside]


def active(world: World) -> Entity | None:
    current = world.find(GAME, Active)
    return current.piece if current and world.has(current.piece, Position) else None


def has_more_to_do(world: World, battalion: Entity) -> bool:
    """Whether any choice worth offering is left to the battalion in mid-activation."""
    open_to_it = [action for action in actions(world, battalion) if action.reason is None and action.role != "hold"]
    if any(action.role != "ability" for action in open_to_it):
        return True
    effects = {abilities.named(world, battalion, action.order.name or "").effect for action in open_to_it}
    full = prospective(world, battalion) >= world.get(battalion, Strength).most
    return bool(effects - {"attack-advantage", "breach-advantage"} - ({"recruit"} if full else set()))


def ready(world: World, side: Entity) -> list[Entity]:
    current = active(world)
    fresh = [unit for unit in fielded(world, side) if unit != current and not activation(world, unit).done]
    return [current, *fresh] if current and has_more_to_do(world, current) else fresh
