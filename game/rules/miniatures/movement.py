"""Moves, changes of files, and the flight of the routed."""

from itertools import pairwise

import msgspec

from game.board.blocks import CELL, Block, blocks, cell_of
from game.board.field import board
from game.engine.agenda import Table, task
from game.engine.errors import Refused, objection
from game.engine.events import Moved
from game.engine.orders import Order
from game.engine.state import INCH, Attached, Edge, Objective, Piece, Position, Side, attached_to, is_hero, name_of
from game.engine.world import Entity, World
from game.rules.core.pieces import put
from game.rules.miniatures import combat, contact, placing, routes
from game.rules.miniatures.components import POINT, is_frightened, is_routed, line_of, movement_left, spent
from game.rules.miniatures.ground import Surroundings, in_the_way
from game.rules.miniatures.routes import Track

RULE = "move"
TOUCH = INCH // 10  # so near to something is touching it
OUTWARD: dict[Edge, tuple[int, int]] = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}


def surroundings(world: World, piece: Entity, beyond: float = 0) -> Surroundings:
    """All that the rest of a piece's move could meet."""
    block = blocks(world)[piece]
    return Surroundings(world, piece, block.centre, block.radius + max(0, movement_left(world, piece)) + beyond + 5)


def track_of(world: World, order: Order) -> Track:
    start = blocks(world)[order.piece or ""]
    if order.verb == "files":
        return start, Block(*start.at, start.heading, order.number or 1, start.stands)
    slid = start.placed(order.point or start.at)
    return tuple(dict.fromkeys((start, slid, slid if order.number is None else slid.turned(order.number))))


def orders_for(piece: Entity, track: Track) -> tuple[Order, ...]:
    found: list[Order] = []
    for before, after in pairwise(track):
        if before.heading == after.heading:
            found.append(Order("move", piece, point=after.at))
        elif found and found[-1].number is None:
            found[-1] = found[-1].but(number=after.heading)
        else:
            found.append(Order("move", piece, point=before.at, number=after.heading))
    return tuple(found)


def points(length: float) -> str:
    return f"{round(length / POINT, 2):g}"


def check_can_move(world: World, piece: Entity) -> None:
    if world.has(piece, Attached):
        raise Refused("hero", f"{name_of(world, piece)} moves with his unit; detach him first")
    if movement_left(world, piece) <= 0:
        raise Refused(RULE, f"{name_of(world, piece)} has no movement points left")


def check_nerve(world: World, piece: Entity, track: Track) -> None:
    if is_frightened(world, piece):
        before, after = (contact.nearest_enemy(world, piece, block) for block in (track[0], track[-1]))
        if after < before - 1:
            raise Refused("frightened", f"{name_of(world, piece)} is frightened, and will go no nearer to the enemy")


def check(world: World, order: Order) -> int:
    """Gives the cost of a move or a change of files."""
    piece = order.piece or ""
    check_can_move(world, piece)
    price = _files_cost(world, order) if order.verb == "files" else _move_cost(world, order)
    if price > (left := movement_left(world, piece)):
        raise Refused(RULE, f"that takes {points(price)} points, and {name_of(world, piece)} has {points(left)} left")
    check_nerve(world, piece, track_of(world, order))
    return price


def _files_cost(world: World, order: Order) -> int:
    piece, block = order.piece or "", blocks(world)[order.piece or ""]
    if is_hero(world, piece) or not 1 <= (order.number or 0) <= block.stands:
        raise Refused(RULE, f"its files must be from 1 to its {block.stands} stands")
    if order.number == block.width:
        raise Refused(RULE, f"it is already {block.width} wide")
    if obstacle := in_the_way(world, piece, track_of(world, order)[-1]):
        raise Refused("table", f"so drawn up, it would overlap {obstacle}")
    return line_of(world, piece).mv * POINT // 2


def _move_cost(world: World, order: Order) -> int:
    known = contact.measured(world)
    if (price := known.get(asked := (order, movement_left(world, order.piece or "")))) is None:
        price = known[asked] = _measure_move(world, order)
    assert isinstance(price, int)
    return price


def _measure_move(world: World, order: Order) -> int:
    piece, track = order.piece or "", track_of(world, order)
    start, end = track[0], track[-1]
    if len(track) == 1:
        raise Refused(RULE, "it is there already")
    slid = start.placed(order.point or start.at)
    dx, dy, around = slid.x - start.x, slid.y - start.y, surroundings(world, piece)
    if (price := routes.cost(around, track)) <= movement_left(world, piece):
        if solid := around.stop(start, dx, dy)[1]:
            raise Refused("table", f"{solid.name} is in the way")
        if end.heading != start.heading and (solid := around.turn_stop(slid, end.heading)):
            raise Refused("table", f"{solid.name} is in the way of the turn")
    return price


