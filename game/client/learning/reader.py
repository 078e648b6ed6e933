"""The help: a first page about this battle, and the rules to browse and search."""

from collections.abc import Callable
from functools import partial

from game.client.art.palette import GOLD, MUTED, PANEL, RAISED, RULE, TEXT, mix
from game.client.hud.canvas import Canvas, Control, Entry
from game.client.hud.hud import Hud
from game.client.learning import typesetting
from game.client.learning.sheet import Sheet
from game.client.scenes import guide
from game.engine.names import counted
from game.engine.rulebook import Rulebook
from game.engine.world import World
from game.files.manual import manual
from game.files.pages import Passage, Span, words

SIZE, SIDE = (1500, 850), 270
PAGE = SIDE + 56, 26, SIZE[0] - SIDE - 84, SIZE[1] - 116
RESULT, LINE, LEAD_IN = 78, 27, 60
SEARCH = "Search the rules"
SOURCES = {"†": "our own ruling", "S": "the supplement", "B": "the base game"}


def _is_mark(span: Span) -> bool:
    return span.style == "strong" and span.text in SOURCES


def _marks(passage: Passage) -> list[str]:
    """Those in it that say where a rule comes from."""
    return [span.text for cell in passage.cells for span in cell if _is_mark(span)] + ["†"] * ("†" in passage.text)


def _gist(passage: Passage) -> str:
    """Without those marks, and with the figures of a wide table under their headings."""
    cells = ["".join(span.text for span in cell if not _is_mark(span)).replace("†", "") for cell in passage.cells]
    if len(cells) > typesetting.MANY_COLUMNS:
        headings = map(words, passage.table[0].cells[1:])
        cells[1:] = [cell and f"{heading} {cell}" for heading, cell in zip(headings, cells[1:], strict=True)]
    return " · ".join(" ".join(cell.split()) for cell in cells if cell.strip())


