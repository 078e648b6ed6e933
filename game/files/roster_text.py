"""Writes roster entries as TOML, and swaps them into a roster's text without touching the rest of it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from game.engine.errors import BadInput
from game.engine.names import key
from game.files import tables
from game.files.reading import parse_toml
from game.files.schema import FORMAT

_OPENING = re.compile(r"^(?=[ \t]*\[\[[ \t]*type[ \t]*\]\])", re.MULTILINE | re.IGNORECASE)
_BARE = re.compile(r"[A-Za-z0-9_-]+")


def heading(rulebook: str) -> str:
    return f"format = {FORMAT}\nrulebook = {_value(rulebook)}\n"


def entry(table: Mapping[str, Any]) -> str:
    """Written here rather than by tomlkit, which takes seconds over a thousand."""
    lines = ["[[type]]"]
    for name, value in table.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            lines += [f"{_key(name)} = [", *(f"  {_value(item)}," for item in value), "]"]
        elif isinstance(value, str) and "\n" in value:
            text = "\n".join(_value(line)[1:-1] for line in value.split("\n"))
            lines.append(f'{_key(name)} = """\n{text}"""')
        else:
            lines.append(f"{_key(name)} = {_value(value)}")
    return "\n".join(lines) + "\n"


def _key(name: str) -> str:
    return name if _BARE.fullmatch(name) else _value(name)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(name)} = {_value(item)}" for name, item in value.items()) + " }"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_value, value))}]"
    return msgspec.json.encode(value).decode().replace("\x7f", "\\u007f")


def replaced(text: str, changes: Mapping[str, Mapping[str, Any]]) -> str:
    """The roster with some entries changed, by the key of each name. Lines that are comments are kept."""
    before = _types(text)
    wanted = [changes.get(_name(table), table) for table in before]
    top, *pieces = _OPENING.split(text)
    if len(pieces) == len(before):
        for index, table in enumerate(before):
            if _name(table) in changes:
                pieces[index] = entry(wanted[index]) + "".join(_comments(pieces[index]))
        if _types(spliced := top + "".join(pieces)) == wanted:
            return spliced
    raise BadInput("its types are not laid out as plain [[type]] tables, so replace or remove them by hand")


def _types(text: str) -> list[Any]:
    written = tables.tidy(parse_toml(text))["type"]
    return written if isinstance(written, list) else [written]


def _name(table: Mapping[str, Any]) -> str:
    return key(str(tables.tidy(table)["name"]))


def _comments(piece: str) -> Iterable[str]:
    """Those within an entry, and then whatever leads up to the next."""
    lines = piece.splitlines(keepends=True)
    last = max(index for index, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#"))
    yield from (line for line in lines[:last] if line.lstrip().startswith("#"))
    yield from lines[last + 1 :]
