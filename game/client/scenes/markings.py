"""What is drawn on the field to show the player's choices: reach, targets, the arrow of an order and its note."""

from collections.abc import Mapping, Sequence

import pygame

from game.client.art import marks
from game.client.art.geometry import flat
from game.client.art.lettering import outlined
from game.client.art.palette import BAD, GOLD, REACH, TARGET, TEXT
from game.client.command.intent import Aiming, Intent
from game.client.render.camera import ground_point
from game.client.render.stage import Region, Stage
from game.engine.state import Place, Position
from game.engine.world import Entity

LONGEST_ARROW = 8  # in places; a longer way is dotted


class Markings:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._marked: object = None

    def mark_choices(self, aiming: Aiming | None, selection: Sequence[Entity], version: int) -> None:
        stage = self.stage
        if self._marked != (state := (aiming, tuple(selection), version)):
            self._marked = state
            places = frozenset(position.at for piece in selection if (position := stage.world.find(piece, Position)))
            reach = aiming.reach if aiming else frozenset()
            stage.mark("reach", Region(reach and reach | places, REACH, 0.14))
            stage.mark("targets", Region(aiming.targets, TARGET, 0.3) if aiming else None)
            stage.mark("selected", Region(places, GOLD, 0.42))

    def draw(
        self, screen: pygame.Surface, intent: Intent, piece: Entity | None, marches: Mapping[Entity, Place]
    ) -> None:
        """`marches` are the standing orders to show."""
        stage, camera = self.stage, self.stage.camera
        if camera.zooming:
            return
        for place in (*intent.area, *marches.values()):
            at = camera.on_screen(stage.point(place))
            marks.hex_fill(GOLD, 0.3, camera.level).draw(screen, *at)
            marks.hex_ring(GOLD, 1, camera.level).draw(screen, *at)
        start, target = (stage.world.find(entity or "", Position) for entity in (piece, intent.target))
        path = [*(intent.path or ([start.at] if start and target else [])), *([target.at] if target else [])]
        if len(path) > LONGEST_ARROW or (intent.marches and path):
            for place in path[1:]:
                marks.footstep(camera.level).draw(screen, *camera.on_screen(stage.point(place)))
        elif len(path) > 1:
            points = [ground_point(stage.field, place) for place in path]
            relative = tuple((x - points[0][0], y - points[0][1]) for x, y in points)
            marks.order_arrow(relative, GOLD, camera.level).draw(screen, *camera.on_screen(flat(*points[0])))
        if intent.path and (intent.target or intent.marches):
            marks.hex_ring(GOLD, 1, camera.level).draw(screen, *camera.on_screen(stage.point(intent.path[-1])))

    def draw_note(self, screen: pygame.Surface, intent: Intent, pointer: tuple[float, float]) -> None:
        scale = self.stage.camera.scale
        if text := intent.refusal or intent.note:
            note = outlined(
                text[:90], "bold", round(17 * scale), BAD if intent.refusal else GOLD if intent.marches else TEXT
            )
            x = max(-note.dx, min(screen.width + note.dx, pointer[0]))
            note.draw(screen, x, pointer[1] - 20 * scale)

    def draw_box(self, screen: pygame.Surface, box: pygame.Rect) -> None:
        screen.fill((26, 22, 8), box, pygame.BLEND_RGB_ADD)
        for edge in (
            (*box.topleft, box.w, 2),
            (*box.bottomleft, box.w + 2, 2),
            (*box.topleft, 2, box.h),
            (*box.topright, 2, box.h),
        ):
            screen.fill(GOLD, edge)
