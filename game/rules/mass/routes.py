"""How far a body of some shape is from its goals, from everywhere."""

from collections.abc import Mapping

from game.board.paths import search
from game.engine.state import Place, hostile, place_of, teams
from game.engine.world import Entity, World
from game.rules.mass.bodies import Box
from game.rules.mass.components import stats
from game.rules.mass.ground import ground
from game.rules.mass.prospects import Force

BREAKING_IN, MOST_FIELDS = 8, 96


def shifted(own: Force, place: Place) -> Box:
    dx, dy = place[0] - own.squares[0][0], place[1] - own.squares[0][1]
    return own.box[0] + dx, own.box[1] + dx, own.box[2] + dy, own.box[3] + dy


def distances(
    world: World, piece: Entity, goals: frozenset[Place], shape: tuple[Place, ...], breaking_in: bool = True
) -> Mapping[Place, int]:
    """By where its front left square is: the steps until one of its squares is on a goal, or as near as can be."""
    land, flies, team = ground(world), bool(stats(world, piece).fly), teams(world)[piece]
    if (found := land.known.get(asked := (goals, shape, flies, team, breaking_in))) is None:
        gates = {place_of(world, gate) for gate in land.gates if breaking_in and hostile(world, piece, gate)}
        barred, field = frozenset() if flies else land.barred(team) - gates, land.field
        left, right, top, bottom = (
            min(x for x, _ in shape),
            max(x for x, _ in shape),
            min(y for _, y in shape),
            max(y for _, y in shape),
        )
        costs = {(x, y): 1 for y in range(-top, field.height - bottom) for x in range(-left, field.width - right)}
        for places, cost in ((() if flies else land.difficult, 2), (() if flies else gates, BREAKING_IN)):
            costs |= {at: cost for x, y in places for dx, dy in shape if (at := (x - dx, y - dy)) in costs}
        for x, y in barred:
            for dx, dy in shape:
                costs.pop((x - dx, y - dy), None)
        neighbours = field.neighbours

        def steps(place: Place, spent: int) -> list[tuple[Place, int]]:
            total = spent + costs.get(place, 1)
            return [(other, total) for other in neighbours[place] if other in costs]

        starts = {at for x, y in goals for dx, dy in shape if (at := (x - dx, y - dy)) in field}
        if len(land.known) > MOST_FIELDS:
            land.known.clear()
        found = land.known[asked] = search(sorted(starts), steps)[0]
    assert isinstance(found, dict)
    return found
