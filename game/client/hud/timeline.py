"""A replay's timeline: each army's strength over the whole battle, its rounds, and marks at its turning points."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import pygame

from game.client.art.geometry import Point
from game.client.art.palette import FAINT, GOLD, INK, MUTED, PANEL, RULE, TEXT, WELL, legible, tone
from game.client.art.pen import Box, Pen, Sprite
from game.client.hud.canvas import Canvas, Control
from game.client.hud.top_bar import crest
from game.engine.state import Side, name_of
from game.study.chronicle import KINDS, Chronicle, Kind, Moment

GLYPHS: dict[Kind, str] = {
    "gm": "hand",
    "hero": "crown",
    "breach": "breach",
    "rout": "flag",
    "clash": "blade",
    "destroyed": "skull",
}
DASHES = (), (7, 4), (1, 4), (10, 4, 1, 4), (4, 4), (15, 6), (1, 3, 1, 8), (7, 3, 7, 9)
AXIS, LEGEND, FOOT = 44, 70, 52  # the room left of the graph, right of it, and under it
MARK, MOST_TOLD = 11, 8


def _short(value: float) -> str:
    return f"{value / 1000:,.0f}k" if value >= 100_000 else f"{value:,.0f}"


def _ceiling(value: float) -> float:
    """A round number a little above, whose half is round too."""
    unit = 10 ** math.floor(math.log10(max(1.0, value)))
    pitch = max(2, unit // 5 if value < 3 * unit else unit)
    return float(pitch * (value * 1.02 // pitch + 1))


def _dashed(points: list[Point], pattern: tuple[int, ...]) -> list[list[Point]]:
    """The rasteriser's own dashes are slow on a long line."""
    if not pattern:
        return [points]
    dashes, turn, left = [[points[0]]], 0, float(pattern[0])
    for start, end in pairwise(map(pygame.Vector2, points)):
        while (length := start.distance_to(end)) > left:
            start, turn = start.lerp(end, left / length), turn + 1
            dashes[-1].append((start.x, start.y)) if turn % 2 else dashes.append([(start.x, start.y)])
            left = pattern[turn % len(pattern)]
        left -= length
        if turn % 2 == 0:
            dashes[-1].append((end.x, end.y))
    return dashes


