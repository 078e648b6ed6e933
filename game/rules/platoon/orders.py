"""Carrying out orders."""

from game.board.field import board, occupants, units_at
from game.engine.agenda import Table, task
from game.engine.events import Acted, Held, Remarked
from game.engine.orders import Order
from game.engine.secrets import AppearsAs
from game.engine.state import (
    Attached,
    Direction,
    Place,
    Position,
    Spot,
    attached_to,
    count_activation,
    hostile,
    is_hero,
    name_of,
    teams,
)
from game.engine.view import as_seen
from game.engine.world import GAME, Entity, World
from game.rules.core.objectives import leave_if_at_exit
from game.rules.core.pieces import take_off
from game.rules.platoon import checks, combat, command, contact, legality, movement, shapes, spells, turns, zones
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
from game.rules.platoon.siege import battering, forts, gear, kits, passage, towers
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Gear

HOW = {"march": "marches", "hustle": "hustles", "charge": "charges", "disengage": "disengages", "enter": "marches"}


def plan(world: World, order: Order) -> tuple[tuple[Spot, ...], Direction]:
    """The path of a legal move or charge, and the facing at its end."""
    piece = order.piece or ""
    found = movement.reach(world, piece, checks.MOVES.get(order.verb, "charge"))
    if order.verb == "charge":
        place, facing = checks.charge_end(world, order)
        return found.path((place, 0), facing), facing
    place, story = checks.goal(world, order)
    natural = facing_of(world, piece) if story else movement.natural_facing(world, piece, found, place)
    return found.path((place, story), order.facing or natural), order.facing or natural


def play(table: Table, order: Order) -> None:
    world, piece, verb = table.world, order.piece or "", order.verb
    if verb in ("end", "delay"):
        _finish_activation(world)
        (turns.delay if verb == "delay" else turns.end_phase)(table)
        return
    seen = as_seen(world, piece).fork()
    if verb == "roll":
        _finish_activation(world)
        towers.roll(table, order)
    else:
        _activate(table, piece, verb)
    if verb in HOW:
        _move(table, order, *plan(seen, order))
    elif verb == "hold":
        table.emit(Held((piece,), rule="cmd.activate"))
        _finish_activation(world)
    elif verb == "drop":
        world.remove(piece, Gear)
        table.emit(Remarked(piece, "drops its kit", rule="gear.carry"))
    elif verb != "roll":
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
        count_activation(world)


def _until_ambushed(world: World, piece: Entity, path: tuple[Spot, ...]) -> tuple[Spot, ...]:
    """A move stops on coming next to a hidden enemy, at the last place where it can stand."""
    hidden = {at for at, unit in units_at(world).items() if world.has(unit, AppearsAs) and hostile(world, piece, unit)}

    def is_taken(place: Place, story: int) -> bool:
        if story:
            return forts.why_no_room(world, piece, place, story) is not None
        return place in hidden or (place in units_at(world) and not is_hero(world, piece))

    for index, (place, story) in enumerate(path[1:], 1) if hidden else ():
        if not story and place in board(world) and not hidden.isdisjoint((place, *board(world).neighbours[place])):
            path = path[: index + 1]
            while len(path) > 1 and is_taken(*path[-1]):
                path = path[:-1]
            break
    return path


def _climbs(world: World, piece: Entity, path: tuple[Spot, ...]) -> str | None:
    """The kit by which a move begins, if it does."""
    if len(path) < 2 or path[0][1] or not path[1][1]:
        return None
    walks = path[1][1] == 1 and passage.lets_in(world, works(world)[path[1][0]], teams(world)[piece], path[0][0])
    return None if walks else passage.climbs(world, piece, path[1][0]).get(path[1][1])


def _move(table: Table, order: Order, intended: tuple[Spot, ...], facing: Direction) -> None:
    world, piece = table.world, order.piece or ""
    path, riders = _until_ambushed(world, piece, intended), attached_to(world, piece)
    (place, story), kit = path[-1], _climbs(world, piece, path)
    mode: Mode = "recover" if activation(world, piece).mode == "recover" else checks.MOVES.get(order.verb, "charge")
    world.update(piece, Activation, mode=mode, moved=True, acted=mode == "charge")
    if len(path) > 1 or not world.has(piece, Attached):  # an ambush may stop a hero before he has left his unit
        turn(world, piece, facing)
    if kit == "hoist":
        kits.spend(world, piece, kits.carried(world, piece)[kit])
    combat.travel(table, piece, path, "climbs" if kit else HOW[order.verb] if len(path) > 1 else "turns", "move.modes")
    for caster in (piece, *riders):
        zones.break_concentration(table, caster)
    if place not in board(world):
        for each in (*riders, piece):
            take_off(table, each, "withdrew", "move.step")
        return
    if mode == "charge" or (mode == "disengage" and stats(world, piece).formed):
        disorder(world, piece)
    unit = next((each for each in occupants(world, path[-1]) if not is_hero(world, each)), None)
    if is_hero(world, piece) and not world.has(piece, Attached) and unit:
        unveil(table, unit)
        world.put(piece, Attached(unit))
        turn(world, unit, facing_of(world, unit))
        table.emit(Remarked(piece, f"joins {name_of(world, unit)}", rule="hero.attach"))
    leave_if_at_exit(table, piece)
    if len(path) > 1 and world.has(piece, Position):
        table.then(contact.aftermath)
        combat.provoke(table, piece, mode == "charge")
        table.then(_check_displacement, piece, *place, story)
        if order.target:
            _note_attacked(world, order.target)
            table.then(combat.attack, piece, order.target, "charge", *intended[-1][0], 0)


@task("platoon.displaced")
def _check_displacement(table: Table, piece: Entity, column: int, row: int, story: int) -> None:
    """A piece that is driven from where its move ended loses its action."""
    if table.world.find(piece, Position) != Position((column, row), story=story):
        table.world.update(piece, Activation, acted=True)


def _note_attacked(world: World, target: Entity) -> None:
    world.update(GAME, Phase, attacked=(*command.phase(world).attacked, target))


def _act(table: Table, order: Order, seen: World) -> None:
    world, piece, verb = table.world, order.piece or "", order.verb
    charging = checks.mode_of(world, piece) == "charge"
    world.update(piece, Activation, acted=True)
    if verb != "steer":
        zones.break_concentration(table, piece)
    if verb == "push":
        gear.push(table, order)
    elif legality.is_kit(order):
        gear.use(table, order)
    elif verb in ("attack", "shoot") and battering.is_fort(world, order.target):
        battering.strike(table, order)
    elif verb in ("attack", "shoot") and order.target:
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
