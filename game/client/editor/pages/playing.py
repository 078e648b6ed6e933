"""Asks who plays each side, and goes to the battle."""

from collections.abc import Callable
from functools import partial

from game.ai.levels import USUAL
from game.client.art.palette import MUTED, legible
from game.client.editor.desk import Desk
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import routes
from game.client.scenes.battles import PLAYER_TIPS, PLAYERS, paint_dice_switch
from game.engine.battle import Battle
from game.engine.world import Entity
from game.files.records import HUMAN, Record

WIDTH, ROW = 900, 54


class Playing:
    def __init__(self, desk: Desk, back: Callable[[], None]) -> None:
        self.desk, self._back = desk, back
        self._chosen: dict[Entity, str] = {}

    @property
    def players(self) -> dict[Entity, str]:
        return {name: self._chosen.get(name, USUAL if side.seat else HUMAN) for name, side in self.desk.sides}

    def _start(self) -> None:
        desk, scenario = self.desk, self.desk.draft.scenario()
        record = Record.begin(Battle.start(desk.rules, scenario), scenario, self.players)
        desk.close()
        desk.app.origin = "Editor", self._back
        routes.to_battle(desk.app, record)

    def show(self) -> None:
        state = self.players, self.desk.app.settings.real_dice
        self.desk.hud.dialog("playing", (WIDTH, 176 + ROW * len(self.desk.sides)), state, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        dialogs.heading(canvas, "Who plays each side?")
        for row, (name, side) in enumerate(self.desk.sides):
            y = 88 + row * ROW
            canvas.text(side.name, 28, y + 28, 22, legible(side.colour), "name", room=250)
            options = [
                (
                    text,
                    Control(
                        partial(self._chosen.__setitem__, name, player),
                        (),
                        PLAYER_TIPS.get(player, ""),
                        name=f"{side.name}: {text}",
                    ),
                    self.players[name] == player,
                )
                for player, text in PLAYERS.items()
            ]
            canvas.choices((290, y, WIDTH - 318, 42), options)
        paint_dice_switch(canvas, self.desk.app, 28)
        canvas.text("The battle's menu leads back to the editor.", 194, canvas.height - 41, 16, MUTED)
        dialogs.button_row(
            canvas, [("To battle", Control(self._start, ("return",))), ("Back", Control(self.desk.close, ("escape",)))]
        )
