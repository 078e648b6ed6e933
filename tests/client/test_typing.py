import pygame
import pytest

from game.client.hud.canvas import Entry
from game.engine.errors import BadInput


class Sheet:
    def __init__(self, hud):
        self.hud, self.values = hud, {"Name": "Ogres", "Size": "9", "Tale": ""}

    def write(self, name, text):
        if name == "Size" and not text.isdigit():
            raise BadInput("not a number")
        self.values[name] = text

    def paint(self, canvas):
        for row, (name, text) in enumerate(self.values.items()):
            entry = Entry(text, lambda text, name=name: self.write(name, text), tall=name == "Tale", longest=60)
            canvas.entry((20, 20 + 50 * row, 200, 90 if entry.tall else 40), name, entry)

    def draw(self, screen):
        self.hud.dialog("sheet", (240, 240), dict(self.values), self.paint)

    def handle(self, event): ...

    def update(self, seconds): ...


@pytest.fixture
def values(hands):
    hands.app.scene = Sheet(hands.app.hud)
    hands.frames()
    return hands.scene.values


def test_typing_replaces_the_text_and_tab_goes_on(hands, values):
    hands.key("tab")
    hands.type("Hill\x00 gia\u200bnts")
    hands.chord("backspace")
    hands.type("trolls")
    hands.key("home")
    hands.key("delete")
    hands.type("M")
    hands.key("tab")
    hands.type("12")
    hands.key("tab")
    hands.type("Once")
    hands.key("return")
    hands.type("x" * 99)
    hands.chord("tab", pygame.KMOD_SHIFT)
    assert values == {"Name": "Mill trolls", "Size": "12", "Tale": "Once\n" + "x" * 55}


def test_refused_text_stays_to_be_put_right_and_escape_drops_it(hands, values):
    hands.fill("Size", "many")
    assert hands.app.hud.typing.text == "many"
    hands.key("escape")
    assert (hands.app.hud.typing, values["Size"]) == (None, "9")


def test_a_click_elsewhere_keeps_what_was_typed(hands, values):
    hands.press("Name")
    hands.type("Orcs")
    hands.press("Size")
    assert (values["Name"], hands.app.hud.typing.name) == ("Orcs", "Size")
