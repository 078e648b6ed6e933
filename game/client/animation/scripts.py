"""How each kind of event is acted out."""

import math
from collections.abc import Generator, Sequence
from functools import partial
from itertools import takewhile

from game.client.animation import assault, blows, marching, noises, spellcraft
from game.client.animation.casting import Casting
from game.client.animation.cues import Cues, Script
from game.client.animation.flourishes import DUST, FLIGHT, TUMBLE
from game.client.animation.particles import above, middle
from game.client.art import stands
from game.client.art.geometry import Point, between
from game.client.art.palette import BAD, GOLD, GOOD, PENDING, TEXT, legible
from game.client.render.actors import Actor
from game.engine import events as ev
from game.engine.state import Gone, Piece, Position, Side
from game.engine.story import is_wall, signed
from game.engine.world import Entity

Beat = Generator[None, None, int]  # a script that returns how many of the later events it has shown
PARTINGS = {"destroyed": ("Destroyed", BAD), "captured": ("Captured", BAD), "exited": ("Away", GOOD)}
LUNGE = 18
AURAS = {"rally": GOLD, "heal": "#c8f5d8", "muster": GOOD, "build": DUST, "growth": "#9fd06a"}
CALLS = {"heal": "holy", "muster": "horn", "build": "timber", "growth": "charm"}


