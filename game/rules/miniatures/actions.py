"""What a piece on the table can be offered, and some ways of aiming each."""

from collections.abc import Iterator

from game.board.blocks import block_of, blocks
from game.board.rects import RIGHTS
from game.engine.errors import objection
from game.engine.names import counted, key
from game.engine.orders import Order
from game.engine.rulebook import Action, Aim, Laid, Role
from game.engine.state import INCH, Attached, Pin, Position, Strength, hostile, is_hero
from game.engine.world import Entity, World
from game.rules.miniatures import combat, contact, handling, movement, orders, routes, spells
from game.rules.miniatures.components import MELEE, POINT, Stats, house, is_routed, movement_left, uses_left
from game.rules.miniatures.fields import Spell

OFFERS: dict[str, tuple[str, Aim, Role, str, str, str]] = {
    "move": (
        "move",
        "place",
        "move",
        "m",
        "Drag it. An inch costs 5 points, and 10 in difficult ground.",
        "There is nowhere to go",
    ),
    "attack": (
        "blade",
        "piece",
        "attack",
        "f",
        "A d20 for each front stand within an inch of the enemy.",
        "No enemy is within an inch of its front",
    ),
    "shoot": ("bow", "piece", "attack", "r", "A d20 for every stand.", "No enemy is in range and in sight"),
    "disengage": ("disengage", "none", "stance", "x", "It can then leave melee without a free attack.", ""),
    "rally": (
        "flag",
        "piece",
        "ability",
        "",
        "A bonus action: a Charisma check gives a shaken unit a new save.",
        "No frightened or routed unit is near",
    ),
    "attach": (
        "attach",
        "piece",
        "ability",
        "",
        "He moves with the unit, and cannot be picked as a target.",
        "He touches no unit",
    ),
    "detach": ("detach", "none", "ability", "", "He steps out behind the unit.", "There is no room for him"),
    "hold": ("tick", "none", "hold", "h", "Ends its activation.", ""),
}


def spell_text(spell: Spell) -> str:
    within = f" within {spell.range}" if spell.template == "circle" else ""
    shape = f"{spell.template.capitalize()} of {spell.size} points{within}"
    effect = f"each stand takes {counted(spell.hits, 'hit')}, halved on a DC {spell.dc} save"
    return f"{shape}: {'each unit makes a morale save' if spell.morale else effect}."


def actions(world: World, piece: Entity) -> Iterator[Action]:
    own, hero, joined = world.get(piece, Stats), is_hero(world, piece), world.has(piece, Attached)
    has = {"shoot": own.range, "rally": hero, "attach": hero and not joined, "detach": joined}
    for verb, (icon, aim, role, letter, about, lack) in OFFERS.items():
        order = Order(verb, piece)
        if verb == "hold" and is_routed(world, piece):
            about = "It runs for its own edge, as it will when the turn ends unless it is rallied."
            yield Action(order, "Flee", "hustle", aim, about, role, letter, _reason(world, order, lack))
        elif has.get(verb, True):
            yield Action(order, verb.capitalize(), icon, aim, about, role, letter, _reason(world, order, lack))
    for spell in own.spells:
        order, label = Order("cast", piece, key(spell.name)), f"{spell.name} ({uses_left(world, piece, spell)})"
        reason = objection(spells.check_known, world, order) or _reason(world, order, "There is nowhere to lay it")
        yield Action(order, label, "meteor", "shape", spell_text(spell), "ability", "", reason)
    if not hero and world.get(piece, Strength).now > 1:
        order, about = Order("files", piece), "Point to how wide it should be. That costs half of its movement points."
        reason = _reason(world, order, "It has not the points or the room")
        yield Action(order, "Files", "line", "shape", about, "ability", "", reason)


def _reason(world: World, order: Order, lack: str) -> str | None:
    reason = objection(orders.check_able, world, order.piece or "", order.verb)
    return reason or (None if next(aims(world, order), None) else lack)


def aims(world: World, order: Order) -> Iterator[Order]:
    """Legal orders that complete one. Moves and templates are without number, so for those it gives a spread."""
    return (each for each in _candidates(world, order) if not objection(orders.check, world, each))


def _candidates(world: World, order: Order) -> Iterator[Order]:
    piece = order.piece or ""
    block, standing = block_of(world, piece), blocks(world)
    match order.verb:
        case "move":
            around, left = movement.surroundings(world, piece), movement_left(world, piece)
            for share in (1, 0.4):
                for turn in (0, 45, -45, 90, -90, 135, -135, 180):
                    y, x = RIGHTS[(block.heading + turn) % 360]
                    dx, dy = x * left * share, -y * left * share
                    end = routes.short_of(block, dx, dy, around.stop(block, dx, dy)[0])
                    yield from movement.orders_for(piece, routes.afford(around, (block, end), left))
            for turn in (45, -45, 90, -90, 180) if block.stands > 1 else ():
                yield order.but(point=block.at, number=(block.heading + turn) % 360)
        case "files":
            yield from (order.but(number=files) for files in range(1, block.stands + 1))
        case "attack" | "shoot":
            reach = MELEE if order.verb == "attack" else world.get(piece, Stats).range * POINT
            yield from (order.but(target=enemy) for enemy in handling.attackable(world, piece, block, reach))
        case "rally" | "attach":
            reach = house(world).rally_range * POINT if order.verb == "rally" else movement.TOUCH
            yield from (order.but(target=other) for other in contact.near(world, block, reach))
        case "cast":
            marks = [other.centre for each, other in standing.items() if hostile(world, piece, each)]
            marks.sort(key=block.gap_to)
            ahead = block.hull.point(0, -block.hull.along), block.hull.point(0, block.hull.along)
            yield from (order.but(point=(round(x), round(y))) for x, y in (*marks[:12], *ahead))
        case _:
            yield order


def approaches(world: World, piece: Entity, target: Entity) -> list[tuple[Order, Order]]:
    """Only a charge that is one order."""
    unable = any(objection(orders.check_able, world, piece, verb) for verb in ("move", "attack"))
    if unable or objection(combat.check_target, world, piece, target, "melee-range"):
        return []
    given = movement.orders_for(piece, handling.charge(world, piece, target, movement.surroundings(world, piece)) or ())
    legal = len(given) == 1 and not objection(movement.check, world, given[0])
    return [(given[0], Order("attack", piece, target=target))] if legal else []


def laid(world: World, order: Order) -> Laid:
    piece, target = order.piece or "", order.target or ""
    if order.verb in ("attack", "shoot") and world.has(target, Position):
        return Laid({piece: combat.blow(world, piece, target, order.verb == "attack").stands})
    if order.verb == "cast" and order.point:
        spell = spells.spell_of(world, order)
        outline = tuple((round(x), round(y)) for x, y in spells.outline(world, piece, spell, order.point))
        reach = spell.range * POINT * (spell.template == "circle")
        return Laid(spells.touched(world, piece, spell, order.point), outline, reach=reach)
    return Laid(ghost=movement.track_of(world, order)[-1]) if order.verb in ("files", "move") else Laid()


def shape(world: World, order: Order, pin: Pin) -> Order:
    """A template laid at a point, or the files that reach out as far as it."""
    if order.verb == "cast":
        return order.but(point=pin)
    block = block_of(world, order.piece or "")
    aside = abs((pin[0] - block.at[0]) * block.hull.ux + (pin[1] - block.at[1]) * block.hull.uy)
    return order.but(number=max(1, min(block.stands, round(2 * aside / INCH))))
