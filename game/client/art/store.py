"""One store for all finished sprites, limited by their bytes. Those longest unused make room for new ones."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import pygame

P = ParamSpec("P")
T = TypeVar("T")
LEAST_ROOM, SCREENFULS = 20 * 2**20, 2.5
OVERHEAD = 600  # bytes that an entry takes besides its pixels


def _bytes(made: object) -> int:
    if isinstance(made, pygame.Surface):
        return 4 * made.width * made.height
    return sum(map(_bytes, made)) if isinstance(made, tuple) else 0


class Store:
    def __init__(self) -> None:
        self.used, self.room = 0, LEAST_ROOM
        self.kept: OrderedDict[object, tuple[Any, int]] = OrderedDict()  # each with its bytes

    def suit(self, screen: tuple[int, int]) -> None:
        """Sprites grow with the screen."""
        self.room = max(LEAST_ROOM, round(SCREENFULS * 4 * screen[0] * screen[1]))

    def add(self, key: object, made: T) -> T:
        size = OVERHEAD + _bytes(made)
        while self.kept and self.used + size > self.room:
            self.used -= self.kept.popitem(last=False)[1][1]
        self.kept[key] = made, size
        self.used += size
        return made


SPRITES = Store()


def stored(make: Callable[P, T]) -> Callable[P, T]:
    """Decorates a function that gives a picture, or a tuple with pictures in it."""
    kept = SPRITES.kept

    @wraps(make)
    def fetch(*given: P.args, **named: P.kwargs) -> T:
        key = (make, given, *named.items())
        if not (entry := kept.get(key)):
            return SPRITES.add(key, make(*given, **named))
        kept.move_to_end(key)
        made: T = entry[0]
        return made

    return fetch
