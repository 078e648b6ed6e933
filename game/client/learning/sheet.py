"""A page of the manual in a window that scrolls."""

from collections.abc import Callable, Collection
from functools import lru_cache, partial

import pygame

from game.client.art.palette import GOLD, MUTED, PANEL, RAISED, RULE, WELL, mix
from game.client.art.pen import Box
from game.client.hud.canvas import Canvas, Control
from game.client.learning import typesetting
from game.client.learning.typesetting import Block
from game.files.manual import Manual
from game.files.pages import Passage

NOTCH, BAR = 80, 12
LIT = mix(PANEL, GOLD, 0.17)


@lru_cache(maxsize=2)
def _set(manual: Manual, page: str, width: float, scale: float) -> list[Block]:
    return typesetting.Compositor(manual.follow, width * scale, scale).page(manual.pages[page])


class Sheet:
    """Its own lengths are in pixels."""

    def __init__(self, manual: Manual, page: str, area: Box, scale: float) -> None:
        self.page, self.area, self.scale = page, area, scale
        self.blocks = _set(manual, page, area[2] - 2 * BAR, scale)
        self.room, self.length = area[3] * scale, self.blocks[-1].top + self.blocks[-1].height + 20 * scale
        self.top = 0.0

    def scroll_to(self, top: float) -> None:
        self.top = round(max(0.0, min(self.length - self.room, top)))

    def scroll(self, notches: float) -> None:
        self.scroll_to(self.top - notches * NOTCH * self.scale)

    def turn(self, screens: int) -> None:
        self.scroll_to(self.top + screens * self.room * 0.85)

    def show(self, passage: Passage) -> None:
        """With its section's heading if that is near, and otherwise a little of what goes before."""
        block = next(block for block in self.blocks if block.passage is passage)
        heading = max(each.top for each in self.blocks if each.passage.is_heading and each.top <= block.top)
        near = block.top + block.height - heading < 0.6 * self.room
        self.scroll_to(heading - 6 * self.scale if near else block.top - 0.2 * self.room)

    @property
    def section(self) -> Passage:
        """The heading of what is at the top."""
        tops = [each for each in self.blocks if each.passage.kind in ("title", "heading")]
        return [each for each in tops if each.top <= self.top + 0.21 * self.room * bool(self.top)][-1].passage

    def paint(self, canvas: Canvas, lit: Collection[Passage], go: Callable[[Passage], None]) -> None:
        x, y, width, height = self.area
        canvas.control(self.area, Control(scroll=self.scroll))
        window = pygame.Rect(canvas.margin + canvas.px(x), canvas.margin + canvas.px(y), canvas.px(width), self.room)
        canvas.surface.set_clip(window)
        for block in self.blocks:
            if -block.height < block.top - self.top < self.room:
                top = window.y + block.top - self.top
                self._ground(canvas.surface, block, pygame.Rect(window.x, top, block.width, block.height + 1), lit)
                for run in block.runs:
                    area = typesetting.draw(canvas.surface, run, window.x, top)
                    if (link := run.ink.link) and window.contains(area):
                        u, v, across, down = (edge / self.scale for edge in area.move(-canvas.margin, -canvas.margin))
                        canvas.control((u - 2, v, across + 4, down), Control(partial(go, link), name=run.text.strip()))
        canvas.surface.set_clip(None)
        if self.length > self.room:
            canvas.slab(bar := (x + width - BAR, y, BAR, height), WELL, BAR / 2)
            thumb = height * self.top / self.length, max(BAR, height * self.room / self.length)
            canvas.slab((bar[0], y + thumb[0], BAR, thumb[1]), MUTED, BAR / 2)
            canvas.control(bar, Control(drag=lambda _, down: self.scroll_to(down * self.length - self.room / 2)))

    def _ground(self, surface: pygame.Surface, block: Block, area: pygame.Rect, lit: Collection[Passage]) -> None:
        passage = block.passage
        if passage in lit:
            surface.fill(LIT, area)
            surface.fill(GOLD, (area.x, area.y, 3 * self.scale, area.h))
        elif passage.kind in ("header", "code"):
            surface.fill(RAISED if passage.table else WELL, area)
        if passage.kind == "row" and passage.cells[0]:
            surface.fill(RULE, (area.x, area.y, area.w, 1))
