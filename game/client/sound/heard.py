"""What an animation asks to be heard, and from where."""

import math
from collections.abc import Sequence
from typing import NamedTuple

WIDTH = 0.75  # how far to one side the edge of the screen sounds
FALLING_OFF = 5  # a fifth of a screen's width beyond its edge, a sound is half as strong


class Heard(NamedTuple):
    name: str  # in the catalogue
    pan: float = 0  # from -1 on the left to 1 on the right
    strength: float = 1


class Listener:
    """This one is deaf."""

    def hear(self, sounds: Sequence[Heard]) -> None:
        """Called at every frame in which a field is on show."""

    def cut(self) -> None:
        """What was being shown has been skipped."""


def placed(name: str, pixel: tuple[float, float], screen: tuple[int, int], strength: float = 1) -> Heard:
    beyond = math.hypot(*(max(0, -at, at - size) for at, size in zip(pixel, screen, strict=True))) / screen[0]
    pan = max(-0.9, min(0.9, WIDTH * (2 * pixel[0] / screen[0] - 1)))
    return Heard(name, pan, strength / (1 + FALLING_OFF * beyond))
