"""Choosing one of the player's saved armies."""

from collections.abc import Callable
from functools import partial

from game.client.armies import likeness
from game.client.art.palette import BAD, GOLD, MUTED, TEXT, legible
from game.client.art.pen import Box
from game.client.forms import widgets
from game.client.forms.lists import Scroller
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud
from game.engine.names import counted
from game.engine.rulebook import Rulebook
from game.files import barracks
from game.files.armies import Army
from game.files.barracks import Kept
from game.study.appraisal import complaints, cost, price

WIDTH, ROW, MOST_ROWS, FACES, FACE = 820, 76, 7, 5, 56


def summary(army: Army) -> str:
    return f"{counted(len(army.units), 'piece')}, costing {price(cost(army))}"


def paint_row(canvas: Canvas, area: Box, army: Army, chosen: bool = False, faces: int = FACES, note: str = "") -> None:
    x, y, width, _ = area
    shown, sound = army.units[:faces], not complaints(army)
    room = width - 28 - len(shown) * (FACE + 4)
    canvas.runs([(army.name, legible(likeness.colour_of(army)), "name")], x + 14, y + 30, 22, room)
    end = canvas.text(note + summary(army), x + 14, y + 55, 15, TEXT if chosen else MUTED, room=room - 24)
    if not sound:
        canvas.icon("warning", end + 16, y + 50, BAD)
    for index, unit in enumerate(shown):
        likeness.paint(canvas, army, unit, x + width - 2 - (len(shown) - index) * (FACE + 4), y + 5, FACE)


class ArmyChooser:
    def __init__(
        self,
        hud: Hud,
        rules: Rulebook,
        take: Callable[[Army], object],
        close: Callable[[], object],
        instead: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        """`instead` is a button for having no saved army."""
        self.hud, self.rules, self.take, self.close, self.instead = hud, rules, take, close, instead
        kept = (each for each in barracks.own_armies() if isinstance(each, Kept))
        self.armies, self.scroller = [each.army for each in kept if each.army.rules is rules], Scroller()

    def _take(self, choose: Callable[[], object]) -> None:
        self.close()
        choose()

    def show(self) -> None:
        height = 170 + ROW * max(1, min(MOST_ROWS, len(self.armies)))
        self.hud.dialog("army chooser", (WIDTH, height), (id(self), self.scroller.top), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, f"Your {self.rules.title} armies")
        if not self.armies:
            canvas.text("You have none yet.", 28, 112, 19, GOLD)
            canvas.text(
                "Build one under Armies on the title screen, or keep the survivors of a battle.", 28, 140, 17, MUTED
            )
        for index, row in self.scroller.rows(canvas, (28, 84, WIDTH - 56, MOST_ROWS * ROW), len(self.armies), ROW, 6):
            army = self.armies[index]
            widgets.plate(canvas, row)
            paint_row(canvas, row, army)
            fault = next((widgets.sentence(own[0]) for own in complaints(army).values()), "")
            canvas.control(row, Control(partial(self._take, partial(self.take, army)), tip=fault, name=army.name))
        if self.instead:
            text, choose = self.instead
            canvas.button((28, canvas.height - 70, 260, 46), text, Control(partial(self._take, choose)))
        dialogs.cancel(canvas, self.close)


class Recruiter:
    """Which sides of a battle have saved armies. A page keeps one, paints its buttons, and lets it `show` first."""

    def __init__(self, hud: Hud, usual: str, changed: Callable[[], object]) -> None:
        """`usual` is what a side has otherwise."""
        self.hud, self.usual, self.changed = hud, usual, changed
        self.armies: dict[str, Army] = {}
        self._changes = 0
        self.chooser: ArmyChooser | None = None

    @property
    def state(self) -> object:
        return self._changes, tuple(self.armies)

    def give(self, side: str, army: Army | None) -> None:
        self.armies.update({side: army}) if army else self.armies.pop(side, None)
        self._changes += 1
        self.changed()

    def _open(self, rules: Rulebook, side: str) -> None:
        instead = (self.usual, partial(self.give, side, None)) if side in self.armies else None
        self.chooser = ArmyChooser(
            self.hud, rules, partial(self.give, side), partial(setattr, self, "chooser", None), instead
        )

    def show(self) -> bool:
        if chooser := self.chooser:
            chooser.show()
        return chooser is not None

    def paint(self, canvas: Canvas, area: Box, rules: Rulebook, side: str, name: str) -> None:
        army, tip = self.armies.get(side), "Field one of your own armies on this side."
        text = (army.name + f": {summary(army)}" * (area[2] > 400)) if army else self.usual
        widgets.drop_down(
            canvas, area, text, Control(partial(self._open, rules, side), tip=tip, name=name), GOLD if army else TEXT
        )
