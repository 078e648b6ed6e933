"""Typing in the result of a clash that was fought at a real table."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.art.palette import GOLD, MUTED, RULE, TEXT, WELL, legible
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
        self.values = [tally.now for tally in self.tallies]
        self.row, self.typing = 0, False

    def _set(self, row: int, value: int, typing: bool = False) -> None:
        self.row, self.typing = row % len(self.values), typing
        self.values[self.row] = max(0, min(self.tallies[self.row].most, value))

    def _go_to(self, row: int) -> None:
        self._set(row, self.values[row % len(self.values)])

    def _type(self, digit: int) -> None:
        self._set(self.row, self.values[self.row] * 10 * self.typing + digit, typing=True)

    def _accept(self) -> None:
        self.scene.open(None)
        given = tuple((tally.piece, value) for tally, value in zip(self.tallies, self.values, strict=True))
        self.scene.commanding.give(Order("clash", choice="result", tallies=given))

    def show(self) -> None:
        size = WIDTH, 200 + ROW * min(MOST_ROWS, len(self.values))
        self.scene.hud.dialog("tallies", size, (tuple(self.values), self.row), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        world, first = self.scene.world, max(0, self.row + 1 - MOST_ROWS)
        dialogs.heading(canvas, "The result of the clash")
        canvas.text(ABOUT, 28, 94, 16, MUTED)
        for row, tally in list(enumerate(self.tallies))[first : first + MOST_ROWS]:
            y, value, name = 114 + ROW * (row - first), self.values[row], name_of(world, tally.piece)
            canvas.text(name, 28, y + 20, 19, legible(colour_of(world, tally.piece)), "bold", room=340)
            canvas.text(f"{tally.label.capitalize()}, of {tally.most}", 28, y + 40, 14, MUTED)
            canvas.slab((456, y, 104, 44), WELL, 4, GOLD if row == self.row else RULE)
            canvas.text(str(value), 508, y + 30, 24, TEXT, "bold", 0.5)
            canvas.control((456, y, 104, 44), Control(partial(self._go_to, row), name=name))
            canvas.button((404, y, 44, 44), "−", Control(partial(self._set, row, value - 1), name=f"{name}: less"))
            canvas.button((568, y, 44, 44), "+", Control(partial(self._set, row, value + 1), name=f"{name}: more"))
        keys = {str(digit): partial(self._type, digit) for digit in range(10)}
        keys |= {f"[{digit}]": press for digit, press in keys.items()}
        keys["tab"] = keys["down"] = partial(self._go_to, self.row + 1)
        keys["up"] = partial(self._go_to, self.row - 1)
        keys["backspace"] = partial(self._set, self.row, self.values[self.row] // 10, True)
        for key, press in keys.items():
            canvas.control((0, 0, 0, 0), Control(press, (key,)))
        dialogs.button_row(
            canvas,
            [("Resume battle", Control(self._accept, ("return",))), ("Go back", self.scene.closing("escape"))],
            200,
        )
