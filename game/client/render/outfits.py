"""What is drawn of each piece over the tiles: its flags and labels, and its figures if those are not in the tiles."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from game.client.art import plates, ration, stands
from game.client.art.figures import emblem
from game.client.art.hosts import POLE
from game.client.art.pen import Sprite
from game.client.render import badges, insignia, labels
from game.client.render.actors import Actor
from game.client.render.bodies import Body
from game.client.render.formations import Formation
from game.client.render.sheets import Mark, Sheet
from game.client.render.stage import Stage
from game.engine.world import Entity

Flag = tuple[tuple[Sprite, ...], float, float, int]  # its frames, its flat point and its phase


class Outfit(NamedTuple):
    made_for: object
    tells: object
    level: float
    flags: list[Flag]
    labels: list[Mark]
    floor: Sequence[Mark]
    figures: Sequence[Mark]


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
        self._moving: list[Actor] = []  # as of the last fitting

    def fit(self, seconds: float) -> bool:
        """Brings those at rest up to date, for about so long. Says whether all are."""
        stage, camera, actors = self.stage, self.stage.camera, self.stage.actors.values()
        for gone in self.worn.keys() - actors:
            del self.worn[gone]
        halted, self._moving = self._moving, [actor for actor in actors if actor.awake]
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

    def renew(self, actor: Actor) -> Outfit:
        cloth, own = self._label(actor)
        if isinstance(actor, Body):
            poles = [(x + POLE[0], y + POLE[1]) for x, y in map(actor.point, actor.banners() if cloth else ())]
        elif isinstance(actor, Formation):
            poles = [actor.pole] if cloth else []
        else:
            (x, y), (u, v) = actor.feet, stands.pole_foot(actor.ranks)
            poles = [(x + u, y + v)] if cloth else []
        (x, y), (u, v) = labels.anchor(actor), actor.nudge
        self.worn[actor] = outfit = Outfit(
            None if actor.awake else self._state(actor),
            self._tells(actor),
            self.stage.camera.level,
            [(cloth, x, y, int(x * 0.031 + y * 0.017)) for x, y in poles],
            [(sprite, x + dx + u, y + dy + v) for sprite, dx, dy in own],
            *self._parts(actor),
        )
        actor.labels, actor.figures_drawn = outfit.labels, outfit.figures
        return outfit

    def _parts(self, actor: Actor) -> tuple[Sequence[Mark], Sequence[Mark]]:
        level, far = self.stage.camera.level, self.stage.camera.far
        if actor.id in self.stage.resting:
            return (), ()
        if isinstance(actor, Formation):
            return actor.parts(level, far)
        if isinstance(actor, Body):
            return actor.floor(level, far), [] if far else [mark for _, mark in actor.figures(level)]
        shown = actor.hero and not (far or actor.awake or actor.berth.hidden)
        return (), [(stands.at_rest(actor.ranks, level), *actor.feet)] if shown else ()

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

    def sheets(self, actors: Iterable[Actor], zoom: float) -> list[Sheet]:
        """Their bases and figures, from back to front."""
        layered = {"hex": self._in_line, "square": self._by_height, "table": self._bases_first}[self.stage.field.kind]
        layers = [(alpha, marks) for alpha, marks in layered([each for each in actors if each in self.worn]) if marks]
        sheets = []
        for alpha, alike in groupby(layers, key=lambda layer: layer[0]):
            own = [marks for _, marks in alike]
            joined = own if alpha < 1 else [[mark for marks in own for mark in marks]]
            sheets += [Sheet(marks, zoom, alpha) for marks in joined]
        return sheets

    def _in_line(self, heroes: list[Actor]) -> list[tuple[float, Sequence[Mark]]]:
        return [(1, self.worn[hero].figures) for hero in sorted(heroes, key=lambda hero: hero.at[1])]

    def _by_height(self, actors: list[Actor]) -> list[tuple[float, Sequence[Mark]]]:
        """Units on the ground, then uniques, then flyers from the lowest up."""
        bodies = [each for each in actors if isinstance(each, Body)]
        bodies.sort(key=lambda body: (body.height, body.hero, body.at[1]))
        layers = list[tuple[float, Sequence[Mark]]]()
        for _, layer in groupby(bodies, key=lambda body: (body.height > 0, body.hero and not body.height)):
            alike = [(body.opacity, self.worn[body]) for body in layer]
            layers += [(alpha, outfit.floor) for alpha, outfit in alike]
            layers += [(alpha, outfit.figures) for alpha, outfit in alike]
        return layers

    def _bases_first(self, actors: list[Actor]) -> list[tuple[float, Sequence[Mark]]]:
        """All the bases, then all the figures from back to front, then the heroes among them."""
        faded, floors, figures, riders = list[tuple[float, Sequence[Mark]]](), list[Mark](), list[Mark](), list[Mark]()
        for each in actors:
            *_, floor, upright = self.worn[each]
            if each.alpha < 1:
                faded.append((each.alpha, [*floor, *upright]))
            elif isinstance(each, Formation) and each.host:
                riders += *floor, *upright
            else:
                floors += floor
                figures += upright
        return [*faded, (1, [*floors, *sorted(figures, key=lambda mark: mark[2]), *riders])]
