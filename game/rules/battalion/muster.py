"""From a scenario's entries to components, and armies for the generator."""

from collections.abc import Iterator
from typing import Any

from game.engine.names import counted, key, unknown
from game.engine.rulebook import Muster
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import Strength
from game.engine.world import World
from game.rules.battalion.components import Army, Leader, Unseen, Wall
from game.rules.battalion.fields import HouseRules, LeaderFields, StructureFields
from game.rules.battalion.profile import MODIFIERS

LEADERS = (  # level and abilities
    (10, ["Commanding Presence"]),
    (10, ["Champion", "Defender"]),
    (10, ["Counterattack Expert", "Careful Counterattacker"]),
    (20, ["Meteor", "Arcane Master"]),
    (5, ["Cleric's Might"]),
    (10, ["Mobile", "Way of the Shadows"]),
    (20, ["Blot out the Sun", "Champion"]),
    (15, ["Expert of the Terrain", "Technician"]),
    (5, ["Recruiter"]),
    (15, ["Fortifier", "Breach Expert"]),
    (15, ["Druid's Will", "Defender"]),
)
UNITS_FOR_A_LEADER = 4


def faults(scenario: Scenario) -> Iterator[str]:
    rules: HouseRules = scenario.house_rules
    for side in scenario.sides:
        for name in MODIFIERS:
            if abs(value := getattr(side.fields, name)) > (limit := rules.modifier_limit):
                yield f'side "{side.id}": {name} is {value}, but must be from -{limit} to {limit}'
    for unit in scenario.units:
        if not 1 <= unit.fields.units <= rules.most_units:
            yield f'unit "{unit.id}": units is {unit.fields.units}, but must be from 1 to {rules.most_units}'
        if unit.fields.leader:
            yield from (f'unit "{unit.id}": {fault}' for fault in _leader_faults(scenario, unit.fields.leader))


def _leader_faults(scenario: Scenario, leader: LeaderFields) -> Iterator[str]:
    known, chosen = scenario.catalogues["ability"], [key(name) for name in leader.abilities]
    for index, name in enumerate(leader.abilities):
        if key(name) not in known:
            yield unknown("ability", name, (ability.name for ability in known.values()))
        elif key(name) in chosen[:index]:
            yield f'the leader has "{name}" twice'
    if (leader.level is None) == (leader.cr is None):
        yield "a leader needs either a level or a cr"
        return
    budget = int((leader.level or leader.cr or 0) // scenario.house_rules.levels_per_point)
    cost = sum(known[name].cost for name in set(chosen) if name in known)
    if cost > budget:
        spending = f"{leader.name}'s abilities cost {counted(cost, 'point')}, but {_rank(leader)} gives {budget}"
        yield f"{spending}; drop an ability, or raise it to {cost * scenario.house_rules.levels_per_point}"


def _rank(leader: LeaderFields) -> str:
    return f"level {leader.level}" if leader.cr is None else f"CR {leader.cr:g}"


def enlist(world: World, scenario: Scenario, entry: PieceEntry) -> None:
    fields, rules = entry.fields, scenario.house_rules
    army = next(side.fields for side in scenario.sides if side.id == entry.side)
    world.put(entry.side, Army(army.pro, army.tec, army.mag, army.initiative))
    if isinstance(fields, StructureFields):
        usual = getattr(rules, f"{fields.type.replace('-', '_')}_dc")
        world.put(entry.id, Wall(fields.type, usual if fields.dc is None else fields.dc))
        world.put(entry.id, Strength(1, 1, 1))
        return
    world.put(entry.id, Strength(fields.units, fields.units, rules.most_units))
    if leader := fields.leader:
        abilities = tuple(filter(None, (scenario.catalogues["ability"].get(key(name)) for name in leader.abilities)))
        world.put(entry.id, Leader(leader.name, _rank(leader), abilities))
        if any(ability.trait == "ambush" for ability in abilities):
            world.put(entry.id, Unseen())


def army(wanted: Muster) -> dict[str, Any]:
    """All sides have the same leaders, and the same number of units in all."""
    source, leaders, size = wanted.source, wanted.shared, len(wanted.posts)
    strengths = [(9, 6, 8, 7, 10, 6, 9, 7)[index % 8] for index in range(size)]
    source.shuffle(strengths)
    modifiers = [1, 1, 0]
    source.shuffle(modifiers)
    units: list[dict[str, Any]] = [
        {"id": f"{wanted.prefix}{index + 1}", "at": list(post), "units": strengths[index]}
        for index, post in enumerate(wanted.posts)
    ]
    choices = leaders.sample(LEADERS, len(LEADERS))
    for index, unit in enumerate(units[::UNITS_FOR_A_LEADER]):
        level, abilities = choices[index % len(choices)]
        unit["leader"] = {"name": "the captain", "level": level, "abilities": abilities}
        if "Mobile" in abilities or "Blot out the Sun" in abilities:
            unit["figure"] = "riders" if "Mobile" in abilities else "archers"
    return dict(zip(MODIFIERS, modifiers, strict=True)) | {"unit": units}
