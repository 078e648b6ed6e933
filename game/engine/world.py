"""The entity-component store and its journal."""

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from itertools import count
from typing import Any, TypeVar

import msgspec

Entity = str
GAME: Entity = "*"  # holds what there is only one of: the clock, the agenda, the dice position


class Component(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One fact about an entity. Components are stored in records, so their tags and fields are a file format."""


C = TypeVar("C", bound=Component)
T = TypeVar("T")
Slot = tuple[type[Component], Entity]

KINDS: dict[str, type[Component]] = {}
TAGS: dict[type[Component], str] = {}
_stamps = count(1)


def component(tag: str) -> Callable[[type[C]], type[C]]:
    """Gives a component the tag that it is stored under."""

    def register(kind: type[C]) -> type[C]:
        KINDS[tag], TAGS[kind] = kind, tag
        return kind

    return register


class Changes:
    """New values for some components; None takes one away."""

    __slots__ = ("slots",)

    def __init__(self, slots: dict[Slot, Component | None]) -> None:
        self.slots = slots

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Changes) and self.slots == other.slots

    def __hash__(self) -> int:
        return hash(frozenset(self.slots.items()))

    def __repr__(self) -> str:
        return f"Changes({self.slots!r})"

    def entities(self) -> set[Entity]:
        return {entity for _, entity in self.slots}


class World:
    """One table of components for each kind. Forks share a table until one of them writes to it."""

    __slots__ = ("_journal", "_own", "_stamps", "_tables", "_version")

    def __init__(self) -> None:
        self._tables: dict[type[Component], dict[Entity, Any]] = {}  # each holds only its own kind
        self._stamps: dict[type[Component], int] = {}
        self._version = -1  # the stamp of the latest write
        self._own: set[type[Component]] = set()
        self._journal: list[tuple[Slot, Component | None]] = []

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and not self.changes_from(other).slots

    def fork(self) -> "World":
        """An independent copy with an empty journal."""
        twin = World()
        twin._tables, twin._stamps, twin._version = self._tables.copy(), self._stamps.copy(), self._version
        self._own.clear()
        return twin

    def get(self, entity: Entity, kind: type[C]) -> C:
        found: C = self._tables[kind][entity]
        return found

    def find(self, entity: Entity, kind: type[C]) -> C | None:
        table = self._tables.get(kind)
        return table.get(entity) if table else None

    def has(self, entity: Entity, kind: type[Component]) -> bool:
        return entity in self._tables.get(kind, ())

    def each(self, kind: type[C]) -> list[tuple[Entity, C]]:
        """Sorted by id, because undo does not restore the order of a dict."""
        table = self.table(kind)
        return [(entity, table[entity]) for entity in sorted(table)]

    def table(self, kind: type[C]) -> Mapping[Entity, C]:
        """For look-ups, and for sums that do not depend on order."""
        return self._tables.get(kind, {})

    def put(self, entity: Entity, value: Component) -> None:
        self._write(type(value), entity, value)

    def update(self, entity: Entity, kind: type[C], **fields: object) -> None:
        self._write(kind, entity, msgspec.structs.replace(self.get(entity, kind), **fields))

    def remove(self, entity: Entity, *kinds: type[Component]) -> None:
        for kind in kinds:
            self._write(kind, entity, None)

    def destroy(self, entity: Entity) -> None:
        self.remove(entity, *self._tables)

    def apply(self, changes: Changes) -> None:
        for (kind, entity), value in changes.slots.items():
            self._write(kind, entity, value)

    def _write(self, kind: type[Component], entity: Entity, value: Component | None) -> None:
        old = self.find(entity, kind)
        if old == value:
            return
        if kind not in self._own:
            self._tables[kind] = dict(self._tables.get(kind, ()))
            self._own.add(kind)
        if value is None:
            del self._tables[kind][entity]
        else:
            self._tables[kind][entity] = value
        self._stamps[kind] = self._version = next(_stamps)
        self._journal.append(((kind, entity), old))

    def mark(self) -> int:
        """A point in the journal."""
        return len(self._journal)

    def undoing(self, mark: int = 0) -> Changes:
        """What would take the world back to a mark."""
        earliest = dict(reversed(self._journal[mark:]))
        return Changes({slot: old for slot, old in earliest.items() if old != self.find(slot[1], slot[0])})

    def written(self, mark: int = 0) -> Changes:
        """What has changed since a mark."""
        return Changes({slot: self.find(slot[1], slot[0]) for slot in self.undoing(mark).slots})

    def changes_from(self, other: "World") -> Changes:
        """What would turn the other world into this one."""
        return Changes(dict(self._differences(other)))

    def _differences(self, other: "World") -> Iterator[tuple[Slot, Component | None]]:
        for kind in self._tables | other._tables:
            ours, theirs = self._tables.get(kind, {}), other._tables.get(kind, {})
            if ours is not theirs:
                for entity in ours | theirs:
                    new, old = ours.get(entity), theirs.get(entity)
                    if new is not old and new != old:
                        yield (kind, entity), new


def derived(*kinds: type[Component]) -> Callable[[Callable[[World], T]], Callable[[World], T]]:
    """Caches a function of some tables until one of them is written to. Callers must not change the result."""

    def decorate(compute: Callable[[World], T]) -> Callable[[World], T]:
        known: dict[tuple[int | None, ...], T] = {}
        latest: tuple[int, T] | None = None

        @wraps(compute)
        def cached(world: World) -> T:
            nonlocal latest
            if latest and latest[0] == world._version:
                return latest[1]
            stamp = tuple(map(world._stamps.get, kinds))
            if stamp not in known:
                if len(known) >= 8:
                    del known[next(iter(known))]
                known[stamp] = compute(world)
            latest = world._version, known[stamp]
            return latest[1]

        return cached

    return decorate
