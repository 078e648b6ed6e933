"""The "Is this fair?" dialog: captains fight a scenario again and again while the result builds up."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.client.app import App
from game.client.art.palette import BAD, FAINT, GOLD, GOOD, MUTED, RULE, TEXT, WELL, legible
from game.client.forms import widgets
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.engine.names import counted, listed
from game.engine.scenario import Scenario
from game.engine.state import DRAW
from game.study.background import BATTLES, Background

QUESTION = "Is this fair?"
WIDTH, ROW, BAR = 900, 54, (300, 440)
FEWEST = 10  # battles before any verdict
EVEN_ENOUGH = 0.7, 1.3  # of an equal share of the wins: 35% to 65%, between two


def _team(variant: dict[str, Any], team: str) -> str:
    return listed(side["name"] for side in variant["sides"].values() if side["team"] == team)


def verdict(variant: dict[str, Any], done: bool) -> tuple[str, str]:
    """A sentence, and its colour."""
    wins, favourite = variant["wins"], variant["favours"]
    if variant["finished"] < FEWEST:
        return "Too few battles to tell." if done else "Too early to tell.", MUTED
    if not sum(wins.values()):
        return "Every battle has been a draw.", GOLD
    shares = [len(wins) * won / sum(wins.values()) for won in wins.values()]
    even = EVEN_ENOUGH[0] <= min(shares) and max(shares) <= EVEN_ENOUGH[1]
    if favourite:
        lead = "Nearly: it leans to" if even else "No: it favours"
        return (
            f"{lead if done else 'So far it favours'} {_team(variant, favourite)}.",
            GOLD if even or not done else BAD,
        )
    if not done:
        return "So far, any edge is within the noise.", TEXT
    return ("Yes: any edge is within the noise.", GOOD) if even else ("Uneven, but no side is clearly best.", GOLD)


class Fairness:
    """A page keeps one, offers its `button`, and shows it instead of itself while it is open."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.study: Background | None = None

    def button(self, make: Callable[[], Scenario], reason: str | None = None) -> tuple[str, Control]:
        tip = f"Captains play every side {BATTLES} times, to see who wins."
        return QUESTION, Control(lambda: setattr(self, "study", Background(make)), ("f",), tip, reason)

    def _close(self) -> None:
        if self.study:
            self.study.stop()
        self.study = None

    def show(self) -> bool:
        """Whether it is open."""
        if (study := self.study) is None:
            return False
        done, found = study.done, study.look()
        if study.trouble:
            dialogs.message(self.app.hud, QUESTION, study.trouble, [self._back()])
            return True
        rows = len(found["variants"][0]["rates"]) if found else 3
        paint = partial(self._paint, found=found, done=done)
        self.app.hud.dialog("fairness", (WIDTH, 310 + rows * ROW), (found and found["battles"], done), paint)
        return True

    def _back(self) -> tuple[str, Control]:
        return "Back", Control(self._close, ("escape", "return"))

    def _paint(self, canvas: Canvas, found: dict[str, Any] | None, done: bool) -> None:
        dialogs.heading(canvas, QUESTION)
        dialogs.button_row(canvas, [self._back()])
        battles, foot = found["battles"] if found else 0, canvas.height - 70
        canvas.text(f"{battles} of {BATTLES} battles between captains", 28, foot + 18, 16, MUTED)
        widgets.progress(canvas, (28, foot + 30, 420, 10), battles / BATTLES)
        if found is None:
            canvas.text("The first battle is being fought.", 28, 112, 28, MUTED, "name")
            return
        variant = found["variants"][0]
        canvas.text(found["scenario"], WIDTH - 28, 48, 20, MUTED, "name", 1, WIDTH - 300)
        canvas.runs([(*verdict(variant, done), "name")], 28, 112, 28, WIDTH - 56)
        for row, result in enumerate(variant["rates"]):
            self._row(canvas, variant, result, 140 + row * ROW)
        y = 160 + len(variant["rates"]) * ROW
        if variant["finished"]:
            length = f"A battle lasts about {counted(round(variant['rounds']['mean']), 'round')}."
            canvas.text(f"{length} The whiskers show where the true rate lies, 19 times in 20.", 28, y, 17, MUTED)
        if failures := variant["failures"]:
            seeds = ", ".join(str(failure["seed"]) for failure in failures)
            told = f"{counted(len(failures), 'battle')} failed, first with: {failures[0]['error'][:70]}. Seeds: {seeds}"
            canvas.paragraph(told, (28, y + 14, WIDTH - 56, 48), 16, BAD)

    def _row(self, canvas: Canvas, variant: dict[str, Any], result: str, y: float) -> None:
        (x, width), figure = BAR, variant["rates"][result]
        if result == DRAW:
            colour = FAINT
            canvas.text("Draws", 28, y + 24, 22, MUTED, "name")
        else:
            colour = variant["sides"][result]["colour"]
            canvas.runs([(_team(variant, result), legible(colour), "name")], 28, y + 24, 22, x - 44)
        canvas.slab((x, y, width, 32), WELL, 4, RULE)
        if figure["rate"] is None:
            return
        low, high = figure["interval"]
        if figure["rate"]:
            canvas.fill((x + 1, y + 1, (width - 2) * figure["rate"], 30), colour)
        canvas.fill((x + width * low, y + 15, width * (high - low), 2), TEXT)
        for end in low, high:
            canvas.fill((x + width * end - 1, y + 9, 2, 14), TEXT)
        canvas.text(f"{figure['rate']:.0%}", x + width + 66, y + 24, 22, TEXT, "bold", 1)
        canvas.text(f"{100 * low:.0f}–{100 * high:.0f}", WIDTH - 28, y + 23, 16, MUTED, align=1)
