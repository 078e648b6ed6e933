"""The scenario's name, briefing, rounds and first side. Each key typed is kept at once."""

from functools import partial

from game.client.art.palette import MUTED
from game.client.editor.desk import Desk
from game.client.forms import widgets
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control, Entry
from game.files import schema, tables
from game.files.drafting import tree

WIDTH, ABREAST = 980, 4


class Briefing:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        desk.hud.edit("Name")

    def _put(self, field: str, text: str) -> None:
        written = {"rulebook": "", "map": {}, "side": []} | ({field: text} if text.strip() else {})
        value = getattr(tables.read(written, schema.ScenarioTable), field) or None
        self.desk.change(field.capitalize(), tree.update(self.desk.tables, (), **{field: value}), (self, field))

    def _entry(self, field: str, hint: str) -> Entry:
        return Entry(str(self.desk.tables.get(field, "")), partial(self._put, field), hint, live=True)

    def show(self) -> None:
        height = 640 + 48 * (len(self.desk.sides) // ABREAST)
        self.desk.hud.dialog("briefing", (WIDTH, height), self.desk.version, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        desk, width = self.desk, WIDTH - 56
        dialogs.heading(canvas, "Briefing")
        for label, x, y in ("Name", 28, 98), ("Rounds", WIDTH - 168, 98), ("What the players are told", 28, 180):
            canvas.label(label, x, y)
        canvas.entry((28, 108, width - 156, 42), "Name", self._entry("name", desk.draft.name))
        told = self._entry("briefing", "Who is fighting, why, and what each side must do.")
        canvas.entry((28, 190, width, 264), "What the players are told", told._replace(tall=True, longest=10_000))
        rounds = self._entry("rounds", str(desk.survey.scenario.rounds))._replace(live=False)
        canvas.entry((WIDTH - 168, 108, 140, 42), "Rounds", rounds, "The battle ends after this round.")
        canvas.label("Who goes first", 28, 486)
        first = desk.survey.scenario.first or desk.tables.get("first", "")
        sides = {"": "Roll for it"} | {name: side.name for name, side in desk.sides}
        options = [(text, Control(partial(self._put, "first", name)), name == first) for name, text in sides.items()]
        widgets.choice_rows(canvas, (28, 496, width, 42), options, ABREAST)
        canvas.text("Tab goes to the next box. Esc leaves it.", 28, canvas.height - 41, 16, MUTED)
        dialogs.button_row(canvas, [("Done", Control(desk.close, ("return", "escape")))])
