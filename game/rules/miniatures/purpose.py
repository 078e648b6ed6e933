"""What the objectives ask of one of the captain's pieces."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import repeat

from game.board.blocks import CELL, Block, block_of, blocks, cell_of, cells_under, middle_of
from game.engine.standing import staked
from game.engine.state import INCH, Objective, Place, Position, hostile, place_of
from game.engine.world import Entity, World
from game.rules.miniatures import (
    appraisal,
    routes,
)
from game.rules.miniatures.components import (
    Stats,
    is_routed,
)

Goals = Callable[[Entity], frozenset[Place]]
SAFE = 1.3  # how many times the enemy's worth on the ground is enough to hold it
WING = 12 * INCH  # from the ground to be held


class Purpose:
    def __init__(self, world: World, piece: Entity, goals: Goals) -> None:
        self.world, self.piece, self.block, self._goals = world, piece, block_of(world, piece), goals

    def objectives(self, kind: str) -> list[Objective]:
        found = (goal for goal in self.world.table(Objective).values() if goal.kind == kind)
        return [goal for goal in found if not (goal.side and hostile(self.world, self.piece, goal.side))]

    @cached_property
    def ground(self) -> frozenset[Place]:
        return _places(tuple(self.objectives("hold")))

    @cached_property
    def is_needed(self) -> bool:
        """Whether there is ground to hold that its side would not safely hold without it."""
        world, lead = self.world, 0.0
        if not self.ground:
            return False
        for other, block in blocks(world).items():
            if other != self.piece and is_by(block, self.ground, INCH):
                worth = staked(world, other) * (not is_routed(world, other))
                ours = not hostile(world, self.piece, other)
                lead += worth * is_on(block, self.ground) if ours else -SAFE * worth
        return lead <= 0

    @cached_property
    def holds(self) -> bool:
        return is_on(self.block, self.ground) and self.is_needed

    @cached_property
    def enemy(self) -> frozenset[Place]:
        placed = self.world.table(Position)
        return frozenset([placed[foe].at for foe in appraisal.opponents(self.world, self.piece)])

    @cached_property
    def goals(self) -> frozenset[Place]:
        """Those near the ground to be held see to it, and the wings take on whatever they meet first."""
        if any(map(self.objectives, ("exit", "kill"))) or self.is_posted:
            return self._goals(self.piece)
        if self.holds:
            foes = appraisal.opponents(self.world, self.piece)
            rivals = (foe for foe, there in foes.items() if is_on(there, self.ground))
            return frozenset(place_of(self.world, foe) for foe in rivals) or self.ground
        if self.is_needed:
            far = min(math.dist(middle_of(place), self.block.centre) for place in self.ground) > WING
            return self.ground | self.enemy if far else self.ground
        return self.enemy or self._goals(self.piece)

    def is_walled_from(self, foe: Entity) -> bool:
        world, there = self.world, frozenset([place_of(self.world, foe)])
        if not (world.has(foe, Stats) and any(routes.barriers(world, foe))):
            return False
        return cell_of(self.block.centre) not in routes.distances(world, foe, there, breaking_in=False)

    @cached_property
    def is_posted(self) -> bool:
        """Whether it has only to last, and is behind walls or has none. A relief, or a breached garrison, attacks."""
        if not self.objectives("survive") or self.ground:
            return False
        foes = appraisal.opponents(self.world, self.piece)
        nearest = min(foes, key=lambda foe: self.block.gap_to(foes[foe].centre), default=None)
        return not (nearest and any(routes.barriers(self.world, nearest))) or self.is_walled_from(nearest)

    def contests(self, foe: Entity) -> bool:
        """Whether an enemy is on the ground to be held, or close by it."""
        return is_by(block_of(self.world, foe), self.ground, CELL + INCH)


@lru_cache(maxsize=16)
def _places(goals: tuple[Objective, ...]) -> frozenset[Place]:
    return frozenset(place for goal in goals for place in goal.at)


@lru_cache(maxsize=4096)
def is_by(block: Block, ground: frozenset[Place], reach: float) -> bool:
    return min(map(math.dist, map(middle_of, ground), repeat(block.centre))) < block.radius + reach


def is_on(block: Block, ground: frozenset[Place]) -> bool:
    return bool(ground) and (cell_of(block.centre) in ground or not ground.isdisjoint(cells_under(block)))
