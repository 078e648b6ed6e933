"""`general`'s search on the table: the places that a unit could take, the best first, until it finds a way to one."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from game.board.blocks import CELL, Block, bearing, cell_of, middle_of
from game.engine.agenda import Question
from game.engine.orders import PASS, Order
from game.engine.standing import is_hunted
from game.engine.state import INCH, Place, is_hero, name_of, place_of
from game.engine.tactics import Candidate, Plan, Staff
from game.engine.world import Entity, World
from game.rules.miniatures import leading, movement, orders, purpose, routes, turns
from game.rules.miniatures.clash import duelling, meeting
from game.rules.miniatures.clash.state import is_on
from game.rules.miniatures.components import MELEE, is_routed, spent
from game.rules.miniatures.contest import Contest, is_a_race
from game.rules.miniatures.forecast import Blow, Force, Forecast
from game.rules.miniatures.manoeuvres import Manoeuvres
from game.rules.miniatures.marching import LEAST_STEP, March
from game.rules.miniatures.routes import Track

TARGETS, TRIED = 4, 6  # how many enemies it thinks of charging, and to how many places it looks for a way
ADVANCE, FIDGET, THRIFT = 0.009, 0.004, 0.001  # of its worth: an inch nearer the goal, moving at all, an inch moved
STRAIGHT = 0.5  # the share of its points that a step must bring it nearer, not to be a detour
BOWS = 0.5, 1.8  # how keen a shooter is to advance, and how much it minds harm
REASONS = {
    "attach": "he cannot be picked as a target among its ranks",
    "detach": "he can do more elsewhere",
    "rally": "if he succeeds, it has a save to be steady again",
    "cast": "it does more harm than a blow of his would",
    "hold": "it has nothing more to gain this turn",
}


class TableStaff(Staff):
    def candidates(self, world: World, pieces: Sequence[Entity], plan: Plan) -> Iterator[Candidate]:
        if is_on(world):
            yield duelling.candidate(world)
        else:
            chosen = leading.in_turn(world, pieces, partial(_activate, world, plan))
            yield chosen._replace(reason=chosen.reason or REASONS.get(chosen.order.verb, ""))

    def answers(self, world: World, question: Question, plan: Plan) -> Iterator[Candidate]:
        if question.kind == "initiative" and plan.ground and is_a_race(world, plan):
            yield Candidate(turns.FIRST, reason="whoever fills the marked ground first is hard to shift")
        elif question.kind == "initiative" and plan.ground:
            yield Candidate(turns.SECOND, reason="you then have the last move before the ground is scored")
        elif question.kind == "bring":
            yield Candidate(question.options[0], reason="followers deal most of the blows in a clash")
        elif question.kind == "clash":
            yield Candidate(PASS if question.optional else meeting.PLAY, reason="he can then choose when to dodge")


def _activate(world: World, plan: Plan, piece: Entity) -> Candidate | None:
    """Heroes, walls, flight and long marches are left to the captain's drill."""
    drill = leading.Activation(world, piece, lambda each: plan.part(each).places)
    plain = is_hero(world, piece) or is_routed(world, piece) or is_hunted(world, piece)
    if plain or drill.objectives("exit") or drill.is_posted or any(routes.barriers(world, piece)):
        return drill.candidate()
    used = drill.used
    if used.maneuver and (
        drill.left < INCH or (drill.engaged and not (used.disengaged or orders.nimbly(world, piece)))
    ):
        return None
    search = Search(world, piece, plan)
    if search.is_far():
        return drill.candidate()
    if chosen := search.best():
        return chosen
    return Candidate(order) if (order := drill.strike()) else None


class Pose(NamedTuple):
    worth: float
    block: Block
    track: Track | None
    blow: Blow | None
    harm: float
    holds: bool
    leaves: list[Force]


class Marched(NamedTuple):
    track: Track
    far: float  # what it counts as leaving between the unit and its goal
    detours: bool  # if so nothing is hoped of other steps, lest they lead back into the pocket that it has left


