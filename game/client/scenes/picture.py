"""A small picture of a battlefield, for the title screen's pages."""

import pygame

from game.client.render.painter import Painter
from game.client.render.stage import Stage
from game.engine.battle import Battle

SLICE = 0.012


class Picture:
    """It is painted over a few frames, so that the page never waits for it."""

    def __init__(self, battle: Battle, size: tuple[int, int]) -> None:
        self.surface, self.done = pygame.Surface(size).convert(), False
        self.stage = Stage(battle.rules, battle.view(None), size, size[1] / 1080, grid=False)
        self.stage.camera.fill_with_map()
        self.stage.tiles.draw_overview(
            self.surface, self.surface.get_rect(topleft=self.stage.camera.corner), self.stage.camera.zoom
        )

    def work(self) -> None:
        if not self.done:
            self.stage.tiles.work(SLICE, look_ahead=False)
            if self.stage.tiles.sharp:
                painter, self.done = Painter(self.stage), True
                painter.plates = False
                self.stage.tiles.draw(self.surface)
                painter.draw_live(self.surface, 0)
                painter.draw_marks(self.surface, 0)
