"""The title screen, over a living battle."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game import __version__
from game.client.app import App
from game.client.art.palette import FAINT, GOLD, MUTED, TEXT, WELL
from game.client.art.pen import Pen, Sprite
from game.client.art.store import stored
from game.client.hud.canvas import Canvas, Control
from game.client.hud.dialogs import Page
from game.client.scenes import preferences, routes
from game.files import library
from game.files.records import glance, load_record

if TYPE_CHECKING:
    from game.client.armies.page import Armies
    from game.client.scenes.backdrop import Backdrop
    from game.client.scenes.mustering import Mustering
    from game.files.armies import Army

SHADE = 820


@stored
def _shade(height: int, scale: float) -> Sprite:
    pen = Pen()
    pen.rect(
        (0, 0, SHADE, 8),
        pen.ramp((0, 0), (SHADE, 0), (WELL, 0.96), (WELL, 0.94), (WELL, 0.86), (WELL, 0.36), (WELL, 0)),
    )
    strip = pen.sprite(scale, (0, 2, SHADE, 4)).image
    return Sprite(pygame.transform.scale(strip, (strip.width, height)), 0, 0)


class Title:
    def __init__(self, app: App) -> None:
        self.app, self.hud = app, app.hud
        self.page: Callable[[], object] | None = None
        self.backdrop: Backdrop | None = None
        self.mustering: Mustering | None = None
        self._opened: Page | None = None
        self._still: pygame.Surface | None = None
        self._editing, self._frames, self._shown_for = False, 0, 0.0
        self.unfinished = next(
            (seen for path in library.own_records()[:30] if (seen := glance(path)) and not seen.verdict), None
        )

    def back(self) -> Control:
        return Control(partial(setattr, self, "page", None), ("escape",))

    def _turn_to(self, page: Page) -> None:
        self.page, self._opened = page.show, page

    @property
    def _receiver(self) -> Callable[[Path], None] | None:
        """How the open page takes a dropped file, if it does."""
        return getattr(self._opened, "drop", None) if self._opened and self.page == self._opened.show else None

    @property
    def _at_work(self) -> bool:
        """Behind a page that is typed in, the battle stands still and leaves it the processor."""
        return self._receiver is not None and self._shown_for > 1

    @property
    def takes_scenarios(self) -> bool:
        return self._editing and self._receiver is not None

    def open_page(self, name: str) -> None:
        self._editing = name == "Editor"
        if name == "Battles":
            from game.client.scenes.battles import Battles

            self._turn_to(Battles(self.app, self.back()))
        elif name == "Skirmish":
            self.open_skirmish()
        elif name == "Armies":
            self.open_armies()
        elif name == "Muster":
            self._muster()
        elif name == "Editor":
            self._turn_to(import_module("game.client.editor.opening").Opening(self.app, self.back()))
        elif name == "Replays":
            from game.client.scenes.replays import Replays

            self._turn_to(Replays(self.app, self.back()))
        else:
            self.page = partial(preferences.show, self.app, self.back())

    def open_skirmish(self, *armies: "Army", back: Control | None = None) -> None:
        from game.client.scenes.skirmish import Skirmish

        self._turn_to(Skirmish(self.app, back or self.back(), armies))

    def open_armies(self) -> "Armies":
        from game.client.armies.page import Armies

        fight = partial(self.open_skirmish, back=Control(self.open_armies, ("escape",)))
        self._turn_to(page := Armies(self.app, self.back(), fight))
        return page

    def _muster(self) -> "Mustering":
        from game.client.scenes.mustering import Mustering

        self.mustering = self.mustering or Mustering(self.app, self.back())
        self._turn_to(self.mustering)
        return self.mustering

    def _drop(self, path: Path) -> None:
        from game.files.barracks import is_army_file

        if is_army_file(path) and not (self._receiver and self._opened is not self.mustering):
            self.open_armies()
        (self._receiver or self._muster().drop)(path)

    def _continue(self) -> None:
        if self.unfinished:
            routes.to_battle(self.app, load_record(self.unfinished.path))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._drop(Path(event.file))
        elif event.type == pygame.DROPTEXT and (not self._receiver or self._opened is self.mustering):
            self._muster().take(event.text)

    @property
    def resting(self) -> bool:
        """A page may be at work on its pictures, until long after it was opened."""
        still = self.backdrop is not None and (self._at_work or self.backdrop.resting)
        return still and (self.page is None or self.app.deserted)

    def update(self, seconds: float) -> None:
        self._frames += 1
        if self._frames == 2 and (records := library.bundled_records()):  # the menu is up by now
            from game.client.scenes.backdrop import Backdrop

            self.backdrop = Backdrop(self.app, records[0])
        elif self.backdrop and not self._at_work:
            self.backdrop.update(seconds)
            self._shown_for += seconds * self.backdrop.spectacle.stage.tiles.sharp

    def resize(self) -> None:
        if self.backdrop:
            self.backdrop.resize()

    def draw(self, screen: pygame.Surface) -> None:
        if self._at_work and self._still and self._still.size == screen.size:
            screen.blit(self._still)
        elif self.backdrop:
            self.backdrop.draw(screen)
            self._still = screen.copy() if self._at_work else None
        else:
            screen.fill(WELL)
        if self.page:
            self.page()
            return
        _shade(screen.height, self.hud.scale).draw(screen)
        self.hud.show("title", (90, self.hud.height / 2 - 420, 520, 840), None, self._paint, None)
        self.hud.modal = True

    def _paint(self, canvas: Canvas) -> None:
        canvas.text("Wartable", 0, 110, 112, TEXT, "name")
        canvas.fill((4, 136, 330, 1.5), GOLD)
        canvas.text("TABLETOP BATTLES, PLAYED BY THE BOOK", 4, 166, 16, GOLD, "bold", tracking=2)
        saved = self.unfinished
        entries = [
            ("Continue", "c", f"{saved.name}, {saved.when}" if saved else "No battle is under way", self._continue)
        ]
        for name, key, note in (
            ("Battles", "b", "Designed scenarios. Start here."),
            ("Skirmish", "s", "A generated field and two armies"),
            ("Armies", "a", "Build your own, and field it anywhere"),
            ("Muster", "m", "Paste your own stat blocks, and fight them"),
            ("Editor", "e", "Make the ground, the sides and the stakes"),
            ("Replays", "r", "Watch a battle again, or take one up"),
            ("Settings", "o", ""),
        ):
            entries.append((name, key, note, partial(self.open_page, name)))
        y = 200.0
        for name, key, note, press in [*entries, ("Quit", "q", "", self.app.quit)]:
            height, reason = 68 if note else 50, "No battle is under way" if name == "Continue" and not saved else None
            canvas.text(name, 46, y + 35, 32, FAINT if reason else TEXT, "name")
            canvas.runs([(note, FAINT if reason else MUTED, "body")], 47, y + 58, 16, 370)
            canvas.key(key, 20, y + 25, FAINT if reason else GOLD)
            canvas.control((0, y, 420, height), Control(press, (key,), reason=reason, name=name))
            y += height + 3
        canvas.text(f"Version {__version__}", 4, 830, 14, FAINT)
