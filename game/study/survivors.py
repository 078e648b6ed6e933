"""What is left of each army when a battle is over."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from game.engine.drafting import Written
from game.engine.names import key
from game.engine.state import Gone, Piece, Side, armies, prospective
from game.engine.world import Entity, World
from game.files import rosters
from game.files.armies import Army, unpictured
from game.files.records import Record
from game.files.recruiting import read_fields
from game.files.scenarios import COLOURS
from game.study.appraisal import appraise
from game.study.summary import MARCHED_OFF


def left_of(world: World, piece: Entity, rally: bool) -> int:
    if gone := world.find(piece, Gone):
        return gone.strength if gone.fate in MARCHED_OFF or (rally and gone.fate == "routed") else 0
    return prospective(world, piece)


def _reinforcements(record: Record, side: Entity) -> Iterator[Written]:
    """The tables of those that the game master added."""
    for step in record.battle.steps:
        if (order := step.order) and order.gm and order.verb == "add" and order.piece == side:
            for (_, entity), value in step.changes.slots.items():
                if isinstance(value, Piece):
                    yield read_fields(order.fields or "") | {"id": entity}


def survivors(record: Record, side: Entity, rally: bool = False) -> Army:
    """With `rally`, those who routed off the field come back with the strength that they had."""
    world, army = record.battle.world, Army.of_side(record.header.scenario, side)
    known, present = world.get(side, Side), {key(piece): piece for piece in armies(world)[side]}
    colour = next((name for name, code in COLOURS.items() if code == known.colour), known.colour)
    army.side = army.portable(army.side, army.rules.schema.side) | {"name": known.name, "colour": colour}
    army.house_rules = army.portable(army.house_rules, army.rules.schema.house_rules)
    army.house_rules.pop("type", None)  # a record's types have these changes in them
    tables, army.units = {key(str(each["id"])): each for each in (*army.units, *_reinforcements(record, side))}, []
    for name, table in tables.items():
        if (piece := present.get(name)) and (left := left_of(world, piece, rally)):
            army.units.append(_survivor(record, army, piece, table, left))
    bundled = rosters.bundled(army.rules)
    used = {name: entry for name, entry in army.types_used().items() if entry != bundled.get(name)}
    army.types = {name: unpictured(entry) for name, entry in used.items()}
    army.taken = frozenset()
    army.organise()
    return army


def _survivor(record: Record, army: Army, piece: Entity, written: Written, left: int) -> Written:
    world = record.battle.world
    known, table = world.get(piece, Piece), army.portable(written, *army.unit_schemas)
    rest = {name: value for name, value in table.items() if name not in ("id", "name", "strength", "picture")}
    table = {"id": piece, "name": known.name} | rest | army.drafting.outlived(world, piece, army.whole(table))
    if army.whole(table).get("figure") != known.figure:
        table["figure"] = known.figure
    if content := record.header.pictures.get(known.picture or ""):
        table["picture"] = army.keep_picture(PurePosixPath(known.picture or "").stem, content)
    return table | ({"strength": left} if left < appraise(army, table).full else {})
