"""The rulings `area` and `conditions`, with recharge and uses."""

import pytest

from tests.rules.mass.staging import (
    HIT,
    archers,
    attackers,
    edge,
    end_round,
    fight,
    guards,
    losses,
    lost,
    orcs,
    power,
    ready,
    refused,
    round_of,
    status,
    unique,
)
from tests.staging import legal, piece, play


def casting(blue=None, red=(), terrain=None, **area):
    """Red's `h` stands at 5,9."""
    return fight([unique(at=(5, 9), areas=[power(**area)]), *red], blue, terrain=terrain)


def covers(battle, order):
    return set(battle.rules.covers(battle.world, battle.read(order)))


def suffering(condition, blue=None, red=None):
    """`b` has the condition, and it is the turn of `a`."""
    battle = casting(blue, red or [guards(hp=1000)], condition=condition, damage=None, save="wis")
    return play(battle, "h use blast 5,5", "h hold")


def test_everyone_in_a_square_takes_the_average_or_what_a_save_leaves():
    assert losses(casting(), "h use blast 5,5") == {12: 1}
    assert losses(casting([orcs(dex=12)]), "h use blast 5,5") == {5: 1}
    assert losses(casting([orcs(saves={"dex": 1})], half=False), "h use blast 5,5") == {0: 1}
    assert losses(casting([orcs(resist=["fire"])]), "h use blast 5,5") == {5: 1}


@pytest.mark.parametrize(("letter", "save", "slain"), [("h", "dex", 5), ("f", "dex", 5), ("h", "con", 12)])
def test_cover_adds_2_to_dexterity_saves(letter, save, slain):
    assert losses(casting(terrain={letter: [(5, 5)]}, save=save, dc=13), "h use blast 5,5") == {slain: 1}


def test_a_unique_rolls_his_own_save_and_troops_have_11_even_when_dodging():
    assert losses(casting([unique("b", (5, 5))]), "h use blast 5,5") == {3: 0.45, 7: 0.55}
    battle = fight([guards(hp=7)], [unique("b", (5, 3), areas=[power()])])
    assert losses(play(battle, "a dodge"), "b use blast 5,6", "a") == {20: 1}


def test_an_area_covers_the_squares_that_it_covers_by_half_and_at_least_one():
    assert covers(casting(size=5), "h use blast 5,5") == covers(casting(size=20), "h use blast 5,5") == {(5, 5)}
    assert len(covers(casting(size=40), "h use blast 5,5")) == 5
    assert covers(casting(shape="cone", size=15, range=0), "h use blast 5,8") == {(5, 8)}
    assert covers(casting(shape="cone", size=60, range=0), "h use blast 5,7") == {(5, 8), (5, 7)}
    assert covers(casting(shape="cone", size=90, range=0), "h use blast 5,6") == {
        (5, 8),
        (5, 7),
        (4, 6),
        (5, 6),
        (6, 6),
    }
    assert covers(casting(shape="line", size=120, range=0), "h use blast 5,5") == {(5, 5)}


def test_an_area_strikes_only_the_covered_squares_of_a_unit():
    assert losses(casting([orcs(troops=100, hp=1)]), "h use blast 5,5") == {25: 1}


def test_an_area_catches_friends_but_spares_its_user():
    battle = casting([orcs(at=(5, 8))], [guards(at=(6, 9))], size=40, range=0)
    assert set(battle.odds("h use blast").losses) == {"a", "b"}


def test_an_area_lies_at_the_height_of_what_it_is_aimed_at():
    battle = casting([orcs(), orcs("c", fly=30, altitude=2)])
    assert [set(battle.odds(f"h use blast {aim}").losses) for aim in ("5,5", "c")] == [{"b"}, {"c"}]


def test_an_area_needs_range_and_sight():
    refused(casting(range=119), "h use blast 5,5", "area")
    refused(casting(terrain={"B": [(5, 7)]}), "h use blast 5,5", "area")
    refused(casting(), "h use blast 50,5", "area")


def test_a_spell_for_one_creature_kills_one_at_most():
    assert losses(casting([orcs(hp=1)], shape="target", size=0), "h use blast b") == {1: 1}


def test_uses_run_out():
    battle = play(casting([orcs(hp=100)], uses=2), "h use blast 5,5", "b hold", "h use blast 5,5", "b hold", 20)
    refused(battle, "h use blast 5,5", "actions")


