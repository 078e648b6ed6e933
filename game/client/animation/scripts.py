"""How each kind of event is acted out. A script is a generator that yields once a frame."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from itertools import takewhile

from game.client.animation.flourishes import FLIGHT, TUMBLE, Flourishes
from game.client.art import stands
from game.client.art.geometry import Point, along, between, eased, smoothed
from game.client.art.palette import BAD, GOLD, GOOD, MUTED, PENDING, TEXT, legible
from game.client.render.actors import Actor, footing
from game.client.render.stage import Stage
from game.engine import events as ev
from game.engine.state import Gone, Piece, Position, Side
from game.engine.story import signed
from game.engine.world import Entity, World

Script = Generator[None, None, None]
STEP_SECONDS = 0.18
AURAS = {"rally": GOLD, "heal": "#c8f5d8", "muster": GOOD, "build": "#d9c9a0", "growth": "#9fd06a"}


class Performance:
    """One step's events, acted out. `after` is the view that the step leaves."""

    def __init__(
        self, stage: Stage, flourishes: Flourishes, clock: Callable[[], float], after: World, follow: bool
    ) -> None:
        self.stage, self.show, self.clock, self.after, self.follow = stage, flourishes, clock, after, follow

    def over(self, seconds: float) -> Iterator[float]:
        """How much of this time has passed, at each frame until all of it has."""
        start = self.clock()
        while (passed := self.clock() - start) < seconds:
            yield passed / seconds

    def wait(self, seconds: float) -> Script:
        for _ in self.over(seconds):
            yield

    def where(self, piece: Entity | None) -> Point | None:
        if actor := self.stage.actors.get(piece or ""):
            return actor.feet
        known = self.after.find(piece or "", Position) or self.after.find(piece or "", Gone)
        return self.stage.point(known.at) if known and known.at else None

    def look_at(self, *points: Point | None) -> Script:
        if self.follow and any(points) and self.stage.camera.reveal(*filter(None, points)):
            yield from self.wait(0.4)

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
                yield from self.land(results)
            elif isinstance(event, ev.Moved):
                yield from self.march(event)
            elif isinstance(event, ev.Entered):
                yield from self.enter(event)
            elif isinstance(event, ev.Scored):
                yield from self.score(event)
            elif isinstance(event, ev.Remarked) and (at := self.where(event.subject)):
                self.show.say((at[0], at[1] - 50), event.text[0].upper() + event.text[1:], TEXT, 18, 1.4)
            index += taken

    def march(self, event: ev.Moved) -> Script:
        if not (actor := self.stage.actors.get(event.piece)):
            return
        stage, steps = self.stage, len(event.path) - 1
        line = smoothed([stage.point(place) for place in event.path], 2)
        yield from self.look_at(line[0], line[-1])
        lifts = [(0.0, footing(stage.walls.get(place))[0]) for place in event.path]
        with stage.awake(actor):
            dusted, actor.line = 0, None
            for t in self.over(0.14 + STEP_SECONDS * steps):
                progress = (t + eased(t)) / 2
                at, part = along(line, progress), min(steps - 1, int(progress * steps))
                actor.left = at[0] < actor.at[0] if abs(line[-1][0] - line[0][0]) > 1 and at != actor.at else actor.left
                actor.lift = between(lifts[part], lifts[part + 1], progress * steps - part)[1]
                actor.at, actor.hop = at, t * (steps + 1) * 4.5
                if int(t * steps * 2) > dusted:
                    dusted += 1
                    self.show.dust(at)
                yield
            actor.place = event.path[-1]
            actor.lift, actor.line = footing(stage.walls.get(actor.place))

    def enter(self, event: ev.Entered) -> Script:
        at = self.stage.point(event.at)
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
        actor, target = self.stage.actors.get(event.piece), self.where(event.target)
        if actor is None:
            return
        yield from self.look_at(actor.feet, target)
        rolls = [result for result in results if isinstance(result, ev.Rolled)]
        if target is None:
            yield from self.invoke(actor, event)
        elif event.style in ("melee", "ram"):
            yield from self.melee(actor, self.stage.actors.get(event.target or ""), target, rolls, event)
        else:
            yield from self.bombard(actor, target, event)
        yield from self.land(results, brief=True)

    def melee(self, actor: Actor, foe: Actor | None, target: Point, rolls: list[ev.Rolled], event: ev.Acted) -> Script:
        home = actor.at
        reach = math.dist(actor.feet, target) or 1
        ahead = (target[0] - home[0]) / reach, (target[1] - actor.feet[1]) / reach
        middle = between(actor.feet, target, 0.55)

        def lean(distance: float) -> None:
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

    def bombard(self, actor: Actor, target: Point, event: ev.Acted) -> Script:
        with self.stage.awake(actor):
            actor.left, actor.striking = target[0] < actor.at[0], True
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
                yield from self.wait(FLIGHT + 0.1)
                self.show.arrows_land(target)
        yield from self.wait(0.15)

    def invoke(self, actor: Actor, event: ev.Acted) -> Script:
        colour = AURAS.get(event.style, GOLD)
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
            (actor.feet[0], actor.feet[1] - 52), event.verb.removeprefix("uses ").removesuffix(" on"), GOLD, 18, 1.1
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
            self.show.say(at, "Breached", PENDING, 22)
            self.stage.sync_walls(self.after)
            return
        self.show.say(at, signed(amount), GOOD if amount > 0 else PENDING if pending else BAD)
        with self.stage.awake(actor):
            if pending:
                actor.loss, actor.gain = actor.loss + max(0, -amount), actor.gain + max(0, amount)
                return
            standing = stands.spots(actor.ranks)
            actor.now, actor.loss, actor.gain = actor.now + amount, 0, 0
            for order, spot in enumerate(reversed(standing[actor.ranks.figures :])):
                self.show.topple(actor, spot, 0.04 * order)

    def leave(self, leaving: list[ev.Left]) -> Script:
        fading = [actor for left in leaving if (actor := self.stage.actors.get(left.piece))]
        fallen_walls = [left.piece for left in leaving if self.after.get(left.piece, Piece).kind == "structure"]
        for wall in fallen_walls:
            if (place := self.after.get(wall, Gone).at) and place in self.stage.walls:
                self.show.collapse(self.stage.point(place), max(16.0, footing(self.stage.walls[place])[0]))
        for left in leaving:
            if left.fate in ("destroyed", "exited") and (at := self.where(left.piece)):
                self.show.say(
                    (at[0], at[1] + 30),
                    "Destroyed" if left.fate == "destroyed" else "Away",
                    BAD if left.fate == "destroyed" else GOOD,
                    19,
                )
        if fallen_walls:
            self.stage.sync_walls(self.after)
            self.stage.sync_features(self.after)
        with self.stage.awake(*fading):
            for t in self.over(1.1 if fallen_walls else 0.4):
                for actor in fading:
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


def _follows(event: ev.AnyEvent, action: ev.Acted) -> bool:
    if isinstance(event, ev.Rolled):
        return event.piece == action.piece
    return (
        isinstance(event, (ev.Changed, ev.Left))
        and event.piece in (action.piece, action.target)
        and event.rule != "pending"
    )
