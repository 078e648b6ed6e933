"""The lasting areas of spells on the stage, and the beacons that mark ground to be held."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.board.field import Area
from game.client.art import areas, effects, props
from game.client.art.geometry import Point
from game.client.art.pen import Sprite
from game.client.render.camera import Camera, flat_point
from game.engine.state import Objective, Place
from game.engine.world import World

WIDEST_SOLID = 40  # an area of more hexes than this is weather, and is drawn on one hex in three


class Patch(NamedTuple):
    look: str
    variant: int
    links: tuple[int, ...]
    at: Point

    def sprite(self, tick: int, zoom: float) -> Sprite:
        return areas.area(
            self.look, self.variant, (tick + self.variant) % areas.FRAMES.get(self.look, 1), zoom, self.links
        )


class Lasting:
    def __init__(self, camera: Camera, world: World) -> None:
        self.camera = camera
        self.lying: dict[Place, list[Patch]] = {}  # these go into the tiles
        self.known: dict[str, Area] = {}
        self._standing: list[Patch] = []
        self._beacons = [self._beacon(goal.at) for _, goal in world.each(Objective) if goal.kind == "hold"]

    def _beacon(self, places: tuple[Place, ...]) -> Point:
        """At the far corner of the ground, where it is in nobody's way."""
        x, y = min((flat_point(self.camera.field, place) for place in places), key=lambda point: (point[1], point[0]))
        return x, y - 46

    def sync(self, world: World) -> set[Place]:
        """Returns the places whose tiles have changed."""
        if (now := dict(world.each(Area))) == self.known:
            return set()
        self.known, self._standing, lying = now, [], defaultdict[Place, list[Patch]](list)
        for area in now.values():
            own, sparse = set(area.places), len(area.places) > WIDEST_SOLID
            for place in area.places:
                scatter = place[0] * 7 + place[1] * 11 + place[0] * place[1]
                sides = () if sparse else self.camera.field.sides(place)
                links = tuple(360 // len(sides) * way for way, near in enumerate(sides) if near in own)
                patch = Patch(area.look, scatter // 3 % 3, links, flat_point(self.camera.field, place))
                if area.look in areas.LYING and not sparse:
                    lying[place].append(patch)
                elif not sparse or scatter % 3 == 0:
                    self._standing.append(patch)
        self._standing.sort(key=lambda patch: patch.at[1])
        changed = {place for place in {*lying, *self.lying} if lying.get(place) != self.lying.get(place)}
        self.lying = dict(lying)
        return changed

    def sprites(self, tick: int, margin: int) -> Iterator[tuple[Sprite, float, float]]:
        """Those in view, or within so many pixels of it."""
        zoom, (width, height) = self.camera.level, self.camera.size
        (left, top), (right, bottom) = map(self.camera.under, ((-margin, -margin), (width + margin, height + margin)))
        for patch in self._standing:
            if left - 90 < patch.at[0] < right + 90 and top - 60 < patch.at[1] < bottom + 120:
                yield patch.sprite(tick, zoom), *patch.at
        for x, y in self._beacons:
            yield props.brazier(zoom), x, y
            yield effects.flame(tick % 6, round(0.55 * zoom, 3)), x, y - 27
