"""The first page of the help: the briefing, how to win, the rules in brief, and the controls."""

from game.client.art.palette import GOLD, MUTED, TEXT
from game.client.art.pen import Box
from game.client.hud.canvas import Canvas
from game.client.learning.keys import filled
from game.engine.rulebook import Rulebook
from game.engine.standing import aims
from game.engine.state import Title
from game.engine.world import GAME, World

COLUMN = 530
CONTROLS = (
    ("Click", "Select, move or attack. Far off, it is a standing order to march."),
    ("f1", "The rule for whatever you point at"),
    ("Shift-click", "Add to the selection. Shift-drag takes a box, Ctrl-A all."),
    ("Right click", "Put down the action, then the piece"),
    ("tab", "The next piece that can act"),
    ("return", "Carry out the chosen action. The {.} key picks the next aim."),
    ("Shift-arrows", "Point without a mouse"),
    ("space", "End the turn, or skip the animation"),
    ("Drag", "Pan. So do the arrows, {w}{a}{s}{d}, the edge and the minimap."),
    ("Wheel", "Zoom. So do {=} and {-}. {home} shows the whole map."),
    ("g", "Show or hide the grid"),
    ("f11", "Full screen or a window"),
)


def paint(canvas: Canvas, area: Box, rules: Rulebook, world: World) -> None:
    (x, top, width, height), title = area, world.get(GAME, Title)
    canvas.runs([(title.name, TEXT, "name")], x, top + 34, 34, width)
    y = top + 56 + canvas.paragraph(title.briefing, (x, top + 56, COLUMN, 260), 18) + 34
    canvas.label("To win", x, y, GOLD)
    to_win = "\n".join(f"{aim}." for aim in aims(world, rules.unit_word))
    y += canvas.paragraph(to_win, (x, y + 6, COLUMN, 100), 18) + 40
    canvas.label(f"The {rules.title} rules", x, y, GOLD)
    canvas.paragraph(rules.primer, (x, y + 6, COLUMN, top + height - y), 17, MUTED)
    x += COLUMN + 40
    canvas.label("Controls", x, top + 72, GOLD)
    for index, (key, does) in enumerate((*CONTROLS[:2], *rules.controls, *CONTROLS[2:])):
        y = top + 102 + index * 34
        canvas.key(key.lower() if len(key) == 1 else key, x, y, TEXT, 0)
        canvas.text(filled(does), x + 124, y + 6, 16, room=width - COLUMN - 164)
