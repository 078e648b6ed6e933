"""Draws the stage each frame: the tiles, then heroes and whatever moves, lasting spells, and the flags and plates."""

import math
from collections.abc import Collection, Mapping
from contextlib import suppress

import pygame

from game.client import spare
from game.client.art import plates, ration, structures
from game.client.art.palette import GOLD
from game.client.pace import FLICKER_RATE, FRAME_RATE
from game.client.render import insignia, measuring, sheets
from game.client.render.actors import Actor
from game.client.render.formations import Formation
from game.client.render.outfits import Flag, Given, Layer, Outfits
from game.client.render.sheets import Mark, Sheet
from game.client.render.stage import Stage
from game.engine.world import Entity

FIRST_SECONDS, NEW_SECONDS = 0.04, 0.005  # for what is new to the view: in the first frame, and in any other
WITHIN_CALL = 420  # flat: a hero this near to a shaken friend shows how far he can rally
MARGIN = 256  # pixels round the view within which lasting spells are listed


class Painter:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.lit: Collection[Entity] = ()
        self.badges: Mapping[Entity, str] = {}
        self.notes: Mapping[Entity, str] = {}
        self.plates = True
        self.still = False  # the camera and the pieces, as of the last frame
        self._corner = stage.camera.corner
        self._outfits = Outfits(stage)
        self._listed: object = None
        self._level: float | None = None  # at which every outfit was last up to date
        self._fitted = True
        self._loose: list[Actor] = []  # those at rest that are not in the tiles
        self._figures: list[Layer] = []  # of those
        self._rallying: list[Formation] = []  # the heroes whose reach is shown
        self._flags: list[Flag] = []
        self._labels: list[Mark] = []
        self._spells: tuple[object, list[Mark]] = None, []
        self._sheets: dict[object, list[Sheet]] = {}
        self._zoom = 0.0  # of those
        self._now = 0.0

    @property
    def _level_done(self) -> bool:
        """After a zoom there is more to make than any frame could, so none tries."""
        return self._fitted and self._level == self.stage.camera.level

    @property
    def _allowance(self) -> float:
        return spare.allowance(FIRST_SECONDS if self._listed is None else NEW_SECONDS * self._level_done)

    def draw_field(self, screen: pygame.Surface, now: float) -> None:
        camera, tiles = self.stage.camera, self.stage.tiles
        self.still, self._corner = camera.still and camera.corner == self._corner, camera.corner
        if tiles.pressing or self._listed is None:
            spare.hurry()
        tiles.draw(screen, self._allowance)
        self.draw_live(screen, now)
        if spare.patient():
            spare.soon(self._prepare)
        spare.later(self._catch_up, urgent=not self._fitted)
        spare.later(tiles.work, urgent=tiles.makeshift)

    def _prepare(self) -> None:
        """Takes in what has changed, for the next frame. The tiles and the outfits keep in step."""
        camera, tiles, seconds = self.stage.camera, self.stage.tiles, NEW_SECONDS * self._level_done
        self._outfits.pose()
        if tiles.freshen() | self._relist(seconds):
            self.still = False
        tiles.foresee(seconds)
        self._list_spells(self._now + 1 / FRAME_RATE, seconds)
        if not camera.zooming and self._zoom == camera.zoom:
            for name in "spells", "figures", "labels", self._tick(self._now + 1 / FRAME_RATE):
                for sheet in self._sheet(name):
                    sheet.lay_out(pygame.Rect(camera.corner, camera.size))

    def _relist(self, seconds: float) -> bool:
        camera, given = self.stage.camera, Given(tuple(self.lit), dict(self.badges), dict(self.notes), self.plates)
        state = self.stage.revision, camera.level, camera.scale, given
        if self._listed == state and (self._fitted or seconds < math.inf):
            return False
        self._listed, self._outfits.given = state, given
        self._list(seconds)
        return True

    def _catch_up(self, seconds: float) -> bool:
        if not self._fitted:
            self._list(seconds)
            return False
        soon, later = (self._now + 1 / rate for rate in (FRAME_RATE, FLICKER_RATE))
        return self._list_spells(soon, seconds) and self._list_spells(later, seconds, ahead=True)

    def draw_live(self, screen: pygame.Surface, now: float) -> None:
        """All that stands on the field and is not in the tiles."""
        camera, allowance, outfits, self._now = self.stage.camera, self._allowance, self._outfits, now
        if not spare.patient():
            self._relist(allowance)
            self._list_spells(now, allowance)
        if self._zoom != camera.zoom:
            self._zoom, self._sheets = camera.zoom, {}
        if moving := outfits.moving:
            outfits.follow()
        if self.stage.field.kind == "hex":
            self._draw_walking(screen)
            self._draw(screen, "figures", "spells")
            return
        self._draw(screen, "spells")
        for hero in self._rallying:
            measuring.draw_reach(screen, camera, (hero.host or hero).block, hero.look.aura, GOLD)
        beneath = all(actor.tiled or isinstance(actor, Formation) for actor in moving)  # no hero or flyer
        self._draw_apart(screen, moving if beneath else moving + self._loose)
        if beneath:
            self._draw(screen, "figures")

    def _draw(self, screen: pygame.Surface, *names: object) -> None:
        camera = self.stage.camera
        for name in names:
            if camera.zooming:
                self._draw_once(screen, self._layers(name))
            else:
                for sheet in self._sheet(name):
                    sheet.draw(screen, screen.get_rect(topleft=camera.corner))

    def _layers(self, name: object) -> list[Layer]:
        """The flags go by their tick."""
        if name == "figures":
            return self._figures
        if isinstance(name, str):
            return [(1, self._labels if name == "labels" else self._spells[1])]
        return [(1, _waving(self._flags, name))] if isinstance(name, int) else []

    def _sheet(self, name: object) -> list[Sheet]:
        if name not in self._sheets:
            self._sheets[name] = [Sheet(marks, self._zoom, alpha) for alpha, marks in self._layers(name) if marks]
        return self._sheets[name]

    def _draw_once(self, screen: pygame.Surface, layers: list[Layer]) -> None:
        for alpha, marks in layers:
            sheets.draw(screen, marks, self._zoom, self.stage.camera.corner, alpha)

    def _draw_apart(self, screen: pygame.Surface, actors: list[Actor]) -> None:
        if actors:
            self._draw_once(screen, self._outfits.layers(actors))

    def _draw_walking(self, screen: pygame.Surface) -> None:
        camera = self.stage.camera
        if rolling := self.stage.works.rolling:
            tower, at = structures.wall(rolling[0], camera.level), camera.on_screen(rolling[1])
            tower.shadow.draw(screen, *at)
            tower.back.draw(screen, *at)
            self._draw_apart(screen, self._outfits.moving)
            tower.front.draw(screen, *at)
        else:
            self._draw_apart(screen, self._outfits.moving)

    def _list(self, seconds: float) -> None:
        """What goes with the actors at rest changes far less often than it is drawn."""
        stage, camera, worn = self.stage, self.stage.camera, self._outfits.worn
        self._fitted, self._sheets = self._outfits.fit(seconds), {}
        self._level = camera.level if self._fitted else self._level
        self._loose = [actor for actor in stage.actors.values() if not (actor.awake or actor.id in stage.resting)]
        self._figures = self._outfits.layers(self._loose)
        still = sorted(
            (actor for actor in worn if not actor.awake), key=lambda actor: (actor.hero, actor.at[1], actor.at[0])
        )
        outfits = [worn[actor] for actor in still]
        self._flags = [flag for outfit in outfits if outfit.level == camera.level for flag in outfit.flags]
        self._labels = [mark for outfit in outfits for mark in outfit.labels]
        self._labels += insignia.gates(stage, self.lit) if self.plates else []
        formations = stage.formations if stage.field.kind == "table" and not camera.far else []
        shaken = [each for each in formations if each.look.shaken and self.plates]
        self._rallying = [
            hero
            for hero in formations
            if hero.look.aura
            if hero.id in self.lit
            or any(each.seat == hero.seat and math.dist(each.at, hero.at) < WITHIN_CALL for each in shaken)
        ]

    def _list_spells(self, now: float, seconds: float, ahead: bool = False) -> bool:
        """Lists the lasting spells and beacons about the view or, `ahead` of time, only makes their sprites."""
        camera, lasting, tick = self.stage.camera, self.stage.lasting, int(now * FLICKER_RATE)
        state = tick, camera.level, lasting.known, camera.corner[0] // MARGIN, camera.corner[1] // MARGIN
        with suppress(ration.Postponed), ration.of(seconds):
            if state != self._spells[0]:
                marks = list(lasting.sprites(tick, MARGIN))
                if not ahead:
                    self._spells = state, marks
                    self._sheets.pop("spells", None)
            return True
        return False

    def _tick(self, now: float) -> int | None:
        """Which of their pictures the flags show. In a zoom, none."""
        return None if self.stage.camera.zooming else int(now * FLICKER_RATE) % plates.FLAG_FRAMES

    def draw_marks(self, screen: pygame.Surface, now: float) -> None:
        camera, tick = self.stage.camera, self._tick(now)
        self._draw(screen, tick, "labels")
        if moving := [self._outfits.worn[actor] for actor in self._outfits.moving]:
            flags = _waving([flag for outfit in moving for flag in outfit.flags], tick)
            labels = [mark for outfit in moving for mark in outfit.labels]
            sheets.draw(screen, flags + labels, camera.zoom, camera.corner)


def _waving(flags: list[Flag], tick: int | None) -> list[Mark]:
    return [] if tick is None else [(frames[(tick + phase) % len(frames)], x, y) for frames, x, y, phase in flags]
