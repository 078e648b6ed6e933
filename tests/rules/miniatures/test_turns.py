"""Initiative, activations, deployment, arrivals, victory and the game master."""

import pytest

from game.engine.state import Piece
from tests.rules.miniatures.staging import (
    alone,
    at,
    fight,
    goblins,
    guards,
    hero,
    illegal,
    next_turn,
    piece,
    play,
    refused,
    rolls,
    status,
)
from tests.staging import overlaps, wall

GREEN = {"id": "green", "unit": [guards("g", (3, 24), facing=0)]}


def led(*dice):
    return fight([guards(), hero(at=(3, 20), general=True, cha=16)], first=None, dice=dice)


def test_sides_roll_in_order_with_the_generals_charisma_and_again_on_a_tie():
    assert (led(10, 12).to_act, led(10, 14).to_act) == ("red", "blue")
    tied = led(10, 13, 1, 20)
    assert (tied.to_act, [roll.side for roll in rolls(tied, "initiative")]) == ("blue", ["red", "blue"] * 2)


def test_with_its_general_gone_a_side_adds_nothing():
    assert play(led(20, 1), "first", "gm remove h", "end", "end", 10, 11).to_act == "blue"


@pytest.mark.parametrize(("answer", "side"), [("first", "red"), ("pass", "red"), ("second", "blue")])
def test_the_winner_chooses(answer, side):
    battle = play(led(20, 1), answer)
    assert battle.to_act == side
    assert any(getattr(event, "text", "") == "chooses to go second" for event in battle.steps[-1].events) == (
        side == "blue"
    )
    refused(battle, "first", "initiative")


def test_three_sides_go_by_their_rolls_and_fight_on_when_one_concedes():
    battle = play(fight(first=None, more_sides=[GREEN], dice=[5, 5, 9, 1, 2]), "second")
    assert [battle.to_act, play(battle, "concede").to_act, play(battle, "end").to_act] == ["blue", "green", "red"]
    assert (battle.winner, battle.strength("b")) == (None, 0)


def test_allies_are_not_enemies():
    battle = fight([guards(), guards("c", (3, 21.5), facing=180)], more_sides=[GREEN | {"team": "red"}])
    assert "not an enemy" in refused(battle, "c attack g")


def test_an_order_for_another_piece_ends_an_activation_and_holds_are_not_counted():
    battle = play(alone(guards(), guards("c", (20, 20)), guards("d", (20, 24))), "a move 10,14", "a move 10,13")
    play(battle, "c hold", "d move 20,25", "d hold")
    for id in "acd":
        refused(battle, f"{id} move 15,20", "activation")
    refused(battle, "b hold", "activation")
    assert (battle.to_act, battle.state()["activations"]) == ("red", 2)


def test_a_side_is_beaten_at_the_end_of_a_turn_with_two_thirds_of_its_units_gone():
    battle = fight(blue=[goblins(), goblins("c", (20, 5)), goblins("d", (20, 9)), hero("k", (3, 3))])
    assert next_turn(play(battle, "gm remove c", "gm remove k")).winner is None
    assert play(battle, "gm remove d", "end").winner is None
    assert play(battle, "end").winner == "red"


def test_routed_units_count_as_lost():
    battle = play(fight(blue=[goblins(stands=4)]), "a attack b", 20, 20, 20, 20, 1, 1)
    assert (play(battle, "end", "end", 1, 1, 1, 1).winner, battle.strength("b")) == ("red", 2)


def test_the_round_limit_goes_to_the_greater_share_left():
    assert next_turn(fight(rounds=1)).winner == "draw"
    assert next_turn(play(fight(rounds=1), "a attack b", 20, 20, 1, 1)).winner == "red"


@pytest.mark.parametrize(("river", "reach", "winner"), [(14, 0, "draw"), (11, 0, None), (14, 60, None)])
def test_armies_that_cannot_get_at_each_other_draw_after_three_turns(river, reach, winner):
    battle = alone(guards(at=(10, 20), range=reach), terrain={"~": [(x, 7) for x in range(river)]})
    assert next_turn(next_turn(next_turn(battle))).winner == winner


