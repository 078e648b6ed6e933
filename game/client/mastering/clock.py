"""The turn clock."""

import math
from typing import TYPE_CHECKING

from game.client.art.palette import BAD, GOLD, MUTED, TEXT
from game.client.hud.canvas import Canvas, Control
from game.engine.state import Turn, round_of
from game.engine.world import GAME

if TYPE_CHECKING:
    from game.client.scenes.play import Play

HURRY = 10  # seconds
TIP = "When it runs out, the pieces that have not acted hold. Press it to pause."


def face(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


class TurnClock:
    def __init__(self, scene: "Play") -> None:
        self.scene, self.paused = scene, False
        self._used, self._turn = 0.0, scene.session.turn

    @property
    def left(self) -> float | None:
        """None if this turn is not timed."""
        scene, world = self.scene, self.scene.battle.world
        side = world.get(GAME, Turn).side
        timed = round_of(world) and scene.session.is_human(side) and not scene.battle.winner
        return max(0.0, limit - self._used) if timed and (limit := scene.record.seating.clocks.get(side)) else None

    def update(self, seconds: float) -> None:
        scene, app = self.scene, self.scene.app
        if self._turn != scene.session.turn:
            self._used, self._turn = 0.0, scene.session.turn
        stopped = self.paused or scene.hud.modal or scene.dialog or scene.master.overruling.on or app.minimised
        if self.left is None or stopped or not (scene.commanding.free and scene.director.still):
            return
        self._used += seconds
        if self.left == 0:
            scene.hud.notify("Time is up", GOLD)
            scene.grip.held = None
            scene.commanding.select()
            scene.session.run_out()

    @property
    def state(self) -> object:
        return None if (left := self.left) is None else (math.ceil(left), self.paused)

    def paint(self, canvas: Canvas, x: float, width: float) -> None:
        left = self.left or 0
        colour = MUTED if self.paused else BAD if left <= HURRY else TEXT
        canvas.icon("pause" if self.paused else "delay", x + 14, canvas.height / 2, colour, 0.9)
        canvas.text(face(left), x + 30, canvas.height / 2 + 8, 24, colour, "bold")
        toggle = Control(lambda: setattr(self, "paused", not self.paused), ("p",), TIP, name="Turn clock")
        canvas.control((x, 4, width, canvas.height - 8), toggle)
