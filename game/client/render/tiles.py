"""The field as square tiles, so that a frame is little more than one blit.

A tile's ground is painted once, a slice of time each frame, with a blurred stand-in until then. On top of it goes all
that is at rest, and only the part of a tile that has changed is composed again. When the terrain changes, the old
ground stands in until that part of it has been painted again.
"""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Generator, Iterator
from functools import cached_property
from typing import NamedTuple

import pygame

from game.client.art import marks, plants
from game.client.art.geometry import SQUASH
from game.client.art.pen import Sprite
from game.client.render import ground, mat, scenery
from game.client.render.camera import Camera, flat_point
from game.client.render.land import Land
from game.engine.state import Place

SIDE = 256
OVERVIEW_WIDTH, OVERVIEW_MARGIN = 480, 400
REACH = 100, 145, 130, 60  # how far from its hex's centre all but buildings is drawn: left, up, right and down
SEEPAGE = 200, 170  # how far a place's terrain shows from its centre: across and down
Key = tuple[int, int]


class Upright(NamedTuple):
    depth: float
    sprite: Sprite
    x: float  # in pixels at the tile's zoom
    y: float
    clears: Place | None = None


class Painted(NamedTuple):
    ground: pygame.Surface
    scenery: list[Upright]


Composer = Callable[[pygame.Surface, pygame.Rect, list[Place], list[Upright]], None]
Preparer = Callable[[pygame.Rect], Iterator[None]]  # builds the dear sprites that a tile needs, yielding between them


def finish(work: Generator[None, None, pygame.Surface]) -> pygame.Surface:
    try:
        while True:
            next(work)
    except StopIteration as done:
        painted: pygame.Surface = done.value
        return painted


