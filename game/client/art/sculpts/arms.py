"""Weapons, drawn along x from the hand that holds them, and shields."""

from typing import NamedTuple

from game.client.art.geometry import Solid
from game.client.art.palette import BONE, BRIGHT, GOLD, SHAFT, STEEL, TEXT, WOOD
from game.client.art.sculpts.heads import BLACK_IRON, FLAME, SOUL
from game.client.art.sculpts.shapes import CIRCLE, Card, Shape, cut, disc, painted, pair, rod, soft, twin

YEW, ROCK = "#e0b877", "#b4ae9c"


class Pose(NamedTuple):
    hand: Solid  # from the weapon shoulder
    way: Solid


class Grip(NamedTuple):
    resting: Pose
    striking: Pose
    both_hands: bool = False


class Weapon(NamedTuple):
    grip: Grip
    card: Card
    in_use: Card = ()  # if it looks different while striking


THRUST = Grip(Pose((4.6, -1.8, -3), (0.14, -0.05, 1)), Pose((5, -0.8, -2), (1, -0.05, 0.08)))
COUCH = Grip(Pose((4.6, -2, -3), (0.3, -0.12, 1)), Pose((5, -1.6, -2.4), (1, -0.1, 0.06)))
SWING = Grip(Pose((5.4, -2.2, -2), (0.25, -0.2, 1)), Pose((6.6, -0.8, -1.4), (1, -0.15, 0.1)))
HURL = Grip(Pose((4.6, -2.2, -2.4), (0.6, -0.35, 1)), Pose((-2, -2.2, 5.4), (1, -0.1, 0.15)))
LOB = Grip(Pose((4, -2, -4), (0.25, -0.2, 1)), Pose((-2, -1, 6.4), (0, 0, 1)))
WHIRL = Grip(Pose((5, -3, 1.6), (0.4, -0.4, 1)), Pose((2, -2.6, 6), (0, 0, 1)))
DRAW = Grip(Pose((6.4, -2.4, -2), (1, -1.2, -0.1)), Pose((8, 0.6, 0), (1, -0.1, 0.15)), True)
LEVEL = Grip(Pose((5, 0, -2.6), (0.8, -0.6, 0.8)), Pose((5.4, 1.4, -0.4), (1, -0.08, 0.04)), True)
INVOKE = Grip(Pose((5.6, -2.6, -3), (0.05, -0.05, 1)), Pose((6.4, -2.8, 1.6), (0.45, -0.25, 1)))
GROPE = Grip(Pose((7.4, -1.6, -0.6), (1, 0, -0.5)), Pose((7, -2.4, 4), (1, 0, 0.6)))


def _head(at: float, length: float = 5) -> Shape:
    return cut(BRIGHT, f"{at - 1},0 {at},-1.3 {at + length},0 {at},1.3")


def _sword(length: float, half: float) -> Card:
    blade = cut(BRIGHT, f"1,{-half} {length - 2},{-half} {length},0 {length - 2},{half} 1,{half}")
    return rod(WOOD, "-2,0 1,0", 1.1), blade, rod(GOLD, f"1.4,{-half - 1.4} 1.4,{half + 1.4}", 1)


def _spiked_ball(x: float, y: float, radius: float) -> Card:
    reaches = (radius * (0.8 if index % 2 else 1.8) for index in range(len(CIRCLE)))
    spikes = tuple((x + u * reach, y + v * reach) for (u, v), reach in zip(CIRCLE, reaches, strict=True))
    return Shape(STEEL, spikes), disc(BLACK_IRON, x, y, radius)


def _bow(half: float, paint: str) -> Weapon:
    stave = soft(rod(paint, f"-4,{-half} -.4,{-half * 0.55} .6,0 -.4,{half * 0.55} -4,{half}", 1.2))
    slack, drawn = (painted(rod(TEXT, f"-4,{-half} {nock},0 -4,{half}", 0.45)) for nock in (-4, -9))
    return Weapon(DRAW, (slack, stave), (drawn, stave, rod(TEXT, "-9,0 4,0", 0.6), _head(4, 3)))


def _staff(top: Card, light: str, at: float = 16.5) -> Weapon:
    shaft = rod(SHAFT, "-9,0 14,0", 1.2)
    rays = "7,0 1.3,1.3 0,7 -1.3,1.3 -7,0 -1.3,-1.3 0,-7 1.3,-1.3"
    flare = painted(cut(light, rays))
    flare = flare._replace(points=tuple((x + at, y) for x, y in flare.points))
    return Weapon(INVOKE, (shaft, *top), (shaft, flare, *top, painted(disc("#ffffff", at, 0, 1.2))))


