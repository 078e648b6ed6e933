"""Shock, the break point and the morale phase, and their five results."""

import math
from collections.abc import Sequence
from typing import Literal

from game.engine.agenda import Table
from game.engine.dice import Throw, distribution
from game.engine.events import Befell, Changed, Modifier, Remarked, Rolled
from game.engine.state import (
    Piece,
    Place,
    Position,
    Strength,
    fighting,
    hostile,
    place_of,
    round_of,
    sides,
    story_of,
    troops,
)
from game.engine.world import Entity, World
from game.rules.platoon import command, losses
from game.rules.platoon.components import Disordered, Effects, Fleeing, Host, Wavering
from game.rules.platoon.condition import (
    all_effects,
    at_half,
    effects,
    has_stance,
    house,
    is_inert,
    is_lost,
    stats,
    under,
)
from game.rules.platoon.retreat import from_home, own_edge
from game.rules.platoon.siege.forts import defends

Result = Literal["routs", "flees", "recoils", "wavers", "stands firm", "rallies"]
Outcomes = tuple[tuple[float, Result], ...]  # each result with the highest total that gives it
SHOCK: Outcomes = (1, "routs"), (3, "flees"), (6, "recoils"), (math.inf, "stands firm")
MORALE: Outcomes = (2, "routs"), (5, "flees"), (8, "wavers"), (11, "stands firm"), (math.inf, "rallies")
TWO_DICE = Throw(2, 6)


def retreat_hexes(world: World) -> int:
    rules = house(world)
    return 1 if rules.scale == "company" else int(rules.retreat[0])


def units_lost(world: World, side: Entity) -> int:
    return sum(is_lost(world, unit) for unit in troops(world)[side])


def share_of_army(world: World, side: Entity, share: float) -> int:
    return math.ceil(len(troops(world)[side]) * share - 1e-9)


def break_point(world: World, side: Entity) -> int:
    return max(1, share_of_army(world, side, house(world).break_share))


def _steadiness(world: World, unit: Entity) -> list[Modifier]:
    spells = [Modifier(effect.spell, effect.morale) for effect in effects(world, unit)]
    return [Modifier("Morale", stats(world, unit).morale), *command.officers(world, unit), *spells]


def shock_modifiers(
    world: World, unit: Entity, halved: bool, flanked: bool, was_disordered: bool
) -> tuple[Modifier, ...]:
    rules = house(world)
    parts = (
        *_steadiness(world, unit),
        Modifier("Half strength", -rules.half_shock * halved),
        Modifier("Flank or rear", -rules.flank_shock * flanked),
        Modifier("Disordered", -rules.disorder_shock * was_disordered),
        Modifier("Defending", rules.defend_shock * has_stance(world, unit, "defending")),
    )
    return tuple(part for part in parts if part.value)


def result_of(outcomes: Outcomes, total: int) -> Result:
    return next(result for highest, result in outcomes if total <= highest)


def chances(outcomes: Outcomes, bonus: int) -> dict[Result, float]:
    found: dict[Result, float] = {}
    for value, (chance, _) in distribution(TWO_DICE).items():
        found[result_of(outcomes, value + bonus)] = found.get(result_of(outcomes, value + bonus), 0) + chance
    return found


def feels_fear(world: World, piece: Entity) -> bool:
    return (
        world.get(piece, Piece).kind == "unit"
        and world.has(piece, Position)
        and not (stats(world, piece).undead or is_inert(world, piece))
    )


def shock(table: Table, unit: Entity, source: Place, flanked: bool, was_disordered: bool) -> tuple[Place, ...]:
    """Returns the path of any retreat."""
    if not feels_fear(table.world, unit):
        return ()
    modifiers = shock_modifiers(table.world, unit, at_half(table.world, unit), flanked, was_disordered)
    return _test(table, unit, "shock", SHOCK, modifiers, source)


