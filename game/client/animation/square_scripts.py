"""How events are acted out on a board of squares, where that differs from hexes."""

from collections.abc import Sequence
from itertools import takewhile

from game.client.animation import clashes, manoeuvres, sweeps
from game.client.animation.cues import Script
from game.client.animation.scripts import Beat, Performance
from game.client.art.palette import BAD, GOOD
from game.client.render.bodies import Body
from game.engine import events as ev
from game.engine.world import Entity


class SquarePerformance(Performance):
    def beat(self, event: ev.AnyEvent, later: Sequence[ev.AnyEvent]) -> Beat:
        if isinstance(event, ev.Acted) and (event.blows or sweeps.is_area(event.style)):
            results = list(takewhile(_is_result, later))
            yield from self._fight(event, results)
            return len(results)
        if isinstance(event, (ev.Summed, ev.Befell, ev.Changed)):
            results = list(takewhile(_is_result, later))
            yield from self._suffer([event, *results])
            return len(results)
        if isinstance(event, ev.Entered) and event.how == "is revealed":
            yield from manoeuvres.spring(self, event, later)
        elif isinstance(event, ev.Entered) and event.how == "forms up":
            for body in self.actors(Body, event.piece):
                yield from manoeuvres.form_up(self, body)
        else:
            yield from super().beat(event, ())
        return 0

    def march(self, event: ev.Moved) -> Script:
        return manoeuvres.march(self, event)

    def _fight(self, event: ev.Acted, results: list[ev.AnyEvent]) -> Script:
        rolls = [result for result in results if isinstance(result, ev.Rolled)]
        for body in self.actors(Body, event.piece):
            if event.blows:
                yield from clashes.strike(self, body, event, rolls)
            else:
                self._name(body, event)
                yield from sweeps.sweep(self, body, event)
        if rolls and not event.blows and (at := self.where(rolls[0].piece)):
            clashes.show_dice(self, at, None, rolls, "save")
        yield from self._suffer(results)

    def _suffer(self, results: list[ev.AnyEvent]) -> Script:
        """The fallen, the numbers and what befell, all at once."""
        befallen: dict[Entity, list[ev.Befell]] = {}
        for result in (result for result in results if isinstance(result, ev.Befell)):
            befallen.setdefault(result.piece, []).append(result)
        for piece, own in befallen.items():
            if at := self.where(piece):
                words = ", ".join(each.result for each in own).capitalize()
                self.show.say((at[0], at[1] + 84), words, GOOD if own[-1].good else BAD, 18, 1.3)
        yield from clashes.fell(self, [result for result in results if isinstance(result, ev.Summed)])
        yield from self.land(results, brief=True)
        for body in self.actors(Body, *befallen):
            yield from manoeuvres.come_down(self, body)

    def _change(self, piece: Entity, amount: int, pending: bool) -> None:
        if at := self.where(piece):
            self.count(piece, at, amount)
            for body in self.actors(Body, piece):
                clashes.change(self, body, amount)


def _is_result(event: ev.AnyEvent) -> bool:
    return isinstance(event, (ev.Rolled, ev.Summed, ev.Changed, ev.Left, ev.Befell))
