"""The best move for one piece: where to go, and how to stand."""

from bisect import insort
from collections.abc import Iterator, Mapping
from functools import partial

from game.board.field import Spread, footprint
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import CARDINALS, Facing, Place
from game.engine.world import Entity, World
from game.rules.mass import bodies, checks, movement, options, routes, turns
from game.rules.mass.components import Formed, spent
from game.rules.mass.fields import Formation
from game.rules.mass.ground import Cell, why_no_room
from game.rules.mass.outlook import Outlook
from game.rules.mass.prospects import force

FAR, MOST_WEIGHED, MOST_HOPEFUL = 60, 14, 4
DETOUR = 5  # steps out of its way at which a body would rather file through


def _remoteness(extent: bodies.Box, foe: bodies.Box, at: Place) -> int:
    """Of the corners of a body that stands at a place, added up."""
    return sum([bodies.off((at[0] + dx, at[1] + dy), foe) for dx in extent[:2] for dy in extent[2:]])


class Planner(Outlook):
    def __init__(self, world: World, piece: Entity, goals: frozenset[Place]) -> None:
        super().__init__(world, piece)
        self.goals, self.may_act = goals, turns.can_act(world, piece)
        self._hopeful: list[tuple[float, Order]] = []  # the best plans so far, in order, before any toll
        self._bar = 0.0  # what another must beat to be among them

    def _offer(self, worth: float, order: Order) -> None:
        insort(self._hopeful, (worth, order), key=lambda plan: -plan[0])
        del self._hopeful[MOST_HOPEFUL:]
        if len(self._hopeful) == MOST_HOPEFUL:
            self._bar = self._hopeful[-1][0]

    def _toll(self, order: Order) -> float:
        """For the blows that it would take in leaving."""
        world, own = self.world, self.own
        foes_left = (force(world, foe) for foe in options.provokes(world, order))
        return own.worth * sum(self.threat(own.stand, own.box, foe, 1) for foe in foes_left)

    def _weigh_moves(self, far: Mapping[Place, int], dashing: bool, forgone: float = 0) -> None:
        world, piece, own = self.world, self.piece, self.own
        flying = own.flies
        if objection(checks.check_can_move, world, piece, flying, dashing):
            return
        if dashing and self.best_without_acting(movement.steps_left(world, piece, flying, True)) - forgone < self._bar:
            return
        ways = movement.reach(world, piece, flying, dashing)
        ends = [end for end in ways.ends if end[1] <= max(3, own.height)]
        if dashing:
            walked = movement.reach(world, piece, flying).ends
            ends = [end for end in ends if end not in walked]
        if len(ends) > MOST_WEIGHED:
            ends = self._likeliest(ends, far, dashing)
        verb, trails = "dash" if dashing else "fly" if flying else "move", movement.trails(world, piece)
        for end in ends:
            squares = movement.body_after(world, piece, ways.path(end)) if trails else footprint(world, piece, end[0])
            score = self.score((squares, end[1]), far.get(end[0], FAR), self.may_act and not dashing, self._bar)
            if (worth := score - 0.002 * own.worth * (1 + dashing) - forgone) > self._bar:
                self._offer(worth, Order(verb, piece, places=(end[0],), number=end[1] if flying else None))

    def _likeliest(self, ends: list[Cell], far: Mapping[Place, int], dashing: bool) -> list[Cell]:
        """Some next to the enemy, some on the way to the goal, some out of harm's way, and a scattering."""
        own = self.own
        (x, y), (left, right, top, bottom) = own.squares[0], own.box
        contacts = [  # where its front left square is when its box overlaps an enemy's
            (box[0] - right + x, box[1] - left + x, box[2] - bottom + y, box[3] - top + y)
            for box in [foe.box for foe in self.enemies[:3]] or [own.box]
        ]
        gaps = {at: min([bodies.off(at, box) for box in contacts]) for at in {end[0] for end in ends}}
        close = [] if dashing else sorted(ends, key=lambda end: (abs(gaps[end[0]] - 1), end[1] % 2, end))
        onward = sorted(ends, key=lambda end: (far.get(end[0], FAR), -end[1]))
        safe = sorted(ends, key=lambda end: -gaps[end[0]] - end[1])
        return list(
            dict.fromkeys((*close[:MOST_WEIGHED], *onward[: MOST_WEIGHED // 2], *safe[:3], *ends[:: len(ends) // 5]))
        )

    def _drawings(self, formation: Formation) -> Iterator[tuple[Order, tuple[Place, ...]]]:
        """For each facing, the way to form up that brings most squares near the enemy, or else moves it least."""
        world, own, seen = self.world, self.own, set[frozenset[Place]]()
        foe = self.enemies[0].box if self.enemies and formation != "column" else own.box
        now = own.squares, world.get(self.piece, Formed).formation, world.get(self.piece, Facing).toward
        pivots = movement.pivots(world, self.piece)
        for facing in CARDINALS:
            shape = bodies.offsets(formation, facing, len(own.squares))
            for x, y in sorted(pivots, key=partial(_remoteness, bodies.box_of(shape), foe)):
                squares = tuple([(x + dx, y + dy) for dx, dy in shape])
                if frozenset(squares) in seen:
                    break
                if (squares, formation, facing) != now and not why_no_room(world, self.piece, squares, own.height):
                    seen.add(frozenset(squares))
                    yield Order("form", self.piece, formation, facing=facing, places=((x, y),)), squares
                    break

    def _weigh_formings(self) -> None:
        world, piece, own = self.world, self.piece, self.own
        if len(own.squares) < 2 or objection(checks.check_can_form, world, piece):
            return
        near = self.enemies and bodies.apart(own.box, self.enemies[0].box) <= 6
        stuck = (
            self.far.get(own.squares[0], FAR)
            > routes.distances(world, piece, self.goals, ((0, 0),)).get(own.squares[0], FAR) + DETOUR
        )
        now = world.get(piece, Formed).formation
        wanted: list[Formation] = (
            ["line", "box"] if near and not stuck else ["column"] if stuck and now != "column" else []
        )
        for order, squares in (drawing for name in wanted for drawing in self._drawings(name)):
            rigid = stuck and order.name != "column"
            shape = tuple((x - squares[0][0], y - squares[0][1]) for x, y in squares) if rigid else ((0, 0),)
            far = routes.distances(world, piece, self.goals, shape)
            ahead = (
                far.get(squares[0], FAR)
                if stuck
                else self.far.get(own.squares[0], FAR)
                + min(far.get(at, FAR) for at in squares)
                - min(far.get(at, FAR) for at in own.squares)
            )
            score = self.score((squares, own.height), ahead, self.may_act, self._bar)
            if (worth := score - 0.01 * own.worth) > self._bar:
                self._offer(worth, order)

    def best_move(self, forgone: float = 0) -> Order | None:
        """None if it does best where it stands. `forgone` is the worth of a power that a Dash would leave unused."""
        world, piece, own = self.world, self.piece, self.own
        shape = ((0, 0),) if movement.trails(world, piece) else world.get(piece, Spread).offsets
        self.far = far = (
            routes.distances(world, piece, self.goals, shape) if self.goals else dict.fromkeys(self.land.field, 0)
        )
        most = self._bar = self.score(own.stand, far.get(own.squares[0], FAR), self.may_act)
        self._hopeful, best = [], None
        self._weigh_moves(far, False)
        if self.may_act:
            self._weigh_moves(far, True, forgone)
        if self.goals and not spent(world, piece).steps:
            self._weigh_formings()
        for worth, order in self._hopeful:
            if worth > most and (left := worth - self._toll(order)) > most:
                most, best = left, order
        return best
