"""What is drawn of each piece over the tiles: its flags and labels, and its figures if those are not in the tiles."""

import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from game.client import spare
from game.client.art import plates, ration, stands
from game.client.art.figures import emblem
from game.client.art.geometry import Point
from game.client.art.hosts import POLE
from game.client.art.pen import Sprite
from game.client.render import badges, insignia, labels
from game.client.render.actors import Actor
from game.client.render.bodies import Body
from game.client.render.formations import Formation
from game.client.render.sheets import Mark
from game.client.render.stage import Stage
from game.engine.world import Entity

Flag = tuple[tuple[Sprite, ...], float, float, int]  # its frames, its flat point and its phase

Layer = tuple[float, Sequence[Mark]]  # with its opacity


class Outfit(NamedTuple):
    made_for: object
    tells: object
    level: float
    flags: list[Flag]
    labels: list[Mark]
    floor: Sequence[Mark]
    figures: Sequence[Mark]
    opacity: float
    feet: Point

    def moved_to(self, feet: Point) -> "Outfit":
        dx, dy = feet[0] - self.feet[0], feet[1] - self.feet[1]

        def moved(marks: Sequence[Mark]) -> list[Mark]:
            return [(sprite, x + dx, y + dy) for sprite, x, y in marks]

        return self._replace(
            flags=[(cloth, x + dx, y + dy, phase) for cloth, x, y, phase in self.flags],
            labels=moved(self.labels),
            floor=moved(self.floor),
            figures=moved(self.figures),
            feet=feet,
        )


class Given(NamedTuple):
    """What a screen adds to the labels."""

    lit: Collection[Entity] = ()
    badges: Mapping[Entity, str] = {}
    notes: Mapping[Entity, str] = {}
    plates: bool = True


