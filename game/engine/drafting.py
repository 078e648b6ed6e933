"""What a rulebook tells the forms beyond its schemas: words for its fields, what can be bought, and how armies hang
together. A rulebook may hold one as `DRAFTING` in a module `drafting`; without one, it gets plain forms."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from game.engine.rulebook import Muster, Rulebook
from game.engine.scenario import Fields, Scenario
from game.engine.world import Entity, World

Written = dict[str, Any]  # a table as a scenario writes it
Kind = Literal["unit", "hero"]


class Spelling(NamedTuple):
    """For a line of text that is better edited in its parts."""

    parts: type[Fields]
    read: Callable[[str], Written]  # may raise BadInput
    write: Callable[[Written], str]


class Hint(NamedTuple):
    """How a field is put to a person. A form follows the order of the hints."""

    label: str
    help: str = ""
    group: str = ""  # the heading that it opens, which holds until the next
    blank: str = ""  # what its box says while it is left out
    only: Kind | None = None
    local: bool = False  # it belongs to one battlefield, and does not travel with an army
    among: Mapping[Any, str] | Sequence[str] = ()  # its choices, or words for those of its schema
    refers: Kind | None = None  # it is the id of another piece of the army
    catalogue: str = ""  # whose names are its choices, or its keys
    parts: Sequence[str] = ()  # labels for the items of a pair or triple
    fresh: Any = None  # what it, or a new item of it, starts as
    limits: tuple[int, int] | None = None  # for its buttons, where house rules set the true ones
    step: float = 1
    span: int = 0  # in columns of the form
    sole: bool = False  # a flag that only one piece of an army may have
    excludes: str = ""  # a field that giving this one clears
    spelling: Spelling | None = None


Hints = Mapping[type, Mapping[str, Hint]]


class Ware(NamedTuple):
    name: str
    help: str = ""
    price: str = ""
    group: str = ""
    refusal: str | None = None  # why no more of it can be had


class Purse(NamedTuple):
    label: str
    spent: int
    most: int


class Stock(NamedTuple):
    """What a list of names can be filled from."""

    wares: Sequence[Ware]
    purses: Sequence[Purse] = ()
    repeats: bool = False
    advice: str = ""


class Drafting:
    """The tables that it is given have their type's fields filled in."""

    hints: ClassVar[Hints] = {}
    hero_word = "hero"

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    def fresh(self, kind: Kind) -> Written | None:
        """What a piece made from nothing starts as. None if there are no such pieces."""
        return self.escort()[0] if kind == "unit" else None

    def kind(self, table: Written) -> Kind:
        return "unit"

    def enrol(self, table: Written) -> Written:
        """What a roster entry lacks to be a piece."""
        return {}

    def escort(self) -> list[Written]:
        """The least of armies, legal under any house rules."""
        units = self.rules.army(Muster(random.Random(0), random.Random(0), [(0, 0)], "escort"))["unit"]
        return [{name: value for name, value in unit.items() if name not in ("id", "at")} for unit in units]

    def around(self, table: Written) -> list[Written]:
        """A legal army whose first piece is this one, so that its card can be drawn."""
        return [table]

    def organise(self, tables: Sequence[Written]) -> dict[Entity, Written]:
        """After pieces have come or gone: by id, the fields that would give the army a legal chain of command."""
        return {}

    def stock(self, field: str, table: Written, setting: Scenario) -> Stock | None:
        """For a list of names in a unit's table, or in one within it. `setting` has house rules and catalogues."""
        return None

    def outlived(self, world: World, piece: Entity, table: Written) -> Written:
        """The fields of a survivor that a battle has changed, other than its strength."""
        return {}
