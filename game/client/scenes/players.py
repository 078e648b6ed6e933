"""Who plays each side, and with whose dice: asked alike on every page that starts a battle."""

from collections.abc import Callable
from functools import partial

from game.ai.levels import LEVELS
from game.client.app import App
from game.client.art.palette import legible
from game.client.art.pen import Box
from game.client.forms import widgets
from game.client.hud.canvas import Canvas, Control
from game.engine.state import Side
from game.files.records import HUMAN

TIPS = {
    HUMAN: "A person. Two or more share the screen, hot seat.",
    "random": "Gives any legal order.",
    "recruit": "Walks at the nearest enemy or objective, and attacks.",
    "captain": "Concentrates, guards the weak, and uses every ability.",
    "general": "Plans for the whole army, and weighs each order by its odds.",
}


def paint_choice(
    canvas: Canvas,
    area: Box,
    side: str,
    chosen: str | None,
    take: Callable[[str], object],
    person: str = "You",
    reason: str | None = None,
) -> None:
    labels = {HUMAN: person} | {level: level.capitalize() for level in LEVELS}
    options = [
        (text, Control(partial(take, player), (), TIPS.get(player, ""), reason, f"{side}: {text}"), player == chosen)
        for player, text in labels.items()
    ]
    canvas.choices(area, options)


def paint_name(canvas: Canvas, side: Side, x: float, baseline: float, room: float) -> None:
    canvas.runs([(side.name, legible(side.colour), "name")], x, baseline, 22, room)


def paint_dice_switch(canvas: Canvas, app: App, x: float) -> None:
    """At the foot of a page that starts a battle: the first dice fall before Table can be opened."""
    real, tip = app.settings.real_dice, "People roll their own dice, and give the game the faces. Table can change it."
    switch = Control(lambda: app.change(real_dice=not real), ("d",), tip)
    widgets.tick(canvas, (x, canvas.height - 70, 150, 46), "Real dice", real, switch)
    canvas.key("d", x + 150, canvas.height - 68, align=1)
