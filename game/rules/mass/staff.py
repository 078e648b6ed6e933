"""`general`'s search: each way that a piece could spend its turn, judged by a forecast of the next two rounds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.board.field import Spread, footprint
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import CARDINALS, Attached, Place, Strength, round_of
from game.engine.tactics import Candidate, Plan, Staff
from game.engine.world import Entity, World
from game.rules.core.objectives import exits
from game.rules.mass import (
    attacks,
    bodies,
    checks,
    movement,
    options,
    postures,
    routes,
    sequence,
    strikes,
    turns,
)
from game.rules.mass.components import Hiding, spent
from game.rules.mass.forecast import JUDGEMENT, Blow, Forecast
from game.rules.mass.ground import why_no_room
from game.rules.mass.planning import FAR
from game.rules.mass.prospects import Stand

LARGEST = 80  # squares, past which a body has too many ways to stand
KEENEST, SCATTERED, CHECKED = 22, 10, 3  # how many stands are forecast, and how many of the best are walked through
DETOUR, LEAVING, FIDGET = 5, 9, 0.004


class Step(NamedTuple):
    order: Order | None  # None stays
    stand: Stand
    stance: postures.Posture
    pull: float  # what the objectives make of the place
    holding: tuple[float, float]
    losses: dict[int, float]  # that its action should cause
    acts_first: bool


class MassStaff(Staff):
    def candidates(self, world: World, pieces: Sequence[Entity], plan: Plan) -> Iterator[Candidate]:
        if not (going := [piece for piece in pieces if not world.has(piece, Attached)]):
            return
        piece = sequence.foremost(world, going)
        part = plan.part(piece)
        if len(footprint(world, piece)) > LARGEST or (world.has(piece, Hiding) and part.task == "guard"):
            return
        goals = frozenset() if part.task == "keep back" else sequence.wanted(world, piece, part.places)
        if not _is_stuck(world, piece, goals):
            yield from Search(world, piece, plan, goals).candidates()


def _is_stuck(world: World, piece: Entity, goals: frozenset[Place]) -> bool:
    """Whether it must file through somewhere, which is the captain's business."""
    here = footprint(world, piece)[0]
    shapes = ((0, 0),) if movement.trails(world, piece) else world.get(piece, Spread).offsets, ((0, 0),)
    whole, single = (routes.distances(world, piece, goals, shape).get(here, FAR) for shape in shapes)
    return whole > single + DETOUR


