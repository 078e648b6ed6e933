"""The open table's geometry against shapely. SOAK sets how many cases."""

import math
import os
import random
from itertools import pairwise

import pytest
import shapely
from shapely import affinity

from game.board import rects
from game.board.blocks import Block, blocks, cell_block, swing
from game.board.field import board
from game.board.rects import SKIN
from game.board.spaces import Space
from game.engine.errors import Refused
from game.engine.orders import Order
from game.rules.miniatures.ground import Surroundings
from game.rules.miniatures.movement import flight, track_of
from game.rules.miniatures.placing import set_down
from tests.rules.miniatures.staging import GUARD, fight, guards
from tests.staging import overlaps

seeds = pytest.mark.parametrize("seed", range(int(os.environ.get("SOAK", "2"))))
GRAZE = 3  # how deep a corner may cut between two of the tries of a turn, in hundredths of an inch


def any_block(source, heading=None):
    heading = source.randrange(360) if heading is None else heading % 360
    return Block(source.randrange(600), source.randrange(600), heading, source.randint(1, 5), source.randint(1, 12))


def pairs(seed, count=150):
    """Half lie anyhow. The rest are square to each other or a degree off, and touch or all but touch."""
    source = random.Random(seed)
    for _ in range(count):
        first = any_block(source, source.choice([None, 0, 90]))
        second = any_block(source, first.heading + source.choice([0, 90, 180, 1, -1, 179]))
        out = first.hull.along + second.hull.along + source.choice([-2, -1, 0, 0, 1, 2])
        aside = source.choice([0, 100, first.hull.across + second.hull.across])
        yield source, first, source.choice([any_block(source), second.centred(first.hull.point(aside, -out))])


def shape(rect):
    return shapely.Polygon(rect.corners)


