"""What a battle's screen knows of learning: it opens the rules, and shows tips and the coach."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.client.scenes import guide

if TYPE_CHECKING:
    from game.client.scenes.play import Play
    from game.client.scenes.watching import Watching


class Tutor:
    def __init__(self, scene: "Watching") -> None:
        self.scene = scene

    def attend(self, scene: "Play") -> None:
        """A battle is about to be played."""

    def help(self) -> None:
        scene = self.scene
        scene.open(partial(guide.show, scene.hud, scene.rules, scene.world, scene.closing("escape", "return", "f1")))

    def draw(self, screen: pygame.Surface) -> None:
        """Over the other panels, and then the dialog that is open."""
        if self.scene.dialog:
            self.scene.dialog()
