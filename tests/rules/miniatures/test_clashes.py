"""When heroes meet: the questions, the fight, and what it leaves behind."""

import pytest

from game.ai.captain import Captain
from game.ai.player import Situation
from game.engine.state import Position
from game.files.records import load_record
from tests.rules.miniatures.staging import (
    BOW,
    at,
    duel,
    fight,
    goblins,
    guards,
    hero,
    legal,
    meeting,
    melee,
    next_turn,
    piece,
    play,
    refused,
    rolls,
    saves,
    scenario,
    status,
    told,
)
from tests.staging import record, wall

BLAST = {"name": "blast", "shape": "sphere", "size": 10, "range": 60, "save": "dex", "dc": 12, "damage": "2d6 fire"}
CURE = {"name": "cure", "shape": "target", "range": 60, "heal": "1d8", "uses": 1}
GREEN = {"id": "green", "unit": [guards("g", (3, 24), facing=0)]}


def in_clash(battle):
    return any(each.get("board") == "clash" for each in battle.state()["pieces"].values())


def test_heroes_clash_when_they_come_into_melee_range_once_a_turn():
    battle = fight([hero(at=(10, 17))], [hero("k", (10, 14))])
    assert play(battle, "h move 10,15.1").question is None
    assert play(battle, "h move 10,15").question.kind == "clash"
    assert play(battle, "clash result h=12", "h move 10,14.5", "end").question is None
    assert next_turn(battle).question.kind == "clash"


def test_a_side_brings_ten_from_one_unit_within_an_inch_of_its_hero():
    red = [hero(at=(10, 15)), guards(at=(10, 17)), guards("c", (13.6, 15))]
    battle = fight(red, [hero("k", (10, 14))])
    refused(battle, "h bring c")
    play(battle, "h bring a", "clash play", "pass")
    assert [id for id in battle.state()["pieces"] if "." in id] == sorted(f"a.{n}" for n in range(1, 11))


def test_the_sides_enter_from_opposite_edges_and_each_ten_has_one_initiative():
    battle = melee()
    rows = {id: each["at"][1] for id, each in battle.state()["pieces"].items() if each["board"] == "clash"}
    assert rows == {id: 11 if id[0] in "ah" else 0 for id in rows} and len(rows) == 22
    assert [roll.piece for roll in rolls(battle, "initiative")] == ["h", "k", "a", "b"]
    refused(battle, "h dodge")
    assert (battle.strength("a.1"), play(battle, "a.1 dodge", "a.2 dodge", "end", "end").to_act) == (10, "blue")


def test_a_typed_result_wounds_heroes_removes_stands_and_tests_the_beaten_heros_unit():
    battle = play(meeting(), "h bring a", "k bring b", "clash result h=12 k=0 a=4 b=5", 1)
    assert [battle.strength(id) for id in "hkab"] == [12, 0, 8, 7]
    assert (saves(battle), status(battle, "b"), battle.to_act) == (["its hero beaten"], {"frightened"}, "red")
    assert legal(battle, "a attack b")


@pytest.mark.parametrize("result", ["", "h=33", "a=11", "h=1 h=2", "c=1"])
def test_a_result_that_cannot_be_is_refused(result):
    battle = fight([hero(at=(10, 15)), guards(at=(10, 17)), guards("c", (20, 20))], [hero("k", (10, 14))])
    refused(play(battle, "pass"), f"clash result {result}")


@pytest.mark.parametrize("before", [(), ("clash play",), ("clash play", "clash play"), ("clash play", "pass", "end")])
@pytest.mark.parametrize("way", ["clash auto", "clash result k=0"])
def test_either_side_may_cut_it_short_at_the_start_or_in_the_middle(before, way):
    battle = play(meeting(h={"hp": 200}, k={"hp": 5}), "pass", "pass", *before, way)
    assert (in_clash(battle), battle.strength("k"), battle.question, battle.to_act) == (False, 0, None, "red")


@pytest.mark.parametrize("before", [(), ("clash play", "clash play")])
def test_the_odds_of_leaving_it_to_the_computer_are_sampled(before):
    odds = play(meeting(h={"hp": 200}, k={"hp": 5}), "pass", "pass", *before).odds("clash auto")
    assert not odds.exact
    assert odds.losses["k"] == {5: pytest.approx(1)}


def test_there_are_no_clash_orders_on_the_table_or_table_orders_in_a_clash():
    for order in "clash auto", "clash play", "clash result h=1", "h yield", "h bring a":
        refused(fight([guards(), hero(attached="a")]), order, "clash")
    refused(duel(), "a attack b", "clash")


@pytest.mark.parametrize(("dice", "left"), [((9,), 32), ((10, 4), 25), ((20, 4, 5), 20)])
def test_an_attack_reaches_ac_and_rolls_damage_with_double_dice_on_a_twenty(dice, left):
    battle = play(duel(), "h attack k", *dice)
    assert battle.strength("k") == left
    refused(battle, "h attack k")


def test_naturals_count_in_a_clash():
    assert play(duel(k={"ac": 2}), "h attack k", 1).strength("k") == 32
    assert play(duel(k={"ac": 40}), "h attack k", 20, 1, 1).strength("k") == 27


