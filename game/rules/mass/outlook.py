"""How good a place to stand is for one piece: what it could strike, what it would suffer, and what it would hold."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from game.engine.standing import is_hunted
from game.engine.state import Attached, Clock, Objective, Piece, Place, foes, hostile, round_of, troops
from game.engine.world import GAME, Entity, World
from game.rules.core.objectives import exits
from game.rules.mass import bodies, hiding, pressure, prospects
from game.rules.mass.components import Hiding, is_up, stats
from game.rules.mass.contact import rim
from game.rules.mass.ground import Ground, ground, holders
from game.rules.mass.prospects import Arms, Force, Stand, force

MOST_ENEMIES, MOST_FRIENDS, MOST_HARMS = 7, 8, 3
SLIGHT = 1e-9
PROMISE_KEPT, HILL, LEAVING = 0.3, 0.01, 9  # shares, as in `Temper`
AMBUSH = 6  # how near an enemy must be, in squares, to be worth hiding from


@dataclass(frozen=True)
class Temper:
    """What each consideration is worth, as a share of the piece's own worth."""

    advance: float = 0.06  # for each step nearer the goal
    caution: float = 0.45
    holding: float = 0.45
    promise: float = 0.25  # of what it could do next turn
    shyness: float = 0.1  # the share of `advance` that moves a unique who must not be lost
    lurking: float = 0.25  # for staying hidden with the enemy coming
    flanking: float = 1.2  # times the blow, since the friend opposite gains too
    company: float = 0.8  # how much each friend as near to an enemy draws off


TEMPER = Temper()


def in_sight(land: Ground, one: Stand, other: Stand) -> bool:
    """By the first and last squares of each."""
    (ours, height), (theirs, level) = one, other
    for here in ours[:: len(ours) - 1 or 1]:
        for there in theirs[:: len(theirs) - 1 or 1]:
            if land.sees((here, height), (there, level)):
                return True
    return False


