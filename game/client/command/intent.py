"""What a click would do, given the selection and the place under the pointer."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from game.board.field import pieces_at
from game.client.command import marching, stories
from game.client.command.choices import Choices, Point
from game.engine.battle import check, foresee
from game.engine.errors import objection
from game.engine.names import counted
from game.engine.orders import Order
from game.engine.rulebook import Action, Laid, Trial
from game.engine.state import (
    BEARINGS,
    Attached,
    Direction,
    Facing,
    Piece,
    Place,
    Pose,
    Position,
    Spot,
    hostile,
    name_of,
    round_of,
)
from game.engine.world import Entity

OFF_CENTRE = 0.45  # a pointer this far from the middle of a place also chooses a facing


class Intent(NamedTuple):
    orders: tuple[Order, ...] = ()
    action: Action | None = None
    path: tuple[Place, ...] = ()
    target: Entity | None = None
    area: tuple[Place, ...] = ()
    facing: Direction | None = None  # at the end of the path
    marches: dict[Entity, Place] | None = None
    select: Entity | None = None
    inspect: Place | None = None  # a hex of a structure, to be kept open in the cut-away
    spot: Spot | None = None  # the story that it goes to or strikes at
    blows: tuple[tuple[Place, Place], ...] = ()  # which places would strike which
    trial: Trial | None = None  # on an open table, as are the next two
    laid: Laid | None = None
    ghosts: Mapping[Entity, Pose] = {}  # of a group
    note: str = ""
    refusal: str | None = None


class Aiming(Choices):
    """Turns pointing into one of the choices."""

    def on_story(self, plan: tuple[Order, ...]) -> Intent:
        action, spot = self._action_of(plan[-1]), stories.spot_of_order(self.world, plan[-1])
        path = self.rules.route(self.world, plan[0])
        return Intent(plan, action, path, plan[-1].target, spot=spot, note=stories.caption(action, plan[-1]))

    def _in_building(self, spot: Spot, pointed: Entity | None, point: Point) -> Intent:
        """A click means the story pointed at. Failing that it means the only story on offer, or the nearest that the
        chosen action can strike, or else opens the cut-away."""
        place, story = spot
        here = {each: plans for (at, each), plans in self.storied.items() if at == place}
        moving = self.chosen and self.chosen.role == "move"
        striking = bool(here and self.chosen and not moving)
        if pointed and self.world.get(pointed, Piece).kind != "structure" and not moving:
            intent, enemy = self.on_piece(pointed, point), hostile(self.world, self.side, pointed)
            if self.piece and enemy and not intent.orders and (escort := self.world.find(pointed, Attached)):
                intent = self.on_piece(escort.unit, point)
            if intent.orders or intent.refusal or not enemy:
                return intent._replace(inspect=place)
            if self.piece and not (spot in self.storied or striking):  # the piece stays in hand
                return intent._replace(select=None, inspect=place)
        nearest = min(here, key=lambda each: (abs((each or 1) - story), each), default=None)
        if nearest is not None and ((nearest or 1) == story or striking or len(here) == 1):
            return self.on_story(here[nearest][0])._replace(inspect=place)
        if self.piece or here:
            return Intent(inspect=place, note=f"Story {story}: click to look inside")
        return Intent(select=pointed, inspect=place)

    def strikes_at(self, place: Place) -> bool:
        """Whether the chosen action can be aimed at some story of this hex."""
        return bool(self.chosen and self.chosen.aim == "piece") and any(at == place for at, _ in self.storied)

    def pushes(self, place: Place) -> dict[int, list[Intent]]:
        """For each story of a hex, the ways to push down the ladders that reach it."""
        found: dict[int, list[Intent]] = {}
        for action, order in self.options:
            top = self.rules.look(self.world, order.target or "").raised if order.verb == "push" else None
            if top and top[0] == place:
                note = f"Push the ladders of {name_of(self.world, order.target or '')}"
                found.setdefault(top[1], []).append(Intent((order,), action, target=order.target, note=note))
        return found

    def on_piece(self, piece: Entity, point: Point) -> Intent:
        if not (self.piece and hostile(self.world, self.side, piece)):
            return Intent(select=piece)
        if self.chosen and self.chosen.aim == "shape":
            order = self.chosen.order.but(target=piece)
            refusal = objection(check, self.rules, self.world, order)
            return Intent(refusal=refusal) if refusal else self._covering(self.chosen, order)
        return self._strike([piece], point, False) or Intent(select=piece, note=self._why_not(piece))

    def at(self, place: Place, point: Point, pointed: Entity | None, single: bool = False, story: int = 0) -> Intent:
        """`pointed` is the piece under the pointer. With `single`, an attack spends just one of its rolls."""
        if self.chosen and self.chosen.aim == "area":
            nearest = min(
                self.options, key=lambda option: sum(math.dist(self.field.centre(at), point) for at in option[1].places)
            )
            return self._covering(*nearest)
        if place not in self.field:
            return Intent()
        if self.chosen and self.chosen.aim == "shape":
            order = self.rules.shape(self.world, self.chosen, place, point)
            order = order.but(target=pointed) if order.target and pointed else order
            refusal = objection(check, self.rules, self.world, order)
            return Intent(area=order.places, refusal=refusal) if refusal else self._covering(self.chosen, order)
        flying_over = any(order.places == (place,) and not (order.story or order.target) for _, order in self.options)
        if pointed and self.world.get(pointed, Piece).kind == "structure" and not (story or flying_over):
            story = int(any(at == place for at, _ in self.storied))  # the ground at its foot
        if story and not (flying_over and self.world.get(pointed or self.group[0], Piece).kind == "structure"):
            return self._in_building((place, story), pointed, point)
        here = dict.fromkeys(filter(None, (pointed, *pieces_at(self.world, place))))
        enemies = [piece for piece in here if hostile(self.world, self.side, piece)]
        if self.piece and enemies and (strike := self._strike(enemies, point, single)):
            return strike
        if self.chosen and self.chosen.aim == "piece":
            return Intent(refusal=f"Choose one of the marked targets for {self.chosen.label}")
        move = self._move_to(place, point)
        friend = pointed and self.world.get(pointed, Piece).kind != "structure"
        turning = (
            pointed == self.piece
            and self.field.kind == "hex"
            and math.dist(point, self.field.centre(place)) > OFF_CENTRE
        )
        if move and (self.chosen or turning or not (friend or enemies)):
            return self._moving(*move, point)
        if friend or enemies or not self.group:
            return Intent(select=pointed, note=self._why_not(enemies[0]) if enemies and self.options else "")
        return self._march(self.piece, place) if self.piece else self._group_march(place)

    def _move_to(self, place: Place, point: Point) -> tuple[Action, Order] | None:
        """The shortest way of moving that gets there, with the piece's middle as near the pointer as can be."""
        ways = self._bodies.get(place, [])
        return (
            min((way for way in ways if way[0] == ways[0][0]), key=lambda way: math.dist(way[2], point))[:2]
            if ways
            else None
        )

    def _why_not(self, enemy: Entity) -> str:
        """Why an enemy cannot be struck, by the first attack that some other enemy can, or by what stops them all."""
        attacks = (
            order.but(target=enemy)
            for action, order in self.options
            if action.role == "attack" and not (order.story or order.portal)
        )
        if attack := next(attacks, None):
            return objection(check, self.rules, self.world, attack) or "Out of reach"
        refusals = {
            action.reason if action.reason == objection(check, self.rules, self.world, aimed) else None
            for action in self.actions
            if action.role == "attack" and action.aim == "piece" and (aimed := action.order.but(target=enemy))
        }
        return (len(refusals) == 1 and refusals.pop()) or "Out of reach"

    def option(self, index: int, single: bool) -> Intent:
        """One of the chosen action's options, picked by the keyboard."""
        assert self.chosen is not None
        action, orders = (
            self.chosen,
            [order for _, order in self.options] or self.rules.options(self.world, self.chosen),
        )
        if not orders:
            enemies = [attack.target for _, attack in self._within_a_move if self._wanted(attack) and attack.target]
            start = self.field.centre(self.world.get(self.group[0], Position).at)
            return (enemies and self._strike([enemies[index % len(enemies)]], start, single)) or Intent()
        order = orders[index % len(orders)]
        if stories.spot_of_order(self.world, order):
            return self.on_story((order,))
        if action.aim == "place":
            return self._moving(action, order, self.field.centre(order.places[0]))
        return self._attacking((order,), single) if action.aim == "piece" else self._covering(action, order)

    def _covering(self, action: Action, order: Order) -> Intent:
        area, blows = tuple(self.rules.covers(self.world, order)), tuple(self.rules.blows(self.world, order))
        note = self.rules.caution(self.world, order)
        return Intent((order,), action, target=order.target, area=area, facing=order.facing, blows=blows, note=note)

    def _moving(self, action: Action, order: Order, point: Point) -> Intent:
        """The corner of the place that the pointer is nearest to is the way that the piece will face."""
        allowed, (x, y) = self.rules.facings(self.world, order), self.field.centre(order.places[0])
        if allowed and math.dist(point, (x, y)) > OFF_CENTRE:
            bearing = math.degrees(math.atan2(point[0] - x, y - point[1]))
            order = order.but(facing=min(allowed, key=lambda way: abs((BEARINGS[way] - bearing + 180) % 360 - 180)))
        after = (
            foresee(self.rules, self.world, order).find(order.piece or "", Facing)
            if allowed and not order.facing
            else None
        )
        path = self.rules.route(self.world, order) or order.places
        note = ("Turn" if len(path) == 1 else action.label) if allowed and round_of(self.world) else ""
        body, note = tuple(self.rules.covers(self.world, order)), self.rules.caution(self.world, order) or note
        facing = after.toward if after else order.facing
        return Intent((order,), action, path, area=body if len(body) > 1 else (), facing=facing, note=note)

    def _strike(self, enemies: list[Entity], point: Point, single: bool) -> Intent | None:
        for target in enemies:
            direct = [(order,) for action, order in self.options if order.target == target]
            plans: list[tuple[Order, ...]] = sorted(direct, key=lambda plan: len(self.rules.route(self.world, plan[0])))
            if not plans and round_of(self.world):
                ways = [plan for plan in self.approaches(target) if self._wanted(plan[1])]
                plans += sorted(
                    ways, key=lambda plan: (plan[1].verb != ways[0][1].verb, self._remoteness(plan[0].places[0], point))
                )
            if plans:
                return self._attacking(plans[0], single)
        return None

    def _attacking(self, plan: tuple[Order, ...], single: bool) -> Intent:
        *moves, strike = plan
        action = self._action_of(strike)
        strike = strike.but(number=1) if single and action.splits else strike
        intent = Intent((*moves, strike), action, self.rules.route(self.world, plan[0]), strike.target)
        if self.field.kind == "hex":
            return intent
        then = foresee(self.rules, self.world, moves[0]) if moves else self.world
        blows = () if objection(check, self.rules, then, strike) else tuple(self.rules.blows(then, strike))
        body, note = (
            (tuple(self.rules.covers(self.world, moves[0])), self.rules.caution(self.world, moves[0]))
            if moves
            else ((), "")
        )
        return intent._replace(area=body, blows=blows, note=note)

    def _remoteness(self, place: Place, point: Point) -> float:
        """It attacks from the side of the target that the pointer is on; failing that, by the shortest way."""
        centre, start = self.field.centre(place), self.field.centre(self.world.get(self.group[0], Position).at)
        return math.dist(centre, point) + 0.2 * math.dist(centre, start)

    def _march(self, piece: Entity, place: Place) -> Intent:
        move = next((action for action in self.actions if action.role == "move"), None)
        if move is None or move.reason:
            return Intent(select=next(iter(pieces_at(self.world, place)), None))
        if not round_of(self.world):
            return Intent(refusal="Outside the deployment zone, or blocked")
        if (
            len(self.options) > 1
            and self.can_march
            and self.world.get(piece, Piece).kind != "structure"
            and (way := marching.way(self.rules, self.world, piece, place))
        ):
            return Intent(
                path=way[0], marches={piece: place}, note=f"Standing order: about {counted(max(2, way[1]), 'turn')}"
            )
        return Intent(refusal=objection(check, self.rules, self.world, move.order.but(places=(place,))))

    def _group_march(self, place: Place) -> Intent:
        if not round_of(self.world):
            return Intent(refusal="Pieces are placed one at a time")
        if not self.can_march:
            return Intent(refusal="In a clash they move one by one, or all attack together")
        goals = marching.formation(self.world, self.group, place)
        return Intent(
            area=tuple(goals.values()), marches=goals, note=f"Move {counted(len(goals), self.rules.unit_word)}"
        )
