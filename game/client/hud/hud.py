"""Lays panels over the screen, repaints each only when what it shows has changed, and hands input to its controls."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import pygame

from game.client import spare
from game.client.art.geometry import Point
from game.client.art.palette import BAD, GOLD, MUTED, RULE, TEXT, WARM
from game.client.art.pen import Box, Pen, Sprite
from game.client.art.store import stored
from game.client.hud import notes
from game.client.hud.canvas import MARGIN, Canvas, Control
from game.client.hud.typing import COMMAND, Typing
from game.client.hud.typist import Typist

NARROWEST, LOWEST = 1600, 900  # the least room that the layout needs
TIP_DELAY, NOTICE_SECONDS = 0.35, 3.5
SPECK = 0.01, 0.01
REPEAT_SECONDS = 0.075  # for which panels are laid again unasked, while nothing stirs them
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class _Panel(NamedTuple):
    state: object
    canvas: Canvas
    box: Box
    area: pygame.FRect
    controls: list[tuple[pygame.FRect, Control]]  # where they are on the screen
    solid: bool
    pieces: list[tuple[pygame.Surface, tuple[int, int]]]  # of its picture, likewise


def _placed(state: object, canvas: Canvas, area: Box, solid: bool) -> _Panel:
    x, y = canvas.px(area[0]) - canvas.margin, canvas.px(area[1]) - canvas.margin
    controls = [(inner.move(area[:2]), control) for inner, control in canvas.controls]
    pieces = [(piece, (x + dx, y + dy)) for piece, dx, dy in canvas.pieces]
    return _Panel(state, canvas, area, pygame.FRect(area), controls, solid, pieces)


class _Layout(NamedTuple):
    state: object
    until: float
    asked: list[str]
    spot: tuple[pygame.FRect, Control] | None
    explain: Callable[[str], None] | None


def scale_for(size: tuple[int, int], percent: int = 100) -> float:
    """Height / 1080, but larger on a small screen or if the player asks, as far as the layout can bear it."""
    usual = max(size[1] / 1080, min(1.0, size[1] / LOWEST))
    return round(min(usual * percent / 100, size[1] / LOWEST, size[0] / NARROWEST), 3)


@stored
def _highlight(width: int, height: int, focus: bool, scale: float) -> Sprite:
    pen = Pen()
    pen.rect((0, 0, width, height), WARM, 4, op=0.09)
    pen.rect((0.5, 0.5, width - 1, height - 1), None, 4, GOLD, 2 if focus else 1, 1 if focus else 0.55)
    return pen.sprite(scale, pad=2)


class Hud:
    def __init__(self, size: tuple[int, int], percent: int = 100) -> None:
        self.pointer: Point = (-1, -1)  # in pixels
        self._panels: dict[str, _Panel] = {}
        self._layout: _Layout | None  # that later frames may repeat
        self._laying: object  # the state for which this frame's is
        self._asked: list[str] = []  # the panels of this frame, with any that are not yet painted
        self._shown: list[str] = []
        self._live: list[str] = []  # those that take input
        self._cover: list[pygame.FRect] = []  # what the last whole frame put between the pointer and the field
        self.modal = False
        self.drawn = 0  # the count of frames
        self.outdated = False  # a control has been pressed since the panels were drawn
        self._pressed: tuple[pygame.FRect, Control] | None = None
        self._focus: Point | None = None
        self._resting: tuple[Control | None, float] = None, 0
        self._notice: tuple[str, str, float] | None = None
        self._now = self.changed_at = 0.0  # the second is when a panel was last painted
        self.sound: Callable[[str], None] = lambda name: None
        self.typist = Typist(self)
        self.spot: tuple[pygame.FRect, Control] | None = None  # a tip for this frame, on the field: it takes no input
        self.explain: Callable[[str], None] | None = None  # opens the rules, for a control that does nothing else
        self.resize(size, percent)

    def resize(self, size: tuple[int, int], percent: int = 100) -> None:
        self.scale = scale_for(size, percent)
        self.width, self.height = size[0] / self.scale, size[1] / self.scale
        self.forget()

    def forget(self) -> None:
        self._panels.clear()
        self._bare, self._layout, self._laying = True, None, None
        self._focus = self.spot = self.explain = None
        self._shown, self._live, self._cover, self._resting = [], [], [], (None, 0)

    def begin(self, screen: pygame.Surface, now: float) -> None:
        if self._bare:  # a screen's first frame is whole
            spare.hurry()
            self._bare = False
        self._screen, self._now, self._shown, self._live = screen, now, [], []
        self._asked, self._laying = [], None
        self.modal, self.outdated, self.spot, self.explain = False, False, None, None

    def may_repeat(self, state: object) -> bool:
        """Whether the last frame's panels will do, since a screen's `state` is the same and they are still new."""
        layout = self._layout
        if layout and spare.patient() and layout.state == state and self._now < layout.until:
            return True
        self._laying = state
        return False

    def repeat(self) -> None:
        """In place of showing them all again."""
        assert self._layout
        _, _, asked, self.spot, self.explain = self._layout
        self._shown = [name for name in asked if name in self._panels]
        self._live = self._shown.copy()
        self._screen.fblits([piece for name in self._shown for piece in self._panels[name].pieces])

    def show(
        self,
        name: str,
        area: Box,
        state: object,
        paint: Callable[[Canvas], object],
        edge: str | None = RULE,
        solid: bool = True,
        late: bool = False,
    ) -> None:
        """Draws a panel. `paint` is called only when the area or `state` is not what it was.

        One that may be `late` stays as it was for this frame, and is painted after it.
        """
        panel, state = self._panels.get(name), (area[2:], edge, state)
        self._asked.append(name)
        if panel is None or panel.state != state:
            self.changed_at = self._now
            if late and spare.patient():
                spare.soon(partial(self._paint, name, area, state, paint, edge, solid))
                if panel is None:
                    return
                area = panel.box
            else:
                self._laying = None  # it may be in motion
                panel = self._paint(name, area, state, paint, edge, solid)
        if panel.box != area:
            panel = self._panels[name] = _placed(panel.state, panel.canvas, area, panel.solid)
        self._screen.fblits(panel.pieces)
        self._shown.append(name)
        self._live.append(name)

    def _paint(
        self, name: str, area: Box, state: object, paint: Callable[[Canvas], object], edge: str | None, solid: bool
    ) -> _Panel:
        canvas = Canvas((area[2], area[3]), self.scale, edge)
        paint(canvas)
        panel = self._panels[name] = _placed(state, canvas, area, solid)
        return panel

    def dialog(
        self, name: str, size: Point, state: object, paint: Callable[[Canvas], object], dim: bool = True
    ) -> None:
        """A panel in the middle, which alone takes input."""
        if dim:
            self._screen.fblits(_veil(self._screen.size))
        self._live, self.modal = [], True
        self.show(name, ((self.width - size[0]) / 2, (self.height - size[1]) / 2, *size), state, paint, "#7d6c44")

    def notify(self, text: str, colour: str = TEXT) -> None:
        self._notice = text, colour, self._now
        if colour == BAD:
            self.sound("refusal")

    def refuse(self, text: str) -> None:
        self.notify(text, BAD)

    @property
    def notice(self) -> str:
        """The one that is on the screen, if any."""
        text, _, since = self._notice or ("", "", 0.0)
        return text if self._now - since < NOTICE_SECONDS + len(text) / 40 else ""

    def area_of(self, name: str) -> pygame.FRect | None:
        """Of a panel that this frame has shown."""
        return self._panels[name].area if name in self._shown else None

    def end(self) -> None:
        """Draws what goes over every panel: the highlight, a notice and a tooltip."""
        if self._asked:
            until, asked = self._now + REPEAT_SECONDS, self._asked.copy()
            repeatable = self._laying is not None and not self.modal
            self._layout = _Layout(self._laying, until, asked, self.spot, self.explain) if repeatable else None
        self.typist.draw()
        hovered = self._under(self._focus or self._at(self.pointer)) or (None if self.modal else self.spot)
        if hovered and (hovered[1].press or hovered[1].entry) and not hovered[1].reason:
            area = hovered[0]
            _highlight(round(area.w), round(area.h), bool(self._focus), self.scale).draw(
                self._screen, area.x * self.scale, area.y * self.scale
            )
        live = list(self._live)
        if self._notice and (said := self.notice):
            note = notes.notice(said, self._notice[1], self.width, self.scale)
            self.show("notice", note.area, note.rows, note.paint, MUTED)
        control = hovered[1] if hovered else None
        if (control and (control.name, control.tip)) != (
            self._resting[0] and (self._resting[0].name, self._resting[0].tip)
        ):
            self._resting = control, self._now
        elif control is not self._resting[0]:
            self._resting = control, self._resting[1]
        elif hovered and control and (control.tip or control.reason) and self._now - self._resting[1] > TIP_DELAY:
            note = notes.tip(control, hovered[0], self.width, self.scale)
            self.show("tip", note.area, note.rows, note.paint, late=True)
        self._live, self.drawn = live, self.drawn + 1
        self._cover = [pygame.FRect(0, 0, self.width, self.height)] * self.modal
        for panel in map(self._panels.__getitem__, live):
            self._cover += [panel.area] if panel.solid else [area for area, _ in panel.controls]
        for name in self._panels.keys() - self._shown:
            del self._panels[name]

    def edit(self, name: str) -> None:
        """Puts the caret in the entry of that name, which may be one that the next frame brings up."""
        self.typist.wanted, self.outdated = name, True

    @property
    def typing(self) -> Typing | None:
        return self.typist.typing

    def _at(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def controls(self) -> list[tuple[pygame.FRect, Control]]:
        """All that can be used now, the topmost first."""
        return [entry for name in reversed(self._live) for entry in reversed(self._panels[name].controls)]

    def _under(self, point: Point) -> tuple[pygame.FRect, Control] | None:
        for name in reversed(self._live):
            panel = self._panels[name]
            if not panel.area.inflate(2 * MARGIN, 2 * MARGIN).collidepoint(point):
                continue
            for entry in reversed(panel.controls):
                if entry[0].collidepoint(point):
                    return entry
            if panel.solid and panel.area.collidepoint(point):
                break
        return None

    @property
    def hovered(self) -> Control | None:
        """As of the last frame drawn."""
        return self._resting[0]

    def covers(self, pixel: Point) -> bool:
        """As of the last frame drawn, so that a scene can ask while it draws the next."""
        return self.modal or pygame.FRect(self._at(pixel), SPECK).collidelist(self._cover) >= 0

    def release(self) -> None:
        self._pressed = None

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event was for a panel."""
        if self.typist.handle(event):
            return True
        if event.type == pygame.MOUSEMOTION:
            self.pointer, self._focus = event.pos, None
            return self._drag()
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3:
            self.pointer, self._focus = event.pos, None
            self._pressed = self._under(self._at(event.pos)) if event.button == 1 else None
            return self._drag() or self.covers(event.pos)
        if event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self._pressed:
            (area, control), self._pressed = self._pressed, None
            if area.collidepoint(self._at(event.pos)):
                self.press(control)
            return True
        if event.type == pygame.MOUSEWHEEL:
            for area, control in self.controls():
                if control.scroll and area.collidepoint(self._at(self.pointer)):
                    control.scroll(event.y)
                    return True
            return self.covers(self.pointer)
        return event.type == pygame.KEYDOWN and self._key(pygame.key.name(event.key, use_compat=True), event.mod)

    def _drag(self) -> bool:
        if self._pressed and (drag := self._pressed[1].drag):
            area, (x, y) = self._pressed[0], self._at(self.pointer)
            drag(max(0.0, min(1.0, (x - area.x) / area.w)), max(0.0, min(1.0, (y - area.y) / area.h)))
        return self._pressed is not None

    def press(self, control: Control) -> None:
        if control.reason:
            self.notify(control.reason, BAD)
        elif control.entry:
            self.edit(control.name)
        elif control.press:
            self._notice, self.outdated = None, True
            self._resting = self._resting[0], math.inf  # its tip would hide what the press brings up
            self.sound("press")
            control.press()
        elif control.rule and self.explain:
            self.explain(control.rule)

    def _key(self, name: str, modifiers: int) -> bool:
        name = "return" if name == "enter" else name
        if self.modal and name in ARROWS and (self._focus or all(name not in each.keys for _, each in self.controls())):
            self._move_focus(*ARROWS[name])
            return True
        if self.modal and name == "tab" and (entries := self.typist.entries()):
            self.edit(next(iter(entries)))
            return True
        if self.modal and name in ("return", "space") and self._focus and (focused := self._under(self._focus)):
            self.press(focused[1])
            return True
        held = "ctrl+" * bool(modifiers & COMMAND) + "shift+" * bool(modifiers & pygame.KMOD_SHIFT)
        for chord in () if modifiers & pygame.KMOD_ALT else dict.fromkeys((held + name, name)):
            for _, control in self.controls():
                if chord in control.keys:
                    self.press(control)
                    return True
        return False

    def _move_focus(self, dx: int, dy: int) -> None:
        """To the nearest button in that direction."""
        centres = [
            area.center for area, control in reversed(self.controls()) if (control.press or control.entry) and area.w
        ]
        if self._focus is None:
            self._focus = centres[0] if centres else None
            return
        x, y = self._focus
        ahead = [(u, v) for u, v in centres if (u - x) * dx + (v - y) * dy > 4]
        self._focus = min(
            ahead,
            key=lambda at: math.hypot((at[0] - x) * (1 if dx else 0.3), (at[1] - y) * (1 if dy else 4)),
            default=self._focus,
        )


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int]) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    band = pygame.Surface((size[0], 16), pygame.SRCALPHA)
    band.fill((10, 13, 22, 150))
    return [(band, (0, y)) for y in range(0, size[1], band.height)]
