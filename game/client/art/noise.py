"""Tileable noise, and ways to read it."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]  # always float32
SIDE = 256


@cache
def noise(seed: int, size: float) -> Field:
    """Of unit deviation, with features about `size` texels across."""
    frequency = np.fft.fftfreq(SIDE)[:, None] ** 2 + np.fft.rfftfreq(SIDE)[None] ** 2
    white = np.random.default_rng(seed).standard_normal((SIDE, SIDE), np.float32)
    shaped = np.fft.irfft2(np.fft.rfft2(white) * ((1 + frequency * (size * 3) ** 2) ** -1.5).astype(np.float32))
    normal: Field = ((shaped - shaped.mean()) / shaped.std()).astype(np.float32)
    return normal


def sample(texture: Field, xs: Field, ys: Field, smooth: bool = False) -> Field:
    """The texture at every pair of these coordinates."""
    columns, rows = np.floor(xs).astype(int), np.floor(ys).astype(int)
    if not smooth:
        nearest: Field = texture.take(rows % SIDE, 0).take(columns % SIDE, 1)
        return nearest
    upper, lower = texture.take(rows % SIDE, 0), texture.take((rows + 1) % SIDE, 0)
    band = upper + (lower - upper) * (ys % 1)[:, None]
    left, right = band.take(columns % SIDE, 1), band.take((columns + 1) % SIDE, 1)
    blended: Field = left + (right - left) * (xs % 1)
    return blended


def step(values: Field, low: float, high: float) -> Field:
    """Smoothly from 0 at `low` to 1 at `high`."""
    t = (values - low) * (1 / (high - low))
    t.clip(0, 1, out=t)
    smooth: Field = t * t * (3 - 2 * t)
    return smooth
