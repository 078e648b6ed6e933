"""Carrying out orders."""

from game.board.field import Spread, footprint
from game.engine.agenda import Table
from game.engine.errors import Refused, refuse
from game.engine.events import Acted, Entered, Held, Moved, Remarked
from game.engine.orders import Order
from game.engine.secrets import SeenBy
from game.engine.state import (
    Aloft,
    Attached,
    Facing,
    Outcome,
    Place,
    Position,
    attached_to,
    count_activation,
    host_of,
    hostile,
    name_of,
    place_of,
    teams,
)
from game.engine.view import as_seen
from game.engine.world import GAME, Entity, World
from game.rules.core.objectives import leave_if_at_exit
from game.rules.core.pieces import put, require_present
from game.rules.mass import aiming, areas, checks, combat, hiding, movement, powers, turns
from game.rules.mass.components import Dodging, Formed, Hiding, Slot, Surprised, altitude, is_up, spend, spent, suffers
from game.rules.mass.contact import touching
from game.rules.mass.ground import Cell, holders, why_no_room


def play(table: Table, order: Order) -> None:
    world, piece, verb = table.world, order.piece or "", order.verb
    if checks.why_not_now(world, piece):
        if not turns.slot(world).active:  # a view does not tell whether a hidden piece has begun its turn
            refuse(checks.why_not_now(as_seen(world, piece), piece), "initiative")
        turns.end_turn(table)
        if world.has(GAME, Outcome):
            raise Refused("victory", 'the battle ends with the turn in hand; end it with "hold"')
        require_present(world, piece, "initiative")
        refuse(checks.why_not_now(as_seen(world, piece), piece), "initiative")
        checks.check_now(as_seen(world, piece), order)
    seen = as_seen(world, piece).fork()
    if verb == "detach":
        _detach(table, piece)
        return
    turns.take_up(world, host_of(world, piece))
    if verb != "hold" and not (spent(world, piece).steps or spent(world, piece).acted):
        count_activation(world)
    if verb in ("attack", "dash", "disengage", "dodge", "hide", "use"):
        spend(world, piece, acted=True)
        _act(table, order, seen)
    if verb in checks.MOVES and order.places:
        _move(table, order, seen)
    elif verb == "form":
        _form(table, order)
    elif verb == "attach":
        _attach(table, piece, order.target or "")
    elif verb == "hold":
        if not (spent(world, piece).steps or spent(world, piece).acted):
            table.emit(Held((piece,), rule="actions"))
        spend(world, piece, done=True)
    table.then(turns.carry_on)


def _act(table: Table, order: Order, seen: World) -> None:
    world, piece, verb = table.world, order.piece or "", order.verb
    if verb == "attack":
        combat.strike(table, piece, checks.rolls_of(seen, order), "attacks", "damage")
    elif verb == "use":
        powers.use(table, piece, order, areas.lay(seen, piece, areas.named(world, piece, order.name), order))
    elif verb == "hide":
        hiding.hide(table, piece)
    else:
        spend(world, piece, dashed=verb == "dash", disengaged=verb == "disengage")
        if verb == "dodge":
            world.put(piece, Dodging())
        if not order.places:
            table.emit(Acted(piece, {"dash": "dashes"}.get(verb, f"{verb}s"), "stance", rule="actions"))


def stand(world: World, piece: Entity, squares: tuple[Place, ...], height: int) -> None:
    x, y = squares[0]
    put(world, piece, squares[0])
    world.put(piece, Spread(tuple((u - x, v - y) for u, v in squares)))
    for each in (piece, *attached_to(world, piece)):
        world.put(each, Aloft(height)) if height else world.remove(each, Aloft)


def provoked(
    world: World, piece: Entity, before: tuple[tuple[Place, ...], int], after: tuple[tuple[Place, ...], int]
) -> list[Entity]:
    """Those whose touch it would leave, and who could strike at it for that."""
    if not (near := touching(world, piece, *before)) or spent(world, piece).disengaged:
        return []
    unseen, still = world.find(piece, SeenBy), touching(world, piece, *after)
    left = (each for foe in near if foe not in still for each in (foe, *attached_to(world, foe)))
    return [
        foe
        for foe in left
        if is_up(world, foe)
        and not (spent(world, foe).reacted or world.has(foe, Surprised))
        and any(not {"blinded", "paralysed"} & suffers(world, foe, at) for at in range(len(footprint(world, foe))))
        and (unseen is None or teams(world)[foe] in unseen.teams)
    ]


