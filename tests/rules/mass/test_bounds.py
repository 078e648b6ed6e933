"""The short cuts for large bodies and wide maps give what the long way round would."""

import math
import random
from itertools import product

import pytest

from game.board.field import make_board
from game.board.paths import search
from game.rules.mass import bodies
from game.rules.mass.ground import Ground

WIDTH, HEIGHT = 26, 22


def land_of(source, letters):
    rows = tuple("".join(source.choices(letters, k=WIDTH)) for _ in range(HEIGHT))
    return Ground(make_board("square", rows), frozenset(), {}, frozenset(), ())


def block(source, side):
    x, y = source.randrange(WIDTH - side), source.randrange(HEIGHT - side)
    return tuple(product(range(x, x + side), range(y, y + side)))


@pytest.mark.parametrize("seed", range(5))
def test_a_flood_costs_what_a_search_does(seed):
    source = random.Random(seed)
    field, sheet = (land := land_of(source, ".")).field, land.sheet
    tolls = {place: source.choice((1, 1, 2, 8)) for place in field if source.random() < 0.6}
    starts = frozenset(source.sample(list(field), 3))

    def steps(place, spent):
        return [(other, spent + tolls.get(place, 1)) for other in field.neighbours[place] if other in tolls]

    dear = {toll: sheet.bits(frozenset(at for at in tolls if tolls[at] == toll)) for toll in (2, 8)}
    assert sheet.flood(sheet.bits(starts), sheet.bits(frozenset(tolls)), dear) == search(starts, steps)[0]


def test_sight_on_open_ground_is_the_boards():
    source = random.Random(1)
    land = land_of(source, "........fhH")
    for one, other in (source.sample(list(land.field), 2) for _ in range(2000)):
        assert land.sees((one, 0), (other, 0)) == land.field.sees(one, other)


def test_large_bodies_see_each_other_if_any_two_squares_do():
    source, answers = random.Random(2), set()
    for _ in range(40):
        land = land_of(source, "..fff")
        ours, theirs = ([(at, 0) for at in block(source, 7)] for _ in range(2))
        answers.add(answer := land.any_sees(ours, theirs))
        assert answer == any(land.sees(*line) for line in product(ours, theirs))
    assert answers == {True, False}


def test_the_nearest_pair_is_the_first_of_the_nearest():
    source = random.Random(3)
    for _ in range(200):
        ours, theirs = (tuple(source.sample(block(source, 5), source.randint(1, 25))) for _ in range(2))
        one, other = bodies.nearest_pair(ours, theirs)
        assert (ours[one], theirs[other]) == min(product(ours, theirs), key=lambda pair: math.dist(*pair))
