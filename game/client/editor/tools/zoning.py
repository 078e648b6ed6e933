"""The tool for deployment zones, and the edges that the sides come from."""

from collections import Counter
from functools import partial

import pygame

from game.client.art.geometry import between
from game.client.art.palette import legible
from game.client.editor import overlay
from game.client.editor.desk import Desk, zone_region
from game.client.editor.pointer import At
from game.client.editor.tools.tool import Swatch, Tool
from game.client.hud.canvas import Control
from game.files.drafting import tree
from game.files.scenarios import EDGES


class Zoner(Tool):
    title, glyph = "Zones", "box"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._start = self._end = 0, 0

    def sided(self) -> str:
        return "Zone of"

    def hint(self) -> str:
        return (
            "Drag from corner to corner of a side's zone. Its player deploys there any piece that you have not placed."
        )

    def _set(self, label: str, **fields: object) -> None:
        self.desk.change(label, tree.update(self.desk.tables, ("side", self.desk.side[1].seat), **fields))

    def swatches(self) -> list[Swatch]:
        if not self.desk.sides:
            return []
        side, tip = self.desk.side[1], "The side faces inward from this edge. It arrives there, and flees that way."
        usual = "zone" not in self.desk.tables["side"][side.seat]
        strip = Control(partial(self._set, "Zone", zone=None), ("u",), "A strip along its edge, as deep as it needs.")
        return [
            *(
                Swatch(
                    edge.title(),
                    Control(partial(self._set, "Edge", edge=edge), tip=tip),
                    edge == side.edge,
                    edge,
                )
                for edge in EDGES
            ),
            Swatch("Usual zone", strip, usual, "line"),
        ]

    def press(self, at: At) -> bool:
        self._start = self._end = self.desk.within(at.place)
        return bool(self.desk.side)

    def drag(self, at: At) -> None:
        if (end := self.desk.within(at.place)) != self._end:
            self._end, side = end, self.desk.side[1]
            self.desk.stage.mark(f"zone:{side.seat}", zone_region(side, self._start, end))

    def release(self, at: At) -> None:
        if self._start == self._end:
            self.desk.hud.notify("Drag from one corner of the zone to the other.")
            self.desk.mark()
            return
        corners = zip(*map(sorted, zip(self._start, self._end, strict=True)), strict=True)
        self._set("Zone", zone=[list(corner) for corner in corners])

    def draw(self, screen: pygame.Surface, at: At | None, pressed: bool) -> None:
        stage = self.desk.stage
        captioned = Counter[object]()  # sides may share a zone
        for _, side in self.desk.sides:
            corners = (self._start, self._end) if pressed and side.seat == self.desk.seat else side.zone
            across, down = (abs(corners[0][axis] - corners[1][axis]) + 1 for axis in (0, 1))
            x, y = stage.camera.on_screen(between(stage.point(corners[0]), stage.point(corners[1]), 0.5))
            middle = x, y + 26 * stage.camera.scale * captioned[corners]
            captioned[corners] += 1
            overlay.caption(screen, stage, f"{side.name[:40]} · {across} by {down}", middle, legible(side.colour))
        overlay.outline(screen, stage, [self.desk.within(at.place)] if at else [])
