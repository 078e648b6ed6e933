"""Horns, drums, dice and the sounds of the interface."""

import numpy as np

from game.client.sound.synth import (
    WOOD,
    Chance,
    Wave,
    burst,
    curve,
    echoing,
    flutter,
    mixed,
    ring,
    thump,
    times,
    tone,
)

D3, F3, G3, A3, D4, F_SHARP4, A4 = 146.8, 174.6, 196.0, 220.0, 293.7, 370.0, 440.0
BRASS = 1, 0.9, 0.7, 0.5, 0.32, 0.2, 0.12, 0.06


def _note(chance: Chance, pitch: float, seconds: float) -> Wave:
    """The lip comes up to the pitch, and the tone brightens as it grows."""
    t = times(seconds)
    breath = np.sin(np.minimum(1, np.minimum(t / 0.06, (seconds - t) / (0.4 * seconds))) * np.pi / 2) ** 2
    breath *= flutter(chance, seconds, 7, 0.15)
    lip = pitch * (1 - 0.04 * np.exp(-t / 0.035)) * (0.003 + flutter(chance, seconds, 11, 0.006))
    return np.asarray(tone(lip, BRASS, 0.35 + 0.55 * breath) * breath, np.float32)


def _call(chance: Chance, *notes: tuple[float, float], under: float | None = None) -> Wave:
    """Each note is a pitch and a length. A second horn may hold a pitch under the last."""
    at, parts = 0.0, []
    for pitch, length in notes:
        seconds = length * chance.uniform(0.92, 1.08)
        parts.append((at, _note(chance, pitch, seconds + 0.04)))
        at += seconds
    if under:
        parts.append((at - seconds, 0.6 * _note(chance, under, seconds)))
    return echoing(chance, mixed(at + 0.05, *parts), 0.45, 0.25)


def horn(chance: Chance) -> Wave:
    return _call(chance, (A3, 0.2), (D4, 0.55))


def blare(chance: Chance) -> Wave:
    return _call(chance, (G3, 0.7), under=G3 * 2 / 3)


def victory(chance: Chance) -> Wave:
    return _call(chance, (A3, 0.18), (D4, 0.18), (F_SHARP4, 0.18), (A4, 0.36), (F_SHARP4, 0.18), (A4, 0.9), under=D4)


def defeat(chance: Chance) -> Wave:
    return _call(chance, (A3, 0.45), (G3, 0.3), (F3, 0.45), (D3, 0.9))


def truce(chance: Chance) -> Wave:
    return _call(chance, (D4, 0.4), (A3, 0.9), under=D3)


def drum(chance: Chance) -> Wave:
    beats = [
        (at, strength * part)
        for at, strength in ((0, 0.6), (chance.uniform(0.15, 0.18), 1))
        for part in (thump(chance, 0.3, 88), ring(chance, 0.25, 170, (1, 1.59, 2.14, 2.65), 0.003))
    ]
    return echoing(chance, mixed(0.5, *beats), 0.2, 0.25)


def dice(chance: Chance) -> Wave:
    """Two dice on a board, each bounce sooner and softer than the last."""
    bounces = []
    for at in 0, chance.uniform(0.02, 0.05):
        pitch, gap = chance.uniform(950, 1400), chance.uniform(0.085, 0.11)
        for number in range(6):
            die = ring(chance, 0.03, pitch * chance.uniform(0.9, 1.1), WOOD[:3]) + 0.3 * burst(chance, 0.03, 900, 3000)
            bounces += [(at, 0.76**number * part) for part in (die, 0.6 * ring(chance, 0.05, 310, WOOD))]
            at += gap * 0.74**number
    return mixed(0.44, *bounces)


def press(chance: Chance) -> Wave:
    """A wooden counter is set down."""
    return ring(chance, 0.07, chance.uniform(560, 620), WOOD[:3], 0.002)


def refusal(chance: Chance) -> Wave:
    knocks = [(at, ring(chance, 0.14, pitch, (1, 2, 3), 0.005)) for at, pitch in ((0, 247), (0.1, 196))]
    return mixed(0.25, *knocks)


def bird(chance: Chance) -> Wave:
    """A phrase from a far hedge."""
    pitch, pace, turn = chance.uniform(2000, 2700), chance.uniform(0.1, 0.15), chance.uniform(0.82, 1.22, 3)
    chirps = [
        (pace * index, tone(curve(0.08, *(turn * pitch * chance.uniform(0.95, 1.05)))) * curve(0.08, 0, 1, 0.6, 0) ** 2)
        for index in range(chance.integers(2, 5))
    ]
    return echoing(chance, mixed(pace * len(chirps), *chirps), 0.2, 0.5)
