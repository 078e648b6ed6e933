"""Grids of figures to pick from."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from game.client.armies import likeness
from game.client.art.palette import GOLD, MUTED, TEXT
from game.client.art.pen import Box
from game.client.forms.cells import words
from game.client.forms.lists import BAR, Scroller, Search
from game.client.forms.widgets import plate
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud
from game.files import rosters

T = TypeVar("T")
GAP, SIZE, TILE = 8, (1340, 834), (118, 146)


def grid(
    canvas: Canvas, area: Box, scroller: Scroller, things: Sequence[T], least: tuple[float, float], paging: bool = True
) -> Iterator[tuple[T, Box]]:
    """Those in view, each with its tile."""
    x, y, width, height = area
    across, down = max(1, int((width - BAR + GAP) // (least[0] + GAP))), int((height + GAP) // (least[1] + GAP))
    wide, high = (width - BAR + GAP) / across, least[1] + GAP
    if not things:
        canvas.text("Nothing matches.", x + 4, y + 28, 17, MUTED)
    for line in scroller.paint(canvas, (x, y, width, down * high - GAP), -(-len(things) // across), down, paging):
        for column, thing in enumerate(things[line * across : (line + 1) * across]):
            yield thing, (x + column * wide, y + (line - scroller.top) * high, wide - GAP, least[1])


class FigureChooser:
    def __init__(
        self, hud: Hud, colour: str, chosen: str, take: Callable[[str], object], close: Callable[[], object]
    ) -> None:
        self.hud, self.colour, self.chosen, self.take, self.close = hud, colour, chosen, take, close
        self.scroller, self.search = Scroller(), Search("Search the figures")
        hud.edit(self.search.name)

    def _take(self, name: str) -> None:
        self.take(name)
        self.close()

    def show(self) -> None:
        self.hud.dialog("figures", SIZE, (id(self), self.scroller.top, self.search.text), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Choose a figure")
        self.search.paint(canvas, (28, 80, 420, 40), "Search by name, kin, weapon or mount", submits=True)
        kinds = rosters.figures().items()
        found = [name for name, kind in kinds if self.search.finds(name, kind.kin, kind.arms, kind.mount or "")]
        for name, (x, y, width, height) in grid(canvas, (28, 132, SIZE[0] - 56, 610), self.scroller, found, TILE):
            plate(canvas, (x, y, width, height), name == self.chosen)
            canvas.picture(
                likeness.figure(name, self.colour, False, (canvas.px(width - 10), canvas.px(114))), x + 5, y + 5
            )
            canvas.runs([(words(name), GOLD if name == self.chosen else TEXT, "body")], x + 7, y + 138, 15, width - 12)
            told = words(name) * (canvas.measure(words(name), 13) > width - 12)
            keys = ("return",) * (bool(self.search.text) and name == found[0])
            canvas.control((x, y, width, height), Control(partial(self._take, name), keys, told, name=words(name)))
        dialogs.cancel(canvas, self.close)
