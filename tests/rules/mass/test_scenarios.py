"""Deployment, arrivals, the game master, limits and bad scenarios."""

import pytest

from tests.rules.mass.staging import (
    SPEAR,
    alone,
    at,
    end_round,
    fight,
    guards,
    illegal,
    power,
    ready,
    refused,
    round_of,
    squares,
    status,
    unique,
)
from tests.staging import piece, play, wall

ZONE = {"zone": [[2, 10], [7, 13]]}


def test_every_square_must_be_deployed_in_the_zone_and_clear_of_others():
    battle = fight([guards(at=None, troops=100), guards("c", None, 100)], red_side=ZONE)
    refused(battle, "a place 7,10", "deployment")
    refused(play(battle, "a place 4,11"), "c place 3,10", "deployment")
    assert round_of(play(battle, "c place 2,10")) == 1


def test_end_deploys_large_units_with_their_uniques():
    red = [guards(at=None, troops=1000), guards("c", None, 1000), unique(at=None, attached="c")]
    battle = play(fight(red, red_side={"zone": [[0, 10], [13, 13]]}), "end")
    assert len({*squares(battle), *squares(battle, "c")}) == 18
    assert at(battle, "h") == at(battle, "c")


def test_a_unit_deployed_in_forest_starts_hidden():
    battle = fight([guards(at=None, hidden=True)], red_side=ZONE, terrain={"f": [(3, 11)]})
    assert (status(play(battle, "a place 3,11"), "a"), status(battle, "b")) == ({"hidden"}, {"surprised"})


def test_an_arrival_comes_on_whole_at_the_nearest_room_and_takes_its_turn():
    battle = alone(guards(), guards("c", (5, 6), 100, arrives=2, dex=20), unique(at=None, attached="c"))
    refused(battle, "c hold")
    end_round(battle)
    assert (len(squares(battle, "c")), ready(battle)[0], at(battle, "h")) == (4, "c", at(battle, "c"))
    assert (5, 6) not in squares(battle, "c")


def test_the_game_master_moves_a_whole_unit_to_where_it_fits():
    battle = fight([guards(troops=100)])
    refused(battle, "gm move a 4,4", "gm")
    refused(battle, "gm move a 13,4", "gm")
    assert squares(play(battle, "gm move a 0,0")) == [(0, 0), (1, 0), (0, 1), (1, 1)]


def test_a_unit_that_the_game_master_makes_larger_is_given_room():
    battle = alone(guards(troops=100, strength=20), guards("c", (6, 6)), guards("d", None, 100, strength=20, arrives=2))
    end_round(play(battle, "gm set a strength 100", "gm set d strength 100"))
    assert len({*squares(battle), *squares(battle, "c"), *squares(battle, "d")}) == 9


def test_the_game_master_can_down_a_unique_and_raise_him():
    battle = play(alone(guards(), unique(at=(0, 13))), "gm set h strength 0")
    assert status(battle, "h") == {"down"}
    assert (status(play(battle, "gm set h strength 9"), "h"), ready(battle)) == (set(), ["a", "h"])


def test_removing_the_unit_in_hand_ends_its_turn_and_frees_its_unique():
    battle = play(fight([guards(), unique(at=None, attached="a")]), "a dodge", "gm remove a")
    assert (ready(battle), piece(battle, "h")["attached"]) == (["h"], None)


@pytest.mark.parametrize(
    ("unit", "cause"),
    [
        (guards(troops=50_001), "50"),
        (guards(troops=0), "troops"),
        (guards(troops=None), "troops"),
        (guards(unique=True), "unique"),
        (guards(ac=None), "ac"),
        (guards(hp=0), "hp"),
        (guards(strength=21), "strength"),
        (guards(formation="wedge"), "wedge"),
        (guards(facing="ne"), "facing"),
        (guards(size="colossal"), "colossal"),
        (guards(altitude=1), "fly"),
        (guards(resist=["fier"]), "fire"),
        (guards(multiattack=["spaer"]), "spear"),
        (guards(attacks=[SPEAR | {"damage": "lots"}]), "lots"),
        (guards(attacks=[SPEAR | {"damage": "101d6"}]), "100"),
        (guards(areas=[power(condition="charmed")]), "charmed"),
        (guards(attached="b"), "unique"),
        (unique("a", attached="b"), "attached"),
        (guards(at=(13, 6), troops=50), "off the map"),
        (guards(at=(0, 0), troops=50_000, size="gargantuan"), "off the map"),
        (guards(at=None, troops=50_000), "zone"),
        (guards(at=(2, 2), troops=50), "impassable"),
        (guards(at=(8, 2), troops=50), "wall"),
        (guards(at=(4, 4), troops=100), "held"),
    ],
)
def test_a_bad_unit_is_refused_by_name_and_cause(unit, cause):
    message = illegal([unit], terrain={"~": [(3, 2)]}, structure=[wall((9, 2))])
    assert 'unit "a"' in message
    assert cause in message


@pytest.mark.parametrize("rule", ["density", "miss_damage"])
def test_a_bad_house_rule_is_refused_by_name(rule):
    assert rule in illegal(rules={rule: "thick"})
