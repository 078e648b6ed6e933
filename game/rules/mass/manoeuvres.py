"""Each place that a piece could take with its move, and the order that takes it there."""

from collections.abc import Iterator
from itertools import product

from game.board.field import footprint
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import CARDINALS
from game.engine.world import World
from game.rules.mass import bodies, checks, movement, postures
from game.rules.mass.components import spent
from game.rules.mass.ground import Cell, why_no_room
from game.rules.mass.prospects import Force, Stand

CEILING = 2  # high enough to be out of the touch of those on the ground


def manoeuvres(world: World, own: Force, may_act: bool) -> list[tuple[Order, Stand]]:
    """It has one move, before its action or after."""
    used = spent(world, own.piece)
    if used.dashed or (used.steps and not used.acted):
        return []
    return [*_moves(world, own, may_act), *(() if used.steps else _formings(world, own))]


def _moves(world: World, own: Force, may_act: bool) -> Iterator[tuple[Order, Stand]]:
    piece, walked, trails = own.piece, set[Cell](), movement.trails(world, own.piece)
    for dashing in (False, True) if may_act else (False,):
        if objection(checks.check_can_move, world, piece, own.flies, dashing):
            continue
        ways, verb = (
            movement.reach(world, piece, own.flies, dashing),
            "dash" if dashing else "fly" if own.flies else "move",
        )
        for end in [end for end in ways.ends if end[1] <= max(CEILING, own.height - 1) and end not in walked]:
            walked.add(end)
            squares = movement.body_after(world, piece, ways.path(end)) if trails else footprint(world, piece, end[0])
            yield Order(verb, piece, places=(end[0],), number=end[1] if own.flies else None), (squares, end[1])


def _formings(world: World, own: Force) -> Iterator[tuple[Order, Stand]]:
    if len(own.squares) < 2 or objection(checks.check_can_form, world, own.piece):
        return
    seen = {frozenset(own.squares)}
    for formation, facing, (x, y) in product(postures.FORMATIONS, CARDINALS, movement.pivots(world, own.piece)):
        squares = tuple([(x + dx, y + dy) for dx, dy in bodies.offsets(formation, facing, len(own.squares))])
        if frozenset(squares) not in seen and not why_no_room(world, own.piece, squares, own.height):
            seen.add(frozenset(squares))
            yield Order("form", own.piece, formation, facing=facing, places=((x, y),)), (squares, own.height)
