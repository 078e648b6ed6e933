"""A battle played by mouse and keys."""

import pygame
import pytest

from game.client.scenes import routes
from game.engine.state import Piece, Position, Strength
from game.files import library
from game.files.records import load_record
from tests.staging import piece, rolls, tables, unit, wall

FAR = [unit("b", (12, 12))]


def orders(battle):
    return [str(step.order) for step in battle.steps[1:]]


def test_select_see_the_reach_move_and_undo(hands):
    battle = hands.begin(tables([unit("a", (5, 5))], FAR))
    hands.click((5, 5))
    assert len(hands.scene.stage.regions["reach0"].places) == 37
    hands.click((7, 5))
    hands.settle()
    assert hands.scene.stage.actors["a"].place == (7, 5)
    hands.key("z")
    assert piece(battle, "a")["at"] == [5, 5]
    assert (hands.scene.stage.actors["a"].place, hands.scene.selection) == ((5, 5), ["a"])


def test_hovering_shows_the_odds_without_rolling_and_a_click_moves_and_attacks(hands):
    battle = hands.begin(tables([unit("a", (4, 5))], [unit("b", (7, 5), 2), unit("d", (12, 12))]), [15, 5, 5])
    hands.click((4, 5))
    hands.hover((7, 5))
    hands.frames(10)
    shown = hands.app.hud._panels["odds"].state[2][3]
    assert shown.losses["b"][0] == pytest.approx(0.55**3)
    assert orders(battle) == []
    hands.click((7, 5))
    assert orders(battle) == ["a move 6,5", "a attack b"]
    assert [roll.faces for roll in rolls(battle, "attack")] == [(15,), (5,), (5,)]


def test_an_unavailable_action_says_why(hands):
    hands.begin(tables([unit("a", (5, 5), 2)], [unit("b", (6, 5))]))
    hands.key("tab")
    hands.key("f")
    assert hands.app.hud._notice[0] == "Battalion a has 2 units, and needs 3 to attack"


def test_every_action_has_a_key_of_its_own_and_the_keys_alone_can_aim(hands):
    red = [unit("a", (5, 5), 9, "Meteor", "Druid's Will", "Recruiter")]
    battle = hands.begin(
        tables(red, [unit("b", (8, 5)), unit("d", (8, 7))], red_side={"mag": 1}, structure=[wall((4, 5))])
    )
    hands.key("tab")
    keys = [control.keys[0] for area, control in hands.app.hud.controls() if control.keys]
    assert len(keys) == len(set(keys))
    assert set("mfbhcz123") <= set(keys)
    for key in "1", "1", "return":
        hands.key(key)
    assert orders(battle) == ["a use meteor d"]


def test_ending_the_turn_first_names_those_who_would_hold(hands):
    battle = hands.begin(tables([unit("a", (5, 5), name="Oak Guard"), unit("c", (6, 5))], FAR))
    hands.frames(5, 0.1)
    hands.key("space")
    assert "Oak Guard and Battalion c can still act" in hands.app.hud._panels["message"].state[2][1]
    assert orders(battle) == []
    hands.key("return")
    hands.settle()
    assert orders(battle) == ["end"]


def test_a_group_marches_in_formation_over_several_turns_and_the_orders_are_saved(hands):
    battle = hands.begin(tables([unit("a", (2, 4)), unit("c", (3, 4))], [unit("b", (13, 13))]), [20, 1] * 4)
    hands.key("left shift", up=False)
    hands.hover((2, 4))
    hands.drag(hands.pixel((1, 3)), hands.pixel((4, 5)))
    hands.key("left shift", down=False)
    assert sorted(hands.scene.selection) == ["a", "c"]
    hands.click((8, 4))
    hands.settle()
    goals = load_record(hands.scene.record.path).seating.marches
    assert goals["c"] == (goals["a"][0] + 1, 4)
    while hands.scene.record.seating.marches:
        hands.scene.session.end_turn()
        hands.settle()
    assert {name: tuple(piece(battle, name)["at"]) for name in "ac"} == goals


def test_a_march_that_meets_the_enemy_stops_for_the_attack(hands):
    battle = hands.begin(tables([unit("a", (2, 5))], [unit("b", (6, 5))]))
    hands.click((2, 5), (10, 5))
    hands.settle()
    assert (orders(battle), hands.scene.selection, hands.scene.record.seating.marches) == (["a move 5,5"], ["a"], {})


def test_delegated_pieces_are_played_by_the_computer_at_the_turns_end(hands):
    battle = hands.begin(tables([unit("a", (5, 5)), unit("c", (0, 0))], [unit("b", (6, 5), 2), unit("d", (12, 12))]))
    hands.click((5, 5))
    hands.key("c")
    hands.scene.session.end_turn()
    hands.settle()
    assert orders(battle)[-1] == "end"
    assert {order.split()[0] for order in orders(battle)} == {"a", "end"}


@pytest.mark.parametrize(
    ("key", "abilities", "counters"), [("j", (), 6), ("k", (), 0), ("o", (), 0), ("o", ("Careful Counterattacker",), 6)]
)
def test_a_counterattack_takes_a_standing_answer(hands, key, abilities, counters):
    battle = hands.begin(
        tables(
            [unit("a", (5, 5), 3), unit("c", (5, 7), 3)],
            [unit("b", (6, 5), 9, *abilities), unit("d", (6, 7), 9, *abilities)],
        )
    )
    hands.click((5, 5), (6, 5))
    hands.settle()
    assert "odds" in hands.app.hud._panels
    hands.key(key)
    hands.settle()
    hands.click((5, 7), (6, 7))
    hands.settle()
    assert (battle.question, len(rolls(battle, "counter"))) == (None, counters)


