"""The strip of buttons that lead to the game master's tools, and what it holds together."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.hud.canvas import Canvas, Control
from game.client.hud.minimap import CORNER
from game.client.mastering import seats
from game.client.mastering.clock import TurnClock
from game.client.mastering.dice import DicePrompt
from game.client.mastering.overruling import Overruling
from game.client.mastering.screen import PEEK, Screen

if TYPE_CHECKING:
    from game.client.scenes.play import Play

LEFT, HEIGHT, BUTTON, CLOCK = CORNER[0] + 286, 46, 96, 92
TABLE_TIP = "Who plays each side, real dice, the turn clock, and what the screen shows."
OVERRULE_TIP = "As game master: move, add, remove or change anything, or undo a roll."
PEEK_TIP = "See everything, for as long as the key is held or until this is pressed again."


class Master:
    def __init__(self, scene: "Play") -> None:
        self.scene = scene
        self.overruling, self.screen = Overruling(scene), Screen(scene)
        self.dice, self.clock = DicePrompt(scene), TurnClock(scene)

    def _buttons(self) -> list[tuple[str, Control, bool]]:
        scene = self.scene
        table = Control(partial(scene.open, partial(seats.show, scene)), ("f2",), TABLE_TIP, rule="dice")
        return [
            ("Hint", scene.hinting.control(), scene.hinting.wanted),
            ("Table", table, False),
            ("Overrule", Control(self.overruling.toggle, ("f3",), OVERRULE_TIP, rule="gm"), self.overruling.on),
            *[("Peek", Control(self.screen.toggle, (), PEEK_TIP), self.screen.peeking)] * self.screen.may_peek,
        ]

    def _paint(self, canvas: Canvas) -> None:
        for index, (label, control, chosen) in enumerate(self._buttons()):
            canvas.button((8 + index * BUTTON, 8, BUTTON - 6, HEIGHT - 15), label, control, chosen)
            if label == "Peek":
                canvas.key(PEEK, 4 + (index + 1) * BUTTON, 10, align=1)
        if self.clock.state:
            self.clock.paint(canvas, canvas.width - CLOCK - 4, CLOCK)

    def draw_strip(self) -> None:
        screen, hinting, clock = self.screen, self.scene.hinting, self.clock.state
        width = 10 + BUTTON * (3 + screen.may_peek) + CLOCK * bool(clock)
        state = hinting.wanted, hinting.can_advise, self.overruling.on, screen.peeking, clock
        self.scene.hud.show("strip", (LEFT, CORNER[1] + 6, width, HEIGHT), state, self._paint)
