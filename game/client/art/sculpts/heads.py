"""Faces and headgear, drawn for a head of radius 3.6 about the origin."""

from typing import NamedTuple

from game.client.art.geometry import Solid
from game.client.art.palette import BONE, GOLD, INK, STEEL, TEXT, WOOD
from game.client.art.sculpts.rig import Rig
from game.client.art.sculpts.shapes import Card, cut, disc, painted, pair, rod, soft, twin

RADIUS = 3.6
BLACK_IRON, SOUL, MAW = "#6c6f7c", "#7dffc0", "#a03a40"
PELT, STRAW, SOOT, FLAME = "#7a5638", "#e4c878", "#45404e", "#f0701e"


class Look(NamedTuple):
    behind: Card = ()  # hides the head when seen from the back
    over: Card = ()
    face: Card = ()  # slides round as the head turns
    profile: Card = ()  # for a snout: takes the place of the face in side view


EYES = pair(painted(disc(INK, 1.25, 0.5, 0.52, 0.68)))
GLARE = (*pair(painted(cut(INK, ".4,.3 2.2,-.5 2,1 .8,1.1"))), painted(rod("#3a2430", "-1.3,2.4 1.3,2.4", 0.7)))
TUSKS = pair(painted(cut("#fffbe8", ".9,2.9 1.9,1 2,2.9")))
BEARD = soft(twin("hair", "0,1.9 3.4,.8 3.4,5 .8,9"))
SKULL = (
    twin("skin", "1.9,1.8 1.6,4.4"),
    *pair(painted(disc(INK, 1.3, 0.4, 1, 1.1))),
    *pair(painted(rod(INK, ".6,3 .6,4.2", 0.4))),
)
POINTED_EARS = pair(cut("skin", "2.8,-.6 6,-2.2 3,1.8"))
SLIT_EYES = (*pair(painted(disc("#ffe45c", 1.8, -0.6, 0.95))), *pair(painted(disc(INK, 1.8, -0.6, 0.35, 0.8))))


def _snouted(behind: Card, over: Card, muzzle: str, length: float, nose: str = "") -> Look:
    """A beast's head. One with no nose has nostrils."""
    tip = (disc(nose, 0, 1.7, 1.2, 0.8),) if nose else pair(painted(disc(INK, 0.8, 2, 0.35)))
    grin = painted(rod(INK, "-1.7,3.2 0,3.7 1.7,3.2", 0.5)), *pair(painted(cut("#fffbe8", ".7,3.4 1.2,4.8 1.7,3.2")))
    profile = (
        soft(cut(muzzle, f"0,-2 4,-1.2 {length},-.6 {length + 0.4},2.4 {length - 1},3.6 0,4")),
        painted(rod(INK, f"1.6,1.7 {length - 0.4},2", 0.5)),
        painted(
            cut("#fffbe8", f"{length - 4},1.9 {length - 3.4},3.2 {length - 2.8},2 {length - 2},3.4 {length - 1.4},2")
        ),
        painted(disc(nose or INK, length - 0.8, 0.1, 1 if nose else 0.4)),
        SLIT_EYES[1],
        SLIT_EYES[3],
    )
    return Look(behind, over, (disc(muzzle, 0, 2.4, 2.6, 2.3), *tip, *grin, *SLIT_EYES), profile)


