"""Which part of the field is on screen, and how large."""

import math

import pygame

from game.board.field import Board
from game.client.art.geometry import RADIUS, SQUASH, Point, between, eased, flat
from game.client.render import mat
from game.engine.state import Place

LEVELS = tuple(round(2 ** (step / 2), 3) for step in range(-5, 5))  # sprites are drawn afresh at each
ZOOM_SECONDS, GLIDE_RATE = 0.15, 6.0
HUD_TOP, HUD_BOTTOM = 70, 240  # how much of a 1080-line screen the panels hide
TRAY = 192, 404  # and how much of its top right corner a table's dice tray does


def ground_point(field: Board, place: Place) -> Point:
    x, y = field.centre(place)
    return x * RADIUS, y * RADIUS


def flat_point(field: Board, place: Place) -> Point:
    return flat(*ground_point(field, place))


def _suiting(size: tuple[int, int]) -> float:
    """The level that suits a screen."""
    return min(LEVELS, key=lambda level: abs(math.log(level * 1080 / size[1])))


class Camera:
    def __init__(self, field: Board, size: tuple[int, int], scale: float) -> None:
        right, bottom = flat_point(field, (field.width - 1, field.height - 1))
        self.field, self.size, self.scale = field, size, scale
        staggered = field.kind == "hex"
        self.bounds = pygame.FRect(
            -RADIUS, -RADIUS * 1.5, right + RADIUS * (2.9 if staggered else 2), bottom + RADIUS * 2.4
        )
        if field.kind == "table":  # the table shows all round the mat, with the fallen to its right
            self.bounds = mat.flat_extent(field).inflate(60, 70)
            self.bounds.w += mat.ROOM
        self.centre: Point = self.bounds.center  # flat
        self.natural = _suiting(size)
        self.level = self.zoom = self.natural  # `zoom` eases toward `level`
        self.shake = 0.0
        self.aside = 320.0, 320.0  # how far in from the screen's left and right the map's edges can be brought
        self._jolt: Point = 0, 0
        self._goal: Point | None = None
        self._zooming: tuple[float, float, Point, Point] | None = None  # from, progress, flat anchor, screen anchor
        self.corner = 0, 0  # the pixel at the top left of the screen

    @property
    def levels(self) -> list[float]:
        whole = min(self.size[0] / self.bounds.w, (self.size[1] - (HUD_TOP + HUD_BOTTOM) * self.scale) / self.bounds.h)
        least = min(self.natural * 0.5, whole * 0.72)
        return [level for level in LEVELS if max(least, self.natural * 0.17) <= level <= self.natural * 2.05]

    @property
    def far(self) -> bool:
        """Whether figures are too small to read, so that banners stand for them."""
        return self.level < self.natural * 0.45

    @property
    def zooming(self) -> bool:
        return self._zooming is not None

    @property
    def still(self) -> bool:
        return not (self._zooming or self._goal or self.shake)

    @property
    def destination(self) -> Point:
        """The centre, once any zoom has ended."""
        if not self._zooming:
            return self.centre
        *_, anchor, pixel = self._zooming
        x, y = (anchor[axis] + (self.size[axis] / 2 - pixel[axis]) / self.level for axis in (0, 1))
        return x, y

    @property
    def glide_left(self) -> Point:
        """In pixels."""
        x, y = self._goal or self.centre
        return (x - self.centre[0]) * self.zoom, (y - self.centre[1]) * self.zoom

    def on_screen(self, point: Point) -> Point:
        return point[0] * self.zoom - self.corner[0], point[1] * self.zoom - self.corner[1]

    def under(self, pixel: Point) -> Point:
        """The flat point at a pixel of the screen."""
        return (pixel[0] + self.corner[0]) / self.zoom, (pixel[1] + self.corner[1]) / self.zoom

    def place_at(self, point: Point) -> Place:
        return self.field.place_at(point[0] / RADIUS, point[1] / SQUASH / RADIUS)

    def shows(self, point: Point) -> bool:
        """Whether a point is well in view, clear of the panels."""
        (x, y), margin = self.on_screen(point), 70 * self.zoom
        top, bottom = HUD_TOP * self.scale + margin * 1.5, self.size[1] - HUD_BOTTOM * self.scale - margin / 2
        in_minimap = x < 300 * self.scale + margin and y < 240 * self.scale + margin
        in_tray = x > self.size[0] - TRAY[0] * self.scale - margin and y < TRAY[1] * self.scale + margin
        hidden = in_minimap or (in_tray and self.field.kind == "table")
        return margin < x < self.size[0] - margin and top < y < bottom and not hidden

    def pan(self, dx: float, dy: float) -> None:
        self.jump((self.centre[0] + dx / self.zoom, self.centre[1] + dy / self.zoom))

    def jump(self, centre: Point) -> None:
        self.centre, self._goal = centre, None
        self._settle()

    def _framing(self, point: Point) -> Point:
        return point[0], point[1] + (HUD_BOTTOM - HUD_TOP) / 2 * self.scale / self.level

    def glide(self, point: Point) -> None:
        """Brings a point toward the middle, without filling the screen with what lies beyond the map."""
        self._goal = self._within_bounds(self._framing(point), slack=0.1)

    def reveal(self, *points: Point) -> bool:
        """Glides to the points, unless they are in view or as near to it as they can be. Says whether it does."""
        if all(map(self.shows, points)):
            return False
        self.glide((sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)))
        return self._goal is not None and math.dist(self._goal, self.centre) * self.zoom > 40

    def frame(self, points: list[Point], furthest: float = 0, toward: Point | None = None) -> None:
        """Jumps to the closest view, up to the natural one, that holds all the points.

        Any room that is left over goes `toward` another point.
        """
        xs, ys = zip(*(points or [self.bounds.center]), strict=True)
        table = self.field.kind == "table"
        room = self.size[0] - 2 * TRAY[0] * self.scale * table, self.size[1] - (HUD_TOP + HUD_BOTTOM) * self.scale
        needed = max(xs) - min(xs) + (160 if table else 220), max(ys) - min(ys) + (90 if table else 160)
        fits = max(furthest, min(room[0] / needed[0], room[1] / needed[1], self.natural))
        self.level = self.zoom = max((level for level in self.levels if level <= fits * 1.02), default=self.levels[0])
        across, down = ((room[axis] / self.level - needed[axis]) / 2 for axis in (0, 1))
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2 - 35 + min(50, max(0, -down))
        dx, dy = (toward[0] - x, toward[1] - y) if toward else (0, 0)
        if abs(dx) > 2 * abs(dy):
            x += math.copysign(min(abs(dx), max(0, across - self.aside[0] * self.scale / self.level)), dx)
        else:
            y += math.copysign(min(abs(dy), max(0, down)), dy)
        if table and self.size[0] / self.level - self.bounds.w > -mat.ROOM / 2:
            x = self.bounds.centerx
        self.jump(self._within_bounds(self._framing((x, y)), slack=0.1))

    def fill_with_map(self) -> None:
        """Fits the whole map to the view, for a picture."""
        self.level = self.zoom = round(min(self.size[0] / self.bounds.w, self.size[1] / self.bounds.h), 4)
        self.centre = self.bounds.center
        self.corner = (
            round(self.centre[0] * self.zoom - self.size[0] / 2),
            round(self.centre[1] * self.zoom - self.size[1] / 2),
        )

    def zoom_by(self, steps: int, pixel: Point) -> None:
        levels = self.levels
        nearest = min(range(len(levels)), key=lambda index: abs(levels[index] - self.level))
        level = levels[max(0, min(len(levels) - 1, nearest + steps))]
        if level != self.level:
            self._zooming, self.level, self._goal = (self.zoom, 0, self.under(pixel), pixel), level, None

    def resize(self, size: tuple[int, int], scale: float) -> None:
        closeness = self.level / self.natural
        self.size, self.scale, self.natural, self._zooming = size, scale, _suiting(size), None
        self.level = self.zoom = min(self.levels, key=lambda level: abs(math.log(level / self.natural / closeness)))
        self._settle()

    def update(self, seconds: float) -> None:
        if self._zooming:
            start, progress, anchor, pixel = self._zooming
            progress = min(1.0, progress + seconds / ZOOM_SECONDS)
            self._zooming = (start, progress, anchor, pixel) if progress < 1 else None
            self.zoom = start * (self.level / start) ** eased(progress) if self._zooming else self.level
            x, y = (anchor[axis] + (self.size[axis] / 2 - pixel[axis]) / self.zoom for axis in (0, 1))
            self.centre = x, y
        if self._goal:
            self.centre = between(self.centre, self._goal, 1 - math.exp(-GLIDE_RATE * seconds))
            self._goal = self._goal if math.dist(self.centre, self._goal) > 1 else None
        self.shake = max(0.0, self.shake - 20 * seconds)
        self._jolt = self.shake * math.sin(self.shake * 17), self.shake * math.cos(self.shake * 23)
        self._settle()

    def _within_bounds(self, centre: Point, slack: float = 1) -> Point:
        """Any edge of the map can be brought clear of the panels, and no further."""
        half_width, half_height, per_pixel = self.size[0] / 2, self.size[1] / 2, 1 / self.zoom
        left = self.bounds.left + (half_width - self.aside[0] * self.scale) * per_pixel
        right = self.bounds.right - (half_width - self.aside[1] * self.scale) * per_pixel
        top = self.bounds.top + (half_height - (HUD_TOP + 60 + 30 * slack) * self.scale) * per_pixel
        bottom = self.bounds.bottom - (half_height - (HUD_BOTTOM + 85 * slack) * self.scale) * per_pixel
        x = pygame.math.clamp(centre[0], min(left, right), max(left, right))
        return x, pygame.math.clamp(centre[1], min(top, bottom), max(top, bottom))

    def _settle(self) -> None:
        self.centre = self._within_bounds(self.centre)
        x, y = (
            round(self.centre[axis] * self.zoom - self.size[axis] / 2 + self._jolt[axis] * self.scale)
            for axis in (0, 1)
        )
        self.corner = x, y
