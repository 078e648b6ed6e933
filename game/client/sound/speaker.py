"""The game's way to be heard. It opens the audio device only while there may be something to play."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

from game.client.sound.heard import Heard, Listener
from game.files.settings import Settings

if TYPE_CHECKING:
    from game.client.sound.catalogue import Takes
    from game.client.sound.device import Device

WARM_UP = 0.6  # seconds, in which the first screen comes up
LINGER = 0.5  # seconds for which the device stays open, so that what is playing can fade


def _gain(percent: int) -> float:
    """Half way along a slider sounds about half as loud."""
    return float((percent / 100) ** 1.66)


class Speaker(Listener):
    """It is silent until `update` is called, which only the main loop does."""

    def __init__(self) -> None:
        self.device: Device | None = None
        self._now = self._wanted_at = 0.0
        self._effects = 0.0
        self._takes: Takes = {}  # they outlast the device
        self._asked: list[Heard] = []
        self._outdoors = self._missing = False

    def play(self, name: str) -> None:
        """A sound of the interface."""
        if self.device:
            self._asked.append(Heard(name))

    def hear(self, sounds: Sequence[Heard]) -> None:
        self._outdoors = True
        if self.device:
            self._asked += sounds

    def cut(self) -> None:
        self._asked = [heard for heard in self._asked if heard.name == "press"]
        if self.device:
            self.device.fade()

    def update(self, settings: Settings, seconds: float, minimised: bool = False) -> None:
        self._now += seconds
        master = 0 if minimised else _gain(settings.volume)
        effects, ambience = master * _gain(settings.effects_volume), master * _gain(settings.ambience_volume)
        if effects or ambience:
            self._wanted_at = self._now
            if not (self.device or self._missing) and self._now > WARM_UP:
                self._open()
        elif self._now - self._wanted_at > LINGER:
            self.close()
        if self.device:
            if self._effects and not effects:
                self.device.fade()
            elif self._effects and effects != self._effects:  # a sample of the new volume
                self.play("dice")
            for heard in sorted(self._asked, key=lambda heard: -heard.strength):
                self.device.play(heard, effects)
            self.device.blow(ambience * self._outdoors, seconds)
        self._effects, self._asked, self._outdoors = effects, [], False

    def _open(self) -> None:
        from game.client.sound.device import Device

        try:
            self.device = Device(self._takes)
        except pygame.error:
            self._missing = True

    def close(self) -> None:
        if self.device:
            self.device.close()
            self.device = None
