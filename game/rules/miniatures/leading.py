"""The captain on the table: who acts next, and what it does with its activation.

Nothing is remembered between orders. An activation ends because every move costs points and must gain something.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import repeat

from game.board.blocks import CELL, Block, bearing, blocks, every_hero, middle_of
from game.board.rects import RIGHTS
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.standing import is_hunted
from game.engine.state import INCH, Attached, Objective, hostile, is_hero
from game.engine.tactics import Candidate
from game.engine.world import GAME, Entity, World
from game.rules.miniatures import (
    appraisal,
    assault,
    casting,
    contact,
    handling,
    heroics,
    marching,
    movement,
    orders,
    routes,
    survey,
)
from game.rules.miniatures.components import (
    MELEE,
    POINT,
    Acting,
    Nerve,
    Stats,
    is_frightened,
    is_routed,
    movement_left,
    spent,
)
from game.rules.miniatures.ground import Surroundings, is_aloft
from game.rules.miniatures.marching import LEAST_STEP, March
from game.rules.miniatures.purpose import Goals, Purpose

RETREATS = 0, 35, -35  # degrees from straight away


def goes_first(world: World, side: Entity) -> bool:
    """First if blows can fall this turn. If not second, which may give two turns running as the armies meet."""
    standing = blocks(world)
    reach = {
        each: appraisal.stride(world, each) + max(MELEE, world.get(each, Stats).range * POINT) for each in standing
    }
    return any(
        block.is_within(there, max(reach[piece], reach[foe]))
        for piece, block in standing.items()
        if not hostile(world, side, piece)
        for foe, there in appraisal.opponents(world, piece).items()
        if math.dist(block.centre, there.centre) < block.radius + there.radius + max(reach[piece], reach[foe])
    )


def next_order(world: World, pieces: Sequence[Entity], goals: Goals) -> Order:
    return in_turn(world, pieces, lambda piece: Activation(world, piece, goals).candidate()).order


def in_turn(world: World, pieces: Sequence[Entity], choose: Callable[[Entity], Candidate | None]) -> Candidate:
    """For the piece that is acting, until it has nothing more to do; and then for the next."""
    acting, waiting = world.find(GAME, Acting), list(pieces)
    if acting and acting.piece in waiting:
        if chosen := choose(acting.piece):
            return chosen
        if len(waiting) == 1:
            return Candidate(Order("hold", acting.piece))
        waiting.remove(acting.piece)
    piece = _next_piece(world, waiting)
    return choose(piece) or Candidate(Order("hold", piece))


def _next_piece(world: World, pieces: list[Entity]) -> Entity:
    """Lone heroes join or rally before their units go. The front goes before the rear, and a wedge is closed before
    those already in melee strike. Heroes in units strike after them, and the shaken wait to be rallied."""
    foes, standing = tuple(appraisal.opponents(world, pieces[0]).values()), blocks(world)
    heroes, nerves, gap_from = every_hero(world), world.table(Nerve), _gauge(foes)
    ground = [middle_of(goal.at[len(goal.at) // 2]) for goal in world.table(Objective).values() if goal.at]

    def rank(piece: Entity) -> tuple[int, float]:
        if piece not in standing:
            return 4, 0
        if piece in heroes:
            return 0, 0
        if piece in nerves and nerves[piece].failures:
            return 5, 0
        block = standing[piece]
        far = gap_from(block)
        if far < appraisal.stride(world, piece) + CELL:
            return 2 if far < 1.5 * INCH else 1, far
        return 3, min(map(math.dist, ground, repeat(block.centre)), default=far)

    return min(pieces, key=rank)


@lru_cache(maxsize=2)
def _gauge(foes: tuple[Block, ...]) -> Callable[[Block], float]:
    """About how far a block is from the middle of the nearest of these."""
    centres = [foe.centre for foe in foes]
    return cache(lambda block: min(map(math.dist, centres, repeat(block.centre)), default=0) - block.radius)


class Activation(Purpose):
    def __init__(self, world: World, piece: Entity, goals: Goals) -> None:
        super().__init__(world, piece, goals)
        self.used = spent(world, piece)
        self.left = 0 if world.has(piece, Attached) else movement_left(world, piece)
        self.engaged = [foe for foe in contact.engaged(world, piece) if not is_routed(world, foe)]

    @cached_property
    def around(self) -> Surroundings:
        return marching.surroundings(self.world, self.piece)

    def candidate(self) -> Candidate | None:
        return Candidate(order) if (order := self.order()) else None

    def order(self) -> Order | None:
        world, piece = self.world, self.piece
        if is_routed(world, piece):
            return Order("hold", piece)
        if is_hero(world, piece):
            return self._hero()
        return self._leave() or (self._shooter() if appraisal.shoots(world, piece) else self._fighter())

    def _leave(self) -> Order | None:
        """For a side that is to get off the table."""
        if self.left < LEAST_STEP or not self.objectives("exit"):
            return None
        order, leaving = self._march(), Order("disengage", self.piece)
        if order and self.engaged and not self.used.disengaged:
            return None if objection(orders.check, self.world, leaving) else leaving
        return order

    def _is_nimble(self) -> bool:
        return orders.nimbly(self.world, self.piece) and not self.used.disengaged

    def _targets(self, reach: float) -> list[Entity]:
        """The enemies within reach, and a gate only if it bars the way."""
        world, piece = self.world, self.piece
        found = handling.attackable(world, piece, self.block, reach)
        gate = survey.gate_ahead(world, piece, self.goals) if not all(world.has(e, Stats) for e in found) else None
        return [target for target in found if world.has(target, Stats) or target == gate]

    def strike(self) -> Order | None:
        """Its best maneuver from where it stands."""
        world, piece = self.world, self.piece
        if self.used.maneuver:
            return None
        choices = [assault.best_blow(world, piece, self._targets(MELEE), melee=True), casting.best_cast(world, piece)]
        if reach := world.get(piece, Stats).range * POINT:
            marks = handling.attackable(world, piece, self.block, reach)
            choices.append(assault.best_blow(world, piece, [m for m in marks if world.has(m, Stats)], melee=False))
        return max((choice for choice in choices if choice[1]), key=lambda choice: choice[0], default=(0, None))[1]

    def _fighter(self) -> Order | None:
        world, piece = self.world, self.piece
        if self.used.maneuver:
            return self._slip_away() if self.engaged else None if self.used.disengaged else self._advance()
        blow = self.strike()
        if blow and blow.target and not is_routed(world, blow.target):
            return (assault.improve(world, piece, blow.target) if blow.verb == "attack" else None) or blow
        return self._charge() or blow or (self._turn_about() if self.engaged else self._advance())

    def _charge(self) -> Order | None:
        world, piece = self.world, self.piece
        if self.left < LEAST_STEP or (is_hunted(world, piece) and not self.engaged):
            return None
        targets = [each for each in self._targets(self.left + MELEE) if not is_routed(world, each)]
        if is_aloft(world, piece) and self.is_posted:
            return None
        if self.engaged or is_frightened(world, piece):
            targets = self.engaged
        elif self.holds:
            targets = [each for each in targets if self.contests(each)]
        elif self.objectives("survive"):
            targets = [each for each in targets if not self.is_walled_from(each)]
        return assault.charge(world, piece, targets, self.around) if targets else None

    def _turn_about(self) -> Order | None:
        """Taken in the flank with no room to turn, it may reach the enemy with more files."""
        return next(filter(None, (assault.improve(self.world, self.piece, foe) for foe in self.engaged)), None)

    def _shooter(self) -> Order | None:
        if self.engaged and not self.used.maneuver and (order := self._slip_away()):
            return order
        if shot := self.strike():
            return shot
        if self.engaged:
            return None
        if self.used.maneuver:
            return self._march() if self.is_posted else None if self.holds else self._withdraw()
        return self._march(self._to_range())

    def _to_range(self) -> int:
        """How far it should go to have a shot, which is no further than it must."""
        foes, reach = appraisal.opponents(self.world, self.piece).values(), self.world.get(self.piece, Stats).range
        gap = min((self.block.gap_to(foe.centre) - foe.radius / 2 for foe in foes), default=math.inf)
        return round(min(self.left, max(3 * INCH, gap - reach * POINT + INCH)))

    def _slip_away(self) -> Order | None:
        """Nimble Escape: a shooter to get its shot, others to where they cannot be struck back."""
        world, piece = self.world, self.piece
        if self.left < INCH or self.holds or not (self.used.disengaged or self._is_nimble()):
            return None
        order = self._withdraw(anywhere=appraisal.shoots(world, piece))
        return order if not order or self.used.disengaged else Order("disengage", piece)

    def _withdraw(self, anywhere: bool = False) -> Order | None:
        """Out of the reach of every charge, if it is in any and can get out."""
        world, piece, block = self.world, self.piece, self.block
        if self.left < INCH or is_aloft(world, piece):
            return None
        threats = appraisal.threats(world, piece, block, self.left)
        near = [there for there, reach in threats if block.is_within(there, reach)]
        near += [blocks(world)[foe] for foe in self.engaged]
        if not near:
            return None
        away = bearing(min(near, key=lambda there: block.gap_to(there.centre)).centre, block.centre)
        for turn in RETREATS:
            across, down = RIGHTS[(away + turn) % 360]
            dx, dy = down * self.left, -across * self.left
            end = routes.short_of(block, dx, dy, self.around.stop(block, dx, dy)[0])
            track = routes.afford(self.around, (block, end), self.left)
            free = anywhere or not appraisal.is_exposed(track[-1], threats)
            if free and not contact.engaged(world, piece, track[-1]):
                return marching.first_order(world, piece, track)
        return None

    def _march(self, points: int | None = None) -> Order | None:
        if self.left < LEAST_STEP or not self.goals:
            return None
        if is_hunted(self.world, self.piece) and not self.objectives("exit"):
            return self._withdraw()
        failing = self.enemy if self.goals == self.ground else frozenset()
        return March(self.world, self.piece, self.goals).order(self.around, points or self.left, failing)

    def _advance(self) -> Order | None:
        """Toward its goals, but for a turn stopping short of the enemy's charge so as to strike first."""
        world, piece, block = self.world, self.piece, self.block
        if self.left < LEAST_STEP:
            return None
        order = self._march()
        if order and order.point and not (self.is_needed or self.objectives("exit") or self.objectives("survive")):
            threats, end = appraisal.threats(world, piece, block, self.left), block.placed(order.point)
            if appraisal.is_exposed(end, threats) and not appraisal.is_exposed(block, threats):
                dx, dy = end.x - block.x, end.y - block.y
                stops = (block.slid(dx * share, dy * share) for share in (0.85, 0.7, 0.55, 0.4, 0.25))
                stop = next((stop for stop in stops if not appraisal.is_exposed(stop, threats)), block)
                if math.dist(stop.at, block.at) >= INCH:
                    order = marching.first_order(world, piece, (block, stop))
                elif self.used.moved:
                    order = None
        return order or self._form_line()

    def _form_line(self) -> Order | None:
        """With points to spare and the enemy near, it faces him and widens its front."""
        world, piece, block = self.world, self.piece, self.block
        threats = appraisal.threats(world, piece, block, CELL)
        if not (threats and self.goals) or is_hero(world, piece):
            return None
        march, files = March(world, piece, self.goals), assault.fighting_files(world, piece)
        nearest = min((there.centre for there, _ in threats), key=block.gap_to)
        if self.holds and (turn := march.face(self.around, nearest, self.left)):
            return turn
        order = Order("files", piece, number=files)
        if files <= block.width or not assault.can_reform(world, piece) or objection(movement.check, world, order):
            return None
        return order if march.suits(movement.track_of(world, order)[-1]) else None

    def _hero(self) -> Order | None:
        world, hero = self.world, self.piece
        if order := heroics.rally(world, hero):
            return order
        if world.has(hero, Attached):
            return self.strike() or heroics.detach(world, hero)
        if self.engaged and (order := self.strike()):
            return order
        if not self.engaged and (order := heroics.errand(world, hero)):
            return order
        if host := heroics.host_for(world, hero):
            return heroics.join(world, hero, host) or self.strike()
        return self._leave() or (self._shooter() if appraisal.shoots(world, hero) else self._fighter())
