"""Many sprites laid out on the field, ready to be drawn in one call."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import repeat

import pygame

from game.client.art.geometry import Point
from game.client.art.pen import Sprite

Mark = tuple[Sprite, float, float]  # at a flat point
Placed = tuple[pygame.Surface, tuple[int, int]]
MARGIN, SLACK = 160, 80  # pixels: how far round the view a sheet reaches, and how much of that is kept in hand


def mark_at(marks: Iterable[Mark], point: Point, zoom: float, slack: int = 0) -> Mark | None:
    """The first whose picture's box is within so many pixels of a flat point."""
    for mark in marks:
        (image, dx, dy), x, y = mark
        if (
            -slack <= (point[0] - x) * zoom - dx < image.width + slack
            and -slack <= (point[1] - y) * zoom - dy < image.height + slack
        ):
            return mark
    return None


def placed(marks: Iterable[Mark], zoom: float, corner: tuple[int, int]) -> list[Placed]:
    left, top = corner
    return [(image, (round(x * zoom) + dx - left, round(y * zoom) + dy - top)) for (image, dx, dy), x, y in marks]


def draw(onto: pygame.Surface, marks: Iterable[Mark], zoom: float, corner: tuple[int, int], alpha: float = 1) -> None:
    """`corner` is the pixel of the whole field that the surface begins at.

    Faded marks are faded as one picture, so that they do not show through each other.
    """
    pieces = placed(marks, zoom, corner)
    if alpha >= 1:
        onto.fblits(pieces)
    elif areas := [image.get_rect(topleft=at) for image, at in pieces]:
        whole = areas[0].unionall(areas).clip(onto.get_rect())
        picture = pygame.Surface(whole.size, pygame.SRCALPHA)
        picture.fblits([(image, (x - whole.x, y - whole.y)) for image, (x, y) in pieces])
        Sprite(picture, whole.x, whole.y).draw(onto, alpha=alpha)


class Sheet:
    """For marks that are drawn in frame after frame. Those about the view are picked once, and moved in bulk."""

    def __init__(self, marks: Sequence[Mark], zoom: float, alpha: float = 1) -> None:
        self._marks, self._zoom, self._alpha = marks, zoom, alpha
        self._near, self._corner = pygame.Rect(), (0, 0)
        self._pieces: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._areas: list[pygame.Rect] = []

    def lay_out(self, seen: pygame.Rect) -> None:
        if self._alpha >= 1 and not self._near.inflate(-SLACK, -SLACK).contains(seen):
            self._near, self._corner, zoom = seen.inflate(2 * MARGIN, 2 * MARGIN), (0, 0), self._zoom
            areas = [
                pygame.Rect(round(x * zoom) + dx, round(y * zoom) + dy, image.width, image.height)
                for (image, dx, dy), x, y in self._marks
            ]
            self._pieces = [(self._marks[index][0].image, areas[index]) for index in self._near.collidelistall(areas)]
            self._areas = [area for _, area in self._pieces]

    def draw(self, onto: pygame.Surface, seen: pygame.Rect) -> None:
        if self._alpha < 1:
            draw(onto, self._marks, self._zoom, seen.topleft, self._alpha)
            return
        if not self._near.contains(seen):
            self.lay_out(seen)
        if self._corner != seen.topleft:
            shift, self._corner = (self._corner[0] - seen.x, self._corner[1] - seen.y), seen.topleft
            deque(map(pygame.Rect.move_ip, self._areas, repeat(shift)), maxlen=0)
        onto.fblits(self._pieces)
