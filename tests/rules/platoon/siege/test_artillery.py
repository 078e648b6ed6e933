"""The ten artillery units, and the six tables of what they do to troops."""

import pytest

from tests.rules.platoon.siege.staging import attacker, curtain, fort, garrison, losses, rounds_pass, siege, spot
from tests.rules.platoon.staging import HIT, MISS, attackers, end_round, lost, needs, refused, unit
from tests.staging import legal, play

# AC, uhp, missile attacks, reload tokens, and the least and greatest range.
UNITS = {
    "light-ballista": (0, 1, 1, 2, 1, 20),
    "light-repeating-ballista": (0, 1, 2, 1, 1, 20),
    "medium-ballista": (1, 2, 1, 5, 1, 20),
    "heavy-ballista": (1, 3, 1, 5, 1, 30),
    "light-catapult": (0, 2, 1, 5, 8, 30),
    "medium-catapult": (1, 2, 1, 5, 10, 40),
    "heavy-catapult": (1, 3, 1, 5, 10, 40),
    "light-trebuchet": (1, 3, 1, 2, 10, 50),
    "medium-trebuchet": (1, 6, 1, 2, 10, 50),
    "heavy-trebuchet": (2, 8, 1, 2, 10, 50),
}
# As printed, less the surplus 1s (err.cells): 31 to 60 troops, 11 to 30, 5 to 10, and 1 to 4.
PRINTED = {
    ("heavy-trebuchet",): "2 4 6 8 10 12 14 16 | 1 2 3 4 5 6 8 8 | 1 1 2 3 3 4 5 5 | 1 1 1 1 1 1 2 2",
    ("medium-trebuchet",): "2 4 6 8 10 12 | 1 2 3 4 5 6 | 1 1 1 2 2 2 | 1 1 1 1 1 1",
    ("light-trebuchet", "heavy-catapult"): "2 5 7 9 12 | 1 2 4 5 6 | 1 1 1 2 2 | 1 1 1 1 1",
    ("medium-catapult",): "2 4 6 | 1 2 3 | 1 1 1 | 1 1 1",
    ("light-catapult", "heavy-ballista"): "1 3 3 | 1 1 2 | 1 1 1 | 1 1 1",
    ("medium-ballista", "light-ballista", "light-repeating-ballista"): "1 2 | 1 1 | 1 1 | 1 1",
}
ROWS = (31, 60), (11, 30), (5, 10), (1, 4)
every = pytest.mark.parametrize("type", UNITS)


def battery(type, target="heavy-infantry", forts=(), red=(), **more):
    """Red's `a` at 5,12, eleven hexes from `b`."""
    return siege(list(forts), [attacker(type, (5, 12)), *red], [unit("b", (5, 1), target)], **more)


@every
def test_each_has_the_printed_numbers(type):
    ac, uhp, shots, *_ = UNITS[type]
    battle = battery(type)
    (roll,) = (roll for roll in battle.odds("a shoot b").rolls if roll.purpose == "attack")
    assert (battle.strength("a"), roll.throw.count, roll.throw.need) == (uhp, shots, 11 + 6)
    assert battle.rules.worth(battle.world, "a") == 2 + 2 * uhp
    battle = siege([], [attacker(type)], [unit("b", (5, 5))])
    assert battle.odds("a attack b").losses["b"] == pytest.approx({0: 0.8, 1: 0.2})
    battle.play("end")
    assert needs(battle, "b attack a") == 11 + ac


@every
def test_each_has_its_least_and_greatest_range(type):
    *_, least, most = UNITS[type]
    gaps = {"near": least - 1, "least": max(2, least), "most": most, "far": most + 1}
    for name, gap in gaps.items():
        if gap:
            red, blue = [attacker(type, (5, 60))], [unit("b", (5, 60 - gap))]
            battle = siege([], red, blue, map={"size": [14, 62]})
            battle.play("gm move g 13,61")
            assert legal(battle, "a shoot b") == (name in ("least", "most")), name


@every
def test_it_starts_loaded_and_sheds_a_token_in_each_end_phase(type):
    _, _, shots, tokens, *_ = UNITS[type]
    battle = play(battery(type), *[MISS] * shots, "a shoot b")
    for _ in range(tokens - 1):
        assert "reloading" in refused(end_round(battle), "a shoot b")
    assert legal(end_round(battle), "a shoot b")


@pytest.mark.parametrize("move", ["a hustle 5,11", "a march 5,12 ne"])
def test_an_engine_that_moves_or_turns_does_not_reload(move):
    battle = end_round(play(battery("heavy-trebuchet"), MISS, "a shoot b"))
    end_round(play(battle, move))
    assert "reloading" in refused(battle, "a shoot b")
    assert legal(end_round(battle), "a shoot b")


