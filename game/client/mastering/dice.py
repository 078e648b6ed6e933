"""Asks for the dice that a person rolls on the real table."""

import re
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.client.art.palette import BAD, GOLD, GOOD, MUTED, TEXT, legible
from game.client.hud import actions
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.hud.odds import colour_of
from game.engine import rolling
from game.engine.agenda import Question, awaits_dice
from game.engine.dice import Throw
from game.engine.errors import Refused
from game.engine.events import Rolled
from game.engine.names import counted, plain
from game.engine.orders import PASS, Order
from game.engine.state import Side, name_of
from game.engine.story import describe_roll, itemised, tell

if TYPE_CHECKING:
    from game.client.scenes.play import Play

BOX, WIDTH, KEY, MOST_KEYS = "Faces", actions.WIDTH, 30, 20
REST_TIP = "The game rolls this, and all the other dice of the same action."


def wanted(roll: Rolled) -> str:
    """What the dice must show."""
    throw, need = roll.throw, sum(part.value for part in roll.against) - roll.bonus
    kept = {"high": "keep the higher", "low": "keep the lower"}.get(throw.pairs or throw.read, "")
    words = [f"Roll {rolling.dice_words(throw)}" + " in pairs" * bool(throw.pairs), *filter(None, [kept])]
    if throw.read == "hits":
        words.append(f"{'each needs' if throw.trials > 1 else 'it needs'} {throw.need} or more")
    elif roll.against:
        words.append(f"it needs {need} or more")
    return ", ".join(words)


def reasons(roll: Rolled) -> str:
    sums = " against ".join(filter(None, (itemised(roll.modifiers), itemised(roll.against))))
    chance = "" if roll.chance is None else f"{roll.chance:.0%}" + " each" * (roll.trials > 1)
    return " · ".join(filter(None, (sums, *(edge.label for edge in roll.edges), chance)))


def read(throw: Throw, text: str) -> Order:
    """Faces, a total, or a count such as "3 hits". Raises Refused if the dice could not have shown it."""
    found = re.fullmatch(r"(total|hits?|h)?([\d\s,+]+)(hits?|h)?", plain(text).strip().lower())
    numbers = re.findall(r"\d+", found[2]) if found else []
    if not found or not numbers or max(map(len, numbers)) > 9:
        raise Refused(rolling.RULE, "type the faces, with spaces between them")
    word = found[1] or found[3]
    if not word and len(numbers) > throw.count:
        raise Refused(
            rolling.RULE, f"only {'one die is' if throw.count == 1 else f'{throw.count} dice are'} wanted now"
        )
    answer = Order("dice", choice=word and ("total" if word == "total" else "hits"), faces=tuple(map(int, numbers)))
    rolling.read_faces(throw, answer)
    return answer


