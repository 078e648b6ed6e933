"""Notices and tooltips: a few lines of words, in a panel of their own size."""

from typing import NamedTuple

import pygame

from game.client.art import lettering
from game.client.art.palette import BAD, GOLD, MUTED, TEXT
from game.client.art.pen import Box
from game.client.hud.canvas import Canvas, Control
from game.client.hud.keys import key_name
from game.engine.errors import Reason

TIP, NOTICE = (15, 340), (17, 640)  # the size of the type, and the widest line
LEADING, MOST_LINES, NOTICE_TOP = 1.36, 14, 84
Row = tuple[str, str]  # with its colour


class Note(NamedTuple):
    rows: list[Row]
    size: int
    area: Box

    def paint(self, canvas: Canvas) -> None:
        for index, (line, ink) in enumerate(self.rows):
            canvas.text(line, 16, 10 + self.size * (1.02 + index * LEADING), self.size, ink)


def _wrapped(parts: list[Row], style: tuple[int, int], scale: float) -> list[Row]:
    pixels, room = (round(length * scale) for length in style)
    return [
        (line, ink)
        for words, ink in parts
        if words
        for line in lettering.wrapped(words, "body", pixels, room)[:MOST_LINES]
    ]


def _extent(rows: list[Row], size: int, scale: float) -> tuple[float, float]:
    widest = max(lettering.width(line, "body", round(size * scale)) for line, _ in rows)
    return widest / scale + 32, len(rows) * size * LEADING + 20


def _to_the_rule() -> Row:
    return f"{key_name('f1')} opens the rule", MUTED


def notice(text: str, colour: str, screen_width: float, scale: float) -> Note:
    rows = _wrapped([(text, colour)], NOTICE, scale) + [_to_the_rule()] * isinstance(text, Reason)
    width, height = _extent(rows, NOTICE[0], scale)
    return Note(rows, NOTICE[0], ((screen_width - width) / 2, NOTICE_TOP, width, height))


def tip(control: Control, beside: pygame.FRect, screen_width: float, scale: float) -> Note:
    """Over its control if there is room, or else under it."""
    said = _wrapped([(control.tip, TEXT), (control.reason or "", BAD)], TIP, scale)
    rows = [(control.name, GOLD)] * bool(control.name) + said + [_to_the_rule()] * bool(control.rule)
    width, height = _extent(rows, TIP[0], scale)
    x = max(8, min(screen_width - width - 8, beside.centerx - width / 2))
    return Note(
        rows, TIP[0], (x, beside.y - height - 12 if beside.y > height + 20 else beside.bottom + 12, width, height)
    )
