"""A battle being played: who is to give the next order, and the orders that give themselves."""

from collections.abc import Callable, Iterable, Mapping

from game.ai.levels import LEVELS, USUAL
from game.ai.player import Situation
from game.ai.worker import Thinker
from game.client.command import marching
from game.engine.agenda import Question, awaits_dice
from game.engine.arranging import SEATING
from game.engine.battle import check
from game.engine.errors import Refused, objection
from game.engine.events import TurnBegan
from game.engine.odds import odds
from game.engine.orders import PASS, Order
from game.engine.state import Attached, Piece, Place, Position, Turn, fielded, name_of, place_of, round_of
from game.engine.world import GAME, Entity, World
from game.files.records import HUMAN, Record, Standing
from game.files.recruiting import allow_recruits


class Session:
    def __init__(self, record: Record, thinker: Callable[[], Thinker], usual: Mapping[str, Standing] = {}) -> None:
        """`usual` has the answers to each kind of question, for a side that has given none of its own."""
        self.record, self.battle, self.rules = record, record.battle, record.battle.rules
        self.thinker, self.usual = thinker, usual
        allow_recruits(record)
        self.on_halt: Callable[[Entity, str], None] = lambda piece, why: None
        self.finishing = False  # the player has ended the turn, and the standing orders are being carried out
        self._out_of_time = False
        self._setting_off: list[Entity] = []
        self._tried: set[Entity] = set()
        self._together = range(0)  # the steps of one order to a group, which are undone as one
        self._group: list[Entity] = []
        self._able: tuple[World | None, list[Entity]] = None, []
        self.turn = self._this_turn()

    def _this_turn(self) -> tuple[int, Entity]:
        """The step at which the turn began, and whose it is."""
        openers = (
            step.number
            for step in reversed(self.battle.steps)
            if any(isinstance(event, TurnBegan) for event in step.events)
        )
        return next(openers, 0), self.battle.world.get(GAME, Turn).side

    @property
    def turn_is_new(self) -> bool:
        return self.turn != self._this_turn()

    def is_human(self, side: Entity | None) -> bool:
        return self.record.seating.players.get(side or "") == HUMAN

    @property
    def waiting(self) -> bool:
        """Whether nothing will happen until a person gives an order."""
        if awaits_dice(self.battle.world):
            return True
        if not self.is_human(self.battle.to_act):
            return False
        if question := self.battle.question:
            return self.standing_answer(question) == "ask" and question.piece not in self.record.seating.delegated
        return not (self.finishing or self._setting_off or self.rules.opening(self.battle.world))

    def able(self, world: World) -> list[Entity]:
        """The pieces that can still act in this turn."""
        if self._able[0] is not world:
            self._able = world, self.rules.ready(world, world.get(GAME, Turn).side)
        return self._able[1]

    def unordered(self, world: World, side: Entity) -> list[Entity]:
        """Those of them that have no standing order."""
        seating, active = self.record.seating, self.rules.active(world)
        return [
            piece
            for piece in (self.able(world) if world.get(GAME, Turn).side == side else ())
            if not self.is_handed(piece) and (piece == active or piece not in seating.marches)
        ]

    def is_handed(self, piece: Entity) -> bool:
        """Whether it is delegated. A follower in a clash, such as `a.1`, goes with his unit."""
        return not {piece, piece.partition(".")[0]}.isdisjoint(self.record.seating.delegated)

    def give(self, first: Order, *following: Order) -> None:
        """A player's own orders, which replace any standing one. Those that events overtake are dropped."""
        battle, side, asked = self.battle, self.battle.to_act, self.battle.question
        start = len(battle.steps)
        battle.play(first)
        if first.gm:
            self._overruled(first)
        self._forget_marches(
            [first.piece] if first.piece and first.name is None and not (asked or first.verb in SEATING) else []
        )
        for order in following:
            if battle.question or objection(check, self.rules, battle.view(side), order):
                break
            battle.play(order)
        if len(battle.steps) > start + 1:
            self._together, self._group = range(start, len(battle.steps)), []

    def _overruled(self, order: Order) -> None:
        seating = self.record.seating
        if order.verb == "hand":
            self.record.seat(seating.but(players=seating.players | {order.piece or "": order.choice or HUMAN}))
        if order.verb in ("hand", "undo"):
            self.finishing, self._setting_off, self._together = False, [], range(0)

    def march(self, goals: dict[Entity, Place]) -> None:
        self.record.seat(self.record.seating.but(marches=self.record.seating.marches | goals))
        self.delegate(goals, False)
        chain = self.rules.chain(self.battle.world)
        escort = self.battle.world.find(chain.leader, Attached) if chain else None
        # A commander goes last, or those he leaves behind would be dearer to order.
        self._setting_off = sorted(goals, key=lambda piece: escort is not None and piece == escort.unit)
        self._group = list(goals)
        self._together = range(len(self.battle.steps), len(self.battle.steps))

    def delegate(self, pieces: Iterable[Entity], handed: bool) -> None:
        chosen, seating = set(pieces), self.record.seating
        self.record.seat(
            seating.but(
                delegated=tuple(sorted({*seating.delegated, *chosen} if handed else {*seating.delegated} - chosen))
            )
        )
        self._forget_marches(chosen if handed else ())

    def _forget_marches(self, pieces: Iterable[Entity]) -> None:
        seating, gone = self.record.seating, set(pieces)
        self.record.seat(
            seating.but(marches={piece: goal for piece, goal in seating.marches.items() if piece not in gone})
        )

    def standing_answer(self, question: Question) -> Standing:
        standing = self.record.seating.answers.get(question.side, {}).get(
            question.kind, self.usual.get(question.kind, "ask")
        )
        return standing if question.routine else "ask"

    def stand(self, side: Entity, kind: str, answer: Standing) -> None:
        answers = self.record.seating.answers
        self.record.seat(self.record.seating.but(answers=answers | {side: answers.get(side, {}) | {kind: answer}}))

    def end_turn(self) -> None:
        self.finishing, self._tried = True, set()

    def run_out(self) -> None:
        """The turn clock has. Whatever the rules oblige a piece to do first, the computer does for it."""
        self.end_turn()
        self._out_of_time = True

    def why_no_end(self) -> str | None:
        return objection(check, self.rules, self.battle.world, self.rules.closing(self.battle.world))

    def why_no_undo(self) -> str | None:
        battle = self.battle
        reason = battle.why_no_undo()
        if not reason and battle.steps[-1].side != battle.to_act:
            reason = "the last order was not yours" if battle.steps[-1].side else "only Overrule undoes an overruling"
        if not reason and round_of(battle.world) == 0 and self.rules.opening(battle.world_at(len(battle.steps) - 2)):
            reason = "there is nothing to undo"
        return reason and f"Cannot undo: {reason}"

    def undo(self) -> Entity | None:
        """Takes back the last order, and gives the piece that it was for."""
        if reason := self.why_no_undo():
            raise Refused("undo", reason)
        while True:
            step = self.battle.steps[-1]
            self.battle.undo()
            piece = step.order.piece if step.order else None
            self._forget_marches(self._group if step.number in self._together else [piece or ""])
            if step.number not in self._together[1:] or self.why_no_undo():
                self._together = range(0)
                return piece

    def update(self) -> None:
        """Gives the next order that needs no person, if one is ready."""
        battle, side = self.battle, self.battle.to_act
        if side is None or awaits_dice(battle.world):
            return
        if self.turn_is_new:
            self._begin_turn()
        if not self.is_human(side):
            level = self.record.seating.players.get(side, USUAL)
            self._let_computer(level if level in LEVELS else USUAL, None)
        elif question := battle.question:
            if not self.waiting:
                battle.play(self._answer(question))
        elif opening := self.rules.opening(battle.world):
            battle.play(opening)
        elif self._setting_off:
            self._march_on(self._setting_off.pop(0))
            self._together = range(self._together.start, len(battle.steps))
        elif self.finishing:
            self._finish_turn(side)

    def _begin_turn(self) -> None:
        self._out_of_time = False
        self.turn, self.finishing, self._setting_off = self._this_turn(), False, []
        side, seating = self.turn[1], self.record.seating
        if not self.is_human(side):
            return
        world = self.battle.view(side)
        army = fielded(world, side)
        for piece in army:
            if piece in seating.marches and marching.enemy_in_reach(self.rules, world, piece):
                self._forget_marches([piece])
                self.on_halt(piece, f"{name_of(world, piece)} halts: the enemy is within reach")
        standing = {*filter(self.is_handed, army), *seating.delegated, *self.record.seating.marches}
        one_by_one = self.rules.closing(world).piece is not None and set(self.rules.ready(world, side)) <= standing
        if round_of(world) and (one_by_one or all(map(self.is_handed, army))):
            self.end_turn()

    def advice(self, question: Question) -> Order:
        """The answer that the odds favour: to strike, if that should cost the others more than the side asked."""
        world = self.battle.view(question.side)
        if question.target is None or question.places:
            return self.rules.tactics.answer(world, question)
        chances = odds(self.rules, world, question.options[0])
        ours = sum(chances.mean(piece) for piece in chances.losses if world.get(piece, Piece).side == question.side)
        favoured = sum(map(chances.mean, chances.losses)) - ours > ours + 1e-9
        return question.options[0] if favoured or not question.optional else PASS

    def _answer(self, question: Question) -> Order:
        standing = self.standing_answer(question)
        if standing == "ask":
            return self.rules.tactics.answer(self.battle.view(question.side), question)
        if standing == "odds":
            return self.advice(question)
        return PASS if standing == "never" and question.optional else question.options[0]

    def _march_on(self, piece: Entity) -> None:
        world, goal = self.battle.view(self.battle.to_act), self.record.seating.marches.get(piece)
        if goal is None or not world.has(piece, Position):
            return
        if leg := marching.next_leg(self.rules, world, piece, goal):
            self.battle.play(leg)
        world = self.battle.view(self.battle.to_act)
        stuck = leg is None and bool(marching.moves(self.rules, world, piece)) and marching.is_taken(world, goal)
        if not world.has(piece, Position) or place_of(world, piece) == goal or stuck:
            self._forget_marches([piece])
        if leg and self.rules.active(world) == piece and marching.can_strike(self.rules, world, piece):
            self.finishing, self._setting_off = False, []  # the next order would cost it its attack
            self._forget_marches([piece])
            self.on_halt(piece, f"{name_of(world, piece)} has met the enemy, and waits for your order")

    def _finish_turn(self, side: Entity) -> None:
        seating, world = self.record.seating, self.battle.view(side)
        ready = [] if round_of(world) == 0 else self.rules.ready(world, side)
        if marchers := [piece for piece in seating.marches if piece in ready and piece not in self._tried]:
            self._tried.add(marchers[0])
            self._march_on(marchers[0])
        elif handed := frozenset(filter(self.is_handed, ready)):
            self._let_computer(USUAL, handed)
        elif self._out_of_time and self.why_no_end():
            self._let_computer(USUAL, frozenset(ready))
        else:
            self.finishing = False
            if not self.why_no_end():
                self.battle.play(self.rules.closing(world))

    def _let_computer(self, level: str, only: frozenset[Entity] | None) -> None:
        thinker = self.thinker()
        if (answer := thinker.poll()) and answer.about is self.battle.world and not answer.why:
            self.battle.play(answer.order)
            if (
                only is not None
                or self.battle.to_act is None
                or awaits_dice(self.battle.world)
                or self.record.seating.players.get(self.battle.to_act) != level
            ):
                return
        if not thinker.busy:
            thinker.ask(level, Situation.of(self.battle, only), self.battle.world)
