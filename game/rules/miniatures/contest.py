"""How the contest for the ground should stand at the turn's end, and what one unit's share in it is worth."""

from game.board.blocks import blocks, cells_under
from game.engine.standing import staked
from game.engine.state import INCH, Turn, armies, attached_to, fielded, hostile, round_of
from game.engine.tactics import Plan
from game.engine.world import GAME, Entity, World
from game.rules.core.objectives import FIRST_SCORING_ROUND
from game.rules.miniatures import appraisal, contact, purpose
from game.rules.miniatures.components import is_frightened, is_routed, spent

POINT_WORTH = 0.5  # in common units, and more as either side nears its last
HOLDING = 0.12  # of its own worth, whoever leads
LARGE, MOST_EAGER = 20, 4.0  # past so many pieces a side, whoever fills the ground first keeps it, so it hurries
COMING = 0.5  # the chance that a unit which could get on to the ground does
DESPERATE, PATIENT = 4, 7  # the enemy's points to go, or turns to spare, between which caution fades


def is_a_race(world: World, plan: Plan) -> bool:
    """Whether a large army could get on to ground that is still mostly open, if it went first."""
    standing = blocks(world)
    filled = plan.ground.intersection(place for block in standing.values() for place in cells_under(block))
    own = (piece for piece in fielded(world, plan.side) if piece in standing)
    near = any(purpose.is_by(standing[piece], plan.ground, appraisal.stride(world, piece)) for piece in own)
    return len(armies(world)[plan.side]) > LARGE and near and 2 * len(filled) < len(plan.ground)


class Contest:
    def __init__(self, world: World, piece: Entity, plan: Plan) -> None:
        self._world, self._piece, self._plan = world, piece, plan
        self.stake = self._stake(piece)
        self.eagerness = min(MOST_EAGER, max(1.0, len(armies(world)[plan.side]) / LARGE) ** 2) if plan.ground else 1.0
        others = (each for each in blocks(world) if each != piece and not is_routed(world, each)) if plan.ground else ()
        self._lead = sum(
            self._chance(each) * self._stake(each) * (-1 if hostile(world, piece, each) else 1) for each in others
        )
        own = self.stake * purpose.is_on(blocks(world)[piece], plan.ground)
        self.can_wait = self._lead + own > 1e-6 if plan.ground else plan.winning

    def _stake(self, piece: Entity) -> float:
        """With its heroes."""
        world = self._world
        return sum(staked(world, each) for each in (piece, *attached_to(world, piece)))

    def _chance(self, other: Entity) -> float:
        world, block, ground = self._world, blocks(self._world)[other], self._plan.ground
        if purpose.is_on(block, ground):
            return 1.0
        due = world.get(GAME, Turn).waiting if hostile(world, self._piece, other) else not spent(world, other).done
        near = due and purpose.is_by(block, ground, appraisal.stride(world, other) - INCH)
        return COMING if near and not (is_frightened(world, other) or contact.engaged(world, other)) else 0.0

    def holding(self) -> float:
        """The worth of the unit's being on the ground."""
        stakes = [self._stake(each) for each in blocks(self._world)] if self._plan.ground else []
        if not (common := sum(each * each for each in stakes) / (sum(stakes) or 1)):
            return 0.0
        without, with_it = (lead / (abs(lead) + common) for lead in (self._lead, self._lead + self.stake))
        early = 0.5 if round_of(self._world) < FIRST_SCORING_ROUND else 1
        return (
            POINT_WORTH * common * early * (1 + 3 / min(self._plan.needs)) * (with_it - without) + HOLDING * self.stake
        )

    def nerve(self) -> float:
        """How far caution counts: less and less for a side that would not win by waiting."""
        slack = min(self._plan.needs[1], self._plan.rounds_left - DESPERATE)
        return 1.0 if self.can_wait else min(1.0, max(0.0, (slack - DESPERATE) / (PATIENT - DESPERATE)))
