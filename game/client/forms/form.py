"""A form for any schema. It edits a table in place, as a scenario would write it."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple, get_args, get_origin

import msgspec
from msgspec import inspect

from game.client.art.palette import GOLD, MUTED, RULE
from game.client.art.pen import Box
from game.client.forms import cells
from game.client.forms.cells import NUMBERS, WHOLE_LINE, Cell, words
from game.client.forms.chooser import Option
from game.client.forms.lists import BAR, Scroller
from game.client.forms.slots import Sheet, Slot
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.hud.dialogs import Page
from game.client.hud.hud import Hud
from game.engine.drafting import Kind, Stock, Ware, Written
from game.engine.errors import BadInput
from game.engine.rulebook import Rulebook
from game.files import rosters
from game.files.armies import free_name
from game.files.hints import hints
from game.files.tables import fields_of

Schemas = type[msgspec.Struct] | tuple[type[msgspec.Struct], ...]
COLUMN, GAP, HEADING = 138, 10, 32


class Line(NamedTuple):
    cells: list[tuple[int, int, Cell]]  # each with its first column and its span
    height: float


class Form:
    """For a piece, its dialog sets `kind`, `comrades`, `stock` and `starts`."""

    def __init__(
        self,
        hud: Hud,
        rules: Rulebook,
        schemas: Schemas,
        table: Written,
        changed: Callable[[], object] | None = None,
        base: Written | None = None,
        skip: Collection[str] = (),
        name: str = "",
        live: bool = False,
    ) -> None:
        """If it is `live`, a box writes at every key rather than when it is left."""
        self.hud, self.rules, self.table, self.changed, self.base = hud, rules, table, changed, base or {}
        self.schemas = schemas if isinstance(schemas, tuple) else (schemas,)
        self.skip, self.path, self.live = skip, f"{name}: " * bool(name), live
        self.problems: Sequence[str] = ()
        self.kind: Kind | None = None
        self.comrades: Mapping[Kind, list[Option]] | None = None
        self.stock: Callable[[str, Written], Stock | None] | None = None
        self.starts: Mapping[str, float] = {}  # where the buttons of an empty number begin
        self.popup: Page | None = None
        self.scroller = Scroller(self.path)
        self._lines: list[Line] = []
        self._slots: dict[str, Slot] = {}
        self._height, self._typed_in = 0.0, ""
        self._refused: tuple[str, str] | None = None

    @property
    def state(self) -> object:
        self._follow_the_caret()
        return id(self), repr(self.table), self.scroller.top, tuple(self.problems), self.kind

    def open(self, popup: Page) -> None:
        self.popup = popup

    def close(self) -> None:
        self.popup = None

    def overlay(self) -> bool:
        if popup := self.popup:
            popup.show()
        return popup is not None

    def faulty(self, slot: Slot) -> bool:
        named = rf"(^|: ){slot.field}( is |:| and | has | cost )|give (either )?{slot.field}\b|'s {slot.field} "
        return any(re.search(named, problem) for problem in self.problems)

    def again(self, slot: Slot) -> Slot:
        """The same field, as it is after the changes since it was drawn."""
        list(self._cells())
        return self._slots.get(slot.name, slot)

    def entry(self, name: str, entry: Entry) -> Entry:
        """While it is live, text that is not yet right is refused only once the box is left."""

        def write(text: str) -> None:
            again, self._refused = self._refused == (name, text), (name, text)
            try:
                entry.write(text)
            except BadInput:
                if again:
                    raise

        return entry._replace(write=write, live=True) if self.live else entry

    def _cells(self) -> Iterator[Cell]:
        sheet = Sheet(self.table, self.base, lambda table: self.changed and self.changed(), self.path)
        for struct in self.schemas:
            yield from self._sheet(sheet, struct, self.skip)

    def _sheet(self, sheet: Sheet, struct: type[msgspec.Struct], skip: Collection[str] = ()) -> Iterator[Cell]:
        group = ""
        for field, hint in hints(self.rules, struct).items():
            slot, group = Slot(sheet, struct, field, hint), hint.group or group
            if field in skip or (self.kind and hint.only not in (None, self.kind) and not slot.given):
                continue
            self._slots[slot.name] = slot
            for cell in self._field(slot):
                if group:
                    yield _heading(group)
                group = ""
                yield cell._replace(span=hint.span) if hint.span else cell

    def _field(self, slot: Slot) -> Iterator[Cell]:
        kind, hint = slot.kind, slot.hint
        item = kind.item_type if isinstance(kind, inspect.VarTupleType) else None
        if isinstance(item, inspect.DictType) or (isinstance(kind, inspect.DictType) and not hint.catalogue):
            return
        if hint.spelling or isinstance(kind, (inspect.StructType, inspect.DictType)):
            yield from self._nested(slot)
        elif isinstance(item, inspect.StructType):
            yield from self._list(slot, item.cls)
        elif isinstance(item, inspect.StrType) and self._stock(slot):
            yield cells.names(self, slot, lambda now: self._stock(now) or Stock(()))
        elif (options := self._options(slot)) is not None:
            yield cells.choice(self, slot, options)
        elif isinstance(kind, inspect.BoolType):
            yield cells.flag(self, slot)
        elif isinstance(kind, NUMBERS):
            yield cells.number(self, slot)
        elif isinstance(kind, inspect.TupleType) and all(isinstance(each, NUMBERS) for each in kind.item_types):
            yield from cells.parts(self, slot, kind.item_types)
        else:
            yield cells.text(self, slot)

    def _options(self, slot: Slot) -> list[Option] | None:
        hint, kind = slot.hint, slot.kind
        if hint.refers:
            return None if self.comrades is None else self.comrades[hint.refers]
        values = list(hint.among) or (list(kind.values) if isinstance(kind, inspect.LiteralType) else [])
        values = values or list(rosters.catalogue(self.rules, hint.catalogue) if hint.catalogue else ())
        labels = hint.among if isinstance(hint.among, Mapping) else {}
        if isinstance(kind, inspect.LiteralType) and not labels:  # in the order that the schema gives them
            values = _literals(slot) or values
        return [Option(value, labels.get(value) or words(value)) for value in values] or None

    def _stock(self, slot: Slot) -> Stock | None:
        hint = slot.hint
        if hint.among or hint.catalogue:
            return Stock([Ware(name) for name in hint.among or rosters.catalogue(self.rules, hint.catalogue)])
        return self.stock(slot.field, slot.sheet.whole(slot.struct)) if self.stock else None

    def _nested(self, slot: Slot) -> Iterator[Cell]:
        hint, kind = slot.hint, slot.kind
        if slot.value is None:
            yield _adder(slot, partial(slot.put, {} if hint.fresh is None else hint.fresh))
            return
        reason = "It comes from the roster; unlink the piece first" if slot.inherited is not None else None
        remove = Control(partial(slot.put, None), reason=reason, name=f"Remove {slot.name}")
        yield _heading(hint.label, hint.help, remove if slot.default is None and not slot.required else None)
        if hint.spelling:
            try:
                yield from self._sheet(slot.spelt_out(hint.spelling), hint.spelling.parts)
            except BadInput:
                yield cells.text(self, slot)
        elif isinstance(kind, inspect.StructType):
            yield from self._sheet(slot.within(), kind.cls)
        elif isinstance(kind, inspect.DictType) and isinstance(slot.value, dict):
            yield from cells.counts(self, slot, kind.value_type)

    def _list(self, slot: Slot, struct: type[msgspec.Struct]) -> Iterator[Cell]:
        tables, fresh = slot.tables(), dict(slot.hint.fresh or {})
        for index, sheet in enumerate(slot.items()):
            rest = partial(slot.put, tables[:index] + tables[index + 1 :])
            yield _heading(f"{slot.hint.label} {index + 1}", "", Control(rest, name=f"Remove {slot.name} {index + 1}"))
            yield from self._sheet(sheet, struct)
        if "name" in fresh:
            fresh["name"] = free_name(fresh["name"], (str(table.get("name")) for table in tables))
        yield _adder(slot, partial(slot.put, [*tables, fresh]))

    def _flow(self, columns: int) -> list[Line]:
        lines, used = list[Line](), columns
        for cell in self._cells():
            span = min(columns, cell.span)
            if used + span > columns:
                lines.append(Line([], 0))
                used = 0
            lines[-1] = Line([*lines[-1].cells, (used, span, cell)], max(lines[-1].height, cell.height + GAP))
            used += span
        return lines

    def height(self, width: float) -> float:
        """That it needs, to show all of itself."""
        return sum(line.height for line in self._flow(_columns(width)))

    def _fitting(self, lines: Sequence[Line]) -> int:
        """How many of these lines fit, from the first."""
        room = self._height + GAP
        return max(1, sum((room := room - line.height) >= 0 for line in lines))

    def _follow_the_caret(self) -> None:
        """Tab goes only to boxes that are drawn, so those on either side of the caret are brought into view."""
        name = self.hud.typist.box
        boxes = [(cell.entry, n) for n, line in enumerate(self._lines) for _, _, cell in line.cells if cell.entry]
        if name != self._typed_in and name in (names := [entry for entry, _ in boxes]):
            index = names.index(name)
            for _, line in boxes[max(0, index - 1)], boxes[min(len(boxes) - 1, index + 1)], boxes[index]:
                self.scroller.reveal(line, self._fitting(self._lines[line::-1]))
        self._typed_in = name

    def paint(self, canvas: Canvas, area: Box) -> None:
        x, y, width, self._height = area
        columns = _columns(width)
        lines = self._lines = self._flow(columns)
        self.scroller.paint(canvas, area, len(lines), self._fitting(lines[::-1]))
        pitch, shown = (width - BAR * bool(self.scroller.last) + GAP) / columns, lines[self.scroller.top :]
        count = self._fitting(shown)
        stranded = 1 < count < len(shown) and shown[count - 1].height == HEADING + GAP
        for line in shown[: count - stranded]:
            for column, span, cell in line.cells:
                cell.paint(canvas, (x + column * pitch, y, span * pitch - GAP, line.height - GAP))
            y += line.height


def _columns(width: float) -> int:
    return max(2, int((width - BAR + GAP) // (COLUMN + GAP)))


def _literals(slot: Slot) -> list[object]:
    annotation = fields_of(slot.struct)[slot.field][0].type
    options = get_args(annotation)
    return list(get_args(options[0]) if get_origin(annotation) is not Literal else options)


def _heading(title: str, note: str = "", remove: Control | None = None) -> Cell:
    def paint(canvas: Canvas, area: Box) -> None:
        x, y, width, _ = area
        right = x + width - 96 * bool(remove)
        end = canvas.label(title, x, y + 25, GOLD) + 10
        end = canvas.text(note, end, y + 25, 15, MUTED, room=right - end) + 10 if note and right - end > 200 else end
        canvas.fill((end, y + 20, max(0.0, right - end), 1), RULE)
        if remove:
            canvas.button((right + 10, y + 4, 86, 28), "Remove", remove)

    return Cell(paint, WHOLE_LINE, HEADING)


def _adder(slot: Slot, add: Callable[[], object]) -> Cell:
    def paint(canvas: Canvas, area: Box) -> None:
        x, y, width, _ = area
        text = f"Add {slot.hint.label.lower()}"
        room = min(width, max(COLUMN, canvas.measure(text, 17, "bold") + 36))
        canvas.button((x, y, room, cells.BOX), text, Control(add, tip=slot.hint.help))
        canvas.text(slot.hint.help, x + room + 12, y + 24, 15, MUTED, room=max(1, width - room - 12))

    return Cell(paint, WHOLE_LINE, cells.BOX)
