"""The turn: initiative, activations, meetings, and the judging of victory."""

from collections.abc import Iterable

import msgspec

from game.board.blocks import blocks, cell_of, cells_under
from game.board.field import board, structures_at
from game.engine.agenda import Question, Table, task
from game.engine.dice import d20
from game.engine.events import Held, Modifier, Remarked, RoundBegan, TurnBegan
from game.engine.orders import Order
from game.engine.state import (
    Clock,
    Gone,
    Objective,
    Outcome,
    Piece,
    Place,
    Reserve,
    Turn,
    armies,
    count_activation,
    fielded,
    fighting,
    hostile,
    name_of,
    sides,
    teams,
    troops,
)
from game.engine.world import GAME, Entity, World
from game.rules.core import objectives, rolls
from game.rules.miniatures import contact, morale, movement, placing, routes
from game.rules.miniatures.clash import arena, meeting
from game.rules.miniatures.components import Acting, Met, Spent, Stats, is_routed, spent

FIRST, SECOND = Order("first"), Order("second")


@task("miniatures.turn", horizon=True)
def begin_turn(table: Table) -> None:
    world, clock = table.world, table.world.get(GAME, Clock)
    world.update(GAME, Clock, round=clock.round + 1)
    table.emit(RoundBegan(clock.round + 1, rule="initiative"))
    for piece, _ in world.each(Spent):
        world.remove(piece, Spent)
    world.remove(GAME, Met)
    placing.bring_on(table)
    if clock.round == 0 and clock.first in fighting(world):
        order = sorted(fighting(world), key=lambda side: side != clock.first)
    else:
        order = _initiative(table)
        world.put(GAME, Turn(order[0]))
        prompt = f"{name_of(world, order[0])} has the initiative. Go first or second?"
        asked = Question(
            "initiative",
            order[0],
            None,
            prompt,
            (FIRST, SECOND),
            labels=("Go first", "Go second"),
            declining="",
            routine=False,
        )
        if table.choose(asked) == SECOND:
            table.emit(Remarked(order[0], "chooses to go second", rule="initiative"))
            order[:2] = order[1], order[0]
    _hand_to(table, order)
    for piece in blocks(world):
        morale.face_terrors(table, piece)
    table.then(meeting.look_for_clash)


def general_of(world: World, side: Entity) -> Entity | None:
    return next((piece for piece in fielded(world, side) if world.get(piece, Stats).general), None)


def _initiative(table: Table) -> list[Entity]:
    """Those who tie roll again between themselves."""
    world, totals = table.world, {side: list[int]() for side in fighting(table.world)}
    rolling = list(totals)
    while rolling:
        for side in rolling:
            general = general_of(world, side)
            bonus = (Modifier("Charisma", world.get(general, Stats).creature.modifier("cha")),) if general else ()
            totals[side].append(rolls.total(table, side, "initiative", d20(), bonus, rule="initiative"))
        rolling = [side for side in totals if list(totals.values()).count(totals[side]) > 1]
    return sorted(totals, key=totals.__getitem__, reverse=True)


def _hand_to(table: Table, order: list[Entity]) -> None:
    table.world.put(GAME, Turn(order[0], tuple(order[1:])))
    table.emit(TurnBegan(order[0], rule="initiative"))


def ready(world: World, side: Entity) -> list[Entity]:
    acting = world.find(GAME, Acting)
    waiting = [piece for piece in fielded(world, side) if not spent(world, piece).done]
    return sorted(waiting, key=lambda piece: acting is None or piece != acting.piece)


def activate(table: Table, piece: Entity, idle: bool = False) -> None:
    """An order for another piece ends the last one's activation. One that is `idle` is not counted."""
    world = table.world
    if (acting := world.find(GAME, Acting)) and acting.piece == piece:
        return
    if acting and not is_routed(world, acting.piece):
        use(world, acting.piece, done=True)
    world.put(GAME, Acting(piece))
    if not idle and spent(world, piece) == Spent():
        count_activation(world)