class Performance(Cues):
    """One step's events, acted out. `after` is the view that the step leaves."""

    def play(self, events: Sequence[ev.AnyEvent]) -> Script:
        index = 0
        while index < len(events):
            index += 1 + (yield from self.beat(events[index], events[index + 1 :]))

    def beat(self, event: ev.AnyEvent, later: Sequence[ev.AnyEvent]) -> Beat:
        """Shows an event, with those after it that belong to it. Other kinds of board take some for themselves."""
        if isinstance(event, ev.Acted):
            results = list(takewhile(partial(self.is_result, event), later))
            yield from self.act(event, results)
            return len(results)
        if isinstance(event, (ev.Changed, ev.Left)):
            results = [event, *takewhile(lambda each: isinstance(each, (ev.Changed, ev.Left)), later)]
            yield from self.land(results, brief=event.rule != "pending" and len(results) < 4)
            return len(results) - 1
        if isinstance(event, ev.Moved) and event.how == "rolls":
            crew = _moves("hauls", later)
            yield from marching.roll(self, event, crew)
            return len(crew)
        if isinstance(event, ev.Collapsed):
            gone = sum(isinstance(each, ev.Left) and each.piece == event.piece for each in later[:1])
            falling = _moves("falls", later[gone:])
            yield from assault.collapse(self, event, falling)
            return gone + len(falling)
        if isinstance(event, ev.Rolled) and event.against and (at := self.where(event.piece)):
            self.show.throw(above(at, 84), [event], 1.0)
            yield from self.wait(0.1 if event.rule == "morale.table" and event.successes else TUMBLE + 0.1)
        elif isinstance(event, ev.Befell):
            yield from self.befall(event)
        elif isinstance(event, ev.Moved):
            yield from self.march(event)
        elif isinstance(event, ev.Battered):
            yield from assault.batter(self, event)
        elif isinstance(event, ev.Entered):
            yield from self.enter(event)
        elif isinstance(event, ev.Scored):
            yield from self.score(event)
        elif isinstance(event, ev.Remarked) and (at := self.where(event.subject)):
            self.show.say(above(at, 50), event.text[0].upper() + event.text[1:], TEXT, 18, 1.4)
        return 0

    def is_result(self, action: ev.Acted, event: ev.AnyEvent) -> bool:
        if isinstance(event, ev.Rolled):
            return event.piece == action.piece
        theirs = isinstance(event, (ev.Changed, ev.Left)) and event.piece in (action.piece, action.target)
        return theirs and event.rule != "pending"

    def march(self, event: ev.Moved) -> Script:
        return marching.march(self, event)

    def befall(self, event: ev.Befell) -> Script:
        if (at := self.where(event.piece)) is None:
            return
        if not event.good:
            yield from self.look_at(at)
        self.show.say((at[0], at[1] + 24), event.result.capitalize(), GOOD if event.good else BAD, 19)
        if event.result == "rallies":
            self.show.ripple(at)
            self.show.motes(at, GOLD)
            self.show.sound("drum", at, 0.7)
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
        yield from self.arrive(event, at, None)

    def arrive(self, event: ev.Entered, at: Point, start: Point | None) -> Script:
        """A piece is set down from above, unless it has somewhere to start from."""
        if event.how == "arrives":
            yield from self.look_at(at)
            self.show.say(above(at, 40), "Reinforcements", GOLD, 20, 1.3)
            self.show.sound("horn", at, 0.6)
        self.show.cloud(above(at, -10), DUST, 26, 3, 0.6, 0.5)
        if actor := self.stage.sync_actor(self.after, event.piece):
            self.tread(actor)
            with self.stage.awake(actor):
                for t in self.over(0.5 if event.how == "arrives" else 0.2):
                    actor.alpha = 1 if start else min(0.99, t * 1.5)
                    actor.at = between(start or above(at, self.sway(26)), at, t * (2 - t))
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
            yield from spellcraft.perform(
                self, spellcraft.STYLES[event.style], Casting(self.show, actor.feet, points[:6])
            )
            self.stage.sync_areas(self.after)
            self.stage.sync_walls(self.after)
        yield from self.wait(0.35)

    def melee(self, actor: Actor, foe: Actor | None, target: Point, rolls: list[ev.Rolled], event: ev.Acted) -> Script:
        home, feet, contact = actor.at, actor.feet, between(actor.feet, target, 0.55)

        def meet() -> None:
            self.show.clash(contact)
            self.show.throw((contact[0], min(feet[1], target[1]) - 96), rolls, 1.15)

        with self.stage.awake(actor, *filter(None, [foe])):
            actor.left = target[0] < feet[0]
            if foe:
                foe.left = not actor.left
            if event.rule == "counter":
                self.show.say((home[0], feet[1] + 50), "Counterattack", GOLD, 17, 0.7)
            for distance, swing in blows.lunge(self, LUNGE, noises.blow(actor, foe is None), contact, meet):
                dx, dy = blows.toward(feet, target, distance * (0.4 if actor.story else 1))
                actor.at = home[0] + dx, home[1] + dy
                if swing is not None:
                    actor.striking, actor.hop = swing % 2 == 0, self.clock() * 20
                    if foe:
                        foe.striking, foe.hop = not actor.striking, actor.hop + 1
                yield
        blows.miss(self, target, rolls, "Miss" if foe else "Holds")
        blows.critical(self, target, rolls)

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
            self.show.trace(actor.feet, [target], GOLD, FLIGHT + 0.4)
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
        self.show.sound(CALLS.get(event.style, "drum"), actor.feet)
        for at in [self.stage.point(place) for place in event.places] or [actor.feet]:
            self.show.motes(at, colour)
            self.show.trace(at, [at], colour, 0.9)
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

    def count(self, piece: Entity, at: Point, amount: int) -> None:
        """The number that rises from a piece whose losses are never pending. From a structure, splinters fly too."""
        built = piece not in self.stage.actors
        text = f"{amount:+,}".replace("-", "−")
        self.show.say(at, text, GOOD if amount > 0 else PENDING if built else BAD, 30, 1.2)
        if built:
            self.show.sparks(at, "#d8b47a", 16, 60, 40, 0.6)
            if self.after.has(piece, Position):  # one that is breached stands until it is seen to fall
                self.stage.sync_walls(self.after)

    def leave(self, leaving: list[ev.Left]) -> Script:
        fading = self.actors(Actor, *(left.piece for left in leaving))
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
                        self.tread(actor)
                        away = -1 if self.after.get(self.after.get(actor.id, Piece).side, Side).edge == "north" else 1
                        actor.at, actor.facing = (
                            (start[0], start[1] + away * (90 * t + self.sway(2 * math.sin(t * 30)))),
                            90 * away % 360,
                        )
                    actor.alpha = max(0.0, 0.99 - t * (2.5 if fallen_walls else 1))
                yield
            for actor in fading:
                self.stage.dismiss(actor)

    def score(self, event: ev.Scored) -> Script:
        points = [self.stage.point(place) for place in event.places]
        at = middle(points)
        colour = legible(self.after.get(event.side, Side).colour)
        self.show.ripple(at, colour, 2)
        self.show.sound("drum", at)
        self.show.say((at[0], at[1] - 40), f"Holds the ground: {event.points} of {event.of}", colour, 24, 1.4)
        yield from self.wait(0.7)


def _moves(how: str, events: Sequence[ev.AnyEvent]) -> list[ev.Moved]:
    """Those of one kind with which the events begin."""
    leading = takewhile(lambda event: isinstance(event, ev.Moved) and event.how == how, events)
    return [event for event in leading if isinstance(event, ev.Moved)]
