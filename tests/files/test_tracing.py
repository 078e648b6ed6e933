from itertools import product

import pytest

from game.board.field import make_board
from game.files.drafting import tracing


@pytest.mark.parametrize("grid", ["hex", "square"])
def test_a_line_between_two_places_stays_on_the_map(grid):
    field = make_board(grid, ("....",) * 7)
    for start, end, tight in product(field, field, (False, True)):
        assert all(place in field for place in tracing.line(field, start, end, tight))