class Outlook:
    def __init__(self, world: World, piece: Entity) -> None:
        self.world, self.piece, self.land = world, piece, ground(world)
        self.own = own = force(world, piece)
        boxes, attached, strides = bodies.boxes(world), world.table(Attached), prospects.strides(world)
        nearest = sorted(foes(world, piece), key=lambda foe: bodies.apart(own.box, boxes[foe]) - strides[foe])
        enemies = islice((foe for foe in nearest if foe not in attached and is_up(world, foe)), MOST_ENEMIES)
        self.enemies = [force(world, foe) for foe in enemies]
        self.gates = [force(world, gate) for gate in self.land.gates if hostile(world, piece, gate)]
        army = (boxes[each] for each in troops(world)[world.get(piece, Piece).side] if each != piece and each in boxes)
        self._friends = sorted(army, key=partial(bodies.apart, own.box))[:MOST_FRIENDS]
        self.held = {place for goal in world.table(Objective).values() for place in goal.at}
        self.exits, self.hidden = exits(world, piece), world.has(piece, Hiding)
        self.urgency = 1 + 2 * round_of(world) / world.get(GAME, Clock).limit
        self.caution = TEMPER.caution * (1 if is_hunted(world, piece) else pressure.nerve(world, piece))
        self.advance = TEMPER.advance * (TEMPER.shyness if own.alone and is_hunted(world, piece) else 1)
        self._targets = *self.enemies, *self.gates
        self._any_aloft = any(foe.height for foe in self.enemies)
        self._ours: dict[Entity, Arms] = {}
        self._rivalries: dict[Entity, list[int]] = {}
        self._promises: dict[tuple[Entity, int], float] = {}
        self._theirs: dict[tuple[Entity, int], Arms] = {}
        self._threats: dict[tuple[Entity, int, int, int, int], tuple[float, float]] = {}
        self._contacts: dict[Entity, tuple[set[Place], set[Place]]] = {}

    def _arms(self, foe: Force) -> Arms:
        if foe.piece not in self._ours:
            self._ours[foe.piece] = prospects.arms_of(self.world, self.own, foe)
        return self._ours[foe.piece]

    def _rivals(self, foe: Force) -> list[int]:
        """How far an enemy is from each of its friends, the nearest first."""
        if foe.piece not in self._rivalries:
            self._rivalries[foe.piece] = sorted([bodies.apart(foe.box, box) for box in self._friends])
        return self._rivalries[foe.piece]

    def _contact(self, foe: Force) -> tuple[set[Place], set[Place]]:
        """The places that touch an enemy, and those of them that are across it from a friend."""
        if foe.piece not in self._contacts:
            world, held, body, flanks = self.world, holders(self.world), set(foe.squares), set[Place]()
            for dx, dy in self.land.field.around((0, 0)) if foe.creature and 1 in self._rivals(foe) else ():
                there = (each for at in rim(body, dx, dy) for each in held.get((at, foe.height), ()))
                if any(each != self.piece and hostile(world, foe.piece, each) for each in there):
                    flanks.update(rim(body, -dx, -dy))
            self._contacts[foe.piece] = set(bodies.halo(foe.squares)), flanks
        return self._contacts[foe.piece]

    def _sees(self, stand: Stand, foe: Force) -> bool:
        return in_sight(self.land, stand, foe.stand)

    def blow(self, stand: Stand, box: bodies.Box, foe: Force, gap: int) -> float:
        """The share of an enemy that it should take from there."""
        world, own, squares = self.world, self.own, stand[0]
        if gap > own.span:
            return 0.0
        arms, share = self._arms(foe), 0.0
        if gap <= 1 and (touch := len(self._contact(foe)[0].intersection(squares))):
            share = prospects.share_lost(world, own, foe, arms.melee, touch, touch + 1)
            share *= 1 if self._contact(foe)[1].isdisjoint(squares) else TEMPER.flanking
        if gap <= arms.long_range and foe.creature and self._sees(stand, foe):
            depth = min(box[1] - box[0], box[3] - box[2]) + 1
            able = len(squares) * min(1.0, (arms.long_range - gap + 1) / depth)
            damage = arms.shot if 1 < gap <= arms.normal_range else arms.long
            share = max(share, prospects.share_lost(world, own, foe, damage, able, len(foe.squares)))
        if own.breath[0] and gap <= own.breath[1] and foe.creature and self._sees(stand, foe):
            share = max(share, min(1.0, 0.8 * own.breath[0] / foe.hp) * min(1.0, own.breath[2] / len(foe.squares)))
        return share

    def threat(self, stand: Stand, box: bodies.Box, foe: Force, gap: int) -> float:
        """The share of itself that an enemy would take, coming at it next."""
        if gap > foe.steps + foe.span:
            return 0.0
        squares, height = stand
        cover = 2 * bool(self.land.cover((squares[0], height), (foe.squares[0], foe.height)))
        breadth = bodies.breadth(box) if gap <= foe.steps + 1 else 0
        if (found := self._threats.get(asked := (foe.piece, cover, gap, height, breadth))) is None:
            found = self._threats[asked] = self._threat(foe, cover, gap, height, breadth)
        seen, unseen = found
        return seen if seen == unseen or self._sees(stand, foe) else unseen

    def _threat(self, foe: Force, cover: int, gap: int, height: int, breadth: int) -> tuple[float, float]:
        """If he has it in sight, and if not."""
        world, own, share = self.world, self.own, 0.0
        if (arms := self._theirs.get((foe.piece, cover))) is None:
            arms = self._theirs[foe.piece, cover] = prospects.arms_of(world, foe, own, cover)
        if breadth and (height <= 1 or (foe.creature and foe.creature.fly)):
            theirs = bodies.breadth(foe.box)
            share = prospects.share_lost(
                world, foe, own, arms.melee, min(theirs, breadth + 2), min(breadth, theirs + 2)
            )
        if foe.breath[0] and gap <= foe.breath[1] + foe.steps:
            share = max(share, 0.7 * min(1.0, foe.breath[0] / own.hp) * min(1.0, foe.breath[2] / len(own.squares)))
        if not (arms.long_range and gap <= arms.long_range + foe.steps and height <= arms.long_range + foe.height):
            return share, share
        damage = arms.shot if gap <= arms.normal_range + foe.steps else arms.long
        seen = prospects.share_lost(world, foe, own, damage, len(foe.squares), len(own.squares))
        return max(share, seen), max(
            share, prospects.share_lost(world, foe, own, damage * 0.4, len(foe.squares), len(own.squares))
        )

    def _can_lurk(self, stand: Stand, box: bodies.Box, acts: bool) -> bool:
        """In the trees, hidden or able to hide, with an enemy near who would not spot it."""
        if stand[1] or not self.land.forest.issuperset(stand[0]):
            return False
        gap = min((bodies.apart(box, foe.box) for foe in self.enemies), default=0)
        return self.hidden or (acts and 1 < gap <= AMBUSH and self.is_stealthy)

    @cached_property
    def is_stealthy(self) -> bool:
        stealth = hiding.stealth(self.world, self.piece)
        return all(stats(self.world, foe).perception < stealth for foe in hiding.watchers(self.world, self.piece))

    def _gaps(self, box: bodies.Box, height: int) -> list[tuple[Force, int]]:
        """To each enemy, and then each gate."""
        gaps = [(foe, bodies.apart(box, foe.box)) for foe in self._targets]
        if height or self._any_aloft:
            return [(foe, max(gap, abs(height - foe.height))) for foe, gap in gaps]
        return gaps

    def _promise(self, foe: Force, breadth: int) -> float:
        """What it could do next turn, on a front so broad."""
        if (found := self._promises.get((foe.piece, breadth))) is None:
            front, melee = min(breadth, bodies.breadth(foe.box) + 2), self._arms(foe).melee
            share = prospects.share_lost(self.world, self.own, foe, melee, front, front)
            found = self._promises[foe.piece, breadth] = share * foe.worth
        return found

    def score(self, stand: Stand, far: int, acts: bool, bar: float = -math.inf) -> float:
        """Once a place is seen not to beat `bar`, the rest of its dangers are left out."""
        own, (squares, height) = self.own, stand
        box, best, struck, taken = bodies.box_of(squares), 0.0, None, 0.0
        gaps = self._gaps(box, height)
        for foe, gap in gaps if acts else ():
            if gap <= own.span and (share := self.blow(stand, box, foe, gap)) * foe.worth > best:
                best, struck, taken = share * foe.worth, foe.piece, share
        del gaps[len(self.enemies) :]
        lurks, breadth = not best and self._can_lurk(stand, box, acts), bodies.breadth(box)
        promises = (
            [] if best else [self._promise(foe, breadth) for foe, gap in gaps if gap <= own.steps + 3 and not foe.alone]
        )
        gain = best + TEMPER.promise * min(max(promises, default=0.0), own.worth) * PROMISE_KEPT
        holds = not height and not self.held.isdisjoint(squares)

        pull = TEMPER.holding * self.urgency * holds * (not own.alone) - self.advance * self.urgency * far * (
            0.15 if lurks and self.urgency < 2 else 1
        )
        lurking, height_gained = (
            TEMPER.lurking * lurks * (self.urgency < 2),
            HILL * (self.land.field.terrain(squares[0]).height > 0),
        )
        leaving = LEAVING * (not self.exits.isdisjoint(squares))

        def worth(harm: float) -> float:
            return gain + own.worth * (pull - self.caution * min(1.0, harm) + lurking + height_gained + leaving)

        if (safe := worth(0.0)) <= bar or lurks:
            return safe
        harms = []
        for foe, gap in gaps:
            if gap <= foe.steps + foe.span and (threat := self.threat(stand, box, foe, gap)):
                spared = 1 - min(1.0, taken) * (foe.piece == struck)
                harms.append(threat * spared / (1 + TEMPER.company * bisect_right(self._rivals(foe), gap)))
                if len(harms) <= MOST_HARMS and (most := worth(sum(harms))) < bar - SLIGHT:
                    return most
        return worth(sum(sorted(harms, reverse=True)[:MOST_HARMS])) if harms else safe

    def best_without_acting(self, steps: int) -> float:
        """No place within so many steps could score more for a piece that gives up its action."""
        own = self.own
        holds, leaves = (any(bodies.off(at, own.box) <= steps for at in places) for places in (self.held, self.exits))
        shares = TEMPER.holding * self.urgency * holds * (not own.alone) + TEMPER.lurking * self.hidden
        return own.worth * (TEMPER.promise * PROMISE_KEPT + shares + HILL + LEAVING * leaves)

    def best_blow(self, stand: Stand) -> float:
        box = bodies.box_of(stand[0])
        return max((self.blow(stand, box, foe, gap) * foe.worth for foe, gap in self._gaps(box, stand[1])), default=0)

    def is_threatened(self) -> bool:
        own = self.own
        return any(self.threat(own.stand, own.box, foe, bodies.apart(own.box, foe.box)) for foe in self.enemies)
