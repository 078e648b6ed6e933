"""Using siege equipment: ladders, hoists, hooks, cauldrons and ram catchers, and pushing ladders down."""

from collections.abc import Iterator
from functools import partial

from game.board.field import board, pieces_at
from game.engine.agenda import Table
from game.engine.dice import Throw, d20
from game.engine.errors import Refused, objection, refuse
from game.engine.events import Acted, Befell, Modifier
from game.engine.orders import Order
from game.engine.state import Piece, Spot, hostile, name_of, place_of, round_of, spot_of, story_of
from game.engine.world import Entity, World
from game.rules.core import rolls
from game.rules.core.pieces import require_present
from game.rules.platoon import combat, magic, strikes
from game.rules.platoon.condition import flies, stats
from game.rules.platoon.presence import unveil
from game.rules.platoon.siege import battering, kits
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.kits import BATTERS
from game.rules.platoon.siege.parts import Gear
from game.rules.platoon.strikes import Strike

RULE = "gear.table"
_refuse = partial(refuse, rule=RULE)
NAMES = "ladder", "hoist", "ram", "screw", "gallery", "mantlet", "hook", "cauldron", "ram-catcher"
USED = "ladder", "hook", "cauldron", "ram-catcher", *BATTERS  # the others work by being carried
CLUMSY, RAM_AC, PUSH_NEED, SCALDS, SNAG_NEED, SNAG_ROUNDS = 4, 2, 14, (4, 1), 4, 2


def check_ready(world: World, piece: Entity, name: str) -> None:
    own = name_of(world, piece)
    _refuse(name not in kits.carried(world, piece) and f"{own} has no {name}")
    _refuse(name == "hoist" and "a hoist needs no order of its own: attack with it, or enter by it")
    _refuse(name not in USED and f"a {name} works by being carried")
    if not kits.is_rested(world, piece) and name != "ladder":
        _refuse(f"the {name} can be used again in round {world.get(piece, Gear).rests}")
    within = name in ("cauldron", "ram-catcher")
    _refuse(
        within != bool(story_of(world, piece)) and f"a {name} is used from {'a structure' if within else 'the ground'}"
    )


def ladder_goal(world: World, order: Order) -> Spot:
    """Unless the order names a story, the top."""
    place, story = battering.part_of(world, order.but(portal=None))
    return place, works(world)[place].top if order.story is None else story


def check(world: World, order: Order) -> None:
    piece, name, target = order.piece or "", order.name or "", order.target
    check_ready(world, piece, name)
    if target is None:
        raise Refused(RULE, f'a {name} needs a target, as in "{piece} use {name} w"')
    require_present(world, target, RULE)
    field, here, theirs = board(world), place_of(world, piece), name_of(world, target)
    if name in ("ladder", *BATTERS):
        _refuse(not battering.is_fort(world, target) and f"a {name} is used against a structure")
        if name in BATTERS:
            battering.check(world, order)
            return
        place, story = ladder_goal(world, order)
        _refuse(field.distance(here, place) != 1 and f"{theirs} is not next to it")
        _refuse(not works(world)[place].is_open_at(story) and "a ladder goes against a top story or a breach")
        _refuse(story > (reach := kits.carried(world, piece)[name].reach) and f"a ladder reaches story {reach} at most")
        _refuse(world.get(piece, Gear).raised == (place, story) and "its ladders already stand there")
        return
    place, story = spot_of(world, target)
    _refuse(
        (not hostile(world, piece, target) or world.get(target, Piece).kind != "unit")
        and f"{theirs} is not an enemy unit"
    )
    _refuse(field.distance(here, place) != 1 and f"{theirs} is not in the next hex")
    if name == "hook":
        reach = kits.carried(world, piece)[name].reach
        _refuse(
            not (0 < story <= reach and story == works(world)[place].top)
            and f"a hook reaches a top story up to {reach}"
        )
    else:
        _refuse(bool(story or flies(world, target)) and f"{theirs} is not on the ground")
        _refuse(name == "ram-catcher" and not kits.batterer(world, target) and f"{theirs} has no ram or screw")