def left_behind(world: World, piece: Entity, track: Track) -> list[Entity]:
    """The enemies that would make a free attack."""
    before = [] if spent(world, piece).disengaged else contact.engaged(world, piece, track[0])
    after = contact.engaged(world, piece, track[-1]) if before else []
    foes = (each for enemy in before if enemy not in after for each in (enemy, *attached_to(world, enemy)))
    return [foe for foe in foes if not is_routed(world, foe) and contact.strikers(world, foe, piece)]


def move(table: Table, order: Order) -> None:
    for enemy in left_behind(table.world, order.piece or "", track_of(table.world, order)):
        table.then(combat.free_attack, enemy, order.piece or "")
    table.then(_go, order)


@task("miniatures.go")
def _go(table: Table, order: Order) -> None:
    """Free attacks may have broken the unit, or changed its shape so that it can no longer turn."""
    world, piece = table.world, order.piece or ""
    if not world.has(piece, Position):
        return
    if is_routed(world, piece):  # it has paid for leaving, and does not pay again when it runs
        world.put(piece, msgspec.structs.replace(spent(world, piece), disengaged=True))
        return
    if objection(check, world, order):
        order = order.but(number=None)
        if order.verb == "files" or objection(check, world, order):
            return
    own, track = spent(world, piece), track_of(world, order)
    world.put(piece, msgspec.structs.replace(own, moved=own.moved + check(world, order)))
    how = f"forms {order.number} wide" if order.verb == "files" else "turns" if order.point == track[0].at else "moves"
    _travel(table, piece, track, how, RULE)
    side = world.get(piece, Piece).side
    for goal in world.table(Objective).values():
        if goal.kind == "exit" and goal.side == side and goal.edge and to_edge(world, track[-1], goal.edge) <= TOUCH:
            at = min(board(world).edge(goal.edge), key=lambda at: board(world).distance(at, cell_of(track[-1].centre)))
            put(world, piece, at)
            placing.remove(table, piece, "exited", "exit")
            return


def _travel(table: Table, piece: Entity, track: Track, how: str, rule: str) -> None:
    placing.set_down(table.world, piece, track[-1])
    path, riders = tuple(cell_of(block.centre) for block in track), tuple(attached_to(table.world, piece))
    poses = tuple((*block[:4], block.stands) for block in track)
    table.emit(Moved(piece, path, how, riders, track=poses, point=track[-1].at, rule=rule))


def to_edge(world: World, block: Block, edge: Edge) -> float:
    field, boxes = board(world), [rect.bounds for rect in block.rects]
    if edge in ("west", "north"):
        return min(box[edge == "north"] for box in boxes)
    return (field.height if edge == "south" else field.width) * CELL - max(box[2 + (edge == "south")] for box in boxes)


def flight(world: World, unit: Entity) -> Track:
    """As far toward its side's edge as its points take it."""
    start, edge = blocks(world)[unit], world.get(world.get(unit, Piece).side, Side).edge
    left, (x, y) = movement_left(world, unit), OUTWARD[edge]
    around, out = surroundings(world, unit, 2 * start.radius + 4 * INCH), to_edge(world, start, edge)
    ahead = min(out - 1, left + start.radius + 2 * INCH)
    track = routes.slides(around, start, start.slid(x * ahead, y * ahead), tries=3 * routes.TRIES)
    straight = start, start.slid(x * left, y * left)
    if left <= ahead and track[1:] == (start.slid(x * ahead, y * ahead),) and routes.cost(around, straight) <= left:
        return straight
    if to_edge(world, track[-1], edge) > max(TOUCH, out - ahead + TOUCH):
        home = frozenset(board(world).edge(edge)) - board(world).impassable
        for point in routes.waypoints(world, unit, start.centre, home, 2 + left // CELL, breaking_in=False)[-1:]:
            detour = routes.slides(around, start, start.centred(point), tries=3 * routes.TRIES)
            track = max(track, detour, key=lambda each: (each[-1] == start.centred(point), routes.cost(around, each)))
    return routes.afford(around, track, left)


def flee(table: Table, unit: Entity) -> None:
    for enemy in left_behind(table.world, unit, flight(table.world, unit)):
        table.then(combat.free_attack, enemy, unit)
    table.then(_run, unit)


@task("miniatures.run")
def _run(table: Table, unit: Entity) -> None:
    world = table.world
    if not world.has(unit, Position):
        return
    track, edge = flight(world, unit), world.get(world.get(unit, Piece).side, Side).edge
    cornered = len(track) == 1 or max(abs(track[-1].x - track[0].x), abs(track[-1].y - track[0].y)) < TOUCH
    if len(track) > 1:
        _travel(table, unit, track, "flees", "routed")
    if (cornered and not spent(world, unit).moved) or to_edge(world, track[-1], edge) <= TOUCH:
        placing.remove(table, unit, "routed", "routed")
