"""The real window: borderless at the desktop's size, or resizable."""

import os

import pygame

from game.client.art.icons import icon
from game.client.art.palette import GOLD, PANEL
from game.client.art.pen import Pen, combined
from game.engine.errors import BadInput

SMALLEST, USUAL = (960, 540), (1600, 900)
NO_SCREEN = (
    "there is no display to open a window on; `wartable run` plays without one, "
    "and `wartable show --png` draws the screen to a file"
)


class Window:
    def __init__(self, full_screen: bool, size: tuple[int, int] | None = None) -> None:
        try:
            pygame.display.init()
        except pygame.error as error:
            raise BadInput(f"{NO_SCREEN} ({error})") from error
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise BadInput(NO_SCREEN)
        pygame.font.init()
        desktop = pygame.display.get_desktop_sizes()[0]
        self._windowed = size or (min(USUAL[0], desktop[0]), min(USUAL[1], desktop[1]))
        self._window = pygame.Window(
            "Wartable", desktop if full_screen else self._windowed, resizable=True, fullscreen_desktop=full_screen
        )
        self._window.minimum_size = min(SMALLEST[0], self._windowed[0]), min(SMALLEST[1], self._windowed[1])
        self.full_screen = full_screen
        self._window.get_surface()  # sprites take their pixel format from it
        self._window.set_icon(_emblem())

    @property
    def screen(self) -> pygame.Surface:
        return self._window.get_surface()

    def set_full_screen(self, full: bool) -> None:
        if full and not self.full_screen:
            self._windowed = self._window.size
            self._window.set_fullscreen(desktop=True)
        elif self.full_screen and not full:
            self._window.set_windowed()
            self._window.size = self._windowed
        self.full_screen = full

    def flip(self) -> None:
        self._window.flip()

    def close(self) -> None:
        self._window.destroy()


def _emblem() -> pygame.Surface:
    pen = Pen()
    pen.path("M-26 -28h52v30q0 22 -26 29q-26 -7 -26 -29z", PANEL, GOLD, 3)
    return combined([(pen.sprite(1, (-32, -32, 32, 32)), 0, 0), (icon("blade", GOLD, 1.9), 0, -2)]).image
