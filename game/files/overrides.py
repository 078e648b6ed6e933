"""`--set KEY=VALUE` and `--vary KEY=A,B`: changes to a scenario's tables, made before they are checked."""

import re
from collections.abc import Iterable
from typing import Any

import tomli

from game.engine.errors import BadInput, concerning
from game.engine.names import key, match, plain, unknown
from game.engine.rulebook import Rulebook
from game.files.tables import field_name, fields_of, tidy

HEAD = ("name", "briefing", "rounds", "first")
_TOKEN = re.compile(r"""(?<!\w)"(?:[^"\\]|\\.)*"|(?<!\w)'[^']*'(?!\w)|.""", re.DOTALL)  # quoted text, or one letter


def apply(written: dict[str, Any], rules: Rulebook, settings: Iterable[str]) -> None:
    for setting in settings:
        with concerning(f"--set {setting}"):
            path, equals, value = setting.partition("=")
            if not equals:
                raise BadInput("write it as KEY=VALUE, such as red.pro=2")
            _set(written, rules, [part.strip() for part in path.split(".")], read_value(value))


def read_variation(text: str) -> tuple[str, list[str]]:
    """`KEY=A,B` as the key and each value as written. A comma inside brackets or quotes belongs to its value."""
    path, equals, listed = text.partition("=")
    if not (equals and path.strip()):
        raise BadInput("write it as KEY=A,B, such as red.pro=1,2")
    values, depth = [""], 0
    for token in _TOKEN.findall(listed):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and not depth:
            values.append("")
        else:
            values[-1] += token
    if depth:
        raise BadInput("its brackets do not match")
    if not all(value.strip() for value in values):
        raise BadInput("a value is empty; put one comma between each value and the next")
    return path.strip(), [value.strip() for value in values]


def read_value(text: str) -> Any:
    try:
        return tomli.loads(f"value = {plain(text)}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def _by_id(entries: Any) -> dict[str, dict[str, Any]]:
    listed = entries if isinstance(entries, list) else [entries]
    tables = [entry for entry in listed if isinstance(entry, dict)]
    return {key(str(tidy(entry).get("id", ""))): entry for entry in tables}


def _set(written: dict[str, Any], rules: Rulebook, path: list[str], value: Any) -> None:
    first, house = field_name(path[0]), fields_of(rules.schema.house_rules)
    if len(path) == 1:
        if first not in (*HEAD, *house):
            raise BadInput(unknown("house rule or number", path[0], (*house, *HEAD)))
        return _put(written, [first] if first in HEAD else ["house_rules", first], value)
    sides, structures = _by_id(written.get("side")), _by_id(written.get("structure"))
    if first in ("type", *rules.schema.catalogues) and key(path[0]) not in sides:
        return _put(written, ["house_rules", *path], value)
    units = {name: unit for side in sides.values() for name, unit in _by_id(tidy(side).get("unit")).items()}
    owners = sides | units | structures
    owner, rest = owners[match("side or piece", path[0], owners)], path[1:]
    if key(path[0]) in sides and len(rest) > 1:
        own = _by_id(tidy(owner).get("unit")) | structures
        owner, rest = own[match("piece", rest[0], own)], rest[1:]
    return _put(owner, rest, value)


def _put(table: Any, path: list[str], value: Any) -> None:
    if not isinstance(table, dict):
        raise BadInput(f'"{path[0]}" is not a field of a table')
    name = next((known for known in table if field_name(known) == field_name(path[0])), path[0])
    if len(path) == 1:
        table[name] = value
    else:
        _put(table.setdefault(name, {}), path[1:], value)
