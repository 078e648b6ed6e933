"""Playing on the open table and in a clash, through the window's own events."""

import os
import random

import pygame
import pytest

from game.board.blocks import block_of
from game.client.render import measuring
from game.client.scenes import routes
from game.files.records import load_record
from tests.staging import overlaps, tables

GUARD, GOBLIN = "AB +3; AC 16; HD 2; MV 30; ML +0", "AB +4; AC 15; HD 2; MV 30; ML -1; Nimble Escape"


def block(id, at, stats=GUARD, **more):
    return {"id": id, "stats": stats, "stands": 8, "files": 4} | ({"at": at} if at else {}) | more


def table(red=None, blue=None, **more):
    red, blue = red or [block("a", [12, 16])], blue or [block("b", [13, 12], GOBLIN)]
    return tables(red, blue, rulebook="miniatures", **more)


def meeting(hands, **players):
    red = [block("a", [12, 16]), {"id": "h", "type": "marshal", "attached": "a"}]
    blue = [block("b", [12, 12], GOBLIN), {"id": "k", "type": "warlord", "attached": "b"}]
    battle = hands.begin(table(red, blue), **players)
    drag(hands, (10.5, 17.5), (10.5, 13.7))
    hands.settle()
    return battle


def pixel(hands, inches):
    return tuple(map(round, measuring.pixel_of(hands.scene.camera, (inches[0] * 100, inches[1] * 100))))


def drag(hands, start, end, release=True):
    hands.point(pixel(hands, start))
    hands.post(pygame.MOUSEBUTTONDOWN, pos=pixel(hands, start), button=1)
    hands.point(pixel(hands, end))
    if release:
        hands.post(pygame.MOUSEBUTTONUP, pos=pixel(hands, end), button=1)
        hands.frames()


def click(hands, inches):
    drag(hands, inches, inches)


def piece(battle, id):
    return battle.state()["pieces"][id]


def test_a_dragged_unit_goes_where_it_is_dropped_and_the_tape_says_how_far(hands):
    battle = hands.begin(table())
    drag(hands, (11, 17), (15, 17), release=False)
    assert hands.scene._intent.note.startswith(("4.0 in · 10", "4.0 in · 9"))
    hands.key("u")
    assert " cm · " in hands.scene._intent.note
    hands.post(pygame.MOUSEBUTTONUP, pos=pixel(hands, (15, 17)), button=1)
    hands.settle()
    assert piece(battle, "a")["at"] == pytest.approx([16, 16], abs=0.1)


def test_dropped_too_far_it_shows_red_and_goes_as_far_as_it_can(hands):
    battle = hands.begin(table())
    drag(hands, (12, 17), (21, 17), release=False)
    assert hands.scene._intent.trial.refusal
    hands.post(pygame.MOUSEBUTTONUP, pos=pixel(hands, (21, 17)), button=1)
    hands.settle()
    assert piece(battle, "a")["at"] == pytest.approx([18, 16], abs=0.1)


def test_it_cannot_be_dropped_in_a_river(hands):
    battle = hands.begin(table(terrain={"~": [(8, row) for row in range(14)]}))
    drag(hands, (12, 17), (17, 17))
    assert len(battle.steps) == 1


def test_it_finds_its_way_round_a_friend_and_one_undo_takes_all_of_it_back(hands):
    swift = "AB +3; AC 16; HD 2; MV 60; ML +0"
    battle = hands.begin(
        table([block("a", [10, 17], swift, stands=2), block("c", [10, 15], stands=2)], [block("b", [20, 12])])
    )
    drag(hands, (10, 17.5), (10, 13.5))
    hands.settle()
    assert len(battle.steps) > 2
    assert piece(battle, "a")["at"] == pytest.approx([10, 13], abs=0.1)
    hands.key("z")
    assert len(battle.steps) == 1


def test_it_snaps_square_into_contact_and_lights_the_stands_that_will_strike(hands):
    battle = hands.begin(table(blue=[block("b", [13, 12], GOBLIN, facing=190)]))
    drag(hands, (12, 17), (12.6, 13.3), release=False)
    assert hands.scene._intent.laid.stands == {"a": (0, 1, 2, 3)}
    hands.post(pygame.MOUSEBUTTONUP, pos=pixel(hands, (12.6, 13.3)), button=1)
    hands.settle()
    assert piece(battle, "a")["facing"] == 10
    assert block_of(battle.world, "a").gap(block_of(battle.world, "b")) < 6


def test_a_click_on_an_enemy_charges_and_attacks(hands):
    battle = hands.begin(table(), dice=[20] * 5)
    click(hands, (12, 17))
    hands.point(pixel(hands, (13, 11.5)))
    hands.frames(3)
    assert hands.scene.preview.odds(hands.scene.world, hands.scene._intent.orders, None).losses["b"]
    click(hands, (13, 11.5))
    assert battle.strength("b") == 6


def test_the_gap_in_a_marked_enemys_last_rank_means_the_enemy(hands):
    hands.begin(table(blue=[block("b", [13, 12], GOBLIN, stands=5)]))
    click(hands, (12, 17))
    hands.point(pixel(hands, (11.4, 10.1)))
    assert hands.scene._intent.target == "b"


def test_the_knob_turns_it_where_it_stands_and_the_wheel_as_it_is_dragged(hands):
    battle = hands.begin(table(blue=[block("b", [20, 10])]))
    click(hands, (12, 17))
    drag(hands, (12, 15.3), (16, 17))
    hands.settle()
    assert (piece(battle, "a")["facing"], piece(battle, "a")["at"]) == (90, [13, 17])
    drag(hands, (12, 17), (12, 15), release=False)
    hands.post(pygame.MOUSEWHEEL, y=1)
    hands.frames()
    hands.post(pygame.MOUSEBUTTONUP, pos=pixel(hands, (12, 15)), button=1)
    hands.settle()
    assert piece(battle, "a")["facing"] == 75


