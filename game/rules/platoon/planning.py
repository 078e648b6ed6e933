"""The best use of one unit's or hero's activation: where to go, which way to face and what to do there."""

import math
import statistics
from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from heapq import nlargest
from itertools import filterfalse
from typing import NamedTuple

from game.board.field import board, units_at
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.standing import points
from game.engine.state import (
    Direction,
    Gone,
    Objective,
    Piece,
    Place,
    Position,
    Strength,
    attached_to,
    fielded,
    foes,
    is_hero,
    place_of,
    round_of,
    teams,
)
from game.engine.world import Entity, World
from game.rules.core.objectives import exits
from game.rules.platoon import checks, command, movement, orders, strikes, worths
from game.rules.platoon.components import Fleeing, Mode, Stance, Wavering
from game.rules.platoon.condition import at_half, has_stance, is_disordered, stats
from game.rules.platoon.facing import arc, beside, facing_of, toward
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import enemy_of, threatens
from game.rules.platoon.strikes import Kind, Strike

FAR = 10**4
PATIENCE = 3  # in rounds
ROUNDING = 1e-6
HAZARD = 3  # what it costs, in points, to stay in a harmful area or go through one
PLACES_WEIGHED = 9  # of each kind, beyond a first rough look


@dataclass(frozen=True)
class Temper:
    """What each consideration is worth, in points."""

    advance: float = 0.12  # for each step nearer the goal
    caution: float = 0.6  # for each point of expected loss
    holding: float = 0.2  # for each point of worth on ground to be held
    straying: float = 0.05  # for each hex beyond the commander's radius
    outrunning: float = 0.15  # for each step ahead of the line
    company: float = 0.06  # for each friend alongside
    heroism: float = 0.7  # the share of its heroes' blows that is counted with its own
    bracing: float = 0.6  # the share of the danger that standing ready or defending takes away; at most 2/3


def _wariness(world: World, piece: Entity) -> float:
    """Halves each round of a stand-off, in which nobody has fallen and its side has scored nothing."""
    if round_of(world) <= PATIENCE or world.table(Gone) or points(world, teams(world)[piece]):
        return 1.0
    return 0.5 ** (round_of(world) - PATIENCE)


class Foe(NamedTuple):
    piece: Entity
    place: Place
    rivals: list[int]  # how far it is from the nearest few of the planner's friends
    charges: int  # from how far; -1 if it cannot
    shoots: int  # likewise, after a march


