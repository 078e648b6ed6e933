"""`general`'s search: each way that a piece could spend its turn, judged by a forecast of the next two rounds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.board.field import Spread, footprint
from game.engine.orders import Order
from game.engine.state import Attached, Place, Strength, name_of, round_of
from game.engine.tactics import Candidate, Plan, Staff
from game.engine.world import Entity, World
from game.rules.core.objectives import exits
from game.rules.mass import attacks, bodies, checks, movement, options, postures, routes, sequence, strikes, turns
from game.rules.mass.components import Hiding, spent
from game.rules.mass.forecast import Blow, Forecast
from game.rules.mass.manoeuvres import manoeuvres
from game.rules.mass.outlook import LEAVING, Outlook
from game.rules.mass.planning import DETOUR, FAR
from game.rules.mass.prospects import Stand

LARGEST = 80  # squares, past which a body has too many ways to stand
MOST_TIED = 8  # of the pieces that could go, how many are thought of
KEENEST, SCATTERED, CHECKED = 22, 10, 3  # how many stands are forecast, and how many of the best are walked through
ADVANCE, HOLDING, SHELTER, FIDGET = 0.04, 0.06, 0.12, 0.004  # of its worth: a step nearer, the ground, a unit, a move
POWER = 1.5  # what a breath or a spell is worth, beside the losses that it causes
REASONS = {"dodge": "it has nothing to strike, and may be struck", "hide": "no enemy is keen enough to spot it"}
REASONS |= {"attach": "he cannot be picked out among its ranks", "hold": "it has nothing more to gain this turn"}


class MassStaff(Staff):
    def candidates(self, world: World, pieces: Sequence[Entity], plan: Plan) -> Iterator[Candidate]:
        """Great bodies, ambushes and filing through narrows are left to the captain."""
        if not (going := [piece for piece in pieces if not world.has(piece, Attached)]):
            return
        part = plan.part(piece := _first(world, going))
        goals = frozenset() if part.task == "keep back" else sequence.wanted(world, piece, part.places)
        lurks = world.has(piece, Hiding) and part.task == "guard"
        if not (lurks or len(footprint(world, piece)) > LARGEST or _is_stuck(world, piece, goals)):
            yield from Search(world, piece, plan, goals).candidates()


def _first(world: World, going: list[Entity]) -> Entity:
    """Among those tied, whoever has the best blow to strike before it is struck; or else the foremost."""

    def blow(piece: Entity) -> float:
        outlook = Outlook(world, piece)
        return outlook.best_blow(outlook.own.stand)

    return max(sequence.front_first(world, going)[:MOST_TIED], key=blow) if len(going) > 1 else going[0]


def _is_stuck(world: World, piece: Entity, goals: frozenset[Place]) -> bool:
    here, square = footprint(world, piece)[0], ((0, 0),)
    shapes = square if movement.trails(world, piece) else world.get(piece, Spread).offsets, square
    whole, single = (routes.distances(world, piece, goals, shape).get(here, FAR) for shape in shapes)
    return whole > single + DETOUR


class Step(NamedTuple):
    order: Order | None  # None stays
    stand: Stand
    stance: postures.Posture
    pull: float  # what the objectives make of the place
    holding: tuple[float, float]  # its chance to be on the ground at the end of this round, and of the next
    losses: dict[int, float]  # the shares that its action should take
    acts_first: bool = False


class Strike(NamedTuple):
    worth: float
    order: Order
    losses: dict[int, float]


class Search:
    def __init__(self, world: World, piece: Entity, plan: Plan, goals: frozenset[Place]) -> None:
        self.world, self.piece, self.ground = world, piece, plan.ground
        self.forecast = forecast = Forecast(world, piece, plan)
        self.own, self.may_act, self.exits = forecast.own, turns.can_act(world, piece), exits(world, piece)
        self.far = routes.distances(world, piece, goals, ((0, 0),)) if goals else None
        self.urgency = 1 + 2 * round_of(world) / (round_of(world) + plan.rounds_left)
        self.hosts = forecast.friendly_ranks() if sequence.goes_with_units(world, piece) else 0
        self._values: dict[int, float] = {}
        self.staying = self._step(None, self.own.stand, acts=False)
        self._blows = forecast.outlook(self.own.stand, self.staying.stance)
        self._base = forecast.result(self._blows, {}, self.staying.holding)
        self.strike = max(self._strikes(), key=lambda strike: strike.worth, default=None) if self.may_act else None

    def _gain(self, losses: dict[int, float]) -> float:
        return self.forecast.result(self._blows, losses, self.staying.holding) - self._base

    def _strikes(self) -> Iterator[Strike]:
        """What it can do where it stands, by the rules' own odds."""
        world, forecast = self.world, self.forecast
        blows = sorted(forecast.blows_from(self.own.stand, self.staying.stance), key=self._value, reverse=True)
        likely = (forecast.forces[blow[0]].piece for blow in blows)
        near = list(dict.fromkeys((*likely, *checks.targets_near(world, self.piece))))
        orders = [Order("attack", self.piece, target=target) for target in near[:3]]
        for order in orders + [Order("attack", self.piece)] * (len(near) > 1 and len(self.own.squares) > 1):
            rolls = checks.rolls_of(world, order)
            losses = {
                forecast.numbers[target]: attacks.mean_loss([roll for roll in rolls if roll.mark.target == target])
                / world.get(target, Strength).now
                for target in dict.fromkeys(roll.mark.target for roll in rolls)
                if target in forecast.numbers
            }
            if any(losses.values()):
                yield Strike(self._gain(losses), order, losses)
        if power := strikes.best_power(world, self.piece):
            yield Strike(POWER * power[0], power[1], {})

    def _value(self, blow: Blow) -> float:
        """Of a blow, by what the first on that target did to the forecast."""
        target, share = blow[0], self.forecast.share(blow)
        if target not in self._values:
            trial = max(0.2, share)
            self._values[target] = max(self._gain({target: trial}) / trial, 0.3 * self.forecast.worths[target])
        return share * self._values[target]

    def _step(self, order: Order | None, stand: Stand, acts: bool) -> Step:
        (squares, height), own, forecast = stand, self.own, self.forecast
        stance, holds = postures.posture(forecast.land.sheet, squares), not (height or self.ground.isdisjoint(squares))
        steps = [self.far.get(at, FAR) for at in squares] if self.far else [0]
        far = 0 if holds and not min(steps) else (min(steps) + sum(steps) / len(steps)) / 2
        pull = self.urgency * (HOLDING * holds - ADVANCE * far) - FIDGET * bool(order)
        pull += LEAVING * (not self.exits.isdisjoint(squares)) + SHELTER * bool(stance.body & self.hosts)
        blow = max(forecast.blows_from(stand, stance), key=self._value, default=None) if acts else None
        holding = holds, holds or forecast.contest.chance(bodies.box_of(squares), 2 * own.steps)
        return Step(order, stand, stance, pull * own.worth, holding, {blow[0]: forecast.share(blow)} if blow else {})

    def _hope(self, step: Step) -> float:
        return sum(self._value((target, share, share)) for target, share in step.losses.items())

    def _steps(self) -> list[Step]:
        """The most promising, and a scattering of the rest. It acts before it moves if it could do no better after."""
        steps = [self.staying]
        for order, stand in manoeuvres(self.world, self.own, self.may_act):
            steps.append(self._step(order, stand, self.may_act and order.verb != "dash"))
        for index, step in enumerate(steps):
            dashes = step.order and step.order.verb == "dash"
            if self.strike and not dashes and (not step.order or self._hope(step) < 1.05 * self.strike.worth):
                steps[index] = step._replace(losses=self.strike.losses, acts_first=True)
        ranked = sorted(steps[1:], key=lambda step: -step.pull - self._hope(step))
        rest = ranked[KEENEST:]
        return [steps[0], *ranked[:KEENEST], *rest[:: 1 + len(rest) // SCATTERED]]

    def _left(self, step: Step) -> list[int]:
        """The enemies whose touch it would have left, and who could strike at it for that."""
        before, after = (self.forecast.touching(each.stance, each.stand[1]) for each in (self.staying, step))
        gone = (number for number in before if number not in after)
        return [number for number in gone if not spent(self.world, self.forecast.forces[number].piece).reacted]

    def _worth(self, step: Step, left: list[int]) -> float:
        forecast = self.forecast
        toll = min(1.0, sum(map(forecast.parting_blow, left)))
        losses = step.losses if step.acts_first else {each: loss * (1 - toll) for each, loss in step.losses.items()}
        blows = forecast.outlook(step.stand, step.stance, sheltered=bool(step.stance.body & self.hosts))
        power = self.strike.worth if self.strike and step.acts_first and not step.losses else 0
        return forecast.result(blows, losses | {0: toll}, step.holding) + step.pull + power

    def candidates(self) -> Iterator[Candidate]:
        world, steps, numbers = self.world, self._steps(), self.forecast.numbers
        ranked = sorted(steps, key=lambda step: -self._worth(step, self._left(step))) if len(steps) > 1 else steps
        for step in ranked[:CHECKED]:
            provoked = options.provokes(world, step.order) if step.order else []
            worth = self._worth(step, [numbers[foe] for foe in provoked if foe in numbers])
            if self.strike and step.acts_first:
                yield Candidate(self.strike.order, worth, self._why_strike(self.strike))
            elif step.order:
                yield Candidate(step.order, worth, self._why_move(step))
            else:
                order = sequence.joining(world, self.piece) or sequence.last_order(world, self.piece)
                yield Candidate(order, worth, REASONS.get(order.verb, ""))

    def _why_strike(self, strike: Strike) -> str:
        if strike.order.verb == "use":
            return "no other use of its action does as much"
        return "" if strike.order.target else "each square then strikes where it kills most"

    def _why_move(self, step: Step) -> str:
        for target in step.losses:
            name = name_of(self.world, self.forecast.forces[target].piece)
            return f"it should then strike {name}" + " to more effect" * bool(self.strike)
        if step.stance.body & self.hosts:
            return "he can join a unit there"
        if step.holding[0] and not self.staying.holding[0]:
            return "it will count toward holding the marked ground"
        return "it should fare better there in the next two rounds" if step.pull <= self.staying.pull else ""
