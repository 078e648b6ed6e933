"""Where `general` would have a few neighbouring battalions stand, weighed together so that each makes room."""

from collections.abc import Sequence
from heapq import nlargest, nsmallest
from typing import NamedTuple

from game.board.field import board, units_at
from game.engine.state import Piece, Place, Position, Turn, fielded, foes, hostile, name_of, place_of, prospective
from game.engine.tactics import Part, Plan, Tactics
from game.engine.world import GAME, Entity, World
from game.rules.battalion import abilities, movement
from game.rules.battalion.appraisal import Appraisal, intruders
from game.rules.battalion.combat import attacks_left
from game.rules.battalion.profile import bonus_for, profile, unit_bonus, worth_of
from game.rules.battalion.seating import seat

FAR = 10**4
MOST_ASSAILANTS = 4

# What each consideration is worth, in units.
ADVANCE = 0.26  # for each step nearer the goal
TRAILING = 0.3  # the share of that for a battalion too small to fight, which can still deny the enemy a place
CROWDING = 0.06  # for each friend alongside, whose way it may block
SEEKING = 0.3  # for each step nearer a place from which to attack
CHOICE = 0.15  # the share of a second target's worth that counts
BARRAGE = 0.7  # for having a target for one
HOLDING = 0.05  # for each point of worth on the ground to be held
FOOTHOLD, CONTESTED = 0.42, 0.4  # for a place there, and more if the enemy could take it
SPARE = 0.45  # the share of those that counts when the ground is held without it
STAKES = 3.0  # how many times more they count when one point would win
POSTED = 1.2  # for a defender at its post
SHYNESS = 8.0  # how much more a battalion that must not be lost minds danger
INERTIA = 0.01

# How far harm counts: from an enemy who has yet to move and could reach nobody, one who could, and one who has moved.
UNANSWERED, SOON, LATER = 1.3, 0.3, 0.1
ANYWAY = 0.5  # about the harm of each attack, if it is made on someone else


class Threat(NamedTuple):
    enemy: Entity
    attacks: int
    anyway: float  # the harm that it can do wherever the group stands
    weight: float


