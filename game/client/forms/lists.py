"""Long lists: scrolling them, searching them, and choosing a row."""

from collections.abc import Callable, Iterator
from functools import partial

from game.client.art.palette import GOLD, MUTED, TEXT, WELL
from game.client.art.pen import Box
from game.client.forms.widgets import mark_button, plate
from game.client.hud.canvas import Canvas, Control, Entry
from game.engine.names import key

BAR = 22  # the room that a scroll bar takes


class Scroller:
    """Which lines of a list are in view."""

    def __init__(self, name: str = "") -> None:
        self.name, self.top, self.last = name, 0, 0
        self._typed_on: int | None = None

    def move(self, lines: int) -> None:
        self.top = max(0, min(self.last, self.top + lines))

    def reveal(self, line: int, shown: int) -> None:
        self.top = max(line - shown + 1, min(self.top, line))

    def follow(self, line: int | None, shown: int) -> None:
        """Given the caret's line. Tab goes only to boxes that are drawn, so those on either side come into view."""
        if line is not None and line != self._typed_on:
            self.reveal(max(0, line - 1), shown)
            self.reveal(line + 1, shown)
        self._typed_on = line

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

    def rows(
        self, canvas: Canvas, area: Box, count: int, pitch: float, gap: float = 4, paging: bool = True
    ) -> Iterator[tuple[int, Box]]:
        """Those that fit in the area, each with its box."""
        (x, y, width, height), shown = area, int((area[3] + gap) // pitch)
        for index in self.paint(canvas, (x, y, width, min(height, shown * pitch - gap)), count, shown, paging):
            yield index, (x, y + (index - self.top) * pitch, width - BAR * bool(self.last), pitch - gap)


class Listing:
    """A list with one row chosen, by a click or by the arrows."""

    def __init__(self, shown: int, pitch: float = 68, gap: float = 6) -> None:
        self.shown, self.pitch, self.gap = shown, pitch, gap
        self.scroller, self.chosen = Scroller(), 0

    @property
    def state(self) -> tuple[int, int]:
        return self.chosen, self.scroller.top

    def choose(self, index: int) -> None:
        self.chosen = index
        self.scroller.reveal(index, self.shown)

    def rows(self, canvas: Canvas, x: float, y: float, width: float, count: int) -> Iterator[tuple[int, Box]]:
        """Those in view, each with its box and its ground drawn."""
        leaps = {"up": -1, "down": 1, "page up": -self.shown, "page down": self.shown, "home": -count, "end": count}
        for name, by in leaps.items():
            to = max(0, min(count - 1, self.chosen + by))
            canvas.control((0, 0, 0, 0), Control(partial(self.choose, to), (name,)))
        area = x, y, width, self.shown * self.pitch - self.gap
        for index, box in self.scroller.rows(canvas, area, count, self.pitch, self.gap, paging=False):
            plate(canvas, box, index == self.chosen)
            yield index, box

    def paint(self, canvas: Canvas, width: float, count: int, describe: Callable[[int], tuple[str, str]]) -> None:
        """Down the left of a page, with a name and a note in each row."""
        for index, area in self.rows(canvas, 28, 84, width, count):
            (name, note), (x, y, room, _) = describe(index), area
            canvas.runs([(name, GOLD if index == self.chosen else TEXT, "name")], x + 14, y + 28, 21, room - 28)
            canvas.text(note, x + 14, y + 50, 15, MUTED, room=room - 28)
            canvas.control(area, Control(partial(self.choose, index), name=name))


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
