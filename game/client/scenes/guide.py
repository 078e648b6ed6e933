"""The help page: the briefing, how to win, and the controls."""

from game.client.art.palette import GOLD, MUTED, TEXT
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud
from game.engine.rulebook import Rulebook
from game.engine.standing import aims
from game.engine.state import Title
from game.engine.world import GAME, World

CONTROLS = (
    ("Click", "Select, move or attack. Far off, it is a standing order to march."),
    ("Shift-click", "Add to the selection. Shift-drag takes a box, Ctrl-A all."),
    ("Right click", "Put down the action, then the piece"),
    ("Tab", "The next piece that can act"),
    ("Enter", "Carry out the chosen action. The full stop picks the next aim."),
    ("Space", "End the turn, or skip the animation"),
    ("Drag", "Pan. So do the arrows, WASD, the edge and the minimap."),
    ("Wheel", "Zoom. So do + and −. Home shows the whole map."),
    ("G", "Show or hide the grid"),
    ("F11", "Full screen or a window"),
)


def show(hud: Hud, rules: Rulebook, world: World, close: Control) -> None:
    def paint(canvas: Canvas) -> None:
        title = world.get(GAME, Title)
        dialogs.heading(canvas, title.name)
        y = 80 + canvas.paragraph(title.briefing, (28, 80, 520, 220), 17) + 30
        canvas.label("To win", 28, y, GOLD)
        y += (
            canvas.paragraph("\n".join(f"{aim}." for aim in aims(world, rules.unit_word)), (28, y + 6, 520, 96), 17)
            + 36
        )
        canvas.label(f"The {rules.title} rules", 28, y, GOLD)
        canvas.paragraph(rules.primer, (28, y + 6, 520, canvas.height - y - 24), 16, MUTED)
        canvas.label("Controls", 590, 96, GOLD)
        for index, (key, does) in enumerate((CONTROLS[0], *rules.controls, *CONTROLS[1:])):
            canvas.key(key, 590, 126 + index * 34, TEXT, 0)
            canvas.text(does, 680, 132 + index * 34, 16, room=430)
        dialogs.button_row(canvas, [("Close", close)])

    hud.dialog("guide", (1130, 660 + 34 * max(0, len(rules.controls) - 4)), None, paint)
