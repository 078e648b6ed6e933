"""`general`: its advice, cheap tricks against it, and its play in the two rulebooks on hexes."""

import pytest

from game.ai.general import General
from game.ai.levels import play_on
from game.ai.plan import ArmyPlan
from game.ai.player import Situation
from game.rules import rulebook
from game.rules.battalion.seating import seat
from game.study.skirmish import skirmish
from tests.ai import field_tricks
from tests.ai.tricks import TRICKS
from tests.rules.platoon import staging as platoon
from tests.staging import fight, overlaps, piece, record, unit

HILL = [{"kind": "hold", "at": [[6, 6], [7, 6]], "points": 3}]


def advice(battle, only=None):
    return General().advise(Situation.of(battle, only))


def turn(battle):
    start = len(battle.steps)
    play_on(battle, {"red": "general"})
    while battle.question:
        battle.play("pass")
        play_on(battle, {"red": "general"})
    return [str(step.order) for step in battle.steps[start:]]


@pytest.mark.parametrize(
    ("book", "siege"), [("battalion", False), ("battalion", True), ("platoon", False), ("platoon", True)]
)
def test_advice_is_the_order_that_it_would_give_with_a_reason_in_a_line(book, siege):
    battle = record(skirmish(rulebook(book), 4, seed=3, siege=siege)).battle
    while battle.to_act:
        order, why = advice(battle)
        assert order == General().decide(Situation.of(battle))
        assert "\n" not in why
        assert why.partition(": ")[2]
        assert order.piece is None or piece(battle, order.piece)["name"] in why
        battle.play(order)


def test_advice_names_the_target_that_the_move_is_for():
    battle = fight([unit("a", (2, 2), name="Pikemen")], [unit("b", (6, 2), name="Orcs")])
    assert advice(battle).why == "Move Pikemen to 5,2: it can attack Orcs from there"


def test_the_plan_knows_who_would_win_if_nothing_changed():
    battle = fight([unit("a", (6, 6), 5)], [unit("b", (0, 0))], objective=HILL)
    red, blue = (ArmyPlan(battle.rules, battle.world, side) for side in ("red", "blue"))
    assert (red.winning, blue.winning, red.margin, red.needs) == (True, False, 3, (3, 3))
    assert blue.part("b").task == "hold"
    assert blue.patience < red.patience == 1


def test_pieces_take_each_others_places_but_never_swap():
    homes, likes = {"a": (0, 0), "b": (1, 0)}, {"a": {(0, 0): 0, (1, 0): 5}, "b": {(1, 0): 0, (0, 0): 5}}
    assert seat(homes, likes) == homes
    likes["b"][2, 0] = -1
    assert seat(homes, likes) == {"a": (1, 0), "b": (2, 0)}


def test_a_weak_battalion_gives_its_place_in_the_gap_to_a_strong_one():
    river = [(column, 5) for column in range(14) if column != 5]
    battle = fight([unit("a", (5, 5), 3), unit("c", (5, 7))], [unit("b", (5, 4))], terrain={"~": river})
    assert "c attack b" in turn(battle)


def test_a_roll_goes_where_one_loss_takes_an_attack_away():
    battle = fight([unit("a", (2, 2), 3)], [unit("b", (3, 2), 8), unit("d", (1, 2), 6)], dice=[5] * 9)
    assert next(order for order in turn(battle) if "attack" in order) == "a attack d"


def test_going_first_it_does_not_walk_into_blows_that_it_cannot_answer():
    battle = fight([unit("a", (2, 12))], [unit("b", (2, 6)), unit("d", (3, 6))])
    turn(battle)
    assert piece(battle, "a")["at"][1] > 10


def fight_ahead():
    red = [platoon.general("g", None, attached="a"), platoon.unit("a", (5, 11)), platoon.unit("c", (5, 6))]
    return platoon.fight(red, [platoon.unit("b", (5, 5), "zombies")])


def test_a_commander_leaves_slow_troops_to_strike_where_the_fight_is():
    assert "g attack b" in turn(fight_ahead())


def test_it_orders_only_the_pieces_that_it_is_given():
    battle, moved = fight_ahead(), set()
    while (order := advice(battle, frozenset("a")).order).piece:
        moved.add(order.piece)
        battle.play(order)
    assert moved == {"a"}


def test_a_commander_with_no_melee_in_reach_lets_the_enemy_move_first():
    assert turn(platoon.fight([platoon.unit("a", (5, 12))], [platoon.unit("b", (5, 0))])) == ["delay"]


def test_captains_who_fear_each_others_charge_come_to_blows_in_the_end():
    battle = record(skirmish(rulebook("platoon"), 8, seed=7, mirror=True), seed=7).battle
    play_on(battle, {"red": "captain", "blue": "captain"})
    assert battle.winner != "draw"


@pytest.mark.parametrize("book", ["battalion", "platoon"])
@pytest.mark.parametrize("trick", TRICKS)
def test_it_beats_cheap_tricks(book, trick):
    battle = record(skirmish(rulebook(book), 6, seed=1, mirror=True)).battle
    play_on(battle, {"red": "general", "blue": trick()})
    assert battle.winner == "red"


@pytest.mark.parametrize("book", ["mass", "miniatures"])
@pytest.mark.parametrize("trick", field_tricks.TRICKS)
def test_it_beats_a_cheap_trick_and_remembers_nothing(book, trick):
    battle, general = record(skirmish(rulebook(book), 4, seed=1, mirror=True), seed=1).battle, General()
    while battle.winner is None:
        play_on(battle, {"red": trick()})
        if battle.winner is None:
            order = general.decide(Situation.of(battle))
            assert len(battle.steps) % 7 or order == advice(battle).order
            battle.play(order)
    assert battle.winner == "blue"
    assert book == "mass" or not overlaps(battle.world)
