"""What the log and the questions say in a siege."""

from game.engine.story import tell
from tests.rules.platoon.staging import HIT, end_round, fight, general, unit
from tests.staging import play, wall


def log(battle):
    entries = (entry for step in battle.steps for entry in tell(step.events, battle.world, "uhp"))
    return [line for entry in entries for line in (entry.text, *entry.sums)]


def ramming(type):
    return fight([unit("a", (5, 6), kit="ram")], [unit("b", (0, 0))], structure=[wall((5, 5), type, name="Wall")])


def test_a_broken_gate_is_aimed_at_and_then_lost_once():
    lines = log(play(ramming("gatehouse"), HIT, 4, 4, 4, 4, 4, "a use ram w gate"))
    assert lines[-2:] == ["At the gate, in hex 5,5", "Wall loses 20 shp from its gate, which is breached"]


def test_a_collapse_is_foretold_by_its_round():
    lines = log(play(ramming("palisade-20"), HIT, 1, 1, 1, 1, 1, 7, "a use ram w"))
    assert lines[-2:] == ["Wall rolls for collapse", "Wall will lose story 1 in round 8"]


def test_a_push_names_its_story_and_hex():
    battle = fight(
        [unit("a", (5, 6), kit="ladder")],
        [general("k", (5, 4)), unit("b", (5, 5), story=2)],
        structure=[wall((5, 5), "stone-wall-20")],
    )
    play(battle, "a use ladder w", "end", 1, "b push a")
    assert log(battle).count("At story 2, in hex 5,5") == 2


def test_a_hero_is_told_the_dice_and_the_chance_of_death_before_he_stays():
    battle = fight([unit("a", (5, 6))], [general("k", (5, 5)), unit("b", (0, 0))])
    battle.play("gm set k strength 30")
    question = play(battle, HIT, 1, "a attack k").question
    assert question.declining == "Stay: 5d6 hp, <1% death"


def test_the_log_says_why_a_whole_army_rolls_morale():
    battle = fight(blue=[general("k", (12, 0)), unit("j", (11, 0), "captain"), unit("b", (0, 0))])
    battle.play("gm set k strength 0")
    assert any(line.endswith("has lost its general: all roll morale") for line in log(end_round(battle)))
