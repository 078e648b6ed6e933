"""Small things that forms and their dialogs draw."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial

from game.client.art.palette import BAD, FAINT, GOLD, INK, MUTED, PANEL, RAISED, RULE, TEXT, WELL, mix
from game.client.art.pen import Box, Pen, Sprite
from game.client.hud.canvas import Canvas, Control, Entry
from game.engine.drafting import Purse
from game.engine.names import key

BAR = 22  # the room that a scroll bar takes
MARKS = {
    "plus": "M-5 0H5M0 -5V5",
    "minus": "M-5 0H5",
    "up": "M-5 2.5L0 -2.5L5 2.5",
    "down": "M-5 -2.5L0 2.5L5 -2.5",
    "cross": "M-4 -4L4 4M4 -4L-4 4",
    "folder": "M-8 -6H-2L0 -3H8V6H-8Z",
    "page": "M-5 -8H2L6 -4V8H-5ZM2 -8V-4H6",
    "warning": "M0 -8L8 7H-8ZM0 -2V2M0 4.6V4.7",
}


@lru_cache(maxsize=64)
def _mark(name: str, colour: str, scale: float) -> Sprite:
    pen = Pen()
    pen.path(MARKS[name], None, colour, 1.8)
    return pen.sprite(scale, (-10, -10, 10, 10))


def mark(canvas: Canvas, name: str, x: float, y: float, colour: str = TEXT) -> None:
    canvas.put(_mark(name, colour, canvas.scale), x, y)


def mark_button(canvas: Canvas, area: Box, name: str, control: Control) -> None:
    canvas.slab(area, PANEL if control.reason else RAISED, 4, RULE)
    mark(canvas, name, area[0] + area[2] / 2, area[1] + area[3] / 2, FAINT if control.reason else TEXT)
    canvas.control(area, control)


def plate(canvas: Canvas, area: Box, chosen: bool = False) -> None:
    """The ground of a row or a tile."""
    canvas.slab(area, mix(PANEL, GOLD, 0.16) if chosen else RAISED, 4, GOLD if chosen else RULE)


def tick_box(canvas: Canvas, x: float, y: float, ticked: bool) -> None:
    canvas.slab((x - 10, y - 10, 20, 20), GOLD if ticked else WELL, 4, GOLD if ticked else MUTED)
    if ticked:
        canvas.icon("tick", x, y, INK, 0.8)


def tick(canvas: Canvas, area: Box, text: str, ticked: bool, control: Control) -> None:
    x, y, width, height = area
    plate(canvas, area, ticked)
    tick_box(canvas, x + 19, y + height / 2, ticked)
    canvas.runs([(text, GOLD if ticked else TEXT, "body")], x + 36, y + height / 2 + 6, 17, width - 40)
    canvas.control(area, control._replace(name=control.name or text))


def drop_down(canvas: Canvas, area: Box, text: str, control: Control, colour: str = TEXT, edge: str = RULE) -> None:
    x, y, width, height = area
    canvas.slab(area, RAISED, 4, edge)
    canvas.runs([(text, colour, "body")], x + 10, y + height / 2 + 6, 17, width - 36)
    mark(canvas, "down", x + width - 15, y + height / 2, MUTED)
    canvas.control(area, control)


def purses(canvas: Canvas, all_of_them: Iterable[Purse], x: float, y: float, width: float) -> None:
    """What has been spent of each, in figures and, where there is room, in pips."""
    shown = list(all_of_them)
    for index, (label, spent, most) in enumerate(shown):
        each = min(260.0, width / len(shown))
        left, colour = x + index * each, BAD if spent > most else GOLD
        end = canvas.text(label, left, y + 5, 15, MUTED, room=each - 40)
        end = canvas.text(f"{spent}/{most}", end + 6, y + 5, 16, colour, "bold") + 8
        for pip in range(max(spent, most)) if end + 13 * max(spent, most) < left + each else ():
            canvas.slab((end + 13 * pip, y - 5, 10, 10), colour if pip < spent else WELL, 5, colour)


def sentence(problem: str) -> str:
    """A problem as a screen shows it, without the id of its rule."""
    text = re.sub(r" \([a-z]+\.[a-z]+\)$", "", problem)
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))


def warnings(canvas: Canvas, problems: Sequence[str], area: Box) -> float:
    """Returns the height used."""
    x, y, width, height = area
    used = 0.0
    for problem in problems:
        if height - used >= 22:
            mark(canvas, "warning", x + 9, y + used + 11, BAD)
            used += canvas.paragraph(sentence(problem), (x + 26, y + used, width - 26, height - used), 16, BAD) + 6
    return used


class Scroller:
    """Which lines of a list are in view."""

    def __init__(self, name: str = "") -> None:
        self.name, self.top, self.last = name, 0, 0

    def move(self, lines: int) -> None:
        self.top = max(0, min(self.last, self.top + lines))

    def reveal(self, line: int, shown: int) -> None:
        self.top = max(line - shown + 1, min(self.top, line))

    def paint(self, canvas: Canvas, area: Box, count: int, shown: int, paging: bool = True) -> range:
        """Draws the bar within the area's right edge, if one is needed, and gives the lines to draw."""
        x, y, width, height = area
        self.last = max(0, count - shown)
        self.move(0)
        if self.last:
            canvas.control(area, Control(scroll=lambda notches: self.move(-notches)))
            left, track, page = x + width - BAR + 6, height - 56, max(1, shown - 1)
            thumb = max(24.0, track * shown / count)
            canvas.slab((left + 3, y + 28, 10, track), WELL, 5)
            canvas.slab((left + 3, y + 28 + (track - thumb) * self.top / self.last, 10, thumb), MUTED, 5)
            slide = Control(drag=lambda across, down: self.move(round(down * count - shown / 2) - self.top))
            canvas.control((left, y + 28, 16, track), slide)
            for way, top, lines, tip in ("up", y, -page, "Page Up"), ("down", y + height - 24, page, "Page Down"):
                control = Control(partial(self.move, lines), (f"page {way}",) * paging, tip * paging)
                mark_button(canvas, (left, top, 16, 24), way, control._replace(name=f"{self.name}Scroll {way}"))
        return range(self.top, min(count, self.top + shown))


class Search:
    """A box that narrows a list as it is typed in."""

    def __init__(self, name: str = "Search", changed: Callable[[], object] | None = None) -> None:
        self.name, self.text, self.changed = name, "", changed

    def write(self, text: str) -> None:
        self.text = text
        if self.changed:
            self.changed()

    def finds(self, *texts: str) -> bool:
        return not self.text or all(word in key(" ".join(texts)) for word in key(self.text).split("-"))

    def paint(self, canvas: Canvas, area: Box, hint: str = "Search", submits: bool = False) -> None:
        canvas.entry(area, self.name, Entry(self.text, self.write, hint, live=True, submits=submits))
