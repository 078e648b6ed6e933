"""The page on which an army is put together."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from game.client.armies import likeness, sheet
from game.client.armies.picker import Shelf
from game.client.armies.unit import UnitDialog
from game.client.art.palette import BAD, FAINT, GOLD, GOOD, MUTED, RULE, TEXT
from game.client.art.pen import Box
from game.client.forms import widgets
from game.client.forms.dialog import FormDialog
from game.client.forms.lists import Scroller
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.hud.hud import Hud
from game.engine.drafting import Written
from game.engine.errors import BadInput
from game.engine.importing import Reading
from game.engine.names import counted
from game.files import barracks, imports
from game.files.armies import Army
from game.files.barracks import InTheWay, Kept
from game.files.folders import write_whole
from game.files.hints import hints, local_fields
from game.files.imports import Offer
from game.files.scenarios import read_colour
from game.files.schema import MOST_PIECES
from game.study.appraisal import appraise, complaints, cost, price

SIZE, TOP, FOOT = (1560, 870), 116, 780
SHELF, LIST, CARD = (28, TOP, 660, FOOT - TOP + 8), (704, TOP, 410, FOOT - TOP), (1134, TOP, 398, FOOT - TOP - 54)
ROW, ROWS = 60, 11


class Builder:
    def __init__(self, hud: Hud, army: Army, kept: Kept | None, leave: Callable[[Kept | None], object]) -> None:
        self.hud, self.army, self.kept, self.leave = hud, army, kept, leave
        self.shelf, self.scroller = Shelf(hud, army, self._add, self._make), Scroller("Army: ")
        self.popup: dialogs.Page | None = None
        self.past, self.future = list[Army](), list[Army]()
        self.chosen, self.version, self.faults = 0, 0, complaints(army)

    @property
    def unsaved(self) -> bool:
        return self.army != self.kept.army if self.kept else bool(self.army.units)

    @property
    def piece(self) -> Written | None:
        return self.army.units[self.chosen] if self.army.units else None

    @contextmanager
    def _editing(self) -> Iterator[Army]:
        before = self.army.copy()
        yield self.army
        self.army.organise()
        if self.army != before:
            self.past.append(before)
            self.future.clear()
        self._changed()

    def _changed(self) -> None:
        self.version, self.faults, self.shelf.army = self.version + 1, complaints(self.army), self.army
        self.chosen = max(0, min(self.chosen, len(self.army.units) - 1))
        self.scroller.reveal(self.chosen, ROWS)
        with suppress(OSError):  # saving will say what is wrong
            if self.unsaved:
                write_whole(barracks.unsaved_file(), barracks.as_text(self.army))
            else:
                barracks.unsaved_file().unlink(missing_ok=True)

    def _step(self, source: list[Army], other: list[Army]) -> None:
        other.append(self.army)
        self.army = source.pop()
        self._changed()

    def _add(self, table: Written) -> None:
        if len(self.army.units) >= MOST_PIECES:
            raise BadInput(f"An army may have {MOST_PIECES:,} pieces")
        with self._editing() as army:
            army.units.append(table)
            army.promote(table)
            self.chosen = len(army.units) - 1

    def _replace(self, table: Written) -> None:
        with self._editing() as army:
            army.units[self.chosen] = table
            army.promote(table)

    def _remove(self, index: int) -> None:
        with self._editing() as army:
            del army.units[index]

    def _copy(self, table: Written) -> None:
        self._enlist({name: value for name, value in table.items() if name not in self.army.titles(table)})

    def _enlist(self, table: Written) -> None:
        """Under an id that follows its name."""
        self._add(self.army.christened(table, self.army.title(table)))

    def _to_roster(self, table: Written) -> None:
        entry = self.army.as_type(table)
        imports.save([Offer(self.army.rules, Reading(entry["name"], entry))], entry["name"])
        self.army.reread_roster()
        self._changed()
        self.hud.notify(f"{entry['name']} is now in your roster, for any army", GOOD)

    def _make(self, table: Written) -> None:
        self.popup = UnitDialog(self.hud, self.army, table, self._enlist, self._close, on_a_map=False)
        self.hud.edit("Name of the piece")

    def _edit(self, table: Written) -> None:
        self.popup = UnitDialog(self.hud, self.army, table, self._replace, self._close, on_a_map=False)

    def _press(self, index: int) -> None:
        if index == self.chosen:
            self._edit(self.army.units[index])
        self.chosen = index

    def _set(self, field: str, value: object) -> None:
        with self._editing() as army:
            setattr(army, field, value)

    def _name(self, name: str) -> None:
        self._set("side", self.army.side | {"name": name.strip() or self.army.name})

    def _colour(self, written: str) -> None:
        read_colour(written or "blue")
        self._set("side", self.army.side | {"colour": written.strip() or "blue"})

    def _open_form(self, title: str, field: str, struct: type) -> None:
        local = local_fields(self.army.rules, struct)
        table, done = getattr(self.army, field), partial(self._set, field)
        self.popup = FormDialog(self.hud, self.army.rules, title, struct, table, done, self._close, local)

    def _close(self) -> None:
        self.popup = None

    def drop(self, path: Path) -> None:
        if isinstance(self.popup, UnitDialog):
            self.popup.drop(path)
        elif self.piece and not self.popup:
            self._replace(self.piece | {"picture": likeness.keep_portrait(self.army, path)})
            self.hud.notify(f"{self.army.title(self.piece)} has a portrait", GOOD)
        else:
            self.hud.notify("Choose a piece first, and then drop its portrait", BAD)

    def _save(self, then: Callable[[], object], path: Path | None = None, replace: bool = False) -> None:
        self._close()
        try:
            self.kept = barracks.save(self.army, self.kept, path, replace)
        except InTheWay as error:
            answers = (
                ("Keep both", Control(partial(self._save, then, barracks.free_file(self.army)), ("return",))),
                ("Replace it", Control(partial(self._save, then, path, True), ("r",))),
                ("Cancel", Control(self._close, ("escape",))),
            )
            self.popup = dialogs.question(self.hud, "Replace an army?", widgets.sentence(str(error)), answers)
            return
        self._changed()
        self.hud.notify(f"Saved as {self.kept.path.name}", GOOD)
        then()

    def _leave(self) -> None:
        with suppress(OSError):
            barracks.unsaved_file().unlink(missing_ok=True)
        self.leave(self.kept)

    def _back(self) -> None:
        answers = (
            ("Save", Control(partial(self._save, self._leave), ("return",))),
            ("Discard", Control(self._leave, ("d",))),
            ("Go on building", Control(self._close, ("escape",))),
        )
        if self.unsaved:
            self.popup = dialogs.question(
                self.hud, "Save the army?", f"{self.army.name} has changes that are not saved.", answers
            )
        else:
            self._leave()

    def show(self) -> None:
        if not isinstance(self.popup, UnitDialog):
            self.hud.dialog(
                "builder", SIZE, (self.version, self.chosen, self.scroller.top, self.shelf.state), self._paint
            )
            x, y = (self.hud.width - SIZE[0]) / 2 + CARD[0], (self.hud.height - SIZE[1]) / 2 + CARD[1]
            shown = self.shelf.pointed
            self.hud.show(
                "card", (x, y, *CARD[2:]), (self.version, self.chosen, shown), partial(self._paint_card, shown), None
            )
        if self.popup:
            self.popup.show()

    def _paint_card(self, pointed: Written | None, canvas: Canvas) -> None:
        if table := pointed or self.piece:
            sheet.paint(canvas, (0, 0, *CARD[2:]), self.army, table, self.faults.get(table.get("id", "?"), ()))
        else:
            canvas.text("Point at a piece to see its card.", CARD[2] / 2, 120, 17, MUTED, align=0.5)

    def _paint(self, canvas: Canvas) -> None:
        army = self.army
        self._paint_head(canvas)
        canvas.label(f"{army.rules.title} roster: click to add", SHELF[0], TOP - 12, GOLD)
        self.shelf.paint(canvas, SHELF)
        canvas.label(f"The army: {counted(len(army.units), 'piece')}", LIST[0], TOP - 12, GOLD)
        for index, area in self.scroller.rows(canvas, LIST, len(army.units), ROW, paging=False):
            self._paint_piece(canvas, area, index)
        if not army.units:
            advice = "Nobody yet. Click a piece of the roster to add it, or make a new one."
            canvas.paragraph(advice, (LIST[0], TOP + 6, LIST[2], 80), 17, MUTED)
        piece, nobody = self.piece or {}, None if army.units else "Add a piece first"
        unsound = nobody or (None if appraise(army, piece).card else "It has a problem")
        actions = (
            ("Edit", Control(partial(self._edit, piece), ("e",), "Its name, numbers, figure and portrait.", nobody)),
            ("Copy", Control(partial(self._copy, piece), ("c",), reason=nobody)),
            ("To roster", Control(partial(self._to_roster, piece), ("t",), "Keep it as a type of your own.", unsound)),
            ("Remove", Control(partial(self._remove, self.chosen), ("delete",), reason=nobody)),
        )
        canvas.choices((CARD[0], FOOT - 46, CARD[2], 42), [(text, control, False) for text, control in actions])
        self._paint_foot(canvas)
        if self.shelf.search.text:
            canvas.control((0, 0, 0, 0), Control(partial(self.shelf.search.write, ""), ("escape",)))

    def _paint_head(self, canvas: Canvas) -> None:
        army, colour = self.army, likeness.colour_of(self.army)
        canvas.entry((28, 26, 400, 42), "Name of the army", Entry(army.name, self._name))
        widgets.colours(canvas, 448, 31, 32, colour, self._colour)
        schema = army.rules.schema
        if given := {name: hint for name, hint in hints(army.rules, schema.side).items() if not hint.local}:
            text = "   ".join(f"{hint.label} {army.side.get(name, 0)}" for name, hint in given.items())
            control = Control(partial(self._open_form, "The whole army", "side", schema.side), name="The whole army")
            canvas.button((1000, 26, 352, 42), text, control._replace(tip="What all of its pieces share."))
        tip = "Those that it is checked and priced under. A scenario keeps its own."
        rules = Control(partial(self._open_form, "House rules", "house_rules", schema.house_rules), tip=tip)
        canvas.button((1362, 26, 170, 42), "House rules", rules, bool(army.house_rules))
        canvas.fill((28, 80, SIZE[0] - 56, 1), RULE)

    def _paint_piece(self, canvas: Canvas, area: Box, index: int) -> None:
        (x, y, width, _), table = area, self.army.units[index]
        seen, name, problems = appraise(self.army, table), self.army.title(table), self.faults.get(table["id"])
        widgets.plate(canvas, area, index == self.chosen)
        likeness.paint(canvas, self.army, table, x + 3, y + 3, 47)
        canvas.runs([(name, GOLD if index == self.chosen else TEXT, "name")], x + 60, y + 25, 19, width - 170)
        note = widgets.sentence(problems[0]) if problems else " · ".join((seen.strength, *self.army.posts(table)))
        canvas.text(note, x + 60, y + 46, 14, BAD if problems else MUTED, room=width - 106)
        canvas.text(price(seen.cost) if seen.card else "?", x + width - 46, y + 25, 17, GOLD, "bold", 1)
        canvas.control(area, Control(partial(self._press, index), name=f"Piece {index + 1}: {name}"))
        cross = Control(partial(self._remove, index), name=f"Remove {name}")
        widgets.mark_button(canvas, (x + width - 36, y + 14, 28, 28), "cross", cross)

    def _paint_foot(self, canvas: Canvas) -> None:
        y, whole = SIZE[1] - 70, self.faults.get("", ()) if self.army.units else ()
        for index, (text, source, other, keys) in enumerate(
            (
                ("Undo", self.past, self.future, ("ctrl+z",)),
                ("Redo", self.future, self.past, ("ctrl+y", "ctrl+shift+z")),
            )
        ):
            reason = None if source else f"There is nothing to {text.lower()}"
            canvas.button(
                (28 + index * 110, y, 100, 46), text, Control(partial(self._step, source, other), keys, reason=reason)
            )
        end = canvas.label("Total cost", LIST[0], y + 29) + 12
        canvas.text(price(cost(self.army)), end, y + 34, 34, GOLD if self.army.units else FAINT, "bold")
        if whole or (self.faults and self.army.units):
            widgets.warnings(canvas, whole or ["a piece has a problem, shown in red"], (260, y - 4, 430, 68))
        elif self.army.units:
            canvas.text("Ready for battle", LIST[0] + LIST[2], y + 30, 17, GOOD, align=1)
        save = Control(
            partial(self._save, lambda: None), ("ctrl+s", "s"), reason=None if self.unsaved else "Nothing has changed"
        )
        dialogs.button_row(canvas, [("Save", save), ("Back", Control(self._back, ("escape",)))], (CARD[2] - 14) / 2)
