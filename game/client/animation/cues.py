"""What every script works with: the stage, the clock and the view that its step leaves."""

from collections.abc import Callable, Generator, Iterator

from game.client.animation.flourishes import Flourishes
from game.client.art.geometry import Point
from game.client.render.stage import Stage
from game.engine.state import Gone, Position
from game.engine.world import Entity, World

Script = Generator[None, None, None]  # it yields once a frame


class Cues:
    def __init__(
        self, stage: Stage, flourishes: Flourishes, clock: Callable[[], float], after: World, follow: bool
    ) -> None:
        self.stage, self.show, self.clock, self.after, self.follow = stage, flourishes, clock, after, follow
        self.struck: dict[Entity | None, Point] = {}  # where each structure was last hit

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
