"""Two rounds played out in the mean, to judge where one piece should stand and whom it should strike.

Everyone else takes the best blow that it could get in from where it is now, in the order of initiative.
"""

import math
from collections.abc import Mapping
from functools import reduce
from operator import or_

from game.engine.standing import is_hunted
from game.engine.state import Attached, hostile, teams
from game.engine.tactics import Plan
from game.engine.world import Entity, World
from game.rules.mass import attacks, bodies, outlook, postures, pressure, prospects, turns
from game.rules.mass.components import Stats, is_up
from game.rules.mass.contest import Contest
from game.rules.mass.ground import ground
from game.rules.mass.postures import Posture
from game.rules.mass.prospects import Arms, Force, Stand, force

MOST_PIECES, MOST_TARGETS = 26, 4
SURE = 1e6  # the rate of a blow that wounds do not weaken
ROUND_END = -1
KEENNESS, LATER = 1.35, 0.5  # what the piece's own blow counts for, and the second round
FEAR = 0.85  # the share of his best that the enemy is taken to do
UNSEEN = 0.4  # what a shot counts for that needs a move to find a line of sight
Blow = tuple[int, float, float]  # a target's number, the share of it that a whole attacker takes, and the most


class Forecast:
    """The piece is number 0. Strengths are shares of what each has now."""

    def __init__(self, world: World, piece: Entity, plan: Plan) -> None:
        self.world, self.land = world, ground(world)
        self.forces = forces = _concerned(world, piece)
        self.own, self.numbers = forces[0], {each.piece: number for number, each in enumerate(forces)}
        self.foes = [number for number, each in enumerate(forces) if hostile(world, piece, each.piece)]
        self.worths = [each.worth for each in forces]
        self._signs = [-1.0 if number in self.foes else 1.0 for number in range(len(forces))]
        self._nerve = FEAR * (1 if is_hunted(world, piece) else pressure.nerve(world, piece))
        self.stances = [postures.posture(self.land.sheet, each.squares) for each in forces]
        self._arms: dict[tuple[int, int], Arms] = {}
        self._moves = [self._open_to(number) for number in range(len(forces))]
        self._reaches = [reduce(or_, (each.halo for each in moves), 0) for moves in self._moves]
        self._blows = [self._choices(number) for number in range(len(forces))]
        self._turns = self._order()
        self.contest = Contest(world, forces, plan)

    def _open_to(self, number: int) -> list[Posture]:
        one = self.forces[number]
        if not (number and one.creature):
            return []
        flies = one.flies
        others = (n for n, each in enumerate(self.forces) if n and n != number and not (flies or each.height))
        taken = reduce(or_, (self.stances[n].body for n in others), 0)
        moves = postures.within_a_move(self.land, teams(self.world)[one.piece], one.squares, one.steps, flies)
        return [self.stances[number], *[each for each in moves if not each.body & taken]]

    def arms(self, number: int, target: int) -> Arms:
        if (found := self._arms.get((number, target))) is None:
            found = self._arms[number, target] = prospects.arms_of(self.world, self.forces[number], self.forces[target])
        return found

    def blow(self, number: int, target: int, damage: float, striking: float, struck: float) -> Blow:
        """Of so many squares on so many."""
        one, other = self.forces[number], self.forces[target]
        rate = one.crowd * striking * damage / (other.hp * other.crowd * len(other.squares))
        if other.alone:
            most = attacks.bearing(self.world, other.piece) * damage / other.hp
        else:
            most = min(struck, striking) / len(other.squares)
        return (target, SURE, min(rate, most)) if one.alone else (target, rate, most)

    def share(self, blow: Blow) -> float:
        return min(blow[1], blow[2], 1.0)

    def from_afar(self, number: int, stand: Stand, target: int, there: Stand, gap: int, steps: int) -> Blow | None:
        """Its best shot or breath after up to so many steps."""
        one, other, best = self.forces[number], self.forces[target], None
        if gap - steps > one.span or not other.creature:
            return None
        arms, near = self.arms(number, target), gap - steps
        if near > arms.long_range and not (one.breath[0] and near <= one.breath[1]):
            return None
        clear = 1.0 if outlook.in_sight(self.land, stand, there) else UNSEEN * bool(steps)
        if near <= arms.long_range and arms.long_range:
            able = len(one.squares) * min(1.0, (arms.long_range - near + 1) / math.sqrt(len(one.squares)))
            damage = arms.shot if gap > 1 and near <= arms.normal_range else arms.long
            best = self.blow(number, target, damage * clear, able, len(other.squares))
        if one.breath[0] and near <= one.breath[1]:
            share = clear * min(1.0, 0.8 * one.breath[0] / other.hp) * min(1.0, one.breath[2] / len(other.squares))
            if not one.alone:  # it is a unique's who goes with the unit, and comes on top
                return (target, best[1] + share, best[2] + share) if best else (target, share, share)
            if not best or share > self.share(best):
                return target, SURE, share
        return best

    def _coming(self, number: int, target: int, there: Stand, stance: Posture, gap: int) -> Blow | None:
        """The best that a piece could do to one that stood so."""
        one = self.forces[number]
        best = self.from_afar(number, one.stand, target, there, max(gap, abs(one.height - there[1])), one.steps)
        flies = one.flies
        if self._reaches[number] & stance.body and abs(one.height - there[1]) <= 1 + one.steps * flies:
            touch = postures.best_contact(self._moves[number], stance, flies or bool(there[1]))
            melee = self.blow(number, target, self.arms(number, target).melee, *touch)
            best = melee if not best or self.share(melee) > self.share(best) else best
        if best and self._signs[number] < 0:
            return target, best[1] * self._nerve, best[2] * self._nerve
        return best

    def _choices(self, number: int) -> list[Blow]:
        one, found = self.forces[number], []
        for target, other in enumerate(self.forces) if self._moves[number] else ():
            if target and other.creature and self._signs[target] != self._signs[number]:
                gap = bodies.apart(one.box, other.box)
                if blow := self._coming(number, target, other.stand, self.stances[target], gap):
                    found.append(blow)
        return self._best(found)

    def _best(self, blows: list[Blow]) -> list[Blow]:
        return sorted(blows, key=lambda blow: -self.share(blow) * self.worths[blow[0]])[:MOST_TARGETS]

    def _order(self) -> list[int]:
        """Once round from this piece's turn to its next. Tied sides take turns, the enemy first."""
        world, ranked, tied = self.world, [], dict[tuple[bool, int, float], int]()
        for number, each in enumerate(self.forces):
            if each.creature:
                rank = not (number and turns.is_due(world, each.piece)), -turns.count_of(world, each.piece)
                tied[(*rank, self._signs[number])] = place = tied.get((*rank, self._signs[number]), 0) + 1
                ranked.append((*rank, place, self._signs[number], number))
        return [entry[-1] for entry in sorted([*ranked, (True, -math.inf, 0, 0.0, ROUND_END)])]

    def friendly_ranks(self) -> int:
        """The squares of the friendly units on the ground."""
        friends = (n for n, each in enumerate(self.forces) if self._signs[n] > 0 and not (each.alone or each.height))
        return reduce(or_, (self.stances[number].body for number in friends), 0)

    def touching(self, stance: Posture, height: int) -> list[int]:
        """The enemies that would touch the piece if it stood so."""
        near = (number for number in self.foes if self.stances[number].body & stance.halo)
        return [
            number for number in near if self.forces[number].creature and abs(self.forces[number].height - height) <= 1
        ]

    def blows_from(self, stand: Stand, stance: Posture) -> list[Blow]:
        """What the piece could do from a stand without moving."""
        box, found = bodies.box_of(stand[0]), list[Blow]()
        for target in self.foes:
            other = self.forces[target]
            if (gap := max(bodies.apart(box, other.box), abs(stand[1] - other.height))) <= self.own.span:
                found += filter(None, [self.from_afar(0, stand, target, other.stand, gap, 0)])
                if gap <= 1 and (touch := postures.contact(stance, self.stances[target]))[0]:
                    found.append(self.blow(0, target, self.arms(0, target).melee, *touch))
        return found

    def parting_blow(self, number: int) -> float:
        """The share of the piece that an enemy whose touch it left should take."""
        striking, struck = postures.contact(self.stances[number], self.stances[0])
        return self.share(self.blow(number, 0, self.arms(number, 0).melee, striking or 1, struck or 1))

    def _next_blows(self, stand: Stand, box: bodies.Box) -> list[Blow]:
        own, found = self.own, list[Blow]()
        for target in self.foes:
            other = self.forces[target]
            if (gap := max(bodies.apart(box, other.box), abs(stand[1] - other.height))) <= own.span + own.steps:
                found += filter(None, [self.from_afar(0, stand, target, other.stand, gap, own.steps)])
                if gap <= own.steps + 1 and (other.height <= 1 or own.flies):
                    front = min(bodies.breadth(box), bodies.breadth(other.box) + 2)
                    found.append(self.blow(0, target, self.arms(0, target).melee, front, front))
        return self._best(found)

    def outlook(self, stand: Stand, stance: Posture, sheltered: bool = False) -> list[list[Blow]]:
        """Everyone's choice of blows with the piece at a stand."""
        box = bodies.box_of(stand[0])
        blows = [self._next_blows(stand, box), *self._blows[1:]]
        for number in () if sheltered else self.foes:
            if self._moves[number]:
                gap = bodies.apart(box, self.forces[number].box)
                if blow := self._coming(number, 0, stand, stance, gap):
                    blows[number] = [*blows[number], blow]
        return blows

    def result(self, blows: list[list[Blow]], losses: Mapping[int, float], holding: tuple[float, float]) -> float:
        """The worth gained, after some losses now. `holding` is the piece's chance to be on the ground, by round."""
        left, worths, signs, total = [1.0] * len(blows), self.worths, self._signs, 0.0
        for number, loss in losses.items():
            left[number] = max(0.0, 1 - loss)
            total -= signs[number] * worths[number] * min(1.0, loss) * (KEENNESS if number else 1)
        for ahead, weight in enumerate((1.0, LATER)):
            for number in self._turns:
                if number == ROUND_END:
                    total += weight * self.contest.worth(ahead, left, holding[ahead])
                    continue
                best, struck, taken, strength = 0.0, 0, 0.0, left[number]
                for target, rate, most in blows[number]:
                    loss = rate * strength
                    loss = most if loss > most else loss
                    loss = left[target] if loss > left[target] else loss
                    if loss * worths[target] > best:
                        best, struck, taken = loss * worths[target], target, loss
                left[struck] -= taken
                total += weight * signs[number] * best
        return total


def _concerned(world: World, piece: Entity) -> list[Force]:
    """The piece, those nearest to having a part in its fight, and the enemy's gates."""
    own, attached = force(world, piece), world.table(Attached)
    others = (each for each in sorted(world.table(Stats)) if each != piece and each not in attached)
    near = [force(world, each) for each in others if is_up(world, each)]
    near.sort(key=lambda each: bodies.apart(own.box, each.box) - each.steps - each.span / 3)
    gates = [force(world, gate) for gate in ground(world).gates if hostile(world, piece, gate)]
    return [own, *near[:MOST_PIECES], *gates]
