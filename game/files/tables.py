"""Checks a table that a person wrote against a schema, field by field, so that every problem is named."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from game.engine.errors import BadInput, Problems
from game.engine.names import key, match, plain, unknown

S = TypeVar("S", bound=msgspec.Struct)
SPELLINGS = {"color": "colour"}


def field_name(written: str) -> str:
    name = key(written).replace("-", "_")
    return SPELLINGS.get(name, name)


def tidy(table: Any) -> dict[str, Any]:
    """A table with its keys spelt as fields are."""
    if not isinstance(table, Mapping):
        raise BadInput(f"expected a table, found {shown(table)}")
    tidied = {field_name(name): value for name, value in table.items()}
    if len(tidied) < len(table):
        names = [field_name(name) for name in table]
        raise BadInput(f"{next(name for name in names if names.count(name) > 1)} is given twice")
    return tidied


def shown(value: object) -> str:
    return msgspec.json.encode(value).decode()[:60]


@cache
def fields_of(schema: type[msgspec.Struct]) -> dict[str, tuple[msgspec.structs.FieldInfo, inspect.Type]]:
    return {field.name: (field, inspect.type_info(field.type)) for field in msgspec.structs.fields(schema)}


def read(table: Any, schema: type[S]) -> S:
    found: tuple[S] = read_shared(table, schema)
    return found[0]


def read_shared(table: Any, *schemas: type[msgspec.Struct]) -> Any:
    """Reads one table whose fields belong to several schemas, and gives a struct of each."""
    written, problems, structs = tidy(table), [], []
    known = [name for schema in schemas for name in fields_of(schema)]
    strangers = [unknown("field", name, known) for name in written if name not in known]
    for schema in schemas:
        values = {}
        for name, (field, kind) in fields_of(schema).items():
            try:
                if name in written:
                    values[name] = convert(name, written[name], field.type, kind)
                elif field.required and not any(f'mean "{name}"' in stranger for stranger in strangers):
                    problems.append(f"{name} is missing")
            except BadInput as error:
                problems += error.problems
        if not problems and not strangers:
            structs.append(schema(**values))
    if problems or strangers:
        raise BadInput(*dict.fromkeys((*strangers, *problems)))
    return tuple(structs)


def sound_fields(table: Any, *schemas: type[msgspec.Struct]) -> dict[str, Any]:
    """The part of a table whose fields can each be read."""
    known, found = {name: each for schema in schemas for name, each in fields_of(schema).items()}, {}
    for written, value in table.items():
        with suppress(BadInput):
            if (name := field_name(written)) in known:
                convert(name, value, known[name][0].type, known[name][1])
                found[name] = value
    return found


def convert(name: str, value: Any, annotation: Any, kind: inspect.Type) -> Any:
    if isinstance(kind, inspect.UnionType):
        kind = kind.types[0]
    if isinstance(kind, inspect.StructType):
        try:
            return read(value, kind.cls)
        except BadInput as error:
            raise error.within(name) from None
    if isinstance(kind, inspect.VarTupleType) and isinstance(kind.item_type, inspect.StructType):
        return _read_each(name, value if isinstance(value, list) else [value], kind.item_type.cls)
    try:
        return msgspec.convert(_as_meant(name, value, kind), annotation, strict=False)
    except msgspec.ValidationError:
        raise BadInput(f"{name} is {shown(value)}, but must be {_expected(kind)}") from None


def _read_each(name: str, written: list[Any], schema: type[S]) -> tuple[S, ...]:
    found = []
    with Problems() as problems:
        for number, table in enumerate(written, 1):
            named = isinstance(table, Mapping) and "name" in table
            with problems.about(f'{name}: "{table["name"]}"' if named else f"{name}: number {number}"):
                found.append(read(table, schema))
    return tuple(found)


def _as_meant(name: str, value: Any, kind: inspect.Type) -> Any:
    """Forgives what can be read in only one way."""
    match kind:
        case inspect.LiteralType() if isinstance(value, str):
            return match(name, value, map(str, kind.values))
        case inspect.StrType() if isinstance(value, (int, float)) and not isinstance(value, bool):
            return str(value)
        case inspect.IntType() | inspect.FloatType() if isinstance(value, str):
            number = plain(value).strip().removeprefix("+")
            with suppress(ValueError, ZeroDivisionError):
                above, below = re.split("[/\u2044]", number)
                return float(above) / float(below)
            return number
        case inspect.TupleType():
            parts = re.split("[,/]", value) if isinstance(value, str) else value
            if isinstance(parts, list) and len(parts) == len(kind.item_types):
                return [_as_meant(name, part, item) for part, item in zip(parts, kind.item_types, strict=True)]
        case inspect.VarTupleType():
            value = (
                value.split("/") if isinstance(value, str) and isinstance(kind.item_type, inspect.IntType) else value
            )
            one_place = isinstance(kind.item_type, inspect.TupleType) and isinstance(value, list)
            single = not isinstance(value, list) or (one_place and value and isinstance(value[0], int))
            return [_as_meant(name, item, kind.item_type) for item in ([value] if single else value)]
    return value


def _expected(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            if kind.ge is not None and kind.le is not None:
                return f"{number} from {kind.ge:,} to {kind.le:,}"
            return number if kind.ge is None else f"{number}, {kind.ge} or more"
        case inspect.StrType():
            return "text in quotes" + (f", of at most {kind.max_length:,} characters" if kind.max_length else "")
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType():
            return "one of " + ", ".join(map(str, kind.values))
        case inspect.TupleType() if isinstance(kind.item_types[0], inspect.TupleType):
            return "two places, such as [[0, 10], [19, 13]]"
        case inspect.TupleType():
            return f"a pair such as [2, 1], each {_expected(kind.item_types[0])}"
        case inspect.VarTupleType():
            return f"a list, each item {_expected(kind.item_type)}"
    return "a table"