def test_ground_is_held_by_any_stand_on_it_from_the_second_turn():
    battle = next_turn(alone(guards(), objective=[{"kind": "hold", "at": [[4, 8]], "points": 1}]))
    assert (battle.winner, next_turn(battle).winner) == (None, "red")


def test_kill_survive_and_exit():
    hunt = fight(blue=[goblins(), hero("k", (3, 3))], objective=[{"kind": "kill", "side": "red", "piece": "k"}])
    assert next_turn(play(hunt, "gm remove k")).winner == "red"
    assert next_turn(fight(rounds=1, objective=[{"kind": "survive", "side": "blue"}])).winner == "blue"
    dash = alone(guards(at=(10, 5)), objective=[{"kind": "exit", "side": "red", "edge": "north", "count": 1}])
    assert play(dash, "a move 10,1").strength("a") == 8
    assert next_turn(play(dash, "a move 10,0")).winner == "red"


def test_deployment_is_within_the_zone_and_off_other_bases():
    red = [guards(at=None), guards("c", None), hero(attached="a")]
    battle = fight(red, red_side={"zone": [[0, 10], [13, 13]]})
    refused(battle, "a place 10,19.9", "deployment")
    refused(battle, "h place 10,21", "deployment")
    refused(play(battle, "a place 10.5,24 90"), "c place 10,23", "deployment")
    assert (at(battle), at(battle, "h"), piece(battle, "a")["facing"]) == ((10.5, 24), (10.5, 24), 90)
    assert play(battle, "end").state()["round"] == 1 and not overlaps(battle.world)


@pytest.mark.parametrize("overruling", ["gm remove a", "gm move h 3,20"])
def test_deployment_is_secret_until_the_battle_begins(overruling):
    battle = play(fight([guards(at=None), guards("c", None), hero(attached="a")]), "a place 10,26")
    assert not {"a", "h"} & set(battle.view("blue").table(Piece))
    assert {"c", "h"} <= set(play(battle, overruling, "end").view("blue").table(Piece))


def test_end_deploys_a_crowded_zone_and_one_too_small_is_refused():
    zone = {"zone": [[0, 10], [13, 13]]}
    battle = play(fight([guards(f"a{n}", None) for n in range(18)], red_side=zone), "end")
    assert all(at(battle, f"a{n}")[1] >= 20 for n in range(18)) and not overlaps(battle.world)
    assert "no room" in illegal([guards(f"a{n}", None) for n in range(29)], red_side=zone)


def test_arrivals_come_to_their_place_or_the_nearest_free_one():
    late = [guards("c", (20, 20), arrives=2), guards("d", arrives=2), *(guards(id, None, arrives=2) for id in "ef")]
    battle = alone(guards(), *late, hero(attached="c"))
    assert (at(battle, "c"), status(battle, "h")) == (None, {"arriving"})
    next_turn(battle)
    assert at(battle, "c") == at(battle, "h") == (20, 20) and at(battle, "d") in ((10, 13), (10, 17))
    assert min(at(battle, id)[1] for id in "ef") >= 24 and not overlaps(battle.world)


def test_the_game_master_moves_sets_and_removes():
    battle = fight([guards(), hero(attached="a")], structure=[wall((1, 1))])
    refused(battle, "gm move a 10,14", "gm")
    refused(battle, "gm set a strength 9", "gm")
    play(battle, "gm move a 20.5,20 90", "gm move h 3,20", "gm set b strength 5", "gm move w 21,21")
    assert (at(battle, "h"), at(battle, "w"), battle.strength("b")) == ((3, 20), (10, 10), 5)
    assert not overlaps(battle.world)
    assert play(battle, "gm remove a").strength("a") == 0


def test_a_unit_that_the_game_master_makes_larger_is_shifted_to_where_it_fits():
    battle = play(alone(guards(strength=4), guards("c", (10, 16))), "gm set a strength 8")
    assert battle.strength("a") == 8 and not overlaps(battle.world)
