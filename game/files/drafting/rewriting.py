"""Writes changed tables back into the text that they came from, touching only what differs."""

import codecs
import re
from collections import defaultdict
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, String

from game.engine.errors import BadInput
from game.files.drafting import layout, sections
from game.files.drafting.layout import Header
from game.files.drafting.sections import Section
from game.files.drafting.tree import Ref, Tables, id_of, shaped, tidied
from game.files.reading import decode, parse_toml
from game.files.tables import field_name


def tables_of(content: bytes) -> Tables:
    return shaped(parse_toml(decode(content)))


def rewritten(content: bytes, tables: Tables) -> bytes:
    """A file's bytes with these tables in place of its own. Its byte order mark and line ends stay as they were."""
    old, tables = tables_of(content), shaped(tables)
    if _same(old, tables):
        return content
    text, mark = re.sub("\r(?!\n)", "\n", content.decode("utf-8-sig")), codecs.BOM_UTF8
    mark, end = mark * content.startswith(mark), "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    with suppress(BadInput, TOMLKitError):
        rewriter = _Rewriter(text + end * (text[-1:] not in "\n"), old, end)
        rewriter.table((), (), old, tables)
        changed = mark + "".join(section.text for section in rewriter.sections).encode()
        if _same(tables_of(changed), tables):
            return changed
    remarks = "".join(f"{line.strip()}\n" for line in _remarks(text))  # its layout cannot hold the change
    return mark + (remarks + layout.table_text((), tables, False)).replace("\n", end).encode()


def _remarks(text: str) -> list[str]:
    strings = r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^\\"])*"|\'[^\']*\''
    return list(filter(None, re.findall(strings + r"|(#[^\n]*)", text, re.DOTALL)))


def _same(old: Any, new: Any) -> bool:
    return bool(old == new or repr(old) == repr(new))  # nan is not equal to itself


def _pairs(old: list[Any], new: list[Any]) -> dict[int, int]:
    """For each entry of the new list that was in the old one, where. Those without a name go by their likeness."""
    were, are = (
        [(id_of(each) or str(each.get("name", "")) if isinstance(each, dict) else "") or repr(each) for each in entries]
        for entries in (old, new)
    )
    found = {}
    for kind, first, last, start, end in SequenceMatcher(None, were, are, autojunk=False).get_opcodes():
        for before, now in zip(range(first, last), range(start, end), strict=False):
            if kind == "equal" or _alike(old[before], new[now]):
                found[now] = before
    return found


def _alike(old: Any, new: Any) -> bool:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return True
    kept = [name for name in old if old[name] == new.get(name)]
    return "kind" in kept or len(kept) >= len(old) - 1


