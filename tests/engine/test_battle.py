"""Dice, undo, odds, questions and views."""

import math
from collections import Counter

import pytest

from game.ai.levels import LEVELS
from game.ai.player import Situation
from game.engine import odds as reckoning
from game.engine.agenda import Paused
from game.engine.dice import Seed, Throw, distribution
from game.engine.errors import BadInput, Refused
from game.engine.secrets import AppearsAs, witnessed
from game.engine.state import Piece, Strength, prospective
from game.engine.view import view
from game.engine.world import GAME, Changes
from tests.staging import fight, piece, rolls, unit


def ambush(hidden_at=(4, 2), dice=()):
    blue = [{"id": "b", "at": [2, 3], "size": 4}, {"id": "h", "at": list(hidden_at), "size": 3, "hidden": True}]
    return fight([{"id": "a", "at": [2, 2], "size": 3}], blue, dice, rulebook="toy")


def test_distributions():
    assert distribution(Throw(2, 6))[7][0] == pytest.approx(6 / 36)
    assert distribution(Throw(2, 20, "high"))[20][0] == pytest.approx(39 / 400)
    assert distribution(Throw(6, 20, "hits", 11))[2][0] == pytest.approx(15 / 64)


def test_the_seed_takes_over_from_given_dice_and_an_impossible_face_is_refused():
    battle = fight(dice=[17])
    battle.play("a attack b")
    unscripted = fight()
    unscripted.play("a attack b")
    assert [roll.faces for roll in rolls(battle, "attack")] == [
        (17,),
        *(r.faces for r in rolls(unscripted, "attack")[1:]),
    ]
    with pytest.raises(BadInput, match="21, which a d20 cannot show"):
        fight(dice=[21]).play("a attack b")


def test_undo_goes_back_as_far_as_the_last_roll():
    battle = fight([unit("a", (2, 2)), unit("c", (9, 9))])
    battle.play("a attack b 1", "a attack b", "pass", "c move 9,8")
    battle.undo()
    battle.undo()
    assert piece(battle, "c")["at"] == [9, 9]
    with pytest.raises(Refused, match="dice have been rolled"):
        battle.undo()


def test_a_refused_order_changes_nothing():
    battle = fight()
    before = battle.world.fork()
    with pytest.raises(Refused):
        battle.play("a move 9,9")
    assert (battle.world, len(battle.steps)) == (before, 1)


def test_odds_agree_with_many_played_rolls():
    armies = [unit("a", (2, 2), 6)], [unit("b", (3, 2), 9, "Counterattack Expert")]
    odds = fight(*armies).odds("a attack b", lambda world, question: question.options[0])
    seen, battle, trials = {"a": Counter(), "b": Counter()}, fight(*armies), 2000
    for seed in range(trials):
        battle.reseed(seed + 2)
        battle.play("a attack b", "b counter", "b counter", "b counter")
        for name, losses in seen.items():
            losses[battle.strength(name) - prospective(battle.world, name)] += 1
        while len(battle.steps) > 1:
            battle.undo(force=True)
    for name, losses in seen.items():
        assert set(losses) <= set(odds.losses[name])
        for loss, chance in odds.losses[name].items():
            assert abs(losses[loss] / trials - chance) < 4 * math.sqrt(chance * (1 - chance) / trials) + 1e-3


def test_too_many_outcomes_are_sampled_and_said_to_be(monkeypatch):
    exact = fight().odds("a attack b")
    monkeypatch.setattr(reckoning, "MOST_RUNS", 5)
    sampled = fight().odds("a attack b")
    assert (exact.exact, sampled.exact) == (True, False)
    assert sampled.mean("b") == pytest.approx(exact.mean("b"), abs=0.08)


def test_a_loss_is_never_more_than_the_piece_has():
    assert fight(blue=[unit("b", (3, 2), 1)]).odds("a attack b").losses["b"] == pytest.approx(
        {0: 0.55**3, 1: 1 - 0.55**3}
    )


def test_a_question_in_mid_task_shows_the_roll_first_and_never_rolls_it_again():
    battle = ambush(dice=[6, 5, 1, 4, 4])
    battle.play("a attack b")
    assert (battle.to_act, battle.strength("b"), len(rolls(battle, "attack"))) == ("blue", 4, 1)
    assert battle.odds("b duck").losses == {"b": pytest.approx({1: 15 / 36, 2: 21 / 36})}
    battle.play("b duck")
    assert (battle.to_act, battle.strength("b"), len(rolls(battle, "attack"))) == ("red", 3, 1)


def test_a_task_asks_afresh_if_the_saved_answer_was_to_another_question():
    battle = ambush(dice=[6, 5, 1])
    battle.play("a attack b")
    battle.world.update(GAME, Paused, answers=(("from-another-release", battle.read("pass")),))
    battle.play("pass")
    assert battle.question.kind == "duck"


def test_a_hidden_piece_is_in_no_view_but_its_own_and_no_view_has_the_seed():
    battle = ambush()
    assert not battle.view("red").has("h", Piece)
    assert battle.view("blue").has("h", Piece)
    assert not any(battle.view(side).has(GAME, Seed) for side in ("red", "blue", None))
    with pytest.raises(Refused, match="no piece"):
        battle.play("a attack h")
    battle.play("end", "h move 5,2")
    assert witnessed(battle.steps[-1].events, battle.world, "red") == []
    assert len(witnessed(battle.steps[-1].events, battle.world, "blue")) == 1


def test_a_disguise_deceives_only_the_other_side():
    world = ambush().world.fork()
    world.put("b", AppearsAs(("blue",), Changes({(Strength, "b"): Strength(9, 9, 9)})))
    assert [view(world, side).get("b", Strength).now for side in ("red", "blue")] == [9, 4]
    assert not view(world, "red").has("b", AppearsAs)


def test_the_truth_cuts_a_move_short_and_the_revelation_cannot_be_undone():
    battle = ambush()
    before = battle.world.fork()
    battle.play("a move 4,2")
    assert piece(battle, "a")["at"] == [3, 2]
    assert battle.view("red").has("h", Piece)
    with pytest.raises(Refused, match="come to light"):
        battle.undo()
    battle.undo(force=True)
    assert battle.world == before


@pytest.mark.parametrize("level", LEVELS)
def test_a_hidden_piece_changes_no_preview_and_no_computer_order(level):
    near, far = Situation.of(ambush((4, 2))), Situation.of(ambush((12, 12)))
    assert near.world == far.world
    assert near.orders("a") == far.orders("a")
    assert near.odds("a attack b") == far.odds("a attack b")
    assert LEVELS[level]().decide(near) == LEVELS[level]().decide(far)
