"""How to play this rulebook well: whom to activate next, what heroes do, and how to answer."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, lru_cache, partial

from game.board.field import board, units_at
from game.board.hexes import distance
from game.board.paths import CostsTo
from game.engine.agenda import Question
from game.engine.errors import objection
from game.engine.orders import PASS, Order
from game.engine.state import (
    Attached,
    Objective,
    Place,
    Portal,
    Strength,
    Turn,
    attached_to,
    foes,
    hostile,
    is_hero,
    place_of,
    story_of,
)
from game.engine.tactics import OrderTactics, Staff
from game.engine.world import GAME, Entity, World
from game.rules.platoon import actions, checks, command, spellcraft, spells, strikes, worths
from game.rules.platoon.components import Fleeing, Hero, Troops
from game.rules.platoon.condition import activation, at_half, flies, is_disordered, is_inert, stats
from game.rules.platoon.facing import facing_of
from game.rules.platoon.ground import ground_for
from game.rules.platoon.planning import Planner
from game.rules.platoon.presence import enemy_of
from game.rules.platoon.siege import battering, forts
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Assault, Engine
from game.rules.platoon.siegecraft import attack, defence, routes
from game.rules.platoon.siegecraft.weighing import Duty, Weighing

MOST_FIELDS = 24  # of distances, kept for one state of the ground


class PlatoonTactics(OrderTactics):
    def staff(self) -> Staff:
        from game.rules.platoon.staff import PlatoonStaff  # which builds on these

        return PlatoonStaff(self)

    def answer(self, world: World, question: Question) -> Order:
        piece, place = question.piece or "", question.places[0]
        if question.kind == "advance" and (world.has(GAME, Assault) or story_of(world, piece)):
            return PASS if _holds_walls(world, piece) or is_hero(world, piece) else question.options[0]
        held = {at for goal in world.table(Objective).values() for at in goal.at}
        here, enemy = place_of(world, piece), enemy_of(world, piece)
        if question.kind == "withdraw":
            return (
                PASS
                if here in held and place not in held and world.get(piece, Strength).now > 4
                else question.options[0]
            )
        exposed = len(enemy.beside.get(place, ())) > len(enemy.beside.get(here, ())) + 1 or place in enemy.threatened
        return question.options[0] if place in held or not (exposed or here in held or is_hero(world, piece)) else PASS

    def matchup(self, world: World, order: Order) -> Hashable:
        piece, target = order.piece or "", order.target or ""
        if order.verb in ("use", "push") or battering.is_fort(world, target):
            return order, place_of(world, piece), world.find(target, Strength), world.find(target, Portal)
        state = (
            world.get(target, Strength),
            stats(world, target),
            worths.nerve_of(world, target),
            is_disordered(world, target),
        )
        if order.verb == "charge":
            return (
                order.verb,
                strikes.strike(world, piece, target, "charge", checks.charge_end(world, order)[0]),
                *state,
            )
        kind: strikes.Kind = (
            "missile" if order.verb == "shoot" else "charge" if checks.mode_of(world, piece) == "charge" else "melee"
        )
        return (
            order.name,
            strikes.strike(world, piece, target, kind, place_of(world, piece)),
            stats(world, piece),
            world.find(piece, Engine),
            *state,
        )

    def distances(
        self, world: World, piece: Entity, goals: frozenset[Place], breaking_in: bool = True
    ) -> Mapping[Place, int]:
        if works(world):
            return routes.by_place(world, piece, goals, breaking_in)
        ground, troops, aloft = ground_for(world, piece), stats(world, piece), flies(world, piece)
        if (found := ground.known.get(asked := (goals, ground.gait(troops, aloft)))) is None:
            if len(ground.known) > MOST_FIELDS:
                ground.known.clear()
            found = ground.known[asked] = CostsTo(goals, ground.field.neighbours, ground.going(troops, aloft))
        assert isinstance(found, CostsTo)
        return found

    def stride(self, world: World, piece: Entity) -> int:
        return max(1, stats(world, piece).move[1]) if world.has(piece, Troops) else 1

    def power(self, world: World, piece: Entity) -> float:
        fights = world.has(piece, Troops) and not (
            is_hero(world, piece) or is_inert(world, piece) or world.has(piece, Fleeing)
        )
        return stats(world, piece).points / 4 if fights else 0.0

    def lead(self, world: World, pieces: Sequence[Entity], goals: Callable[[Entity], frozenset[Place]]) -> Order | None:
        active = actions.active(world)
        if active in pieces and active and (order := self._follow_up(world, active)):
            return order
        if checks.bound_to_attack(world):
            return None
        if order := attack.roll(world, world.get(GAME, Turn).side, pieces):
            return order
        if not (pieces := [piece for piece in pieces if world.has(piece, Troops)]):
            return None
        heroes = [piece for piece in pieces if is_hero(world, piece) and piece != active]
        units = [piece for piece in pieces if not is_hero(world, piece) and piece != active]
        cast = cache(partial(self.cast, world))
        for hero in heroes:  # a fighter goes straight after his unit, and a caster looks first at the phase's start
            host = world.find(hero, Attached)
            if host and host.unit not in units and (order := cast(hero) or self.strike(world, hero)):
                return order
            if not command.phase(world).begun and (order := cast(hero)):
                return order
        beside = enemy_of(world, (*units, *heroes, *pieces)[0]).beside
        gap_at = _gaps(frozenset(place_of(world, foe) for foe in foes(world, pieces[0])))

        def urgency(unit: Entity) -> tuple[bool, bool, int]:
            here = place_of(world, unit)
            gap = gap_at(here)
            return not (world.has(unit, Fleeing) or here in beside), gap > stats(world, unit).range, gap

        def plan(unit: Entity) -> Order | None:
            if is_besieging(world, unit):
                return Weighing(world, unit, duty_of(world, unit)).best()
            wanted = goals(unit)
            return Planner(world, unit, self.distances(world, unit, wanted) if wanted else {}).best()

        if world.has(GAME, Assault):
            units.sort(key=lambda unit: (defence if forts.defends(world, unit) else attack).urgency(world, unit))
        else:
            units.sort(key=urgency)
        for unit in units:
            if order := plan(unit):
                casters = (hero for hero in attached_to(world, unit) if hero in heroes)  # a move would stop them
                return next(filter(None, (cast(hero) for hero in casters)), order)
        for hero in heroes:
            if order := cast(hero) or self.strike(world, hero) or self.shelter(world, hero):
                return order
        return None

    def _follow_up(self, world: World, piece: Entity) -> Order | None:
        """The action of a piece that has marched."""
        if is_hero(world, piece):
            return self.strike(world, piece)
        if objection(checks.check_can_fight, world, piece, "attack"):
            return None
        if is_besieging(world, piece) and not activation(world, piece).moved:  # it has dropped its kit
            return Weighing(world, piece, duty_of(world, piece)).best()
        if is_besieging(world, piece):
            if checks.bound_to_attack(world):
                return self._strike_at_all(world, piece)
            return Weighing(world, piece, duty_of(world, piece)).action(moved=True)[1]
        return Planner(world, piece, {}).action_at(place_of(world, piece), facing_of(world, piece))[1]

    def cast(self, world: World, hero: Entity) -> Order | None:
        if not (spells.known(world, hero) or spells.steerable(world, hero)) or objection(
            checks.check_can_fight, world, hero, "cast"
        ):
            return None
        found = spellcraft.best_casting(world, hero)
        return found[1] if found else None

    def strike(self, world: World, hero: Entity) -> Order | None:
        """A hero fights if he is fit to: striking lays him open to be struck."""
        own = world.get(hero, Hero)
        if (
            own.calling == "mage"
            or (at_half(world, hero) and world.has(hero, Attached))
            or spells.steerable(world, hero)
        ):
            return None
        return self._strike_at_all(world, hero)

    def _strike_at_all(self, world: World, piece: Entity) -> Order | None:
        here, facing = place_of(world, piece), facing_of(world, piece)
        blows = [
            (
                worths.of_strike(world, foe, strikes.strike(world, piece, foe, kind, here), kind),
                Order(verb, piece, target=foe),
            )
            for verb, kind in VERB_KINDS
            if not objection(checks.check_can_fight, world, piece, verb)
            for foe in checks.allowed_targets(world, piece, verb, here, facing)
        ]
        return max(blows, key=lambda blow: blow[0])[1] if blows else None

    def shelter(self, world: World, hero: Entity) -> Order | None:
        """A hero on his own joins a sound unit, of his own division if he has one."""
        if world.has(hero, Attached) or spells.steerable(world, hero) or story_of(world, hero):
            return None
        field, here, units = board(world), place_of(world, hero), units_at(world)
        own = set(command.division(world, hero))
        hosts = {at: unit for at, unit in units.items() if not hostile(world, hero, unit) and self.power(world, unit)}

        def fitness(place: Place) -> float:
            unit = hosts[place]
            fighter = world.get(hero, Hero).calling in ("fighter", "monster")
            suits = fighter != bool(stats(world, unit).missile)
            return (
                world.get(unit, Strength).now
                + 6 * (unit in own)
                + 3 * suits
                - 2 * len(attached_to(world, unit))
                - 0.6 * field.distance(here, place)
            )

        goal = max(sorted(hosts), key=fitness, default=None)
        mode = "disengage" if here in enemy_of(world, hero).threatened else "hustle"
        if goal is None or objection(checks.check_can_move, world, hero, mode):
            return None
        ends = [at for at in checks.destinations(world, hero, checks.MOVES[mode]) if at in field and at != here]
        far, danger = self.distances(world, hero, frozenset([goal])), enemy_of(world, hero).beside
        best = min(ends, key=lambda at: far.get(at, 999) + 4 * (at in danger and at not in hosts), default=None)
        return Order(mode, hero, places=(best,)) if best else None


VERB_KINDS: tuple[tuple[str, strikes.Kind], ...] = ("attack", "melee"), ("shoot", "missile")


@lru_cache(maxsize=4)
def _gaps(enemies: frozenset[Place]) -> Callable[[Place], int]:
    """How far a place is from the nearest of these."""
    return cache(lambda place: min((distance(place, at) for at in enemies), default=0))


def is_besieging(world: World, unit: Entity) -> bool:
    """Whether it is a part of a siege, rather than of a battle in the open."""
    return world.has(GAME, Assault) or world.has(unit, Engine) or bool(story_of(world, unit))


def _holds_walls(world: World, unit: Entity) -> bool:
    if world.has(GAME, Assault):
        return forts.defends(world, unit)
    return bool(story_of(world, unit)) and not hostile(world, unit, works(world)[place_of(world, unit)].entity)


def duty_of(world: World, unit: Entity) -> Duty:
    return defence.duty(world, unit) if _holds_walls(world, unit) else attack.duty(world, unit)
