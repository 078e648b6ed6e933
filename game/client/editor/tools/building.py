"""The tool for walls, gates and towers."""

from functools import partial

import pygame

from game.board.field import structures_at
from game.client.art import structures
from game.client.art.palette import BAD, GOLD
from game.client.art.plans import RUNS
from game.client.editor import overlay, swatches
from game.client.editor.desk import Desk
from game.client.editor.pointer import At
from game.client.editor.tools.tool import Swatch, Tool
from game.client.hud.canvas import Control
from game.engine.names import counted
from game.engine.state import Place
from game.files.drafting import edits, samples, tracing, tree
from game.files.drafting.samples import Sample

RAZE, GHOSTLY = "", 0.6


class Mason(Tool):
    title, glyph = "Structures", "wall"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.kinds = samples.structure_types(desk.rules)
        self.kind, self._start = self.kinds[0] if self.kinds else RAZE, (0, 0)
        self._samples: dict[object, Sample] = {}

    def _colour(self) -> str:
        return self.desk.side[1].colour if self.desk.sides else ""

    def _sample(self, kind: str, row: int = 0) -> Sample:
        if (known := (kind, self.desk.side if self.desk.sides else None, row & 1)) not in self._samples:
            self._samples[known] = samples.of_structure(self.desk.draft, self.desk.seat, kind, row & 1)
        return self._samples[known]

    def _likeness(self, kind: str, size: swatches.Size) -> pygame.Surface:
        return swatches.likeness(self._sample(kind), size)

    def sample(self) -> Sample | None:
        return self._sample(self.kind) if self.kind else None

    @property
    def _runs(self) -> bool:
        return not self.kind or all(wall.shape in RUNS for wall in swatches.blocks_of(self._sample(self.kind)).values())

    def sided(self) -> str:
        return "Held by"

    def hint(self) -> str:
        if not self.kind:
            return "Click or drag over what is to be pulled down."
        if self._runs:
            return "Drag from one end of the wall to the other. It leaves room for the gates and towers that it meets."
        return "Click to build it. Put on a wall, it takes the place of that piece."

    def swatches(self) -> list[Swatch]:
        built = [
            Swatch(
                kind.replace("-", " ").capitalize(),
                Control(partial(setattr, self, "kind", kind)),
                kind == self.kind,
                picture=partial(self._likeness, kind),
                looks=(kind, self._colour()),
            )
            for kind in self.kinds
        ]
        return [
            Swatch("Pull down", Control(partial(setattr, self, "kind", RAZE), ("x",)), not self.kind, "breach"),
            *built,
        ]

    def _places(self, at: At, pressed: bool) -> list[Place]:
        """A run goes round nothing: it stops at what cannot be built on, and goes on beyond."""
        desk, end = self.desk, self.desk.within(at.place)
        if not (pressed and self._runs) or end == self._start:
            return [end]
        line, walls = tracing.line(desk.field, self._start, end, True), desk.stage.walls
        if not self.kind:
            return line
        return [
            place
            for place in line
            if not desk.field.terrain(place).impassable
            and (place not in walls or walls[place].shape in (*RUNS, "tower"))
        ]

    def press(self, at: At) -> bool:
        self._start = self.desk.within(at.place)
        return True

    def release(self, at: At) -> None:
        desk, places = self.desk, self._places(at, True)
        filled = {
            each for place in places for each in (self._sample(self.kind).filled(place) if self.kind else [place])
        }
        standing = {structures_at(desk.world).get(place) for place in filled}
        own = {desk.survey.refs[piece] for piece in standing if piece}
        whole = [ref for ref in own if len(edits.places_of(tree.get(desk.tables, ref))) == 1]
        tables = edits.cleared(edits.without(desk.tables, whole), "structure", filled)
        if self.kind and places:
            tables, _ = edits.built(tables, self.kind, desk.side[0], places, self._runs)
        desk.change(self.kind.replace("-", " ").capitalize() or "Pull down", tables)

    def draw(self, screen: pygame.Surface, at: At | None, pressed: bool) -> None:
        if at is None:
            return
        stage, places = self.desk.stage, self._places(at, pressed)
        if not self.kind or len(places) != 1:
            overlay.outline(screen, stage, places, GOLD if self.kind else BAD)
            overlay.caption(screen, stage, counted(len(places), stage.field.word), (at.pixel[0], at.pixel[1] + 26))
            return
        sample = self._sample(self.kind, places[0][1])
        filled = sample.filled(places[0])
        blocked = any(place not in stage.field or stage.field.terrain(place).impassable for place in filled)
        overlay.outline(screen, stage, filled, BAD if blocked else GOLD)
        for place, wall in sorted(swatches.blocks_of(sample).items(), key=lambda block: block[0][::-1]):
            built = structures.wall(wall, stage.camera.level)
            pixel = stage.camera.on_screen(stage.point(sample.moved(place, places[0])))
            for part in built.back, built.front:
                part.draw(screen, *pixel, GHOSTLY)
