"""Rolling a siege tower."""

from game.board.field import board, garrisons, heroes_at, units_at
from game.board.hexes import around
from game.engine.agenda import Table
from game.engine.errors import Refused, objection
from game.engine.events import Moved
from game.engine.orders import Order, notation
from game.engine.state import (
    Piece,
    Place,
    Position,
    Spot,
    Turn,
    attached_to,
    count_activation,
    hostile,
    name_of,
    place_of,
    round_of,
    story_of,
    teams,
)
from game.engine.world import GAME, Entity, World
from game.rules.core.pieces import obstacle, require_present
from game.rules.platoon import command
from game.rules.platoon.components import Activation, Disordered, Fleeing, Phase, Stance, Wavering
from game.rules.platoon.condition import activation, is_inert, stats, under
from game.rules.platoon.fields import State
from game.rules.platoon.ground import barrier, ground_for
from game.rules.platoon.presence import unveil
from game.rules.platoon.retreat import go
from game.rules.platoon.siege import fabric
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Fort
from game.rules.platoon.siege.passage import LOWEST_BRIDGE

RULE = "gear.tower"
CLEAR = ".rwi+"
SPELLBOUND: tuple[State, ...] = "afraid", "stunned", "pinned"


def is_tower(world: World, piece: Entity) -> bool:
    return (fort := world.find(piece, Fort)) is not None and bool(fort.design.crew)


def towers(world: World, of: Entity) -> list[Entity]:
    return [here.entity for here in works(world).values() if here.design.crew and here.team == teams(world)[of]]


def bridge(world: World, tower: Entity) -> Spot | None:
    """Where its bridge rests, if it stands against an enemy's structure."""
    place, built = place_of(world, tower), works(world)
    for near in board(world).neighbours[place] if built[place].top >= LOWEST_BRIDGE else ():
        if near in built and not built[near].design.crew and hostile(world, tower, built[near].entity):
            return near, min(built[near].top, built[place].top)
    return None


def landing(world: World, tower: Entity) -> str:
    """Where its bridge rests, in words. Empty if it does not."""
    spot = bridge(world, tower)
    return f"its bridge lands on story {spot[1]} at {notation(spot[0])}" if spot else ""


def outlook(world: World, order: Order) -> str:
    """What a legal roll costs, and what it gains."""
    tower, trial = order.piece or "", world.fork()
    fabric.shift(trial, tower, order.places[0])
    return "; ".join(filter(None, (f"Roll: {world.get(tower, Fort).design.ap} AP", landing(trial, tower))))


def hands(world: World, tower: Entity) -> list[Entity]:
    """The friendly foot in or beside it: those inside, then the acting commander's own."""
    place, units, now = place_of(world, tower), units_at(world), world.find(GAME, Phase)
    about = [*garrisons(world).get(place, ()), *(units[at] for at in board(world).neighbours[place] if at in units)]
    foot = [
        unit
        for unit in about
        if world.get(unit, Piece).kind == "unit" and not hostile(world, tower, unit) and stats(world, unit).on_foot
    ]
    leader = now.leader if now and now.index < len(now.order) else None
    return sorted(foot, key=lambda unit: (not story_of(world, unit), command.commander_of(world, unit) != leader))


def crew(world: World, tower: Entity) -> list[Entity]:
    def is_free(unit: Entity) -> bool:
        spellbound = is_inert(world, unit) or any(under(world, unit, state) for state in SPELLBOUND)
        return not (activation(world, unit).begun or spellbound or world.has(unit, Fleeing))

    return list(filter(is_free, hands(world, tower)))[: world.get(tower, Fort).design.crew]


def check_can_roll(world: World, tower: Entity) -> None:
    name, now = name_of(world, tower), command.phase(world)
    if not is_tower(world, tower):
        raise Refused(RULE, f"{name} is not a siege tower")
    require_present(world, tower, RULE)
    design = world.get(tower, Fort).design
    if world.get(tower, Piece).side != world.get(GAME, Turn).side:
        raise Refused(RULE, f"{name} rolls only in a phase of its own side")
    if activation(world, tower).done:
        raise Refused(RULE, f"{name} has rolled this round")
    if now.points < design.ap:
        raise Refused(RULE, f"{name} costs {design.ap} AP, and {name_of(world, now.leader)} has {now.points} left")
    if (found := len(crew(world, tower))) < design.crew:
        raise Refused(RULE, f"{name} needs {design.crew} unactivated foot units in or beside it, and has {found}")


def _shifts(world: World, tower: Entity, place: Place) -> dict[Entity, Place]:
    """Where the crew on the ground go, the foremost first. Those with no room stay."""
    here, field, trial = place_of(world, tower), board(world), world.fork()
    way, found = around(here).index(place), dict[Entity, Place]()
    fabric.shift(trial, tower, place)
    outside = [unit for unit in crew(world, tower) if not story_of(world, unit)]
    for unit in sorted(outside, key=lambda unit: field.distance(around(place)[way], place_of(world, unit))):
        if not obstacle(trial, barrier, unit, to := around(place_of(world, unit))[way]):
            trial.put(unit, Position(to))
            found[unit] = to
    return found


def check(world: World, order: Order) -> None:
    tower, place = order.piece or "", order.places[0]
    check_can_roll(world, tower)
    ground = ground_for(world, tower)
    if place not in board(world).neighbours[place_of(world, tower)]:
        raise Refused(RULE, f"it rolls one hex, and {notation(place)} is not next to it")
    if (
        ground.letter(place) not in CLEAR
        or place in works(world)
        or any(each.solid_under_hd for each in ground.over(place))
    ):
        raise Refused(RULE, f"{notation(place)} is not clear ground")
    unit = units_at(world).get(place)
    if (unit and unit not in _shifts(world, tower, place)) or (place in heroes_at(world) and _lone(world, place, unit)):
        raise Refused(RULE, f"{notation(place)} is occupied")


def _lone(world: World, place: Place, unit: Entity | None) -> bool:
    return unit is None or len(heroes_at(world)[place]) > len(attached_to(world, unit))


def rolls(world: World, tower: Entity) -> list[Order]:
    orders = (Order("roll", tower, places=(near,)) for near in board(world).neighbours[place_of(world, tower)])
    return [order for order in orders if not objection(check, world, order)]


def roll(table: Table, order: Order) -> None:
    world, tower, place = table.world, order.piece or "", order.places[0]
    here, shifts, now = place_of(world, tower), _shifts(world, tower, place), command.phase(world)
    world.update(GAME, Phase, latest=tower, begun=True, points=now.points - world.get(tower, Fort).design.ap)
    count_activation(world)
    for each in (*crew(world, tower), tower):
        world.put(each, Activation(round_of(world), begun=True, mode="hustle", moved=True, done=True))
        world.remove(each, Disordered, Stance, Wavering)
    if (unit := units_at(world).get(place)) and unit not in shifts:  # it was hidden
        unveil(table, unit)
        return
    table.emit(Moved(tower, (here, place), "rolls", tuple(garrisons(world).get(here, ())), rule=RULE))
    fabric.shift(world, tower, place)
    for unit, to in shifts.items():
        go(table, unit, (place_of(world, unit), to), "hauls", RULE)
