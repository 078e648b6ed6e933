"""The title screen's pages, the replay and the result."""

import pygame
import pytest

from game.client.scenes import routes
from game.engine.agenda import Table
from game.files import library, settings
from game.files.records import load_record
from tests.staging import tables, unit, wall


def title(hands):
    routes.to_title(hands.app)
    hands.frames()


def assert_within_reach(hands):
    hud = hands.app.hud
    screen, buttons = (
        pygame.FRect(0, 0, hud.width + 1, hud.height + 1),
        [entry for entry in hud.controls() if entry[1].press and entry[0].w],
    )
    assert buttons
    for area, control in buttons:
        assert screen.contains(area), control.name
        assert hud._under(area.center)[1] is control, control.name


@pytest.mark.parametrize("hands", [(1280, 720), (1280, 1024), (2560, 1080), (3840, 2160)], indirect=True, ids=str)
def test_every_control_is_within_reach(hands):
    title(hands)
    hands.app.change(interface_scale=85 if hands.app.size == (1280, 1024) else 120)
    hands.frames()
    assert_within_reach(hands)
    for key in "bsroae":
        hands.key(key)
        assert_within_reach(hands)
        hands.key("escape")
    others = [{"id": f"side{n}", "unit": [unit(f"u{n}", (n, 9))]} for n in range(6)]
    red = [unit("a", (2, 2), 9, "Meteor", "Druid's Will", "Recruiter", "Fortifier", "Commanding Presence")]
    hands.begin(tables(red, structure=[wall((2, 1))], more_sides=others))
    for key in "f2", "escape", "tab", "f3", "f3", "l", "f1", "escape", "escape", "escape", "f", "return":
        hands.key(key)
        assert_within_reach(hands)
    hands.settle()
    assert hands.control("Decline")
    assert_within_reach(hands)


def test_from_the_title_to_a_result_a_best_result_and_a_replay(hands):
    title(hands)
    hands.press("Battles")
    hands.press("The Red Maw: Random")
    hands.press("To battle")
    hands.frames()
    hands.key("left ctrl", up=False)
    hands.key("a")
    hands.key("left ctrl", down=False)
    hands.key("c")
    for _ in range(20_000):
        if hands.control("Watch again"):
            break
        hands.key("return" if hands.control("Go back") else "space")
        hands.frames(1, 0.4)
    best = settings.load(settings.Progress)[0].best["beacon-hill"]
    assert (best.result == "victory", best.opponent) == (hands.scene.battle.winner == "blue", "random")
    hands.press("Watch again")
    assert hands.control("Timeline")


def test_continue_takes_up_the_last_unfinished_battle(hands):
    title(hands)
    assert hands.control("Continue")[1].reason
    battle = hands.begin(tables([unit("a", (5, 5))], [unit("b", (12, 12))]), blue="recruit")
    hands.click((5, 5), (6, 5))
    title(hands)
    hands.key("c")
    assert (hands.scene.battle.world, hands.scene.record.seating.players["blue"]) == (battle.world, "recruit")
    assert len(library.own_records()) == 1


def test_a_skirmish_takes_its_size_handicap_players_and_seed(hands):
    title(hands)
    hands.key("s")
    for name in "Army size: 4", "Handicap: Red +50%", "Red, south: You":
        hands.press(name)
    hands.fill("Seed", "forty")
    assert "whole number" in hands.app.hud.notice
    hands.fill("Seed", "42")
    hands.key("return")
    record = hands.scene.record
    assert (record.header.name, record.seating.humans, len(record.battle.state()["pieces"])) == (
        "Skirmish 42",
        ["red", "blue"],
        10,
    )


def test_bad_files_are_shown_and_the_window_stays_open(hands, home):
    for path in home / "scenarios" / "bad.toml", home / "saves" / "bad.battle":
        path.parent.mkdir(parents=True)
        path.write_text("name = oops\n")
    title(hands)
    hands.key("b")
    hands.point((300, 300))
    hands.post(pygame.MOUSEWHEEL, x=0, y=-99)
    hands.frames(2)
    hands.press("bad")
    assert not hands.control("To battle")
    hands.key("escape")
    hands.key("r")
    hands.key("return")
    assert "bad.battle: this is not a Wartable battle record" in hands.app.messages[0][1]
    assert hands.app.running


def test_going_on_with_a_bundled_battle_copies_it(hands):
    path = library.bundled_records()[0]
    before = path.read_bytes()
    routes.to_battle(hands.app, load_record(path), {"red": "human", "blue": "human"})
    assert (path.read_bytes(), len(library.own_records())) == (before, 1)


def test_a_replay_steps_seeks_and_plays_without_a_rule_or_a_question(hands, monkeypatch):
    monkeypatch.setattr(Table, "__init__", lambda *_: pytest.fail("a replay ran a rule"))
    routes.to_replay(hands.app, load_record(library.bundled_records()[0]))
    director, last = hands.scene.director, hands.scene.last
    hands.frames()
    area, scale = hands.control("Timeline")[0], hands.app.hud.scale
    hands.drag(
        (round(area.left * scale) + 2, round(area.centery * scale)),
        (round(area.centerx * scale), round(area.centery * scale)),
    )
    middle = director.shown
    assert abs(middle - last / 2) <= 2
    assert director.world == hands.scene.battle.world_at(middle)
    for key in ",", ",", ".":
        hands.key(key)
    hands.until(lambda: director.still)
    assert director.shown == middle - 1
    hands.key("space")
    hands.until(lambda: hands.control("See the field"))
    assert director.shown == last


def test_the_arrows_choose_a_battle_and_enter_begins_it(hands):
    title(hands)
    for key in "b", "down", "down", "up", "return":
        hands.key(key)
    assert hands.scene.record.header.name == "The Ford at Dusk"
