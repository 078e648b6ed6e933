"""Orders as people type them, and the log as an orders file."""

import random
from contextlib import suppress

import pytest

from game.cli.printing import log
from game.engine.errors import BadInput
from game.study.script import follow
from tests.rules.miniatures.staging import FIREBALL, alone, at, fight, guards, hero, meeting, melee, piece, play


@pytest.mark.parametrize("line", ["a move 12.5,15 90", "A MOVE (12.50, 15.0) 90°", "a\tmove 12.5 ,15 −270  # wheel"])
def test_a_move_is_read_however_it_is_typed(line):
    battle = play(alone(guards()), line)
    assert (at(battle), piece(battle, "a")["facing"]) == ((13.5, 16), 90)


@pytest.mark.parametrize("line", ["clash result h=12 k=0 a=5", "Clash Result H = 12, K = 0, A = 5"])
def test_a_result_needs_no_answers_before_it(line):
    follow(battle := meeting(), line, {}, "orders")
    assert [battle.strength(id) for id in "hka"] == [12, 0, 7]


@pytest.mark.parametrize("line", ["h move 6,8", "h dash 6,8", "clash play\nh move 6,8"])
def test_the_first_order_of_a_clash_declines_the_other_sides_question(line):
    follow(battle := meeting(dice=[20, 1]), f"clash play\n{line}", {}, "orders")
    assert at(battle, "h") == (6, 8)


def test_that_order_may_be_a_followers():
    follow(battle := meeting(dice=[1, 1, 20]), "h bring a\nclash play\na.1 move 6,8", {}, "orders")
    assert at(battle, "a.1") == (6, 8)


def test_the_log_of_a_battle_with_a_clash_repeats_it():
    battle = play(meeting(), "h bring a", "k bring b", "clash play", "pass", "end", "gm move a.3 0,5", "clash auto")
    play(battle, "a disengage", "a move 10.25,18 45", "end", "end", "second")
    follow(twin := meeting(), "\n".join(log(battle)), {}, "log", leave_open=True)
    assert twin.world == battle.world


WORDS = (
    *("a", "b", "h", "k", "a.1", "w", "gm", "clash", "result", "auto", "play", "strength", "fireball", "sword", "h=1"),
    *("move", "files", "attack", "shoot", "cast", "rally", "attach", "detach", "bring", "place", "use", "set", "dash"),
    *("remove", "assail", "yield", "dodge", "3,3", "10,14.5", "-1,0", "999999999,1", "0", "-7", "9" * 18, "b=", "\0"),
)


@pytest.mark.parametrize("scene", [meeting, melee, lambda: fight([guards(), hero(at=(3, 20), spells=[FIREBALL])])])
def test_any_words_are_obeyed_or_refused_in_words(scene):
    battle, source = scene(), random.Random(1)
    for _ in range(400):
        before, words = battle.world, [source.choice(WORDS[:8]), source.choice(WORDS[15:32])]
        with suppress(BadInput):
            battle.play(" ".join((*words, *source.sample(WORDS, source.randrange(3)))))
            battle.undo(force=True)
        assert battle.world == before
