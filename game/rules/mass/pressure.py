"""How hard the objectives and the clock press a side to give up the first blow."""

from game.board.field import footprint
from game.engine.standing import ground_to_hold, share_left, staked
from game.engine.state import Clock, Objective, Place, Score, Stake, hostile, teams
from game.engine.world import GAME, Entity, World
from game.rules.mass.ground import holders

PATIENT, DESPERATE = 0.4, 0.7  # shares of the rounds, or of the enemy's points, between which caution fades


def occupiers(world: World) -> list[Entity]:
    held, stakes = holders(world), world.table(Stake)
    return sorted({each for at in ground_to_hold(world) for each in held.get((at, 0), ()) if each in stakes})


def lead(world: World, piece: Entity) -> float:
    """The worth by which its team is ahead on the ground to be held."""
    worths = ((each, staked(world, each)) for each in occupiers(world))
    return round(sum(-worth if hostile(world, piece, each) else worth for each, worth in worths), 6)


def rivals(world: World, piece: Entity) -> frozenset[Place]:
    """The squares of the enemies who keep it from scoring, if it stands on the ground."""
    there = occupiers(world)
    foes = (each for each in there if hostile(world, piece, each)) if piece in there and lead(world, piece) <= 0 else ()
    return frozenset(at for foe in foes for at in footprint(world, foe))


def nerve(world: World, piece: Entity) -> float:
    """How far caution counts: less and less for a side that would lose, or only draw, by waiting."""
    clock, team = world.get(GAME, Clock), teams(world)[piece]
    holds = [(world.get(entity, Score), goal) for entity, goal in world.each(Objective) if goal.kind == "hold"]
    theirs = ((points + 1) / goal.points for score, goal in holds for other, points in score.points if other != team)
    if (gone := max([clock.round / clock.limit, *theirs])) <= PATIENT or _can_wait(world, piece):
        return 1.0
    return max(0.0, (DESPERATE - gone) / (DESPERATE - PATIENT))


def _can_wait(world: World, piece: Entity) -> bool:
    if ground_to_hold(world):
        return lead(world, piece) > 0
    if lasting := [goal.side for goal in world.table(Objective).values() if goal.kind == "survive" and goal.side]:
        return not all(hostile(world, piece, side) for side in lasting)
    shares = {team: share_left(world, team) for team in set(teams(world).values())}
    return shares.pop(teams(world)[piece]) > max(shares.values(), default=0)
