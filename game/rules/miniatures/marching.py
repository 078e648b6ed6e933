"""Getting a unit across the table, for the computer's players."""

import math
from collections.abc import Iterator

from game.board.blocks import CELL, HALF, Block, bearing, block_of, blocks, cell_of, cells_under, middle_of, swing
from game.board.field import board, structures_at
from game.board.rects import Point
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import INCH, Objective, Piece, Place, hostile, place_of
from game.engine.world import Entity, World
from game.rules.miniatures import contact, handling, movement, orders, routes
from game.rules.miniatures.components import MELEE, is_routed, movement_left, spent
from game.rules.miniatures.ground import EDGE, Surroundings
from game.rules.miniatures.lattice import Goal, Lattice, Way, outline, runs, under, union, within
from game.rules.miniatures.routes import Track

LEAST_STEP = INCH // 4
ASKEW = 35  # degrees off its line of march at which a unit stops to turn
DEEPER = 5  # inches that it goes on to have its centre, and not just a stand, on its goal
APPROACH = 14 * INCH  # how near to a gap it changes its shape
QUEUE = 60  # inches out of its way at which it would rather wait for its friends to pass
DETOUR = 24  # inches that it goes out of its way rather than change its shape


def first_order(world: World, piece: Entity, track: Track) -> Order | None:
    order = next(iter(movement.orders_for(piece, track)), None)
    return order if order and not objection(movement.check, world, order) else None


def is_progress(track: Track) -> bool:
    first, last = track[0], track[-1]
    return first.heading != last.heading or math.hypot(last.x - first.x, last.y - first.y) >= LEAST_STEP


def gate_ahead(world: World, piece: Entity, goals: frozenset[Place]) -> Entity | None:
    """The first enemy gate on the way to the goals."""
    if not (goals and (gates := routes.barriers(world, piece)[1])):
        return None
    way = routes.waypoints(world, piece, block_of(world, piece).centre, goals, board(world).width * board(world).height)
    return next((structures_at(world)[at] for at in map(cell_of, way) if at in gates), None)


