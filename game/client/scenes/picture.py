"""Pictures of a battlefield with no panels: small ones for the title screen's pages, and those of a report."""

import io
from collections.abc import Generator
from functools import reduce

import pygame

from game.board.field import board
from game.client.art.geometry import Point
from game.client.render import mat
from game.client.render.camera import LEVELS
from game.client.render.painter import Painter
from game.client.render.stage import Stage
from game.engine.battle import Battle
from game.engine.rulebook import Rulebook
from game.engine.state import Grid, Place, sides
from game.engine.view import view
from game.engine.world import World

SLICE = 0.012
ROOM = 190, 230  # round the pieces in a picture, across and down
ZOOMS = [level for level in LEVELS if 0.35 <= level <= 0.75]


def common_knowledge(battle: Battle) -> World:
    """What every side can see, so that a picture gives no ambush away. Once it is over, everything."""
    return battle.view(None) if battle.winner else reduce(view, sides(battle.world), battle.world)


def _draw(stage: Stage, surface: pygame.Surface, plates: bool) -> None:
    painter = Painter(stage)
    painter.plates = plates
    stage.tiles.draw(surface)
    painter.draw_live(surface, 0)
    painter.draw_marks(surface, 0)


class Picture:
    """The whole map. It is painted over a few frames, so that the page never waits for it."""

    def __init__(self, battle: Battle, size: tuple[int, int]) -> None:
        self.surface, self.done = pygame.Surface(size).convert(), False
        self.stage = Stage(battle.rules, common_knowledge(battle), size, size[1] / 1080, grid=False)
        if self.stage.field.kind == "table":  # nobody has fallen yet
            self.stage.camera.bounds.w -= mat.ROOM
        self.stage.camera.fill_with_map()
        self.stage.tiles.draw_overview(
            self.surface, self.surface.get_rect(topleft=self.stage.camera.corner), self.stage.camera.zoom
        )

    def work(self) -> None:
        if not self.done:
            self.stage.tiles.work(SLICE, look_ahead=False)
            if self.stage.tiles.sharp:
                _draw(self.stage, self.surface, plates=False)
                self.done = True


class Photographer:
    """Takes pictures of one battle, near enough to show its figures. The ground is painted once for them all."""

    def __init__(self, rules: Rulebook, size: tuple[int, int], plates: bool = True) -> None:
        self.rules, self.size, self.plates = rules, size, plates
        self._stages: dict[Grid, Stage] = {}

    def surface(self, world: World, places: list[Place]) -> Generator[None, None, pygame.Surface]:
        """Of the armies, or if they are too far apart, of these places."""
        kind = board(world).kind
        if stage := self._stages.get(kind):
            stage.reset(world)
        else:
            stage = self._stages[kind] = Stage(self.rules, world, self.size, self.size[1] / 800, grid=False)
        yield
        self._aim(stage, [stage.point(place) for place in places if kind == self.rules.grid])
        while True:
            stage.tiles.work(SLICE, look_ahead=False)
            yield
            if stage.tiles.sharp:
                break
        surface = pygame.Surface(self.size).convert()
        _draw(stage, surface, self.plates)
        return surface

    def jpeg(self, world: World, places: list[Place]) -> Generator[None, None, bytes]:
        surface, file = (yield from self.surface(world, places)), io.BytesIO()
        yield
        pygame.image.save(surface, file, "picture.jpg")
        return file.getvalue()

    def _aim(self, stage: Stage, action: list[Point]) -> None:
        camera, (width, height) = stage.camera, self.size
        everyone = [stage.point(place) for actor in stage.actors.values() for place in actor.places]
        everyone = everyone or [camera.bounds.center]

        def held(points: list[Point]) -> tuple[float, Point]:
            (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
            fits = min(width / (right - left + ROOM[0]), height / (bottom - top + ROOM[1]))
            return fits, ((left + right) / 2, (top + bottom) / 2 - 25)

        zooms = [round(level * height / 640, 3) for level in (ZOOMS if self.plates else ZOOMS[1:])]
        fits, centre = held(everyone)
        if action and fits < zooms[1]:
            fits, centre = held(action)
        zoom = max((level for level in zooms if level <= fits * 1.05), default=zooms[0])
        if fits < zooms[0] * 0.8:  # no view holds them all, so it takes the busiest
            points = action or everyone
            crowd = everyone[:: 1 + len(everyone) // 200]
            centre = max(
                points[:: 1 + len(points) // 50],
                key=lambda at: sum(
                    max(abs(x - at[0]) / width, abs(y - at[1]) / height) * zoom < 0.45 for x, y in crowd
                ),
            )
        frame = pygame.FRect(0, 0, width / zoom, height / zoom)
        frame.center = centre
        frame.clamp_ip(camera.bounds.inflate(60, 120))
        camera.level, camera.zoom, camera.centre = zoom, zoom, frame.center
        camera.corner = round(frame.x * zoom), round(frame.y * zoom)
