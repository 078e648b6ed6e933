"""The rulings `size`, `spread` and `formation`, and the house rule `density`."""

import pytest

from tests.rules.mass.staging import MISS, alone, at, fight, guards, orcs, refused, squares, unique
from tests.staging import piece, play


def count(troops, rules=None, **more):
    field = {"map": {"size": [60, 60]}, "rules": rules}
    return len(squares(fight([guards(troops=troops, **more)], [orcs(at=(0, 0))], **field)))


def crowd(battle, id):
    return list(battle.rules.look(battle.world, id).crowd)


@pytest.mark.parametrize(
    ("troops", "wanted"),
    [
        (1, 1),
        (25, 1),
        (26, 2),
        (50, 2),
        (51, 3),
        (99, 3),
        (100, 4),
        (279, 4),
        (280, 5),
        (999, 8),
        (1000, 9),
        (1333, 9),
        (1334, 10),
        (9999, 35),
        (10_000, 36),
        (50_000, 156),
    ],
)
def test_squares_follow_the_table_and_the_straight_lines_between_its_rows(troops, wanted):
    assert count(troops) == wanted


@pytest.mark.parametrize(
    ("size", "troops", "wanted"),
    [
        ("small", 26, 2),
        ("large", 6, 1),
        ("large", 7, 2),
        ("large", 25, 4),
        ("huge", 3, 2),
        ("gargantuan", 4, 3),
        ("tiny", 100, 1),
        ("tiny", 101, 2),
        ("gargantuan", 1, 1),
    ],
)
def test_size_counts_for_space(size, troops, wanted):
    assert count(troops, size=size) == wanted


@pytest.mark.parametrize(("troops", "wanted"), [(1, 1), (37, 1), (38, 2), (62, 2), (63, 3), (1000, 40)])
def test_at_25_per_square_a_last_square_counts_when_half_full(troops, wanted):
    assert count(troops, {"density": "25-per-square"}) == wanted


def test_a_unique_fills_one_square_whatever_his_size():
    assert squares(alone(unique("a", size="gargantuan", hp=500))) == [(5, 6)]


@pytest.mark.parametrize(
    ("formation", "facing", "wanted"),
    [
        ("line", "n", [(5, 6), (6, 6), (7, 6)]),
        ("line", "e", [(5, 6), (5, 7), (5, 8)]),
        ("line", "s", [(5, 6), (4, 6), (3, 6)]),
        ("line", "w", [(5, 6), (5, 5), (5, 4)]),
        ("column", "n", [(5, 6), (5, 7), (5, 8)]),
        ("column", "e", [(5, 6), (4, 6), (3, 6)]),
        ("box", "n", [(5, 6), (6, 6), (5, 7)]),
        ("box", "s", [(5, 6), (4, 6), (5, 5)]),
    ],
)
def test_at_is_the_front_left_square_as_the_unit_sees_it(formation, facing, wanted):
    assert squares(alone(guards(troops=75, formation=formation, facing=facing))) == wanted


def test_ten_thousand_stand_six_by_six():
    assert set(squares(alone(guards(troops=10_000)))) == {(x, y) for x in range(5, 11) for y in range(6, 12)}


def test_the_remainder_goes_to_the_front_rank_from_its_left():
    assert crowd(alone(guards(troops=103)), "a") == [26, 26, 26, 25]


def test_after_casualties_a_unit_spreads_again_and_gives_up_its_rear_and_then_its_right():
    battle = play(fight(blue=[orcs(troops=100)]), "a attack b", MISS)
    assert (squares(battle, "b"), crowd(battle, "b")) == ([(5, 5), (4, 5), (5, 4)], [32, 31, 31])
    battle.play("gm set b strength 50")
    assert squares(battle, "b") == [(5, 5), (4, 5)]
    battle.play("gm set b strength 25")
    assert squares(battle, "b") == [(5, 5)]


def test_a_unit_that_starts_with_losses_fills_only_the_squares_that_it_needs():
    assert len(squares(alone(guards(troops=1000, strength=50)))) == 2


def test_forming_takes_the_move_and_leaves_the_action():
    battle = play(fight([guards(troops=75, speed=60)]), "a form line e")
    assert squares(battle) == [(5, 6), (5, 7), (5, 8)]
    assert (piece(battle, "a")["formation"], piece(battle, "a")["facing"]) == ("line", "e")
    refused(battle, "a move 6,6", "move")
    battle.play("a attack b")


def test_a_unit_that_has_moved_cannot_form_unless_it_dashes():
    battle = play(alone(guards(troops=75, speed=60)), "a move 5,5")
    refused(battle, "a form line", "formation")
    assert len({y for _, y in squares(play(battle, "a dash", "a form line"))}) == 1


def test_a_change_of_facing_alone_takes_the_move():
    battle = play(alone(guards()), "a form box e")
    refused(battle, "a move 6,6", "move")


def test_forming_can_pivot_on_another_of_the_units_squares():
    battle = alone(guards(troops=75, formation="line", speed=60))
    refused(battle, "a form line e 5,7", "formation")
    assert squares(play(battle, "a form line e 7,6")) == [(7, 6), (7, 7), (7, 8)]


def test_a_line_cannot_outrun_its_move_by_forming_end_over_end():
    battle = alone(guards(at=(0, 6), troops=100, formation="line"))
    assert "more than a move" in refused(battle, "a form line n 3,6", "formation")
    assert at(play(battle, "a dash", "a form line n 1,6", "a move 2,6")) == (2, 6)


def test_forming_needs_free_squares():
    refused(alone(guards(troops=75), guards("c", (7, 6))), "a form line n", "formation")
    refused(alone(guards(troops=75), terrain={"~": [(7, 6)]}), "a form line n", "formation")
    assert "off the map" in refused(alone(guards(at=(12, 6), troops=75)), "a form line n", "formation")


def test_a_column_follows_its_head_over_a_bridge_that_a_box_cannot_cross():
    river = {"~": [(x, 5) for x in range(14) if x != 6], "+": [(6, 5)]}
    battle = play(alone(guards(troops=75, formation="column"), terrain=river), "a dash 6,4")
    assert squares(battle) == [(6, 4), (6, 5), (5, 6)]
    battle = alone(guards(at=(6, 6), troops=75), terrain=river)
    refused(battle, "a dash 6,4", "move")
    assert at(battle) == (6, 6)
