import time

import psutil
import pytest

from game.client.scenes import routes
from game.client.scenes.fairness import verdict
from game.study import background


def fighters():
    found = []
    for child in psutil.Process().children():
        try:
            found += [child] * ("game.study.worker" in child.cmdline())
        except psutil.NoSuchProcess:
            continue
    return found


def wait(hands, done):
    for _ in range(2000):
        if done():
            return
        hands.frames()
        time.sleep(0.03)
    pytest.fail("it never happened")


def ask(hands, page, monkeypatch):
    monkeypatch.setattr("game.files.library.bundled_records", list)
    routes.to_title(hands.app)
    hands.frames()
    hands.press(page)
    hands.press("Is this fair?")
    return hands.scene.page.__self__.fairness.study


def test_the_result_builds_up_until_the_dialog_is_left(hands, monkeypatch):
    study = ask(hands, "Battles", monkeypatch)
    wait(hands, lambda: (found := study.look()) and found["battles"] >= 2)
    assert (study.look()["scenario"], study.look()["failed"], study.done) == ("Beacon Hill", 0, False)
    assert fighters()
    hands.key("escape")
    assert hands.control("To battle")
    wait(hands, lambda: not fighters())


def test_it_stops_when_another_page_takes_its_place(hands, monkeypatch):
    monkeypatch.setattr(background, "UNWATCHED_SECONDS", 0.3)
    study = ask(hands, "Skirmish", monkeypatch)
    wait(hands, fighters)
    routes.to_title(hands.app)
    wait(hands, lambda: not fighters())
    assert not study.done


@pytest.mark.parametrize(
    ("red", "blue", "favours", "done", "words"),
    [
        (3, 0, None, False, "Too early"),
        (52, 48, None, True, "Yes"),
        (62, 38, "red", True, "Nearly: it leans to Red"),
        (20, 80, "blue", True, "No: it favours Blue"),
        (2, 18, "blue", False, "So far it favours Blue"),
    ],
)
def test_verdicts(red, blue, favours, done, words):
    sides = {side: {"name": side.capitalize(), "team": side} for side in ("red", "blue")}
    variant = {"wins": {"red": red, "blue": blue}, "finished": red + blue, "favours": favours, "sides": sides}
    assert verdict(variant, done)[0].startswith(words)
