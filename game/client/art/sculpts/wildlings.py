"""Creatures of wood and crag that fight with no rider and no weapon."""

from collections.abc import Callable
from functools import partial

from game.client.art.geometry import Solid
from game.client.art.palette import BONE, GOLD, INK, STEEL, TEXT, WOOD, tone
from game.client.art.sculpts.heads import MAW, head
from game.client.art.sculpts.mounts import MOUNTS, gallop, wolf_body
from game.client.art.sculpts.rig import Rig
from game.client.art.sculpts.shapes import Card, cut, disc, painted, pair, rod, soft, twin
from game.client.art.sculpts.wings import feathered, spread

TALON = "#e8b83c"
EAGLE = (
    cut(TEXT, "-1,-2.6 -6,-5.6 -3.4,-1.6 -6,-.6 -3,1"),
    soft(cut(TEXT, "-4,-3 1,-4 5,-2.4 4,3 -4,4")),
    cut(TALON, "3,-2 6.4,-1.8 8,.2 7.4,2.8 6.2,.9 2.4,1"),
    painted(disc(INK, 1.6, -0.9, 0.7)),
    painted(rod(INK, ".2,-2.1 3,-1.2", 0.5)),
)
BEAKS = cut(TALON, "2.4,1 6,1.2 2.6,2.4"), cut(TALON, "2.4,.8 6.2,4.2 2,2.8")
KNOTHOLES = (
    *pair(painted(cut("#2c2018", ".6,-.6 3.8,-2 3.4,1 1,1"))),
    *pair(painted(disc("#ffd83c", 2.2, 0, 0.75))),
    soft(twin("#86a860", "0,4.6 3.6,3.4 3,9 1.4,8 0,13")),
    painted(twin("#2c2018", "0,3.8 1,3.2 2.4,4.4 1,5.2 0,4.8")),
)
FOLIAGE = (-3, -8, 43, 5.4), (-3, 8, 43, 5.4), (-8, 0, 42, 5.6), (-2, 0, 49, 6.4), (5, -4, 45, 5), (4, 4, 45, 5.2)


def _wolf_head(coat: str, eye: str, gape: int) -> Card:
    pale = tone(coat, 0.45)
    return (
        cut(tone(coat, -0.3), "-.4,-2.4 1,-6.6 2.4,-2"),
        cut(MAW, f"1,0 6.4,.8 5.6,{1.6 + gape} 1,2.4"),
        cut(pale, f"0,1.4 6.4,{1.4 + gape} 6,{2.5 + gape} 0,3.4"),
        painted(cut("#fffbe8", "3.4,1 4,2.4 4.6,1 5.4,1 6,3 6.6,1")),
        cut(coat, "-3,-2 0,-3.2 2.6,-2.6 3.8,-1.2 7.6,-.6 7.4,1.2 2,1.4 0,3.6 -3,4.6 -2.6,2.8 -5,2.4 -3.6,.8 -5,-.4"),
        painted(cut(pale, "7,.2 7,1 1.8,1.2 -.2,3.2 -2,3.4 0,.6")),
        cut(tone(coat, -0.12), "-3,-1.4 -2.4,-7 .4,-2.4"),
        painted(disc(INK, 7.3, -0.3, 0.8)),
        painted(cut(eye, ".8,-1.8 3,-.8 1.4,-.3")),
        painted(rod(INK, ".6,-2 3.1,-.9", 0.45)),
    )


def _wolf(coats: tuple[str, ...], size: float, hackles: float, eye: str, rig: Rig) -> None:
    coat, is_worg = coats[rig.model.variant], hackles > 5
    with rig.placed((0, 0, 0), size):
        wolf_body(rig, coat)
        with rig.piece((0, 0, 9.2)):
            for forward in (2.4, -0.2, -2.8, -5.4) if hackles else ():
                tip = forward - 3, 0, 12 + hackles * (1 + forward * 0.11), 0.2
                rig.limb(tone(coat, -0.22), (forward, 0, 11, 2.1), tip)
        with rig.piece((0, 0, 12) if rig.back else (4, 0, 10)):
            rig.limb("cloth", (3.4, 0, 11.4, 4), (5, 0, 10, 4.3))
            rig.limb(GOLD if rig.model.leader else "light", (6, 0, 8, 1.8), (7, 0, 4, 0.3))
            for across in (-3, 0, 3) if is_worg else ():
                rig.limb(STEEL, (3, across, 14, 1), (2.4, across * 1.7, 18.6, 0.15))
        with rig.piece((9, 0, 11)):
            tilt, crown = {"side": 4, "front": 26, "back": -26}[rig.model.view], (10, 0, 10.4 if is_worg else 13.4)
            rig.card(_wolf_head(coat, eye, 3 * rig.model.striking), crown, 1.2 if is_worg else 1.05, tilt)


