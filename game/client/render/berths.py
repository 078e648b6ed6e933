"""Where in its hex a piece is drawn: on the ground, on a battlement, in a breach, or out of sight indoors."""

from collections.abc import Sequence
from typing import NamedTuple

from game.client.art.geometry import Point, flat
from game.client.art.plans import HEIGHTS, KEEP_REACH, RUNS, STORY, Masonry, Wear, facade
from game.client.art.stands import Post

PLATE_DROP, BEHIND_LOW_WALL = 22, 13
WIDE, NARROW = 72, 36  # the room that a plate takes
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
    crowded = len(heroes) > 2 or sum(not hero for hero in heroes) > 1 or wall.quarter is not None
    widths = [NARROW if crowded or hero else WIDE for hero in heroes]
    aside, level = sum(widths[:index]) + (widths[index] - sum(widths)) / 2, max(1, min(story, len(wall.wear)))
    x, y = face_point(wall, level)
    below_gate = STORY * (wall.shape == "gatehouse" and level == 1)
    indoors = Berth(plate=(x + aside, y - 8 + below_gate), hidden=True, narrow=widths[index] == NARROW)
    if story >= len(wall.wear):
        post = _share(_walk(wall), heroes, index)
        plate = x + aside, y - 8 + STORY * wall.notched
        return indoors._replace(lift=wall.top, shift=flat(*post.middle), plate=plate, post=post, hidden=False)
    gateway = level == 1 and wall.shape == "gatehouse" and (wall.door_wear >= Wear.BREACHED or not story)
    if gateway or not story or wall.wear[level - 1] >= Wear.BREACHED:
        post = _share(Post((180, 0), -15, 15, 2, flagged=False), heroes, index)
        lift = (level - 1) * STORY
        shift = x + post.middle[0], y + STORY / 2 + lift + 2
        return indoors._replace(
            lift=lift, shift=shift, plate=(x + aside, y + STORY - 8), post=post, hidden=False, forward=True
        )
    return indoors._replace(lift=(level - 1) * STORY, shift=(x, y + (level - 0.5) * STORY))
