"""What is drawn on an open table while an order is being aimed: the ghost, the tape, lit stands and templates."""

from collections.abc import Iterable, Sequence

import pygame

from game.board.blocks import Block
from game.client.art.geometry import Point
from game.client.render.camera import Camera
from game.client.render.formations import flat_of as flat_of
from game.client.render.formations import pin_at
from game.client.render.stage import Stage
from game.engine.state import Pin
from game.engine.world import Entity


def pixel_of(camera: Camera, pin: Point) -> Point:
    return camera.on_screen(flat_of(pin))


def pin_under(camera: Camera, pixel: Point) -> Pin:
    return pin_at(camera.under(pixel))


def draw_ghost(screen: pygame.Surface, stage: Stage, piece: Entity, block: Block, colour: str) -> None:
    """The piece, see-through, as it would stand."""
    draw_stands(screen, stage.camera, block, range(block.stands), colour)


def draw_stands(screen: pygame.Surface, camera: Camera, block: Block, stands: Iterable[int], colour: str) -> None:
    """Lights some of a block's stands."""
    for number in stands:
        pygame.draw.aalines(screen, colour, True, [pixel_of(camera, at) for at in block.stand(number).corners])


def draw_tape(screen: pygame.Surface, camera: Camera, points: Sequence[Point], metric: bool, spent: bool) -> None:
    """A tape measure along some points, marked in inches or centimetres. If `spent` it is red."""
    pygame.draw.aalines(screen, "red" if spent else "yellow", False, [pixel_of(camera, at) for at in points])


def draw_template(screen: pygame.Surface, camera: Camera, outline: Sequence[Point], colour: str) -> None:
    pygame.draw.aalines(screen, colour, True, [pixel_of(camera, at) for at in outline])


def draw_reach(screen: pygame.Surface, camera: Camera, block: Block, reach: float, colour: str) -> None:
    """A dashed line at a distance from a block's bases."""
    hull = block.hull._replace(across=block.hull.across + reach, along=block.hull.along + reach)
    draw_template(screen, camera, hull.corners, colour)


def draw_handle(screen: pygame.Surface, camera: Camera, block: Block, at: Point, lit: bool) -> None:
    """The knob in front of a block by which it is turned."""
    pygame.draw.aacircle(screen, "white" if lit else "yellow", pixel_of(camera, at), 8)