def test_a_curtain_falls_between_secret_deployments(hands):
    battle = hands.begin(tables([unit("a", None)], [unit("b", None)]))
    hands.settle()
    hands.click((5, 12))
    hands.settle()
    hands.key("z")
    hands.click((6, 12))
    hands.settle()
    assert (hands.scene.curtain, piece(battle, "a")["at"]) == (None, [6, 12])
    hands.frames(5, 0.1)
    hands.key("space")
    hands.settle()
    assert hands.scene.curtain == "blue"
    assert [control.name for _, control in hands.app.hud.controls()] == ["Table", "Ready"]
    hands.press("Ready")
    assert (list(hands.scene.stage.actors), hands.scene.world.has("a", Piece)) == ([], False)
    hands.settle()
    hands.click((6, 1))
    hands.settle()
    hands.key("space")
    hands.settle()
    assert (hands.scene.curtain, hands.scene.director.viewer, battle.state()["round"]) == (None, "red", 1)


def test_a_hidden_piece_changes_no_picture(hands):
    def picture(hidden_at):
        blue = [{"id": "b", "at": [8, 8], "size": 4}, {"id": "h", "at": hidden_at, "size": 3, "hidden": True}]
        hands.begin(tables([{"id": "a", "at": [5, 5], "size": 3}], blue, rulebook="toy"), blue="recruit")
        hands.click((5, 5))
        hands.hover((7, 5))
        return hands.picture()

    assert picture([6, 5]) == picture([13, 0])


@pytest.mark.parametrize("path", library.bundled_records(), ids=lambda path: path.stem)
def test_what_animations_leave_on_stage_is_what_the_battle_holds(hands, path):
    routes.to_replay(hands.app, load_record(path))
    scene, director = hands.scene, hands.scene.director
    for step in range(0, scene.last, 40):
        director.until = step
        hands.until(lambda: director.still)
        world = scene.battle.world_at(step)
        assert {actor.id: (actor.place, actor.now) for actor in scene.stage.resting.on(scene.stage.field)} == {
            name: (position.at, world.get(name, Strength).now)
            for name, position in world.each(Position)
            if name in scene.stage.actors and scene.stage.actors[name].tiled
        }
        assert all(actor.look == scene.rules.look(scene.world, name) for name, actor in scene.stage.actors.items())


def test_the_window_answers_while_the_computer_thinks(hands, monkeypatch):
    monkeypatch.setattr("game.ai.worker.Thinker.poll", lambda self: None)
    battle = hands.begin(tables(blue=FAR, first="blue"), blue="captain")
    hands.key("=")
    hands.frames(10)
    before = hands.scene.camera.centre
    hands.drag((700, 300), (600, 250))
    assert hands.scene.camera.centre != before
    hands.key("escape")
    hands.key("q")
    assert (hands.app.running, len(battle.steps)) == (False, 1)


def test_losing_the_focus_lets_go_of_keys_and_drags(hands):
    hands.begin(tables(blue=FAR, map={"size": [60, 60]}))
    hands.point((700, 300))
    hands.post(pygame.MOUSEBUTTONDOWN, pos=(700, 300), button=1)
    hands.key("right", up=False)
    hands.post(pygame.WINDOWFOCUSLOST)
    hands.frames()
    before = hands.scene.camera.centre
    hands.point((400, 200))
    hands.frames(5)
    assert hands.scene.camera.centre == before


def test_zoom_keeps_the_point_under_the_cursor_and_the_minimap_moves_the_camera(hands):
    hands.begin(tables([unit("a", (30, 30))], [unit("b", (32, 30))], map={"size": [60, 60]}))
    camera = hands.scene.camera
    hands.point((900, 250))
    under, level = camera.under((900, 250)), camera.level
    hands.post(pygame.MOUSEWHEEL, y=1)
    hands.frames(10)
    assert camera.zoom > level
    assert camera.under((900, 250)) == pytest.approx(under, abs=2)
    area = hands.control("Minimap")[0]
    corner = tuple(round((axis + 4) * hands.app.hud.scale) for axis in area.topleft)
    hands.drag(corner, corner)
    assert camera.centre[0] < 1000


def test_a_click_in_the_log_shows_the_place(hands):
    hands.begin(tables([unit("a", (5, 5))], [unit("b", (55, 55))], map={"size": [60, 60]}))
    hands.click((5, 5), (6, 5))
    hands.settle()
    hands.scene.camera.jump((5000, 3000))
    hands.press("Battalion a moves to 6,5")
    hands.frames(20, 0.1)
    assert hands.scene.camera.shows(hands.scene.stage.point((6, 5)))


def test_pasted_names_are_drawn(hands):
    names = ["a\0b", "\u200b", "\u00ad", "−3 Дружина 軍", "W" * 200]
    battle = hands.begin(
        tables(
            [unit(f"u{n}", (4 + n, 5), name=name) for n, name in enumerate(names)],
            FAR,
            name="\0",
            red_side={"name": "\u200b"},
        )
    )
    for _ in names:
        hands.key("tab")
        hands.key("h")
        hands.settle()
    assert len(orders(battle)) == len(names)


def test_play_goes_on_when_the_battle_cannot_be_saved(hands, home):
    home.write_text("a file where the folder should be")
    battle = hands.begin(tables([unit("a", (5, 5))], FAR))
    assert hands.app.messages[0][0] == "The battle is not being saved"
    hands.key("return")
    hands.click((5, 5), (6, 5))
    assert (orders(battle), hands.app.messages) == (["a move 6,5"], [])
