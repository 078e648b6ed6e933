"""The stage: a side's view of the battle as things to draw."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import pygame

from game.board.field import Feature, board, heroes_at, pieces_at, units_at
from game.board.hexes import around
from game.client.art import figures, marks, stands, walls
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, PENDING, legible
from game.client.art.pen import Sprite
from game.client.render import scenery
from game.client.render.actors import Actor, degrees_of
from game.client.render.camera import Camera, flat_point
from game.client.render.land import Land
from game.client.render.lasting import Lasting
from game.client.render.masonry import footing, masonry
from game.client.render.tiles import Tiles, Upright
from game.engine.rulebook import Rulebook
from game.engine.state import Facing, Gone, Objective, Pending, Piece, Place, Position, Side, Strength
from game.engine.world import Entity, World

MOST_LITTER = 14  # on one hex
SEEN_THROUGH = 0.66  # how much of a unit shows through what stands in front of it


class Region(NamedTuple):
    """Hexes tinted alike, with one outline round them all."""

    places: frozenset[Place]
    colour: str
    opacity: float
    dashed: bool = False
    joins: frozenset[Place] = frozenset()  # there is no outline toward these


class Litter(NamedTuple):
    at: Point
    make: Callable[[float], Sprite]  # for a zoom


class Stage:
    def __init__(self, rules: Rulebook, world: World, size: tuple[int, int], scale: float, grid: bool = True) -> None:
        self.rules, self.world, self.field = rules, world, board(world)
        self.camera = Camera(self.field, size, scale)
        self.walls = masonry(world)
        self.land = Land(self.field, frozenset(place for place, wall in self.walls.items() if wall.shape == "gate"))
        self.tiles = Tiles(self.land, self.camera, self._compose, grid)
        self.lasting = Lasting(self.camera, world)
        self.actors: dict[Entity, Actor] = {}
        self.resting: dict[Place, Actor] = {}  # the units that are in the tiles
        self.features: dict[Place, Feature] = {}
        self.regions: dict[str, Region] = {}
        self.litter: dict[Place, list[Litter]] = defaultdict(list)
        self.revision = 0  # goes up whenever a piece looks different
        self.reset(world)

    def point(self, place: Place) -> Point:
        return flat_point(self.field, place)

    def reset(self, world: World) -> None:
        """Shows another moment of the battle, with the litter that can be told from the world."""
        self.litter.clear()
        self.tiles.touch_all()
        self.sync(world)
        for piece, gone in world.each(Gone):
            if gone.fate == "destroyed" and gone.at:
                known, dice = world.get(piece, Piece), random.Random(piece)
                for _ in range(3):
                    x, y = self.point(gone.at)
                    model = figures.Model(known.figure, world.get(known.side, Side).colour, dice.randrange(3))
                    self.leave_body(
                        model, (x + dice.uniform(-28, 28), y + dice.uniform(-16, 20)), dice.choice((80, -100))
                    )
        for name, goal in world.each(Objective):
            if goal.kind == "hold":
                self.mark(name, Region(frozenset(goal.at), GOLD, 0.2, dashed=True))
            elif goal.edge and goal.side:
                places = frozenset(self.field.edge(goal.edge)) - self.field.impassable
                self.mark(name, Region(places, legible(world.get(goal.side, Side).colour), 0.16, dashed=True))

    def sync(self, world: World, changed: Collection[Entity] | None = None) -> None:
        """Makes these entities, or all, look as they do in the world. Actors in mid-animation are left alone."""
        self.world, self.revision = world, self.revision + 1
        pieces = world.table(Piece)
        if changed is None or any(entity in pieces and pieces[entity].kind == "structure" for entity in changed):
            self.sync_walls(world)
        if changed is None or any(world.has(entity, Feature) for entity in changed):
            self.sync_features(world)
        for entity in [*pieces, *self.actors] if changed is None else changed:
            if not ((actor := self.actors.get(entity)) and actor.awake):
                self.sync_actor(world, entity)
        self.sync_areas(world)
        for place, heroes in heroes_at(world).items():
            shared = place in units_at(world) or len(heroes) > 1
            for index, hero in enumerate(filter(None, map(self.actors.get, heroes))):
                hero.nook = hero.nook if hero.awake else index if shared else None

    def sync_areas(self, world: World) -> None:
        for place in self.lasting.sync(world):
            self.tiles.touch_place(place)

    def sync_features(self, world: World) -> None:
        features = {feature.at: feature for _, feature in world.each(Feature)}
        for place in _differing(features, self.features):
            self.tiles.touch_place(place)
        self.features = features

    def sync_walls(self, world: World) -> None:
        now = masonry(world)
        changed, self.walls = _differing(now, self.walls), now
        for place in changed:
            self.tiles.touch_place(place)
            if actor := self.resting.get(place):
                actor.lift, actor.line = footing(now.get(place))

    def sync_actor(self, world: World, entity: Entity) -> Actor | None:
        piece, position, actor = world.find(entity, Piece), world.find(entity, Position), self.actors.get(entity)
        if piece is None or position is None or piece.kind == "structure":
            if actor:
                self._lift(self.actors.pop(entity))
            return None
        if actor is None:
            side, at = world.get(piece.side, Side), self.point(position.at)
            left = side.edge == "east" or (side.edge != "west" and at[0] > self.camera.bounds.centerx)
            hero = piece.kind == "hero"
            actor = self.actors[entity] = Actor(
                entity, piece.figure, side.colour, side.seat, hero, position.at, at, left
            )
            actor.hunted = any(goal.piece == entity for goal in world.table(Objective).values())
        before, strength = (actor.most and actor.ranks, actor.place), world.get(entity, Strength)
        pending, facing = world.find(entity, Pending) or Pending(), world.find(entity, Facing)
        actor.now, actor.full, actor.most = strength.now, strength.full, strength.most
        actor.loss, actor.gain, actor.look = pending.loss, pending.gain, self.rules.look(world, entity)
        actor.facing = degrees_of(facing.toward) if facing else None
        actor.lift, actor.line = footing(self.walls.get(position.at))
        if before != (actor.ranks, position.at) or self.resting.get(position.at) is not actor:
            self._lift(actor)
            actor.place, actor.at = position.at, self.point(position.at)
            self._set_down(actor)
        return actor

    def _set_down(self, actor: Actor) -> None:
        if not (actor.awake or actor.hero) and self.actors.get(actor.id) is actor:
            self.resting[actor.place] = actor
            self.tiles.touch_place(actor.place)

    def _lift(self, actor: Actor) -> None:
        if self.resting.get(actor.place) is actor:
            del self.resting[actor.place]
            self.tiles.touch_place(actor.place)

    @contextmanager
    def awake(self, *actors: Actor) -> Iterator[None]:
        """Takes actors out of the tiles while they are animated, and sets them down where they then are."""
        for actor in actors:
            actor.awake += 1
            self._lift(actor)
        self.revision += 1
        try:
            yield
        finally:
            self.revision += 1
            for actor in actors:
                actor.awake -= 1
                actor.at, actor.hop, actor.striking, actor.alpha = self.point(actor.place), None, False, 1
                self._set_down(actor)

    def dismiss(self, actor: Actor) -> None:
        self._lift(actor)
        self.actors.pop(actor.id, None)
        self.revision += 1

    def mark(self, name: str, region: Region | None) -> None:
        region = region if region and region.places else None
        if (old := self.regions.get(name)) != region:
            for place in (old.places if old else frozenset()) | (region.places if region else frozenset()):
                self.tiles.touch_place(place, flat_only=True)
            self.regions.pop(name, None)
            self.regions |= {name: region} if region else {}

    def leave(self, litter: Litter) -> None:
        """The battle leaves marks on the ground."""
        place = self.camera.place_at(litter.at)
        self.litter[place] = [*self.litter[place][1 - MOST_LITTER :], litter]
        self.tiles.touch_place(place)

    def leave_body(self, model: figures.Model, at: Point, degrees: int) -> None:
        self.leave(Litter(at, partial(_body, model, degrees)))

    def place_under(self, pixel: Point) -> Place:
        """The place that a pixel points at. The top of a wall counts as its own hex, not the one behind."""
        x, y = self.camera.under(pixel)
        ground = self.camera.place_at((x, y))
        for place in () if self.camera.far else (ground, *around(ground)[1:3], (ground[0], ground[1] + 2)):
            lift, (cx, cy) = footing(self.walls.get(place))[0], self.point(place)
            top = lift + (34 if place in self.resting else 16)
            if (
                lift > 20
                and abs(x - cx) < 44
                and cy - top < y < cy
                and not (ground in self.resting and y < cy - lift - 16)
            ):
                return place
        return ground

    def piece_under(self, pixel: Point) -> Entity | None:
        """A hero who stands with a unit is picked by pointing at him."""
        (x, y), place = self.camera.under(pixel), self.place_under(pixel)
        for near in () if self.camera.far else (place, *around(place)):
            for hero in filter(None, map(self.actors.get, heroes_at(self.world).get(near, ()))):
                if hero.nook is not None and abs(x - hero.feet[0]) < 16 and -36 < y - hero.feet[1] < 12:
                    return hero.id
        return next(iter(pieces_at(self.world, place)), None)

    def _compose(self, onto: pygame.Surface, window: pygame.Rect, places: list[Place], scenic: list[Upright]) -> None:
        """Draws all that is at rest within some pixels of the field."""
        zoom, left, top = self.camera.level, window.x, window.y
        resting = {} if self.camera.far else self.resting

        def lay(sprite: Sprite, at: Point, alpha: float = 1) -> None:
            sprite.draw(onto, round(at[0] * zoom) - left, round(at[1] * zoom) - top, alpha)

        uprights = [upright for upright in scenic if upright.clears not in resting]
        for place in places:
            if wall := self.walls.get(place):
                built, (x, y) = walls.wall(wall, zoom), self.point(place)
                lay(built.shadow, (x, y))
                uprights += [
                    Upright(y + depth, part, round(x * zoom), round(y * zoom))
                    for depth, part in ((-1, built.back), (1, built.front))
                ]
        for place in places:
            for patch in self.lasting.lying.get(place, ()):
                lay(patch.sprite(0, zoom), patch.at)
            for litter in self.litter.get(place, ()):
                lay(litter.make(zoom), litter.at)
            if feature := self.features.get(place):
                self._lay_feature(feature, lay, zoom)
        for region in self.regions.values():
            self._lay_region(region, [place for place in places if place in region.places], lay, zoom)
        standing = [resting[place] for place in places if place in resting]
        units = [
            Upright(
                actor.at[1], stands.at_rest(actor.ranks, zoom), round(actor.feet[0] * zoom), round(actor.feet[1] * zoom)
            )
            for actor in standing
        ]
        for upright in sorted((*uprights, *units), key=lambda upright: upright.depth):
            upright.sprite.draw(onto, upright.x - left, upright.y - top)
        for actor, unit in zip(standing, units, strict=True):
            if self.screened(actor):
                figures_alone = stands.at_rest(actor.ranks._replace(based=False), zoom)
                figures_alone.draw(onto, unit.x - left, unit.y - top, SEEN_THROUGH)

    def screened(self, actor: Actor) -> bool:
        """Whether something tall stands just in front of a unit."""
        if actor.lift > 20:
            return False
        in_front = around(self.camera.place_at(actor.at) if actor.awake else actor.place)[1:3]
        return any(self.land.letter(place) in "fFB#" or footing(self.walls.get(place))[0] > 20 for place in in_front)

    def _lay_feature(self, feature: Feature, lay: Callable[..., None], zoom: float) -> None:
        centre, alpha = self.point(feature.at), 0.45 if feature.pending else 1
        if feature.pending:
            lay(marks.hex_ring(PENDING, 0.7, zoom), centre)
        if feature.kind == "earthworks":
            fort = walls.wall(walls.Masonry("fort", (), GOLD), zoom)
            lay(fort.back, centre, alpha)
            lay(fort.front, centre, alpha)
        for prop in sorted(scenery.made(self.land, feature.at, feature.kind), key=lambda prop: prop.at[1]):
            lay(prop.make(zoom).shadow, prop.at, alpha)
            lay(prop.make(zoom).body, prop.at, alpha)

    def _lay_region(self, region: Region, places: Iterable[Place], lay: Callable[..., None], zoom: float) -> None:
        for place in places:
            centre = self.point(place)
            lay(marks.hex_fill(region.colour, region.opacity, zoom), centre)
            for side, near in enumerate(around(place)):
                if near not in region.places and near not in region.joins:
                    lay(marks.hex_edge(side, region.colour, region.dashed, zoom), centre)


def _body(model: figures.Model, degrees: int, zoom: float) -> Sprite:
    return figures.fallen(model, 1.2 * zoom, degrees)


def _differing(now: Mapping[Place, object], before: Mapping[Place, object]) -> list[Place]:
    return [place for place in {*now, *before} if now.get(place) != before.get(place)]
