"""Draws the stage each frame: the tiles, then heroes and whatever moves, lasting spells, and the flags and plates."""

import time
from collections.abc import Collection, Iterable, Mapping

import pygame

from game.client.art import plates, stands
from game.client.art.figures import Model, emblem
from game.client.art.palette import GOLD, TEXT, TONES
from game.client.art.pen import Sprite
from game.client.render.actors import Actor
from game.client.render.stage import Stage
from game.engine.world import Entity

FLAG_RATE = 7  # frames a second
PLATE_DROP = 22
URGENT_SECONDS, ZOOMED_SECONDS = 0.0035, 0.011  # of each frame, for painting ground
SPARE_SECONDS = 0.005  # until a frame has taken this long, it paints the ground just out of view
LONGEST_BLUR = 0.8
Flag = tuple[tuple[Sprite, ...], float, float, int]
Mark = tuple[Sprite, float, float]
Placed = tuple[pygame.Surface, int, int]  # a picture, and its corner in pixels of the whole field


class Painter:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.lit: Collection[Entity] = ()
        self.badges: Mapping[Entity, str] = {}
        self.notes: Mapping[Entity, str] = {}
        self.plates = True
        self.frame_began = 0.0
        self._held: tuple[pygame.Surface, tuple[int, int], float] | None = None  # the picture from before a zoom
        self._held_since = 0.0
        self._listed: object = None
        self._placed: dict[tuple[float, int | None], list[Placed]] = {}  # by zoom and the flags' frame
        self._flags: list[Flag] = []
        self._marks: list[Mark] = []
        self._heroes: list[Mark] = []
        self._moving: list[Actor] = []
        self._poses: set[tuple[Model, float]] = set()
        self._may_pose = True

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
        if self._held or not sharp:
            tiles.work(ZOOMED_SECONDS if self._held else URGENT_SECONDS)
        if self._held:
            self._draw_held(screen, *self._held)
        else:
            tiles.draw(screen)
        self.draw_live(screen, now)
        if sharp:
            tiles.work(self.frame_began + SPARE_SECONDS - time.perf_counter())

    def draw_live(self, screen: pygame.Surface, now: float) -> None:
        """All that stands on the field and is not in the tiles."""
        camera = self.stage.camera
        self._list_marks()
        self._may_pose = True
        view = screen.get_rect().inflate(240 * camera.zoom, 240 * camera.zoom)
        for actor in () if camera.far else sorted(self._moving, key=lambda actor: (actor.at[1], actor.hero)):
            x, y = camera.on_screen(actor.feet)
            if actor.alpha < 1:
                stands.at_rest(actor.ranks, camera.level).draw(screen, x, y, actor.alpha)
            elif view.collidepoint(x, y):
                ranks = actor.ranks._replace(based=not self.stage.screened(actor))
                strikes = self._can_pose if actor.striking else None
                x, y, parts = round(x), round(y), stands.parts(ranks, camera.level, actor.hop, strikes)
                screen.fblits([(part.image, (x + round(u) + part.dx, y + round(v) + part.dy)) for part, u, v in parts])
        self._blit(screen, self._place((*self._heroes, *self.stage.lasting.sprites(now))))

    def _can_pose(self, model: Model) -> bool:
        """A striking pose is dear to draw the first time, so they are taken up one to a frame."""
        pose = model, self.stage.camera.level
        if self._may_pose and pose not in self._poses:
            self._poses.add(pose)
            self._may_pose = False
        return pose in self._poses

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
        """What goes with the actors at rest changes far less often than it is drawn."""
        stage, camera = self.stage, self.stage.camera
        state = (
            stage.revision,
            camera.level,
            camera.scale,
            tuple(self.lit),
            tuple(self.badges.items()),
            tuple(self.notes.items()),
        )
        if state != self._listed:
            self._listed, self._placed = state, {}
            still = sorted(
                (actor for actor in stage.actors.values() if not actor.awake),
                key=lambda actor: (actor.hero, actor.at[1]),
            )
            self._moving = [actor for actor in stage.actors.values() if actor.awake]
            self._heroes = [
                (stands.at_rest(hero.ranks, camera.level), *hero.feet) for hero in still if hero.hero and not camera.far
            ]
            self._flags, self._marks = self._marks_of(still)

    def _marks_of(self, actors: list[Actor]) -> tuple[list[Flag], list[Mark]]:
        camera, flags, marks = self.stage.camera, list[Flag](), list[Mark]()
        for actor in actors:
            given = actor.id in self.lit, self.badges.get(actor.id), self.notes.get(actor.id)
            state = (
                given,
                actor.now,
                actor.full,
                actor.loss,
                actor.gain,
                actor.look,
                actor.facing,
                actor.nook,
                camera.level,
                camera.scale,
            )
            if actor.marks is None or actor.marks[0] != state:
                cloth = (
                    ()
                    if camera.far or actor.hero
                    else plates.flag(emblem(actor.figure), actor.colour, actor.seat, camera.level)
                )
                actor.marks = state, cloth, self._labels(actor, *given)
            (x, y), (u, v) = actor.feet, stands.pole_foot(actor.line)
            if actor.marks[1]:
                flags.append((actor.marks[1], x + u, y + v, int(x * 0.031 + y * 0.017)))
            marks += [(sprite, x + dx, y + dy) for sprite, dx, dy in actor.marks[2]]
        return flags, marks

    def _labels(self, actor: Actor, lit: bool, badge: str | None, note: str | None) -> list[Mark]:
        """Its plate and what goes with it, as flat offsets from its feet."""
        camera, level = self.stage.camera, self.stage.camera.level
        size = round(min(camera.scale, level * (2.6 if camera.far else 1.3)), 2)
        if actor.nook is not None:
            shown = self.plates and not camera.far and (lit or actor.now < actor.full or actor.hunted)
            star = [(plates.pill("Target", GOLD, size, 11), 0, 20.0)] * (shown and actor.hunted)
            return [(plates.health(actor.now, actor.full, lit, size), 0, 13), *star] if shown else []
        facing = (
            []
            if actor.facing is None
            else [
                (stands.chevron(actor.facing, 30 if actor.hero else 44, GOLD if lit else TEXT, max(level, 0.4)), 0, 0.0)
            ]
        )
        if camera.far:
            return [*facing, (plates.token(actor.plate(lit, badge), actor.seat, max(0.55, size)), 0, 0)]
        drop = PLATE_DROP + (actor.lift if actor.lift <= 20 else max(0, actor.lift - 44))
        labels = [(plates.plate(actor.plate(lit, badge), size), 0.0, drop)]
        if tag := actor.look.tag:
            labels.append((plates.pill(tag.label, TONES[tag.tone], size, 11), 0, drop + 15 * size / level))
        if note:
            labels.append((plates.pill(note, GOLD, size), -32, -62))
        below = 9 * size / level * (actor.facing == 90 and not tag) - 9 * (actor.facing == 270)
        return [*((sprite, x, y + below) for sprite, x, y in facing), *labels] if self.plates else []

    def draw_marks(self, screen: pygame.Surface, now: float) -> None:
        flags, marks = self._marks_of([actor for actor in self._moving if actor.alpha > 0.5 and actor.now])
        zoom, tick = self.stage.camera.zoom, None if self._held else int(now * FLAG_RATE) % plates.FLAG_FRAMES
        if (zoom, tick) not in self._placed:
            self._placed = {state: placed for state, placed in self._placed.items() if state[0] == zoom}
            self._placed[zoom, tick] = self._place((*_waving(self._flags, tick), *self._marks))
        self._blit(screen, self._placed[zoom, tick])
        self._blit(screen, self._place((*_waving(flags, tick), *marks)))

    def _place(self, marks: Iterable[Mark]) -> list[Placed]:
        zoom = self.stage.camera.zoom
        return [(image, round(x * zoom) + dx, round(y * zoom) + dy) for (image, dx, dy), x, y in marks]

    def _blit(self, screen: pygame.Surface, placed: list[Placed]) -> None:
        left, top = self.stage.camera.corner
        screen.fblits([(image, (x - left, y - top)) for image, x, y in placed])


def _waving(flags: list[Flag], tick: int | None) -> list[Mark]:
    return [] if tick is None else [(frames[(tick + phase) % len(frames)], x, y) for frames, x, y, phase in flags]
