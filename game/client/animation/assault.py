"""Engines and kits at work, and what they do to buildings."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.board.hexes import around
from game.client.animation import blows, marching
from game.client.animation.cues import Cues, Script, together
from game.client.animation.flourishes import DUST, TUMBLE, Flourishes
from game.client.animation.particles import Particle, drifting, fading, fixed
from game.client.art import effects, engines, gear, props
from game.client.art.figures import is_engine
from game.client.art.geometry import SQUASH, Point, arc, bearing, between, eased
from game.client.art.palette import GOLD, PENDING, STONE
from game.client.art.pen import Sprite
from game.client.art.plans import STORY, doorway
from game.client.art.walls import BARK, MATERIALS
from game.client.render.actors import Actor
from game.client.render.berths import face_point
from game.client.render.stage import Litter
from game.engine import events as ev
from game.engine.state import Place, Position
from game.engine.story import signed

Working = Callable[[Cues, Actor, Point, list[ev.Rolled], ev.Acted], Script]
THRUSTS = 0, -4, -8, -10, -10, 2, 16, 12, 6


def mark(cues: Cues, place: Place, story: int) -> Point:
    """The flat point on a building's face at which a story, or with 0 the door, is struck."""
    (x, y), wall = cues.stage.point(place), cues.stage.walls[place]
    dx, dy = way_in.at(0, 14) if not story and (way_in := doorway(wall)) else face_point(wall, story)
    return x + dx, y + dy


def _ground_under(cues: Cues, event: ev.Acted, target: Point) -> Point:
    foe = cues.stage.actors.get(event.target or "")
    return cues.stage.point(event.places[0]) if event.places else foe.at if foe else target


def _turn(actor: Actor, toward: Point) -> None:
    """For the time of its work only."""
    degrees = bearing((actor.at[0], actor.at[1] / SQUASH), (toward[0], toward[1] / SQUASH))
    actor.facing, actor.left = round(degrees / 30) * 30 % 360, toward[0] < actor.at[0]


def _chips(show: Flourishes, at: Point, colour: str, count: int) -> None:
    for index in range(count):

        def look(t: float, index: int = index) -> Sprite:
            return props.flying_stone(
                index % 2 * 4, (index + int(t * 5)) % 4 * 4, colour, round(show.camera.level * 0.7, 2)
            )

        path = drifting(at, show.dice.uniform(-46, 46), show.dice.uniform(-52, -6), 62)
        show.particles.add(Particle(look, path, 0.55, fading(after=0.75), above=True))


def _dice(cues: Cues, target: Point, rolls: list[ev.Rolled], life: float = 1.3) -> None:
    cues.show.throw((target[0], target[1] - 90), rolls, life)


def _posing(cues: Cues, actor: Actor, poses: Sequence[int], seconds: float) -> Iterator[None]:
    for t in cues.over(seconds):
        actor.pose = poses[int(t * len(poses))]
        yield
    actor.pose = poses[-1]


def _shoot(cues: Cues, actor: Actor, target: Point, rolls: list[ev.Rolled], event: ev.Acted) -> Script:
    show, ground, lobbed = cues.show, _ground_under(cues, event, target), event.style == "stone"
    hit, slung = any(roll.successes for roll in rolls), "trebuchet" in actor.figure
    if not hit and lobbed:  # it falls short
        target = ground = between(ground, actor.at, min(0.4, 70 / max(1, math.dist(ground, actor.at))))
    with cues.stage.awake(actor):
        _turn(actor, ground)
        actor.pose, actor.striking = 0, True
        show.sound("creak", actor.feet)
        yield from cues.wait(0.25)
        yield from _posing(cues, actor, (0, 1, 1, 2, 3, 4, 5) if slung else (2, 4), 0.55 if slung else 0.09)
        actor.pose, actor.look = engines.LOOSED, actor.look._replace(loaded=False)
        show.sound("catapult" if lobbed else "ballista", actor.feet)
        start = actor.feet[0], actor.feet[1] - (105 if slung else 46 if lobbed else 26)
        distance = math.dist(start, target)
        seconds = min(1.2, 0.55 + distance / 1800) if lobbed else min(0.5, 0.15 + distance / 2600)
        if lobbed:
            flight, level = partial(arc, start, target, min(260, 60 + distance * 0.25)), show.camera
            show.particles.add(
                Particle(lambda t: gear.shot_shadow(level.level), partial(between, actor.at, ground), seconds)
            )
            show.particles.add(Particle(lambda t: gear.shot(level.level), flight, seconds, above=True, frozen=0.95))
            for index in range(1, 14):
                trail = effects.puff(round(7 * level.level), "#f0e8d4", index % 3)
                path, age = drifting(flight(index / 14), 0, 4), -seconds * index / 14
                show.particles.add(Particle(fixed(trail), path, 0.4, fading(0.5), age, above=True))
        for index in range(0 if lobbed else max(1, len(rolls[0].faces) if rolls else 1)):
            bolt = effects.arrow(round(bearing(start, target) / 3) * 3, round(show.camera.level * 1.6, 2))
            end = target[0] + 9 * (index % 3 - 1), target[1] - 8
            show.particles.add(
                Particle(fixed(bolt), partial(between, start, end), seconds, age=-0.06 * index, above=True, frozen=0.9)
            )
        show.dust(actor.feet)
        show.trace(actor.feet, [target], GOLD, seconds + 0.4)
        _dice(cues, target, rolls, seconds + 0.8)
        if cues.follow:
            show.camera.reveal(target)
        home = actor.at
        for t in cues.over(seconds):
            recoil = 0 if slung else 5 * math.sin(min(1, t * seconds / 0.2) * math.pi)
            actor.at = home[0], home[1] - cues.sway(recoil)
            yield
    show.camera.shake = 4 * lobbed
    show.sound("stone" if lobbed else "arrows", target, 1 if hit else 0.6)
    show.cloud(target, DUST, 24 if lobbed else 12, 6 if lobbed else 2, 0.8, 0.65, 20)
    if lobbed:
        _chips(show, target, STONE, 6)
    if lobbed and target == ground:
        cues.stage.leave(Litter(target, gear.shot))
    blows.miss(cues, target, rolls)
    yield from cues.wait(0.1 if hit else 0.4)


