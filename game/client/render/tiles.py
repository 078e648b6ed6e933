"""The field as square tiles, so that a frame is little more than one blit.

All that is at rest is composed on to a tile's ground, and only the part that has changed is composed again. A tile is
made in spare time. Until then the picture from before a zoom, or else the blurred overview, stands in for it.
"""

import math
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from enum import Enum, auto

import pygame

from game.client import spare
from game.client.art import ration
from game.client.render.camera import Camera, flat_point
from game.client.render.groundwork import REACH, SIDE, Groundwork, Key, Upright, covering, pixels_of, window_of
from game.client.render.land import Land
from game.engine.state import Place

COMPOSED_AHEAD, COMPOSED_KEPT, PAINTED_AHEAD = 48, 64, 192  # pixels beyond the view
FRAMES_AHEAD, GLIDE_AHEAD = 2, 0.2  # of a pan, and of what is left of a glide: how much is composed beforehand
LEAST_KEPT, SHARE_KEPT = 72, 1.1  # of painted tiles: in all, and for each that is wanted now
Composer = Callable[[pygame.Surface, pygame.Rect, list[Place], list[Upright]], None]


class _Lack(Enum):
    GROUND = auto()  # that has been painted since it was composed
    DETAIL = auto()  # it is the picture from before a zoom
    FIGURES = auto()  # they are missing, or have moved


