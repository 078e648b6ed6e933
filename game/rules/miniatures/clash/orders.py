"""Orders in a clash: whether each is legal, its odds, and carrying it out."""

from game.engine.agenda import Table
from game.engine.errors import Refused
from game.engine.events import Acted, Moved, Remarked
from game.engine.odds import Odds
from game.engine.orders import Order, notation
from game.engine.state import Direction, Facing, Place, Position, Strength, hostile, name_of, place_of
from game.engine.world import GAME, Entity, World
from game.rules.fifth.rolling import Chances
from game.rules.miniatures.clash import arena, blows, footwork, powers, together
from game.rules.miniatures.clash.blows import Swing
from game.rules.miniatures.clash.state import RULE, Clash, acting, change, fighter, is_up, squares, waiting

STANCES = {"dash": "dashes", "dodge": "dodges", "disengage": "disengages"}
TOGETHER = "move", "attack", "assail", "dodge", "hold"  # for a band, `assail` is `attack`


def is_band(world: World, order: Order) -> bool:
    return order.piece in world.get(GAME, Clash).bands


def check_able(world: World, piece: Entity, verb: str) -> None:
    name, clash = name_of(world, piece), world.get(GAME, Clash)
    if not (is_up(world, piece) or piece in clash.bands):
        raise Refused("clash", f"{name} is not fighting in the clash, which must be settled first")
    if verb == "yield" and piece not in clash.heroes:
        raise Refused(RULE, "only a hero can yield")
    if verb == "yield":
        return
    if (piece if piece in clash.bands else fighter(world, piece).slot) != acting(world):
        raise Refused(RULE, f"it is the turn of {name_of(world, acting(world))}")
    if piece in clash.bands:
        if verb not in TOGETHER:
            raise Refused(RULE, "followers can together only move, attack, dodge or hold")
        return
    own = fighter(world, piece)
    if verb == "assail":
        raise Refused(RULE, "that is an order for a unit's ten followers together")
    if own.done:
        raise Refused(RULE, f"{name} has had his turn")
    if "paralysed" in own.suffers and verb != "hold":
        raise Refused(RULE, f"{name} is paralysed")
    if own.acted and verb not in ("move", "hold") and not (verb == "attack" and own.blows):
        raise Refused(RULE, f"{name} has taken his action")


def path_of(world: World, order: Order) -> tuple[Place, ...]:
    steps = footwork.steps_left(world, order.piece or "", dashing=order.verb == "dash")
    return footwork.paths(world, order.piece or "", steps).get(order.places[0], ())


def check(world: World, order: Order) -> None:
    piece, target = order.piece or "", order.target or ""
    if order.verb == "end":
        return
    if order.verb not in (*TOGETHER, *STANCES, "use", "yield"):
        raise Refused("clash", "the clash must be settled first")
    check_able(world, piece, order.verb)
    if order.verb in ("attack", "assail") and not (is_up(world, target) and hostile(world, piece, target)):
        raise Refused(RULE, f"{name_of(world, target)} is not an enemy standing in the clash")
    if is_band(world, order):
        return
    if order.verb == "attack" and not blows.swings(world, piece, target, order.name):
        raise Refused(RULE, f"{name_of(world, target)} is out of his reach")
    if order.verb in ("move", "dash") and order.places and not path_of(world, order):
        raise Refused(RULE, f"he cannot get to {notation(order.places[0])} this turn")
    if order.verb == "use":
        powers.check(world, order)


def _parts(world: World, order: Order) -> list[together.Part]:
    return together.plan(world, order.target, place_of(world, order.target) if order.target else order.places[0])


def _opportunities(world: World, piece: Entity, path: tuple[Place, ...]) -> list[tuple[int, Swing]]:
    found = ((index, foe, footwork.guard(world, foe)) for index, foe in footwork.provoked(world, piece, path))
    return [(index, blows.swing(world, foe, piece, arm, to=path[index])) for index, foe, arm in found if arm]


def swings_of(world: World, order: Order) -> list[Swing]:
    """Every attack roll that an order could bring."""
    if is_band(world, order):
        return [each for part in _parts(world, order) for each in part.swings] if order.target else []
    if order.verb == "attack":
        return blows.swings(world, order.piece or "", order.target or "", order.name)
    moving = order.verb in ("move", "dash") and order.places
    return [each for _, each in _opportunities(world, order.piece or "", path_of(world, order))] if moving else []


