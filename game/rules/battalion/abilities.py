"""Leaders' abilities that take an action, and Way of the Shadows."""

from itertools import combinations

from game.board.field import board, structures_at, units_at
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Acted, Remarked
from game.engine.names import key
from game.engine.orders import Order
from game.engine.rulebook import Aim
from game.engine.state import Piece, Place, Position, foes, hostile, name_of, place_of
from game.engine.world import Entity, World
from game.rules.battalion import results
from game.rules.battalion.components import Activation, Unseen, Uses
from game.rules.battalion.fields import Ability, Effect
from game.rules.battalion.profile import activation, house, profile
from game.rules.core.pieces import require_present

AIMS: dict[Effect | None, Aim] = {"barrage": "piece", "entangle": "area"}
STYLES: dict[Effect | None, str] = {"fortify": "build", "recruit": "muster", "restore": "heal", "entangle": "growth"}


def named(world: World, battalion: Entity, name: str) -> Ability:
    for ability in profile(world, battalion).abilities:
        if key(ability.name) == key(name):
            return ability
    raise Refused("leader", f"{name_of(world, battalion)} has no leader with {name}")


def uses_left(world: World, battalion: Entity, ability: Ability) -> int | None:
    if ability.uses is None:
        return None
    used = world.find(battalion, Uses) or Uses(())
    allowed: int = getattr(profile(world, battalion), ability.uses)
    return max(0, allowed - used.abilities.count(ability.name))


def targets(world: World, battalion: Entity, ability: Ability, place: Place) -> list[Entity]:
    field, (nearest, furthest) = board(world), ability.range
    enemies = foes(world, battalion)
    return [enemy for enemy in enemies if nearest <= field.distance(place, place_of(world, enemy)) <= furthest]


def cones(world: World, place: Place) -> list[tuple[Place, Place, Place]]:
    """One adjacent hex, and two neighbouring hexes just beyond it."""
    field = board(world)
    return [
        (near, one, other)
        for near in field.neighbours[place]
        for one, other in combinations([far for far in field.neighbours[near] if field.distance(place, far) == 2], 2)
        if field.distance(one, other) == 1
    ]


def check_available(world: World, battalion: Entity, ability: Ability) -> None:
    spent, name = activation(world, battalion), name_of(world, battalion)
    if ability.effect is None:
        raise Refused("leader", f"{ability.name} always works, and needs no order")
    if ability.takes == "bonus" and spent.bonus:
        raise Refused("activation", f"{name} has used its bonus action")
    if ability.takes == "action" and (spent.action or spent.attacks):
        raise Refused("fortify", f"{ability.name} takes the whole action, and {name} has already acted")
    if uses_left(world, battalion, ability) == 0:
        raise Refused(
            "barrage", f"{ability.name} has no uses left: it has one for each point of {str(ability.uses).upper()}"
        )
    if ability.effect == "restore" and not results.ledger(world, battalion).fallen:
        raise Refused("restore", f"{name} has no units lost in earlier rounds to restore")
    if ability.effect == "fortify" and place_of(world, battalion) in structures_at(world):
        raise Refused("fortify", f"{name} is already behind a wall")


def check_use(world: World, battalion: Entity, order: Order) -> None:
    ability, here = named(world, battalion, order.name or ""), place_of(world, battalion)
    check_available(world, battalion, ability)
    aim = AIMS.get(ability.effect, "none")
    if aim == "piece":
        if order.target is None or order.places:
            raise Refused("barrage", f'{ability.name} needs a target, as in "{order.but(target="b", places=())}"')
        require_present(world, order.target, "barrage")
        if world.get(order.target, Piece).kind == "structure" or not hostile(world, battalion, order.target):
            raise Refused("barrage", f"{name_of(world, order.target)} is not an enemy battalion")
        far, (nearest, furthest) = board(world).distance(here, place_of(world, order.target)), ability.range
        if not nearest <= far <= furthest:
            raise Refused(
                "barrage", f"{ability.name} reaches from {nearest} to {furthest} hexes, and the target is at {far}"
            )
    elif aim == "area":
        if order.target or sorted(order.places) not in map(sorted, cones(world, here)):
            raise Refused("druid", "the cone is one adjacent hex and two neighbouring hexes just beyond it")
    elif order.target or order.places:
        raise Refused("leader", f"{ability.name} takes no target")


def use(table: Table, battalion: Entity, order: Order) -> None:
    world = table.world
    ability, here = named(world, battalion, order.name or ""), place_of(world, battalion)
    if ability.takes == "action":
        world.update(battalion, Activation, action=True)
    else:
        world.update(battalion, Activation, bonus=ability.effect)
    if ability.uses:
        world.put(battalion, Uses((*(world.find(battalion, Uses) or Uses(())).abilities, ability.name)))
    barrage = "meteor" if ability.uses == "mag" else "volley"
    style = barrage if order.target else STYLES.get(ability.effect, "rally")
    verb = f"uses {ability.name} on" if order.target else f"uses {ability.name}"
    table.emit(Acted(battalion, verb, style, order.target, order.places, rule="leader"))
    if order.target:
        results.lose(table, order.target, ability.amount, "barrage")
    elif ability.effect == "recruit":
        results.recruit(table, battalion, ability.amount)
    elif ability.effect == "restore":
        results.restore(table, battalion, ability.amount)
    elif ability.effect == "fortify":
        results.make_ground(table, here, "earthworks")
        for place in board(world).neighbours[here]:
            results.make_ground(table, place, "stakes")
    for place in order.places:
        results.make_ground(table, place, "brambles")


def spot_the_unseen(table: Table) -> None:
    world = table.world
    field, units = board(world), units_at(world)
    for battalion, _ in world.each(Unseen):
        if position := world.find(battalion, Position):
            sight = 1 if field.letter(position.at) == "f" else house(world).sight_range
            watchers = [
                at for at in field.within(position.at, sight) if hostile(world, battalion, units.get(at, battalion))
            ]
            if any(field.sees(at, position.at) for at in watchers):
                world.remove(battalion, Unseen)
                table.emit(Remarked(battalion, "is seen", rule="shadows"))
