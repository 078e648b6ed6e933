"""The Skirmish page: a generated battle."""

import random
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from game import rules
from game.ai.levels import USUAL
from game.client.app import App
from game.client.armies.choosing import Recruiter
from game.client.art.palette import GOLD, MUTED, RULE, TEXT, WELL
from game.client.forms import widgets
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import routes
from game.client.scenes.battles import PLAYER_TIPS, PLAYERS, paint_dice_switch
from game.client.scenes.fairness import Fairness
from game.client.scenes.picture import Picture
from game.engine.battle import Battle
from game.engine.errors import BadInput
from game.engine.scenario import Scenario
from game.engine.state import armies
from game.files.armies import Army
from game.files.records import HUMAN, Record
from game.study.appraisal import price
from game.study.fielding import skirmish_with

SIZE, PICTURE, LARGEST_SEED = (1340, 680), (560, 400), 999_999_999
SIZES = {4: "4", 8: "8", 14: "14", 24: "24", 50: "50", 100: "100"}
USUAL_SIZE, MATCH, MATCH_TIP = 8, 0, "The generated army costs about as much as yours."
HANDICAPS = {-50: "Red +50%", -25: "Red +25%", 0: "Even", 25: "Blue +25%", 50: "Blue +50%"}


class Skirmish:
    def __init__(self, app: App, back: Control, own: Sequence[Army] = ()) -> None:
        self.app, self.back = app, back
        self.fairness = Fairness(app)
        self.rulebook, self.units, self.handicap, self.seed = rules.names()[0], USUAL_SIZE, 0, random.randrange(100_000)
        self.red, self.blue = USUAL, HUMAN
        self._typing = False
        self._made: tuple[object, Picture | BadInput, str] | None = None
        self._read: tuple[object, Scenario] | None = None
        self.recruiter, self._matching = Recruiter(app.hud, "A generated army", self._recruited), False
        for side, army in zip(("blue", "red"), own, strict=False):
            self.rulebook = army.rules.name
            self.recruiter.give(side, army)

    def _scenario(self) -> Scenario:
        book, asked = rules.rulebook(self.rulebook), (self.units, self.seed, self.handicap)
        if self._read is None or self._read[0] != (book, asked, self.recruiter.state):
            self._read = (book, asked, self.recruiter.state), skirmish_with(book, self.recruiter.armies, *asked)
        return self._read[1]

    def _record(self) -> Record:
        book, scenario = rules.rulebook(self.rulebook), self._scenario()
        return Record.begin(Battle.start(book, scenario, self.seed), scenario, {"red": self.red, "blue": self.blue})

    def _type(self, digit: int | None) -> None:
        """The first digit typed starts the seed afresh. None rubs one out."""
        self.seed = self.seed // 10 if digit is None else (self.seed * 10 * self._typing + digit) % (LARGEST_SEED + 1)
        self._typing = True

    def _reroll(self) -> None:
        self.seed, self._typing = random.randrange(100_000), False

    def _recruited(self) -> None:
        self.units = (self.units if self._matching else MATCH) if self.recruiter.armies else self.units or USUAL_SIZE
        self._matching = bool(self.recruiter.armies)

    def _set(self, field: str, value: object) -> None:
        if field == "rulebook" and value != self.rulebook:
            self.recruiter.armies.clear()
            self._recruited()
        setattr(self, field, value)

    def show(self) -> None:
        if self.fairness.show() or self.recruiter.show():
            return
        scale = self.app.hud.scale
        field = self.rulebook, self.units, self.handicap, self.seed, self.recruiter.state, scale
        if self._made is None or self._made[0] != field:
            try:
                size = round(PICTURE[0] * scale), round(PICTURE[1] * scale)
                self._made = field, Picture(self._record().battle, size), self._forces()
            except BadInput as error:
                self._made = field, error, ""
        _, picture, forces = self._made
        if isinstance(picture, Picture):
            picture.work()
        state = field, self.red, self.blue, self.app.settings.real_dice, isinstance(picture, Picture) and picture.done
        self.app.hud.dialog("skirmish", SIZE, state, partial(self._paint, picture=picture, forces=forces))

    def _forces(self) -> str:
        battle = self._record().battle
        worth = {
            side: sum(battle.rules.worth(battle.world, each) for each in army)
            for side, army in armies(battle.world).items()
        }
        return f"The north's army costs {price(worth['blue'])}, and the south's {price(worth['red'])}."

    def _choices(self, canvas: Canvas, y: float, label: str, field: str, options: Mapping[Any, str]) -> None:
        both = len(self.recruiter.armies) == 2 and field in ("units", "handicap")
        canvas.text(label, 28, y + 28, 19)
        controls = [
            (
                text,
                Control(
                    partial(self._set, field, value),
                    tip=MATCH_TIP if (field, value) == ("units", MATCH) else PLAYER_TIPS.get(str(value), ""),
                    reason="Both sides have armies of your own" if both else None,
                    name=f"{label}: {text}",
                ),
                getattr(self, field) == value,
            )
            for value, text in options.items()
        ]
        canvas.choices((160, y, 560, 44), controls)

    def _paint(self, canvas: Canvas, picture: Picture | BadInput, forces: str) -> None:
        dialogs.heading(canvas, "Skirmish")
        book, y = rules.rulebook(self.rulebook), 88
        self._choices(canvas, y, "Rulebook", "rulebook", {name: rules.rulebook(name).title for name in rules.names()})
        for side, label in ("blue", "Blue, north"), ("red", "Red, south"):
            self._choices(canvas, y + 66, label, side, PLAYERS)
            canvas.text("fielding", 28, y + 142, 17, MUTED)
            self.recruiter.paint(canvas, (160, y + 116, 560, 40), book, side, f"{side.capitalize()}'s army")
            y += 112
        self._choices(canvas, y + 66, "Army size", "units", ({MATCH: "Match"} if self._matching else {}) | SIZES)
        self._choices(canvas, y + 124, "Handicap", "handicap", HANDICAPS)
        y += 182
        canvas.text("Seed", 28, y + 28, 19)
        canvas.slab((160, y, 180, 44), WELL, 4, RULE)
        canvas.fill((canvas.text(str(self.seed), 174, y + 29, 20, TEXT, "bold") + 3, y + 11, 2, 22), GOLD)
        canvas.button((352, y, 150, 44), "Another", Control(self._reroll, ("n",)), glyph="dice")
        canvas.text("Type a number to fight that field again.", 160, y + 68, 15, MUTED)
        for digit in range(10):
            canvas.control((0, 0, 0, 0), Control(partial(self._type, digit), (str(digit), f"[{digit}]")))
        canvas.control((0, 0, 0, 0), Control(partial(self._type, None), ("backspace",)))
        left, trouble = SIZE[0] - 28 - PICTURE[0], None
        if isinstance(picture, Picture):
            canvas.picture(picture.surface, left, 88)
            canvas.text(forces, left, 516, 17)
            canvas.paragraph(book.blurb, (left, 524, PICTURE[0], 48), 16, MUTED)
        else:
            trouble = "An army has a problem. Mend it under Armies"
            widgets.warnings(canvas, [trouble, *picture.problems], (left, 88, *PICTURE))
        start = Control(lambda: routes.to_battle(self.app, self._record()), ("return",), reason=trouble)
        fair = self.fairness.button(self._scenario, trouble)
        paint_dice_switch(canvas, self.app, 160)
        dialogs.button_row(canvas, [("To battle", start), fair, ("Back", self.back)])
