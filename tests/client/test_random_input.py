"""Random clicks and keys, from every screen. `SOAK=50` sends 50,000."""

import os
import random
import webbrowser
from collections import Counter

import pygame
import pytest

from game.client.forms.browsing import FileChooser
from game.client.scenes import fairness, routes
from game.files import library
from game.files.records import load_record
from game.rules import rulebook
from game.study.skirmish import skirmish

BOOKS = "battalion", "platoon", "mass", "miniatures"
SOAK = int(os.environ.get("SOAK", "0"))
INPUTS = 50 * SOAK or 30  # from each of the twenty starts
KEYS = [
    *"abcdefghijklmnoprstuvwxyz0123456789.,=-/[]",
    *("tab", "space", "return") * 4,
    *("escape", "home", "end", "up", "down", "left", "right", "backspace", "delete", "page up", "page down"),
    *(f"f{number}" for number in range(1, 9)),
]
TEXTS = "0", "3", "12", "-1", "99999999999", "4 17", "1:30", "orc", "Grüm", "<b>/../\x00\u200b−", " ", "gm undo", "2d6"
MODIFIERS = (0,) * 10 + (pygame.KMOD_SHIFT, pygame.KMOD_CTRL)


def title(hands, *keys):
    routes.to_title(hands.app)
    hands.frames()
    for key in keys:
        hands.key(key)


def battle(hands, book, *orders):
    own = rulebook(book)
    size = (10, 12) if own.footing == 1 else (6 * own.footing, 2 * own.footing + 8)
    hands.begin(skirmish(own, 3, size, seed=SOAK), blue="recruit").play(*orders)


def overruling(hands, book):
    battle(hands, book, "gm dice red real")
    hands.key("f3")


def replay(hands, book):
    routes.to_replay(
        hands.app, next(r for r in map(load_record, library.bundled_records()) if r.header.rulebook == book)
    )


def editor(hands, book):
    routes.to_editor(hands.app, next(path for path in library.bundled_scenarios().values() if path.parent.name == book))


STARTS = {
    **{f"{start.__name__}-{book}": (start, book) for start in (battle, overruling, replay, editor) for book in BOOKS},
    **{f"title-{key}": (title, key) for key in "abmr"},
}


def without_a_study(label, control):
    return label, control._replace(press=lambda: None)


def one_input(hands, dice):
    """Most clicks are on a control or a piece, so that they lead somewhere."""
    hud, (width, height), roll = hands.app.hud, hands.app.size, dice.random()
    pixel = end = dice.randrange(width), dice.randrange(height)
    areas = [area for area, control in hud.controls() if area.w and control.name != "Quit"]
    actors = list(stage.actors.values()) if (stage := getattr(hands.scene, "stage", None)) else []
    if roll < 0.3:
        key, mod = pygame.key.key_code(dice.choice(KEYS)), dice.choice(MODIFIERS)
        hands.post(pygame.KEYDOWN, key=key, mod=mod)
        hands.post(pygame.KEYUP, key=key, mod=mod)
    elif roll < (0.6 if hud.typing else 0.31):
        hands.post(pygame.TEXTINPUT, text=dice.choice(TEXTS))
    elif roll > 0.97:
        hands.post(pygame.MOUSEWHEEL, x=0, y=dice.choice((-3, -1, 1, 3)))
    else:
        if areas and (hud.modal or dice.random() < 0.35):
            pixel = end = tuple(round(axis * hud.scale) for axis in dice.choice(areas).center)
        elif actors and dice.random() < 0.7:
            x, y = map(round, stage.camera.on_screen(dice.choice(actors).at))
            pixel = end = x + dice.choice((0, 0, 50, -50)), y + dice.choice((0, 0, 40, -40))
        if dice.random() < 0.1:
            end = dice.randrange(width), dice.randrange(height)
        button = dice.choice((1,) * 6 + (3,))
        hands.post(pygame.MOUSEMOTION, pos=pixel)
        hands.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        hands.post(pygame.MOUSEMOTION, pos=end)
        hands.post(pygame.MOUSEBUTTONUP, pos=end, button=button)
    hands.paced(1, 0.1)
    if dice.random() < 0.3:
        hands.post(pygame.MOUSEMOTION, pos=(dice.randrange(width), dice.randrange(height)))
        hands.paced(3)


@pytest.mark.parametrize("hands", [(960, 540)], indirect=True, ids=[""])
@pytest.mark.parametrize("name", STARTS)
def test_random_input_breaks_nothing(hands, name, monkeypatch, tmp_path):
    enter, button = FileChooser._enter, fairness.Fairness.button
    monkeypatch.setattr(FileChooser, "_enter", lambda self, folder: enter(self, tmp_path))
    monkeypatch.setattr("game.rules.names", lambda: BOOKS)  # the computer's process has not the tests' own
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    monkeypatch.setattr(fairness.Fairness, "button", lambda *given: without_a_study(*button(*given)))
    dice, (start, word), scenes = random.Random(f"{name}:{SOAK}"), STARTS[name], Counter()
    for count in range(INPUTS):
        if count % 250 == 0:
            hands.app.messages.clear()
            start(hands, word)
        one_input(hands, dice)
        scenes[type(hands.scene).__name__] += 1
        assert "The computer could not move" not in dict(hands.app.messages)
        screen = pygame.FRect(-1, -1, hands.app.hud.width + 2, hands.app.hud.height + 2)
        assert [
            control.name for area, control in hands.app.hud.controls() if control.press and not screen.contains(area)
        ] == []
    print(name, dict(scenes))
