"""Striking at structures, with engines, rams, screws and the strength of monsters."""

from collections.abc import Iterator

from game.board.field import board, footprint
from game.engine.agenda import Table
from game.engine.dice import Throw
from game.engine.errors import Refused, objection
from game.engine.events import Acted, Modifier
from game.engine.names import counted
from game.engine.orders import Order, notation
from game.engine.state import Direction, Piece, Place, Portal, Spot, hostile, name_of, place_of, story_of, teams
from game.engine.world import Entity, World
from game.rules.core import rolls
from game.rules.core.pieces import require_present
from game.rules.platoon import combat, strikes
from game.rules.platoon.components import Exposed
from game.rules.platoon.condition import flies, stats
from game.rules.platoon.facing import arc, facing_of
from game.rules.platoon.presence import unveil
from game.rules.platoon.siege import artillery, fabric, kits
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Dice, Engine, Fort
from game.rules.platoon.siege.passage import STATURE
from game.rules.platoon.statline import MOST_DICE, amount
from game.rules.platoon.strikes import Strike

RULE = "fort.damage"
PORTAL_AC = 2
MONSTERS: dict[str, dict[str, Dice]] = {
    "huge": {"wood": (1, 4, 0)},
    "gigantic": {"wood": (5, 4, 0), "stone": (1, 4, 0)},
    "colossal": {"wood": (5, 4, 0), "stone": (2, 4, 0)},
}


def part_of(world: World, order: Order, origin: Place | None = None) -> Spot:
    """The hex and story that an order aims at: unless it says, the first story of the nearest. 0 is a door or gate."""
    fort, field = order.target or "", board(world)
    require_present(world, fort, RULE)
    name, places, portal = name_of(world, fort), footprint(world, fort), world.find(fort, Portal)
    origin = origin or (place_of(world, order.piece) if order.piece else places[0])
    place = order.places[0] if order.places else min(places, key=lambda at: field.distance(origin, at))
    if place not in places:
        raise Refused(RULE, f"{name} does not stand at {notation(place)}")
    if order.portal:
        if portal is None or not portal.now:
            raise Refused(RULE, f"{name} has no {order.portal}" + " left" * bool(portal))
        return place, 0
    if not 1 <= (story := 1 if order.story is None else order.story) <= (top := works(world)[place].top):
        raise Refused(RULE, f"{name} has {counted(top, 'story')}, so there is no story {story}")
    return place, story


def aimed(world: World, order: Order, part: Spot) -> Order:
    """The order that aims at this hex and story."""
    fort = works(world)[part[0]].entity
    places = (part[0],) if len(footprint(world, fort)) > 1 else ()
    portal = None if part[1] else world.get(fort, Portal).name
    return order.but(target=fort, places=places, story=part[1] or None, portal=portal)


def harm(world: World, order: Order, material: str) -> Dice | None:
    """What one hit does to wood or to stone."""
    piece = order.piece or ""
    if order.verb == "use":
        written = getattr(kits.carried(world, piece)[order.name or ""], material)
        return amount(material, written) if written else None
    if engine := world.find(piece, Engine):
        return None if order.verb != "shoot" else engine.wood if material == "wood" else engine.stone
    return MONSTERS.get(stats(world, piece).size, {}).get(material)


def material_of(world: World, part: Spot) -> str:
    return works(world)[part[0]].design.material if part[1] else "wood"


