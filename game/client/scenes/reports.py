"""The panels that only report: the top bar, the minimap, the aims, the ground, the chain, the card and the log."""

from functools import partial
from typing import TYPE_CHECKING

from game.client.art import lettering
from game.client.art.palette import GOLD
from game.client.hud import card, chain, log, top_bar
from game.client.hud.canvas import Canvas, Control
from game.client.hud.minimap import CORNER, Minimap
from game.engine.standing import aims
from game.engine.state import Piece

if TYPE_CHECKING:
    from game.client.scenes.watching import Watching

GAP = 16
SPEEDS = 1, 2, 4
AIMS_WIDTH, MOST_AIMS = 274, 2


class Reports:
    """For one stage."""

    def __init__(self, scene: "Watching") -> None:
        self.scene, self.hud, self.minimap = scene, scene.hud, Minimap(scene.stage)
        self._facts: tuple[int | None, object] = None, None
        clash = scene.rules.grid != scene.stage.field.kind
        self._aims = (
            ["A clash ends when one side has no hero standing"] if clash else aims(scene.world, scene.rules.unit_word)
        )

    def draw(self) -> None:
        scene = self.scene
        self._draw_top()
        self.minimap.show(self.hud, scene.version if scene.director.still else int(scene.app.now * 3))
        below, pointed = self._draw_aims(CORNER[1] + self.minimap.size[1] + 26) + 10, scene.pointed
        if not scene.inspecting.draw(CORNER[0], below, GAP) and pointed and pointed in scene.stage.field:
            scene.inspecting.draw_ground(CORNER[0], below, pointed)
        self._draw_chain()
        self._draw_card()
        self._draw_log()

    def _next_speed(self) -> None:
        app = self.scene.app
        app.change(speed=SPEEDS[(SPEEDS.index(app.settings.speed) + 1) % len(SPEEDS)])

    def _draw_top(self) -> None:
        scene = self.scene
        world, status, speed = scene.world, scene.status(), scene.app.settings.speed
        if self._facts[0] != scene.version:
            self._facts = scene.version, top_bar.facts(scene.rules, world)

        def paint(canvas: Canvas) -> None:
            helping = "The rules. Its key opens them at whatever you point at."
            buttons = (
                (f"{speed}×", Control(self._next_speed, ("v",), "How fast the animations play.", name="Speed")),
                ("Help", Control(scene.tutor.help, ("f1",), helping)),
                ("Menu", Control(scene.open_menu, ("escape",))),
            )
            top_bar.paint(canvas, world, scene.rules, status, buttons)

        area = 0, 0, self.hud.width, top_bar.HEIGHT
        self.hud.show("top", area, (self._facts[1], status, speed), paint, None, late=True)

    def _draw_aims(self, top: float) -> float:
        """Gives its foot."""
        more = len(self._aims) - MOST_AIMS
        shown = "\n".join([*self._aims[:MOST_AIMS], *[f"And {more} more"] * (more > 0)])
        scale, room = self.hud.scale, AIMS_WIDTH - 28
        tall = 18 + 19 * len(lettering.wrapped(shown, "body", round(14 * scale), round(room * scale)))

        def paint(canvas: Canvas) -> None:
            canvas.paragraph(shown, (14, 8, room, tall), 14, GOLD)
            if more > 0:
                canvas.control((0, 0, AIMS_WIDTH, tall), Control(tip="\n".join(self._aims), name="To win"))

        self.hud.show("aims", (CORNER[0], top, AIMS_WIDTH, tall), shown, paint, solid=False)
        return top + tall

    def _draw_chain(self) -> None:
        scene = self.scene
        if (command := scene.chain) and not scene.log.tall:
            area = self.hud.width - GAP - chain.WIDTH, CORNER[1], chain.WIDTH, chain.height(command)
            paint = partial(chain.paint, world=scene.world, chain=command, show=scene.show_piece)
            self.hud.show("chain", area, (command[:5], command.peers), paint, late=True)

    def _draw_card(self) -> None:
        scene, world = self.scene, self.scene.world
        if (piece := scene.card_piece()) and world.has(piece, Piece):
            held, pictures = piece in scene.selection, scene.record.header.pictures
            others = len(scene.selection) - 1 if held else 0
            paint = partial(card.paint, rules=scene.rules, world=world, piece=piece, pictures=pictures, others=others)
            state = piece, scene.version, others
            self.hud.show("card", (*scene.card_corner(), *card.SIZE), state, paint, solid=held, late=True)

    def _draw_log(self) -> None:
        scene, hud, director = self.scene, self.hud, self.scene.director
        if not scene.log.begun(director.shown, director.viewer):
            return
        height = hud.height - 64 - GAP if scene.log.tall else log.HEIGHT
        state = director.shown, director.viewer, scene.log.back, scene.version
        paint = partial(scene.log.paint, shown=director.shown, viewer=director.viewer)
        area = hud.width - GAP - log.WIDTH, hud.height - GAP - height, log.WIDTH, height
        hud.show("log", area, state, paint, late=True)
