"""What holds in every rulebook."""

import pytest

from game.engine.errors import Refused
from game.engine.state import Piece
from tests.staging import end_round, fight, piece, unit

FAR = [unit("b", (12, 12))]
GREEN = {"id": "green", "unit": [unit("g", (9, 9))]}
HILL = {"kind": "hold", "at": [[2, 2], [3, 2], [2, 3]], "points": 2}


def play_rounds(battle, rounds):
    for _ in range(rounds):
        assert battle.winner is None
        end_round(battle)


def test_deployment_is_within_the_zone_and_secret_until_all_are_placed():
    battle = fight([unit("a", None), unit("c", None)], [unit("b", None)], red_side={"zone": [[5, 13], [0, 10]]})
    for order in "a place 6,12", "a move 2,2", "a place 2,9":
        with pytest.raises(Refused, match="deploy"):
            battle.play(order)
    battle.play("a place 2,12", "a place 3,12", "c place 2,12")
    assert (battle.to_act, battle.view("blue").has("a", Piece)) == ("blue", False)
    battle.play("b place 4,0")
    assert (battle.state()["round"], battle.view("blue").has("a", Piece), piece(battle, "a")["at"]) == (
        1,
        True,
        [3, 12],
    )


def test_end_deploys_the_rest_and_a_place_taken_in_secret_gives_way_to_the_nearest():
    zone = {"zone": [[4, 4], [5, 4]]}
    battle = fight([unit("a", None)], [unit("b", None)], red_side=zone, blue_side=zone)
    battle.play("end")
    taken = piece(battle, "a")["at"]
    battle.play("b place {},{}".format(*taken))
    assert taken in ([4, 4], [5, 4])
    assert piece(battle, "b")["at"] not in (taken, None)


def test_a_late_arrival_comes_to_its_place_or_the_nearest_free_one():
    battle = fight(
        [unit("a", (2, 2)), unit("c", (2, 2), arrives=3), unit("d", None, arrives=2), unit("e", (7, 7), arrives=2)]
    )
    end_round(battle)
    assert [piece(battle, name)["at"] for name in "cde"] == [None, [7, 13], [7, 7]]
    end_round(battle)
    assert piece(battle, "c")["at"] in ([1, 1], [2, 1], [1, 2], [1, 3], [2, 3])


def test_hold_goes_to_the_greater_worth_from_round_two():
    battle = fight([unit("a", (2, 2), 4), unit("c", (2, 3), 4)], [unit("b", (3, 2), 8)], objective=[HILL])
    play_rounds(battle, 3)
    assert battle.winner == "blue"


def test_hold_scores_nothing_when_level_or_too_weak_to_attack():
    for red, blue in ([unit("a", (2, 2))], [unit("b", (3, 2))]), ([unit("a", (2, 2), 2), unit("c", (9, 9))], FAR):
        battle = fight(red, blue, objective=[HILL])
        play_rounds(battle, 5)
        assert battle.winner is None


def test_kill():
    battle = fight(
        blue=[unit("b", (3, 2), 2), unit("d", (9, 9))],
        dice=[20],
        objective=[{"kind": "kill", "side": "red", "piece": "B"}],
    )
    battle.play("a attack b 1")
    end_round(battle)
    assert battle.winner == "red"


def test_exit_wins_even_with_the_last_unit():
    battle = fight(
        [unit("a", (2, 2)), unit("c", (9, 4))],
        FAR,
        objective=[{"kind": "exit", "side": "red", "edge": "north", "count": 2}],
    )
    battle.play("a move 2,0", "c move 9,1")
    end_round(battle)
    assert (battle.winner, battle.strength("a"), piece(battle, "a")["status"]) == (None, 0, ["exited"])
    battle.play("c move 9,0")
    end_round(battle)
    assert battle.winner == "red"


def test_the_round_limit_goes_to_survivors_then_points_then_the_share_left():
    def winner(*objectives, dice=(15,)):
        battle = fight([unit("a", (2, 2), 4)], dice=dice, rounds=2, objective=list(objectives))
        battle.play("a attack b")
        play_rounds(battle, 2)
        return battle.winner

    assert winner(HILL | {"at": [[2, 2]]}, {"kind": "survive", "side": "blue"}) == "blue"
    assert winner(HILL) == "blue"
    assert winner() == "red"
    assert winner(dice=[5]) == "draw"


def test_armies_that_can_never_meet_draw():
    battle = fight(blue=FAR, terrain={"~": [(column, 7) for column in range(14)]}, rounds=1000)
    play_rounds(battle, 3)
    assert battle.winner == "draw"


def test_conceding_ends_a_battle_of_two_and_takes_one_army_from_a_battle_of_three():
    battle = fight()
    battle.play("concede")
    assert battle.winner == "blue"
    battle = fight(more_sides=[GREEN])
    battle.play("concede")
    assert (battle.winner, battle.to_act, battle.strength("a")) == (None, "blue", 0)


def test_a_team_wins_under_its_first_side_and_allies_cannot_fight():
    battle = fight(
        [unit("a", (2, 2), 2)],
        [unit("b", (12, 12), 2)],
        red_side={"team": 1},
        more_sides=[{"id": "green", "team": 1, "unit": [unit("g", (3, 2))]}],
    )
    battle.play("end", "end")
    with pytest.raises(Refused, match="not an enemy"):
        battle.play("g attack a")
    battle.play("end")
    assert battle.winner == "red"


def test_eight_armies_each_get_a_turn():
    others = [{"id": f"side{n}", "unit": [unit(f"u{n}", (n, 9))]} for n in range(6)]
    battle, acted = fight(more_sides=others, first=None), set()
    while battle.state()["round"] == 1:
        acted.add(battle.to_act)
        battle.play("end")
    assert len(acted) == 8


def test_the_game_master_moves_sets_and_removes():
    battle = fight(blue=[unit("b", (3, 2)), unit("d", (9, 9))], dice=[1])
    battle.play("a attack b 1", "gm set a strength 4", "gm move d 2,1", "gm remove b")
    assert (battle.strength("a"), piece(battle, "d")["at"], battle.strength("b")) == (4, [2, 1], 0)
    for order in "a attack d", "gm move d 2,2", "gm set a strength 11", "gm remove b":
        with pytest.raises(Refused):
            battle.play(order)
