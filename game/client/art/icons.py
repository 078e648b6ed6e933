"""Icons, as paths on a square of 20 about the origin."""

from functools import lru_cache

from game.client.art.pen import Pen, Sprite

STROKED = {
    "spear": "M-7 7L3 -3M7.5 -7.5L1 -5L5 -1Z",
    "blade": "M-7 7L7 -7M7 7L-7 -7M-7.5 2.5L-2.5 7.5M7.5 2.5L2.5 7.5",
    "axe": "M-6 8L4 -8M1 -4Q6 -5 9 -2Q8 3 4 5Q4 0 -1 -1Z",
    "bow": "M-5 -8Q11 -8 8 5M-5 -8L8 5M-7 7L3 -3M-7 3V7H-3",
    "move": "M-8 7Q-7 -2 6 -2M1 -7L7 -2L1 3",
    "march": "M-8 -6L-2 0L-8 6M0 -6L6 0L0 6",
    "shield": "M-7 -7H7V0Q7 6 0 9Q-7 6 -7 0ZM0 -7V9",
    "flag": "M-6 9V-8M-6 -7H8L4 -3L8 1H-6",
    "undo": "M-7 -3H3Q8 -3 8 2Q8 7 3 7H-2M-3 -7L-7 -3L-3 1",
    "ram": "M-9 -2H2L5 0L2 2H-9ZM-6 -2V-7M0 -2V-7M8.5 -8V-3L6.5 0L9 3V8",
    "wall": "M-8 7V-6H-4V-2H-2V-6H2V-2H4V-6H8V7ZM-8 2.5H8M0 2.5V7",
    "dice": "M0 -9L8 -4.5V4.5L0 9L-8 4.5V-4.5ZM0 -4.5L4.5 3H-4.5Z",
    "heal": "M-2.5 -8H2.5V-2.5H8V2.5H2.5V8H-2.5V2.5H-8V-2.5H-2.5Z",
    "meteor": "M-3 -1A4.6 4.6 0 1 0 -2.9 -1ZM-4 -4L1 -9M2 -2L9 -9M4 4L9 -1",
    "leaf": "M-7 7Q-9 -8 8 -8Q8 8 -7 7ZM-8 8L2 -2",
    "skull": "M-4 8V4Q-8 2 -7 -2Q-6 -8 0 -8Q6 -8 7 -2Q8 2 4 4V8ZM-3 -1.5V-.5M3 -1.5V-.5M0 5V8",
    "helm": "M-7 8V-1Q-7 -8 0 -8Q7 -8 7 -1V8L2 6V1H5M-7 8L-2 6V1H-5",
    "next": "M-8 0H5M1 -5L6 0L1 5M9 -6V6",
    "left": "M3 -6L-3 0L3 6",
    "right": "M-3 -6L3 0L-3 6",
    "tick": "M-7 0L-2 5L7 -6",
}
FILLED = {
    "horse": "M-5 8Q-7 -4 0 -6L1 -9L3 -6L8 0L6 2L1 0L4 8Z",
    "club": "M-7 8L0 -5Q4 -10 7 -6Q9 -3 4 1Z",
    "crown": "M-7 6L-8 -5L-3.5 -1L0 -7L3.5 -1L8 -5L7 6Z",
    "star": "M0 -9L2.4 -2.4L9 0L2.4 2.4L0 9L-2.4 2.4L-9 0L-2.4 -2.4Z",
    "play": "M-5 -7L7 0L-5 7Z",
    "pause": "M-6 -7H-2.5V7H-6ZM2.5 -7H6V7H2.5Z",
    "step-back": "M6 -6L-3 0L6 6ZM-7 -6H-6V6H-7Z",
    "step-on": "M-6 -6L3 0L-6 6ZM6 -6H7V6H6Z",
    "skip": "M-8 -6L-1 0L-8 6ZM1 -6L8 0L1 6Z",
}


@lru_cache(maxsize=512)
def icon(name: str, colour: str, scale: float = 1, weight: float = 1.8) -> Sprite:
    pen = Pen()
    if name in STROKED:
        pen.path(STROKED[name], None, colour, weight)
    else:
        pen.path(FILLED.get(name, FILLED["star"]), colour, colour, weight * 0.8)
    return pen.sprite(scale, (-12, -12, 12, 12))
