"""All that goes on two legs, from a goblin to a giant."""

from typing import NamedTuple

from game.client.art.geometry import Solid
from game.client.art.palette import BONE, GOLD, INK, STEEL, TEXT, WOOD, tone
from game.client.art.sculpts.arms import SHIELDS, WEAPONS
from game.client.art.sculpts.heads import SOOT, head
from game.client.art.sculpts.mounts import PONIES, horse_body
from game.client.art.sculpts.rig import Hoop, Rig
from game.files.rosters import Figure

HOSE, LEATHER = "#5a4a42", "#4a3628"
BROWNS, BEARDS = ("#6d4c2e", "#b8803c", "#3e3230"), ("#c8742c", "#e8e2d2", "#8a5630")


class Build(NamedTuple):
    skin: str
    hip: float
    shoulder: float
    girth: float
    head: float
    stoop: float = 0
    limb: float = 1.2
    size: float = 1
    hair: tuple[str, ...] = BROWNS
    armour: str = STEEL
    tail: float = 0  # its thickness at the root


BUILDS = {
    "human": Build("#ebbf94", 6, 13.5, 3.7, 3.6),
    "elf": Build("#f3d6b2", 7.5, 15.2, 3.1, 3.3, limb=1, hair=("#f2dc92", "#d8903c", "#e8c070")),
    "dwarf": Build("#e6ad86", 3.2, 9.6, 5, 3.8, limb=1.5, hair=BEARDS),
    "orc": Build("#a9c25c", 5.5, 13, 4.7, 3.8, 1.8, 1.5),
    "goblin": Build("#d2cf58", 4, 9, 2.8, 3.5, 1.2, 0.9),
    "skeleton": Build(BONE, 7, 14, 2.9, 3.4, 0.4, 0.6),
    "lich": Build("#dfe4cc", 7.5, 15.5, 3.3, 3.4, 0.6, 0.8),
    "zombie": Build("#a4b8a8", 6, 12.6, 3.4, 3.5, 2.2, 1.05),
    "troll": Build("#8fa3a0", 6, 15, 5.2, 3.1, 4, 1.7, 1.4),
    "ogre": Build("#d8a860", 5, 14.5, 5.4, 3.1, 1, 1.9, 1.45, ("#3e3230",) * 3),
    "giant": Build("#e4b08c", 8, 16, 4.1, 2.9, 0.8, 1.55, 2.05, ("#8a4a26", "#5a4030", "#a8a094")),
    "fire-giant": Build("#86727a", 7, 15.4, 4.9, 2.9, 0.6, 1.6, 2.05, armour=SOOT),
    "frost-giant": Build("#9cc8e4", 8.4, 16.6, 4.1, 2.9, 0.4, 1.5, 2.05, ("#f4f8fc", "#e8e0b8", "#d8e4f0")),
    "hobgoblin": Build("#e07c44", 6.6, 14.2, 3.9, 3.5),
    "bugbear": Build("#c89c58", 5.6, 14, 4.8, 3.4, 2.6, 1.6, 1.06, ("#7a4c2c", "#68442c", "#8a5c34")),
    "kobold": Build("#d08c48", 3.6, 8.2, 2.5, 3.1, 1, 0.8, tail=1.3),
    "gnoll": Build("#d0b070", 7.4, 15, 3.7, 3.4, 3.2, 1.15, hair=("#8a4428", "#5a3c2c", "#74482c")),
    "lizardfolk": Build("#4ca078", 6.4, 14, 3.8, 3.2, 1.8, 1.35, tail=2.3),
    "ghoul": Build("#c4b4d0", 6.4, 13, 3.1, 3.2, 4.4, 0.9),
    "minotaur": Build("#8a5838", 7, 15.6, 5, 3.3, 2, 1.8, 1.4, ("#3e3230",) * 3),
    "centaur": Build("#dca878", 6, 15.4, 3.5, 3.4, size=1.08),
}


def _legs(rig: Rig, build: Build, dress: str, astride: bool) -> None:
    paint = {"plate": build.armour, "bones": "skin", "hide": "skin", "fur": "skin", "rags": "skin"}.get(dress, HOSE)
    boot, thick, hip = "skin" if paint == "skin" else LEATHER, build.limb, build.hip
    for side in (-1, 1):
        if astride:
            rig.limb(paint, (0, side * 3, hip, thick), (2, side * 5, hip - 2, thick), (1.4, side * 5, hip - 6, thick))
            continue
        across, stride = side * build.girth * 0.5, side * (-3.2 if rig.model.striking else 1.8 + rig.lean * 0.4)
        stride *= 0.4 + 0.6 * rig.turn
        with rig.piece((0, across * 0.2, 0)):
            rig.limb(paint, (0, across, hip, thick * 1.1), (stride, across * 1.1, 1.4, thick * 0.9))
            rig.limb(boot, (stride, across * 1.1, 1, thick), (stride + 1.3, across * 1.2, 0.8, thick * 0.85))


