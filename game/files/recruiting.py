"""Pieces that the game master adds in mid-battle, read as if the battle's scenario had held them."""

import copy
from collections.abc import Mapping
from functools import partial
from itertools import count
from typing import Any

import tomli

from game.board.blocks import cell_of
from game.board.field import FIELD, Map
from game.engine.errors import BadInput
from game.engine.names import key
from game.engine.orders import Order
from game.engine.rulebook import Rulebook
from game.engine.state import Piece, Side
from game.engine.world import Changes, World
from game.files import schema, tables
from game.files.records import Record
from game.files.scenarios import read_scenario

SET_BY_THE_ORDER = "at", "story", "arrives", "attached", "side"


def allow_recruits(record: Record) -> None:
    record.battle.recruiter = partial(recruit, record.battle.rules, record.header.scenario)


def as_fields(table: Mapping[str, Any]) -> str:
    """A unit's or a structure's table, as an order writes it."""
    import tomlkit

    inline = tomlkit.inline_table()
    inline.update({name: value for name, value in table.items() if name not in (*SET_BY_THE_ORDER, "id")})
    return inline.as_string()


def read_fields(written: str) -> dict[str, Any]:
    try:
        table = tables.tidy(tomli.loads(f"piece = {written}")["piece"]) if written[0] == "{" else {"type": written}
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise BadInput('write the new piece as a type, or as a table like {type = "ogre", name = "Grum"}') from error
    if fixed := next((name for name in SET_BY_THE_ORDER if name in table), None):
        raise BadInput(f'leave out "{fixed}": the order itself says whose the piece is, and where it stands')
    return table


def _unpictured(table: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in table.items() if key(name) != "picture"}


def _picture(source: Mapping[str, Any], table: Mapping[str, Any]) -> str | None:
    """Its own, or its type's. It is only a name among the record's pictures: an order opens no file."""
    kinds = (tables.tidy(each) for each in source.get("type", ()))
    kind = next((each for each in kinds if key(str(each.get("name"))) == key(str(table.get("type", "")))), {})
    return str(table.get("picture") or kind.get("picture") or "") or None


def recruit(rules: Rulebook, source: Mapping[str, Any], world: World, order: Order) -> Changes:
    """The components of what `gm add` or `gm build` names. A unit is not yet placed."""
    if len(world.table(Piece)) >= schema.MOST_PIECES:
        raise BadInput(f"the battle has {schema.MOST_PIECES:,} pieces, which is the limit")
    table, taken = read_fields(order.fields or ""), {key(name) for name in (*world.table(Piece), *world.table(Side))}
    name = str(table.setdefault("id", next(f"new-{n}" for n in count(1) if f"new-{n}" not in taken))).strip()
    if key(name) in taken:
        raise BadInput(f'the id "{name}" is already taken')
    written: dict[str, Any] = copy.deepcopy(dict(source)) | {"objective": [], "structure": []}
    written["map"] = {"terrain": "\n".join(world.get(FIELD, Map).rows)}
    written["type"] = list(map(_unpictured, written.get("type", ())))
    written["side"] = sides = [tables.tidy(side) for side in written["side"]]
    for side in sides:
        side["unit"] = list(map(_unpictured, side["unit"]))
    if order.verb == "build":
        at = cell_of(order.point) if order.point else order.places[0]
        written["structure"] = [table | {"side": order.piece, "at": list(at)}]
    else:
        title = {"name": str(table["type"]).replace("-", " ").capitalize()} if "type" in table else {}
        sides[world.get(order.piece or "", Side).seat]["unit"].append(title | _unpictured(table))
    scenario, scratch = read_scenario(written, judged=False), World()
    new = {each.id for each in scenario.structures} or {name}
    if problems := [text for text in rules.problems(scenario, scratch) if any(f' "{each}":' in text for each in new)]:
        raise BadInput(*problems)
    if order.verb != "build":
        scratch.update(name, Piece, picture=_picture(source, table))
    return Changes({slot: value for slot, value in scratch.changes_from(World()).slots.items() if slot[1] in new})
