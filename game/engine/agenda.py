"""The work that an order sets off, kept as data so that a battle can be saved or forked at any question.

A task is a plain function. When it needs a choice that nobody has made yet it stops; once the answer is in, the world
goes back to where the task began and it runs again, fed the answers and dice so far.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import msgspec

from game.engine import rolling
from game.engine.dice import Band, Dice, Faces, Seed, Throws
from game.engine.events import Acted, AnyEvent, Grade, Modifier, Rolled, Summed
from game.engine.orders import PASS, Order
from game.engine.secrets import audience
from game.engine.state import Piece, Place, Serial, name_of
from game.engine.world import GAME, Changes, Component, Entity, World, component

if TYPE_CHECKING:
    from game.engine.rulebook import Rulebook

P = ParamSpec("P")
T = TypeVar("T")


class Task(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    tag: str
    args: tuple[str | int | bool | Order, ...]


class Question(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kind: str  # a stable tag, which standing answers go by
    side: Entity
    piece: Entity | None
    prompt: str
    options: tuple[Order, ...]
    optional: bool = True
    target: Entity | None = None  # who the first option would strike
    places: tuple[Place, ...] = ()  # where each option would take the piece
    labels: tuple[str, ...] = ()  # for each option, if its verb is not enough
    declining: str = "Decline"  # the label for passing; none if that is the same as the first option
    also: tuple[Order, ...] = ()  # legal answers that are not worth offering
    routine: bool = True  # a standing answer can do for it
    written: str | None = None  # the choice of an answer that the player fills in, and the rulebook checks
    roll: Rolled | None = None  # if it asks for real dice: the roll, without its faces
    during: tuple[Acted | Rolled, ...] = ()  # the action that those are for, and its latest roll

    def allows(self, order: Order) -> bool:
        return order in self.options or order in self.also or (self.optional and order == PASS) or self.takes(order)

    def takes(self, order: Order) -> bool:
        if self.roll:
            return order.verb == "dice" and not order.gm
        return self.written is not None and order.choice == self.written


@component("agenda")
class Agenda(Component, frozen=True):
    tasks: tuple[Task, ...]


@component("paused")
class Paused(Component, frozen=True):
    """The first task of the agenda waits on a question."""

    question: Question
    answers: tuple[tuple[str, Order], ...]  # earlier ones, each with the kind of its question
    faces: tuple[Faces, ...]
    told: int  # how many of the task's events are already in the record
    before: Changes  # takes the world back to where the task began
    typed: tuple[rolling.Typed | None, ...] = ()  # for each of `faces`
    unasked: bool = False  # the game has been left the rest of the task's dice


Oracle = Callable[[World, Question], Order]
_TASKS: dict[str, Callable[..., None]] = {}
_TAGS: dict[Callable[..., None], str] = {}
HORIZON: set[str] = set()


def task(tag: str, horizon: bool = False) -> Callable[[Callable[P, None]], Callable[P, None]]:
    """Gives a task the tag that it is stored under. Odds look no further than a task on the `horizon`."""

    def register(function: Callable[P, None]) -> Callable[P, None]:
        _TASKS[tag], _TAGS[function] = function, tag
        if horizon:
            HORIZON.add(tag)
        return function

    return register


class _Asked(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Table:
    """All that a rule has to hand: the world, the dice, the players and the story so far."""

    def __init__(self, rules: "Rulebook", world: World, dice: Dice, oracle: Oracle | None = None) -> None:
        self.rules, self.world = rules, world
        self.events: list[AnyEvent] = []
        self._dice, self._oracle = dice, oracle
        self._next: list[Task] = []
        self._answers: list[tuple[str, Order]] = []
        self._faces: list[Faces] = []
        self._typed: list[rolling.Typed | None] = []
        self._given: Order | None = None  # the answer for the throw that was asked for
        self._unasked = False
        self._asked = self._thrown = self._start = 0

    def emit(self, event: AnyEvent) -> None:
        witnesses = audience(self.world, event)
        self.events.append(event if witnesses is None else msgspec.structs.replace(event, audience=witnesses))

    def boon(self, roller: Entity) -> tuple[Modifier, ...]:
        """Takes what the game master has promised the next roll of a piece or a side."""
        world, amount = self.world, 0
        for entity, boon in world.each(rolling.Boon) if world.table(rolling.Boon) else ():
            side = piece.side if (piece := world.find(roller, Piece)) else roller
            if boon.roller in (None, roller, side) and boon.first <= world.get(GAME, Throws).count:
                world.remove(entity, rolling.Boon)
                amount += boon.amount
        return (Modifier("Game master", amount),) * bool(amount)

    def roll(self, call: Rolled, band: Band | None = None, grade: Callable[[int], Grade] | None = None) -> Rolled:
        """Makes and tells the roll that `call` describes.

        `band` says which values the rule treats alike, which keeps exact odds cheap.
        """
        number = self.world.get(GAME, Throws).count
        self.world.put(GAME, Throws(number + 1))
        if self._thrown == len(self._faces):
            seed, (faces, typed) = self.world.find(GAME, Seed), self._real_dice(call)
            self._faces.append(faces or self._dice.faces(call.throw, band, seed.value if seed else 0, number))
            self._typed.append(typed)
        faces, typed = self._faces[self._thrown], self._typed[self._thrown]
        self._thrown += 1
        rolled = call.but(faces=faces, typed=typed, grade=grade(call.throw.value(faces)) if grade else "plain")
        self.emit(rolled)
        return rolled

    def _real_dice(self, call: Rolled) -> tuple[Faces, rolling.Typed | None]:
        """No faces, if the game is to roll. It always does for a preview, and for what someone may not see."""
        given, self._given = self._given, None
        if given and given.faces:
            return rolling.read_faces(call.throw, given)
        self._unasked |= given == rolling.REST
        if given or self._oracle or self._unasked or not rolling.is_asked_for(self.world, call):
            return (), None
        if audience(self.world, call) is not None:
            return (), None
        untold = [event for event in self.events[self._untold() :] if event.audience is None]
        acts, rolls = ([event for event in untold if isinstance(event, kind)] for kind in (Acted, Rolled))
        during: Any = (*acts[-1:], *rolls[-1:])
        prompt = (
            f"{name_of(self.world, call.piece or call.side)} rolls {call.purpose}: {rolling.dice_words(call.throw)}"
        )
        raise _Asked(Question("dice", call.side, call.piece, prompt, (), routine=False, roll=call, during=during))

    def _untold(self) -> int:
        """Where the action begins that nothing has come of yet. It is told with its result, once its dice are in."""
        at = len(self.events)
        while at > self._start and isinstance(self.events[at - 1], (Rolled, Summed)):
            at -= 1
        return at - 1 if at > self._start and isinstance(self.events[at - 1], Acted) else len(self.events)

    def foretell(self, chances: Callable[[], Mapping[T, float]]) -> T | None:
        """While odds are being reckoned, gives one outcome in place of the many throws that lead to it."""
        return self._dice.foretell(chances)

    def choose(self, question: Question) -> Order:
        if self._asked < len(self._answers):
            kind, answer = self._answers[self._asked]
            if kind != question.kind or not question.allows(answer):  # saved by a release that asked otherwise
                del self._answers[self._asked :]
        if self._asked == len(self._answers):
            if self._oracle is None:
                raise _Asked(question)
            self._answers.append((question.kind, self._oracle(self.world, question)))
        self._asked += 1
        return self._answers[self._asked - 1][1]

    def then(self, function: Callable[Concatenate["Table", P], None], *args: P.args, **_: P.kwargs) -> None:
        """Puts a task on the agenda, after this one and before all that was already waiting."""
        arguments: Any = args
        self._next.append(Task(_TAGS[function], arguments))

    def new_id(self, stem: str) -> Entity:
        number = self.world.get(GAME, Serial).last + 1
        self.world.put(GAME, Serial(number))
        return f"{stem}.{number}"  # no id in a scenario has a full stop

    def run(self, work: Callable[["Table"], None]) -> None:
        """Runs something that asks no question, and puts what it leaves to do at the head of the agenda."""
        self._next = []
        work(self)
        self._set_agenda((*self._next, *waiting(self.world)))

    def run_next(self, answer: Order | None = None) -> None:
        """Runs the first task of the agenda to its end or its next question. With no answer, that is put again."""
        world, told = self.world, 0
        self._next, self._answers, self._faces, self._typed, self._asked, self._thrown = [], [], [], [], 0, 0
        self._given, self._unasked = None, False
        if paused := world.find(GAME, Paused):
            world.remove(GAME, Paused)
            world.apply(paused.before)
            self._answers, self._faces, told = list(paused.answers), list(paused.faces), paused.told
            self._typed, self._unasked = list(paused.typed) or [None] * len(paused.faces), paused.unasked
            if paused.question.roll:
                self._given = answer
            elif answer:
                self._answers.append((paused.question.kind, answer))
        mark, start = world.mark(), len(self.events)
        self._start = start
        first, *rest = waiting(world)
        try:
            _TASKS[first.tag](self, *first.args)
        except _Asked as asked:
            if asked.question.roll:
                del self.events[max(start + told, self._untold()) :]
            so_far = tuple(self._answers), tuple(self._faces), len(self.events) - start
            world.put(GAME, Paused(asked.question, *so_far, world.undoing(mark), tuple(self._typed), self._unasked))
        else:
            self._set_agenda((*self._next, *rest))
        del self.events[start : start + told]

    def begin(self, order: Order) -> Order | None:
        """Takes up an order that has been checked. Returns it if it is the answer that the first task waits for."""
        if self.world.has(GAME, Paused):
            return order
        self.run(lambda table: table.then(_carry_out, order))
        return None

    def finish(self, answer: Order | None = None) -> None:
        """Works through the agenda until it is empty or a question stops it."""
        if answer is not None:
            self.run_next(answer)
        while waiting(self.world) and not self.world.has(GAME, Paused):
            self.run_next()

    def _set_agenda(self, tasks: tuple[Task, ...]) -> None:
        self.world.put(GAME, Agenda(tasks))


def waiting(world: World) -> tuple[Task, ...]:
    agenda = world.find(GAME, Agenda)
    return agenda.tasks if agenda else ()


def open_question(world: World) -> Question | None:
    paused = world.find(GAME, Paused)
    return paused.question if paused else None


def awaits_dice(world: World) -> bool:
    paused = world.find(GAME, Paused)
    return paused is not None and paused.question.roll is not None


@task("order")
def _carry_out(table: Table, order: Order) -> None:
    table.rules.carry_out(table, order)
