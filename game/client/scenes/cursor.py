"""The pointer, moved by keys: Shift and the arrows step it from place to place, and Enter clicks."""

import math
from typing import TYPE_CHECKING

import pygame

from game.client.art.geometry import RADIUS, SQUASH, Point
from game.client.art.icons import icon
from game.client.art.palette import GOLD

if TYPE_CHECKING:
    from game.client.scenes.watching import Watching

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
LEANS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.07
TABLE_STEP, LEAN = 0.25, 0.55  # of a square; and from a place's middle, of its radius


def leaning(middle: Point, bearing: float | None) -> Point:
    """The flat point of a place that chooses a facing."""
    out, angle = LEAN * RADIUS * (bearing is not None), math.radians(bearing or 0)
    return middle[0] + out * math.sin(angle), middle[1] - out * SQUASH * math.cos(angle)


class Cursor:
    def __init__(self, scene: "Watching") -> None:
        self.scene = scene
        self.at: Point | None = None  # on the field, while the keys have it
        self._lean: int | None = None  # toward which corner or side of its place, which chooses a facing
        self._held: tuple[int, float] | None = None  # an arrow, and when it repeats

    def handle(self, event: pygame.Event) -> bool:
        scene = self.scene
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.at = None
        if event.type != pygame.KEYDOWN or scene.hud.modal:
            return False
        if event.key in ARROWS and event.mod & pygame.KMOD_SHIFT:
            self._step(event.key, REPEAT_AFTER)
        elif event.key in LEANS and self.at:
            ways = 6 if scene.stage.field.kind == "hex" else 4
            self._lean = 0 if self._lean is None else (self._lean + LEANS[event.key] * 360 // ways) % 360
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self.at:
            scene.click(1)
        else:
            return False
        scene.hud.outdated = True
        self.update()
        return True

    def rest_on(self, point: Point | None) -> None:
        """Follows the selection, if the keys have the pointer."""
        if self.at and point:
            self.at, self._lean = point, None

    def _step(self, key: int, wait: float) -> None:
        scene, stage, (dx, dy) = self.scene, self.scene.stage, ARROWS[key]
        self._held, self._lean = (key, scene.app.now + wait), None
        if self.at is None:
            chosen = stage.centre_of(scene.selection[0]) if scene.selection else None
            self.at = chosen or stage.point(self._within(scene.camera.place_at(scene.camera.centre)))
        if stage.field.kind == "table":
            (x, y), (u, v) = stage.point((0, 0)), stage.point((1, 1))
            ahead = self.at[0] + dx * (u - x) * TABLE_STEP, self.at[1] + dy * (v - y) * TABLE_STEP
            self.at = ahead if scene.camera.place_at(ahead) in stage.field else self.at
        else:
            column, row = scene.camera.place_at(self.at)
            self.at = stage.point(self._within((column + dx, row + dy)))
        scene.camera.reveal(self.at)

    def _within(self, place: tuple[int, int]) -> tuple[int, int]:
        field = self.scene.stage.field
        return max(0, min(field.width - 1, place[0])), max(0, min(field.height - 1, place[1]))

    def update(self) -> None:
        scene, app = self.scene, self.scene.app
        if self._held and not app.holding(self._held[0]):
            self._held = None
        elif self._held and app.now >= self._held[1]:
            self._step(self._held[0], REPEAT_EVERY)
        if self.at and not scene.hud.modal:
            scene.hud.pointer, app.pointing = scene.camera.on_screen(leaning(self.at, self._lean)), True

    def draw(self, screen: pygame.Surface) -> None:
        if self.at:
            icon("steer", GOLD, 1.3 * self.scene.hud.scale).draw(screen, *self.scene.hud.pointer)