FACES = {
    "human": Look(face=EYES),
    "centaur": Look(POINTED_EARS, face=EYES),
    "elf": Look((soft(twin("hair", "3,-3.4 4.2,0 4.8,5.4 0,3.4")),), pair(cut("skin", "3,0 5.8,-2.2 3.1,1.7")), EYES),
    "dwarf": Look((disc("hair", 0, 1, 4.3, 3.6),), face=(BEARD, *EYES, disc("#e0906c", 0, 1.5, 0.9))),
    "orc": Look(POINTED_EARS, face=(*GLARE, *TUSKS)),
    "goblin": Look(
        pair(cut("skin", "2.6,-1.4 8.2,-2.8 5.6,1 2.8,2")), face=(*GLARE, cut("skin", "-.4,.6 2.2,2 -.5,2"))
    ),
    "skeleton": Look(face=SKULL),
    "lich": Look(face=(*SKULL, *pair(painted(disc(SOUL, 1.3, 0.4, 0.6))))),
    "zombie": Look(
        over=(cut("hair", "-3.8,.6 -3.2,-2.8 0,-4 1.6,-3.2 -.6,-2.4 -1,-1.2 -2.2,-1.8"),),
        face=(
            *pair(painted(disc("#4a3c54", 1.3, 0, 1))),
            painted(disc("#fffbd0", 1.3, 0, 0.6)),
            painted(disc("#5a1f2c", 0.2, 2.5, 1.1, 1)),
        ),
    ),
    "troll": Look(POINTED_EARS, face=(*GLARE, *TUSKS, soft(cut("skin", "-.8,0 1,0 2.6,3.8 -.6,2.4")))),
    "ogre": Look(pair(disc("skin", 3.6, 0.3, 1)), face=(disc("skin", 0, 2.2, 3.2, 2.1), *GLARE, *TUSKS)),
    "giant": Look(face=(soft(twin("hair", "0,2 3.6,.6 3.4,4.4 1.6,4.6 0,6.6")), *EYES, disc("#e0906c", 0, 1.4, 0.9))),
    "fire-giant": Look(
        (twin(FLAME, "0,-9.4 1.6,-5.4 4,-7.6 3.8,-3.8 6,-4.4 4.4,0 3.6,3.4 0,4"),),
        (twin("#ffb635", "0,-6.6 1.2,-4 3,-5 3.2,-1.6 0,-2.2"),),
        (twin(FLAME, "0,2 3.6,.8 3.8,4.6 2.2,4 1.8,6.4 .8,5.6 0,8"), *pair(painted(disc("#ffe45c", 1.3, 0, 0.7, 0.5)))),
    ),
    "frost-giant": Look(
        (soft(twin("hair", "3,-3 4.6,1 4,5 0,4")),),
        face=(twin("hair", "0,1.8 3.6,.8 3.4,6.4 2.2,5 1.6,8.4 .8,7 0,10.4"), *EYES, disc("skin", 0, 1.4, 0.9)),
    ),
    "hobgoblin": Look(POINTED_EARS, face=(*GLARE, painted(disc("#5a6494", 0, 1.2, 0.8)))),
    "bugbear": Look(
        (twin("hair", "0,-5 2,-4 7,-6 5.4,-1.4 4,-.6 6,1.6 4,2.2 4.6,4.6 2,4.2 0,6"),),
        (twin("hair", "0,-4.6 3,-3 3.6,-.6 1.6,-1.8 0,-.6"),),
        (*GLARE, *TUSKS, painted(disc("#5a2c2c", 0, 1.2, 0.9, 0.7))),
    ),
    "ghoul": Look(
        pair(cut("skin", "2.8,-1 5.6,-5.4 4.6,0 3,1.8")),
        face=(
            *pair(painted(cut("#3a2444", ".2,.2 2.6,-1.4 2.4,.9"))),
            *pair(painted(disc("#ff6a4c", 1.6, 0, 0.5))),
            painted(twin("#3a2444", "2.2,1.6 1.2,3.6")),
            *pair(painted(cut("#fffbe8", ".6,1.6 1.2,3 1.8,1.6"))),
            soft(rod("#d8506c", "0,3 1,4.6 .4,6.6", 0.9)),
        ),
    ),
    "harpy": Look(
        (twin("hair", "0,-5 2.4,-6.4 3,-4 6,-3.6 4.4,-1 6,1.6 3.8,2 4,5 0,3.6"),),
        (twin("hair", "0,-4.4 3,-3.2 3.7,-.4 1.8,-2 0,-1"),),
        GLARE,
    ),
    "kobold": _snouted((), pair(cut(BONE, "1,-3 2.6,-7 3,-2.2")), "skin", 7.6),
    "lizardfolk": _snouted(
        (twin("light", "0,-8.4 1.6,-5.4 4.6,-6.8 4.2,-3.6 7,-2.6 4.8,-.6 6,2 3,2.4"),), (), "skin", 8.6
    ),
    "gnoll": _snouted(
        (twin("hair", "0,-7 1.2,-4.4 3,-3 4.6,1 3.6,2 4,4.6 0,5"),),
        (*pair(disc("skin", 3, -4, 1.6, 2.1)), *pair(painted(disc("hair", 3, -3.9, 0.8, 1.2)))),
        "#7a6048",
        8,
        INK,
    ),
    "minotaur": _snouted(
        pair(cut("skin", "3,-1 6.4,.2 3.2,1.4")),
        (*pair(cut(BONE, "2.4,-1.6 7,-2 9.4,-4.6 8.6,-9 7.4,-5.2 5.6,-4 2,-3.6")), disc("hair", 0, -3.2, 2.4, 1.3)),
        "#c8a088",
        6.8,
    ),
}

