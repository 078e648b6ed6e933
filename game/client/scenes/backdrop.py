"""The battle that plays behind the title."""

from pathlib import Path

import pygame

from game.client.app import App
from game.client.art.geometry import between
from game.client.art.palette import WELL
from game.client.scenes.spectacle import Spectacle
from game.engine.events import Acted
from game.files.records import load_record

FADE_SECONDS, REST_SECONDS, DRIFT_RATE = 0.7, 3.0, 0.5
MENU_SHARE = 0.13  # how far right of centre the fighting is kept, as a share of the screen


class Backdrop:
    def __init__(self, app: App, path: Path) -> None:
        self.app, battle = app, load_record(path).battle
        blows = (
            index
            for index, step in enumerate(battle.steps)
            for event in step.events
            if isinstance(event, Acted) and event.target
        )
        self.start = max(0, next(blows, 1) - 1)
        self.spectacle = Spectacle(app, battle, None, self.start)
        self.spectacle.director.follows = lambda step: False
        self.spectacle.painter.plates, self.spectacle.director.hushed = False, True
        self._age = self._rested = 0.0
        self._focus = self._centre_of_action() or self.spectacle.camera.centre
        self._drift(1)

    def _centre_of_action(self) -> tuple[float, float] | None:
        director, stage = self.spectacle.director, self.spectacle.stage
        coming = (
            event for step in director.battle.steps[director.shown + 1 : director.shown + 12] for event in step.events
        )
        points = [
            stage.actors[event.piece].at for event in coming if isinstance(event, Acted) and event.piece in stage.actors
        ]
        return (sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)) if points else None

    def _drift(self, share: float) -> None:
        camera = self.spectacle.camera
        self._focus = self._centre_of_action() or self._focus
        goal = self._focus[0] - MENU_SHARE * camera.size[0] / camera.zoom, self._focus[1] - 30
        camera.jump(between(camera.centre, goal, share))

    @property
    def _halted(self) -> bool:
        return self.app.settings.reduced_motion or self.app.deserted

    @property
    def resting(self) -> bool:
        return self._halted and self._age > FADE_SECONDS and self.spectacle.still

    def update(self, seconds: float) -> None:
        spectacle = self.spectacle
        if not self._age and not spectacle.stage.tiles.sharp:
            spectacle.stage.tiles.work(0.014, look_ahead=False)
            return
        self._age += seconds
        spectacle.director.until = spectacle.director.shown if self._halted else None
        if self._halted:
            spectacle.update(seconds)
            return
        self._rested = self._rested + seconds if spectacle.director.still else 0
        if self._rested > REST_SECONDS:
            spectacle.director.jump(self.start)
            self._age = seconds
        self._drift(min(1.0, seconds * DRIFT_RATE))
        spectacle.update(seconds / self.app.settings.speed)

    def resize(self) -> None:
        self.spectacle.resize()

    def draw(self, screen: pygame.Surface) -> None:
        if not self._age:
            screen.fill(WELL)
            return
        self.spectacle.draw_ground(screen)
        self.spectacle.draw_sky(screen)
        if self._age < FADE_SECONDS:
            veil = pygame.Surface(screen.size)
            veil.fill(WELL)
            veil.set_alpha(round(255 * (1 - self._age / FADE_SECONDS)))
            screen.blit(veil)
