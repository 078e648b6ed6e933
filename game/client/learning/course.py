"""Which lesson of a guided battle is due. That is read from the battle, so it follows undo and a resumed save."""

from collections.abc import Iterator
from typing import NamedTuple

from game.board.field import board
from game.engine.arranging import standing
from game.engine.battle import Battle, check
from game.engine.errors import BadInput, objection
from game.engine.events import RoundBegan
from game.engine.orders import Order
from game.engine.state import Facing, Piece, Position, hostile, is_hero, name_of, round_of, sides
from game.engine.world import Entity, World
from game.files.lessons import Lesson, syllabus

ANSWER = Lesson("A question", "Choose an answer below. The gold one is what the odds favour, and {return} gives it.")


class Cue(NamedTuple):
    lesson: Lesson
    piece: Entity | None = None
    order: Order | None = None


class Course:
    def __init__(self, battle: Battle) -> None:
        self.battle, self.rules, self.side = battle, battle.rules, sides(battle.world)[0]
        self.lessons = syllabus(self.rules.name).lesson
        self.passed = self._played_past()  # read, skipped, or done other than by an order
        self.cue: Cue | None = None
        self.strayed = False  # the player's last order was not the one asked for
        self._steps = len(battle.steps)

    def _played_past(self) -> set[Lesson]:
        """In a battle that is taken up again: what was said of events from before the player's last order."""
        steps = self.battle.steps
        last = max((index for index, step in enumerate(steps) if step.order and step.side == self.side), default=0)
        seen = {event.rule for step in steps[:last] for event in step.events}
        return {each for each in self.lessons if each.after and each.after in seen}

    @property
    def progress(self) -> float:
        """How far through the lessons that belong to a round."""
        now = round_of(self.battle.world)
        planned = [each for each in self.lessons if each.round]
        behind = (
            (each.round or 0) < now or each in self.passed or (each.round == now and self._given(each))
            for each in planned
        )
        return sum(behind) / (len(planned) + 1)

    def move_on(self) -> None:
        if self.cue:
            self.passed.add(self.cue.lesson)
        self.update()

    def update(self) -> None:
        """Call it when the player is to act."""
        steps, asked = self.battle.steps, self.cue
        given = [step.order for step in steps[self._steps :] if step.order and step.side == self.side]
        if given and asked and not (asked.lesson.order or asked.lesson.aim or asked.lesson.question):
            self.passed.add(asked.lesson)  # he has played on
        self.strayed = bool(given and asked and self._missed(asked, given) and steps[-1].side == self.side)
        self._steps, world = len(steps), self.battle.view(self.side)
        if question := self.battle.question:
            self.cue = Cue(next((each for each in self.lessons if each.question == question.kind), ANSWER))
        else:
            self.cue = next(filter(None, (self._due(lesson, world) for lesson in self.lessons)), None)

    def _missed(self, asked: Cue, given: list[Order]) -> bool:
        wanted = asked.order
        if wanted is None or asked.lesson.again or asked.lesson.order == "end":
            return False
        faces = self.battle.world.find(wanted.piece or "", Facing) if wanted.facing and wanted.places else None
        if faces and faces.toward != wanted.facing:
            return True
        return not any(
            _fulfils(asked.lesson, wanted, order) and (asked.lesson.anyone or order.places == wanted.places)
            for order in given
        )

    def _due(self, lesson: Lesson, world: World) -> Cue | None:
        if lesson in self.passed or lesson.question or lesson.round not in (None, round_of(world)):
            return None
        if lesson.clash and board(world).kind == self.rules.grid:
            return None
        if lesson.after and not any(event.rule == lesson.after for step in self.battle.steps for event in step.events):
            return None
        if lesson.status:
            return next((Cue(lesson, piece) for piece in self._having(world, lesson.status)), None)
        if lesson.select:
            return Cue(lesson, lesson.select) if lesson.select in self.rules.ready(world, self.side) else None
        if lesson.order == "end":
            closing = self.rules.closing(world)
            return None if objection(check, self.rules, world, closing) else Cue(lesson, order=closing)
        if lesson.order or lesson.aim:
            order = None if self._given(lesson) else self._legal(lesson, world)
            return Cue(lesson, order.piece, order) if order else None
        return Cue(lesson)

    def _having(self, world: World, status: str) -> Iterator[Entity]:
        standing = (piece for piece, _ in world.each(Position) if world.has(piece, Piece))
        return (piece for piece in standing if any(tag.label == status for tag in self.rules.statuses(world, piece)))

    def _written(self, lesson: Lesson) -> Order | None:
        """None for a lesson with no order, or one that has no meaning on the board in play."""
        try:
            return self.battle.read(text) if (text := lesson.order or lesson.aim) else None
        except BadInput:
            return None

    def _given(self, lesson: Lesson) -> bool:
        wanted, now = None if lesson.again else self._written(lesson), 0
        for step in standing(self.battle.steps) if wanted else ():
            ours = step.side == self.side and lesson.round in (None, now)
            if ours and wanted and step.order and _fulfils(lesson, wanted, step.order):
                return True
            now = max([now, *(event.round for event in step.events if isinstance(event, RoundBegan))])
        return False

    def _legal(self, lesson: Lesson, world: World) -> Order | None:
        wanted, rules = self._written(lesson), self.rules
        if wanted is None:
            return None
        ready = rules.ready(world, self.side)
        if wanted.piece in ready and not lesson.again and not objection(check, rules, world, wanted):
            return wanted
        others = (
            order
            for piece in ready
            if lesson.anyone or (lesson.again and piece == wanted.piece)
            for action in rules.actions(world, piece)
            if not action.reason and action.aim == "piece" and _fulfils(lesson, wanted, action.order)
            for order in rules.options(world, action)
        )
        aimed = [order for order in others if order.target and hostile(world, self.side, order.target)]
        return min(
            aimed, key=lambda order: (is_hero(world, order.target or ""), order.piece != wanted.piece), default=None
        )

    def words(self, cue: Cue) -> str:
        world, target = self.battle.world, cue.order.target if cue.order else None
        text = cue.lesson.say.replace("<piece>", name_of(world, cue.piece) if cue.piece else "")
        return text.replace("<target>", name_of(world, target) if target else "")


def _fulfils(lesson: Lesson, wanted: Order, given: Order) -> bool:
    return (given.verb, given.name) == (wanted.verb, wanted.name) and (lesson.anyone or given.piece == wanted.piece)
