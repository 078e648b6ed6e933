"""Moves on an open table: slides, turns about the centre, and changes of files."""

import math
from itertools import pairwise

from game.board.blocks import Block, swing
from game.client.animation.cues import Cues, Script
from game.client.art.geometry import between, eased
from game.client.render.formations import Formation, flat_of, layout
from game.engine import events as ev
from game.engine.state import INCH

INCH_SECONDS, QUARTER_TURN_SECONDS, FORMING_SECONDS, LONGEST_MOVE = 0.085, 0.3, 0.5, 1.2
STEPS_A_SECOND = 22


def _seconds(start: Block, end: Block) -> float:
    if start.files != end.files:
        return FORMING_SECONDS
    turn = abs(swing(start.heading, end.heading)) / 90
    return 0.06 + math.dist(start.centre, end.centre) / INCH * INCH_SECONDS + math.sqrt(turn) * QUARTER_TURN_SECONDS


def _midway(unit: Formation, start: Block, end: Block, t: float) -> None:
    if start.files == end.files:
        heading = start.heading + round(swing(start.heading, end.heading) * t)
        unit.put(start.turned(heading).centred(between(start.centre, end.centre, t)))
        return
    unit.put(end)
    (x, y), (u, v), left = flat_of(start.centre), unit.at, 1 - t
    pairs = enumerate(zip(layout(start).stands, layout(end).stands, strict=False))
    unit.leans = {number: ((x + a[0] - u - b[0]) * left, (y + a[1] - v - b[1]) * left) for number, (a, b) in pairs}


def march(cues: Cues, event: ev.Moved) -> Script:
    track, movers = [Block(*pose) for pose in event.track], cues.actors(Formation, event.piece)
    if not movers or len(track) < 2:
        return
    unit, legs, flees = movers[0], list(pairwise(track)), event.how == "flees"
    hurry = min(0.8 if flees else 1, LONGEST_MOVE / sum(_seconds(*leg) for leg in legs))
    yield from cues.look_at(unit.at, flat_of(track[-1].centre))
    with cues.stage.awake(unit, *unit.riders):
        dusted = 0
        for start, end in legs:
            dx, dy = end.centre[0] - start.centre[0], end.centre[1] - start.centre[1]
            for t in cues.over(_seconds(start, end) * hurry):
                _midway(unit, start, end, (t + eased(t)) / 2)
                for each in unit, *unit.riders:
                    each.hop = cues.clock() * STEPS_A_SECOND * (1.5 if flees else 1)
                    if flees and math.hypot(dx, dy) > INCH / 4:
                        each.running = round(math.degrees(math.atan2(dx, -dy))) % 360
                cues.tread(unit)
                if (beat := int(cues.clock() * 12)) != dusted:
                    dusted = beat
                    cues.show.dust(unit.point(unit.block.stands - 1 - beat % unit.block.width))
                yield
            unit.leans = {}
        unit.put(track[-1])
