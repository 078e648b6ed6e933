"""What a click or a drop would do on an open table, where there are no places to choose among."""

import math
from functools import cached_property

from game.board.blocks import Based, Block, block_of, blocks, board_point
from game.client.command import marching
from game.client.command.choices import Point
from game.client.command.intent import Aiming, Intent
from game.engine.battle import check, foresee
from game.engine.errors import objection
from game.engine.names import counted
from game.engine.orders import Order
from game.engine.rulebook import Action, Laid, Trial
from game.engine.state import INCH, Piece, Pin, Place, Position, host_of, hostile, name_of, round_of
from game.engine.world import Entity, World


class TableAiming(Aiming):
    def _listed(self, action: Action) -> bool:
        return super()._listed(action) and (action.role != "move" or action is self.chosen)

    @cached_property
    def _within_a_move(self) -> list[tuple[Place, Order]]:
        if self.piece is None or self.piece not in blocks(self.world) or not round_of(self.world):
            return []
        own, reach = blocks(self.world)[self.piece], self.rules.tactics.stride(self.world, self.piece) + 1
        near = (
            other
            for other in self.world.table(Position)
            if hostile(self.world, self.side, other) and own.is_within(block_of(self.world, other), reach * INCH)
        )
        charges = ((enemy, self._closing(enemy, own.centre)) for enemy in sorted(near))
        return [
            (self.world.get(enemy, Position).at, Order("attack", self.piece, target=enemy))
            for enemy, (_, then) in charges
            if then
        ]

    @property
    def reaches(self) -> list[tuple[Action, frozenset[Place]]]:
        return []

    @property
    def targets(self) -> frozenset[Place]:
        return frozenset()

    @cached_property
    def marked(self) -> list[Entity]:
        """The pieces that can be aimed at, at once or after a move."""
        later = (attack for _, attack in self._within_a_move if self._wanted(attack))
        orders = (*(order for _, order in self.options), *later)
        return list(dict.fromkeys(order.target for order in orders if order.target))

    @cached_property
    def mover(self) -> Action | None:
        """The action that moves or places the piece in hand, if it can be taken and no other has been chosen."""
        found = next((action for action in self.actions if action.role == "move" and not action.reason), None)
        return found if self.chosen in (None, found) else None

    @cached_property
    def _forfeit(self) -> str:
        active = self.rules.active(self.world)
        waste = active and active not in self.group and marching.can_strike(self.rules, self.world, active)
        return f"{name_of(self.world, active or '')} will lose its attack" if waste else ""

    def over(self, pin: Pin, pointed: Entity | None, heading: int | None, snap: bool) -> Intent:
        """With the pointer over the table and no button down. All of a marked piece's tint counts as the piece."""
        pointed = pointed or next(
            (each for each in self.marked if not block_of(self.world, each).hull.distance_to(pin)), None
        )
        chosen, enemy = self.chosen, pointed and self.group and hostile(self.world, self.side, pointed)
        if chosen and chosen.aim == "shape":
            return self._laying(chosen, self.rules.shape(self.world, chosen, (0, 0), board_point(pin)))
        aimed = [
            order for _, order in self.options if pointed and order.target in (pointed, host_of(self.world, pointed))
        ]
        if aimed:
            return self._striking(self._action_of(aimed[0]), (aimed[0],), self.world)
        if pointed and enemy and self.piece and round_of(self.world):
            target, wanted = host_of(self.world, pointed), self._wanted(Order("attack"))
            if plan := wanted and self._charge(target, pin):
                return plan
            if self.world.get(pointed, Piece).type != "low-wall":
                return Intent(select=pointed, note=self._why_not(target))
        if chosen and chosen.aim == "piece":
            return Intent(refusal=f"Choose one of the marked targets for {chosen.label}")
        if pointed and self.world.get(pointed, Piece).kind != "structure" and not (chosen or heading is not None):
            return Intent(select=pointed)
        if heading is not None and pointed == self.piece and pointed in blocks(self.world):
            x, y = blocks(self.world)[pointed].centre
            return self.dropped((round(x), round(y)), heading, snap=False)
        if len(self.group) > 1:
            return self._together(pin)
        return self.dropped(pin, heading, snap) if self.mover else Intent(select=pointed)

    def dropped(self, centre: Pin, heading: int | None, snap: bool) -> Intent:
        """With the piece in hand put down there. If that is too far, it goes as far as it can."""
        trial = self.rules.trial(self.world, self.piece or "", centre, heading, snap)
        if trial is None:
            return Intent()
        taken = trial.furthest or trial
        front = self._front(taken) if taken.contact and taken.orders else Laid()
        note, refusal = taken.caution or self._forfeit, None if taken.orders else trial.refusal
        return Intent(taken.orders, self.mover, trial=trial, laid=front, note=note, refusal=refusal)

    def _front(self, trial: Trial) -> Laid:
        return Laid({self.piece or "": trial.strikers}, ghost=trial.ghost)

    def _put_down(self, world: World, piece: Entity, trial: Trial) -> World:
        """As if nothing befell it on the way."""
        then = world.fork()
        then.put(piece, Based(*trial.ghost[:4]))
        return then

    def _closing(self, enemy: Entity, toward: Point) -> tuple[Trial | None, World | None]:
        """The way into contact on the side nearest a point, and the world there if it could then attack."""
        piece = self.piece or ""
        trial = self.rules.charge(self.world, piece, enemy, (round(toward[0]), round(toward[1])))
        if trial is None or not trial.orders:
            return None, None
        then = self._put_down(self.world, piece, trial) if trial.caution else self.world
        for move in () if trial.caution else trial.orders:
            then = foresee(self.rules, then, move)
        return trial, None if objection(check, self.rules, then, Order("attack", piece, target=enemy)) else then

    def _charge(self, enemy: Entity, toward: Point) -> Intent | None:
        """A clash comes before any attack. A piece that cannot attack still closes in, unless it is there already."""
        (trial, then), attack = self._closing(enemy, toward), Order("attack", self.piece, target=enemy)
        if trial and then and not trial.clashes:
            intent = self._striking(self._action_of(attack), (*trial.orders, attack), then)
            return intent._replace(trial=trial, note=trial.caution or intent.note)
        there = block_of(self.world, self.piece or "").is_within(block_of(self.world, enemy), INCH)
        if trial is None or (there and not trial.clashes):
            return None
        move = next((action for action in self.actions if action.role == "move"), None)
        return Intent(trial.orders, move, trial=trial, laid=self._front(trial), note=trial.caution)

    def _striking(self, action: Action, orders: tuple[Order, ...], then: World) -> Intent:
        laid = self.rules.laid(then, orders[-1])._replace(ghost=block_of(then, orders[-1].piece or ""))
        return Intent(orders, action, target=orders[-1].target, laid=laid, note=self._forfeit)

    def _laying(self, action: Action, order: Order) -> Intent:
        laid, refusal = self.rules.laid(self.world, order), objection(check, self.rules, self.world, order)
        note = f"{order.number} wide" if order.number else self._forfeit if laid.stands else "Nobody is under it"
        return Intent(laid=laid, refusal=refusal) if refusal else Intent((order,), action, laid=laid, note=note)

    def option(self, index: int, single: bool) -> Intent:
        assert self.chosen is not None
        orders = [order for _, order in self.options] or self.rules.options(self.world, self.chosen)
        if not orders and self.marked and self.piece:
            enemy = self.marked[index % len(self.marked)]
            return self._charge(enemy, block_of(self.world, self.piece).centre) or Intent()
        if not orders:
            return Intent()
        order = orders[index % len(orders)]
        return (
            self._striking(self.chosen, (order,), self.world)
            if order.target
            else self._laying(self.chosen, order)._replace(note="")
        )

    def _together(self, pin: Pin) -> Intent:
        """Each goes as far as it can by the same shift, the foremost first."""
        standing = {piece: blocks(self.world)[piece] for piece in self.group if piece in blocks(self.world)}
        if not (standing and round_of(self.world)):
            return Intent(refusal="Pieces are placed one at a time")
        x, y = (sum(block.centre[axis] for block in standing.values()) / len(standing) for axis in (0, 1))
        then, orders, ghosts = self.world, list[Order](), dict[Entity, Block]()
        for piece in sorted(standing, key=lambda piece: math.dist(standing[piece].centre, pin)):
            goal = round(standing[piece].centre[0] + pin[0] - x), round(standing[piece].centre[1] + pin[1] - y)
            trial = self.rules.trial(then, piece, goal, None, snap=False)
            if (taken := trial and (trial.furthest or trial)) and taken.orders and not taken.caution:
                then, ghosts[piece] = self._put_down(then, piece, taken), Block(*taken.ghost)
                orders += taken.orders
        if not orders:
            return Intent(refusal="None of them can go that way")
        return Intent(tuple(orders), ghosts=ghosts, note=f"Move {counted(len(ghosts), self.rules.unit_word)}")
