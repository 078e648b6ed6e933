"""Moves: over the ground, along and within buildings, up ladders, and down in a collapse."""

from collections.abc import Sequence

from game.client.animation.cues import Cues, Script, together
from game.client.animation.flourishes import DUST
from game.client.art import gear
from game.client.art.geometry import Point, along, bearing, between, eased, flat, smoothed, turned
from game.client.art.stands import Post
from game.client.render.actors import Actor, degrees_of
from game.client.render.berths import Berth
from game.engine import events as ev
from game.engine.state import Facing, Spot

STEP_SECONDS, LONGEST_MOVE, CLIMB_SECONDS, ROLL_SECONDS = 0.18, 1.1, 1.3, 1.0
PACES = {"hustles": 0.12, "charges": 0.1, "flees": 0.13, "falls": 0.3, "hauls": ROLL_SECONDS - 0.14}  # seconds a hex
BACKWARD = "withdraws", "falls back", "is pushed", "falls"
OPEN_GROUND = Berth()
HUDDLE, FILE = Post((180, 0), -22, 22), Post((270, 90), -24, 24, 10, flagged=False)


def _midway(start: Berth, end: Berth, t: float) -> Berth:
    """Figures show until they have gone indoors, and as soon as they begin to come out."""
    nearer = end if t > 0.5 else start
    return nearer._replace(
        lift=start.lift + (end.lift - start.lift) * t,
        shift=between(start.shift, end.shift, t),
        plate=between(start.plate, end.plate, t),
        line=None,
        post=HUDDLE if nearer.post or nearer.hidden else None,
        hidden=(start.hidden or t > 0.7) and (end.hidden or t < 0.3) and nearer.hidden,
    )


def _arrive(cues: Cues, actor: Actor, spot: Spot) -> None:
    facing = cues.after.find(actor.id, Facing)
    (actor.place, actor.story), actor.facing = spot, degrees_of(facing.toward) if facing else None
    actor.berth = cues.stage.berth(cues.after, actor.id, spot)
    actor.nook = None if actor.story else actor.nook


def march(cues: Cues, event: ev.Moved) -> Script:
    if not (movers := cues.actors(Actor, event.piece, *event.riders)) or len(event.path) < 2:
        return
    stage, steps = cues.stage, len(event.path) - 1
    spots = list(zip(event.path, event.stories or [0] * len(event.path), strict=True))
    points = [stage.point(place) for place in event.path]
    line = smoothed(points, 2)
    if event.how != "hauls":
        yield from cues.look_at(line[0], line[-1])
    if event.how == "climbs" and (scaling := stage.works.scaling(event.path[0], spots[-1])):
        yield from _climb(cues, movers, spots[-1], scaling)
        return
    berths = {actor: [actor.berth, *(stage.berth(cues.after, actor.id, at) for at in spots[1:])] for actor in movers}
    pace, backward = PACES.get(event.how, STEP_SECONDS * (1.6 if event.stories else 1)), event.how in BACKWARD
    stage.works.fit(event.piece, None)
    with stage.awake(*movers):
        dusted, behind = 0, line[0]
        for t in cues.over(0.14 + min(pace * steps, LONGEST_MOVE)):
            progress = t * t if event.how in ("charges", "falls") else (t + eased(t)) / 2
            part = min(steps - 1, int(progress * steps))
            share = progress * steps - part
            at = between(points[part], points[part + 1], share) if event.stories else along(line, progress)
            for actor in movers:
                if at != behind and not backward:
                    _head(actor, behind, at, sideways=abs(line[-1][0] - line[0][0]) > 1)
                start, end = berths[actor][part : part + 2]
                actor.berth = start if start == end == OPEN_GROUND else _midway(start, end, share)
                actor.passing, actor.story = spots[part + (share > 0.5)]
                actor.at, actor.hop, actor.nudge = at, t * (steps + 1) * 4.5, (0, 0)
                actor.striking = event.how == "charges" and t > 0.5
            if int(t * steps * 2) > dusted and not movers[0].story:
                dusted += 1
                cues.show.dust(at)
            if event.how != "falls":
                cues.tread(movers[0])
            behind = at
            yield
        for actor in movers:
            _arrive(cues, actor, spots[-1])


