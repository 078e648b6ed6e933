"""The objectives, each as a sentence whose parts can be changed."""

from functools import partial

from game.client.art.palette import BAD, MUTED, PANEL, RULE
from game.client.editor.desk import Desk
from game.client.forms import widgets
from game.client.forms.chooser import Chooser, Option
from game.client.forms.lists import Scroller
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.engine.names import counted, key, plural
from game.engine.standing import aims
from game.engine.state import Piece
from game.files.drafting import edits, tree
from game.files.drafting.tree import Ref, Tables
from game.files.scenarios import EDGES
from game.files.schema import OBJECTIVE_FIELDS

WIDTH, ROW, MOST_ROWS = 1100, 84, 6
SENTENCES = {  # a single word is a field
    "hold": ("The first to hold the {places} for", "points", "rounds wins."),
    "kill": ("side", "wins by destroying", "piece"),
    "exit": ("side", "wins by getting", "count", "{units} off to the", "edge"),
    "survive": ("side", "wins by lasting {rounds}."),
}


class Objectives:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.scroller = desk, Scroller()

    def _put(self, ref: Ref, field: str, value: object) -> None:
        table = tree.get(self.desk.tables, ref) | {field: value}
        wanted = "kind", *OBJECTIVE_FIELDS[key(table["kind"])]
        kept = {name: value for name, value in table.items() if name in wanted}
        self.desk.change("Objective", tree.put(self.desk.tables, ref, kept))

    def _type(self, ref: Ref, field: str, text: str) -> None:
        self._put(ref, field, widgets.whole_number(text, 1, 9999))

    def _choices(self, field: str) -> dict[str, str]:
        if field == "piece":
            return {name: piece.name for name, piece in self.desk.world.each(Piece)}
        return {name: side.name for name, side in self.desk.sides} if field == "side" else {e: e.title() for e in EDGES}

    def _choose(self, ref: Ref, field: str) -> None:
        desk, options = self.desk, [Option(value, label) for value, label in self._choices(field).items()]
        now = tree.get(desk.tables, (*ref, field))
        desk.open(Chooser(desk.hud, field.title(), options, partial(self._put, ref, field), desk.close, now))

    def _remove(self, ref: Ref) -> None:
        self.desk.change("Remove an objective", tree.put(self.desk.tables, ref, None))

    def show(self) -> None:
        rows = max(1, min(MOST_ROWS, len(self.desk.tables.get("objective", ()))))
        self.desk.hud.dialog(
            "objectives", (WIDTH, 170 + rows * ROW), (self.desk.version, self.scroller.top), self._paint
        )

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Objectives")
        objectives = tree.each(self.desk.tables, "objective")
        area = 28, 84, WIDTH - 56, MOST_ROWS * ROW
        for index, (_, y, width, _) in self.scroller.rows(canvas, area, len(objectives), ROW, 8):
            self._paint_row(canvas, *objectives[index], y, width)
        if not objectives:
            usual = "; ".join(aims(self.desk.world, self.desk.rules.unit_word))
            told = f"There are none yet: the Objectives tool puts them on the map.\nTo win as it stands: {usual}."
            canvas.paragraph(told, (28, 88, WIDTH - 56, ROW), 18, MUTED)
        dialogs.button_row(canvas, [("Done", Control(self.desk.close, ("return", "escape")))])

    def _paint_row(self, canvas: Canvas, ref: Ref, table: Tables, y: float, width: float) -> None:
        desk, x, number = self.desk, 44.0, int(ref[1]) + 1
        canvas.slab((28, y, width, ROW - 8), PANEL, 4, RULE)
        words = {
            "places": counted(len(edits.places_of(table)), f"marked {desk.field.word}").removeprefix("1 "),
            "units": plural(desk.rules.unit_word),
            "rounds": counted(desk.survey.scenario.rounds, "round"),
        }
        for part in SENTENCES.get(key(str(table.get("kind"))), ()):
            now, name = str(table.get(part, "")), f"{part.title()} {number}"
            if part in ("points", "count"):
                canvas.entry((x, y + 12, 70, 38), name, Entry(now, partial(self._type, ref, part), longest=4))
                x += 82
            elif part in ("side", "piece", "edge"):
                label = next((text for value, text in self._choices(part).items() if key(value) == key(now)), "Choose…")
                room = min(270, canvas.measure(label, 17) + 46)
                widgets.drop_down(
                    canvas, (x, y + 12, room, 38), label, Control(partial(self._choose, ref, part), name=name)
                )
                x += room + 12
            else:
                x = canvas.text(part.format(**words), x, y + 37, 18) + 12
        problems = " ".join(f"{each.text}." for each in desk.survey.problems if each.ref == ref)
        canvas.text(problems, 44, y + 68, 14, BAD, room=width - 32)
        canvas.button(
            (width - 88, y + 12, 102, 38), "Remove", Control(partial(self._remove, ref), name=f"Remove {number}")
        )