class _Rewriter:
    def __init__(self, text: str, old: Tables, end: str) -> None:
        self.sections, self.end = sections.split(text), end
        self.own = {section.ref: section for section in self.sections}
        self.under: dict[Ref, list[Section]] = defaultdict(list)
        for section in self.sections:
            for length in range(len(section.ref) + 1):
                self.under[section.ref[:length]].append(section)
        # A unit takes its comments with it to another side.
        self.movable: dict[str, tuple[Section | None, Tables]] = {
            id_of(unit): (Section(**vars(self.own[ref])), unit)
            for seat, side in enumerate(old.get("side", ()))
            for index, unit in enumerate(side.get("unit", ()))
            if (ref := ("side", seat, "unit", index)) in self.own and len(self.under[ref]) == 1
        }

    def _ended(self, text: str) -> str:
        return re.sub("\r?\n", self.end, text)

    def table(self, ref: Ref, header: Header, old: Tables, new: Tables) -> None:
        """Of a table that has a header, or has tables within it that do."""
        inline: dict[str, Any] = {}
        for name in (name for name in {**old, **new} if not _same(old.get(name), new.get(name))):
            inner, value = (*ref, name), new.get(name)
            if found := self.under.get(inner):
                self._headed(inner, found[0].header[: len(header) + 1], old[name], value)
            elif name not in old and layout.has_header(header, name, value):
                self.under[ref][-1].after += self._ended(layout.field_text(header, name, value))
            else:
                inline[name] = value
        if inline and (section := self.own.get(ref)):
            self._edit(section, old, inline)
        elif inline:
            self.under[ref][-1].after += self._ended(layout.table_text(header, inline, False))

    def _headed(self, ref: Ref, header: Header, old: Any, new: Any) -> None:
        if isinstance(old, dict) and isinstance(new, dict):
            self.table(ref, header, old, new)
        elif isinstance(new, list) and (*ref, 0) in self.own:
            self._list(ref, header, old, new)
        else:
            self._drop(ref)
            if isinstance(new, list):
                self.under[ref][-1].after += self._ended("".join(layout.table_text(header, each, True) for each in new))

    def _list(self, ref: Ref, header: Header, old: list[Tables], new: list[Tables]) -> None:
        pairs, last, first = _pairs(old, new), None, self.own[*ref, 0]
        if len(new) > 1:  # a lone table may have had single brackets
            first.lead = re.sub(r"(?m)^([ \t]*)(\[[^\[\]]+\])", r"\1[\2]", first.lead)
        for index in set(range(len(old))) - set(pairs.values()):
            self._drop((*ref, index))
        for index, entry in enumerate(new):
            if (before := pairs.get(index)) is not None:
                self.table((*ref, before), header, old[before], entry)
                last = self.under[*ref, before][-1]
            else:
                last = last or self._ahead_of(self.under[ref][0])
                last.after += self._fresh(header, entry)

    def _ahead_of(self, section: Section) -> Section:
        self.sections.insert(self.sections.index(section), empty := Section((), (), "", ""))
        return empty

    def _fresh(self, header: Header, entry: Tables) -> str:
        section, old = self.movable.get(id_of(entry), (None, entry))
        if section and section.header == header and "[[" in section.lead and old.get("type") == entry.get("type"):
            self._edit(section, old, {name: entry.get(name) for name in {**old, **entry}})
            return section.lead + section.body
        return self._ended(layout.table_text(header, entry, True))

    def _drop(self, ref: Ref) -> None:
        for section in self.under[ref]:
            section.lead = section.body = ""

    def _edit(self, section: Section, old: Tables, fields: Tables) -> None:
        """New lines go after its last one, and are indented as that is."""
        document = tomlkit.parse(section.body)
        written = {field_name(name) for name in document}
        _change(document, {name: value for name, value in fields.items() if name in written}, old)
        indent = re.match(r"[ \t]*", section.body)
        added = (
            f"{indent[0] if indent else ''}{layout.name_text(name)} = {layout.value_text(value)}\n"
            for name, value in fields.items()
            if name not in written and value is not None
        )
        body = document.as_string()
        section.body = (self._ended(body) if self.end in section.body else body) + self._ended("".join(added))


def _change(table: Any, fields: Tables, old: Tables) -> None:
    """Sets these fields of a table as tomlkit holds it. None takes one away."""
    spelt = {field_name(name): name for name in table}
    for name, value in fields.items():
        if value is None:
            table.pop(spelt.get(name, name), None)
        elif name not in spelt:
            table[name] = _item(value)
        elif not (_same(old.get(name), value) or _adjusted(table[spelt[name]], old.get(name), value)):
            table[spelt[name]] = _item(value, table[spelt[name]])


def _adjusted(item: Any, old: Any, new: Any) -> bool:
    """Changes a table or a list of several lines where it stands, if that is what it is."""
    if isinstance(item, dict) and isinstance(old, dict) and isinstance(new, dict) and new:
        if isinstance(item, InlineTable) and old.keys() != new.keys():
            return False
        _change(item, {name: new.get(name) for name in {**old, **new}}, old)
        return True
    if not (isinstance(item, Array) and isinstance(new, list) and "\n" in item.as_string()):
        return False
    old = tidied(item.unwrap())
    pairs = _pairs(old, new)
    for index in sorted(set(range(len(old))) - set(pairs.values()), reverse=True):
        del item[index]
    for index, value in enumerate(new):
        if index not in pairs:
            item.insert(index, _item(value))
        elif not (_same(old[pairs[index]], value) or _adjusted(item[index], old[pairs[index]], value)):
            item[index] = _item(value)
    return True


def _item(value: Any, replaced: Any = None) -> Any:
    """Text of several lines keeps its quotes, if it can."""
    text = layout.value_text(value)
    if isinstance(replaced, String) and isinstance(value, str) and "\n" in value:
        quotes = replaced.as_string()[:3]
        if quotes in ("'''", '"""') and not re.search(r"""[\\'"\x00-\x08\x0b-\x1f\x7f]""", value):
            below = replaced.as_string()[3] in "\r\n" or value.startswith("\n")
            text = quotes + "\n" * below + value + quotes
    return tomlkit.value(text)
