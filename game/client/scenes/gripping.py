"""The player's hand on an open table: picking a piece up, turning it, and showing what would come of it."""

import math
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.board import spaces
from game.board.blocks import Block, bearing, block_of, blocks, swing
from game.client.art.geometry import Point
from game.client.art.palette import BAD, GOLD, GOOD, TARGET, TEXT
from game.client.command.intent import Intent
from game.client.command.tabling import TableAiming
from game.client.render import measuring
from game.client.scenes.steering import CONTROL, DRAG_START, SHIFT
from game.engine.names import counted
from game.engine.rulebook import Laid, Trial
from game.engine.state import INCH, Piece, Pin, Pose, Position, host_of, hostile, is_hero
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.scenes.play import Play

STEP, FINE_STEP = 15, 5  # degrees for each click of the wheel, and for the handle
HANDLE_OUT, HANDLE_SIZE = 70, 16  # in front of a block in hundredths of an inch, and its radius in pixels
HALO = 14  # how far out a marked or selected block is outlined
GRAIN = 4  # the pointer is read to so many hundredths of an inch
TURN_KEYS = {pygame.K_q: -1, pygame.K_e: 1}
CENTIMETRES = 2.5  # to the inch, as the rules have it


def measure(length: float, metric: bool) -> str:
    return f"{length / INCH * CENTIMETRES:.1f} cm" if metric else f"{length / INCH:.1f} in"


