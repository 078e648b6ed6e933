"""Decides which sounds are played and how: which take, at what pitch, and how loud beside the others."""

import math
import random
from typing import NamedTuple

import numpy as np

from game.client.sound.catalogue import CATALOGUE, FULL_SCALE, Samples, Takes
from game.client.sound.heard import Heard
from game.client.sound.synth import RATE, Wave

VOICES = 12
FAINTEST = 0.08  # a sound that is weaker than this, for distance or for want of room, is left out
CEILING = 0.85  # of full scale, for all the voices together; the rest is the breeze's
SLICE = 1200  # samples: more than the device's buffer, by which a sound may start late
TIRING, RECOVERY = 0.1, 1.5  # how much each recent repeat takes from a sound, and the seconds in which that fades


class _Voice(NamedTuple):
    start: float
    peaks: Wave  # the most that it can reach in each slice of its time

    def ahead(self, now: float) -> Wave:
        return self.peaks[int((now - self.start) * RATE / SLICE) :]


class _Last(NamedTuple):
    at: float = -math.inf
    take: int = -1
    fatigue: float = 0
    gap: float = 0


class Mixer:
    def __init__(self, takes: Takes, seed: int | None = None) -> None:
        self.takes = takes  # a sound that has yet to be made is not heard
        self.chance = random.Random(seed)
        self._voices: list[_Voice] = []
        self._last: dict[str, _Last] = {}

    def voice(self, heard: Heard, volume: float, now: float) -> Samples | None:
        """The two channels to play now, if any."""
        recipe, last, takes = CATALOGUE[heard.name], self._last.get(heard.name, _Last()), self.takes.get(heard.name)
        if not takes or not volume or heard.strength < FAINTEST or now - last.at < last.gap:
            return None
        self._voices = [voice for voice in self._voices if len(voice.ahead(now))]
        if len(self._voices) >= VOICES:
            return None
        number = self.chance.choice([each for each in range(len(takes)) if each != last.take] or [0])
        wave = _repitched(takes[number], 1 + self.chance.uniform(-recipe.spread, recipe.spread))
        fatigue = last.fatigue * math.exp((last.at - now) / RECOVERY)
        wanted = volume * heard.strength * self.chance.uniform(0.85, 1) / (1 + TIRING * fatigue)
        angle = (heard.pan + 1) * math.pi / 4
        sides = np.array([math.cos(angle), math.sin(angle)], np.float32) * math.sqrt(2)
        peaks = _peaks(wave) * sides.max()
        gain = min(wanted, self._room(peaks, now))
        if gain < wanted * FAINTEST:
            return None
        self._voices.append(_Voice(now, peaks * gain))
        self._last[heard.name] = _Last(now, number, fatigue + 1, recipe.gap * self.chance.uniform(1, 1.15))
        return np.column_stack([(wave * (side * gain)).astype(np.int16) for side in sides])

    def _room(self, peaks: Wave, now: float) -> float:
        """The greatest gain at which a sound cannot clip, even if its peaks fall on those of all the others."""
        room = np.full(len(peaks), CEILING * FULL_SCALE)
        for voice in self._voices:
            ahead = voice.ahead(now)[: len(room)]
            room[: len(ahead)] -= ahead
        return float((room / np.maximum(peaks, 1)).min())


def _repitched(take: Samples, ratio: float) -> Wave:
    places = np.arange(int((len(take) - 1) / ratio)) * ratio
    return np.asarray(np.interp(places, np.arange(len(take)), take), np.float32)


def _peaks(wave: Wave) -> Wave:
    """Each slice takes in its neighbours, since the slices of two sounds do not line up."""
    own = np.concatenate(([0], np.maximum.reduceat(np.abs(wave), np.arange(0, len(wave), SLICE)), [0, 0]))
    return np.asarray(np.maximum(np.maximum(own[:-2], own[1:-1]), own[2:]), np.float32)
