"""The manual's Markdown pages, read into passages that a screen can set in its own type."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from game.files.folders import BUNDLED

DOCS = BUNDLED / "docs"
Style = Literal["plain", "strong", "em", "code"]
Kind = Literal["title", "heading", "subheading", "paragraph", "item", "code", "header", "row"]
HEADINGS: dict[str, Kind] = {"h1": "title", "h2": "heading"}


class Span(NamedTuple):
    text: str
    style: Style = "plain"
    link: str = ""  # as written: "sieges.md#kits"


Cell = tuple[Span, ...]


def words(cell: Cell) -> str:
    return "".join(span.text for span in cell)


@dataclass(eq=False)
class Passage:
    """A heading, a paragraph, an item of a list, or a row of a table."""

    page: str
    kind: Kind
    cells: tuple[Cell, ...]
    section: str  # the heading that it comes under, or is
    table: list["Passage"] = field(default_factory=list, repr=False)  # all the rows of its table, the header first

    @cached_property
    def text(self) -> str:
        return " · ".join(filter(None, map(words, self.cells)))

    @property
    def is_heading(self) -> bool:
        return self.kind in ("title", "heading", "subheading")

    @property
    def anchor(self) -> str:
        """What a link calls its section."""
        return re.sub(r"[^\w -]", "", self.section).lower().replace(" ", "-")

    @property
    def id(self) -> str | None:
        """The rule that it states: that of a row under "Id", or the one that a paragraph opens with."""
        first = self.cells[0][0] if self.cells[0] else Span("")
        listed = self.kind == "row" and words(self.table[0].cells[0]) == "Id"
        return first.text if first.style == "code" and (listed or self.kind == "paragraph") else None


@cache
def read_page(name: str) -> tuple[Passage, ...]:
    tokens = MarkdownIt("commonmark").enable("table").parse((DOCS / f"{name}.md").read_text(encoding="utf-8"))
    passages, section = list[Passage](), ""
    for node in SyntaxTreeNode(tokens).children:
        if node.type == "heading":
            section = words(cell := tuple(_spans(node)))
            passages.append(Passage(name, HEADINGS.get(node.tag, "subheading"), (cell,), section))
        elif node.type == "table":
            table: list[Passage] = []
            for row in (row for part in node.children for row in part.children):
                cells = tuple(tuple(_spans(cell)) for cell in row.children)
                table.append(Passage(name, "row" if table else "header", cells, section, table))
            passages += table
        elif node.type in ("bullet_list", "ordered_list"):
            passages += [Passage(name, "item", (tuple(_spans(item)),), section) for item in node.children]
        elif node.type in ("fence", "code_block"):
            passages.append(Passage(name, "code", ((Span(node.content.rstrip(), "code"),),), section))
        else:
            passages.append(Passage(name, "paragraph", (tuple(_spans(node)),), section))
    return tuple(passages)


def _spans(node: SyntaxTreeNode, style: Style = "plain", link: str = "") -> Iterator[Span]:
    for child in node.children:
        if child.type in ("softbreak", "hardbreak"):
            yield Span(" ", style, link)
        elif child.children:
            inner: Style = "strong" if child.type == "strong" else "em" if child.type == "em" else style
            yield from _spans(child, inner, str(child.attrs.get("href", link)))
        elif child.content:
            yield Span(child.content, "code" if child.type == "code_inline" else style, link)
