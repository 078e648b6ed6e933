"""Whose knowledge the screen shows: the commander's, the players' if it is pinned, or all while someone peeks."""

from typing import TYPE_CHECKING

import pygame

from game.client.art.geometry import Point
from game.client.hud import keys
from game.engine.secrets import AppearsAs, SeenBy
from game.engine.state import Piece, hostile, name_of
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.scenes.play import Play

PEEK = "f4"


class Screen:
    def __init__(self, scene: "Play") -> None:
        self.scene = scene
        self.latched = False  # peeking was turned on by its button
        self._looked_at: Point | None = None  # before the peek

    @property
    def pinned(self) -> Entity | None:
        return self.scene.record.seating.pinned

    @property
    def may_peek(self) -> bool:
        return bool(self.pinned) or self.scene.master.overruling.on

    @property
    def peeking(self) -> bool:
        return self.may_peek and (self.latched or self.scene.app.holding(pygame.key.key_code(PEEK)))

    @property
    def behind_the_screen(self) -> bool:
        """Whether the game master is running the players' enemy, and they are watching."""
        side, pinned = self.scene.commander, self.pinned
        return bool(side and pinned and hostile(self.scene.battle.world, side, pinned)) and not self.peeking

    def toggle(self) -> None:
        self.latched = not self.latched

    def discreet(self, text: str) -> str:
        """The text, unless it names a piece that the screen is not to give away."""
        world, seen = self.scene.battle.world, self.scene.world
        secrets = {*world.table(SeenBy), *world.table(AppearsAs)}
        unseen = (piece for piece in secrets if world.find(piece, Piece) != seen.find(piece, Piece))
        if any(name_of(world, piece) in text or f'"{piece}"' in text for piece in unseen):
            return (
                f"That cannot be done. Hold {keys.key_name(PEEK)} to peek." if self.may_peek else "That cannot be done."
            )
        return text

    def update(self) -> None:
        """After a peek the camera goes back, since where it looks would tell."""
        scene, director = self.scene, self.scene.director
        self.latched &= self.may_peek
        viewer = None if self.peeking else self.pinned or scene.commander
        if viewer == director.viewer:
            return
        if self.peeking:
            self._looked_at = scene.camera.centre
        elif self._looked_at and self.pinned:
            scene.camera.jump(self._looked_at)
        director.viewer, self._looked_at = viewer, self._looked_at if self.peeking else None
        director.jump(director.shown, keep_litter=not self.pinned or self.peeking)
        scene.hud.notify("")
