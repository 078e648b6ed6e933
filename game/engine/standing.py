"""How each team stands: its points, what it has left, and its objectives in words."""

from collections.abc import Collection

from game.engine.names import counted
from game.engine.state import (
    Clock,
    Gone,
    Objective,
    Piece,
    Place,
    Score,
    Stake,
    Strength,
    armies,
    name_of,
    sides,
    teams,
    troops,
)
from game.engine.world import GAME, Entity, World


def is_hunted(world: World, piece: Entity) -> bool:
    """Whether its loss meets an objective."""
    return any(goal.piece == piece for goal in world.table(Objective).values())


def ground_to_hold(world: World) -> frozenset[Place]:
    return frozenset(place for goal in world.table(Objective).values() if goal.kind == "hold" for place in goal.at)


def staked(world: World, piece: Entity) -> float:
    """What a piece's strength counts for, if it has a `Stake`."""
    return stake.each * world.get(piece, Strength).now if (stake := world.find(piece, Stake)) else 0.0


def counting(world: World, side: Entity) -> dict[Entity, float]:
    """The pieces that make up an army's strength, with what each point counts for. Heroes count only by a `Stake`."""
    stakes = world.table(Stake)
    pieces = (armies if stakes else troops)(world).get(side, ())
    return {piece: stakes[piece].each if piece in stakes else 1 for piece in pieces}


def points(world: World, team: Entity) -> int:
    return sum(dict(score.points).get(team, 0) for _, score in world.each(Score))


def exited(world: World, side: Entity, by: Collection[Place] | None = None) -> int:
    gone = filter(None, (world.find(unit, Gone) for unit in counting(world, side)))
    return sum(each.fate == "exited" and (by is None or each.at in by) for each in gone)


def strength_left(world: World, side: Entity) -> tuple[float, float]:
    """What an army has, counting those who marched off in good order, and what it began with."""
    now, began = 0.0, 0.0
    for unit, each in counting(world, side).items():
        gone = world.find(unit, Gone)
        now += each * (gone.strength if gone and gone.fate == "exited" else world.get(unit, Strength).now)
        began += each * world.get(unit, Piece).starting
    return now, began


def share_left(world: World, team: Entity) -> float:
    left = [strength_left(world, side) for side in sides(world) if teams(world)[side] == team]
    return sum(now for now, _ in left) / max(1, sum(began for _, began in left))


def aims(world: World, unit_word: str) -> list[str]:
    """A sentence for each way of winning."""
    limit, lines = world.get(GAME, Clock).limit, []
    for _, goal in world.each(Objective):
        who = name_of(world, goal.side or "")
        if goal.kind == "hold":
            lines.append(f"Hold the marked ground for {counted(goal.points, 'round')}")
        elif goal.kind == "kill":
            lines.append(f"{who} must destroy {name_of(world, goal.piece or '')}")
        elif goal.kind == "exit":
            lines.append(f"{who} must get {counted(goal.count, unit_word)} to the {goal.edge} edge")
        elif goal.kind == "storm":
            lines.append(f"{who} must have more {unit_word}s inside for {counted(goal.points, 'round')} running")
        else:
            lines.append(f"{who} must last {counted(limit, 'round')}")
    return list(dict.fromkeys(lines)) or [f"Break the enemy within {counted(limit, 'round')}"]