@pytest.mark.parametrize(("face", "back"), [(4, False), (5, True)])
def test_a_recharge_is_rolled_at_the_start_of_the_turn(face, back):
    battle = play(casting(recharge="5-6"), "h use blast 5,5", "b hold", 20, face)
    assert legal(battle, "h use blast 5,5") == back


def test_a_condition_lasts_through_the_targets_next_turn():
    battle = play(suffering("poisoned"), "a hold")
    assert "poisoned" in status(play(battle, "b move 6,5"), "b")
    assert not status(play(battle, "b hold"), "b")


def test_a_condition_on_one_who_has_had_his_turn_lasts_into_the_next_round():
    battle = fight(blue=[unique("b", (5, 3), areas=[power(condition="poisoned", damage=None)])])
    play(battle, "a hold", "b use blast 5,6", "b hold", 20, "b hold")
    assert (round_of(battle), status(battle, "a")) == (2, {"poisoned"})
    assert not status(play(battle, "a hold"), "a")


def test_a_save_or_an_immunity_keeps_a_condition_off():
    assert not status(suffering("poisoned", [orcs(wis=12)]), "b")
    assert not status(suffering("poisoned", [orcs(immune=["poisoned"])]), "b")


@pytest.mark.parametrize(
    ("condition", "against", "by"),
    [("blinded", 1, -1), ("frightened", 0, -1), ("poisoned", 0, -1), ("prone", 1, -1), ("restrained", 1, -1)],
)
def test_conditions_change_attacks_as_in_the_srd(condition, against, by):
    battle = suffering(condition)
    assert edge(battle) == against
    assert edge(play(battle, "a hold"), "b attack a") == by


def test_the_prone_are_harder_to_shoot_and_crawl():
    battle = suffering("prone", red=[archers(at=(5, 7))])
    assert edge(battle) == -1
    assert (legal(play(battle, "a hold"), "b move 5,4"), legal(battle, "b dash 5,4")) == (False, True)


def test_the_restrained_cannot_move_nor_the_frightened_go_nearer():
    refused(play(suffering("restrained"), "a hold"), "b dash 5,4", "conditions")
    battle = play(suffering("frightened"), "a hold")
    assert (legal(battle, "b move 6,6"), legal(battle, "b move 6,5")) == (False, True)


def test_hits_in_touch_on_the_paralysed_are_critical_and_they_do_not_react():
    assert losses(suffering("paralysed")) == {6: 0.2025, 18: 0.7975}
    assert not attackers(play(suffering("paralysed"), "a move 5,7"))


def test_a_paralysed_unit_has_nothing_to_spend_so_its_turn_passes():
    battle = play(suffering("paralysed"), "a hold", 1)
    assert (round_of(battle), ready(battle), status(battle, "b")) == (2, ["a"], set())


def test_the_paralysed_fail_dexterity_saves():
    battle = suffering("paralysed", [orcs(dex=20)], [unique("a", (5, 8), areas=[power()])])
    assert losses(battle, "a use blast 5,5") == {12: 1}


def test_conditions_are_held_by_square():
    battle = play(suffering("paralysed", [orcs(troops=50)]), "a hold", "b attack a", HIT)
    assert attackers(battle) == ["b"]


def test_a_units_other_squares_still_flank_and_take_opportunities():
    flankers = [orcs(at=(6, 5), troops=50, facing="s"), orcs("c", (6, 7))]
    assert "flanked" in status(suffering("paralysed", flankers, [guards(at=(6, 6))]), "a")
    assert attackers(play(suffering("blinded", [orcs(troops=50)]), "a move 5,7")) == ["b"]


@pytest.mark.parametrize("condition", ["paralysed", "restrained", "prone"])
def test_a_flyer_that_cannot_fly_falls(condition):
    battle = suffering(condition, [orcs(fly=30, altitude=1)])
    assert (piece(battle, "b")["altitude"], lost(battle)) == (0, 17)
    assert piece(end_round(battle), "b")["altitude"] == 0


def test_a_refusal_says_whether_range_or_sight_is_lacking():
    battle = fight([unique(areas=[power()])], [orcs(at=(13, 0))], terrain={"B": [(5, 4)]})
    assert "5,2 is out of sight" in refused(battle, "h use blast 5,2")
    assert "6 squares off, and the range is 5" in refused(battle, "h use blast 11,6")
    battle = fight([unique(areas=[power("target")])], [orcs(at=(13, 0))])
    assert "8 squares off, and the range is 5" in refused(battle, "h use blast b")
