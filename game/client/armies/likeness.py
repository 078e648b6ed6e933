"""Pictures of pieces that are on no battlefield: their figures, and the player's own portraits."""

import io
from functools import lru_cache
from pathlib import Path

import pygame

from game.client.art import portraits
from game.client.hud.canvas import Canvas
from game.engine.drafting import Written
from game.engine.errors import BadInput, concerning
from game.engine.names import key
from game.files.armies import Army
from game.files.reading import MEGABYTE, read_bytes
from game.files.scenarios import COLOURS, read_colour
from game.study.appraisal import appraise

SUFFIXES = ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif"
KEPT = 336, 354  # three times a card's portrait
LARGEST = 50 * MEGABYTE


def colour_of(army: Army) -> str:
    try:
        return read_colour(str(army.side.get("colour", "blue")))
    except BadInput:
        return COLOURS["blue"]


@lru_cache(maxsize=400)
def figure(name: str, colour: str, led: bool, size: tuple[int, int]) -> pygame.Surface:
    return portraits.portrait(name, colour, led, size) if name else portraits.backdrop(colour, size)


def _fitted(content: bytes, size: tuple[int, int]) -> pygame.Surface:
    """Cut to shape about the middle, or nearer the top of a tall picture, where the face is."""
    try:
        image = pygame.image.load(io.BytesIO(content)).convert_alpha()
    except pygame.error:
        raise BadInput("it is not a picture that can be read; use a PNG or JPEG") from None
    part = pygame.Rect((0, 0), size).fit(image.get_rect())
    part.y //= 3
    return pygame.transform.smoothscale(image.subsurface(part) if part.w and part.h else image, size)


@lru_cache(maxsize=100)
def _own(content: bytes, size: tuple[int, int]) -> pygame.Surface | None:
    try:
        return _fitted(content, size)
    except BadInput:
        return None


@lru_cache(maxsize=4)
def preview(path: Path, size: tuple[int, int]) -> pygame.Surface:
    return _fitted(read_bytes(path, LARGEST), size)


def keep_portrait(army: Army, path: Path) -> str:
    """Gives the army a small copy of a picture, and returns its name."""
    with concerning(path.name):
        image, file = _fitted(read_bytes(path, LARGEST), KEPT), io.BytesIO()
    opaque = pygame.mask.from_surface(image, 240).count() == KEPT[0] * KEPT[1]
    pygame.image.save(image, file, "portrait.jpg" if opaque else "portrait.png")
    return army.keep_picture(path.stem, file.getvalue())


def paint(canvas: Canvas, army: Army, table: Written, x: float, y: float, width: float) -> None:
    size, seen = (canvas.px(width), canvas.px(width * KEPT[1] / KEPT[0])), appraise(army, table)
    content = army.pictures.get(str(table.get("picture") or army.inherited(table).get("picture")))
    own = _own(content, size) if content else None
    canvas.picture(figure("" if own else key(seen.figure), colour_of(army), seen.led, size), x, y)
    if own:
        canvas.picture(own, x, y)
