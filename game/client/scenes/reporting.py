"""Writes a battle's report with its pictures: all at once for the command line, or behind a dialog in the window."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path

from game.client.app import App
from game.client.art.palette import MUTED
from game.client.forms import widgets
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes.picture import Photographer
from game.engine.errors import BadInput
from game.engine.world import Entity
from game.files import folders
from game.files.records import Record

PICTURE = 1200, 640
SLICE = 0.035  # of each frame
TIP = "Write the tale of this battle as one web page, to send round."


def writing(record: Record, viewer: Entity | None, path: Path, option: str) -> Generator[float, None, None]:
    from game.study import tale
    from game.study.drafts import Draft

    with closing(Draft(option, path, ())) as draft:
        yield from tale.write(record, viewer, Photographer(record.battle.rules, PICTURE).jpeg, draft)


def write_unseen(record: Record, path: Path) -> None:
    from game.client.launch import unseen_app

    with closing(unseen_app(PICTURE)):
        for _ in writing(record, None, path, "--report"):
            pass


class Reporting:
    """A dialog, which does a little of the work each time that it is shown."""

    def __init__(self, app: App, record: Record, viewer: Entity | None, close: Callable[[], None]) -> None:
        self.app, self._close = app, close
        self.path = folders.new_file(folders.home() / "reports", record.header.name, ".html")
        self._work = writing(record, viewer, self.path, "The report")
        self.share: float | None = 0.0  # None once it is written

    def close(self) -> None:
        self._work.close()
        self._close()

    def __call__(self) -> None:
        deadline = time.perf_counter() + SLICE
        try:
            while self.share is not None and time.perf_counter() < deadline:
                self.share = next(self._work, None)
        except BadInput as error:
            self.app.tell("The report was not written", str(error))
            self.close()
            return
        if self.share is None:
            buttons = ("Open it", Control(self._open, ("return",))), ("Close", Control(self.close, ("escape",)))
            text = f"It is one page with its pictures inside, so it can be sent as it is.\n\n{self.path}"
            dialogs.message(self.app.hud, "The report is written", text, buttons)
        else:
            self.app.hud.dialog("reporting", (560, 210), round(self.share, 2), partial(self._paint, share=self.share))

    def _open(self) -> None:
        import webbrowser

        if webbrowser.open(self.path.resolve().as_uri()):
            self.close()
        else:
            self.app.hud.notify("No web browser was found")

    def _paint(self, canvas: Canvas, share: float) -> None:
        dialogs.heading(canvas, "Writing the report")
        widgets.progress(canvas, (28, 96, 504, 12), share)
        canvas.text(f"{share:.0%}", 28, 170, 17, MUTED)
        dialogs.cancel(canvas, self.close)
