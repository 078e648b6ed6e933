"""How to play this rulebook well: what a blow is worth, when to counter, and when each ability pays."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from functools import lru_cache

from game.board.field import Board, Feature, board, feature_id, structures_at, units_at
from game.board.paths import search
from game.engine.agenda import Question
from game.engine.errors import Refused
from game.engine.names import key
from game.engine.orders import PASS, Order
from game.engine.standing import is_hunted
from game.engine.state import Piece, Place, Strength, Turn, hostile, place_of, prospective, teams
from game.engine.tactics import PlaceTactics, Staff
from game.engine.world import GAME, Entity, World
from game.rules.battalion import abilities
from game.rules.battalion.actions import adjacent_targets
from game.rules.battalion.combat import attacks_left, blow, blow_now, outlook
from game.rules.battalion.fields import Ability, Effect
from game.rules.battalion.movement import hindering, rough_ground
from game.rules.battalion.profile import activation, bonus_for, has_reaction, house, profile, unit_bonus
from game.rules.battalion.staff import BattalionStaff

BOONS: tuple[Effect, ...] = "attack-advantage", "breach-advantage"
WALL_COST = 7  # about the hexes that could be marched in the time that a breach takes
LAST_STAND = 0.25  # what a unit is worth in a battalion too small to fight
THRESHOLD = 0.45  # the extra worth of the unit whose loss takes an attack with it
QUARRY = 2.5  # how much more a battalion counts when its loss ends the battle


@lru_cache(maxsize=48)
def _distances(
    field: Board, goals: frozenset[Place], rough: frozenset[Place], walls: frozenset[Place], breaking_in: bool
) -> dict[Place, int]:
    neighbours, closed = field.neighbours, field.impassable if breaking_in else field.impassable | walls

    def steps(place: Place, spent: int) -> list[tuple[Place, int]]:
        spent += 1 + (place in rough) + WALL_COST * (place in walls and place not in goals)
        return [(other, spent + (other in rough)) for other in neighbours[place] if other not in closed]

    return search(sorted(goals), steps)[0]


def _loss_worth(world: World, battalion: Entity, units: float, already: float = 0.0) -> float:
    """What it is worth to take so many more units from a battalion, which may be a fraction."""
    own, rules = profile(world, battalion), house(world)
    quarry = is_hunted(world, battalion)
    regrows = quarry or own.giving("recruit") or own.giving("restore")
    left, worth = prospective(world, battalion) - already, 0.0
    while units > 1e-6 and left > 1e-6:
        unit = int(left + 0.999999)
        bite = min(units, left - (unit - 1))
        if bonus_for(world, unit):
            worth += bite * (1 + THRESHOLD * (unit % rules.units_per_attack == 0) + 0.03 * (rules.most_units - unit))
        else:
            worth += bite * (1.0 if regrows else LAST_STAND)
        units, left = units - bite, left - bite
    return worth * own.quality * (QUARRY if quarry else 1)


def _usable(world: World, battalion: Entity, effect: Effect) -> Iterator[Ability]:
    abilities_for_it = (ability for ability in profile(world, battalion).abilities if ability.effect == effect)
    for ability in sorted(abilities_for_it, key=lambda ability: -ability.amount):
        try:
            abilities.check_available(world, battalion, ability)
        except Refused:
            continue
        yield ability


def _exchange(world: World, own: Entity, enemy: Entity, place: Place, attacks: int, boon: Effect | None) -> float:
    """The worth of attacking from a place, less that of the counterattacks that would pay the enemy."""
    there = place_of(world, enemy)
    ours = outlook(blow(world, own, enemy, (place, there), boon))
    dealt, suffered = ours.dealt * attacks, ours.suffered * attacks
    if has_reaction(world, enemy):
        theirs = outlook(blow(world, enemy, own, (there, place), counter=True))
        if theirs.dealt > theirs.suffered:
            counters = unit_bonus(world, enemy)
            dealt, suffered = dealt + theirs.suffered * counters, suffered + theirs.dealt * counters
    return _loss_worth(world, enemy, dealt) - _loss_worth(world, own, suffered)


def _order(battalion: Entity, ability: Ability, target: Entity | None = None, places: tuple[Place, ...] = ()) -> Order:
    return Order("use", battalion, key(ability.name), target, places)


class BattalionTactics(PlaceTactics):
    def staff(self) -> Staff:
        return BattalionStaff(self)

    def answer(self, world: World, question: Question) -> Order:
        defender, attacker = question.piece or "", question.target or ""
        chances = outlook(blow_now(world, defender, attacker, counter=True))
        gain = chances.dealt * _loss_worth(world, attacker, 1)
        return question.options[0] if gain > chances.suffered * _loss_worth(world, defender, 1) else PASS

    def matchup(self, world: World, order: Order) -> Hashable:
        piece, target = order.piece or "", order.target or ""
        if order.verb == "use":
            return abilities.named(world, piece, order.name or ""), prospective(world, target)
        left = attacks_left(world, piece, on_troops=order.verb == "attack")
        return (
            blow_now(world, piece, target),
            order.number or left,
            prospective(world, piece),
            prospective(world, target),
        )

    def distances(
        self, world: World, piece: Entity, goals: frozenset[Place], breaking_in: bool = True
    ) -> Mapping[Place, int]:
        walls = frozenset(at for at, wall in structures_at(world).items() if hostile(world, piece, wall))
        return _distances(board(world), goals, hindering(world, piece), walls, breaking_in or not walls)

    def stride(self, world: World, piece: Entity) -> int:
        return profile(world, piece).speed

    def power(self, world: World, piece: Entity) -> float:
        return 0.5 * bonus_for(world, world.get(piece, Strength).now) * profile(world, piece).quality

    def exposure(self, world: World, piece: Entity, place: Place, enemy: Entity) -> float:
        now = world.get(enemy, Piece).side in world.get(GAME, Turn).waiting  # it acts before its losses land
        attacks = unit_bonus(world, enemy) if now else bonus_for(world, prospective(world, enemy))
        there = place_of(world, enemy)
        if not attacks or (there in rough_ground(world) and board(world).distance(place, there) > 2):
            return 0.0
        boon: Effect | None = "attack-advantage" if profile(world, enemy).giving("attack-advantage") else None
        return _loss_worth(world, piece, attacks * outlook(blow(world, enemy, piece, (there, place), boon)).dealt)

    def prospects(self, world: World, piece: Entity, places: Collection[Place]) -> Mapping[Place, float]:
        attacks, found = attacks_left(world, piece, on_troops=True), {}
        boon: Effect | None = "attack-advantage" if any(_usable(world, piece, "attack-advantage")) else None
        barrage = next(_usable(world, piece, "barrage"), None)
        for place in places:
            enemies = adjacent_targets(world, piece, "attack", place) if attacks else []
            worth = max((_exchange(world, piece, enemy, place, attacks, boon) for enemy in enemies), default=0.0)
            if barrage and abilities.targets(world, piece, barrage, place):
                worth = max(0.0, worth) + 0.5 * barrage.amount
            if worth > 0:
                found[place] = worth
        return found

    def act(self, world: World, piece: Entity, goals: frozenset[Place]) -> Order | None:
        strike = self._best_attack(world, piece) or self._best_breach(world, piece, goals)
        bonuses = list(self._bonuses(world, piece, strike))
        if bonuses:
            return max(bonuses, key=lambda choice: choice[0])[1]
        return strike or self._fortify(world, piece, goals)

    def _best_attack(self, world: World, piece: Entity) -> Order | None:
        here, attacks = place_of(world, piece), attacks_left(world, piece, on_troops=True)
        boon = activation(world, piece).bonus
        enemies = adjacent_targets(world, piece, "attack", here) if attacks else []
        worths = {enemy: _exchange(world, piece, enemy, here, attacks, boon) for enemy in enemies}
        target = max(worths, key=worths.__getitem__, default=None)
        if target is None or worths[target] < -0.15 or not prospective(world, target):
            return None
        wall = structures_at(world).get(place_of(world, target))
        if wall and prospective(world, wall):  # bringing the wall down first pays for all who attack later
            breach = outlook(blow_now(world, piece, wall)).success
            if breach * 1.2 > outlook(blow_now(world, piece, target)).dealt:
                return Order("breach", piece, target=wall, number=attacks_left(world, piece))
        one_by_one = len(enemies) > 1 and attacks > 1
        return Order("attack", piece, target=target, number=1 if one_by_one else None)

    def _best_breach(self, world: World, piece: Entity, goals: frozenset[Place]) -> Order | None:
        here, attacks = place_of(world, piece), attacks_left(world, piece)
        walls = adjacent_targets(world, piece, "breach", here) if attacks else []
        if not walls:
            return None
        far = self.distances(world, piece, goals)

        def delay(wall: Entity) -> float:
            return far.get(place_of(world, wall), 999) - 6 * outlook(blow_now(world, piece, wall)).success

        return Order("breach", piece, target=min(walls, key=delay), number=attacks)

    def _bonuses(self, world: World, piece: Entity, strike: Order | None) -> Iterator[tuple[float, Order]]:
        """Each bonus action that is worth taking now, with its worth."""
        if activation(world, piece).bonus or not profile(world, piece).abilities:
            return
        here, quality = place_of(world, piece), profile(world, piece).quality
        room = world.get(piece, Strength).most - prospective(world, piece)
        threatened = bool(adjacent_targets(world, piece, "attack", here))
        for effect in ("restore", "recruit"):
            for ability in _usable(world, piece, effect):
                if gained := min(ability.amount, room + threatened):
                    yield gained * quality * (0.9 if effect == "restore" else 1), _order(piece, ability)
        for ability in _usable(world, piece, "barrage"):
            for enemy in abilities.targets(world, piece, ability, here):
                if (worth := _loss_worth(world, enemy, ability.amount)) > 0.8 * profile(world, enemy).quality:
                    yield worth, _order(piece, ability, enemy)
        if strike and strike.target:
            places = here, place_of(world, strike.target)
            plain = outlook(blow(world, piece, strike.target, places)).dealt
            for effect in BOONS:
                for ability in _usable(world, piece, effect):
                    if (gain := outlook(blow(world, piece, strike.target, places, effect)).dealt - plain) > 0:
                        yield gain * attacks_left(world, piece) * quality, _order(piece, ability)
        for ability in _usable(world, piece, "entangle"):
            for cone in abilities.cones(world, here):
                if (worth := self._hindrance(world, piece, cone)) > 0:
                    yield 0.05 * worth, _order(piece, ability, places=cone)

    def _hindrance(self, world: World, piece: Entity, cone: tuple[Place, ...]) -> float:
        """How much more new brambles would be in the enemy's way than in ours."""
        field, units, team, worth = board(world), units_at(world), teams(world), 0.0
        for place in cone:
            if place in rough_ground(world) or place in field.impassable or world.has(feature_id(place), Feature):
                continue
            for near in field.within(place, 2):
                if (unit := units.get(near, piece)) != piece:
                    worth += (1 if team[unit] != team[piece] else -0.7) * (2 if near == place else 1)
        return worth

    def _fortify(self, world: World, piece: Entity, goals: frozenset[Place]) -> Order | None:
        """Digs in where it means to stay, or where the enemy is about to come."""
        ability, here = next(_usable(world, piece, "fortify"), None), place_of(world, piece)
        if ability is None:
            return None
        near = filter(None, map(units_at(world).get, board(world).within(here, 4)))
        return _order(piece, ability) if here in goals or any(hostile(world, piece, unit) for unit in near) else None
