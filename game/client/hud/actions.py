"""The action bar, the row of abilities over it, and the question that takes its place."""

from collections.abc import Sequence
from typing import NamedTuple

from game.client.art.palette import MUTED, TEXT
from game.client.hud.canvas import Canvas, Control

WIDTH, HEIGHT, ABILITIES_HEIGHT, QUESTION_HEIGHT = 636, 92, 58, 178
END_WIDTH = 150


class Button(NamedTuple):
    label: str
    icon: str
    control: Control
    chosen: bool = False
    note: str = ""

    @property
    def state(self) -> object:
        return self.label, self.chosen, self.note, self.control.reason, self.control.tip


def paint_bar(canvas: Canvas, tiles: Sequence[Button], main: Button) -> None:
    pitch = min(77.0, (WIDTH - END_WIDTH - 24) / max(1, len(tiles)))
    for index, tile in enumerate(tiles):
        canvas.tile((12 + index * pitch, 12, pitch - 6, 68), tile.icon, tile.label, tile.control, tile.chosen)
    canvas.button(
        (WIDTH - END_WIDTH - 12, 12, END_WIDTH, 68), main.label, main.control, primary=main.chosen, note=main.note
    )


def paint_abilities(canvas: Canvas, abilities: Sequence[Button]) -> None:
    pitch = (canvas.width - 16) / len(abilities)
    for index, ability in enumerate(abilities):
        area = 12 + index * pitch, 11, pitch - 8, ABILITIES_HEIGHT - 21
        canvas.button(
            area,
            ability.label if pitch > 120 else "",
            ability.control._replace(name=ability.label),
            ability.chosen,
            glyph=ability.icon,
        )


def paint_question(canvas: Canvas, prompt: str, answers: Sequence[Button], standing: Sequence[Button]) -> None:
    canvas.runs([(prompt, TEXT, "name")], 18, 36, 23, WIDTH - 36)
    pitch = (WIDTH - 24) / len(answers)
    for index, answer in enumerate(answers):
        canvas.button((18 + index * pitch, 54, pitch - 12, 56), answer.label, answer.control, primary=answer.chosen)
    canvas.text("From now on", 18, 149, 16, MUTED)
    canvas.choices((120, 126, WIDTH - 138, 36), [(button.label, button.control, False) for button in standing])
