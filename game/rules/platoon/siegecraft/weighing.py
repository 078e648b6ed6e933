"""The best use of one unit's activation in a siege, given where it is wanted."""

from collections.abc import Callable, Iterator, Mapping
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from game.board.field import board, garrisons, units_at
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import (
    Direction,
    Piece,
    Spot,
    attached_to,
    fielded,
    foes,
    hostile,
    is_hero,
    place_of,
    spot_of,
    teams,
)
from game.engine.world import Entity, World
from game.rules.platoon import checks, movement, strikes, worths
from game.rules.platoon.components import Fleeing, Mode, Stance, Wavering
from game.rules.platoon.condition import is_disordered, stats
from game.rules.platoon.facing import facing_of, toward
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import is_threatened
from game.rules.platoon.siege import artillery, battering, fabric, gear, kits, passage
from game.rules.platoon.siege.forts import INSIDE, works
from game.rules.platoon.siege.parts import Engine, Gear
from game.rules.platoon.siegecraft import routes
from game.rules.platoon.statline import average
from game.rules.platoon.strikes import Kind

FAR, WEIGHED, HAZARD = 200, 5, 3
A_WAY_IN = 14.0  # what a first breach is worth, in points
Option = tuple[float, Order | None]
NOTHING: Option = 0.0, None


class Duty(NamedTuple):
    far: Mapping[Spot, int]
    haste: float  # the worth of each step nearer
    liking: Callable[[Spot], float] = lambda spot: 0.0
    waits: bool = False  # it must not be activated
    drops: bool = False  # its kit only slows it


def of_breaking(world: World, order: Order, part: Spot, pace: float) -> float:
    """The worth of one blow at a structure, struck `pace` times a round. Nothing, if it cannot be broken in time."""
    here, left = works(world)[part[0]], fabric.left_in(world, order.target or "", part)
    dice, blow = (
        battering.harm(world, order, battering.material_of(world, part)),
        battering.blow(world, order, part, place_of(world, order.piece or "")),
    )
    dealt = blow.attacks * blow.chance * min(left, average(dice)) if dice else 0
    if left > dealt * pace * max(2, routes.rounds_left(world) - 6) * 1.5 or part[1] in here.breached:
        return 0.0
    if not part[1] and order.verb == "shoot" and all(board(world).letter(at) == INSIDE for at in here.doorsteps):
        return 0.0
    if not part[1] and 1 in here.breached:  # the way is open already
        return 0.0
    borne = [each for each in garrisons(world).get(part[0], ()) if spot_of(world, each)[1] >= part[1]]
    fallers = garrisons(world).get(part[0], ()) if here.design.pooled else borne
    if part[1] and not all(hostile(world, order.piece or "", each) for each in fallers):
        return 0.0
    above = sum(worths.whole(world, each) for each in borne)
    openings = sum(other.gapes for other in works(world).values())
    worth = A_WAY_IN if here.design.crew else A_WAY_IN * (part[1] <= 1) / (1 + openings) + 0.4 * above * bool(part[1])
    rams = (
        each for each in fielded(world, world.get(order.piece or "", Piece).side) if routes.batterer(world, each).name
    )
    rammed = (
        order.verb == "shoot"
        and not part[1]
        and any(board(world).distance(part[0], place_of(world, each)) <= 8 for each in rams)
    )
    return worth * dealt / left * (0.1 if rammed else 1)


