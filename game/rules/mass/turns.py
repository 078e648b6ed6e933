"""The sequence of play: initiative, whose turn it is, and the end of the round."""

from game.board.field import footprint
from game.engine.agenda import Table, task
from game.engine.dice import Seed, d20
from game.engine.events import Modifier, Remarked, TurnBegan
from game.engine.secrets import SeenBy, veil
from game.engine.state import (
    Attached,
    Clock,
    Gone,
    Objective,
    Outcome,
    Piece,
    Position,
    Side,
    Strength,
    Turn,
    armies,
    attached_to,
    fighting,
    is_hero,
    round_of,
    teams,
)
from game.engine.world import GAME, Entity, World, derived
from game.rules.core import deployment, objectives, rolls
from game.rules.mass import attacks, hiding, movement, powers
from game.rules.mass.components import (
    Conditions,
    Dodging,
    Initiative,
    Slot,
    Spent,
    Stats,
    Surprised,
    altitude,
    conditions,
    house,
    is_up,
    spend,
    spent,
    stats,
    suffers,
)
from game.rules.mass.ground import barrier

SOMEONE = "?"  # in a side's view, the hidden piece whose turn it is


def slot(world: World) -> Slot:
    return world.get(GAME, Slot)


def count_of(world: World, piece: Entity) -> int:
    """Its initiative. In a first round without one, the first side's pieces tie, and then each other side's."""
    if known := world.find(piece, Initiative):
        return known.score
    side = world.get(piece, Piece).side
    return 1 if side == world.get(GAME, Clock).first else -world.get(side, Side).seat


def is_due(world: World, piece: Entity) -> bool:
    """Whether it has yet to have a turn of its own in this round."""
    return not (spent(world, piece).done or world.has(piece, Attached) or world.has(piece, Surprised)) and is_up(
        world, piece
    )


@derived(Stats, Clock, Position, Strength, Attached, Surprised, Spent)
def waiting(world: World) -> list[Entity]:
    now, placed, used = round_of(world), world.table(Position), world.table(Spent)
    done = {piece for piece, own in used.items() if own.done and own.round == now}
    return [piece for piece in sorted(world.table(Stats).keys() & placed.keys() - done) if is_due(world, piece)]


@derived(Slot, Turn, Clock, Side, Piece, Initiative, Position, Strength, Attached, Surprised, Spent)
def candidates(world: World) -> list[Entity]:
    """The pieces that the side to act may take its turn with."""
    now, side = slot(world), world.get(GAME, Turn).side
    if now.active:
        return [now.active] if world.has(now.active, Position) else []
    own = world.table(Piece)
    due = (piece for piece in waiting(world) if own[piece].side == side)
    return [piece for piece in due if count_of(world, piece) >= now.count or piece in now.freed]


@veil
def _veil_the_turn(seen: World) -> None:
    """That a hidden piece has the turn shows, since nobody else moves. Which, at what count, and how far on, do not."""
    if (now := seen.find(GAME, Slot)) is None:
        return
    seen.update(GAME, Slot, freed=tuple(piece for piece in now.freed if seen.has(piece, Piece)))
    if not (seen.has(now.active, Piece) if now.active else candidates(seen)):
        following = max((count_of(seen, piece) for piece in waiting(seen)), default=None)
        seen.update(GAME, Slot, count=0 if following is None else min(now.count, following + 1), active=SOMEONE)


def begin(table: Table) -> None:
    hiding.spot(table)
    hiding.surprise(table)
    _open_round(table)
    advance(table)


def _open_round(table: Table) -> None:
    world = table.world
    first = deployment.open_round(table, barrier, "initiative")
    hiding.spot(table)
    world.remove(GAME, Slot)
    world.put(GAME, Turn(fighting(world)[0]))
    if first or world.table(Initiative):
        return
    for piece in sorted(world.table(Stats), key=lambda piece: world.get(piece, Stats).seat):
        bonus = stats(world, piece).modifier("dex")
        score = house(world).collective + bonus
        if is_hero(world, piece) and not world.has(piece, Gone):
            score = rolls.total(table, piece, "initiative", d20(), (Modifier("Dex", bonus),), rule="initiative")
        world.put(piece, Initiative(score))


def end_turn(table: Table) -> None:
    """Of the piece that is acting, and of its uniques."""
    _close_turn(table.world)
    advance(table)


def _close_turn(world: World) -> None:
    """A unique who has just attached keeps his action for his unit's turn."""
    if (active := slot(world).active) and world.has(active, Stats) and not world.has(active, Attached):
        for piece in (active, *attached_to(world, active)):
            spend(world, piece, done=True)
    world.update(GAME, Slot, active=None, freed=slot(world).freed if active in slot(world).freed else ())


