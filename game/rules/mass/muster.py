"""From a scenario's entries to components, and what is wrong with them."""

import math
from collections.abc import Iterator

from game.engine.names import key, unknown
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import Aloft, Attached, Direction, Edge, Stake, Strength
from game.engine.world import Entity, World
from game.rules.fifth.creature import Creature, creature
from game.rules.mass import attacks, bodies, movement
from game.rules.mass.components import Stats
from game.rules.mass.fields import StructureFields, UnitFields

INWARD: dict[Edge, Direction] = {"south": "n", "north": "s", "west": "e", "east": "w"}
BOWSHOT, BOWS = 240, 8  # a shot that carries so many feet counts so many times
ALONE, BLAST, MOST_USES = 3, 5, 3


def cost(own: Creature) -> float:
    """Of one creature. The numbers are fitted to battles between unlike armies."""
    blows, shots = [1.0], [0.0]
    for routine in attacks.routines(own):
        dealt = [(each, (each.damage.average() + each.damage.maximum()) / 2) for each in routine]
        blows.append(sum(amount for _, amount in dealt))
        shots.append(sum(amount * (BOWS if each.range[1] >= BOWSHOT else 1) for each, amount in dealt if each.range))
    pace = max(1, movement.rate(max(own.speed, own.fly)))
    return float(
        math.sqrt(own.hp * (max(blows) + max(shots))) * 1.03 ** (own.ac + own.modifier("dex") - 17) * pace**0.15
    )


def unique_cost(own: Creature) -> float:
    """Few can get at him at once, and a breath or a spell of his slays a whole square."""
    blasts = (area for area in own.areas if area.shape != "target")
    harm = sum(
        area.damage.average() * min(MOST_USES, area.uses or (2 if area.recharge else MOST_USES)) for area in blasts
    )
    return ALONE * cost(own) + BLAST * harm


def _hosts(scenario: Scenario, side: Entity) -> dict[str, PieceEntry]:
    return {key(entry.id): entry for entry in scenario.units if entry.side == side and not entry.fields.unique}


def faults(scenario: Scenario) -> Iterator[str]:
    hosts = {side.id: _hosts(scenario, side.id) for side in scenario.sides}
    for entry in scenario.units:
        fields: UnitFields = entry.fields
        problems, host = list[str](), hosts[entry.side].get(key(fields.attached or ""))
        if fields.unique == (fields.troops is not None):
            problems.append(
                "give either troops or unique = true"
                if fields.unique
                else "troops is missing; give it, or unique = true"
            )
        if fields.altitude and not fields.fly:
            problems.append("it has an altitude, but no fly speed")
        if fields.attached and not fields.unique:
            problems.append("only a unique can be attached")
        elif fields.attached and host is None:
            problems.append(
                f"attached: {unknown('unit', fields.attached, (each.id for each in hosts[entry.side].values()))}"
            )
        elif host and entry.arrives not in (None, host.arrives):
            problems.append(f'he goes with "{host.id}"; leave out his own arrives')
        yield from (f'unit "{entry.id}": {problem}' for problem in problems)


def enlist(world: World, scenario: Scenario, entries: list[PieceEntry]) -> None:
    hosts = {side.id: _hosts(scenario, side.id) for side in scenario.sides}
    edges, rules = {side.id: side.side.edge for side in scenario.sides}, scenario.house_rules
    for seat, entry in enumerate(entries):
        fields = entry.fields
        if isinstance(fields, StructureFields):
            whole = rules.gate_hp if fields.type == "gate" else 1
            world.put(entry.id, Strength(whole, whole, whole))
            continue
        whole, host = (
            fields.hp if fields.unique else fields.troops or 1,
            hosts[entry.side].get(key(fields.attached or "")),
        )
        world.put(entry.id, Strength(whole, whole, whole))
        squares = bodies.squares_for(
            1 if fields.unique else min(whole, entry.strength or whole), fields.size, rules.density
        )
        bodies.draw_up(world, entry.id, fields.formation, fields.facing or INWARD[edges[entry.side]], squares)
        if host and fields.unique:
            world.put(entry.id, Attached(host.id))
        if height := (host.fields if host else fields).altitude:
            world.put(entry.id, Aloft(height))
        world.put(entry.id, Stats(own := creature(fields), seat))
        world.put(entry.id, Stake(round(unique_cost(own) / whole if fields.unique else cost(own), 4)))
