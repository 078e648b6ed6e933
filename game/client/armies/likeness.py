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


@lru_cache(maxsize=4)
def preview(path: Path, size: tuple[int, int]) -> pygame.Surface:
    return _read(path, size)


def _read(path: Path, size: tuple[int, int]) -> pygame.Surface:
    if (image := portraits.cropped(read_bytes(path, LARGEST), size)) is None:
        raise BadInput("it is not a picture that can be read; use a PNG or JPEG")
    return image


def keep_portrait(army: Army, path: Path) -> str:
    """Gives the army a small copy of a picture, and returns its name."""
    with concerning(path.name):
        image, file = _read(path, KEPT), io.BytesIO()
    opaque = pygame.mask.from_surface(image, 240).count() == KEPT[0] * KEPT[1]
    pygame.image.save(image, file, "portrait.jpg" if opaque else "portrait.png")
    return army.keep_picture(path.stem, file.getvalue())


def paint(canvas: Canvas, army: Army, table: Written, x: float, y: float, width: float) -> None:
    size, seen = (canvas.px(width), canvas.px(width * KEPT[1] / KEPT[0])), appraise(army, table)
    content = army.pictures.get(str(table.get("picture") or army.inherited(table).get("picture")))
    own = portraits.own(content, size) if content else None
    canvas.picture(figure("" if own else key(seen.figure), colour_of(army), seen.led, size), x, y)
    if own:
        canvas.picture(own, x, y)
