"""Objectives, the round limit and the end of the battle."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from game.board.field import board, footprint, occupants
from game.engine.agenda import Table
from game.engine.events import Ended, Remarked, Scored
from game.engine.names import counted
from game.engine.standing import exited, points, share_left
from game.engine.state import (
    DRAW,
    Clock,
    Gone,
    Objective,
    Out,
    Outcome,
    Piece,
    Place,
    Position,
    Score,
    Strength,
    armies,
    attached_to,
    fighting,
    name_of,
    round_of,
    team_name,
    teams,
)
from game.engine.world import GAME, Component, Entity, World, component
from game.rules.core.pieces import take_off

Occupiers = Callable[[World, Iterable[Place]], Iterable[Entity]]
FIRST_SCORING_ROUND = 2
DEADLOCK_ROUNDS = 3


@component("deadlock")
class Deadlock(Component, frozen=True):
    rounds: int


def exits(world: World, piece: Entity) -> set[Place]:
    """The places where a move takes this piece off the map."""
    side = world.get(piece, Piece).side
    edges = [goal.edge for _, goal in world.each(Objective) if goal.kind == "exit" and goal.side == side]
    return {place for edge in edges if edge for place in board(world).edge(edge)}


def leave_if_at_exit(table: Table, piece: Entity) -> None:
    if gates := exits(table.world, piece).intersection(footprint(table.world, piece)):
        table.world.update(piece, Position, at=min(gates))
        take_off(table, piece, "exited", "exit")


def teams_fighting(world: World) -> list[Entity]:
    return list(dict.fromkeys(teams(world)[side] for side in fighting(world)))


def finish(table: Table, winner: str, reason: str) -> None:
    table.world.put(GAME, Outcome(winner, reason))
    table.emit(Ended(winner, reason, rule="victory"))


def retire(table: Table, side: Entity, conceded: bool) -> None:
    """Takes a side out of a battle that goes on without it."""
    table.world.put(side, Out(conceded))
    for unit in armies(table.world)[side]:
        if not table.world.has(unit, Gone):
            take_off(table, unit, "withdrew", "victory")


def concede(table: Table, side: Entity) -> None:
    world = table.world
    table.emit(Remarked(side, "concedes", rule="concede"))
    world.put(side, Out(conceded=True))
    if len(left := teams_fighting(world)) == 1:
        finish(table, left[0], f"{name_of(world, side)} conceded")
    else:
        retire(table, side, conceded=True)


def kept_apart(world: World, pieces: Iterable[Entity]) -> bool:
    """Whether all of these are on the map, and no two enemies among them could ever walk to each other."""
    regions, team, holders = board(world).regions, teams(world), dict[object, Entity]()
    return all(
        (position := world.find(piece, Position))
        and holders.setdefault(regions.get(position.at), team[piece]) == team[piece]
        for piece in pieces
    )


def _on_the_ground(world: World, places: Iterable[Place]) -> Iterable[Entity]:
    return dict.fromkeys(each for at in places for each in occupants(world, (at, 0)))


def judge(
    table: Table,
    beaten: Callable[[World, Entity], bool],
    holds: Callable[[World, Entity], bool],
    deadlocked: bool,
    own: Callable[[Table], dict[Entity, str]] = lambda table: {},
    on: Occupiers = _on_the_ground,
) -> None:
    """At a round's end: scores the objectives, and ends the battle if anything decides it.

    `own` scores any objectives of the rulebook's own, and gives the teams that have met them.
    """
    world = table.world
    if _decide(table, _escaped(world, table.rules.unit_word)):
        return
    losers = [team for team in teams_fighting(world) if beaten(world, team)]
    left = [team for team in teams_fighting(world) if team not in losers]
    if len(left) < 2:
        if left:
            return finish(table, left[0], " and ".join(team_name(world, t) for t in losers) + " can fight no longer")
        return finish(table, DRAW, "No army can fight on")
    for side in fighting(world):
        if teams(world)[side] in losers:
            table.emit(Remarked(side, "is beaten and leaves the field", rule="victory"))
            retire(table, side, conceded=False)
    if _decide(table, _slain(world) | _score_ground(table, holds, on) | own(table)):
        return
    stuck = world.find(GAME, Deadlock) or Deadlock(0)
    world.put(GAME, Deadlock(stuck.rounds + 1 if deadlocked and not world.table(Objective) else 0))
    if round_of(world) >= world.get(GAME, Clock).limit:
        _at_the_limit(table)
    elif world.get(GAME, Deadlock).rounds >= DEADLOCK_ROUNDS:
        finish(table, DRAW, "The armies cannot reach each other")


def _decide(table: Table, claims: Mapping[Entity, str]) -> bool:
    """Ends the battle if a team still in it has met an objective. Two at once is a draw."""
    standing = {team: reason for team, reason in claims.items() if team in teams_fighting(table.world)}
    if len(standing) == 1:
        finish(table, *standing.popitem())
        return True
    if standing:
        finish(table, DRAW, "; ".join(standing.values()))
    return bool(standing)


def _goals(world: World, kind: str) -> list[tuple[Entity, Objective]]:
    return [(goal.side, goal) for _, goal in world.each(Objective) if goal.kind == kind and goal.side]


def _escaped(world: World, word: str) -> dict[Entity, str]:
    return {
        teams(world)[side]: f"{name_of(world, side)} got {counted(goal.count, word)} off the {goal.edge} edge"
        for side, goal in _goals(world, "exit")
        if exited(world, side, board(world).edge(goal.edge or "north")) >= goal.count
    }


def _slain(world: World) -> dict[Entity, str]:
    return {
        teams(world)[side]: f"{name_of(world, goal.piece)} was lost"
        for side, goal in _goals(world, "kill")
        if goal.piece and _is_lost(world, goal.piece)
    }


def _is_lost(world: World, piece: Entity) -> bool:
    """Gone other than by an exit, or lying with no strength."""
    if gone := world.find(piece, Gone):
        return gone.fate != "exited"
    return world.get(piece, Piece).kind != "structure" and not world.get(piece, Strength).now


def _score_ground(table: Table, holds: Callable[[World, Entity], bool], on: Occupiers) -> dict[Entity, str]:
    world, claims = table.world, {}
    for entity, goal in world.each(Objective):
        if goal.kind != "hold" or round_of(world) < FIRST_SCORING_ROUND:
            continue
        worth: dict[Entity, float] = {}
        there = on(world, goal.at)
        for unit in dict.fromkeys(each for host in there for each in (host, *attached_to(world, host))):
            if holds(world, unit):
                worth[teams(world)[unit]] = worth.get(teams(world)[unit], 0) + table.rules.worth(world, unit)
        if len(best := _leaders(worth)) == 1:
            score = Counter(dict(world.get(entity, Score).points)) + Counter(best)
            world.put(entity, Score(tuple(sorted(score.items()))))
            table.emit(Scored(best[0], score[best[0]], goal.points, goal.at, rule="hold"))
            if score[best[0]] >= goal.points:
                claims[best[0]] = f"{team_name(world, best[0])} held the ground for {counted(goal.points, 'round')}"
    return claims


def _leaders(measure: Mapping[Entity, float]) -> list[Entity]:
    return [team for team, value in measure.items() if value >= max(measure.values()) - 1e-9]


def _at_the_limit(table: Table) -> None:
    world = table.world
    survivors = {teams(world)[side]: f"{name_of(world, side)} held out" for side, _ in _goals(world, "survive")}
    if _decide(table, survivors):
        return
    ahead = _leaders({team: points(world, team) for team in teams_fighting(world)})
    if len(ahead) == 1:
        return finish(table, ahead[0], f"{team_name(world, ahead[0])} had the most points at the round limit")
    ahead = _leaders({team: share_left(world, team) for team in ahead})
    if len(ahead) == 1:
        return finish(table, ahead[0], f"{team_name(world, ahead[0])} had the greater share of its army left")
    return finish(table, DRAW, "The armies were level at the round limit")
