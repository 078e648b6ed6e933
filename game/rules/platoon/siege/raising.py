"""From a scenario's entries to structures, engines and kits, and what is wrong with them."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

import msgspec

from game.board.field import Footprint
from game.engine.errors import BadInput, Problems
from game.engine.names import counted, key, match
from game.engine.scenario import PieceEntry, Scenario
from game.engine.state import Place, Portal, Strength
from game.engine.world import Entity, World
from game.rules.platoon.fields import Design, Kit, StructureFields, UnitFields
from game.rules.platoon.siege import kits
from game.rules.platoon.siege.parts import Block, Engine, Fabric, Fort, Gear
from game.rules.platoon.statline import amount

TURRET: Final = "round-tower-30x20"


def parts(entry: PieceEntry, named: bool, catalogues: Mapping[str, Mapping[str, Any]]) -> list[PieceEntry]:
    """A barbican is three structures: a gatehouse, which takes any damage given, with a turret on each side."""
    if entry.type == "barbican" and entry.at:
        (column, row), gatehouse = entry.at, msgspec.structs.replace(entry.fields, type="gatehouse")
        middle = dataclasses.replace(entry, type="gatehouse", figure="gatehouse", fields=gatehouse)
        turrets = (
            PieceEntry(
                f"{entry.id}-{wing}", entry.side, "", TURRET, (column + step, row), StructureFields(type=TURRET), TURRET
            )
            for wing, step in (("west", -1), ("east", 1))
        )
        return [middle, *(part for turret in turrets for part in parts(turret, False, catalogues))]
    design = catalogues["structure"].get(entry.type)
    return [dataclasses.replace(entry, name=design.title) if design and not named else entry]


def erect(
    world: World,
    fort: Entity,
    design: Design,
    places: Sequence[Place],
    shp: Sequence[int] = (),
    gaps: Sequence[int] = (),
) -> None:
    pools = 1 if design.pooled else design.stories
    left = tuple(shp or [design.shp] * pools) * (design.stories // pools)
    world.put(fort, Fort(design))
    world.put(fort, Fabric(tuple(Block(at, left, tuple(gaps) if at == places[0] else ()) for at in places)))
    world.put(fort, Footprint(tuple(places)))
    whole = design.shp * pools * len(places)
    world.put(fort, Strength(sum(left[:pools]) * len(places), whole, whole))
    if design.portal:
        world.put(fort, Portal(design.portal, design.portal_shp, design.portal_shp))


def _check_damage(fields: StructureFields, design: Design | None) -> None:
    with Problems() as problems:
        if design is None:
            problems.found += ["a low wall has no stories to damage"] * bool(fields.shp or fields.breaches)
            return
        pools = 1 if design.pooled else design.stories
        if fields.shp and len(fields.shp) != pools:
            wanted = "one, for both its stories" if design.pooled else f"{pools}, one for each story from the ground up"
            problems.found.append(f"shp has {counted(len(fields.shp), 'number')}, but needs {wanted}")
        if max(fields.shp, default=0) > design.shp:
            problems.found.append(f"shp {max(fields.shp)} is more than the {design.shp} that it has when whole")
        if max(fields.breaches, default=0) > design.stories:
            problems.found.append(
                f"breaches: it has {counted(design.stories, 'story')}, so there is no story {max(fields.breaches)}"
            )


def enlist_structure(world: World, scenario: Scenario, entry: PieceEntry) -> None:
    world.put(entry.id, Strength(1, 1, 1))
    fields, design = entry.fields, scenario.catalogues["structure"].get(entry.type)
    if design and entry.at:
        (column, row), span = entry.at, range(2 if design.hexes == 4 else 1)
        sound = len(fields.shp) == (1 if design.pooled else design.stories)
        places = [(column + across, row + down) for down in span for across in span]
        erect(world, entry.id, design, places, fields.shp if sound else (), fields.breaches)


def engine(scenario: Scenario, fields: UnitFields) -> Engine | None:
    if fields.reload is None:
        return None
    if fields.form != "WM" or not fields.missile or fields.hero:
        raise BadInput('reload is for artillery, which needs form = "WM" and a missile')
    tables = scenario.catalogues["havoc"]
    wood, stone = (
        amount(name, text) if text else None for name, text in (("wood", fields.wood), ("stone", fields.stone))
    )
    rows = tables[match("havoc table", fields.havoc, tables)].rows
    return Engine(fields.reload, fields.least_range, rows, wood, stone, fields.lobs, fields.portable)


def gear(scenario: Scenario, fields: UnitFields) -> Gear | None:
    known: Mapping[str, Kit] = scenario.catalogues["kit"]
    names = [_kit_name(name, known) for name in fields.kit]
    if names and (fields.hero or (fields.form or "FF") not in ("FF", "LF", "IF")):
        raise BadInput("only a foot unit carries a kit (gear.carry)")
    others = [name for name in names if name != "gallery"]
    if len(names) > 1 and not (len(names) == 2 and len(others) == 1 and others[0] in kits.UNDER_A_GALLERY):
        raise BadInput("a unit carries one kit, or a gallery with a ram, a screw or a hoist (gear.carry)")
    for name in names:
        for material in ("wood", "stone"):
            amount(material, getattr(known[name], material) or "0")
    return Gear(tuple(known[name] for name in names)) if names else None


def _kit_name(written: str, known: Mapping[str, Kit]) -> str:
    """The supplement's longer names and plurals will do too."""
    name = key(written).removeprefix("siege-").removeprefix("battering-").removeprefix("movable-")
    name = "gallery" if name == "galleries" else name.removesuffix("s")
    return name if name in known else match("kit", written, known)


def faults(scenario: Scenario) -> Iterator[str]:
    for entry in scenario.structures:
        try:
            _check_damage(entry.fields, scenario.catalogues["structure"].get(entry.type))
        except BadInput as error:
            yield from error.within(f'structure "{entry.id}"').problems
    users = {side.id: Counter[Kit]() for side in scenario.sides}
    for entry in scenario.units:
        try:
            engine(scenario, entry.fields)
            users[entry.side].update(carried.kits if (carried := gear(scenario, entry.fields)) else ())
        except BadInput as error:
            yield from error.within(f'unit "{entry.id}"').problems
        if entry.fields.story and (entry.at is None or entry.arrives) and not entry.fields.attached:
            yield f'unit "{entry.id}": a story needs an at, and a piece that arrives later comes on the ground'
    for side in (side for side in scenario.sides if side.fields.equipment is not None):
        try:
            stock = {
                _kit_name(name, scenario.catalogues["kit"]): count for name, count in side.fields.equipment.items()
            }
        except BadInput as error:
            yield from error.within(f'side "{side.id}": equipment').problems
            continue
        for kit, units in users[side.id].items():
            if (has := stock.get(key(kit.name), 0)) < (needed := kits.pieces_needed(kit, units)):
                need = f"{counted(units, 'unit')} with the {kit.name.lower()} kit must have {needed} pieces"
                yield f'side "{side.id}": equipment: {need}, and it has {has} (err.gallery)'
    besieging = [entry for entry in scenario.units if entry.fields.kit or entry.fields.reload is not None]
    if scenario.house_rules.scale == "company":
        for entry in (*besieging, *(entry for entry in scenario.structures if entry.type != "low-wall")):
            yield f'"{entry.id}": structures, artillery and kits need platoon scale; company scale is for field battles'