def _ragged_hem(rig: Rig, build: Build, paint: str) -> None:
    (x, y), girth, hip = (rig.turn, -1 if rig.back else 1), build.girth, build.hip
    for step in (-0.7, 0, 0.7):
        forward, across = step * girth * 0.85 * x, step * girth * (1 - x) * y
        rig.limb(paint, (forward, across, hip, girth * 0.36), (forward * 1.2, across * 1.2, hip - 3.4 + step, 0.2))


def _body(rig: Rig, build: Build, dress: str) -> None:
    girth, hip, deep = build.girth, build.hip, build.girth * 0.86
    chest: Hoop = build.stoop * 0.6, build.shoulder - 0.8, deep * 0.9, girth * 0.95
    waist: Hoop = 0, hip + 2.2, deep, girth
    hem: Hoop = 0, hip - 0.2, deep + 0.5, girth + 0.4
    if dress in ("robe", "vestment"):
        skirt: Hoop = -0.4, 1.4, deep + 2.2, girth + 1.8
        rig.trunk("cloth" if dress == "robe" else TEXT, chest, skirt)
        rig.band(GOLD if dress == "robe" else "cloth", skirt, 1.1)
        if dress == "vestment":
            rig.trunk("cloth", chest, (0, hip + 0.6, deep + 1.4, girth + 1.2))
        rig.band(GOLD, waist, 0.9)
    elif dress == "bones":
        rig.trunk("skin", chest, (0, hip + 2, deep * 0.6, girth * 0.6))
        for drop in (1.2, 2.9):
            rig.band(INK, (chest[0], chest[1] - drop, deep * 0.8, girth * 0.8), 0.6)
        _ragged_hem(rig, build, "cloth")
        rig.trunk("cloth", (0, hip + 1.2, deep, girth), (0, hip - 0.6, deep + 0.4, girth + 0.4))
    elif dress == "hide":
        _ragged_hem(rig, build, "cloth")
        rig.trunk("cloth", waist, hem)
        belly: Hoop = 0.6, hip + 5, deep + 0.5, girth + 0.2
        rig.trunk("skin", chest, belly, (0, hip + 3, deep * 0.9, girth * 0.9))
        sash = (chest[0] - 2, -girth * 0.7, build.shoulder + 0.4), (2.4, girth * 0.8, hip + 2.6)
        rig.cord("cloth", 2.2, *sash, raised=False)
    else:
        if dress in ("rags", "fur"):
            _ragged_hem(rig, build, "cloth")
        if dress == "plate":
            rig.trunk(
                "#9aa2ae" if build.armour == STEEL else build.armour, waist, (0, hip - 1.4, deep + 0.6, girth + 0.5)
            )
        rig.trunk("cloth", chest, hem)
        if dress == "rags":
            rig.ball("skin", (0.6, 0.8, hip + 3, 1.3), raised=False)
        else:
            rig.band(GOLD if dress == "plate" else LEATHER, waist, 1)
        if dress == "jerkin":
            rig.trunk(SOOT, (*chest[:2], deep * 0.95, girth), (0, hip + 3, deep + 0.1, girth + 0.1))
        if dress == "fur":
            rig.trunk("#a08468", (chest[0], build.shoulder, deep * 0.7, girth * 0.8), (*chest[:2], deep, girth + 0.6))


def _arm(rig: Rig, build: Build, dress: str, side: int, hand: Solid) -> None:
    sleeve = {"plate": build.armour, "tunic": "light", "jerkin": "cloth", "robe": "cloth", "vestment": TEXT}.get(
        dress, "skin"
    )
    forward, across, up = build.stoop * 0.6, side * build.girth, build.shoulder - 1.2
    elbow = (forward + hand[0]) / 2 - 0.6, (across + hand[1]) / 2 + side * 0.8, (up + hand[2]) / 2 - 1.1
    cuff = build.limb * (1.5 if dress in ("robe", "vestment") else 0.85)
    rig.limb(sleeve, (forward, across, up, build.limb * 1.15), (*elbow, build.limb), (*hand, cuff))
    if dress == "plate":
        rig.ball(build.armour, (forward, across * 1.05, up + 0.5, build.limb + 0.9))


def _fist(rig: Rig, build: Build, at: Solid) -> None:
    rig.ball("skin", (at[0], at[1], at[2], build.limb * 0.5 + 0.5))


