from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.errors import BadInput
from tests.staging import fight, unit

ARMY = [unit("Old Guard", (2, 2), 9, "Druid's Will", "Blot out the Sun"), unit("b-1", (8, 8))]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("OLD  guard Move 4, 3  # go", "Old-Guard move 4,3"),
        ("old-guard move (4,3)", "Old-Guard move 4,3"),
        ("old guard use Druid’s Will 3,2 4,2 3,1", "Old-Guard use druids-will 3,2 4,2 3,1"),
        ("old\u00a0guard use blot out the sun B", "Old-Guard use blot-out-the-sun b"),
        ("\u200bb\u20111 move \u22121,2", "b-1 move -1,2"),
        ("GM set b Strength 5", "gm set b strength 5"),
    ],
)
def test_orders_are_read_as_people_type_them(written, meant):
    assert str(fight(ARMY).read(written)) == meant


def test_a_count_is_not_taken_for_part_of_a_name():
    order = fight(ARMY).read("old-guard attack b 1")
    assert (order.target, order.number) == ("b", 1)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("b atack b", 'no order "atack"; did you mean "attack"'),
        ("old-gaurd move 1,1", 'no piece "old-gaurd"; did you mean "Old Guard"'),
        ("b attack zz", 'no piece "zz"'),
        ("b move", 'expected a place; write it like "a move 4,3"'),
        ("b move 4 3", "expected a place"),
        ("b hold now", '"now" is left over'),
        ("b use druid-will 1,1", 'did you mean "druids-will"'),
        ("ned", 'did you mean "end"'),
    ],
)
def test_a_bad_order_names_the_cause(written, message):
    with pytest.raises(BadInput, match=message):
        fight(ARMY).read(written)


WORDS = "b old guard b-1 move attack use breach place gm set strength remove hold counter pass end 3,2 -1,99 0 7"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=6), max_size=7))
def test_no_line_gives_anything_but_a_step_or_a_message(words):
    battle = fight(ARMY)
    with suppress(BadInput):
        battle.play(" ".join(words))
    assert len(battle.steps) in (1, 2)