def _warhorse(rig: Rig) -> None:
    saddle = MOUNTS["horse"](rig)
    with rig.piece((0, 0, saddle - 3)):
        hem = -1.6, 9, 5.6, 4.6
        rig.trunk("cloth", (-1.6, saddle - 0.4, 4.8, 2.4), hem)
        rig.band(GOLD if rig.model.leader else TEXT, hem, 0.9)
        rig.limb(WOOD, (-4.4, 0, saddle + 1.8, 0.9), (-2.6, 0, saddle, 1.4), (0, 0, saddle, 1.4), (1.4, 0, 17, 0.8))
    with rig.piece((8.2, 0, 15)):
        rig.limb("light", (9.4, 0, 22.4, 0.5), (8.6, 0, 26, 1.4), (6, 0, 27, 0.5))


def _griffon(rig: Rig) -> None:
    coat, striking = ("#d4a458", "#c8964c", "#dcb470")[rig.model.variant], rig.model.striking
    gallop(rig, coat, 8.6, TALON)
    with rig.piece((-9, 0, 8)):
        rig.limb(coat, (-9, 0, 11, 0.9), (-13, 0, 8, 0.7), (-16, rig.lean, 9, 0.6), (-17, rig.lean, 12, 0.6))
        rig.limb("#6a4428", (-17, rig.lean, 12, 1.4), (-16.4, rig.lean, 15.6, 0.2))
    with rig.piece((0, 0, 10)):
        rig.limb(coat, (-6.4, 0, 10, 3.5), (3.6, 0, 10.6, 4.3))
    crown: Solid = (11, 0, 17) if striking else (8.6, 0, 19.4)
    with rig.piece((7, 0, 14)):
        for forward, across in (3.4, 2.4), (6, 1.6), (7.6, -1):
            rig.limb(tone(TEXT, -0.12), (forward, across, 12, 2), (forward - 0.6, across * 1.3, 7.4, 0.2))
        rig.limb(TEXT, (5.6, 0, 12.6, 3.8), (*crown, 2.6))
        rig.band(GOLD if rig.model.leader else "cloth", (6.4, 14.6, 3.6, 3.6), 1.4)
        tilt = {"side": 0, "front": 24, "back": -24}[rig.model.view]
        rig.card((BEAKS[striking], *EAGLE), crown, 1.05, tilt)
    spread(rig, feathered("#8a5c36"), (0.6, 2.4, 13), 0.95)


def _harpy(rig: Rig) -> None:
    plumage, kick = ("#9c88a4", "#a88c74", "#8c90a8")[rig.model.variant], 5 if rig.model.striking else 0
    rig.paints |= {"skin": "#e4c8a8", "hair": ("#3e3244", "#8a3a2c", "#c8c4c8")[rig.model.variant]}
    for side in (-1, 1):
        x, y, z = kick + side * 0.8, side * 2.4, 1.6 + kick * 0.6
        with rig.piece((0, side * 0.4, 2)):
            rig.limb(plumage, (-1.6, side, 8, 1.4), (-7, side * 2.6, 4 + side, 0.9))
            rig.limb(TALON, (x * 0.4 - 1, y, 5, 0.6), (x, y, z, 0.6))
            for toe in (-1, 0, 1):
                rig.limb(TALON, (x, y, z, 0.6), (x + 1 + toe * 1.6, y + toe * 1.4, z - 1.6, 0.15))
            rig.limb(plumage, (0, y * 0.6, 8, 2), (x * 0.4 - 1, y, 5, 0.9))
    with rig.piece((0, 0, 10)):
        rig.trunk(plumage, (0.4, 11, 2, 2.3), (-0.4, 8, 2.6, 3))
        rig.trunk("cloth", (1.2, 13.6, 2.2, 2.8), (0.4, 10.6, 2, 2.3))
    head(rig, "harpy", "bare", (2.4, 0, 17.2), 3.2)
    spread(rig, feathered(plumage), (-1.6, 2, 12.6), 0.66)


