"""The hand: it selects, moves and turns what is on the map."""

import math
from functools import partial

import pygame

from game.board.blocks import CELL, Based, Block, bearing, blocks, drawn_up
from game.board.field import footprint
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, TEXT
from game.client.editor import overlay
from game.client.editor.desk import Desk
from game.client.editor.pages import entries
from game.client.editor.pointer import At
from game.client.editor.tools import deeds
from game.client.editor.tools.tool import Option, Swatch, Tool
from game.client.hud.canvas import Control
from game.client.render import measuring
from game.client.scenes.steering import CONTROL, SHIFT
from game.engine.orders import inches
from game.engine.state import INCH, Attached, Piece, Place, Position, is_hero
from game.engine.world import Entity
from game.files.drafting import edits, pieces, posting, tree
from game.files.drafting.tree import Ref, id_of

DOUBLE_CLICK, DRAG_START, KNOB_REACH = 0.4, 5, 16
SNAP, DEGREE_SNAP = INCH // 4, 5
Moves = dict[Entity, tuple[Place | Block, int]]  # where each would stand, and on which story


def snapped(desk: Desk, block: Block) -> Block:
    """Its front on a quarter of an inch, unless Ctrl is held."""
    step = 1 if desk.app.holding(*CONTROL) else SNAP
    return block.placed((round(block.at[0] / step) * step, round(block.at[1] / step) * step))


def host_under(desk: Desk, at: At, side: Entity) -> Entity | None:
    """The friendly unit that a hero would join if he were put down here."""
    world = desk.world
    if not pieces.has_field(desk.rules, "attached"):
        return None
    place, story = desk.spot_under(at.pixel)
    for piece, position in world.table(Position).items():
        if (world.get(piece, Piece).kind, world.get(piece, Piece).side) == ("unit", side):
            block = blocks(world).get(piece)
            if block.gap_to(at.pin) <= 0 if block else position.story == story and place in footprint(world, piece):
                return piece
    return None


