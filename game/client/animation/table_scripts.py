"""How events are acted out on an open table."""

import math
from collections.abc import Sequence
from itertools import takewhile

from game.board.blocks import blocks
from game.client.animation import table_fights, table_moves
from game.client.animation.cues import Script
from game.client.animation.particles import above
from game.client.animation.scripts import PARTINGS, Beat, Performance
from game.client.animation.tray import READABLE
from game.client.art.geometry import between, eased
from game.client.art.palette import BAD, GOLD
from game.client.render.formations import Formation, flat_of
from game.engine import events as ev
from game.engine.state import Attached, Position
from game.engine.story import is_wall
from game.engine.world import Entity


class TablePerformance(Performance):
    def beat(self, event: ev.AnyEvent, later: Sequence[ev.AnyEvent]) -> Beat:
        if isinstance(event, ev.Rolled):
            others = _initiatives(later) if event.purpose == "initiative" else []
            self.show.roll(self.after, [event, *others])
            yield from self.wait(READABLE + 0.2)
            return len(others)
        taken = yield from super().beat(event, later if isinstance(event, ev.Acted) else ())
        if isinstance(event, ev.Remarked) and event.rule == "hero":
            yield from self._join(event)
        return taken

    def is_result(self, action: ev.Acted, event: ev.AnyEvent) -> bool:
        """A morale save is a throw of its own."""
        return isinstance(event, (ev.Changed, ev.Left)) or (isinstance(event, ev.Rolled) and event.throw.read == "hits")

    def march(self, event: ev.Moved) -> Script:
        return table_moves.march(self, event)

    def act(self, event: ev.Acted, results: list[ev.AnyEvent]) -> Script:
        rolls, target = [each for each in results if isinstance(each, ev.Rolled)], self.where(event.target)
        foe = next(iter(self.actors(Formation, event.target)), None)
        for unit in self.actors(Formation, event.piece):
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
        self.show.sound("horn", hero.at, 0.6)
        with self.stage.awake(hero):
            hero.striking = True
            for t in self.over(0.35):
                hero.hop = t * math.tau
                yield

    def _join(self, event: ev.Remarked) -> Script:
        for hero in self.actors(Formation, event.subject):
            joined = self.after.find(hero.id, Attached)
            for unit in self.actors(Formation, joined.unit if joined else None):
                start, end = hero.at, unit.point(unit.block.width // 2)
                with self.stage.awake(hero):
                    for t in self.over(0.25):
                        hero.at, hero.hop = between(start, end, eased(t)), t * 8
                        yield
                self.stage.sync_riders(self.after)

    def befall(self, event: ev.Befell) -> Script:
        yield from super().befall(event)
        for unit in self.actors(Formation, event.piece):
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
        before = self.stage.actors.get(event.piece) if event.how == "forms up" else None
        yield from self.arrive(event, flat_of(block.centre), before.at if before else None)

    def _change(self, piece: Entity, amount: int, pending: bool) -> None:
        if (at := self.where(piece)) is None:
            return
        self.struck[piece] = at
        self.count(piece, at, amount)
        for unit in self.actors(Formation, piece):
            unit.now, self.stage.revision = unit.now + amount, self.stage.revision + 1
            if amount < 0 and not (unit.hero and unit.now > 0):
                table_fights.fell(self, unit, 1 if unit.hero else -amount)

    def leave(self, leaving: list[ev.Left]) -> Script:
        going = self.actors(Formation, *(left.piece for left in leaving))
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


def _initiatives(events: Sequence[ev.AnyEvent]) -> list[ev.Rolled]:
    return [
        event for event in takewhile(lambda event: event.rule == "initiative", events) if isinstance(event, ev.Rolled)
    ]
