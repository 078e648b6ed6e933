"""Whether an order is legal, and if not, by which rule."""

from game.board.field import Spread, board, footprint
from game.engine.agenda import Table
from game.engine.dice import Seeded
from game.engine.errors import Refused, refuse
from game.engine.events import Rolled
from game.engine.names import counted, listed
from game.engine.orders import Order, notation
from game.engine.state import (
    Attached,
    Facing,
    Outcome,
    Piece,
    Place,
    foes,
    host_of,
    hostile,
    is_hero,
    name_of,
    place_of,
)
from game.engine.world import GAME, Entity, World
from game.rules import rulebook
from game.rules.core.pieces import require_present
from game.rules.mass import aiming, areas, attacks, bodies, hiding, movement, turns
from game.rules.mass.components import Formed, Stats, Surprised, altitude, is_up, spent, stats
from game.rules.mass.fields import HIGHEST, Formation
from game.rules.mass.ground import Cell, ground, why_no_room

MOVES = "move", "fly", "dash"
FORMATIONS: tuple[Formation, ...] = "line", "column", "box"


def why_not_now(world: World, piece: Entity) -> str | None:
    name, host = name_of(world, piece), host_of(world, piece)
    if host in (going := turns.candidates(world)):
        return f"{name} is down" if not is_up(world, piece) else None
    if not world.has(piece, Stats):
        return f"{name} takes no orders"
    if not is_up(world, piece) or world.has(piece, Surprised):
        return f"{name} is " + ("surprised" if is_up(world, piece) else "down")
    if spent(world, host).done:
        return f"{name} has had its turn this round"
    instead = f", but of {listed(name_of(world, each) for each in going[:3])}" if going else ""
    return f"it is not yet the turn of {name}{instead}"


def in_turn(world: World, piece: Entity) -> World | None:
    """The world in which an order for this piece is carried out: an order for whoever is next ends the turn in hand.

    None if that hangs on dice that have yet to be rolled, or on whether the battle ends, which a view cannot tell.
    """
    require_present(world, piece, "initiative")
    reason = why_not_now(world, piece)
    if reason and turns.slot(world).active not in (None, host_of(world, piece)) and world.has(piece, Stats):
        table = Table(rulebook("mass"), world.fork(), Seeded())
        turns.end_turn(table)
        if table.world.has(GAME, Outcome) or any(isinstance(event, Rolled) for event in table.events):
            return None
        if not why_not_now(table.world, piece):
            return table.world
    refuse(reason, "initiative")
    return world


def route_of(world: World, order: Order) -> tuple[bool, Cell]:
    """Whether a move is flown, and where it ends."""
    height = altitude(world, order.piece or "")
    flying = order.verb == "fly" or bool(height) or order.number is not None
    return flying, (order.places[0], height if order.number is None else order.number)


def check_can_move(world: World, piece: Entity, flying: bool, dashing: bool) -> None:
    name = name_of(world, piece)
    refuse(world.has(piece, Attached) and f"{name} moves with his unit, unless he detaches", "attach")
    refuse(flying and not stats(world, piece).fly and f"{name} cannot fly", "fly")
    refuse(not movement.pace(world, piece, flying) and f"{name} cannot move", "conditions")
    refuse(not movement.steps_left(world, piece, flying, dashing) and f"{name} has no movement left", "move")


def _check_move(world: World, order: Order) -> None:
    piece, dashing = order.piece or "", order.verb == "dash"
    flying, (place, height) = route_of(world, order)
    check_can_move(world, piece, flying, dashing)
    if (place, height) in movement.reach(world, piece, flying, dashing).ends:
        return
    name, left = name_of(world, piece), movement.steps_left(world, piece, flying, dashing)
    far = board(world).distance(place_of(world, piece), place) + abs(height - altitude(world, piece))
    refuse(not 0 <= height <= HIGHEST and f"a height is from 0 to {HIGHEST}", "fly")
    refuse(not far and f"{name} is already there", "move")
    refuse(far > left and f"that is {counted(far, 'step')} away, and {name} has {left} left", "move")
    refuse(
        why_no_room(
            world,
            piece,
            movement.body_after(world, piece, ((place, height),))[: 1 if movement.trails(world, piece) else None],
            height,
        ),
        "move",
    )
    raise Refused(
        "move",
        f"{name} cannot get there in {counted(left, 'step')}: difficult ground and friends cost 2",
    )


def formed_as(world: World, order: Order) -> tuple[Formation, tuple[Place, ...]]:
    """The formation that an order asks for, and its squares."""
    piece = order.piece or ""
    formation = (
        next(each for each in FORMATIONS if each == order.name) if order.name else world.get(piece, Formed).formation
    )
    shape = bodies.offsets(
        formation, order.facing or world.get(piece, Facing).toward, len(world.get(piece, Spread).offsets)
    )
    x, y = order.places[0] if order.places else place_of(world, piece)
    return formation, tuple((x + dx, y + dy) for dx, dy in shape)


def check_can_form(world: World, piece: Entity) -> None:
    flying = bool(altitude(world, piece))
    check_can_move(world, piece, flying, False)
    whole = movement.steps_left(world, piece, flying) >= movement.pace(world, piece, flying)
    refuse(
        not whole and f"changing formation takes a whole move, and {name_of(world, piece)} has begun its own",
        "formation",
    )


def _check_form(world: World, order: Order) -> None:
    check_can_form(world, order.piece or "")
    check_drawing(world, order)


