"""A battle on the field with no panels: its stage, painter and director together."""

import math
from collections.abc import Callable

import pygame

from game.board.field import board
from game.client.animation.director import Director
from game.client.animation.particles import middle
from game.client.app import App
from game.client.art.effects import vignette
from game.client.render.painter import Painter
from game.client.render.stage import Stage
from game.engine.battle import Battle
from game.engine.rulebook import Rulebook
from game.engine.state import Side, fielded, place_of, round_of
from game.engine.view import view
from game.engine.world import Entity, World

LEGIBLE = 0.6  # the share of the natural zoom at which figures can still be made out
AT_ONCE = 10  # seconds: enough to end any glide, zoom or shake
HEADROOM = 90  # over a garrison, for its flags


class Spectacle:
    def __init__(self, app: App, battle: Battle, viewer: Entity | None, step: int) -> None:
        self.app = app
        self.stage = self._new_stage(battle.rules, view(battle.world_at(step), viewer))
        self.camera, self.painter = self.stage.camera, Painter(self.stage)
        self.director = Director(battle, self.stage, viewer, step)
        self.director.restage, self.director.listener = self._restage, app.speaker
        self.on_restage: Callable[[], None] = lambda: None
        self._waiting: Painter | None = None  # the battle's own board, while another is the active one

    def _new_stage(self, rules: Rulebook, world: World) -> Stage:
        return Stage(rules, world, self.app.size, self.app.hud.scale, self.app.settings.grid)

    def _restage(self, world: World) -> Stage:
        """The battle's own board is kept as it was left. Any other is set afresh."""
        old, kind = self.painter, board(world).kind
        kept = self._waiting if kind == self.stage.rules.grid else None
        self._waiting = old if self.stage.field.kind == self.stage.rules.grid else None
        old.stage.tiles.shelve()
        self.painter = kept or Painter(self._new_stage(self.stage.rules, world))
        self.stage, self.painter.plates = self.painter.stage, old.plates
        self.camera = self.stage.camera
        self.resize()
        if kept is None:
            self.frame_armies(None)
        self.on_restage()
        return self.stage

    def frame_armies(self, side: Entity | None) -> None:
        """Takes in every army if the figures can still be made out, and otherwise this side's."""
        stage, camera, world = self.stage, self.camera, self.stage.world
        if stage.field.kind != stage.rules.grid:  # a clash is seen whole
            camera.frame([stage.point(place) for place in stage.field], furthest=camera.natural * 0.7)
            return
        everyone = [actor.at for actor in stage.actors.values()]
        roofs = [(actor.feet[0], actor.feet[1] - HEADROOM) for actor in stage.actors.values() if actor.story]
        own = [stage.point(place_of(world, unit)) for unit in fielded(world, side)] if side else everyone
        if side and round_of(world) == 0:
            aimed = [
                order.target for each in stage.rules.side_actions(world) for order in stage.rules.options(world, each)
            ]
            places = [place_of(world, target) for target in aimed if target] or world.get(side, Side).zone
            own = [stage.point(place) for place in places]
        goals = [
            stage.point(at)
            for name, region in stage.regions.items()
            if name.startswith("objective")
            for at in region.places
        ]
        others = [point for point in everyone if point not in own]
        nearest = sorted(others, key=lambda point: math.dist(point, own[0]))[:3] if own else []
        ahead = middle(others or goals or [camera.bounds.center])
        if roofs:  # a fortress is worth a step further out, to have it clear of the top bar and the banner
            camera.frame(everyone + own + roofs)
            if not camera.far:
                return
        facing, inward = own + nearest, [*own, camera.bounds.center]
        for points in everyone + own + goals, everyone + own, facing + goals, facing, inward + goals, inward:
            camera.frame(points, toward=ahead)
            if camera.level >= camera.natural * LEGIBLE:
                return
        camera.frame(own, camera.natural * LEGIBLE, ahead)

    @property
    def still(self) -> bool:
        """Whether nothing moves but flags and fires."""
        effects = self.director.flourishes
        airborne = effects.particles.live or effects.debris or not effects.tray.still
        return self.director.still and self.painter.still and not airborne

    def update(self, seconds: float) -> None:
        self.director.speed, self.director.calm = self.app.settings.speed, self.app.settings.reduced_motion
        self.stage.tiles.set_grid(self.app.settings.grid)
        self.camera.update(AT_ONCE if self.director.calm else seconds)  # first, so that a glide is known a frame ahead
        self.director.update(seconds)

    @property
    def _now(self) -> float:
        """The time by which flags wave and fires flicker."""
        return 0 if self.director.calm else self.app.now

    def draw_ground(self, screen: pygame.Surface) -> None:
        self.painter.draw_field(screen, self._now)
        self.director.flourishes.draw(screen, above=False)

    def draw_sky(self, screen: pygame.Surface) -> None:
        screen.fblits(vignette(screen.size), pygame.BLEND_RGB_MULT)
        self.painter.draw_marks(screen, self._now)
        self.director.flourishes.draw(screen, above=True)
        self.director.flourishes.draw_tray(screen, self.director.battle.steps, self.director.shown)
        if veil := self.director.veil:
            screen.fill([round(255 * (1 - veil))] * 3, special_flags=pygame.BLEND_RGB_MULT)

    def resize(self) -> None:
        self.camera.resize(self.app.size, self.app.hud.scale)
