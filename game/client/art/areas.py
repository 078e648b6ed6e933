"""What a lasting spell looks like, one hex at a time."""

from collections.abc import Callable
from typing import NamedTuple

from game.client.art import ration
from game.client.art.pen import Sprite
from game.client.art.spells import airs, barriers, grounds
from game.client.art.spells.patch import Patch
from game.client.art.store import stored


class Look(NamedTuple):
    draw: Callable[[Patch], Sprite]
    frames: int = 1
    lying: bool = False  # under the units, rather than over them
    linked: bool = False  # shaped by its neighbours


LOOKS = {
    "fire": Look(barriers.fire, 6, linked=True),
    "ice": Look(barriers.ice, linked=True),
    "force": Look(barriers.force, 6, linked=True),
    "corpses": Look(barriers.corpses, 6, linked=True),
    "poison": Look(airs.poison, 12),
    "darkness": Look(airs.darkness, 12),
    "mist": Look(airs.mist, 12),
    "swarm": Look(airs.swarm, 6),
    "tornado": Look(airs.tornado, 6),
    "thicket": Look(grounds.thicket, lying=True),
    "forest": Look(grounds.forest, lying=True),
    "tamed": Look(grounds.tamed, 8),
    "morass": Look(grounds.morass, 8, lying=True),
    "mud": Look(grounds.mud, lying=True),
    "ford": Look(grounds.ford, 8, lying=True),
    "water": Look(grounds.water, 8, lying=True),
    "hill": Look(grounds.hill, lying=True, linked=True),
    "broken-ground": Look(grounds.broken_ground, lying=True),
    "trench": Look(grounds.trench, lying=True, linked=True),
    "low-wall": Look(barriers.low_wall, lying=True, linked=True),
    "clear": Look(grounds.clear, lying=True),
    "rain": Look(airs.rain, 5),
    "snow": Look(airs.snow, 12),
    "fog": Look(airs.fog, 12),
    "wind": Look(airs.wind, 8),
    "heat": Look(airs.heat, 10),
    "cold": Look(airs.cold, 10),
}
FRAMES = {name: look.frames for name, look in LOOKS.items()}
LYING = frozenset(name for name, look in LOOKS.items() if look.lying)


def area(look: str, variant: int, frame: int, zoom: float, links: tuple[int, ...] = ()) -> Sprite:
    """It stands on the hex's centre. `links` are the ground bearings of the neighbours in the same area."""
    found = LOOKS.get(look, LOOKS["mist"])
    phase = frame % found.frames / found.frames
    return _drawn(found, Patch(variant % 3, phase, zoom, tuple(sorted(links)) if found.linked else ()))


@stored
def _drawn(look: Look, patch: Patch) -> Sprite:
    ration.check()
    return look.draw(patch).cropped()
