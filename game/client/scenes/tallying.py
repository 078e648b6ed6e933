"""Typing in the result of a clash that was fought at a real table."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.art.palette import MUTED, legible
from game.client.forms import widgets
from game.client.forms.lists import Scroller
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.hud.odds import colour_of
from game.engine.orders import Order
from game.engine.state import name_of

if TYPE_CHECKING:
    from game.client.scenes.play import Play

WIDTH, ROW, MOST_ROWS = 640, 56, 10
ABOUT = "A hero left with 0 is beaten. A unit that lost five or more loses a stand."


class Tallying:
    def __init__(self, scene: "Play") -> None:
        self.scene, self.tallies = scene, scene.rules.tallies(scene.world)
        self.values, self.scroller = [tally.now for tally in self.tallies], Scroller()
        self.boxes = [f"Result {row + 1}" for row in range(len(self.tallies))]
        scene.hud.edit(self.boxes[0])

    def _accept(self) -> None:
        self.scene.open(None)
        given = tuple((tally.piece, value) for tally, value in zip(self.tallies, self.values, strict=True))
        self.scene.commanding.give(Order("clash", choice="result", tallies=given))

    def show(self) -> None:
        hud, size = self.scene.hud, (WIDTH, 200 + ROW * min(MOST_ROWS, len(self.values)))
        typed_in = hud.typist.box
        self.scroller.follow(self.boxes.index(typed_in) if typed_in in self.boxes else None, MOST_ROWS)
        hud.dialog("tallies", size, (tuple(self.values), self.scroller.top), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        world, area = self.scene.world, (28, 114, WIDTH - 56, MOST_ROWS * ROW)
        dialogs.heading(canvas, "The result of the clash")
        canvas.text(ABOUT, 28, 94, 16, MUTED)
        for row, (x, y, width, height) in self.scroller.rows(canvas, area, len(self.values), ROW, 12):
            tally, put = self.tallies[row], partial(self.values.__setitem__, row)
            colour, box = legible(colour_of(world, tally.piece)), (x + width - 180, y, 180, height)
            canvas.text(name_of(world, tally.piece), x, y + 20, 19, colour, "bold", room=width - 190)
            canvas.text(f"{tally.label.capitalize()}, of {tally.most}", x, y + 40, 15, MUTED)
            widgets.counter(canvas, box, self.boxes[row], self.values[row], (0, tally.most), put, submits=True)
        buttons = ("Resume battle", Control(self._accept, ("return",))), ("Go back", self.scene.closing("escape"))
        dialogs.button_row(canvas, buttons, 200)
