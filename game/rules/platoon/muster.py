"""From a scenario's entries to components: the chain of command, and what makes an army illegal."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from game.engine.errors import BadInput
from game.engine.names import counted, key, unknown
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import Attached, Direction, Edge, Facing, Strength
from game.engine.world import Entity, World
from game.rules.platoon import statline
from game.rules.platoon.components import Book, Commands, Division, Host, Roll
from game.rules.platoon.fields import HouseRules, Spell, UnitFields
from game.rules.platoon.siege import raising

INWARD: dict[Edge, Direction] = {"south": "n", "north": "s", "west": "ne", "east": "sw"}
LARGEST_CAPPED_ARMY = 24
OFFICERS = {
    "platoon": {"commander": (5, 2), "lieutenant": (3, 1)},
    "company": {"commander": (7, 4), "lieutenant": (5, 2)},
}
BEASTMEN = "orc", "goblin", "ogre"


@dataclass
class Ranks:
    """One side's chain of command, as its entries give it."""

    general: Entity | None = None
    commander_of: dict[Entity, Entity] = field(default_factory=dict)
    attached: dict[Entity, Entity] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    @property
    def commanders(self) -> set[Entity | None]:
        return {self.general, *self.commander_of.values()}


def ranks(scenario: Scenario, side: Entity) -> Ranks:
    entries = [entry for entry in scenario.units if entry.side == side]
    heroes, units = (
        {key(entry.id): entry for entry in entries if entry.fields.hero == is_hero} for is_hero in (True, False)
    )
    found, generals = Ranks(), [hero.id for hero in heroes.values() if hero.fields.general]
    generals = generals or [hero.id for hero in heroes.values() if len(heroes) == 1]
    if len(generals) != 1:
        found.faults.append(
            f'side "{side}": an army needs one hero with general = true, and this has {len(generals)} (setup.army)'
        )
        return found
    if not units:
        found.faults.append(f'side "{side}": an army needs at least one unit besides its heroes (setup.army)')
    found.general = generals[0]
    for unit in units.values():
        named = unit.fields.commander
        if named and key(named) not in heroes:
            found.faults.append(
                f'unit "{unit.id}": commander: {unknown("hero", named, (hero.id for hero in heroes.values()))}'
            )
        found.commander_of[unit.id] = heroes[key(named)].id if named and key(named) in heroes else found.general
    for hero in heroes.values():
        named, own = hero.fields.attached, [unit for unit in units.values() if found.commander_of[unit.id] == hero.id]
        if named and key(named) not in units:
            found.faults.append(
                f'unit "{hero.id}": attached: {unknown("unit", named, (unit.id for unit in units.values()))}'
            )
        elif named or (own and (hero.at is None or scenario.house_rules.officers == "basic")):
            host = units[key(named)] if named else next((unit for unit in own if unit.at == hero.at), own[0])
            found.attached[hero.id] = host.id
            if named and (hero.at not in (None, host.at) or hero.arrives not in (None, host.arrives)):
                found.faults.append(f'unit "{hero.id}": he goes with "{host.id}"; leave out his own at and arrives')
        elif hero.id == found.general and units and scenario.house_rules.officers == "basic":
            found.attached[hero.id] = next(iter(units.values())).id
    return found


def faults(scenario: Scenario) -> Iterator[str]:
    rules: HouseRules = scenario.house_rules
    entries = {entry.id: entry for entry in scenario.units}
    for entry in scenario.units:
        try:
            (statline.hero if entry.fields.hero else statline.unit)(entry.fields, rules)
            if entry.fields.hero:
                _book(scenario, entry.fields)
        except BadInput as error:
            yield from error.within(f'unit "{entry.id}"').problems
    for side in (side for side in scenario.sides if side.whole):
        chain = ranks(scenario, side.id)
        yield from chain.faults
        if chain.general is None:
            continue
        divisions, general = len(set(chain.commander_of.values())), entries[chain.general]
        if divisions > general.fields.ld and len(chain.commander_of) <= LARGEST_CAPPED_ARMY:
            cap = f'the Leadership of its general, "{general.id}", allows {general.fields.ld}'
            yield f'side "{side.id}": it has {divisions} divisions, but {cap} (setup.army)'
        for hero in (
            entry for entry in scenario.units if entry.side == side.id and entry.fields.hero and entry.fields.level
        ):
            if fault := _unqualified(hero, chain, entries, rules):
                yield f'unit "{hero.id}": {fault}'