def _bough(rig: Rig, bark: str, leaf: str, side: int) -> None:
    raised = rig.model.striking and side < 0
    x, y, z = (12, side * 13, 38) if raised else (side * -9 + 3, side * 14, 17 + rig.lean * side)
    elbow = x * 0.6, side * 11, 29 if raised else 24
    with rig.piece((1, side * 6, 22)):
        for spray in (-1, 0, 1):
            tip = x + 1 + spray * 3.4, y + spray * 3, z + (6 if raised else -6) * (1 - abs(spray) * 0.25)
            rig.limb(bark, (x, y, z, 1.2), (*tip, 0.3))
        rig.limb(bark, (-2, side * 5, 28, 2.6), (*elbow, 2), (x, y, z, 1.6))
        rig.ball(leaf, (elbow[0] - 1, elbow[1] + side, elbow[2] + 2.4, 2))


def _treant(rig: Rig) -> None:
    bark, leaf = "#86644a", ("#5c9444", "#4c8848", "#a89c3c")[rig.model.variant]
    for side in (-1, 1):
        x, y = side * (-4.4 if rig.model.striking else 3) * rig.turn, side * 4.6
        with rig.piece((0, side, 0)):
            for root in (-1, 0, 1):
                rig.limb(tone(bark, -0.15), (x, y, 3, 1.8), (x + 1 + root * 5, y + root * 3 + side, 0, 0.4))
            rig.limb(bark, (0, side * 2.6, 14, 3.4), (x, y, 3.4, 2.6))
        _bough(rig, bark, leaf, side)
    with rig.piece((0, 0, 20)):
        rig.trunk(bark, (0.6, 38, 5.4, 6), (0, 13, 5, 5.8))
        for x in (-3.6, -1, 2.6):
            rig.card((painted(rod(tone(bark, -0.35), f"{x},-14 {x + 0.7},-7 {x - 0.3},0 {x},5", 0.5)),), (0, 0, 20))
        rig.trunk("cloth", (0, 17.4, 5.6, 6.4), (0, 13.6, 5.8, 6.6))
        rig.band(GOLD if rig.model.leader else "light", (0, 13.6, 5.8, 6.6), 0.9)
        rig.card((cut("cloth", "-2.4,0 2.4,0 2.8,8 0,6 -2.8,8"),), (0, 0, 11.6))
        if not rig.back:
            roar = (painted(disc(MAW, 0, 4.8, 1.8)),) if rig.model.striking else ()
            rig.card(KNOTHOLES + roar, (0.6, 0, 31), narrow=1 - 0.2 * rig.turn, shift=2 * rig.turn)
    for x, y, z, radius in FOLIAGE:
        with rig.piece((x * 0.2, y * 0.2, 36)):
            rig.ball(tone(leaf, (z - 44) * 0.03), (x, y, z - 1, radius))
            for u, v in (-0.5, 0.4), (0.3, 0.6), (0.1, -0.2):
                rig.card((painted(disc(tone(leaf, 0.3), u * radius, -v * radius, 1.4, 0.9)),), (x, y, z - 1))
            rig.card((disc("light", 1.6, 2.4, 1), painted(disc(BONE, 1.6, 2.4, 0.35))), (x, y, z - 1))


WILDLINGS: dict[str, Callable[[Rig], None]] = {
    "wolf": partial(_wolf, ("#a09aa0", "#8c8794", "#a89884"), 0.86, 0, "#ffd83c"),
    "dire-wolf": partial(_wolf, ("#d8d8dc", "#c0c4cc", "#d0c8bc"), 1.2, 4.6, "#e89a1c"),
    "worg": partial(_wolf, ("#605868", "#58505e", "#6a5850"), 1.08, 7.4, "#ff5a3c"),
    "horse": _warhorse,
    "griffon": _griffon,
    "harpy": _harpy,
    "treant": _treant,
}
