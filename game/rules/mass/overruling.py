"""The statuses that the game master can set, and putting the battle right after he has changed it."""

from game.board.field import Spread, footprint
from game.engine.agenda import Table
from game.engine.secrets import SeenBy
from game.engine.state import Attached, Facing, Gone, Position, place_of, round_of
from game.engine.world import Entity, World
from game.rules.core.deployment import deploying
from game.rules.core.overruling import Switch, marker
from game.rules.core.pieces import nearest_room
from game.rules.fifth.creature import CONDITIONS
from game.rules.mass import bodies, combat, ground, hiding, turns
from game.rules.mass.components import (
    Condition,
    Conditions,
    Dodging,
    Formed,
    Hiding,
    Initiative,
    Stats,
    Surprised,
    conditions,
    house,
    is_up,
    spent,
    stats,
    suffers,
)


def _fights(world: World, piece: Entity) -> bool:
    return world.has(piece, Stats) and not deploying(world)


def _condition(name: str) -> Switch:
    """On all its squares, through its next turn."""

    def turn(table: Table, piece: Entity, on: bool) -> None:
        world, squares = table.world, tuple(range(len(footprint(table.world, piece))))
        laid = Condition(name, piece, squares, round_of(world) + spent(world, piece).done)
        kept = (*(each for each in conditions(world, piece) if each.name != name), *[laid] * on)
        world.put(piece, Conditions(kept)) if kept else world.remove(piece, Conditions)

    return Switch(_fights, lambda world, piece: name in suffers(world, piece), turn)


SWITCHES = {
    "dodging": marker(lambda world: Dodging(), _fights),
    "hidden": Switch(
        lambda world, piece: _fights(world, piece) and not world.has(piece, Attached),
        lambda world, piece: world.has(piece, Hiding),
        lambda table, piece, on: hiding.conceal(table.world, piece) if on else hiding.reveal(table, piece),
    ),
    "surprised": marker(lambda world: Surprised(), _fights),
} | {name: _condition(name) for name in CONDITIONS}


def welcome(world: World, piece: Entity) -> None:
    """A newcomer takes the collective roll for initiative, as troops do."""
    if world.table(Initiative):
        world.put(piece, Initiative(house(world).collective + stats(world, piece).modifier("dex")))


def settle(table: Table) -> None:
    world = table.world
    for piece, _ in world.each(Stats):
        if world.has(piece, Gone) or world.has(piece, Attached):
            continue
        _refill(world, piece)
        if not world.has(piece, Position):
            continue
        if not (stats(world, piece).fly and is_up(world, piece)):
            combat.come_down(table, piece)
        if is_up(world, piece) and ground.barrier(world, piece, place_of(world, piece)):
            combat.make_room(table, piece, place_of(world, piece))
        if world.has(piece, SeenBy) and not (world.has(piece, Hiding) or deploying(world)):
            world.put(piece, Hiding())
    if not deploying(world):
        table.then(turns.carry_on)


def _refill(world: World, piece: Entity) -> None:
    """Gives a unit the squares for its troops, unless there is no room for them anywhere."""
    if (needed := bodies.squares_needed(world, piece)) > len(world.get(piece, Spread).offsets):
        trial, formation = world.fork(), world.get(piece, Formed).formation
        bodies.draw_up(trial, piece, formation, world.get(piece, Facing).toward, needed)
        if not world.has(piece, Position) or nearest_room(trial, ground.barrier, piece, place_of(world, piece)):
            world.put(piece, trial.get(piece, Spread))
    bodies.close_ranks(world, piece)