def _pound(cues: Cues, actor: Actor, target: Point, rolls: list[ev.Rolled], event: ev.Acted) -> Script:
    home, ground = actor.at, _ground_under(cues, event, target)
    close = between(home, ground, 0.24)
    with cues.stage.awake(actor):
        _turn(actor, ground)
        for t in cues.over(0.25):
            actor.at, actor.hop = between(home, close, eased(t)), t * 5
            yield
        for blow in range(3):
            yield from _posing(cues, actor, (11, 12) * 2 if event.style == "screw" else THRUSTS[:7], 0.3)
            cues.stage.camera.shake = 1 + blow * (event.style == "ram") * 1.5
            cues.show.sound("creak" if event.style == "screw" else "stone" if event.story else "timber", target)
            cues.show.cloud(target, DUST, 14, 2, 0.5, 0.5)
            _chips(cues.show, target, STONE if event.story else BARK, 2 + blow)
            if blow == 1:
                _dice(cues, target, rolls)
            yield from _posing(cues, actor, (11, 12) if event.style == "screw" else THRUSTS[6:], 0.1)
        blows.miss(cues, target, rolls)
        for t in cues.over(0.15):
            actor.at = between(close, home, eased(t))
            yield


def _raise(cues: Cues, actor: Actor, target: Point, rolls: list[ev.Rolled], event: ev.Acted) -> Script:
    with cues.stage.awake(actor):
        actor.look = actor.look._replace(raised=(event.places[0], event.story))
        for t in cues.over(0.7):
            cues.stage.works.lean(actor, int(eased(t) * gear.STEPS))
            actor.hop = t * 8
            cues.sustain("creak", actor.at)
            yield
        cues.stage.works.lean(actor)
    cues.show.sound("timber", target, 0.4)
    cues.show.cloud((target[0], target[1] - 10), DUST, 12, 2, 0.4, 0.5)
    yield from cues.wait(0.2)


def lose_ladders(cues: Cues, actor: Actor) -> Script:
    """They topple, if the step leaves them down."""
    stage = cues.stage
    if actor.look.raised and cues.after.has(actor.id, Position) and not stage.rules.look(cues.after, actor.id).raised:
        for t in cues.over(0.6):
            stage.works.lean(actor, gear.STEPS - int(t * t * gear.STEPS))
            yield
        with stage.awake(actor):
            actor.look = actor.look._replace(raised=None)
            stage.works.lean(actor)
        cues.show.sound("timber", actor.at, 0.7)
        cues.show.cloud(actor.at, DUST, 22, 5, 0.7, 0.6)


