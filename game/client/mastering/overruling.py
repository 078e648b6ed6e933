"""The game master's hand on the field: while it is on, a click is a `gm` order, and the computer waits."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

from game.board.blocks import Based, Block, block_of, drawn_up
from game.board.field import footprint
from game.client.art.palette import BAD, GOLD
from game.client.command.intent import Intent
from game.client.render import measuring
from game.client.scenes.steering import SHIFT
from game.engine.battle import check
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import CARDINALS, DIRECTIONS, Facing, Piece, Place, Position, name_of, place_of
from game.engine.world import Entity

if TYPE_CHECKING:
    from game.client.armies.picker import RosterPicker
    from game.client.scenes.play import Play

TURN = 15  # degrees, on an open table


def _pivot(at: Place, squares: Sequence[Place], way: int) -> Place:
    """A body turns about its own place. This is the place that keeps its middle where it was, after a quarter turn."""
    x, y = (sum(square[axis] - at[axis] for square in squares) / len(squares) for axis in (0, 1))
    return at[0] + int(x + way * y), at[1] + int(y - way * x)


class Overruling:
    def __init__(self, scene: "Play") -> None:
        self.scene, self.on = scene, False
        self.tool: Order | None = None  # an order that waits for its place
        self.tool_name = ""
        self.picker: RosterPicker | None = None  # the last opened, which takes a dropped portrait
        self._intent: tuple[object, Intent] = None, Intent()

    @property
    def piece(self) -> Entity | None:
        return next((piece for piece in self.scene.selection if self.scene.world.has(piece, Piece)), None)

    @property
    def _measured(self) -> bool:
        return self.scene.stage.field.kind == "table"

    def toggle(self) -> None:
        self.on, self.tool = not self.on, None
        self.scene.grip.held, self.scene.hinting.wanted = None, False
        self.scene.commanding.select(*self.scene.selection[:1])
        self.scene.director.skip()
        if self.on and self.scene.battle.question:
            self.scene.hud.notify("Overruling begins once this is answered", GOLD)

    def select_next(self) -> None:
        """Of any side."""
        scene = self.scene
        pieces = [piece for piece in sorted(scene.world.table(Position)) if scene.world.has(piece, Piece)]
        if pieces:
            step = -1 if scene.app.holding(*SHIFT) else 1
            piece = pieces[(pieces.index(self.piece) + step) % len(pieces)] if self.piece in pieces else pieces[0]
            scene.commanding.select(piece)
            scene.camera.reveal(scene.stage.point(place_of(scene.world, piece)))

    def take_up(self, tool: Order | None, name: str = "") -> None:
        self.tool, self.tool_name = tool, name

    def put_down(self) -> bool:
        """Lets go of the tool, or else of the piece. Returns whether there was either."""
        held, self.tool = self.tool, None
        return held is not None or self.scene.commanding.put_down()

    def give(self, verb: str, piece: Entity | None = None, **more: object) -> None:
        self.scene.commanding.give(Order(verb, piece, gm=True).but(**more))

    def undo(self) -> None:
        self.give("undo")

    def turn(self, piece: Entity, way: int) -> None:
        world = self.scene.world
        if self._measured:
            block = block_of(world, piece)
            turned = block._replace(heading=(block.heading + way * TURN) % 360).centred(block.centre)
            self.give("move", piece, point=turned.at, number=turned.heading)
        else:
            ways, here = DIRECTIONS if self.scene.stage.field.kind == "hex" else CARDINALS, world.get(piece, Position)
            facing = ways[(ways.index(world.get(piece, Facing).toward) + way) % len(ways)]
            order = Order("move", piece, gm=True).but(places=(here.at,), story=here.story or None, facing=facing)
            on_the_spot = order.but(places=(_pivot(here.at, footprint(world, piece), way),))
            self.scene.commanding.give(order if objection(check, self.scene.rules, world, on_the_spot) else on_the_spot)

    def can_turn(self, piece: Entity) -> bool:
        world = self.scene.world
        return world.has(piece, Position) and world.has(piece, Based if self._measured else Facing)

    def intent(self, pointed: Place | None) -> Intent:
        scene = self.scene
        if pointed is None or pointed not in scene.stage.field:
            return Intent()
        pin = measuring.pin_under(scene.camera, scene.hud.pointer) if self._measured else None
        state = scene.version, self.tool, self.piece, pointed, pin, scene.pointed_piece, scene.pointed_story
        if self._intent[0] != state:
            self._intent = state, self._aim(pointed, pin)
        return self._intent[1]

    def _aim(self, place: Place, pin: tuple[int, int] | None) -> Intent:
        scene, world, piece = self.scene, self.scene.world, self.piece
        if self.tool is None and (scene.pointed_piece or piece is None):
            return Intent(select=scene.pointed_piece)
        order, area, ghosts = self.tool or Order("move", piece, gm=True), (place,), {}
        moved = order.piece if order.verb == "move" else None
        if pin and moved and world.has(moved, Based):
            ghosts = {moved: (block := drawn_up(world, moved).centred(pin))[:5]}
            order = order.but(point=block.at)
        elif pin and order.verb != "terrain":
            order = order.but(point=pin)
        else:
            order = order.but(
                places=(place,), story=scene.pointed_story or None if moved or order.verb == "add" else None
            )
        covered = footprint(world, moved, place) if moved and world.get(moved, Piece).kind != "structure" else area
        refusal = objection(check, scene.rules, world, order)
        note = f"Put {name_of(world, moved)} here" if moved else self.tool_name
        return Intent((order,), area=() if ghosts else covered, ghosts=ghosts, note=note, refusal=refusal)

    def click(self, button: int) -> None:
        scene, intent = self.scene, self.intent(self.scene.pointed)
        if button == 3:
            self.put_down()
        elif button == 1:
            scene.commanding.act(intent)
            if intent.orders and not intent.refusal and intent.orders[0].verb == "move":
                self.tool = None

    def draw(self, screen: pygame.Surface, intent: Intent) -> None:
        """What the hex and square boards show by their own markings."""
        scene, colour = self.scene, BAD if intent.refusal else GOLD
        if self._measured and not scene.camera.zooming:
            for piece, pose in intent.ghosts.items():
                measuring.draw_ghost(screen, scene.stage, piece, Block(*pose), colour)
            scene.markings.draw(screen, intent, None, {})
