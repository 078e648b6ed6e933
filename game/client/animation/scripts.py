"""How each kind of event is acted out."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from game.client.animation import assault, marching, spellcraft
from game.client.animation.cues import Cues, Script
from game.client.animation.flourishes import FLIGHT, TUMBLE
from game.client.art import stands
from game.client.art.geometry import Point, between, eased
from game.client.art.palette import BAD, GOLD, GOOD, MUTED, PENDING, TEXT, legible
from game.client.render.actors import Actor
from game.engine import events as ev
from game.engine.state import Gone, Piece, Side
from game.engine.story import is_wall, signed
from game.engine.world import Entity

PARTINGS = {"destroyed": ("Destroyed", BAD), "captured": ("Captured", BAD), "exited": ("Away", GOOD)}
AURAS = {"rally": GOLD, "heal": "#c8f5d8", "muster": GOOD, "build": "#d9c9a0", "growth": "#9fd06a"}


class Performance(Cues):
    """One step's events, acted out. `after` is the view that the step leaves."""

    def play(self, events: Sequence[ev.AnyEvent]) -> Script:
        index = 0
        while index < len(events):
            event, taken = events[index], 1
            if isinstance(event, ev.Acted):
                results = list(takewhile(partial(_follows, action=event), events[index + 1 :]))
                taken += len(results)
                yield from self.act(event, results)
            elif isinstance(event, (ev.Changed, ev.Left)):
                results = list(takewhile(lambda later: isinstance(later, (ev.Changed, ev.Left)), events[index:]))
                taken = len(results)
                yield from self.land(results, brief=event.rule != "pending" and len(results) < 4)
            elif isinstance(event, ev.Rolled) and event.against and (at := self.where(event.piece)):
                self.show.throw((at[0], at[1] - 84), [event], 1.0)
                yield from self.wait(0.1 if event.rule == "morale.table" and event.successes else TUMBLE + 0.1)
            elif isinstance(event, ev.Befell):
                yield from self.befall(event)
            elif isinstance(event, ev.Moved) and event.how == "rolls":
                crew = _moves("hauls", events[index + 1 :])
                taken += len(crew)
                yield from marching.roll(self, event, crew)
            elif isinstance(event, ev.Moved):
                yield from marching.march(self, event)
            elif isinstance(event, ev.Battered):
                yield from assault.batter(self, event)
            elif isinstance(event, ev.Collapsed):
                gone = [isinstance(later, ev.Left) and later.piece == event.piece for later in events[index + 1 :][:1]]
                falling = _moves("falls", events[index + 1 + sum(gone) :])
                taken += sum(gone) + len(falling)
                yield from assault.collapse(self, event, falling)
            elif isinstance(event, ev.Entered):
                yield from self.enter(event)
            elif isinstance(event, ev.Scored):
                yield from self.score(event)
            elif isinstance(event, ev.Remarked) and (at := self.where(event.subject)):
                self.show.say((at[0], at[1] - 50), event.text[0].upper() + event.text[1:], TEXT, 18, 1.4)
            index += taken

    def befall(self, event: ev.Befell) -> Script:
        if (at := self.where(event.piece)) is None:
            return
        if not event.good:
            yield from self.look_at(at)
        self.show.say((at[0], at[1] + 24), event.result.capitalize(), GOOD if event.good else BAD, 19)
        if event.result == "rallies":
            self.show.ripple(at)
            self.show.motes(at, GOLD)
        if (actor := self.stage.actors.get(event.piece)) and not event.good:
            yield from assault.lose_ladders(self, actor)
            with self.stage.awake(actor):
                actor.look = actor.look._replace(shaken=True)
                for t in self.over(0.3):
                    actor.hop = t * 12
                    yield

    def enter(self, event: ev.Entered) -> Script:
        at = self.stage.point(event.at)
        if self.after.get(event.piece, Piece).kind == "structure":
            self.stage.sync_walls(self.after)
        if event.how == "arrives":
            yield from self.look_at(at)
            self.show.say((at[0], at[1] - 40), "Reinforcements", GOLD, 20, 1.3)
        self.show.cloud((at[0], at[1] + 10), "#d9c9a0", 26, 3, 0.6, 0.5)
        if actor := self.stage.sync_actor(self.after, event.piece):
            with self.stage.awake(actor):
                for t in self.over(0.5 if event.how == "arrives" else 0.2):
                    actor.alpha, actor.at = min(0.99, t * 1.5), (at[0], at[1] - 26 * (1 - t) ** 2)
                    yield

    def act(self, event: ev.Acted, results: list[ev.AnyEvent]) -> Script:
        if event.target and event.places and (wall := self.stage.walls.get(event.places[0])) and wall.height:
            self.struck[event.target] = assault.mark(self, event.places[0], event.story)
        actor, target = self.stage.actors.get(event.piece), self.where(event.target)
        rolls = [result for result in results if isinstance(result, ev.Rolled)]
        if actor:
            yield from self.look_at(actor.feet, target)
            if event.style in spellcraft.STYLES:
                yield from self.cast(
                    actor, [target] if target else [self.stage.point(at) for at in event.places], event
                )
            elif target is None:
                yield from self.invoke(actor, event)
            elif script := assault.script_for(actor, event.style):
                yield from script(self, actor, target, rolls, event)
            elif event.style in ("melee", "ram"):
                yield from self.melee(actor, self.stage.actors.get(event.target or ""), target, rolls, event)
            else:
                yield from self.bombard(actor, target, rolls, event)
        yield from self.land(results, brief=True)

    def cast(self, actor: Actor, points: list[Point], event: ev.Acted) -> Script:
        with self.stage.awake(actor):
            actor.striking = True
            self._name(actor, event)
            self.show.motes(actor.feet, GOLD)
            yield from self.wait(0.3)
            flight, strike = spellcraft.cast(self.show, event.style, actor.feet, points[:6] or [actor.feet])
            yield from self.wait(flight)
            strike()
            self.stage.sync_areas(self.after)
            self.stage.sync_walls(self.after)
        yield from self.wait(0.35)

    def melee(self, actor: Actor, foe: Actor | None, target: Point, rolls: list[ev.Rolled], event: ev.Acted) -> Script:
        home = actor.at
        reach = math.dist(actor.feet, target) or 1
        ahead = (target[0] - actor.feet[0]) / reach, (target[1] - actor.feet[1]) / reach
        middle = between(actor.feet, target, 0.55)

        def lean(distance: float) -> None:
            distance *= 0.4 if actor.story else 1
            actor.at = home[0] + ahead[0] * distance, home[1] + ahead[1] * distance

        with self.stage.awake(actor, *filter(None, [foe])):
            actor.left = ahead[0] < 0
            if foe:
                foe.left = not actor.left
            if event.rule == "counter":
                self.show.say((home[0], actor.feet[1] + 50), "Counterattack", GOLD, 17, 0.7)
            for t in self.over(0.12):
                lean(-6 * eased(t))
                yield
            actor.striking = True
            for t in self.over(0.09):
                lean(-6 + 24 * t * t)
                actor.hop = t * 3
                yield
            lean(18)
            self.show.sparks((middle[0], middle[1] - 16), "#fff0bd" if foe else "#e6d9b8", 12)
            self.show.flash((middle[0], middle[1] - 16), 46, "#806030", 0.14)
            self.show.cloud(middle, "#d9c9a0", 16, 2 if foe else 5, 0.6, 0.45)
            self.show.throw((middle[0], min(actor.feet[1], target[1]) - 96), rolls, 1.15)
            for t in self.over(TUMBLE + 0.1):
                actor.striking, actor.hop = int(t * 5) % 2 == 0, t * 9
                if foe:
                    foe.striking, foe.hop = not actor.striking, t * 9 + 1
                yield
            if not any(roll.successes for roll in rolls):
                self.show.say(target, "Holds" if foe is None else "Miss", MUTED, 20, 0.7)
            if any(roll.grade == "critical" for roll in rolls):
                self.stage.camera.shake = 3
                self.show.sparks(target, GOLD, 16, 60)
            for t in self.over(0.14):
                lean(18 * (1 - eased(t)))
                yield

    def bombard(self, actor: Actor, target: Point, rolls: list[ev.Rolled], event: ev.Acted) -> Script:
        with self.stage.awake(actor):
            actor.left, actor.striking = target[0] < actor.at[0], True
            if not rolls:
                self._name(actor, event)
            if event.style == "meteor":
                self.show.motes(actor.feet, "#ffb635")
                self.show.flash((actor.feet[0], actor.feet[1] - 24), 80, "#a06020", 0.5)
            yield from self.wait(0.35 if event.style == "meteor" else 0.2)
            actor.striking = False
            if event.style == "meteor":
                self.show.meteor(target)
                yield from self.wait(FLIGHT)
                self.show.blast(target)
            else:
                self.show.volley(actor.feet, target)
                self.show.throw((target[0], target[1] - 90), rolls, 1.4)
                yield from self.wait(FLIGHT + 0.1)
                self.show.arrows_land(
                    target, stick=not ((foe := self.stage.actors.get(event.target or "")) and foe.story)
                )
        yield from self.wait(0.15)

    def invoke(self, actor: Actor, event: ev.Acted) -> Script:
        colour = AURAS.get(event.style, GOLD)
        if event.style == "stance":
            return
        self._name(actor, event)
        self.show.ripple(actor.feet, colour)
        for at in [self.stage.point(place) for place in event.places] or [actor.feet]:
            self.show.motes(at, colour)
        with self.stage.awake(actor):
            for t in self.over(0.4):
                actor.hop = t * math.tau
                yield

    def _name(self, actor: Actor, event: ev.Acted) -> None:
        self.show.say(
            (actor.feet[0], actor.feet[1] - 52),
            event.verb.removeprefix("uses ").removeprefix("casts ").removesuffix(" on"),
            GOLD,
            18,
            1.1,
        )

    def land(self, results: list[ev.AnyEvent], brief: bool = False) -> Script:
        """Losses and gains, all together. Pending ones only mark the plate."""
        totals: dict[tuple[Entity, bool], int] = {}
        for change in (result for result in results if isinstance(result, ev.Changed)):
            totals[change.piece, change.pending] = totals.get((change.piece, change.pending), 0) + change.amount
        leaving = [result for result in results if isinstance(result, ev.Left)]
        if not brief:
            points = [
                at
                for piece in (*(left.piece for left in leaving), *(piece for piece, _ in totals))
                if (at := self.where(piece))
            ]
            if not any(map(self.stage.camera.shows, points)):
                yield from self.look_at(*points[:1])
            yield from self.wait(0.25 * bool(totals))
        for (piece, pending), amount in totals.items():
            self._change(piece, amount, pending)
        if totals:
            yield from self.wait(0.35 if brief else 0.5 if leaving else 0.8)
        if leaving:
            yield from self.leave(leaving)

    def _change(self, piece: Entity, amount: int, pending: bool) -> None:
        actor, at = self.stage.actors.get(piece), self.where(piece)
        if at is None:
            return
        if actor is None:
            self.show.say(at, "Breached" if is_wall(self.after, piece) else signed(amount), PENDING, 22)
            self.stage.sync_walls(self.after)
            return
        self.show.say(at, signed(amount), GOOD if amount > 0 else PENDING if pending else BAD)
        with self.stage.awake(actor):
            if pending:
                actor.loss, actor.gain = actor.loss + max(0, -amount), actor.gain + max(0, amount)
                return
            standing = () if actor.berth.hidden else stands.spots(actor.ranks)
            actor.now, actor.loss, actor.gain = actor.now + amount, 0, 0
            for order, spot in enumerate(reversed(standing[len(stands.spots(actor.ranks)) :])):
                self.show.topple(actor, spot, 0.04 * order)

    def leave(self, leaving: list[ev.Left]) -> Script:
        fading = [actor for left in leaving if (actor := self.stage.actors.get(left.piece))]
        fallen_walls = [
            left.piece
            for left in leaving
            if is_wall(self.after, left.piece) and not self.stage.rules.building(self.after, left.piece)
        ]
        for wall in fallen_walls:
            if (place := self.after.get(wall, Gone).at) and place in self.stage.walls:
                self.show.collapse(self.stage.point(place), self.stage.walls[place].top)
        for left in leaving:
            if left.fate in PARTINGS and (at := self.where(left.piece)):
                self.show.say((at[0], at[1] + 30), *PARTINGS[left.fate], 19)
        if fallen_walls:
            self.stage.sync_walls(self.after)
            self.stage.sync_features(self.after)
        with self.stage.awake(*fading):
            routed = {
                left.piece: self.stage.point(self.stage.actors[left.piece].place)
                for left in leaving
                if left.fate == "routed" and left.piece in self.stage.actors
            }
            for t in self.over(1.1 if fallen_walls else 0.7 if routed else 0.4):
                for actor in fading:
                    if start := routed.get(actor.id):  # they turn and run
                        away = -1 if self.after.get(self.after.get(actor.id, Piece).side, Side).edge == "north" else 1
                        actor.at, actor.facing = (
                            (start[0], start[1] + away * (90 * t + 2 * math.sin(t * 30))),
                            90 * away % 360,
                        )
                    actor.alpha = max(0.0, 0.99 - t * (2.5 if fallen_walls else 1))
                yield
            for actor in fading:
                self.stage.dismiss(actor)

    def score(self, event: ev.Scored) -> Script:
        points = [self.stage.point(place) for place in event.places]
        at = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
        colour = legible(self.after.get(event.side, Side).colour)
        self.show.ripple(at, colour, 2)
        self.show.say((at[0], at[1] - 40), f"Holds the ground: {event.points} of {event.of}", colour, 24, 1.4)
        yield from self.wait(0.7)


def _moves(how: str, events: Sequence[ev.AnyEvent]) -> list[ev.Moved]:
    """Those of one kind with which the events begin."""
    leading = takewhile(lambda event: isinstance(event, ev.Moved) and event.how == how, events)
    return [event for event in leading if isinstance(event, ev.Moved)]


def _follows(event: ev.AnyEvent, action: ev.Acted) -> bool:
    if isinstance(event, ev.Rolled):
        return event.piece == action.piece
    return (
        isinstance(event, (ev.Changed, ev.Left))
        and event.piece in (action.piece, action.target)
        and event.rule != "pending"
    )