class Weighing:
    def __init__(self, world: World, piece: Entity, duty: Duty) -> None:
        self.world, self.piece, self.duty, self.field = world, piece, duty, board(world)
        self.here, self.facing, self.troops = spot_of(world, piece), facing_of(world, piece), stats(world, piece)
        self.hazards = ground_for(world, piece).hazards
        enemies = (spot_of(world, foe) for foe in foes(world, piece) if not is_hero(world, foe))
        self.enemies = sorted(enemies, key=lambda spot: self.field.distance(self.here[0], spot[0]))[:10]
        self.contact = {near for place, _ in self.enemies for near in (place, *self.field.neighbours[place])}

    def standing(self, spot: Spot) -> float:
        duty = self.duty
        return (
            duty.liking(spot)
            - duty.haste * duty.far.get(spot, FAR if duty.far else 0)
            - HAZARD * (spot[0] in self.hazards)
        )

    def blow(self, target: Entity, kind: Kind, spot: Spot) -> float:
        world = self.world
        strikers = (self.piece, *(attached_to(world, self.piece) if kind != "missile" else ()))
        each = artillery.havoc(world, self.piece, target) if kind == "missile" else 1
        return sum(
            worths.of_strike(
                world, target, strikes.strike(world, striker, target, kind, spot[0], story=spot[1]), kind, each
            )
            for striker in strikers
        )

    def fights(self, spot: Spot, facing: Direction, moved: bool) -> Iterator[Option]:
        world, piece = self.world, self.piece
        for foe in (
            checks.allowed_targets(world, piece, "attack", spot[0], facing, spot[1]) if spot[0] in self.contact else ()
        ):
            yield 0.15 + self.blow(foe, "melee", spot), Order("attack", piece, target=foe)
        if self.troops.missile and not (moved and self.troops.form == "WM"):
            for foe in checks.allowed_targets(world, piece, "shoot", spot[0], facing, spot[1]):
                yield 0.1 + self.blow(foe, "missile", spot), Order("shoot", piece, target=foe)

    def _kit_uses(self) -> Iterator[Option]:
        """From where it stands."""
        world, piece, far = self.world, self.piece, self.duty.far
        for order in gear.uses(world, Order("push", piece)) if self.here[1] else ():
            yield 0.9, order
        for name in (
            name for name in kits.carried(world, piece) if not objection(gear.check_ready, world, piece, name)
        ):
            for order in () if name in kits.BATTERS else gear.uses(world, Order("use", piece, name)):
                if name != "ladder":
                    target = order.target or ""
                    kitted = world.has(target, Gear)
                    yield (
                        {
                            "cauldron": (0.35 + 0.3 * kitted) * worths.whole(world, target),
                            "ram-catcher": 1.2,
                            "hook": 0.4,
                        }[name],
                        order,
                    )
                elif (left := far.get(goal := gear.ladder_goal(world, order), FAR)) < far.get(self.here, 0):
                    raised, free = world.get(piece, Gear).raised, goal not in self.enemies
                    walks = goal[1] == 1 and passage.lets_in(
                        world, works(world)[goal[0]], teams(world)[piece], self.here[0]
                    )
                    if not walks and (raised is None or (free and raised in self.enemies)):
                        yield 1.5 + free - 0.01 * left, order

    def _batterings(self, facing: Direction) -> Iterator[Option]:
        world, piece, engine = self.world, self.piece, self.world.find(self.piece, Engine)
        order = Order("shoot", piece) if engine else routes.batterer(world, piece)
        if order.name and objection(gear.check_ready, world, piece, order.name):
            return
        for aim in battering.targets(world, order, None if self.here[1] else (self.here[0], facing)):
            part = battering.part_of(world, aim)
            leads_in = not engine and self.duty.far.get((part[0], 1), FAR) < self.duty.far.get(self.here, 0)
            worth = of_breaking(world, aim, part, 1 / max(1, engine.reload) if engine else 0.5 if order.name else 1)
            yield worth + 1.0 * (leads_in and worth > 0), aim

    def action(self, moved: bool) -> Option:
        """The best from where it now stands."""
        troops = self.troops
        found = [*self.fights(self.here, self.facing, moved), *self._kit_uses()]
        found += () if moved and troops.form == "WM" else self._batterings(self.facing)
        near = self.enemies and self.field.distance(self.here[0], self.enemies[0][0]) <= 6
        if near and not (troops.irregular or self.world.has(self.piece, Stance) or self.world.has(self.piece, Engine)):
            found.append((0.06, Order("defend" if troops.formed and not troops.missile else "ready", self.piece)))
        return max((option for option in found if option[0] > 0), key=itemgetter(0), default=NOTHING)

    def _ends(self, mode: Mode) -> list[Spot]:
        world, piece = self.world, self.piece
        if objection(checks.check_can_move, world, piece, mode):
            return []
        ground = (
            at for at in checks.destinations(world, piece, mode) if at in self.field and at not in units_at(world)
        )
        return [*((at, 0) for at in ground), *checks.stories_in_reach(world, piece, mode)]

    def _facings(self, spot: Spot) -> list[Direction]:
        """Toward each enemy alongside, or a structure in its way, or the nearest enemy."""
        place, far = spot[0], self.duty.far
        if spot[1]:
            return [self.facing]
        marks = [at for at, _ in self.enemies if self.field.distance(place, at) == 1][:3]
        marks += [at for at in self.field.neighbours[place] if far.get((at, 1), FAR) < far.get(spot, 0)][:1]
        marks = marks or sorted((at for at, _ in self.enemies), key=lambda at: self.field.distance(place, at))[:1]
        return list(dict.fromkeys(toward(place, at, self.facing) for at in marks)) or [self.facing]

    def _move(self, verb: str, spot: Spot, facing: Direction) -> Order:
        return Order(verb, self.piece, places=(spot[0],), story=spot[1] or None, facing=None if spot[1] else facing)

    def _promise(self, spot: Spot, facing: Direction) -> float:
        """Of the action after a march there."""
        world, far = self.world, self.duty.far
        best = max((worth for worth, _ in self.fights(spot, facing, True)), default=0.0)
        raised = world.has(self.piece, Gear) and world.get(self.piece, Gear).raised
        forcing = (
            not (spot[1] or raised)
            and (world.has(self.piece, Gear) or self.troops.size in battering.MONSTERS)
            and any(
                at in works(world)
                and hostile(world, self.piece, works(world)[at].entity)
                and min(far.get((at, story), FAR) for story in range(1, 7)) < far.get(spot, 0)
                for at in self.field.neighbours[spot[0]]
            )
        )
        return max(best, 0.5 * forcing)

    def plans(self) -> Iterator[Option]:
        world, piece, here = self.world, self.piece, self.here
        recovering = checks.mode_of(world, piece) == "recover"
        worth, action = NOTHING if recovering else self.action(False)
        yield self.standing(here) + worth + 0.02, action
        ends = self._ends("march")
        close = [spot for spot in ends if spot[0] in self.contact]
        for spot in dict.fromkeys(
            (here, *nlargest(WEIGHED, ends, key=self.standing), *nlargest(WEIGHED + 2, close, key=self.standing))
        ):
            for facing in (
                self._facings(spot)
                if not recovering and not objection(checks.check_can_move, world, piece, "march")
                else ()
            ):
                if spot != here or (facing != self.facing and not spot[1]):
                    yield self.standing(spot) + self._promise(spot, facing), self._move("march", spot, facing)
        mode: Mode = "disengage" if is_threatened(world, piece) else "hustle"
        for spot in nlargest(1, self._ends(mode), key=self.standing):
            allowed = movement.reach(world, piece, mode).facings(spot[0]) if not spot[1] else (self.facing,)
            facing = next((way for way in self._facings(spot) if way in allowed), allowed[0])
            yield self.standing(spot) - 0.01 - 0.3 * (mode == "disengage"), self._move(mode, spot, facing)
        if not here[1] and not objection(checks.check_can_move, world, piece, "charge"):
            for foe in (units_at(world)[at] for at, story in self.enemies[:4] if not story):
                for place, _ in checks.charges(world, piece, foe)[:1]:
                    worth = self.standing((place, 0)) + self.blow(foe, "charge", (place, 0))
                    yield worth, Order("charge", piece, target=foe, places=(place,))

    def best(self) -> Order | None:
        """None if it does as well to leave the piece be."""
        world, piece = self.world, self.piece
        if self.duty.waits and not (world.has(piece, Fleeing) or is_threatened(world, piece)):
            return None
        if self.duty.drops:
            return Order("drop", piece)
        order = max(self.plans(), key=itemgetter(0))[1]
        shaken = world.has(piece, Fleeing) or (
            (is_disordered(world, piece) or world.has(piece, Wavering)) and self.here[0] in self.contact
        )
        return order or (Order("hold", piece) if shaken else None)
