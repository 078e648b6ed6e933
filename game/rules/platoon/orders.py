"""Carrying out orders."""

from game.board.field import board, units_at
from game.engine.agenda import Table, task
from game.engine.events import Acted, Held, Remarked
from game.engine.orders import Order
from game.engine.secrets import AppearsAs
from game.engine.state import (
    Activations,
    Attached,
    Direction,
    Piece,
    Place,
    Position,
    attached_to,
    hostile,
    is_hero,
    name_of,
)
from game.engine.view import view
from game.engine.world import GAME, Entity, World
from game.rules.core.objectives import leave_if_at_exit
from game.rules.core.pieces import take_off
from game.rules.platoon import checks, combat, command, contact, movement, shapes, spells, turns, zones
from game.rules.platoon.components import (
    Activation,
    Book,
    Disordered,
    Exposed,
    Fleeing,
    Mode,
    Phase,
    Stance,
    Wavering,
    Zone,
)
from game.rules.platoon.condition import activation, disorder, is_disordered, stats
from game.rules.platoon.facing import facing_of, turn
from game.rules.platoon.presence import unveil

HOW = {"march": "marches", "hustle": "hustles", "charge": "charges", "disengage": "disengages"}


def _as_seen(world: World, piece: Entity) -> World:
    return view(world, world.get(piece, Piece).side) if world.table(AppearsAs) else world


def plan(world: World, order: Order) -> tuple[tuple[Place, ...], Direction]:
    """The path of a legal move or charge, and the facing at its end."""
    piece = order.piece or ""
    found = movement.reach(world, piece, checks.MOVES.get(order.verb, "charge"))
    if order.verb == "charge":
        place, facing = checks.charge_end(world, order)
    else:
        place, facing = order.places[0], order.facing or movement.natural_facing(world, piece, found, order.places[0])
    return found.path(place, facing), facing


def play(table: Table, order: Order) -> None:
    world, piece, verb = table.world, order.piece or "", order.verb
    if verb in ("end", "delay"):
        _finish_activation(world)
        (turns.delay if verb == "delay" else turns.end_phase)(table)
        return
    seen = _as_seen(world, piece).fork()
    _activate(table, piece, verb)
    if verb in HOW:
        _move(table, order, *plan(seen, order))
    elif verb == "hold":
        table.emit(Held((piece,), rule="cmd.activate"))
        _finish_activation(world)
    else:
        _act(table, order, seen)
    table.then(contact.aftermath)


def _finish_activation(world: World) -> None:
    if active := command.phase(world).active:
        world.update(active, Activation, done=True)
        world.update(GAME, Phase, active=None)


def _activate(table: Table, piece: Entity, verb: str) -> None:
    world = table.world
    if command.phase(world).active == piece:
        return
    _finish_activation(world)
    mode: Mode = "recover" if world.has(piece, Fleeing) else "stand"
    points = command.phase(world).points - command.cost(world, piece)
    world.update(GAME, Phase, active=piece, latest=piece, begun=True, points=points)
    world.put(piece, Activation(activation(world, piece).round, begun=True, mode=mode))
    world.remove(piece, Disordered, Stance, Wavering, Fleeing, Exposed)
    if verb != "hold":
        world.put(GAME, Activations(world.get(GAME, Activations).count + 1))


def _until_ambushed(world: World, piece: Entity, path: tuple[Place, ...]) -> tuple[Place, ...]:
    """A move stops on coming next to a hidden enemy, at the last place where it can stand."""
    hidden = {at for at, unit in units_at(world).items() if world.has(unit, AppearsAs) and hostile(world, piece, unit)}
    for index, place in enumerate(path[1:], 1) if hidden else ():
        if place in board(world) and not hidden.isdisjoint((place, *board(world).neighbours[place])):
            path = path[: index + 1]
            while len(path) > 1 and (path[-1] in hidden or (path[-1] in units_at(world) and not is_hero(world, piece))):
                path = path[:-1]
            break
    return path