def check_push(world: World, order: Order) -> None:
    piece, target = order.piece or "", order.target or ""
    require_present(world, target, RULE)
    gear = world.find(target, Gear)
    against = gear and gear.raised == spot_of(world, piece) and hostile(world, piece, target)
    _refuse(not against and f"{name_of(world, target)} has no ladder against the story of {name_of(world, piece)}")


def uses(world: World, order: Order) -> Iterator[Order]:
    """Every way to aim a kit, or a push."""
    piece = order.piece or ""
    if order.name in BATTERS:
        yield from battering.targets(world, order)
        return
    for near in board(world).neighbours[place_of(world, piece)]:
        if order.name == "ladder":
            there = works(world).get(near)
            stories = range(there.top, 0, -1) if there and hostile(world, piece, there.entity) else ()
            aims = [battering.aimed(world, order, (near, story)) for story in stories]
        else:
            aims = [order.but(target=other) for other in pieces_at(world, near)]
        yield from (each for each in aims if not objection(check_push if order.verb == "push" else check, world, each))


def throw_of(world: World, order: Order) -> Strike:
    """The one throw of a hook or a ram catcher."""
    piece, target = order.piece or "", order.target or ""
    here = place_of(world, piece)
    bonus = Modifier(kits.carried(world, piece)[order.name or ""].name, -CLUMSY), *strikes.form_of(world, piece, here)
    against = (
        strikes.strike(world, piece, target, "melee", here).against
        if order.name == "hook"
        else (Modifier("Throw", stats(world, piece).melee[1]), Modifier("AC", RAM_AC))
    )
    return Strike(1, tuple(part for part in bonus if part.value), against, "front")


def use(table: Table, order: Order) -> None:
    world, piece, target, name = table.world, order.piece or "", order.target or "", order.name
    here, side = place_of(world, piece), world.get(piece, Piece).side
    unveil(table, piece)
    if name in BATTERS:
        battering.strike(table, order)
    elif name == "ladder":
        place, story = ladder_goal(world, order)
        world.update(piece, Gear, raised=(place, story), rests=round_of(world) + 1)
        table.emit(Acted(piece, "raises ladders against", "ladder", target, (place,), story, rule=RULE))
    elif name == "cauldron":
        kits.lose(world, piece, name)
        table.emit(Acted(piece, "pours oil on", "oil", target, rule=RULE))
        saved = magic.saves(table, target, "blast", magic.blast_cover(world, target, here))
        combat.suffer(table, target, SCALDS[saved], here, False, melee=False)
    else:
        verb, style = ("hooks at", "hook") if name == "hook" else ("fishes for the ram of", "catch")
        table.emit(Acted(piece, verb, style, target, rule=RULE))
        if combat.roll_hits(table, side, piece, throw_of(world, order)) and not magic.saves(table, target, "paralysis"):
            if name == "hook":
                combat.suffer(table, target, story_of(world, target), here, False, melee=True)
            else:
                _snag(table, target)


def _snag(table: Table, crew: Entity) -> None:
    world, name = table.world, kits.batterer(table.world, crew) or ""
    lost = rolls.total(table, crew, f"for its {name}", Throw(1, 6), rule=RULE, band=SNAG_NEED.__le__) >= SNAG_NEED
    if lost:
        kits.lose(world, crew, name)
    else:
        world.update(crew, Gear, rests=max(world.get(crew, Gear).rests, round_of(world)) + SNAG_ROUNDS)
    table.emit(Befell(crew, f"loses its {name}" if lost else f"has its {name} snagged", rule=RULE))


def push(table: Table, order: Order) -> None:
    world, piece, target = table.world, order.piece or "", order.target or ""
    place, story = spot_of(world, piece)
    table.emit(Acted(piece, "pushes at the ladders of", "push", target, (place,), story, rule=RULE))
    if rolls.passes(table, piece, "to push", d20(), (), (Modifier("Need", PUSH_NEED),), rule=RULE):
        kits.lower(world, target)
        table.emit(Befell(target, "loses its ladders", rule=RULE))
        combat.suffer(table, target, 1, place_of(world, piece), False, melee=False)