class Outfits:
    """A piece keeps the one that it has until the next is ready."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.given = stage, Given()
        self.worn: dict[Actor, Outfit] = {}
        self._berthing = badges.Berthing()
        self.moving: list[Actor] = []  # as of the last fitting
        self._unposed: list[Actor] = []

    def fit(self, seconds: float) -> bool:
        """Brings those at rest up to date, for about so long. Says whether all are."""
        stage, camera, actors = self.stage, self.stage.camera, self.stage.actors.values()
        for gone in self.worn.keys() - actors:
            del self.worn[gone]
        halted, self.moving = self.moving, [actor for actor in actors if actor.awake]
        self._unposed = [actor for actor in self.moving if actor in self._unposed or actor not in halted]
        self.pose()
        changed, worn = self._changed(), self.worn
        for actor in changed:  # these cannot wait: it would be out of place, or tell the last viewer's secrets
            if actor in worn and (actor in halted or worn[actor].tells != self._tells(actor)):
                self.renew(actor)
        with suppress(ration.Postponed), ration.of(seconds):
            if stage.field.kind == "table":
                changed += self._berthing.spread(stage.formations, camera)
            if stage.walls and stage.field.kind == "hex":
                for actor in changed:
                    self._label(actor)
                labels.spread(list(actors), camera)
                changed = self._changed()
            for actor in sorted(changed, key=lambda actor: math.dist(actor.at, camera.centre)):
                if actor not in worn or worn[actor].made_for != self._state(actor):
                    ration.check()
                    self.renew(actor)
            return True
        return False

    def follow(self) -> None:
        """Keeps up with those in motion. One whose new pose is not yet sculpted keeps the last, until `pose`."""
        with ration.of(0 if spare.patient() else math.inf):
            for actor in self.moving:
                try:
                    if actor.awake:
                        self.renew(actor)
                except ration.Postponed:
                    self.worn[actor] = self.worn[actor].moved_to(actor.feet)
                    self._unposed.append(actor)

    def pose(self) -> None:
        while self._unposed:
            self.renew(self._unposed.pop())

    def _state(self, actor: Actor) -> object:
        (lit, badged, notes, plated), camera = self.given, self.stage.camera
        piece = actor.id
        return actor.appearance, piece in lit, badged.get(piece), notes.get(piece), plated, camera.level, camera.scale

    def _tells(self, actor: Actor) -> object:
        return actor.now, actor.full, actor.look.tag, self.given.badges.get(actor.id)

    def _changed(self) -> list[Actor]:
        worn = self.worn
        return [
            actor
            for actor in self.stage.actors.values()
            if not actor.awake and (actor not in worn or worn[actor].made_for != self._state(actor))
        ]

    def renew(self, actor: Actor) -> None:
        (x, y), (u, v) = labels.anchor(actor), actor.nudge
        cloth, own = self._label(actor) if not actor.awake or (actor.alpha > 0.5 and actor.now) else ((), [])
        ranks = actor.ranks if type(actor) is Actor else None
        floor, figures = ((), ()) if actor.id in self.stage.resting else self._parts(actor, ranks)
        self.worn[actor] = outfit = Outfit(
            None if actor.awake else self._state(actor),
            self._tells(actor),
            self.stage.camera.level,
            [(cloth, *at, int(at[0] * 0.031 + at[1] * 0.017)) for at in _poles(actor, ranks)] if cloth else [],
            [(sprite, x + dx + u, y + dy + v) for sprite, dx, dy in own],
            floor,
            figures,
            actor.opacity,
            actor.feet,
        )
        actor.labels, actor.figures_drawn = outfit.labels, figures

    def _parts(self, actor: Actor, ranks: stands.Ranks | None) -> tuple[Sequence[Mark], Sequence[Mark]]:
        level, far = self.stage.camera.level, self.stage.camera.far
        if isinstance(actor, Formation):
            return actor.parts(level, far)
        if isinstance(actor, Body):
            return actor.floor(level, far), [] if far else [mark for _, mark in actor.figures(level)]
        if far or actor.berth.hidden or ranks is None:
            return (), ()
        x, y = actor.feet
        if not actor.awake or actor.alpha < 1:
            return (), [(stands.at_rest(ranks, level), x, y)]
        ranks = ranks._replace(based=False) if self.stage.works.screens(actor) else ranks
        phase = None if actor.hop is None else round(actor.hop / math.pi * stands.PHASES) % stands.PHASES
        return (), [(sprite, x, y) for sprite in stands.marching(ranks, level, actor.striking, phase)]

    def _label(self, actor: Actor) -> tuple[tuple[Sprite, ...], list[Mark]]:
        camera, berth, (lit, badged, notes, plated) = self.stage.camera, actor.berth, self.given
        given = actor.id in lit, badged.get(actor.id), notes.get(actor.id)
        numbers = actor.now, actor.full, actor.loss, actor.gain
        standing = (
            (actor.squares, actor.height) if isinstance(actor, Body) else None,
            (actor.block[2:], actor.berth_of_plate, actor.tiled) if isinstance(actor, Formation) else None,
            actor.look,
            actor.facing,
            actor.nook,
            bool(actor.story),
            berth.narrow,
            berth.escorted,
            berth.hidden,
            berth.plate,
            berth.post,
        )
        state = given, numbers, standing, camera.level, camera.scale, plated
        if actor.marks is None or actor.marks[0] != state:
            ration.check()
            flown = not (camera.far or actor.hero or berth.hidden) and (berth.post is None or berth.post.flagged)
            cloth = plates.flag(emblem(actor.figure), actor.colour, actor.seat, camera.level) if flown else ()
            own = (
                insignia.labels(actor, camera, *given)
                if isinstance(actor, Body)
                else badges.labels(actor, camera, *given)
                if isinstance(actor, Formation)
                else labels.labels(actor, camera, *given)
            )
            actor.marks = state, cloth, own if plated or camera.far else []
        return actor.marks[1:]

    def layers(self, actors: list[Actor]) -> list[Layer]:
        """Their bases and figures, from back to front."""
        kind, dressed = self.stage.field.kind, [each for each in actors if each in self.worn]
        layered = self._in_line if kind == "hex" else self._by_height if kind == "square" else self._bases_first
        found: list[tuple[float, list[Mark]]] = []
        for alpha, marks in layered(dressed):
            if found and alpha == found[-1][0] == 1:
                found[-1][1].extend(marks)
            elif marks:
                found.append((alpha, list(marks)))
        return [*found]

    def _in_line(self, actors: list[Actor]) -> list[Layer]:
        outfits = (self.worn[actor] for actor in sorted(actors, key=lambda actor: (actor.at[1], actor.hero)))
        return [(outfit.opacity, outfit.figures) for outfit in outfits]

    def _by_height(self, actors: list[Actor]) -> list[Layer]:
        """Units on the ground, then uniques, then flyers from the lowest up."""
        bodies = [each for each in actors if isinstance(each, Body)]
        bodies.sort(key=lambda body: (body.height, body.hero, body.at[1]))
        layers = list[Layer]()
        for _, layer in groupby(bodies, key=lambda body: (body.height > 0, body.hero and not body.height)):
            alike = [(self.worn[body].opacity, self.worn[body]) for body in layer]
            layers += [(alpha, outfit.floor) for alpha, outfit in alike]
            layers += [(alpha, outfit.figures) for alpha, outfit in alike]
        return layers

    def _bases_first(self, actors: list[Actor]) -> list[Layer]:
        """All the bases, then all the figures from back to front, then the heroes among them."""
        faded, floors, figures, riders = list[Layer](), list[Mark](), list[Mark](), list[Mark]()
        for each in actors:
            *_, floor, upright, opacity, _ = self.worn[each]
            if opacity < 1:
                faded.append((opacity, [*floor, *upright]))
            elif isinstance(each, Formation) and each.host:
                riders += *floor, *upright
            else:
                floors += floor
                figures += upright
        return [*faded, (1, [*floors, *sorted(figures, key=lambda mark: mark[2]), *riders])]


def _poles(actor: Actor, ranks: stands.Ranks | None) -> list[Point]:
    if isinstance(actor, Body):
        return [(x + POLE[0], y + POLE[1]) for x, y in map(actor.point, actor.banners())]
    if isinstance(actor, Formation):
        return [actor.pole]
    (x, y), (u, v) = actor.feet, stands.pole_foot(ranks or actor.ranks)
    return [(x + u, y + v)]
