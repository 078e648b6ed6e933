"""The text being typed into an entry: its caret, its selection, and how keys change them."""

import re

import pygame

from game.client.art import lettering
from game.client.art.palette import FAINT, GOLD, TEXT, WELL, mix
from game.client.hud.canvas import ENTRY_INSET, ENTRY_SIZE, Canvas, Entry

COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META
LEADING = ENTRY_SIZE * 1.36


class Typing:
    def __init__(self, name: str, entry: Entry) -> None:
        """All the text starts selected, so that typing replaces it."""
        self.name, self.entry, self.text = name, entry, entry.text
        self.caret = len(self.text)
        self.anchor = self.caret if entry.tall or entry.resumes else 0
        self._stops: list[tuple[float, float]] = []  # where the caret would be before each character, as last drawn

    @property
    def state(self) -> tuple[str, int, int]:
        return self.text, self.caret, self.anchor

    def insert(self, text: str) -> None:
        text = ("\n" if self.entry.tall else " ").join(map(lettering.drawable, re.split(r"\r\n|[\r\n]", text)))
        start, end = sorted((self.anchor, self.caret))
        text = text[: max(0, self.entry.longest - len(self.text) + end - start)]
        self.text = self.text[:start] + text + self.text[end:]
        self.anchor = self.caret = start + len(text)

    def point(self, x: float, y: float, extend: bool = False) -> None:
        """Puts the caret nearest to a point of the entry."""
        if stops := self._stops[: len(self.text) + 1]:
            gaps = [(abs(top + LEADING / 2 - y), abs(left - x)) for left, top in stops]
            self._go(gaps.index(min(gaps)), extend)

    def _go(self, to: int, extend: bool) -> None:
        self.caret = max(0, min(len(self.text), to))
        self.anchor = self.anchor if extend else self.caret

    def key(self, key: int, modifiers: int) -> None:
        command, extend, text, caret = modifiers & COMMAND, bool(modifiers & pygame.KMOD_SHIFT), self.text, self.caret
        start, end = sorted((self.anchor, caret))
        back = len(re.sub(r"\S*\s*\Z", "", text[:caret], count=1)) if command else caret - 1
        on = len(text) - len(re.sub(r"\A\s*\S*", "", text[caret:])) if command else caret + 1
        if key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self._go(caret if start < end else back if key == pygame.K_BACKSPACE else on, True)
            self.insert("")
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            ends = (start, end) if start < end and not extend else (back, on)
            self._go(ends[key == pygame.K_RIGHT], extend)
        elif key in (pygame.K_HOME, pygame.K_END):
            self._go(0 if key == pygame.K_HOME else len(text), extend)
        elif key in (pygame.K_UP, pygame.K_DOWN) and caret < len(self._stops):
            x, y = self._stops[caret]
            self.point(x, y + LEADING * (1.5 if key == pygame.K_DOWN else -0.5), extend)
        elif command and key == pygame.K_a:
            self.anchor, self.caret = 0, len(text)
        elif command and key == pygame.K_v:
            self.insert(pygame.scrap.get_text())
        elif command and key in (pygame.K_c, pygame.K_x) and start < end:
            pygame.scrap.put_text(text[start:end])
            if key == pygame.K_x:
                self.insert("")

    def _lines(self, canvas: Canvas, room: float) -> list[str]:
        """Wrapped with every character kept, so that each has a place for the caret."""
        lines = [""]
        for word in re.findall(r"\n|[^ \n]{1,24} ?| ", self.text) if self.entry.tall else [self.text]:
            if lines[-1] and canvas.measure(lines[-1] + word.rstrip(), ENTRY_SIZE) > room:
                lines.append("")
            lines[-1] += word
            lines += [""] * (word == "\n")
        return lines

    def paint(self, canvas: Canvas) -> None:
        room, face = canvas.width - 2 * ENTRY_INSET, lettering.font("body", canvas.px(ENTRY_SIZE))
        lines, top = self._lines(canvas, room), 8 if self.entry.tall else (canvas.height - LEADING) / 2
        stops = [
            (face.size(lettering.drawable(line[:column]))[0] / canvas.scale, row * LEADING)
            for row, line in enumerate(lines)
            for column in range(len(line) + (row == len(lines) - 1))
        ]
        left = ENTRY_INSET - max(0.0, stops[self.caret][0] - room)
        top -= max(0.0, stops[self.caret][1] + LEADING + 2 * top - canvas.height)
        self._stops = stops = [(left + x, top + y) for x, y in stops]
        canvas.slab((0, 0, canvas.width, canvas.height), WELL, 4, GOLD)
        canvas.surface.set_clip(canvas.surface.get_rect().inflate([-2 * (canvas.margin + canvas.px(3))] * 2))
        for index in range(*sorted((self.anchor, self.caret))):
            (x, y), (u, _) = stops[index : index + 2]
            canvas.fill((max(0, x), y, max(u - max(0, x), 0) + 1, LEADING), mix(WELL, GOLD, 0.35))
        for row, line in enumerate(lines):
            canvas.text(line, left, top + row * LEADING + ENTRY_SIZE, ENTRY_SIZE, TEXT, room=10**5)
        if not (self.text or self.entry.tall):
            canvas.text(self.entry.hint, left + 4, top + ENTRY_SIZE, ENTRY_SIZE, FAINT, room=room)
        canvas.fill((*stops[self.caret], 1.5, LEADING), GOLD)
