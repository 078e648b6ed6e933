"""The list of what is wrong. Each problem leads to where it can be put right."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.client.art import lettering
from game.client.art.palette import BAD, GOLD, GOOD, MUTED, RAISED, RULE, TEXT
from game.client.editor.desk import Desk
from game.client.editor.panels import BAR, bar_button
from game.client.hud.canvas import Canvas, Control
from game.engine.names import counted
from game.files.drafting.mending import Remedy, remedy
from game.files.drafting.survey import Problem

WIDTH, HEAD, MOST_ROWS, MOST_LINES = 380, 48, 4, 4
TEXT_SIZE, LINE, BUTTON = 15, 20.4, 38


class Row(NamedTuple):
    problem: Problem
    lines: int
    remedy: Remedy | None

    @property
    def height(self) -> float:
        return 34 + min(MOST_LINES, self.lines) * LINE + BUTTON * bool(self.remedy)


class Problems:
    def __init__(self, desk: Desk, go: Callable[[Problem], None]) -> None:
        self.desk, self._go = desk, go
        self.top, self.folded = 0, False
        self._visited: Problem | None = None

    def _scroll(self, notches: int) -> None:
        self.top = max(0, min(len(self.desk.survey.problems) - MOST_ROWS, self.top - notches))

    def _visit(self, problem: Problem) -> None:
        self._visited, self.folded, index = problem, False, self.desk.survey.problems.index(problem)
        self.top = max(index - MOST_ROWS + 1, min(self.top, index))
        self._go(problem)

    def _next(self) -> None:
        problems = self.desk.survey.problems
        self._visit(problems[(problems.index(self._visited) + 1) % len(problems) if self._visited in problems else 0])

    def _row(self, problem: Problem) -> Row:
        desk, scale = self.desk, self.desk.hud.scale
        lines = lettering.wrapped(problem.text, "body", round(TEXT_SIZE * scale), round((WIDTH - 40) * scale))
        return Row(problem, len(lines), remedy(desk.tables, desk.rules.grid, problem))

    def show(self) -> None:
        problems, hud = self.desk.survey.problems, self.desk.hud
        self._scroll(0)
        rows = [] if self.folded else [self._row(problem) for problem in problems[self.top : self.top + MOST_ROWS]]
        more = 24 * (len(problems) > len(rows) > 0)
        width, height = WIDTH if problems else 170, HEAD + sum(row.height + 6 for row in rows) + 4 * bool(rows) + more
        state = self.top, self.folded, self._visited, self.desk.version
        hud.show("problems", (hud.width - width - 16, BAR + 16, width, height), state, partial(self._paint, rows=rows))

    def _paint(self, canvas: Canvas, rows: list[Row]) -> None:
        count = len(self.desk.survey.problems)
        if not count:
            canvas.icon("tick", 26, 24, GOOD, 0.8)
            canvas.text("Ready to play", 44, 30, 17, GOOD, "bold")
            return
        canvas.control((0, 0, canvas.width, canvas.height), Control(scroll=self._scroll))
        canvas.text(f"{counted(count, 'thing')} to put right", 16, 30, 17, BAD, "bold")
        fold = Control(partial(setattr, self, "folded", not self.folded), ("l",))
        x = bar_button(canvas, "Show" if self.folded else "Hide", fold, canvas.width - 6)
        bar_button(canvas, "Go to", Control(self._next, ("g",), "Goes to the next problem."), x)
        y, keyed = float(HEAD), next((row for row in rows if row.remedy), None)
        for number, row in enumerate(rows, self.top + 1):
            area, problem = (10, y, canvas.width - 20, row.height), row.problem
            canvas.slab(area, RAISED, 4, GOLD if problem == self._visited else RULE)
            canvas.text(problem.subject, 20, y + 21, 16, TEXT, "bold", room=WIDTH - 40)
            canvas.paragraph(problem.text, (20, y + 26, WIDTH - 40, MOST_LINES * LINE + 2), TEXT_SIZE, MUTED)
            tip = problem.text * (row.lines > MOST_LINES)
            canvas.control(area, Control(partial(self._visit, problem), name=f"Problem {number}", tip=tip))
            if row.remedy:
                mend = Control(partial(self._mend, row.remedy), ("k",) * (row is keyed))
                canvas.button((20, y + row.height - BUTTON, WIDTH - 40, BUTTON - 8), row.remedy.label, mend)
            y += row.height + 6
        if count > len(rows) > 0:
            told = f"{self.top + 1} to {self.top + len(rows)} of {count:,}. The wheel scrolls."
            canvas.text(told, canvas.width / 2, y + 16, 14, MUTED, align=0.5)

    def _mend(self, found: Remedy) -> None:
        self.desk.change(found.label, found.apply(self.desk.tables))
