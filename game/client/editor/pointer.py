"""Where on the map the tools act: under the mouse, or at a cursor that the arrow keys move."""

from typing import NamedTuple

import pygame

from game.client.art.geometry import Point
from game.client.editor.desk import Desk
from game.client.render.formations import flat_of, pin_at
from game.client.scenes.steering import SHIFT
from game.engine.state import INCH, Pin, Place

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
FIRST_REPEAT, REPEAT = 0.3, 0.06


class At(NamedTuple):
    pixel: Point
    place: Place  # of the ground; it may be off the map
    pin: Pin  # on an open table


class Pointer:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._again = 0.0

    def at(self) -> At:
        camera = self.desk.camera
        point = self.desk.cursor or camera.under(self.desk.hud.pointer)
        return At(camera.on_screen(point), camera.place_at(point), pin_at(point))

    @property
    def on_field(self) -> bool:
        hud = self.desk.hud
        return not self.desk.pages and bool(
            self.desk.cursor or (self.desk.app.pointing and not hud.covers(hud.pointer))
        )

    def begin(self) -> None:
        """The cursor starts from the mouse, or else from the middle of the view."""
        if self.desk.cursor is None:
            desk = self.desk
            place = self.at().place if self.on_field else desk.camera.place_at(desk.camera.centre)
            self.desk.cursor = desk.stage.point(desk.within(place))

    def step(self, key: int, fine: bool, wait: float = FIRST_REPEAT) -> None:
        """By a place; or, if `fine`, by an inch, and with Shift by a quarter of one."""
        self.begin()
        desk, (dx, dy), at = self.desk, ARROWS[key], self.at()
        if fine and desk.field.kind == "table":
            stride = INCH // 4 if desk.app.holding(*SHIFT) else INCH
            point = flat_of((at.pin[0] + dx * stride, at.pin[1] + dy * stride))
            self.desk.cursor = point if desk.camera.place_at(point) in desk.field else self.desk.cursor
        else:
            self.desk.cursor = desk.stage.point(desk.within((at.place[0] + dx, at.place[1] + dy)))
        self._again = desk.app.now + wait
        if self.desk.cursor:
            desk.camera.reveal(self.desk.cursor)

    def update(self, fine: bool) -> None:
        if self.desk.cursor and self.desk.app.now > self._again and not self.desk.hud.modal:
            for key in ARROWS.keys() & self.desk.app.held:
                self.step(key, fine, REPEAT)
