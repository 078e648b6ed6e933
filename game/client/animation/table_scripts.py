"""How events are acted out on an open table."""

from collections.abc import Sequence

from game.client.animation import table_moves
from game.client.animation.cues import Script
from game.client.animation.scripts import Performance
from game.engine import events as ev


class TablePerformance(Performance):
    def play(self, events: Sequence[ev.AnyEvent]) -> Script:
        for event in events:
            if isinstance(event, ev.Moved):
                yield from table_moves.march(self, event)
            else:
                yield from super().play([event])
