"""How the contest for the ground should stand at the end of this round and of the next, for a forecast."""

from collections.abc import Sequence

from game.engine.standing import staked
from game.engine.state import hostile, round_of
from game.engine.tactics import Plan
from game.engine.world import Entity, World
from game.rules.core.objectives import FIRST_SCORING_ROUND
from game.rules.mass import bodies, pressure, turns
from game.rules.mass.prospects import Force

POINT = 0.45  # the worth of one, in common units, and more as either side nears its last
DOUBT = 0.8  # the lead, in common units, at which a point is three quarters sure
COMING = 0.65  # the chance that a piece which could get on to the ground does


class Contest:
    """Among some pieces, of which the first is the one in question."""

    def __init__(self, world: World, forces: Sequence[Force], plan: Plan) -> None:
        def stake(piece: Entity) -> float:
            worth = staked(world, piece)
            return -worth if hostile(world, forces[0].piece, piece) else worth

        stakes, there = [stake(each.piece) for each in forces], pressure.occupiers(world)
        common = sum(each * each for each in stakes) / (sum(map(abs, stakes)) or 1)
        point = POINT * common * (1 + 4 / min(plan.needs) ** 2) * bool(plan.ground)
        self._points = [point * (round_of(world) + ahead >= FIRST_SCORING_ROUND) for ahead in (0, 1)]
        self._own, self._doubt, named = stakes[0], DOUBT * common or 1.0, {each.piece for each in forces}
        self._others = sum(stake(piece) for piece in there if piece not in named)
        self._shares: list[list[tuple[int, float]]] = [[], []]
        self.box = bodies.box_of(tuple(plan.ground)) if plan.ground else None
        for number, each in enumerate(forces):
            for ahead, shares in enumerate(self._shares) if number and each.creature and self.box else ():
                moves = ahead + turns.is_due(world, each.piece)
                if chance := 1 if each.piece in there else self.chance(each.box, 2 * each.steps * moves):
                    shares.append((number, chance * stakes[number]))

    def chance(self, box: bodies.Box, steps: int) -> float:
        """That a body with so many steps to take gets on to the ground."""
        return COMING if steps and self.box and bodies.apart(box, self.box) <= steps else 0.0

    def worth(self, ahead: int, left: Sequence[float], holding: float) -> float:
        """Of a round's point, with these shares left to each piece and this chance that the first is on the ground."""
        lead = sum([left[number] * stake for number, stake in self._shares[ahead]], self._others)
        lead += left[0] * self._own * holding
        return self._points[ahead] * lead / (abs(lead) + self._doubt)
