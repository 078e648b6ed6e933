"""Components and changes to JSON and back."""

from typing import Any, TypeVar

import msgspec

from game.engine.world import KINDS, TAGS, Changes, Component, Slot

T = TypeVar("T")


def _to_tables(changes: Changes) -> dict[str, dict[str, Component | None]]:
    tables: dict[str, dict[str, Component | None]] = {}
    for (kind, entity), value in changes.slots.items():
        tables.setdefault(TAGS[kind], {})[entity] = value
    return tables


def _from_tables(_: type, tables: Any) -> Changes:
    slots: dict[Slot, Component | None] = {}
    for tag, table in msgspec.convert(tables, dict[str, dict[str, Any]]).items():
        if tag not in KINDS:
            raise ValueError(f'unknown component "{tag}"')
        kind = KINDS[tag]
        for entity, value in table.items():
            slots[kind, entity] = None if value is None else msgspec.convert(value, kind, dec_hook=_from_tables)
    return Changes(slots)


def encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_to_tables, order="deterministic")


def decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_from_tables)
