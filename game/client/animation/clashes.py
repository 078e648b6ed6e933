"""Fights between bodies on squares: each square strikes at its own mark, and the fallen topple where they stood."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from game.client.animation import blows, noises
from game.client.animation.cues import Cues, Script, together
from game.client.animation.flourishes import FLIGHT
from game.client.animation.manoeuvres import heading
from game.client.animation.particles import middle
from game.client.art import hosts
from game.client.art.figures import bulk
from game.client.art.geometry import Point, between
from game.client.art.palette import MUTED, TEXT
from game.client.render.bodies import Body, Square
from game.engine import events as ev
from game.engine.state import Place, Position, Strength

MOST_DICE, MOST_ARROWS, MOST_CLASHES, MOST_FALLING = 8, 150, 14, 90
MOST_NUMBERED = 16  # with more struck squares than this, only the total rises
LUNGE, FURTHEST_DICE, DICE_SECONDS = 20, 160, 1.4
REACH = 2  # in squares


def point_in(cues: Cues, body: Body | None, place: Place) -> Point:
    """Where a body's figures stand in one of its squares."""
    square = body and next((square for square in body.squares if square.place == place), None)
    return body.point(square) if body and square else cues.stage.point(place)


def show_dice(cues: Cues, near: Point, struck: Body | None, rolls: Sequence[ev.Rolled], word: str) -> None:
    """The first few, and how they all went. They are thrown clear of the struck body, unless that is very deep."""
    top = min((struck.point(square)[1] for square in struck.squares), default=near[1]) if struck else near[1]
    many = len(rolls) > MOST_DICE
    at = near[0], max(min(top, near[1]), near[1] - FURTHEST_DICE) - 100 - 24 * many
    cues.show.throw(at, rolls[:MOST_DICE], DICE_SECONDS)
    if many:
        cues.show.caption(at, f"{sum(roll.successes for roll in rolls)} of {len(rolls)} {word}", TEXT, DICE_SECONDS)


def strike(cues: Cues, body: Body, event: ev.Acted, rolls: Sequence[ev.Rolled]) -> Script:
    """In a melee, the squares that are out of reach shoot."""
    foe = next(iter(cues.actors(Body, event.target)), None)
    lines = {blow: (point_in(cues, body, blow[0]), point_in(cues, foe, blow[1])) for blow in event.blows}
    close = [blow for blow in lines if event.style == "melee" and cues.stage.field.distance(*blow) <= REACH]
    shots, (start, end) = [lines[blow] for blow in lines if blow not in close], lines[event.blows[len(lines) // 2]]
    marks, stick = {blow[0]: lines[blow][1] for blow in close or lines}, bool(foe and not foe.height)
    throw = partial(show_dice, cues, end, foe, rolls, "hit")
    yield from cues.look_at(start, end)
    with cues.stage.awake(body):
        still, body.left = body.squares, end[0] < start[0] if end[0] != start[0] else body.left
        try:
            if close:
                yield from together(_melee(cues, body, foe, marks, throw), _volley(cues, body, shots, stick))
            else:
                body.squares = _leaning(body, still, marks, 0, True)
                yield from cues.wait(0.2)
                body.squares = _leaning(body, still, marks, 0, False)
                throw()
                yield from _volley(cues, body, shots, stick)
        finally:
            body.squares = still
    blows.critical(cues, end, rolls)


def _leaning(
    body: Body, still: Sequence[Square], marks: dict[Place, Point], distance: float, striking: bool
) -> tuple[Square, ...]:
    """Those squares that have a mark turn to it and go so far toward it. The base stays."""

    def lean(square: Square, mark: Point) -> Square:
        at = body.point(square)
        way = heading(at, mark)
        way = square.heading if abs((way - square.heading + 180) % 360 - 180) < 50 else round(way / 90) * 90 % 360
        return square._replace(lean=blows.toward(at, mark, distance), heading=way, striking=striking)

    return tuple(lean(square, marks[square.place]) if square.place in marks else square for square in still)


def _melee(cues: Cues, body: Body, foe: Body | None, marks: dict[Place, Point], throw: Callable[[], None]) -> Script:
    still, contacts = body.squares, [between(point_in(cues, body, place), mark, 0.6) for place, mark in marks.items()]

    def meet() -> None:
        for at in contacts[:: math.ceil(len(contacts) / MOST_CLASHES)]:
            cues.show.clash(at)
        throw()

    for distance, swing in blows.lunge(cues, LUNGE, noises.blow(body, foe is None), middle(contacts), meet):
        body.squares = _leaning(body, still, marks, distance, swing is not None and swing % 2 == 0)
        yield


def _volley(cues: Cues, body: Body, shots: Sequence[tuple[Point, Point]], stick: bool) -> Script:
    if not shots:
        return
    shots = shots[:: math.ceil(len(shots) * 2 / MOST_ARROWS)]
    rocks = bulk(body.figure) == "huge"
    most = 2 if body.hero else min(14, max(square.troops for square in body.squares))
    for start, end in shots:
        cues.show.volley(start, end, min(most, MOST_ARROWS // len(shots)), rocks)
    yield from cues.wait(FLIGHT + 0.1)
    for end in list(dict.fromkeys(end for _, end in shots))[:MOST_CLASHES]:
        cues.show.arrows_land(end, stick and not (body.hero or rocks), rocks)


def fell(cues: Cues, sums: Sequence[ev.Summed]) -> Script:
    """The gaps in the struck squares stay open for a moment, before the ranks close."""
    struck = [body for body in cues.actors(Body, *dict.fromkeys(each.piece for each in sums)) if not body.hero]
    if struck:
        with cues.stage.awake(*struck):
            for body in struck:
                _topple(cues, body, {each.at: each.loss for each in sums if each.piece == body.id}, len(sums))
        yield from cues.wait(0.45)


def _topple(cues: Cues, body: Body, losses: dict[Place, int], squares: int) -> None:
    """As large a share of a square's figures falls as of its troops."""
    for square, block in body.blocks(losses):
        spots, loss, (x, y) = hosts.spots(block), losses[square.place], body.point(square)
        count = min(len(spots), math.ceil(len(spots) * loss / square.troops), 1 + MOST_FALLING // squares)
        for order, spot in enumerate(cues.show.dice.sample(spots, count)):
            cues.show.fall((x + spot.x, y + spot.y), spot, block.left, square.lift + body.rise, 0.02 * order)
        if len(losses) > 1 and squares <= MOST_NUMBERED:
            cues.show.say((x, y + 44), f"−{loss:,}" if loss else "0", TEXT if loss else MUTED, 17, 0.6)
    body.squares = tuple(each._replace(troops=max(0, each.troops - losses.get(each.place, 0))) for each in body.squares)


def change(cues: Cues, body: Body, amount: int) -> None:
    """The troops spread again. It gives up squares once it has all the losses that the step deals it."""
    after, left = cues.after, cues.after.find(body.id, Strength)
    with cues.stage.awake(body):
        body.now += amount
        if left and left.now == body.now and after.has(body.id, Position):
            look = cues.stage.rules.look(after, body.id)
            body.look = body.look._replace(crowd=look.crowd, tag=look.tag if body.hero else body.look.tag)
        else:
            each, more = divmod(body.now, len(body.squares))
            body.look = body.look._replace(crowd=tuple(each + (i < more) for i in range(len(body.squares))))
        cues.stage.draw_up(body, body.places[: len(body.look.crowd) or 1], body.look.crowd)
