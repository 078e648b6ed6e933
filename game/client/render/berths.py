"""Where in its hex a piece is drawn: on the ground, on a battlement, in a breach, or out of sight indoors."""

from collections.abc import Sequence
from typing import NamedTuple

from game.client.art.geometry import Point, flat
from game.client.art.plans import HEIGHTS, KEEP_REACH, RUNS, STORY, Masonry, Wear, facade
from game.client.art.stands import Post

PLATE_DROP, BEHIND_LOW_WALL = 22, 13
NARROW = 36  # the room that a plate without pips takes
BREACH = Post((180, 0), -15, 15, 2, flagged=False)
ROOFS = {"small-tower": (26, 9), "siege-tower": (26, 9), "gatehouse": (27, 9), "keep": (36, 14)}  # half across, deep
HERO_SHARE = 0.45  # of the length that a unit takes


class Berth(NamedTuple):
    lift: float = 0
    shift: Point = 0, 0  # flat, from the centre of the hex
    plate: Point = 0, PLATE_DROP  # likewise: the middle of its plate's top edge
    line: int | None = None  # the bearing of a wall without stories that it mans
    post: Post | None = None
    hidden: bool = False
    forward: bool = False  # it stands in a hole in the face
    narrow: bool = False  # its plate is
    escorted: bool = False  # a hero in plain sight beside a unit, who needs no plate


def footing(wall: Masonry | None) -> Berth:
    """On a structure without stories, or on none."""
    if wall is None or wall.state == "ruined" or wall.shape == "fort" or wall.height:
        return Berth()
    lift = HEIGHTS.get(wall.shape, BEHIND_LOW_WALL)
    drop = PLATE_DROP - (0 if lift <= 20 else min(lift, 44))
    return Berth(lift, plate=(0, drop), line=0 if wall.shape == "tower" else wall.axis)


def face_point(wall: Masonry, story: int) -> Point:
    """The middle of a story's face, flat from the centre of the hex. Story 0 is a door."""
    z = (max(1, story) - 0.5) * STORY + 14 * (wall.shape == "gatehouse" and story > 1)
    if (quarter := wall.quarter) and (quarter.masked or quarter.south):  # three hexes share the keep's front
        lean = 1 if quarter.slant < 90 else -1
        x, y = quarter.point(0, KEEP_REACH + 104 * quarter.masked)
        return flat(x - 52 * lean * quarter.masked, y, z)
    return facade(wall).at(0, z)


def story_point(wall: Masonry | None, story: int) -> Point:
    if wall is None or not story or not wall.wear:
        return 0, 0
    return (0, -wall.top) if story >= len(wall.wear) else face_point(wall, story)


def _walk(wall: Masonry) -> Post:
    if wall.shape in RUNS:
        links = wall.links or (180, 0)
        first, last = max(
            ((a, b) for a in links for b in links), key=lambda ways: 180 - abs(180 - abs(ways[0] - ways[1]))
        )
        depth = 7 if wall.shape == "wall" else 4
        return (
            Post((first, last), -44, 44, depth) if first != last else Post(((first + 180) % 360, first), -16, 44, depth)
        )
    half, depth = ROOFS.get(wall.shape, (35, 12))
    axis = wall.axis * (wall.shape == "gatehouse")
    return Post((axis + 180, axis), -half, half, depth)


def _share(post: Post, heroes: Sequence[bool], index: int) -> Post:
    lengths = [HERO_SHARE if hero else 1 for hero in heroes]
    each = (post.end - post.start) / sum(lengths)
    start = post.start + each * sum(lengths[:index])
    return post._replace(start=round(start), end=round(start + each * lengths[index]))


def berth(wall: Masonry | None, story: int, heroes: Sequence[bool], index: int) -> Berth:
    """For one of those who share a story, who are each a hero or a unit."""
    if wall is None or not wall.wear:
        return footing(wall)
    level, aloft = max(1, min(story, len(wall.wear))), story >= len(wall.wear)
    (x, y), floor, gate = face_point(wall, level), (level - 1) * STORY, level == 1 and wall.shape == "gatehouse"
    opening = not story or wall.wear[level - 1] >= Wear.BREACHED or (gate and wall.door_wear >= Wear.BREACHED)
    escorts = (aloft or opening) and not all(heroes)
    plated = [not (hero and escorts) for hero in heroes]
    narrow = sum(plated) > 1 or wall.quarter is not None or (gate and not opening)
    slot = sum(plated[:index])
    aside = (slot - (sum(plated) - 1) / 2) * NARROW
    if gate and not (opening or aloft):  # on the turrets, clear of the gate
        aside = (44 + slot // 2 * NARROW) * (1 if slot % 2 else -1)
    if len(wall.wear) > 2 and not (wall.shape in RUNS or wall.joins or wall.quarter):  # a lone tower would be hidden
        aside = ROOFS.get(wall.shape, (35, 12))[0] + 14 + (NARROW * (slot + 0.5) if narrow else NARROW)
    common = Berth(floor, plate=(x + aside, y - 8), narrow=narrow, escorted=not plated[index])
    if aloft:
        post, plate = _share(_walk(wall), heroes, index), (x + aside, y - 8 + STORY * wall.notched)
        return common._replace(lift=wall.top, shift=flat(*post.middle), plate=plate, post=post)
    ground = y + floor + STORY / 2
    if opening:
        post, plate = _share(BREACH, heroes, index), (x + aside, y - 8 + STORY)
        return common._replace(shift=(x + post.middle[0], ground + 2), plate=plate, post=post, forward=True)
    return common._replace(shift=(x, ground), hidden=True)
