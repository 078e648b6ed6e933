"""How `general` weighs an activation: as `captain` does, but with an eye to heroes and to who has yet to act."""

from collections.abc import Mapping
from dataclasses import replace

from game.engine.state import Direction, Piece, Place, Strength, attached_to, is_hero, place_of
from game.engine.tactics import Plan
from game.engine.world import Entity, World
from game.rules.platoon import checks, command, strikes, worths
from game.rules.platoon.components import Fleeing, Hero, Wavering
from game.rules.platoon.condition import activation, is_disordered
from game.rules.platoon.planning import Planner, Temper
from game.rules.platoon.statline import average
from game.rules.platoon.strikes import Kind, Strike

TEMPER = Temper(advance=0.17, caution=0.5, holding=0.07, straying=0.12, company=0.04, heroism=0, bracing=0.35)
STAKES = 1.0  # how many times more the ground counts when one point would win
USUAL = 10.0  # about what a unit is worth. Armies break by the count, so each enemy is taken as halfway to this
HOSTING, EVICTION = 1.45, 1.1  # how much more an enemy counts with a hero in it, or on the ground to be held
SHOOTING = 1.4  # how much more a shot counts than a blow
HEROISM, DREAD = 0.8, 0.5  # the share that counts of the blows of its own heroes, and of the enemy's
DUEL = 0.3  # the share that counts of a wound that one hero gives another, who fights on as well as ever
SOON, LATER = 0.85, 0.45  # how far a threat counts from an enemy whose commander has yet to go, or has gone
ISOLATION, SUPPORT = 2.5, 4  # how much more danger counts with no friend within so many hexes
GOOD_ORDER = 0.6  # in points, for clearing disorder or wavering
RALLYING = 0.4  # for stopping a flight, as a share of the unit's worth
FAINT = 0.12  # the share of his hit points at which a hero stops fighting


def will_fight(world: World, hero: Entity) -> bool:
    own, strength = world.get(hero, Hero), world.get(hero, Strength)
    return own.fights and own.calling != "mage" and strength.now > FAINT * strength.full


def of_steadying(world: World, unit: Entity) -> float:
    """What any order to it is worth."""
    shaken = is_disordered(world, unit) or world.has(unit, Wavering)
    return GOOD_ORDER * shaken + RALLYING * worths.whole(world, unit) * world.has(unit, Fleeing)


class Foresight(Planner):
    def __init__(self, world: World, piece: Entity, far: Mapping[Place, int], plan: Plan) -> None:
        stake = 1 + STAKES / max(1, min(plan.needs))
        self.temper = replace(TEMPER, holding=TEMPER.holding * stake, caution=TEMPER.caution * plan.patience)
        super().__init__(world, piece, far)
        self.heroes = [hero for hero in self.heroes if will_fight(world, hero) and not activation(world, hero).acted]
        self._strikings: dict[tuple[Entity, Place, Direction], tuple[float, Entity | None]] = {}
        now = command.phase(world)
        self._to_come = now.order[now.index + 1 :]

    def settled(self, place: Place, facing: Direction) -> float:
        return super().settled(place, facing) + self._heroism(place, facing)

    def danger(self, place: Place, facing: Direction) -> float:
        danger = super().danger(place, facing)
        alone = danger and self.friends and all(self.field.distance(place, at) > SUPPORT for at in self.friends)
        return danger * ISOLATION if alone else danger

    def idle(self) -> float:
        """Its heroes can strike whether it is activated or not."""
        return super().idle() + self._heroism(self.here, self.facing)

    def striking(self, hero: Entity, place: Place, facing: Direction) -> tuple[float, Entity | None]:
        """A hero's best blow from there, and at whom."""
        if place not in self.enemy.beside:
            return 0.0, None
        if (asked := (hero, place, facing)) not in self._strikings:
            targets = checks.allowed_targets(self.world, hero, "attack", place, facing)
            blows = ((self._hero_blow(hero, foe, place), foe) for foe in targets)
            self._strikings[asked] = max(blows, default=(0.0, None))
        return self._strikings[asked]

    def _heroism(self, place: Place, facing: Direction) -> float:
        return HEROISM * sum(self.striking(hero, place, facing)[0] for hero in self.heroes)

    def _hero_blow(self, hero: Entity, target: Entity, origin: Place) -> float:
        world = self.world
        blow = strikes.strike(world, hero, target, "melee", origin)
        if not is_hero(world, target):
            return self._worth(target, blow, "melee")
        wound = average(world.get(hero, Hero).dice) / max(1, world.get(target, Strength).now)
        return DUEL * blow.chance * min(1.0, wound) * worths.whole(world, target)

    def _worth(self, target: Entity, blow: Strike, kind: Kind) -> float:
        world, worth = self.world, super()._worth(target, blow, kind)
        if target == self.piece or world.get(target, Piece).kind != "unit":
            return worth
        worth *= (1 + USUAL / worths.whole(world, target)) / 2
        worth *= (HOSTING if attached_to(world, target) else 1) * (SHOOTING if kind == "missile" else 1)
        return worth * (EVICTION if place_of(world, target) in self.held else 1)

    def _threat(self, foe: Entity, kind: Kind, place: Place, facing: Direction) -> float:
        world, harm = self.world, super()._threat(foe, kind, place, facing)
        for hero in attached_to(world, foe) if kind != "missile" and not is_hero(world, self.piece) else ():
            harm += DREAD * super()._threat(hero, kind, place, facing) if will_fight(world, hero) else 0
        return harm * (SOON if command.commander_of(world, foe) in self._to_come else LATER)
