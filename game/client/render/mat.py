"""The mat of an open table, and the planks that it lies on."""

import numpy as np
import pygame

from game.board.field import Board
from game.client.art.geometry import HALF_SQUARE, SQUASH
from game.client.art.noise import Field, noise, sample, step
from game.client.art.palette import rgb

PLANKS, EDGE = "#5c3b27", "#27361f"
ROOM = 230  # flat: kept beside it for the fallen
PLANK, THICKNESS = 172, 9  # on the ground


def extent(field: Board) -> pygame.FRect:
    """On the ground."""
    return pygame.FRect(-HALF_SQUARE, -HALF_SQUARE, 2 * HALF_SQUARE * field.width, 2 * HALF_SQUARE * field.height)


def flat_extent(field: Board) -> pygame.FRect:
    x, y, width, height = extent(field)
    return pygame.FRect(x, y * SQUASH, width, height * SQUASH)


def _within(mat: pygame.FRect, xs: Field, ys: Field, soft: float) -> Field:
    across, down = np.minimum(xs - mat.left, mat.right - xs), np.minimum(ys - mat.top, mat.bottom - ys)
    inside: Field = step(down, -soft, soft)[:, None] * step(across, -soft, soft)[None]
    return inside


def _grain(xs: Field, ys: Field, zoom: float) -> Field:
    """How light the wood is. Each plank is cut from another part of the log."""
    plank = np.floor(ys / PLANK)
    cut, detail = ys + plank * 391, min(1.0, zoom * 1.5)
    figure = sample(noise(4, 22), xs * 0.045, cut * 0.8, smooth=True)
    streaks = sample(noise(6, 1.6), xs * 0.014, cut * 0.5, smooth=True)
    light = 1 + 0.06 * figure + detail * (0.035 * streaks + 0.04 * np.sin(figure * 7))
    seam = np.minimum(ys % PLANK, PLANK - ys % PLANK)
    boards = (1 + 0.07 * np.sin(plank * 2.4)) * (1 - 0.6 * detail * step(seam, 1.2 + 1.4 / zoom, 0.5))
    lit: Field = light * (boards + 0.1 * step(ys % PLANK, 9, 3))[:, None]
    return lit


def surround(image: list[Field], field: Board, xs: Field, ys: Field, zoom: float) -> None:
    """Cuts the painted ground at the mat's edge, and paints the table beyond."""
    mat, crisp = extent(field), 0.7 / zoom
    if mat.inflate(-12, -12).contains([float(each) for each in (xs[0], ys[0], np.ptp(xs), np.ptp(ys))]):
        return
    top, hem = _within(mat, xs, ys, crisp), 1 - 0.22 * (1 - _within(mat.inflate(-5, -5), xs, ys, crisp))
    side = _within(mat.union(mat.move(0, THICKNESS)).inflate(3, 2), xs, ys, crisp)
    light = _grain(xs, ys, zoom) * (1 - 0.55 * _within(mat.inflate(14, 14).move(9, 16), xs, ys, 15))
    for index, (wood, edge) in enumerate(zip(rgb(PLANKS), rgb(EDGE), strict=True)):
        under = light * wood
        under += (edge - under) * side
        image[index] = under + (image[index] * hem - under) * top
