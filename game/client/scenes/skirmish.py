"""The Skirmish page: a generated battle."""

import random
from functools import partial

from game import rules
from game.ai.levels import USUAL
from game.client.app import App
from game.client.art.palette import GOLD, MUTED, RULE, TEXT, WELL
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import routes
from game.client.scenes.battles import PLAYER_TIPS, PLAYERS
from game.client.scenes.fairness import Fairness
from game.client.scenes.picture import Picture
from game.engine.battle import Battle
from game.engine.scenario import Scenario
from game.files.records import HUMAN, Record
from game.files.scenarios import read_scenario
from game.study.skirmish import skirmish

SIZE, PICTURE, LARGEST_SEED = (1340, 640), (560, 400), 999_999_999
SIZES = {4: "4", 8: "8", 14: "14", 24: "24", 50: "50", 100: "100"}
HANDICAPS = {-50: "Red +50%", -25: "Red +25%", 0: "Even", 25: "Blue +25%", 50: "Blue +50%"}


class Skirmish:
    def __init__(self, app: App, back: Control) -> None:
        self.app, self.back = app, back
        self.fairness = Fairness(app)
        self.rulebook, self.units, self.handicap, self.seed = rules.names()[0], 8, 0, random.randrange(100_000)
        self.red, self.blue = USUAL, HUMAN
        self._typing = False
        self._made: tuple[object, Picture] | None = None

    def _scenario(self) -> Scenario:
        book = rules.rulebook(self.rulebook)
        return read_scenario(skirmish(book, self.units, seed=self.seed, mirror=True, handicap=self.handicap))

    def _record(self) -> Record:
        book, scenario = rules.rulebook(self.rulebook), self._scenario()
        return Record.begin(Battle.start(book, scenario, self.seed), scenario, {"red": self.red, "blue": self.blue})

    def _type(self, digit: int | None) -> None:
        """The first digit typed starts the seed afresh. None rubs one out."""
        self.seed = self.seed // 10 if digit is None else (self.seed * 10 * self._typing + digit) % (LARGEST_SEED + 1)
        self._typing = True

    def _reroll(self) -> None:
        self.seed, self._typing = random.randrange(100_000), False

    def show(self) -> None:
        if self.fairness.show():
            return
        scale = self.app.hud.scale
        field = self.rulebook, self.units, self.handicap, self.seed, scale
        if self._made is None or self._made[0] != field:
            self._made = field, Picture(self._record().battle, (round(PICTURE[0] * scale), round(PICTURE[1] * scale)))
        picture = self._made[1]
        picture.work()
        self.app.hud.dialog(
            "skirmish", SIZE, (field, self.red, self.blue, picture.done), partial(self._paint, picture=picture)
        )

    def _paint(self, canvas: Canvas, picture: Picture) -> None:
        dialogs.heading(canvas, "Skirmish")
        books = {name: rules.rulebook(name).title for name in rules.names()}
        rows: tuple[tuple[str, str, dict[str, str] | dict[int, str]], ...] = (
            ("Rulebook", "rulebook", books),
            ("Army size", "units", SIZES),
            ("Blue, north", "blue", PLAYERS),
            ("Red, south", "red", PLAYERS),
            ("Handicap", "handicap", HANDICAPS),
        )
        for index, (label, field, options) in enumerate(rows):
            y = 88 + index * 66
            canvas.text(label, 28, y + 28, 19)
            controls = [
                (
                    text,
                    Control(
                        partial(setattr, self, field, value),
                        tip=PLAYER_TIPS.get(str(value), ""),
                        name=f"{label}: {text}",
                    ),
                    getattr(self, field) == value,
                )
                for value, text in options.items()
            ]
            canvas.choices((160, y, 560, 44), controls)
        y = 88 + len(rows) * 66
        canvas.text("Seed", 28, y + 28, 19)
        canvas.slab((160, y, 180, 44), WELL, 4, RULE)
        canvas.fill((canvas.text(str(self.seed), 174, y + 29, 20, TEXT, "bold") + 3, y + 11, 2, 22), GOLD)
        canvas.button((352, y, 150, 44), "Another", Control(self._reroll, ("n",)), glyph="dice")
        canvas.text("Type a number to fight that field again.", 160, y + 68, 15, MUTED)
        for digit in range(10):
            canvas.control((0, 0, 0, 0), Control(partial(self._type, digit), (str(digit), f"[{digit}]")))
        canvas.control((0, 0, 0, 0), Control(partial(self._type, None), ("backspace",)))
        canvas.picture(picture.surface, SIZE[0] - 28 - PICTURE[0], 88)
        canvas.paragraph(
            rules.rulebook(self.rulebook).blurb, (SIZE[0] - 28 - PICTURE[0], 496, PICTURE[0], 48), 16, MUTED
        )
        start = Control(lambda: routes.to_battle(self.app, self._record()), ("return",))
        dialogs.button_row(canvas, [("To battle", start), self.fairness.button(self._scenario), ("Back", self.back)])
