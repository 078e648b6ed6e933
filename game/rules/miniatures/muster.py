"""From a scenario's entries to components, and what is wrong with them."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from game.board.blocks import Based
from game.engine.names import key, unknown
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import Attached, Edge, Stake, Strength
from game.engine.world import Entity, World
from game.rules.fifth.statblock import StatBlock
from game.rules.miniatures.components import Nerve, Stats
from game.rules.miniatures.fields import StructureFields, UnitFields, is_hero, profile
from game.rules.miniatures.statline import Line

INWARD: dict[Edge, int] = {"south": 0, "north": 180, "west": 90, "east": 270}
ONLY_HEROES = "spells", "attached", "intimidation", "persuasion"
RANGED_COST, SPECIAL_COSTS = 2.7, {"Fearsome": 1.5, "Reach": 1.2}


def cost(line: Line, shoots: bool) -> float:
    """Of one stand. The numbers are fitted to battles between unlike armies."""
    pace = (45 + min(line.mv, 90)) / 75
    specials = math.prod(SPECIAL_COSTS.get(name, 1.0) for name in line.specials) * (RANGED_COST if shoots else 1)
    return float(line.hd**0.85 * 1.085 ** (line.ab + line.ac + line.ml - 19) * pace * specials)


def usual_files(stands: int) -> int:
    return min(stands, max(4, math.ceil(math.sqrt(2 * stands))))


def adopt(table: Mapping[str, Any]) -> dict[str, Any]:
    kept = ("name", "figure", "picture", *StatBlock.__struct_fields__)
    return {name: value for name, value in table.items() if name in kept} | (
        {"hero": True} if table.get("unique") else {}
    )


def _hosts(scenario: Scenario) -> dict[Entity, dict[str, PieceEntry]]:
    found: dict[Entity, dict[str, PieceEntry]] = {side.id: {} for side in scenario.sides}
    for entry in scenario.units:
        if not is_hero(entry.fields):
            found[entry.side][key(entry.id)] = entry
    return found


def faults(scenario: Scenario) -> Iterator[str]:
    hosts = _hosts(scenario)
    for entry in scenario.units:
        yield from (f'unit "{entry.id}": {fault}' for fault in _faults(entry, hosts[entry.side]))
    for side, count in Counter(entry.side for entry in scenario.units if entry.fields.general).items():
        if count > 1:
            yield f'side "{side}": it has {count} generals, and may have one'


def _faults(entry: PieceEntry, hosts: Mapping[str, PieceEntry]) -> Iterator[str]:
    fields: UnitFields = entry.fields
    if not is_hero(fields):
        if fields.stands is None:
            yield "stands is missing; give it, or hero = true"
        yield from (f"only a hero has {name}" for name in ONLY_HEROES if getattr(fields, name) not in (None, ()))
    elif (fields.stands or 1) > 1 or (fields.files or 1) > 1:
        yield "a hero is one figure; leave out stands and files, or give hero = false"
    elif fields.attached and (host := hosts.get(key(fields.attached))) is None:
        yield f"attached: {unknown('unit', fields.attached, (each.id for each in hosts.values()))}"
    elif fields.attached and host and entry.arrives not in (None, host.arrives):
        yield f'he goes with "{host.id}"; leave out his own arrives'


def enlist(world: World, scenario: Scenario, entries: list[PieceEntry]) -> None:
    hosts, edges = _hosts(scenario), {side.id: side.side.edge for side in scenario.sides}
    for entry in entries:
        fields = entry.fields
        if isinstance(fields, StructureFields):
            whole = scenario.house_rules.gate_hits if fields.type == "gate" else 1
            world.put(entry.id, Strength(whole, whole, whole))
            continue
        (line, own), hero = profile(fields), is_hero(fields)
        whole = own.hp if hero else fields.stands or 1
        stands = 1 if hero else min(whole, entry.strength or whole)
        heading = INWARD[edges[entry.side]] if fields.facing is None else fields.facing % 360
        rally = max(
            own.modifier("cha") if skill is None else skill for skill in (fields.intimidation, fields.persuasion)
        )
        world.put(entry.id, Strength(whole, whole, whole))
        world.put(entry.id, Based(0, 0, heading, min(stands, fields.files or usual_files(stands))))
        world.put(entry.id, Stats(line, own, fields.range, fields.save, fields.general, rally, fields.spells))
        world.put(entry.id, Stake(round(cost(line, fields.range > 0) / (whole if hero else 1), 6)))
        if not hero and stands < whole:
            world.put(entry.id, Nerve(quarters=4 * (whole - stands) // whole))
        if hero and (host := hosts[entry.side].get(key(fields.attached or ""))):
            world.put(entry.id, Attached(host.id))
