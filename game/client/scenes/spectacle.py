"""A battle on the field with no panels: its stage, painter and director together."""

import math
import time

import pygame

from game.client.animation.director import Director
from game.client.app import App
from game.client.art.effects import vignette
from game.client.render.painter import Painter
from game.client.render.stage import Stage
from game.engine.battle import Battle
from game.engine.state import Side, fielded, place_of, round_of
from game.engine.view import view
from game.engine.world import Entity

LEGIBLE = 0.6  # the share of the natural zoom at which figures can still be made out
HEADROOM = 90  # over a garrison, for its flags


class Spectacle:
    def __init__(self, app: App, battle: Battle, viewer: Entity | None, step: int) -> None:
        self.app = app
        self.stage = Stage(
            battle.rules, view(battle.world_at(step), viewer), app.size, app.hud.scale, app.settings.grid
        )
        self.camera, self.painter = self.stage.camera, Painter(self.stage)
        self.director = Director(battle, self.stage, viewer, step)

    def frame_armies(self, side: Entity | None) -> None:
        """Takes in every army if the figures can still be made out, and otherwise this side's."""
        stage, camera, world = self.stage, self.camera, self.stage.world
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
        middle, others = [*own, camera.bounds.center], [point for point in everyone if point not in own]
        facing = [*own, *sorted(others, key=lambda point: math.dist(point, own[0]))[:3]] if own else middle
        if roofs:  # a fortress is worth a step further out, to have it clear of the top bar and the banner
            camera.frame(everyone + own + roofs)
            if not camera.far:
                return
        for points in everyone + own + goals, everyone + own, facing + goals, middle + goals, facing, middle:
            camera.frame(points)
            if camera.level >= camera.natural * LEGIBLE:
                return
        camera.frame(own, furthest=camera.natural * LEGIBLE)

    def update(self, seconds: float) -> None:
        self.painter.frame_began = time.perf_counter()
        self.director.speed = self.app.settings.speed
        self.stage.tiles.set_grid(self.app.settings.grid)
        self.director.update(seconds)
        self.camera.update(seconds)

    def draw_ground(self, screen: pygame.Surface) -> None:
        self.painter.draw_field(screen, self.app.now)
        self.director.flourishes.draw(screen, above=False)

    def draw_sky(self, screen: pygame.Surface) -> None:
        screen.fblits(vignette(screen.size), pygame.BLEND_RGB_MULT)
        self.painter.draw_marks(screen, self.app.now)
        self.director.flourishes.draw(screen, above=True)

    def resize(self) -> None:
        self.camera.resize(self.app.size, self.app.hud.scale)
        self.painter.release_picture()
