"""The squares that a cone, a line, a sphere or a cube covers by half."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from game.engine.state import Place
from game.rules.mass.components import FEET

Point = tuple[float, float]
LINE_WIDTH, CIRCLE_CORNERS = 5 / FEET, 96


def _outline(shape: str, length: float, way: Place) -> list[Point]:
    """In squares, about the centre of a square. With a `way`, it starts at that square's edge and points so."""
    if shape == "sphere":
        turns = (math.tau * index / CIRCLE_CORNERS for index in range(CIRCLE_CORNERS))
        return [(length * math.cos(turn), length * math.sin(turn)) for turn in turns]
    near, far = {"cone": (0, length), "line": (LINE_WIDTH, LINE_WIDTH)}.get(shape, (length, length))
    reach = math.hypot(*way) or 1
    (cos, sin), start = (
        (way[0] / reach, way[1] / reach) if any(way) else (1, 0),
        reach / 2 / max(map(abs, way)) if any(way) else -length / 2,
    )
    corners = (start, -near / 2), (start + length, -far / 2), (start + length, far / 2), (start, near / 2)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in corners]


def _clipped(polygon: list[Point], inside: Callable[[Point], float]) -> list[Point]:
    kept = []
    for a, b in pairwise([*polygon, *polygon[:1]]):
        here, there = inside(a), inside(b)
        kept += [a] * (here >= 0)
        if here * there < 0:
            share = here / (here - there)
            kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
    return kept


def _strip(polygon: list[Point], axis: int, middle: int) -> list[Point]:
    """What lies within one column, or one row."""
    return _clipped(_clipped(polygon, lambda p: p[axis] - middle + 0.5), lambda p: middle + 0.5 - p[axis])


def _area(polygon: list[Point]) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*polygon, *polygon[:1]]))) / 2


def is_slight(shape: str, feet: int) -> bool:
    """Whether a cone or a line covers no square by half, whichever way it points."""
    return shape == "line" or (shape == "cone" and feet < FEET)


@lru_cache(maxsize=2048)
def covered(shape: str, feet: int, way: Place = (0, 0)) -> tuple[Place, ...]:
    """As offsets, the nearest first. It may be none."""
    polygon = _outline(shape, feet / FEET, way)
    columns, rows = (range(round(min(axis)), round(max(axis)) + 1) for axis in zip(*polygon, strict=True))
    inner = feet / FEET - 0.75 if shape == "sphere" else -1  # the squares this near are wholly within it
    strips = {x: _strip(polygon, 0, x) for x in columns}

    def is_covered(x: int, y: int) -> bool:
        out = math.hypot(x, y)
        return out <= inner or ((inner < -0.9 or out < inner + 1.5) and _area(_strip(strips[x], 1, y)) >= 0.5 - 1e-9)

    return tuple(sorted(((x, y) for y in rows for x in columns if is_covered(x, y)), key=lambda at: math.hypot(*at)))
