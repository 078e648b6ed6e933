"""A rulebook's pages of the manual, and where in them each rule and term is explained."""

import re
from collections.abc import Iterator
from functools import cache

import msgspec

from game.engine.names import key
from game.files.folders import ASSETS
from game.files.pages import DOCS, Passage, Span, read_page, words
from game.files.reading import read_toml

SHARED = ASSETS / "terms.toml"
UNNAMED = "Id", "Order", "Table", "Key", "For", "Do this", "Battle", "System"  # tables whose first column names nothing


class Terms(msgspec.Struct, forbid_unknown_fields=True):
    """Each term is listed under a rule id, a row's name or a link to a heading."""

    pages: list[str] = []
    terms: dict[str, list[str]] = {}


def _stem(term: str) -> str:
    """Without its numbers: "Rally DC 12" is "Rally DC", and "Fireball ×2" is "Fireball"."""
    return key(" ".join(word for word in term.split() if not any(map(str.isdigit, word))))


class Manual:
    def __init__(self, rulebook: str) -> None:
        path = ASSETS / rulebook / "learning" / "terms.toml"
        own = msgspec.convert(read_toml(path), Terms) if path.exists() else Terms()
        shared = msgspec.convert(read_toml(SHARED), Terms)
        names = [rulebook] * (DOCS / f"{rulebook}.md").exists() + own.pages + shared.pages
        self.pages = {name: read_page(name) for name in names}
        self._ids: dict[str, Passage] = {}
        self._names: dict[str, Passage] = {}
        for passage in reversed(self.passages):
            if passage.id:
                self._ids[passage.id] = passage
            elif passage.kind == "row" and words(passage.table[0].cells[0]) not in UNNAMED:
                first = words(passage.cells[0]).rstrip("†")
                self._names |= dict.fromkeys(map(_stem, (first, *re.split(r", | or ", first))), passage)
        self._names.pop("", None)
        listed = [(term, home) for each in (shared, own) for home, terms in each.terms.items() for term in terms]
        self._names |= {key(term): self._home(home) for term, home in listed}

    @property
    def passages(self) -> list[Passage]:
        return [passage for page in self.pages.values() for passage in page]

    def _home(self, name: str) -> Passage:
        passage = self._heading(name, "") if "#" in name else self.find(name)
        assert passage, name
        return passage

    def _heading(self, link: str, here: str) -> Passage | None:
        name, _, anchor = link.partition("#")
        page = self.pages.get(name.removesuffix(".md") or here, ())
        return next((each for each in page if each.is_heading and anchor in ("", each.anchor)), None)

    def find(self, topic: str) -> Passage | None:
        """For the first of some ids or terms, written with | between, that the pages explain."""
        found = (
            self._ids.get(term) or self._names.get(key(term)) or self._names.get(_stem(term))
            for term in topic.split("|")
        )
        return next(filter(None, found), None)

    def follow(self, span: Span, within: Passage) -> Passage | None:
        """Where a link leads, if that is in these pages. The mention of a rule's id is a link too."""
        if span.link:
            return self._heading(span.link, within.page)
        mentions = span.style == "code" and span.text != within.id and ("." in span.text or within.kind == "row")
        is_order = within.kind == "row" and words(within.table[0].cells[0]) in UNNAMED[1:]
        return self._ids.get(span.text) if mentions and not is_order else None

    def extent(self, passage: Passage) -> Iterator[Passage]:
        """A passage with what continues it: rows that have no name, or all up to the next rule or heading."""
        page, opens = self.pages[passage.page], passage.kind == "paragraph" and passage.id
        yield passage
        for each in page[page.index(passage) + 1 :]:
            ends = each.is_heading or each.id or (each.table and words(each.table[0].cells[0]) == "Id")
            if not ((opens and not ends) or (each.kind == "row" and not each.cells[0])):
                return
            yield each

    def search(self, query: str) -> list[Passage]:
        """The passages that have every word, the likeliest first."""
        wanted, named = key(query).split("-"), self.find(query.strip())

        def rank(passage: Passage) -> tuple[bool, bool, bool, int]:
            first = key(words(passage.cells[0]))
            titled = passage.kind != "paragraph" and len(first) < 40 and all(word in first for word in wanted)
            minor = passage.kind == "code" or (bool(passage.table) and words(passage.table[0].cells[0]) in UNNAMED[1:])
            return passage is not named, minor, not titled, -min(2, key(passage.text).count(key(query)))

        found = (
            each
            for each in self.passages
            if each is named or (each.kind != "header" and all(word in key(each.text) for word in wanted))
        )
        return sorted(found, key=rank) if any(wanted) else []


@cache
def manual(rulebook: str) -> Manual:
    return Manual(rulebook)