class March:
    """A piece and its goals. A goal that an enemy stands on is reached by bringing the front up to him."""

    def __init__(self, world: World, piece: Entity, goals: frozenset[Place]) -> None:
        field, standing = board(world), blocks(world)
        self.world, self.piece, self.block, self.lattice = world, piece, standing[piece], Lattice.over(field)
        foes = [each for each in standing if place_of(world, each) in goals and hostile(world, piece, each)]
        if gate := gate_ahead(world, piece, goals):
            foes, goals = [gate], frozenset()
        self.foes = [block_of(world, foe) for foe in foes]
        self.ground = goals.difference(place_of(world, foe) for foe in foes)
        self.shut = within(self.lattice, field.impassable.union(*routes.barriers(world, piece)))
        self.crowd = union(under(self.lattice, block) for each, block in standing.items() if each != piece)
        marks = [*(foe.centre for foe in self.foes), *map(middle_of, sorted(self.ground))]
        self.mark = min(marks, key=lambda point: math.dist(point, self.block.centre))

    def way(self, block: Block, crowded: bool, around: Surroundings | None = None) -> Way | None:
        """For a block of some shape, from a point close by: round the ground alone, or round the other bases too."""
        lattice, shape = self.lattice, outline(block)
        room = lattice.room(self.shut | self.crowd * crowded, shape)
        starts = (bit for bit in lattice.near(self.block.centre) if room >> bit & 1)
        start = next((bit for bit in starts if not around or _is_clear(around, block, lattice.point(bit))), None)
        if start is None:
            return None
        slow = lattice.touching(within(lattice, board(self.world).difficult), runs(shape))
        return lattice.way(start, room, slow, self._goal(block))

    def _goal(self, block: Block) -> Goal:
        lattice, shape = self.lattice, outline(block)
        enemy, ground = union(under(lattice, foe) for foe in self.foes), within(lattice, self.ground)
        x, y = shape.point(0, -shape.along)
        met = lattice.touching(enemy, runs(shape._replace(x=x, y=y, across=shape.across + HALF, along=INCH)))

        def is_true(point: Point) -> bool:
            return cell_of(point) in self.ground or self._meets(block.centred(point))

        if not ground:
            wider = shape._replace(across=shape.across + INCH, along=shape.along + INCH)
            return Goal(met, lattice.touching(enemy, runs(wider)), DETOUR, is_true)
        inner = shape._replace(across=max(1, shape.across - 3 * HALF), along=max(1, shape.along - 3 * HALF))
        middle = ground & ground << lattice.row + 1
        return Goal(met | middle, lattice.touching(ground, runs(inner)), DEEPER, is_true)

    def _meets(self, block: Block) -> bool:
        front = block._replace(stands=block.width)
        near = (foe for foe in self.foes if math.dist(foe.centre, front.centre) < foe.radius + front.radius + MELEE)
        return any(front.is_within(foe, MELEE - 1) for foe in near)

    def suits(self, shape: Block) -> bool:
        """Whether the ground lets another shape through about as soon."""
        if not self.shut:
            return True
        theirs, ours = self.way(shape, crowded=False), self.way(self.block, crowded=False)
        if theirs is None or ours is None:
            return theirs is not None or self._slimmer(math.inf) is None
        return theirs.length <= ours.length + DETOUR // 2

    def order(self, around: Surroundings, points: int, failing: frozenset[Place] = frozenset()) -> Order | None:
        """The next step, for no more than so many points. It has other goals for when its own are crowded out."""
        world, piece, block = self.world, self.piece, self.block
        if not spent(world, piece).moved and (turn := self.face(around, self.mark, points)):
            return turn
        way = self.way(block, True, around)
        direct = (abs(self.mark[0] - block.centre[0]) + abs(self.mark[1] - block.centre[1])) / INCH
        if way and not (way.is_best or self.ground) and way.length * INCH < points and (shape := self._other_side()):
            return self._reshape(around, shape, points)
        if failing and way and way.length > direct + DETOUR // 2:
            return March(world, piece, failing | self.ground).order(around, points)
        if way is None or (self.shut and way.length > direct + DETOUR):
            bare = self.way(block, crowded=False)
            if self.shut and (slim := self._slimmer(bare.length - DETOUR if bare else math.inf)):
                return self._squeeze(around, *slim, points)
            if way is None and failing and not self._is_there():
                return March(world, piece, failing).order(around, points)
            if way is None or (bare and way.length > bare.length + QUEUE):
                if bare and bare.length:
                    return self._take(around, bare.points[1:], points)
                return self._press(around, [self.mark], points)
        order = self._along(around, self._follow(around, way.points), points)
        if order or points < INCH or self._is_there():
            return order
        order = self._press(around, way.points if way.length > 1 else [self.mark], points)
        return order or (March(world, piece, failing).order(around, points) if failing else None)

    def face(self, around: Surroundings, point: Point, points: int) -> Order | None:
        block, heading = self.block, bearing(self.block.centre, point)
        if block.stands == 1 or abs(swing(block.heading, heading)) <= ASKEW or block.gap_to(point) < INCH:
            return None
        if around.turn_cost(block, heading) > points or around.turn_stop(block, heading):
            return None
        turned = block.turned(heading)
        if self.foes and not self.ground and block.gap_to(point) < 2 * points:
            ours, theirs = (self.way(shape, crowded=True) for shape in (block, turned))
            if ours and ours.is_best and not (theirs and theirs.is_best):
                return None
        return first_order(self.world, self.piece, (block, turned)) if self.suits(turned) else None

    def _other_side(self) -> Block | None:
        """Turned toward a side of the nearest enemy that it can get at, when those before its front are taken."""
        foe = min(self.foes, key=lambda foe: math.dist(foe.centre, self.block.centre))
        shapes = (self.block.turned(foe.heading + turn) for turn in range(0, 360, 90))
        ways = [(way.length, shape) for shape in shapes if (way := self.way(shape, crowded=True)) and way.is_best]
        return min(ways)[1] if ways and min(ways)[1].heading != self.block.heading else None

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
        if len(path) == 1 and not self._meets(block.centred(path[0])) and (self._is_there() or not self.ground):
            return (block,)
        for point in (*ahead[:2:-2], *ahead[2::-1]):
            if _is_clear(around, block, point):
                return block, block.centred(point)
        return (block,)

    def _is_there(self) -> bool:
        return not self.ground.isdisjoint(cells_under(self.block))

    def _ways_out(self) -> list[Point]:
        side, goals = self.world.get(self.piece, Piece).side, self.world.table(Objective).values()
        edges = [goal.edge for goal in goals if goal.kind == "exit" and goal.side == side and goal.edge]
        return [movement.OUTWARD[edge] for edge in edges if movement.to_edge(self.world, self.block, edge) < 2 * CELL]

    def _arrives(self, block: Block) -> bool:
        """Whether a step, however short, takes it off the table or brings it to blows."""
        off = any(movement.to_edge(self.world, block, edge) <= movement.TOUCH for edge in movement.OUTWARD)
        return (off and bool(self._ways_out())) or (self._meets(block) and not self._meets(self.block))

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
        if spent(self.world, self.piece).moved or (self._is_there() and not self.foes):
            return None
        goal = path[min(len(path) - 1, 2 + points // INCH)]
        share = min(1.0, (points + block.radius) / (math.dist(goal, block.centre) or 1))
        end = block.slid((goal[0] - block.centre[0]) * share, (goal[1] - block.centre[1]) * share)
        return self._along(around, routes.slides(around, block, end, tries=16), points)

    def _shapes(self) -> Iterator[Block]:
        """Square to the map's edges, and ever narrower."""
        block = self.block
        headings = sorted(range(0, 360, 90), key=lambda heading: abs(swing(heading, bearing(block.centre, self.mark))))
        headings = sorted(headings[:2], key=lambda heading: abs(swing(heading, block.heading)))
        for files in (block.width, *(files for files in (6, 4, 2) if files < block.width)):
            for heading in headings:
                yield Block(0, 0, heading, files, block.stands).centred(block.centre)

    def _slimmer(self, within_inches: float) -> tuple[Block, Way] | None:
        """A shape that the ground lets through sooner. If it has no room here, its way is that of its front."""
        for shape in self._shapes():
            if outline(shape) != outline(self.block):
                way = self.way(shape._replace(stands=min(shape.stands, 2 * shape.width)), crowded=False)
                if way and way.length < within_inches and shape.width <= self._gap(shape, way):
                    return shape, way
        return None

    def _gap(self, shape: Block, way: Way) -> float:
        """Any width if the whole shape gets through, or has no room to try from here; none if it is stopped later."""
        room = self.lattice.room(self.shut, outline(shape))
        fits = any(room >> bit & 1 for bit in self.lattice.near(self.block.centre))
        return math.inf if not fits or self.way(shape, crowded=False) else 0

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
            order = Order("move", piece, point=block.at, number=shape.heading)
            wide = block.radius + HALF
            needs = outline(block)._replace(across=wide, along=wide)
        else:
            order, thin = Order("files", piece, number=shape.width), outline(shape)
            back = max(0.0, thin.along - block.hull.along)
            needs = outline(block)._replace(along=thin.along + back + HALF)
        if not objection(movement.check, world, order):
            return order
        room = lattice.room(self.shut | self.crowd, outline(block))
        start = next((bit for bit in lattice.near(block.centre) if room >> bit & 1), None)
        aside = lattice.way(start, room, 0, Goal(lattice.room(self.shut | self.crowd, needs))) if start else None
        if aside and not aside.length and spent(world, piece).moved and math.dist(aside.points[0], block.centre) < HALF:
            return None
        return self._take(around, aside.points, points) if aside else self._press(around, [self.mark], points)


def _is_clear(around: Surroundings, block: Block, point: Point) -> bool:
    end = block.centred(point)
    return not around.stop(block, end.x - block.x, end.y - block.y)[1]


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
