"""The part of the Rulebook protocol that obeys the game master."""

from collections.abc import Mapping

from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Entered, Overruled
from game.engine.orders import Order
from game.engine.secrets import AppearsAs, SeenBy
from game.engine.state import (
    CARDINALS,
    DIRECTIONS,
    Direction,
    Facing,
    Piece,
    Position,
    Side,
    attached_to,
    name_of,
    place_of,
)
from game.engine.world import Changes, Entity, World
from game.rules.core import overruling
from game.rules.core.mustering import Mustering
from game.rules.core.overruling import Switch
from game.rules.core.pieces import Barrier


def _hidden(world: World, order: Order) -> list[Entity]:
    secrets = sorted({*world.table(SeenBy), *world.table(AppearsAs)})
    return [piece for piece in secrets if world.has(piece, Position) and order.piece in (None, piece)]


class Overrulable(Mustering):
    switchboard: Mapping[str, Switch] = {}

    def welcome(self, world: World, piece: Entity, order: Order) -> None:
        """Fits a unit that the game master adds into a battle that is under way. It is not yet placed."""

    def uncover(self, table: Table, piece: Entity) -> None:
        """Shows a hidden piece to everyone."""
        for each in (piece, *attached_to(table.world, piece)):
            table.world.remove(each, SeenBy)
            table.emit(Entered(each, place_of(table.world, each), "is revealed", rule="gm"))

    def face(self, world: World, piece: Entity, facing: Direction) -> None:
        for each in (piece, *attached_to(world, piece)):
            world.put(each, Facing(facing))

    def story_meant(self, world: World, order: Order) -> int:
        moves = order.places and order.piece
        return self.story_for(world, order.piece or "", order.places[0], order.story) if moves else 0

    def barrier_on(self, story: int) -> Barrier:
        return (lambda world, piece, place: self.no_room(world, piece, place, story)) if story else self.barrier

    def switches(self, world: World, piece: Entity) -> dict[str, bool]:
        fitting = self.switchboard.items() if world.has(piece, Position) else ()
        return {name: switch.is_on(world, piece) for name, switch in fitting if switch.fits(world, piece)}

    def check_overruling(self, world: World, order: Order) -> None:
        piece = order.piece or ""
        if order.verb == "reveal" and not _hidden(world, order):
            raise Refused("gm", f"{name_of(world, piece)} is not hidden" if piece else "nothing is hidden")
        if order.verb == "set" and order.choice and order.name not in self.switches(world, piece):
            raise Refused("gm", f"{name_of(world, piece)} cannot be {order.name}")
        if order.facing and not world.has(piece, Facing):
            raise Refused("gm", f"{name_of(world, piece)} has no facing")
        if order.facing and order.facing not in (ways := DIRECTIONS if self.grid == "hex" else CARDINALS):
            raise Refused("gm", f"a piece faces {', '.join(ways)}")
        overruling.check(world, self.barrier_on(self.story_meant(world, order)), order)

    def overrule(self, table: Table, order: Order) -> None:
        world, piece = table.world, order.piece or ""
        if order.verb == "reveal":
            for each in _hidden(world, order):
                if world.has(each, SeenBy) or world.has(each, AppearsAs):  # or it has come to light with its unit
                    self.uncover(table, each)
            table.emit(Overruled(order.piece, "is shown to all" if piece else "All is shown", rule="gm"))
        elif order.verb == "set" and order.choice:
            self.switchboard[order.name or ""].turn(table, piece, on := order.choice == "on")
            table.emit(Overruled(piece, f"is {'now' if on else 'no longer'} {order.name}", rule="gm"))
        else:
            overruling.carry_out(table, order, self.story_meant(world, order))
            if order.facing:
                self.face(world, piece, order.facing)
                table.emit(Overruled(piece, f"faces {order.facing.upper()}", rule="gm"))

    def admit(self, table: Table, order: Order, recruits: Changes) -> None:
        world = table.world
        world.apply(recruits)
        for piece in sorted(recruits.entities()):
            if world.get(piece, Piece).kind == "structure":
                overruling.build(table, piece)
            else:
                self.welcome(world, piece, order)
                self.check_overruling(world, move := order.but(verb="move", piece=piece, fields=None))
                table.emit(Overruled(piece, f"joins {world.get(order.piece or '', Side).name}", rule="gm"))
                self.overrule(table, move)
        self.settle(table)
