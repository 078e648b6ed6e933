"""The great beasts."""

import math
from collections.abc import Callable

from game.client.art.geometry import Solid
from game.client.art.palette import BONE, GOLD, INK, SHAFT, TEXT, WOOD, tone
from game.client.art.sculpts.heads import MAW
from game.client.art.sculpts.mounts import eyes
from game.client.art.sculpts.rig import Rig
from game.client.art.sculpts.shapes import cut, painted, rod

TUSK = (15.6, 3.4, 18, 1.5), (17.6, 5.4, 14.4, 1.5), (21, 7.4, 13, 1.3), (24.4, 8.4, 15, 1), (26, 7.4, 20, 0.3)
PENNANT = (
    rod(SHAFT, "0,0 0,-15", 1),
    cut("cloth", "0,-15 11,-14 8,-11.6 11,-9 0,-8.4"),
    painted(rod(TEXT, "1,-11.7 5,-11.7", 1)),
)


def _wing(rig: Rig, side: int, hide: str) -> None:
    beat, level = rig.lean * 2.4 + (7 if rig.model.striking else 0), rig.model.view == "side"

    def spread(out: float, up: float) -> Solid:
        """A wing is held to show its membrane: swept back from the side, and straight out from either end."""
        up += beat * out / 20
        return (5 - side * 3 - out, side * 3, up + 3 - side) if level else (0, side * out, up)

    root, wrist = (3, side * 2, 14), spread(7, 27)
    tips = [spread(22, 29), spread(20, 19), spread(13, 14)]
    scallops: list[Solid] = []
    for tip, following in zip(tips, [*tips[1:], (-3, side * 2, 11)], strict=True):
        x, y, z = (a * 0.39 + b * 0.39 + c * 0.22 for a, b, c in zip(tip, following, wrist, strict=True))
        scallops += [tip, (x, y, z)]
    with rig.piece((-1, side * 4, 12)):
        rig.sheet("dark" if level and side < 0 else "cloth", root, wrist, *scallops, (-3, side * 2, 11))
        for tip in tips:
            rig.cord(tone(hide, -0.2), 0.8, wrist, tip, raised=False)
        rig.limb(hide, (*root, 1.5), (*wrist, 1), (*tips[0], 0.4))


def _wyvern(rig: Rig) -> None:
    hide, lunge = ("#9a88b0", "#8c80a8", "#a48ca8")[rig.model.variant], 3 if rig.model.striking else 0
    tail = (-4, 0, 10, 2.6), (-11, 0, 7, 1.6), (-17, rig.lean, 8, 1.1), (-20, rig.lean * 2, 13, 0.7)
    rig.limb(hide, *tail)
    rig.limb(BONE, (*tail[-1][:3], 1.5), (-18, rig.lean * 2, 18, 0.15))
    for side in (-1, 1):
        _wing(rig, side, hide)
        with rig.piece((0, side * 2, 6)):
            rig.limb(hide, (-2, side * 2.6, 9, 2), (1, side * 3, 5, 1), (lunge * 2 - 1, side * 3, 2, 0.8))
            rig.limb(BONE, (lunge * 2 - 1, side * 3, 2, 0.9), (lunge * 2 + 2, side * 3.4, 1, 0.2))
    rig.limb(hide, (-4, 0, 10.4, 3.2), (3, 0, 12.4, 4.2))
    x, z = 12 + lunge, 24 - lunge
    with rig.piece((10, 0, 16)):
        rig.limb(hide, (5, 0, 13.4, 3), (8.6, 0, 17, 2), (x - 1, 0, z - 0.6, 1.8))
        for side in (-1, 1):
            rig.limb(
                GOLD if rig.model.leader else BONE, (x - 1, side * 1.4, z + 1.6, 0.9), (x - 5, side * 3.4, z + 5, 0.2)
            )
        rig.limb(MAW, (x + 0.6, 0, z - 1.4, 1.5), (x + 5, 0, z - 2.8 - lunge, 0.7))
        rig.limb(tone(hide, 0.15), (x, 0, z, 2.9), (x + 6.4, 0, z - 1, 1.2))
        eyes(rig, "#ffd83c", x + 1.6, 1.6, z + 0.9, 0.75)


def _mastodon_head(rig: Rig, fur: str) -> None:
    toss = 7 if rig.model.striking else 0
    curl = (
        ((20, 0, 22, 2.2), (24, 0, 27, 1.7), (22, 0, 33, 1.3))
        if toss
        else ((19, 0, 13, 2.3), (18.6, 0, 6, 1.6), (21.6, rig.lean, 4, 1.2))
    )
    for side in (-1, 1):
        with rig.piece((9, side * 7, 22)):
            rig.limb(tone(fur, -0.2), (9.4, side * 6.4, 25, 2.8), (9, side * 7.4, 20.6, 2))
        with rig.piece((18, side * 4, 19)):
            rig.limb(BONE, *((x, side * y, z + toss * (x - 15) / 14, radius) for x, y, z, radius in TUSK))
    with rig.piece((13, 0, 22)):
        rig.limb(fur, (12, 0, 26.6, 4.6), (13, 0, 22, 6))
        if not rig.back:
            rig.limb(tone(fur, -0.08), (16.4, 0, 20.6, 3.2), *curl)
        rig.limb("cloth", (11.4, 0, 29, 3), (16, 0, 26, 1.6))
        eyes(rig, INK, 15.6, 3.8, 23.8, 0.8)