def _move(table: Table, order: Order, intended: tuple[Place, ...], facing: Direction) -> None:
    world, piece = table.world, order.piece or ""
    path, riders = _until_ambushed(world, piece, intended), attached_to(world, piece)
    mode: Mode = "recover" if activation(world, piece).mode == "recover" else checks.MOVES.get(order.verb, "charge")
    world.update(piece, Activation, mode=mode, moved=True, acted=mode == "charge")
    if len(path) > 1 or not world.has(piece, Attached):  # an ambush may stop a hero before he has left his unit
        turn(world, piece, facing)
    combat.travel(table, piece, path, HOW[order.verb] if len(path) > 1 else "turns", "move.modes")
    for caster in (piece, *riders):
        zones.break_concentration(table, caster)
    if path[-1] not in board(world):
        for each in (*riders, piece):
            take_off(table, each, "withdrew", "move.step")
        return
    if mode == "charge" or (mode == "disengage" and stats(world, piece).formed):
        disorder(world, piece)
    if is_hero(world, piece) and not world.has(piece, Attached) and (unit := units_at(world).get(path[-1])):
        unveil(table, unit)
        world.put(piece, Attached(unit))
        turn(world, unit, facing_of(world, unit))
        table.emit(Remarked(piece, f"joins {name_of(world, unit)}", rule="hero.attach"))
    leave_if_at_exit(table, piece)
    if len(path) > 1 and world.has(piece, Position):
        table.then(contact.aftermath)
        combat.provoke(table, piece, mode == "charge")
        table.then(_check_displacement, piece, *path[-1])
        if order.target:
            _note_attacked(world, order.target)
            table.then(combat.attack, piece, order.target, "charge", *intended[-1])


@task("platoon.displaced")
def _check_displacement(table: Table, piece: Entity, column: int, row: int) -> None:
    """A piece that is driven from where its move ended loses its action."""
    if table.world.find(piece, Position) != Position((column, row)):
        table.world.update(piece, Activation, acted=True)


def _note_attacked(world: World, target: Entity) -> None:
    world.update(GAME, Phase, attacked=(*command.phase(world).attacked, target))


def _act(table: Table, order: Order, seen: World) -> None:
    world, piece, verb = table.world, order.piece or "", order.verb
    charging = checks.mode_of(world, piece) == "charge"
    world.update(piece, Activation, acted=True)
    if verb != "steer":
        zones.break_concentration(table, piece)
    if verb in ("attack", "shoot") and order.target:
        _note_attacked(world, order.target)
        combat.declare(table, piece, order.target, "missile" if verb == "shoot" else "charge" if charging else "melee")
    elif verb == "ready" and is_disordered(world, piece):
        table.emit(Remarked(piece, "is too disordered to stand ready", rule="atk.ready"))
    elif verb in ("ready", "defend"):
        unveil(table, piece)
        world.put(piece, Stance("ready" if verb == "ready" else "defending"))
        table.emit(Acted(piece, "stands ready" if verb == "ready" else "defends", "stance", rule=f"atk.{verb}"))
    elif verb == "steer" and (zone := spells.steerable(world, piece)):
        table.emit(
            Acted(
                piece, f"steers the {world.get(zone, Zone).spell}", "conjure", None, order.places, rule="magic.effects"
            )
        )
        (contact.drive if world.get(zone, Zone).region.drift == "driven" else contact.drift)(
            table, zone, order.places[0]
        )
    else:
        spells.cast(
            table, piece, order, shapes.covered(seen, piece, spells.named(world, piece, order.name or ""), order)
        )


def cast_at_setup(table: Table, order: Order) -> None:
    world, caster = table.world, order.piece or ""
    spell = spells.named(world, caster, order.name or "")
    places = shapes.covered(world, caster, spell, order)
    world.update(
        caster, Book, dug=world.get(caster, Book).dug + len(places), resting=((spell.name, 1 + spell.repeats),)
    )
    spells.cast(table, caster, order, places)