def use(world: World, piece: Entity, **used: object) -> None:
    world.put(piece, msgspec.structs.replace(spent(world, piece), **used))


def hold(table: Table, piece: Entity) -> None:
    """Ends its activation, in which a routed unit runs."""
    world = table.world
    if is_routed(world, piece):
        movement.flee(table, piece)
        table.then(arrive, piece)
    elif spent(world, piece) == Spent():
        table.emit(Held((piece,), rule="activation"))
    use(world, piece, done=True)
    world.remove(GAME, Acting)


@task("miniatures.arrive")
def arrive(table: Table, piece: Entity) -> None:
    """What follows when a piece has come somewhere new."""
    morale.face_terrors(table, piece)
    table.then(meeting.look_for_clash)


@task("miniatures.end", horizon=True)
def end_side(table: Table) -> None:
    world, turn = table.world, table.world.get(GAME, Turn)
    waiting = ready(world, turn.side)
    if fleeing := next((piece for piece in waiting if is_routed(world, piece)), None):
        activate(table, fleeing)
        use(world, fleeing, done=True)
        movement.flee(table, fleeing)
        table.then(end_side)
        return
    if idle := tuple(piece for piece in waiting if spent(world, piece) == Spent()):
        table.emit(Held(idle, rule="activation"))
    for piece in waiting:
        use(world, piece, done=True)
    world.remove(GAME, Acting)
    if following := [side for side in turn.waiting if side in fighting(world)]:
        _hand_to(table, following)
        table.then(meeting.look_for_clash)
        return
    objectives.judge(
        table, is_beaten, lambda world, piece: not is_routed(world, piece), _deadlocked(world), on=standing_on
    )
    if not world.has(GAME, Outcome):
        table.then(begin_turn)


def _deadlocked(world: World) -> bool:
    """Whether ground and walls keep apart armies that have nothing to shoot or cast across them."""
    awaited = len(world.table(Objective)) + len(world.table(Reserve))
    if awaited or not (board(world).impassable or structures_at(world)):
        return False
    if any(own.range or own.spells for piece, own in world.table(Stats).items() if not world.has(piece, Gone)):
        return False
    cells = {piece: cell_of(block.centre) for piece, block in blocks(world).items()}
    for side in fighting(world):
        goals = frozenset(cell for piece, cell in cells.items() if hostile(world, side, piece))
        own = [piece for piece in fielded(world, side) if piece in cells]
        far = routes.distances(world, own[0], goals) if own and goals else {}
        if any(cells[piece] in far or contact.engaged(world, piece) for piece in own):
            return False
    return True


def standing_on(world: World, places: Iterable[Place]) -> list[Entity]:
    ground = set(places)
    under = ((piece, {cell_of(block.centre), *cells_under(block)}) for piece, block in blocks(world).items())
    return [piece for piece, cells in under if not ground.isdisjoint(cells)]


def broken(world: World, team: Entity) -> tuple[int, int]:
    """How many of a team's units are slain or routed, and how many it had. An army of heroes counts those."""
    own = [side for side in sides(world) if teams(world)[side] == team]
    units = [unit for side in own for unit in troops(world)[side]]
    units = units or [hero for side in own for hero in armies(world)[side] if world.has(hero, Stats)]
    fates = ((world.find(unit, Gone), unit) for unit in units)
    return sum(gone.fate != "exited" if gone else is_routed(world, unit) for gone, unit in fates), len(units)


def is_beaten(world: World, team: Entity) -> bool:
    lost, had = broken(world, team)
    left = (piece for piece, known in world.each(Piece) if teams(world)[piece] == team and known.kind != "structure")
    return 3 * lost >= 2 * had or all(world.has(piece, Gone) for piece in left)


def break_off(table: Table) -> None:
    """The side whose go it is in a clash concedes the battle. The clash ends as it stands."""
    world, side = table.world, table.world.get(GAME, Turn).side
    arena.leave(table)
    objectives.concede(table, side)
    if not world.has(GAME, Outcome):
        table.then(end_side if world.get(GAME, Turn).side == side else meeting.look_for_clash)
