"""The work that an order sets off, kept as data so that a battle can be saved or forked at any question.

A task is a plain function. When it needs a choice that nobody has made yet it stops; once the answer is in, the world
goes back to where the task began and it runs again, fed the answers and dice so far.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import msgspec

from game.engine.dice import Band, Dice, Faces, Seed, Throw, Throws
from game.engine.events import AnyEvent
from game.engine.orders import PASS, Order
from game.engine.secrets import audience
from game.engine.state import Place, Serial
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

    def allows(self, order: Order) -> bool:
        return order in self.options or order in self.also or (self.optional and order == PASS) or self.takes(order)

    def takes(self, order: Order) -> bool:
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
        self._asked = self._thrown = 0

    def emit(self, event: AnyEvent) -> None:
        witnesses = audience(self.world, event)
        self.events.append(event if witnesses is None else msgspec.structs.replace(event, audience=witnesses))

    def roll(self, throw: Throw, band: Band | None = None) -> Faces:
        """Throws dice. `band` says which values the rule treats alike, which keeps exact odds cheap."""
        number = self.world.get(GAME, Throws).count
        self.world.put(GAME, Throws(number + 1))
        if self._thrown == len(self._faces):
            seed = self.world.find(GAME, Seed)
            self._faces.append(self._dice.faces(throw, band, seed.value if seed else 0, number))
        self._thrown += 1
        return self._faces[self._thrown - 1]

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
        """Runs the first task of the agenda to its end or its next question."""
        world, told = self.world, 0
        self._next, self._answers, self._faces, self._asked, self._thrown = [], [], [], 0, 0
        if paused := world.find(GAME, Paused):
            assert answer is not None
            world.remove(GAME, Paused)
            world.apply(paused.before)
            self._answers = [*paused.answers, (paused.question.kind, answer)]
            self._faces, told = list(paused.faces), paused.told
        mark, start = world.mark(), len(self.events)
        first, *rest = waiting(world)
        try:
            _TASKS[first.tag](self, *first.args)
        except _Asked as asked:
            so_far = tuple(self._answers), tuple(self._faces), len(self.events) - start
            world.put(GAME, Paused(asked.question, *so_far, world.undoing(mark)))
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


@task("order")
def _carry_out(table: Table, order: Order) -> None:
    table.rules.carry_out(table, order)
