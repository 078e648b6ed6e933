"""Draws the stage each frame: the tiles, then whatever moves, then flags and plates."""

from collections.abc import Collection, Mapping

import pygame

from game.client.art import stands
from game.client.art.figures import emblem
from game.client.art.pen import Sprite
from game.client.render.actors import Actor
from game.client.render.stage import Stage
from game.engine.world import Entity

FLAG_RATE = 7  # frames a second
PLATE_DROP = 22
SHARPEN_SECONDS, URGENT_SECONDS, ZOOMED_SECONDS = 0.0015, 0.0028, 0.011  # of each frame, for painting ground
LONGEST_BLUR = 0.8


class Painter:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.lit: Collection[Entity] = ()
        self.badges: Mapping[Entity, str] = {}
        self.plates = True
        self._held: tuple[pygame.Surface, tuple[int, int], float] | None = None  # the picture from before a zoom
        self._held_since = 0.0
        self._listed: object = None
        self._flags: list[tuple[tuple[Sprite, ...], float, float, int]] = []
        self._plates: list[tuple[Sprite, float, float]] = []
        self._moving: list[Actor] = []

    def hold_picture(self, now: float) -> None:
        """Before a zoom: keeps the view, to be stretched until the ground has been painted at the new level."""
        camera = self.stage.camera
        if self._held is None:
            picture = pygame.Surface(camera.size).convert()
            self.stage.tiles.draw(picture)
            self._held = picture, camera.corner, camera.zoom
        self._held_since = now

    def release_picture(self) -> None:
        self._held = None

    def draw_field(self, screen: pygame.Surface, now: float) -> None:
        camera, tiles = self.stage.camera, self.stage.tiles
        sharp = tiles.sharp
        if self._held and not camera.zooming and (sharp or now - self._held_since > LONGEST_BLUR):
            self._held = None
        tiles.work(ZOOMED_SECONDS if self._held else SHARPEN_SECONDS if sharp else URGENT_SECONDS)
        if self._held:
            self._draw_held(screen, *self._held)
        else:
            tiles.draw(screen)
        self._list_marks()
        for actor in () if camera.far else sorted(self._moving, key=lambda actor: actor.at[1]):
            x, y = camera.on_screen(actor.feet)
            if actor.alpha < 1:
                stands.at_rest(actor.ranks, camera.level).draw(screen, x, y, actor.alpha)
            elif (
                -120 * camera.zoom < x < screen.width + 120 * camera.zoom
                and -60 * camera.zoom < y < screen.height + 120 * camera.zoom
            ):
                ranks = actor.ranks._replace(based=not self.stage.screened(actor))
                x, y, parts = round(x), round(y), stands.parts(ranks, camera.level, actor.hop, actor.striking)
                screen.fblits([(part.image, (x + round(u) + part.dx, y + round(v) + part.dy)) for part, u, v in parts])

    def _draw_held(self, screen: pygame.Surface, picture: pygame.Surface, corner: tuple[int, int], zoom: float) -> None:
        camera = self.stage.camera
        ratio, view = camera.zoom / zoom, screen.get_rect(topleft=camera.corner)
        wanted = pygame.Rect(
            view.x / ratio - corner[0], view.y / ratio - corner[1], view.w / ratio + 2, view.h / ratio + 2
        )
        if not picture.get_rect().inflate(6, 6).contains(wanted):
            self.stage.tiles.draw_overview(screen, view, camera.zoom, smooth=False)
        if part := wanted.clip(picture.get_rect()):
            stretched = pygame.transform.scale(picture.subsurface(part), (part.w * ratio + 1, part.h * ratio + 1))
            screen.blit(stretched, ((part.x + corner[0]) * ratio - view.x, (part.y + corner[1]) * ratio - view.y))

    def _list_marks(self) -> None:
        """The flags and plates of the actors at rest, which change far less often than they are drawn."""
        stage = self.stage
        state = stage.revision, stage.camera.level, stage.camera.scale, tuple(self.lit), tuple(self.badges.items())
        if state != self._listed:
            self._listed = state
            self._moving = [actor for actor in stage.actors.values() if actor.awake]
            self._flags, self._plates = self._marks(sorted(stage.resting.values(), key=lambda actor: actor.at[1]))

    def _marks(
        self, actors: list[Actor]
    ) -> tuple[list[tuple[tuple[Sprite, ...], float, float, int]], list[tuple[Sprite, float, float]]]:
        camera, flags, plates = self.stage.camera, [], []
        level, far = camera.level, camera.far
        size = round(min(camera.scale, level * (2.6 if far else 1.3)), 2)
        for actor in actors:
            state = (
                actor.id in self.lit,
                self.badges.get(actor.id),
                actor.now,
                actor.full,
                actor.loss,
                actor.gain,
                actor.spent,
                level,
                size,
            )
            if actor.marks is None or actor.marks[0] != state:
                plate = actor.plate(state[0], state[1])
                cloth = () if far else stands.flag(emblem(actor.figure), actor.colour, actor.seat, level)
                actor.marks = (
                    state,
                    cloth,
                    stands.token(plate, actor.seat, max(0.55, size)) if far else stands.plate(plate, size),
                )
            (x, y), (u, v) = actor.at, stands.pole_foot(actor.line)
            if not far:
                flags.append((actor.marks[1], x + u, y + v - actor.lift, int(x * 0.031 + y * 0.017)))
            if self.plates or far:
                plates.append(
                    (actor.marks[2], x, y if far else y + PLATE_DROP - min(actor.lift, 44) * (actor.lift > 20))
                )
        return flags, plates

    def draw_marks(self, screen: pygame.Surface, now: float) -> None:
        camera = self.stage.camera
        zoom, (left, top), tick = camera.zoom, camera.corner, int(now * FLAG_RATE)
        (x0, y0), (x1, y1) = (
            camera.under((-80 * zoom - 60, -60)),
            camera.under((screen.width + 60, screen.height + 80 * zoom)),
        )
        flags, plates = self._marks([actor for actor in self._moving if actor.alpha > 0.5 and actor.now])
        shown = [
            (frames[(tick + phase) % stands.FLAG_FRAMES], x, y)
            for frames, x, y, phase in (*self._flags, *flags)
            if x0 < x < x1 and y0 < y < y1 and not self._held
        ]
        shown += [mark for mark in (*self._plates, *plates) if x0 < mark[1] < x1 and y0 < mark[2] < y1]
        screen.fblits(
            [(image, (round(x * zoom) - left + dx, round(y * zoom) - top + dy)) for (image, dx, dy), x, y in shown]
        )