class Reader:
    def __init__(
        self, hud: Hud, rules: Rulebook, world: World, close: Callable[[], None], guided: Control | None
    ) -> None:
        self.hud, self.rules, self.world, self.close, self.guided = hud, rules, world, close, guided
        self.manual = manual(rules.name)
        self.passage: Passage | None = None  # the one last gone to; with none, the first page is shown
        self.query, self.results, self.first = "", list[Passage](), 0
        self._sheet: Sheet | None = None
        self._trail: list[tuple[Passage | None, float, str]] = []

    @property
    def sheet(self) -> Sheet | None:
        passage, sheet = self.passage, self._sheet
        if passage and (sheet is None or (sheet.page, sheet.scale) != (passage.page, self.hud.scale)):
            self._sheet = Sheet(self.manual, passage.page, PAGE, self.hud.scale)
            self._sheet.show(passage)
        return self._sheet if passage else None

    def go(self, passage: Passage | None) -> None:
        self._trail.append((self.passage, self.sheet.top if self.sheet else 0, self.query))
        self.passage, self.query = passage, ""
        if passage and self.sheet:
            self.sheet.show(passage)

    def _back(self) -> None:
        self.passage, top, query = self._trail.pop()
        self._search(query)
        if self.sheet:
            self.sheet.scroll_to(top)

    def _search(self, query: str) -> None:
        self.query, self.results, self.first = query, self.manual.search(query), 0

    def _scroll_results(self, notches: int) -> None:
        self.first = max(0, min(len(self.results) - 1, self.first - notches))

    def _turn(self, screens: int) -> None:
        if self.query.strip():
            self._scroll_results(-8 * screens)
        elif self.sheet:
            self.sheet.turn(screens)

    def show(self) -> None:
        state = self.passage, self.sheet and self.sheet.top, self.query, self.first, len(self._trail)
        self.hud.dialog("guide", SIZE, state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        searching = bool(self.query.strip())
        canvas.entry((26, 26, SIDE, 40), SEARCH, Entry(self.query, self._search, SEARCH, live=True, submits=True))
        if not self.query:
            canvas.key("/", SIDE + 18, 46, align=1)
        canvas.control((0, 0, 0, 0), Control(partial(self.hud.edit, SEARCH), ("/", "ctrl+f"), name="Search"))
        self._paint_contents(canvas, None if searching else self.sheet)
        canvas.fill((SIDE + 40, 26, 1, SIZE[1] - 52), RULE)
        if searching:
            self._paint_results(canvas)
        elif self.sheet and self.passage:
            self.sheet.paint(canvas, [] if self.passage.is_heading else list(self.manual.extent(self.passage)), self.go)
        else:
            guide.paint(canvas, PAGE, self.rules, self.world)
        self._paint_foot(canvas, searching)

    def _paint_foot(self, canvas: Canvas, searching: bool) -> None:
        y, right = SIZE[1] - 70, SIZE[0] - 28
        canvas.fill((PAGE[0], y - 14, PAGE[2], 1), RULE)
        keys = ("escape", "f1") if searching else ("escape", "return", "f1")
        canvas.button((right - 170, y, 170, 46), "Close", Control(self.close, keys), primary=True)
        if self.guided:
            canvas.button((right - 384, y, 200, 46), "Guided battle", self.guided)
        back = Control(self._back, ("backspace",), reason=None if self._trail else "This is where you began")
        canvas.button((PAGE[0], y, 130, 46), "Back", back)
        if searching or self.sheet:
            for index, (label, key) in enumerate((("Up", "page up"), ("Down", "page down"))):
                control = Control(partial(self._turn, 2 * index - 1), (key,))
                canvas.button((PAGE[0] + 144 * (index + 1), y, 130, 46), label, control)
        if self.sheet and not searching:
            marks = {mark for passage in self.manual.pages[self.sheet.page] for mark in _marks(passage)}
            for row, group in enumerate(("†", "SB")):
                legend = "    ".join(f"{mark}: {SOURCES[mark]}" for mark in group if mark in marks)
                canvas.text(legend, PAGE[0] + 440, y + 18 + 21 * row, 15, MUTED, room=310)

    def _paint_contents(self, canvas: Canvas, sheet: Sheet | None) -> None:
        """Every page, and the sections of the open one, or else of the first."""
        lines: list[tuple[str, Passage | None]] = [("This battle", None)]
        for name, page in self.manual.pages.items():
            opened = name == (sheet.page if sheet else next(iter(self.manual.pages)))
            lines += [(each.text, each) for each in page if each.kind == "title" or (opened and each.kind == "heading")]
        y, pitch = 80.0, min(LINE + 3, (SIZE[1] - 150) / len(lines))
        for text, passage in lines:
            major = passage is None or passage.kind == "title"
            here = passage is (sheet.section if sheet else None) and not self.query.strip()
            y += 8 * major
            if here:
                canvas.slab((26, y, SIDE, pitch), mix(PANEL, GOLD, 0.16))
            colour = GOLD if here else TEXT if major else MUTED
            size, indent = (20, 36) if major else (16, 52)
            canvas.text(text, indent, y + pitch / 2 + 6, size, colour, "name" if major else "body", room=SIDE - 30)
            canvas.control((26, y, SIDE, pitch), Control(partial(self.go, passage), name=text))
            y += pitch

    def _paint_results(self, canvas: Canvas) -> None:
        x, y, width, height = PAGE
        canvas.control(PAGE, Control(scroll=self._scroll_results))
        shown = self.results[self.first : self.first + int((height - 30) // RESULT)]
        told = counted(len(self.results), "passage") + f", from number {self.first + 1}" * bool(self.first)
        canvas.label(told if shown else "Nothing in the rules has those words", x, y + 16)
        for index, passage in enumerate(shown):
            top = y + 30 + index * RESULT
            canvas.slab((x, top, width, RESULT - 8), RAISED)
            where = dict.fromkeys((self.manual.pages[passage.page][0].text, passage.section))
            canvas.text("  ·  ".join(where), x + 14, top + 24, 15, MUTED)
            self._excerpt(canvas, _gist(passage), x + 14, top + 53, width - 28)
            control = Control(partial(self.go, passage), ("return",) * (not index), name=passage.text[:60])
            canvas.control((x, top, width, RESULT - 8), control)
            if not index:
                canvas.key("return", x + width - 10, top + 18, align=1)

    def _excerpt(self, canvas: Canvas, text: str, x: float, baseline: float, room: float) -> None:
        """A line of it, with the first word sought in gold."""
        word, end = self.query.split()[0].lower(), x + room
        at = text.lower().find(word)
        start = text.rfind(" ", 0, at - LEAD_IN) + 1 if at > 2 * LEAD_IN else 0
        if at >= 0:
            x = canvas.text("… " * bool(start) + text[start:at], x, baseline, typesetting.BODY)
            x = canvas.text(text[at : at + len(word)], x, baseline, typesetting.BODY, GOLD, "bold")
        rest = text[at + len(word) :] if at >= 0 else text
        canvas.text(rest[:200], x, baseline, typesetting.BODY, room=end - x)