def _expire(world: World, everyone: bool) -> None:
    """A condition lasts through its sufferer's next turn."""
    for piece, _ in world.each(Conditions):
        over = round_of(world) - (not (everyone or spent(world, piece).done))
        kept = tuple(each for each in conditions(world, piece) if each.last > over)
        world.put(piece, Conditions(kept)) if kept else world.remove(piece, Conditions)


def advance(table: Table) -> None:
    """To the next turn in which there is anything to spend."""
    world = table.world
    _next_turn(table)
    while not world.has(GAME, Outcome) and not any(_has_more(world, piece) for piece in candidates(world)):
        take_up(world, helpless := candidates(world)[0])
        table.emit(Remarked(helpless, "can do nothing, and loses its turn", rule="conditions"))
        _close_turn(world)
        _next_turn(table)


def _witnesses(world: World, pieces: list[Entity]) -> tuple[Entity, ...] | None:
    """The teams that know of any of these pieces. None is everyone."""
    secrets = world.table(SeenBy)
    if not all(piece in secrets for piece in pieces):
        return None
    return tuple(sorted({team for piece in pieces for team in secrets[piece].teams}))


def _next_turn(table: Table) -> None:
    """Among those tied, the sides alternate in the order of the file."""
    world = table.world
    _expire(world, everyone=False)
    while not (due := [] if is_decided(world) else waiting(world)):
        _end_round(table)
        if world.has(GAME, Outcome):
            return
        _open_round(table)
    counts = {piece: count_of(world, piece) for piece in due}
    count, before = max(counts.values()), world.find(GAME, Slot)
    last = -1
    if before and before.count <= count:  # a unique who is freed or healed after his count ties with the one in hand
        again = bool(before.freed)  # his leaving has not used up the turn of his unit
        count, last = before.count, world.get(world.get(GAME, Turn).side, Side).seat - again
    tied = [piece for piece in due if counts[piece] >= count]
    seats = {world.get(side := world.get(piece, Piece).side, Side).seat: side for piece in tied}
    side = seats[min(seats, key=lambda seat: (seat <= last, seat))]
    world.put(GAME, Slot(count))
    world.put(GAME, Turn(side))
    going = candidates(world)
    table.emit(TurnBegan(side, brief=True, rule="initiative", audience=_witnesses(world, going)))
    for piece in (each for unit in going for each in (unit, *attached_to(world, unit))):
        if not spent(world, piece).woken:
            spend(world, piece, woken=True)
            powers.recharge(table, piece)


def take_up(world: World, piece: Entity) -> None:
    world.update(GAME, Slot, active=piece)
    for each in (piece, *attached_to(world, piece)):
        world.remove(each, Dodging)


def can_act(world: World, piece: Entity) -> bool:
    squares = range(len(footprint(world, piece))) if is_up(world, piece) and world.has(piece, Conditions) else (0,)
    free = any("paralysed" not in suffers(world, piece, square) for square in squares)
    return is_up(world, piece) and free and not (spent(world, piece).acted or spent(world, piece).done)


def _has_more(world: World, piece: Entity) -> bool:
    moves = any(movement.steps_left(world, piece, flying) for flying in {True, bool(altitude(world, piece))})
    return moves or any(can_act(world, each) for each in (piece, *attached_to(world, piece)))


@task("mass.next", horizon=True)
def carry_on(table: Table) -> None:
    """After an order: a turn is over when there is nothing left to spend, or nobody left to fight."""
    world = table.world
    if world.has(GAME, Outcome):
        return
    hiding.spot(table)
    active = slot(world).active
    going = is_due(world, active) and _has_more(world, active) if active else bool(candidates(world))
    if not going or is_decided(world):
        end_turn(table)


def _end_round(table: Table) -> None:
    world = table.world
    _expire(world, everyone=True)
    for piece, _ in world.each(Surprised):
        world.remove(piece, Surprised)
    objectives.judge(table, _beaten, is_up, not world.table(Objective) and _deadlocked(world))
    if world.has(GAME, Outcome):
        world.remove(GAME, Slot)


def _beaten(world: World, team: Entity) -> bool:
    """Never in a side's view, which has no seed: what is left of the team may be hidden."""
    if not world.has(GAME, Seed):
        return False
    pieces = (piece for side in fighting(world) if teams(world)[side] == team for piece in armies(world)[side])
    return not any(world.get(piece, Strength).now for piece in pieces)


def is_decided(world: World) -> bool:
    return sum(not _beaten(world, team) for team in objectives.teams_fighting(world)) < 2


def _deadlocked(world: World) -> bool:
    """Whether nobody is on the way, nobody flies or strikes from afar, and no two enemies can walk to each other."""
    left = {piece: own.creature for piece, own in world.each(Stats) if world.get(piece, Strength).now}
    reaching = any(own.fly or own.areas or attacks.span(own) > 1 for own in left.values())
    return not reaching and objectives.kept_apart(world, left)
