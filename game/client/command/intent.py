"""What a click would do, given the selection and the place under the pointer."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.board.field import board, structures_at, units_at
from game.client.command import marching
from game.engine.battle import check
from game.engine.errors import Refused
from game.engine.names import counted
from game.engine.orders import Order
from game.engine.rulebook import Action, Rulebook
from game.engine.state import Piece, Place, Position, hostile
from game.engine.world import Entity, World


class Intent(NamedTuple):
    orders: tuple[Order, ...] = ()
    action: Action | None = None
    path: tuple[Place, ...] = ()
    target: Entity | None = None
    area: tuple[Place, ...] = ()
    marches: dict[Entity, Place] | None = None
    select: Entity | None = None
    note: str = ""
    refusal: str | None = None


class Aiming:
    """The choices open to the selected pieces in one position, worked out once for all the places pointed at."""

    def __init__(
        self, rules: Rulebook, world: World, side: Entity, selection: Sequence[Entity], chosen: Order | None
    ) -> None:
        self.rules, self.world, self.side, self.field = rules, world, side, board(world)
        self.group = [piece for piece in selection if world.get(piece, Piece).side == side]
        self.piece = self.group[0] if len(self.group) == 1 else None
        self.actions = rules.actions(world, self.piece) if self.piece else []
        self.chosen = next((action for action in self.actions if action.order == chosen and not action.reason), None)
        self.offered = (
            [self.chosen] if self.chosen else [action for action in self.actions if action.role in ("move", "attack")]
        )
        self.options = [(action, order) for action in self.offered for order in rules.options(world, action)]

    @property
    def reach(self) -> frozenset[Place]:
        return frozenset(order.places[0] for action, order in self.options if action.aim == "place")

    @property
    def targets(self) -> frozenset[Place]:
        """Where the pieces stand that can be struck, at once or after a move."""
        aimed = {self.world.get(order.target, Position).at for _, order in self.options if order.target}
        if self.piece and self.chosen is None and self.world.has(self.piece, Position):
            units = units_at(self.world)
            near = {other for place in self.reach for other in self.field.neighbours[place] if other in units}
            aimed |= {
                at
                for at in near
                if hostile(self.world, self.side, units[at])
                and self.rules.approaches(self.world, self.piece, units[at])
            }
        return frozenset(aimed | {at for action, order in self.options if action.aim == "area" for at in order.places})

    def at(self, place: Place, point: tuple[float, float], single: bool = False) -> Intent:
        """`point` is the pointer, in the board's units. With `single`, an attack spends just one of its rolls."""
        unit, wall = units_at(self.world).get(place), structures_at(self.world).get(place)
        if self.chosen and self.chosen.aim == "area":
            action, order = min(
                self.options, key=lambda option: sum(math.dist(self.field.centre(at), point) for at in option[1].places)
            )
            return Intent((order,), action, area=order.places)
        if place not in self.field:
            return Intent()
        enemies = [piece for piece in (unit, wall) if piece and hostile(self.world, self.side, piece)]
        if self.piece and enemies and (strike := self._strike(enemies, point, single)):
            return strike
        if self.chosen and self.chosen.aim == "piece":
            return Intent(refusal=f"Choose one of the marked targets for {self.chosen.label}")
        if unit or enemies or not self.group:
            return Intent(select=unit or wall, note="Out of reach" if enemies and self.piece and self.options else "")
        if self.piece is None:
            return self._group_march(place)
        for action, order in self.options:
            if order.places == (place,):
                return Intent((order,), action, self.rules.route(self.world, order))
        return self._march(self.piece, place)

    def option(self, index: int, single: bool) -> Intent:
        """One of the chosen action's options, picked by the keyboard."""
        action, order = self.options[index % len(self.options)]
        order = order.but(number=1) if single and action.role == "attack" else order
        path = self.rules.route(self.world, order) if action.aim == "place" else ()
        return Intent((order,), action, path, order.target, order.places)

    def _strike(self, enemies: list[Entity], point: tuple[float, float], single: bool) -> Intent | None:
        assert self.piece is not None
        for target in enemies:
            plans: list[tuple[Order, ...]] = [(order,) for _, order in self.options if order.target == target]
            if not plans and not self.chosen:
                approaches = self.rules.approaches(self.world, self.piece, target)
                plans += sorted(approaches, key=lambda plan: self._remoteness(plan[0].places[0], point))
            for *moves, strike in plans[:1]:
                action = next(
                    action
                    for action in self.actions
                    if (action.order.verb, action.order.name) == (strike.verb, strike.name)
                )
                strike = strike.but(number=1) if single and action.role == "attack" else strike
                path = self.rules.route(self.world, moves[0]) if moves else ()
                return Intent((*moves, strike), action, path, target)
        return None

    def _remoteness(self, place: Place, point: tuple[float, float]) -> float:
        """It attacks from the side of the target that the pointer is on; failing that, by the shortest way."""
        centre, start = self.field.centre(place), self.field.centre(self.world.get(self.group[0], Position).at)
        return math.dist(centre, point) + 0.2 * math.dist(centre, start)

    def _march(self, piece: Entity, place: Place) -> Intent:
        move = next((action for action in self.actions if action.role == "move"), None)
        if move is None or move.reason:
            return Intent(select=structures_at(self.world).get(place))
        way = marching.way(self.rules, self.world, piece, place) if move.order.verb == "move" else None
        if way:
            return Intent(path=way[0], marches={piece: place}, note=f"March: about {counted(max(2, way[1]), 'turn')}")
        try:
            check(self.rules, self.world, move.order.but(places=(place,)))
        except Refused as refusal:
            return Intent(refusal=refusal.sentence)
        return Intent()

    def _group_march(self, place: Place) -> Intent:
        if not any(action.order.verb == "move" for action in self.rules.actions(self.world, self.group[0])):
            return Intent(refusal="Pieces are placed one at a time")
        goals = marching.formation(self.world, self.group, place)
        return Intent(
            area=tuple(goals.values()), marches=goals, note=f"Move {counted(len(goals), self.rules.unit_word)}"
        )
