"""The settings page, on the title screen and in a battle's menu."""

from functools import partial
from typing import NamedTuple

import msgspec

from game import rules
from game.client.app import App
from game.client.art.palette import GOLD, MUTED, RULE, TEXT, WELL
from game.client.hud import dialogs, keys
from game.client.hud.canvas import Canvas, Control
from game.files.records import Standing

SIZE, TOP, ROW, LEFT = (980, 700), 150, 64, 450
ON_OFF = ("On", True), ("Off", False)
ANSWERS: tuple[tuple[str, Standing], ...] = (
    ("Ask", "ask"),
    ("Always", "always"),
    ("Never", "never"),
    ("If favoured", "odds"),
)
SCALES = ("Small", 85), ("Usual", 100), ("Large", 110), ("Largest", 120)
VOLUME_STEP = 10


class Row(NamedTuple):
    name: str
    label: str
    note: str
    options: tuple[tuple[str, object], ...] = ()  # none for a volume


PAGES = {
    "Display": (
        Row("full_screen", "Display", "F11 changes it at any time.", (("Full screen", True), ("Window", False))),
        Row("interface_scale", "Interface", "As large as the window leaves room for.", SCALES),
        Row("speed", "Animation speed", "An animation can always be skipped.", (("1×", 1), ("2×", 2), ("4×", 4))),
        Row("reduced_motion", "Reduced motion", "No shaking, flashes, glides or flying debris.", ON_OFF),
        Row("follow", "Camera follows the enemy", "It lets go while you steer.", ON_OFF),
        Row("edge_pan", "Pan at the screen's edge", "Dragging and the keys always pan.", ON_OFF),
        Row("grid", "Grid", "Lines between hexes and squares.", ON_OFF),
    ),
    "Sound": (
        Row("volume", "Volume", "At 0 the game makes no sound at all."),
        Row("effects_volume", "Battle and interface", "Marching, blows, spells, dice and buttons."),
        Row("ambience_volume", "Ambience", "The wind and the land."),
    ),
    "Play": (
        Row("metric", "Tape measure", "On an open table.", (("Inches", False), ("Centimetres", True))),
        Row("real_dice", "My dice", "In each new battle.", (("The game rolls", False), ("I roll real ones", True))),
        Row("offer_guides", "Offer guided battles", "The first time that each rulebook is played.", ON_OFF),
    ),
    "Questions": (Row("confirm_end", "End a turn with pieces unused", "", (("Ask", True), ("Just end it", False))),),
    "Keys": (),
}


def show(app: App, close: Control) -> None:
    now = msgspec.structs.asdict(app.settings) | {"full_screen": app.window.full_screen}
    paint = partial(_Page(app, close).paint, now=now)
    app.hud.dialog("settings", SIZE, (now, app.settings_page, app.rebinding), paint)


class _Page:
    def __init__(self, app: App, close: Control) -> None:
        self.app, self.close, self.page = app, close, list(PAGES)[app.settings_page]

    def paint(self, canvas: Canvas, now: dict[str, object]) -> None:
        dialogs.heading(canvas, "Settings")
        tabs = [
            (page, Control(partial(setattr, self.app, "settings_page", index), (str(index + 1),)), page == self.page)
            for index, page in enumerate(PAGES)
        ]
        canvas.choices((28, 82, SIZE[0] - 56, 44), tabs)
        for index, row in enumerate(PAGES[self.page]):
            y = TOP + index * ROW
            if row.options:
                options = [(text, {row.name: value}, now[row.name] == value) for text, value in row.options]
                self._paint_choice(canvas, row, y, options)
            else:
                self._paint_volume(canvas, row, y, getattr(self.app.settings, row.name))
        if self.page == "Questions":
            self._paint_questions(canvas)
        elif self.page == "Keys":
            self._paint_keys(canvas)
        usual = [("Usual keys", Control(partial(self.app.change, keys={})))] * (self.page == "Keys")
        dialogs.button_row(canvas, [("Done", self.close), *usual])

    def _label(self, canvas: Canvas, row: Row, y: float) -> None:
        canvas.text(row.label, 28, y + (19 if row.note else 28), 19)
        canvas.text(row.note, 28, y + 39, 14, MUTED, room=LEFT - 40)

    def _paint_choice(
        self, canvas: Canvas, row: Row, y: float, options: list[tuple[str, dict[str, object], bool]]
    ) -> None:
        self._label(canvas, row, y)
        controls = [
            (text, Control(partial(self.app.change, **change), name=f"{row.label}: {text}"), chosen)
            for text, change, chosen in options
        ]
        canvas.choices((LEFT, y, SIZE[0] - LEFT - 28, 42), controls)

    def _paint_volume(self, canvas: Canvas, row: Row, y: float, level: int) -> None:
        def turn_to(wanted: float) -> None:
            if (new := max(0, min(100, 5 * round(wanted / 5)))) != level:
                self.app.change(**{row.name: new})

        self._label(canvas, row, y)
        left, track = LEFT + 58, SIZE[0] - LEFT - 200
        for x, label, way in (LEFT, "−", -1), (left + track + 16, "+", 1):
            control = Control(partial(turn_to, level + way * VOLUME_STEP), name=f"{row.label} {label}")
            canvas.button((x, y, 42, 42), label, control)
        canvas.slab((left, y + 17, track, 8), WELL, 4, RULE)
        canvas.fill((left, y + 18, track * level / 100, 6), GOLD)
        canvas.slab((left + track * level / 100 - 5, y + 9, 10, 24), TEXT, 4, WELL)
        canvas.control((left, y, track, 42), Control(drag=lambda across, _: turn_to(100 * across), name=row.label))
        canvas.text(f"{level}%", SIZE[0] - 28, y + 27, 17, align=1)

    def _paint_questions(self, canvas: Canvas) -> None:
        books, answers = map(rules.rulebook, rules.names()), self.app.settings.answers
        asked = [(book.title, kind, label) for book in books for kind, label in book.questions.items()]
        for index, (title, kind, label) in enumerate(asked, len(PAGES["Questions"])):
            options: list[tuple[str, dict[str, object], bool]] = [
                (text, {"answers": answers | {kind: value}}, answers.get(kind, "ask") == value)
                for text, value in ANSWERS
            ]
            row = Row(kind, label, f"In {title}, until you say otherwise in a battle.")
            self._paint_choice(canvas, row, TOP + index * ROW, options)

    def _paint_keys(self, canvas: Canvas) -> None:
        for index, (usual, label) in enumerate(keys.COMMANDS.items()):
            x, y, waiting = 28 + index // 10 * 312, TOP - 4 + index % 10 * 46, usual == self.app.rebinding
            canvas.text(label, x + 112, y + 25, 17, room=190)
            control = Control(partial(setattr, self.app, "rebinding", usual), name=f"Key: {label}")
            canvas.button((x, y, 100, 38), "Press a key" if waiting else keys.key_name(usual), control, waiting)
        canvas.text("A key that is in use changes places with the old one.", 28, SIZE[1] - 40, 16, MUTED)
