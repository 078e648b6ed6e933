"""The painted ground and its scenery, kept in square tiles, with a small overview of the whole field.

When the terrain changes, the old ground stands in until that part of it has been painted again.
"""

import math
from collections.abc import Collection, Generator
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import pygame

from game.client.art import marks, plants
from game.client.art.geometry import SQUASH, Point
from game.client.art.pen import Sprite
from game.client.render import ground, mat, scenery
from game.client.render.camera import flat_point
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


def finish(work: Generator[None, None, pygame.Surface]) -> pygame.Surface:
    try:
        while True:
            next(work)
    except StopIteration as done:
        painted: pygame.Surface = done.value
        return painted


def pixels_of(area: pygame.FRect, zoom: float) -> pygame.Rect:
    return pygame.Rect([edge * zoom for edge in area]).inflate(4, 4)


def window_of(key: Key) -> pygame.Rect:
    return pygame.Rect(key[0] * SIDE, key[1] * SIDE, SIDE, SIDE)


def covering(pixels: pygame.Rect) -> list[Key]:
    columns = range(pixels.left // SIDE, (pixels.right - 1) // SIDE + 1)
    return list(product(columns, range(pixels.top // SIDE, (pixels.bottom - 1) // SIDE + 1)))


class Groundwork:
    def __init__(self, land: Land, bounds: pygame.FRect, grid: bool) -> None:
        self.land, self.grid, self._bounds = land, grid, bounds
        self._standing = lru_cache(maxsize=1200)(scenery.standing)
        self.painted: dict[tuple[float, Key], Painted] = {}
        self._outdated: dict[tuple[float, Key], pygame.Rect] = {}  # painted for terrain that has since changed
        self._outdated_overview: pygame.FRect | None = None  # flat

    @cached_property
    def _overview(self) -> tuple[pygame.Surface, pygame.Rect, float]:
        area = self._bounds.inflate(2 * OVERVIEW_MARGIN, 2 * OVERVIEW_MARGIN)
        zoom = OVERVIEW_WIDTH / max(area.w, area.h)
        window = pygame.Rect([round(edge * zoom) for edge in area])
        return finish(ground.paint(self.land, window, zoom)), window, zoom

    @property
    def overview(self) -> tuple[pygame.Surface, pygame.Rect, float]:
        """The whole field, small: the picture, the pixels that it covers at its zoom, and that zoom."""
        picture, window, zoom = self._overview
        if self._outdated_overview and (part := pixels_of(self._outdated_overview, zoom).clip(window)):
            picture.blit(finish(ground.paint(self.land, part, zoom)), part.move(-window.x, -window.y))
        self._outdated_overview = None
        return picture, window, zoom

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

    def reshape(self, land: Land, places: Collection[Place]) -> None:
        """The terrain is now this, which differs at these places."""
        self.land = land
        areas = [
            pygame.FRect(flat_point(land.field, place), (0, 0)).inflate(2 * SEEPAGE[0], 2 * SEEPAGE[1])
            for place in places
        ]
        if areas and "_overview" in vars(self):
            self._outdated_overview = (self._outdated_overview or areas[0]).unionall(areas)
        for level, key in self.painted:
            window = window_of(key)
            if found := pygame.FRect([edge / level for edge in window]).collidelistall(areas):
                part = pixels_of(areas[found[0]].unionall([areas[index] for index in found]), level).clip(window)
                self._outdated[level, key] = part.union(self._outdated.get((level, key), part))

    def clear(self) -> None:
        self.painted.clear()
        self._outdated.clear()

    def wants(self, zoom: float, key: Key) -> bool:
        return (zoom, key) not in self.painted or (zoom, key) in self._outdated

    def trim(self, most: int, zoom: float, wanted: Collection[Key], centre: Point) -> None:
        """Lets go of the tiles of other zooms, and then of the unwanted ones furthest from a flat point."""

        def remoteness(tile: tuple[float, Key]) -> tuple[bool, bool, float]:
            far = math.dist([axis / tile[0] for axis in window_of(tile[1]).center], centre)
            return tile[0] != zoom, tile[1] not in wanted, far

        while len(self.painted) > most:
            del self.painted[tile := max(self.painted, key=remoteness)]
            self._outdated.pop(tile, None)

    def places_in(self, window: pygame.Rect, zoom: float) -> list[Place]:
        """The hexes that may draw something within these pixels."""
        left, top, right, bottom = (edge / zoom for edge in (*window.topleft, *window.bottomright))
        box = left - REACH[2], (top - REACH[3]) / SQUASH, right + REACH[0] - 52, (bottom + REACH[1] - 70) / SQUASH
        return list(self.land.places_near(*box))

    def paint(self, zoom: float, key: Key) -> Generator[None, None, pygame.Rect | None]:
        """All of a tile or, if only part is outdated, that part, which it then gives."""
        whole, land = window_of(key), self.land
        before, outdated = self.painted.get((zoom, key)), self._outdated.get((zoom, key))
        window = outdated or whole
        surface = yield from ground.paint(land, window, zoom)
        uprights = yield from self._plant(land, surface, window, zoom)
        if before and outdated:
            before.ground.blit(surface, window.move(-whole.x, -whole.y))
            kept = [each for each in before.scenery if not window.colliderect(each.sprite.area(each.x, each.y))]
            self.painted[zoom, key] = Painted(before.ground, kept + uprights)
        else:
            self.painted[zoom, key] = Painted(surface.convert(24), uprights)
        if land is not self.land and not outdated:
            self._outdated[zoom, key] = whole
        elif self._outdated.get((zoom, key)) is outdated:  # or it has changed again meanwhile
            self._outdated.pop((zoom, key), None)
        return outdated

    def _plant(
        self, land: Land, surface: pygame.Surface, window: pygame.Rect, zoom: float
    ) -> Generator[None, None, list[Upright]]:
        """Adds the grid, the shadows and all that lies on the ground, and gives what stands on it."""
        uprights, lying, shadows = list[Upright](), list[Upright](), pygame.Surface(window.size, pygame.SRCALPHA)
        for count, place in enumerate(self.places_in(window, zoom)):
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
            for prop in self._standing(land, place):
                built, x, y = prop.make(zoom), round(prop.at[0] * zoom), round(prop.at[1] * zoom)
                built.shadow.draw(shadows, x - window.x, y - window.y, flags=pygame.BLEND_RGBA_MAX)
                if window.colliderect(built.body.area(x, y)):
                    (lying if prop.lying else uprights).append(Upright(prop.at[1], built.body, x, y, prop.clears))
                yield
            if count % 4 == 0:
                yield
        surface.blit(shadows)
        for piece in lying:
            piece.sprite.draw(surface, piece.x - window.x, piece.y - window.y)
        return uprights
