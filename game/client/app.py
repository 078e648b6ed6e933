"""The main loop, and what all scenes share."""

import gc
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from game.client import spare
from game.client.art.store import SPRITES
from game.client.hud import dialogs, keys
from game.client.hud.canvas import Control
from game.client.hud.hud import Hud
from game.client.pace import FLICKER_RATE, FRAME_RATE, MINIMISED_RATE, Pace
from game.client.sound.speaker import Speaker
from game.client.window import Window
from game.engine.errors import BadInput
from game.files import settings
from game.files.settings import Settings

if TYPE_CHECKING:
    from game.ai.worker import Thinker

SETTLE = 0.6  # seconds of quiet before frames are skipped, in which a tooltip comes up
DESERTED = 20
GLANCES = pygame.MOUSEMOTION, pygame.MOUSEWHEEL  # all other input is answered in full in its own frame
SPARE = 0.003  # seconds of spare work after a frame that is not paced


class Scene(Protocol):
    """One with a true `resting` attribute is updated and drawn only a few times a second, until there is input."""

    def handle(self, event: pygame.Event) -> None:
        """An event that no panel took."""

    def update(self, seconds: float) -> None: ...

    def draw(self, screen: pygame.Surface) -> None: ...

    def resize(self) -> None: ...


class App:
    scene: Scene

    def __init__(
        self, windowed: bool = False, size: tuple[int, int] | None = None, preferences: Settings | None = None
    ) -> None:
        self.settings, trouble = (preferences, None) if preferences else settings.load(Settings)
        self.window = Window(self.settings.full_screen and not (windowed or size), size)
        self.size = self.window.screen.size
        self.hud, self.speaker = Hud(self.size, self.settings.interface_scale), Speaker()
        SPRITES.suit(self.size)
        keys.use(self.settings.keys)
        self.settings_page = 0
        self.rebinding: str | None = None  # the command that the next key is for
        self.hud.sound = self.speaker.play
        self.now, self.running, self.minimised = 0.0, True, False
        self.held: set[int] = set()  # the keys that are down
        self.pointing = False  # whether the pointer is in the window, and the window has the focus
        self.messages: list[tuple[str, str]] = [("Settings", trouble)] if trouble else []
        self.origin: tuple[str, Callable[[], None]] | None = None  # where a battle came from, if not the title
        self._unstored: str | None = None  # why the settings could not be stored, which is said once
        self.pace = Pace()
        self._touched = self._stirred = 0.0  # when there was last input, and when that or spare work
        self._thinker: Thinker | None = None
        self._drawn: Scene | None = None

    def thinker(self) -> "Thinker":
        if self._thinker is None:
            from game.ai.worker import Thinker

            self._thinker = Thinker()
        return self._thinker

    def stop_thinker(self) -> None:
        if self._thinker:
            self._thinker.close()
            self._thinker = None

    def tell(self, title: str, text: str | None) -> None:
        if text and (title, text) not in self.messages:
            self.messages.append((title, text))

    def change(self, **changes: object) -> None:
        """Changes settings, and stores them."""
        for name, value in changes.items():
            setattr(self.settings, name, value)
        if "full_screen" in changes:
            self.window.set_full_screen(self.settings.full_screen)
        if "keys" in changes:
            keys.use(self.settings.keys)
            self.held.clear()
        if changes.keys() & {"keys", "interface_scale"}:
            self._lay_out()
        told, self._unstored = self._unstored, settings.save(self.settings)
        self.tell("Settings", None if told else self._unstored)

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        try:
            while self.running:
                try:
                    seconds = self._wait()
                    self.show(seconds)
                    self.use_spare_time(seconds)
                except Exception as error:
                    from game.client.scenes.mishap import recover

                    spare.forget()
                    recover(self, error)
        finally:
            self.close()

    @property
    def resting(self) -> bool:
        """Whether nothing but input can change more than the flags and fires."""
        quiet = self.now - max(self._stirred, self.hud.changed_at) > SETTLE and not self.held
        return quiet and bool(self.messages or getattr(self.scene, "resting", False))

    @property
    def deserted(self) -> bool:
        """Whether there has been no input for so long that what moves only for show may stop."""
        return self.now - self._touched > DESERTED

    def _wait(self) -> float:
        """Until the next frame is due. Gives the seconds that it stands for."""
        if self.minimised:
            return self.pace.wait(1 / MINIMISED_RATE)
        if not self.resting:
            return self.pace.wait()
        seconds = self.pace.wait((1.02 - self.now * FLICKER_RATE % 1) / FLICKER_RATE, pygame.event.peek)
        rested = max(0.0, seconds - 1 / FRAME_RATE) if pygame.event.peek() else 0
        if rested:  # or what the input begins would start that far along
            self.now += rested
            self._update(rested)
        return seconds - rested

    def close(self) -> None:
        self.stop_thinker()
        self.speaker.close()
        self.window.close()

    def show(self, seconds: float) -> None:
        """One frame of many. What is not yet ready to be drawn is left to `use_spare_time`."""
        self.follow_up()
        with spare.promised():
            self._frame(seconds)

    def follow_up(self) -> None:
        """Does what the last frame left to `spare.soon`."""
        self._try(spare.follow_up)

    def use_spare_time(self, seconds: float) -> None:
        self.follow_up()
        self.speaker.update(self.settings, seconds, self.minimised)
        if not spare.work(self.pace.spare, self.pace.urgent):
            self._stirred = self.now

    def frame(self, seconds: float) -> None:
        """A frame on its own, with every figure in it."""
        self.follow_up()
        self._frame(seconds)
        spare.work(SPARE)

    def _frame(self, seconds: float) -> None:
        self.now += seconds
        if events := pygame.event.get():
            self._try(self._take, events)
        self._update(seconds)
        if not self.minimised:
            self._draw()
            self.window.flip()

    def _take(self, events: list[pygame.Event]) -> None:
        self._fit()
        if any(event.type not in GLANCES for event in events):
            spare.hurry()
        opener = False  # the last event was a key that began some typing, and its letter is not part of that
        for event in events:
            typing, self._stirred, self._touched = self.hud.typing, self.now, self.now
            if not (opener and event.type == pygame.TEXTINPUT):
                self._handle(event)
            if self.hud.outdated and event is not events[-1]:  # so that the next meets the controls that came up
                self._draw()
            opener = event.type == pygame.KEYDOWN and not typing

    def _update(self, seconds: float) -> None:
        if not self.messages:
            self._try(self.scene.update, seconds)

    def _try(self, act: Callable[..., object], *given: object) -> None:
        try:
            act(*given)
        except BadInput as error:
            self.tell("That cannot be done", str(error))

    def _fit(self) -> None:
        if (size := self.window.screen.size) != self.size:
            self.size = size
            self._lay_out()

    def _lay_out(self) -> None:
        SPRITES.suit(self.size)
        self.hud.resize(self.size, self.settings.interface_scale)
        self.scene.resize()

    def _rebind(self, usual: str, event: pygame.Event) -> None:
        """A click or Escape leaves it as it was."""
        key = pygame.key.name(event.key) if event.type == pygame.KEYDOWN else "escape"
        self.rebinding, self.hud.outdated = None, True
        if keys.can_bind(key):
            self.change(keys=keys.rebound(usual, key))
        elif key != "escape":
            self.hud.refuse("That key keeps its own use")

    def _draw(self) -> None:
        self._fit()
        screen = self.window.screen
        if self._drawn is not self.scene:  # panels of the same name are another scene's
            self._drawn = self.scene
            self.hud.forget()
            spare.forget()
            gc.unfreeze()
            gc.collect()
            gc.freeze()  # or a full collection, in mid-battle, costs several frames
        self.hud.begin(screen, self.now)
        self.scene.draw(screen)
        if self.messages:
            dialogs.message(
                self.hud, *self.messages[0], [("OK", Control(lambda: self.messages.pop(0), ("return", "escape")))]
            )
        self.hud.end()

    def _handle(self, event: pygame.Event) -> None:
        if self.rebinding and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self._rebind(self.rebinding, event)
            return
        if not self.hud.typist.takes_as_text(event):
            event = keys.translated(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED):
            self.minimised = event.type == pygame.WINDOWMINIMIZED
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.held.clear()
            self.hud.release()
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)
        elif event.type == pygame.KEYDOWN and not self.hud.typist.takes_as_text(event):
            self.held.add(event.key)
        if event.type in (pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST, pygame.MOUSEMOTION):
            self.pointing = event.type == pygame.MOUSEMOTION
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.change(full_screen=not self.window.full_screen)
        elif event.type == pygame.DROPFILE and self._opens(Path(event.file)):
            self.hud.outdated = True
        elif not self.hud.handle(event) and (not self.messages or event.type == pygame.WINDOWFOCUSLOST):
            self.scene.handle(event)

    def _opens(self, dropped: Path) -> bool:
        from game.client.scenes import dropping

        return dropping.take(self, dropped)

    def holding(self, *keys: int) -> bool:
        return not self.held.isdisjoint(keys)
