"""What `general` takes battalions, and blows at them, to be worth."""

from collections import defaultdict
from functools import lru_cache

from game.board.field import structures_at, units_at
from game.engine.dice import distribution
from game.engine.state import Objective, Pending, Place, Strength, hostile, place_of
from game.engine.tactics import Plan
from game.engine.world import Entity, World
from game.rules.battalion.combat import Blow, blow, outlook
from game.rules.battalion.fields import Effect
from game.rules.battalion.profile import bonus_for, has_reaction, house, profile, unit_bonus

AN_ATTACK = 0.75  # in units, for each that a battalion can make
REMNANT = 0.08  # for each unit too few to fight, unless more may join them
QUARRY, PRESENCE = 3.0, 1.35  # how much more one counts if its loss ends the battle, or it attacks with advantage
EVICTION = 1.7  # and if it is an enemy on the ground to be held
COUNTERS = 0.7  # the share of a counterattack's worth that is allowed for

Scale = tuple[float, ...]  # a battalion's worth after losing no units, one, two and so on up to all


@lru_cache(maxsize=4096)
def _scale(units: int, bonuses: tuple[int, ...], weight: float, remnant: float) -> Scale:
    """`bonuses` has the unit bonus of each size of battalion."""

    def worth(left: int) -> float:
        fighting, attacks = sum(bonus > 0 for bonus in bonuses[: left + 1]), bonuses[left]
        return fighting + remnant * (left - fighting) + AN_ATTACK * attacks

    return tuple(weight * worth(min(left, len(bonuses) - 1)) for left in range(max(0, units), -1, -1))


@lru_cache(maxsize=4096)
def _losses(roll: Blow, times: int, own: bool) -> dict[int, float]:
    """The chance of each total loss from so many rolls: the target's, or the roller's own."""
    totals, grades = {0: 1.0}, outlook(roll).grades
    for _ in range(times):
        earlier, totals = totals, defaultdict(float)
        for natural, (chance, _) in distribution(roll.throw).items():
            for so_far, before in earlier.items():
                totals[so_far + roll.losses(grades[natural])[own]] += chance * before
    return totals


def cost_of(scale: Scale, loss: int) -> float:
    return scale[0] - scale[min(loss, len(scale) - 1)]


@lru_cache(maxsize=50_000)
def _harm(scale: Scale, roll: Blow, times: int, own: bool = False) -> float:
    return sum(chance * cost_of(scale, loss) for loss, chance in _losses(roll, times, own).items())


def intruders(world: World, plan: Plan) -> frozenset[Entity]:
    there = filter(None, map(units_at(world).get, plan.ground))
    return frozenset(unit for unit in there if hostile(world, plan.side, unit))


class Appraisal:
    """One position as one side sees it. Losses that are pending count as dealt."""

    def __init__(self, world: World, wanted: frozenset[Entity] = frozenset()) -> None:
        """`wanted` are the enemies that it would drive off the ground."""
        self._world, self._wanted, self._walls = world, wanted, structures_at(world)
        self._bonuses = tuple(bonus_for(world, units) for units in range(house(world).most_units + 1))
        self._hunted = {goal.piece for goal in world.table(Objective).values()}
        self._scales: dict[Entity, Scale] = {}
        self._known: dict[tuple[Entity, Entity, int, Entity | None], float] = {}

    def scale(self, piece: Entity) -> Scale:
        if piece not in self._scales:
            world, own, hunted = self._world, profile(self._world, piece), piece in self._hunted
            pending = world.find(piece, Pending) or Pending()
            weight = own.quality * (QUARRY if hunted else PRESENCE if own.giving("attack-advantage") else 1)
            weight *= EVICTION if piece in self._wanted else 1
            remnant = 1.0 if hunted or own.giving("recruit") or own.giving("restore") else REMNANT
            units = world.get(piece, Strength).now - pending.loss + pending.gain
            self._scales[piece] = _scale(units, self._bonuses, weight, remnant)
        return self._scales[piece]

    def trade(self, roller: Entity, target: Entity, roll: Blow, times: int) -> float:
        """What so many rolls should cost the target, less what they should cost the roller."""
        return _harm(self.scale(target), roll, times) - _harm(self.scale(roller), roll, times, own=True)

    def threat(self, enemy: Entity, times: int, piece: Entity, place: Place) -> float:
        """The harm that an enemy's attacks would do to a battalion at a place."""
        if (asked := (enemy, piece, times, self._walls.get(place))) not in self._known:
            roll = self._roll(enemy, piece, (place_of(self._world, enemy), place))
            self._known[asked] = _harm(self.scale(piece), roll, times)
        return self._known[asked]

    def attack(self, piece: Entity, place: Place, enemy: Entity, times: int) -> float:
        """The worth of attacking from a place, less that of the counterattacks that would pay the enemy."""
        if (asked := (piece, enemy, times, self._walls.get(place))) not in self._known:
            world, there = self._world, place_of(self._world, enemy)
            worth = self.trade(piece, enemy, self._roll(piece, enemy, (place, there)), times)
            if has_reaction(world, enemy) and (counters := unit_bonus(world, enemy)):
                answer = blow(world, enemy, piece, (there, place), counter=True)
                worth -= COUNTERS * max(0.0, *(self.trade(enemy, piece, answer, each) for each in (1, counters)))
            self._known[asked] = worth
        return self._known[asked]

    def _roll(self, roller: Entity, target: Entity, places: tuple[Place, Place]) -> Blow:
        boon: Effect | None = "attack-advantage" if profile(self._world, roller).giving("attack-advantage") else None
        return blow(self._world, roller, target, places, boon)
