"""What every script works with: the stage, the clock and the view that its step leaves."""

from collections.abc import Callable, Generator, Iterator
from itertools import zip_longest
from typing import TypeVar

from game.client.animation import noises
from game.client.animation.flourishes import Flourishes
from game.client.art.geometry import Point
from game.client.render.actors import Actor
from game.client.render.stage import Stage
from game.engine.state import Gone, Position
from game.engine.world import Entity, World

Script = Generator[None, None, None]  # it yields once a frame
A = TypeVar("A", bound=Actor)


def together(*scripts: Script) -> Script:
    try:
        for _ in zip_longest(*scripts):
            yield
    finally:
        for script in scripts:
            script.close()


class Cues:
    def __init__(
        self, stage: Stage, flourishes: Flourishes, clock: Callable[[], float], after: World, follow: bool
    ) -> None:
        self.stage, self.show, self.clock, self.after, self.follow = stage, flourishes, clock, after, follow
        self.struck: dict[Entity | None, Point] = {}  # where each structure was last hit
        self._sustained: dict[str, float] = {}

    def actors(self, kind: type[A], *pieces: Entity | None) -> list[A]:
        """Those of the pieces that are on stage."""
        return [actor for piece in pieces if isinstance(actor := self.stage.actors.get(piece or ""), kind)]

    def sway(self, amount: float) -> float:
        """For movement that tells nothing, which reduced motion does without."""
        return 0 if self.show.calm else amount

    def sustain(self, sound: str, at: Point, strength: float = 1) -> None:
        """Asked for at every frame, a sound repeats at its own pace, and stops while the clock does."""
        if self._sustained.get(sound) != self.clock():
            self._sustained[sound] = self.clock()
            self.show.sound(sound, at, strength)

    def tread(self, actor: Actor) -> None:
        self.sustain(noises.gait(actor), actor.feet, 0.6 if actor.hero else 1)

    def over(self, seconds: float) -> Iterator[float]:
        """How much of this time has passed, at each frame until all of it has."""
        start = self.clock()
        while (passed := self.clock() - start) < seconds:
            yield passed / seconds

    def wait(self, seconds: float) -> Script:
        for _ in self.over(seconds):
            yield

    def where(self, piece: Entity | None) -> Point | None:
        if actor := self.stage.actors.get(piece or ""):
            return actor.feet
        if piece in self.struck:
            return self.struck[piece]
        known = self.after.find(piece or "", Position) or self.after.find(piece or "", Gone)
        return self.stage.point(known.at) if known and known.at else None

    def look_at(self, *points: Point | None) -> Script:
        if self.follow and any(points) and self.stage.camera.reveal(*filter(None, points)):
            yield from self.wait(0.4)
