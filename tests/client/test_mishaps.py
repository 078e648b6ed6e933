"""Unexpected errors and useless folders, in the window and on the command line."""

import pygame
import pytest

from game import cli
from game.client.scenes.title import Title
from game.engine.battle import Battle
from game.files import library
from game.files.records import load_record
from tests.staging import tables


def test_an_unexpected_error_in_the_window_keeps_the_battle_and_the_game_goes_on(hands, home, monkeypatch):
    app, battle, told = hands.app, hands.begin(tables()), []
    battle.play("a move 2,3")
    frame, script = app.show, iter(range(99))
    monkeypatch.setattr(hands.scene, "draw", lambda screen: 1 / 0)
    monkeypatch.setattr(app, "close", lambda: None)

    def attended(seconds):
        if (number := next(script)) == 2:
            told.append(app.scene.told)
            hands.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        app.running = number < 2
        frame(seconds)

    monkeypatch.setattr(app, "show", attended)
    app.run()
    monkeypatch.undo()
    (log,), title = (home / "logs").iterdir(), app.scene
    assert isinstance(title, Title)
    assert (str(log) in told[0], str(title.unfinished.path) in told[0]) == (True, True)
    assert load_record(title.unfinished.path).battle.steps == battle.steps


def test_an_unexpected_error_in_a_command_keeps_the_battle_and_shows_no_traceback(home, monkeypatch):
    play = Battle.play
    monkeypatch.setattr(Battle, "play", lambda self, order: play(self, order) if len(self.steps) < 4 else 1 / 0)
    monkeypatch.setattr("sys.argv", ["wartable", "run", "ford"])
    with pytest.raises(SystemExit) as stopped:
        cli.main()
    (kept,), (log,), told = library.own_records(), (home / "logs").iterdir(), stopped.value.code
    assert (str(kept) in told, str(log) in told, "Traceback" in told) == (True, True, False)
    assert len(load_record(kept).battle.steps) == 4


def test_a_useless_folder_is_reported_once_and_the_battle_goes_where_the_player_says(hands, home, tmp_path):
    home.write_text("a file where the folder should be")
    battle = hands.begin(tables())
    for speed in 1, 2:
        hands.app.change(speed=speed)
    assert [title for title, _ in hands.app.messages] == ["The battle is not being saved", "Settings"]
    hands.app.messages.clear()
    hands.app.change(speed=4)
    battle.play("a move 2,3")
    hands.settle()
    hands.key("escape")
    hands.press("Save elsewhere")
    hands.fill("Folder or file", str(tmp_path))
    hands.press("Save here")
    battle.play("end")
    (kept,) = tmp_path.glob("*.battle")
    assert (load_record(kept).battle.steps, str(kept) in hands.app.messages[0][1]) == (battle.steps, True)
