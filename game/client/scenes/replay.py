"""Watching a saved battle. It folds the record's changes, and runs no rule."""

from collections.abc import Iterable
from functools import partial

from game.client import spare
from game.client.app import App
from game.client.hud import card, dialogs
from game.client.hud.canvas import Control
from game.client.hud.timeline import Timeline
from game.client.scenes import aftermath, preferences, replay_panel, reporting, routes
from game.client.scenes.rehearsal import Rehearsal
from game.client.scenes.reports import GAP
from game.client.scenes.takeover import Takeover
from game.client.scenes.watching import Watching
from game.engine.state import Gone, Outcome, Position
from game.engine.world import GAME, Entity
from game.files.records import Record
from game.study.chronicle import Chronicle, Moment


class Replay(Watching):
    def __init__(self, app: App, record: Record, step: int = 0, playing: bool = True) -> None:
        own = record.seating.pinned or next(iter(record.seating.humans), None)
        super().__init__(app, record, own if playing and not record.battle.winner else None, step)
        self.last = len(self.battle.steps) - 1
        self.director.until = None if playing else step
        self._timelines: dict[Entity | None, Timeline] = {}
        self._wanted: int | None = None
        self.rehearsal = Rehearsal(self.spectacle)

    @property
    def playing(self) -> bool:
        return self.director.until is None

    @property
    def timeline(self) -> Timeline:
        if (viewer := self.director.viewer) not in self._timelines:
            self._timelines[viewer] = Timeline(Chronicle.of(self.battle, viewer), self.seek, self.relive)
        return self._timelines[viewer]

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

    def seek(self, step: int) -> None:
        """Takes effect at the next update, so that a quick drag costs one seek a frame."""
        self._wanted = step

    def leap(self, by: int, stops: Iterable[int]) -> None:
        """To the nearest of some steps, forward or back."""
        now = self.director.shown if self._wanted is None else self._wanted
        ahead = [step for step in (0, *stops, self.last) if (step - now) * by > 0]
        self.seek(min(ahead, key=lambda step: abs(step - now), default=now))

    def leap_to_mark(self, by: int) -> None:
        timeline = self.timeline
        horizon, chronicle = timeline.horizon(self.director.shown), timeline.chronicle
        self.leap(by, [*chronicle.rounds, *(each.step for each in chronicle.moments if each.step <= horizon)])

    def relive(self, moment: Moment) -> None:
        """Looks at where something happened, and shows it happen."""
        self._wanted = None
        self.director.jump(max(0, moment.step - 1))
        self.director.until = moment.step
        piece = getattr(moment.event, "piece", "")
        if (where := self.world.find(piece, Position) or self.world.find(piece, Gone)) and where.at:
            self.camera.reveal(self.stage.point(where.at))

    def watch_as(self, viewer: Entity | None) -> None:
        self.director.viewer, self.selection, self.log.back = viewer, [], 0
        self.director.jump(self.director.shown)

    @property
    def why_no_takeover(self) -> str | None:
        over = self.world.has(GAME, Outcome)
        return "The battle is over by now: go back a little" if over else None

    def take_over(self) -> None:
        self.seek(self.director.shown)
        self.open(Takeover(self.app, self.record, self.director.shown, self.director.viewer, self.closing("escape")))

    def report(self) -> None:
        self.open(reporting.Reporting(self.app, self.record, self.director.viewer, partial(self.open, None)))

    def open_menu(self) -> None:
        settings = partial(preferences.show, self.app, self.closing("escape", "return"))
        exit_name, leave = routes.way_out(self.app)
        buttons = (
            ("Resume", self.closing("escape")),
            ("Result", Control(partial(self.open, partial(aftermath.show, self, False)), ("r",)))
            if self.battle.winner
            else ("Play on from the end", Control(partial(routes.to_battle, self.app, self.record), ("c",))),
            ("Settings", Control(partial(self.open, settings), ("s",))),
            (exit_name, Control(leave, ("m",))),
            ("Quit", Control(self.app.quit, ("q",))),
        )
        self.open(partial(dialogs.menu, self.hud, "Replay", buttons))

    def update(self, seconds: float) -> None:
        director = self.director
        if self._wanted is not None:
            if self._wanted != director.shown or not director.still:
                director.jump(self._wanted)
            director.until, self._wanted, self.log.back = director.shown, None, 0
        elif seconds:
            spare.later(self.rehearsal.work)
        super().update(seconds)
        if self.playing and director.still and not self.dialog:
            director.until = self.last
            if self.battle.winner:
                self.open(partial(aftermath.show, self, False))

    @property
    def awaits_input(self) -> bool:
        return not self.playing and (self.rehearsal.done or self.camera.far or self.stage.field.kind != self.rules.grid)

    def card_corner(self) -> tuple[float, float]:
        """Over the timeline, and clear of any cut-away."""
        y, section = self.hud.height - GAP - replay_panel.HEIGHT - 10 - card.SIZE[1], self.hud.area_of("cutaway")
        return section.right + GAP if section and section.bottom > y - 8 else GAP, y

    def draw_controls(self) -> None:
        replay_panel.draw(self)
