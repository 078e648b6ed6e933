"""The installed game in a real window, driven from outside with real mouse and key events."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from game.files import library, settings
from game.files.records import load_record

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
PATIENCE = 30


class Desk:
    def __init__(self, display):
        self.environment = os.environ | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }
        self.game = None

    def launch(self):
        self.game = subprocess.Popen(
            [sys.executable, "-m", "game", "--size", "1600x900"], env=self.environment, stderr=subprocess.PIPE
        )
        focus = ["xdotool", "search", "--onlyvisible", "--pid", str(self.game.pid), "windowfocus"]
        self.until(lambda: subprocess.run(focus, env=self.environment, capture_output=True).returncode == 0)
        time.sleep(1)
        self.do("mousemove", "800", "300")

    def do(self, *words):
        subprocess.run(["xdotool", *words], env=self.environment, check=True, timeout=PATIENCE, capture_output=True)
        time.sleep(0.15)

    def click(self, x, y):
        self.do("mousemove", str(x), str(y), "click", "1")

    def until(self, done, *keys):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert self.game.poll() is None, self.game.stderr.read().decode()
            assert time.monotonic() < deadline
            for key in keys:
                self.do("key", key)
            time.sleep(0.05)


@pytest.fixture
def desk():
    with subprocess.Popen(
        ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "1600x900x24"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as server:
        made = Desk(f":{int(server.stdout.readline())}")
        yield made
        if made.game:
            made.game.kill()
            made.game.communicate()
        server.terminate()


def saved():
    return load_record(library.own_records()[0]).battle


def test_title_battle_kill_resume_result_replay(desk):
    settings.save(settings.Settings(offer_guides=False))
    desk.launch()
    desk.click(300, 335)  # Battles
    desk.click(1390, 810)  # To battle
    desk.until(library.own_records)
    desk.do("key", "Tab")
    desk.click(760, 450)
    desk.until(lambda: len(saved().steps) > 1)
    assert saved().steps[1].order.verb == "move"

    desk.until(lambda: saved().state()["round"] > 1, "space", "n")
    desk.game.kill()
    desk.game.communicate()
    killed = saved()
    assert killed.winner is None

    desk.launch()
    desk.do("key", "c")
    desk.until(lambda: saved().winner, "space", "n")
    assert saved().steps[: len(killed.steps)] == killed.steps
    assert len(library.own_records()) == 1

    desk.game.kill()
    desk.game.communicate()
    finished = library.own_records()[0].read_bytes()
    desk.launch()
    for key in "r", "Return", "period", "space", "4":
        desk.do("key", key)
    desk.until(lambda: settings.load(settings.Settings)[0].speed == 4)  # only the replay has that key
    for key in "space", "Escape", "q":
        desk.do("key", key)
    assert desk.game.wait(PATIENCE) == 0
    assert library.own_records()[0].read_bytes() == finished
