"""Many sprites laid out on the field, ready to be drawn in one call."""

from collections.abc import Iterable

import pygame

from game.client.art.geometry import Point
from game.client.art.pen import Sprite

Mark = tuple[Sprite, float, float]  # at a flat point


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


class Sheet:
    def __init__(self, marks: Iterable[Mark], zoom: float, alpha: float = 1) -> None:
        """Faded marks are faded as one picture, so that they do not show through each other."""
        self.alpha = alpha
        self._placed = [(image, round(x * zoom) + dx, round(y * zoom) + dy) for (image, dx, dy), x, y in marks]
        self._areas = [pygame.Rect(x, y, image.width, image.height) for image, x, y in self._placed]
        self._last: tuple[pygame.Rect | None, list[tuple[pygame.Surface, tuple[int, int]]]] = None, []

    def draw(self, onto: pygame.Surface, corner: tuple[int, int]) -> None:
        """`corner` is the pixel of the whole field that the surface begins at."""
        seen = onto.get_rect(topleft=corner)
        if self.alpha >= 1:
            onto.fblits(self._within(seen))
        elif self._areas and (whole := self._areas[0].unionall(self._areas).clip(seen)):
            picture = pygame.Surface(whole.size, pygame.SRCALPHA)
            picture.fblits(self._within(whole))
            Sprite(picture, whole.x - seen.x, whole.y - seen.y).draw(onto, alpha=self.alpha)

    def _within(self, seen: pygame.Rect) -> list[tuple[pygame.Surface, tuple[int, int]]]:
        if self._last[0] != seen:
            (left, top), shown = seen.topleft, map(self._placed.__getitem__, seen.collidelistall(self._areas))
            self._last = seen, [(image, (x - left, y - top)) for image, x, y in shown]
        return self._last[1]
