"""The ways that a unit has to its goals: as it is drawn up, or turned, or with fewer files."""

import math
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import compress, repeat

from game.board.blocks import HALF, Block, bearing, block_of, blocks, cell_of, cells_under, middle_of, swing
from game.board.field import board, structures_at
from game.board.rects import Point
from game.engine.state import INCH, Place, Position, teams
from game.engine.world import Entity, World
from game.rules.miniatures import routes
from game.rules.miniatures.components import MELEE, Spent
from game.rules.miniatures.ground import Surroundings
from game.rules.miniatures.lattice import Goal, Lattice, Way, middles, outline, runs, under, union, within

MARCHED = 4 * INCH
DEEPER = 5  # inches that it goes on to have its centre, and not just a stand, on its goal
DETOUR = 24  # inches that it goes out of its way rather than change its shape


def gate_ahead(world: World, piece: Entity, goals: frozenset[Place]) -> Entity | None:
    """The first enemy gate on the way to the goals."""
    if not (goals and (gates := routes.barriers(world, piece)[1])):
        return None
    way = routes.waypoints(world, piece, block_of(world, piece).centre, goals, board(world).width * board(world).height)
    return next((structures_at(world)[at] for at in map(cell_of, way) if at in gates), None)


def _marches_on(used: Spent) -> bool:
    """Whether a friend has just marched and is free to go on, so that it is better followed than gone round."""
    return used.moved > MARCHED and not used.maneuver


