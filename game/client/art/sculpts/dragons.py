"""Dragons, modelled at the size of a great one."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from game.client.art.geometry import turned
from game.client.art.palette import BONE, GOLD, INK, tone
from game.client.art.sculpts.heads import MAW
from game.client.art.sculpts.rig import Joint, Rig
from game.client.art.sculpts.shapes import Card, cut, disc, painted, rod, soft
from game.client.art.sculpts.wings import leathery, spread


class Breed(NamedTuple):
    hide: str
    belly: str
    membrane: str
    ridge: str  # the colour of its spines
    breath: str
    crest: Card  # on a head that faces right
    spines: tuple[float, float]  # their height, and half their length at the root
    size: float
    neck: float = 1  # how high it carries its head
    head: float = 1.35


HORNS = cut("#b8a888", "1,-3 -1,-8 -6,-12 -3.4,-7 -2,-2"), cut(BONE, "1,-3.6 -4,-7 -12,-8.6 -6,-4.4 -3,-1")
GREAT_HORNS = (
    cut("#b8a888", "3,-3.6 1,-9 -3,-13 -3,-18 -5.6,-12.6 -2.6,-8 -1,-2"),
    cut(BONE, "-2,0 -9,-1.4 -5,2 -9,4.4 -2,3.4"),
    cut(BONE, "1.6,-4 -3,-8 -9,-10 -13,-15.6 -11.6,-8.4 -6,-4.6 -3,-1"),
    cut(BONE, "10.4,-2 12,-6.4 13.2,-2"),
)
FIN = (
    cut("#c8dc6a", "8,-2 6,-9 3,-7.6 0,-13 -2.6,-9 -8,-11.6 -7.6,-6.6 -12,-4.6 -8,-2 -9.6,2.6 -3,2"),
    *(painted(rod("#3c7a44", f"0,-2 {tip}", 0.6)) for tip in ("6,-9", "0,-13", "-8,-11.6", "-12,-4.6")),
)
ICICLES = (cut("#a8dcf4", "6,-3 -1,-6.4 -15,-8 -6,-3 -12,-.6 -5,1 -8,5 -1,3"),)
BREEDS = {
    "red-dragon": Breed("#c8482c", "#f0b860", "#f0b060", "#54303a", "#ffb635", HORNS, (4.6, 2), 0.56),
    "green-dragon": Breed("#3f9050", "#dce49a", "#8cc068", "#c8dc6a", "#c8f060", FIN, (6, 4.4), 0.54, 1.25),
    "white-dragon": Breed("#e4eef4", "#a8c8e0", "#d0e4f2", "#a8dcf4", "#c8f4ff", ICICLES, (7, 1.5), 0.54, 0.55),
    "great-dragon": Breed("#b83a28", "#f0b450", "#5c3448", "#44283a", "#ffb635", GREAT_HORNS, (5, 2), 1.05, 1, 1.12),
}
SKULL = (
    cut("skin", "-4,-1 -2,-4 3,-4.8 6.4,-2.8 11,-2 12.8,-2.8 14.8,-1.2 14.8,1.4 6,1.4 1,2.6 -3,3"),
    painted(cut("#ffe45c", "2.2,-2.6 5.8,-1.2 4.4,-.1 2.6,-.6")),
    painted(rod(INK, "4,-1.7 4,-.5", 0.6)),
    painted(rod(INK, "1.4,-3.1 6.2,-1.3", 0.7)),
    painted(disc(INK, 12.8, -1, 0.7, 0.45)),
)
FANGS = painted(cut("#fffbe8", "5,1.3 6,3 7,1.3 8,3 9,1.3 10,3 11,1.3 12,1.3 13,4.2 14,1.3"))
JAW = (
    painted(cut("#fffbe8", "6,1.6 7,0 8,1.6 9,0 10,1.6 11.6,-.8 12.6,1.6")),
    cut("jaw", "-2,1.4 13.4,1.4 13,3.2 11,5.4 10,3.8 5,4.4 2,6.6 1.4,4.8 -3,4.6"),
)
BLAST = "3,2.4 14,2.4 23,-2 20,3 32,2 23,6.4 33,13 21,9.6 24,17 13,7"
BLAST_CORE = painted(soft(cut("#fff7cf", "4,2.6 23,4 17,5.8 22,10")))
SPADE = (cut("ridge", "0,0 -4,1.6 -2,-3 0,-8 2,-3 4,1.6"),)


def _curved(*joints: Joint) -> list[Joint]:
    """The same line with its corners cut."""

    def part(a: Joint, b: Joint, share: float) -> Joint:
        x, y, z, radius = (start + (end - start) * share for start, end in zip(a, b, strict=True))
        return x, y, z, radius

    return [joints[0], *(part(a, b, share) for a, b in pairwise(joints) for share in (0.25, 0.75)), joints[-1]]


def _spines(rig: Rig, breed: Breed, line: list[Joint]) -> None:
    """Along the top of a line that runs from the tail toward the head."""
    height, half = breed.spines
    for (x, y, z, radius), (next_x, _, next_z, _) in pairwise(line):
        step = complex(next_x - x, next_z - z)
        way, slim = step / abs(step), min(1, 0.35 + radius / 5)
        outline = complex(-half, radius * 0.6), complex(-1.6, radius + height * slim), complex(half, radius * 0.6)
        rig.sheet("ridge", *((x + (way * corner).real, y, z + (way * corner).imag) for corner in outline))


def _legs(rig: Rig) -> None:
    for side in (-1, 1):
        paint, y, step = "skin" if side > 0 else "jaw", side * 6.4, side * (2 + rig.lean * 0.6)
        hind = (-9, y * 0.8, 14, 5.2), (-4 - step, y, 9, 3.2), (-10 - step, y, 4.6, 1.9), (-8 - step, y, 1.8, 2.1)
        fore = (7, y * 0.8, 16, 3.8), (4.6 + step, y, 9, 2.4), (8 + step, y, 4, 1.8), (9 + step, y, 1.8, 2.1)
        if rig.model.striking and side > 0:
            fore = fore[0], (11, y, 11, 2.4), (16, y, 14, 1.8), (18, y, 14, 2.1)
        for leg in hind, fore:
            x, _, z, _ = leg[-1]
            is_near = side > 0 and rig.model.view == "side"
            with rig.piece((0, 1, 17) if is_near else (leg[0][0] * 0.2, side, 2)):
                rig.limb(paint, *leg)
                for toe in (-1.8, 0, 1.8):
                    rig.limb(BONE, (x + 1.4, y + toe, z - 0.4, 0.9), (x + 4.6, y + toe * 1.6, z - 1.8, 0.15))


def _tail(rig: Rig, breed: Breed) -> None:
    lash, sweep = 5 if rig.model.striking else 0, (5 if rig.back else 2.4) + rig.lean * 0.6
    tail = _curved(
        (-44, sweep * 4, 15 + lash, 0.8),
        (-42, sweep * 4, 7 + lash, 1.4),
        (-32, sweep * 2.6, 4.6, 2.3),
        (-21, sweep * 0.6, 8, 3.6),
        (-11, 0, 15, 5.4),
    )
    with rig.piece((-14, 0, 14) if rig.back else (-14, 0, 0)):
        _spines(rig, breed, tail[2:])
        rig.limb("skin", *tail)
        rig.card(SPADE, tail[0][:3], degrees=-15)


def _head(rig: Rig, breed: Breed, at: Joint) -> None:
    gape = 30 if rig.model.striking else 4
    degrees = {"side": 10, "front": 32, "back": -22}[rig.model.view] + rig.lean * 4 - gape * 0.45
    jaw = tuple(shape._replace(points=tuple(turned(shape.points, gape))) for shape in JAW)
    mouth: Card = ()
    if rig.model.striking:
        mouth = cut(MAW, "0,0 11,1 8,3.6 9,7 0,4"), painted(soft(cut(breed.breath, BLAST))), BLAST_CORE
    crest = tuple(shape._replace(paint=GOLD) if rig.model.leader and shape.raised else shape for shape in breed.crest)
    rig.card((*crest, *mouth, *jaw, FANGS, *SKULL), at[:3], breed.head, degrees, 0.75 + 0.25 * rig.turn)


def _neck(rig: Rig, breed: Breed) -> None:
    lunge, rise = (5, breed.neck * 0.72) if rig.model.striking else (0, breed.neck)
    lunge += 4 if breed.neck < 1 else 0
    neck = _curved(
        (8, 0, 19, 6.2),
        (16 + lunge * 0.3, 0, 19 + 8 * rise, 4.6),
        (14 + lunge, 0, 19 + 17 * rise, 3.5),
        (19 + lunge, 0, 19 + 23 * rise, 3.2),
    )
    throat = [(x + radius * 0.42, y, z - radius * 0.32, radius * 0.6) for x, y, z, radius in neck]
    with rig.piece((6, 0, 20)):
        _spines(rig, breed, neck[1:])
        rig.limb("skin", *neck)
        if not rig.back:
            rig.limb("belly", (7, 0, 14, 3.6), *throat)
            for x, _, z, radius in throat[:-2]:
                plate = (x - radius * 0.6, radius * 0.6, z + 0.8), (x + radius * 0.7, -radius * 0.6, z - 1)
                rig.cord(tone(breed.belly, -0.3), 0.45, *plate, raised=False)
        _head(rig, breed, neck[-1])


def _body(rig: Rig, breed: Breed) -> None:
    barrel = _curved((-10, 0, 15.4, 5.8), (-2, 0, 17, 6.6), (6, 0, 18, 7.6))
    with rig.piece((0, 0, 16)):
        _spines(rig, breed, barrel)
        rig.limb("skin" if rig.back else "belly", (-7, 0, 12.6, 4), (6, 0, 14.6, 5.6))
        rig.limb("skin", *barrel)
        for row in range(3):
            for column in range(4):
                scale = painted(soft(rod(tone(breed.hide, -0.3), "0,-1.1 -1.6,0 0,1.1", 0.45)))
                rig.card((scale,), (-6 + column * 3.2 + row % 2 * 1.6, 2, 15.4 + row * 2.4))


def _dragon(breed: Breed, rig: Rig) -> None:
    hide = tone(breed.hide, 0.05 * rig.lean)
    rig.paints |= {"skin": hide, "jaw": tone(hide, -0.18), "belly": breed.belly, "ridge": breed.ridge}
    with rig.placed((0, 0, 0), breed.size):
        _tail(rig, breed)
        _legs(rig)
        _body(rig, breed)
        _neck(rig, breed)
        spread(rig, leathery(hide, breed.membrane), (2, 3.4, 22), 1)


DRAGONS: dict[str, Callable[[Rig], None]] = {name: partial(_dragon, breed) for name, breed in BREEDS.items()}