def _reach_down(cues: Cues, actor: Actor, target: Point, rolls: list[ev.Rolled], event: ev.Acted) -> Script:
    """A push at ladders, a hook, or a ram catcher's tongs."""
    show, hand, home = cues.show, (actor.feet[0], actor.feet[1] - 22), actor.at
    end, seconds = (target[0], target[1] - 24), TUMBLE + 0.55

    def head(share: float, t: float) -> Point:
        return between(hand, end, share * min(1.0, 1.3 * math.sin(math.pi * t)))

    if event.style != "push":
        links = max(4, int(math.dist(hand, end) / 4))
        for index in range(links + 1):
            look = fixed((gear.link if index < links else gear.tongs)(show.camera.level))
            show.particles.add(Particle(look, partial(head, index / links), seconds, above=True, frozen=0.5))
    _dice(cues, min(hand, target, key=lambda point: point[1]), rolls)
    climbers = cues.stage.actors.get(event.target or "") if event.style == "push" else None
    with cues.stage.awake(actor):
        actor.striking, actor.left = True, target[0] < hand[0]
        for t in cues.over(seconds):
            heave = cues.sway(abs(math.sin(t * math.tau)))
            cues.sustain("creak", hand)
            actor.at, actor.hop = (home[0], home[1] + math.copysign(4 * heave, target[1] - hand[1])), t * 9
            if climbers:
                cues.stage.works.lean(climbers, gear.STEPS - (heave > 0.6))
            yield
    if climbers:
        cues.stage.works.lean(climbers)


def _pour(cues: Cues, actor: Actor, target: Point, rolls: list[ev.Rolled], event: ev.Acted) -> Script:
    show, (x, y) = cues.show, actor.feet
    lip = x + 10, y - (STORY * 1.8 if actor.berth.hidden or actor.berth.forward else 4)  # from a hole overhead

    def stream(end: Point, t: float) -> Point:
        return between(lip, end, t)[0], between(lip, end, t * t)[1] - 30 * t * (1 - t)

    with cues.stage.awake(actor):
        actor.pose, actor.striking = 1, True
        for index in range(54):
            end = target[0] + show.dice.gauss(0, 11), target[1] + show.dice.gauss(-4, 6)
            look = fixed(gear.drop(2 + index % 4, show.camera.level))
            show.particles.add(Particle(look, partial(stream, end), 0.42, age=-0.015 * index, above=True))
        show.trace(lip, [target], GOLD, 1.1)
        yield from cues.wait(0.45)
        show.sound("seethe", target)
        show.flash(target, 90, "#a06020", 0.7)
        show.cloud((target[0], target[1] - 14), "#e8e2d4", 22, 8, 1.4, 0.6, 60)
        show.sparks(target, "#ffc850", 18, 50, 26, 0.7)
        cues.stage.leave(Litter(target, partial(effects.scorch, 1)))
        yield from cues.wait(0.7)
        actor.look = actor.look._replace(kit=())


def script_for(actor: Actor, style: str) -> Working | None:
    if style in ("stone", "bolt"):
        return _shoot if is_engine(actor.figure) else None
    if style in ("ram", "screw"):
        return _pound if style in actor.look.kit else None
    return {"ladder": _raise, "oil": _pour, "push": _reach_down, "hook": _reach_down, "catch": _reach_down}.get(style)


def batter(cues: Cues, event: ev.Battered) -> Script:
    if (wall := cues.stage.walls.get(event.at)) is None:
        return
    at = cues.struck[event.piece] = mark(cues, event.at, event.story)
    colour = MATERIALS.get(wall.shape, STONE) if event.story else BARK
    yield from cues.look_at(at)
    if event.amount:
        cues.show.say(at, signed(-event.amount), PENDING)
    _chips(cues.show, at, colour, 18 if event.breached else 6)
    if event.breached:
        cues.stage.camera.shake = 5
        cues.show.sound("earth" if event.story else "timber", at)
        cues.show.cloud(at, "#cdbf9f", 30, 8, 1.1, 0.8, 22)
        yield from cues.wait(0.15)
    cues.stage.sync_walls(cues.after, [event.at])
    yield from cues.wait(0.45)


def collapse(cues: Cues, event: ev.Collapsed, falling: Sequence[ev.Moved]) -> Script:
    stage, at = cues.stage, cues.stage.point(event.at)
    if wall := stage.walls.get(event.at):
        yield from cues.look_at(at, (at[0], at[1] - wall.top))
        colour, crack = MATERIALS.get(wall.shape, STONE), mark(cues, event.at, event.story)
        for _ in range(2):
            stage.camera.shake = 2.5
            cues.show.sound("stone", crack, 0.5)
            _chips(cues.show, crack, colour, 4)
            yield from cues.wait(0.2)
        cues.show.collapse(at, len(wall.wear) * STORY, (event.story - 1) * STORY, colour)
        yield from cues.wait(0.18)
    keep = [near for near in around(event.at) if near in stage.walls and stage.walls[near].quarter]
    stage.sync_walls(cues.after, [event.at, *keep])
    stage.sync_features(cues.after)
    yield from together(cues.wait(1.1), *(marching.march(cues, fall) for fall in falling))
