"""The whole field, small. Dragging on it moves the camera."""

from functools import cache

import pygame

from game.client.art.geometry import RADIUS, SQUASH, Point
from game.client.art.palette import GOLD, STONE, TEXT, WELL, tone
from game.client.art.pen import Pen, Sprite
from game.client.art.store import stored
from game.client.art.walls import MATERIALS
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud
from game.client.render import sheets
from game.client.render.actors import Actor
from game.client.render.formations import Formation, layout
from game.client.render.sheets import Mark
from game.client.render.stage import Stage
from game.engine.state import Place

CORNER, LARGEST, INSET = (16, 64), (258, 150), 8

_OUTLINE = pygame.Color(TEXT)


@stored
def _block(corners: tuple[Point, ...], zoom: float, colour: str, scale: float) -> Sprite:
    pen = Pen()
    pen.poly([(x * zoom, y * zoom) for x, y in corners], colour, WELL, 0.8)
    return pen.sprite(scale, pad=1)


@stored
def _body(squares: tuple[Place, ...], across: float, down: float, colour: str, scale: float) -> Sprite:
    """From the middle of its first square. Each is so many pixels across and down."""
    cells = [pygame.FRect((x - 0.5) * across, (y - 0.5) * down, across, down) for x, y in squares]
    inked, coloured = (
        [pygame.Rect([*map(round, cell.inflate(grow, grow))]) for cell in cells] for grow in (2.8 * scale, 1.2 * scale)
    )
    whole = inked[0].unionall(inked)
    image = pygame.Surface(whole.size, pygame.SRCALPHA)
    for paint, areas in (WELL, inked), (colour, coloured):
        for area in areas:
            image.fill(paint, area.move(-whole.x, -whole.y))
    return Sprite(image, whole.x, whole.y)


class Minimap:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.bounds = stage, stage.camera.bounds
        self.zoom = min(LARGEST[0] / self.bounds.w, LARGEST[1] / self.bounds.h)
        self.size = self.bounds.w * self.zoom, self.bounds.h * self.zoom
        self._ground: tuple[object, pygame.Surface] | None = None  # with what it was drawn from
        self._dots: dict[tuple[str, float], Sprite] = {}

    def _at(self, point: Point) -> Point:
        return INSET + (point[0] - self.bounds.x) * self.zoom, INSET + (point[1] - self.bounds.y) * self.zoom

    def _go(self, across: float, down: float) -> None:
        self.stage.camera.jump((self.bounds.x + across * self.bounds.w, self.bounds.y + down * self.bounds.h))

    def _dot(self, colour: str, scale: float) -> Sprite:
        if (colour, scale) not in self._dots:
            pen = Pen()
            pen.dot(0, 0, max(1.8, min(4.0, self.zoom * 40)), colour, WELL, 0.8)
            self._dots[colour, scale] = pen.sprite(scale, pad=1)
        return self._dots[colour, scale]

    def _paint_ground(self, canvas: Canvas) -> None:
        """With the objectives and the structures."""
        stage, pixels = self.stage, (canvas.px(self.size[0]), canvas.px(self.size[1]))
        marked = [(region.places, GOLD) for name, region in stage.regions.items() if name.startswith("objective")]
        standing = {place: wall.shape for place, wall in stage.walls.items() if wall.state != "ruined"}
        if self._ground is None or self._ground[0] != (pixels, stage.land, marked, standing):
            picture, zoom = pygame.Surface(pixels), self.zoom * canvas.scale
            left, top = self.bounds.x * zoom, self.bounds.y * zoom
            stage.tiles.draw_overview(picture, pygame.Rect((left, top), pixels), zoom)
            side = max(2.0, self.zoom * (104 if stage.field.kind == "table" else 70)) * canvas.scale
            built = [([place], tone(MATERIALS.get(shape, STONE), 0.4)) for place, shape in standing.items()]
            for places, colour in (*marked, *built):
                for x, y in map(stage.point, places):
                    area = x * zoom - left - side / 2, y * zoom - top - side / 2, side, side * 0.8
                    picture.fill(colour, picture.get_rect().clip([*map(round, area)]))
            self._ground = (pixels, stage.land, marked, standing), picture
        canvas.picture(self._ground[1], INSET, INSET)

    def _mark(self, actor: Actor, scale: float) -> Mark | None:
        stage, ink = self.stage, _ink(actor.colour, actor.seat, actor.hunted)
        if isinstance(actor, Formation):
            block = self._dot(ink, scale) if actor.hero else _block(layout(actor.block).corners, self.zoom, ink, scale)
            return block, *actor.at
        if len(places := actor.places) > 1:
            (across, down), (left, top), size = stage.field.spacing, places[0], RADIUS * self.zoom * scale
            shape = tuple((column - left, row - top) for column, row in places)
            return _body(shape, across * size, down * SQUASH * size, ink, scale), *stage.point((left, top))
        return (self._dot(ink, scale), *actor.at) if actor.nook is None or actor.hunted else None

    def _paint(self, canvas: Canvas) -> None:
        self._paint_ground(canvas)
        marks = filter(None, (self._mark(actor, canvas.scale) for actor in self.stage.actors.values()))
        left, top = (-canvas.margin - canvas.px(edge) for edge in self._at((0, 0)))
        sheets.draw(canvas.surface, marks, self.zoom * canvas.scale, (left, top))
        canvas.control((INSET, INSET, *self.size), Control(drag=self._go, name="Minimap"))

    def show(self, hud: Hud, state: object) -> None:
        hud.show(
            "minimap",
            (*CORNER, self.size[0] + 2 * INSET, self.size[1] + 2 * INSET),
            (state, self.stage.land),
            self._paint,
            late=True,
        )

    def draw_view(self, hud: Hud, screen: pygame.Surface) -> None:
        """The outline of what the camera shows."""
        camera, scale, weight = self.stage.camera, hud.scale, max(1, round(hud.scale))
        ratio, (left, top) = self.zoom / camera.zoom, self._at(camera.under((0, 0)))
        seen = pygame.FRect(left, top, camera.size[0] * ratio, camera.size[1] * ratio).clip(INSET, INSET, *self.size)
        if seen:
            pygame.draw.rect(screen, _OUTLINE, [round(edge * scale) for edge in seen.move(CORNER)], weight)


@cache
def _ink(colour: str, seat: int, hunted: bool) -> str:
    """Every other side is pale, as its plates are, so that they differ without colour."""
    return GOLD if hunted else tone(colour, 0.62) if seat % 2 else colour