def check_drawing(world: World, order: Order) -> None:
    """For a piece that can form up."""
    piece = order.piece or ""
    formation, squares = formed_as(world, order)
    refuse(
        squares[0] not in footprint(world, piece) and f"{notation(squares[0])} is not one of its squares", "formation"
    )
    if squares[0] not in movement.pivots(world, piece):
        raise Refused("formation", f"{notation(squares[0])} is more than a move from its front left square")
    same = formation == world.get(piece, Formed).formation and order.facing in (None, world.get(piece, Facing).toward)
    refuse(same and squares == footprint(world, piece) and f"{name_of(world, piece)} already stands so", "formation")
    refuse(why_no_room(world, piece, squares, altitude(world, piece)), "formation")


def check_can_act(world: World, piece: Entity) -> None:
    name = name_of(world, piece)
    refuse(
        not turns.can_act(world, piece)
        and (
            f"{name} has taken its action"
            if spent(world, piece).acted or spent(world, piece).done
            else f"{name} is paralysed"
        ),
        "actions",
    )


def why_no_target(world: World, piece: Entity, target: Entity) -> str | None:
    name = name_of(world, target)
    if not hostile(world, piece, target):
        return f"{name} is not an enemy"
    if world.has(target, Attached):
        return f"{name} cannot be picked out while his unit lives"
    if not (world.has(target, Stats) or world.get(target, Piece).type == "gate"):
        return f"{name} cannot be broken"
    return None if is_up(world, target) else f"{name} is down"


def targets_near(world: World, piece: Entity) -> list[Entity]:
    """Those that its attacks might reach."""
    boxes = bodies.boxes(world)
    own, limit = boxes[host_of(world, piece)], attacks.span(stats(world, piece))
    every = (*foes(world, piece), *ground(world).gates)
    return [each for each in every if bodies.apart(own, boxes[each]) <= limit and not why_no_target(world, piece, each)]


def rolls_of(world: World, order: Order) -> list[attacks.Roll]:
    """With no target, each square picks among all the enemies that it can strike."""
    piece = order.piece or ""
    targets = (
        [order.target] if order.target else [each for each in targets_near(world, piece) if world.has(each, Stats)]
    )
    return aiming.plan(world, piece, targets, order.name)


def _check_attack(world: World, order: Order) -> None:
    piece, name = order.piece or "", name_of(world, order.piece or "")
    if order.target:
        require_present(world, order.target, "adjacent")
        refuse(why_no_target(world, piece, order.target), "adjacent")
    refuse(
        not attacks.routines(stats(world, piece), order.name) and f"{name} has no {order.name or 'attack'}", "damage"
    )
    whom = name_of(world, order.target) if order.target else "an enemy"
    refuse(
        not rolls_of(world, order) and f"no square of {name} touches {whom}, or has it in range and sight", "adjacent"
    )


def check_hide(world: World, piece: Entity) -> None:
    refuse(world.has(piece, Attached) and f"{name_of(world, piece)} hides only with his unit", "attach")
    for foe in hiding.watchers(world, piece):
        refuse(
            hiding.is_in_sight(world, piece, foe) and f"it is in the open, in sight of {name_of(world, foe)}", "hide"
        )


def check_attach(world: World, piece: Entity, unit: Entity) -> None:
    name = name_of(world, piece)
    require_present(world, unit, "attach")
    refuse(not is_hero(world, piece) and f"only a unique can attach, and {name} is not one", "attach")
    refuse(world.has(piece, Attached) and f"{name} is already attached", "attach")
    friendly = world.get(unit, Piece).kind == "unit" and world.get(unit, Piece).side == world.get(piece, Piece).side
    refuse(not friendly and f"{name_of(world, unit)} is not a unit of his side", "attach")
    shares = place_of(world, piece) in footprint(world, unit) and altitude(world, piece) == altitude(world, unit)
    refuse(not shares and f"{name} does not share a square of {name_of(world, unit)}", "attach")


def check_detach(world: World, piece: Entity) -> None:
    name = name_of(world, piece)
    refuse(not world.has(piece, Attached) and f"{name} is not attached", "attach")
    refuse(
        (turns.slot(world).active is not None or spent(world, piece).done or spent(world, piece).joined)
        and "a unique leaves at the start of his unit's turn",
        "attach",
    )
    refuse(bool(altitude(world, piece)) and not stats(world, piece).fly and f"{name} cannot fly", "fly")


def check_now(world: World, order: Order) -> None:
    """For a piece whose turn it is."""
    piece, verb = order.piece or "", order.verb
    if verb in ("attack", "dash", "disengage", "dodge", "hide", "use"):
        check_can_act(world, piece)
    if verb in ("dash", "disengage"):
        refuse(
            world.has(piece, Attached) and f"{name_of(world, piece)} moves with his unit, unless he detaches", "attach"
        )
    if verb in MOVES and order.places:
        _check_move(world, order)
    elif verb == "form":
        _check_form(world, order)
    elif verb == "attack":
        _check_attack(world, order)
    elif verb == "use":
        area = areas.named(world, piece, order.name)
        areas.check_ready(world, piece, area)
        areas.lay(world, piece, area, order)
    elif verb == "hide":
        check_hide(world, piece)
    elif verb == "attach":
        check_attach(world, piece, order.target or "")
    elif verb == "detach":
        check_detach(world, piece)


def check(world: World, order: Order) -> None:
    refuse(
        order.verb == "end" and 'units take turns by initiative, so there is no "end"; give "hold" to one', "initiative"
    )
    if then := in_turn(world, order.piece or ""):
        check_now(then, order)
