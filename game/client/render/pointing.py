"""What the pointer means, where buildings and those in and behind them overlap. Points are flat."""

import math
from typing import TYPE_CHECKING

import pygame

from game.board.field import flyers_at, heroes_at, occupants, structures_at
from game.board.hexes import around
from game.client import spare
from game.client.art import ration
from game.client.art.geometry import SQUASH, Point, ring, turned
from game.client.art.plans import RUNS, STORY, Masonry, foot, outline, span
from game.client.render.actors import Actor
from game.client.render.berths import face_point, footing
from game.client.render.bodies import Body
from game.client.render.formations import formation_at
from game.client.render.sheets import mark_at
from game.engine.state import Place, Spot
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.render.stage import Stage

PARAPET = 9
TURRETS, TURRET, SPIRE = [(-44.0, 18.0), (44.0, 18.0)], 19, 40  # of a gatehouse: where, how broad, how much taller
SLACK = 12  # in pixels: how broad a gap among figures still counts as them


def _story_at(wall: Masonry, x: float, y: float) -> int | None:
    """For a point measured from the centre of its hex."""
    parts = [(foot(wall), wall.top + STORY / 2 * wall.notched)]
    if wall.shape not in RUNS:
        parts += [(tuple(a for a, _, _ in outline((join.way,), 19)), join.stories * STORY) for join in wall.joins]
    if wall.shape == "gatehouse":
        parts += [(tuple(turned(ring(TURRET, 12), 0, at)), wall.top + SPIRE) for at in turned(TURRETS, wall.axis)]
    for plan, top in parts:
        if (found := span(plan, x)) and found[0] * SQUASH - top - PARAPET <= y <= found[1] * SQUASH:
            return min(len(wall.wear), 1 + int(min(top - 1, found[1] * SQUASH - y) // STORY))
    return None


def _owner(stage: "Stage", place: Place, story: int, x: float) -> Place:
    """A keep's front is also the face of the hex that it hides."""
    hidden = [
        near
        for near in around(place)[4:]
        if (wall := stage.walls.get(near)) and wall.quarter and wall.quarter.masked and story < len(wall.wear)
    ]
    return min(
        [place, *hidden], key=lambda each: abs(stage.point(each)[0] + face_point(stage.walls[each], story)[0] - x)
    )


def building_at(stage: "Stage", point: Point) -> Spot | None:
    x, y = point
    for place in sorted(stage.works.in_front(stage.camera.place_at(point)), key=stage.works.depth, reverse=True):
        wall, (u, v) = stage.walls[place], stage.point(place)
        if wall.wear and (story := _story_at(wall, x - u, y - v)):
            return _owner(stage, place, story, x) if wall.quarter else place, story
    return None


def _covers(actor: Actor, point: Point) -> bool:
    (x, y), post = actor.feet, actor.berth.post
    if actor.hero:
        half, up, down = (9, 30, 4) if post or actor.nook is not None else (20, 46, 12)
    elif post:
        (left, back), (right, front) = post.point(post.start), post.point(post.end)
        deep = abs(back - front) * SQUASH / 2
        half, up, down = max(12, round(abs(right - left) / 2)), round(34 + deep), round(2 + deep)
    else:
        half, up, down = 34, 48, 22
    return abs(point[0] - x) < half and -up < point[1] - y < down


def _actor_at(stage: "Stage", point: Point, building: Spot | None) -> Actor | None:
    """A garrison by its plate or its figures, or anyone whose figures are drawn over this building."""
    actors = stage.near(point)
    if plated := next((each for each in actors if each.story and each.label and each.label.collidepoint(point)), None):
        return plated
    found = [
        actor
        for actor in (() if stage.camera.far else actors)
        if (actor.story or building) and not actor.berth.hidden and _covers(actor, point)
        if actor.story or (building and (actor.place[1] >= building[0][1] or stage.works.screens(actor)))
    ]
    return min(found, key=lambda actor: math.dist(actor.feet, (point[0], point[1] + 14)), default=None)


def _ground_at(stage: "Stage", point: Point) -> Place:
    """The top of a wall without stories counts as its own hex, not the one behind."""
    (x, y), ground = point, stage.camera.place_at(point)
    in_front = [near for near in stage.field.sides(ground) if near[1] > ground[1]]
    for place in () if stage.camera.far else (ground, *in_front, (ground[0], ground[1] + 2)):
        if (lift := footing(stage.walls.get(place)).lift) > 20:
            (cx, cy), manned = stage.point(place), stage.resting.at
            top = lift + (34 if place in manned else 16)
            if abs(x - cx) < 44 and cy - top < y < cy and not (ground in manned and y < cy - lift - 16):
                return place
    return ground


def _body_at(stage: "Stage", point: Point) -> tuple[Body, Place] | None:
    """By its plate or, for a flyer or a unique, by its figures. With the square that is meant."""
    camera, zoom = stage.camera, stage.camera.level
    pixel = point[0] * zoom, point[1] * zoom
    found = [
        each
        for each in stage.near(point)
        if isinstance(each, Body)
        if each.marks is None or mark_at((*each.labels[-1:], *each.figures_drawn), point, zoom, SLACK)
    ]
    found.sort(key=lambda body: (body.height, body.hero, body.at[1]), reverse=True)
    for body in found:
        if mark_at(body.labels[-1:], point, zoom):
            return body, body.place
    for body in (body for body in found if not (body.tiled or camera.far)):
        for square, (sprite, x, y) in reversed(body.figures(zoom)):
            area = sprite.area(x * zoom, y * zoom)
            about = pygame.Rect(pixel[0] - area.x, pixel[1] - area.y, 1, 1).inflate(SLACK, SLACK)
            if (part := about.clip(sprite.image.get_rect())) and sprite.image.subsurface(part).get_bounding_rect():
                return body, square.place
    return None


def _pointed(stage: "Stage", point: Point) -> tuple[Spot, Actor | None]:
    """A frame asks this many times."""
    if stage.pointed is None or stage.pointed[0] != (point, stage.revision, stage.camera.level):
        try:
            with ration.of(spare.allowance(0)):
                stage.pointed = (point, stage.revision, stage.camera.level), _find(stage, point)
        except ration.Postponed:  # its figures have yet to be drawn at this zoom
            return (_ground_at(stage, point), 0), None
    return stage.pointed[1]


def _find(stage: "Stage", point: Point) -> tuple[Spot, Actor | None]:
    if stage.field.kind == "table":
        return (_ground_at(stage, point), 0), formation_at(
            stage.near(point), point, stage.camera.level, stage.camera.far
        )
    if stage.field.kind != "hex":
        body, place = _body_at(stage, point) or (None, None)
        return (place if place and body and body.height else _ground_at(stage, point), 0), body
    building = building_at(stage, point)
    if actor := _actor_at(stage, point, building):
        return (actor.place, actor.story), actor
    return building or (_ground_at(stage, point), 0), None


def spot_under(stage: "Stage", point: Point) -> Spot:
    return _pointed(stage, point)[0]


def piece_under(stage: "Stage", point: Point) -> Entity | None:
    """A hero who stands with a unit is picked by pointing at him."""
    (place, story), actor = _pointed(stage, point)
    if actor or stage.field.kind == "table":
        return actor.id if actor else structures_at(stage.world).get(place)
    for near in () if stage.camera.far or story or stage.field.kind != "hex" else (place, *around(place)):
        for hero in filter(None, map(stage.actors.get, heroes_at(stage.world).get(near, ()))):
            if hero.nook is not None and _covers(hero, point):
                return hero.id
    standing = [] if story else occupants(stage.world, (place, 0))
    return next(iter(standing or flyers_at(stage.world).get(place, [])), structures_at(stage.world).get(place))
