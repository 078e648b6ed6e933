"""The settings page, on the title screen and in a battle's menu."""

from functools import partial

import msgspec

from game.client.app import App
from game.client.art.palette import MUTED
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.files.records import Standing

ON_OFF = ("On", True), ("Off", False)
ANSWERS: tuple[tuple[str, Standing], ...] = (
    ("Ask", "ask"),
    ("Always", "always"),
    ("Never", "never"),
    ("If favoured", "odds"),
)
ROWS: tuple[tuple[str, str, str, tuple[tuple[str, object], ...]], ...] = (
    ("full_screen", "Display", "F11 changes it at any time.", (("Full screen", True), ("Window", False))),
    ("speed", "Animation speed", "Space skips an animation.", (("1×", 1), ("2×", 2), ("4×", 4))),
    ("follow", "Camera follows the enemy", "It lets go while you steer.", ON_OFF),
    ("edge_pan", "Pan at the screen's edge", "Dragging and the keys always pan.", ON_OFF),
    ("grid", "Grid", "G changes it in a battle.", ON_OFF),
    (
        "metric",
        "Tape measure",
        "On an open table. U changes it in a battle.",
        (("Inches", False), ("Centimetres", True)),
    ),
    ("answer", "Reactions, such as counterattacks", "Until you say otherwise in a battle.", ANSWERS),
)


def show(app: App, close: Control) -> None:
    now = msgspec.structs.asdict(app.settings) | {"full_screen": app.window.full_screen}

    def paint(canvas: Canvas) -> None:
        dialogs.heading(canvas, "Settings")
        for index, (name, label, note, options) in enumerate(ROWS):
            y = 86 + index * 62
            canvas.text(label, 28, y + 19, 19)
            canvas.text(note, 28, y + 39, 14, MUTED)
            controls = [
                (text, Control(partial(app.change, **{name: value}), name=f"{label}: {text}"), now[name] == value)
                for text, value in options
            ]
            canvas.choices((340, y, canvas.width - 368, 42), controls)
        dialogs.button_row(canvas, [("Done", close)])

    app.hud.dialog("settings", (800, 176 + 62 * len(ROWS)), now, paint)
