"""The dialog that takes a battle over from a step of its replay."""

from functools import partial

from game.ai.levels import LEVELS, USUAL
from game.client.app import App
from game.client.art.palette import MUTED
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import players, routes
from game.engine.position import to_act
from game.engine.state import Side, round_of, sides
from game.engine.world import Entity
from game.files.records import HUMAN, Record

WIDTH, ROW, NAMES = 900, 54, 310


class Takeover:
    def __init__(self, app: App, record: Record, step: int, viewer: Entity | None, back: Control) -> None:
        self.app, self.record, self.step, self.back = app, record, step, back
        self.world, seating = record.battle.world_at(step), record.seating
        own = [viewer] if viewer else seating.humans or [to_act(self.world) or ""]
        self.players = {
            side: HUMAN if side in own else level if (level := seating.players.get(side, "")) in LEVELS else USUAL
            for side in sides(self.world)
        }

    def _begin(self) -> None:
        routes.to_battle(self.app, self.record.branch(self.step, self.players))

    def _seat(self, side: Entity, player: str) -> None:
        self.players[side] = player

    def __call__(self) -> None:
        self.app.hud.dialog("takeover", (WIDTH, 210 + ROW * len(self.players)), dict(self.players), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        when = f"round {round_of(self.world)}" if round_of(self.world) else "the deployment"
        dialogs.heading(canvas, "Take over")
        told = f"It goes on from step {self.step:,}, in {when}, as a new battle with new dice. This one stays as it is."
        canvas.text(told, 28, 98, 17, MUTED)
        for index, (side, chosen) in enumerate(self.players.items()):
            known, y = self.world.get(side, Side), 124 + index * ROW
            acting = side == to_act(self.world)
            players.paint_name(canvas, known, 28, y + (22 if acting else 29), NAMES - 12)
            canvas.text("To act" * acting, 28, y + 41, 14, MUTED)
            area = 28 + NAMES, y, WIDTH - NAMES - 56, 42
            players.paint_choice(canvas, area, known.name, chosen, partial(self._seat, side))
        dialogs.button_row(canvas, [("To battle", Control(self._begin, ("return",))), ("Back", self.back)])
