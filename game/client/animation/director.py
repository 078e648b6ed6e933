"""Shows a battle's steps in order, on a copy of the world that trails the battle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.board.field import board
from game.client import spare
from game.client.animation import debris, noises, shifting, spellcraft, sweeps
from game.client.animation.cues import Script
from game.client.animation.flourishes import Flourishes
from game.client.animation.performances import PERFORMANCES
from game.client.render.stage import Stage
from game.client.sound.heard import Heard, Listener
from game.engine import events as ev
from game.engine.battle import Battle, Step
from game.engine.secrets import witnessed
from game.engine.state import Position
from game.engine.view import view
from game.engine.world import Entity, World

STAGGER = 0.1  # between the starts of moves that overlap
MOST_AT_ONCE, FADE = 6, 0.4
HUSH = 0.25


class _Waiting(NamedTuple):
    step: Step
    events: list[ev.AnyEvent]  # as the viewer knows them
    pieces: set[Entity]
    light: bool


@dataclass
class _Running:
    script: Script
    pieces: set[Entity]
    conclude: Callable[[], None]
    ended: bool = False

    def advance(self) -> None:
        self.ended = next(self.script, self) is self


class Director:
    """Moves and other light steps overlap, so that a large army is quick to watch. Fights are shown one at a time."""

    def __init__(self, battle: Battle, stage: Stage, viewer: Entity | None, shown: int) -> None:
        self.battle, self.stage, self.viewer = battle, stage, viewer
        self.flourishes = Flourishes(stage)
        self.shown = shown  # the last step that the screen reflects
        self.until: int | None = None  # the last step that may be shown
        self.world = battle.world_at(shown)
        self.speed = 1.0
        self.calm = False  # motion is reduced
        self.listener = Listener()
        self.hushed = False  # it is a background, heard from far off
        self.follows: Callable[[Step], bool] = lambda step: True
        self.on_event: Callable[[ev.AnyEvent], None] = lambda event: None
        self.restage: Callable[[World], Stage] = lambda world: self.stage  # gives a stage for another board
        self.veil = 0.0  # how far the screen has faded, between two boards
        self._now = self._next_start = 0.0
        self._main: _Running | None = None
        self._overlapping: list[_Running] = []
        self._waiting: tuple[Entity | None, _Waiting] | None = None
        debris.strew_ruins(stage)

    @property
    def behind(self) -> int:
        last = len(self.battle.steps) - 1
        return (last if self.until is None else min(last, self.until)) - self.shown

    @property
    def caught_up(self) -> bool:
        return self.behind <= 0 and self._main is None

    @property
    def still(self) -> bool:
        return self.caught_up and not self._overlapping

    def update(self, seconds: float) -> None:
        self._advance(seconds)
        spare.soon(self._proceed)
        if self.stage.tiles.pressing:
            spare.hurry()
        sounds, self.flourishes.sounds = self.flourishes.sounds, []
        if self.hushed:
            sounds = [
                each._replace(strength=each.strength * HUSH) for each in sounds if each.name not in noises.SIGNALS
            ]
        self.listener.hear(sounds)
        if self.calm and not self.still:
            for actor in (actor for actor in self.stage.actors.values() if actor.hop):
                actor.hop = 0

    def _advance(self, seconds: float) -> None:
        self._now += seconds * self.speed
        self.flourishes.calm = self.calm
        self.flourishes.update(seconds * self.speed)
        for running in self._running:
            running.advance()

    @property
    def _running(self) -> list[_Running]:
        return [*self._overlapping, self._main] if self._main else self._overlapping

    def _proceed(self) -> None:
        """Concludes the steps that have been acted out, and begins those that can follow."""
        for running in [each for each in self._overlapping if each.ended]:
            self._overlapping.remove(running)
            running.conclude()
        for _ in range(MOST_AT_ONCE):
            if self._main is None and not self._begin_next():
                break
            if self._main is not None:
                if not self._main.ended:
                    break
                self._main.conclude()
                self._main = None

    def skip(self) -> None:
        """Shows everything that is waiting, at once. Of its sounds, only a horn or drum in its last step is heard."""
        waiting, shown = not self.still, self.shown
        follows, self.follows = self.follows, lambda step: False
        if self.behind > 40:
            self.jump(self.shown + self.behind)
        while not self.still:
            self._advance(10)
            self._proceed()
        self.flourishes.update(10)
        self.follows, self.stage.camera.shake = follows, 0
        if waiting:
            self.flourishes.sounds.clear()
            self.listener.cut()
        if self.shown > shown:
            self._herald(self.battle.steps[self.shown].events)

    def _herald(self, events: Sequence[ev.AnyEvent]) -> None:
        if name := noises.herald(witnessed(events, self.world, self.viewer), self.world, self.viewer):
            self.flourishes.sounds.append(Heard(name))

    def jump(self, step: int, keep_litter: bool = False) -> None:
        """Shows the position after a step, forward or back, with no animation."""
        for running in self._running:
            running.script.close()
        self._main, self._overlapping = None, []
        self.flourishes.clear()
        self.listener.cut()
        self.shown, self.world = step, self.battle.world_at(step)
        seen, self.veil = view(self.world, self.viewer), 0.0
        self._take_up(seen)
        if keep_litter:
            self.stage.sync(seen)
        else:
            self.stage.reset(seen)
            debris.strew_ruins(self.stage)

    def _take_up(self, world: World) -> None:
        """Makes the stage the one for a world's active board."""
        if board(world).kind != self.stage.field.kind:
            self.stage = self.restage(world)
            self.flourishes = Flourishes(self.stage, self.calm)

    def _next_step(self) -> _Waiting:
        """It may be asked for in many frames before it can begin."""
        step = self.battle.steps[self.shown + 1]
        if self._waiting is None or self._waiting[0] != self.viewer or self._waiting[1].step is not step:
            events = witnessed(step.events, self.world, self.viewer)
            pieces = {piece for event in events if not isinstance(event, ev.Held) for piece in ev.concerned(event)}
            self._waiting = self.viewer, _Waiting(step, events, pieces, all(map(_is_light, events)))
        return self._waiting[1]

    def _begin_next(self) -> bool:
        if self.behind <= 0:
            return False
        step, events, pieces, light = self._next_step()
        if any(not light or running.pieces & pieces for running in self._overlapping):
            return False
        if pieces and self._overlapping and (self._now < self._next_start or len(self._overlapping) >= MOST_AT_ONCE):
            return False
        world = self.world.fork()
        world.apply(step.changes)
        after = view(world, self.viewer)
        shifts = any(isinstance(event, ev.Shifted) for event in events)
        script = self._shift(step, events, after) if shifts else self._script(step, events, after)
        if not light:
            self._main = _Running(script, pieces, partial(self._conclude, step, events, world, after))
            self._main.advance()
            return True
        if next(script, self) is self:
            pieces = set()
        else:
            self._overlapping.append(_Running(script, pieces, lambda: self.stage.sync(self.stage.world, pieces)))
            self._next_start = self._now + STAGGER
        self._finish(step, world, after, pieces)
        return True

    def _script(self, step: Step, events: list[ev.AnyEvent], after: World) -> Script:
        performance = PERFORMANCES[self.stage.field.kind]
        return performance(self.stage, self.flourishes, lambda: self._now, after, self.follows(step)).play(events)

    def _shift(self, step: Step, events: list[ev.AnyEvent], after: World) -> Script:
        """The view closes in, fades, and opens on the other board. What was fought unseen is passed over."""
        before, later = shifting.halves(events)
        if board(after).kind != self.stage.field.kind:
            if not (step.order and step.order.choice):
                yield from self._script(step, before, shifting.last_sight(self.stage.world, before))
            camera = self.stage.camera
            level, centre = camera.level, camera.centre
            near = (self.stage.centre_of(piece) for piece in after.table(Position))
            if self.stage.field.kind == self.stage.rules.grid and (heroes := next(filter(None, near), None)):
                camera.glide(heroes)
                yield from self._fade(0, 0)
                camera.zoom_by(2, camera.on_screen(heroes))
            yield from self._fade(0, 1)
            camera.update(1)
            camera.level = camera.zoom = level
            camera.jump(centre)
            self._take_up(after)
            yield from self._fade(1, 0)
        yield from self._script(step, later, after)

    def _fade(self, start: float, end: float) -> Script:
        began = self._now
        while (share := (self._now - began) / FADE) < 1:
            self.veil = start + (end - start) * share
            yield
        self.veil = end

    def _conclude(self, step: Step, events: list[ev.AnyEvent], world: World, after: World) -> None:
        self._finish(step, world, after, set())
        self._herald(events)
        for event in events:
            self.on_event(event)

    def _finish(self, step: Step, world: World, after: World, busy: set[Entity]) -> None:
        self.shown, self.world = self.shown + 1, world
        self._take_up(after)  # the game master may have undone a clash
        everything = any(
            isinstance(event, (ev.RoundBegan, ev.Shifted, ev.Overruled))
            or (isinstance(event, ev.TurnBegan) and event.leader is None and not event.brief)
            for event in step.events
        )
        self.stage.sync(
            after,
            None
            if everything
            else (step.changes.entities() | {piece for event in step.events for piece in ev.concerned(event)}) - busy,
        )


def _is_light(event: ev.AnyEvent) -> bool:
    if isinstance(event, ev.Acted):
        return event.target is None and event.style not in spellcraft.STYLES and not sweeps.is_area(event.style)
    if isinstance(event, ev.TurnBegan):
        return event.brief
    if isinstance(event, ev.Moved):
        return event.how != "rolls"
    return isinstance(event, ev.Held) or (isinstance(event, ev.Changed) and event.amount > 0)
