"""What is drawn on an open table while an order is being aimed: the ghost, the tape, lit stands and templates.

These change at every frame of a drag, so their long lines are drawn straight to the screen and not with the pen.
"""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Vector2

from game.board.blocks import Block
from game.client import spare
from game.client.art import bases, ration
from game.client.art.geometry import Point, turned
from game.client.art.lettering import words
from game.client.art.palette import GOLD, INK, SHADOW, STEEL, TEXT, WELL, mix, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.store import stored
from game.client.render.camera import Camera
from game.client.render.formations import Formation, pin_at
from game.client.render.formations import flat_of as flat_of
from game.client.render.stage import Stage
from game.engine.state import INCH, Piece, Pin, Side
from game.engine.world import Entity

TAPE, SPENT_TAPE, MARKINGS = "#f2cd52", "#e8705a", "#3a2c14"
CENTIMETRE = INCH / 2.54
SCULPTING = 0.003  # seconds of a frame, for a ghost's new figures; its outline stands in till they are done
SEEN_THROUGH, DASH = 0.8, 15  # a dash and its gap are in pixels


def pixel_of(camera: Camera, pin: Point) -> Point:
    return camera.on_screen(flat_of(pin))


def pin_under(camera: Camera, pixel: Point) -> Pin:
    return pin_at(camera.under(pixel))


def _outline(screen: pygame.Surface, camera: Camera, corners: Sequence[Point], colour: str) -> None:
    weight = max(1, round(2 * camera.scale))
    for paint, drop in (SHADOW, 1), (colour, 0):
        for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
            pygame.draw.aaline(screen, paint, (x0, y0 + drop), (x1, y1 + drop), weight)


def _wash(screen: pygame.Surface, corners: Sequence[Point], colour: str, opacity: float) -> None:
    xs, ys = zip(*corners, strict=True)
    if area := pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2).clip(screen.get_rect()):
        sheet, paint = pygame.Surface(area.size, pygame.SRCALPHA), pygame.Color(colour)
        paint.a = round(255 * opacity)
        pygame.draw.polygon(sheet, paint, [(x - area.x, y - area.y) for x, y in corners])
        screen.blit(sheet, area)


@stored
def _ghost(figure: str, side: str, hero: bool, left: bool, block: Block, tint: str, zoom: float, far: bool) -> Sprite:
    model = Formation("", figure, side, 0, hero, (0, 0), (0, 0), left, block=block)
    sprite = combined([(part, x * zoom, y * zoom) for parts in model.parts(zoom, far) for part, x, y in parts])
    sprite.image.fill((200, 200, 200, round(255 * SEEN_THROUGH)), special_flags=pygame.BLEND_RGBA_MULT)
    sprite.image.fill(pygame.Color(tint).lerp("black", 0.68), special_flags=pygame.BLEND_RGB_ADD)
    return sprite


def draw_ghost(screen: pygame.Surface, stage: Stage, piece: Entity, block: Block, colour: str) -> None:
    """The piece, see-through, as it would stand. It need not be on the table yet."""
    camera, known, actor = stage.camera, stage.world.get(piece, Piece), stage.actors.get(piece)
    side, hero = stage.world.get(known.side, Side).colour, known.kind == "hero"
    for rect in block.rects:
        corners = [pixel_of(camera, at) for at in rect.corners]
        _wash(screen, corners, colour, 0.25)
        _outline(screen, camera, corners, colour)
    look = known.figure, side, hero, bool(actor and actor.left), block._replace(x=0, y=0)
    with suppress(ration.Postponed), ration.of(spare.allowance(SCULPTING)):
        _ghost(*look, colour, camera.level, camera.far).draw(screen, *pixel_of(camera, block.centre))
    arrow = bases.arrow(block.heading, mix(colour, colour, 0), max(camera.level, 0.5 * camera.scale))
    arrow.draw(screen, *pixel_of(camera, block.at))


def draw_stands(screen: pygame.Surface, camera: Camera, block: Block, stands: Iterable[int], colour: str) -> None:
    """Lights some of a block's stands."""
    light = bases.halo(mix(colour, colour, 0), block.heading % 90, camera.level)
    screen.fblits([(light.image, light.area(*pixel_of(camera, block.stand(number)[:2]))) for number in stands])


def draw_tape(screen: pygame.Surface, camera: Camera, points: Sequence[Point], metric: bool, spent: bool) -> None:
    """A tape measure along some points, marked in inches or centimetres. If `spent` it is red."""
    colour, half = SPENT_TAPE if spent else TAPE, max(7.0, min(13 * camera.scale, 15 * camera.zoom))
    legs, gone = list[tuple[Vector2, Vector2, Vector2, float, float]](), 0.0
    for a, b in pairwise(points):
        start, end, length = Vector2(pixel_of(camera, a)), Vector2(pixel_of(camera, b)), math.dist(a, b)
        if start.distance_to(end) >= 1:
            aside = (end - start).normalize().rotate(90) * half
            legs.append((start, end, aside if aside.x + aside.y > 0 else -aside, gone, length))
        gone += length
    for start, end, aside, _, _ in legs:
        drop = Vector2(1.5, 2.5) * camera.scale
        _strip(screen, start + drop, end + drop, aside, "#38442e", "#38442e")
    for index, (start, end, aside, _, _) in enumerate(legs):
        if index:
            pygame.draw.aacircle(screen, tone(colour, -0.12), start, half)
        _strip(screen, start, end, aside, colour, tone(colour, -0.55))
    for start, end, aside, before, length in legs:
        _graduate(screen, start, end, aside, before, length, metric)
    for _, end, aside, _, _ in legs[-1:]:  # the steel hook
        for paint, weight in (INK, 6), (STEEL, 4):
            pygame.draw.aaline(screen, paint, end - aside * 1.2, end + aside * 1.2, round(weight * half / 13))