def test_a_template_is_laid_by_hand(hands):
    battle = hands.begin(table([{"id": "m", "type": "battle-mage", "at": [12, 16]}]), dice=[1] * 8)
    click(hands, (12, 16.5))
    hands.press("Fireball (2)")
    hands.point(pixel(hands, (13, 11)))
    assert len(hands.scene._intent.laid.stands["b"]) == 8
    click(hands, (13, 11))
    assert battle.strength("b") == 4


def test_a_group_moves_together(hands):
    battle = hands.begin(table([block("a", [8, 17]), block("c", [14, 17])], [block("b", [12, 6])]))
    hands.scene.commanding.select("a", "c")
    click(hands, (11, 15))
    assert [piece(battle, id)["at"] for id in "ac"] == [pytest.approx(at, abs=0.1) for at in ([8, 14], [14, 14])]


def test_an_army_is_deployed_by_hand_and_turned(hands):
    battle = hands.begin(table([block("a", None)]), blue="recruit")
    hands.settle()
    hands.point(pixel(hands, (10, 26)))
    hands.key("e")
    click(hands, (10, 26))
    assert piece(battle, "a")["facing"] == 15


def test_a_result_is_typed_in(hands):
    battle = meeting(hands, blue="captain")
    hands.key("y")
    hands.settle()
    hands.key("r")
    hands.type("700")
    hands.key("return")
    assert "from 0 to 60" in hands.app.hud.notice
    hands.chord("a")
    for typed in "11", "0", "5":
        hands.type(typed)
        hands.key("tab")
    hands.press("Result 1: more")
    hands.key("return")
    hands.settle()
    assert [battle.strength(id) for id in "hka"] == [12, 0, 7]
    assert hands.scene.stage.field.kind == "table"


def test_a_clash_is_played_on_its_own_board_resumed_from_its_record_and_replayed(hands):
    battle = meeting(hands, blue="captain")
    for _ in range(2):
        hands.key("y")
        hands.settle()
    assert hands.scene.stage.field.kind == "square"
    routes.to_battle(hands.app, load_record(hands.scene.record.path))
    hands.settle()
    assert (hands.scene.battle.world, hands.scene.stage.field.kind) == (battle.world, "square")
    hands.press("Finish for me")
    hands.settle()
    assert hands.scene.stage.field.kind == "table"
    assert {"a", "b"} <= hands.scene.stage.actors.keys() <= {"a", "b", "h", "k"}
    routes.to_replay(hands.app, hands.scene.record)
    seen = []
    hands.until(lambda: seen.append(hands.scene.stage.field.kind) or hands.scene.director.still)
    assert (seen[0], "square" in seen, seen[-1]) == ("table", True, "table")
    hands.scene.step(-1)
    hands.frames()
    assert hands.scene.stage.field.kind == "square"


def test_enter_answers_who_goes_first_whatever_the_standing_answer(hands):
    hands.app.change(answers={"initiative": "always"})
    battle = hands.begin(table(first=None), dice=[20, 1])
    hands.settle()
    assert battle.question.kind == "initiative"
    hands.key("return")
    assert battle.steps[-1].order.verb in ("first", "second")


def test_the_followers_of_a_delegated_unit_fight_by_themselves(hands):
    battle = meeting(hands, blue="captain")
    hands.scene.session.delegate(["a", "h"], True)
    hands.until(lambda: battle.state()["round"] == 2 or battle.winner)
    assert any(step.order and str(step.order) == "a attack k" for step in battle.steps)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SOAK", "1"))))
def test_random_input_on_the_table_and_in_clashes_breaks_nothing(hands, seed):
    dice = random.Random(seed)
    red = [block("a", [12, 16], range=60), {"id": "h", "type": "marshal", "attached": "a"}]
    red += [{"id": "m", "type": "shaman", "at": [16, 14]}, block("c", None if seed % 3 == 2 else [6, 15])]
    blue = [block("b", [12, 13], GOBLIN), {"id": "k", "type": "warlord", "at": [16, 11.5]}, block("d", [6, 11])]
    gate = [{"id": "w", "type": "gate", "side": "blue", "at": [9, 7]}]
    battle = hands.begin(table(red, blue, structure=gate), blue=("captain", "human")[seed % 2])
    keys = [*"bcefhkmqruxyyyz1123.", "tab", "tab", "space", "return"]
    for turn in range(300):
        if turn > 100 and battle.state()["round"] == 0:  # or undoing may keep it deploying for ever
            hands.key("space")
        spots = [hands.scene.camera.on_screen(actor.feet) for actor in hands.scene.stage.actors.values()]
        x, y = map(round, dice.choice(spots))
        if battle.winner:
            break
        if dice.random() < 0.45:
            hands.key(dice.choice(keys))
        else:
            end = (x, y) if dice.random() < 0.6 else (x + dice.randint(-150, 150), y + dice.randint(-150, 150))
            hands.drag(end if dice.random() < 0.3 else (x, y), end)
        hands.frames(2, 0.3)
        assert not hands.app.messages
        assert hands.scene.stage.field.kind != "table" or not overlaps(hands.scene.world)
    assert len(battle.steps) > 5


def test_every_button_of_a_clash_has_a_key_of_its_own(hands):
    meeting(hands, blue="captain")
    for _ in range(2):  # the followers, and how it is fought
        hands.key("return")
        hands.settle()
    keys = [each.control.keys[0] for each in hands.scene.bar[1].abilities]
    assert len(set(keys)) == len(keys) > 1
    hands.key("0")
    assert hands.control("Resume battle")
