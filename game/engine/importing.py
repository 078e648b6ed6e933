"""What a rulebook makes of one creature in a text that a person brings to it."""

from typing import Any, NamedTuple


class Reading(NamedTuple):
    name: str
    table: dict[str, Any] | None  # as a roster's [[type]] is written; None if there are errors
    unmodelled: tuple[str, ...] = ()  # the names of what the rules leave out, which the table keeps as notes
    errors: tuple[str, ...] = ()  # each names the creature
    summary: tuple[str, ...] = ()  # a few lines that show a person what was read