def _arms(rig: Rig, build: Build, kind: Figure) -> None:
    weapon, striking, girth = WEAPONS[kind.arms], rig.model.striking, build.girth
    (forward, across, up), way = weapon.grip.striking if striking else weapon.grip.resting
    hand: Solid = forward + build.stoop * 0.6, across - girth, up + build.shoulder + rig.lean * 0.4
    way = way[0] + rig.lean * 0.05, way[1] - rig.lean * 0.04, way[2] + rig.lean * 0.05
    _arm(rig, build, kind.dress, -1, hand)
    with rig.piece((hand[0] + 0.5, hand[1] + (girth if weapon.grip.both_hands else 0), hand[2] + 1)):
        rig.aimed((striking and weapon.in_use) or weapon.card, hand, way)
        _fist(rig, build, hand)
    other: Solid
    second = WEAPONS.get(kind.arms if kind.arms in ("claws", "talons") else kind.shield)
    if kind.shield in WEAPONS:
        other, way = (-3.4 * rig.turn, girth + 3, build.shoulder - (1 if striking else 4)), (-0.5, 0.4, 1)
    elif kind.shield != "none":
        other = 2.6, girth + 0.4, build.shoulder - 4.4
    elif weapon.grip.both_hands:
        other = 3, girth * 0.3, build.shoulder - (1.2 if striking else 3.6)
    elif second:
        other = hand[0] - 0.6, girth + 1.4, hand[2] - 1
    else:
        other = (5, girth + 2, build.shoulder) if striking else (1.6, girth + 1.6, build.shoulder - 6.4)
    _arm(rig, build, kind.dress, 1, other)
    with rig.piece((other[0] + 1, other[1] + 1.5, other[2] + 2)):
        _fist(rig, build, other)
        if second:
            rig.aimed(second.card, other, way)
        shield = () if second else SHIELDS[kind.shield]
        if shield and rig.back:
            shield = (shield[0]._replace(paint="dark"),)
        rig.card(shield, other, narrow=1 - 0.12 * rig.turn)


def _cloak(rig: Rig, build: Build, paint: str, astride: bool) -> None:
    top, low, wide = build.shoulder, build.hip + 1 if astride else 3.2, build.girth
    trail = -wide - (4 if astride or rig.model.striking else 2) * rig.turn
    hem: Hoop = trail, low, 3, wide + 2
    with rig.piece((-2.2, -2.2, build.hip + 3)):
        rig.trunk(paint, (-1.4, top - 0.4, 2, wide * 0.95), hem)
        rig.band("cloth" if paint == GOLD else GOLD, hem, 0.9)


def _quiver(rig: Rig, build: Build, paint: str) -> None:
    behind, top = -build.girth - 0.4, build.shoulder
    with rig.piece((behind, 0, top - 3)):
        rig.limb(TEXT, (behind - 1, 2.6, top, 0.7), (behind - 2, 4.2, top + 3, 1.1))
        rig.limb(paint, (behind + 0.6, -1, top - 6, 1.1), (behind - 1, 2.6, top, 1.3))


def _tail(rig: Rig, build: Build) -> None:
    thick, hip, swish = build.tail, build.hip, 3 - 2 * rig.turn + rig.lean * 0.4
    root, bend = (-2, 0, hip, thick), (-3 - thick * 1.6, swish, hip * 0.4, thick * 0.75)
    with rig.piece((-5, 0, hip)):
        rig.limb(
            "skin",
            root,
            bend,
            (-5 - thick * 2.4, swish * 2.4, 2, thick * 0.45),
            (-7 - thick * 2.6, swish * 3.4, 5, 0.2),
        )


def person(rig: Rig, kind: Figure, saddle: float | None = None) -> None:
    build, astride = BUILDS[kind.kin], saddle is not None
    rig.paints |= {"skin": tone(build.skin, 0.06 * rig.lean), "hair": build.hair[rig.model.variant]}
    origin: Solid = (0, 0, 0) if saddle is None else (-1, 0, saddle - build.hip)
    if kind.kin == "centaur":
        horse_body(rig, PONIES[rig.model.variant])
        origin, astride = (5.4, 0, 13.6 - build.hip), True
    with rig.placed(origin, build.size):
        if kind.dress not in ("robe", "vestment") and kind.kin != "centaur":
            _legs(rig, build, kind.dress, astride)
        if build.tail:
            _tail(rig, build)
        with rig.piece((0, 0, build.hip + 3)):
            _body(rig, build, kind.dress)
        if rig.model.leader or kind.cloak:
            _cloak(rig, build, "cloth" if rig.back else GOLD if rig.model.leader else "dark", astride)
        if kind.arms in ("bow", "longbow", "javelin"):
            _quiver(rig, build, WOOD)
        _arms(rig, build, kind)
        neck = build.shoulder + build.head * 0.95 - build.stoop * 0.3
        head(rig, kind.kin, kind.hat, (build.stoop + 0.3, 0, neck), build.head)
