"""The pictures on cards."""

import io
from collections.abc import Callable, Sequence
from functools import lru_cache

import pygame

from game.client.art import engines, structures
from game.client.art.figures import Model, is_engine, miniature
from game.client.art.geometry import Point
from game.client.art.palette import MUTED, WELL, mix, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.plans import Masonry

PORTRAIT_HEIGHT = 0.8  # of its frame


def backdrop(colour: str, size: tuple[int, int]) -> pygame.Surface:
    pen, (width, height) = Pen(), size
    pen.rect(
        (0, 0, width, height), pen.ramp((0, 0), (0, height), (tone(colour, -0.72), 1), (mix(colour, MUTED, 0.45), 1)), 4
    )
    pen.oval(width * 0.5, height * 0.9, width * 0.37, height * 0.055, WELL, op=0.5)
    return pen.sprite(1, (0, 0, width, height)).image


def portrait(figure: str, colour: str, led: bool, size: tuple[int, int]) -> pygame.Surface:
    picture, model = backdrop(colour, size), Model(figure, colour, 1, led)
    if is_engine(figure):
        return _fitted(picture, lambda zoom: engines.engine(figure, colour, 330, 0, zoom, shadowed=False))
    natural = miniature(model, 1).image
    sprite = miniature(model, min(size[1] * PORTRAIT_HEIGHT / max(33, natural.height), size[0] * 0.94 / natural.width))
    sprite.draw(picture, (size[0] - sprite.image.width) / 2 - sprite.dx, size[1] * 0.91)
    return picture


def cropped(content: bytes, size: tuple[int, int]) -> pygame.Surface | None:
    """A player's picture, if it can be read: cut to shape about the middle, or nearer the top, where a face is."""
    try:
        image = pygame.image.load(io.BytesIO(content)).convert_alpha()
    except pygame.error:
        return None
    part = pygame.Rect((0, 0), size).fit(image.get_rect())
    part.y //= 3
    return pygame.transform.smoothscale(image.subsurface(part) if part.w and part.h else image, size)


own = lru_cache(maxsize=100)(cropped)


def building(blocks: Sequence[tuple[Masonry, Point]], colour: str, size: tuple[int, int]) -> pygame.Surface:
    """Its hexes are given from back to front, each with its flat place."""

    def whole(zoom: float) -> Sprite:
        built = [(structures.wall(block, zoom), x * zoom, y * zoom) for block, (x, y) in blocks]
        return combined([(part, x, y) for wall, x, y in built for part in (wall.back, wall.front)]).cropped()

    return _fitted(backdrop(colour, size), whole)


def _fitted(picture: pygame.Surface, draw: Callable[[float], Sprite]) -> pygame.Surface:
    natural = draw(1).image
    image = draw(round(min(picture.width * 0.94 / natural.width, picture.height * 0.9 / natural.height), 3)).image
    spare = picture.height - image.height
    picture.blit(image, ((picture.width - image.width) / 2, spare * 0.68))
    return picture
