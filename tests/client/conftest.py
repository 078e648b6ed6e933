from unittest.mock import Mock

import pygame
import pytest

from game.client import app, spare
from game.client.app import App
from game.client.scenes import routes
from game.files.settings import Settings
from tests import staging


class Hands:
    """Plays the real app through SDL's event queue."""

    def __init__(self, size):
        self.app = App(size=size, preferences=Settings(full_screen=False, edge_pan=False, speed=4, offer_guides=False))
        pygame.event.clear()

    @property
    def scene(self):
        return self.app.scene

    def begin(self, written, dice=(), **players):
        record = staging.record(written, dice, **players)
        routes.to_battle(self.app, record)
        self.frames(2)
        return record.battle

    def frames(self, count=1, seconds=1 / 30):
        for _ in range(count):
            self.app.frame(seconds)

    def paced(self, count=1, seconds=1 / 60):
        """As the game runs, with work left for after each frame, and hardly any time to spare."""
        for _ in range(count):
            self.app.show(seconds)
            self.app.follow_up()
            spare.work(0.001)

    def until(self, done):
        for _ in range(20_000):
            if done():
                return
            self.frames(1, 0.1)
        pytest.fail("it never happened")

    def settle(self):
        """Until a person is needed, or the battle is over."""
        self.until(lambda: self.scene.director.still and (self.scene.session.waiting or self.scene.battle.winner))
        self.frames(5, 0.1)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def key(self, name, down=True, up=True):
        for kind in [pygame.KEYDOWN] * down + [pygame.KEYUP] * up:
            self.post(kind, key=pygame.key.key_code(name), mod=0)
        self.frames()

    def chord(self, name, mod=pygame.KMOD_CTRL):
        self.post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod)
        self.post(pygame.KEYUP, key=pygame.key.key_code(name), mod=mod)
        self.frames()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frames()

    def fill(self, name, text):
        """Types over what an entry holds, and presses Enter."""
        self.press(name)
        self.chord("a")
        self.type(text)
        self.key("return")

    def pixel(self, place):
        return tuple(map(round, self.scene.camera.on_screen(self.scene.stage.point(place))))

    def point(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=pixel)
        self.frames()

    def drag(self, start, end, button=1):
        self.point(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.point(end)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button)
        self.frames()

    def hover(self, place):
        if not self.scene.camera.shows(self.scene.stage.point(place)):
            self.scene.camera.glide(self.scene.stage.point(place))
            self.frames(15, 0.1)
        self.point(self.pixel(place))

    def click(self, *places):
        for place in places:
            self.hover(place)
            self.drag(self.pixel(place), self.pixel(place))

    def control(self, name):
        return next((entry for entry in self.app.hud.controls() if entry[1].name == name), None)

    def press(self, name):
        centre = tuple(round(axis * self.app.hud.scale) for axis in self.control(name)[0].center)
        self.drag(centre, centre)

    def picture(self):
        """The screen once the ground is sharp, at a fixed moment of the flags' waving."""
        self.scene.stage.tiles.work(float("inf"), look_ahead=False)
        self.scene.director.flourishes.clear()
        self.app.now = 100.0
        self.frames(2, 0)
        return pygame.image.tobytes(self.app.window.screen, "RGB")


@pytest.fixture
def hands(request, monkeypatch):
    """To be quick, it paints sharp ground only for `picture`, and leaves collecting garbage to Python."""
    monkeypatch.setattr(app, "SPARE", 0)
    monkeypatch.setattr(app, "gc", Mock())
    made = Hands(getattr(request, "param", (1280, 720)))
    yield made
    made.app.close()