class Search:
    def __init__(self, world: World, piece: Entity, plan: Plan) -> None:
        self.world, self.piece, self.ground, self.used = world, piece, plan.ground, spent(world, piece)
        self.forecast, self.contest = Forecast(world, piece, plan.ground), Contest(world, piece, plan)
        self.own, self.block = self.forecast.own, self.forecast.own.block
        self.gaps = self.forecast.gaps(self.block)
        self.engaged = any(gap <= MELEE for _, gap in self.gaps)
        self.slips = self.used.disengaged or orders.nimbly(world, piece)
        self.strike = None if self.used.maneuver else self.forecast.blow(self.block, self.gaps)
        self.goals = self._rivals() or plan.part(piece).places
        self.marks = sorted(map(middle_of, sorted(self.goals)), key=partial(math.dist, self.block.centre))[:8]
        keenness, wariness = BOWS if self.own.range else (self.contest.eagerness, 1 / self.contest.eagerness)
        self.advance, self.caution = ADVANCE * keenness * self.contest.stake / INCH, wariness * self.contest.nerve()
        self.holding = self.contest.holding() * self.contest.eagerness

    @cached_property
    def moves(self) -> Manoeuvres:
        return Manoeuvres(self.world, self.piece)

    def _rivals(self) -> frozenset[Place]:
        """Where the enemies are who outweigh it on the ground that it stands on."""
        losing = self.own.holds and not (self.contest.can_wait or self.own.range)
        return frozenset(place_of(self.world, foe.piece) for foe in self.forecast.foes if losing and foe.holds)

    def is_far(self) -> bool:
        """Whether neither enemy nor ground can matter yet, or it has a long way round to its goal."""
        own, block = self.own, self.block
        if self.engaged or self.strike or own.holds or not self.marks:
            return False
        round_about = routes.distances(self.world, self.piece, self.goals).get(cell_of(block.centre), 0) * INCH
        if round_about > 2 * math.dist(block.centre, self.marks[0]) + 2 * CELL:
            return True
        near = any(gap <= own.stride + max(foe.reach, own.range) for foe, gap in self.gaps)
        return not (near or (self.ground and purpose.is_by(block, self.ground, own.stride)))

    def _remoteness(self, block: Block) -> float:
        return min(map(block.hull.distance_to, self.marks), default=0)

    def _pose(self, block: Block, track: Track | None = None) -> Pose:
        forecast, gaps = self.forecast, self.forecast.gaps(block)
        leaves = [foe for (foe, gap), (_, now) in zip(gaps, self.gaps, strict=True) if now <= MELEE < gap]
        blow, harm = None if self.used.maneuver else forecast.blow(block, gaps), forecast.harm(block, gaps)
        holds = bool(self.ground) and purpose.is_by(block, self.ground, CELL) and purpose.is_on(block, self.ground)
        effort = (FIDGET + THRIFT * math.dist(block.centre, self.block.centre) / INCH) * (block != self.block)
        far, march = self._remoteness(block), self.march
        detours = march and march.detours
        if march and block == march.track[-1]:
            far = march.far
        elif detours:
            far = max(far, self._remoteness(self.block))
        worth = (
            max(_worth(blow), _worth(self.strike))
            + (0 if detours and not blow else forecast.promise(block, gaps))
            + self.holding * holds
            - self.caution * harm
            - (0 if self.slips else sum(map(forecast.parting_blow, leaves)))
            - self.advance * far
            - self.contest.stake * effort
        )
        return Pose(worth, block, track, blow, harm, holds, leaves)

    def _poses(self) -> Iterator[Pose]:
        block, seen, own, moves = self.block, {self.block}, self.own, self.moves
        nearest = sorted(self.gaps, key=lambda entry: entry[1])
        tracks = chain(
            [self.march.track] if self.march else [],
            moves.slides(bearing(block.centre, self.marks[0]) if self.marks else block.heading),
            moves.turns([foe.block for foe, _ in nearest[:2]]),
            (track for track in moves.widenings() if self.engaged or purpose.is_on(track[-1], self.ground)),
        )
        targets = [] if own.range or self.used.maneuver else [foe for foe, gap in nearest if gap <= moves.left + MELEE]
        middle = middle_of(sorted(self.ground)[len(self.ground) // 2]) if self.ground else None
        goals = chain(
            *(moves.charges(foe.block, middle) for foe in targets[:TARGETS]),
            moves.toeholds(self.ground) if self.ground and not own.holds else (),
        )
        for end, track in chain(((track[-1], track) for track in tracks), ((goal, None) for goal in goals)):
            if end not in seen:
                seen.add(end)
                yield self._pose(end, track)

    @cached_property
    def march(self) -> Marched | None:
        """The captain's next step round what is in the way, which counts as progress wherever it leads."""
        moves = self.moves
        if not self.goals or self.engaged or self.own.holds or self.own.frightened or moves.left < LEAST_STEP:
            return None
        if not (order := March(self.world, self.piece, self.goals).order(moves.around, moves.left)):
            return None
        track, price = movement.track_of(self.world, order), movement.check(self.world, order)
        here, there = self._remoteness(self.block), self._remoteness(track[-1])
        promised = max(0, here - STRAIGHT * price)
        return Marched(track, min(there, promised), there > promised + 1)

    def best(self) -> Candidate | None:
        """It strikes before it moves if it could do no better after."""
        staying, moves, tried = self._pose(self.block), self.moves, 0
        better = [pose for pose in self._poses() if pose.worth > staying.worth] if moves.left >= LEAST_STEP else []
        for pose in sorted(better, key=lambda pose: -pose.worth):
            if not pose.track and (tried := tried + 1) > TRIED:
                continue
            if order := moves.first_order(pose.block, pose.track, bool(pose.leaves)):
                if self.strike and self.strike.worth >= _worth(pose.blow):
                    break
                if pose.leaves and self.slips and not self.used.disengaged:
                    return Candidate(Order("disengage", self.piece), reason="it can then leave without a free attack")
                return Candidate(order, reason=self._reason(staying, pose))
        if not self.strike:
            return None
        order = Order("shoot" if self.strike.shot else "attack", self.piece, target=self.strike.target)
        return Candidate(order, reason="they are wedged, so it has advantage" if self.strike.wedged else "")

    def _reason(self, staying: Pose, pose: Pose) -> str:
        if blow := pose.blow:
            deed = "wedge" if blow.wedged else "shoot at" if blow.shot else "strike"
            return f"it can then {deed} {name_of(self.world, blow.target)}" + " to more effect" * bool(staying.blow)
        if pose.holds and not staying.holds:
            return "it will count toward holding the marked ground"
        if pose.block.width > self.block.width:
            return "more of its stands will be able to strike"
        return "the enemy can do less harm if it stands so" if pose.harm < staying.harm else ""


def _worth(blow: Blow | None) -> float:
    return blow.worth if blow else 0.0