class Tiles:
    def __init__(self, land: Land, camera: Camera, compose: Composer, prepare: Preparer, grid: bool) -> None:
        self._prepare = prepare
        self.land, self.camera, self.grid, self._compose = land, camera, grid, compose
        self._painted: OrderedDict[tuple[float, Key], Painted] = OrderedDict()
        self._composed: dict[Key, pygame.Surface] = {}
        self._stale: dict[Key, pygame.Rect] = {}
        self._outdated: dict[tuple[float, Key], pygame.Rect] = {}  # painted for terrain that has since changed
        self._outdated_overview: pygame.FRect | None = None  # flat
        self._level = camera.level
        self._job: Iterator[None] | None = None
        self._all_near_done: object = None

    @cached_property
    def _overview(self) -> tuple[pygame.Surface, pygame.Rect, float]:
        """The whole field, small: the picture, the pixels that it covers at its zoom, and that zoom."""
        area = self.camera.bounds.inflate(2 * OVERVIEW_MARGIN, 2 * OVERVIEW_MARGIN)
        zoom = OVERVIEW_WIDTH / max(area.w, area.h)
        window = pygame.Rect([round(edge * zoom) for edge in area])
        return finish(ground.paint(self.land, window, zoom)), window, zoom

    @property
    def overview(self) -> tuple[pygame.Surface, pygame.Rect, float]:
        picture, window, zoom = self._overview
        if self._outdated_overview and (part := _pixels(self._outdated_overview, zoom).clip(window)):
            picture.blit(finish(ground.paint(self.land, part, zoom)), part.move(-window.x, -window.y))
        self._outdated_overview = None
        return picture, window, zoom

    def reshape(self, land: Land, places: Collection[Place]) -> None:
        """The terrain is now this, which differs at these places."""
        self.land, self._all_near_done = land, None
        areas = [
            pygame.FRect(flat_point(land.field, place), (0, 0)).inflate(2 * SEEPAGE[0], 2 * SEEPAGE[1])
            for place in places
        ]
        if areas and "_overview" in vars(self):
            self._outdated_overview = (self._outdated_overview or areas[0]).unionall(areas)
        for level, key in self._painted:
            window = _window(key)
            if found := pygame.FRect([edge / level for edge in window]).collidelistall(areas):
                part = _pixels(areas[found[0]].unionall([areas[index] for index in found]), level).clip(window)
                self._outdated[level, key] = part.union(self._outdated.get((level, key), part))

    def draw_overview(self, onto: pygame.Surface, window: pygame.Rect, zoom: float, smooth: bool = True) -> None:
        """Fills a surface with the overview, stretched to stand for these pixels."""
        picture, covers, own_zoom = self.overview
        ratio = zoom / own_zoom
        wanted = pygame.Rect(window.x // ratio - 1, window.y // ratio - 1, window.w / ratio + 4, window.h / ratio + 4)
        if not covers.contains(wanted):
            onto.fill(mat.PLANKS if self.land.modelled else "#4a5a42")
        if part := wanted.clip(covers):
            stretch = pygame.transform.smoothscale if smooth else pygame.transform.scale
            large = stretch(picture.subsurface(part.move(-covers.x, -covers.y)), (part.w * ratio, part.h * ratio))
            onto.blit(large, (part.x * ratio - window.x, part.y * ratio - window.y))

    def touch(self, area: pygame.FRect) -> None:
        """Something has changed within this flat area."""
        pixels = _pixels(area, self._level)
        for key in self._covering(pixels):
            if key in self._composed:
                part = pixels.clip(_window(key))
                self._stale[key] = part.union(self._stale.get(key, part))

    def touch_place(self, place: Place, flat_only: bool = False) -> None:
        x, y = flat_point(self.land.field, place)
        left, up, right, down = (58, 52, 58, 52) if flat_only else REACH
        self.touch(pygame.FRect(x - left, y - up, left + right, up + down))

    def touch_all(self) -> None:
        self._composed.clear()
        self._stale.clear()

    def set_grid(self, grid: bool) -> None:
        if grid != self.grid:
            self.grid, self._job, self._all_near_done = grid, None, None
            self._painted.clear()
            self._outdated.clear()
            self.touch_all()

    def _view(self, margin: int = 0) -> pygame.Rect:
        camera = self.camera
        view = pygame.Rect((0, 0), camera.size)
        view.center = round(camera.centre[0] * camera.level), round(camera.centre[1] * camera.level)
        return view.inflate(2 * margin + 2, 2 * margin + 2)

    @staticmethod
    def _covering(pixels: pygame.Rect) -> list[Key]:
        columns = range(pixels.left // SIDE, (pixels.right - 1) // SIDE + 1)
        return [(i, j) for j in range(pixels.top // SIDE, (pixels.bottom - 1) // SIDE + 1) for i in columns]

    @property
    def sharp(self) -> bool:
        """Whether all that is in view has been painted."""
        return not any(self._wanted((self.camera.level, key)) for key in self._covering(self._view()))

    def _wanted(self, tile: tuple[float, Key]) -> bool:
        return tile not in self._painted or tile in self._outdated

    def work(self, seconds: float, look_ahead: bool = True) -> None:
        """Paints for about this long: first what is in view, from the middle out, then what lies just beyond."""
        deadline = time.perf_counter() + seconds
        self._follow_zoom()
        while time.perf_counter() < deadline:
            if self._job is None:
                view = self._view(SIDE if look_ahead else 0)
                near = self._covering(view)
                if self._all_near_done == (done := (self._level, near[0], near[-1])):
                    return
                wanted = [key for key in near if self._wanted((self._level, key))]
                if not wanted:
                    self._all_near_done = done
                    return
                seen = self._view()
                self._job = self._paint(
                    min(
                        wanted,
                        key=lambda key: (
                            not seen.colliderect(_window(key)),
                            math.dist(_window(key).center, view.center),
                        ),
                    )
                )
            if next(self._job, self) is self:
                self._job = None

    def _follow_zoom(self) -> None:
        if self._level != self.camera.level:
            self._level, self._job = self.camera.level, None
            self.touch_all()

    def places_in(self, window: pygame.Rect) -> list[Place]:
        """The hexes that may draw something within these pixels."""
        left, top, right, bottom = (edge / self._level for edge in (*window.topleft, *window.bottomright))
        box = left - REACH[2], (top - REACH[3]) / SQUASH, right + REACH[0] - 52, (bottom + REACH[1] - 70) / SQUASH
        return list(self.land.places_near(*box))

    def _paint(self, key: Key) -> Iterator[None]:
        """All of a tile, or what is outdated of it."""
        zoom, whole, land = self._level, _window(key), self.land
        before, outdated = self._painted.get((zoom, key)), self._outdated.get((zoom, key))
        window = outdated or whole
        surface = yield from ground.paint(land, window, zoom)
        places, uprights, lying = self.places_in(window), list[Upright](), list[Upright]()
        shadows = pygame.Surface(window.size, pygame.SRCALPHA)
        for count, place in enumerate(places):
            if zoom > 0.4:
                for (x, y), variant in scenery.underfoot(land, place):
                    plants.tuft(variant, zoom).draw(surface, x * zoom - window.x, y * zoom - window.y)
            if self.grid and land.field.kind != "table" and zoom > 0.3 and place in land.field:
                x, y = flat_point(land.field, place)
                for side, near in enumerate(sides := land.field.sides(place)):
                    if side < len(sides) / 2 or near not in land.field:
                        marks.grid_edge(land.field.kind, side, zoom).draw(
                            surface, round(x * zoom) - window.x, round(y * zoom) - window.y
                        )
            for prop in scenery.standing(land, place):
                built, x, y = prop.make(zoom), round(prop.at[0] * zoom), round(prop.at[1] * zoom)
                built.shadow.draw(shadows, x - window.x, y - window.y, flags=pygame.BLEND_RGBA_MAX)
                if window.colliderect(built.body.area(x, y)):
                    (lying if prop.lying else uprights).append(Upright(prop.at[1], built.body, x, y, prop.clears))
            if count % 4 == 0:
                yield
        surface.blit(shadows)
        for piece in lying:
            piece.sprite.draw(surface, piece.x - window.x, piece.y - window.y)
        yield from self._prepare(window)
        if before and outdated:
            before.ground.blit(surface, window.move(-whole.x, -whole.y))
            kept = [each for each in before.scenery if not window.colliderect(each.sprite.area(each.x, each.y))]
            surface, uprights = before.ground, kept + uprights
        self._painted[zoom, key] = Painted(surface, uprights)
        if key in self._composed:
            self._stale[key] = window.union(self._stale.get(key, window))
        if land is not self.land and not outdated:
            self._outdated[zoom, key] = whole
        elif self._outdated.get((zoom, key)) is outdated:  # or it has changed again meanwhile
            self._outdated.pop((zoom, key), None)
        while len(self._painted) > max(170, 1.3 * len(self._covering(self._view(SIDE)))):
            self._outdated.pop(self._painted.popitem(last=False)[0], None)
            self._all_near_done = None

    def draw(self, screen: pygame.Surface) -> None:
        self._follow_zoom()
        left, top = self.camera.corner
        keys = self._covering(screen.get_rect(topleft=(left, top)))
        for key in keys:
            if key not in self._composed:
                self._composed[key] = pygame.Surface((SIDE, SIDE)).convert()
                self._refresh(key, _window(key))
            elif key in self._stale:
                self._refresh(key, self._stale.pop(key))
        screen.fblits([(self._composed[key], (key[0] * SIDE - left, key[1] * SIDE - top)) for key in keys])
        if len(self._composed) > len(keys) * 1.8:
            for key in set(self._composed) - set(self._covering(self._view(SIDE // 2))):
                del self._composed[key]
                self._stale.pop(key, None)

    def _refresh(self, key: Key, part: pygame.Rect) -> None:
        window, painted = _window(key), self._painted.get((self._level, key))
        local = part.move(-window.x, -window.y)
        target = self._composed[key].subsurface(local)
        if painted:
            self._painted.move_to_end((self._level, key))
            target.blit(painted.ground, (0, 0), local)
        else:
            self.draw_overview(target, part, self._level)
        self._compose(target, part, self.places_in(part), painted.scenery if painted else [])


def _pixels(area: pygame.FRect, zoom: float) -> pygame.Rect:
    return pygame.Rect([edge * zoom for edge in area]).inflate(4, 4)


def _window(key: Key) -> pygame.Rect:
    return pygame.Rect(key[0] * SIDE, key[1] * SIDE, SIDE, SIDE)
