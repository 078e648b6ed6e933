"""A list to pick one thing from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from game.client.art.palette import GOLD, MUTED, TEXT
from game.client.forms.lists import Scroller, Search
from game.client.forms.widgets import plate
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud

WIDTH, ROW, MOST_ROWS = 560, 46, 11


class Option(NamedTuple):
    value: Any
    label: str
    note: str = ""


class Chooser:
    def __init__(
        self,
        hud: Hud,
        title: str,
        options: Sequence[Option],
        take: Callable[[Any], object],
        close: Callable[[], object],
        chosen: Any = None,
    ) -> None:
        self.hud, self.title, self.options, self.chosen = hud, title, options, chosen
        self.take, self.close = take, close
        self.scroller, self.search = Scroller(), Search("Search the list")
        self.long = len(options) > MOST_ROWS
        self.scroller.reveal(next((n for n, each in enumerate(options) if each.value == chosen), 0), MOST_ROWS)
        if self.long:
            hud.edit(self.search.name)

    def _take(self, value: Any) -> None:
        self.close()
        self.take(value)

    def show(self) -> None:
        height = 170 + 52 * self.long + ROW * min(MOST_ROWS, len(self.options))
        self.hud.dialog("chooser", (WIDTH, height), (id(self), self.scroller.top, self.search.text), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, self.title)
        top, found = 84 + 52 * self.long, [each for each in self.options if self.search.finds(each.label, each.note)]
        if self.long:
            self.search.paint(canvas, (28, 84, WIDTH - 56, 40), submits=True)
        for index, area in self.scroller.rows(canvas, (28, top, WIDTH - 56, MOST_ROWS * ROW), len(found), ROW):
            (value, label, note), (_, y, width, _) = found[index], area
            plate(canvas, area, chosen := value == self.chosen)
            end = canvas.text(label, 42, y + 28, 18, GOLD if chosen else TEXT, room=width - 28)
            canvas.text(note, 14 + width, y + 27, 15, MUTED, align=1, room=max(1, width - end))
            keys = ("return",) * (bool(self.search.text) and index == 0)
            canvas.control(area, Control(partial(self._take, value), keys, name=label))
        if not found:
            canvas.text("Nothing matches.", 32, top + 28, 17, MUTED)
        dialogs.cancel(canvas, self.close)
