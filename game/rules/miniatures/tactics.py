"""What the computer knows about playing on the table."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence

from game.engine.agenda import Question
from game.engine.orders import PASS, Order
from game.engine.standing import staked
from game.engine.state import INCH, Place, Position, Strength, place_of
from game.engine.tactics import OpenTactics, Staff
from game.engine.world import Entity, World
from game.rules.miniatures import combat, leading, marching, routes, turns
from game.rules.miniatures.clash import policy, together
from game.rules.miniatures.clash.state import FEET, Fighter, creature_of, is_on
from game.rules.miniatures.components import POINT, Hits, Stats, line_of
from game.rules.miniatures.staff import TableStaff


class TableTactics(OpenTactics):
    def staff(self) -> Staff:
        return TableStaff()

    def answer(self, world: World, question: Question) -> Order:
        """It brings the first unit offered, and plays a clash out so that a person on the other side may too."""
        if question.kind == "initiative":
            return turns.FIRST if leading.goes_first(world, question.side) else turns.SECOND
        return question.options[0] if question.kind == "bring" or not question.optional else PASS

    def matchup(self, world: World, order: Order) -> Hashable:
        piece, target = order.piece or "", order.target or ""
        if is_on(world):
            return order, *world.each(Fighter), *world.each(Position), world.get(target, Strength)
        blow = combat.blow(world, piece, target, order.verb == "attack")
        return blow.throw, target, world.get(target, Strength), world.find(target, Hits)

    def distances(
        self, world: World, piece: Entity, goals: frozenset[Place], breaking_in: bool = True
    ) -> Mapping[Place, int]:
        return routes.distances(world, piece, goals, breaking_in)

    def stride(self, world: World, piece: Entity) -> int:
        if world.has(piece, Fighter):
            return creature_of(world, piece).speed // FEET
        return line_of(world, piece).mv * POINT // INCH

    def power(self, world: World, piece: Entity) -> float:
        return staked(world, piece) / 4 if world.has(piece, Stats) else 0.0

    def walk(self, world: World, piece: Entity, goals: frozenset[Place]) -> Order | None:
        if not is_on(world):
            return marching.walk(world, piece, goals)
        here = place_of(world, piece)
        path = together.advance(world, piece, min(sorted(goals), key=lambda at: math.dist(at, here))) if goals else ()
        return Order("move", piece, places=path[-1:]) if path else None

    def lead(self, world: World, pieces: Sequence[Entity], goals: Callable[[Entity], frozenset[Place]]) -> Order | None:
        if is_on(world):
            return policy.next_order(world)
        return leading.next_order(world, pieces, goals)