def _strip(screen: pygame.Surface, start: Vector2, end: Vector2, aside: Vector2, fill: str, edge: str) -> None:
    corners = [start - aside, end - aside, end + aside, start + aside]
    pygame.draw.polygon(screen, fill, corners)
    for a, b in pairwise([*corners, corners[0]]):
        pygame.draw.aaline(screen, edge, a, b, 2)


def _graduate(
    screen: pygame.Surface, start: Vector2, end: Vector2, aside: Vector2, before: float, length: float, metric: bool
) -> None:
    """Ticks along one edge and numerals along the other, as many as there is room for."""
    unit, size, view = CENTIMETRE if metric else INCH, round(aside.length() * 1.12), screen.get_rect()
    pixels = unit * start.distance_to(end) / length
    parts = next((parts for parts in (4, 2) if pixels / parts >= 7 and not (metric and parts == 4)), 1)
    every = next((every for every in (1, 2, 5) if pixels * every >= size * 1.7), 10)
    for tick in range(int(before / unit * parts) + 1, int((before + length) / unit * parts) + 1):
        at, numbered = start.lerp(end, min(1, (tick * unit / parts - before) / length)), tick % (parts * every) == 0
        if view.collidepoint(at):
            depth = 0.75 if tick % parts == 0 else 0.52 if tick * 2 % parts == 0 else 0.32
            pygame.draw.aaline(screen, MARKINGS, at - aside, at - aside * (1 - depth))
            if numbered and at.distance_to(end) > size * 0.6:
                number, (x, y) = words(str(tick // parts), "bold", size, MARKINGS), at + aside * 0.34
                number.draw(screen, x - number.image.width / 2, y + size * 0.36)


def draw_template(screen: pygame.Surface, camera: Camera, outline: Sequence[Point], colour: str) -> None:
    if len(corners := [pixel_of(camera, at) for at in outline]) > 2:
        _wash(screen, corners, colour, 0.28)
        _outline(screen, camera, corners, colour)


@lru_cache(maxsize=64)
def _dashes(heading: int, files: int, stands: int, reach: float, dash: float) -> list[tuple[Point, Point]]:
    """Flat, from the block's own point: round each of its rectangles, but not within reach of another."""
    block, found, origin = Block(0, 0, heading, files, stands), [], Vector2(flat_of((0, 0)))
    for rect in block.rects:
        rim = [
            Vector2(corner) + Vector2(-reach, 0).rotate(heading + 90 * index + degrees)
            for index, corner in enumerate(rect.corners)
            for degrees in range(0, 91, 6)
        ]
        edges = [(a, b, a.distance_to(b)) for a, b in pairwise([*rim, rim[0]]) if a != b]
        whole = sum(length for _, _, length in edges)
        stride, ahead, ends = whole / max(8, round(whole / dash)), 0.0, list[Vector2]()
        for a, b, length in edges:
            while ahead < length:
                ends.append(a.lerp(b, ahead / length))
                ahead += stride * (0.58 if len(ends) % 2 else 0.42)
            ahead -= length
        for a, b in zip(ends[::2], ends[1::2], strict=False):
            if block.gap_to((a.x, a.y)) > reach * 0.99 - 1:
                (x0, y0), (x1, y1) = flat_of((a.x, a.y)) - origin, flat_of((b.x, b.y)) - origin
                found.append(((x0, y0), (x1, y1)))
    return found


def draw_reach(screen: pygame.Surface, camera: Camera, block: Block, reach: float, colour: str) -> None:
    """A dashed line at a distance from a block's bases."""
    (x, y), zoom, weight = pixel_of(camera, block[:2]), camera.zoom, max(1, round(2 * camera.scale))
    dash, view = DASH * camera.scale / camera.level * INCH / bases.INCH, screen.get_rect().inflate(40, 40)
    for (x0, y0), (x1, y1) in _dashes(*block[2:], reach, dash):
        x0, y0, x1, y1 = x + x0 * zoom, y + y0 * zoom, x + x1 * zoom, y + y1 * zoom
        if view.collidepoint(x0, y0):
            pygame.draw.aaline(screen, "#38442e", (x0, y0 + 1.2), (x1, y1 + 1.2), weight)
            pygame.draw.aaline(screen, colour, (x0, y0), (x1, y1), weight)


@stored
def _knob(lit: bool, scale: float) -> Sprite:
    pen, ink = Pen(), INK if lit else GOLD
    pen.dot(1, 2, 12, SHADOW, op=0.4)
    pen.dot(0, 0, 11, GOLD if lit else WELL, TEXT if lit else GOLD, 1.6)
    pen.line([at for degrees in range(20, 291, 15) for at in turned([(5.5, 0)], degrees)], ink, 1.8)
    pen.poly(turned([(2.2, -0.6), (8.8, -0.6), (5.5, 4.4)], 290), ink)
    return pen.sprite(scale * (1.15 if lit else 1))


def draw_handle(screen: pygame.Surface, camera: Camera, block: Block, at: Point, lit: bool) -> None:
    """The knob in front of a block by which it is turned."""
    knob = pixel_of(camera, at)
    for paint, weight in (SHADOW, 4), (GOLD, 2):
        pygame.draw.aaline(screen, paint, pixel_of(camera, block.at), knob, max(1, round(weight * camera.scale)))
    _knob(lit, max(0.8, camera.scale)).draw(screen, *knob)
