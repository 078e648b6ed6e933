"""A draft's tables. They are never changed in place: an edit gives new ones, which share all that it left alone."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from game.engine.errors import BadInput
from game.engine.names import key
from game.files import tables as reading

Tables = dict[str, Any]
Ref = tuple[str | int, ...]  # the way to a table or a field, such as ("side", 0, "unit", 2)
LISTS = "side", "unit", "type", "structure", "objective"


def tidied(value: Any) -> Any:
    """With every key spelt as fields are."""
    if isinstance(value, list):
        return [tidied(each) for each in value]
    if not isinstance(value, dict):
        return value
    with suppress(BadInput):
        value = reading.tidy(value)
    return {name: tidied(each) for name, each in value.items()}


def shaped(written: Tables) -> Tables:
    """Tidied, with a list wherever there may be several tables. Refuses what has no such shape."""
    tables: Tables = tidied(reading.tidy(written))
    for name in ("map", "house_rules"):
        if not isinstance(tables.get(name, {}), dict):
            raise BadInput(f"{name} is {reading.shown(tables[name])}, but must be a table")
    _listed(tables)
    for side in tables.get("side", ()):
        _listed(side)
    return tables


def _listed(table: Tables) -> None:
    for name in (name for name in LISTS if name in table):
        table[name] = [table[name]] if isinstance(table[name], dict) else table[name]
        if not (isinstance(table[name], list) and all(isinstance(each, dict) for each in table[name])):
            raise BadInput(f"{name} is {reading.shown(table[name])}, but must be tables")


def get(tables: Any, ref: Ref) -> Any:
    """None if there is nothing there."""
    try:
        for step in ref:
            tables = tables[step]
    except (KeyError, IndexError):
        return None
    return tables


def put(tables: Any, ref: Ref, value: Any) -> Any:
    """None takes it away, and with it a list that it leaves empty."""
    if not ref:
        return value
    step = ref[0]
    inner = put(get(tables, (step,)) or {}, ref[1:], value)
    if isinstance(step, int):
        return [*tables[:step], *([] if inner is None else [inner]), *tables[step + 1 :]] or None
    return {name: each for name, each in {**tables, step: inner}.items() if each is not None}


def update(tables: Tables, ref: Ref, /, **fields: Any) -> Tables:
    table = {name: value for name, value in {**(get(tables, ref) or {}), **fields}.items() if value is not None}
    changed: Tables = put(tables, ref, table)
    return changed


def append(tables: Tables, ref: Ref, entry: Tables) -> tuple[Tables, Ref]:
    entries = get(tables, ref) or []
    return put(tables, ref, [*entries, entry]), (*ref, len(entries))


def each(tables: Tables, *ref: str | int) -> list[tuple[Ref, Tables]]:
    return [((*ref, index), entry) for index, entry in enumerate(get(tables, ref) or ())]


def units(tables: Tables) -> Iterator[tuple[Ref, Tables]]:
    for side, _ in each(tables, "side"):
        yield from each(tables, *side, "unit")


def id_of(table: Tables) -> str:
    return str(table.get("id", "")).strip()


def names(table: Tables, field: str, name: str) -> bool:
    """Whether a field holds this name, however it is spelt."""
    return field in table and key(str(table[field])) == key(name)
