"""The Replays page: every saved battle, to watch or to go on with."""

from functools import cache

from game.client.app import App
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import routes
from game.client.scenes.listing import Listing
from game.files import folders, library
from game.files.records import glance, load_record

SIZE = 860, 730


class Replays:
    def __init__(self, app: App, back: Control) -> None:
        self.app, self.back = app, back
        self.paths = [*library.own_records(), *library.bundled_records()]
        self.glance = cache(glance)
        self.listing = Listing(len(self.paths), self._describe)

    def _describe(self, index: int) -> tuple[str, str]:
        path = self.paths[index]
        if not (seen := self.glance(path)):
            return path.name, "Cannot be read"
        return (
            seen.name,
            f"{'Comes with the game' if folders.is_bundled(path) else seen.when} · {seen.verdict or 'Unfinished'}",
        )

    def show(self) -> None:
        self.app.hud.dialog("replays", SIZE, self.listing.state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Replays")
        self.listing.paint(canvas, (28, 84, SIZE[0] - 56, SIZE[1] - 170))
        buttons = [("Back", self.back)]
        if self.paths:
            path = self.paths[self.listing.chosen]
            over = "The battle is over" if (seen := self.glance(path)) and seen.verdict else None
            watch = Control(lambda: routes.to_replay(self.app, load_record(path)), ("return",))
            resume = Control(lambda: routes.to_battle(self.app, load_record(path)), ("c",), reason=over)
            buttons = [("Watch", watch), ("Play on", resume), *buttons]
        dialogs.button_row(canvas, buttons)
