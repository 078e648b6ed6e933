"""The Skirmish page: a generated battle."""

import random
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from game import rules
from game.ai.levels import USUAL
from game.client.app import App
from game.client.armies.choosing import Recruiter
from game.client.art.palette import MUTED
from game.client.forms import widgets
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.scenes import players, routes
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


def _forces(battle: Battle) -> str:
    blue, red = (
        price(sum(battle.rules.worth(battle.world, piece) for piece in armies(battle.world)[side]))
        for side in ("blue", "red")
    )
    return f"Blue's army costs {blue}, and Red's {red}."


class Skirmish:
    def __init__(self, app: App, back: Control, own: Sequence[Army] = ()) -> None:
        self.app, self.back = app, back
        self.fairness = Fairness(app)
        self.rulebook, self.units, self.handicap, self.seed = rules.names()[0], USUAL_SIZE, 0, random.randrange(100_000)
        self.red, self.blue = USUAL, HUMAN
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

    def _type(self, text: str) -> None:
        self.seed = widgets.whole_number(text, 0, LARGEST_SEED)

    def _reroll(self) -> None:
        self.seed = random.randrange(100_000)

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
                battle = self._record().battle
                self._made = field, Picture(battle, size), _forces(battle)
            except BadInput as error:
                self._made = field, error, ""
        _, picture, forces = self._made
        if isinstance(picture, Picture):
            picture.work()
        state = field, self.red, self.blue, self.app.settings.real_dice, isinstance(picture, Picture) and picture.done
        self.app.hud.dialog("skirmish", SIZE, state, partial(self._paint, picture=picture, forces=forces))

    def _choices(self, canvas: Canvas, y: float, label: str, field: str, options: Mapping[Any, str]) -> None:
        both = len(self.recruiter.armies) == 2 and field in ("units", "handicap")
        canvas.text(label, 28, y + 28, 19)
        controls = [
            (
                text,
                Control(
                    partial(self._set, field, value),
                    tip=MATCH_TIP if (field, value) == ("units", MATCH) else "",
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
            canvas.text(label, 28, y + 94, 19)
            players.paint_choice(canvas, (160, y + 66, 560, 44), label, getattr(self, side), partial(self._set, side))
            canvas.text("fielding", 28, y + 142, 17, MUTED)
            self.recruiter.paint(canvas, (160, y + 116, 560, 40), book, side, f"{side.capitalize()}'s army")
            y += 112
        self._choices(canvas, y + 66, "Army size", "units", ({MATCH: "Match"} if self._matching else {}) | SIZES)
        self._choices(canvas, y + 124, "Handicap", "handicap", HANDICAPS)
        y += 182
        canvas.text("Seed", 28, y + 28, 19)
        canvas.entry((160, y, 180, 44), "Seed", Entry(str(self.seed), self._type, longest=12))
        canvas.button((352, y, 150, 44), "Another", Control(self._reroll, ("n",)), glyph="dice")
        canvas.text("The same seed gives the same field and armies again.", 160, y + 68, 15, MUTED)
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
        players.paint_dice_switch(canvas, self.app, 160)
        dialogs.button_row(canvas, [("To battle", start), fair, ("Back", self.back)])