def _run_gauntlet(table: Table, piece: Entity, foes: list[Entity]) -> None:
    world = table.world
    for foe in foes:
        if is_up(world, piece) and (rolls := aiming.opportunity(world, foe, piece)):
            spend(world, foe, reacted=True)
            combat.strike(table, foe, rolls, "takes its opportunity against", "actions")


def _until_ambushed(world: World, piece: Entity, path: tuple[Cell, ...]) -> tuple[tuple[Cell, ...], list[Entity]]:
    """A move stops short of a hidden enemy, at the last place where it can stand. Gives those that it walked into."""
    held = holders(world)
    for end in range(2, len(path) + 1) if world.table(Hiding) else ():
        body, height = movement.body_after(world, piece, path[:end]), path[end - 1][1]
        if met := [other for at in body for other in held.get((at, height), ()) if hostile(world, piece, other)]:
            path = path[: end - 1]
            while len(path) > 1 and why_no_room(world, piece, movement.body_after(world, piece, path), path[-1][1]):
                path = path[:-1]
            return path, met
    return path, []


def _move(table: Table, order: Order, seen: World) -> None:
    world, piece = table.world, order.piece or ""
    flying, end = checks.route_of(seen, order)
    found = movement.reach(seen, piece, flying, order.verb == "dash")
    path, met = _until_ambushed(world, piece, found.path(end))
    spend(world, piece, steps=spent(world, piece).steps + found.ends[end])
    how, begun = "flies" if flying else "dashes" if order.verb == "dash" else "moves", 0

    def go(to: int) -> None:
        leg, riders = path[begun : to + 1], tuple(attached_to(world, piece))
        if len(leg) > 1:
            places, heights = zip(*leg, strict=True)
            table.emit(Moved(piece, places, how, riders, heights=heights if any(heights) else (), rule="move"))
            stand(world, piece, movement.body_after(world, piece, leg), heights[-1])

    for step in range(len(path) - 1):
        before, after = (
            (movement.body_after(world, piece, path[begun : to + 1]), path[to][1]) for to in (step, step + 1)
        )
        if foes := provoked(world, piece, before, after):
            go(step)
            begun = step
            _run_gauntlet(table, piece, foes)
            if not is_up(world, piece):
                return
    go(len(path) - 1)
    if why_no_room(world, piece, footprint(world, piece), altitude(world, piece)):  # a column cut short on the way
        combat.make_room(table, piece, place_of(world, piece))
    for other in dict.fromkeys(met):
        hiding.reveal(table, other, {teams(world)[piece]})
    if world.has(piece, Position):
        leave_if_at_exit(table, piece)


def _form(table: Table, order: Order) -> None:
    world, piece = table.world, order.piece or ""
    height, squares = altitude(world, piece), checks.formed_as(world, order)[1]
    spend(world, piece, steps=spent(world, piece).steps + movement.pace(world, piece, bool(height)))
    if met := [each for at in squares for each in holders(world).get((at, height), ()) if hostile(world, piece, each)]:
        for other in dict.fromkeys(met):
            hiding.reveal(table, other, {teams(world)[piece]})
        return
    _run_gauntlet(table, piece, provoked(world, piece, (footprint(world, piece), height), (squares, height)))
    if is_up(world, piece):
        formation, squares = checks.formed_as(world, order)
        if why_no_room(world, piece, squares, height):  # a smaller box is another shape
            return
        world.put(piece, Formed(formation))
        world.put(piece, Facing(order.facing or world.get(piece, Facing).toward))
        stand(world, piece, squares, height)
        table.emit(Entered(piece, squares[0], "forms up", rule="formation"))


def _attach(table: Table, piece: Entity, unit: Entity) -> None:
    world = table.world
    if not world.has(unit, Hiding):
        hiding.reveal(table, piece)
    world.remove(piece, Hiding, SeenBy)
    world.put(piece, Attached(unit))
    put(world, piece, place_of(world, unit))
    if unseen := world.find(unit, SeenBy):
        world.put(piece, unseen)
    table.emit(Remarked(piece, f"joins {name_of(world, unit)}", rule="attach"))
    spend(world, piece, joined=True, done=spent(world, unit).done)


def _detach(table: Table, piece: Entity) -> None:
    world, unit = table.world, host_of(table.world, piece)
    table.emit(Remarked(piece, f"leaves {name_of(world, unit)}", rule="attach"))
    world.remove(piece, Attached)
    if world.has(unit, Hiding):
        world.put(piece, Hiding())
    world.update(GAME, Slot, freed=(*turns.slot(world).freed, piece))
    hiding.spot(table)
