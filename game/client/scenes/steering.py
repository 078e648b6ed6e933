"""Moves the camera: by dragging, keys, the screen's edge and the wheel."""

import math
from typing import Protocol

import pygame

from game.client.app import App
from game.client.art.geometry import Point
from game.client.render.camera import Camera

PAN_SPEED = 1100  # pixels a second on a 1080-line screen
EDGE, DRAG_START = 3, 7
WAYS = {
    (-1, 0): (pygame.K_LEFT, pygame.K_a),
    (1, 0): (pygame.K_RIGHT, pygame.K_d),
    (0, -1): (pygame.K_UP, pygame.K_w),
    (0, 1): (pygame.K_DOWN, pygame.K_s),
}
ZOOM_KEYS = {pygame.K_EQUALS: 1, pygame.K_PLUS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}
SHIFT, CONTROL = (pygame.K_LSHIFT, pygame.K_RSHIFT), (pygame.K_LCTRL, pygame.K_RCTRL, pygame.K_LMETA, pygame.K_RMETA)


class Shown(Protocol):
    app: App
    camera: Camera


class Steering:
    def __init__(self, spectacle: Shown, arrows: bool = True) -> None:
        self._ways = {way: keys[not arrows :] for way, keys in WAYS.items()}
        self.app, self.camera = spectacle.app, spectacle.camera
        self.pressed: tuple[int, Point] | None = None  # the button that is down, and where it went down
        self.dragging = self.boxing = False
        self.last_used = -math.inf
        self._last: Point = 0, 0

    def handle(self, event: pygame.Event) -> int | None:
        """Returns the button, if the event ends a click and not a drag."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3:
            self.pressed, self.dragging, self._last = (event.button, event.pos), False, event.pos
            self.boxing = event.button == 1 and self.app.holding(*SHIFT)
        elif event.type == pygame.MOUSEMOTION and self.pressed:
            self.dragging |= math.dist(event.pos, self.pressed[1]) > DRAG_START * self.app.hud.scale
            if self.dragging and not self.boxing:
                self._pan(self._last[0] - event.pos[0], self._last[1] - event.pos[1])
                self._last = event.pos
        elif event.type == pygame.MOUSEBUTTONUP and self.pressed and event.button == self.pressed[0]:
            clicked, self.pressed, self.dragging = not self.dragging, None, False
            return int(event.button) if clicked else None
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.pressed, self.dragging = None, False
        elif event.type == pygame.MOUSEWHEEL and event.y:
            self._zoom(1 if event.y > 0 else -1, self.app.hud.pointer)
        elif event.type == pygame.KEYDOWN and event.key in ZOOM_KEYS and not self.app.hud.modal:
            self._zoom(ZOOM_KEYS[event.key], (self.app.size[0] / 2, self.app.size[1] / 2))
        return None

    @property
    def box(self) -> pygame.Rect | None:
        """The pixels being dragged over with Shift."""
        if not (self.pressed and self.dragging and self.boxing):
            return None
        (x, y), (u, v) = self.pressed[1], self.app.hud.pointer
        return pygame.Rect(min(x, u), min(y, v), abs(x - u), abs(y - v))

    def _zoom(self, steps: int, pixel: Point) -> None:
        self.camera.zoom_by(steps, pixel)

    def _pan(self, dx: float, dy: float) -> None:
        self.camera.pan(dx, dy)
        self.last_used = self.app.now

    def update(self, seconds: float) -> None:
        app = self.app
        if app.hud.modal or app.holding(*CONTROL):
            return
        ways = [way for way, keys in self._ways.items() if app.holding(*keys)]
        if app.settings.edge_pan and app.pointing and not self.pressed:
            x, y = app.hud.pointer
            ways.append(((x >= app.size[0] - EDGE) - (x < EDGE), (y >= app.size[1] - EDGE) - (y < EDGE)))
        dx, dy = (max(-1, min(1, sum(way[axis] for way in ways))) for axis in (0, 1))
        if dx or dy:
            self._pan(dx * PAN_SPEED * app.hud.scale * seconds, dy * PAN_SPEED * app.hud.scale * seconds)