def _decreed(world: World, order: Order) -> list[tuple[Entity, int]]:
    """The hit points that an order sets outright."""
    if order.verb in ("set", "remove", "yield"):
        return [(order.piece or "", order.number or 0)]
    return [(piece, left) for piece, left in order.tallies if piece in world.get(GAME, Clash).heroes]


def odds(world: World, order: Order) -> Odds:
    """Within the clash. What its end brings about on the table is left out."""
    swings = swings_of(world, order) if order.piece and not order.gm else []
    losses: dict[Entity, Chances] = {
        target: blows.chances(world, target, [each for each in swings if each.target == target])
        for target in dict.fromkeys(each.target for each in swings)
    }
    if order.verb == "use" and (area := powers.named(world, order)).damage:
        losses = {victim: powers.chances(world, area, victim) for victim in powers.caught(world, order)}
    for piece, left in _decreed(world, order):
        losses[piece] = {max(0, world.get(piece, Strength).now - left): 1.0}
    examples = tuple(blows.call_for(world, each) for each in swings[:1])
    found = {piece: dict(sorted(chances.items())) for piece, chances in losses.items() if set(chances) != {0}}
    return Odds(True, found, examples, {}, frozenset())


def play(table: Table, order: Order) -> None:
    world, piece = table.world, order.piece or ""
    if order.verb == "yield":
        change(world, piece, yielded=True)
        world.remove(piece, Position)
        table.emit(Remarked(piece, "yields", rule=RULE))
    elif is_band(world, order):
        _together(table, order)
    elif order.verb != "end":
        _alone(table, order)
    carry_on(table, ended=order.verb == "end")


def carry_on(table: Table, ended: bool = False) -> None:
    if arena.is_decided(table.world):
        arena.leave(table)
    elif ended or not waiting(table.world):
        arena.next_slot(table)


def _alone(table: Table, order: Order) -> None:
    world, piece = table.world, order.piece or ""
    path = path_of(world, order) if order.verb in ("move", "dash") and order.places else ()
    if order.verb in STANCES:
        change(world, piece, acted=True, stance=order.verb)
        if not path:
            table.emit(Acted(piece, STANCES[order.verb], "stance", rule=RULE))
    if path:
        _walk(table, piece, path, "dashes" if order.verb == "dash" else "moves")
    elif order.verb == "attack":
        change(world, piece, acted=True, blows=blows.deliver(table, swings_of(world, order)))
    elif order.verb == "use":
        change(world, piece, acted=True)
        powers.use(table, order)
    own = fighter(world, piece)
    if order.verb == "hold" or (own.acted and not own.blows and footwork.steps_left(world, piece) <= 0):
        change(world, piece, done=True)


def _walk(table: Table, piece: Entity, path: tuple[Place, ...], how: str) -> None:
    """If he is cut down on the way, he lies on the last free square."""
    world, reached = table.world, 0
    change(world, piece, steps=fighter(world, piece).steps + len(path) - 1)
    free = [index for index, at in enumerate(path) if squares(world).get(at, piece) == piece]
    for index, swing in (*sorted(_opportunities(world, piece, path), key=lambda each: each[0]), (len(path) - 1, None)):
        stop = max(each for each in free if each <= index)
        if is_up(world, piece) and stop > reached:
            world.update(piece, Position, at=path[stop])
            world.put(piece, Facing(_toward(path[stop - 1], path[stop])))
            table.emit(Moved(piece, path[reached : stop + 1], how, rule=RULE))
            reached = stop
        if swing and is_up(world, piece):
            change(world, swing.piece, reacted=True)
            blows.deliver(table, [swing], "makes an opportunity attack on")


def _toward(start: Place, end: Place) -> Direction:
    return "e" if end[0] > start[0] else "w" if end[0] < start[0] else "s" if end[1] > start[1] else "n"


def _together(table: Table, order: Order) -> None:
    world, band = table.world, waiting(table.world)
    parts = _parts(world, order) if order.target or order.places else []
    for piece, path, _ in (part for part in parts if part.path):
        _walk(table, piece, path, "advances")
    for _, _, swings in parts:
        if swings and is_up(world, swings[0].target):
            blows.deliver(table, swings)
    if order.verb == "dodge":
        table.emit(Remarked(order.piece or "", "dodge together", rule=RULE))
    for piece in band:
        dodges = order.verb == "dodge" and not fighter(world, piece).acted
        change(world, piece, done=True, **{"stance": "dodge"} if dodges else {})
