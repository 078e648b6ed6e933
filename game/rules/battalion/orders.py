"""Checking a battalion's orders and carrying them out."""

from game.engine.agenda import Table, task
from game.engine.errors import Refused
from game.engine.events import Held, Remarked
from game.engine.names import counted
from game.engine.orders import Order
from game.engine.state import Piece, Strength, Turn, count_activation, hostile, name_of, prospective
from game.engine.world import GAME, Entity, World
from game.rules.battalion import abilities, combat, movement, turns
from game.rules.battalion.components import Activation, Active, Ledger, Wall
from game.rules.battalion.profile import activation, house, unit_bonus
from game.rules.core.pieces import require_present


def check_can_act(world: World, battalion: Entity) -> None:
    name, turn = name_of(world, battalion), world.get(GAME, Turn).side
    if world.has(battalion, Wall):
        raise Refused("activation", f"{name} is a wall, and takes no orders")
    require_present(world, battalion, "activation")
    if world.get(battalion, Piece).side != turn:
        raise Refused("initiative", f"it is the turn of {name_of(world, turn)}")
    if activation(world, battalion).done:
        raise Refused("activation", f"{name} has had its activation this round")


def check_can_move(world: World, battalion: Entity) -> None:
    spent, name = activation(world, battalion), name_of(world, battalion)
    if spent.attacks or spent.action:
        raise Refused("activation", f"a battalion moves before it acts, and {name} has acted")
    if spent.moved:
        raise Refused("activation", f"{name} has already moved")


def check_can_attack(world: World, battalion: Entity) -> None:
    name = name_of(world, battalion)
    if unit_bonus(world, battalion) == 0:
        units = (world.find(battalion, Ledger) or Ledger(world.get(battalion, Strength).now, 0)).opening
        raise Refused(
            "bonus", f"{name} has {counted(units, 'unit')}, and needs {house(world).units_per_attack} to attack"
        )
    if combat.attacks_left(world, battalion) == 0:
        raise Refused("activation", f"{name} has no attacks left")


def check_target(world: World, battalion: Entity, verb: str, target: Entity) -> None:
    """All that an attack or a breach asks of its target, short of being adjacent."""
    name = name_of(world, target)
    require_present(world, target, verb)
    if not hostile(world, battalion, target):
        raise Refused(verb, f"{name} is not an enemy")
    if world.has(target, Wall) != (verb == "breach"):
        raise Refused(verb, f'{name} is a wall: use "breach"' if verb == "attack" else f"{name} is not a wall")
    if verb == "breach" and prospective(world, target) == 0:
        raise Refused(verb, f"{name} is already breached, and falls at the end of the round")


def check(world: World, order: Order) -> None:
    battalion = order.piece or ""
    if order.verb == "end":
        return
    if order.verb == "counter":
        active = world.find(GAME, Active)
        if not (active and battalion in active.provoked and combat.can_counter(world, battalion, active.piece)):
            raise Refused(
                "counter", f"{name_of(world, battalion)} has no attack to answer, or nothing to answer it with"
            )
        return
    check_can_act(world, battalion)
    if order.verb == "move":
        check_can_move(world, battalion)
        movement.check_move(world, battalion, order.places[0])
    elif order.verb == "use":
        abilities.check_use(world, battalion, order)
    elif order.target:
        check_can_attack(world, battalion)
        check_target(world, battalion, order.verb, order.target)
        if not combat.in_contact(world, battalion, order.target):
            raise Refused(order.verb, f"{name_of(world, order.target)} is not adjacent to {name_of(world, battalion)}")
        left = combat.attacks_left(world, battalion, on_troops=order.verb == "attack")
        if order.number is not None and not 1 <= order.number <= left:
            raise Refused(
                "bonus", f"{name_of(world, battalion)} has {counted(left, 'attack')} left, not {order.number}"
            )


def play(table: Table, order: Order) -> None:
    active = table.world.find(GAME, Active)
    if order.verb == "counter":
        turns.end_activation(table, eager=order.piece)
    elif order.verb == "end":
        turns.end_activation(table)
        table.then(turns.end_turn)
    elif active and active.piece != order.piece:
        turns.end_activation(table)
        if active.provoked:
            table.then(_act_after_counters, order)
        else:
            _act(table, order)
    else:
        _act(table, order)


@task("battalion.act")
def _act_after_counters(table: Table, order: Order) -> None:
    try:
        check(table.world, order)
    except Refused as refusal:  # results that land at once may have taken the target
        table.emit(Remarked(order.piece or "", f"cannot obey: {refusal.reason}", rule=refusal.rule))
    else:
        _act(table, order)


def _act(table: Table, order: Order) -> None:
    world, battalion = table.world, order.piece or ""
    if not world.has(GAME, Active):
        world.put(GAME, Active(battalion))
        world.put(battalion, activation(world, battalion))
        if order.verb == "hold":
            table.emit(Held((battalion,), rule="activation"))
        else:
            count_activation(world)
    if order.verb == "hold":
        turns.end_activation(table)
    elif order.verb == "move":
        world.update(battalion, Activation, moved=True)
        movement.move(table, battalion, order.places[0])
    elif order.verb == "use":
        abilities.use(table, battalion, order)
    elif order.target:
        (combat.attack if order.verb == "attack" else combat.breach)(table, battalion, order.target, order.number)
