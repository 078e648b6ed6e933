"""Values and tables as TOML text, laid out as a person would write them."""

from typing import Any

import tomlkit

from game.files.drafting.tree import LISTS, Tables

Header = tuple[str, ...]


def name_text(*names: str) -> str:
    return ".".join(tomlkit.key(name).as_string() for name in names)


def value_text(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{name_text(name)} = {value_text(each)}" for name, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(tomlkit.string(line).as_string()[1:-1] for line in value.split("\n")) + '"""'
    return str(tomlkit.item(value).as_string())


def has_header(within: Header, name: str, value: Any) -> bool:
    """Whether a field is written as tables of its own."""
    if isinstance(value, dict):
        return not within
    return name in LISTS and len(within) < 2 and isinstance(value, list) and bool(value)


def field_text(within: Header, name: str, value: Any) -> str:
    """Its line, or its tables."""
    if has_header(within, name, value):
        listed = isinstance(value, list)
        return "".join(table_text((*within, name), each, listed) for each in (value if listed else [value]))
    return f"{name_text(name)} = {value_text(value)}\n"


def table_text(header: Header, table: Tables, listed: bool) -> str:
    title = f"\n[[{name_text(*header)}]]\n" if listed else f"\n[{name_text(*header)}]\n" * bool(header)
    fields = sorted(table.items(), key=lambda field: has_header(header, *field))
    return title + "".join(field_text(header, *field) for field in fields)
