"""Every sound by name: what makes it, how loud it is, and how often it may be heard."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.client.sound import magic, signals, war
from game.client.sound.synth import RATE, Chance, Wave, band, finished

Samples = NDArray[np.int16]
Takes = dict[str, list[Samples]]
FULL_SCALE = 32767
BREEZE_SECONDS, BREEZE_LEVEL = 6, -35


class Recipe(NamedTuple):
    make: Callable[[Chance], Wave]
    level: float  # its loudness, in decibels below full scale
    gap: float  # the least seconds between two of it, at any speed of animation
    takes: int = 2
    spread: float = 0.06  # how far its pitch may stray, as a ratio


CATALOGUE = {
    "press": Recipe(signals.press, -33, 0.06, 3),
    "refusal": Recipe(signals.refusal, -28, 0.4, spread=0.01),
    "dice": Recipe(signals.dice, -29, 0.3, 4),
    "horn": Recipe(signals.horn, -22, 4, spread=0.01),
    "drum": Recipe(signals.drum, -26, 1.5, spread=0.03),
    "feet": Recipe(war.feet, -29, 0.24, 5),
    "hooves": Recipe(war.hooves, -28, 0.3, 4),
    "paws": Recipe(war.paws, -31, 0.26, 3),
    "wings": Recipe(war.wings, -29, 0.36, 3),
    "stamp": Recipe(war.stamp, -27, 0.38, 3),
    "wheels": Recipe(war.wheels, -30, 0.3, 3),
    "steel": Recipe(war.steel, -24, 0.16, 6, 0.09),
    "maul": Recipe(war.maul, -24, 0.18, 4),
    "fall": Recipe(war.fall, -28, 0.3, 3),
    "bows": Recipe(war.bows, -25, 0.3, 3),
    "arrows": Recipe(war.arrows, -26, 0.2, 3),
    "hurl": Recipe(war.hurl, -26, 0.3),
    "creak": Recipe(war.creak, -30, 0.28, 3, 0.12),
    "catapult": Recipe(war.catapult, -21, 0.3),
    "ballista": Recipe(war.ballista, -23, 0.25),
    "timber": Recipe(war.timber, -23, 0.26, 4),
    "stone": Recipe(war.stone, -21, 0.3, 3),
    "collapse": Recipe(war.collapse, -18, 0.9),
    "gather": Recipe(magic.gather, -28, 0.4),
    "fire": Recipe(magic.fire, -22, 0.5),
    "blast": Recipe(magic.blast, -19, 0.5),
    "lightning": Recipe(magic.lightning, -20, 0.5),
    "thunder": Recipe(magic.thunder, -21, 0.7),
    "frost": Recipe(magic.frost, -26, 0.5),
    "wind": Recipe(magic.wind, -24, 0.5),
    "earth": Recipe(magic.earth, -21, 0.5),
    "seethe": Recipe(magic.seethe, -26, 0.5),
    "holy": Recipe(magic.holy, -24, 0.6, spread=0.01),
    "dread": Recipe(magic.dread, -24, 0.6),
    "charm": Recipe(magic.charm, -26, 0.5, spread=0.01),
    "force": Recipe(magic.force, -24, 0.4),
    "blare": Recipe(signals.blare, -21, 0.8, spread=0.03),
    "victory": Recipe(signals.victory, -20, 4, 1, 0.01),
    "defeat": Recipe(signals.defeat, -22, 4, 1, 0.01),
    "truce": Recipe(signals.truce, -22, 4, 1, 0.01),
    "bird": Recipe(signals.bird, -36, 2, 4, 0.1),
}


def take(name: str, number: int) -> Samples:
    recipe = CATALOGUE[name]
    wave = finished(recipe.make(np.random.default_rng([zlib.crc32(name.encode()), number])), recipe.level)
    return (wave * FULL_SCALE).astype(np.int16)


def breeze() -> Samples:
    """A loop with no seam, whose two channels are half its length apart. Its gusts are added as it plays."""
    air = band(np.random.default_rng(0).standard_normal(BREEZE_SECONDS * RATE, np.float32), 90, 420, 1)
    air = band(air, 70, 1500)
    left = (air * (FULL_SCALE * 10 ** (BREEZE_LEVEL / 20) / air.std())).astype(np.int16)
    return np.column_stack((left, np.roll(left, len(left) // 2)))