class DicePrompt:
    def __init__(self, scene: "Play") -> None:
        self.scene, self.text = scene, ""
        self._step = -1
        self._mistaken = False  # a lone face was refused, and the next that is typed replaces it

    def _write(self, text: str) -> None:
        self.text, self._mistaken = text, False

    def _fill(self, text: str) -> None:
        self._write(text)
        self.scene.hud.typist.typing = None  # or the box would write its old text back

    def _add(self, throw: Throw, face: int) -> None:
        self._fill(f"{self.text.strip() * (throw.count > 1)} {face}".strip())
        if len(self.text.split()) >= throw.count:
            self._take(throw)

    def _take(self, throw: Throw) -> None:
        try:
            self.scene.commanding.give(read(throw, self.text) if self.text.strip() else PASS)
        except Refused as refusal:
            self._mistaken = throw.count == 1
            self.scene.hud.refuse(refusal.sentence)

    def _verdict(self, throw: Throw) -> tuple[str, str]:
        if not self.text.strip():
            other = {"sum": ", or their total", "hits": ', or a count such as "1 hit"'}.get(throw.read, "")
            return ("Type or click the face" if throw.count == 1 else f"Type or click the faces{other}") + ".", MUTED
        try:
            faces, _ = rolling.read_faces(throw, read(throw, self.text))
        except Refused as refusal:
            given = self.text.split()
            fair = all(face.isdecimal() and len(face) < 9 and 0 < int(face) <= throw.sides for face in given)
            if fair and len(given) < throw.count:
                return f"{throw.count - len(given)} more to give.", MUTED
            return refusal.sentence, BAD
        value = throw.value(faces)
        return (f"That is {counted(value, 'hit') if throw.read == 'hits' else value}."), GOOD

    def hurry(self, event: pygame.Event) -> None:
        """A face that is typed while the last roll is still being shown is for the next, and must not be lost."""
        scene, typed = self.scene, getattr(event, "unicode", "") if event.type == pygame.KEYDOWN else ""
        if typed.isdecimal() and not (scene.hud.modal or scene.director.caught_up) and awaits_dice(scene.battle.world):
            scene.director.skip()
            self._step, self.text, self._mistaken = len(scene.battle.steps), typed, False
            scene.hud.outdated = True

    def draw(self, question: Question, roll: Rolled) -> None:
        scene, hud = self.scene, self.scene.hud
        if self._step != len(scene.battle.steps):
            self._step, self.text, self._mistaken, hud.typist.typing = len(scene.battle.steps), "", False, None
        height = 206 + 40 * (roll.throw.sides <= MOST_KEYS) + 24 * bool(question.during)
        paint = partial(self._paint, question=question, roll=roll)
        hud.show("dice", scene.middle_area(WIDTH, height), (self._step, self.text, self._mistaken), paint, GOLD)
        if not (hud.typing or scene.dialog):
            hud.edit(BOX)

    def _paint(self, canvas: Canvas, question: Question, roll: Rolled) -> None:
        scene, throw, world, y = self.scene, roll.throw, self.scene.world, 0
        if question.during:
            told, last = tell(question.during, world, scene.rules.strength_word)[0], question.during[-1]
            before = f". Last: {describe_roll(last)}" if isinstance(last, Rolled) else ""
            canvas.text(told.text + before, 18, 26, 15, MUTED, room=WIDTH - 36)
            y = 24
        roller = roll.piece or roll.side
        colour = legible(colour_of(world, roller) if roll.piece else world.get(roll.side, Side).colour)
        canvas.runs(
            [(name_of(world, roller), colour, "name"), (f" rolls {roll.purpose}", TEXT, "name")], 18, y + 32, 21, 600
        )
        canvas.runs([(wanted(roll), GOLD, "bold")], 18, y + 64, 25, WIDTH - 36)
        canvas.text(reasons(roll), 18, y + 86, 15, MUTED, room=WIDTH - 36)
        canvas.control((18, y + 40, WIDTH - 36, 52), Control(tip=reasons(roll), name=wanted(roll), rule=roll.rule))
        y += 98
        if throw.sides <= MOST_KEYS:
            for face in range(1, throw.sides + 1):
                pitch = min(2 * KEY, (WIDTH - 34) / throw.sides)
                control = Control(partial(self._add, throw, face), name=f"Face {face}")
                canvas.button((18 + (face - 1) * pitch, y, pitch - 2, 32), "", control)
                canvas.text(str(face), 17 + (face - 0.5) * pitch, y + 22, 17, TEXT, "bold", 0.5)
            y += 40
        longest, resumes = 4 * throw.count + 20, not self._mistaken
        entry = Entry(self.text, self._write, live=True, submits=True, longest=longest, resumes=resumes)
        canvas.entry((18, y, 290, 44), BOX, entry)
        take = Control(partial(self._take, throw), ("return",))
        canvas.button((320, y, 160, 44), "Take them" if self.text.strip() else "Roll for me", take, primary=True)
        rest = Control(partial(scene.commanding.give, rolling.REST), ("f6",), REST_TIP)
        canvas.button((490, y, WIDTH - 508, 44), "Roll the rest", rest)
        verdict, ink = self._verdict(throw)
        canvas.text(verdict, 18, y + 82, 16, ink, room=370 if self.text.strip() else 450)
        if given := self.text.split():
            rub_out = Control(partial(self._fill, " ".join(given[:-1])), tip="The last face.")
            canvas.button((396, y + 58, 84, 36), "Rub out", rub_out)
        back = Control(
            scene.master.overruling.undo, ("f7",), "The game master takes back the order that called for it."
        )
        canvas.button((490, y + 58, WIDTH - 508, 36), "Take back", back)
