"""A step in which play goes from one board to another."""

from collections.abc import Sequence

from game.engine import events as ev
from game.engine.state import Position, Strength
from game.engine.world import World


def halves(events: Sequence[ev.AnyEvent]) -> tuple[list[ev.AnyEvent], list[ev.AnyEvent]]:
    """Those before the first shift and those after the last. Any between were not fought in view."""
    shifts = [index for index, event in enumerate(events) if isinstance(event, ev.Shifted)]
    return list(events[: shifts[0]]), list(events[shifts[-1] + 1 :])


def last_sight(before: World, events: Sequence[ev.AnyEvent]) -> World:
    """The old board as these events left it, which no step of the record holds."""
    world = before.fork()
    for event in events:
        if isinstance(event, ev.Moved) and world.has(event.piece, Position):
            world.update(event.piece, Position, at=event.path[-1])
        elif isinstance(event, ev.Changed):
            world.update(event.piece, Strength, now=world.get(event.piece, Strength).now + event.amount)
        elif isinstance(event, ev.Left):
            world.remove(event.piece, Position)
    return world
