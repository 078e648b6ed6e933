"""The tool for objectives."""

from functools import partial

import pygame

from game.client.art.palette import BAD, GOLD
from game.client.editor import overlay
from game.client.editor.desk import Desk
from game.client.editor.pages.objectives import Objectives
from game.client.editor.pointer import At
from game.client.editor.tools.tool import Option, Swatch, Tool
from game.client.hud.canvas import Control
from game.engine import standing
from game.engine.state import Edge, Objective, Piece, Place, hostile, troops
from game.files.drafting import edits, tracing, tree
from game.files.drafting.tree import Tables
from game.files.scenarios import EDGES

KINDS = {
    "hold": ("Hold ground", "flag", "Paint the ground that both sides want. Start on marked ground to make it larger."),
    "kill": ("Destroy", "skull", "Click a piece. Its enemy wins when it is lost."),
    "exit": ("Get away", "next", "Click near an edge. The side wins when enough of its units have left by it."),
    "survive": ("Last out", "shield", "Click anywhere. The side wins if it lasts until the round limit."),
    "": ("Rub out", "breach", "Drag over marked ground to make it smaller."),
}


class Aims(Tool):
    title, glyph = "Objectives", "flag"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.kind, self._painted = "hold", list[Place]()

    def hint(self) -> str:
        return KINDS[self.kind][2]

    def sided(self) -> str:
        return "Won by" if self.kind in ("kill", "exit", "survive") else ""

    def swatches(self) -> list[Swatch]:
        return [
            Swatch(text, Control(partial(setattr, self, "kind", kind), tip=tip), kind == self.kind, glyph)
            for kind, (text, glyph, tip) in KINDS.items()
        ]

    def options(self) -> list[Option]:
        count = len(self.desk.tables.get("objective", ()))
        listing = Control(lambda: self.desk.open(Objectives(self.desk)), ("return",), "Change or remove objectives.")
        return [Option(f"The list ({count})", listing._replace(name="List of objectives"))]

    def note(self) -> str:
        return "To win: " + "; ".join(standing.aims(self.desk.world, self.desk.rules.unit_word)) + "."

    def _edge(self, place: Place) -> Edge:
        (x, y), field = self.desk.within(place), self.desk.field
        gaps = {"west": x, "east": field.width - 1 - x, "north": y, "south": field.height - 1 - y}
        return min(EDGES, key=gaps.__getitem__)

    def press(self, at: At) -> bool:
        self._painted = [self.desk.within(at.place)]
        return True

    def drag(self, at: At) -> None:
        self._painted += tracing.line(self.desk.field, self._painted[-1], self.desk.within(at.place), False)[1:]

    def release(self, at: At) -> None:
        desk, places = self.desk, list(dict.fromkeys(self._painted))
        begun = [(ref, edits.places_of(each)) for ref, each in tree.each(desk.tables, "objective")]
        if not self.kind:
            desk.change("Rub out", edits.cleared(desk.tables, "objective", places))
        elif self.kind == "hold" and (found := next((each for each in begun if places[0] in each[1]), None)):
            desk.change("Objective", edits.placed(desk.tables, found[0], list(dict.fromkeys((*found[1], *places)))))
        elif (entry := self._entry(at, places)) and entry not in desk.tables.get("objective", ()):
            desk.change("Objective", tree.append(desk.tables, ("objective",), entry)[0])

    def _entry(self, at: At, places: list[Place]) -> Tables | None:
        desk, world = self.desk, self.desk.world
        if self.kind == "hold":
            return {"kind": "hold", "at": [list(place) for place in places], "points": desk.rules.points_to_hold}
        side = desk.side[0]
        if self.kind == "survive":
            return {"kind": "survive", "side": side}
        if self.kind == "exit":
            half = max(1, (len(troops(world)[side]) + 1) // 2)
            return {"kind": "exit", "side": side, "edge": self._edge(at.place), "count": half}
        if (piece := desk.stage.piece_under(at.pixel)) is None:
            desk.hud.notify("Click the piece that is to be destroyed.")
            return None
        hunter = next((each for each in (side, *dict(desk.sides)) if hostile(world, each, piece)), side)
        return {"kind": "kill", "side": hunter, "piece": piece}

    def draw(self, screen: pygame.Surface, at: At | None, pressed: bool) -> None:
        stage, world = self.desk.stage, self.desk.world
        for _, goal in world.each(Objective):
            if goal.at:
                pixel = stage.camera.on_screen(stage.point(goal.at[len(goal.at) // 2]))
                overlay.caption(screen, stage, f"Hold for {goal.points}", pixel)
        if at and self.kind == "exit":
            overlay.outline(screen, stage, stage.field.edge(self._edge(at.place)))
        elif at and self.kind == "kill" and (piece := stage.piece_under(at.pixel)):
            overlay.caption(screen, stage, f"Destroy {world.get(piece, Piece).name}", (at.pixel[0], at.pixel[1] + 26))
        elif at and self.kind in ("hold", ""):
            places = self._painted if pressed else [self.desk.within(at.place)]
            overlay.outline(screen, stage, places, GOLD if self.kind else BAD)
