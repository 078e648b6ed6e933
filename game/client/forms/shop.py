"""Filling a list of names, such as abilities or spells, against what there is to spend."""

from collections.abc import Callable
from functools import partial

from game.client.art.palette import FAINT, GOLD, MUTED, TEXT
from game.client.forms import widgets
from game.client.forms.lists import BAR, Scroller, Search
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud
from game.engine.drafting import Stock, Ware
from game.engine.names import key

WIDTH, TOP, GAP, MOST_HEIGHT = 1280, 176, 8, 560


class Shop:
    def __init__(
        self,
        hud: Hud,
        title: str,
        stock: Callable[[], Stock],
        held: Callable[[], list[str]],
        hold: Callable[[list[str]], object],
        close: Callable[[], object],
    ) -> None:
        self.hud, self.title, self.stock, self.held, self.hold, self.close = hud, title, stock, held, hold, close
        self.scroller, self.search = Scroller(), Search(f"Search {title.lower()}")
        wares = stock().wares
        self.columns, self.row = (2, 80) if any(ware.help for ware in wares) else (4, 52)
        self.rows = max(1, min(MOST_HEIGHT // self.row, -(-len(wares) // self.columns)))

    def _add(self, name: str) -> None:
        self.hold([*self.held(), name])

    def _drop(self, name: str) -> None:
        held = self.held()
        del held[[key(each) for each in held].index(key(name))]
        self.hold(held)

    def show(self) -> None:
        state = id(self), self.scroller.top, self.search.text, tuple(self.held())
        self.hud.dialog("shop", (WIDTH, TOP + self.rows * self.row + 84), state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        stock, held = self.stock(), [key(name) for name in self.held()]
        dialogs.heading(canvas, self.title)
        self.search.paint(canvas, (28, 80, 300, 40))
        canvas.text(stock.advice, 348, 106, 17, MUTED, room=WIDTH - 376)
        widgets.purses(canvas, stock.purses, 28, 148, WIDTH - 56)
        found = [ware for ware in stock.wares if self.search.finds(ware.name, ware.group, ware.help)]
        area, each = (28, TOP, WIDTH - 56, self.rows * self.row - GAP), (WIDTH - 56 - BAR + GAP) / self.columns
        for line in self.scroller.paint(canvas, area, -(-len(found) // self.columns), self.rows):
            for column, ware in enumerate(found[line * self.columns : (line + 1) * self.columns]):
                x, y = 28 + column * each, TOP + (line - self.scroller.top) * self.row
                self._ware(canvas, ware, held.count(key(ware.name)), stock.repeats, x, y, each - GAP)
        if not found:
            canvas.text("Nothing matches.", 28, TOP + 28, 17, MUTED)
        dialogs.button_row(canvas, [("Done", Control(self.close, ("return", "escape")))])

    def _ware(self, canvas: Canvas, ware: Ware, count: int, repeats: bool, x: float, y: float, width: float) -> None:
        area, middle = (x, y, width, self.row - GAP), y + (self.row - GAP) / 2
        faint = bool(ware.refusal and not count)
        widgets.plate(canvas, area, bool(count))
        canvas.text(ware.name, x + 46, y + 26, 19, GOLD if count else MUTED if faint else TEXT, "bold", room=width - 56)
        right = x + width - 12 - 44 * (repeats and bool(count))
        canvas.text(" · ".join(filter(None, (ware.group, ware.price))), right, y + 25, 15, MUTED, align=1)
        canvas.paragraph(ware.help, (x + 46, y + 29, right - x - 46, 41), 15, MUTED)
        if count and not repeats:
            canvas.control(area, Control(partial(self._drop, ware.name), name=ware.name))
        else:
            canvas.control(area, Control(partial(self._add, ware.name), reason=ware.refusal, name=ware.name))
        if not repeats:
            widgets.tick_box(canvas, x + 23, middle, bool(count))
        elif count:
            canvas.text(f"{count}×", x + 23, middle + 7, 20, GOLD, "bold", 0.5)
            fewer = Control(partial(self._drop, ware.name), name=f"One {ware.name} fewer")
            widgets.mark_button(canvas, (x + width - 44, middle - 18, 36, 36), "minus", fewer)
        else:
            canvas.icon("plus", x + 23, middle, FAINT if faint else TEXT)
