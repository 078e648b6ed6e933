"""The open audio device: its voices, the breeze behind them, and the thread that makes the sounds."""

import math
import threading
import time

import pygame

from game.client.sound import catalogue
from game.client.sound.heard import Heard
from game.client.sound.mixer import VOICES, Mixer
from game.client.sound.synth import RATE

BUFFER, FADE_MS = 512, 120
PAUSE = 0.008  # seconds between the making of two takes, which leaves the interpreter to the frames
RISE, SINK = 0.8, 0.1  # the seconds in which the breeze comes most of the way to its level, and dies away
BIRD_SECONDS = 7, 22


class Device:
    def __init__(self, takes: catalogue.Takes) -> None:
        """Any takes that are missing are added as they are made."""
        pygame.mixer.init(RATE, -16, 2, BUFFER, allowedchanges=0)
        pygame.mixer.set_num_channels(1 + VOICES)
        self.mixer = Mixer(takes)
        self._air, *self._channels = map(pygame.mixer.Channel, range(1 + VOICES))
        self._breeze: pygame.mixer.Sound | None = None
        self._level, self._next_bird = 0.0, time.monotonic() + BIRD_SECONDS[0]
        self._closing = threading.Event()
        self.maker = threading.Thread(target=self._make, name="sounds", daemon=True)
        self.maker.start()

    def _make(self) -> None:
        """One take of every sound comes before the second of any."""
        self._breeze = pygame.mixer.Sound(buffer=catalogue.breeze().data)
        takes = self.mixer.takes
        wanted = [(number, name) for name, recipe in catalogue.CATALOGUE.items() for number in range(recipe.takes)]
        for number, name in sorted(wanted, key=lambda each: each[0]):
            if number == len(made := takes.get(name, [])) and not self._closing.wait(PAUSE):
                takes[name] = [*made, catalogue.take(name, number)]

    def play(self, heard: Heard, volume: float) -> None:
        free = next((channel for channel in self._channels if not channel.get_busy()), None)
        if free and (samples := self.mixer.voice(heard, volume, time.monotonic())) is not None:
            free.play(pygame.mixer.Sound(buffer=samples.data))

    def fade(self) -> None:
        for channel in self._channels:
            channel.fadeout(FADE_MS)

    def blow(self, volume: float, seconds: float) -> None:
        """Keeps up the ambience. The gusts follow two periods that never fall in step."""
        if self._breeze is None or not (volume or self._level):
            return
        now, chance = time.monotonic(), self.mixer.chance
        self._level += (volume - self._level) * (1 - math.exp(-seconds / (RISE if volume else SINK)))
        self._breeze.set_volume(self._level * (0.68 + 0.2 * math.sin(now * 0.47) + 0.12 * math.sin(now * 1.13)))
        if not volume and self._level < 1 / 128:
            self._level = 0
            self._air.stop()
        elif not self._air.get_busy():
            self._air.play(self._breeze, loops=-1)
        if now > self._next_bird:
            self._next_bird = now + chance.uniform(*BIRD_SECONDS)
            self.play(Heard("bird", chance.uniform(-0.8, 0.8), chance.uniform(0.4, 1)), volume)

    def close(self) -> None:
        self._closing.set()
        self.maker.join()
        self._breeze = None
        pygame.mixer.quit()
