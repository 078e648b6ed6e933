"""One store for all finished sprites, limited by their bytes. Those longest unused make room for new ones."""

import time
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import pygame

P = ParamSpec("P")
T = TypeVar("T")
LEAST_ROOM, SCREENFULS = 13 * 2**20, 1.6
IN_USE = 1.0  # seconds
OVERHEAD = 600  # bytes that an entry takes besides its pixels


def _bytes(made: object) -> int:
    if isinstance(made, pygame.Surface):
        return 4 * made.width * made.height
    return sum(map(_bytes, made)) if isinstance(made, tuple) else 0


@dataclass(slots=True)
class _Entry:
    made: Any
    size: int
    used_at: float


class Store:
    def __init__(self) -> None:
        self.used, self.room = 0, LEAST_ROOM
        self.kept: OrderedDict[object, _Entry] = OrderedDict()
        self.now = 0.0  # when the last was added

    def suit(self, screen: tuple[int, int]) -> None:
        """Sprites grow with the screen."""
        self.room = max(LEAST_ROOM, round(SCREENFULS * 4 * screen[0] * screen[1]))

    def add(self, key: object, made: T, now: float) -> T:
        """Those in use stay even if there is no room, or a view that needs them all could never be finished."""
        self.now, self.kept[key] = now, _Entry(made, OVERHEAD + _bytes(made), now)
        self.used += self.kept[key].size
        while self.used > self.room and now - next(iter(self.kept.values())).used_at > IN_USE:
            self.used -= self.kept.popitem(last=False)[1].size
        return made


SPRITES = Store()


def stored(make: Callable[P, T]) -> Callable[P, T]:
    """Decorates a function that gives a picture, or a tuple with pictures in it."""
    kept = SPRITES.kept

    @wraps(make)
    def fetch(*given: P.args, **named: P.kwargs) -> T:
        key = (make, given, *named.items())
        if (entry := kept.get(key)) is None:
            return SPRITES.add(key, make(*given, **named), time.monotonic())
        kept.move_to_end(key)
        entry.used_at = SPRITES.now
        made: T = entry.made
        return made

    return fetch