class Timeline:
    """A side is shown nothing of what is still to come, since that would tell it of an ambush."""

    def __init__(self, chronicle: Chronicle, seek: Callable[[int], None], relive: Callable[[Moment], None]) -> None:
        self.chronicle, self.seek, self.relive = chronicle, seek, relive
        self.last = len(chronicle.battle.steps) - 1
        self.sides = {side: chronicle.battle.world.get(side, Side) for side in chronicle.strength}
        self._graph: tuple[object, Sprite] | None = None
        self._badges: dict[tuple[object, ...], Sprite] = {}

    def horizon(self, shown: int) -> int:
        return shown if self.chronicle.viewer else self.last

    def _along(self, step: int, width: float) -> float:
        return width * step / max(1, self.last)

    def paint(self, canvas: Canvas, area: Box, shown: int) -> None:
        x, y, width, height = area[0] + AXIS, area[1], area[2] - AXIS - LEGEND, area[3] - FOOT
        horizon, head, track = self.horizon(shown), x + self._along(shown, width), y + height + 17
        curves = self.chronicle.strength.values()
        top = _ceiling(max(value for curve in curves for step, value in curve if step <= horizon))
        canvas.fill((x, y, width, height), WELL)
        canvas.fill((x, y + height / 2, width, 1), PANEL)
        self._paint_rounds(canvas, (x, y, width, height), shown)
        self._paint_curves(canvas, (x, y, width, height), top, shown)
        canvas.text(self.chronicle.measure.upper(), x + 8, y + height - 7, 12, FAINT, "bold", tracking=1)
        if x + self._along(horizon, width) < x + width - 300:
            canvas.text("A side does not see what is to come", x + width - 10, y + 20, 14, FAINT, align=1)
        for share in 0, 0.5, 1:
            canvas.text(_short(top * share), x - 7, y + (height - 8) * (1 - share) + 9, 13, MUTED, align=1)
        self._paint_legend(canvas, (x + width + 8, y, LEGEND - 8, height), top, shown)
        canvas.fill((x, track - 2, width, 4), RULE)
        canvas.fill((x, track - 2, head - x, 4), GOLD)
        seek = Control(drag=lambda across, down: self.seek(round(across * self.last)), name="Timeline")
        canvas.control((x, y, width, area[3]), seek)
        canvas.fill((head - 1, y - 3, 2, height + 20), GOLD)
        canvas.put(self._badge(GOLD, None, 7, canvas.scale), head, track)
        for at, moments in self._clusters(width, horizon):
            self._paint_mark(canvas, x + at, track, moments)

    def _paint_rounds(self, canvas: Canvas, area: Box, shown: int) -> None:
        x, y, width, height = area
        rounds = {0: 0} | self.chronicle.rounds
        ruled = labelled = -math.inf
        canvas.text("Round", x - 5, y + height + 47, 14, MUTED, align=1)
        for (step, number), end in zip(rounds.items(), [*list(rounds)[1:], self.last + 1], strict=True):
            left, right = x + self._along(step, width), x + self._along(min(end, self.last), width)
            if left - ruled > 8:
                canvas.fill((ruled := left, y, 1, height), "#242c37")
            text = str(number) if number else "Deploy" * (right - left > 44)
            room = canvas.measure(text, 14) / 2 + 4
            if text and (middle := (left + right) / 2) - room > labelled:
                canvas.text(text, middle, y + height + 47, 14, GOLD if step <= shown < end else MUTED, align=0.5)
                labelled = middle + room

    def _paint_curves(self, canvas: Canvas, area: Box, top: float, shown: int) -> None:
        x, y, width, height = area
        if self._graph is None or self._graph[0] != (area, top, canvas.scale):
            self._graph = (area, top, canvas.scale), self._draw_curves(width, height, top, canvas.scale)
        image = self._graph[1].image
        past = min(image.width, canvas.px(self._along(shown, width)))
        canvas.picture(image.subsurface(0, 0, past, image.height), x, y)
        if not self.chronicle.viewer:
            to_come = Sprite(image.subsurface(past, 0, image.width - past, image.height), past, 0)
            to_come.draw(canvas.surface, canvas.margin + x * canvas.scale, canvas.margin + y * canvas.scale, 0.42)

    def _draw_curves(self, width: float, height: float, top: float, scale: float) -> Sprite:
        pen = Pen()
        for side, curve in self.chronicle.strength.items():
            # Each change is drawn a little late, so that none of it shows before its step.
            levels = {
                math.ceil(self._along(step, width)) + 2 * bool(step): max(-9.0, (height - 1) * (1 - value / top))
                for step, value in curve
            }
            points: list[Point] = []
            for (left, level), right in zip(levels.items(), [*list(levels)[1:], width + 4], strict=True):
                points += (left, level), (right, level)
            known = self.sides[side]
            pen.lines(_dashed(points, DASHES[known.seat % len(DASHES)]), tone(known.colour, 0.3), 2)
        return pen.sprite(scale, (0, 0, width, height))

    def _paint_legend(self, canvas: Canvas, area: Box, top: float, shown: int) -> None:
        """Each army's strength now, as near to its height on the graph as the others allow."""
        x, y, width, height = area
        now = sorted(((self.chronicle.strength_at(side, shown), side) for side in self.sides), reverse=True)
        pitch, row = min(19.0, (height + FOOT - 8) / len(now)), -math.inf
        for index, (value, side) in enumerate(now):
            lowest = max(height - 8, len(now) * pitch - 8) - (len(now) - 1 - index) * pitch
            row = max(row + pitch, min(lowest, max(6.0, height * (1 - value / top))))
            known = self.sides[side]
            canvas.icon(crest(known), x + 7, y + row, legible(known.colour), 0.62)
            canvas.text(_short(value), x + 18, y + row + 5, 15, legible(known.colour), "bold")
            tip = f"{self.chronicle.measure.capitalize()}{', as last seen' * bool(self.chronicle.viewer)}: {value:,.0f}"
            canvas.control((x, y + row - pitch / 2, width, pitch), Control(tip=tip, name=known.name))

    def _clusters(self, width: float, horizon: int) -> list[tuple[float, list[Moment]]]:
        """Marks that would overlap are drawn as one."""
        found: list[tuple[float, list[Moment]]] = []
        for moment in self.chronicle.moments:
            if moment.step > horizon:
                break
            at = self._along(moment.step, width)
            if found and at - found[-1][0] < 2 * MARK + 3:
                found[-1][1].append(moment)
            else:
                found.append((at, [moment]))
        return found

    def _paint_mark(self, canvas: Canvas, x: float, y: float, moments: list[Moment]) -> None:
        order, world = list(KINDS), self.chronicle.battle.world
        first = min(moments, key=lambda moment: order.index(moment.kind))
        side = self.sides.get(first.side or "")
        colour = side.colour if side else GOLD if first.kind == "gm" else FAINT
        canvas.put(self._badge(colour, side.seat if side else None, MARK, canvas.scale), x, y)
        canvas.icon(GLYPHS[first.kind], x, y, INK if colour == GOLD else TEXT, 0.66)
        if len(moments) > 1:
            canvas.put(self._badge(WELL, None, 6.5, canvas.scale), x + 9, y - 9)
            canvas.text(str(len(moments)) if len(moments) < 10 else "+", x + 9, y - 5, 11, TEXT, "bold", 0.5)
        told = [
            "GM: " * (each.kind == "gm") + each.text + (f" ({name_of(world, each.side)})" if each.side else "")
            for each in moments[:MOST_TOLD]
        ]
        told += [f"and {len(moments) - MOST_TOLD} more"] * (len(moments) > MOST_TOLD)
        mark = Control(partial(self.relive, first), tip="\n".join(told), name=KINDS[first.kind])
        canvas.control((x - MARK, y - MARK, 2 * MARK, 2 * MARK), mark)

    def _badge(self, colour: str, seat: int | None, radius: float, scale: float) -> Sprite:
        """Round for one side and square for the next."""
        if (key := (colour, seat, radius, scale)) not in self._badges:
            pen, square = Pen(), seat is not None and seat % 2
            pen.rect((-radius, -radius, 2 * radius, 2 * radius), colour, 3 if square else radius, PANEL, 1.5)
            self._badges[key] = pen.sprite(scale, pad=1)
        return self._badges[key]
