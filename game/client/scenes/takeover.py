"""The dialog that takes a battle over from a step of its replay."""

from functools import partial

from game.ai.levels import LEVELS, USUAL
from game.client.app import App
from game.client.art.palette import MUTED, legible
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import routes
from game.engine.position import to_act
from game.engine.state import Side, round_of, sides
from game.engine.world import Entity
from game.files.records import HUMAN, Record

WIDTH, ROW, NAMES = 860, 54, 270
PLAYERS = {HUMAN: "You"} | {level: level.capitalize() for level in LEVELS}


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
        self.app.hud.dialog("takeover", (WIDTH, 236 + ROW * len(self.players)), dict(self.players), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        when = f"round {round_of(self.world)}" if round_of(self.world) else "the deployment"
        dialogs.heading(canvas, f"Take over in {when}, at step {self.step:,}")
        canvas.text("It goes on as a new battle, with new dice. This one stays as it is.", 28, 98, 17, MUTED)
        for index, (side, chosen) in enumerate(self.players.items()):
            known, y = self.world.get(side, Side), 124 + index * ROW
            end = canvas.text(known.name, 28, y + 29, 22, legible(known.colour), "name", room=NAMES - 70)
            if side == to_act(self.world):
                canvas.text("to act", end + 10, y + 28, 15, MUTED)
            options = [
                (text, Control(partial(self._seat, side, player), name=f"{known.name}: {text}"), chosen == player)
                for player, text in PLAYERS.items()
            ]
            canvas.choices((28 + NAMES, y, WIDTH - NAMES - 56, 42), options)
        dialogs.button_row(canvas, [("To battle", Control(self._begin, ("return",))), ("Back", self.back)])