def _mastodon(rig: Rig) -> None:
    fur = ("#8a5a36", "#7a5238", "#96683e")[rig.model.variant]
    for side in (-1, 1):
        for forward in (-10, 5):
            step = side * math.copysign(1.6 + rig.lean * 0.5, forward)
            with rig.piece((forward * 0.3, side, 0)):
                rig.limb(tone(fur, -0.15), (forward, side * 5, 14, 4), (forward + step, side * 5.4, 3, 3))
                rig.limb("#b8a080", (forward + step, side * 5.4, 1.6, 2), (forward + step + 1.4, side * 5.4, 1.4, 1.8))
    rig.limb(tone(fur, -0.3), (-17, 0, 20, 0.9), (-20, 0, 15, 0.8), (-20, 0, 12, 1.4))
    with rig.piece((0, 0, 18)):
        for lock in range(-14, 10, 3):
            rig.limb(tone(fur, -0.25), (lock, 5, 15, 2.6), (lock - 1, 6, 7.6 + lock % 2 * 1.6, 0.3))
        rig.limb(fur, (-9, 0, 18.6, 8.6), (3, 0, 20.6, 10))
        hem = -3, 18, 7.6, 9.6
        rig.trunk("cloth", (-3, 28.6, 6, 4), (-3, 24, 7.4, 8.6), hem)
        rig.band(GOLD if rig.model.leader else TEXT, hem, 1.4)
        rig.card(PENNANT, (-4, 0, 29))
    _mastodon_head(rig, fur)


def _shell(rig: Rig, horn: str) -> None:
    def on_dome(angle: float, out: float) -> Solid:
        return -3 + 22 * out * math.cos(angle), 19 * out * math.sin(angle), 9 + 16 * math.sqrt(1 - out * out)

    rim = -3, 7.6, 24, 21
    with rig.piece((0, 0, 10)):
        rig.trunk("cloth", rim, (-3, 10, 23.4, 20.4))
        rig.band(GOLD if rig.model.leader else "light", rim, 1.2)
        rig.trunk(tone(horn, -0.35), *((-3, on_dome(0, out)[2] + 1, 22 * out, 19 * out) for out in (1, 0.9, 0.7, 0.4)))
    for inner, outer, count in (0.8, 0.985, 12), (0.4, 0.76, 7):
        for index in range(count):
            a, middle, b = (math.tau * (index + t) / count for t in (0.05, 0.5, 0.95))
            corners = [(a, inner), (a, outer), (middle, outer), (b, outer), (b, inner), (middle, inner)]
            x, y, z = on_dome(middle, (inner + outer) / 2)
            if inner < 0.5 or rig.seen((x, y, 0))[1] > -5:
                with rig.piece((x * 0.02, y * 0.02, 14 - inner)):
                    rig.sheet(tone(horn, index % 3 * 0.07), *(on_dome(*corner) for corner in corners))
            if inner < 0.5:
                with rig.piece((x * 0.02, y * 0.02, 16)):
                    rig.limb(BONE, (x, y, z, 2), (x * 1.15, y * 1.2, z + 6, 0.2))
    with rig.piece((0, 0, 16)):
        rig.sheet("cloth", *(on_dome(math.tau * index / 7, 0.36) for index in range(7)))
        rig.cord(WOOD, 1.4, (-3, 0, 24), (-3, 0, 30))
        rig.card(PENNANT, (-3, 0, 28), 1.2)


def _dragon_turtle(rig: Rig) -> None:
    hide, lunge = ("#5fa898", "#58a0a8", "#6aa884")[rig.model.variant], 4 if rig.model.striking else 0
    for side in (-1, 1):
        for forward in (-15, 10):
            x, y = forward * 1.15 + side * (1 + rig.lean), side * 17
            with rig.piece((forward * 0.05, side * 0.5, 0)):
                rig.limb(hide, (forward, side * 14, 7, 4.6), (x, y, 3.6, 4.4))
                for toe in (-2.4, 0, 2.4):
                    rig.limb(BONE, (x + 2, y + toe, 1.6, 1.1), (x + 6, y + toe * 1.4, 0.4, 0.2))
    with rig.piece((-1, 0, 2)):
        rig.limb(hide, (-22, 0, 6, 4), (-30, rig.lean, 4, 2.4), (-36, 4 * rig.lean, 7, 0.4))
    _shell(rig, "#7a8a4a")
    x, z = 27 + lunge, 17 + rig.lean
    with rig.piece((26, 0, 14)):
        rig.limb(hide, (19, 0, 9, 5), (x - 2, 0, z - 2, 4.2))
        for side in (-1, 1):
            rig.limb("cloth", (x - 2, side * 4, z, 2.2), (x - 7, side * 9, z + 2, 0.3))
            rig.limb(BONE, (x - 1, side * 2.6, z + 3.6, 1.5), (x - 6, side * 5, z + 10, 0.2))
        rig.limb(tone(hide, 0.3), (x, 0, z - 3, 3.4), (x + 7.6, 0, z - 4.4 - lunge, 1.8))
        if not rig.back:
            rig.limb(MAW, (x + 2, 0, z - 2.2, 2.4), (x + 7, 0, z - 3 - lunge, 1.4))
        rig.limb(tone(hide, 0.1), (x, 0, z + 0.6, 5), (x + 7.6, 0, z, 2.7))
        if not rig.back:
            rig.limb(BONE, (x + 9, 0, z - 0.4, 1.6), (x + 10.4, 0, z - 4, 0.2))
        eyes(rig, "#ffd83c", x + 2.6, 3, z + 2.4, 1.3)
        eyes(rig, INK, x + 3, 3, z + 2.4, 0.6)


MONSTERS: dict[str, Callable[[Rig], None]] = {"wyvern": _wyvern, "mastodon": _mastodon, "dragon-turtle": _dragon_turtle}
