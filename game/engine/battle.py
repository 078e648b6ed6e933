"""A battle: a world, the steps that led to it, and the only way to change it."""

import random
from collections.abc import Callable
from typing import Any

import msgspec

from game.engine import arranging, rolling
from game.engine.agenda import Oracle, Question, Table, awaits_dice, open_question
from game.engine.dice import Dice, Seed, Seeded, Throws
from game.engine.errors import BadInput, Refused
from game.engine.events import AnyEvent, Overruled, Rolled
from game.engine.odds import Odds, decline, odds
from game.engine.orders import PASS, Order, parse
from game.engine.position import position, to_act
from game.engine.rulebook import Rulebook
from game.engine.scenario import Scenario
from game.engine.secrets import reveals
from game.engine.state import (
    Activations,
    Outcome,
    Piece,
    Serial,
    Side,
    Strength,
)
from game.engine.view import view
from game.engine.world import GAME, Changes, Entity, World


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="step", tag_field="line"):
    """One order and all that came of it. Step 0 sets the battle up, and has no order."""

    number: int
    order: Order | None
    side: Entity | None
    events: tuple[AnyEvent, ...]
    changes: Changes
    answers: bool = False  # its order answered a question


class Undone(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag="undo", tag_field="line"):
    """Takes back the last step that still stands."""


def check(rules: Rulebook, world: World, order: Order) -> None:
    """Raises Refused unless the order can be given in this world."""
    if world.has(GAME, Outcome) and not arranging.is_arrangement(order, ["undo"]):
        raise Refused("victory", "the battle is over")
    if arranging.is_arrangement(order):
        arranging.check(world, order)
    elif question := open_question(world):
        if question.roll and not question.allows(order):
            raise Refused(question.kind, f'first give the dice, as in "dice 14", or "pass": {question.prompt}')
        if not question.allows(order):
            answers = [*question.options, PASS] if question.optional else question.options
            raise Refused(question.kind, "first answer with " + " or ".join(f'"{answer}"' for answer in answers))
        if question.roll and order not in (PASS, rolling.REST):
            rolling.read_faces(question.roll.throw, order)
        elif question.takes(order) and not question.roll:
            rules.check(world, order)
    elif order == PASS or order.verb == "dice":
        raise Refused("orders", "there is no question to decline" if order == PASS else "no dice are being asked for")
    elif order.gm and order.fields:
        if not world.has(order.piece or "", Side):
            raise Refused("gm", "name the side that the new piece is to join")
    elif unseen := [piece for piece in (order.piece, order.target) if piece and not world.has(piece, Piece)]:
        raise Refused("orders", f'no piece "{unseen[0]}" is in sight')
    else:
        rules.check(world, order)


def foresee(rules: Rulebook, world: World, order: Order) -> World:
    """The world after an order that needs no dice, such as a move, with any question declined."""
    table = Table(rules, world.fork(), Seeded(), decline)
    table.finish(table.begin(order))
    return table.world


