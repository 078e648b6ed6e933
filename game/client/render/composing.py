"""Draws all that is at rest into the tiles."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import pygame

from game.board.field import Feature
from game.client.art import marks, stands, structures
from game.client.art.geometry import HALF_SQUARE, SQUASH, Point
from game.client.art.palette import GOLD, PENDING
from game.client.art.pen import Sprite
from game.client.art.plans import Masonry
from game.client.art.walls import MATERIALS
from game.client.render import scenery, sheets
from game.client.render.bodies import Body
from game.client.render.groundwork import Upright
from game.engine.state import Place

if TYPE_CHECKING:
    from game.client.render.stage import Region, Stage

# How much of a unit shows through what stands in front of it. Less if that is tall, or it would seem to be on the roof.
SEEN_THROUGH, TALL = (0.66, 0.45), 75


def compose(
    stage: "Stage", onto: pygame.Surface, window: pygame.Rect, places: list[Place], scenic: list[Upright]
) -> None:
    """Draws within some pixels of the field. Buildings reach in from further off than `places`."""
    zoom, left, top, works = stage.camera.level, window.x, window.y, stage.works
    seen, far, kind = pygame.FRect([edge / zoom for edge in window]), stage.camera.far, stage.field.kind
    built = works.within(seen)
    near = {*places, *built}
    about = [] if kind == "table" else stage.resting.on(near)
    spread, formed = [each for each in about if isinstance(each, Body)], stage.resting.blocks_in(seen)
    standing = [] if far or kind != "hex" else [actor for actor in about if not actor.berth.hidden]
    taken = {} if far and kind == "hex" else stage.resting.at

    def lay(sprite: Sprite, at: Point, alpha: float = 1) -> None:
        sprite.draw(onto, round(at[0] * zoom) - left, round(at[1] * zoom) - top, alpha)

    def upright(depth: float, sprite: Sprite, at: Point) -> Upright:
        return Upright(depth, sprite, round(at[0] * zoom), round(at[1] * zoom))

    uprights = [each for each in scenic if each.clears not in taken and each.clears not in works.walls]
    if built:
        shadows = pygame.Surface(window.size, pygame.SRCALPHA)
        for place in built:
            wall, (x, y), depth = structures.wall(works.walls[place], zoom), stage.point(place), works.depth(place)
            wall.shadow.draw(shadows, round(x * zoom) - left, round(y * zoom) - top, flags=pygame.BLEND_RGBA_MAX)
            uprights += upright(depth - 1, wall.back, (x, y)), upright(depth + 1, wall.front, (x, y))
        onto.blit(shadows)
    uprights += [
        upright(each.depth, each.make(zoom), each.at) for each in works.fittings.values() if each.place in near
    ]
    for place in places:
        for patch in stage.lasting.lying.get(place, ()):
            lay(patch.sprite(0, zoom), patch.at)
        for litter in stage.litter.get(place, ()):
            lay(litter.make(zoom), litter.at)
        ruin = works.walls.get(place)
        if (feature := stage.features.get(place)) and not (ruin and ruin.shape in MATERIALS):
            _lay_feature(stage, feature, lay, zoom)
    for body in spread:
        sheets.draw(onto, body.floor(zoom, far, near), zoom, window.topleft, body.opacity)
    for region in stage.regions.values():
        _lay_region(stage, region, [place for place in places if place in region.places], lay, zoom)
    parts = [each.parts(zoom, far) for each in formed]
    floors = sorted((mark for floor, _ in parts for mark in floor), key=lambda mark: mark[2])
    sheets.draw(onto, floors, zoom, window.topleft)
    uprights += [upright(y, sprite, (x, y)) for _, figures in parts for sprite, x, y in figures]
    uprights += [upright(y, sprite, (x, y)) for sprite, x, y in stage.fallen.marks(seen, zoom, stage.camera.scale)]
    for actor in standing:
        depth = actor.at[1] + 1.5 * actor.berth.forward + actor.berth.shift[1] / 200
        uprights.append(upright(depth, stands.at_rest(actor.ranks, zoom), actor.feet))
    blocks = [(body, square, mark) for body in spread if not far for square, mark in body.figures(zoom, near)]
    for body, square, (sprite, x, y) in blocks:
        if not body.hidden:
            uprights.append(upright(body.ground(square)[1], sprite, (x, y)))
    for each in sorted(uprights, key=lambda each: each.depth):
        each.sprite.draw(onto, each.x - left, each.y - top)
    for body, square, (sprite, x, y) in blocks:
        if body.hidden or (not square.lift and works.overlooks(square.place)):
            lay(sprite, (x, y), body.opacity if body.hidden else SEEN_THROUGH[1])
    for actor in standing:
        if screen := works.screens(actor):
            lay(stands.at_rest(actor.ranks._replace(based=False), zoom), actor.feet, SEEN_THROUGH[screen > TALL])


def _lay_feature(stage: "Stage", feature: Feature, lay: Callable[..., None], zoom: float) -> None:
    centre, alpha = stage.point(feature.at), 0.45 if feature.pending else 1
    if feature.pending:
        lay(marks.place_ring(stage.field.kind, PENDING, 0.7, zoom), centre)
    if feature.kind == "earthworks":
        fort = structures.wall(Masonry("fort", (), GOLD), zoom)
        lay(fort.back, centre, alpha)
        lay(fort.front, centre, alpha)
    for prop in sorted(scenery.made(stage.land, feature.at, feature.kind), key=lambda prop: prop.at[1]):
        lay(prop.make(zoom).shadow, prop.at, alpha)
        lay(prop.make(zoom).body, prop.at, alpha)


def _lay_region(
    stage: "Stage", region: "Region", places: Iterable[Place], lay: Callable[..., None], zoom: float
) -> None:
    for place in places:
        centre = stage.point(place)
        if stage.field.kind == "table":  # to the pixel, so that no grid shows
            corner, far = ((centre[0] + way * HALF_SQUARE, centre[1] + way * HALF_SQUARE * SQUASH) for way in (-1, 1))
            width, height = (round(far[axis] * zoom) - round(corner[axis] * zoom) for axis in (0, 1))
            lay(marks.wash(width, height, region.colour, region.opacity), corner)
        else:
            lay(marks.place_fill(stage.field.kind, region.colour, region.opacity, zoom), centre)
        for side, near in enumerate(stage.field.sides(place)):
            if near not in region.places and near not in region.joins:
                edge = marks.place_edge(stage.field.kind, side, region.colour, region.dashed, zoom, stage.camera.scale)
                lay(edge, centre)
