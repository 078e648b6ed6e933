"""The units that are in the tiles, listed so that those near a part of the field are quick to find."""

from collections.abc import Iterable

import pygame

from game.client.render.actors import Actor
from game.client.render.formations import Formation
from game.engine.state import Place
from game.engine.world import Entity


class Resting:
    def __init__(self) -> None:
        self.at: dict[Place, list[Actor]] = {}
        self._known: dict[Entity, tuple[Actor, tuple[Place, ...]]] = {}
        self._blocks: dict[Formation, pygame.FRect] = {}

    def __contains__(self, piece: Entity) -> bool:
        return piece in self._known

    def add(self, actor: Actor) -> None:
        self.remove(actor)
        self._known[actor.id] = actor, actor.places
        for place in actor.places:
            self.at.setdefault(place, []).append(actor)
        if isinstance(actor, Formation):
            self._blocks[actor] = actor.area

    def remove(self, actor: Actor) -> bool:
        """Says whether it was there."""
        if self._known.get(actor.id, (None,))[0] is not actor:
            return False
        for place in self._known.pop(actor.id)[1]:
            self.at[place].remove(actor)
            if not self.at[place]:
                del self.at[place]
        if isinstance(actor, Formation):
            del self._blocks[actor]
        return True

    def on(self, places: Iterable[Place]) -> list[Actor]:
        """In the same order whichever places are asked for, so that neighbouring tiles agree."""
        found = {actor.id: actor for place in self.at.keys() & places for actor in self.at[place]}
        return [found[piece] for piece in sorted(found)]

    def blocks_in(self, area: pygame.FRect) -> list[Formation]:
        return [block for block, _ in area.collidedictall(self._blocks, True)]
