"""The whole field, small. Dragging on it moves the camera."""

import pygame

from game.client.art.geometry import RADIUS, SQUASH, Point
from game.client.art.palette import GOLD, STONE, TEXT, WELL, tone
from game.client.art.pen import Pen, Sprite
from game.client.art.store import stored
from game.client.art.walls import MATERIALS
from game.client.hud.canvas import Canvas, Control
from game.client.hud.hud import Hud
from game.client.render.actors import Actor
from game.client.render.formations import Formation, layout
from game.client.render.stage import Stage
from game.engine.state import Place

CORNER, LARGEST, INSET = (16, 64), (258, 150), 8

_OUTLINE = pygame.Color(TEXT)


@stored
def _shape(corners: tuple[Point, ...], colour: str, scale: float) -> Sprite:
    pen = Pen()
    pen.poly(corners, colour, WELL, 0.8)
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
        self._ground: pygame.Surface | None = None
        self._land = stage.land  # that the ground was drawn from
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

    def _block(self, unit: Formation, scale: float) -> Sprite:
        corners = tuple((x * self.zoom, y * self.zoom) for x, y in layout(unit.block).corners)
        return _shape(corners, _ink(unit), scale)

    def _paint(self, canvas: Canvas) -> None:
        stage, pixels = self.stage, (canvas.px(self.size[0]), canvas.px(self.size[1]))
        if self._ground is None or self._ground.size != pixels or self._land is not stage.land:
            self._ground, self._land, zoom = pygame.Surface(pixels), stage.land, self.zoom * canvas.scale
            stage.tiles.draw_overview(
                self._ground, pygame.Rect((self.bounds.x * zoom, self.bounds.y * zoom), pixels), zoom
            )
        canvas.picture(self._ground, INSET, INSET)
        marked = [
            (place, GOLD)
            for name, region in stage.regions.items()
            if name.startswith("objective")
            for place in region.places
        ]
        standing = [
            (place, tone(MATERIALS.get(wall.shape, STONE), 0.4))
            for place, wall in stage.walls.items()
            if wall.state != "ruined"
        ]
        side = max(2.0, self.zoom * (104 if stage.field.kind == "table" else 70))
        for place, colour in (*marked, *standing):
            x, y = self._at(stage.point(place))
            canvas.fill((x - side / 2, y - side / 2, side, side * 0.8), colour)
        for actor in stage.actors.values():
            if isinstance(actor, Formation) and not actor.hero:
                canvas.put(self._block(actor, canvas.scale), *self._at(actor.at))
            elif isinstance(actor, Formation):
                canvas.put(self._dot(_ink(actor), canvas.scale), *self._at(actor.at))
            elif len(actor.places) > 1:
                across, down = (gap * RADIUS * self.zoom for gap in stage.field.spacing)
                (left, top), colour = actor.places[0], _ink(actor)
                shape = tuple((column - left, row - top) for column, row in actor.places)
                body = _body(shape, across * canvas.scale, down * SQUASH * canvas.scale, colour, canvas.scale)
                canvas.put(body, *self._at(stage.point((left, top))))
            elif actor.nook is None or actor.hunted:
                canvas.put(self._dot(_ink(actor), canvas.scale), *self._at(stage.point(actor.place)))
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


def _ink(actor: Actor) -> str:
    """Every other side is pale, as its plates are, so that they differ without colour."""
    return GOLD if actor.hunted else tone(actor.colour, 0.62) if actor.seat % 2 else actor.colour
