"""Orders on the table: whether each is legal, and carrying it out."""

from game.board.blocks import block_of, blocks, cell_of
from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Acted, Entered, Remarked
from game.engine.orders import Order
from game.engine.state import Attached, Piece, Position, Turn, is_hero, name_of
from game.engine.world import GAME, Entity, World
from game.rules.core.pieces import require_present
from game.rules.miniatures import combat, contact, morale, movement, placing, spells, turns
from game.rules.miniatures.components import is_routed, line_of, spent

MANEUVERS = "attack", "shoot", "cast"
UNASKED = {
    "first": ("initiative", "nobody is asked who goes first"),
    "second": ("initiative", "nobody is asked who goes first"),
    "bring": ("clash", "no clash is beginning"),
    "clash": ("clash", "there is no clash"),
    "yield": ("clash", "there is no clash"),
}


def check_ready(world: World, piece: Entity) -> None:
    name, known = name_of(world, piece), world.get(piece, Piece)
    if known.kind == "structure":
        raise Refused("activation", f"{name} takes no orders")
    require_present(world, piece, "activation")
    if known.side != (turn := world.get(GAME, Turn).side):
        raise Refused("activation", f"it is the turn of {name_of(world, turn)}")
    if spent(world, piece).done:
        raise Refused("activation", f"{name} has had its activation")


def nimbly(world: World, piece: Entity) -> bool:
    """Whether it would disengage as a bonus action."""
    return "Nimble Escape" in line_of(world, piece).specials and not spent(world, piece).bonus


def check_able(world: World, piece: Entity, verb: str) -> None:
    """All that does not depend on where an order is aimed."""
    check_ready(world, piece)
    name, own = name_of(world, piece), spent(world, piece)
    if is_routed(world, piece) and verb != "hold":
        raise Refused("routed", f"{name} is routed, and can only run")
    if verb == "disengage" and (own.disengaged or not contact.engaged(world, piece)):
        raise Refused("disengage", f"{name} has already disengaged" if own.disengaged else "no enemy is in melee range")
    if own.maneuver and (verb in MANEUVERS or (verb == "disengage" and not nimbly(world, piece))):
        raise Refused("activation", f"{name} has made its maneuver")
    if verb == "rally" and own.bonus:
        raise Refused("rally", f"{name} has used his bonus action")
    if verb in ("move", "files"):
        movement.check_can_move(world, piece)
    if verb in ("attach", "detach") and not is_hero(world, piece):
        raise Refused("hero", "only a hero can join or leave a unit")
    if verb in ("attach", "detach") and world.has(piece, Attached) == (verb == "attach"):
        raise Refused("hero", f"{name} is already with a unit" if verb == "attach" else f"{name} is with no unit")


def check(world: World, order: Order) -> None:
    if order.verb in UNASKED:
        raise Refused(*UNASKED[order.verb])
    if order.verb == "end":
        return
    piece, target = order.piece or "", order.target or ""
    check_able(world, piece, order.verb)
    match order.verb:
        case "move" | "files":
            movement.check(world, order)
        case "attack":
            combat.check_melee(world, piece, target)
        case "shoot":
            combat.check_shot(world, piece, target)
        case "cast":
            spells.check(world, order)
        case "rally":
            require_present(world, target, "rally")
            morale.check_rally(world, piece, target)
        case "attach":
            _check_attach(world, piece, target)
        case "detach" if placing.beside(world, piece, block_of(world, piece)) is None:
            raise Refused("hero", "there is no room for him")
        case "detach" | "disengage" | "hold":
            pass
        case _:
            raise Refused("orders", f'"{order.verb}" is not an order on the table')


def _check_attach(world: World, hero: Entity, unit: Entity) -> None:
    known = world.get(unit, Piece)
    if known.kind != "unit" or known.side != world.get(hero, Piece).side or not world.has(unit, Position):
        raise Refused("hero", f"{name_of(world, unit)} is not a unit of his on the table")
    if not blocks(world)[hero].is_within(blocks(world)[unit], movement.TOUCH):
        raise Refused("hero", f"he is not touching {name_of(world, unit)}")


def play(table: Table, order: Order) -> None:
    if order.verb == "end":
        table.then(turns.end_side)
        return
    world, piece, target = table.world, order.piece or "", order.target or ""
    turns.activate(table, piece, idle=order.verb == "hold" and not is_routed(world, piece))
    if order.verb in MANEUVERS:
        turns.use(world, piece, maneuver=True)
    match order.verb:
        case "move" | "files":
            movement.move(table, order)
        case "attack" | "shoot":
            combat.strike(table, piece, target, melee=order.verb == "attack")
        case "cast":
            spells.cast(table, order)
        case "rally":
            turns.use(world, piece, bonus=True)
            morale.rally(table, piece, target)
        case "disengage":
            turns.use(world, piece, disengaged=True, **{"bonus" if nimbly(world, piece) else "maneuver": True})
            table.emit(Acted(piece, "disengages", "stance", rule="disengage"))
        case "attach":
            world.put(piece, Attached(target))
            world.put(piece, world.get(target, Position))
            table.emit(Remarked(piece, f"joins {name_of(world, target)}", rule="hero"))
        case "detach":
            _detach(table, piece)
        case "hold":
            turns.hold(table, piece)
    if order.verb in ("move", "files", "attach", "detach"):
        table.then(turns.arrive, target or piece)


def _detach(table: Table, hero: Entity) -> None:
    """What his unit has moved this turn, he has too."""
    world = table.world
    unit, there = world.get(hero, Attached).unit, placing.beside(world, hero, block_of(world, hero))
    assert there is not None
    world.remove(hero, Attached)
    placing.set_down(world, hero, there)
    turns.use(world, hero, moved=max(spent(world, hero).moved, spent(world, unit).moved))
    table.emit(Entered(hero, cell_of(there.centre), "forms up", point=there.at, rule="hero"))
