"""The action bar, the row of abilities over it, the spell book, and the question that takes their place."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from game.client.art.palette import FAINT, GOLD, MUTED, TEXT
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.engine.orders import Order

WIDTH, HEIGHT, ABILITIES_HEIGHT, QUESTION_HEIGHT = 636, 92, 58, 178
END_WIDTH, TOOL, MOST_TILES = 122, 35, 7
BOOK_COLUMN, BOOK_ROW, BOOK_ROWS = 330, 38, 15


class Button(NamedTuple):
    label: str
    icon: str
    control: Control
    chosen: bool = False
    note: str = ""

    @property
    def state(self) -> object:
        return self.label, self.chosen, self.note, self.control.reason, self.control.tip


def topic(order: Order) -> str:
    """What an order is looked up by in the rules: its own name, or failing that its verb."""
    return f"{order.name or ''}|order {order.verb}"


def paint_bar(canvas: Canvas, tiles: Sequence[Button], tools: Sequence[Button], main: Button) -> None:
    """The tools are tiles too if there is room, and otherwise a block of small buttons."""
    room = canvas.width - END_WIDTH - 24
    if len(tiles) + len(tools) > MOST_TILES:
        room -= 2 * TOOL + 6
        for index, tool in enumerate(tools):
            area = 12 + room + index % 2 * (TOOL + 1), 12 + index // 2 * TOOL, TOOL - 2, TOOL - 2
            canvas.small_button(area, tool.icon, tool.control._replace(name=tool.label), tool.chosen)
    else:
        tiles = [*tiles, *tools]
    pitch = min(77.0, room / max(1, len(tiles)))
    for index, tile in enumerate(tiles):
        canvas.tile(
            (12 + index * pitch, 12, pitch - (6 if pitch > 64 else 3), 68),
            tile.icon,
            tile.label,
            tile.control,
            tile.chosen,
        )
    canvas.button(
        (canvas.width - END_WIDTH - 12, 12, END_WIDTH, 68),
        main.label,
        main.control,
        primary=main.chosen,
        note=main.note,
    )


def ability_widths(abilities: Sequence[Button]) -> list[float]:
    """Room for each label, or its share of the row."""
    wanted = [len(ability.label) * 8 + 62 for ability in abilities]
    return [width * min(1, (WIDTH - 16) / sum(wanted)) for width in wanted]


def paint_abilities(canvas: Canvas, abilities: Sequence[Button]) -> None:
    x, widths = 12.0, ability_widths(abilities)
    for ability, width in zip(abilities, widths, strict=True):
        label, control = (
            ability.label if sum(widths) > 0.72 * sum(len(each.label) * 8 + 62 for each in abilities) else "",
            ability.control._replace(name=ability.label),
        )
        canvas.button((x, 11, width - 8, ABILITIES_HEIGHT - 21), label, control, ability.chosen, glyph=ability.icon)
        x += width


def book_columns(spells: Sequence[Button]) -> list[list[Button | str]]:
    """Each spell's note is the heading that it comes under. No column ends on a heading."""
    lines = [line for heading, group in groupby(spells, key=lambda spell: spell.note) for line in (heading, *group)]
    rows, columns = math.ceil(len(lines) / max(2, math.ceil(len(lines) / BOOK_ROWS))), [list[Button | str]()]
    for line in lines:
        if len(columns[-1]) > rows or (len(columns[-1]) >= rows - 1 and isinstance(line, str) and columns[-1]):
            columns.append([])
        columns[-1].append(line)
    return columns


def book_size(spells: Sequence[Button]) -> tuple[float, float]:
    columns = book_columns(spells)
    return 40 + max(2, len(columns)) * BOOK_COLUMN, 170 + max(map(len, columns)) * BOOK_ROW


def paint_book(canvas: Canvas, title: str, spells: Sequence[Button], close: Control) -> None:
    dialogs.heading(canvas, title)
    for column, lines in enumerate(book_columns(spells)):
        for row, line in enumerate(lines):
            x, y = 28 + column * BOOK_COLUMN, 76 + row * BOOK_ROW
            if isinstance(line, str):
                canvas.label(line, x, y + 27, GOLD)
                continue
            area, colour = (x, y, BOOK_COLUMN - 16, BOOK_ROW - 4), FAINT if line.control.reason else TEXT
            canvas.control(area, line.control._replace(name=line.label))
            if line.control.keys:
                canvas.key(line.control.keys[0], x + 16, y + 17, colour)
            canvas.text(line.label, x + 36, y + 24, 20, colour, "name", room=BOOK_COLUMN - 56)
    canvas.text("Point at a spell to read it.", 28, canvas.height - 40, 16, MUTED)
    dialogs.button_row(canvas, [("Close", close)])


def paint_question(canvas: Canvas, prompt: str, answers: Sequence[Button], standing: Sequence[Button]) -> None:
    canvas.runs([(prompt, TEXT, "name")], 18, 36, 23, WIDTH - 36)
    pitch = (WIDTH - 24) / len(answers)
    for index, answer in enumerate(answers):
        canvas.button((18 + index * pitch, 54, pitch - 12, 54), answer.label, answer.control, primary=answer.chosen)
    if standing:
        canvas.text("From now on", 18, 149, 16, MUTED)
        canvas.choices((120, 126, WIDTH - 138, 36), [(button.label, button.control, False) for button in standing])
