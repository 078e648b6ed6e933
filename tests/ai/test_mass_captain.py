"""How `captain` plays `mass`."""

import pytest

from game.ai.levels import play_on
from game.engine.state import Strength
from game.rules import rulebook
from game.study.ladder import bench_size
from game.study.skirmish import skirmish
from tests.staging import fight, piece


def troops(id, at, count, type="guard", **more):
    return {"id": id, "type": type, "at": list(at), "troops": count} | more


def battle_of(red, blue, **more):
    return fight(red, blue, rulebook="mass", **more)


def turn(battle):
    play_on(battle, {"red": "captain"})
    return [str(step.order) for step in battle.steps[1:]]


def test_it_takes_the_first_blow_when_it_can():
    battle = battle_of(
        [troops("a", (5, 7), 25, "orc", attacks=[{"name": "axe", "bonus": 5, "damage": "1d12+3"}])],
        [troops("b", (5, 5), 25)],
    )
    assert turn(battle)[-1] == "a attack b"


def test_it_forms_a_line_to_bring_more_squares_to_bear():
    spears = [{"name": "spear", "bonus": 3, "damage": "1d6+1"}]
    battle = battle_of(
        [troops("a", (5, 6), 100, formation="column", attacks=spears, hp=300)],
        [troops("b", (8, 5), 1000, "zombie", formation="line")],
    )
    turn(battle)
    assert piece(battle, "a")["formation"] == "line"


def test_it_forms_a_column_to_cross_a_bridge():
    river = {"~": [(column, 5) for column in range(14) if column != 6], "+": [(6, 5)]}
    battle = battle_of([troops("a", (5, 7), 100, "wolf")], [troops("b", (6, 0), 5, "commoner")], terrain=river)
    turn(battle)
    assert piece(battle, "a")["formation"] == "column"


def test_a_dragon_breathes_on_the_enemy_and_not_on_its_own():
    dragon = {"id": "d", "type": "adult-red-dragon", "unique": True, "at": [5, 7], "altitude": 1}
    battle = battle_of(
        [dragon, troops("a", (5, 5), 25, "kobold")], [troops("b", (8, 7), 50, formation="column", facing="w")]
    )
    assert any(order.startswith("d use fire-breath") for order in turn(battle))
    assert battle.strength("a") == 25


def test_an_ambush_keeps_to_the_trees_while_the_enemy_is_out_of_reach():
    woods = {"f": [(5, 12), (6, 12)]}
    battle = battle_of([troops("a", (5, 12), 25, "bugbear", hidden=True)], [troops("b", (5, 0), 25)], terrain=woods)
    turn(battle)
    assert "hidden" in piece(battle, "a")["status"]


def test_a_healer_raises_a_fallen_friend():
    party = [{"id": name, "type": f"{name}-5", "unique": True, "at": [5, 12]} for name in ("cleric", "fighter")]
    battle = battle_of(party, [troops("b", (5, 0), 25)])
    battle.world.update("fighter", Strength, now=0)
    play_on(battle, {"red": "captain"})
    assert battle.strength("fighter") > 0


def test_it_takes_the_high_ground():
    for hill in (4, 6), (6, 6):
        battle = battle_of(
            [troops("a", (5, 7), 25, "orc", speed=60)], [troops("b", (5, 5), 25, hp=200)], terrain={"h": [hill]}
        )
        turn(battle)
        assert tuple(piece(battle, "a")["at"]) == hill


@pytest.mark.parametrize(("friend", "opposite"), [((5, 6), [5, 4]), ((4, 6), [6, 4]), ((4, 5), [6, 5])])
def test_it_goes_round_to_the_flank(friend, opposite):
    battle = battle_of(
        [troops("a", (8, 5), 25, "wolf", speed=120), troops("c", friend, 25)], [troops("b", (5, 5), 25, hp=200)]
    )
    battle.play("c hold")
    assert "a attack b" in turn(battle)
    assert piece(battle, "a")["at"] == opposite


def test_archers_shoot_and_keep_their_distance():
    battle = battle_of([troops("a", (5, 9), 25, "scout")], [troops("b", (5, 5), 50, "zombie")])
    assert "a attack b" in turn(battle)
    assert piece(battle, "a")["at"][1] >= 8


def test_flyers_cross_a_river_that_has_no_bridge():
    river = {"~": [(column, row) for column in range(14) for row in (5, 6)]}
    battle = battle_of([troops("a", (5, 7), 6, "griffon")], [troops("b", (5, 1), 25, "commoner")], terrain=river)
    turn(battle)
    assert piece(battle, "a")["at"][1] < 5


def test_it_lays_an_ambush_and_springs_it():
    woods = {"f": [(5, 8)]}
    battle = battle_of([troops("a", (5, 8), 25, "ghoul")], [troops("b", (5, 3), 25, "orc")], terrain=woods)
    assert turn(battle)[0] == "a hide"
    for row in 4, 5, 6:
        assert "hidden" in piece(battle, "a")["status"]
        battle.play(f"b move 5,{row}", "b hold")
        orders = turn(battle)
    assert "a attack b" in orders


@pytest.mark.parametrize("objective", [[], [{"kind": "hold", "at": [[5, y] for y in range(4, 9)], "points": 5}]])
@pytest.mark.parametrize("ours", [8, 9])
def test_it_gives_up_the_first_blow_rather_than_lose_or_draw_by_waiting(ours, objective):
    red, blue = [troops("a", (5, 8), 9, "commoner", strength=ours)], [troops("b", (5, 4), 9, "commoner")]
    battle = battle_of(red, blue, rounds=15, objective=objective)
    while battle.winner is None:
        play_on(battle, {"red": "captain"})
        battle.play("b hold") if battle.winner is None else None
    assert battle.strength("b") < 9


def test_the_bench_keeps_its_map_until_an_army_needs_more_room():
    rules = rulebook("mass")
    assert bench_size(rules, 20) == bench_size(rulebook("battalion"), 100) == (48, 36)
    assert len(skirmish(rules, 100, bench_size(rules, 100))["side"][0]["unit"]) == 100