def _test(
    table: Table, unit: Entity, purpose: str, outcomes: Outcomes, modifiers: Sequence[Modifier], source: Place | None
) -> tuple[Place, ...]:
    world, modifiers, good = table.world, (*modifiers, *table.boon(unit)), ("stands firm", "rallies")
    bonus, rule = sum(part.value for part in modifiers), f"{purpose}.table"
    need = Modifier("Need", int(max(highest for highest, each in outcomes if each not in good)) + 1)
    chance = round(sum(p for each, p in chances(outcomes, bonus).items() if each in good), 6)
    call = Rolled(
        world.get(unit, Piece).side, unit, purpose, TWO_DICE, (), modifiers, (need,), chance=chance, rule=rule
    )
    rolled = table.roll(
        call,
        lambda value: result_of(outcomes, value + bonus),
        lambda value: "success" if value + bonus >= need.value else "failure",
    )
    result = result_of(outcomes, rolled.total)
    if stats(world, unit).form == "WM":
        result = "routs" if result == "flees" else "stands firm" if result in ("recoils", "wavers") else result
    elif story_of(world, unit):
        result = "routs" if result == "flees" else "stands firm" if result == "recoils" else result
    table.emit(Befell(unit, result, result in good, rule=rule))
    return _suffer(table, unit, result, source)


def _suffer(table: Table, unit: Entity, result: Result, source: Place | None) -> tuple[Place, ...]:
    world = table.world
    if result == "routs":
        losses.remove(table, unit, "routed", "result.table")
    elif result == "flees":
        world.put(unit, Fleeing(round_of(world)))
        return losses.run_home(table, unit, stats(world, unit).move[1])
    elif result in ("recoils", "wavers"):
        if result == "wavers":
            world.put(unit, Wavering())
        return losses.retreat(table, unit, retreat_hexes(world), source, "falls back")
    elif result == "rallies":
        strength = world.get(unit, Strength)
        world.remove(unit, Disordered, Wavering, Fleeing)
        if strength.now + sum(effect.disabled for effect in all_effects(world, unit)) < strength.full:
            world.update(unit, Strength, now=strength.now + 1)
            table.emit(Changed(unit, 1, rule="result.table"))
    return ()


def _homeward_first(world: World, pieces: Sequence[Entity]) -> list[Entity]:
    standing = [piece for piece in pieces if world.has(piece, Position)]
    return sorted(
        standing,
        key=lambda piece: (from_home(world, own_edge(world, piece), place_of(world, piece)), place_of(world, piece)),
    )


def army_modifiers(world: World, side: Entity) -> list[Modifier]:
    lost = units_lost(world, side)
    theirs = sum(units_lost(world, other) for other in sides(world) if hostile(world, side, other))
    ours = sum(units_lost(world, other) for other in sides(world) if not hostile(world, side, other))
    heavy = -5 if lost >= share_of_army(world, side, 2 / 3) else -2 if lost >= share_of_army(world, side, 1 / 2) else 0
    return [
        Modifier("Army's losses", heavy),
        Modifier("Cannot retreat", 2 * defends(world, side)),
        Modifier("Losing" if ours > theirs else "Winning", 2 * ((ours < theirs) - (ours > theirs))),
    ]


def morale_phase(table: Table) -> None:
    world, now = table.world, round_of(table.world)
    running = [unit for unit, fleeing in world.each(Fleeing) if fleeing.since < now]
    running += [piece for piece, _ in world.each(Effects) if under(world, piece, "afraid") and piece not in running]
    for piece in _homeward_first(world, running):
        if world.has(piece, Position) and not is_inert(world, piece):
            losses.run_home(table, piece, stats(world, piece).move[1])
    tests = []
    for side in fighting(world):
        host = world.get(side, Host)
        if fallen := host.fell is None and is_lost(world, host.general):
            world.update(side, Host, fell=now)
            table.emit(Remarked(side, "has lost its general: all roll morale", rule="morale.break"))
        if fallen or units_lost(world, side) >= break_point(world, side):
            army = army_modifiers(world, side)
            for unit in _homeward_first(world, troops(world)[side]):
                own = (
                    Modifier("Wavering", -2 * world.has(unit, Wavering)),
                    Modifier("Fleeing", -5 * world.has(unit, Fleeing)),
                )
                tests.append((unit, [part for part in (*_steadiness(world, unit), *army, *own) if part.value]))
    for unit, modifiers in tests:
        if feels_fear(world, unit):
            _test(table, unit, "morale", MORALE, modifiers, None)