def base(block):
    """From its stands alone."""
    stands = (
        shapely.box(n % block.files, n // block.files, n % block.files + 1, n // block.files + 1)
        for n in range(block.stands)
    )
    flat = affinity.scale(
        affinity.translate(shapely.union_all(list(stands)), -block.files / 2), 100, 100, origin=(0, 0)
    )
    return affinity.translate(affinity.rotate(flat, block.heading, origin=(0, 0)), block.x, block.y)


def shrunk(polygon, by):
    return polygon.buffer(-by, join_style="mitre")


def swept(polygon, dx, dy):
    return shapely.union(polygon, affinity.translate(polygon, dx, dy)).convex_hull


@seeds
def test_distances_agree(seed):
    for source, first, second in pairs(seed):
        gap, point = base(first).distance(base(second)), (source.uniform(-200, 800), source.uniform(-200, 800))
        assert first.gap(second) == pytest.approx(gap, abs=1e-4)
        assert first.gap_to(point) == pytest.approx(base(first).distance(shapely.Point(point)), abs=1e-4)
        assert first.is_within(second, 100) == (gap <= 100 + SKIN)


@seeds
def test_overlaps_agree_and_touching_is_not_overlapping(seed):
    for _, first, second in pairs(seed):
        a, b = first.hull, second.hull
        for found in rects.separation(a, b) < -SKIN, rects.sweep(a, 0, 0, b), rects.meets(a.corners, b):
            assert (
                shape(a).intersection(shape(b)).area > 0.1 if found else not shrunk(shape(a), 0.8).intersects(shape(b))
            )


@seeds
def test_a_slide_stops_where_it_first_meets_a_base(seed):
    for source, first, second in pairs(seed):
        a, b, length = first.hull, second.hull, source.uniform(-700, 700)
        dx, dy = source.choice([(a.ux * length, a.uy * length), (source.uniform(-700, 700), length)])
        enters, _ = span = rects.sweep(a, dx, dy, b) or (1, 1)
        assert not enters or not swept(shrunk(shape(a), 0.8), dx * enters, dy * enters).intersects(shape(b))
        if enters < 1:
            share = sum(span) / 2
            assert affinity.translate(shape(a), dx * share, dy * share).intersects(shape(b))


@seeds
def test_a_turn_keeps_the_centre(seed):
    for source, block, _ in pairs(seed, 60):
        heading = source.randrange(360)
        turned = affinity.rotate(base(block), swing(block.heading, heading), origin=block.centre)
        assert base(block.turned(heading)).hausdorff_distance(turned) < SKIN


@seeds
def test_the_space_misses_nothing_as_its_blocks_change(seed):
    space, held = Space(), {}
    for number, (source, first, second) in enumerate(pairs(seed, 60)):
        held = held | {f"{number % 5}": first, f"{number % 7 + 5}": second}
        start, end = ((source.uniform(-300, 900), source.uniform(-300, 900)) for _ in range(2))
        near = {key for key in held if shape(held[key].hull).distance(shapely.Point(start)) < 100}
        assert near <= set(space.holding(held).near(start, 100))
        line = shapely.LineString([start, end])
        assert space.across(start, end) == sorted(key for key in held if shape(held[key].hull).intersects(line))


def crowded(source):
    """Quick units that touch each other, among ponds."""
    quick, ponds = (
        GUARD.replace("MV 30", "MV 1000"),
        [(source.randrange(14), source.choice([4, 5, 9, 10])) for _ in range(9)],
    )
    red = [guards(f"a{n}", (8 + 3 * n, 14), source.randint(1, 8), files=3, stats=quick) for n in range(5)]
    return fight(red, [guards("b", (14, 14))], terrain={"~": ponds})


def poses(start, order):
    """Along a move's slide, and then round its turn."""
    slid = start.placed(order.point)
    angle = 0 if order.number is None else swing(start.heading, order.number % 360)
    yield from (swept(shape(part), slid.x - start.x, slid.y - start.y) for part in start.rects)
    outline = base(slid)
    yield from (
        affinity.rotate(outline, math.copysign(turn, angle), origin=slid.centre) for turn in range(0, abs(angle) + 1, 2)
    )


@seeds
def test_no_legal_move_passes_through_anything_and_no_clear_one_is_refused(seed):
    source, made = random.Random(seed), 0
    battle = crowded(source)
    table = shapely.box(-999, -999, 3799, 3799).difference(shapely.box(0, 0, 2800, 2800))
    ground = [table, *(base(cell_block(place)) for place in board(battle.world).impassable)]
    for _ in range(12):
        piece = f"a{source.randrange(5)}"
        solid = shapely.union_all([*ground, *(base(each) for id, each in blocks(battle.world).items() if id != piece)])
        core, margin = shrunk(solid, GRAZE), solid.buffer(GRAZE + 8)
        for _ in range(8):
            start, (dx, dy) = blocks(battle.world)[piece], (source.randint(-300, 300) for _ in range(2))
            share = source.choice([1, Surroundings(battle.world, piece, start.centre, 900).stop(start, dx, dy)[0]])
            turn = source.choice([None, start.heading + source.choice([-1, 1]), source.randrange(360)])
            order = Order("move", piece, point=start.slid(dx * share, dy * share).at, number=turn)
            try:
                battle.rules.check(battle.world, order)
            except Refused as refusal:
                assert refusal.rule != "table" or any(pose.intersects(margin) for pose in poses(start, order))
                continue
            assert not any(pose.intersects(core) for pose in poses(start, order))
            battle.world, made = battle.world.fork(), made + 1
            set_down(battle.world, piece, track_of(battle.world, order)[-1])
        assert not overlaps(battle.world)
    assert made > 10


@seeds
def test_no_flight_passes_through_anything(seed):
    world = crowded(random.Random(seed)).world
    ponds = [base(cell_block(place)) for place in board(world).impassable]
    for piece in blocks(world):
        solid = shapely.union_all([*ponds, *(base(each) for id, each in blocks(world).items() if id != piece)])
        for start, end in pairwise(flight(world, piece)):
            assert not any(pose.intersects(shrunk(solid, 1.5)) for pose in poses(start, Order("move", point=end.at)))
