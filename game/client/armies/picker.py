"""The roster, to pick pieces from."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.client.armies import sheet
from game.client.armies.gallery import grid
from game.client.armies.unit import KINDS, UnitDialog
from game.client.art.palette import MUTED
from game.client.art.pen import Box
from game.client.forms.lists import Scroller, Search
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud
from game.engine.drafting import Kind, Written
from game.engine.names import counted, key
from game.files.armies import Army
from game.study.appraisal import cost, price

SIZE, CARD = (1500, 860), 420


class Shelf:
    """The searchable grid of a roster, with the buttons for pieces made from nothing."""

    def __init__(
        self, hud: Hud, army: Army, take: Callable[[Written], object], make: Callable[[Written], object]
    ) -> None:
        self.hud, self.army, self.take, self.make = hud, army, take, make
        self.scroller, self.search = Scroller("Roster: "), Search("Search the roster")
        self._found: list[Written] = []

    @property
    def state(self) -> object:
        return self.scroller.top, self.search.text

    def sample(self, entry: Written) -> Written:
        table = {"type": entry["name"], "name": entry["name"]}
        return table | self.army.drafting.enrol(self.army.whole(table))

    @property
    def pointed(self) -> Written | None:
        """The piece whose tile is under the pointer or has the focus, or else the best match of a search under way."""
        about = self.hud.hovered and self.hud.hovered.about
        searching = self.search.text and self.hud.typing and self.hud.typing.name == self.search.name
        entry = about if isinstance(about, dict) else self._found[0] if searching and self._found else None
        return self.sample(entry) if entry else None

    def _new(self, kind: Kind, word: str) -> None:
        self.make(self.army.christened(self.army.drafting.fresh(kind) or {}, f"New {word}"))

    def _recruit(self, entry: Written) -> None:
        self.take(self.army.recruit(entry))

    def paint(self, canvas: Canvas, area: Box) -> None:
        x, y, width, height = area
        army, words = self.army, (self.army.rules.unit_word, self.army.drafting.hero_word)
        self.search.paint(canvas, (x, y, width - 308, 42), self.search.name, submits=bool(self.search.text))
        canvas.control((0, 0, 0, 0), Control(partial(self.hud.edit, self.search.name), ("/", "ctrl+f")))
        for index, (kind, word, shortcut) in enumerate(zip(KINDS, words, "nh", strict=True)):
            if army.drafting.fresh(kind):
                control = Control(partial(self._new, kind, word), (shortcut,), "Make one of your own, in a form.")
                canvas.button((x + width - 298 + index * 154, y, 144, 42), f"New {word}", control)
        entries = army.on_offer()
        if self.search.text:
            entries = [each for each in entries if self.search.finds(*self._words(each))]
            entries.sort(key=lambda each: not key(str(each["name"])).startswith(key(self.search.text)))
        self._found = entries
        for entry, tile in grid(canvas, (x, y + 54, width, height - 54), self.scroller, entries, sheet.TILE):
            self._tile(canvas, tile, entry)

    def _words(self, entry: Written) -> list[str]:
        hero = self.army.drafting.kind(entry) == "hero"
        told = [str(value) for value in entry.values() if isinstance(value, str) and len(value) < 60]
        return [*told, self.army.drafting.hero_word if hero else self.army.rules.unit_word]

    def _tile(self, canvas: Canvas, area: Box, entry: Written) -> None:
        name, first = str(entry["name"]), bool(self.search.text) and entry is self._found[0]
        sheet.paint_tile(canvas, area, self.army, self.sample(entry), first)
        canvas.control(
            area, Control(partial(self._recruit, entry), ("return",) * first, name=f"Add {name}", about=entry)
        )


class RosterPicker:
    def __init__(self, hud: Hud, army: Army, take: Callable[[Written], object], close: Callable[[], object]) -> None:
        self.hud, self.army, self.take, self.close = hud, army, take, close
        self.shelf = Shelf(hud, army, self._take, self._make)
        self.dialog: UnitDialog | None = None
        self._shown: Written | None = None
        hud.edit(self.shelf.search.name)

    def _take(self, table: Written) -> None:
        army = self.army.copy()
        army.units.append(table)
        army.organise()
        self.take(table)
        self.close()

    def _make(self, table: Written) -> None:
        def done(made: Written) -> None:
            self._take(self.army.christened(made, self.army.title(made)))

        self.dialog = UnitDialog(self.hud, self.army, table, done, partial(setattr, self, "dialog", None))
        self.hud.edit("Name of the piece")

    def drop(self, path: Path) -> None:
        if self.dialog:
            self.dialog.drop(path)

    def show(self) -> None:
        if self.dialog:
            self.dialog.show()
            return
        self._shown = self.shelf.pointed or self._shown
        self.hud.dialog("roster", SIZE, (id(self), self.shelf.state), self._paint)
        left, top = (self.hud.width + SIZE[0]) / 2 - 28 - CARD, (self.hud.height - SIZE[1]) / 2 + 84
        self.hud.show("roster card", (left, top, CARD, SIZE[1] - 174), self._shown, self._paint_card, None)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, f"Add to {self.army.name}" if self.army.side.get("name") else "Add a piece")
        self.shelf.paint(canvas, (28, 84, SIZE[0] - CARD - 76, SIZE[1] - 104))
        so_far = f"{counted(len(self.army.units), 'piece')} so far, costing {price(cost(self.army))}"
        canvas.text(so_far, SIZE[0] - 28 - CARD, SIZE[1] - 41, 16, MUTED, room=CARD - 180)
        dialogs.cancel(canvas, self.close)

    def _paint_card(self, canvas: Canvas) -> None:
        if self._shown:
            sheet.paint(canvas, (0, 0, canvas.width, canvas.height), self.army, self._shown)
        else:
            canvas.text("Point at a piece to see its card.", CARD / 2, 120, 17, MUTED, align=0.5)
