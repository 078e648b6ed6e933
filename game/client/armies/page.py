"""The Armies page: the player's saved armies."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game import rules
from game.client.app import App
from game.client.armies import likeness, sheet
from game.client.armies.builder import Builder
from game.client.armies.choosing import ROW, paint_row, summary
from game.client.armies.gallery import grid
from game.client.art.palette import BAD, GOLD, GOOD, MUTED, TEXT, legible
from game.client.forms import widgets
from game.client.forms.browsing import FileChooser
from game.client.forms.lists import Listing, Scroller
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.engine.errors import BadInput
from game.engine.rulebook import Rulebook
from game.files import barracks
from game.files.armies import Army, free_name
from game.files.barracks import Kept
from game.study.appraisal import complaints

SIZE, LIST, LEFT, ROWS = (1400, 820), 440, 496, 8
BOOK, BOOK_FACES, SHOWN_FROM = (1344, 132), 5, 30


class Armies:
    def __init__(self, app: App, back: Control, fight: Callable[[Army], object]) -> None:
        self.hud, self.back, self.fight = app.hud, back, fight
        self.listing, self.pieces = Listing(ROWS, ROW), Scroller("Pieces: ")
        self.builder: Builder | None = None
        self.popup: dialogs.Page | None = None
        self.deleted: list[Path] = []
        self.version = 0
        self._read()
        self.asking = not self.found  # which rulebook a new army is for
        with suppress(BadInput):
            self._offer(barracks.load_army(barracks.unsaved_file()).army)

    def _read(self, choose: Path | None = None) -> None:
        self.found, self.version = barracks.own_armies(), self.version + 1
        self.paths = [each.path if isinstance(each, Kept) else each[0] for each in self.found]
        self.listing.choose(self.paths.index(choose) if choose in self.paths else 0)

    def _offer(self, army: Army) -> None:
        def discard() -> None:
            barracks.discard(barracks.unsaved_file())
            self.popup = None

        answers = (
            ("Take it up", Control(partial(self._build, army), ("return",))),
            ("Discard", Control(discard, ("d",))),
        )
        self.popup = dialogs.question(
            self.hud, "An unsaved army", f"{army.name} was left unsaved: {summary(army)}.", answers
        )

    def _build(self, army: Army, kept: Kept | None = None) -> None:
        self.builder, self.popup, self.asking = Builder(self.hud, army.copy(), kept, self._built), None, False

    def _built(self, kept: Kept | None) -> None:
        self.builder = None
        self._read(kept.path if kept else None)
        self.asking = not self.found

    def _free(self, name: str) -> str:
        return free_name(name, (each.army.name for each in self.found if isinstance(each, Kept)))

    def _new(self, book: Rulebook) -> None:
        self._build(Army(book, {"name": self._free("New army"), "colour": "blue"}))
        self.hud.edit("Name of the army")

    def _keep(self, army: Army) -> None:
        army = army.copy()
        army.side["name"] = self._free(army.name)
        self._read(barracks.save(army, path=barracks.free_file(army)).path)
        self.asking = False
        self.hud.notify(f"{army.name} is now among your armies", GOOD)

    def _delete(self) -> None:
        self.deleted.append(barracks.discard(self.paths[self.listing.chosen]))
        self._read()

    def _restore(self) -> None:
        self._read(barracks.restore(self.deleted.pop()))

    def _browse(self) -> None:
        self.popup = FileChooser(
            self.hud, "Bring in an army", (".toml",), self.drop, partial(setattr, self, "popup", None)
        )

    def drop(self, path: Path) -> None:
        if self.builder:
            self.builder.drop(path)
        elif path.suffix.lower() in likeness.SUFFIXES:
            self.hud.notify("To give a piece a portrait, first edit its army", BAD)
        else:
            self._keep(barracks.load_army(path).army)
            self.popup = None

    def show(self) -> None:
        if self.builder:
            self.builder.show()
            return
        if self.asking:
            self.hud.dialog("new army", (SIZE[0], 174 + len(rules.names()) * (BOOK[1] + 10)), None, self._paint_books)
        else:
            self.hud.dialog("armies", SIZE, (self.version, self.listing.state, self.pieces.top), self._paint)
        if self.popup:
            self.popup.show()

    def _paint_books(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "A new army, for which rulebook?")
        for index, book in enumerate(map(rules.rulebook, rules.names())):
            area, army = (
                (28, 84 + index * (BOOK[1] + 10), *BOOK),
                Army(book, {"colour": ("blue", "red", "green", "purple")[index % 4]}),
            )
            widgets.plate(canvas, area)
            canvas.key(str(index + 1), 56, area[1] + 44, GOLD)
            canvas.text(book.title, 80, area[1] + 54, 32, TEXT, "name")
            canvas.paragraph(book.blurb, (80, area[1] + 66, 660, 56), 17, MUTED)
            entries = army.on_offer()[:SHOWN_FROM]
            for place, entry in enumerate(entries[:: max(1, len(entries) // BOOK_FACES)][:BOOK_FACES]):
                likeness.paint(
                    canvas, army, army.recruit(entry), 28 + BOOK[0] - 4 - (BOOK_FACES - place) * 116, area[1] + 8, 110
                )
            canvas.control(area, Control(partial(self._new, book), (str(index + 1),), name=book.title))
        self._paint_import(canvas, 28)
        back = (
            Control(partial(setattr, self, "asking", False), ("escape",)) if self.found or self.deleted else self.back
        )
        canvas.button((SIZE[0] - 198, canvas.height - 70, 170, 46), "Back", back)

    def _paint_import(self, canvas: Canvas, x: float) -> None:
        tip = "Add an army file that you were sent. You can also drop it on the window."
        canvas.button((x, canvas.height - 70, 140, 46), "From a file…", Control(self._browse, ("o",), tip))

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Armies")
        for index, area in self.listing.rows(canvas, 28, 84, LIST, len(self.found)):
            each, y = self.found[index], area[1]
            if isinstance(each, Kept):
                paint_row(canvas, area, each.army, index == self.listing.chosen, 1, f"{each.army.rules.title} · ")
            else:
                canvas.text(each[0].name, 42, y + 30, 20, TEXT, "name", room=area[2] - 28)
                canvas.text("Cannot be read", 42, y + 55, 15, BAD)
            name = each.army.name if isinstance(each, Kept) else each[0].name
            canvas.control(area, Control(partial(self.listing.choose, index), name=name))
        y, chosen = SIZE[1] - 70, self.found[self.listing.chosen] if self.found else None
        canvas.button((28, y, 140, 46), "New army", Control(partial(setattr, self, "asking", True), ("n",)))
        self._paint_import(canvas, 178)
        if self.deleted:
            canvas.button((328, y, 140, 46), "Undo delete", Control(self._restore, ("ctrl+z",)))
        buttons = [("Delete", Control(self._delete, ("delete",)))] * bool(chosen) + [("Back", self.back)]
        if isinstance(chosen, Kept):
            army, fault = chosen.army, self._paint_army(canvas, chosen.army)
            tip = "Field it in a generated battle. For a designed one, choose it under Battles."
            buttons[:0] = [
                ("Skirmish", Control(partial(self.fight, army), ("return",), tip, fault)),
                ("Edit", Control(partial(self._build, army, chosen), ("e",))),
                ("Copy", Control(partial(self._keep, army), ("c",))),
            ]
            canvas.text(str(chosen.path), LEFT, y - 20, 14, MUTED, room=SIZE[0] - LEFT - 28)
        elif chosen:
            buttons.reverse()  # or Delete would be the usual choice
            widgets.warnings(canvas, chosen[1].problems, (LEFT, 90, SIZE[0] - LEFT - 28, 620))
        dialogs.button_row(canvas, buttons, 164)

    def _paint_army(self, canvas: Canvas, army: Army) -> str | None:
        """Returns why it cannot fight, if it cannot."""
        width, found = SIZE[0] - LEFT - 28, complaints(army)
        canvas.runs([(army.name, legible(likeness.colour_of(army)), "name")], LEFT, 114, 32, width)
        canvas.text(f"{army.rules.title} · {summary(army)}", LEFT, 142, 17, MUTED)
        top = 160 + widgets.warnings(canvas, found.get("", ()), (LEFT, 156, width, 84))
        for table, area in grid(canvas, (LEFT, top, width, 712 - top), self.pieces, army.units, sheet.TILE, False):
            sheet.paint_tile(canvas, area, army, table, faulty=table["id"] in found)
            for problem in found.get(table["id"], ())[:1]:
                canvas.control(area, Control(tip=widgets.sentence(problem), name=army.title(table)))
        return "It has a problem. Edit it first" if found else None
