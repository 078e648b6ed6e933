"""The sounds of spells, by element."""

from collections.abc import Sequence

from game.client.sound.synth import (
    GLASS,
    WOOD,
    Chance,
    Wave,
    burst,
    curve,
    dying,
    echoing,
    flutter,
    mixed,
    noise,
    ring,
    rush,
    strewn,
    swell,
    thump,
    tone,
)

PENTATONIC = 587, 659, 740, 880, 988, 1175, 1319, 1480


def _choir(chance: Chance, seconds: float, pitches: Sequence[float], bend: float, peak: float) -> Wave:
    """Two voices to each pitch, a little apart, which all bend by that ratio."""
    voices = [
        (0, tone(curve(seconds, 1, 1, bend) * float(pitch * chance.uniform(0.994, 1.006)), (1, 0.35, 0.15)))
        for pitch in (*pitches, *pitches)
    ]
    return mixed(seconds, *voices) * swell(seconds, peak) / len(pitches)


def gather(chance: Chance) -> Wave:
    """Power is drawn in."""
    air = rush(chance, 0.55, 400, 800, 1500, peak=0.7)
    return mixed(0.55, (0, 0.3 * air), (0, _choir(chance, 0.55, (294, 440), 1.33, 0.7)))


def fire(chance: Chance) -> Wave:
    roar = rush(chance, 1.0, 200, 520, 330, 180, peak=0.3) * flutter(chance, 1.0, 28, 0.6)
    crackle = [(at, 0.5 * wave) for at, wave in strewn(chance, 14, 0.15, 0.9, (900, 2200), (1,))]
    return mixed(1.0, (0, roar), (0, 0.12 * noise(chance, 0.9, 900, 3000) * swell(0.9, 0.3)), *crackle)


def blast(chance: Chance) -> Wave:
    roll = burst(chance, 1.2, 60, 380, 0.012) * flutter(chance, 1.2, 20, 0.5)
    embers = [(at, 0.2 * wave) for at, wave in strewn(chance, 10, 0.2, 1.0, (800, 2000), (1,))]
    front = burst(chance, 0.4, 250, 1500, 0.006)
    return mixed(1.2, (0, 1.4 * thump(chance, 0.5, 60)), (0, roll), (0, 0.6 * front), *embers)


def lightning(chance: Chance) -> Wave:
    """Two strokes, as it is drawn, and their thunder."""
    strokes = [(at, 2.2 * burst(chance, 0.2, 600, 3200) * flutter(chance, 0.2, 170, 0.95)) for at in (0, 0.13)]
    return mixed(1.2, *strokes, (0.04, 0.6 * thunder(chance, 1.15)))


def thunder(chance: Chance, seconds: float = 1.4) -> Wave:
    roll = noise(chance, seconds, 55, 260) * swell(seconds, 0.12) * flutter(chance, seconds, 9, 0.75)
    return mixed(seconds, (0, roll), (0, 0.4 * burst(chance, 0.5, 200, 1100, 0.015)))


def frost(chance: Chance) -> Wave:
    shards = [(chance.uniform(0, 0.4), ring(chance, 0.4, chance.uniform(1000, 1900), GLASS)) for _ in range(9)]
    return mixed(0.85, (0, 0.3 * rush(chance, 0.8, 2200, 1300, 700, peak=0.15)), *shards)


def wind(chance: Chance) -> Wave:
    return rush(chance, 1.0, 300, 620, 950, 520, 320, peak=0.4) * flutter(chance, 1.0, 9, 0.4)


def earth(chance: Chance) -> Wave:
    grinding = noise(chance, 1.0, 55, 220) * swell(1.0, 0.15) * flutter(chance, 1.0, 24, 0.7)
    return mixed(1.0, (0, grinding), (0, thump(chance, 0.4, 62)), *strewn(chance, 16, 0, 0.8, (180, 600), WOOD))


def seethe(chance: Chance) -> Wave:
    """Acid, poison and boiling oil."""
    pitches = chance.uniform(280, 750, 14)
    bubbles = [(chance.uniform(0, 0.7), tone(curve(0.07, pitch, pitch * 1.7)) * dying(0.07)) for pitch in pitches]
    return mixed(0.9, (0, 0.2 * noise(chance, 0.9, 1200, 3400) * swell(0.9, 0.2)), *bubbles)


def holy(chance: Chance) -> Wave:
    chord = _choir(chance, 0.8, (294, 440, 587, 740), 1, 0.2)
    return echoing(chance, mixed(0.8, (0, chord), (0, 0.3 * ring(chance, 0.7, 1175, (1, 2, 3), 0.006))), 0.4)


def dread(chance: Chance) -> Wave:
    moan, breath = _choir(chance, 0.9, (147, 156, 208), 0.8, 0.25), rush(chance, 0.9, 800, 450, 250, peak=0.3)
    return echoing(chance, mixed(0.9, (0, moan), (0, 0.15 * breath)), 0.3)


def charm(chance: Chance) -> Wave:
    """A run of small bells."""
    notes = sorted(chance.choice(PENTATONIC, 5, replace=False))
    bells = [(0.06 * index, ring(chance, 0.45, float(pitch), (1, 2), 0.006)) for index, pitch in enumerate(notes)]
    return echoing(chance, mixed(0.7, *bells), 0.3)


def force(chance: Chance) -> Wave:
    hum = tone(curve(0.7, 420, 190, 130, 110), (1, 0.5, 0.4, 0.2)) * flutter(chance, 0.7, 45, 0.6) * dying(0.7, 0.015)
    return mixed(0.7, (0, hum), (0, 0.15 * rush(chance, 0.5, 1700, 600, peak=0.15)))
