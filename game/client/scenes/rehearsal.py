"""Sculpts, in spare moments, the figures that a replay will need, so that a seek does not have to."""

import time
from collections.abc import Iterator

from game.board.field import board
from game.client.art import figures, stands
from game.client.render.bodies import Body
from game.client.render.formations import Formation
from game.client.render.stage import Stage
from game.client.scenes.spectacle import Spectacle
from game.engine.state import Gone, Piece, Position, Side
from game.engine.view import view

SHARE = 0.8  # of the spare time
SAMPLES = 1, 0.5, 0, 0.25, 0.75  # how far through the battle


class Rehearsal:
    def __init__(self, spectacle: Spectacle) -> None:
        self.spectacle, self.done = spectacle, False
        self._zoom: float | None = None
        self._work: Iterator[None] = iter(())

    def work(self, seconds: float) -> bool:
        """It never keeps other spare work waiting, and gives way to the ground in view."""
        stage, deadline = self.spectacle.stage, time.perf_counter() + seconds * SHARE
        if stage.field.kind != stage.rules.grid or stage.camera.far or stage.tiles.makeshift:
            return True
        if self._zoom != stage.camera.level:
            self._zoom, self._work, self.done = stage.camera.level, self._rehearse(stage, stage.camera.level), False
        while not self.done and time.perf_counter() < deadline:
            self.done = next(self._work, self) is self
        return True

    def _rehearse(self, stage: Stage, zoom: float) -> Iterator[None]:
        """On a stage of its own, which is never drawn. The sprites' caches are shared."""
        battle, bare = self.spectacle.director.battle, stage.world.fork()
        for entity, _ in bare.each(Piece):
            bare.remove(entity, Position, Gone)
        wings = Stage(stage.rules, bare, stage.camera.size, stage.camera.scale)
        for share in SAMPLES:
            yield
            world = view(battle.world_at(round(share * (len(battle.steps) - 1))), None)
            for entity, piece in world.each(Piece) if board(world).kind == stage.rules.grid else ():
                yield
                if isinstance(actor := wings.sync_actor(world, entity), Formation):
                    actor.parts(zoom, False)
                elif isinstance(actor, Body):
                    actor.figures(zoom)
                elif actor:
                    stands.parts(actor.ranks, zoom)
                elif world.has(entity, Gone) and piece.kind != "structure" and stage.field.kind != "table":
                    for variant in range(3):
                        model = figures.Model(piece.figure, world.get(piece.side, Side).colour, variant)
                        wings.leave_body(model, (0, 0), 80)
                        wings.litter.popitem()[1][0].make(zoom)
                        yield
