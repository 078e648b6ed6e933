"""Sets the manual's passages in the game's type. All lengths are in pixels."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import fontpkg
import pygame

from game.client.art import lettering
from game.client.art.palette import GOLD, MUTED, TEXT
from game.files.pages import Cell, Passage, Span

LINK, CODE = "#9cc8f5", "#d9c79a"
SIZES = {"title": 34, "heading": 26, "subheading": 21, "code": 16}
SPACE_ABOVE = {"title": 0, "heading": 30, "subheading": 22, "item": 6, "row": 0}
BODY, LEADING, PAD, LONGEST_LINE = 18, 1.42, 10, 940
MANY_COLUMNS = 6
Follow = Callable[[Span, Passage], Passage | None]


class Ink(NamedTuple):
    face: str
    size: int
    colour: str
    link: Passage | None = None


class Run(NamedTuple):
    """Some words in one ink, standing on a baseline."""

    text: str
    ink: Ink
    x: float
    y: float


class Block(NamedTuple):
    passage: Passage
    top: float
    height: float
    width: float
    runs: list[Run]  # from its own top


@lru_cache(maxsize=32)
def font(face: str, size: int) -> pygame.font.Font:
    if face == "italic":
        return pygame.font.Font(str(fontpkg.path(lettering.FACES["body"][0], style="italic")), size)
    return lettering.font(face, size)


@lru_cache(maxsize=4096)
def _width(text: str, face: str, size: int) -> int:
    return font(face, size).size(text)[0]


def width_of(text: str, ink: Ink) -> int:
    return _width(text, ink.face, ink.size)


def flow(parts: Iterable[tuple[str, Ink]], left: float, top: float, room: float) -> tuple[list[Run], float]:
    """Wraps words in several inks. Gives the runs and their height."""
    runs, end, y, size = list[Run](), left, top, 0
    for word in _words(parts):
        size = size or word[0][1].size
        if runs and end + sum(width_of(*part) for part in word) > left + room + size / 3:
            end, y = left, y + size * LEADING
        for text, ink in word:
            last = runs[-1] if runs and runs[-1].y == y + size else None
            if last and last.ink == ink:
                runs[-1] = Run(last.text + text, ink, last.x, last.y)
            else:  # a run is measured whole, since its words' widths do not quite add up
                end = last.x + width_of(last.text, last.ink) if last else left
                runs.append(Run(text, ink, end, y + size))
            end += width_of(text, ink)
    return runs, y - top + size * LEADING


def _words(parts: Iterable[tuple[str, Ink]]) -> list[list[tuple[str, Ink]]]:
    """Each with the space after it. A word may change ink, as a link does before its comma."""
    found: list[list[tuple[str, Ink]]] = []
    for text, ink in parts:
        for piece in re.findall(r"\S+\s*|\s+", text):
            if not found or (found[-1][-1][0].endswith(" ") and not piece.isspace()):
                found.append([])
            found[-1].append((piece, ink))
    return found


class Compositor:
    def __init__(self, follow: Follow, width: float, scale: float) -> None:
        self.follow, self.width, self.scale = follow, width, scale
        self._columns: list[float] = []

    def page(self, passages: Sequence[Passage]) -> list[Block]:
        blocks, y = list[Block](), 0.0
        for passage in passages:
            y += SPACE_ABOVE.get(passage.kind, 14) * self.scale
            runs, height, width = self._row(passage) if passage.table else self._prose(passage)
            blocks.append(Block(passage, y, height, width, runs))
            y += height
        return blocks

    def _inked(self, passage: Passage, cell: Cell, leads: bool = False) -> list[tuple[str, Ink]]:
        """`leads` is for the cell that names a row."""
        size = SIZES.get(passage.kind) or (
            BODY - 1 - 2 * (len(passage.cells) > MANY_COLUMNS) if passage.table else BODY
        )
        parts = []
        for span in cell:
            face = {"strong": "bold", "em": "italic"}.get(span.style, "bold" if leads else "body")
            link, colour = self.follow(span, passage), CODE if span.style == "code" else TEXT
            if passage.is_heading:
                face, colour = "name", TEXT if passage.kind == "title" else GOLD
            elif passage.kind == "header":
                face, colour = "bold", MUTED
            elif span.style == "strong" and len(span.text) == 1 and not leads:  # the mark of a rule's source
                colour = MUTED
            parts.append((span.text, Ink(face, round(size * self.scale), LINK if link else colour, link)))
        return parts

    def _prose(self, passage: Passage) -> tuple[list[Run], float, float]:
        parts, room = self._inked(passage, passage.cells[0]), min(self.width, LONGEST_LINE * self.scale)
        pad = PAD * self.scale
        if passage.kind == "code":
            text, ink = parts[0]
            lines = text.split("\n")
            runs = [Run(line, ink, 2 * pad, pad + ink.size * (1 + row * LEADING)) for row, line in enumerate(lines)]
            return runs, 2 * pad + len(lines) * ink.size * LEADING, self.width
        indent = pad + 22 * self.scale * (passage.kind == "item")
        runs, height = flow(parts, indent, 0, room - indent - pad)
        if passage.kind == "item":
            runs.append(Run("•", runs[0].ink._replace(colour=GOLD, link=None), pad + 4 * self.scale, runs[0].y))
        return runs, height, room

    def _cells(self, row: Passage) -> list[list[tuple[str, Ink]]]:
        return [self._inked(row, cell, leads=not index) for index, cell in enumerate(row.cells)]

    def _row(self, row: Passage) -> tuple[list[Run], float, float]:
        pad = PAD * self.scale
        if row.kind == "header":
            self._columns = self._share(row.table)
        runs, x, height = list[Run](), 0.0, 0.0
        for parts, column in zip(self._cells(row), self._columns, strict=True):
            own, tall = flow(parts, x + pad, 0.6 * pad, column - 2 * pad)
            runs, x, height = runs + own, x + column, max(height, tall)
        return runs, height + 1.1 * pad, x

    def _share(self, table: list[Passage]) -> list[float]:
        """Short columns are left unwrapped, and the long ones share the rest."""
        pad = 2 * PAD * self.scale + 2
        columns = list(zip(*map(self._cells, table), strict=True))
        sizes = [
            [[sum(width_of(*part) for part in word) for word in _words(cell)] for cell in each] for each in columns
        ]
        most = [pad + max(map(sum, column)) for column in sizes]
        if sum(most) <= self.width:
            return most
        least = [pad + max(max(cell, default=0) for cell in column) for column in sizes]
        fair = self.width / max(4.5, len(columns))
        widths = [max(low, min(high, fair)) for low, high in zip(least, most, strict=True)]
        widths = widths if sum(widths) <= self.width else least
        wants = [high - width for high, width in zip(most, widths, strict=True)]
        return [
            width + (self.width - sum(widths)) * want / sum(wants) for width, want in zip(widths, wants, strict=True)
        ]


def draw(surface: pygame.Surface, run: Run, left: float, top: float) -> pygame.FRect:
    """Gives the area that it covers. It is not cached: a page's lines would crowd out everything else."""
    chosen, text = font(run.ink.face, run.ink.size), run.text.rstrip()
    area = pygame.FRect(round(left + run.x), round(top + run.y) - chosen.get_ascent(), *chosen.size(text))
    if area.w:
        surface.blit(chosen.render(text, True, run.ink.colour), area)
    if run.ink.link:
        surface.fill(run.ink.colour, (area.x, round(top + run.y + run.ink.size / 7), area.w, 1))
    return area
