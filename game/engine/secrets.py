"""How rules mark what is hidden, and who witnesses an event."""

from collections.abc import Callable, Iterable

from game.engine.events import AnyEvent, Event, concerned
from game.engine.state import Side
from game.engine.world import Changes, Component, Entity, World, component


@component("seen-by")
class SeenBy(Component, frozen=True):
    """Only these teams know of the entity. Without this component everyone does."""

    teams: tuple[Entity, ...]


@component("appears-as")
class AppearsAs(Component, frozen=True):
    """To all but these teams, some of the world's components read differently."""

    teams: tuple[Entity, ...]
    guise: Changes


Veil = Callable[[World], None]
VEILS: list[Veil] = []


def veil(wipe: Veil) -> Veil:
    """Has a side's view put through a function, which wipes the traces of hidden pieces from a rulebook's own state."""
    VEILS.append(wipe)
    return wipe


def has_secrets(world: World) -> bool:
    return bool(world.table(SeenBy) or world.table(AppearsAs))


def audience(world: World, event: Event) -> tuple[Entity, ...] | None:
    """The teams that can see everyone in an event."""
    if not (secrets := world.table(SeenBy)):
        return None
    limits = [set(secrets[entity].teams) for entity in concerned(event) if entity in secrets]
    return tuple(sorted(set.intersection(*limits))) if limits else None


def witnessed(events: Iterable[AnyEvent], world: World, side: Entity | None) -> list[AnyEvent]:
    team = side and world.get(side, Side).team
    return [
        event
        for event in events
        if (not event.cover if team is None else event.audience is None or team in event.audience)
    ]


def reveals(undoing: Changes) -> bool:
    """Whether the step that these changes would undo gave a secret away."""
    return any(kind in (SeenBy, AppearsAs) and old is not None for (kind, _), old in undoing.slots.items())