def check(world: World, order: Order, stand: tuple[Place, Direction] | None = None) -> Spot:
    piece, fort, field = order.piece or "", order.target or "", board(world)
    here, facing = stand or (place_of(world, piece), facing_of(world, piece))
    part = place, story = part_of(world, order, here)
    name, far, inside = name_of(world, fort), field.distance(here, place), not stand and story_of(world, piece)
    if not hostile(world, piece, fort):
        raise Refused(RULE, f"{name} is not the enemy's")
    if harm(world, order, material := material_of(world, part)) is None:
        raise Refused(RULE, f"that does nothing to {material}")
    if not fabric.left_in(world, fort, part):
        raise Refused(RULE, f"story {story} of {name} has nothing left to lose")
    if not story and not any(field.distance(here, step) < far for step in works(world)[place].doorsteps):
        raise Refused(RULE, f"the {order.portal} of {name} is on its other side")
    if order.verb == "shoot":
        reason = strikes.why_cannot_shoot(world, piece, here)
        if reason := reason or strikes.why_no_line(world, piece, name, here, facing, (place, story or 1)):
            raise Refused("atk.target", reason)
    elif far != 1 or inside or (order.verb == "attack" and arc(here, facing, place) != "front"):
        raise Refused(
            RULE, f"{name} is not " + ("in a front hex" if order.verb == "attack" else "next to it on the ground")
        )
    elif story > (1 if order.verb == "use" else STATURE.get(stats(world, piece).size, 1)) and not flies(world, piece):
        raise Refused(RULE, f"story {story} is out of its reach")
    return part


def targets(world: World, order: Order, stand: tuple[Place, Direction] | None = None) -> Iterator[Order]:
    """Every way to aim an attack, a shot, a ram or a screw at a structure. A gate or door comes first."""
    piece, field = order.piece or "", board(world)
    if not works(world) or harm(world, order, "wood") is None:
        return
    here, team = stand[0] if stand else place_of(world, piece), teams(world)[piece]
    reach = stats(world, piece).range if order.verb == "shoot" else 1
    for place, there in works(world).items():
        if there.team != team and field.distance(here, place) <= reach:
            for story in range(0 if there.doorsteps else 1, there.top + 1):
                if not objection(check, world, each := aimed(world, order, (place, story)), stand):
                    yield each


def blow(world: World, order: Order, part: Spot, origin: Place) -> Strike:
    piece, shot = order.piece or "", order.verb == "shoot"
    own = stats(world, piece)
    attacks, throw = (own.missile or own.melee) if shot else own.melee
    bonus = strikes.form_of(world, piece, origin)
    bonus += strikes.flight_of(world, piece, origin, (part[0], part[1] or 1)) if shot else ()
    armour = works(world)[part[0]].design.ac if part[1] else PORTAL_AC
    against = Modifier("Throw", throw), Modifier("AC", armour)
    return Strike(1 if order.verb == "use" else attacks, tuple(each for each in bonus if each.value), against, "front")


def strike(table: Table, order: Order) -> None:
    world, piece, fort = table.world, order.piece or "", order.target or ""
    part, side = part_of(world, order), world.get(piece, Piece).side
    dice, throws = harm(world, order, material_of(world, part)), blow(world, order, part, place_of(world, piece))
    assert dice is not None
    unveil(table, piece)
    if order.verb == "use":
        kits.spend(world, piece, kits.carried(world, piece)[order.name or ""])
        verb, style = "rams" if order.name == "ram" else "bores into", order.name or ""
    elif order.verb == "shoot":
        verb, style = "shoots at", artillery.fire(world, piece)
    else:
        verb, style = "smashes at", "melee"
        if flies(world, piece):
            world.put(piece, Exposed())
    table.emit(Acted(piece, verb, style, fort, (part[0],), part[1], rule=RULE))
    if not (hits := combat.roll_hits(table, side, piece, throws)):
        return
    dealt, left = hits * dice[2], fabric.left_in(world, fort, part)
    if dice[0]:
        throw, bonus = Throw(min(MOST_DICE, hits * dice[0]), dice[1]), (Modifier("Bonus", dealt),) * bool(dealt)
        dealt = rolls.total(table, piece, "damage", throw, bonus, rule=RULE, band=lambda value: min(left, value))
    fabric.batter(table, fort, part, max(0, dealt))


def is_fort(world: World, piece: Entity | None) -> bool:
    return world.has(piece or "", Fort)
