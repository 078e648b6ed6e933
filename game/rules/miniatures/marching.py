"""Getting a unit across the table, for the computer's players."""

import math

from game.board.blocks import CELL, HALF, Block, bearing, blocks, cell_of, swing
from game.board.rects import Point, Rect
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import INCH, Objective, Piece, Place
from game.engine.world import Entity, World
from game.rules.miniatures import contact, handling, movement, orders, routes
from game.rules.miniatures.components import MELEE, is_routed, movement_left, spent
from game.rules.miniatures.ground import EDGE, Surroundings
from game.rules.miniatures.lattice import Goal, Way, outline
from game.rules.miniatures.routes import Track
from game.rules.miniatures.survey import DETOUR, Survey, is_clear

LEAST_STEP = INCH // 4
ASKEW = 35  # degrees off its line of march at which a unit stops to turn
TURNING = 0.5  # the most of its points that it spends on that
APPROACH = 14 * INCH  # how near to a gap it changes its shape
QUEUE = 60  # inches out of its way at which it would rather wait for its friends to pass


def first_order(world: World, piece: Entity, track: Track) -> Order | None:
    order = next(iter(movement.orders_for(piece, track)), None)
    return order if order and not objection(movement.check, world, order) else None


def is_progress(track: Track) -> bool:
    first, last = track[0], track[-1]
    return first.heading != last.heading or math.hypot(last.x - first.x, last.y - first.y) >= LEAST_STEP


def _is_near(block: Block, point: Point) -> bool:
    """By a measure that turning does not change, lest it turn to and fro."""
    return math.dist(block.centre, point) - block.radius / 2 < APPROACH


