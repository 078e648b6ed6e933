"""What a battle's screen knows of learning: it opens the rules, and shows tips and the coach."""

from typing import TYPE_CHECKING

import pygame

from game.board.terrain import TERRAIN
from game.client.hud import card, odds
from game.client.hud.canvas import Control
from game.client.hud.lingering import Lingering
from game.client.learning import guided, plates
from game.engine.errors import Reason
from game.engine.state import Objective, Piece, Place

if TYPE_CHECKING:
    from game.client.learning.coach import Coach
    from game.client.learning.reader import Reader
    from game.client.scenes.play import Play
    from game.client.scenes.watching import Watching


class Tutor:
    def __init__(self, scene: "Watching") -> None:
        self.scene = scene
        self.reader: Reader | None = None  # while the help is open
        self.coach: Coach | None = None
        self.odds = Lingering(scene.hud, "odds", odds.AIMED)
        self.aimed = ""  # the topic of the order whose odds this frame shows, or of its question
        self._aimed = self._refused = ""  # that, and the rule of a refusal on the screen, as of the last frame
        self._plate: tuple[object, tuple[pygame.FRect, Control] | None] = None, None
        scene.log.explain = self.explain

    def attend(self, scene: "Play") -> None:
        """A battle is about to be played."""
        if guided.is_guided(scene.record):
            from game.client.learning.coach import Coach

            self.coach = Coach(scene)
        else:
            guided.offer(scene)

    def help(self) -> None:
        self.explain(self._topic())

    def _topic(self) -> str:
        """What the player most likely wants explained."""
        scene, hovered = self.scene, self.scene.hud.hovered
        if rule := self._refused or (hovered and hovered.rule) or self._aimed:
            return rule
        if (piece := scene.pointed_piece) and scene.world.get(piece, Piece).kind != "structure":
            return next((tag.label for tag in scene.rules.statuses(scene.world, piece)), card.TOPIC)
        return self._ground(place) if (place := scene.pointed) and place in scene.stage.field else ""

    def _ground(self, place: Place) -> str:
        """Nothing for open ground, where the pointer is when it means nothing."""
        world, terrain = self.scene.world, self.scene.stage.field.terrain(place)
        if any(place in goal.at for goal in world.table(Objective).values()):
            return "hold"
        label = self.scene.rules.ground(world, place).label
        if self.scene.pointed_story or place in self.scene.stage.walls:
            return "any structure"
        return "" if label == TERRAIN["."].name else f"{label.replace(', ', '|')}|{terrain.name}"

    def explain(self, topic: str) -> None:
        """Opens the help at a topic, or with none at its first page."""
        from game.client.learning.reader import Reader

        scene, under = self.scene, self.scene.dialog

        def close() -> None:
            self.reader = None
            scene.open(under)

        self.reader = Reader(scene.hud, scene.rules, scene.world, close, guided.button(scene.app, scene.rules.name))
        if passage := self.reader.manual.find(topic):
            self.reader.go(passage)
        scene.open(self.reader.show)

    def draw(self, screen: pygame.Surface) -> None:
        """Over the other panels, and then the dialog that is open."""
        scene, hud = self.scene, self.scene.hud
        self._refused = notice.rule if isinstance(notice := hud.notice, Reason) else ""
        self._aimed, self.aimed = self.aimed, ""
        if self.coach:
            self.coach.draw(screen)
        if not scene.dialog:
            hud.explain, hud.spot = self.explain, self._pointed_plate() or plates.tray(scene)
            return
        scene.dialog()
        if not (self.reader and scene.dialog == self.reader.show) and hud.hovered and hud.hovered.rule:
            control = Control(self.help, ("f1",), name="Help")
            hud.show("help key", (0, 0, 0, 0), None, lambda canvas: canvas.control((0, 0, 0, 0), control), None)

    def _pointed_plate(self) -> tuple[pygame.FRect, Control] | None:
        scene, hud = self.scene, self.scene.hud
        if not scene.pointed or self._aimed or any(pygame.mouse.get_pressed()):
            return None
        if self._plate[0] != (state := (hud.pointer, scene.camera.corner, scene.camera.zoom, scene.stage.revision)):
            self._plate = state, None
            found = plates.pointed(scene)
            tipped = (found[1], control) if found and (control := plates.tip(scene, found[0])) else plates.gate(scene)
            if tipped:
                self._plate = state, (pygame.FRect([edge / hud.scale for edge in tipped[0]]), tipped[1])
        return self._plate[1]
