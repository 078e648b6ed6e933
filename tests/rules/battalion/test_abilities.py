"""The abilities that no ruling of their own covers."""

import pytest

from game.engine.errors import Refused
from game.files.rosters import catalogue
from game.rules import rulebook
from tests.staging import end_round, fight, piece, unit, wall

FAR = [unit("b", (12, 12))]
COSTS = {
    1: "breach-expert counterattack-expert careful-counterattacker way-of-the-shadows defender champion technician "
    "arcane-master recruiter clerics-might mobile",
    2: "expert-of-the-terrain commanding-presence fortifier druids-will",
    3: "might-of-the-master-cleric master-recruiter meteor blot-out-the-sun",
}


def test_all_nineteen_cost_what_the_text_says():
    listed = {name: entry["cost"] for name, entry in catalogue(rulebook("battalion"), "ability").items()}
    assert listed == {name: cost for cost, names in COSTS.items() for name in names.split()}
    assert len(listed) == 19


def test_breach_expert_helps_breaches_alone_and_for_one_activation():
    battle = fight([unit("a", (2, 2), 3, "Breach Expert")], structure=[wall((2, 1))])
    battle.play("a use breach-expert")
    assert battle.odds("a breach w").mean("w") == pytest.approx(0.51)
    assert battle.odds("a attack b").rolls[0].throw.count == 1
    end_round(battle)
    assert battle.odds("a breach w").mean("w") == pytest.approx(0.3)


def test_counterattack_expert_has_advantage_only_on_counters():
    battle = fight([unit("a", (2, 2), 3, "Counterattack Expert")], [unit("b", (3, 2), 3, "Counterattack Expert")], [5])
    battle.play("a attack b")
    assert battle.odds("b counter").losses["a"] == pytest.approx({0: 0.55**2, 1: 1 - 0.55**2})


def test_commanding_presence_does_not_help_a_counter():
    battle = fight([unit("a", (2, 2), 3, "Commanding Presence")], [unit("b", (3, 2), 3)], [5])
    battle.play("a use commanding-presence", "end", "b attack a")
    assert battle.odds("a counter").mean("b") == pytest.approx(0.45)


def test_careful_counterattacker_loses_nothing_even_on_a_1():
    battle = fight([unit("a", (2, 2), 3)], [unit("b", (3, 2), 6, "Careful Counterattacker")], [5, 1, 5])
    battle.play("a attack b", "b counter", "b counter")
    assert piece(battle, "b")["pending"] == 0


def test_careful_counterattacker_still_fumbles_its_own_attacks():
    assert fight([unit("a", (2, 2), 3, "Careful Counterattacker")]).odds("a attack b").mean("a") == pytest.approx(0.05)


def test_expert_of_the_terrain_ignores_difficult_ground_but_not_water():
    battle = fight(
        [unit("a", (2, 2), 3, "Expert of the Terrain")], FAR, terrain={"f": [(2, 2), (3, 2), (4, 2)], "~": [(1, 2)]}
    )
    with pytest.raises(Refused):
        battle.play("a move 1,2")
    battle.play("a move 5,2")


def test_mobile_moves_five():
    battle = fight([unit("a", (2, 2), 3, "Mobile")], FAR)
    with pytest.raises(Refused):
        battle.play("a move 8,2")
    battle.play("a move 7,2")


def test_technician_helps_a_breach():
    battle = fight([unit("a", (2, 2), 3, "Technician")], FAR, structure=[wall((3, 2))])
    assert battle.odds("a breach w").mean("w") == pytest.approx(0.35)


@pytest.mark.parametrize(
    ("ability", "after"),
    [("recruiter", 4), ("master-recruiter", 5), ("clerics-might", 4), ("might-of-the-master-cleric", 5)],
)
def test_recruiters_and_clerics(ability, after):
    battle = fight([unit("a", (2, 2), 6, ability, strength=3)], FAR)
    battle.play(f"a use {ability}")
    assert battle.strength("a") == 3
    end_round(battle)
    assert battle.strength("a") == after


def test_an_ability_needs_a_leader_who_has_it():
    with pytest.raises(Refused, match="no leader with"):
        fight(blue=[unit("b", (9, 9), 3, "Recruiter")]).play("a use recruiter")
