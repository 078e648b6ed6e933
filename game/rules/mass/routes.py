"""How far a body of some shape is from its goals, from everywhere."""

from collections.abc import Mapping

from game.engine.state import Place, hostile, place_of, teams
from game.engine.world import Entity, World
from game.rules.mass.components import stats
from game.rules.mass.ground import ground

BREAKING_IN, MOST_FIELDS = 8, 96


def distances(
    world: World, piece: Entity, goals: frozenset[Place], shape: tuple[Place, ...], breaking_in: bool = True
) -> Mapping[Place, int]:
    """By where its front left square is: the steps until one of its squares is on a goal, or as near as can be."""
    land, flies, team = ground(world), bool(stats(world, piece).fly), teams(world)[piece]
    if (found := land.known.get(asked := (goals, shape, flies, team, breaking_in))) is None:
        sheet = land.sheet
        gates = frozenset(place_of(world, gate) for gate in land.gates if breaking_in and hostile(world, piece, gate))
        barred, hard, shut = (
            0 if flies else sheet.meeting(sheet.bits(places), shape)
            for places in (land.barred(team) - gates, land.difficult, gates)
        )
        passable = sheet.fitting(shape) & ~barred
        tolls = {2: passable & hard & ~shut, BREAKING_IN: passable & shut}
        if len(land.known) > MOST_FIELDS:
            land.known.clear()
        found = land.known[asked] = sheet.flood(sheet.meeting(sheet.bits(goals), shape), passable, tolls)
    assert isinstance(found, Mapping)
    return found