def test_multiattack_and_resistance():
    arms = {"multiattack": ["axe", "axe"], "attacks": [{"name": "axe", "bonus": 5, "damage": "1d8+3 slashing"}]}
    assert play(duel(arms, {"resist": ["slashing"]}), "h attack k", 15, 2, 15, 8).strength("k") == 32 - 2 - 5


@pytest.mark.parametrize(("row", "dice"), [(10, 2), (5, 1), (4, 2)])
def test_a_shot_has_disadvantage_beside_an_enemy_and_at_long_range(row, dice):
    assert play(duel({"attacks": [BOW]}), f"gm move k 6,{row}").odds("h attack k").rolls[0].throw.count == dice


def test_moving_dashing_and_dodging():
    battle = play(duel(), "gm move k 0,0")
    assert legal(battle, "h move 11,5") and not legal(battle, "h move 6,4") and not legal(battle, "h move 0,0")
    assert battle.world.get("k", Position).board == battle.world.get("h", Position).board
    assert at(play(battle, "h dash 6,0"), "h") == (6, 0)
    assert play(duel(), "h dodge", "h hold").odds("k attack h").rolls[0].throw.read == "low"


def test_leaving_a_reach_provokes_once_a_round_unless_he_disengages():
    battle = play(duel(), "h move 8,11", "h move 7,11", "h move 9,11", 15, 4)
    assert (told(battle, "opportunity"), battle.strength("h")) == (["k"], 25)
    assert not told(play(duel(), "h disengage", "h move 9,11"), "opportunity")


def test_an_area_rolls_damage_once_and_everyone_in_it_saves():
    battle = play(duel({"areas": [BLAST | {"half": True, "uses": 1}]}), "h use blast 6,9", 4, 5, 12, 11)
    assert (battle.strength("k"), battle.strength("h")) == (28, 23)
    assert "no uses" in refused(play(battle, "end", "end"), "h use blast 6,9")


def test_a_fallen_hero_can_be_healed_while_a_friend_stands():
    red = [guards(), hero(attached="a", areas=[CURE]), hero("i", attached="a")]
    battle = play(fight(red, [hero("k", (10, 14))]), "pass", "clash play", "pass", 20, 1, 10, "gm set i strength 0")
    assert status(battle, "i") == {"down"}
    play(battle, "h use cure i", 6, "k yield")
    assert (in_clash(battle), battle.strength("i"), saves(battle)) == (False, 6, [])


def test_followers_are_ordered_together():
    battle = play(melee(), "gm move k 6,7", "a attack k")
    assert len(told(battle, "attacks")) >= 5 and battle.strength("k") < 32
    assert legal(battle, "h dodge")


@pytest.mark.parametrize(("fallen", "stands"), [(4, 8), (5, 7)])
def test_a_stand_that_lost_five_is_removed_and_a_hero_who_yields_is_beaten(fallen, stands):
    battle = play(melee(), *(f"gm remove a.{n + 1}" for n in range(fallen)), "gm set h strength 9", "k yield")
    assert [battle.strength(id) for id in "ahk"] == [stands, 9, 0]
    assert (saves(battle), set(battle.state()["pieces"])) == (["its hero beaten"], set("abhk"))
    assert (at(battle), piece(battle, "h")["attached"]) == ((10, 15), "a")


def test_only_a_hero_yields():
    refused(melee(), "a.1 yield")


def test_it_is_a_draw_after_ten_rounds():
    battle = play(duel(), *["end"] * 19)
    assert in_clash(battle)
    assert not in_clash(play(battle, "end")) and battle.strength("h") == battle.strength("k") == 32


def test_the_table_comes_back_as_it_was():
    battle = meeting(structure=[wall((1, 1))], terrain={"f": [(2, 2)]}, objective=[{"kind": "survive", "side": "red"}])
    before = battle.state()["pieces"]
    assert play(battle, "h bring a", "pass", "clash play", "pass", "clash result h=32").state()["pieces"] == before


def test_conceding_in_a_clash():
    assert play(duel(), "concede").winner == "blue"
    battle = play(duel(more_sides=[GREEN]), "concede")
    assert (battle.winner, in_clash(battle), battle.to_act, battle.strength("h")) == (None, False, "blue", 0)
    battle = play(duel(more_sides=[GREEN]), "end", "concede")
    assert (battle.winner, battle.to_act, battle.strength("b")) == (None, "red", 0)


def test_a_clash_is_saved_and_undone_at_every_step(tmp_path):
    written = scenario([guards(), hero(attached="a", areas=[BLAST])], [goblins(), hero("k", attached="b")])
    saved = record(written)
    battle, worlds = saved.battle, []
    saved.save_as(tmp_path / "clash.battle")
    while battle.question or in_clash(battle):
        order, twin = Captain().decide(Situation.of(battle)), load_record(saved.path).battle
        order = battle.read("clash play") if order.verb == "clash" else order
        worlds.append(battle.world.fork())
        battle.play(order)
        twin.play(str(order))
        assert (twin.world, twin.steps[-1]) == (battle.world, battle.steps[-1])
    assert len(worlds) > 8
    for world in reversed(worlds):
        battle.undo(force=True)
        assert battle.world == world