class Battle:
    def __init__(self, rules: Rulebook, dice: Dice | None = None) -> None:
        """An empty battle, for `start` or for the steps of a record."""
        self.rules, self.dice = rules, dice or Seeded()
        self.world = World()
        self.steps: list[Step] = []
        self.undoings: list[Changes] = []  # for each step, what takes it back
        self.writer: Callable[[Step | Undone], None] | None = None
        self.recruiter: Callable[[World, Order], Changes] | None = None  # reads what the game master adds
        self._unopened: World | None = None  # as it was mustered, before any die was rolled

    @classmethod
    def start(cls, rules: Rulebook, scenario: Scenario, seed: int | None = None, dice: Dice | None = None) -> "Battle":
        battle = cls(rules, dice)
        table = Table(rules, World(), battle.dice)
        for first in Seed(random.randrange(10**9) if seed is None else seed), Throws(0), Serial(0), Activations(0):
            table.world.put(GAME, first)
        table.run(lambda table: rules.set_up(table, scenario))
        battle._unopened = table.world.fork()
        table.finish()
        battle._commit(table, None, None)
        return battle

    @property
    def to_act(self) -> Entity | None:
        return to_act(self.world)

    @property
    def question(self) -> Question | None:
        return open_question(self.world)

    @property
    def seed(self) -> int:
        return self.world.get(GAME, Seed).value

    def reseed(self, seed: int) -> None:
        """New dice from here on, as a step with no order."""
        if seed != self.seed:
            table = Table(self.rules, self.world.fork(), self.dice)
            table.world.put(GAME, Seed(seed))
            self._commit(table, None, None)

    @property
    def winner(self) -> str | None:
        outcome = self.world.find(GAME, Outcome)
        return outcome.winner if outcome else None

    def view(self, side: Entity | None) -> World:
        return view(self.world, side)

    def read(self, order: Order | str) -> Order:
        if isinstance(order, str):
            return parse(order, (*self.rules.forms(self.world), *rolling.FORMS, *arranging.FORMS), self.world)
        return order

    def giver(self, order: Order) -> Entity | None:
        """The side whose order this is. None is the game master."""
        if order.gm:
            return None
        piece = self.world.find(order.piece or "", Piece)
        return piece.side if piece else self.to_act

    def play(self, *orders: Order | str) -> None:
        """Gives orders in turn. One that is refused changes nothing."""
        for given in orders:
            order = self.read(given)
            side = self.giver(order)
            check(self.rules, self.view(side), order)
            table = Table(self.rules, self.world.fork(), self.dice)
            if arranging.is_arrangement(order, ["undo"]):
                order = self._go_back(table, order)
            elif arranging.is_arrangement(order):
                self._arrange(table, order)
            elif order.gm and order.fields:
                self._recruit(table, order)
            else:
                table.finish(table.begin(order))
            self._commit(table, order, side)

    def _arrange(self, table: Table, order: Order) -> None:
        """Real dice that are taken up before the first order are in time for the opening rolls."""
        untouched = all(
            arranging.is_arrangement(step.order, arranging.SEATING) for step in self.steps[1:] if step.order
        )
        if order.choice == "real" and self._unopened and untouched and _has_rolled(self.steps):
            _restore(table.world, self._unopened)
            table.emit(Overruled(None, "The opening rolls are made again", rule="gm"))
        arranging.carry_out(table, order)
        if awaits_dice(table.world):
            table.run_next()
        table.finish()

    def _recruit(self, table: Table, order: Order) -> None:
        if self.recruiter is None:
            raise Refused("gm", "this battle was not opened with its scenario, so nothing can be added")
        recruits = self.recruiter(self.world, order)
        table.run(lambda table: self.rules.admit(table, order, recruits))
        table.finish()

    def _go_back(self, table: Table, order: Order) -> Order:
        """To before a step, by default that of the last order. The dice to come are new ones."""
        steps = [step for step in arranging.standing(self.steps)[1:] if step.number == order.number and step.order]
        if (step := arranging.last_order(self.steps) if order.number is None else next(iter(steps), None)) is None:
            raise Refused("gm", "there is nothing to undo" if order.number is None else "no order stands at that step")
        throws = table.world.get(GAME, Throws)
        _restore(table.world, self.world_at(step.number - 1))
        table.world.put(GAME, throws)
        table.emit(Overruled(None, arranging.undoing_words(self.world, step), rule="gm"))
        return order.but(number=step.number)

    def odds(self, order: Order | str, oracle: Oracle = decline) -> Odds:
        order = self.read(order)
        seen = self.view(self.giver(order))
        check(self.rules, seen, order)
        if arranging.is_arrangement(order) or order.fields:
            return Odds(True, {}, (), {}, frozenset())
        return odds(self.rules, seen, order, oracle)

    def why_no_undo(self) -> str | None:
        if len(self.steps) < 2:
            return "there is nothing to undo"
        if _has_rolled(self.steps[-1:]) or (self.steps[-1].order or PASS).verb == "dice":
            return "dice have been rolled"
        return "something hidden has come to light" if reveals(self.undoings[-1]) else None

    def undo(self, force: bool = False) -> None:
        """Takes back the last step. Only `force` goes back past a roll or a revelation."""
        if (reason := self.why_no_undo()) and not (force and len(self.steps) > 1):
            raise Refused("undo", reason)
        self.world = self.world.fork()
        self.fold(Undone())
        if self.writer:
            self.writer(Undone())

    def fold(self, line: Step | Undone) -> None:
        """Takes in a line of a record. No rule runs."""
        if isinstance(line, Undone):
            self.steps.pop()
            self.world.apply(self.undoings.pop())
        else:
            mark = self.world.mark()
            self.world.apply(line.changes)
            self.steps.append(line)
            self.undoings.append(self.world.undoing(mark))

    def world_at(self, step: int) -> World:
        """The world just after a step."""
        if not 0 <= step < len(self.steps):
            raise BadInput(f"there is no step {step}; the battle has steps 0 to {len(self.steps) - 1}")
        earliest = {}
        for undoing in reversed(self.undoings[step + 1 :]):
            earliest.update(undoing.slots)
        world = self.world.fork()
        world.apply(Changes(earliest))
        return world

    def strength(self, piece: Entity) -> int:
        return self.world.get(piece, Strength).now

    def state(self, step: int | None = None) -> dict[str, Any]:
        """The position as plain data, by default the latest."""
        world = self.world if step is None else self.world_at(step)
        return {"steps": len(self.steps) - 1 if step is None else step} | position(self.rules, world)

    def _commit(self, table: Table, order: Order | None, side: Entity | None) -> None:
        answers = not (order is None or order.gm or self.question is None)
        step = Step(len(self.steps), order, side, tuple(table.events), table.world.written(), answers)
        self.steps.append(step)
        self.undoings.append(table.world.undoing())
        self.world = table.world
        if self.writer:
            self.writer(step)


def _has_rolled(steps: list[Step]) -> bool:
    return any(isinstance(event, Rolled) for step in steps for event in step.events)


def _restore(world: World, earlier: World) -> None:
    """All but the seed, and who rolls real dice."""
    changes = earlier.changes_from(world).slots
    world.apply(Changes({slot: value for slot, value in changes.items() if slot[0] not in (Seed, rolling.RealDice)}))
