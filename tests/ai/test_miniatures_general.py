"""What `general` does on the open table. Red plays north from the foot of a table 28 inches square."""

import pytest

from game.ai.captain import Captain
from game.ai.general import General
from game.ai.levels import play_on
from game.ai.player import Situation
from game.engine.state import Gone
from game.rules.miniatures import contact, turns
from game.rules.miniatures.clash.state import is_on
from tests.ai.field_tricks import Sitter
from tests.ai.test_miniatures_captain import FOOT, NIMBLE, POST, blows, gap, hero, rampart, table, unit, verbs
from tests.staging import overlaps

PLACES = [(x, y) for x in (6, 7) for y in (6, 7)]
MIDDLE = {"kind": "hold", "at": [list(place) for place in PLACES], "points": 8}


def advice(battle):
    return General().advise(Situation.of(battle))


def turn(battle):
    given = []
    while (order := advice(battle).order).verb != "end":
        battle.play(order)
        given.append(order)
    assert not overlaps(battle.world)
    return given


def test_it_goes_second_to_have_the_last_word_on_the_ground():
    battle = table([unit("a", (14, 19))], [unit("b", (14, 13))], first=None, objective=[MIDDLE])
    assert advice(battle).order.verb == "second"


def test_it_crowds_on_to_the_ground_to_outweigh_the_enemy():
    red = [unit("a", (11, 19), 4), unit("c", (17, 19), 4)]
    battle = table(red, [unit("b", (14, 13), 6, 6, FOOT.replace("30", "0"))], objective=[MIDDLE])
    turn(battle)
    assert turns.standing_on(battle.world, PLACES) == ["a", "b", "c"]


def test_it_goes_round_to_close_a_wedge():
    red = [unit("a", (14, 10), 4), unit("c", (20, 6), 2, 2, FOOT.replace("30", "60"), facing=270)]
    battle = table(red, [unit("b", (14, 10))])
    turn(battle)
    assert contact.is_wedged(battle.world, "b")


def test_it_strikes_and_slips_away_with_nimble_escape():
    battle = table([unit("a", (14, 10), 4, stats=NIMBLE.replace("30", "50"))], [unit("b", (14, 10))])
    assert verbs(turn(battle))[:3] == ["attack", "disengage", "move"]
    assert gap(battle) > 7 and not blows(battle, "b")


def test_it_goes_round_its_friends_without_dithering():
    red = [unit("a", (14, 22)), unit("c", (14, 19), 12, 12, POST)]
    battle = table(red, [unit("b", (14, 13), stats=FOOT.replace("30", "0"))], rounds=6)
    play_on(battle, {"red": "general", "blue": Sitter()})
    before = next(step.number for step in battle.steps if step.order and str(step.order) == "a attack b")
    assert verbs([step.order for step in battle.steps[1:before]]).count("move") <= 10


@pytest.mark.parametrize("objective", [[], [MIDDLE]])
def test_it_does_not_wait_out_a_battle_that_it_would_lose_or_draw(objective):
    battle = table([unit("a", (14, 25))], [unit("b", (14, 14), 12)], rounds=15, objective=objective)
    play_on(battle, {"red": "general", "blue": Sitter()})
    assert blows(battle)


def test_it_breaks_a_gate():
    red = [unit("a", (15, 18), 12, stats=FOOT.replace("+3", "+12"))]
    battle = table(
        red, [unit("b", (6, 4), stats=POST)], structure=rampart("blue"), house_rules={"gate_hits": 8}, rounds=4
    )
    play_on(battle, {"red": "general", "blue": Sitter()})
    assert battle.world.has("g", Gone)


def test_a_hero_with_followers_takes_a_corner_and_dodges():
    battle = table([unit("a", (14, 13)), hero("h", attached="a")], [unit("b", (14, 10)), hero("k", attached="b")])
    battle.play("a move 14,10.5")
    given = []
    while battle.question or is_on(battle.world):
        given.append((General() if battle.to_act == "red" else Captain()).decide(Situation.of(battle)))
        battle.play(given[-1])
    assert verbs(given, "h").count("dodge") >= 2
    assert any(order.piece == "h" and order.places in (((0, 11),), ((11, 11),)) for order in given)


def test_a_large_army_goes_first_to_fill_open_ground():
    rear = [unit(f"r{number}", (2 + number, 27), 1, 1) for number in range(20)]
    battle = table([unit("a", (14, 19)), *rear], [unit("b", (14, 5))], first=None, dice=(20, 1), objective=[MIDDLE])
    assert advice(battle).order.verb == "first"
