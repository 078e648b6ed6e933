"""Smooth fields over a window of the ground: how wooded, how high, how far from water.

Each is a function of ground position alone, so windows meet without seams.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.client.art.geometry import RADIUS
from game.client.art.noise import Field, noise, sample
from game.client.render.land import BORDER, Land

FAR = 200.0
MARGIN = 4  # cells before the window, for the shadows of hills


@cache
def _is_one_of(letters: str) -> Field:
    table = np.zeros(256, np.float32)
    table[list(letters.encode())] = 1
    return table


def _stretch(at: Field, cells: int) -> Field:
    """The matrix that interpolates cells to these positions among them."""
    weights: Field = np.clip(1 - np.abs(at[:, None] - np.arange(cells, dtype=np.float32)), 0, 1)
    return weights


class Fields:
    """Worked out on a coarse grid, and stretched to the pixels at `xs` and `ys` on demand."""

    def __init__(self, land: Land, xs: Field, ys: Field, cell: float) -> None:
        self.land, self.cell = land, cell
        first = [int(values[0] // cell) - MARGIN for values in (xs, ys)]
        self.x = (np.arange(first[0], int(xs[-1] // cell) + 3) * cell).astype(np.float32)
        self.y = (np.arange(first[1], int(ys[-1] // cell) + 3) * cell).astype(np.float32)
        self._u, self._v = xs / cell - first[0], ys / cell - first[1]
        self._across, self._down = _stretch(self._u, len(self.x)).T, _stretch(self._v, len(self.y))
        self.warp = self.noise(1, 14), self.noise(2, 14)
        self.sway = land.sway(self.x[None], self.y[:, None])
        self._find_places(
            self.x[None] + 4 * self.warp[0] + self.sway[0], self.y[:, None] + 4 * self.warp[1] + self.sway[1]
        )

    def noise(self, seed: int, size: float, texel: float = 8) -> Field:
        return sample(noise(seed, size), self.x / texel, self.y / texel, smooth=texel > 8)

    def _find_places(self, x: Field, y: Field) -> None:
        """For each cell, the nine places about it and how much each counts."""
        field = self.land.field
        across, down = (gap * RADIUS for gap in field.spacing)
        rows = np.rint(y / down).astype(np.int32) + np.repeat(np.arange(-1, 2, dtype=np.int32), 3)[:, None, None]
        shift = (rows & 1).astype(np.float32) * (field.centre((0, 1))[0] / field.spacing[0])
        columns = (
            np.rint(x / across - shift).astype(np.int32) + np.tile(np.arange(-1, 2, dtype=np.int32), 3)[:, None, None]
        )
        squares = (x - (columns.astype(np.float32) + shift) * across) ** 2 + (y - rows.astype(np.float32) * down) ** 2
        self._beyond: Field = squares - squares.min(0)
        height, width = self.land.letters.shape
        self._letters: NDArray[np.uint8] = self.land.letters[
            (rows + BORDER).clip(0, height - 1), (columns + BORDER).clip(0, width - 1)
        ]
        self._inside = (
            (rows >= 0) & (rows < self.land.field.height) & (columns >= 0) & (columns < self.land.field.width)
        )
        self.present = set(map(chr, np.flatnonzero(np.bincount(self._letters.ravel()))))
        self._weights: dict[float, Field] = {}

    def _blend(self, values: Field, softness: float) -> Field:
        if softness not in self._weights:
            weights = np.exp(self._beyond * (-0.5 / softness**2))
            self._weights[softness] = weights / weights.sum(0)
        blended: Field = (self._weights[softness] * values).sum(0)
        return blended

    def has(self, letters: str) -> bool:
        return not self.present.isdisjoint(letters)

    def mask(self, letters: str, softness: float = 30) -> Field:
        """1 within places of these letters and 0 outside, with a soft border."""
        return self._blend(_is_one_of(letters)[self._letters], softness)

    def inside(self) -> Field:
        return self._blend(self._inside.astype(np.float32), 22)

    def distance(self, network: str, wobble: float) -> Field:
        """To the nearest river, road or trench."""
        land, reach = self.land, RADIUS * 2
        places = land.places_near(self.x[0] - reach, self.y[0] - reach, self.x[-1] + reach, self.y[-1] + reach)
        sway = [
            wobble * (fine + 1.7 * self.noise(seed, 22, 16)) for fine, seed in zip(self.warp, (12, 13), strict=True)
        ]
        sway = [sway[0] + self.sway[1], sway[1] + self.sway[0]]
        nearest = np.full(self.warp[0].shape, FAR, np.float32)
        for place in places:
            if land.carries(network, place) and len(land.links(network, place)) < len(land.field.around(place)):
                ends = np.array(land.curves(network, place), np.float32)[:, :, None, None]
                x0, y0, x1, y1 = ends[:, 0], ends[:, 1], ends[:, 2], ends[:, 3]
                columns = slice(*np.searchsorted(self.x, (x0.min() - reach * 1.2, x0.max() + reach * 1.2)))
                rows = slice(*np.searchsorted(self.y, (y0.min() - reach * 1.2, y0.max() + reach * 1.2)))
                x = self.x[None, columns] + sway[1][rows, columns] - x0
                y = self.y[rows, None] + sway[0][rows, columns] - y0
                dx, dy = x1 - x0, y1 - y0
                t = ((x * dx + y * dy) / (dx * dx + dy * dy + 1e-6)).clip(0, 1)
                window = nearest[rows, columns]
                np.minimum(window, np.sqrt(((x - t * dx) ** 2 + (y - t * dy) ** 2).min(0)), out=window)
        return nearest

    def fine(self, coarse: Field, shift: tuple[float, float] | None = None) -> Field:
        """A field at every pixel. With `shift`, as if moved that far over the ground."""
        if shift is None:
            return self._down @ coarse @ self._across
        across = _stretch(self._u - shift[0] / self.cell, len(self.x)).T
        return _stretch(self._v - shift[1] / self.cell, len(self.y)) @ coarse @ across
