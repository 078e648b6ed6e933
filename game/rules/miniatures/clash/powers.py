"""Area spells, breaths and healing in a clash."""

import math
from functools import lru_cache

from game.board.field import Board, board
from game.board.squares import distance
from game.engine.agenda import Table
from game.engine.dice import Throw, d20, distribution
from game.engine.errors import Refused
from game.engine.events import Acted, Befell, Changed, Modifier
from game.engine.names import key
from game.engine.orders import Order
from game.engine.state import Place, Position, Strength, hostile, name_of, place_of
from game.engine.world import Entity, World
from game.rules.core import rolls
from game.rules.fifth import describing, rolling
from game.rules.fifth.creature import Area
from game.rules.fifth.damage import UNDEFENDED
from game.rules.fifth.rolling import Chances
from game.rules.miniatures.clash import blows
from game.rules.miniatures.clash.state import FEET, RULE, Fighter, change, creature_of, fighter, is_up, squares
from game.rules.miniatures.components import Cast


def _mark(area: Area) -> str:
    """Uses in a clash are counted apart from those of a table spell of the same name."""
    return f"clash:{area.name}"


def uses_left(world: World, piece: Entity, area: Area) -> float:
    used = (world.find(piece, Cast) or Cast(())).names.count(_mark(area))
    return (1 if area.recharge else area.uses or math.inf) - used


def named(world: World, order: Order) -> Area:
    for area in creature_of(world, order.piece or "").areas:
        if key(area.name) == key(order.name or ""):
            if uses_left(world, order.piece or "", area) <= 0:
                raise Refused(RULE, f"{area.name} has {'not recharged' if area.recharge else 'no uses left'}")
            return area
    raise Refused(RULE, f'{name_of(world, order.piece or "")} has no "{order.name}"')


def aimed_at(world: World, order: Order) -> Place:
    if order.target and not (world.has(order.target, Fighter) and world.has(order.target, Position)):
        raise Refused(RULE, f"{name_of(world, order.target)} is not in the clash")
    return order.places[0] if order.places else place_of(world, order.target or order.piece or "")


def check(world: World, order: Order) -> None:
    area, at, here = named(world, order), aimed_at(world, order), place_of(world, order.piece or "")
    if at not in board(world):
        raise Refused(RULE, "that is off the board")
    if area.shape == "target" and not caught(world, order):
        raise Refused(RULE, f"{area.name} needs someone to be used on")
    if area.shape in ("cone", "line") and at == here:
        raise Refused(RULE, "point away from its user")
    thrown = area.shape == "target" or (area.range and area.shape not in ("cone", "line"))
    if thrown and distance(here, at) * FEET > max(FEET, area.range):
        raise Refused(RULE, f"that is beyond its range of {max(FEET, area.range)} feet")


def covered(world: World, order: Order) -> tuple[Place, ...]:
    """The squares whose middles it holds."""
    area, at, here = named(world, order), aimed_at(world, order), place_of(world, order.piece or "")
    return _covered(board(world), area, at, here)


@lru_cache(maxsize=256)
def _covered(field: Board, area: Area, at: Place, here: Place) -> tuple[Place, ...]:
    size, length = area.size / FEET, math.dist(here, at) or 1
    x, y = (at[0] - here[0]) / length, (at[1] - here[1]) / length
    middle = at if area.range else here

    def holds(place: Place) -> bool:
        dx, dy = place[0] - here[0], place[1] - here[1]
        out, aside = dx * x + dy * y, abs(dx * y - dy * x)
        if area.shape == "sphere":
            return math.dist(place, middle) <= size + 0.25 and bool(area.range or area.heal or place != here)
        if area.shape == "cube" and area.range:
            return all(-size / 2 < place[axis] - at[axis] <= size / 2 for axis in (0, 1))
        half = {"cone": out / 2, "line": 0.5, "cube": size / 2}[area.shape]
        return 0 < out <= size + 0.5 and aside <= half + 1e-9

    return (at,) if area.shape == "target" else tuple(filter(holds, field))


def caught(world: World, order: Order) -> list[Entity]:
    """Friend and foe. Healing reaches only friends, and those who have fallen too."""
    area, piece = named(world, order), order.piece or ""
    there = filter(None, map(squares(world).get, covered(world, order)))
    if area.heal:
        return [other for other in there if not hostile(world, piece, other)]
    return [other for other in there if is_up(world, other)]


def _save(world: World, area: Area, victim: Entity) -> tuple[Throw, int] | None:
    """What he throws, and his bonus. None if he cannot save."""
    own = fighter(world, victim)
    if area.save is None or ("paralysed" in own.suffers and area.save in ("str", "dex")):
        return None
    nimble = area.save == "dex"
    throw = d20(nimble and own.stance == "dodge", nimble and "restrained" in own.suffers)
    return throw, creature_of(world, victim).save(area.save)


def save_chance(world: World, area: Area, victim: Entity) -> float:
    if (save := _save(world, area, victim)) is None:
        return 0.0
    return sum(chance for face, (chance, _) in distribution(save[0]).items() if face + save[1] >= area.dc)


def chances(world: World, area: Area, victim: Entity) -> Chances:
    defences, saved = creature_of(world, victim).defences, save_chance(world, area, victim)
    spared = rolling.chances(area.damage, defences, halved=True) if area.half else {0: 1.0}
    harm = rolling.mixed((saved, spared), (1 - saved, rolling.chances(area.damage, defences)))
    return rolling.added(harm, {0: 1.0}, world.get(victim, Strength).now)


def _saves(table: Table, area: Area, victim: Entity) -> bool:
    if (save := _save(table.world, area, victim)) is None:
        return False
    bonus, dc = Modifier(f"{area.save}".capitalize(), save[1]), Modifier("DC", area.dc)
    return rolls.passes(table, victim, "a save", save[0], (bonus,), (dc,), rule=RULE)


def use(table: Table, order: Order) -> None:
    world, piece = table.world, order.piece or ""
    area, victims, places = named(world, order), caught(world, order), covered(world, order)
    if area.recharge or area.uses:
        world.put(piece, Cast((*(world.find(piece, Cast) or Cast(())).names, _mark(area))))
    one = victims[0] if area.shape == "target" else None
    verb = f"uses {area.name} on" if one else f"uses {area.name}"
    table.emit(Acted(piece, verb, describing.style_of(area), one, () if one else places, rule=RULE))
    amounts = rolling.roll(table, piece, area.heal or area.damage, RULE, purpose="healing" if area.heal else "damage")
    for victim in victims:
        strength, own = world.get(victim, Strength), creature_of(world, victim)
        if area.heal:
            if gain := min(strength.full - strength.now, area.heal.dealt(amounts, UNDEFENDED)):
                world.update(victim, Strength, now=strength.now + gain)
                table.emit(Changed(victim, gain, rule=RULE))
            continue
        saved = _saves(table, area, victim)
        if area.half or not saved:
            blows.wound(table, victim, area.damage.dealt(amounts, own.defences, halved=saved))
        if area.condition and not saved and is_up(world, victim) and area.condition not in own.condition_immunities:
            change(world, victim, suffers=tuple(sorted({*fighter(world, victim).suffers, area.condition})))
            table.emit(Befell(victim, f"is {area.condition}", rule=RULE))


def recharge(table: Table, piece: Entity) -> None:
    world = table.world
    for area in creature_of(world, piece).areas:
        if area.recharge and not uses_left(world, piece, area) and rolling.recharges(table, piece, area, RULE):
            world.put(piece, Cast(tuple(name for name in world.get(piece, Cast).names if name != _mark(area))))
