"""How `captain` handles the platoon rulebook's troops and spells."""

import pytest

from game.ai.levels import play_on
from tests.rules.platoon.staging import at, casting, fight, general, lost, status, unit
from tests.staging import piece

RIVER = [(column, 4) for column in range(14)]


def phase(battle):
    """Red's orders, until blue is needed."""
    start = len(battle.steps)
    play_on(battle, {"red": "captain"})
    return [str(step.order) for step in battle.steps[start:]]


def test_spears_stand_ready_for_horse_that_can_charge_them():
    battle = fight([general("g", None, attached="a"), unit("a", (5, 12))], [unit("b", (5, 0), "heavy-cavalry")])
    assert "a ready" in phase(battle)


def test_it_goes_for_the_back_of_an_enemy_that_is_held_in_front():
    battle = fight([unit("a", (5, 6)), unit("c", (9, 3), "heavy-cavalry", facing="sw")], [unit("b", (5, 5), "zombies")])
    phase(battle)
    assert at(battle, "c") in ((5, 4), (6, 4), (6, 5), (4, 5))


def test_skirmishers_give_ground_rather_than_blood():
    battle = fight([unit("a", (5, 6), "light-infantry"), general("g", (0, 13))], first="blue", dice=[20, 20])
    battle.play("b attack a")
    assert phase(battle)[0].startswith("a withdraw")


def test_a_general_on_his_own_joins_a_unit():
    battle = fight([general("g", (8, 9)), unit("a", (5, 9))], [unit("b", (13, 0))])
    phase(battle)
    assert piece(battle, "g")["attached"] == "a"


def test_irregulars_that_march_up_to_a_lone_hero_attack_him():
    battle = fight([unit("a", (5, 8), "orc-infantry")], [general("k", (5, 5)), unit("b", (13, 0))])
    battle.play("a march 5,6 n")
    assert phase(battle)[0] == "a attack k"


@pytest.mark.parametrize(
    ("spell", "scene"),
    [
        ("fireball", {}),
        ("earths-teeth", {}),
        ("cone-of-cold", {}),
        ("fly", {}),
        ("panic", {}),
        ("wall-of-corpses", {"blue": [unit("b", (5, 0), "ogres")]}),
        ("control-plants", {"terrain": {"f": [(5, 4)]}, "blue": [unit("b", (5, 4), "ogres")]}),
        ("lower-water", {"terrain": {"~": RIVER}, "blue": [unit("b", (5, 1))]}),
    ],
)
def test_it_finds_a_use_for_a_spell(spell, scene):
    battle = casting(spell, **{"blue": [unit("b", (5, 4), "ogres")]} | scene, red=[unit("a", (13, 13))])
    assert phase(battle)[0].startswith(f"g cast {spell}")


def test_it_disintegrates_a_wall_that_the_enemy_has_raised():
    mage = general("k", (5, 2), "wizard", spells=["wall-of-force"])
    battle = casting("disintegrate", [mage, unit("b", (13, 0))], [unit("a", (6, 8))], first="blue")
    battle.play("k cast wall-of-force 5,4", "end")
    assert phase(battle)[0].startswith("g cast disintegrate")


def test_it_keeps_a_spell_that_would_rout_its_own_line():
    battle = casting("panic", [unit("b", (5, 1))], [unit("a", (4, 7)), unit("c", (6, 7))])
    assert not any("cast" in order for order in phase(battle))
    assert (lost(battle, "a"), "fleeing" in status(battle, "a")) == (0, False)
