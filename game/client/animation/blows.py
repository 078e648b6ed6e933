"""What an attack looks and sounds like on any board. Each board says only how its figures lean."""

import math
from collections.abc import Callable, Iterator, Sequence

from game.client.animation.cues import Cues
from game.client.art.geometry import Point, eased
from game.client.art.palette import GOLD, MUTED
from game.engine import events as ev

DRAW_BACK, SWINGS = 6, 5
WIND_UP, THRUST, EXCHANGE, RECOVERY = 0.13, 0.09, 0.45, 0.14  # seconds; dice can be read by the end of the exchange


def lunge(
    cues: Cues, reach: float, sound: str, at: Point, meet: Callable[[], None]
) -> Iterator[tuple[float, int | None]]:
    """At each frame, how far the attackers lean, and the number of their swing if they are in one."""
    for t in cues.over(WIND_UP):
        yield -DRAW_BACK * eased(t), None
    for t in cues.over(THRUST):
        yield (reach + DRAW_BACK) * t * t - DRAW_BACK, 0
    meet()
    for t in cues.over(EXCHANGE):
        cues.sustain(sound, at, 1 - t / 2)
        yield reach - cues.sway(3 * abs(math.sin(t * 8))), int(cues.sway(t * SWINGS))
    for t in cues.over(RECOVERY):
        yield reach * (1 - eased(t)), None


def toward(start: Point, end: Point, distance: float) -> Point:
    """A step of that length."""
    share = distance / (math.dist(start, end) or 1)
    return (end[0] - start[0]) * share, (end[1] - start[1]) * share


def miss(cues: Cues, at: Point, rolls: Sequence[ev.Rolled], word: str = "Miss") -> None:
    if rolls and not any(roll.successes for roll in rolls):
        cues.show.say(at, word, MUTED, 20, 0.7)


def critical(cues: Cues, at: Point, rolls: Sequence[ev.Rolled]) -> None:
    if any(roll.grade == "critical" for roll in rolls):
        cues.stage.camera.shake = 3
        cues.show.sparks(at, GOLD, 16, 60)
