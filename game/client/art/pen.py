"""An anti-aliased vector pen: shapes become SVG text, which becomes a sprite."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pygame

from game.client.art.geometry import Point
from game.client.art.palette import INK

Box = tuple[float, float, float, float]


class Sprite(NamedTuple):
    """A picture, and where its corner lies from the point that it stands on."""

    image: pygame.Surface
    dx: int
    dy: int

    def draw(self, onto: pygame.Surface, x: float = 0, y: float = 0, alpha: float = 1, flags: int = 0) -> None:
        corner = round(x) + self.dx, round(y) + self.dy
        if alpha >= 1:
            onto.blit(self.image, corner, special_flags=flags)
        elif alpha > 0:
            self.image.set_alpha(round(alpha * 255))
            onto.blit(self.image, corner)
            self.image.set_alpha(255)

    def area(self, x: float = 0, y: float = 0) -> pygame.Rect:
        return self.image.get_rect(topleft=(round(x) + self.dx, round(y) + self.dy))

    def moved(self, x: float, y: float) -> "Sprite":
        return Sprite(self.image, self.dx + round(x), self.dy + round(y))

    def mirrored(self) -> "Sprite":
        return Sprite(pygame.transform.flip(self.image, True, False), -self.dx - self.image.width, self.dy)

    def cropped(self) -> "Sprite":
        used = self.image.get_bounding_rect()
        return Sprite(self.image.subsurface(used).copy(), self.dx + used.x, self.dy + used.y) if used else self

    def rotated(self, degrees: float) -> "Sprite":
        """Turned anticlockwise about the point that it stands on."""
        image = pygame.transform.rotozoom(self.image, degrees, 1)
        centre = pygame.Vector2(self.area().center).rotate(-degrees)
        return Sprite(image, round(centre.x - image.width / 2), round(centre.y - image.height / 2))


def combined(parts: Sequence[tuple[Sprite, float, float]]) -> Sprite:
    """Several sprites as one, the first at the back."""
    areas = [sprite.area(x, y) for sprite, x, y in parts]
    whole = areas[0].unionall(areas)
    image = pygame.Surface(whole.size, pygame.SRCALPHA)
    image.fblits(
        [(part[0].image, (area.x - whole.x, area.y - whole.y)) for part, area in zip(parts, areas, strict=True)]
    )
    return Sprite(image, whole.x, whole.y)


class Pen:
    """Collects shapes. A shape that is not quite opaque is left out of the ink outline."""

    def __init__(self) -> None:
        self._shapes: list[tuple[str, str, str | None, float, float]] = []
        self._gradients: list[str] = []
        self._points: list[Point] = []

    def path(self, d: str, fill: str | None = None, stroke: str | None = None, w: float = 1, op: float = 1) -> None:
        self._shapes.append((f'path d="{d}"', fill or "none", stroke, w, op))

    def poly(
        self, points: Iterable[Point], fill: str | None = None, stroke: str | None = None, w: float = 1, op: float = 1
    ) -> None:
        self.path(self._trace(points) + "Z", fill, stroke, w, op)

    def line(self, points: Iterable[Point], stroke: str, w: float = 1, op: float = 1, dash: str = "") -> None:
        dashes = f' stroke-dasharray="{dash}"' if dash else ""
        self._shapes.append((f'path d="{self._trace(points)}"{dashes}', "none", stroke, w, op))

    def lines(self, lines: Iterable[Iterable[Point]], stroke: str, w: float = 1, op: float = 1) -> None:
        """Several lines as one shape, so that they do not darken where they meet."""
        self.path("".join(map(self._trace, lines)), None, stroke, w, op)

    def oval(
        self,
        x: float,
        y: float,
        rx: float,
        ry: float,
        fill: str | None,
        stroke: str | None = None,
        w: float = 1,
        op: float = 1,
    ) -> None:
        self._points += [(x - rx, y - ry), (x + rx, y + ry)]
        self._shapes.append(
            (f'ellipse cx="{x:.2f}" cy="{y:.2f}" rx="{rx:.2f}" ry="{ry:.2f}"', fill or "none", stroke, w, op)
        )

    def dot(
        self, x: float, y: float, r: float, fill: str | None, stroke: str | None = None, w: float = 1, op: float = 1
    ) -> None:
        self.oval(x, y, r, r, fill, stroke, w, op)

    def rect(
        self, area: Box, fill: str | None, r: float = 0, stroke: str | None = None, w: float = 1, op: float = 1
    ) -> None:
        x, y, width, height = area
        self._points += [(x, y), (x + width, y + height)]
        shape = f'rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" rx="{r}"'
        self._shapes.append((shape, fill or "none", stroke, w, op))

    def ramp(self, start: Point, end: Point, *stops: tuple[str, float]) -> str:
        """A linear gradient to fill with, through evenly spaced colours, each with its opacity."""
        name = f"g{len(self._gradients)}"
        body = "".join(
            f'<stop offset="{index / (len(stops) - 1):.3f}" stop-color="{colour}" stop-opacity="{opacity}"/>'
            for index, (colour, opacity) in enumerate(stops)
        )
        ends = f'x1="{start[0]:.1f}" y1="{start[1]:.1f}" x2="{end[0]:.1f}" y2="{end[1]:.1f}"'
        self._gradients.append(
            f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" {ends}>{body}</linearGradient>'
        )
        return f"url(#{name})"

    def _trace(self, points: Iterable[Point]) -> str:
        listed = list(points)
        self._points += listed
        return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in listed)

    def sprite(self, scale: float = 1, bounds: Box | None = None, ink: float = 0, pad: float = 4) -> Sprite:
        """`bounds` is left, top, right, bottom. It is needed if the outermost shape is a `path`."""
        if bounds is None:
            xs, ys = zip(*(self._points or [(0, 0)]), strict=True)
            bounds = min(xs) - pad, min(ys) - pad, max(xs) + pad, max(ys) + pad
        left, top = math.floor(bounds[0] * scale), math.floor(bounds[1] * scale)
        size = max(1, math.ceil(bounds[2] * scale) - left), max(1, math.ceil(bounds[3] * scale) - top)
        outline = [
            f'<{shape} fill="{"none" if fill == "none" else INK}" stroke="{INK}" '
            f'stroke-width="{2 * ink + (w if stroke else 0)}"/>'
            for shape, fill, stroke, w, op in self._shapes
            if ink and op == 1
        ]
        colour = [
            f'<{shape} fill="{fill}" stroke="{stroke or "none"}" stroke-width="{w}" opacity="{op:.3f}"/>'
            for shape, fill, stroke, w, op in self._shapes
        ]
        svg = (
            f'<svg width="{size[0]}" height="{size[1]}"><defs>{"".join(self._gradients)}</defs>'
            f'<g stroke-linejoin="round" stroke-linecap="round" transform="translate({-left} {-top}) scale({scale})">'
            f"{''.join(outline + colour)}</g></svg>"
        )
        return Sprite(pygame.image.load_sized_svg(io.BytesIO(svg.encode()), size).convert_alpha(), left, top)
