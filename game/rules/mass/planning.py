"""The best use of one piece's turn: where to go, how to stand, and what to do there."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from heapq import nlargest, nsmallest
from operator import itemgetter

from game.board.field import Spread
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import Attached, Clock, Objective, Piece, Place, fielded, foes, hostile, round_of
from game.engine.world import GAME, Entity, World
from game.rules.core.objectives import exits
from game.rules.mass import actions, bodies, checks, movement, prospects, routes, turns
from game.rules.mass.components import Formed, Hiding, altitude, is_up, spent
from game.rules.mass.ground import ground
from game.rules.mass.prospects import Force, force

FAR, MOST_ENEMIES, MOST_WEIGHED = 60, 7, 14
Stand = tuple[tuple[Place, ...], int]  # its squares, and their height


@dataclass(frozen=True)
class Temper:
    """What each consideration is worth, as a share of the piece's own worth."""

    advance: float = 0.06  # for each step nearer the goal
    caution: float = 0.45
    holding: float = 0.45
    promise: float = 0.25  # of what it could do next turn
    lurking: float = 0.25  # for staying hidden with the enemy coming
    flanking: float = 1.12
    company: float = 0.8  # how much each friend as near to an enemy draws off


TEMPER = Temper()


class Planner:
    def __init__(self, world: World, piece: Entity, goals: frozenset[Place]) -> None:
        self.world, self.piece, self.goals, self.land = world, piece, goals, ground(world)
        self.own = own = force(world, piece)
        enemies = (
            force(world, foe) for foe in foes(world, piece) if is_up(world, foe) and not world.has(foe, Attached)
        )
        self.enemies = nsmallest(MOST_ENEMIES, enemies, key=lambda foe: bodies.apart(own.box, foe.box) - foe.steps)
        self.gates = [force(world, gate) for gate in self.land.gates if hostile(world, piece, gate)]
        side = world.get(piece, Piece).side
        friends = [
            force(world, each)
            for each in fielded(world, side)
            if each != piece and is_up(world, each) and not world.has(each, Attached)
        ]
        friends = nsmallest(8, friends, key=lambda each: bodies.apart(own.box, each.box))
        self.rivals = {
            foe.piece: [bodies.apart(foe.box, each.box) for each in friends if not each.alone] for foe in self.enemies
        }
        self.held = {place for goal in world.table(Objective).values() for place in goal.at}
        self.exits, clock = exits(world, piece), world.get(GAME, Clock)
        self.urgency = 1 + 2 * round_of(world) / clock.limit
        self.hidden, self.may_act = world.has(piece, Hiding), turns.can_act(world, piece)
        self._halos: dict[Entity, set[Place]] = {}

    def _halo(self, foe: Force) -> set[Place]:
        if foe.piece not in self._halos:
            self._halos[foe.piece] = bodies.halo(self.world, foe.piece)
        return self._halos[foe.piece]

    def _sees(self, stand: Stand, foe: Force) -> bool:
        ours, theirs = stand[0][:: max(1, len(stand[0]) - 1)], foe.squares[:: max(1, len(foe.squares) - 1)]
        return any(self.land.sees((a, stand[1]), (b, foe.height)) for a in ours for b in theirs)

    def blow(self, stand: Stand, box: bodies.Box, foe: Force) -> float:
        """The share of an enemy that it should take from there."""
        world, own, (squares, height) = self.world, self.own, stand
        gap = max(bodies.apart(box, foe.box), abs(height - foe.height))
        arms, share = prospects.arms_of(world, own, foe), 0.0
        if gap <= 1 and (touch := len(self._halo(foe).intersection(squares))):
            boxed = 1 in self.rivals.get(foe.piece, ())
            share = prospects.share_lost(
                world, own, foe, arms.melee * (TEMPER.flanking if boxed else 1), touch, touch + 1
            )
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
        world, own, (squares, height) = self.world, self.own, stand
        cover = 2 * bool(self.land.cover((squares[0], height), (foe.squares[0], foe.height)))
        arms, share = prospects.arms_of(world, foe, own, cover), 0.0
        climbs = bool(foe.creature and foe.creature.fly) or height <= 1
        if gap <= foe.steps + 1 and climbs:
            ours, theirs = (max(each[1] - each[0], each[3] - each[2]) + 1 for each in (box, foe.box))
            share = prospects.share_lost(world, foe, own, arms.melee, min(theirs, ours + 2), min(ours, theirs + 2))
        if gap <= arms.long_range + foe.steps and height <= arms.long_range + foe.height and arms.long_range:
            damage = (arms.shot if gap <= arms.normal_range + foe.steps else arms.long) * (
                1 if self._sees(stand, foe) else 0.4
            )
            share = max(share, prospects.share_lost(world, foe, own, damage, len(foe.squares), len(squares)))
        if foe.breath[0] and gap <= foe.breath[1] + foe.steps:
            share = max(share, 0.7 * min(1.0, foe.breath[0] / own.hp) * min(1.0, foe.breath[2] / len(squares)))
        return share

    def score(self, stand: Stand, far: int, acts: bool) -> float:
        own, (squares, height) = self.own, stand
        box, best, struck, taken = bodies.box_of(squares), 0.0, None, 0.0
        for foe in (*self.enemies, *self.gates) if acts else ():
            if (share := self.blow(stand, box, foe)) * foe.worth > best:
                best, struck, taken = share * foe.worth, foe.piece, share
        harms, promise = [], 0.0
        lurks = self.hidden and not best and all(self.land.field.letter(at) == "f" for at in squares)
        for foe in self.enemies:
            gap = max(bodies.apart(box, foe.box), abs(height - foe.height))
            drawn_off = TEMPER.company * sum(other <= gap for other in self.rivals[foe.piece])
            harms.append(
                self.threat(stand, box, foe, gap) * (1 - taken * (foe.piece == struck)) / (1 + drawn_off) * (not lurks)
            )
            if gap <= own.steps + 3 and not foe.alone and not best:
                front = min(
                    max(box[1] - box[0], box[3] - box[2]) + 1, max(foe.box[1] - foe.box[0], foe.box[3] - foe.box[2]) + 3
                )
                melee = prospects.arms_of(self.world, own, foe).melee
                promise = max(promise, prospects.share_lost(self.world, own, foe, melee, front, front) * foe.worth)
        holds = not height and not self.held.isdisjoint(squares)
        shares = (
            TEMPER.holding * self.urgency * holds * (not own.alone)
            - TEMPER.advance * self.urgency * far * (0.15 if lurks and self.urgency < 2 else 1)
            - TEMPER.caution * min(1.0, sum(nlargest(3, harms)))
            + TEMPER.lurking * lurks * (self.urgency < 2)
            + 0.01 * (self.land.field.terrain(squares[0]).height > 0)
            + 9 * (not self.exits.isdisjoint(squares))
        )
        return best + TEMPER.promise * min(promise, own.worth) * 0.3 + own.worth * shares

    def _toll(self, order: Order) -> float:
        """For the blows that it would take in leaving."""
        world, own = self.world, self.own
        foes_left = (force(world, foe) for foe in actions.provokes(world, order))
        return own.worth * sum(self.threat((own.squares, own.height), own.box, foe, 1) for foe in foes_left)

    def _moves(self, far: Mapping[Place, int], dashing: bool) -> Iterator[tuple[float, Order]]:
        world, piece, own = self.world, self.piece, self.own
        flying = bool(own.creature and own.creature.fly and (own.height or own.creature.fly > own.creature.speed))
        if objection(checks.check_can_move, world, piece, flying, dashing):
            return
        ways = movement.reach(world, piece, flying, dashing)
        ends = [end for end in ways.ends if end[1] <= max(3, own.height)]
        if dashing:
            ends = [end for end in ends if end not in movement.reach(world, piece, flying).ends]
        if len(ends) > MOST_WEIGHED:
            nearest = [foe.box for foe in self.enemies[:3]] or [own.box]
            gaps = {end: min(bodies.apart(routes.shifted(own, end[0]), box) for box in nearest) for end in ends}
            close = (
                [] if dashing else nsmallest(MOST_WEIGHED, ends, key=lambda end: (abs(gaps[end] - 1), end[1] % 2, end))
            )
            onward = nsmallest(MOST_WEIGHED // 2, ends, key=lambda end: (far.get(end[0], FAR), -end[1]))
            ends = list(
                dict.fromkeys(
                    (*close, *onward, *nlargest(3, ends, key=lambda end: gaps[end] + end[1]), *ends[:: len(ends) // 5])
                )
            )
        for end in ends:
            stand = movement.body_after(world, piece, ways.path(end)), end[1]
            verb = "dash" if dashing else "fly" if flying else "move"
            order = Order(verb, piece, places=(end[0],), number=end[1] if flying else None)
            yield (
                self.score(stand, far.get(end[0], FAR), self.may_act and not dashing)
                - 0.002 * own.worth * (1 + dashing),
                order,
            )

    def _formings(self) -> Iterator[tuple[float, Order]]:
        world, piece, own = self.world, self.piece, self.own
        if len(own.squares) < 2 or objection(checks.check_can_form, world, piece):
            return
        near = self.enemies and bodies.apart(own.box, self.enemies[0].box) <= 6
        stuck = (
            self.far.get(own.squares[0], FAR)
            > routes.distances(world, piece, self.goals, ((0, 0),)).get(own.squares[0], FAR) + 5
        )
        now = world.get(piece, Formed).formation
        wanted = ["line", "box"] if near and not stuck else ["column"] if stuck and now != "column" else []
        for order in (order for name in wanted for order in actions.formings(world, Order("form", piece, name))):
            squares = checks.formed_as(world, order)[1]
            shape = (
                tuple((x - squares[0][0], y - squares[0][1]) for x, y in squares)
                if order.name != "column"
                else ((0, 0),)
            )
            far = routes.distances(world, piece, self.goals, shape if stuck else ((0, 0),))
            ahead = (
                far.get(squares[0], FAR)
                if stuck
                else self.far.get(own.squares[0], FAR)
                + min(far.get(at, FAR) for at in squares)
                - min(far.get(at, FAR) for at in own.squares)
            )
            yield self.score((squares, own.height), ahead, self.may_act) - 0.01 * own.worth, order

    def best_move(self) -> Order | None:
        """None if it does best where it stands."""
        world, piece, own = self.world, self.piece, self.own
        shape = ((0, 0),) if movement.trails(world, piece) else world.get(piece, Spread).offsets
        self.far = far = (
            routes.distances(world, piece, self.goals, shape) if self.goals else dict.fromkeys(self.land.field, 0)
        )
        staying = self.score((own.squares, own.height), far.get(own.squares[0], FAR), self.may_act)
        plans = [*self._moves(far, False), *(self._moves(far, True) if self.may_act else ())]
        plans += self._formings() if self.goals and not spent(world, piece).steps else ()
        hopeful = nlargest(4, (plan for plan in plans if plan[0] > staying), key=itemgetter(0))
        best = max(((worth - self._toll(order), order) for worth, order in hopeful), key=itemgetter(0), default=None)
        return best[1] if best and best[0] > staying else None

    def is_threatened(self) -> bool:
        own = self.own
        return any(
            self.threat((own.squares, altitude(self.world, self.piece)), own.box, foe, bodies.apart(own.box, foe.box))
            for foe in self.enemies
        )
