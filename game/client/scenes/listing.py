"""A scrolling list with one row chosen, for the title screen's pages."""

from collections.abc import Callable
from functools import partial

from game.client.art.palette import GOLD, MUTED, PANEL, RAISED, RULE, TEXT, WELL, mix
from game.client.art.pen import Box
from game.client.hud.canvas import Canvas, Control

ROW = 68


class Listing:
    def __init__(self, count: int, describe: Callable[[int], tuple[str, str]]) -> None:
        self.count, self.describe = count, describe
        self.chosen = self.top = 0

    @property
    def state(self) -> tuple[int, int]:
        return self.chosen, self.top

    def _scroll(self, rows: int, notches: int) -> None:
        self.top = max(0, min(self.count - rows, self.top - notches))

    def _step(self, rows: int, by: int) -> None:
        self.chosen = max(0, min(self.count - 1, self.chosen + by))
        self.top = max(self.chosen - rows + 1, min(self.top, self.chosen))

    def paint(self, canvas: Canvas, area: Box) -> None:
        x, y, width, height = area
        rows = int(height // ROW)
        canvas.control(area, Control(scroll=partial(self._scroll, rows)))
        for key, by in ("up", -1), ("down", 1):
            canvas.control((0, 0, 0, 0), Control(partial(self._step, rows, by), (key,)))
        if self.count > rows:
            width -= 16
            bar = x + width + 6, y, 10, rows * ROW - 6
            for key, notches in ("page up", rows - 1), ("page down", 1 - rows):
                canvas.control((0, 0, 0, 0), Control(partial(self._scroll, rows, notches), (key,)))
            canvas.slab(bar, WELL, 5)
            canvas.slab((bar[0], y + bar[3] * self.top / self.count, 10, max(12, bar[3] * rows / self.count)), MUTED, 5)
            canvas.control(
                bar,
                Control(drag=lambda across, down: self._scroll(rows, self.top - round(down * self.count - rows / 2))),
            )
        for index in range(self.top, min(self.count, self.top + rows)):
            (name, note), chosen, top = self.describe(index), index == self.chosen, y + (index - self.top) * ROW
            canvas.slab(
                (x, top, width, ROW - 6), mix(PANEL, GOLD, 0.16) if chosen else RAISED, 4, GOLD if chosen else RULE
            )
            canvas.text(name, x + 14, top + 28, 21, GOLD if chosen else TEXT, "name", room=width - 28)
            canvas.text(note, x + 14, top + 50, 15, MUTED, room=width - 28)
            canvas.control((x, top, width, ROW - 6), Control(partial(setattr, self, "chosen", index), name=name))
