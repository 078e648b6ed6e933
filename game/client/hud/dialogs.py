"""Dialogs that more than one screen uses."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from game.client.art import lettering
from game.client.art.palette import RULE, TEXT
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud

Buttons = Sequence[tuple[str, Control]]
WIDTH, MOST_TEXT = 680, 520


class Page(Protocol):
    """A dialog that keeps some state. It is shown again every frame."""

    def show(self) -> object: ...


class Simple:
    """A page that is no more than a function."""

    def __init__(self, show: Callable[[], object]) -> None:
        self.show = show


def question(hud: Hud, title: str, text: str, buttons: Buttons) -> Page:
    return Simple(partial(message, hud, title, text, buttons))


def heading(canvas: Canvas, title: str, colour: str = TEXT) -> None:
    canvas.runs([(title, colour, "name")], 28, 48, 30, canvas.width - 56)
    canvas.fill((28, 64, canvas.width - 56, 1), RULE)


def button_row(canvas: Canvas, buttons: Buttons, width: float = 170) -> None:
    """Along the foot, from the right. The first is the usual choice."""
    for index, (text, control) in enumerate(buttons):
        canvas.button(
            (canvas.width - 28 - width - index * (width + 14), canvas.height - 70, width, 46),
            text,
            control,
            primary=index == 0,
        )


def cancel(canvas: Canvas, close: Callable[[], object]) -> None:
    """The only button of a dialog in which something is picked."""
    canvas.button((canvas.width - 198, canvas.height - 70, 170, 46), "Cancel", Control(close, ("escape",)))


def message(hud: Hud, title: str, text: str, buttons: Buttons) -> None:
    width = max(WIDTH, 42 + 184 * len(buttons))
    lines = lettering.wrapped(text, "body", round(18 * hud.scale), round((width - 56) * hud.scale))
    height = min(MOST_TEXT, 18 * 1.36 * sum(1 if line else 0.5 for line in lines) + 14)

    def paint(canvas: Canvas) -> None:
        heading(canvas, title)
        canvas.paragraph(text, (28, 80, width - 56, height), 18)
        button_row(canvas, buttons)

    hud.dialog("message", (width, height + 166), (title, text), paint)


def menu(hud: Hud, title: str, buttons: Buttons) -> None:
    def paint(canvas: Canvas) -> None:
        heading(canvas, title)
        for index, (text, control) in enumerate(buttons):
            canvas.button((28, 84 + index * 58, canvas.width - 56, 46), text, control, primary=index == 0)

    hud.dialog("menu", (400, 98 + 58 * len(buttons)), [(text, control.reason) for text, control in buttons], paint)
