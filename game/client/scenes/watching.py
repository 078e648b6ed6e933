"""What playing and replaying share: the field, the camera and the pointer."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.client import spare
from game.client.app import App
from game.client.art import marks
from game.client.art.palette import GOLD, TEXT, TONES, legible
from game.client.hud import card, log
from game.client.hud.actions import Button
from game.client.hud.banner import Banner
from game.client.hud.canvas import Control
from game.client.hud.odds import colour_of
from game.client.learning.tutor import Tutor
from game.client.render.camera import TRAY
from game.client.render.stage import Region
from game.client.scenes.cursor import Cursor
from game.client.scenes.inspecting import Inspecting
from game.client.scenes.reports import GAP, Reports
from game.client.scenes.spectacle import Spectacle
from game.client.scenes.steering import SHIFT, Steering
from game.engine import events as ev
from game.engine.battle import Step
from game.engine.position import to_act
from game.engine.rulebook import Chain
from game.engine.state import Gone, Piece, Place, Position, Side, Spot, name_of
from game.engine.story import Entry, tell
from game.engine.view import view
from game.engine.world import Entity, World
from game.files.records import Record

HANDS_OFF = 2.5  # seconds after the player moves the camera in which it follows nothing


class Pointed(NamedTuple):
    place: Place | None = None
    story: int = 0
    piece: Entity | None = None


class Watching:
    def __init__(self, app: App, record: Record, viewer: Entity | None, step: int) -> None:
        app.stop_thinker()  # with all that it has cached about the last battle
        self.app, self.hud, self.record = app, app.hud, record
        self.battle, self.rules = record.battle, record.battle.rules
        self.spectacle = Spectacle(app, self.battle, viewer, step)
        self.stage, self.camera, self.director = self.spectacle.stage, self.spectacle.camera, self.spectacle.director
        self.spectacle.on_restage = self.restaged
        self.steering, self.reports, self.banner = Steering(self.spectacle), Reports(self), Banner(app.hud)
        self.log = log.Log(self.battle, self._locate)
        self.director.follows, self.director.on_event = self.follows, self.on_event
        self.selection: list[Entity] = []
        self.opened: Place | None = None  # the hex of a structure that the cut-away stays on
        self.inspecting, self.tutor, self.cursor = Inspecting(self), Tutor(self), Cursor(self)
        self.dialog: Callable[[], None] | None = None  # draws the dialog that is open
        self._versioned: World | None = None
        self._version = 0
        self._last_pointed: tuple[object, Pointed] = None, Pointed()
        self.overlay: str | None = None
        self._overlaid: object = None
        self.chain: Chain | None = None
        self._ringed: Place | None = None  # what was pointed at when the panels were last laid out
        self.spectacle.frame_armies(viewer)

    def restaged(self) -> None:
        """Play has gone over to another board."""
        self.stage, self.camera = self.spectacle.stage, self.spectacle.camera
        self.reports, self.selection = Reports(self), []
        self.steering.camera = self.camera
        self.hud.forget()

    @property
    def world(self) -> World:
        """What the screen shows: the viewer's knowledge, as of the last step shown."""
        return self.stage.world

    @property
    def commander(self) -> Entity | None:
        """The side that the person at the screen is playing, or watching as."""
        return self.director.viewer

    @property
    def version(self) -> int:
        """Changes whenever `world` does."""
        self._take_stock()
        return self._version

    def _take_stock(self) -> None:
        if self._versioned is not (world := self.stage.world):
            self._versioned, self._version = world, self._version + 1
            self._mark_command()
            self.selection = [each for each in self.selection if world.has(each, Piece) and not world.has(each, Gone)]

    def _mark_command(self) -> None:
        """The acting commander's radius, and what each of his units costs."""
        command = self.chain = self.rules.chain(self.world)
        leader = self.world.find(command.leader, Position) if command and command.radius else None
        places = frozenset(self.stage.field.within(leader.at, command.radius)) if command and leader else frozenset()
        colour = legible(colour_of(self.world, command.leader)) if command else GOLD
        self.stage.mark("radius", Region(places, colour, 0.03, dashed=True))
        ours = command is not None and self.world.get(command.leader, Piece).side == self.commander
        self.spectacle.painter.notes = (
            {unit: f"{cost} AP" for unit, cost in command.costs.items()} if command and ours else {}
        )

    def _mark_overlay(self) -> None:
        piece = self.card_piece() if self.overlay else None
        if self._overlaid != (state := (self.overlay, piece, self.version)):
            self._overlaid = state
            found = self.rules.overlays(self.world, piece, self.overlay) if piece and self.overlay else []
            for tone, colour in TONES.items():
                places = frozenset(place for overlay in found if overlay.tone == tone for place in overlay.places)
                self.stage.mark(f"overlay:{tone}", Region(places, colour, 0.26))

    @property
    def _pointed(self) -> Pointed:
        """A frame asks this many times."""
        app, camera = self.app, self.camera
        free = app.pointing and not (self.steering.dragging or self.hud.modal)
        state = app.now, self.hud.pointer, free, camera.corner, camera.zoom, self.stage.revision, self.hud.drawn
        if self._last_pointed[0] != state:
            pixel, found = self.hud.pointer, Pointed()
            if free and not (self.hud.covers(pixel) or self._on_tray):
                found = Pointed(*self.stage.spot_under(pixel), self.stage.piece_under(pixel))
            self._last_pointed = state, found
        return self._last_pointed[1]

    @property
    def _on_tray(self) -> bool:
        (x, y), scale = self.hud.pointer, self.hud.scale
        return self.stage.field.kind == "table" and x / scale > self.hud.width - TRAY[0] and y / scale < TRAY[1]

    @property
    def pointed(self) -> Place | None:
        """The place under the pointer, unless a panel is in the way."""
        return self._pointed.place

    @property
    def pointed_story(self) -> int:
        return self._pointed.story

    @property
    def pointed_piece(self) -> Entity | None:
        return self._pointed.piece

    def next_overlay(self) -> None:
        choices = (None, *self.rules.overlay_names)
        self.overlay = choices[(choices.index(self.overlay) + 1) % len(choices)]
        self.hud.notify(
            f"Showing {self.overlay.lower()}, for the piece on the card" if self.overlay else "Showing nothing more"
        )

    def show_piece(self, piece: Entity) -> None:
        if position := self.world.find(piece, Position):
            self.camera.glide(self.stage.point(position.at))
            self.director.flourishes.ripple(self.stage.point(position.at), times=2)

    def follows(self, step: Step) -> bool:
        return self.app.settings.follow and self.app.now - self.steering.last_used > HANDS_OFF

    def on_event(self, event: ev.AnyEvent) -> None:
        if isinstance(event, ev.TurnBegan) and not event.brief:
            self.banner.announce(
                self.app.now,
                self.world,
                self.turn_title(event),
                event.side,
                self.battle.steps[self.director.shown].events,
            )
        elif isinstance(event, (ev.Left, ev.Remarked)) and event.rule == "clash-end":
            self.hud.notify(tell([event], self.world, self.rules.strength_word)[0].text, GOLD)

    def turn_title(self, turn: ev.TurnBegan) -> str:
        return name_of(self.world, turn.leader or turn.side)

    def status(self) -> tuple[str, str]:
        """What the top bar says under the round, and in what colour."""
        side = to_act(self.world)
        return (
            (name_of(self.world, side), legible(self.world.get(side, Side).colour)) if side else ("Battle over", GOLD)
        )

    def open(self, dialog: Callable[[], None] | None) -> None:
        self.dialog, self.hud.outdated = dialog, True

    def closing(self, *keys: str) -> Control:
        return Control(partial(self.open, None), keys)

    def open_menu(self) -> None:
        raise NotImplementedError

    def _locate(self, step: int, entry: Entry) -> None:
        then = view(self.battle.world_at(step), self.director.viewer)
        known = [
            then.find(piece, Position) or then.find(piece, Gone) for piece in (entry.target, entry.subject) if piece
        ]
        if place := entry.place or next((each.at for each in known if each and each.at), None):
            self.camera.glide(self.stage.point(place))
            self.steering.last_used = self.app.now
            self.director.flourishes.ripple(self.stage.point(place), times=3)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_HOME:
            self.camera.frame([self.camera.bounds.topleft, self.camera.bounds.bottomright])
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_g:
            self.app.change(grid=not self.app.settings.grid)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_u and self.rules.grid == "table":
            self.app.change(metric=not self.app.settings.metric)
            self.hud.notify("The tape is in " + ("centimetres" if self.app.settings.metric else "inches"))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_t and self.rules.overlay_names:
            self.next_overlay()
        elif not self.cursor.handle(event) and (button := self.steering.handle(event)):
            self.click(button)
            self.hud.outdated = True

    def click(self, button: int) -> None:
        piece = self.pointed_piece
        self.selection = [piece] if piece and button == 1 else []
        self.opened = self.pointed if self.pointed_story and button == 1 else None

    def update(self, seconds: float) -> None:
        if self.cursor.at is None or not self.app.holding(*SHIFT):
            self.steering.update(seconds)
        self.spectacle.update(0 if self.dialog else seconds)
        self.cursor.update()
        spare.soon(self._take_stock)

    @property
    def resting(self) -> bool:
        """See `Scene`. A dialog stops the battle, and the coach's beacons pulse only while somebody is there."""
        coaching = self.tutor.coach is not None and not self.app.deserted
        stopped = self.dialog is not None or (self.spectacle.still and self.awaits_input)
        return stopped and not (coaching or self.banner.showing(self.app.now))

    @property
    def awaits_input(self) -> bool:
        """Whether nothing more will happen until there is some."""
        return False

    def resize(self) -> None:
        self.spectacle.resize()

    def draw(self, screen: pygame.Surface) -> None:
        hud, spectacle = self.hud, self.spectacle
        if self.stage.tiles.pressing:  # now, since the stage must not change once drawing has begun
            spare.hurry()
        state = self.version, self.steering.dragging or hud.pointer
        anew = self.changing or not hud.may_repeat(state)
        if anew:
            self.consider()
        spectacle.draw_ground(screen)
        self.draw_on_field(screen, self._ringed)
        spectacle.draw_sky(screen)
        self.draw_over_field(screen)
        self.cursor.draw(screen)
        self.banner.draw(screen, self.app.now)
        if anew:
            self.reports.draw()
            self.draw_controls()
        else:
            hud.repeat()
        self.reports.minimap.draw_view(hud, screen)
        self.draw_over_panels(screen)
        if anew:
            self.tutor.draw(screen)

    @property
    def changing(self) -> bool:
        """Whether the panels may change from one frame to the next, with no input and no step."""
        return self.tutor.coach is not None

    def consider(self) -> None:
        """Works out what the pointer and the selection mean, before that is drawn."""
        self._ringed, self.spectacle.painter.lit = self.pointed, self.selection
        self._mark_overlay()

    def draw_on_field(self, screen: pygame.Surface, pointed: Place | None) -> None:
        if pointed and pointed in self.stage.field and not self.camera.zooming and self.stage.field.kind != "table":
            marks.place_ring(self.stage.field.kind, TEXT, 0.55, self.camera.level).draw(
                screen, *self.camera.on_screen(self.stage.point(pointed))
            )

    def draw_over_field(self, screen: pygame.Surface) -> None:
        """What must show above the figures and their plates."""

    def draw_controls(self) -> None:
        """The panels that give orders."""

    def draw_over_panels(self, screen: pygame.Surface) -> None:
        """What goes with the pointer."""

    @property
    def meant(self) -> Spot | None:
        """The story that a click would mean, with 0 for a door or gate."""
        place, story, _ = self._pointed
        return (place, story) if place and story else None

    @property
    def choosing(self) -> object:
        """Changes whenever `offers` may."""
        return None

    def offers(self, place: Place) -> dict[int, list[Button]]:
        """The orders that can be given about each story of a hex."""
        return {}

    def pick(self, piece: Entity) -> Control:
        """For a piece named in a panel."""
        return Control(partial(setattr, self, "selection", [piece]), name=name_of(self.world, piece))

    def card_piece(self) -> Entity | None:
        return self.selection[0] if self.selection else self.pointed_piece

    def card_corner(self) -> tuple[float, float]:
        return GAP, self.hud.height - GAP - card.SIZE[1]

    def middle_area(self, width: float, height: float) -> tuple[float, float, float, float]:
        """Along the bottom, next to the card."""
        return GAP + card.SIZE[0] + GAP, self.hud.height - GAP - height, width, height
