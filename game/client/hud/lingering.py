"""Keeps a panel that follows the pointer's aim on the screen while the pointer travels to it."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from game.client.art.pen import Box
from game.client.hud.canvas import Canvas
from game.client.hud.hud import Hud

PATIENCE = 0.3  # seconds for which the pointer may stop on its way
STRAY = 30  # and how far it may back away
State = tuple[object, ...]
Paint = Callable[[Canvas], None]


class Lingering:
    def __init__(self, hud: Hud, name: str, edge: str) -> None:
        self.hud, self.name, self.edge = hud, name, edge
        self.fresh = False  # what it shows is being aimed at now
        self._last: tuple[Box, State, Paint, object] | None = None
        self._nearest = self._since = 0.0

    def _gap(self, area: Box) -> float:
        box, (x, y) = pygame.FRect(area), (axis / self.hud.scale for axis in self.hud.pointer)
        return math.hypot(max(box.left - x, 0, x - box.right), max(box.top - y, 0, y - box.bottom))

    def show(self, area: Box, state: State, paint: Paint, context: object, now: float) -> None:
        """It takes no input yet, since what is aimed at may lie under it. It lingers only in the same `context`."""
        self.fresh, self._nearest, self._since = True, self._gap(area), now
        self._last = (area, state, paint, context) if self._nearest else None
        self.hud.show(
            self.name, area, (*state, False), partial(_without_controls, paint), self.edge, solid=False, late=True
        )

    def linger(self, context: object, now: float) -> None:
        """For a frame in which nothing is aimed at."""
        self.fresh = False
        if self._last is None:
            return
        area, state, paint, shown_in = self._last
        if (gap := self._gap(area)) < self._nearest or not gap:
            self._nearest, self._since = gap, now
        if shown_in == context and gap <= self._nearest + STRAY and now - self._since < PATIENCE:
            self.hud.show(self.name, area, (*state, True), paint, self.edge)
        else:
            self._last = None


def _without_controls(paint: Paint, canvas: Canvas) -> None:
    paint(canvas)
    canvas.controls.clear()
