"""Type: names in a serif, all else in a condensed sans, set on baselines."""

import unicodedata
from collections import OrderedDict
from functools import cache, lru_cache
from typing import Literal

import fontpkg
import pygame

from game.client.art.geometry import ring
from game.client.art.palette import INK
from game.client.art.pen import Sprite, combined
from game.client.art.store import stored

Face = Literal["name", "body", "bold"]
FACES = {"name": ("Vollkorn", 400), "body": ("Fira Sans Condensed", 400), "bold": ("Fira Sans Condensed", 600)}
OPEN_AT_ONCE = {"name": 2, "body": 5, "bold": 6}
_opened = {face: OrderedDict[int, pygame.font.Font]() for face in FACES}


@cache
def _file(face: Face) -> str:
    family, weight = FACES[face]
    return str(fontpkg.path(family, weight=weight))


@lru_cache(maxsize=8)
def font(face: Face, size: int) -> pygame.font.Font:
    """One that may be kept."""
    return pygame.font.Font(_file(face), max(1, size))


def _lent(face: Face, size: int) -> pygame.font.Font:
    """For use at once. Each that is open takes a third of a megabyte, so the longest unused is set to the new size."""
    opened = _opened[face]
    if size not in opened and len(opened) < OPEN_AT_ONCE[face]:
        opened[size] = pygame.font.Font(_file(face), max(1, size))
    elif size not in opened:
        opened[size] = opened.popitem(last=False)[1]
        opened[size].point_size = max(1, size)
    opened.move_to_end(size)
    return opened[size]


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """Without the control and zero-width characters that pasted text brings, which the font renderer refuses."""
    return "".join(" " if c in "\t\n" else c for c in text if c in "\t\n" or unicodedata.category(c)[0] != "C")


def _spaced(text: str, face: Face) -> str:
    """The serif kerns its narrow space nearly away before T, W and w, so it gets a hair space too."""
    return drawable(text).replace(" ", " \u200a") if face == "name" else drawable(text)


@lru_cache(maxsize=4096)
def width(text: str, face: Face, size: int) -> int:
    return _lent(face, size).size(_spaced(text, face))[0]


@stored
def words(text: str, face: Face, size: int, colour: str, tracking: int = 0) -> Sprite:
    """Stands on the left end of its baseline."""
    chosen, text = _lent(face, size), drawable(text)
    if not width(text, face, size):
        return Sprite(pygame.Surface((1, 1), pygame.SRCALPHA), 0, 0)
    if tracking:
        letters = [words(letter, face, size, colour) for letter in text]
        return combined(
            [(letter, sum(one.image.width + tracking for one in letters[:n]), 0) for n, letter in enumerate(letters)]
        )
    return Sprite(chosen.render(_spaced(text, face), True, colour), 0, -chosen.get_ascent())


@stored
def outlined(text: str, face: Face, size: int, colour: str) -> Sprite:
    """Centred, and inked round so that it reads on any ground."""
    ink, left = words(text, face, size, INK), -width(text, face, size) / 2
    rim = [(ink, left + x, y) for x, y in ring(max(1.2, size / 14), 12)]
    return combined([*rim, (words(text, face, size, colour), left, 0)])


@lru_cache(maxsize=1024)
def shortened(text: str, face: Face, size: int, room: int) -> str:
    if width(text, face, size) <= room:
        return text
    keep = min(len(text), max(1, len(text) * room // width(text, face, size)) + 2)
    while keep > 1 and _lent(face, size).size(_spaced(text[:keep].rstrip() + "…", face))[0] > room:
        keep -= 1
    return text[:keep].rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    measure, lines = _lent(face, size).size, []
    for paragraph in text.split("\n"):
        line = ""
        for word in drawable(paragraph).split():
            if line and measure(_spaced(f"{line} {word}", face))[0] > room:
                lines.append(line)
                line = ""
            while len(word) > 1 and measure(word)[0] > room:  # a long path, say
                cut = max(1, int(len(word) * room / measure(word)[0] * 0.9))
                lines.append(word[:cut])
                word = word[cut:]
            line = f"{line} {word}".strip()
        lines.append(line)
    return tuple(lines)
