"""A spread of the places that a unit could take with the points that it has left, and the way to one of them."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from game.board.blocks import Block, bearing, blocks, swing
from game.board.rects import RIGHTS, Point
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import INCH, Place
from game.engine.world import Entity, World
from game.rules.miniatures import assault, handling, marching, movement, purpose, routes
from game.rules.miniatures.components import movement_left
from game.rules.miniatures.routes import MARGIN, Track
from game.rules.miniatures.survey import Survey

SLIDES = {0: (1, 0.7, 0.4), 30: (1, 0.7, 0.4), 65: (1, 0.5), 110: (1, 0.5), 150: (1, 0.5), 180: (1, 0.5)}  # by degrees
WIDEST, TOEHOLDS, TRIES = 8, 8, 8


class Manoeuvres:
    """Tracks are known to be clear. A bare block has room, but the way to it has yet to be found."""

    def __init__(self, world: World, piece: Entity) -> None:
        self.world, self.piece, self.block = world, piece, blocks(world)[piece]
        self.left, self.around = movement_left(world, piece), marching.surroundings(world, piece)

    def slides(self, toward: int) -> Iterator[Track]:
        """Straight ones all round, and most toward a bearing."""
        block, around, left = self.block, self.around, self.left
        for turn in dict.fromkeys(way * turn for turn in SLIDES for way in (1, -1)) if left >= INCH else (0,):
            across, down = RIGHTS[(toward + turn) % 360]
            dx, dy = down * left, -across * left
            end = routes.afford(around, (block, routes.short_of(block, dx, dy, around.stop(block, dx, dy)[0])), left)[
                -1
            ]
            for share in SLIDES[abs(turn)]:
                if share * math.dist(end.centre, block.centre) >= INCH / 2:
                    yield block, block.slid((end.x - block.x) * share, (end.y - block.y) * share)

    def turns(self, foes: Sequence[Block]) -> Iterator[Track]:
        block, around = self.block, self.around
        for heading in (bearing(block.centre, foe.centre) for foe in foes):
            if around.turn_cost(block, heading) <= self.left and not around.turn_stop(block, heading):
                yield block, block.turned(heading)

    def widenings(self) -> Iterator[Track]:
        block, able = self.block, assault.can_reform(self.world, self.piece)
        for files in range(block.width + 1, min(block.stands, WIDEST) + 1) if able else ():
            if not self.around.overlap(wider := Block(*block.at, block.heading, files, block.stands)):
                yield block, wider

    def charges(self, foe: Block, leaning: Point | None) -> Iterator[Block]:
        """Against each side: in the middle, at the near end, and at the end that is toward a point."""
        block = self.block
        aims = [(toward, gap) for toward in (None, block.centre) for gap in handling.GAPS]
        squared = (handling.squared_up(block, foe, gap, toward) for toward, gap in (*aims, (leaning, MARGIN)))
        straight = (track[-1] for track in handling.head_on(self.around, block, foe))
        return filter(self._is_open, chain(*squared, straight))

    def toeholds(self, ground: frozenset[Place]) -> Iterator[Block]:
        block = self.block
        near = purpose.is_by(block, ground, self.left + INCH)
        points = Survey(self.world, self.piece, ground).toeholds() if near else []
        points = sorted(
            (at for at in points if math.dist(at, block.centre) <= self.left),
            key=lambda at: math.dist(at, block.centre),
        )
        return filter(self._is_open, map(block.centred, points[:3] + points[3 :: 1 + len(points) // TOEHOLDS]))

    def _is_open(self, goal: Block) -> bool:
        turn = math.radians(abs(swing(self.block.heading, goal.heading))) * (goal.radius - 0.7 * INCH)
        return math.dist(goal.centre, self.block.centre) + turn <= self.left and not self.around.overlap(goal)

    def first_order(self, goal: Block, known: Track | None, leaving: bool) -> Order | None:
        """On a way to a place. Unless it is `leaving` a melee, the way must draw no free attack."""
        world, piece, block, around = self.world, self.piece, self.block, self.around
        if goal.files != block.files:
            order = Order("files", piece, number=goal.width)
            return None if objection(movement.check, world, order) else order
        ways = chain(assault.wheel(around, block, goal), routes.ways(around, block, goal, self.left, TRIES))
        for track in [known] if known else ways:
            stops = [each for each, after in pairwise(track) if each.heading == after.heading]
            legs = list(pairwise(dict.fromkeys((track[0], *stops, track[-1]))))
            if (
                routes.cost(around, track) <= self.left
                and (leaving or not any(movement.left_behind(world, piece, leg) for leg in legs))
                and not any(objection(movement.check_nerve, world, piece, leg) for leg in legs)
                and (first := marching.first_order(world, piece, track))
            ):
                return first
        return None