def _unqualified(hero: PieceEntry, chain: Ranks, entries: dict[Entity, PieceEntry], rules: HouseRules) -> str | None:
    fields: UnitFields = hero.fields
    level, alone = fields.level or 0, statline.to_act_alone(fields, rules)
    independent = rules.officers == "heroes" and (level >= alone or (rules.scale == "platoon" and bool(fields.slots)))
    if hero.id in chain.commanders:
        post, led = (
            "commander",
            [entries[unit].fields for unit, commander in chain.commander_of.items() if commander == hero.id],
        )
    elif hero.id in chain.attached:
        post, led = "lieutenant", [entries[chain.attached[hero.id]].fields]
    elif rules.officers == "basic":
        return "under the basic rules an officer must be attached to a unit (hero.basic)"
    else:
        return (
            None
            if independent
            else f"an independent hero of this kind needs level {alone}, and he has {level} (hero.qualify)"
        )
    races = {key(unit.race or "") for unit in led}
    own_kind = len(races) == 1 and races <= ({key(fields.race)} if fields.race else set(BEASTMEN))
    if (post == "lieutenant" and independent) or (fields.beastman and own_kind and rules.scale == "platoon"):
        return None
    needed, above = OFFICERS[rules.scale][post]
    if fields.calling == "monster":
        with suppress(BadInput):
            needed = above + round(max((statline.hit_dice(unit.hd or 1) for unit in led), default=0))
    measure = "HD" if fields.calling == "monster" else "level"
    return (
        None
        if level >= needed
        else f"a {post} at {rules.scale} scale needs {measure} {needed}, and he has {level} (scale.table)"
    )


def _book(scenario: Scenario, fields: UnitFields) -> tuple[Spell, ...]:
    known: dict[str, Spell] = dict(scenario.catalogues["spell"])
    chosen, problems, taken = [], [], Counter[int]()
    for names, what, kinds in (fields.spells, "spell", ("spell",)), (fields.items, "item", ("item", "worn")):
        for name in names:
            spell = known.get(key(name))
            if spell is None or spell.kind not in kinds:
                problems.append(unknown(what, name, (each for each, entry in known.items() if entry.kind in kinds)))
                continue
            chosen.append(spell)
            if what == "item":
                continue
            list_name, level = ("divine", spell.divine) if fields.calling == "cleric" else ("arcane", spell.arcane)
            taken[level] += 1
            slots = fields.slots[level - 1] if 0 < level <= len(fields.slots) else 0
            if not level:
                problems.append(f"{spell.name} is not on the {list_name} list (roster.heroes)")
            elif taken[level] > slots:
                listed = "/".join(map(str, fields.slots)) or "give him slots, such as [2, 2, 1]"
                has = f"he has {counted(slots, 'slot')} of that level ({listed})"
                problems.append(
                    f"{spell.name} would be level {level} spell number {taken[level]}, and {has} (roster.heroes)"
                )
    if problems:
        raise BadInput(*problems)
    return (*chosen, *(spell for spell in known.values() if spell.kind == "innate" and fields.calling == "cleric"))


def enlist(world: World, scenario: Scenario, entry: PieceEntry, chain: Ranks) -> None:
    """A piece with a fault is still given a strength, so that the rest of the scenario can be checked."""
    fields, rules = entry.fields, scenario.house_rules
    world.put(entry.id, Strength(1, 10**6, 10**6))
    if host := chain.attached.get(entry.id):
        world.put(entry.id, Attached(host))
    leads = next((other for other in scenario.units if other.id == host), entry) if host else entry
    edge = next(side.side.edge for side in scenario.sides if side.id == entry.side)
    world.put(entry.id, Facing(leads.fields.facing or INWARD[edge]))
    with suppress(BadInput):
        if fields.hero:
            troops, officer, strength = statline.hero(fields, rules)
            spells, casts = _book(scenario, fields), rules.scale == "platoon" and officer.fights
            world.put(entry.id, officer)
            world.put(entry.id, Roll(len(world.table(Roll))))
            world.put(entry.id, Book(spells if casts else (), tuple(key(spell.name) for spell in spells)))
        else:
            troops, strength = statline.unit(fields, rules)
        world.put(entry.id, troops)
        world.put(entry.id, Strength(strength, strength, strength))
        for part in filter(None, (raising.engine(scenario, fields), raising.gear(scenario, fields))):
            world.put(entry.id, part)
    if entry.id in chain.commander_of:
        world.put(entry.id, Division(chain.commander_of[entry.id]))
    if entry.id in chain.commanders:
        world.put(entry.id, Commands())
    if entry.id == chain.general:
        world.put(entry.side, Host(entry.id))
