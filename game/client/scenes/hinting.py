"""The Hint button: what `general` would do now, drawn on the field, and why."""

from functools import partial
from typing import TYPE_CHECKING

from game.ai.player import Situation
from game.ai.worker import Answer
from game.client.art.palette import GOLD, MUTED, TEXT
from game.client.command.intent import Intent
from game.client.hud import actions
from game.client.hud.canvas import Canvas, Control
from game.engine.agenda import awaits_dice
from game.engine.battle import check
from game.engine.errors import objection
from game.engine.state import Piece, Position, place_of
from game.engine.world import World

if TYPE_CHECKING:
    from game.client.scenes.play import Play

HEIGHT = 92
TIP = "What the computer's general would do now, and why."


class Hinting:
    def __init__(self, scene: "Play") -> None:
        self.scene, self.wanted = scene, False
        self._about: World | None = None  # the position that the answer is for
        self._answer: Answer | None = None
        self.intent = Intent()

    @property
    def can_advise(self) -> bool:
        """Not where the players would see what their enemy knows."""
        scene, question = self.scene, self.scene.question
        asked = question is not None and question.roll is None
        return (scene.commanding.free or asked) and not (
            scene.master.screen.behind_the_screen or scene.master.overruling.on
        )

    @property
    def answer(self) -> Answer | None:
        return self._answer if self.wanted and self._about is self.scene.battle.world and self.can_advise else None

    def control(self) -> Control:
        reason = None if self.can_advise or self.wanted else "It is not your turn"
        return Control(self.toggle, ("f5",), TIP, reason)

    def toggle(self) -> None:
        self.wanted, self._about = not self.wanted, None

    def update(self) -> None:
        """It goes on from order to order for as long as its advice is taken and the turn lasts."""
        scene, battle = self.scene, self.scene.battle
        if self.wanted and battle.to_act != scene.commander and not awaits_dice(battle.world):
            self.wanted = False
        if not (self.wanted and self.can_advise) or self._about is battle.world:
            return
        thinker = scene.app.thinker()
        if (answer := thinker.poll()) and answer.why and answer.about is battle.world:
            self._about, self._answer = battle.world, answer
            self._show(answer)
        elif not thinker.busy:
            thinker.ask(None, Situation.of(battle), battle.world)

    def _show(self, answer: Answer) -> None:
        scene, order, self.intent = self.scene, answer.order, Intent()
        rules, world, piece = scene.rules, scene.world, order.piece
        if not (piece and world.has(piece, Piece)) or scene.battle.question or objection(check, rules, world, order):
            return
        scene.commanding.select(piece)
        fitting = (each for each in rules.actions(world, piece) if each.order.verb == order.verb)
        action = next((each for each in fitting if each.order.name in (None, order.name)), None)
        path, area = rules.route(world, order), () if order.target else tuple(rules.covers(world, order))
        area = () if path and len(area) == 1 else area
        self.intent = Intent((order,), action, path, order.target, area, order.facing, laid=rules.laid(world, order))
        ends = [place_of(world, each) for each in (piece, order.target) if each and world.has(each, Position)]
        scene.camera.reveal(*map(scene.stage.point, (*ends, *order.places[:1])))

    def draw(self) -> None:
        answer = self.answer
        self.scene.hud.show(
            "advice", self.scene.middle_area(actions.WIDTH, HEIGHT), answer, partial(self._paint, answer=answer), GOLD
        )

    def _paint(self, canvas: Canvas, answer: Answer | None) -> None:
        canvas.label("The general's advice", 16, 22, GOLD)
        canvas.paragraph(answer.why if answer else "He is thinking.", (16, 26, 410, 64), 15, TEXT if answer else MUTED)
        follow = partial(self.scene.commanding.give, answer.order) if answer else None
        reason = None if answer else "He is still thinking"
        canvas.button(
            (canvas.width - 200, 14, 96, 64), "Do it", Control(follow, ("return",), reason=reason), primary=True
        )
        canvas.button(
            (canvas.width - 96, 14, 84, 64), "Close", Control(self.toggle, ("escape",), name="Close the hint")
        )
