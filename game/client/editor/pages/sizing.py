"""Makes the map larger or smaller."""

from functools import partial
from itertools import product

import pygame

from game.board.blocks import CELL
from game.client.art.palette import BAD, GOLD, MUTED, RULE, WELL, mix
from game.client.editor.desk import Desk
from game.client.forms import widgets
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.engine.names import counted, plural
from game.engine.rulebook import Rulebook
from game.engine.state import INCH, Place
from game.files.drafting import edits, tree
from game.files.schema import LARGEST_MAP

SIZE, DIAGRAM = (860, 470), (470, 88, 362, 280)
SMALLEST, STEP = 4, 2
ANCHORS = "Top left", "Top", "Top right", "Left", "Middle", "Right", "Bottom left", "Bottom", "Bottom right"


class Measure:
    """A map's columns and rows, to type or to step."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size

    def _set(self, axis: int, number: int) -> None:
        self.size = (self.size[0], number) if axis else (number, self.size[1])

    def paint(self, canvas: Canvas, x: float, y: float, rules: Rulebook) -> None:
        for axis, label in enumerate(("Across", "Down")):
            left, put = x + axis * 210, partial(self._set, axis)
            canvas.label(label, left, y + 12)
            widgets.counter(canvas, (left, y + 22, 180, 42), label, self.size[axis], (SMALLEST, LARGEST_MAP), put, STEP)
        across, down = (span * CELL // INCH for span in self.size)
        told = f"A table of {across} by {down} inches." if rules.grid == "table" else f"In {plural(rules.grid)}."
        canvas.text(told, x, y + 88, 15, MUTED)


class Sizing:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.old = desk, (desk.field.width, desk.field.height)
        self.measure, self.anchor = Measure(self.old), (1, 1)

    @property
    def _shift(self) -> Place:
        """Hexes move by whole pairs of rows, or their shapes would be sheared."""
        across, down = ((self.measure.size[axis] - self.old[axis]) * self.anchor[axis] // 2 for axis in (0, 1))
        return across, down - down % 2 * (self.desk.rules.grid == "hex")

    def _resized(self) -> tree.Tables:
        return edits.resized(self.desk.tables, self.desk.rules.grid, self.measure.size, self._shift)

    def _accept(self) -> None:
        self.desk.close()
        if self.measure.size != self.old:
            self.desk.change("Map size", self._resized(), select=())

    def show(self) -> None:
        self.desk.hud.dialog("sizing", SIZE, (self.measure.size, self.anchor), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Map size")
        self.measure.paint(canvas, 28, 84, self.desk.rules)
        canvas.label("Where the present map goes", 28, 214)
        for name, (row, column) in zip(ANCHORS, product(range(3), repeat=2), strict=True):
            control = Control(partial(setattr, self, "anchor", (column, row)))
            canvas.button((28 + column * 132, 224 + row * 48, 126, 42), name, control, self.anchor == (column, row))
        self._paint_diagram(canvas)
        before, after = (
            sum("at" in unit for _, unit in tree.units(each)) for each in (self.desk.tables, self._resized())
        )
        if before > after:
            told = f"{counted(before - after, 'piece')} off the new map will be left for the players to deploy."
            canvas.paragraph(told, (28, SIZE[1] - 72, 420, 50), 16, BAD)
        dialogs.button_row(
            canvas, [("OK", Control(self._accept, ("return",))), ("Cancel", Control(self.desk.close, ("escape",)))]
        )

    def _paint_diagram(self, canvas: Canvas) -> None:
        old, new = pygame.FRect(self._shift, self.old), pygame.FRect((0, 0), self.measure.size)
        whole, frame = old.union(new), pygame.FRect(DIAGRAM)
        each = min((frame.w - 24) / whole.w, (frame.h - 24) / whole.h)
        canvas.slab(DIAGRAM, WELL, 4, RULE)
        for area, fill, edge in (
            (old, mix(WELL, BAD, 0.3), None),
            (new, "#3d4d38", GOLD),
            (old.clip(new), "#7d9558", None),
        ):
            x, y = frame.centerx + (area.x - whole.centerx) * each, frame.centery + (area.y - whole.centery) * each
            canvas.slab((x, y, max(2, area.w * each), max(2, area.h * each)), fill, 0, edge)