class March(Survey):
    """The orders that take a piece along the ways that it has found."""

    def order(self, around: Surroundings, points: int, failing: frozenset[Place] = frozenset()) -> Order | None:
        """The next step, for no more than so many points. It has other goals for when its own are crowded out."""
        world, piece, block = self.world, self.piece, self.block
        nearly = cell_of(self.mark) in self.ground and block.gap_to(self.mark) < APPROACH // 2
        way = self.way(block, True, around)
        direct = (abs(self.mark[0] - block.centre[0]) + abs(self.mark[1] - block.centre[1])) / INCH
        long = not way or way.length > direct + DETOUR // 2
        crowded_out = failing and long and (bare := self.way(block, False)) and bare.length <= direct + DETOUR // 2
        if not (nearly or crowded_out or spent(world, piece).moved) and (turn := self.face(around, self.mark, points)):
            return turn
        balked = not (self.ground or (way and way.is_best)) and _is_near(block, self.mark)
        if balked and (shape := self.other_side()):
            return self._reshape(around, shape, points)
        if way and long and (files := self.narrower(way.length - DETOUR // 2)):
            closing = Order("files", piece, number=files)
            if not objection(movement.check, world, closing):
                return closing
        if failing and way and long:
            return March(world, piece, failing | self.ground).order(around, points)
        if way is None or (self.shut and way.length > direct + DETOUR):
            bare = self.way(block, crowded=False)
            if self.shut and (slim := self.slimmer(bare.length - DETOUR if bare else math.inf)):
                return self._squeeze(around, *slim, points)
            if way is None and failing and not self.is_there():
                return March(world, piece, failing).order(around, points)
            if way is None or (bare and way.length > bare.length + QUEUE):
                if bare and bare.length:
                    return self._take(around, bare.points[1:], points)
                return self._press(around, [self.mark], points)
        order = self._along(around, self._follow(around, way.points), points)
        if order or points < INCH or self.is_there():
            return order
        order = self._press(around, way.points if way.length > 1 else [self.mark], points)
        return order or (March(world, piece, failing).order(around, points) if failing else None)

    def face(self, around: Surroundings, point: Point, points: int) -> Order | None:
        block, heading = self.block, bearing(self.block.centre, point)
        if block.stands == 1 or abs(swing(block.heading, heading)) <= ASKEW or block.gap_to(point) < INCH:
            return None
        heading = _afforded(around, block, heading, TURNING * points)
        if around.turn_stop(block, heading):
            return None
        turned = block.turned(heading)
        if self.foes and not self.ground and _is_near(block, point):
            ours, theirs = (self.way(shape, crowded=True) for shape in (block, turned))
            if not (theirs and theirs.is_best) and ((ours and ours.is_best) or self.other_side()):
                return None
        return first_order(self.world, self.piece, (block, turned)) if self.suits(turned) else None

    def _along(self, around: Surroundings, track: Track, points: int) -> Order | None:
        track = routes.afford(around, track, points)
        worth_it = is_progress(track) or (len(track) > 1 and self._arrives(track[-1]))
        return first_order(self.world, self.piece, track) if worth_it else None

    def _follow(self, around: Surroundings, path: list[Point]) -> Track:
        """Straight to the farthest point in the clear, and from the last one off the table."""
        block, left = self.block, movement_left(self.world, self.piece)
        ahead = [point for point in path[: 2 + 3 * left // CELL] if math.dist(point, block.centre) < left + 2 * CELL]
        if not path:
            return (block,)
        if math.dist(path[-1], block.centre) < INCH and (end := self._last_step(around)):
            return block, end
        if len(path) == 1 and not self.meets(block.centred(path[0])) and (self.is_there() or not self.ground):
            return (block,)
        for point in (*ahead[:2:-2], *ahead[2::-1]):
            if is_clear(around, block, point):
                return block, block.centred(point)
        return (block,)

    def _ways_out(self) -> list[Point]:
        side, goals = self.world.get(self.piece, Piece).side, self.world.table(Objective).values()
        edges = [goal.edge for goal in goals if goal.kind == "exit" and goal.side == side and goal.edge]
        return [movement.OUTWARD[edge] for edge in edges if movement.to_edge(self.world, self.block, edge) < 2 * CELL]

    def _arrives(self, block: Block) -> bool:
        """Whether a step, however short, takes it off the table or brings it to blows."""
        off = any(movement.to_edge(self.world, block, edge) <= movement.TOUCH for edge in movement.OUTWARD)
        return (off and bool(self._ways_out())) or (self.meets(block) and not self.meets(self.block))

    def _last_step(self, around: Surroundings) -> Block | None:
        block = self.block
        for x, y in self._ways_out():
            dx, dy = x * 2 * CELL, y * 2 * CELL
            share, solid = around.stop(block, dx, dy)
            if solid and solid.name == EDGE:
                return routes.short_of(block, dx, dy, share)
        return None

    def _press(self, around: Surroundings, path: list[Point], points: int) -> Order | None:
        """Where the lattice has no way: as far as the bases allow. It only opens a move, so it undoes no other."""
        block = self.block
        if spent(self.world, self.piece).moved or (self.is_there() and not self.foes):
            return None
        goal = path[min(len(path) - 1, 2 + points // INCH)]
        share = min(1.0, (points + block.radius) / (math.dist(goal, block.centre) or 1))
        end = block.slid((goal[0] - block.centre[0]) * share, (goal[1] - block.centre[1]) * share)
        return self._along(around, routes.slides(around, block, end, tries=16), points)

    def _squeeze(self, around: Surroundings, shape: Block, way: Way, points: int) -> Order | None:
        """Near to the narrows as it is, and then into a shape that will pass."""
        lattice = self.lattice
        room = lattice.room(self.shut, outline(self.block))
        narrows = next((n for n, point in enumerate(way.points) if not room >> lattice.bit(point) & 1), 0)
        if narrows * INCH > APPROACH:
            path = way.points[: narrows - APPROACH // CELL]
            return self._take(around, path, points)
        return self._reshape(around, shape, points)

    def _take(self, around: Surroundings, path: list[Point], points: int) -> Order | None:
        return self._along(around, self._follow(around, path), points) or self._press(around, path, points)

    def _reshape(self, around: Surroundings, shape: Block, points: int) -> Order | None:
        """A turn, then fewer files; or first a move to where there is room for those."""
        world, piece, block, lattice = self.world, self.piece, self.block, self.lattice
        if shape.heading != block.heading:
            order = Order("move", piece, point=block.at, number=_afforded(around, block, shape.heading, points))
            needs = Rect(0, 0, 1, 0, block.radius + LEAST_STEP, block.radius + LEAST_STEP)
        else:
            order, thin = Order("files", piece, number=shape.width), outline(shape)
            back = max(0.0, thin.along - block.hull.along)
            needs = outline(block)._replace(along=thin.along + back + HALF)
        if not objection(movement.check, world, order):
            return order
        room = lattice.room(self.shut | self.crowd, outline(block))
        start = self.start(block, room, around)
        spacious = lattice.room(self.shut | self.crowd, needs)
        goal = Goal(spacious & self.region(shape), spacious, DETOUR)
        aside = lattice.way(start, room, 0, goal) if start else None
        if aside and not aside.length and spent(world, piece).moved and math.dist(aside.points[0], block.centre) < HALF:
            return None
        return self._take(around, aside.points, points) if aside else self._press(around, [self.mark], points)


def _afforded(around: Surroundings, block: Block, heading: int, points: float) -> int:
    """As much of a turn as so many points pay for."""
    share = min(1.0, points / max(1, around.turn_cost(block, heading)))
    return (block.heading + int(share * swing(block.heading, heading))) % 360


def surroundings(world: World, piece: Entity) -> Surroundings:
    return movement.surroundings(world, piece, 2 * INCH)


def walk(world: World, piece: Entity, goals: frozenset[Place]) -> Order | None:
    """Into melee with the nearest enemy if it can, and otherwise toward the nearest goal."""
    if is_routed(world, piece) or objection(orders.check_able, world, piece, "move") or not goals:
        return None
    block, left = blocks(world)[piece], movement_left(world, piece)
    if left < LEAST_STEP:
        return None
    around = surroundings(world, piece)
    for enemy in handling.attackable(world, piece, block, left + MELEE)[:1]:
        if contact.strikers(world, piece, enemy):
            return None
        if track := handling.charge(world, piece, enemy, around):
            return first_order(world, piece, track)
    return March(world, piece, goals).order(around, left)
