"""The sides: their names, colours, teams and own numbers."""

import copy
from functools import partial

from game.client.art.palette import BAD, MUTED
from game.client.editor.desk import Desk
from game.client.editor.pages import entries
from game.client.forms import widgets
from game.client.forms.form import Form
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.engine.names import counted
from game.files import schema
from game.files.drafting import edits, tree
from game.files.drafting.tree import Ref, Tables, id_of
from game.files.scenarios import EDGES, read_colour

SIZE, LEFT = (1200, 720), 340
WIDTH = SIZE[0] - LEFT - 28


class Sides:
    def __init__(self, desk: Desk, seat: int) -> None:
        self.desk, self.seat, self._loaded = desk, seat, (-1, -1)
        self.form = Form(desk.hud, desk.rules, desk.rules.schema.side, {}, self._take_form)

    @property
    def _ref(self) -> Ref:
        return "side", self.seat

    @property
    def _table(self) -> Tables:
        return tree.get(self.desk.tables, self._ref) or {}

    def _take_form(self) -> None:
        table = copy.deepcopy(self.form.table)
        self._put("Side", **{name: table.get(name) for name in (*self._table, *table) if name != "unit"})

    def _put(self, label: str, /, **fields: object) -> None:
        self.desk.change(label, tree.update(self.desk.tables, self._ref, **fields), (self, self.seat, label))

    def _colour(self, text: str) -> None:
        if text.strip():
            read_colour(text)
        self._put("Colour", colour=text.strip() or None)

    def _add(self) -> None:
        tables, ref = edits.with_side(self.desk.tables)
        self.desk.change("New side", tables)
        self.seat = self.desk.seat = int(ref[1])

    def _remove(self) -> None:
        name = self.desk.survey.name(self._ref)
        self.desk.change(f"Remove {name}", edits.without(self.desk.tables, [self._ref]), select=())
        self.desk.hud.notify(f"{name} is gone, with all that it had. Ctrl+Z brings it back.")

    def _ally(self, other: str | None) -> None:
        teams = {name: side.team for name, side in self.desk.sides}
        self.desk.change("Team", edits.allied(self.desk.tables, teams, id_of(self._table), other))

    def _field_army(self) -> None:
        self.desk.seat = self.seat
        entries.field_army(self.desk)

    def show(self) -> None:
        desk = self.desk
        self.seat = max(0, min(self.seat, len(desk.tables.get("side", ())) - 1))
        if self._loaded != (now := (self.seat, desk.version)):
            self._loaded = now
            self.form.table = copy.deepcopy({name: value for name, value in self._table.items() if name != "unit"})
            self.form.problems = [each.text.lower() for each in desk.survey.problems if each.ref == self._ref]
        desk.hud.dialog("sides", SIZE, (now, self.form.state), self._paint)
        self.form.overlay()

    def _paint(self, canvas: Canvas) -> None:
        desk, sides = self.desk, tree.each(self.desk.tables, "side")
        dialogs.heading(canvas, "Sides")
        for seat, (ref, table) in enumerate(sides):
            control = Control(partial(setattr, self, "seat", seat), (str(seat + 1),), name=f"Side {seat + 1}")
            note = counted(len(table.get("unit", ())), "piece")
            canvas.button((28, 84 + seat * 62, 284, 54), desk.survey.name(ref), control, seat == self.seat, note=note)
        if len(sides) < schema.MOST_SIDES:
            canvas.button((28, 84 + len(sides) * 62, 284, 44), "Add a side", Control(self._add, ("n",)))
        canvas.control((0, 0, 0, 0), Control(desk.undo if desk.draft.past else None, ("ctrl+z",)))
        fewest = "A battle needs two sides." if len(sides) <= 2 else None
        army = Control(self._field_army, ("y",), "One of your saved armies takes the place of this side's pieces.")
        buttons = [("Saved army…", army), ("Remove side", Control(self._remove, reason=fewest))] * bool(sides)
        dialogs.button_row(canvas, [("Done", Control(desk.close, ("return", "escape"))), *buttons])
        if sides:
            self._paint_side(canvas)

    def _paint_side(self, canvas: Canvas) -> None:
        desk, table = self.desk, self._table
        known = next((side for _, side in desk.sides if side.seat == self.seat), None)
        for label, y in ("Name", 98), ("Colour", 178), ("Its edge of the map", 258), ("Fights", 338):
            canvas.label(label, LEFT, y)
        name = Entry(str(table.get("name", "")), lambda text: self._put("Name", name=text or None), live=True)
        canvas.entry((LEFT, 108, 480, 42), "Name", name._replace(hint=desk.survey.name(self._ref)))
        widgets.colours(canvas, LEFT, 188, 42, known.colour if known else None, self._colour)
        edges = [
            (edge.title(), Control(partial(self._put, "Edge", edge=edge)), edge == (known and known.edge))
            for edge in EDGES
        ]
        canvas.choices((LEFT, 268, 588, 42), edges)
        top = 408.0
        if known:
            others = [(name, side) for name, side in desk.sides if side.seat != self.seat]
            teams = [
                (f"With {side.name}", Control(partial(self._ally, name)), side.team == known.team)
                for name, side in others
            ]
            alone = "On its own", Control(partial(self._ally, None)), not any(chosen for *_, chosen in teams)
            top = 366 + widgets.choice_rows(canvas, (LEFT, 348, WIDTH, 42), [alone, *teams], 3 if len(teams) < 3 else 4)
        self.form.paint(canvas, (LEFT, top, WIDTH, 608 - top))
        problems = " ".join(
            f"{each.text.partition(': click here')[0]}." for each in desk.survey.problems if each.ref == self._ref
        )
        canvas.text(problems, LEFT, SIZE[1] - 88, 16, BAD if problems else MUTED, room=WIDTH)
