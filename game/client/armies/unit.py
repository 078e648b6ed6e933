"""The form for one unit or hero, beside what the rules make of it."""

import copy
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.client.armies import likeness, sheet
from game.client.armies.gallery import FigureChooser
from game.client.art.palette import MUTED, RULE
from game.client.forms.browsing import FileChooser
from game.client.forms.chooser import Option
from game.client.forms.form import Form
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.hud.hud import Hud
from game.engine.drafting import Kind, Written
from game.engine.names import key
from game.files.armies import Army, merged
from game.files.hints import local_fields
from game.files.tables import tidy
from game.study import appraisal

SIZE, CARD = (1500, 860), 440
LOOKS = "id", "type", "name", "figure", "picture", "at"
KINDS: tuple[Kind, ...] = "unit", "hero"


class UnitDialog:
    """It works on a copy of the table. Unless the piece is `on_a_map`, what would place it is not asked."""

    def __init__(
        self,
        hud: Hud,
        army: Army,
        table: Written,
        done: Callable[[Written], object],
        close: Callable[[], object],
        on_a_map: bool = True,
    ) -> None:
        self.hud, self.army, self.done, self.close = hud, army, done, close
        self.table = tidy(copy.deepcopy(table))
        schemas = army.unit_schemas[::-1]
        skip = (*LOOKS, *(() if on_a_map else local_fields(army.rules, *schemas)))
        self.form = Form(hud, army.rules, schemas, self.table, self._changed, skip=skip, live=True)
        self.others = [unit for unit in army.units if key(str(unit.get("id"))) != key(str(table.get("id")))]
        options = [(army.kind(unit), Option(unit.get("id"), army.title(unit))) for unit in self.others]
        self.form.comrades = {kind: [option for its, option in options if its == kind] for kind in KINDS}
        setting = appraisal.setting(army)
        self.form.stock = lambda field, within: army.drafting.stock(field, within, setting)
        self._changed()

    def _changed(self) -> None:
        army, form = self.army.copy(), self.form
        form.base, form.kind = army.inherited(self.table), army.kind(self.table)
        seen = appraisal.appraise(army, self.table)
        form.starts = {"strength": seen.full}
        army.units = [*copy.deepcopy(self.others), dict(self.table)]
        if not any(self.table.get(name) for name in army.references):
            army.organise()
        form.problems = seen.problems or appraisal.faults(army).get(str(self.table.get("id")), ())

    def _put(self, field: str, value: str) -> None:
        self.table.update({field: value}) if value.strip() else self.table.pop(field, None)

    def _unlink(self) -> None:
        whole = copy.deepcopy(merged(self.army.inherited(self.table), self.table))
        self.table.update(whole | {"name": self.army.title(self.table)})
        del self.table["type"]
        self._changed()

    def drop(self, path: Path) -> None:
        self._put("picture", likeness.keep_portrait(self.army, path))
        self.form.close()

    def _choose_figure(self) -> None:
        figure, take = appraisal.appraise(self.army, self.table).figure, partial(self._put, "figure")
        self.form.open(FigureChooser(self.hud, likeness.colour_of(self.army), figure, take, self.form.close))

    def _choose_portrait(self) -> None:
        title = "Choose a portrait"
        self.form.open(FileChooser(self.hud, title, likeness.SUFFIXES, self.drop, self.form.close, likeness.preview))

    def _accept(self) -> None:
        self.done(self.table)
        self.close()

    def show(self) -> None:
        self.hud.dialog("unit", SIZE, self.form.state, self._paint)
        self.form.overlay()

    def _paint(self, canvas: Canvas) -> None:
        table, left = self.table, SIZE[0] - 28 - CARD
        entry = Entry(str(table.get("name", "")), partial(self._put, "name"), self.army.title(table), live=True)
        canvas.text("Name", 28, 51, 19, MUTED)
        canvas.entry((84, 24, 420, 42), "Name of the piece", entry)
        if kind := self.army.roster.get(key(str(table.get("type", "")))):
            canvas.text(f"From the roster: {kind['name']}", 524, 51, 16, MUTED, room=left - 680)
            tip = "Writes the roster's numbers on this piece, so that any of them can be removed."
            canvas.button((left - 140, 27, 116, 36), "Unlink", Control(self._unlink, tip=tip))
        canvas.fill((28, 80, left - 52, 1), RULE)
        self.form.paint(canvas, (28, 92, left - 52, SIZE[1] - 116))
        sheet.paint(canvas, (left, 24, CARD, SIZE[1] - 170), self.army, table, self.form.problems)
        y, each = SIZE[1] - 134, (CARD + 8) / 3
        canvas.button((left, y, each - 8, 44), "Figure…", Control(self._choose_figure, ("f",)))
        tip = "A picture of your own, for its card. You can also drop one on the window."
        canvas.button((left + each, y, each - 8, 44), "Portrait…", Control(self._choose_portrait, ("p",), tip))
        bare = Control(
            partial(self._put, "picture", ""), reason=None if "picture" in table else "It has none of its own"
        )
        canvas.button((left + 2 * each, y, each - 8, 44), "No portrait", bare)
        buttons = ("OK", Control(self._accept, ("return",))), ("Cancel", Control(self.close, ("escape",)))
        dialogs.button_row(canvas, buttons, (CARD - 14) / 2)
