"""What is told of a place: its ground, or the cut-away of the structure pointed at, clicked or stood in."""

import math
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.client.command.stories import building_at
from game.client.hud import card, cutaway, ground
from game.client.hud.canvas import Canvas, Control
from game.client.render import measuring
from game.engine.orders import notation
from game.engine.state import INCH, Place, Position

if TYPE_CHECKING:
    from game.client.scenes.watching import Watching

STRAY = 40  # how far the pointer may back away from the panel and still be on its way there
DWELL = 0.2  # seconds for which it must rest on a structure that it meets on the way, for that to be shown instead


class Inspecting:
    def __init__(self, scene: "Watching") -> None:
        self.scene = scene
        self._plan: tuple[object, cutaway.Plan | None] = None, None
        self._shown: Place | None = None
        self._area = pygame.FRect()
        self._gap = self._nearest = 0.0  # from the pointer to the panel: now, and the least on this journey
        self._closed_in = -DWELL  # when the pointer last came nearer
        self._context: object = None
        self._dismissed: object = None  # the selection whose own structure has been closed

    def close(self) -> None:
        self.scene.opened, self._shown, self._dismissed = None, None, self.scene.selection

    def _awaited(self, pointed: Place | None) -> Place | None:
        """What is shown, if the pointer is on its way to the panel or has arrived."""
        scene, area = self.scene, self._area
        x, y = (axis / scene.hud.scale for axis in scene.hud.pointer)
        gap = math.hypot(max(area.left - x, 0, x - area.right), max(area.top - y, 0, y - area.bottom))
        if gap != self._gap:
            self._closed_in = scene.app.now if gap < self._gap else -DWELL
        self._gap, self._nearest = gap, gap if pointed == self._shown else min(gap, self._nearest)
        if pointed:
            coming = pointed != self._shown and scene.app.now - self._closed_in < DWELL
        else:
            coming = gap <= self._nearest + STRAY
        if coming and self._shown and (scene.selection or scene.opened or not gap):
            return self._shown
        self._nearest = gap
        return None

    def draw(self, left: float, top: float, margin: float) -> bool:
        """Returns whether there is anything to show."""
        scene, world, meant = self.scene, self.scene.world, self.scene.meant
        if self._context != (context := (tuple(scene.selection), scene.opened)):
            self._context, self._shown = context, None
        self._dismissed = self._dismissed if self._dismissed == scene.selection else None
        held = world.find(scene.selection[0], Position) if scene.selection and not self._dismissed else None
        pointed = meant[0] if meant and scene.pointed else None
        awaited, kept = self._awaited(pointed), (scene.opened, held.at if held else None)
        places = (at for at in (awaited, pointed, *kept) if at and building_at(scene.rules, world, at))
        place = self._shown = next(places, None)
        if place is None:
            return False
        if self._plan[0] != (place, scene.version) or (plan := self._plan[1]) is None:
            plan = cutaway.plan(scene.rules, world, place)
            self._plan = (place, scene.version), plan
        y = min(top, scene.hud.height - 2 * margin - card.SIZE[1] - plan.height)
        self._area = pygame.FRect(area := (left, y, cutaway.WIDTH, plan.height))
        lit = meant[1] if meant and meant[0] == place else (held and held.at == place and held.story) or None
        close = Control(self.close, ("escape",), name="Close") if place in kept else None
        paint = partial(self._paint, plan=plan, lit=lit, close=close)
        state = place, lit, bool(close), scene.version, scene.choosing
        scene.hud.show("cutaway", area, state, paint, solid=bool(close or awaited))
        return True

    def draw_ground(self, left: float, top: float, place: Place) -> None:
        scene, where = self.scene, notation(place)
        if scene.stage.field.kind == "table":
            where = ",".join(str(round(axis / INCH)) for axis in measuring.pin_under(scene.camera, scene.hud.pointer))
        ground.show(scene.hud, (left, top), scene.rules.ground(scene.world, place), where)

    def _paint(self, canvas: Canvas, plan: cutaway.Plan, lit: int | None, close: Control | None) -> None:
        scene = self.scene
        cutaway.paint(canvas, scene.world, plan, lit, scene.offers(plan.place), scene.pick, close)
