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
        self.areas = [pygame.Rect(x, y, image.width, image.height) for image, x, y in self._placed]

    def draw(self, onto: pygame.Surface, corner: tuple[int, int]) -> None:
        """`corner` is the pixel of the whole field that the surface begins at."""
        (left, top), seen = corner, onto.get_clip().move(corner)
        if not (shown := seen.collidelistall(self.areas)):
            return
        if self.alpha < 1:
            whole = self.areas[shown[0]].unionall(self.areas).clip(seen)
            picture, (left, top) = pygame.Surface(whole.size, pygame.SRCALPHA), whole.topleft
        blits = [(image, (x - left, y - top)) for image, x, y in map(self._placed.__getitem__, shown)]
        if self.alpha < 1:
            picture.fblits(blits)
            Sprite(picture, left - corner[0], top - corner[1]).draw(onto, alpha=self.alpha)
        else:
            onto.fblits(blits)
