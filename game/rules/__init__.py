"""The rulebooks. Each is a package here with a module `book` that holds its `RULES`."""

from functools import cache
from importlib import import_module
from pathlib import Path

from game.engine.names import match
from game.engine.rulebook import Rulebook


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(book.parent.name for folder in __path__ for book in Path(folder).glob("*/book.py")))


def rulebook(name: str) -> Rulebook:
    rules: Rulebook = import_module(f"{__name__}.{match('rulebook', name, names())}.book").RULES
    return rules
