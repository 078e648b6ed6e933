"""How a body on squares marches, flies, forms up, springs from hiding and comes down."""

import math
from collections.abc import Sequence

from game.board.field import footprint
from game.client.animation.cues import Cues, Script
from game.client.animation.flourishes import DUST
from game.client.animation.particles import middle
from game.client.art.geometry import SQUASH, Point, bearing, between, eased, turned
from game.client.art.palette import GOLD
from game.client.render.actors import degrees_of
from game.client.render.bodies import Body, Square, drawn_up
from game.engine import events as ev
from game.engine.state import Aloft, Attached, Facing, Place, Position

STEP_SECONDS, DASH_SECONDS, LONGEST_MOVE, WHEEL_SECONDS = 0.26, 0.17, 1.2, 0.8
MOST_DUST = 5


def retinue(cues: Cues, body: Body) -> list[Body]:
    return cues.actors(Body, *(hero for hero, link in cues.after.each(Attached) if link.unit == body.id))


def heading(start: Point, end: Point) -> int:
    """The nearest of the eight ways, between flat points."""
    return round(bearing((start[0], start[1] / SQUASH), (end[0], end[1] / SQUASH)) / 45) * 45 % 360


def _dust(cues: Cues, body: Body) -> None:
    for square in () if body.height else cues.show.dice.sample(body.squares, min(MOST_DUST, len(body.squares))):
        cues.show.dust(body.point(square))


def _track(body: Body, path: Sequence[Place]) -> list[list[Place]]:
    """Its squares at each place of its path. A column follows its head."""
    stops = [list(body.places)]
    for x, y in path[1:]:
        last = stops[-1]
        if body.look.trails:
            stops.append(list(dict.fromkeys([(x, y), *last]))[: len(last)])
        else:
            stops.append([(u + x - last[0][0], v + y - last[0][1]) for u, v in last])
    return stops


def _midway(start: tuple[Square, ...], end: tuple[Square, ...], t: float) -> tuple[Square, ...]:
    if all(old.at == new.at and old.lift == new.lift for old, new in zip(start, end, strict=True)):
        return end if t > 0.5 else start
    return tuple(
        (new if t > 0.5 else old)._replace(at=between(old.at, new.at, t), lift=old.lift + (new.lift - old.lift) * t)
        for old, new in zip(start, end, strict=True)
    )


def _chained(squares: Sequence[Square]) -> tuple[Square, ...]:
    """A column between squares is off the grid, so empty squares fill the gaps in its base."""
    chain = [squares[0]._replace(joins=0)]
    for square in squares[1:]:
        link = square._replace(at=between(chain[-1].at, square.at, 0.5), troops=0, joins=0)
        chain += link, square._replace(joins=0)
    return tuple(chain)


def march(cues: Cues, event: ev.Moved) -> Script:
    stage, movers, steps = cues.stage, cues.actors(Body, event.piece, *event.riders), len(event.path) - 1
    if not movers or not steps:
        return
    points, heights = [stage.point(place) for place in event.path], event.heights or (0,) * (steps + 1)
    (x, y), (dx, dy) = movers[0].feet, (points[-1][0] - points[0][0], points[-1][1] - points[0][1])
    yield from cues.look_at((x, y), (x + dx, y + dy))
    tracks = {body: _track(body, event.path) for body in movers}
    stops: dict[Body, list[tuple[Square, ...]]] = {body: [] for body in movers}
    with stage.awake(*movers):
        for body in movers:
            body.left = dx < 0 if dx else body.left
            for places, height in zip(tracks[body], heights, strict=True):
                body.height = height
                stops[body].append(drawn_up(body, places, body.look.crowd, stage.walls))
        pace, dusted = STEP_SECONDS if event.how == "moves" else DASH_SECONDS, 0
        seconds = 0.14 + min(pace * steps, LONGEST_MOVE)
        for t in cues.over(seconds):
            part = min(steps - 1, int(progress := (t + eased(t)) / 2 * steps))
            for body in movers:
                squares = _midway(stops[body][part], stops[body][part + 1], share := progress - part)
                body.squares = _chained(squares) if body.look.trails else squares
                body.at, body.hop = between(points[part], points[part + 1], share), t * seconds * 16
                body.height = heights[part] + (heights[part + 1] - heights[part]) * share
            cues.tread(movers[0])
            if int(t * seconds * 7) > dusted:
                dusted += 1
                _dust(cues, movers[0])
            yield
        for body in movers:
            body.height = heights[-1]
            stage.draw_up(body, tracks[body][-1], body.look.crowd)