def _climb(cues: Cues, movers: Sequence[Actor], spot: Spot, scaling: tuple[int, int, int]) -> Script:
    """To the foot of the ladders, up them in file, and over the top."""
    stage, (way, reach, height), leader = cues.stage, scaling, movers[0]
    (x, y), hoisted, start = leader.at, "hoist" in leader.look.kit, leader.berth
    goal, end = stage.berth(cues.after, leader.id, spot), stage.point(spot[0])
    foot, head = (flat(*turned([(far, 0)], way)[0]) for far in (gear.ladder_foot(reach, height), reach))
    stops = [leader.at, (x + foot[0], y + foot[1]), (x + head[0], y + head[1]), end]
    berths = [start, *(Berth(z, plate=(0, 26 - z), post=FILE) for z in (10, height - 6)), goal]
    leader.look = leader.look._replace(raised=spot)
    with stage.awake(*movers):
        for t in cues.over(CLIMB_SECONDS):
            part, share = (0, t / 0.2) if t < 0.2 else (1, (t - 0.2) / 0.6) if t < 0.8 else (2, (t - 0.8) / 0.2)
            cues.sustain("creak" if hoisted else "feet", leader.at, 0.7)
            if hoisted:
                stage.works.lean(leader, round(gear.STEPS * max(0, min(1, part - 1 + share))))
            for actor in movers:
                berth = _midway(berths[part], berths[part + 1], share)
                actor.berth = berth._replace(post=FILE) if 0.1 < t < 0.9 else berth
                actor.passing = spot[0] if part == 2 else None
                actor.at, actor.hop = between(stops[part], stops[part + 1], share), t * 24
            yield
        for actor in movers:
            _arrive(cues, actor, spot)
    stage.works.fit(leader.id, None)


def roll(cues: Cues, event: ev.Moved, crew: Sequence[ev.Moved]) -> Script:
    """A siege tower goes with its passengers and its crew, and then drops its bridge."""
    stage, start, end = cues.stage, event.path[0], event.path[-1]
    yield from cues.look_at(stage.point(start), stage.point(end))
    yield from together(_trundle(cues, event), *(march(cues, hauling) for hauling in crew))
    if (tower := stage.walls.get(end)) and tower.bridge:
        for t in cues.over(0.6):
            stage.works.lower_bridge(end, int(t * t * gear.STEPS))
            cues.sustain("creak", stage.point(end))
            yield
        stage.works.lower_bridge(end)
        degrees, reach = gear.landing(tower.bridge[0])
        (x, y), (dx, dy) = stage.point(end), flat(*turned([(reach, 0)], degrees)[0], tower.bridge[1])
        stage.camera.shake = 3
        cues.show.sound("timber", (x, y))
        cues.show.cloud((x + dx, y + dy), DUST, 16, 4, 0.6, 0.6)
        yield from cues.wait(0.25)


def _trundle(cues: Cues, event: ev.Moved) -> Script:
    stage, riders, (start, end) = (
        cues.stage,
        cues.actors(Actor, event.piece, *event.riders),
        (event.path[0], event.path[-1]),
    )
    if (tower := stage.walls.get(start)) is None:
        return
    stage.works.put(start, None)
    with stage.awake(*riders):
        try:
            dusted = 0
            for t in cues.over(ROLL_SECONDS):
                x, y = between(stage.point(start), stage.point(end), (t + eased(t)) / 2)
                stage.works.rolling = tower, (x, y - cues.sway(int(t * 12) % 2))
                cues.sustain("wheels", (x, y))
                for actor in riders:
                    actor.at = stage.works.rolling[1]
                if int(t * 5) > dusted:
                    dusted += 1
                    cues.show.dust((x + 24 * (-1) ** dusted, y))
                yield
        finally:
            stage.works.rolling = None
        stage.sync_walls(cues.after, event.path)
        stage.works.lower_bridge(end, 0)
        for actor in riders:
            _arrive(cues, actor, (end, actor.story))


def _head(actor: Actor, behind: Point, at: Point, sideways: bool) -> None:
    """Turns an actor the way that it is going."""
    if actor.facing is None:
        actor.left = at[0] < behind[0] if sideways else actor.left
    elif abs(((heading := bearing(behind, at)) - actor.facing + 180) % 360 - 180) > 50:
        actor.facing = (round((heading - 30) / 60) * 60 + 30) % 360