CROSSBOW = (
    painted(rod(TEXT, "4,-5.4 .6,0 4,5.4", 0.5)),
    rod("#b07c44", "-4,0 8,0", 1.9),
    soft(rod(STEEL, "4,-5.6 6.6,-3 7.2,0 6.6,3 4,5.6", 1.3)),
)
SLING_STONE = rod(YEW, "0,0 7,0", 0.6), disc(ROCK, 7.6, 0, 1.7)
WEAPONS = {
    "spear": Weapon(THRUST, (rod(SHAFT, "-9,0 18,0", 1), _head(18))),
    "glaive": Weapon(THRUST, (rod(TEXT, "-10,0 16,0", 0.9), cut(BRIGHT, "15,0 18,-1.9 25,0 18,1.9"))),
    "halberd": Weapon(
        THRUST,
        (rod(SHAFT, "-6,0 17,0", 1.2), cut(STEEL, "13,-2.6 15,0 17,4.6 13.4,5.4 10,4.4 12,0"), _head(17, 4)),
    ),
    "javelin": Weapon(HURL, (rod(SHAFT, "-7,0 9,0", 0.9), _head(9, 4))),
    "lance": Weapon(
        COUCH,
        (cut("light", "21,0 19.6,-7 18,-4.4 16,-7 16,0"), cut(TEXT, "-5,0 1,-1.4 26,0 1,1.4"), _head(23, 4)),
    ),
    "blade": Weapon(SWING, _sword(12, 0.9)),
    "greatsword": Weapon(SWING, _sword(17, 1.3)),
    "scimitar": Weapon(SWING, (rod(WOOD, "-2,0 2,0", 1.2), cut(STEEL, "1.4,-.8 8,-.6 13.6,-2.6 11,2.6 6,2.4 1.4,.8"))),
    "axe": Weapon(SWING, (rod(WOOD, "-2,0 11,0", 1.3), cut(STEEL, "10,0 12.4,3.6 9,4.8 5.6,3.6 7.6,0"))),
    "great-axe": Weapon(
        SWING,
        (rod(WOOD, "-4,0 16,0", 1.5), cut(STEEL, "13,0 16.4,4 12,5.6 7.6,4 11,0 7.6,-4 12,-5.6 16.4,-4")),
    ),
    "club": Weapon(SWING, (soft(cut(WOOD, "-3,-.8 8,-1.6 13,-2.4 14,1.4 8,2 -3,.8")),)),
    "spiked-club": Weapon(
        SWING,
        (
            cut(STEEL, "7,0 7,-4 9,-1 11.4,-4.2 11.4,-1 15,0 11.4,1 11.4,4.2 9,1 7,4"),
            soft(cut(WOOD, "-3,-.8 7,-1.8 12.6,-2.4 12.6,2.4 7,1.8 -3,.8")),
        ),
    ),
    "pitchfork": Weapon(
        THRUST,
        (
            rod(SHAFT, "-9,0 14,0", 1),
            rod(STEEL, "18,-2.4 13,-2.2 12,0 13,2.2 18,2.4", 0.8),
            rod(STEEL, "12,0 18,0", 0.8),
        ),
    ),
    "harpoon": Weapon(
        THRUST, (rod(SHAFT, "-9,0 14,0", 1), cut(BONE, "11,-2.6 15,-1 14,-2.6 21,0 14,2.6 15,1 11,2.6 13,0"))
    ),
    "pick": Weapon(SWING, (rod(WOOD, "-2,0 9,0", 1), cut(STEEL, "6.4,-5 9,-2.4 9.8,0 9,2.4 6.4,5 7.6,0"))),
    "dagger": Weapon(SWING, _sword(8, 0.8)),
    "cleaver": Weapon(SWING, (rod(WOOD, "-2,0 2,0", 1.1), cut(STEEL, "1.6,-.8 9,-1 10,3 7,2 6,3 4.4,1.8 2,2.2"))),
    "mace": Weapon(SWING, (rod(WOOD, "-2,0 9,0", 1.2), cut(GOLD, "7,0 8,-2.8 11,-2.4 13,0 11,2.4 8,2.8"))),
    "morningstar": Weapon(SWING, (rod(WOOD, "-3,0 10,0", 1.4), *_spiked_ball(11.4, 0, 2.5))),
    "flail": Weapon(
        SWING,
        (rod(WOOD, "-2,0 9,0", 1.2), soft(rod(STEEL, "9,0 12,2 9,5", 0.6)), *_spiked_ball(7.4, 5.4, 1.6)),
        (rod(WOOD, "-2,0 8,0", 1.2), rod(STEEL, "8,0 12,-1", 0.6), *_spiked_ball(13.6, -1.2, 1.6)),
    ),
    "ice-axe": Weapon(
        SWING, (rod(BONE, "-3,0 11,0", 1.1), cut("#c8f0ff", "10,-3.4 10.4,0 13.6,4 10,5.8 4.6,5 7.6,2.4 8,0"))
    ),
    "burning-sword": Weapon(
        SWING,
        (
            cut(FLAME, "2,-1.4 6,-3 6,-1.8 10,-3.2 9.6,-1.6 15.6,0 11,1.8 11.6,3 7,1.8 7,3 2,1.4"),
            *(shape._replace(paint="#ffd860") if shape.paint == BRIGHT else shape for shape in _sword(12.6, 1)),
        ),
    ),
    "talons": Weapon(
        GROPE, tuple(cut(BONE, f"0,{y - 0.6} 3,{y * 2 - 0.8} 5.4,{y * 2 + 1} 0,{y + 0.6}") for y in (-1, 0, 1))
    ),
    "boulder": Weapon(LOB, (cut(ROCK, "-.6,-2.4 2,-3.6 5,-2 5.6,1.2 3,3.4 0,2.6"),)),
    "bow": _bow(8.5, YEW),
    "longbow": _bow(13, "#f6ecd0"),
    "crossbow": Weapon(LEVEL, CROSSBOW, (*CROSSBOW, rod(TEXT, "6,0 11,0", 0.6), _head(11, 3))),
    "sling": Weapon(WHIRL, SLING_STONE, (painted(disc(TEXT, 5, 0, 2.4, 7)._replace(width=0.6)), *SLING_STONE)),
    "claws": Weapon(GROPE, (cut("skin", "0,-1.2 3.2,-1.6 1.6,-.4 3.6,0 1.6,.5 3,1.7 0,1.2"),)),
    "staff": _staff((disc("#ffd98a", 15.5, 0, 2.2),), "#fff2b8", 15.5),
    "bough": _staff((cut("#8fd060", "13,0 15,-3.4 16.4,-1 20,0 16.4,1 15,3.4"),), "#e0ffb0"),
    "sun-staff": _staff(
        (cut(GOLD, "12,0 15,-1.4 16.5,-4.6 18,-1.4 21,0 18,1.4 16.5,4.6 15,1.4"), disc(GOLD, 16.5, 0, 2.4)), "#fffbe0"
    ),
    "crystal-staff": _staff(
        (soft(rod(SHAFT, "18,-3 14.6,-3 13.4,0 14.6,3 18,3", 1)), cut("#9fe8ff", "14,0 17,-2 21.6,0 17,2")), "#d8f6ff"
    ),
    "skull-staff": _staff((disc(BONE, 15.5, 0, 2.4), *(painted(disc("#2a2836", 15.4, y, 0.7)) for y in (-1, 1))), SOUL),
    "scythe": _staff((cut("#b6f5d0", "16.6,-1.4 17.4,4 15,9 11,11.6 13.6,6 13.6,-1"),), SOUL, 15),
    "wand": Weapon(
        INVOKE,
        (rod(SHAFT, "-1,0 6,0", 0.9), disc("#ffb0f0", 7, 0, 1.6)),
        (rod(SHAFT, "-1,0 6,0", 0.9), painted(cut("#ffd8f8", "2,0 7,-1 8,-6 9,-1 14,0 9,1 8,6 7,1"))),
    ),
}

