"""The panel at the foot of the screen: the tools, and the palette of the one in hand."""

import time
from collections.abc import Callable
from functools import partial

import pygame

from game.client.art.palette import FAINT, GOLD, MUTED, PANEL, RAISED, RULE, TEXT, WELL, legible, mix
from game.client.art.pen import Box
from game.client.editor.desk import Desk
from game.client.editor.tools.tool import Option, Swatch, Tool
from game.client.hud.canvas import Canvas, Control

LEFT, HEIGHT, INSET = 452, 214, 14
TILE, WIDEST, GAP, PICTURE_HEIGHT = (78, 80), 104, 6, 56
ROWS = 12, 58, 98  # of the tools, the options and the palette
SLICE = 0.006  # of each frame, for drawing the palette's pictures


class Dock:
    def __init__(self, desk: Desk, tools: list[Tool], take: Callable[[Tool], None]) -> None:
        self.desk, self.tools, self._take = desk, tools, take
        self._pictures: dict[tuple[object, tuple[int, int]], pygame.Surface] = {}
        self._first: dict[Tool, int] = {}  # the first swatch in view
        self._followed: object = None
        self._tile = TILE[0]  # wider where the palette is short, so that names fit

    @property
    def _width(self) -> float:
        return self.desk.hud.width - LEFT - 16

    def _room(self, swatches: list[Swatch]) -> int:
        fitting = int((self._width - 2 * INSET + GAP) // (TILE[0] + GAP))
        return fitting if len(swatches) <= fitting else fitting - 1

    def _scroll(self, tool: Tool, by: int) -> None:
        swatches = tool.swatches()
        self._first[tool] = max(0, min(len(swatches) - self._room(swatches), self._first.get(tool, 0) + by))

    def show(self, tool: Tool) -> None:
        desk, swatches, options = self.desk, tool.swatches(), tool.options()
        chosen, room = next((index for index, each in enumerate(swatches) if each.chosen), 0), self._room(swatches)
        if self._followed != (now := (tool, chosen, len(swatches), room)):
            self._followed, first = now, self._first.get(tool, 0)
            self._scroll(tool, min(0, chosen - first) + max(0, chosen - first - room + 1))
        first = self._first.get(tool, 0)
        seen = swatches[first : first + room]
        share = int((self._width - 2 * INSET + GAP) / max(1, len(swatches))) - GAP
        self._tile = TILE[0] if tool.note() else max(TILE[0], min(WIDEST, share))
        self._draw_pictures(seen)
        state = (
            (tool, tool.hint(), tool.note(), tool.sided(), desk.seat, desk.sides, first, len(swatches)),
            [(each.text, each.chosen, each.looks, each.control.reason) for each in seen],
            [(each.text, each.chosen) for each in options],
            len(self._pictures),
        )
        paint = partial(self._paint, tool=tool, swatches=swatches, options=options)
        desk.hud.show("dock", (LEFT, desk.hud.height - HEIGHT - 16, self._width, HEIGHT), state, paint)

    @property
    def _picture_size(self) -> tuple[int, int]:
        return round((self._tile - 6) * self.desk.hud.scale), round((PICTURE_HEIGHT - 3) * self.desk.hud.scale)

    def _draw_pictures(self, swatches: list[Swatch]) -> None:
        deadline = time.perf_counter() + SLICE
        for each in swatches:
            if each.picture and (known := (each.looks, self._picture_size)) not in self._pictures:
                self._pictures[known] = each.picture(self._picture_size)
                if time.perf_counter() > deadline:
                    return

    def _paint(self, canvas: Canvas, tool: Tool, swatches: list[Swatch], options: list[Option]) -> None:
        weights = [canvas.measure(each.title, 17, "bold") + 70 for each in self.tools]
        x, share = float(INSET), (canvas.width - 2 * INSET + GAP) / sum(weights)
        for number, (each, weight) in enumerate(zip(self.tools, weights, strict=True), 1):
            control = Control(partial(self._take, each), (str(number),))
            width, colour = weight * share - GAP, GOLD if each is tool else TEXT
            canvas.button((x, ROWS[0], width, 38), "", control._replace(name=each.title), each is tool)
            left = x + (width - canvas.measure(each.title, 17, "bold") - 26) / 2
            canvas.icon(each.glyph, left + 8, ROWS[0] + 19, colour, 0.9)
            canvas.text(each.title, left + 26, ROWS[0] + 25, 17, colour, "bold")
            x += weight * share
        right = self._paint_options(canvas, options, tool.heading)
        if tool.sided() and self.desk.sides:
            self._paint_sides(canvas, tool, right)
        self._paint_palette(canvas, tool, swatches)
        canvas.text(tool.hint(), INSET, HEIGHT - 13, 16, MUTED, room=canvas.width - 2 * INSET - 110)

    def _paint_options(self, canvas: Canvas, options: list[Option], heading: str) -> float:
        """After their heading, or with none against the right edge. Returns where they start."""
        widths = [canvas.measure(option.text, 17, "bold") + 50 for option in options]
        x = canvas.width - INSET + GAP
        if heading:
            x = canvas.label(heading, INSET, ROWS[1] + 21) + 12 + sum(widths) + GAP * len(widths)
        for option, width in zip(options[::-1], widths[::-1], strict=True):
            x -= width + GAP
            canvas.button((x, ROWS[1], width, 32), option.text, option.control, option.chosen)
        return x

    def _paint_sides(self, canvas: Canvas, tool: Tool, right: float) -> None:
        sides, x = [side for _, side in self.desk.sides], canvas.label(tool.sided(), INSET, ROWS[1] + 21) + 12
        width = min(200.0, (right - x - 40) / len(sides))
        for index, side in enumerate(sides):
            chosen, area = side.seat == self.desk.seat, (x + index * width, ROWS[1], width - GAP, 32)
            keys = ("c",) if sides[index - 1].seat == self.desk.seat else ()
            canvas.slab(area, mix(PANEL, side.colour, 0.4) if chosen else RAISED, 4, GOLD if chosen else RULE)
            canvas.icon("tick" if chosen else "shield", area[0] + 17, ROWS[1] + 16, legible(side.colour), 0.75)
            canvas.text(side.name, area[0] + 32, ROWS[1] + 22, 17, TEXT if chosen else MUTED, "bold", room=width - 44)
            canvas.control(area, Control(partial(tool.choose_side, side.seat), keys, name=f"Side: {side.name}"))
        canvas.key("c", x + len(sides) * width + 12, ROWS[1] + 16)

    def _paint_palette(self, canvas: Canvas, tool: Tool, swatches: list[Swatch]) -> None:
        first, room, width, height, y = self._first.get(tool, 0), self._room(swatches), self._tile, TILE[1], ROWS[2]
        canvas.control((INSET, y, canvas.width - 2 * INSET, height), Control(scroll=lambda by: self._scroll(tool, -by)))
        paged = len(swatches) > room
        x = INSET + paged * (width + GAP) / 2
        for index, swatch in enumerate(swatches):
            if first <= index < first + room:
                self._paint_swatch(canvas, (x, y, width, height), swatch)
                x += width + GAP
            elif swatch.control.keys:
                canvas.control((0, 0, 0, 0), swatch.control)
        for glyph, left, by, more in (
            ("left", INSET, -room, first),
            ("right", x, room, len(swatches) - first - room),
        ) * paged:
            turn = Control(partial(self._scroll, tool, by), name=f"Scroll {glyph}", reason=None if more else "No more.")
            canvas.button((left, y, (width - GAP) / 2, height), "", turn, glyph=glyph)
        if note := tool.note():
            canvas.paragraph(note, (x + 12, y + 2, canvas.width - x - 12 - INSET, height), 17)
        choices = [each for each in swatches if each.picture or not each.control.keys]
        if len(choices) > 1:
            now = next((index for index, each in enumerate(choices) if each.chosen), -1)
            for key, step in ("tab", 1), ("shift+tab", -1):
                canvas.control((0, 0, 0, 0), Control(choices[(now + step) % len(choices)].control.press, (key,)))
            canvas.key("tab", canvas.width - INSET - 62, HEIGHT - 18)
            canvas.text("Next", canvas.width - INSET, HEIGHT - 13, 16, MUTED, align=1)

    def _paint_swatch(self, canvas: Canvas, area: Box, swatch: Swatch) -> None:
        (x, y, width, height), control = area, swatch.control
        colour = FAINT if control.reason else GOLD if swatch.chosen else TEXT
        ground = PANEL if control.reason else mix(PANEL, GOLD, 0.25) if swatch.chosen else RAISED
        canvas.slab(area, ground, 4, GOLD if swatch.chosen else RULE)
        if swatch.glyph:
            canvas.icon(swatch.glyph, x + width / 2, y + 32, colour, 1.4)
        elif picture := self._pictures.get((swatch.looks, self._picture_size)):
            canvas.picture(picture, x + 3, y + 3)
        else:
            canvas.slab((x + 3, y + 3, width - 6, PICTURE_HEIGHT - 3), WELL)
        text, size = swatch.text, max(12, min(15, int(15 * (width - 6) / max(1.0, canvas.measure(swatch.text, 15)))))
        if canvas.measure(text, size) > width - 4 and (last := text.rpartition(" ")[2])[:1].isdigit():
            text, size = text.rpartition(" ")[0], 12  # the number is what tells it from its neighbours
            canvas.slab((x + 3, y + PICTURE_HEIGHT - 18, canvas.measure(last, 13, "bold") + 8, 18), WELL, 2)
            canvas.text(last, x + 7, y + PICTURE_HEIGHT - 4, 13, TEXT, "bold")
        canvas.text(text, x + width / 2, y + height - 7, size, colour, "body", 0.5, width - 2)
        if control.keys:
            canvas.key(control.keys[0], x + width + 1, y + 5, colour, 1)
        cut = canvas.measure(swatch.text, size) > width - 4
        canvas.control(area, control._replace(name=swatch.text, tip=control.tip or swatch.text * cut))
