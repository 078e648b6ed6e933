"""Draws the stage each frame: the tiles, then heroes and whatever moves, lasting spells, and the flags and plates."""

import math
import time
from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

import pygame

from game.client.art import plates, stands, structures
from game.client.art.figures import Model, emblem
from game.client.art.hosts import POLE
from game.client.art.palette import GOLD
from game.client.art.pen import Sprite
from game.client.render import badges, bodies, insignia, labels, measuring
from game.client.render.actors import Actor
from game.client.render.bodies import Body
from game.client.render.formations import Formation
from game.client.render.labels import Mark
from game.client.render.stage import Stage
from game.engine.world import Entity

FLAG_RATE = 7  # frames a second
URGENT_SECONDS, ZOOMED_SECONDS = 0.0035, 0.011  # of each frame, for painting ground
SPARE_SECONDS = 0.005  # until a frame has taken this long, it paints the ground just out of view
WITHIN_CALL = 420  # flat: a hero this near to a shaken friend shows how far he can rally
LONGEST_BLUR = 0.8
Flag = tuple[tuple[Sprite, ...], float, float, int]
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
        self._live: list[Body] = []  # those that are not in the tiles
        self._loose: list[Formation] = []  # likewise
        self._rallying: list[Formation] = []  # the heroes whose reach is shown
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
        walking = [] if camera.far else [actor for actor in self._moving if type(actor) is Actor]
        moving = sorted(walking, key=lambda actor: (actor.at[1], actor.hero))
        if rolling := self.stage.works.rolling:
            tower, at = structures.wall(rolling[0], camera.level), camera.on_screen(rolling[1])
            tower.shadow.draw(screen, *at)
            tower.back.draw(screen, *at)
            self._draw_moving(screen, moving)
            tower.front.draw(screen, *at)
        else:
            self._draw_moving(screen, moving)
        self._blit(screen, self._place((*self._heroes, *self.stage.lasting.sprites(now))))
        if self._live:
            self._draw_bodies(screen)
        for hero in self._rallying:
            measuring.draw_reach(screen, camera, (hero.host or hero).block, hero.look.aura, GOLD)
        if self._loose:
            self._draw_formations(screen)

    def _draw_formations(self, screen: pygame.Surface) -> None:
        """All the bases, then all the figures from back to front, then the heroes among them."""
        camera, floors, figures, riders = self.stage.camera, list[Mark](), list[Mark](), list[Mark]()
        for each in self._loose:
            floor, upright = each.parts(camera.level, camera.far)
            if each.alpha < 1:
                bodies.draw(screen, [*floor, *upright], camera.zoom, camera.corner, each.alpha)
            elif each.host:
                riders += *floor, *upright
            else:
                floors += floor
                figures += upright
        self._blit(screen, self._place((*floors, *sorted(figures, key=lambda mark: mark[2]), *riders)))

    def _draw_bodies(self, screen: pygame.Surface) -> None:
        """Units on the ground, then uniques, then flyers from the lowest up."""
        camera, zoom = self.stage.camera, self.stage.camera.level
        ordered = sorted(self._live, key=lambda body: (body.height, body.hero, body.at[1]))
        for _, layer in groupby(ordered, key=lambda body: (body.height > 0, body.hero and not body.height)):
            alike = list(layer)
            for body in alike:
                bodies.draw(screen, body.floor(zoom, camera.far), camera.zoom, camera.corner, body.opacity)
            for body in () if camera.far else alike:
                bodies.draw(screen, [mark for _, mark in body.figures(zoom)], camera.zoom, camera.corner, body.opacity)

    def _draw_moving(self, screen: pygame.Surface, actors: list[Actor]) -> None:
        camera = self.stage.camera
        view = screen.get_rect().inflate(240 * camera.zoom, 240 * camera.zoom)
        for actor in (actor for actor in actors if not actor.berth.hidden):
            x, y = camera.on_screen(actor.feet)
            if actor.alpha < 1:
                stands.at_rest(actor.ranks, camera.level).draw(screen, x, y, actor.alpha)
            elif view.collidepoint(x, y):
                ranks = actor.ranks._replace(based=not self.stage.works.screens(actor))
                strikes = self._can_pose if actor.striking else None
                x, y, parts = round(x), round(y), stands.parts(ranks, camera.level, actor.hop, strikes)
                screen.fblits([(part.image, (x + round(u) + part.dx, y + round(v) + part.dy)) for part, u, v in parts])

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
                (stands.at_rest(hero.ranks, camera.level), *hero.feet)
                for hero in still
                if hero.hero and not (camera.far or hero.berth.hidden) and type(hero) is Actor
            ]
            self._live = [
                body for body in stage.actors.values() if isinstance(body, Body) and body.id not in stage.resting
            ]
            self._loose = [each for each in stage.formations if each.id not in stage.resting]
            shaken = [each for each in stage.formations if each.look.shaken and self.plates]
            heroes = [each for each in stage.formations if each.look.aura and not camera.far]
            self._rallying = [
                hero
                for hero in heroes
                if hero.id in self.lit
                or any(each.seat == hero.seat and math.dist(each.at, hero.at) < WITHIN_CALL for each in shaken)
            ]
            badges.spread(stage.formations, camera)
            for actor in stage.actors.values():
                self._label(actor)
            if stage.walls and stage.field.kind == "hex":
                labels.spread(list(stage.actors.values()), camera)
            self._flags, self._marks = self._marks_of(still)
            self._marks += insignia.gates(stage, self.lit) if self.plates else []

    def _label(self, actor: Actor) -> None:
        camera, berth = self.stage.camera, actor.berth
        given = actor.id in self.lit, self.badges.get(actor.id), self.notes.get(actor.id)
        numbers = actor.now, actor.full, actor.loss, actor.gain
        standing = (
            (actor.squares, actor.height) if isinstance(actor, Body) else None,
            (actor.block[2:], actor.berth_of_plate, actor.tiled) if isinstance(actor, Formation) else None,
            actor.look,
            actor.facing,
            actor.nook,
            bool(actor.story),
            berth.narrow,
            berth.escorted,
            berth.hidden,
            berth.plate,
            berth.post,
        )
        state = given, numbers, standing, camera.level, camera.scale
        if actor.marks is None or actor.marks[0] != state:
            flown = not (camera.far or actor.hero or berth.hidden) and (berth.post is None or berth.post.flagged)
            cloth = plates.flag(emblem(actor.figure), actor.colour, actor.seat, camera.level) if flown else ()
            own = (
                insignia.labels(actor, camera, *given)
                if isinstance(actor, Body)
                else badges.labels(actor, camera, *given)
                if isinstance(actor, Formation)
                else labels.labels(actor, camera, *given)
            )
            actor.marks = state, cloth, own if self.plates or camera.far else []

    def _marks_of(self, actors: list[Actor]) -> tuple[list[Flag], list[Mark]]:
        flags, marks = list[Flag](), list[Mark]()
        for actor in actors:
            self._label(actor)
            _, cloth, own = actor.marks or (None, (), [])
            if isinstance(actor, Body):
                feet = [actor.point(square) for square in actor.banners()] if cloth else []
                flags += [(cloth, x + POLE[0], y + POLE[1], int(x * 0.031 + y * 0.017)) for x, y in feet]
            elif cloth and isinstance(actor, Formation):
                flags.append((cloth, *actor.pole, len(flags)))
            elif cloth:
                (x, y), (u, v) = actor.feet, stands.pole_foot(actor.ranks)
                flags.append((cloth, x + u, y + v, int(x * 0.031 + y * 0.017)))
            x, y = labels.anchor(actor)
            marks += [(sprite, x + dx + actor.nudge[0], y + dy + actor.nudge[1]) for sprite, dx, dy in own]
        return flags, marks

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
