"""Names as people type them: any letter case, spaces or hyphens, with or without apostrophes."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from game.engine.errors import BadInput

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))


def plain(text: str) -> str:
    """Pasted text as it would have been typed: ASCII dashes and spaces, nothing invisible."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES | _UNSEEN)


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """The one spelling that all the ways of writing a name share."""
    return re.sub(r"[\s_-]+", "-", re.sub("['’‘`]", "", plain(name)).strip()).casefold()


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Says that there is no such name, and what was probably meant."""
    spellings = {key(choice): choice for choice in known}
    if near := difflib.get_close_matches(key(name)[:80], spellings, n=1):
        return f'no {what} "{name}"; did you mean "{spellings[near[0]]}"?'
    if 0 < len(spellings) <= 12:
        return f'no {what} "{name}"; choose from {", ".join(spellings.values())}'
    return f'no {what} "{name}"'


def match(what: str, name: str, known: Iterable[str]) -> str:
    """The known name that this one stands for."""
    choices, wanted = list(known), key(name)
    for choice in choices:
        if key(choice) == wanted:
            return choice
    raise BadInput(unknown(what, name, choices))


def plural(noun: str) -> str:
    if noun.endswith("ry"):
        return f"{noun[:-1]}ies"
    return noun if noun.endswith("hp") else f"{noun}{'es' if noun.endswith(('x', 'o', 'ch')) else 's'}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last