class Grip:
    def __init__(self, scene: "Play") -> None:
        self.scene, self.app = scene, scene.app
        self.heading: int | None = None  # if the player has turned the ghost
        self.held: Entity | None = None
        self.turning = self.moved = False
        self._pressed: Point = 0, 0
        self._offset: Point = 0, 0  # from the pointer to the middle of what it holds
        self._for: object = None
        self._intent: tuple[object, Intent] | None = None

    @property
    def aiming(self) -> TableAiming | None:
        aiming = self.scene.commanding.aiming
        return aiming if isinstance(aiming, TableAiming) else None

    @property
    def pin(self) -> Pin:
        x, y = measuring.pin_under(self.scene.camera, self.app.hud.pointer)
        return GRAIN * round(x / GRAIN), GRAIN * round(y / GRAIN)

    def _handle_of(self, aiming: TableAiming) -> Point | None:
        block = blocks(aiming.world).get(aiming.piece or "")
        turns = block and aiming.mover and not is_hero(aiming.world, aiming.piece or "")
        if not (block and turns):
            return None
        knob, standing = block.hull.point(0, -block.hull.along - HANDLE_OUT), blocks(aiming.world)
        near = (each for each in spaces.pieces(aiming.world).near(knob, HALO) if each in standing)
        return (
            None
            if any(hostile(aiming.world, aiming.side, each) and not standing[each].gap_to(knob) for each in near)
            else knob
        )

    def _on_handle(self, aiming: TableAiming) -> bool:
        at, hud = self._handle_of(aiming), self.app.hud
        return (
            at is not None
            and math.dist(measuring.pixel_of(self.scene.camera, at), hud.pointer) <= HANDLE_SIZE * hud.scale
        )

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event was for the hand."""
        if (aiming := self.aiming) is None or event.type == pygame.WINDOWFOCUSLOST or self.app.hud.modal:
            self.held = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 1 and not self.app.holding(*SHIFT):
            return self._pick_up(aiming, event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == 3 and self.held:
            self.held = self.heading = None
            return True
        elif event.type == pygame.MOUSEMOTION and self.held:
            self.moved |= math.dist(event.pos, self._pressed) > DRAG_START * self.app.hud.scale
            if self.moved and aiming.piece != self.held:  # a hero's unit goes with him
                self.scene.commanding.select(self.held)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self.held:
            intent = self.intent(aiming) if self.moved else None
            self.held = self.heading = None
            if intent and (intent.orders or intent.refusal) and not self.app.hud.covers(event.pos):
                self.scene.commanding.act(intent)
            return True
        elif event.type == pygame.MOUSEWHEEL and self.held and event.y:
            return self._turn(aiming, 1 if event.y < 0 else -1)
        elif event.type == pygame.KEYDOWN and event.key in TURN_KEYS:
            return self._turn(aiming, TURN_KEYS[event.key])
        return False

    def _pick_up(self, aiming: TableAiming, pixel: Point) -> bool:
        scene, self.turning = self.scene, self._on_handle(aiming)
        pointed = aiming.piece if self.turning else scene.pointed_piece
        piece = pointed and host_of(scene.world, pointed)
        if piece not in blocks(scene.world) or piece is None or scene.world.get(piece, Piece).side != aiming.side:
            return False
        if (aiming.chosen and aiming.chosen.role != "move") or (self.heading is not None and piece == aiming.piece):
            return False
        scene.commanding.select(pointed or piece)
        (x, y), pin = blocks(scene.world)[piece].centre, self.pin
        self.held, self.moved, self.heading, self._pressed, self._offset = (
            piece,
            False,
            None,
            pixel,
            (x - pin[0], y - pin[1]),
        )
        return True

    def _turn(self, aiming: TableAiming, way: int) -> bool:
        if (
            aiming.piece is None
            or (trial := aiming.rules.trial(aiming.world, aiming.piece, self.pin, None, snap=False)) is None
        ):
            return False
        step, now = (
            FINE_STEP if self.app.holding(*SHIFT) else STEP,
            trial.ghost[2] if self.heading is None else self.heading,
        )
        self.heading, self.moved, self._for = (
            (step * round(now / step) + way * step) % 360,
            True,
            (self.scene.version, aiming.piece),
        )
        return True

    def intent(self, aiming: TableAiming) -> Intent:
        if self._for != (self.scene.version, aiming.piece):
            self.heading = None
        pin, snap, dragging = self.pin, not self.app.holding(*CONTROL), self.held is not None and self.moved
        pointed = None if dragging else self.scene.pointed_piece
        if not dragging and self._on_handle(aiming):
            return Intent(select=aiming.piece, note="Drag to turn")
        state = aiming, pin, snap, dragging, pointed, self.heading, self.app.settings.metric
        if self._intent is None or self._intent[0] != state:
            found = self._dragged(aiming, pin, snap) if dragging else aiming.over(pin, pointed, self.heading, snap)
            self._intent = state, self._noted(found)
        return self._intent[1]

    def _dragged(self, aiming: TableAiming, pin: Pin, snap: bool) -> Intent:
        if not self.turning:
            return aiming.dropped(
                (round(pin[0] + self._offset[0]), round(pin[1] + self._offset[1])), self.heading, snap
            )
        (x, y), step = blocks(aiming.world)[self.held or ""].centre, FINE_STEP if snap else 1
        return aiming.dropped((round(x), round(y)), step * round(bearing((x, y), pin) / step) % 360, snap=False)

    def _noted(self, intent: Intent) -> Intent:
        """Says how far it goes and what it has left."""
        if (trial := intent.trial) is None or intent.refusal or trial.left is None:
            return intent
        taken = trial.furthest or trial
        points = _tape(taken.track)
        length, turn = sum(map(math.dist, points, points[1:])), abs(swing(taken.track[0][2], taken.ghost[2]))
        parts = (
            "As far as it can: " * bool(trial.furthest) + measure(length, self.app.settings.metric) * (length > 2),
            f"{turn}°" * bool(turn),
            f"{counted(math.floor(taken.left or 0), 'point')} left" * (not trial.furthest),
            "click to turn" * (self.heading is not None and not self.held and length <= 2),
            intent.note,
        )
        return intent._replace(note=" · ".join(filter(None, parts)))

    def note_at(self, intent: Intent) -> Point:
        """Half way along the tape and off to one side, so that the note hides neither the ghost nor the enemy."""
        points = _tape((intent.trial.furthest or intent.trial).track) if intent.trial else []
        if len(points) < 2:
            return self.app.hud.pointer
        (x, y), (u, v) = (measuring.pixel_of(self.scene.camera, at) for at in (points[0], points[-1]))
        scale, steep = self.app.hud.scale, abs(v - y) > abs(u - x)
        return (x + u) / 2 - 150 * scale * steep, (y + v) / 2 - 46 * scale * steep

    def draw(self, screen: pygame.Surface, intent: Intent) -> None:
        scene, aiming = self.scene, self.aiming
        camera, world, metric = scene.camera, scene.world, self.app.settings.metric
        if camera.zooming:
            return
        for other in (each for each in scene.selection if world.has(each, Position)):
            measuring.draw_reach(screen, camera, block_of(world, other), HALO, GOLD)
        if aiming is None:
            return
        for other in aiming.marked:
            hull = block_of(world, other).hull
            around = hull._replace(across=hull.across + HALO, along=hull.along + HALO)
            measuring.draw_template(
                screen, camera, around.corners, TARGET if hostile(world, aiming.side, other) else GOOD
            )
        piece, trial, laid = aiming.piece or "", intent.trial, intent.laid or Laid()
        if (knob := self._handle_of(aiming)) and not (self.held and self.moved):
            measuring.draw_handle(screen, camera, blocks(world)[piece], knob, self._on_handle(aiming))
        if trial:
            if trial.furthest or trial.refusal:
                _draw_trial(screen, scene, piece, trial, BAD, metric)
            if not (taken := trial.furthest or trial).refusal:
                _draw_trial(screen, scene, piece, taken, GOLD if taken.contact else TEXT, metric)
        elif laid.ghost and not laid.stands:
            measuring.draw_ghost(screen, scene.stage, piece, Block(*laid.ghost), BAD if intent.refusal else TEXT)
        for other, ghost in intent.ghosts.items():
            measuring.draw_ghost(screen, scene.stage, other, Block(*ghost), TEXT)
        if laid.reach:
            measuring.draw_reach(screen, camera, block_of(world, piece), laid.reach, TEXT)
        if laid.outline:
            measuring.draw_template(screen, camera, laid.outline, BAD if intent.refusal else GOLD)
        if intent.target and not trial and world.has(intent.target, Position):
            ends = [block_of(world, each) for each in (piece, intent.target)]
            if ends[0].gap(ends[1]) > INCH:
                measuring.draw_tape(screen, camera, _between(*ends), metric, spent=False)
        for other, stands in laid.stands.items():
            block = Block(*laid.ghost) if laid.ghost and other == piece else block_of(world, other)
            measuring.draw_stands(screen, camera, block, stands, TARGET if laid.outline else GOLD)


def _tape(track: tuple[Pose, ...]) -> list[Point]:
    """Through the middle of a block at each end of its slides."""
    points = [Block(*pose).centre for pose in track]
    return [point for index, point in enumerate(points) if not index or math.dist(point, points[index - 1]) > 2]


def _between(own: Block, other: Block) -> list[Point]:
    """From one block's nearest stand to the other's."""
    start = min((own.stand(number)[:2] for number in range(own.stands)), key=other.gap_to)
    return [start, min((other.stand(number)[:2] for number in range(other.stands)), key=partial(math.dist, start))]


def _draw_trial(screen: pygame.Surface, scene: "Play", piece: Entity, trial: Trial, colour: str, metric: bool) -> None:
    if len(points := _tape(trial.track)) > 1:
        measuring.draw_tape(screen, scene.camera, points, metric, spent=colour == BAD)
    measuring.draw_ghost(screen, scene.stage, piece, Block(*trial.ghost), colour)
