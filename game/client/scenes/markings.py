"""What is drawn on the field to show the player's choices: reach, targets, the arrow of an order and its note."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import pygame

from game.board.field import footprint
from game.client.art import marks, plates, stands
from game.client.art.geometry import RADIUS, Point, flat
from game.client.art.palette import BAD, GOLD, INK, REACH, TARGET, TEXT
from game.client.art.pen import Box, Pen, Sprite
from game.client.art.store import stored
from game.client.command.intent import Aiming, Intent
from game.client.render.actors import degrees_of
from game.client.render.camera import ground_point
from game.client.render.stage import Region, Stage
from game.engine.state import Direction, Place, Position, Side, round_of
from game.engine.world import Entity

LONGEST_ARROW = 26  # in places; a longer way is dotted
REACHES = (REACH, 0.16), ("#8fc4ff", 0.1), ("#ffb066", 0.1)  # for each further way of moving
MOST_PIPS, MOST_BLOWS = 24, 40
WIDEST_RINGED = 12  # a larger area is only tinted


@stored
def _pip(colour: str, radius: int, zoom: float) -> Sprite:
    pen = Pen()
    pen.poly([(-radius * 1.3, 0), (0, -radius), (radius * 1.3, 0), (0, radius)], colour, INK, 1.6)
    return pen.sprite(zoom, pad=3)


def _zone(aiming: Aiming) -> frozenset[Place]:
    """Where the side may deploy, while it does."""
    (left, top), (right, bottom) = aiming.world.get(aiming.side, Side).zone
    inside = product(range(left, right + 1), range(top, bottom + 1))
    return frozenset(() if round_of(aiming.world) else inside)


def covered(stage: Stage, area: Box, scale: float) -> Iterator[Point]:
    """The flat points of the pieces that a panel would hide, wholly or in part."""
    corner, zoom = stage.camera.under((area[0] * scale, area[1] * scale)), stage.camera.zoom
    box = pygame.FRect(corner, (area[2] * scale / zoom, area[3] * scale / zoom)).inflate(2 * RADIUS, 2 * RADIUS)
    for actor in stage.actors.values():
        if math.dist(actor.at, box.center) < actor.reach + box.w:
            yield from filter(box.collidepoint, (actor.at, *map(stage.point, actor.places)))


class Markings:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._marked: object = None

    def mark_choices(self, aiming: Aiming | None, selection: Sequence[Entity], version: int) -> None:
        stage = self.stage
        if self._marked == (state := (aiming, tuple(selection), version)):
            return
        self._marked = state
        if stage.field.kind == "table":
            stage.mark("zone", Region(_zone(aiming), REACH, 0.16) if aiming else None)
            return
        places = frozenset(
            at for piece in selection if stage.world.has(piece, Position) for at in footprint(stage.world, piece)
        )
        reaches, nearer = dict(enumerate(aiming.reaches, aiming.ways_spent)) if aiming else {}, frozenset[Place]()
        for index, (colour, opacity) in enumerate(REACHES):
            reach = (reaches[index][1] | places) - nearer if index in reaches else frozenset()
            stage.mark(f"reach{index}", Region(reach, colour, opacity, joins=nearer))
            nearer |= reach
        stage.mark("targets", Region(aiming.targets, TARGET, 0.3) if aiming else None)
        stage.mark("selected", Region(places, GOLD, 0.42))

    def draw(
        self, screen: pygame.Surface, intent: Intent, piece: Entity | None, marches: Mapping[Entity, Place]
    ) -> None:
        """`marches` are the standing orders to show."""
        stage, camera = self.stage, self.stage.camera
        wide, colour = len(intent.area) > WIDEST_RINGED and not intent.marches, BAD if intent.refusal else GOLD
        stage.mark("area", Region(frozenset(intent.area), GOLD, 0.3) if wide else None)
        if camera.zooming:
            return
        for place in (*(() if wide else intent.area), *marches.values()):
            at = camera.on_screen(stage.point(place))
            marks.place_fill(stage.field.kind, colour, 0.3, camera.level).draw(screen, *at)
            marks.place_ring(stage.field.kind, colour, 1, camera.level).draw(screen, *at)
        for (x, y), (u, v) in intent.blows[:: 1 + len(intent.blows) // MOST_BLOWS]:
            marks.blow_arrow(u - x, v - y, GOLD, camera.level).draw(screen, *camera.on_screen(stage.point((x, y))))
        if intent.facing and not intent.path:
            self._draw_front(screen, intent.area, intent.facing)
        if intent.blows or (intent.area and intent.path and not intent.marches):
            return
        start, target = (stage.world.find(entity or "", Position) for entity in (piece, intent.target))
        path = list(
            dict.fromkeys(
                [
                    *(intent.path or ([start.at] if start and target else [])),
                    *([intent.spot[0] if intent.spot else target.at] if target else []),
                ]
            )
        )
        if len(path) > LONGEST_ARROW or (intent.marches and path):
            for place in path[1:]:
                marks.footstep(camera.level).draw(screen, *camera.on_screen(stage.point(place)))
        elif len(path) > 1:
            points = [ground_point(stage.field, place) for place in path]
            relative = tuple((x - points[0][0], y - points[0][1]) for x, y in points)
            marks.order_arrow(relative, GOLD, camera.level).draw(screen, *camera.on_screen(flat(*points[0])))
        if intent.path and (intent.target or intent.marches or intent.facing or intent.note):
            end = camera.on_screen(stage.point(intent.path[-1]))
            marks.place_ring(stage.field.kind, GOLD, 1, camera.level).draw(screen, *end)
            if intent.facing:
                stands.chevron(degrees_of(intent.facing), 22, GOLD, round(camera.level * 1.8, 2)).draw(screen, *end)

    def _draw_front(self, screen: pygame.Surface, body: Sequence[Place], facing: Direction) -> None:
        camera, degrees = self.stage.camera, degrees_of(facing)
        dx, dy = round(math.cos(math.radians(degrees))), round(math.sin(math.radians(degrees)))
        for place in (at for at in body if (at[0] + dx, at[1] + dy) not in body):
            stands.chevron(degrees, 10, GOLD, round(camera.level * 1.8, 2)).draw(
                screen, *camera.on_screen(self.stage.point(place))
            )

    def draw_stories(self, screen: pygame.Surface, aiming: Aiming | None, intent: Intent) -> None:
        """A pip on each story that the piece can go to or, near at hand, strike; a gold one on that meant."""
        camera = self.stage.camera
        if aiming is None or camera.zooming or camera.far:
            return
        crowded = sum(bool(plans[0][-1].target) for plans in aiming.storied.values()) > MOST_PIPS
        for (place, story), plans in aiming.storied.items():
            if not (crowded and plans[0][-1].target):
                colour = TARGET if plans[0][-1].target else REACHES[plans[0][0].verb == "hustle"][0]
                at = camera.on_screen(self.stage.spot_point(place, story or 1))
                _pip(colour, 5, camera.level).draw(screen, *at)
        if intent.spot:
            at = camera.on_screen(self.stage.spot_point(intent.spot[0], intent.spot[1] or 1))
            _pip(GOLD, 10, camera.level).draw(screen, *at)

    def draw_note(self, screen: pygame.Surface, intent: Intent, pointer: tuple[float, float]) -> None:
        scale = self.stage.camera.scale
        if text := intent.refusal or intent.note:
            note = plates.pill(text[:110], BAD if intent.refusal else GOLD if intent.marches else TEXT, scale, 16)
            note.draw(screen, max(-note.dx, min(screen.width + note.dx, pointer[0])), pointer[1] + 52 * scale)

    def draw_box(self, screen: pygame.Surface, box: pygame.Rect) -> None:
        screen.fill((26, 22, 8), box, pygame.BLEND_RGB_ADD)
        for edge in (
            (*box.topleft, box.w, 2),
            (*box.bottomleft, box.w + 2, 2),
            (*box.topleft, 2, box.h),
            (*box.topright, 2, box.h),
        ):
            screen.fill(GOLD, edge)
