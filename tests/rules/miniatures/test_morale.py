"""Saves, fright, flight and rallying."""

import pytest

from tests.rules.miniatures.staging import (
    GOBLIN,
    GUARD,
    HERO,
    at,
    fight,
    goblins,
    guards,
    hero,
    legal,
    next_turn,
    play,
    refused,
    rolls,
    saves,
    status,
    to_hit,
    told,
)

FRAIL = GOBLIN.replace("HD 2", "HD 1")
DREAD = {"name": "dread", "template": "circle", "range": 200, "size": 1, "morale": True, "uses": 9}


@pytest.mark.parametrize(("face", "found"), [(11, set()), (10, {"frightened"})])
def test_a_save_is_d20_and_ml_against_ten(face, found):
    assert status(play(fight(), "a attack b", 20, 20, 20, 20, face), "b") == found


def test_each_threshold_calls_for_one_save_lowest_first_and_the_last_has_disadvantage():
    battle = play(fight(blue=[goblins(stats=FRAIL)]), "a attack b", 20, 20, 20, 20, 20, 20)
    assert saves(battle) == ["a quarter lost", "half lost"]
    assert len(saves(play(next_turn(battle), "a attack b", 20, 1, 1, 1))) == 2
    play(next_turn(battle), "a attack b", 20, 1, 1, 1, 20, 1)
    assert (saves(battle)[2:], status(battle, "b")) == (["three quarters lost"], {"frightened"})


def test_losses_that_a_unit_starts_with_call_for_no_save():
    assert saves(play(fight(blue=[goblins(strength=6)]), "a attack b", 20, 20, 20, 20)) == ["half lost"]


def test_a_fearsome_enemy_calls_for_a_save_the_first_time_that_it_is_in_range():
    battle = fight([guards(at=(10, 17), stats=f"{GUARD}; Fearsome")])
    assert status(play(battle, "a move 10,15", 1), "b") == {"frightened"}
    play(battle, "a disengage", "a move 10,17", "a move 10,15")
    assert len(saves(next_turn(battle))) == 1


def test_coming_up_to_a_fearsome_enemy_or_starting_beside_one_calls_for_it_too():
    blue = [goblins(), hero("k", attached="b", stats=f"{HERO}; Fearsome")]
    assert status(play(fight([guards(at=(10, 17))], blue), "a move 10,15", 1), "a") == {"frightened"}
    assert status(fight(blue=blue, dice=[1]), "a") == {"frightened"}


def shaken(failures, *red, unit=None, **more):
    """Red's `a` has failed so many saves, the last in this turn or the one before, and red is to act."""
    blue = [goblins(at=(10, 12)), *(hero(f"k{n}", (24 + 2 * n, 2), spells=[DREAD]) for n in range(2))]
    battle = fight([unit or guards(), guards("c", (25, 24)), *red], blue, first="blue", **more)
    x, y = at(battle)
    return play(battle, *(f"k{n} cast dread {x},{y + 0.5}" for n in range(failures)), "end", 1, 1)


def test_the_frightened_attack_with_disadvantage_and_go_no_nearer():
    battle = shaken(1, unit=guards(range=50))
    assert to_hit(battle, "a shoot b") == (8, "low")
    refused(battle, "a move 10,14.9", "frightened")
    assert legal(battle, "a move 11,15") and legal(battle, "a move 10,17")


@pytest.mark.parametrize("order", ["a hold", "end"])
def test_the_routed_run_for_their_edge_and_do_nothing_else(order):
    battle = shaken(2, unit=guards(range=50))
    assert status(battle, "a") == {"routed"}
    for other in "a move 10,17", "a shoot b", "a files 2":
        refused(battle, other, "routed")
    assert at(play(battle, order)) == (10, 21)


def test_the_routed_are_lost_at_the_edge():
    assert play(shaken(2, unit=guards(at=(10, 20))), "a hold").strength("a") == 0
    assert play(shaken(2, unit=guards(at=(10, 19.5))), "a hold").strength("a") == 8


def test_the_routed_go_round_obstacles():
    battle = play(shaken(2, terrain={"~": [(4, 9), (5, 9)]}), "a hold")
    assert abs(at(battle)[0] - 10) >= 4 and at(battle)[1] > 16


@pytest.mark.parametrize("width", [4, 8, 12])
def test_the_routed_go_round_friends_who_stand_right_behind_them(width):
    battle = play(shaken(2, guards("d", (10, 17), width, files=width)), "a hold")
    assert battle.strength("a") == 8 and abs(at(battle)[0] - 10) >= 4


def test_the_routed_are_lost_if_they_cannot_move():
    assert (
        play(shaken(2, unit=guards(at=(10, 16)), terrain={"~": [(x, 9) for x in range(14)]}), "a hold").strength("a")
        == 0
    )


def test_the_routed_draw_free_attacks_and_make_none():
    battle = play(fight(blue=[goblins(stats=FRAIL)]), "a attack b", 20, 20, 20, 20, 1, 1)
    assert not told(play(battle, "a move 10,16", "a move 10,15"), "free attack")
    assert told(play(battle, "end", "b hold"), "free attack") == ["a"]


@pytest.mark.parametrize("failures", [1, 2])
@pytest.mark.parametrize(("dice", "steady"), [((6, 10), True), ((6, 9), False), ((5, 20), False)])
def test_a_rally_is_the_better_skill_and_then_a_save(failures, dice, steady):
    battle = shaken(failures, hero(at=(10, 19), intimidation=4, persuasion=1))
    before = status(battle, "a")
    assert status(play(battle, "h rally a", *dice), "a") == (set() if steady else before)


def test_a_rally_is_a_bonus_action_and_grows_harder_each_turn():
    battle = play(shaken(1, hero(attached="a", cha=16, range=50)), "h rally a", 6)
    refused(battle, "h rally a", "rally")
    assert legal(battle, "h shoot b")
    play(next_turn(battle), "h rally a", 7)
    play(next_turn(battle), "h rally a", 9, 20)
    assert [roll.grade for roll in rolls(battle, "to rally")] == ["failure", "failure", "success"]
    refused(next_turn(battle), "h rally a", "rally")


def test_the_numbers_of_saves_and_rallies_can_be_set():
    battle = play(shaken(1, hero(attached="a"), rules={"rally_dc": 3, "morale_dc": 5}), "h rally a", 3, 5)
    assert status(battle, "a") == set()


def test_a_rally_reaches_ten_points():
    refused(shaken(1, hero(at=(10, 19.1))), "h rally a", "rally")
    assert legal(shaken(1, hero(at=(10, 23)), rules={"rally_range": 30}), "h rally a")
    refused(shaken(1, guards("d", (10, 17))), "d rally a", "rally")
