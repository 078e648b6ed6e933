"""Watching a saved battle. It folds the record's changes, and runs no rule."""

from functools import partial

import pygame

from game.client.app import App
from game.client.art.palette import GOLD, MUTED, RULE, TEXT, WELL
from game.client.hud import dialogs, log, result
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import preferences, routes
from game.client.scenes.watching import GAP, SPEEDS, Watching
from game.engine.events import RoundBegan
from game.files.records import Record

HEIGHT = 112


class Replay(Watching):
    def __init__(self, app: App, record: Record, step: int = 0, playing: bool = True) -> None:
        super().__init__(app, record, None, step)
        self.last = len(self.battle.steps) - 1
        self.rounds = {
            index: event.round
            for index, each in enumerate(self.battle.steps)
            for event in each.events
            if isinstance(event, RoundBegan)
        }
        self.director.until = None if playing else step
        self._wanted: int | None = None

    @property
    def playing(self) -> bool:
        return self.director.until is None

    def toggle(self) -> None:
        if self.playing:
            self.director.until = self.director.shown
            return
        if self.director.shown == self.last:
            self.director.jump(0)
        self.director.until = None

    def step(self, by: int) -> None:
        director = self.director
        director.until = director.shown
        director.skip()
        director.until = max(0, min(self.last, director.shown + by))
        if by < 0:
            director.jump(director.until)

    def seek(self, across: float, down: float) -> None:
        self._wanted = round(across * self.last)

    def open_menu(self) -> None:
        settings = partial(preferences.show, self.app, self.closing("escape", "return"))
        buttons = (
            ("Resume", self.closing("escape")),
            (
                "Result",
                Control(
                    partial(self.open, self._result),
                    ("r",),
                    reason=None if self.battle.winner else "The battle is not over",
                ),
            ),
            ("Settings", Control(partial(self.open, settings), ("s",))),
            ("Title screen", Control(partial(routes.to_title, self.app), ("m",))),
            ("Quit", Control(self.app.quit, ("q",))),
        )
        self.open(partial(dialogs.menu, self.hud, "Replay", buttons))

    def _result(self) -> None:
        buttons = (
            ("Title screen", Control(partial(routes.to_title, self.app), ("return",))),
            ("See the field", self.closing("escape")),
        )
        result.show(self.hud, self.battle, None, buttons)

    def update(self, seconds: float) -> None:
        director = self.director
        if self._wanted is not None:
            if self._wanted != director.shown or not director.still:
                director.jump(self._wanted)
            director.until, self._wanted = director.shown, None
        super().update(seconds)
        if self.playing and director.still:
            director.until = self.last
            if self.battle.winner:
                self.open(self._result)

    def draw_controls(self, screen: pygame.Surface) -> None:
        x, y, _, _ = self.middle_area(0, HEIGHT)
        area = x, y, self.hud.width - x - log.WIDTH - 2 * GAP, HEIGHT
        self.hud.show("timeline", area, (self.director.shown, self.playing, self.app.settings.speed), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        shown, track = self.director.shown, canvas.width - 48

        def along(step: int) -> float:
            return 24 + track * step / max(1, self.last)

        canvas.slab((24, 32, track, 8), WELL, 4, RULE)
        canvas.fill((25, 33, along(shown) - 25, 6), GOLD)
        labelled = -100.0
        for step, number in self.rounds.items():
            canvas.fill((along(step), 28, 1, 16), MUTED)
            if along(step) - labelled > 22:
                labelled = along(step)
                canvas.text(str(number), labelled, 23, 13, MUTED, align=0.5)
        canvas.slab((along(shown) - 5, 25, 10, 22), TEXT, 4, WELL)
        canvas.control((24, 12, track, 42), Control(drag=self.seek, name="Timeline"))
        canvas.button(
            (24, 60, 56, 40), "", Control(partial(self.step, -1), (",",), name="Step back"), glyph="step-back"
        )
        canvas.button(
            (90, 60, 130, 40),
            "Pause" if self.playing else "Play",
            Control(self.toggle, ("space",)),
            primary=True,
            glyph="pause" if self.playing else "play",
        )
        canvas.button((230, 60, 56, 40), "", Control(partial(self.step, 1), (".",), name="Step on"), glyph="step-on")
        canvas.text(f"Step {shown:,} of {self.last:,}", 304, 86, 17, MUTED)
        speeds = [
            (
                f"{speed}×",
                Control(partial(self.app.change, speed=speed), (str(speed),)),
                speed == self.app.settings.speed,
            )
            for speed in SPEEDS
        ]
        canvas.choices((canvas.width - 24 - 190, 60, 190, 40), speeds)