def test_a_threatened_engine_does_not_reload():
    battle = play(battery("heavy-trebuchet"), MISS, "a shoot b", "gm move s0 5,11")
    rounds_pass(battle, 3).play("gm move s0 0,0")
    assert "2 more end phases" in refused(battle, "a shoot b")


@every
def test_it_marches_0_and_hustles_1(type):
    battle = battery(type)
    orders = "a march 5,11", "a hustle 5,11", "a hustle 5,10"
    assert [legal(battle, order) for order in orders] == [False, True, False]


def test_a_light_ballista_can_be_carried_up_a_story():
    battle = siege(blue=[garrison(1, "light-ballista")])
    assert spot(play(battle, "end", "b hustle 5,5 story 2"), "b") == (5, 5, 2)


def test_it_fires_only_after_standing():
    assert refused(play(battery("light-ballista"), "a march 5,12 ne"), "a shoot b", "form.table")


def test_a_ready_engine_that_reacts_must_reload():
    battle = siege([], [attacker("light-ballista")], [unit("b", (5, 2), "bowmen")])
    play(battle, "a ready", "end", MISS, MISS, MISS, "b shoot a")
    assert attackers(battle) == ["a", "b"]
    assert "reloading" in refused(end_round(battle), "a shoot b")


@pytest.mark.parametrize(
    ("type", "troops", "cells"),
    [
        (type, troops, [int(cell) for cell in row.split()])
        for types, table in PRINTED.items()
        for type in types
        for span, row in zip(ROWS, table.split("|"), strict=True)
        for troops in span
    ],
)
def test_each_cell_of_the_damage_tables(type, troops, cells):
    """The first column serves below 1 HD, a plus does not count, and the last column serves for any more."""
    wanted = {"1-1": cells[0], "1+1": cells[0]} | dict(enumerate(cells, 1)) | {len(cells) + 5: cells[-1]}
    numbers = {"troops": troops, "uhp": 100, "ac": 0, "melee": "1x11"}
    blue = [unit(f"b{column}", (column, 2), None, hd=hd, **numbers) for column, hd in enumerate(wanted, 1)]
    battle = siege([], [attacker(type, (6, 13))], blue, terrain={"h": [(6, 13)]})
    for entry, points in zip(blue, wanted.values(), strict=True):
        hits = {0: 0.25, points: 0.5, 2 * points: 0.25} if "repeating" in type else {0: 0.5, points: 0.5}
        assert losses(battle, f"a shoot {entry['id']}", entry["id"]) == hits, entry["hd"]


@pytest.mark.parametrize(
    ("target", "points"),
    [
        ("heavy-infantry", 1),
        ("zombies", 2),
        ("heavy-cavalry", 1),
        ("ogres", 4),
        ("wyverns", 5),
        ("hill-giants", 5),
        ("mastodons", 2),
        ("dragon-turtles", 2),
        ("heavy-trebuchet", 1),
    ],
)
def test_the_roster_falls_in_the_rows_of_its_platoon_headcount(target, points):
    assert sorted(battery("heavy-trebuchet", target).odds("a shoot b").losses["b"])[:2] == [0, points]


def test_the_row_goes_by_the_starting_headcount():
    battle = play(battery("heavy-trebuchet", "ogres"), "gm set b strength 5")
    assert lost(play(battle, HIT, 6, 6, "a shoot b"), "b") == 17 - 1


def test_a_hero_takes_one_point():
    battle = siege([], [attacker("heavy-ballista")], [unit("h", (5, 2), "captain")])
    assert lost(play(battle, HIT, 1, 1, 1, 1, 1, "a shoot h", "pass"), "h") == 5


@pytest.mark.parametrize("type", ["light-catapult", "heavy-trebuchet"])
def test_catapults_and_trebuchets_shoot_over_units_at_minus_2(type):
    line = [unit(f"c{column}", (column, 9)) for column in (4, 5)]
    assert needs(battery(type, red=line), "a shoot b") == 19
    assert "line of sight" in refused(battery("heavy-ballista", red=line), "a shoot b")


def test_they_lob_over_anything_else_at_minus_4_instead_if_a_friend_sees_the_target():
    wall = curtain()
    line = [unit(f"c{column}", (column, 9)) for column in (4, 5)]
    battle = battery("heavy-trebuchet", "bowmen", wall, line)
    assert "line of sight" in refused(battle, "a shoot b")
    battle.play("gm move r0 9,3")
    assert needs(battle, "a shoot b") == 11 + 2 + 4
    battle = play(battery("heavy-ballista", "bowmen", wall), "gm move r0 9,3")
    assert "line of sight" in refused(battle, "a shoot b")


def test_an_engine_on_a_roof_shoots_in_any_direction():
    battle = siege([fort("square-tower-40")], blue=[garrison(4, "heavy-ballista", facing="n")])
    assert needs(play(battle, "end"), "b shoot a") == 17
