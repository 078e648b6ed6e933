"""Carpentry that can be turned any way: its parts are given in any order, and painted from back to front."""

from collections.abc import Callable, Sequence
from functools import partial

from game.client.art.geometry import Point, Solid, ring, turned
from game.client.art.model import Model
from game.client.art.palette import INK, SHADOW, WOOD, tone
from game.client.art.pen import Sprite, combined

DARK_WOOD, PALE_WOOD, ROPE, ROCK = "#6d4c2e", "#c99a5c", "#eadcb4", "#b4ae9c"


def wheel(model: Model, at: Point, radius: float) -> None:
    rim = [(at[0] + u, at[1], radius + v) for u, v in ring(radius, 14)]
    model.pen.poly(model.seen(rim), DARK_WOOD, "#2c2528", 2)
    model.pen.lines([model.seen([rim[index], rim[index + 7]]) for index in (0, 2, 5)], PALE_WOOD, 0.9)
    model.pen.dot(*model.seen([(*at, radius)])[0], 1.6, "#b9b2a4")


def askew(heading: int) -> int:
    """Something long that points toward the viewer, or away, is turned a little so that its side shows."""
    return {90: 52, 270: 308, 30: 20, 150: 160, 210: 200, 330: 340}.get(heading, heading)


class Timbers:
    """Forward is along x."""

    def __init__(self, degrees: float) -> None:
        self.model = Model(degrees)
        self._parts: list[tuple[float, Callable[[], None]]] = []

    def _add(self, points: Sequence[Solid], paint: Callable[[], None], over: float = 0) -> None:
        ground = turned(((x, y) for x, y, _ in points), self.model.degrees)
        nearness = sum(y for _, y in ground) + 0.78 * sum(z for _, _, z in points)
        self._parts.append((nearness / len(points) + over, paint))

    def beam(self, a: Solid, b: Solid, width: float = 3, colour: str = WOOD, over: float = 0) -> None:
        """`over` brings a part that much nearer than its middle is."""
        self._add([a, b], partial(self.model.beam, a, b, width, colour), over)

    def pair(self, a: Solid, b: Solid, width: float = 3, colour: str = WOOD) -> None:
        """A beam on either side."""
        for side in (-1, 1):
            self.beam((a[0], a[1] * side, a[2]), (b[0], b[1] * side, b[2]), width, colour)

    def rope(self, *points: Solid, colour: str = ROPE, width: float = 1, over: float = 0) -> None:
        self._add(points, partial(self.model.pen.line, self.model.seen(points), colour, width), over)

    def panel(self, points: Sequence[Solid], colour: str, over: float = 0, seams: int = 0) -> None:
        """With `seams`, it is of planks that run from its first side to its third."""

        def paint() -> None:
            self.model.face(points, colour, tone(colour, -0.65))
            self.model.shadows.poly(self.model.cast(points), SHADOW)
            for share in (index / (seams + 1) for index in range(1, seams + 1)):
                a, b, c, d = self.model.seen(points)
                ends = [(p[0] + (q[0] - p[0]) * share, p[1] + (q[1] - p[1]) * share) for p, q in ((a, b), (d, c))]
                self.model.pen.line(ends, tone(colour, -0.55), 0.7, 0.8)

        self._add(points, paint, over)

    def block(self, foot: Sequence[Point], low: float, high: float, colour: str, top: str | None = None) -> None:
        paint = partial(self.model.prism, foot, low, high, colour, top=top, edge=tone(colour, -0.7))
        self._add([(x, y, (low + high) / 2) for x, y in foot], paint)

    def ball(self, at: Solid, radius: float, colour: str = ROCK, over: float = 0) -> None:
        def paint() -> None:
            ((x, y),) = self.model.seen([at])
            self.model.pen.dot(x, y, radius, tone(colour, -0.25), INK, 0.7)
            self.model.pen.dot(x - radius * 0.22, y - radius * 0.25, radius * 0.62, tone(colour, 0.2))

        self._add([at], paint, over)

    def wheels(self, xs: Sequence[float], y: float, radius: float) -> None:
        for at in ((x, y * side) for x in xs for side in (-1, 1)):
            self._add([(*at, radius)], partial(wheel, self.model, at, radius))

    def sprite(self, zoom: float, shadowed: bool = True) -> Sprite:
        for _, paint in sorted(self._parts, key=lambda part: part[0]):
            paint()
        if not shadowed:
            return self.model.pen.sprite(zoom, pad=6).cropped()
        built = self.model.built(zoom)
        return combined([(built.shadow, 0, 0), (built.body, 0, 0)]).cropped()
