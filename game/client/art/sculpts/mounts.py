"""Horses and wolves. Each mount returns the height of its saddle."""

from collections.abc import Callable
from functools import partial

from game.client.art.palette import BONE, GOLD, INK, STEEL, TEXT, tone
from game.client.art.sculpts.heads import MAW
from game.client.art.sculpts.rig import Joint, Rig

PONIES, DESTRIERS, GREYS = ("#9a6a42", "#b98a5a", "#7e5438"), ("#6a6068", "#8a6a52", "#d0c8ba"), ("#f0eadc",) * 3
WOLVES, WARGS = ("#8c8794", "#77737f", "#968a80"), ("#5c5866",) * 3
MANE = "#3a302e"


def eyes(rig: Rig, paint: str, forward: float, across: float, up: float, radius: float) -> None:
    """Those that can be seen from here."""
    for side in {"side": (1,), "front": (-1, 1), "back": ()}[rig.model.view]:
        rig.ball(paint, (forward, side * across, up, radius), raised=False)


def gallop(rig: Rig, coat: str, top: float, foot: str) -> None:
    for side in (-1, 1):
        across, paint, step = side * 2.3, tone(coat, -0.1), side * (1.2 + 0.6 * rig.lean) * rig.turn**3
        fore: tuple[Joint, ...]
        hind = (-6.4, across, top, 2), (-8 + step, across, top / 2, 1), (-8.4 + step * 1.6, across, 1, 0.85)
        fore = (4.6, across, top, 1.6), (5.2 - step / 2, across, top / 2, 0.95), (5 - step, across, 1, 0.85)
        if rig.model.striking or side < 0:
            fore = fore[0], (9.4, across, top - 2 + side * 0.6, 1), (9.6, across, top - 5.6 + side * 0.6, 0.85)
        for leg in hind, fore:
            with rig.piece((leg[0][0] * 0.3, across * 0.3, 0)):
                rig.limb(paint, *leg)
                rig.ball(foot, (leg[-1][0], across, leg[-1][2], 1.05))


def horse_body(rig: Rig, coat: str, barded: bool = False) -> None:
    cloth = GOLD if rig.model.leader else "cloth"
    gallop(rig, coat, 9.5, MANE)
    rig.limb(MANE, (-10, 0, 13, 0.9), (-12.6, 0, 12, 1.2), (-13.6, rig.lean, 8, 0.4))
    with rig.piece((0, 0, 11)):
        rig.limb(coat, (-6.2, 0, 11.6, 4.1), (4, 0, 11.4, 4))
        if barded:
            hem = -1, 6.6, 10.6, 5
            rig.trunk(cloth, (-1, 14.6, 8, 2.6), (-1, 12, 10, 4.6), hem)
            rig.band(TEXT, hem, 1.2)
        else:
            rig.trunk(cloth, (-1, 15, 3.6, 2.2), (-1, 11.4, 4.2, 4.3))


def _horse(coats: tuple[str, ...], barded: bool, rig: Rig) -> float:
    coat, cloth = coats[rig.model.variant], GOLD if rig.model.leader else "cloth"
    horse_body(rig, coat, barded)
    with rig.piece((8, 0, 15)):
        neck = (5, 0, 13, 3.1), (9, 0, 20, 2)
        muzzle = (9.6, 0, 20.2, 2.3), (14, 0, 16.6, 1.5)
        if rig.back:
            rig.limb(coat, *muzzle)
        else:
            rig.limb(MANE, (3, 0, 16, 1.2), (7.6, 0, 21.6, 1.3))
        rig.limb(cloth if barded else coat, *neck)
        for side in (-1, 1):
            rig.limb(coat, (9, side * 1.3, 21.6, 0.8), (9, side * 1.8, 24, 0.3))
        if rig.back:
            rig.limb(MANE, (3, 0, 16, 1), (8, 0, 21.6, 1.1))
        else:
            rig.limb(STEEL if barded and coats is DESTRIERS else coat, *muzzle)
            rig.ball(tone(coat, -0.45), (14.3, 0, 16.3, 1.1), raised=False)
        eyes(rig, INK, 11, 1.6, 20.2, 0.55)
    return 15.5


def wolf_body(rig: Rig, coat: str) -> None:
    gallop(rig, coat, 8, tone(coat, -0.25))
    rig.limb(coat, (-9, 0, 10, 1), (-13, rig.lean, 10.4, 2), (-17, rig.lean * 2, 8.4, 0.3))
    with rig.piece((0, 0, 9)):
        rig.limb(coat, (-6.4, 0, 9.2, 3), (4, 0, 9.4, 4))


def _wolf_head(rig: Rig, coat: str) -> None:
    gape = 2.2 if rig.model.striking else 0.5
    with rig.piece((9, 0, 11)):
        rig.limb(tone(coat, -0.25), (5.6, 0, 10.8, 4.2), (8, 0, 11, 3.4))
        for side in (-1, 1):
            rig.limb(tone(coat, -0.15), (8.6, side * 1.9, 13.8, 1.3), (8.2, side * 2.8, 17.4, 0.2))
        rig.limb(MAW, (10.6, 0, 10, 1.4), (14.6, 0, 9.4 - gape, 0.7))
        rig.ball(coat, (10, 0, 11.8, 3))
        if not rig.back:
            rig.limb(BONE, (14.4, 0, 10.4, 0.6), (14.4, 0, 8.6, 0.2))
            rig.limb(tone(coat, 0.3), (12, 0, 11.4, 1.7), (15.8, 0, 10.9, 1.05))
            rig.ball(INK, (16.4, 0, 11.2, 0.8), raised=False)
        eyes(rig, "#ffd83c", 11.6, 1.5, 13, 0.7)


def _wolf(coats: tuple[str, ...], rig: Rig) -> float:
    wolf_body(rig, coats[rig.model.variant])
    with rig.piece((0, 0, 9)):
        rig.trunk(GOLD if rig.model.leader else "cloth", (-1.4, 12.4, 3.8, 2), (-1.4, 8.6, 4.4, 4))
    _wolf_head(rig, coats[rig.model.variant])
    return 12.8


MOUNTS: dict[str, Callable[[Rig], float]] = {
    "horse": partial(_horse, PONIES, False),
    "destrier": partial(_horse, DESTRIERS, True),
    "charger": partial(_horse, GREYS, True),
    "wolf": partial(_wolf, WOLVES),
    "warg": partial(_wolf, WARGS),
}
