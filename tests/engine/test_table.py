"""Real dice and the game master's orders."""

import pytest

from game.cli.printing import log
from game.engine import arranging
from game.engine.dice import Throw
from game.engine.errors import BadInput, Refused
from game.engine.orders import Order
from game.engine.rolling import read_faces
from game.engine.story import describe_roll
from game.study.script import follow
from tests.staging import fight, piece, play, record, rolls, tables, unit


def duel(rulebook, red, blue, **more):
    return record(tables([{"id": "a"} | red], [{"id": "b"} | blue], rulebook=rulebook, **more)).battle


def platoons():
    def army(id, at, chief):
        return [
            {"id": id, "type": "heavy-infantry", "at": at},
            {"id": chief, "hero": True, "level": 7, "ld": 4, "ac": 5},
        ]

    return record(tables(army("a", [2, 3], "h"), army("b", [2, 2], "k"), rulebook="platoon")).battle


@pytest.mark.parametrize(
    ("throw", "choice", "given", "value"),
    [
        (Throw(2, 6), None, (7,), 7),
        (Throw(3, 6), "total", (17,), 17),
        (Throw(2, 20, "high"), None, (3, 15), 15),
        (Throw(6, 20, "hits", 11, "low"), "hits", (2,), 2),
        (Throw(4, 20, "hits", 20), "hits", (0,), 0),
    ],
)
def test_a_total_or_a_count_stands_for_faces_of_that_value(throw, choice, given, value):
    faces, _ = read_faces(throw, Order("dice", choice=choice, faces=given))
    assert (throw.value(faces), len(faces)) == (value, throw.count)
    assert all(1 <= face <= throw.sides for face in faces)


@pytest.mark.parametrize(
    ("throw", "choice", "given", "message"),
    [
        (Throw(1, 20), None, (21,), "cannot show 21"),
        (Throw(2, 6), None, (1,), "cannot total 1"),
        (Throw(2, 6), None, (3, 0), "cannot show 0"),
        (Throw(2, 20, "high"), None, (15,), "has 2 faces"),
        (Throw(2, 20, "high"), "total", (15,), "each die counts"),
        (Throw(3, 20, "hits", 11), "hits", (4,), "cannot give 4"),
        (Throw(3, 20, "hits", 22), "hits", (1,), "cannot give 1"),
    ],
)
def test_impossible_dice_are_refused(throw, choice, given, message):
    with pytest.raises(Refused, match=message):
        read_faces(throw, Order("dice", choice=choice, faces=given))


def test_one_piece_can_differ_from_its_side():
    battle = fight([unit("a", (2, 2), 3), unit("c", (3, 1), 3)])
    battle.play("gm dice red real", "gm dice a rolled", "a attack b", "pass", "c attack b")
    assert (battle.question.roll.piece, [roll.typed for roll in rolls(battle, "attack")]) == ("c", [None])


def test_a_modifier_given_at_the_prompt_goes_to_that_roll_alone():
    battle = fight()
    battle.play("gm dice a real", "a attack b", "dice 10", "gm modify +2", "dice 10", "dice 10")
    assert [roll.grade for roll in rolls(battle, "attack")] == ["failure", "success", "failure"]
    assert "Game master +2" in describe_roll(rolls(battle, "attack")[1])


@pytest.mark.parametrize(
    ("battle", "order"),
    [
        (fight, "a attack b"),
        (platoons, "a attack b"),
        (lambda: duel("mass", *({"type": "guard", "troops": 25, "at": [x, 2]} for x in (2, 3))), "a attack b"),
        (
            lambda: duel("miniatures", *({"type": "guard", "stands": 4, "at": [8, y]} for y in (10, 9.5))),
            "a attack b",
        ),
    ],
)
def test_the_odds_count_a_modifier_that_waits_for_its_roller(battle, order):
    battle = battle()
    plain = battle.odds(order).mean("b")
    battle.play("gm modify blue -9")
    assert battle.odds(order).mean("b") == pytest.approx(plain)
    battle.play("gm modify a +5")
    assert battle.odds(order).mean("b") > plain


def test_undo_goes_back_over_rolls_answers_and_the_end_with_new_dice():
    battle = fight(blue=[unit("b", (3, 2), 3)])
    start = battle.state()["pieces"]
    battle.play("a attack b", "pass", "concede")
    assert battle.winner == "blue"
    battle.play("gm undo", "gm undo")
    assert (battle.state()["pieces"], battle.winner, len(arranging.standing(battle.steps))) == (start, None, 1)
    battle.play("a attack b")
    faces = [roll.faces for roll in rolls(battle, "attack")]
    assert faces[:3] != faces[3:]


def test_added_pieces_fight_and_bad_ones_change_nothing():
    battle = platoons()
    battle.play("gm add red 3,2 light-infantry", 'gm build blue 8,8 {type = "low-wall", id = "fence"}')
    assert "new-1" in battle.rules.ready(battle.world, "red")
    assert piece(battle, "fence")["at"] == [8, 8]
    before = battle.world.fork()
    for order, message in (
        ("gm add red 2,2 light-infantry", "held by"),
        ("gm add red 5,5 light-infantri", "did you mean"),
        ('gm add red 5,5 {type = "light-infantry", id = "a"}', "taken"),
        ('gm add red 5,5 {type = "light-infantry", arrives = 3}', "leave out"),
        ("gm add red 5,5 {type = }", "write the new piece"),
        ("gm add a 5,5 light-infantry", "name the side"),
        ("gm build red 8,8 low-wall", "already has"),
        ("gm terrain water 2,2", "could not stand"),
        ("gm set h disordered on", "cannot be"),
    ):
        with pytest.raises(BadInput, match=message):
            battle.play(order)
    assert battle.world == before


def test_new_terrain_governs_the_next_move():
    for battle, verb in (
        (platoons(), "disengage"),
        (
            duel("mass", {"type": "guard", "troops": 25, "at": [2, 3]}, {"type": "guard", "troops": 25, "at": [9, 9]}),
            "move",
        ),
    ):
        battle.odds(f"a {verb} 2,4")
        battle.play("gm terrain cliff 2,4")
        with pytest.raises(Refused):
            battle.play(f"a {verb} 2,4")


def test_the_log_of_an_overruled_battle_repeats_it():
    battle, again = fight(), fight()
    orders = "gm add red 5,5 {units = 4, name = '#1'}\ngm hand blue captain\na attack b\nend\ngm undo\nend"
    follow(battle, orders, {}, "orders")
    follow(again, "\n".join(log(battle)), {}, "log")
    assert again.state() == battle.state()


def test_an_orders_file_hands_a_side_over_and_types_its_dice():
    battle, players = play(fight()), {}
    follow(battle, "gm dice a real\ngm hand blue captain\na attack b 1\ndice 20\nend", players, "orders")
    assert (players, rolls(battle, "attack")[0].faces, battle.state()["round"]) == ({"blue": "captain"}, (20,), 2)
