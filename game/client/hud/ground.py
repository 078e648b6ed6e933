"""What the ground under the pointer is, and does."""

from game.client.art import lettering
from game.client.art.geometry import Point
from game.client.art.palette import MUTED, TONES
from game.client.hud.canvas import Canvas
from game.client.hud.hud import Hud
from game.engine.rulebook import Tag

WIDTH, SIZE = 274, 14


def show(hud: Hud, corner: Point, ground: Tag, where: str) -> None:
    about = ground.help or "No hindrance."
    lines = lettering.wrapped(about, "body", round(SIZE * hud.scale), round((WIDTH - 28) * hud.scale))

    def paint(canvas: Canvas) -> None:
        canvas.text(ground.label, 14, 23, 17, TONES[ground.tone], "bold", room=200)
        canvas.text(where, WIDTH - 14, 23, 15, MUTED, align=1)
        canvas.paragraph(about, (14, 27, WIDTH - 28, canvas.height), SIZE, MUTED)

    hud.show("ground", (*corner, WIDTH, 34 + 19 * len(lines)), (ground, where), paint, solid=False, late=True)