class Planner:
    temper = Temper()

    def __init__(self, world: World, piece: Entity, far: Mapping[Place, int]) -> None:
        self.world, self.piece, self.far, self.field = world, piece, far, board(world)
        self.here, self.facing, self.troops = place_of(world, piece), facing_of(world, piece), stats(world, piece)
        self.ground, self.enemy, self.exits = ground_for(world, piece), enemy_of(world, piece), exits(world, piece)
        self.held = {place for goal in world.table(Objective).values() for place in goal.at}
        self.friends = {
            place_of(world, own)
            for own in fielded(world, world.get(piece, Piece).side)
            if own != piece and not is_hero(world, own)
        }
        self.enemies = sorted(
            (foe for foe in foes(world, piece) if not is_hero(world, foe) and threatens(world, foe)),
            key=lambda foe: self.field.distance(self.here, place_of(world, foe)),
        )[:8]
        leader = command.commander_of(world, piece)
        self.leader = (
            (place_of(world, leader), command.radius(world, leader))
            if world.has(leader, Position) and leader != piece and leader not in attached_to(world, piece)
            else None
        )
        nearby = [far[at] for at in self.friends if self.field.distance(at, self.here) <= 10 and at in far]
        self.line = statistics.median_low(nearby) - 6 if nearby else -FAR
        precious = sum(worths.whole(world, hero) for hero in attached_to(world, piece)) * (
            0.3 if at_half(world, piece) else 0.1
        )
        self.caution = self.temper.caution * _wariness(world, piece) * (1 + precious / worths.whole(world, piece))
        self._threats: dict[tuple[Entity, Kind, str], float] = {}
        self.strength, self.heroes = world.get(piece, Strength), attached_to(world, piece)
        self._to_beat = -math.inf  # the worth of the best plan so far
        self._standings: dict[Place, float] = {}
        self._dangers: dict[tuple[Place, Direction], float] = {}
        self._blows: dict[tuple[Entity, Kind, Place], float] = {}
        self._marks: dict[tuple[Entity, bool], worths.Mark] = {}

    @cached_property
    def foes(self) -> list[Foe]:
        found, distance = [], self.field.distance
        for foe in self.enemies:
            theirs, there = stats(self.world, foe), place_of(self.world, foe)
            rivals = sorted([distance(there, at) for at in self.friends])[:4]
            free = rivals[:1] != [1]
            shoots = theirs.range + theirs.move[0] if theirs.missile and free else -1
            found.append(Foe(foe, there, rivals, theirs.move[2] + 1 if free else -1, shoots))
        return found

    def standing(self, place: Place) -> float:
        """A first rough look at a place: the objectives, the line and the ground."""
        if place not in self._standings:
            self._standings[place] = self._standing(place)
        return self._standings[place]

    def _standing(self, place: Place) -> float:
        field, ground, far = self.field, self.ground, self.far.get(place, FAR if self.far else 0)
        worth = FAR * (place in self.exits) - self.temper.advance * far
        if far < self.line:
            worth -= self.temper.outrunning * (self.line - far)
        if place in self.held:
            worth += self.temper.holding * self.troops.points * self.strength.now / self.strength.full
        if company := self.friends.intersection(field.neighbours[place]):
            worth += self.temper.company * min(2, len(company))
        if self.leader and (strayed := field.distance(place, self.leader[0]) - self.leader[1]) > 0:
            worth -= self.temper.straying * strayed
        return (
            worth
            + 0.08 * ground.height(place)
            - HAZARD * (place in ground.hazards)
            - 0.25 * (self.troops.formed and place != self.here and ground.is_rough(place))
        )

    def danger(self, place: Place, facing: Direction) -> float:
        """What it should expect to lose there before it acts again. An enemy with nearer targets threatens less."""
        if (place, facing) not in self._dangers:
            self._dangers[place, facing] = sum(sorted(self._harms(place, facing), reverse=True)[:3])
        return self._dangers[place, facing]

    def _harms(self, place: Place, facing: Direction) -> Iterator[float]:
        for foe, there, rivals, charges, shoots in self.foes:
            gap = self.field.distance(there, place)
            kind: Kind = "melee" if gap == 1 else "charge" if gap <= charges else "missile"
            if kind == "missile" and (gap > shoots or place in self.enemy.beside):
                continue
            if (threat := (foe, kind, arc(place, facing, there))) not in self._threats:
                self._threats[threat] = self._threat(foe, kind, place, facing)
            share = (1.0 if gap == 1 else 0.7) / (1 + 0.7 * bisect(rivals, gap + (kind != "melee")))
            yield share * self._threats[threat]

    def _threat(self, foe: Entity, kind: Kind, place: Place, facing: Direction) -> float:
        blow = strikes.strike(self.world, foe, self.piece, kind, place_of(self.world, foe), (place, facing))
        return self._worth(self.piece, blow, kind)

    def _worth(self, target: Entity, blow: Strike, kind: Kind) -> float:
        if (found := self._marks.get(asked := (target, blow.arc != "front"))) is None:
            found = self._marks[asked] = worths.mark(self.world, *asked)
        return found.struck(blow, kind)

    def blow(self, target: Entity, kind: Kind, origin: Place) -> float:
        if (asked := (target, kind, origin)) not in self._blows:
            self._blows[asked] = self._blow(*asked)
        return self._blows[asked]

    def _blow(self, target: Entity, kind: Kind, origin: Place) -> float:
        world = self.world
        worth = self._worth(target, strikes.strike(world, self.piece, target, kind, origin), kind)
        for hero in self.heroes if self.temper.heroism and kind != "missile" else ():
            worth += self.temper.heroism * self._worth(target, strikes.strike(world, hero, target, kind, origin), kind)
        there = strikes.struck_at(world, target, origin)
        if (
            has_stance(world, target, "ready")
            and kind != "missile"
            and arc(there, facing_of(world, target), origin) == "front"
        ):
            answer = strikes.strike(world, target, self.piece, "melee", there, (origin, toward(origin, there)))
            worth -= self._worth(
                self.piece, answer, "charge" if kind == "charge" and stats(world, target).spear else "melee"
            )
        return worth

    def action_at(self, place: Place, facing: Direction, moved: bool = True) -> tuple[float, Order | None]:
        """The best thing to do on standing there, and its worth."""
        world, piece, troops = self.world, self.piece, self.troops
        found: list[tuple[float, Order | None]] = []
        if place in self.enemy.beside or place == self.here:
            found += [
                (self.blow(foe, "melee", place), Order("attack", piece, target=foe))
                for foe in checks.allowed_targets(world, piece, "attack", place, facing)
            ]
        if troops.missile and not (moved and troops.form == "WM"):
            found += [
                (self.blow(foe, "missile", place), Order("shoot", piece, target=foe))
                for foe in checks.allowed_targets(world, piece, "shoot", place, facing)
            ]
        if troops.irregular or (troops.formed and place != self.here and self.ground.is_rough(place)):
            return max(found, key=lambda option: option[0], default=(0.0, None))
        braced = troops.spear and any(
            stats(world, foe.piece).move[2] + 1 >= self.field.distance(place, foe.place) > 1 for foe in self.foes[:4]
        )
        stance = "ready" if not troops.formed or braced or (troops.missile and not found) else "defend"
        found.append(
            (
                self.temper.bracing * self.caution * self.danger(place, facing) * (1.5 if braced else 1),
                Order(stance, piece),
            )
        )
        return max(found, key=lambda option: option[0])

    def facings(self, place: Place) -> list[Direction]:
        """Toward the nearest enemy; with enemies alongside, either way that keeps one of them in front."""
        world = self.world
        if not self.enemies:
            return [self.facing]
        if adjacent := self.enemy.beside.get(place):
            ways = [
                way
                for foe in adjacent
                for first in [toward(place, place_of(world, foe))]
                for way in (first, *beside(first))
                if arc(place, way, place_of(world, foe)) == "front"
            ]
            return list(dict.fromkeys(ways))[:4]
        nearest = min([foe.place for foe in self.foes], key=partial(self.field.distance, place))
        return [toward(place, nearest, self.facing)]

    def _ends(self, mode: Mode) -> list[Place]:
        if objection(checks.check_can_move, self.world, self.piece, mode):
            return []
        taken = () if is_hero(self.world, self.piece) else units_at(self.world)
        return [
            at
            for at in checks.destinations(self.world, self.piece, mode)
            if at in self.field and (at == self.here or at not in taken)
        ]

    def _worth_weighing(self, ends: list[Place]) -> list[Place]:
        """The best by the rough look, the best from which to fight, and the safest."""
        world, rough = self.world, {place: self.standing(place) for place in ends}
        chosen = nlargest(PLACES_WEIGHED // 2, ends, key=rough.__getitem__)
        if not self.enemies:
            return chosen
        from_each = [[self.field.distance(place, foe.place) for place in ends] for foe in self.foes[:3]]
        gaps = dict(zip(ends, map(min, zip(*from_each, strict=True)), strict=True))

        def round_the_side(place: Place) -> float:
            return rough[place] + sum(
                arc(place_of(world, foe), facing_of(world, foe), place) != "front" for foe in self.enemy.beside[place]
            )

        chosen += nlargest(PLACES_WEIGHED, [place for place in ends if place in self.enemy.beside], key=round_the_side)
        chosen += nlargest(
            3,
            [place for place in ends if 1 < gaps[place] <= self.troops.range],
            key=lambda at: gaps[at] * 0.2 + rough[at],
        )
        chosen += nlargest(2, ends, key=lambda at: gaps[at] * 0.3 + rough[at]) if gaps.get(self.here, 0) <= 12 else []
        return list(dict.fromkeys(chosen))

    def _outdone(self, place: Place) -> bool:
        """Whether a plan that ends there and strikes no blow must lose: bracing takes away only a part of a danger."""
        return self.standing(place) < self._to_beat - ROUNDING

    def settled(self, place: Place, facing: Direction) -> float:
        return self.standing(place) - self.caution * self.danger(place, facing)

    def _plans(self) -> Iterator[tuple[float, Order]]:
        """Each first order worth a thought, with the worth of all that it leads to."""
        world, piece, here, settled = self.world, self.piece, self.here, self.settled
        recovering = checks.mode_of(world, piece) == "recover"
        worth, action = (0.0, None) if recovering else self.action_at(here, self.facing, moved=False)
        yield settled(here, self.facing) + worth + 0.01, action or Order("hold", piece)
        ends = self._ends("march")
        for place in dict.fromkeys((here, *self._worth_weighing(ends))) if ends else ():
            if not (self.troops.missile or place == here or place in self.enemy.beside) and self._outdone(place):
                continue
            for facing in self.facings(place):
                if (place, facing) != (here, self.facing):
                    worth = 0.0 if recovering else self.action_at(place, facing)[0]
                    yield settled(place, facing) + worth, Order("march", piece, places=(place,), facing=facing)
        if here in self.enemy.threatened:
            for place in filterfalse(self._outdone, self._worth_weighing(self._ends("disengage"))):
                facing = self.facings(place)[0]
                yield settled(place, facing) - 0.3, Order("disengage", piece, places=(place,), facing=facing)
            return
        if not objection(checks.check_can_move, world, piece, "charge"):
            for foe in self.enemies[:5]:
                for place, facing in checks.charges(world, piece, foe)[:2]:
                    worth = self.blow(foe, "charge", place) - 0.35 * self.caution * self.danger(
                        place, facing
                    )  # it ends disordered
                    yield settled(place, facing) + worth, Order("charge", piece, target=foe, places=(place,))
        if self.far.get(here, 0) > movement.rates(world, piece)[0]:
            furthest = nlargest(PLACES_WEIGHED // 2, self._ends("hustle"), key=self.standing)
            for place in filterfalse(self._outdone, furthest):
                allowed = movement.reach(world, piece, "hustle").facings(place)
                facing = next((way for way in self.facings(place) if way in allowed), allowed[0])
                yield settled(place, facing) - 0.02, Order("hustle", piece, places=(place,), facing=facing)

    def _toll(self, order: Order) -> float:
        """For harmful areas on the way."""
        hazards = self.ground.hazards
        return HAZARD * bool(
            hazards and order.places and hazards.intersection(at for at, _ in orders.plan(self.world, order)[0][1:-1])
        )

    def search(self) -> tuple[float, Order | None]:
        """The best first order, with the worth of all that it leads to."""
        chosen, self._to_beat = None, -math.inf
        for worth, order in self._plans():
            if worth > self._to_beat and (net := worth - self._toll(order)) > self._to_beat:
                self._to_beat, chosen = net, order
        return self._to_beat, chosen

    def idle(self) -> float:
        """The worth of leaving it be."""
        danger = self.caution * self.danger(self.here, self.facing)
        return self.standing(self.here) - danger * (1 - self.temper.bracing * self.world.has(self.piece, Stance))

    def best(self) -> Order | None:
        """None if it does as well to leave the piece be."""
        world, piece, (worth, chosen) = self.world, self.piece, self.search()
        shaken = is_disordered(world, piece) or world.has(piece, Wavering) or world.has(piece, Fleeing)
        return chosen if shaken or worth > self.idle() + 0.03 else None
