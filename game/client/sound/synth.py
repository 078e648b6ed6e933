"""The raw stuff of sounds: bands of noise, struck bodies, tones and envelopes. Times are seconds, pitches hertz."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.floating]
Chance = np.random.Generator

RATE = 24_000
WOOD, STEEL, GLASS = (1, 1.58, 2.31, 3.4), (1, 1.47, 2.09, 2.56, 3.18, 3.93), (1, 2.32)  # their partials
LOWEST, HIGHEST = 50, 6500
ATTACK, HIGHEST_PEAK, MOMENT = 0.003, 0.6, 0.2


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float32) / RATE


def curve(seconds: float, *values: float) -> Wave:
    """Straight from each value to the next, at even intervals."""
    return np.interp(times(seconds), np.linspace(0, seconds, len(values)), values).astype(np.float32)


def band(wave: Wave, low: float, high: float, order: int = 2) -> Wave:
    """The wave is taken as a loop, so its ends should be quiet or meant to join."""
    pitches = np.fft.rfftfreq(len(wave), 1 / RATE).astype(np.float32) + 1
    spectrum = np.fft.rfft(wave)
    spectrum /= np.sqrt((1 + (low / pitches) ** (2 * order)) * (1 + (pitches / high) ** (2 * order)))
    return np.fft.irfft(spectrum, len(wave)).astype(np.float32, copy=False)


def noise(chance: Chance, seconds: float, low: float, high: float, order: int = 2) -> Wave:
    """As strong as any other band, however wide."""
    length = round(seconds * RATE)
    wave = band(chance.standard_normal(length + -length % 1024, np.float32), low, high, order)[:length]
    return wave / float(wave.std())


def flutter(chance: Chance, seconds: float, rate: float, depth: float) -> Wave:
    """Wanders below 1, turning so many times a second."""
    return curve(seconds, *(1 - depth * chance.random(2 + round(seconds * rate))))


def swell(seconds: float, peak: float = 0.5) -> Wave:
    """From silence to silence, and strongest at that share of the way."""
    share = np.interp(times(seconds), (0, peak * seconds, seconds), (0, np.pi / 2, np.pi)).astype(np.float32)
    return np.square(np.sin(share))


def dying(seconds: float, attack: float = 0.002) -> Wave:
    t = times(seconds)
    return np.asarray((1 - np.exp(-t / attack)) * np.exp(-4 * t / seconds) * (1 - (t / seconds) ** 2), np.float32)


def tone(pitch: Wave, harmonics: Sequence[float] = (1,), brightness: Wave | float = 1) -> Wave:
    """Each harmonic is weaker than the last by `brightness`, as in brass that is blown softly."""
    phase = (np.cumsum(pitch, dtype=np.float64) / RATE % 1 * 2 * np.pi).astype(np.float32)
    wave, weight = np.zeros_like(phase), np.ones_like(phase)
    for number, strength in enumerate(harmonics, 1):
        wave += strength * weight * np.sin(number * phase)
        weight *= brightness
    return wave


def burst(chance: Chance, seconds: float, low: float, high: float, attack: float = 0.002) -> Wave:
    return noise(chance, seconds, low, high) * dying(seconds, attack)


def rush(chance: Chance, seconds: float, *pitches: float, peak: float = 0.5) -> Wave:
    """Moving air, whose pitch passes through these."""
    wave = np.zeros_like(times(seconds))
    for pitch, alone in zip(pitches, np.eye(len(pitches)), strict=True):
        wave += noise(chance, seconds, pitch * 0.75, pitch * 1.3, 3) * np.sqrt(curve(seconds, *alone))
    return wave * swell(seconds, peak)


def ring(chance: Chance, seconds: float, pitch: float, partials: Sequence[float], attack: float = 0.001) -> Wave:
    """A struck body. Its higher partials are weaker, and die sooner."""
    t = times(seconds)
    wave = np.zeros_like(t)
    for ratio in partials:
        fading = np.exp(-(ratio - 1) * 1.5 * t / seconds) * chance.uniform(0.6, 1) / ratio
        wave += fading * np.sin(2 * np.pi * pitch * ratio * chance.uniform(0.99, 1.01) * t)
    return wave * dying(seconds, attack)


def thump(chance: Chance, seconds: float, pitch: float) -> Wave:
    """A weight on the ground, with enough above its pitch for a small loudspeaker to give."""
    body = tone(curve(seconds, pitch * 1.5, pitch, pitch * 0.85, pitch * 0.8), (1, 0.4)) * dying(seconds, 0.004)
    return mixed(seconds, (0, body), (0, 0.5 * burst(chance, seconds * 0.6, pitch * 1.5, pitch * 7, 0.003)))


def mixed(seconds: float, *parts: tuple[float, Wave]) -> Wave:
    """Each part begins at its time. One that would overrun begins sooner."""
    whole = np.zeros_like(times(seconds))
    for at, wave in parts:
        start = max(0, min(round(at * RATE), len(whole) - len(wave)))
        whole[start : start + len(wave)] += wave[: len(whole)]
    return whole


def strewn(
    chance: Chance, count: int, start: float, end: float, pitches: tuple[float, float], partials: Sequence[float]
) -> Iterator[tuple[float, Wave]]:
    """Small things that strike, fewer and fainter as time goes on."""
    for share in chance.random(count) ** 1.5:
        pitch = chance.uniform(*pitches)
        grain = mixed(0.06, (0, ring(chance, 0.06, pitch, partials)), (0, 0.5 * burst(chance, 0.03, pitch, pitch * 3)))
        yield start + (end - start) * share, grain * float(chance.uniform(0.4, 1) * (1 - 0.75 * share))


def echoing(chance: Chance, wave: Wave, seconds: float, wet: float = 0.35) -> Wave:
    """With a tail of that length, as from across a valley."""
    tail, length = burst(chance, seconds, 150, 2500, 0.03), len(wave) + round(seconds * RATE)
    size = length + -length % 4096
    echo = np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(tail / np.linalg.norm(tail), size))[:length]
    return mixed(length / RATE, (0, wave), (0, wet * echo.astype(np.float32)))


def loudness(wave: Wave) -> float:
    """In decibels below full scale, over its loudest moment. The bass counts for less, as it does to the ear."""
    window = round(MOMENT * RATE)
    weighted = band(np.pad(wave, (window, window + -len(wave) % 1024)), 200, RATE, 1)
    energy = np.cumsum(np.square(weighted), dtype=np.float64)
    return float(10 * np.log10((energy[window:] - energy[:-window]).max() / window))


def finished(wave: Wave, level: float) -> Wave:
    """At that loudness, with no rumble, hiss or edge at either end."""
    wave = band(np.pad(wave, (0, 1024 + -len(wave) % 1024)), LOWEST, HIGHEST, 3)[: len(wave)]
    rise, fall = round(ATTACK * RATE), len(wave) // 6
    wave[:rise] *= np.square(np.sin(np.linspace(0, np.pi / 2, rise)))
    wave[-fall:] *= np.square(np.cos(np.linspace(0, np.pi / 2, fall)))
    return wave * min(10 ** ((level - loudness(wave)) / 20), HIGHEST_PEAK / float(np.abs(wave).max()))
