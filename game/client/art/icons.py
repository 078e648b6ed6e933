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
    "javelins": "M-8 4L3 -7M-1.5 -7.5H3.5V-2.5M-3 8L8 -3M8.5 1.5V-3.5H6",
    "crossbow": "M0 -9V9M-9 -1Q0 -9 9 -1M-2 -7L0 -9L2 -7M-2.5 5H2.5",
    "horseshoe": "M-7 8H-4Q-9 0 -6 -5Q0 -11 6 -5Q9 0 4 8H7",
    "sling": "M-7 8L0 -5M-7 8L6 1M4.5 -8A3.4 3.4 0 1 0 4.6 -8Z",
    "hand": "M-3 9V5L-8 0M4 9V4L8 -4M-3 3L-4.5 -7M0 2V-9M3 2L4 -7M-3 4H4",
    "tusks": "M-5 -2Q-6 -8 0 -8Q6 -8 5 -2M0 -2V6Q0 9 3 8M-4 0Q-6 8 -9 1M4 0Q6 8 9 1",
    "chevrons": "M-7 0L0 -6L7 0M-7 7L0 1L7 7",
    "sun": "M0 -3.5A3.5 3.5 0 1 0 .1 -3.5ZM0 -9V-7M0 9V7M-9 0H-7M9 0H7M-6 -6L-5 -5M6 6L5 5M-6 6L-5 5M6 -6L5 -5",
    "charge": "M-9 -6L-3 0L-9 6M-2.5 -6L3.5 0L-2.5 6M8 -7V7",
    "hustle": "M-2 0H8M3 -5L8 0L3 5M-8 -5H-3M-9 0H-6M-8 5H-3",
    "disengage": "M3 0H-8M-3 -5L-8 0L-3 5M8 -7V7",
    "ready": "M0 -6A6 6 0 1 0 .1 -6ZM0 -9V-3M0 9V3M-9 0H-3M9 0H3",
    "book": "M0 -5Q-4 -8 -9 -6V6Q-4 4 0 7Q4 4 9 6V-6Q4 -8 0 -5V7",
    "delay": "M-6 -8H6M-6 8H6M-5 -8Q-5 -3 0 0Q5 3 5 8M5 -8Q5 -3 0 0Q-5 3 -5 8",
    "eye": "M-9 0Q0 -11 9 0Q0 11 -9 0ZM0 -2A2 2 0 1 0 .1 -2Z",
    "steer": "M0 -9V9M-9 0H9M-3 -6L0 -9L3 -6M-3 6L0 9L3 6M-6 -3L-9 0L-6 3M6 -3L9 0L6 3",
    "door": "M-6 8V-2Q-6 -8 0 -8Q6 -8 6 -2V8M-9 8H9M2.5 1V2",
    "ladder": "M-6 9L-2 -9M3 9L7 -9M-5 5H4M-4 0H5M-3 -5H6",
    "hoist": "M-4 9V-2M-8 9H0M-9 1L6 -8V-2M2.5 -2H9.5L8.5 4H3.5Z",
    "screw": "M-9 -5V5M-9 0H-5M-5 -3.5H3L9.5 0L3 3.5H-5ZM-3 3.5L-.5 -3.5M1.5 3.5L4 -3",
    "gallery": "M-9 2L-5 -7H5L9 2ZM-1.5 -7L-3 2M1.5 -7L3 2M-5 4A2.2 2.2 0 1 0 -4.9 4ZM5 4A2.2 2.2 0 1 0 5.1 4Z",
    "mantlet": "M-8 8L-6 -8H5L3 8ZM4.3 -2L9 8M-1 -4.5L-1.5 1M-3.5 -2H1",
    "hook": "M-7 9L2 -5Q5 -10 8 -6Q10 -3 6 0M0 -2L-4 -5",
    "cauldron": "M-8 -2H8M-6 -2Q-10 7 0 7Q10 7 6 -2M-5 6L-6 9M5 6L6 9M-3 -5Q-1 -7 -3 -9M3 -5Q5 -7 3 -9",
    "ram-catcher": "M0 -9V-4M0 -4Q-10 2 -4 8M0 -4Q10 2 4 8M0 1A2.2 2.2 0 1 0 .1 1Z",
    "push": "M0 9L4 -9M5 9L9 -9M1 4H6M2 -1H7M3 -5.5H8M-9 -3H-2M-5 -6.5L-1.5 -3L-5 .5",
    "drop": "M0 -9V3M-5 -2L0 3L5 -2M-8 8H8",
    "roll": "M-2 -6A6.5 6.5 0 1 0 -1.9 -6ZM-2 -6V7M-8.5 .5H4.5M7 -3L10 .5L7 4",
    "breach": "M-9 8V-7H-4L-2 -3L-5 0L-2 4L-4 8ZM9 8V-7H5L2 -4L5 -1L2 4L4 8Z",
    "tower": "M-6 9L-4.5 -2L-7 -4V-9H-3.5V-6.5H3.5V-9H7V-4L4.5 -2L6 9ZM0 -9V-7M0 9V4",
    "ballista": "M-8 8L7 -7M3 -8H8V-3M-7 -5Q6 -6 5 7M-7 -5L-4 4L5 7",
    "repeater": "M-3 -9V9M3 -9V9M-9 1Q0 -7 9 1M-5 -6.5L-3 -9L-1 -6.5M1 -6.5L3 -9L5 -6.5M-5 6H5",
    "catapult": "M-9 4H9M3 4L-5 -4M-9 -5Q-7 -1 -3 -7ZM4 4V-4L9 4M-5 5A2 2 0 1 0 -4.9 5ZM5 5A2 2 0 1 0 5.1 5Z",
    "trebuchet": "M-5 9L1 -3L7 9M-8 9H9M-8 -9L7 0M-8 -9V-3M5 0H9V4H5Z",
    "attach": "M-9 0H0M-3.5 -4L.5 0L-3.5 4M1 -8H8V8H1",
    "detach": "M-2 0H9M5 -4L9 0L5 4M-1 -8H-8V8H-1",
    "climb": "M-8 8H8M-7 3Q2 2 6 -8M.5 -6L6 -8L8 -2.5",
    "dive": "M-8 8H8M-7 -8Q2 -7 5 3M-.5 .5L5 3.5L8 -2",
    "paste": "M-3 -6.5H-7V9H7V-6.5H3M-3 -9H3V-4.5H-3ZM-3 0H3M-3 4.5H3",
}
FILLED = {
    "line": "".join(f"M{x} {y}h2v2h-2Z" for x in (-8.5, -3.5, 1.5, 6.5) for y in (-3.5, 1.5)),
    "column": "".join(f"M{x} {y}h2v2h-2Z" for x in (-3.5, 1.5) for y in (-8.5, -3.5, 1.5, 6.5)),
    "box": "".join(f"M{x - 1} {y - 1}h2v2h-2Z" for x in (-6, 0, 6) for y in (-6, 0, 6) if x or y),
    "scimitar": "M-8 8L-4 4L-6 2L-3 3Q4 -2 5 -9Q11 0 -2 5L-1 7L-4 4Z",
    "wolf": "M-7 -8L-2 -4H2L7 -8L6 -1L8 2L3 4L0 9L-3 4L-8 2L-6 -1Z",
    "wing": "M-8 7L-4 -5L9 -8Q5 -4 7 0Q2 -1 2 4Q-3 2 -8 7Z",
    "boulder": "M-8 3L-5 -4L2 -7L7 -2L8 4L3 7H-5Z",
    "turtle": "M-9 3Q-8 -5 -2 -5Q3 -5 4 1L6 -3L9 -2L8 1L4 3V6H2V3H-5V6H-7V3Z",
    "horns": "M-5 7V1Q-10 -1 -8 -8Q-7 -3 -3 -2Q0 -4 3 -2Q7 -3 8 -8Q10 -1 5 1V7L0 4Z",
    "hat": "M-9 7L-4 4L-1 -5L5 -9L3 -4L5 4L9 7Z",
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
