"""A TOML text cut at its headers, so that each table can be changed, moved or dropped with its own comments."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import tomli

from game.files.drafting.layout import Header
from game.files.drafting.tree import LISTS, Ref
from game.files.tables import field_name

_HEADER = re.compile(r"^[ \t]*\[\[?[^\[\]\n,=]+\]\]?[ \t]*(#.*)?\r?\n", re.MULTILINE)
_REMARK = re.compile(r"[ \t]*#")


@dataclass
class Section:
    ref: Ref
    header: Header  # as it is spelt
    lead: str  # the blank lines and comments just above its header, and the header
    body: str
    tail: str = ""  # comments that stand apart from any table
    after: str = ""  # new tables that follow it

    @property
    def text(self) -> str:
        return self.lead + self.body + self.after + self.tail


def split(text: str) -> list[Section]:
    """The first is what comes before any header. The text must be valid, and end with a line's end."""
    found, start, counts = [Section((), (), "", "")], 0, Counter[Ref]()
    for header in _HEADER.finditer(text):
        if not _is_whole(body := text[start : header.start()]):  # it is within a string or an array
            continue
        lines = re.findall(r".*\n", body)
        own = _end_of(lines, _end_of(lines, len(lines), remarks=True), remarks=False)
        _close(found[-1], lines[:own])
        names, listed = _names(header[0])
        found.append(Section(_ref(names, listed, counts), names, "".join(lines[own:]) + header[0], ""))
        start = header.end()
    _close(found[-1], re.findall(r".*\n", text[start:]))
    return found


def _is_whole(body: str) -> bool:
    try:
        tomli.loads(body)
    except tomli.TOMLDecodeError:
        return False
    return True


def _end_of(lines: list[str], end: int, remarks: bool) -> int:
    """Back over comments, or over blank lines. A row of cliffs that ends a string is no comment."""
    start = end
    while start and (_REMARK.match(lines[start - 1]) if remarks else not lines[start - 1].strip()):
        start -= 1
    while remarks and start < end and not _is_whole("".join(lines[:start])):
        start += 1
    return start


def _close(section: Section, lines: list[str]) -> None:
    end = len(lines)
    while (earlier := _end_of(lines, above := _end_of(lines, end, remarks=True), remarks=False)) < above:
        end = earlier
    section.body, section.tail = "".join(lines[:end]), "".join(lines[end:])


def _names(header: str) -> tuple[Header, bool]:
    """And whether it is one of a list, as even a lone `[side.unit]` is."""
    names, inner = list[str](), tomli.loads(header)
    value: Any = inner
    while isinstance(value, dict) and value:
        ((name, value),) = value.items()
        names.append(name)
    fields = tuple(map(field_name, names))
    return tuple(names), isinstance(value, list) or fields == ("side", "unit") or (
        len(fields) == 1 and fields[0] in LISTS
    )


def _ref(names: Header, listed: bool, counts: Counter[Ref]) -> Ref:
    ref: Ref = ()
    for number, name in enumerate(names, 1):
        ref = *ref, field_name(name)
        counts[ref] += listed and number == len(names)
        ref = (*ref, counts[ref] - 1) if counts[ref] else ref
    return ref