class Hand(Tool):
    title, glyph, fine = "Select", "pointer", True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._start = self._last = At((0, 0), (0, 0), (0, 0))
        self._doing, self._moved = "", False
        self._moves: Moves = {}
        self._host: Entity | None = None
        self._clicked: tuple[Ref | None, float] = None, 0

    def sided(self) -> str:
        return "Belongs to" if self.desk.selection else ""

    def take_up(self) -> None:
        """It keeps what another tool has selected."""

    def hint(self) -> str:
        if not self.desk.selection:
            return "Click a piece to select it, and drag to move it. Shift adds more, or drags a box round several."
        joining = " Drop a hero on a unit to join it." * pieces.has_field(self.desk.rules, "attached")
        return f"Drag to move; double-click to edit.{joining}" + " The knob turns it." * bool(self._knob())

    def swatches(self) -> list[Swatch]:
        return deeds.swatches(self.desk)

    def options(self) -> list[Option]:
        return [
            Option("Previous", Control(partial(self._next, -1), ("shift+tab",), "Selects the piece before.")),
            Option("Next", Control(partial(self._next, 1), ("tab",), "Selects the next piece.")),
        ]

    def _next(self, step: int) -> None:
        desk = self.desk
        if refs := [ref for ref, _ in (*tree.units(desk.tables), *tree.each(desk.tables, "structure"))]:
            now = next((refs.index(ref) for ref in desk.selection if ref in refs), -(step > 0))
            self.select([refs[(now + step) % len(refs)]])
            if point := desk.point_of(desk.selection[0]):
                desk.look_at(point)

    def select(self, refs: list[Ref]) -> None:
        self.desk.selection = list(dict.fromkeys(refs))
        self.desk.seat = self.desk.seat if (seat := deeds.owner(self.desk)) is None else seat

    def choose_side(self, seat: int) -> None:
        super().choose_side(seat)
        deeds.give(self.desk, seat)

    def under(self, at: At) -> Ref | None:
        """The cursor keeps hold of what is selected where several stand together."""
        desk, world = self.desk, self.desk.world
        for piece in desk.selected if desk.cursor else ():
            if world.has(piece, Position) and desk.camera.place_at(desk.stage.centre_of(piece) or (0, 0)) == at.place:
                return desk.survey.refs[piece]
        if pointed := desk.stage.piece_under(at.pixel):
            return desk.survey.refs.get(pointed)
        marked = (problem.ref for problem in desk.survey.problems if problem.place == at.place)
        return next((ref for ref in marked if len(ref) == 4 or ref[0] == "structure"), None)

    def _knob(self) -> tuple[Block, Point] | None:
        selected = self.desk.selected
        block = blocks(self.desk.stage.world).get(selected[0]) if len(selected) == 1 else None
        return block and (block, block.hull.point(0, -block.hull.along - 0.9 * INCH))

    def _on_knob(self, at: At) -> bool:
        knob, camera = self._knob(), self.desk.camera
        return bool(knob and math.dist(measuring.pixel_of(camera, knob[1]), at.pixel) < KNOB_REACH * camera.scale)

    def press(self, at: At) -> bool:
        desk, ref = self.desk, self.under(at)
        self._start, self._last, self._moved, self._moves, self._host = at, at, False, {}, None
        adding = desk.app.holding(*SHIFT)
        self._doing = "turn" if self._on_knob(at) else "box" if adding else "move"
        if self._doing == "move" and ref not in desk.selection:
            self.select([ref] if ref else [])
        return bool(desk.selection) or adding

    def drag(self, at: At) -> None:
        desk, self._last = self.desk, at
        self._moved |= at.pin != self._start.pin and (
            bool(desk.cursor) or math.dist(at.pixel, self._start.pixel) > DRAG_START * desk.hud.scale
        )
        moves = self._turning(at) if self._doing == "turn" else self._carried(at) if self._doing == "move" else {}
        if self._moved and moves != self._moves:
            self._moves, world = moves, desk.world.fork()
            for piece, (where, story) in moves.items():
                world.remove(piece, Attached)
                posting.stand(world, piece, where, story)
            desk.preview(world)

    def _turning(self, at: At) -> Moves:
        piece, step = self.desk.selected[0], 1 if self.desk.app.holding(*CONTROL) else DEGREE_SNAP
        block = blocks(self.desk.world)[piece]
        return {piece: (block.turned(round(bearing(block.centre, at.pin) / step) * step), 0)}

    def _shifted(self, place: Place, at: At) -> Place:
        """As far as the pointer has gone, keeping the shape of a group even on hexes."""
        field = self.desk.field
        (x, y), (x0, y0), (x1, y1) = map(field.centre, (place, self._start.place, self.desk.within(at.place)))
        return self.desk.within(field.place_at(x + x1 - x0, y + y1 - y0))

    def _carried(self, at: At) -> Moves:
        desk, world, moves = self.desk, self.desk.world, Moves()
        held = [piece for piece in desk.selected if world.has(piece, Position) and len(desk.survey.refs[piece]) == 4]
        alone = len(desk.selection) == 1
        for piece in held:
            if (joined := world.find(piece, Attached)) and joined.unit in held:
                continue
            if world.has(piece, Based):
                block = drawn_up(world, piece).centred(self._start.pin) if joined else drawn_up(world, piece)
                block = block.slid(at.pin[0] - self._start.pin[0], at.pin[1] - self._start.pin[1])
                (x, y), field = block.centre, desk.field
                inside = max(0, min(field.width * CELL, x)), max(0, min(field.height * CELL, y))
                moves[piece] = snapped(desk, block.centred(inside)), 0
            elif alone and len(footprint(world, piece)) == 1 and not desk.cursor:
                place, story = desk.spot_under(at.pixel)
                moves[piece] = desk.within(place), story
            else:
                place = self._shifted(world.get(piece, Position).at, at)
                moves[piece] = place, min(desk.stories(place), max(1, world.get(piece, Position).story))
        if alone and held and is_hero(world, held[0]):
            self._host = host_under(desk, at, world.get(held[0], Piece).side)
        return moves

    def release(self, at: At) -> None:
        desk, ref = self.desk, self.under(self._start)
        if self._doing == "box":
            boxed = self._boxed() if self._moved else [ref] if ref else []
            dropped = set() if self._moved else {*boxed} & {*desk.selection}
            self.select([each for each in (*desk.selection, *boxed) if each not in dropped])
        elif self._moved:
            self._put_down(at)
        elif ref and self._doing == "move":
            again, self._clicked = self._clicked, (ref, desk.app.now)
            self.select([ref])
            if again[0] == ref and desk.app.now - again[1] < DOUBLE_CLICK:
                entries.edit(desk, ref)

    def _put_down(self, at: At) -> None:
        desk, survey, tables = self.desk, self.desk.survey, self.desk.tables
        for piece, (where, story) in self._moves.items():
            ref = survey.refs[piece]
            tables = (
                pieces.joined(tables, ref, self._host)
                if self._host
                else pieces.stood(survey, tables, ref, where, story)
            )
        for ref in desk.selection if self._doing == "move" else ():
            if ref[0] == "structure" and (places := edits.places_of(tree.get(tables, ref))):
                tables = edits.placed(tables, ref, list(dict.fromkeys(self._shifted(place, at) for place in places)))
            elif len(ref) == 4 and not desk.world.has(id_of(tree.get(tables, ref)), Position):  # it is only a pin
                point = edits.inches(at.pin) if desk.field.kind == "table" else list(desk.within(at.place))
                tables = tree.update(tables, ref, at=point)
        desk.change(self._doing.title(), tables)

    def _box(self) -> pygame.FRect:
        (x, y), (u, v) = self._start.pixel, self._last.pixel
        return pygame.FRect(min(x, u), min(y, v), abs(x - u), abs(y - v)).inflate(8, 8)

    def _boxed(self) -> list[Ref]:
        stage, box = self.desk.stage, self._box()
        inside = (
            piece for piece, actor in stage.actors.items() if box.collidepoint(stage.camera.on_screen(actor.feet))
        )
        return [self.desk.survey.refs[piece] for piece in inside]

    def draw(self, screen: pygame.Surface, at: At | None, pressed: bool) -> None:
        desk, stage = self.desk, self.desk.stage
        for ref in (ref for ref in desk.selection if ref[0] == "structure" and pressed and self._moved):
            places = edits.places_of(tree.get(desk.tables, ref))
            overlay.outline(screen, stage, [self._shifted(place, self._last) for place in places], TEXT)
        if knob := self._knob():
            lit = self._doing == "turn" if pressed else bool(at and self._on_knob(at))
            measuring.draw_handle(screen, desk.camera, *knob, lit)
        if not (pressed and self._moved):
            return
        if self._doing == "box":
            pygame.draw.rect(screen, GOLD, self._box(), max(1, round(2 * desk.hud.scale)))
        elif len(self._moves) == 1 and (words := self._whereabouts(*next(iter(self._moves.values())))):
            overlay.caption(screen, stage, words, (self._last.pixel[0], self._last.pixel[1] + 44 * desk.hud.scale))

    def _whereabouts(self, where: Place | Block, story: int) -> str:
        if self._host:
            return f"Joins {self.desk.world.get(self._host, Piece).name}"
        if isinstance(where, Block):
            return f"{inches(where.at)} in · {where.heading}°"
        return f"Story {story}" if story else ""