def form_up(cues: Cues, body: Body) -> Script:
    """Each square wheels about the middle of the body to the nearest of the new places."""
    stage, after, heroes = cues.stage, cues.after, retinue(cues, body)
    if not after.has(body.id, Position):
        return
    yield from cues.look_at(body.feet)
    with stage.awake(body, *heroes):
        old, starts, was = body.squares, [body.ground(square) for square in body.squares], body.squares[0].heading
        body.facing, body.look = degrees_of(after.get(body.id, Facing).toward), stage.rules.look(after, body.id)
        stage.draw_up(body, footprint(after, body.id), body.look.crowd)
        new, ends, homes = body.squares, [body.ground(square) for square in body.squares], [h.at for h in heroes]
        turn = ((new[0].heading - was + 180) % 360 - 180) * (abs(new[0].heading - was) != 180)
        (first, before), (last, goal) = _about_middle(starts), _about_middle(ends)
        sources = _paired(turned(before, turn), goal)
        for t in cues.over(WHEEL_SECONDS):
            share, squares = eased(t), []
            x, y = between(first, last, share)
            for square, index, end in zip(new, sources, turned(goal, -turn), strict=True):
                ((u, v),) = turned([between(before[index], end, share)], turn * share)
                at, source = (x + u - body.at[0], y + v * SQUASH - body.at[1]), old[index]
                facing = round((was + turn * share) / 45) * 45 % 360 if turn or t < 0.5 else square.heading
                lift = source.lift + (square.lift - source.lift) * share
                squares.append(square._replace(at=at, heading=facing, joins=0, lift=lift))
            body.squares, body.hop = tuple(squares), t * 14
            cues.tread(body)
            for hero, home in zip(heroes, homes, strict=True):
                hero.at, hero.hop = between(home, body.at, share), body.hop
            yield
        body.squares = new
        for hero in heroes:
            stage.draw_up(hero, [body.place], ())
    _dust(cues, body)


def _about_middle(points: Sequence[Point]) -> tuple[Point, list[Point]]:
    """The middle of some flat points, and where each lies from it on the ground."""
    x, y = middle(points)
    return (x, y), [(u - x, (v - y) / SQUASH) for u, v in points]


def _paired(starts: Sequence[Point], ends: Sequence[Point]) -> list[int]:
    """For each end, the start that goes to it. Both are taken in order along the longer shape, so few paths cross."""
    axis = max((0, 1), key=lambda axis: max(abs(point[axis]) for point in (*starts, *ends)))

    def ordered(points: Sequence[Point]) -> list[int]:
        return sorted(range(len(points)), key=lambda index: (round(points[index][axis]), points[index][1 - axis]))

    sources = ordered(starts)
    pairs = {end: sources[rank * len(starts) // len(ends)] for rank, end in enumerate(ordered(ends))}
    return [pairs[end] for end in range(len(ends))]


def spring(cues: Cues, event: ev.Entered, later: Sequence[ev.AnyEvent]) -> Script:
    """`later` is the rest of the step, whose losses have yet to be seen."""
    stage, known = cues.stage, event.piece in cues.stage.actors
    if not isinstance(body := stage.actors.get(event.piece) or stage.sync_actor(cues.after, event.piece), Body):
        return
    with stage.awake(body):
        if not known:
            body.now -= sum(each.amount for each in later if isinstance(each, ev.Changed) and each.piece == body.id)
            body.alpha, body.look = 0, body.look._replace(spent=False)
        if body.nook is None and not cues.after.has(body.id, Attached):
            yield from cues.look_at(body.feet)
            ambush = any(isinstance(each, ev.Acted) and each.piece == body.id for each in later)
            cues.show.say((body.feet[0], body.feet[1] - 40), "Ambush!" if ambush else "Revealed", GOLD, 24, 1.2)
            cues.show.ripple(body.feet, GOLD, 2)
            cues.show.sound("drum", body.feet)
        body.look, (x, y) = body.look._replace(tag=None) if body.hidden else body.look, body.at
        for square in body.squares[:MOST_DUST]:
            cues.show.sparks(body.point(square), "#8fb35a", 10, 60, 30, 0.6)
        for t in cues.over(0.2 if body.nook is not None else 0.45):
            body.alpha, body.hop = min(1.0, known * 0.5 + t * 2.5), t * 9
            body.at = x, y - cues.sway(16 * math.sin(math.pi * t))
            yield
        _dust(cues, body)


def come_down(cues: Cues, body: Body) -> Script:
    """A flyer that the step leaves on the ground drops there."""
    position = cues.after.find(body.id, Position)
    if not body.height or position is None or cues.after.has(body.id, Aloft):
        return
    falling, start, end, height = [body, *retinue(cues, body)], body.at, cues.stage.point(position.at), body.height
    with cues.stage.awake(*falling):
        for t in cues.over(0.45):
            for each in falling:
                each.at, each.height = between(start, end, t), height * (1 - t * t)
            yield
        for each in falling:
            each.height = 0
            cues.stage.draw_up(each, _track(each, (each.place, position.at))[-1], each.look.crowd)
    cues.stage.camera.shake = 5
    cues.show.sound("stamp", body.feet)
    cues.show.cloud(body.feet, DUST, 30, 7, 0.8, 0.6)
