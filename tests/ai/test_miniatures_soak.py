"""Generated battles between captains on the open table. `SOAK=200` sets how many.

Each must end, with no overlap after either side's go, and with no unit stuck. A unit is stuck if for three turns
running it is steady, out of melee and off the ground to be held, makes no attack and ends within an inch of where it
began, though shapely finds a way for it, as it is drawn up, to come within an inch of an enemy.
"""

import math
import os

import pytest
import shapely

from game.ai.captain import Captain
from game.ai.player import Situation
from game.board.blocks import CELL, blocks, cell_block
from game.board.field import board
from game.engine.standing import ground_to_hold
from game.engine.state import INCH, hostile, is_hero, round_of
from game.rules import rulebook
from game.rules.miniatures import contact, turns
from game.rules.miniatures.clash.state import is_on
from game.rules.miniatures.components import is_routed, nerve
from game.study.skirmish import skirmish
from tests.staging import overlaps, record

SOAK = int(os.environ.get("SOAK", "0"))
SIZES = 4, 8, 12, 6, 20, 3, 10, 5, 16, 30
TURNS = 3


def has_a_way(world, piece):
    """Whether the places where its centre could be join it to an enemy, with a tenth of an inch to spare."""
    field, standing = board(world), blocks(world)
    x, y = standing[piece].centre
    own = [(a - x, b - y) for a, b in standing[piece].hull.corners]

    def swollen(rect):
        return shapely.MultiPoint([(a + dx, b + dy) for a, b in rect.corners for dx, dy in own]).convex_hull

    solids = [rect for other, block in standing.items() if other != piece for rect in block.rects]
    solids += [cell_block(place).hull for place in field.impassable]
    wide, tall = max(own)[0], max(b for _, b in own)
    table = shapely.box(wide, tall, field.width * CELL - wide, field.height * CELL - tall)
    free = (table - shapely.union_all([swollen(rect) for rect in solids])).buffer(-INCH / 10)
    parts = [part for part in shapely.get_parts(free) if part.distance(shapely.Point(x, y)) < INCH / 4]
    foes = [block for foe, block in standing.items() if hostile(world, piece, foe) and not is_routed(world, foe)]
    return any(part.distance(swollen(foe.hull)) < INCH for part in parts for foe in foes)


def idlers(world, fought):
    busy = {*fought, *turns.standing_on(world, ground_to_hold(world))}
    return {
        piece: (block.centre, world)
        for piece, block in blocks(world).items()
        if not (piece in busy or is_hero(world, piece) or nerve(world, piece).failures or contact.engaged(world, piece))
    }


def stuck(history):
    """The first entry is where the turns began."""
    last = history[-TURNS - 1 :]
    always = [piece for piece in last[0] if len(last) > TURNS and all(piece in turn for turn in last)]
    still = [piece for piece in always if all(math.dist(turn[piece][0], last[0][piece][0]) < INCH for turn in last)]
    return [piece for piece in still if all(has_a_way(turn[piece][1], piece) for turn in last)]


@pytest.mark.parametrize("seed", range(SOAK or 3))
def test_a_generated_battle_ends_with_no_overlap_and_nobody_stuck(seed):
    written = skirmish(rulebook("miniatures"), SIZES[seed % len(SIZES)], seed=seed, mirror=seed % 3 == 0)
    battle, history, fought = record(written, seed=seed).battle, [], set()
    while battle.winner is None:
        turn, order = round_of(battle.world), Captain().decide(Situation.of(battle))
        battle.play(order)
        assert len(battle.steps) < 20_000
        fought |= {order.piece} if order.verb in ("attack", "shoot") else set()
        if order.verb == "end" and not is_on(battle.world):
            assert not overlaps(battle.world)
        if round_of(battle.world) != turn and not is_on(battle.world):
            history.append(idlers(battle.world, fought))
            fought = set()
            assert not stuck(history), f"turn {turn}"
