"""`general`'s plan for its army: who holds, who attacks and who is kept back."""

from functools import cached_property

from game.ai import aims
from game.engine.rulebook import Rulebook
from game.engine.standing import ground_to_hold, is_hunted, points, share_left
from game.engine.state import Clock, Objective, Score, fighting, hostile, teams
from game.engine.tactics import Part, Plan
from game.engine.world import GAME, Entity, World

NEVER = 10**6
SPARE = 3.0  # how many such pieces ahead the others must be on the ground for one to be sent elsewhere


class ArmyPlan(Plan):
    def __init__(self, rules: Rulebook, world: World, side: Entity, only: frozenset[Entity] | None = None) -> None:
        self._rules, self._world, self.side, self.only = rules, world, side, only
        clock = world.get(GAME, Clock)
        self.ground, self.rounds_left = ground_to_hold(world), clock.limit - clock.round + 1
        self._team = teams(world)[side]
        self._rivals = sorted({teams(world)[other] for other in fighting(world)} - {self._team})

    @cached_property
    def margin(self) -> float:
        return aims.lead_on(self._rules, self._world, self.side, self.ground)

    @cached_property
    def needs(self) -> tuple[int, int]:
        return self._need(self._team), min(map(self._need, self._rivals), default=NEVER)

    def _need(self, team: Entity) -> int:
        holds = [(entity, goal) for entity, goal in self._world.each(Objective) if goal.kind == "hold"]
        short = (goal.points - dict(self._world.get(entity, Score).points).get(team, 0) for entity, goal in holds)
        return min(short, default=NEVER)

    @cached_property
    def winning(self) -> bool:
        world, (ours, theirs) = self._world, self.needs
        if self.margin and (ours if self.margin > 0 else theirs) <= self.rounds_left:
            return self.margin > 0
        if lasting := [goal.side for _, goal in world.each(Objective) if goal.kind == "survive" and goal.side]:
            return not all(hostile(world, self.side, side) for side in lasting)
        to_come = self.rounds_left * ((self.margin > 0) - (self.margin < 0))
        own = points(world, self._team) + to_come, share_left(world, self._team)
        return all(own > (points(world, rival), share_left(world, rival)) for rival in self._rivals)

    def part(self, piece: Entity) -> Part:
        part = aims.part(self._rules, self._world, self.side, piece, SPARE)
        if part.task != "leave" and is_hunted(self._world, piece):
            return Part("keep back", frozenset())
        return part