class Search:
    def __init__(self, world: World, piece: Entity, plan: Plan, goals: frozenset[Place]) -> None:
        self.world, self.piece, self.plan = world, piece, plan
        self.forecast = forecast = Forecast(world, piece, plan)
        self.own, self.may_act = forecast.own, turns.can_act(world, piece)
        self.far = routes.distances(world, piece, goals, ((0, 0),)) if goals else None
        self.exits, self.zone = exits(world, piece), bodies.box_of(tuple(plan.ground)) if plan.ground else None
        self.urgency = 1 + 2 * round_of(world) / (round_of(world) + plan.rounds_left)
        self.hosts = 0
        if sequence.goes_with_units(world, piece):
            for number, each in enumerate(forecast.forces):
                if not (number in forecast.foes or each.alone or each.height):
                    self.hosts |= forecast.stances[number].body
        self.staying = self._step(None, self.own.stand, False)
        self.blows = forecast.outlook(self.own.stand, self.staying.stance)
        self._base = forecast.result(self.blows, {}, self.staying.holding)
        self._values: dict[int, float] = {}
        self.strike = max(self._strikes(), key=lambda found: found[0], default=None) if self.may_act else None

    def _strikes(self) -> Iterator[tuple[float, Order, dict[int, float]]]:
        """What it can do where it stands, by the rules' own odds."""
        world, forecast = self.world, self.forecast
        blows = forecast.blows_from(self.own.stand, self.staying.stance, self.own.box)
        near = [forecast.forces[blow[0]].piece for blow in sorted(blows, key=self._value, reverse=True)]
        aimed = [Order("attack", self.piece, target=target) for target in list(dict.fromkeys(near))[:2]]
        aimed += [Order("attack", self.piece)] * (len(set(near)) > 1 and len(self.own.squares) > 1)
        for order in aimed:
            rolls, losses, beyond = checks.rolls_of(world, order), {}, 0.0
            for target in dict.fromkeys(roll.mark.target for roll in rolls):
                loss = attacks.mean_loss([roll for roll in rolls if roll.mark.target == target])
                if target in forecast.numbers:
                    losses[forecast.numbers[target]] = loss / world.get(target, Strength).now
            if losses:
                yield forecast.result(self.blows, losses, self.staying.holding) - self._base + beyond, order, losses
        if power := strikes.best_power(world, self.piece):
            yield 1.3 * power[0], power[1], {}

    def _value(self, blow: Blow) -> float:
        """Of a blow, by what a like one does to the forecast."""
        target, share = blow[0], self.forecast.share(blow)
        if target not in self._values:
            trial = max(0.2, share)
            gain = self.forecast.result(self.blows, {target: trial}, self.staying.holding) - self._base
            self._values[target] = max(gain / trial, 0.3 * self.forecast.worths[target])
        return share * self._values[target]

    def _step(self, order: Order | None, stand: Stand, acts: bool) -> Step:
        (squares, height), own, forecast = stand, self.own, self.forecast
        stance, box = postures.posture(forecast.land.sheet, squares), bodies.box_of(squares)
        holds = not height and not self.plan.ground.isdisjoint(squares)
        near = bool(self.zone) and bodies.apart(box, self.zone or box) <= 2 * own.steps
        steps = [self.far.get(at, FAR) for at in squares] if self.far else [0]
        far = (min(steps) + sum(steps) / len(steps)) / 2 * (not holds or min(steps) > 0)
        pull = self.urgency * (JUDGEMENT.holding * holds - JUDGEMENT.advance * far) - FIDGET * bool(order)
        pull += LEAVING * (not self.exits.isdisjoint(squares)) + JUDGEMENT.shelter * bool(stance.body & self.hosts)
        blow = max(forecast.blows_from(stand, stance, box), key=self._value, default=None) if acts else None
        losses = {blow[0]: forecast.share(blow)} if blow else {}
        return Step(order, stand, stance, pull * own.worth, (holds, holds or JUDGEMENT.coming * near), losses, False)

    def _moves(self) -> Iterator[tuple[Order, Stand]]:
        world, piece, own, walked = self.world, self.piece, self.own, set[object]()
        flying = bool(own.creature and own.creature.fly and (own.height or own.creature.fly > own.creature.speed))
        for dashing in (False, True) if self.may_act else (False,):
            if objection(checks.check_can_move, world, piece, flying, dashing):
                continue
            ways, verb = (
                movement.reach(world, piece, flying, dashing),
                "dash" if dashing else "fly" if flying else "move",
            )
            trails = movement.trails(world, piece)
            for end in [end for end in ways.ends if end[1] <= max(2, own.height - 1) and end not in walked]:
                walked.add(end)
                squares = (
                    movement.body_after(world, piece, ways.path(end)) if trails else footprint(world, piece, end[0])
                )
                yield Order(verb, piece, places=(end[0],), number=end[1] if flying else None), (squares, end[1])

    def _formings(self) -> Iterator[tuple[Order, Stand]]:
        world, piece, own = self.world, self.piece, self.own
        if len(own.squares) < 2 or spent(world, piece).steps or objection(checks.check_can_form, world, piece):
            return
        seen = {frozenset(own.squares)}
        for formation in postures.FORMATIONS:
            for facing in CARDINALS:
                shape = bodies.offsets(formation, facing, len(own.squares))
                for x, y in postures.pivots(own.squares):
                    squares = tuple([(x + dx, y + dy) for dx, dy in shape])
                    if frozenset(squares) not in seen and not why_no_room(world, piece, squares, own.height):
                        seen.add(frozenset(squares))
                        yield Order("form", piece, formation, facing=facing, places=((x, y),)), (squares, own.height)

    def _promise(self, step: Step) -> float:
        return step.pull + sum(self._value((target, share, share)) for target, share in step.losses.items())

    def _steps(self) -> list[Step]:
        """The most promising, and a scattering of the rest. It acts before it moves if it could do no better after."""
        used = spent(self.world, self.piece)
        ways = [*self._moves(), *self._formings()] if (not used.steps or used.acted) and not used.dashed else []
        steps = [self._step(order, stand, self.may_act and order.verb != "dash") for order, stand in ways]
        steps = [self.staying, *steps]
        if self.strike:
            steps = [
                step._replace(losses=self.strike[2], acts_first=True)
                if not (step.order and step.order.verb == "dash")
                and self._promise(step) - step.pull < 1.05 * self.strike[0]
                else step
                for step in steps
            ]
        ranked = sorted(steps[1:], key=self._promise, reverse=True)
        rest = ranked[KEENEST:]
        return [steps[0], *ranked[:KEENEST], *rest[:: 1 + len(rest) // SCATTERED]]

    def _left(self, step: Step) -> list[int]:
        """The enemies whose touch it would have left."""
        forecast, here = self.forecast, self.staying
        touching = (
            number
            for number in forecast.foes
            if forecast.stances[number].body & here.stance.halo
            and abs(forecast.forces[number].height - here.stand[1]) <= 1
        )
        return [
            number
            for number in touching
            if forecast.forces[number].creature
            and not spent(self.world, forecast.forces[number].piece).reacted
            and not (
                forecast.stances[number].body & step.stance.halo
                and abs(forecast.forces[number].height - step.stand[1]) <= 1
            )
        ]

    def _worth(self, step: Step, left: list[int]) -> float:
        forecast = self.forecast
        toll = min(1.0, sum(map(forecast.parting_blow, left)))
        losses = step.losses if step.acts_first else {each: loss * (1 - toll) for each, loss in step.losses.items()}
        blows = forecast.outlook(step.stand, step.stance, bool(step.stance.body & self.hosts))
        power = self.strike[0] if self.strike and step.acts_first and not step.losses else 0
        return forecast.result(blows, losses | {0: toll}, step.holding) + step.pull + power

    def candidates(self) -> Iterator[Candidate]:
        steps = self._steps()
        ranked = sorted(steps, key=lambda step: -self._worth(step, self._left(step))) if len(steps) > 1 else steps
        for step in ranked[:CHECKED]:
            provoked = options.provokes(self.world, step.order) if step.order else []
            worth = self._worth(step, [self.forecast.numbers[foe] for foe in provoked if foe in self.forecast.numbers])
            if self.strike and step.acts_first:
                yield Candidate(self.strike[1], worth)
            elif step.order:
                yield Candidate(step.order, worth)
            else:
                yield Candidate(
                    sequence.joining(self.world, self.piece) or sequence.last_order(self.world, self.piece), worth
                )