class Posting:
    def __init__(self, world: World, tactics: Tactics, plan: Plan, group: Sequence[Entity]) -> None:
        self._world, self._tactics, self._plan, self._group = world, tactics, plan, group
        self._field, self._units = board(world), units_at(world)
        self._worths = Appraisal(world, intruders(world, plan))
        self._friends = {place_of(world, piece) for piece in fielded(world, plan.side)}
        self._beside: dict[Place, list[Entity]] = {}  # the enemies next to each place
        self._stands: dict[Place, list[Threat]] = {}  # and those who could stand there
        self._threats: dict[Place, tuple[set[Threat], int]] = {}
        for enemy in foes(world, plan.side):
            if any(self._may_meet(piece, enemy) for piece in group):
                self._note(enemy)
        self._openings = [
            at
            for at, near in self._beside.items()
            if at not in self._units and at not in self._field.impassable and any(unit_bonus(world, it) for it in near)
        ]

    def best(self) -> dict[Entity, Place]:
        homes = {piece: place_of(self._world, piece) for piece in self._group}
        return seat(homes, {piece: self._weigh(piece) for piece in self._group})

    def reason(self, piece: Entity, posts: dict[Entity, Place]) -> str:
        """For a move to its post, if there is more to it than the plan."""
        world, here, post = self._world, place_of(self._world, piece), posts[piece]
        attacks = attacks_left(world, piece, on_troops=True)
        blows = [(self._worths.attack(piece, post, enemy, attacks), enemy) for enemy in self._beside.get(post, ())]
        if attacks and blows and max(blows)[0] > 0:
            return f"it can attack {name_of(world, max(blows)[1])} from there"
        if heir := next((other for other, place in posts.items() if place == here), None):
            return f"that makes room for {name_of(world, heir)}"
        if post not in self._plan.ground and self._around(here)[0] and not self._around(post)[0]:
            return "that takes it out of the enemy's reach"
        return ""

    def _may_meet(self, piece: Entity, enemy: Entity) -> bool:
        world = self._world
        speeds = profile(world, piece).speed + profile(world, enemy).speed
        return self._field.distance(place_of(world, piece), place_of(world, enemy)) <= speeds + 1

    def _note(self, enemy: Entity) -> None:
        world, there, neighbours = self._world, place_of(self._world, enemy), self._field.neighbours
        for at in neighbours[there]:
            self._beside.setdefault(at, []).append(enemy)
        soon = world.get(enemy, Piece).side in world.get(GAME, Turn).waiting  # it acts before its losses land
        if not (attacks := unit_bonus(world, enemy) if soon else bonus_for(world, prospective(world, enemy))):
            return
        stands = [there, *movement.reach(world, enemy)]
        reached = self._units.keys() & {at for stand in stands for at in neighbours[stand]}
        targets = sum(not hostile(world, self._plan.side, self._units[at]) for at in reached)
        weight = LATER if not soon else SOON if targets else UNANSWERED * self._plan.patience
        threat = Threat(enemy, attacks, ANYWAY * attacks * (targets > 1 or not soon), weight)
        for at in stands:
            self._stands.setdefault(at, []).append(threat)

    def _around(self, place: Place) -> tuple[set[Threat], int]:
        """Who could attack a place, and from how many sides."""
        if place not in self._threats:
            sides = [self._stands[at] for at in self._field.neighbours[place] if at in self._stands]
            self._threats[place] = {threat for side in sides for threat in side}, len(sides)
        return self._threats[place]

    def _danger(self, piece: Entity, place: Place) -> float:
        """What standing there would add to the harm that the enemy can do anyway."""
        threats, sides = self._around(place)
        harms = [
            weight * max(0.0, self._worths.threat(enemy, attacks, piece, place) - anyway)
            for enemy, attacks, anyway, weight in threats
        ]
        return sum(sorted(harms, reverse=True)[: min(sides, MOST_ASSAILANTS)])

    def _attack(self, piece: Entity, place: Place, attacks: int) -> float:
        best, *rest = nlargest(2, [self._worths.attack(piece, place, enemy, attacks) for enemy in self._beside[place]])
        return max(0.0, best + CHOICE * sum(rest))

    def _places(self, piece: Entity) -> list[Place]:
        """Those in its reach that are free, or that one of the group might leave."""
        vacated = self._world.fork()
        for other in self._group:
            if other != piece:
                vacated.remove(other, Position)
        return [place_of(vacated, piece), *movement.reach(vacated, piece)]

    def _holding(self, piece: Entity, part: Part, fights: bool) -> tuple[frozenset[Place], float]:
        """The ground that it should stand on, and what that is worth."""
        world, plan, left = self._world, self._plan, prospective(self._world, piece)
        if part.task == "guard" and not plan.ground:
            return part.places, POSTED * fights
        stake = (1 + STAKES / max(1, min(plan.needs))) * (1 if part.task == "hold" else SPARE)
        weight = HOLDING * worth_of(world, piece, left) * (bonus_for(world, left) > 0)
        return plan.ground, stake * (weight + FOOTHOLD * (1 if fights else 0.5))

    def _weigh(self, piece: Entity) -> dict[Place, float]:
        world, field, here = self._world, self._field, place_of(self._world, piece)
        task, goals = part = self._plan.part(piece)
        attacks = attacks_left(world, piece, on_troops=True)
        fights = attacks > 0 and task != "keep back"
        far = self._tactics.distances(world, piece, goals) if goals else {}
        advance = ADVANCE * (3 if task == "leave" else 1 if fights else TRAILING * (task == "hold"))
        ground, holding = self._holding(piece, part, fights)
        barrage = profile(world, piece).giving("barrage")
        barrage = barrage if barrage and abilities.uses_left(world, piece, barrage) != 0 else None
        seeks = fights and task in ("hold", "attack")
        openings = nsmallest(2, self._openings, key=lambda at: field.distance(here, at)) if seeks else []

        friends = self._friends - {here}

        def weigh(place: Place) -> float:
            worth = INERTIA * (place == here) - advance * far.get(place, FAR if far else 0)
            worth -= self._danger(piece, place) * (SHYNESS if task == "keep back" else 1)
            worth -= CROWDING * len(friends.intersection(field.neighbours[place]))
            if attacks and place in self._beside:
                worth += self._attack(piece, place, attacks)
            elif openings:
                worth -= SEEKING * min(field.distance(place, at) for at in openings)
            if place in ground:
                worth += holding + CONTESTED * (place in self._stands or place in self._beside)
            if barrage and abilities.targets(world, piece, barrage, place):
                worth += BARRAGE
            return worth + FAR * (task == "leave" and place in goals)

        return {place: weigh(place) for place in self._places(piece)}
