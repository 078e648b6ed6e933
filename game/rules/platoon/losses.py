"""Losing strength, and being driven back."""

from game.engine.agenda import Table
from game.engine.dice import Throw, distribution
from game.engine.events import Changed, Modifier
from game.engine.state import Fate, Gone, Place, Strength, attached_to, is_hero, round_of, story_of
from game.engine.world import Entity, World
from game.rules.core import rolls
from game.rules.core.pieces import take_off
from game.rules.platoon import zones
from game.rules.platoon.components import Hero, Hurt, Zone
from game.rules.platoon.condition import house, is_inert
from game.rules.platoon.facing import turn
from game.rules.platoon.presence import unveil
from game.rules.platoon.retreat import HOMEWARD, fall_back, own_edge
from game.rules.platoon.siege.parts import Gear


def remove(table: Table, piece: Entity, fate: Fate, rule: str) -> None:
    """Takes a piece off. Its officers go with it; its heroes stay, and take a point if it was destroyed."""
    world = table.world
    unveil(table, piece)
    retinue = attached_to(world, piece)
    take_off(table, piece, fate, rule)
    zones.break_concentration(table, piece)
    if world.has(piece, Zone):
        zones.end(table, piece)
    for hero in retinue:
        if not world.get(hero, Hero).fights:
            take_off(table, hero, fate, "hero.basic")
        elif fate == "destroyed":
            wound(table, hero, 1, "hero.attach")


def lose(table: Table, piece: Entity, amount: int, rule: str, fatal: bool = True) -> None:
    """In uhp or hit points. Unless it is `fatal`, a piece brought to nothing stays where it is."""
    world = table.world
    now = world.get(piece, Strength).now
    if amount <= 0:
        return
    unveil(table, piece)
    if now:
        world.update(piece, Strength, now=max(0, now - amount))
        table.emit(Changed(piece, -min(now, amount), rule=rule))
    if is_hero(world, piece):
        world.put(piece, Hurt(round_of(world)))
        zones.break_concentration(table, piece)
    if fatal and is_inert(world, piece):
        remove(table, piece, "destroyed", rule)


def roll_damage(table: Table, victim: Entity, throw: Throw, times: int = 1, plus: int = 0) -> int:
    left = table.world.get(victim, Strength).now
    purpose = "for damage taken" + f", times {times}" * (times > 1)
    modifiers = (Modifier("Bonus", plus),) if plus else ()

    def harm(total: int) -> int:
        return (total - plus) * times + plus

    rolled = rolls.total(
        table, victim, purpose, throw, modifiers, rule="scale.table", band=lambda total: min(2 * left, harm(total))
    )
    return max(1, harm(rolled))


def wound(table: Table, piece: Entity, points: int, rule: str) -> None:
    """Points of the kind that units deal. A hero rolls for what each costs him."""
    if points > 0 and is_hero(table.world, piece):
        points = roll_damage(table, piece, *_hero_dice(table.world, points))
    lose(table, piece, points, rule)


def _hero_dice(world: World, points: int) -> tuple[Throw, int]:
    """What he rolls for so many points, and what that is multiplied by."""
    dice, times = (5, 1) if house(world).scale == "platoon" else (2, 10)
    return Throw(min(100, dice * points), 6), times


def forecast(world: World, piece: Entity, points: int) -> str:
    """What taking so many points would mean. For a hero, that is his dice and the chance that they kill him."""
    if points <= 0 or not is_hero(world, piece):
        return f"take {points}"
    (throw, times), left = _hero_dice(world, points), world.get(piece, Strength).now
    death = sum(chance for total, (chance, _) in distribution(throw).items() if total * times >= left)
    risk = "<1%" if 0 < death < 0.005 else ">99%" if death >= 0.995 and throw.count * times < left else f"{death:.0%}"
    return f"{throw.count}d6{f'×{times}' * (times > 1)} hp, {risk} death"


def retreat(table: Table, piece: Entity, hexes: int, source: Place | None, how: str) -> tuple[Place, ...]:
    """From a place, or with None toward its own edge. Being blocked costs a point. Returns the path."""
    if story_of(table.world, piece):
        return ()
    way = fall_back(table, piece, hexes, source, how)
    if way.blocked and not table.world.has(piece, Gone):
        wound(table, piece, 1, "retreat.path")
    return way.path


def run_home(table: Table, piece: Entity, hexes: int) -> tuple[Place, ...]:
    if story_of(table.world, piece):
        if not is_hero(table.world, piece):
            remove(table, piece, "routed", "fort.cover")
        return ()
    table.world.remove(piece, Gear)
    turn(table.world, piece, HOMEWARD[own_edge(table.world, piece)])
    return retreat(table, piece, hexes, None, "flees")
