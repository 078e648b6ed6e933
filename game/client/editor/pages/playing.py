"""Asks who plays each side, and goes to the battle."""

from collections.abc import Callable
from functools import partial

from game.ai.levels import USUAL
from game.client.art.palette import MUTED
from game.client.editor.desk import Desk
from game.client.hud import dialogs
from game.client.hud.canvas import Canvas, Control
from game.client.scenes import players, routes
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
            players.paint_name(canvas, side, 28, y + 28, 298)
            take = partial(self._chosen.__setitem__, name)
            players.paint_choice(canvas, (338, y, WIDTH - 366, 42), side.name, self.players[name], take)
        players.paint_dice_switch(canvas, self.desk.app, 28)
        canvas.text("The battle's menu leads back to the editor.", 194, canvas.height - 41, 16, MUTED)
        dialogs.button_row(
            canvas, [("To battle", Control(self._start, ("return",))), ("Back", Control(self.desk.close, ("escape",)))]
        )
