"""The screen that follows an unexpected error."""

import sys

import pygame

from game.client.app import App
from game.client.art.palette import WELL
from game.client.hud import dialogs
from game.client.hud.canvas import Control
from game.client.scenes import routes
from game.files import mishaps


class Mishap:
    def __init__(self, app: App, told: str) -> None:
        self.app, self.told = app, told

    def handle(self, event: pygame.Event) -> None:
        pass

    def update(self, seconds: float) -> None:
        pass

    def resize(self) -> None:
        pass

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill(WELL)
        exit_name, leave = routes.way_out(self.app)
        buttons = (exit_name, Control(leave, ("return",))), ("Quit", Control(self.app.quit, ("q",)))
        dialogs.message(self.app.hud, "Something went wrong", self.told.replace("\n", "\n\n", 2), buttons)


def recover(app: App, error: Exception) -> None:
    """Leaves the scene that failed. An error on the way out of this screen goes on up, to end the game."""
    if isinstance(app.scene, Mishap):
        raise error
    told = mishaps.note(error, getattr(app.scene, "record", None))
    print(told, file=sys.stderr)
    app.stop_thinker()
    app.messages.clear()
    app.hud.release()
    app.scene = Mishap(app, told)
