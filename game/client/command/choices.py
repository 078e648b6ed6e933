"""The choices open to the selected pieces in one position, worked out once for all the places pointed at."""

from collections.abc import Sequence
from functools import cached_property

from game.board.field import board, footprint, pieces_at
from game.client.command import stories
from game.engine.orders import Order
from game.engine.rulebook import Action, Rulebook
from game.engine.state import Piece, Place, Position, Spot, hostile, place_of, round_of
from game.engine.world import Entity, World

Point = tuple[float, float]  # in the board's units


def _kind(order: Order) -> tuple[str, str | None]:
    return order.verb, order.name


class Choices:
    def __init__(
        self, rules: Rulebook, world: World, side: Entity, selection: Sequence[Entity], chosen: Order | None
    ) -> None:
        self.rules, self.world, self.side, self.field = rules, world, side, board(world)
        self.group = [piece for piece in selection if world.get(piece, Piece).side == side]
        self.piece = self.group[0] if len(self.group) == 1 else None
        self._approaches: dict[Entity, list[tuple[Order, Order]]] = {}
        self.actions = [self._offered(action) for action in rules.actions(world, self.piece)] if self.piece else []
        self.actions += [action for action in rules.side_actions(world) if action.aim != "none"]
        self.chosen = next((action for action in self.actions if action.order == chosen and not action.reason), None)
        self.offered = (
            [self.chosen]
            if self.chosen
            else [each for each in self.actions if each.role in ("move", "attack", "gear") and not each.reason]
        )
        usable = filter(self._listed, self.offered)
        self.options = [(action, order) for action in usable for order in rules.options(world, action)]

    def _listed(self, action: Action) -> bool:
        """Whether all the ways of aiming it are worked out in advance."""
        return action.aim != "shape"

    @property
    def can_march(self) -> bool:
        """Standing orders are for the battle's own board, and not for a clash."""
        return self.field.kind == self.rules.grid

    def approaches(self, target: Entity) -> list[tuple[Order, Order]]:
        if target not in self._approaches:
            self._approaches[target] = self.rules.approaches(self.world, self.group[0], target)
        return self._approaches[target]

    @cached_property
    def _within_a_move(self) -> list[tuple[Place, Order]]:
        """The attacks on nearby enemies that a move would make possible."""
        if self.piece is None or not self.world.has(self.piece, Position) or not round_of(self.world):
            return []
        limit, body = self.rules.tactics.stride(self.world, self.piece) + 1, footprint(self.world, self.piece)
        near = dict.fromkeys(at for place in body[:: 1 + len(body) // 16] for at in self.field.within(place, limit))
        enemies = [
            (at, other) for at in near for other in pieces_at(self.world, at) if hostile(self.world, self.side, other)
        ]
        return [
            (at, attack)
            for at, enemy in enemies
            for attack in dict.fromkeys(plan[1] for plan in self.approaches(enemy))
        ]

    def _offered(self, action: Action) -> Action:
        """An attack is on offer if a move would bring it about."""
        possible = (
            action.role in ("attack", "gear")
            and action.reason
            and any(_kind(attack) == _kind(action.order) for _, attack in self._within_a_move)
        )
        return action._replace(reason=None) if possible else action

    @property
    def reaches(self) -> list[tuple[Action, frozenset[Place]]]:
        """How far each way of moving goes, the shortest first."""
        found = ((action, frozenset(self.rules.reach(self.world, action))) for action in self.offered)
        return [(action, places) for action, places in found if places]

    @property
    def ways_spent(self) -> int:
        """1 if only a further way of moving is left, such as a dash. It keeps its own colour."""
        first = next((action for action in self.actions if action.role == "move"), None)
        return int(bool(first and first.reason and not self.chosen))

    @property
    def targets(self) -> frozenset[Place]:
        """Where the pieces stand that can be struck, at once or after a move."""
        aimed = {
            at
            for _, order in self.options
            if order.target and not (order.story or order.portal)
            for at in footprint(self.world, order.target)
        }
        if self.chosen and self.chosen.aim == "shape":
            orders = self.rules.options(self.world, self.chosen)
            sides = [(hostile(self.world, self.side, order.target), order.target) for order in orders if order.target]
            return frozenset(
                at for enemy, target in sides if enemy == sides[0][0] for at in footprint(self.world, target)
            )
        aimed |= {
            at
            for at, attack in self._within_a_move
            if self._wanted(attack) and (self.chosen or attack.verb != "breach") and not (attack.story or attack.portal)
        }
        return frozenset(aimed | {at for action, order in self.options if action.aim == "area" for at in order.places})

    def _wanted(self, attack: Order) -> bool:
        return self.chosen is None or self.chosen.role == "move" or _kind(self.chosen.order) == _kind(attack)

    @cached_property
    def storied(self) -> dict[Spot, list[tuple[Order, ...]]]:
        """The ways to go to each story or to strike at it, the moves first."""
        found: dict[Spot, dict[object, tuple[Order, ...]]] = {}
        structures = dict.fromkeys(attack.target for _, attack in self._within_a_move if attack.story or attack.portal)
        later = [plan for each in structures for plan in self.approaches(each or "") if self._wanted(plan[1])]
        later.sort(key=lambda plan: self.field.distance(place_of(self.world, self.group[0]), plan[0].places[0]))
        for plan in (*((order,) for _, order in self.options), *later):
            if spot := stories.spot_of_order(self.world, plan[-1]):
                found.setdefault(spot, {}).setdefault(_kind(plan[-1]) if plan[-1].target else "move", plan)
        return {spot: list(plans.values()) for spot, plans in found.items()}

    @cached_property
    def _bodies(self) -> dict[Place, list[tuple[Action, Order, Point]]]:
        """For each place, the moves that would put part of the piece there, each with the point that it is held by."""
        found: dict[Place, list[tuple[Action, Order, Point]]] = {}
        trails = self.piece is not None and self.rules.look(self.world, self.piece).trails and round_of(self.world)
        for action, order in (option for option in self.options if option[0].aim == "place"):
            places = order.places if trails else tuple(self.rules.covers(self.world, order))
            xs, ys = zip(*map(self.field.centre, places), strict=True)
            for place in places:
                found.setdefault(place, []).append((action, order, (sum(xs) / len(xs), sum(ys) / len(ys))))
        return found

    def _action_of(self, order: Order) -> Action:
        return next(action for action in self.actions if _kind(action.order) == _kind(order))
