"""One field of a table under edit: what it holds, what it would hold if left out, and how it is written."""

import copy
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import inspect

from game.engine.drafting import Hint, Spelling, Written
from game.engine.errors import BadInput
from game.files.armies import cleaned, merged, read_field
from game.files.tables import field_name, fields_of


def _spelt(table: Mapping[str, Any], name: str) -> str:
    return next((written for written in table if field_name(written) == name), name)


def _table(value: Any) -> Written:
    return value if isinstance(value, dict) else {}


@dataclass(frozen=True)
class Sheet:
    """A table over the one that it inherits from. `store` takes it back after a change."""

    own: Written
    base: Written
    store: Callable[[Written], object]
    path: str = ""  # what comes before the names of its controls

    def whole(self, struct: type[msgspec.Struct]) -> Written:
        return cleaned(merged(self.base, self.own), struct)


@dataclass(frozen=True)
class Slot:
    sheet: Sheet
    struct: type[msgspec.Struct]
    field: str
    hint: Hint

    @property
    def name(self) -> str:
        return self.sheet.path + self.hint.label

    @property
    def kind(self) -> inspect.Type:
        kind = fields_of(self.struct)[self.field][1]
        return kind.types[0] if isinstance(kind, inspect.UnionType) else kind

    @property
    def required(self) -> bool:
        return fields_of(self.struct)[self.field][0].required

    @property
    def written(self) -> Any:
        return self.sheet.own.get(_spelt(self.sheet.own, self.field))

    @property
    def inherited(self) -> Any:
        return self.sheet.base.get(_spelt(self.sheet.base, self.field))

    @property
    def default(self) -> Any:
        default = fields_of(self.struct)[self.field][0].default
        return None if default is msgspec.NODEFAULT else msgspec.to_builtins(default)

    @property
    def given(self) -> Any:
        """By the table or by its type; in its plain spelling, if it can be read."""
        value = self.inherited if self.written is None else self.written
        with suppress(BadInput):
            return value if value is None else self.read(value)
        return value

    @property
    def value(self) -> Any:
        return self.default if (given := self.given) is None else given

    def read(self, value: Any) -> Any:
        """Raises BadInput, in the form's own words."""
        try:
            return msgspec.json.decode(msgspec.json.encode(read_field(self.struct, self.field, value)))
        except BadInput as error:
            raise BadInput(str(error).replace(self.field, self.hint.label, 1).replace(" in quotes", "")) from None

    def put(self, value: Any) -> None:
        """None leaves it out, as does what it would be anyway."""
        own, usual = self.sheet.own, self.default if self.inherited is None else self.inherited
        if value is None or value == usual or (value == [] and not usual):
            own.pop(_spelt(own, self.field), None)
        else:
            own[_spelt(own, self.field)] = copy.deepcopy(value)
        for other in self.hint.excludes.split() if value else ():
            own.pop(_spelt(own, other), None)
        self.sheet.store(own)

    def within(self) -> Sheet:
        """The table that it holds. Only what differs from its type's is written."""

        def store(table: Written) -> None:
            gone = not table and (self.inherited is not None or self.default is not None)
            own = self.sheet.own
            own.pop(_spelt(own, self.field), None) if gone else own.update({_spelt(own, self.field): table})
            self.sheet.store(own)

        return Sheet(_table(self.written), _table(self.inherited), store, self.sheet.path)

    def spelt_out(self, spelling: Spelling) -> Sheet:
        """Raises BadInput if its text cannot be read."""
        return Sheet(spelling.read(str(self.value)), {}, lambda parts: self.put(spelling.write(parts)), self.sheet.path)

    def tables(self) -> list[Written]:
        """A copy of the list that it holds, each table as it was written."""
        value = self.inherited if self.written is None else self.written
        return [dict(each) for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]

    def items(self) -> Iterator[Sheet]:
        def store(index: int) -> Callable[[Written], None]:
            return lambda table: self.put([table if n == index else each for n, each in enumerate(self.tables())])

        for index, table in enumerate(self.tables()):
            yield Sheet(table, {}, store(index), f"{self.name} {index + 1}: ")
