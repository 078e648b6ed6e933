"""Using a breath, a spell or healing, and getting it back."""

from game.engine.agenda import Table
from game.engine.events import Acted, Befell, Modifier
from game.engine.orders import Order
from game.engine.state import Attached, Position, host_of, round_of
from game.engine.world import GAME, Entity
from game.rules.core import rolls
from game.rules.fifth import describing, rolling
from game.rules.fifth.creature import Area
from game.rules.mass import combat, hiding
from game.rules.mass.areas import RULE, Laid, caught, harm, named, save_chance, save_needs
from game.rules.mass.attacks import Mark
from game.rules.mass.components import Condition, Conditions, Slot, Used, conditions, is_up, spent, stats
from game.rules.mass.ground import Cell
from game.rules.mass.movement import HELD


def _saves(table: Table, area: Area, mark: Mark, origin: Cell) -> bool:
    world = table.world
    chance, needs = save_chance(world, area, mark, origin), save_needs(world, area, mark, origin)
    if mark.troops or needs is None:
        return bool(chance)
    return rolls.passes(table, mark.target, "a save", needs[1], needs[0], (Modifier("DC", area.dc),), rule="unique")


def use(table: Table, piece: Entity, order: Order, laid: Laid) -> None:
    """`laid` is as its user saw it."""
    world, area = table.world, named(table.world, piece, order.name)
    if not area.heal:
        hiding.reveal(table, piece)
    if area.recharge or area.uses:
        world.put(piece, Used((*(world.find(piece, Used) or Used(())).names, area.name)))
    verb = f"uses {area.name}" + " on" * bool(laid.target)
    table.emit(
        Acted(piece, verb, describing.style_of(area), laid.target, () if laid.target else laid.squares, rule=RULE)
    )
    for target, marks in caught(world, piece, area, laid).items():
        if area.heal:
            combat.heal(table, target, area.heal.average())
        elif is_up(world, target):
            _afflict(table, piece, area, laid, marks)


def _afflict(table: Table, piece: Entity, area: Area, laid: Laid, marks: list[Mark]) -> None:
    world, target = table.world, marks[0].target
    saved = {mark: _saves(table, area, mark, laid.origin) for mark in marks}
    if area.save:
        passed = all(saved.values())
        table.emit(
            Befell(
                target,
                "saves" if passed else "fails the save",
                passed,
                rule="initiative" if marks[0].troops else "unique",
            )
        )
    terms = {mark: harm(world, area, laid, mark, saved[mark]) for mark in marks if area.damage}
    loss = sum(combat.tally(table, mark, [term], term[0]) for mark, term in terms.items())
    combat.lose(table, target, loss, RULE)
    failed = tuple(mark.number for mark in marks if not saved[mark] and (not laid.target or laid.users >= mark.troops))
    if (
        area.condition
        and failed
        and is_up(world, target)
        and area.condition not in stats(world, target).condition_immunities
    ):
        host = host_of(world, target)
        last = round_of(world) + (spent(world, host).done or world.get(GAME, Slot).active == host)
        world.put(target, Conditions((*conditions(world, target), Condition(area.condition, piece, failed, last))))
        table.emit(Befell(target, f"is {area.condition}", rule="conditions"))
        if area.condition in (*HELD, "prone") and not world.has(target, Attached):
            combat.fall(table, target)


def recharge(table: Table, piece: Entity) -> None:
    world = table.world
    for area in stats(world, piece).areas if world.has(piece, Used) and world.has(piece, Position) else ():
        names = list(world.get(piece, Used).names)
        if area.recharge and area.name in names and rolling.recharges(table, piece, area, "actions"):
            names.remove(area.name)
            world.put(piece, Used(tuple(names)))
