import random
from itertools import product

import pytest

from game.board.hexes import HexBoard
from game.board.paths import search, trace

OPEN = HexBoard(("." * 9,) * 8)


def with_ground(**letters):
    rows = [["."] * 9 for _ in range(8)]
    for letter, places in letters.items():
        for column, row in places:
            rows[row][column] = letter
    return HexBoard(tuple(map("".join, rows)))


def test_odd_rows_lie_half_a_hex_to_the_right():
    assert set(OPEN.neighbours[2, 2]) == {(3, 2), (1, 2), (1, 1), (2, 1), (1, 3), (2, 3)}
    assert set(OPEN.neighbours[2, 3]) == {(3, 3), (1, 3), (2, 2), (3, 2), (2, 4), (3, 4)}


@pytest.mark.parametrize("start", [(0, 0), (4, 3), (8, 7)])
def test_distance_is_the_number_of_steps(start):
    steps, came_from = search([start], lambda at, spent: [(to, spent + 1) for to in OPEN.neighbours[at]])
    assert steps == {place: OPEN.distance(start, place) for place in OPEN}
    assert len(trace(came_from, (3, 5))) == steps[3, 5] + 1
    assert set(OPEN.within(start, 3)) == {place for place in OPEN if steps[place] <= 3}


def test_a_point_belongs_to_the_hex_that_it_lies_in():
    for place in OPEN:
        x, y = OPEN.centre(place)
        assert {OPEN.place_at(x + (u - x) * 0.97, y + (v - y) * 0.97) for u, v in OPEN.outline(place)} == {place}


@pytest.mark.parametrize("height", [8, 9])
def test_mirroring_keeps_every_distance(height):
    field = HexBoard(("." * 7,) * height)
    assert all(
        field.distance(a, b) == field.distance(field.opposite(a), field.opposite(b)) for a, b in product(field, field)
    )


def test_only_what_lies_between_blocks_sight():
    assert not with_ground(f=[(3, 2)]).sees((1, 2), (5, 2))
    assert with_ground(f=[(1, 2), (5, 2), (3, 1)]).sees((1, 2), (5, 2))


def test_a_line_along_an_edge_is_blocked_only_by_both_hexes():
    assert with_ground(f=[(1, 3)]).sees((2, 2), (2, 4))
    assert with_ground(f=[(2, 3)]).sees((2, 2), (2, 4))
    assert not with_ground(f=[(1, 3), (2, 3)]).sees((2, 2), (2, 4))


def test_a_hill_blocks_only_if_higher_than_both_ends():
    assert not with_ground(h=[(3, 2)]).sees((1, 2), (5, 2))
    assert with_ground(h=[(3, 2), (1, 2)]).sees((1, 2), (5, 2))
    assert not with_ground(H=[(3, 2)], h=[(1, 2), (5, 2)]).sees((1, 2), (5, 2))


def test_sight_is_symmetric():
    dice = random.Random(1)
    field = HexBoard(tuple("".join(dice.choices("....fhH#", k=9)) for _ in range(8)))
    seen = {(a, b): field.sees(a, b) for a, b in product(field, field)}
    assert all(seen[a, b] == seen[b, a] for a, b in seen)
    assert 0.2 < sum(seen.values()) / len(seen) < 0.8
