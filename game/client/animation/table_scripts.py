"""How events are acted out on an open table."""

import math
from collections.abc import Sequence
from itertools import takewhile

from game.board.blocks import blocks
from game.client.animation import table_fights, table_moves
from game.client.animation.casting import above
from game.client.animation.cues import Script
from game.client.animation.scripts import PARTINGS, Performance
from game.client.animation.table_moves import formations_of
from game.client.animation.tray import READABLE
from game.client.art.geometry import between, eased
from game.client.art.palette import BAD, GOLD, GOOD, PENDING
from game.client.render.formations import Formation, flat_of
from game.engine import events as ev
from game.engine.state import Attached, Position
from game.engine.story import is_wall, signed
from game.engine.world import Entity


class TablePerformance(Performance):
    def play(self, events: Sequence[ev.AnyEvent]) -> Script:
        index = 0
        while index < len(events):
            event, later, taken = events[index], events[index + 1 :], 1
            if isinstance(event, ev.Acted):
                results = list(takewhile(_is_result, later))
                taken += len(results)
                yield from self.act(event, results)
            elif isinstance(event, ev.Rolled):
                rolls = [event, *_initiatives(later)] if event.purpose == "initiative" else [event]
                taken = len(rolls)
                self.show.tray.throw(self.after, rolls)
                yield from self.wait(READABLE + 0.2)
            elif isinstance(event, ev.Moved):
                yield from table_moves.march(self, event)
            elif isinstance(event, ev.Remarked) and event.rule == "hero":
                yield from self._join(event)
            else:
                yield from super().play([event])
            index += taken

    def act(self, event: ev.Acted, results: list[ev.AnyEvent]) -> Script:
        rolls, target = [each for each in results if isinstance(each, ev.Rolled)], self.where(event.target)
        foe = next(iter(formations_of(self, event.target)), None)
        for unit in formations_of(self, event.piece):
            if event.outline:
                self._name(unit, event)
                yield from table_fights.sweep(self, unit, event, rolls)
            elif target is None:
                self._name(unit, event)
            else:
                yield from self.look_at(unit.at, target)
                if event.style == "rally":
                    yield from self._call(unit)
                else:
                    fight = table_fights.melee if event.style == "melee" else table_fights.volley
                    yield from fight(self, unit, foe, target, event, rolls)
        yield from self.land(results, brief=True)

    def _call(self, hero: Formation) -> Script:
        self.show.say(above(hero.at, 40), "Rally!", GOLD, 20)
        self.show.ripple(hero.at, GOLD, 2)
        with self.stage.awake(hero):
            hero.striking = True
            for t in self.over(0.35):
                hero.hop = t * math.tau
                yield

    def _join(self, event: ev.Remarked) -> Script:
        yield from super().play([event])
        for hero in formations_of(self, event.subject):
            joined = self.after.find(hero.id, Attached)
            for unit in formations_of(self, joined.unit if joined else None):
                start, end = hero.at, unit.point(unit.block.width // 2)
                with self.stage.awake(hero):
                    for t in self.over(0.25):
                        hero.at, hero.hop = between(start, end, eased(t)), t * 8
                        yield
                self.stage.sync_riders(self.after)

    def befall(self, event: ev.Befell) -> Script:
        yield from super().befall(event)
        for unit in formations_of(self, event.piece):
            with self.stage.awake(unit):
                look = self.stage.rules.look(self.after, unit.id) if self.after.has(unit.id, Position) else unit.look
                unit.look = unit.look._replace(shaken=not event.good, tag=None if event.good else look.tag)
                for t in self.over(0.3 * event.good):
                    unit.hop = t * 12
                    yield

    def enter(self, event: ev.Entered) -> Script:
        if (block := blocks(self.after).get(event.piece)) is None:
            self.stage.sync_walls(self.after)
            return
        end, before = flat_of(block.centre), self.stage.actors.get(event.piece)
        start = before.at if before and event.how == "forms up" else above(end, 26)
        if event.how == "arrives":
            yield from self.look_at(end)
            self.show.say(above(end, 40), "Reinforcements", GOLD, 20, 1.3)
        if actor := self.stage.sync_actor(self.after, event.piece):
            with self.stage.awake(actor):
                for t in self.over(0.5 if event.how == "arrives" else 0.2):
                    actor.alpha, actor.at = 1 if before else min(1, t * 1.5), between(start, end, t * (2 - t))
                    yield
            self.show.cloud(end, "#d9c9a0", 26, 3, 0.6, 0.5)

    def _change(self, piece: Entity, amount: int, pending: bool) -> None:
        if (at := self.where(piece)) is None:
            return
        struck, self.struck[piece] = formations_of(self, piece), at
        self.show.say(at, signed(amount), GOOD if amount > 0 else BAD if struck else PENDING, 30, 1.2)
        for unit in struck:
            unit.now, self.stage.revision = unit.now + amount, self.stage.revision + 1
            if amount < 0 and not (unit.hero and unit.now > 0):
                table_fights.fell(self, unit, 1 if unit.hero else -amount)
        if not struck:
            self.show.sparks(at, "#d8b47a", 16, 60, 40, 0.6)
            if self.after.has(piece, Position):  # one that is breached stands until it is seen to fall
                self.stage.sync_walls(self.after)

    def leave(self, leaving: list[ev.Left]) -> Script:
        going = formations_of(self, *(left.piece for left in leaving))
        walls = [left for left in leaving if is_wall(self.after, left.piece)]
        for left in leaving:
            if left not in walls and (at := self.where(left.piece)):
                self.show.say(above(at, -30), *PARTINGS.get(left.fate, (left.fate.capitalize(), BAD)), 19)
        with self.stage.awake(*going):
            for t in self.over(0.4 * bool(going)):
                for unit in going:
                    unit.alpha, unit.hop = 0.99 * (1 - t), t * 12
                yield
            for unit in going:
                self.stage.dismiss(unit)
        if walls:
            yield from super().leave(walls)


def _is_result(event: ev.AnyEvent) -> bool:
    """A morale save is a throw of its own."""
    return isinstance(event, (ev.Changed, ev.Left)) or (isinstance(event, ev.Rolled) and event.throw.read == "hits")


def _initiatives(events: Sequence[ev.AnyEvent]) -> list[ev.Rolled]:
    return [
        event for event in takewhile(lambda event: event.rule == "initiative", events) if isinstance(event, ev.Rolled)
    ]
