"""`general`'s play in the field: where a commander's points go, where he fights in person, and when he waits."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.board.field import board, units_at
from game.engine.errors import objection
from game.engine.orders import END, Order
from game.engine.state import Attached, Direction, Place, Position, attached_to, hostile, is_hero, name_of, place_of
from game.engine.tactics import Candidate, Plan, Staff
from game.engine.world import GAME, Entity, World
from game.rules.platoon import actions, checks, command, legality, siege_staff, spells
from game.rules.platoon.components import Fleeing, Troops
from game.rules.platoon.condition import activation, is_disordered
from game.rules.platoon.facing import facing_of, toward
from game.rules.platoon.foresight import Foresight, of_steadying, will_fight
from game.rules.platoon.siege.parts import Assault
from game.rules.platoon.tactics import PlatoonTactics, is_besieging

# What each consideration is worth, in points.
LEAST_GAIN = 0.03  # that is worth an activation
OUT_OF_RADIUS = 0.2  # for each unit that a commander leaves beyond it
ALONE, RISK = 0.1, 0.2  # for a commander who stands by himself, and for each point that he should then lose
LOYALTY = 0.3  # for staying with his own unit


class Call(NamedTuple):
    """A unit's claim on its commander's points."""

    unit: Entity
    order: Order
    gain: float
    cost: int


class PlatoonStaff(Staff):
    def __init__(self, tactics: PlatoonTactics) -> None:
        self._tactics = tactics

    def candidates(self, world: World, pieces: Sequence[Entity], plan: Plan) -> Iterable[Candidate]:
        if any(not world.has(piece, Troops) or is_besieging(world, piece) for piece in pieces):
            return siege_staff.candidates(world, self._tactics, plan, pieces) if world.has(GAME, Assault) else ()
        return [_Phase(world, self._tactics, plan, pieces).next()]

    def closings(self, world: World, plan: Plan) -> Iterable[Candidate]:
        """A commander with nobody in front of him is not counted as ready, but may still ride."""
        return self.candidates(world, (), plan)


class _Phase:
    def __init__(self, world: World, tactics: PlatoonTactics, plan: Plan, pieces: Sequence[Entity]) -> None:
        self.world, self.tactics, self.plan, self.pieces = world, tactics, plan, pieces
        self.active, self.now = actions.active(world), command.phase(world)
        self.heroes = [piece for piece in pieces if is_hero(world, piece) and piece != self.active]
        self.units = [piece for piece in pieces if not is_hero(world, piece) and piece != self.active]
        self._sights: dict[Entity, Foresight] = {}

    def next(self) -> Candidate:
        world, tactics = self.world, self.tactics
        if self.active and self.active in self.pieces and (order := self._follow_up(self.active)):
            return Candidate(order)
        if checks.bound_to_attack(world):
            return Candidate(END)
        for hero in self.heroes:  # a fighter goes straight after his unit, and a caster looks first at the start
            host = world.find(hero, Attached)
            follows = host and activation(world, host.unit).begun and not self._may_ride(hero)
            if follows and (order := tactics.cast(world, hero) or self._strike(hero)):
                return Candidate(order)
            if not self.now.begun and (order := tactics.cast(world, hero)):
                return Candidate(order)
        calls = self._calls()
        if self._waits(calls):
            return Candidate(Order("delay"), reason="no melee offers yet, so let the enemy move first")
        call = calls[0] if calls else None
        if (call is None or self.now.leader in attached_to(world, call.unit)) and (ride := self._ride(call)):
            return ride
        if call:
            casters = (hero for hero in attached_to(world, call.unit) if hero in self.heroes)  # a move would stop them
            spell = next(filter(None, (tactics.cast(world, hero) for hero in casters)), None)
            return Candidate(spell) if spell else Candidate(call.order, reason=self._reason(call))
        for hero in self.heroes:
            if order := tactics.cast(world, hero) or self._strike(hero):
                return Candidate(order)
            if order := tactics.shelter(world, hero):
                return Candidate(order, reason="a hero is safer with a unit")
        return Candidate(END)

    def _sight(self, piece: Entity) -> Foresight:
        if piece not in self._sights:
            goals = self.plan.part(piece).places
            far = self.tactics.distances(self.world, piece, goals) if goals else {}
            self._sights[piece] = Foresight(self.world, piece, far, self.plan)
        return self._sights[piece]

    def _follow_up(self, piece: Entity) -> Order | None:
        """The action of a piece that has marched."""
        world = self.world
        if is_hero(world, piece):
            return self._strike(piece)
        if objection(checks.check_can_fight, world, piece, "attack"):
            return None
        return self._sight(piece).action_at(place_of(world, piece), facing_of(world, piece))[1]

    def _strike(self, hero: Entity) -> Order | None:
        world = self.world
        barred = spells.steerable(world, hero) or objection(checks.check_can_fight, world, hero, "attack")
        if barred or not will_fight(world, hero):
            return None
        target = self._sight(hero).striking(hero, place_of(world, hero), facing_of(world, hero))[1]
        return Order("attack", hero, target=target) if target else self.tactics.strike(world, hero)

    def _calls(self) -> list[Call]:
        """Those that gain most for their points: the front first, and the commander's own unit last."""
        world, calls, chosen, left = self.world, [], [], self.now.points
        for unit in self.units:
            sight = self._sight(unit)
            worth, order = sight.search()
            worth += of_steadying(world, unit)
            if order and (gain := worth - sight.idle()) > LEAST_GAIN:
                calls.append(Call(unit, order, gain, command.cost(world, unit)))
        for call in sorted(calls, key=lambda call: -call.gain / call.cost):
            if call.cost <= left:
                left -= call.cost
                chosen.append(call)

        def turn(call: Call) -> tuple[bool, int]:
            sight = self._sight(call.unit)
            gap = board(world).distance(sight.here, place_of(world, sight.enemies[0])) if sight.enemies else 0
            return self.now.leader in attached_to(world, call.unit), gap

        return sorted(chosen, key=turn)

    def _waits(self, calls: Sequence[Call]) -> bool:
        """Whether to delay: going last in one round and early in the next, it gets the first blow."""
        world, now = self.world, self.now
        if not calls or self.plan.only is not None or objection(legality.check_delay, world):
            return False
        rivals = (each for each in now.order[now.index :] if hostile(world, self.plan.side, each))
        contact = self._sight(calls[0].unit).enemy.beside
        melee = any(at in contact for call in calls for at in (place_of(world, call.unit), *call.order.places))
        return not melee and any(each not in now.delayed for each in rivals)

    def _may_ride(self, hero: Entity) -> bool:
        world, only = self.world, self.plan.only
        if hero != self.now.leader or (only is not None and hero not in only):
            return False
        return not (
            objection(checks.check_can_act, world, hero)
            or is_besieging(world, hero)
            or objection(checks.check_can_move, world, hero, "march")
        )

    def _ride(self, call: Call | None) -> Candidate | None:
        """The commander's move to where he can strike a better blow than with his own unit, whose call this is."""
        world, hero = self.world, self.now.leader
        if not (self._may_ride(hero) and will_fight(world, hero)):
            return None
        sight, field, radius = self._sight(hero), board(world), command.radius(world, hero)
        division = [place_of(world, unit) for unit in command.division(world, hero) if world.has(unit, Position)]

        def worth(place: Place, facing: Direction, alone: bool) -> float:
            beyond = sum(field.distance(place, at) > radius for at in division)
            risk = ALONE + RISK * sight.danger(place, facing) if alone else 0
            return sight.striking(hero, place, facing)[0] - OUT_OF_RADIUS * beyond - risk

        stay = self._end_of(call) if call else (sight.here, sight.facing)
        best, chosen = worth(*stay, alone=not world.has(hero, Attached)) + LOYALTY, None
        for place, facing in self._stations(hero):
            target = sight.striking(hero, place, facing)[1]
            if target and (each := worth(place, facing, alone=place not in units_at(world))) > best:
                order = Order("march", hero, places=(place,), facing=facing)
                best, chosen = each, Candidate(order, reason=f"he can strike {name_of(world, target)} from there")
        return chosen

    def _stations(self, hero: Entity) -> Iterator[tuple[Place, Direction]]:
        """Where he could march to be next to an enemy: with another unit, facing as it does, or by himself."""
        world, sight, units = self.world, self._sight(hero), units_at(self.world)
        for place in checks.destinations(world, hero, "march"):
            if place in sight.enemy.beside and not (place == sight.here and place in units):
                facings = [facing_of(world, units[place])] if place in units else sight.facings(place)
                yield from ((place, facing) for facing in facings if (place, facing) != (sight.here, sight.facing))

    def _end_of(self, call: Call) -> tuple[Place, Direction]:
        order, sight = call.order, self._sight(call.unit)
        if order.verb == "charge":
            return order.places[0], toward(order.places[0], place_of(self.world, order.target or ""))
        return order.places[0] if order.places else sight.here, order.facing or sight.facing

    def _reason(self, call: Call) -> str:
        """If there is more to the order than the odds or the plan."""
        world, verb = self.world, call.order.verb
        if world.has(call.unit, Fleeing):
            return "any order stops its flight"
        if verb == "disengage":
            return "that takes it out of the enemy's front"
        if verb == "march" and (then := self._sight(call.unit).action_at(*self._end_of(call))[1]) and then.target:
            return f"it can {then.verb} {name_of(world, then.target)} from there"
        return "any order clears its disorder" if verb == "hold" and is_disordered(world, call.unit) else ""