class Survey:
    """A piece and its goals. A goal that an enemy stands on is reached by bringing the front up to him."""

    def __init__(self, world: World, piece: Entity, goals: frozenset[Place]) -> None:
        field, standing = board(world), blocks(world)
        self.world, self.piece, self.block, self.lattice = world, piece, standing[piece], Lattice.over(field)
        team, placed, used = teams(world), world.table(Position), world.table(Spent)
        foes = [each for each in standing if team[each] != team[piece] and placed[each].at in goals]
        if gate := gate_ahead(world, piece, goals):
            foes, goals = [gate], frozenset()
        self.foes = [standing.get(foe) or block_of(world, foe) for foe in foes]
        self.ground = goals.difference([placed[foe].at for foe in foes])
        self.shut = within(self.lattice, field.impassable.union(*routes.barriers(world, piece)))
        passing = {piece, *(each for each, own in used.items() if _marches_on(own) and team[each] == team[piece])}
        self.crowd = union([under(self.lattice, block) for each, block in standing.items() if each not in passing])
        self._centres = [foe.centre for foe in self.foes]
        self.mark = min(
            [*self._centres, *map(middle_of, sorted(self.ground))], key=partial(math.dist, self.block.centre)
        )

    @cached_property
    def _enemy(self) -> int:
        return union([under(self.lattice, foe) for foe in self.foes])

    @cached_property
    def _widest(self) -> float:
        return max((foe.radius for foe in self.foes), default=0)

    def start(self, block: Block, room: int, around: Surroundings | None) -> int | None:
        """A point close by that has room, and that it can slide to if its surroundings are given."""
        starts = (bit for bit in self.lattice.near(self.block.centre) if room >> bit & 1)
        return next((bit for bit in starts if not around or is_clear(around, block, self.lattice.point(bit))), None)

    def way(self, block: Block, crowded: bool, around: Surroundings | None = None) -> Way | None:
        """For a block of some shape, from a point close by: round the ground alone, or round the other bases too."""
        lattice, shape = self.lattice, outline(block)
        room = lattice.room(self.shut | self.crowd * crowded, shape)
        if (start := self.start(block, room, around)) is None:
            return None
        slow = lattice.touching(within(lattice, board(self.world).difficult), runs(shape))
        return lattice.way(start, room, slow, self._goal(block))

    def _goal(self, block: Block) -> Goal:
        lattice, shape = self.lattice, outline(block)
        enemy, ground = self._enemy, within(lattice, self.ground)
        x, y = shape.point(0, -shape.along)
        met = lattice.touching(enemy, runs(shape._replace(x=x, y=y, across=shape.across + HALF, along=INCH)))

        def is_true(point: Point) -> bool:
            return cell_of(point) in self.ground or self.meets(block.centred(point))

        if not ground:
            wider = shape._replace(across=shape.across + INCH, along=shape.along + INCH)
            return Goal(met, lattice.touching(enemy, runs(wider)), DETOUR, is_true)
        middle = ground & ground << lattice.row + 1
        return Goal(met | middle, lattice.touching(ground, middles(block)), DEEPER, is_true)

    def meets(self, block: Block) -> bool:
        front = block._replace(stands=block.width)
        gaps, reach = map(math.dist, self._centres, repeat(front.centre)), self._widest + front.radius + MELEE
        near = compress(self.foes, map(reach.__gt__, gaps))
        return any(front.is_within(foe, MELEE - 1) for foe in near)

    def region(self, shape: Block) -> int:
        """The points from which the ground lets a shape get to a goal."""
        goal, room = self._goal(shape), self.lattice.room(self.shut, outline(shape))
        return self.lattice.spread(goal.best & room, room)

    def narrower(self, length: float) -> int | None:
        """Fewer files, if so it would be through the crowd in less than some length."""
        shapes = (self.block._replace(files=files) for files in (4, 3) if files < self.block.width)
        return next((each.files for each in shapes if (way := self.way(each, True)) and way.length < length), None)

    def suits(self, shape: Block) -> bool:
        """Whether the ground lets another shape through about as soon."""
        if not self.shut:
            return True
        theirs, ours = self.way(shape, crowded=False), self.way(self.block, crowded=False)
        if theirs is None or ours is None:
            return theirs is not None or self.slimmer(math.inf) is None
        return theirs.length <= ours.length + DETOUR // 2

    def other_side(self) -> Block | None:
        """Turned toward a side of the nearest enemy that it can get at, when those before its front are taken."""
        foe = min(self.foes, key=lambda foe: math.dist(foe.centre, self.block.centre))
        shapes = (self.block.turned(foe.heading + turn) for turn in range(0, 360, 90))
        ways = [(way.length, shape) for shape in shapes if (way := self.way(shape, crowded=True)) and way.is_best]
        return min(ways)[1] if ways and min(ways)[1].heading != self.block.heading else None

    def toeholds(self) -> list[Point]:
        """Where it has room to stand, as it is drawn up, with a stand on the ground."""
        lattice, room = self.lattice, self.lattice.room(self.shut | self.crowd, outline(self.block))
        return lattice.points(room & lattice.touching(within(lattice, self.ground), middles(self.block)))

    def is_there(self) -> bool:
        return not self.ground.isdisjoint(cells_under(self.block))

    def _shapes(self) -> Iterator[Block]:
        """Square to the map's edges, and ever narrower."""
        block = self.block
        headings = sorted(range(0, 360, 90), key=lambda heading: abs(swing(heading, bearing(block.centre, self.mark))))
        headings = sorted(headings[:2], key=lambda heading: abs(swing(heading, block.heading)))
        for files in (block.width, *(files for files in (6, 4, 2) if files < block.width)):
            for heading in headings:
                yield Block(0, 0, heading, files, block.stands).centred(block.centre)

    def slimmer(self, within_inches: float) -> tuple[Block, Way] | None:
        """A shape that the ground lets through sooner. If it has no room here, its way is that of its front."""
        for shape in self._shapes():
            if outline(shape) != outline(self.block):
                way = self.way(shape._replace(stands=min(shape.stands, 2 * shape.width)), crowded=False)
                if way and way.length < within_inches and self._may_pass(shape):
                    return shape, way
        return None

    def _may_pass(self, shape: Block) -> bool:
        """Whether all its ranks get through, or else it has no room to try from here."""
        room = self.lattice.room(self.shut, outline(shape))
        fits = any(room >> bit & 1 for bit in self.lattice.near(self.block.centre))
        return not fits or self.way(shape, crowded=False) is not None


def is_clear(around: Surroundings, block: Block, point: Point) -> bool:
    end = block.centred(point)
    return not around.stop(block, end.x - block.x, end.y - block.y)[1]
