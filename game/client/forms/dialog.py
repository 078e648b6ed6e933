"""A form with a dialog of its own."""

import copy
from collections.abc import Callable, Collection

from game.client.forms.form import Form, Schemas
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud
from game.engine.drafting import Written
from game.engine.rulebook import Rulebook

WIDTH, MOST_HEIGHT = 980, 660


class FormDialog:
    """It works on a copy of the table."""

    def __init__(
        self,
        hud: Hud,
        rules: Rulebook,
        title: str,
        schemas: Schemas,
        table: Written,
        done: Callable[[Written], object],
        close: Callable[[], object],
        skip: Collection[str] = (),
    ) -> None:
        self.hud, self.title, self.done, self.close = hud, title, done, close
        self.form = Form(hud, rules, schemas, copy.deepcopy(table), self._measure, skip=skip)
        self._measure()

    def _measure(self) -> None:
        self.height = min(MOST_HEIGHT, self.form.height(WIDTH - 56))

    def _accept(self) -> None:
        self.done(self.form.table)
        self.close()

    def show(self) -> None:
        self.hud.dialog("form", (WIDTH, self.height + 170), self.form.state, self._paint)
        self.form.overlay()

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, self.title)
        self.form.paint(canvas, (28, 80, WIDTH - 56, self.height))
        buttons = ("OK", Control(self._accept, ("return",))), ("Cancel", Control(self.close, ("escape",)))
        dialogs.button_row(canvas, buttons)
