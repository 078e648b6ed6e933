"""Draws one panel, in the units of a 1080-line screen whatever the real one is."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import pygame

from game.client.art import effects, lettering
from game.client.art.geometry import Point
from game.client.art.icons import icon
from game.client.art.lettering import Face
from game.client.art.palette import FAINT, GOLD, INK, MUTED, PANEL, PANEL_TOP, RAISED, RULE, TEXT, WELL, mix
from game.client.art.pen import Box, Pen, Sprite
from game.client.art.store import stored
from game.client.hud.keys import key_name

MARGIN = 12  # round a panel, for its shadow
OFTEN_PAINTED = 150_000  # the frames of panels below this area are kept
ENTRY_SIZE, ENTRY_INSET = 17, 10


class Entry(NamedTuple):
    """A box to type in."""

    text: str
    write: Callable[[str], object]  # given the new text when the box is left; it refuses it by raising BadInput
    hint: str = ""  # shown while it is empty
    live: bool = False  # `write` is called at every change, as for a search
    submits: bool = False  # Enter and Escape go on to the dialog's buttons
    tall: bool = False  # it has several lines, and Enter starts one
    longest: int = 200
    resumes: bool = False  # typing goes on from its end, and does not replace it


class Control(NamedTuple):
    """What a button or a region of a panel does."""

    press: Callable[[], object] | None = None
    keys: tuple[str, ...] = ()  # as pygame names them, or as "ctrl+shift+z"; the first is the one shown
    tip: str = ""
    reason: str | None = None  # why it cannot be pressed
    name: str = ""
    drag: Callable[[float, float], object] | None = None  # given how far across and down it the pointer is, from 0 to 1
    scroll: Callable[[int], object] | None = None
    about: object = None  # what to preview while it is pointed at
    entry: Entry | None = None
    rule: str = ""  # what the rules are opened at while it is pointed at: ids or terms, the best first, with | between


@stored
def _slab(
    width: float, height: float, fill: str, low: str | None, radius: float, edge: str | None, scale: float
) -> Sprite:
    pen, inset = Pen(), 0.5 / scale if edge else 0
    paint = pen.ramp((0, 0), (0, height), (fill, 1), (low, 1)) if low else fill
    pen.rect((inset, inset, width - 2 * inset, height - 2 * inset), paint, radius, edge, max(1, round(scale)) / scale)
    return pen.sprite(scale, (0, 0, width, height))


@stored
def _frame_corners(edge: str, scale: float) -> pygame.Surface:
    """A small panel, whose corners and edges serve for any size."""
    pen, side = Pen(), 48
    for spread in (9, 6, 3):
        pen.rect((-spread, 3 - spread, side + 2 * spread, side + 2 * spread), "#05070c", 6 + spread, op=0.09)
    pen.rect((0.5, 0.5, side - 1, side - 1), pen.ramp((0, 16), (0, side - 16), (PANEL_TOP, 1), (PANEL, 1)), 6, edge)
    for x, dx in (4.5, 7), (side - 4.5, -7):
        for y, dy in (4.5, 7), (side - 4.5, -7):
            pen.line([(x + dx, y), (x, y), (x, y + dy)], GOLD, 1, 0.5)
    return pen.sprite(scale, (-MARGIN, -MARGIN, side + MARGIN, side + MARGIN)).image


def _frame(size: tuple[int, int], edge: str, scale: float) -> pygame.Surface:
    small, whole, corner = (
        _frame_corners(edge, scale),
        pygame.Surface(size, pygame.SRCALPHA),
        round((MARGIN + 14) * scale),
    )

    def thirds(length: int) -> list[tuple[int, int]]:
        return [(0, corner), (corner, max(0, length - 2 * corner)), (length - corner, corner)]

    for (x, width), (u, across) in zip(thirds(size[0]), thirds(small.width), strict=True):
        for (y, height), (v, down) in zip(thirds(size[1]), thirds(small.height), strict=True):
            if part := whole.get_rect().clip(x, y, width, height):
                pygame.transform.scale(small.subsurface(u, v, across, down), part.size, whole.subsurface(part))
    return whole


_small_frame = stored(_frame)


def _blank(size: tuple[int, int], edge: str | None, scale: float) -> pygame.Surface:
    if edge is None:
        return pygame.Surface(size, pygame.SRCALPHA)
    small = size[0] * size[1] < OFTEN_PAINTED * scale**2
    return _small_frame(size, edge, scale).copy() if small else _frame(size, edge, scale)


class Canvas:
    def __init__(self, size: Point, scale: float, framed: str | None = RULE) -> None:
        (self.width, self.height), self.scale = size, scale
        self.margin = round(MARGIN * scale)
        pixels = round(size[0] * scale) + 2 * self.margin, round(size[1] * scale) + 2 * self.margin
        self.surface = _blank(pixels, framed, scale)
        self._opaque = (
            self.surface.get_rect().inflate(2 * [-2 * (self.margin + self.px(4))]) if framed else pygame.Rect()
        )
        self.controls: list[tuple[pygame.FRect, Control]] = []

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def put(self, sprite: Sprite, x: float = 0, y: float = 0) -> None:
        sprite.draw(self.surface, self.margin + x * self.scale, self.margin + y * self.scale)

    def draw(self, pen: Pen) -> None:
        self.put(pen.sprite(self.scale))

    def picture(self, image: pygame.Surface, x: float, y: float) -> None:
        self.put(Sprite(image, 0, 0), x, y)

    def control(self, area: Box, control: Control) -> None:
        self.controls.append((pygame.FRect(area), control))

    def fill(self, area: Box, colour: str) -> None:
        x, y, width, height = map(self.px, area)
        filled = self.surface.fill(colour, (self.margin + x, self.margin + y, max(1, width), max(1, height)))
        if filled.w * filled.h > self._opaque.w * self._opaque.h and pygame.Color(colour).a == 255:
            self._opaque = filled

    @cached_property
    def pieces(self) -> list[tuple[pygame.Surface, int, int]]:
        """The finished picture, cut up so that its opaque middle is copied and only the rest is blended."""
        used, core = self.surface.get_bounding_rect(), self._opaque
        if core.w * core.h * 3 < used.w * used.h:
            return [(self.surface.subsurface(used), *used.topleft)]
        rim = (
            (used.x, used.y, used.w, core.y - used.y),
            (used.x, core.bottom, used.w, used.bottom - core.bottom),
            (used.x, core.y, core.x - used.x, core.h),
            (core.right, core.y, used.right - core.right, core.h),
        )
        blended = [(self.surface.subsurface(part), part[0], part[1]) for part in rim if min(part[2:]) > 0]
        return [(self.surface.subsurface(core).convert(), *core.topleft), *blended]

    def slab(self, area: Box, fill: str, radius: float = 4, edge: str | None = None, low: str | None = None) -> None:
        self.put(_slab(round(area[2]), round(area[3]), fill, low, radius, edge, self.scale), area[0], area[1])

    def icon(self, name: str, x: float, y: float, colour: str = TEXT, size: float = 1) -> None:
        self.put(icon(name, colour, size * self.scale), x, y)

    def die(self, face: int, grade: str, x: float, y: float, size: float = 1, sides: int = 20) -> None:
        self.put(effects.die(face, grade, round(size * self.scale, 2), 0, sides), x, y)

    def measure(self, text: str, size: float = 16, face: Face = "body") -> float:
        return lettering.width(text, face, self.px(size)) / self.scale

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float = 16,
        colour: str = TEXT,
        face: Face = "body",
        align: float = 0,
        room: float | None = None,
        tracking: int = 0,
    ) -> float:
        """Returns where it ends. Text wider than `room` is cut short with an ellipsis."""
        text = lettering.shortened(text, face, self.px(size), self.px(self.width if room is None else room))
        sprite = lettering.words(text, face, self.px(size), colour, self.px(tracking))
        width = sprite.image.width / self.scale
        self.put(sprite, x - align * width, baseline)
        return x + (1 - align) * width

    def runs(self, parts: Iterable[tuple[str, str, Face]], x: float, baseline: float, size: float, room: float) -> None:
        """Words in several colours and faces, made a little smaller if that lets them fit."""
        parts, end = list(parts), x + room
        size *= max(
            0.82, min(1.0, 0.98 * room / max(1.0, sum(self.measure(text, size, face) for text, _, face in parts)))
        )
        for text, colour, face in parts:
            if x < end - 10:
                x = self.text(text, x, baseline, size, colour, face, room=end - x)

    def paragraph(self, text: str, area: Box, size: float = 16, colour: str = TEXT) -> float:
        """Wrapped to the area and cut off at its foot. Returns the height used."""
        x, y, width, height = area
        lines, leading = lettering.wrapped(text, "body", self.px(size), self.px(width)), size * 1.36
        used = 0.0
        for index, line in enumerate(lines):
            if used + 2 * leading > height + 1 and index < len(lines) - 1:
                self.text(line + " …", x, y + used + size, size, colour, room=width)
                return used + leading
            self.text(line, x, y + used + size, size, colour)
            used += leading if line else leading / 2
        return used

    def label(self, text: str, x: float, baseline: float, colour: str = MUTED, align: float = 0) -> float:
        return self.text(text.upper(), x, baseline, 13, colour, "bold", align, tracking=1)

    def key(self, key: str, x: float, y: float, colour: str = MUTED, align: float = 0.5) -> None:
        width = max(18, self.measure(key_name(key), 13, "bold") + 10)
        self.slab((x - width * align, y - 9, width, 18), WELL, 3, RULE)
        self.text(key_name(key), x + width * (0.5 - align), y + 5, 13, colour, "bold", 0.5)

    def chip(self, text: str, x: float, y: float, colour: str, tip: str = "") -> float:
        width = self.measure(text, 15) + 16
        self.slab((x, y, width, 23), mix(PANEL, colour, 0.14), 4, mix(PANEL, colour, 0.42))
        self.text(text, x + 8, y + 17, 15, colour)
        if tip:
            self.control((x, y, width, 23), Control(tip=tip, name=text))
        return x + width + 6

    def _face(self, area: Box, control: Control, chosen: bool, primary: bool) -> str:
        """Draws a button's ground, and gives the colour for what goes on it."""
        self.control(area, control)
        if control.reason:
            self.slab(area, PANEL, 4, RULE)
            return FAINT
        if primary:
            self.slab(area, "#f5d683", 4, low="#cf9f42")
            return INK
        self.slab(area, mix(PANEL, GOLD, 0.18) if chosen else RAISED, 4, GOLD if chosen else RULE)
        return GOLD if chosen else TEXT

    def button(
        self,
        area: Box,
        text: str,
        control: Control,
        chosen: bool = False,
        primary: bool = False,
        note: str = "",
        glyph: str = "",
    ) -> None:
        x, y, width, height = area
        colour = self._face(area, control._replace(name=control.name or text), chosen, primary)
        size, middle = 21 if height > 54 else 17, x + width / 2 + 11 * bool(glyph and text)
        size = max(
            13, min(size, int(size * (width - 14 - 26 * bool(glyph)) / max(1.0, self.measure(text, size, "bold"))))
        )
        self.text(text, middle, y + height / 2 + size * 0.35 - 9 * bool(note), size, colour, "bold", 0.5, width - 10)
        if glyph:
            self.icon(
                glyph, middle - (self.measure(text, size, "bold") / 2 + 15) * bool(text), y + height / 2, colour, 0.9
            )
        if note:
            self.text(
                note, middle, y + height / 2 + 20, 14, "#4a3512" if colour == INK else MUTED, "body", 0.5, width - 10
            )
        if control.keys:
            self.key(control.keys[0], x + width + 2, y + 2, FAINT if control.reason else TEXT, 1)

    def tile(self, area: Box, glyph: str, text: str, control: Control, chosen: bool = False) -> None:
        """A square button with an icon over its name."""
        x, y, width, height = area
        colour = self._face(area, control._replace(name=text), chosen, False)
        self.icon(glyph, x + width / 2, y + 26, colour, 1.3)
        size = min(16.0, 16 * (width - 6) / self.measure(text))
        self.text(text, x + width / 2, y + height - 8, int(size), colour, "body", 0.5)
        self.key(control.keys[0], x + width + 1, y + 3, colour, 1)

    def small_button(self, area: Box, glyph: str, control: Control, chosen: bool = False) -> None:
        x, y, width, height = area
        colour = self._face(area, control, chosen, False)
        self.icon(glyph, x + width / 2, y + height * 0.36, colour, 0.72)
        self.text(key_name(control.keys[0]), x + width / 2, y + height - 2.5, 11, MUTED, "bold", 0.5)

    def choices(self, area: Box, options: Iterable[tuple[str, Control, bool]]) -> None:
        """A row of buttons, one of them chosen."""
        options = list(options)
        x, y, width, height = area
        each = (width + 6) / len(options)
        for index, (text, control, chosen) in enumerate(options):
            self.button((x + index * each, y, each - 6, height), text, control, chosen)

    def entry(self, area: Box, name: str, entry: Entry, tip: str = "", edge: str = RULE) -> None:
        """`name` must be the only one of its kind on the screen: `Hud.edit` goes by it."""
        x, y, width, height = area
        text, colour, room = entry.text or entry.hint, TEXT if entry.text else FAINT, width - 2 * ENTRY_INSET
        self.slab(area, WELL, 4, edge)
        if entry.tall:
            self.paragraph(text, (x + ENTRY_INSET, y + 8, room, height - 12), ENTRY_SIZE, colour)
        else:
            self.text(text, x + ENTRY_INSET, y + height / 2 + ENTRY_SIZE * 0.32, ENTRY_SIZE, colour, room=room)
        self.control(area, Control(tip=tip, name=name, entry=entry))