DOME = "0,-4.7 2.2,-4.1 3.6,-2.5 4,-.7"
NAPE = soft(twin("#9aa2ae", "3.8,-2 4.4,3.8 0,4.2"))
HAIR = soft(twin("hair", "3,-3.6 4.4,0 3.6,3.6 0,3.8"))
BROW_BAND = painted(rod(GOLD, "-3.7,-1.1 3.7,-1.1", 1))
HORNS = pair(cut(BONE, "3,-1.6 6.2,-2.8 7.4,-5.4 6.4,-8.6 5.6,-5.2 2.6,-3.8"))
PLUME = soft(cut(TEXT, ".8,-4 1.4,-9 -3,-10 -8,-6.4 -3,-6.8 -1,-4"))
BUCKET = twin(STEEL, "0,-4.6 3.2,-4.2 4,-2.6 4,3.2 0,4.2")
VISOR = painted(rod(INK, "-2,0 2,0", 1.1)), painted(rod(INK, "0,0 0,2.6", 0.8))
HATS = {
    "bare": Look(),
    "helm": Look((NAPE,), (twin(STEEL, "0,-6.2 2.4,-4.2 3.7,-2.4 4,-.7"),), (painted(rod(STEEL, "0,-1 0,1", 0.9)),)),
    "cap": Look(
        (HAIR,),
        (soft(cut(TEXT, "-1,-3 -3,-7 -7.4,-8 -4.6,-3")), soft(cut("cloth", "-4.6,-.6 -3.4,-4.6 2,-5 5.4,-.8"))),
    ),
    "headband": Look(
        (HAIR,),
        (twin("hair", DOME), rod("light", "-3.7,-1.4 3.7,-1.4", 1.3), cut("light", "-3.6,-1.6 -7,-.4 -6,1.4")),
    ),
    "hood": Look(
        (soft(twin("cloth", "2.6,-4.6 5,-.4 4.6,4.4 0,5")),),
        (cut("cloth", "-4.2,1 -4,-3 -5,-7 0,-5.2 3,-3.8 4.3,.6 2.4,-1.4 0,-2 -2.4,-1.4"),),
    ),
    "kettle": Look((NAPE,), (disc(STEEL, 0, -1.8, 6.2, 1.4), twin(STEEL, "0,-5.6 2.2,-5 3.3,-3.4 3.4,-1.8"))),
    "crested": Look(over=(soft(twin("light", "0,-9 2.4,-8 1.4,-3")), BUCKET), face=VISOR),
    "great-helm": Look(over=(BUCKET,), face=VISOR),
    "plumed": Look(over=(PLUME._replace(paint="light"), BUCKET, painted(rod(GOLD, "-3.6,-2 3.6,-2", 1))), face=VISOR),
    "morion": Look((HAIR,), (PLUME, twin(STEEL, "0,-5.2 2.6,-4.2 3.6,-2 5.8,-2.6 3.8,-.6 0,-1.1"))),
    "coronet": Look((NAPE,), (PLUME, twin(STEEL, DOME), twin(GOLD, "0,-4.4 1.4,-2.6 4.4,-4.6 4,-.8"))),
    "spire": Look(over=(twin(GOLD, "0,-9 1.6,-4.8 3.4,-2.6 3.8,-.4 0,-1.2"),)),
    "winged": Look(
        over=(*pair(cut(TEXT, "3,-1.4 5.4,-4 5.6,-8.6 2.4,-3.6")), twin(GOLD, "0,-7 3.2,-3 3.8,-.4 0,-1.2"))
    ),
    "circlet": Look(over=(twin("hair", "0,-4.3 2.6,-3.6 3.9,-1 3.6,.6 0,-2"), painted(disc("light", 0, -2.2, 0.9)))),
    "antlers": Look(
        over=(*pair(rod(BONE, "2,-3 4,-6 4,-9", 0.9)), *pair(rod(BONE, "4,-6 6.6,-7", 0.8)), twin("dark", DOME))
    ),
    "dome": Look(over=(twin(STEEL, DOME), BROW_BAND)),
    "ram": Look(over=(*HORNS, twin(STEEL, DOME), BROW_BAND)),
    "spiked": Look(over=(twin(STEEL, "0,-8 1,-4"), twin(BLACK_IRON, DOME))),
    "pot": Look(over=(twin(BLACK_IRON, DOME),)),
    "scarf": Look(over=(cut("dark", "-3,-2 -7,-4 -6.4,0"), twin("cloth", DOME))),
    "horned": Look(over=(*HORNS, twin(BLACK_IRON, DOME), BROW_BAND)),
    "war-crown": Look(over=(*HORNS, twin(GOLD, "0,-8 1.2,-4.2 3,-6.4 4,-.8"))),
    "mohawk": Look(over=(cut("light", "-3,-2.4 -5.4,-5.4 -2.4,-5 -2,-8.4 0,-5.6 2.2,-8 2.4,-3 0,-2"),)),
    "feathers": Look(over=(twin(TEXT, "0,-9.4 1.4,-5 4.4,-8 3.4,-4 6.6,-4.6 3.4,-1.6"), twin("dark", DOME))),
    "topknot": Look(over=(soft(cut("hair", "-1.4,-3 -1,-6 -4.6,-5.4 -2,-8 2,-7 1.2,-3")),)),
    "shaggy": Look((HAIR,), (twin("hair", "0,-4.8 1.4,-4 3,-4.6 3.2,-3 4.8,-2 3.6,-.4 2,-1.8 0,-1.2"),)),
    "mitre": Look(
        (HAIR,),
        (twin(TEXT, "0,-10.4 3.8,-5.6 3.5,-1"), painted(rod(GOLD, "0,-9 0,-1.4", 1.2)), BROW_BAND),
    ),
    "pointed": Look(
        (soft(twin("#c8c8cc", "3,-3 4.6,1 3.6,4 0,4")),),
        (
            disc("dark", 0, -2, 7.2, 1.6),
            cut("cloth", "-3.4,-2.2 -1.8,-8 -5,-11.6 .6,-10 3.4,-2.2 0,-1.6"),
            painted(rod(GOLD, "-3,-2.7 0,-2.3 3,-2.7", 1)),
        ),
        (soft(twin(TEXT, "0,2 3,1.2 2.4,6 .4,11")),),
    ),
    "crown": Look(over=(twin(GOLD, "0,-9 1,-4.4 2.6,-8 2.8,-4.2 5,-7 3.7,-1.4"), painted(disc(SOUL, 0, -3, 0.9)))),
    "leather": Look(over=(twin(WOOD, "0,-5.6 2.4,-3.8 3.6,-1.2"),)),
    "straw": Look((HAIR,), (twin(STRAW, "0,-6.2 7,-1.2 0,-.8"), painted(rod("cloth", "-2.8,-3.4 2.8,-3.4", 0.9)))),
    "slouch": Look(
        (HAIR,),
        (soft(cut(SOOT, "-3.4,-2 -3,-6.6 3,-6 3.4,-2")), soft(cut(SOOT, "-8,-5 -3,-2.8 3,-3 8,-1 2,-.6 -5,-.8"))),
        (twin("light", "3.9,1.3 2.6,3.8 0,6"),),
    ),
    "bearskin": Look(
        (twin(PELT, "3.6,-3 5,1 5.6,5.4 3,4.4 0,6"),),
        (
            *pair(disc(PELT, 3.2, -5, 1.5)),
            twin(PELT, "0,-5.8 3,-4.8 4.3,-2 4,-.4 0,-1.4"),
        ),
        (BEARD._replace(paint="#d8742c"), disc("#c8a070", 0, -2.6, 1.7, 1.2), painted(disc(INK, 0, -3, 0.8, 0.55))),
    ),
    "cowl": Look(
        (soft(twin(SOOT, "2.6,-4.6 5,-.4 4.6,4.4 0,5")),),
        (twin(SOOT, "0,-7 3.4,-3.8 4.4,1 2.6,-1.2 0,-.4"),),
        (twin("cloth", "3.8,1.4 3,3.6 0,4.8"),),
    ),
    "woodsman": Look(
        (HAIR,),
        (cut("light", "0,-3 -3,-8 -8,-11 -5.6,-6 -2,-2.6"), cut("#5c7c44", "-5,-.6 -3.6,-3.6 -1,-6 3,-3.6 7,-1")),
    ),
    "sallet": Look(
        (NAPE,),
        (cut(STEEL, "-7,1 -3.8,-2.4 -2.4,-4.6 1,-5 3.6,-3 4.4,-.6 -3,-.6"),),
        (soft(twin("#c8c8cc", "0,1.9 3.4,1 3,4.4 0,6.4")), painted(disc(INK, 1.3, 0.4, 1))),
    ),
    "horsetail": Look(
        (NAPE,),
        (soft(cut("light", "1,-4 1,-9 -5,-9 -8,-3 -8,3 -4.6,-4 -1,-6")), twin(STEEL, f"{DOME} 3.9,3 2.6,2.6 2.6,-.7")),
    ),
    "halo": Look((disc(GOLD, 0, -1.6, 5.8), painted(disc("#fff2b8", 0, -1.6, 4.8)), NAPE), (twin(STEEL, DOME),)),
    "crescent": Look(
        (twin(SOOT, "3.4,-2.6 6.2,2.6 0,3.6"),),
        (twin(SOOT, DOME), twin(GOLD, "0,-4 2.6,-5.4 3.2,-9.4 4.4,-5 2.4,-2.6 0,-2")),
    ),
}


def head(rig: Rig, kin: str, hat: str, at: Solid, radius: float) -> None:
    own, worn, size = FACES[kin], HATS[hat], radius / RADIUS
    skull, behind = (disc("skin", 0, 0, RADIUS),), own.behind + worn.behind
    tilt = 14 * rig.lean + 8 if kin == "zombie" else 0
    narrow, slide = 1 - 0.22 * rig.turn, 1.4 * rig.turn
    with rig.piece(at):
        if rig.model.leader:
            rig.card(HORNS if kin in ("orc", "goblin", "troll", "ogre") else (PLUME,), at, size)
        if rig.back:
            rig.card(skull + behind, at, size, tilt)
        else:
            rig.card(behind, at, size, tilt, shift=-slide * 0.6)
            rig.card(skull, at, size, tilt)
            if own.profile and rig.model.view == "side":
                rig.card(own.profile, at, size)
            else:
                rig.card(own.face, at, size, tilt, narrow, slide)
        rig.card(own.over + worn.over, at, size, tilt)
        rig.card(() if rig.back else worn.face, at, size, tilt, narrow, slide)
