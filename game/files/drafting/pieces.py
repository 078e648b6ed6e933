"""Edits to single units: where they stand, which way they face, and whom they go with.

What a unit can do goes by the fields that its rulebook gives it: `facing`, `story`, `attached` and `general`.
"""

from typing import Any

from msgspec import inspect

from game.board.blocks import Based, Block, blocks
from game.engine.names import key
from game.engine.rulebook import Rulebook
from game.engine.state import BEARINGS, Attached, Facing, Place, attached_to
from game.engine.world import Entity
from game.files import rosters
from game.files.armies import free_name
from game.files.drafting import edits, tree
from game.files.drafting.survey import Survey
from game.files.drafting.tree import Ref, Tables, id_of
from game.files.tables import fields_of
from game.rules import rulebook

WHEREABOUTS = "id", "at", "facing", "story", "attached", "commander", "arrives", "strength"
PERSONAL = *WHEREABOUTS, "general", "hidden", "altitude"  # all the rest belongs to its type


def has_field(rules: Rulebook, name: str) -> bool:
    return name in fields_of(rules.schema.unit)


def kind_of(unit: Tables) -> Tables:
    """What another like it would be made from."""
    return {name: value for name, value in unit.items() if name not in WHEREABOUTS}


def enlisted(tables: Tables, seat: int, unit: Tables) -> tuple[Tables, Ref]:
    """With an id and a name of its own, and no second general."""
    fellows = [each for _, each in tree.each(tables, "side", seat, "unit")]
    wanted = str(unit.get("name") or str(unit.get("type", "unit")).replace("-", " ").title())
    name = free_name(wanted, (str(each.get("name")) for each in fellows))
    second = {"general"} if any(each.get("general") for each in fellows) else set()
    fields = {field: value for field, value in unit.items() if field not in {"id", "name", *second}}
    return tree.append(tables, ("side", seat, "unit"), {"id": edits.new_id(tables, name), "name": name} | fields)


def with_type(survey: Survey, tables: Tables, unit: Tables) -> tuple[Tables, Tables]:
    """So that the scenario is complete, it holds any type that is not bundled, and one is made of a new unit."""
    known = survey.memory.types
    if "type" in unit:
        name, own = key(str(unit["type"])), [entry for _, entry in tree.each(tables, "type")]
        entry = rosters.roster(survey.rules)[0].get(name)
        if entry and _is_own(survey.rules, name) and not any(tree.names(each, "name", name) for each in own):
            tables = tree.append(tables, ("type",), tree.tidied(entry))[0]
        return tables, unit
    stem = str(unit.get("name") or "New unit")
    name = free_name(stem, known)
    entry = {"name": name} | {field: value for field, value in unit.items() if field not in (*PERSONAL, "name")}
    personal = {field: value for field, value in unit.items() if field in PERSONAL}
    return tree.append(tables, ("type",), entry)[0], {"name": stem, "type": name} | personal


def _is_own(rules: Rulebook, name: str) -> bool:
    books = [rules, *([rulebook(rules.borrows)] if rules.borrows else [])]
    return any(name in entries for book in books for entries in rosters.own_rosters(book)[0].values())


def written(at: Place | Block) -> list[float]:
    return edits.inches(at.at) if isinstance(at, Block) else list(at)


def stood(survey: Survey, tables: Tables, ref: Ref, at: Place | Block, story: int = 0) -> Tables:
    """On its own at a place, with those who go with it."""
    fields: dict[str, Any] = {"at": written(at)}
    piece = id_of(tree.get(tables, ref))
    for hero in (survey.refs[each] for each in attached_to(survey.world, piece)):
        tables = tree.update(tables, hero, **fields) if "at" in tree.get(tables, hero) else tables
    if isinstance(at, Block) and (based := survey.world.find(piece, Based)) and based.heading != at.heading:
        fields["facing"] = at.heading
    return tree.update(tables, ref, **fields, story=story if story > 1 else None, attached=None)


def joined(tables: Tables, ref: Ref, host: Entity) -> Tables:
    return tree.update(tables, ref, attached=host, at=None, story=None, arrives=None, facing=None)


def facings(rules: Rulebook) -> tuple[str, ...]:
    """The named ways that a unit may face, clockwise. None if it has no facing, or has one in degrees."""
    kind = fields_of(rules.schema.unit)["facing"][1] if has_field(rules, "facing") else None
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    named = {str(value) for each in kinds if isinstance(each, inspect.LiteralType) for value in each.values}
    return tuple(way for way in BEARINGS if way in named)


def turned(survey: Survey, tables: Tables, ref: Ref, steps: int, degrees: int) -> Tables:
    """Clockwise by so many facings. A block turns about its middle, by so many degrees for each."""
    world, unit = survey.world, tree.get(tables, ref)
    piece, ways = id_of(unit), facings(survey.rules)
    if block := blocks(world).get(piece):
        block = block.turned(block.heading + steps * degrees)
        return tree.update(tables, ref, facing=block.heading, at=unit.get("at") and edits.inches(block.at))
    if ways and (facing := world.find(piece, Facing)) and not world.has(piece, Attached):
        return tree.update(tables, ref, facing=ways[(ways.index(facing.toward) + steps) % len(ways)])
    return tables