class Tiles:
    def __init__(self, land: Land, camera: Camera, compose: Composer, grid: bool) -> None:
        self.camera, self._compose, self._level = camera, compose, camera.level
        self._ground = Groundwork(land, camera.bounds, grid)
        self.draw_overview = self._ground.draw_overview
        self._composed: dict[Key, pygame.Surface] = {}
        self._stale: dict[Key, pygame.Rect] = {}
        self._lacks: dict[Key, _Lack] = {}
        self._held: tuple[dict[Key, pygame.Surface], float] | None = None  # the tiles and zoom before a zoom
        self._keys: list[Key] = []  # those last drawn
        self._span: object = None  # the first and last of their columns and rows
        self._drift, self._corner = (0, 0), camera.corner  # pixels: how far the last frame moved, and where to
        self.pressing = False  # what is in view has changed, and that cannot show a frame late
        self._in_view_left = True
        self._job: Iterator[None] | None = None

    @property
    def overview(self) -> tuple[pygame.Surface, pygame.Rect, float]:
        return self._ground.overview

    def reshape(self, land: Land, places: Collection[Place]) -> None:
        self._ground.reshape(land, places)

    def touch(self, area: pygame.FRect, late: bool = False) -> None:
        """Something has changed within this flat area. If it may show `late`, the frame need not wait for it."""
        pixels = pixels_of(area, self._level)
        for key in covering(pixels):
            self._touch(key, pixels.clip(window_of(key)))
            self.pressing |= not late and key in self._keys

    def _touch(self, key: Key, part: pygame.Rect) -> None:
        if self._lacks.get(key, _Lack.GROUND) is not _Lack.GROUND:
            self._lacks[key] = _Lack.FIGURES
        elif key in self._composed:
            self._stale[key] = part.union(self._stale.get(key, part))

    def touch_place(self, place: Place, flat_only: bool = False, late: bool = False) -> None:
        x, y = flat_point(self._ground.land.field, place)
        left, up, right, down = (58, 52, 58, 52) if flat_only else REACH
        self.touch(pygame.FRect(x - left, y - up, left + right, up + down), late)

    def touch_all(self) -> None:
        self.pressing = True
        for key in self._composed:
            self._touch(key, window_of(key))

    def drop_stand_ins(self) -> None:
        """They may show what has since become a secret."""
        for key in [key for key, lack in self._lacks.items() if lack is _Lack.FIGURES]:
            del self._composed[key], self._lacks[key]
        self._held, self.pressing = None, True

    def shelve(self) -> None:
        """It will not be drawn for a while. Only the painted ground is kept."""
        self._composed, self._stale, self._lacks, self._held = {}, {}, {}, None

    def set_grid(self, grid: bool) -> None:
        if grid != self._ground.grid:
            self._ground.grid, self._job = grid, None
            self._ground.clear()
            self._lacks = dict.fromkeys(self._composed, _Lack.DETAIL) | self._lacks

    def _view(self, margin: int = 0) -> pygame.Rect:
        """Where the camera is or, while it zooms, where it will be."""
        view, (x, y) = pygame.Rect((0, 0), self.camera.size), self.camera.destination
        view.center = round(x * self._level), round(y * self._level)
        return view.inflate(2 * margin + 2, 2 * margin + 2)

    def _coming(self, margin: int) -> pygame.Rect:
        """The view with a margin, and all that the next few frames are likely to show."""
        (dx, dy), (u, v), view = self._drift, self.camera.glide_left, self._view()
        ahead = (u * GLIDE_AHEAD, v * GLIDE_AHEAD) if u or v else (dx * FRAMES_AHEAD, dy * FRAMES_AHEAD)
        return self._view(margin).union(view.move([pygame.math.clamp(way, -SIDE, SIDE) for way in ahead]))

    def _unfinished(self, key: Key) -> bool:
        return key in self._lacks or key not in self._composed

    @property
    def sharp(self) -> bool:
        """Whether all that is in view has been painted and composed."""
        self._follow_zoom()
        return not any(self._ground.wants(self._level, key) or self._unfinished(key) for key in covering(self._view()))

    @property
    def makeshift(self) -> bool:
        """Whether work is still under way on what was last drawn. It is quicker to tell than `sharp`."""
        return self._in_view_left or bool(self._held) or not self._lacks.keys().isdisjoint(self._keys)

    def work(self, seconds: float, look_ahead: bool = True) -> bool:
        """Works for about this long: on what is in view, from the middle out, then on what lies just beyond.

        Says whether all that is done.
        """
        deadline = time.perf_counter() + seconds
        self._follow_zoom()
        with suppress(ration.Postponed), ration.of(seconds):
            while time.perf_counter() < deadline:
                if self._job and next(self._job, self) is not self:
                    continue
                self._job = None
                if not self._take_up_next(look_ahead):
                    return True
        return False

    def _take_up_next(self, look_ahead: bool) -> bool:
        """Composes a tile, or begins to paint one. Says whether there was any that needed it."""
        view, ground, level, zooming = self._view(), self._ground, self._level, bool(self._held) and self.camera.zooming

        def first(keys: list[Key]) -> Key:
            return min(keys, key=lambda key: math.dist(window_of(key).center, view.center))

        if bare := [key for key in covering(view) if self._lacks.get(key) is _Lack.FIGURES]:
            self._renew(first(bare))
            return True
        for margin in (0, COMPOSED_AHEAD, PAINTED_AHEAD) if look_ahead else (0,):
            near, self._in_view_left = covering(self._coming(margin) if margin else view), not margin
            due = [key for key in near if margin < PAINTED_AHEAD and self._unfinished(key) and not zooming]
            if ready := [key for key in due if (level, key) in ground.painted]:
                self._renew(first(ready))
                return True
            if wanted := [key for key in near if ground.wants(level, key)]:
                self._job = self._paint(first(wanted))
                return True
        self._in_view_left = False
        return False

    def _paint(self, key: Key) -> Iterator[None]:
        if part := (yield from self._ground.paint(self._level, key)):
            self._touch(key, part)
        elif key in self._composed:
            self._lacks.setdefault(key, _Lack.GROUND)
        wanted = set(covering(self._coming(PAINTED_AHEAD)))
        self._ground.trim(
            max(LEAST_KEPT, round(SHARE_KEPT * len(wanted))), self._level, wanted, self.camera.destination
        )

    def _follow_zoom(self) -> None:
        if self._level != self.camera.level:
            outdated = self._stale.keys() - self._keys if self.camera.zooming else self._stale.keys()
            sound = {key: tile for key, tile in self._composed.items() if key not in outdated}
            self._held = self._held or ((sound, self._level) if sound else None)
            self._level, self._job = self.camera.level, None
            self._composed, self._stale, self._lacks = {}, {}, {}

    def _let_go(self, kept: pygame.Rect) -> None:
        for key in self._composed.keys() - covering(kept):
            del self._composed[key]
            self._stale.pop(key, None)
            self._lacks.pop(key, None)

    def _renew(self, key: Key) -> None:
        tile = pygame.Surface((SIDE, SIDE))
        self._refresh(tile, key, window_of(key))
        self._composed[key] = tile
        self._stale.pop(key, None)
        self._lacks.pop(key, None)

    def _refresh(self, tile: pygame.Surface, key: Key, part: pygame.Rect) -> None:
        window, painted = window_of(key), self._ground.painted.get((self._level, key))
        local = part.move(-window.x, -window.y)
        target = tile.subsurface(local)
        if painted:
            target.blit(painted.ground, (0, 0), local)
        else:
            self.draw_overview(target, part, self._level)
        self._compose(target, part, self._ground.places_in(part, self._level), painted.scenery if painted else [])

    def _stand_in(self, key: Key) -> pygame.Surface:
        tile = self._composed[key] = pygame.Surface((SIDE, SIDE))
        if painted := self._ground.painted.get((self._level, key)):
            tile.blit(painted.ground)
        else:
            self.draw_overview(tile, window_of(key), self._level)
        self._lacks[key] = _Lack.FIGURES
        return tile

    def _cut_up(self, screen: pygame.Surface, view: pygame.Rect) -> None:
        """A zoom has ended, and its last picture stands in for the tiles. The old ones go first, to make room."""
        blurred = self._stretch(screen, view, self._level)
        self._held = None
        for key in set(covering(view)) - self._composed.keys():
            window = window_of(key)
            tile = self._composed[key] = pygame.Surface(window.size) if view.contains(window) else self._stand_in(key)
            tile.blit(screen, (0, 0), window.move(-view.x, -view.y))
            self._lacks[key] = (
                _Lack.DETAIL if window.inflate(-SIDE // 2, -SIDE // 2).collidelist(blurred) < 0 else _Lack.FIGURES
            )

    def _stretch(self, onto: pygame.Surface, window: pygame.Rect, zoom: float) -> list[pygame.Rect]:
        """Fills a surface with the held tiles, stretched to stand for these pixels. Gives those that they lack."""
        tiles, before = self._held or ({}, zoom)
        ratio, blurred = zoom / before, []
        wanted = pygame.Rect(window.x // ratio, window.y // ratio, window.w / ratio + 2, window.h / ratio + 2)
        for key in covering(wanted):
            part = window_of(key).clip(wanted)
            left, top, right, bottom = (round(edge * ratio) for edge in (*part.topleft, *part.bottomright))
            area = pygame.Rect(left - window.x, top - window.y, right - left, bottom - top)
            if not (shown := area.clip(onto.get_rect())):
                continue
            if key not in tiles:
                blurred.append(shown.move(window.topleft))
                self.draw_overview(onto.subsurface(shown), blurred[-1], zoom, smooth=False)
                continue
            source = tiles[key].subsurface(part.x % SIDE, part.y % SIDE, *part.size)
            if shown == area:
                pygame.transform.scale(source, area.size, onto.subsurface(area))
            else:
                onto.blit(pygame.transform.scale(source, area.size), area)
        return blurred

    def draw(self, screen: pygame.Surface, seconds: float = math.inf) -> None:
        """Tiles that are new to the view get so long to be composed in. The rest get stand-ins."""
        self._follow_zoom()
        view = screen.get_rect(topleft=self.camera.corner)
        if self.camera.zooming:
            self._stretch(screen, view, self.camera.zoom)
            return
        if self._held and seconds < math.inf:
            self._cut_up(screen, view)
        self._held = None
        panned = math.dist(view.topleft, self._corner) < SIDE / 2  # it has not jumped or zoomed
        self._drift = (view.x - self._corner[0], view.y - self._corner[1]) if panned else (0, 0)
        self._corner = view.topleft
        if (
            span := (view.x // SIDE, view.y // SIDE, (view.right - 1) // SIDE, (view.bottom - 1) // SIDE)
        ) != self._span:
            self._span, before, self._keys = span, self._keys, covering(view)
            self._let_go(self._coming(COMPOSED_KEPT))
            self._freshen({*self._keys} - {*before})
        keys, composed, (left, top) = self._keys, self._composed, view.topleft
        if wanted := (keys if seconds == math.inf else [key for key in keys if key not in composed]):
            self._bring_in(wanted, seconds)
        if not spare.patient():
            self.freshen()
        screen.fblits([(composed[key], (key[0] * SIDE - left, key[1] * SIDE - top)) for key in keys])

    def freshen(self) -> bool:
        """Composes again what has changed in view. Says whether anything had."""
        self.pressing = False
        return bool(self._stale) and not self.camera.zooming and self._freshen(self._keys)

    def _freshen(self, keys: Collection[Key]) -> bool:
        stale = self._stale.keys() & keys
        for key in stale:
            self._refresh(self._composed[key], key, self._stale.pop(key))
        return bool(stale)

    def foresee(self, seconds: float) -> None:
        """Readies the tiles that are about to come into view."""
        moving = self._drift != (0, 0) or not self.camera.still
        if moving and not (self._held or self.camera.zooming) and self._level == self.camera.level:
            coming = covering(self._coming(0))
            if coming != self._keys:
                self._freshen(coming)
                self._bring_in([key for key in coming if key not in self._composed], seconds)

    def _bring_in(self, keys: list[Key], seconds: float) -> None:
        if keys := list(filter(self._unfinished, keys)):
            with suppress(ration.Postponed), ration.of(seconds):
                for key in keys:
                    ration.check()
                    self._renew(key)
            for key in set(keys) - self._composed.keys():
                self._stand_in(key)