CHEVRON = painted(rod(TEXT, "-1.9,1 0,-1.5 1.9,1", 1.1))
SHIELDS: dict[str, Card] = {  # the first shape alone is the back of it
    "none": (),
    "kite": (twin("cloth", "3.2,-4 3.2,.4 2.2,3.4 0,5.4"), CHEVRON),
    "tower": (
        twin(STEEL, "0,-5.8 4,-5 4,5.6 0,6.4"),
        painted(twin("cloth", "0,-5 3.2,-4.4 3.2,5 0,5.6")),
        painted(rod(TEXT, "0,-3.4 0,4", 1.1)),
        painted(rod(TEXT, "-2,-1 2,-1", 1.1)),
    ),
    "buckler": (disc("light", 0, 0, 2.6), disc(STEEL, 0, 0, 1)),
    "round": (disc("dark", 0, 0.4, 3.6), painted(disc(BONE, 0, 0.4, 1.2))),
    "rimmed": (disc(GOLD, 0, 1.4, 3.7), painted(disc("cloth", 0, 1.4, 2.8)), disc(GOLD, 0, 1.4, 0.9)),
    "slab": (twin(GOLD, "2.4,-2.6 3.8,-1 3.8,4.2 2.4,5.6"), painted(twin("cloth", "2,-1.8 3,-.7 3,3.9 2,4.8"))),
    "leaf": (soft(twin(GOLD, "0,-7 3.8,-1 0,7.4")), painted(soft(twin("cloth", "0,-5.4 2.8,-1 0,5.8")))),
    "jagged": (
        twin(BLACK_IRON, "0,-3 3.8,-5 3.2,0 4,3 0,5.4"),
        painted(twin("cloth", "0,-2 2.8,-3.4 2.4,0 2.9,2.5 0,4.2")),
        *pair(painted(cut(BONE, ".2,-.6 1,2.2 1.8,-1"))),
    ),
    "shell": (
        twin("#8a7a44", "2,-4 4,-1.6 4,2.4 2,4.8"),
        painted(twin("cloth", "1.3,-2.6 2.8,-1 2.8,1.8 1.3,3.4")),
    ),
    "sun": (
        twin(TEXT, "0,-4.6 3.6,-3.6 3.2,2 0,5.4"),
        painted(disc("cloth", 0, 0, 2.5)),
        painted(disc(GOLD, 0, 0, 1.3)),
    ),
    "hoplon": (disc(STEEL, 0, 0.6, 4.8), painted(disc("cloth", 0, 0.6, 4)), CHEVRON),
    "book": (twin(GOLD, "0,-1.4 3.6,-2.2 3.6,2 0,2.8"), painted(twin(TEXT, "0,-.9 2.9,-1.6 2.9,1.3 0,2"))),
}
