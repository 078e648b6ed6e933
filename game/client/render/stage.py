"""The stage: a side's view of the battle as things to draw."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from game.board.blocks import Block, blocks
from game.board.field import Feature, board, footprint, garrisons, heroes_at, units_at
from game.client.art import figures
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, legible
from game.client.art.pen import Sprite
from game.client.art.plans import GATES, Masonry
from game.client.render import berths, pointing
from game.client.render.actors import Actor, degrees_of
from game.client.render.bodies import Body, affected, drawn_up
from game.client.render.camera import Camera, flat_point
from game.client.render.composing import compose
from game.client.render.fallen import Fallen
from game.client.render.formations import Formation
from game.client.render.land import Land
from game.client.render.lasting import Lasting
from game.client.render.masonry import masonry
from game.client.render.resting import Resting
from game.client.render.tiles import Tiles
from game.client.render.works import Works
from game.engine.rulebook import Rulebook
from game.engine.state import (
    Aloft,
    Attached,
    Facing,
    Gone,
    Objective,
    Pending,
    Piece,
    Place,
    Position,
    Side,
    Spot,
    Strength,
    attached_to,
)
from game.engine.world import Entity, World

MOST_LITTER = 14  # on one place
HOMEWARD = {"north": 0, "east": 90, "south": 180, "west": 270}
CLASH = "board:clash"
ACTORS: dict[str, type[Actor]] = {"hex": Actor, "square": Body, "table": Formation}


class Region(NamedTuple):
    """Places tinted alike, with one outline round them all."""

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
        gates = _gates(masonry(rules, world))
        self.land = Land(self.field, gates, any(at.board == CLASH for at in world.table(Position).values()))
        self.tiles = Tiles(self.land, self.camera, partial(compose, self), grid)
        self.works = Works(self.land, self.tiles.touch)
        self.lasting = Lasting(self.camera, world)
        self.fallen = Fallen(self.field, self.tiles.touch)
        self.actors: dict[Entity, Actor] = {}
        self.resting = Resting()
        self.features: dict[Place, Feature] = {}
        self.regions: dict[str, Region] = {}
        self.litter: dict[Place, list[Litter]] = defaultdict(list)
        self.pointed: tuple[object, tuple[Spot, Actor | None]] | None = None  # what was last found, and for what
        self.revision = 0  # goes up whenever a piece looks different
        self.reset(world)

    @property
    def walls(self) -> Mapping[Place, Masonry]:
        return self.works.walls

    @property
    def formations(self) -> list[Formation]:
        return [actor for actor in self.actors.values() if isinstance(actor, Formation)]

    def point(self, place: Place) -> Point:
        return flat_point(self.field, place)

    def centre_of(self, piece: Entity) -> Point | None:
        """The flat point of the middle of a piece as it is drawn, if it is on the field."""
        if actor := self.actors.get(piece):
            return actor.feet
        position = self.world.find(piece, Position)
        return self.point(position.at) if position else None

    def reset(self, world: World) -> None:
        """Shows another moment of the battle, with the litter that can be told from the world."""
        self.litter.clear()
        self.tiles.touch_all()
        self.sync(world)
        for piece, gone in world.each(Gone):
            if gone.fate == "destroyed" and gone.at and self.field.kind == self.rules.grid != "table":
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
        self.sync_land(world)
        if changed is None or any(world.has(entity, Feature) for entity in changed):
            self.sync_features(world)
        if changed and self.field.kind == "square":
            changed = {*changed, *affected(world, changed, self.actors.values())}
        for entity in [*pieces, *self.actors] if changed is None else changed:
            if not ((actor := self.actors.get(entity)) and actor.awake):
                self.sync_actor(world, entity)
        self.sync_areas(world)
        if changed is None:
            self.tiles.drop_stand_ins()
        if self.field.kind == "table":
            self.sync_riders(world)
            self.fallen.sync(world)
            return
        self.sync_berths(world)
        for place, heroes in heroes_at(world).items():
            shared = place in units_at(world) or len(heroes) > 1
            for index, hero in enumerate(filter(None, map(self.actors.get, heroes))):
                hero.nook = hero.nook if hero.awake else index if shared else None
        for flyer in filter(None, map(self.actors.get, world.table(Aloft))):
            flyer.nook = flyer.nook if flyer.awake else 0 if world.has(flyer.id, Attached) else None

    def sync_land(self, world: World) -> None:
        """Follows the terrain, and the roads through gates. A board of another kind or size needs another stage."""
        field, gates, old = board(world), _gates(self.walls), self.land
        same_board = (field.kind, field.width, field.height) == (old.field.kind, old.field.width, old.field.height)
        if same_board and (field.rows, gates) != (old.field.rows, old.gates):
            self.land = self.works.land = Land(field, gates, old.trampled)
            self.field = self.camera.field = field
            self.tiles.reshape(self.land, self.land.differences(old))

    def sync_riders(self, world: World) -> None:
        """Heroes take their places in the front ranks of the units that they have joined."""
        formations = {each.id: each for each in self.formations}
        for unit in (unit for unit in formations.values() if not (unit.hero or unit.awake)):
            joined = filter(None, map(formations.get, attached_to(world, unit.id)))
            riders = tuple(hero for hero in joined if hero.host is unit or not hero.awake)
            if riders != unit.riders or any(hero.host is not unit for hero in riders):
                for hero in riders:
                    self._lift(hero)
                    hero.host = unit
                unit.riders = riders
                self.form_up(unit, unit.block)

    def form_up(self, formation: Formation, block: Block) -> None:
        self._lift(formation)
        formation.put(block)
        self._set_down(formation)

    def sync_areas(self, world: World) -> None:
        for place in self.lasting.sync(world):
            self.tiles.touch_place(place)

    def sync_features(self, world: World) -> None:
        features = {feature.at: feature for _, feature in world.each(Feature)}
        for place in _differing(features, self.features):
            self.tiles.touch_place(place)
        self.features = features

    def sync_walls(self, world: World, only: Collection[Place] | None = None) -> None:
        """`only` keeps back what has happened elsewhere, until that has been acted out."""
        now = masonry(self.rules, world)
        changed = [place for place in _differing(now, self.walls) if only is None or place in only]
        for place in changed:
            self.works.put(place, now.get(place))
        for place in [place for place, wall in now.items() if wall.bridge and only is None]:
            self.works.lower_bridge(place)  # it may have been left half way by a seek
        for actor in [actor for actor in self.actors.values() if {*actor.places} & {*changed} and not actor.awake]:
            if isinstance(actor, Body):
                self.draw_up(actor, actor.places, actor.look.crowd)
            elif not (
                isinstance(actor, Formation) or (actor.story and only)
            ):  # a garrison keeps its footing until it is seen to fall
                self._berth(actor, self.berth(world, actor.id, (actor.place, actor.story)))
        self.revision += bool(changed)

    def berth(self, world: World, piece: Entity, spot: Spot) -> berths.Berth:
        """Where a piece stands at a spot, among those that the world has there."""
        company = [other for other in garrisons(world).get(spot[0], ()) if world.get(other, Position).story == spot[1]]
        company = company if piece in company else [piece]
        heroes = [world.has(other, Piece) and world.get(other, Piece).kind == "hero" for other in company]
        return berths.berth(self.walls.get(spot[0]), spot[1], heroes, company.index(piece))

    def sync_berths(self, world: World) -> None:
        """Those in a building shift along as others come and go."""
        for actor in self.actors.values():
            if actor.story and not actor.awake:
                self._berth(actor, self.berth(world, actor.id, (actor.place, actor.story)))

    def _berth(self, actor: Actor, berth: berths.Berth) -> None:
        if berth != actor.berth:
            self._lift(actor)
            actor.berth = berth
            self._set_down(actor)

    def sync_actor(self, world: World, entity: Entity) -> Actor | None:
        piece, position, actor = world.find(entity, Piece), world.find(entity, Position), self.actors.get(entity)
        if piece is None or position is None or piece.kind == "structure":
            if actor:
                self.dismiss(actor)
            return None
        if actor is None:
            side, at = world.get(piece.side, Side), self.point(position.at)
            left = side.edge == "east" or (side.edge != "west" and at[0] > self.camera.bounds.centerx)
            hero = piece.kind == "hero"
            actor = self.actors[entity] = ACTORS[self.field.kind](
                entity, piece.figure, side.colour, side.seat, hero, position.at, at, left
            )
            if isinstance(actor, Body) and (faces := world.find(entity, Facing)) and faces.toward in "ew":
                actor.left = faces.toward == "w"
            if figures.is_engine(piece.figure):
                actor.crew = figures.crew_kin(
                    each.figure
                    for each in world.table(Piece).values()
                    if (each.side, each.kind) == (piece.side, "unit")
                )
            actor.hunted = any(goal.piece == entity for goal in world.table(Objective).values())
        before, strength = actor.picture, world.get(entity, Strength)
        pending, facing = world.find(entity, Pending) or Pending(), world.find(entity, Facing)
        actor.now, actor.full, actor.most = strength.now, strength.full, strength.most
        actor.loss, actor.gain, actor.look = pending.loss, pending.gain, self.rules.look(world, entity)
        actor.facing = degrees_of(facing.toward) if facing else None
        if isinstance(actor, Formation):
            routed = actor.look.tag is not None and actor.look.tag.label == "Routed"
            actor.flight = HOMEWARD.get(world.get(piece.side, Side).edge or "") if routed else None
            if (block := blocks(world).get(entity)) is not None:
                if actor.host:
                    actor.host.riders = tuple(hero for hero in actor.host.riders if hero is not actor)
                    self.form_up(actor.host, actor.host.block)
                    actor.host = None
                if block != actor.block or before != actor.picture or entity not in self.resting:
                    self.form_up(actor, block)
            return actor
        if isinstance(actor, Body):
            actor.duelling = self.land.trampled
            actor.height = aloft.height if (aloft := world.find(entity, Aloft)) else 0
            places = footprint(world, entity)
            moved = drawn_up(actor, places, actor.look.crowd, self.walls) != actor.squares
            if moved or before != actor.picture or actor.tiled != (entity in self.resting):
                self.draw_up(actor, places, actor.look.crowd)
            return actor
        actor.story, actor.berth = position.story, self.berth(world, entity, (position.at, position.story))
        actor.nook = None if position.story else actor.nook
        if before != (actor.ranks, position.at, actor.berth) or entity not in self.resting:
            self._lift(actor)
            actor.place, actor.at = position.at, self.point(position.at)
            self._set_down(actor)
        actor.reach = actor.span
        self.works.lean(actor)
        return actor

    def draw_up(self, body: Body, places: Sequence[Place], crowd: Sequence[int]) -> None:
        """Stands a body on these places, with so many troops in each."""
        self._lift(body)
        body.place, body.at, body.squares = places[0], self.point(places[0]), drawn_up(body, places, crowd, self.walls)
        self._set_down(body)

    def _touch(self, actor: Actor) -> None:
        if isinstance(actor, Formation):
            self.tiles.touch(actor.area, late=True)
        for place in actor.places:
            self.tiles.touch(self.works.reach(place), late=True)

    def _set_down(self, actor: Actor) -> None:
        actor.reach = actor.span
        if actor.tiled and not actor.awake and self.actors.get(actor.id) is actor:
            self.resting.add(actor)
            self._touch(actor)

    def _lift(self, actor: Actor) -> None:
        if self.resting.remove(actor):
            self._touch(actor)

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
                actor.rest(self.point(actor.place))
                self._set_down(actor)

    def dismiss(self, actor: Actor) -> None:
        self._lift(actor)
        self.works.fit(actor.id, None)
        self.actors.pop(actor.id, None)
        self.revision += 1

    def mark(self, name: str, region: Region | None) -> None:
        region = region if region and region.places else None
        if (old := self.regions.get(name)) != region:
            before, now = (each.places if each else frozenset() for each in (old, region))
            for place in before ^ now if old and region and old[1:] == region[1:] else before | now:
                self.tiles.touch_place(place, flat_only=True, late=True)
            if region:
                self.regions[name] = region
            else:
                del self.regions[name]

    def leave(self, litter: Litter, late: bool = False) -> None:
        """The battle leaves marks on the ground."""
        place = self.camera.place_at(litter.at)
        self.litter[place] = [*self.litter[place][1 - MOST_LITTER :], litter]
        self.tiles.touch_place(place, late=late)

    def leave_body(self, model: figures.Model, at: Point, degrees: int) -> None:
        self.leave(Litter(at, partial(_body, model, degrees)), late=True)

    def near(self, point: Point) -> list[Actor]:
        """The pieces of which something, be it only a plate, may be drawn at a flat point."""
        return [each for each in self.actors.values() if each.awake or math.dist(each.at, point) < each.reach]

    def spot_under(self, pixel: Point) -> Spot:
        """The place and the story that a pixel points at. Open ground is story 0."""
        return pointing.spot_under(self, self.camera.under(pixel))

    def piece_under(self, pixel: Point) -> Entity | None:
        """Those in a building are picked by their figures or their plates, and the building by the rest of it."""
        return pointing.piece_under(self, self.camera.under(pixel))

    def spot_point(self, place: Place, story: int = 0) -> Point:
        """The flat point of a story: the walk if it is the top one, and otherwise the middle of its face."""
        (x, y), (dx, dy) = self.point(place), berths.story_point(self.walls.get(place), story)
        return x + dx, y + dy


def _gates(walls: Mapping[Place, Masonry]) -> frozenset[Place]:
    return frozenset(place for place, wall in walls.items() if wall.shape in GATES)


def _body(model: figures.Model, degrees: int, zoom: float) -> Sprite:
    return figures.fallen(model, 1.2 * zoom, degrees)


def _differing(now: Mapping[Place, object], before: Mapping[Place, object]) -> list[Place]:
    return [place for place in {*now, *before} if now.get(place) != before.get(place)]
