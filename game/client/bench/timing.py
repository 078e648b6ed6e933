"""Runs the drills at the game's own pace, with a stopwatch."""

import math
import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from itertools import islice
from typing import Any

import psutil
import pygame

from game.board.field import Area
from game.client.app import App
from game.client.bench import drills
from game.client.bench.battle import back_to_turn, large_battle
from game.client.launch import unseen_app
from game.client.pace import FRAME_RATE
from game.client.scenes import routes
from game.client.scenes.play import Play
from game.client.scenes.replay import Replay
from game.engine.errors import BadInput
from game.engine.state import sides
from game.files.records import HUMAN, Record
from game.files.settings import Settings

SIZE = 1920, 1080
FIRST_FRAME = """
import game.cli
from game.client.app import App
from game.client.scenes import routes
app = App(size=(1920, 1080))
routes.to_title(app)
app.show(0)
print(len(app.hud.controls()), flush=True)
"""


class Stopwatch:
    def __init__(self, app: App) -> None:
        self.app, self.peak = app, 0
        self.frames: dict[str, list[float]] = defaultdict(list)  # from taking input to showing the picture
        self.followed: dict[str, list[float]] = defaultdict(list)  # and on to the end of its follow-up
        self.busy: dict[str, list[float]] = defaultdict(list)  # and on to the end of the spare work
        self._process = psutil.Process()

    def time(self, drill: drills.Drill, frames: int) -> None:
        for frame, name in enumerate(islice(drill, frames)):
            self.frame(name)
            if frame % 20 == 0:
                processes = self._process, *self._process.children()
                self.peak = max(self.peak, sum(each.memory_info().rss for each in processes))

    def frame(self, name: str) -> None:
        seconds = self.app.pace.wait()
        began = time.perf_counter()
        self.app.show(seconds)
        self.frames[name].append(1000 * (time.perf_counter() - began))
        self.app.follow_up()
        self.followed[name].append(1000 * (time.perf_counter() - began))
        self.app.use_spare_time(seconds)
        self.busy[name].append(1000 * (time.perf_counter() - began))
        if self.app.messages:
            raise BadInput(": ".join(self.app.messages[0]))

    def figures(self, *names: str) -> dict[str, Any]:
        frames, followed, busy = (
            _percentiles([each for name in names for each in times[name]])
            for times in (self.frames, self.followed, self.busy)
        )
        return frames | {"with_follow_up": followed, "with_spare_work": busy}


def _percentiles(times: list[float]) -> dict[str, float]:
    shares = {"median_ms": 0.5, "p95_ms": 0.95, "p99_ms": 0.99, "worst_ms": 1}
    return {name: round(sorted(times)[math.ceil(share * len(times)) - 1], 2) for name, share in shares.items()}


def measure(book: str, frames: int, size: tuple[int, int] = SIZE) -> dict[str, Any]:
    """On the display if there is one. The player's folder must have been moved out of the way."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"  # sounds are made and mixed, but not heard
    try:
        app = App(size=size, preferences=Settings(edge_pan=False, offer_guides=False))
    except BadInput:
        pygame.display.quit()
        app = unseen_app(size)
    try:
        driver, launch_s = pygame.display.get_driver(), statistics.median(_launch() for _ in range(3))
        watch = Stopwatch(app)
        open_s, record = _open(watch), large_battle(book)
        frame = _panning(watch, record, frames) | {"floor_ms": _floor(app)}
        play = _playing(watch, record, frames)
    finally:
        app.close()
    return {
        "driver": driver,
        "frame": frame | {"times_floor": round(frame["median_ms"] / frame["floor_ms"], 2)},
        "play": play,
        "launch_s": round(launch_s, 3),
        "open_s": round(open_s, 3),
        "open_200_units_s": round(watch.frames["beginning"][0] / 1000, 3),
        "peak_mib": round(watch.peak / 2**20, 1),
    }


def _launch() -> float:
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", FIRST_FRAME], stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        if not int(child.stdout.readline() or 0):
            raise BadInput("the title screen did not come up")
        return time.perf_counter() - began


def _press(key: int) -> None:
    for kind in pygame.KEYDOWN, pygame.KEYUP:
        pygame.event.post(pygame.Event(kind, key=key, mod=0))


def _open(watch: Stopwatch) -> float:
    routes.to_title(watch.app)
    for _ in range(FRAME_RATE):
        watch.frame("title")
    _press(pygame.K_r)
    watch.frame("title")
    _press(pygame.K_RETURN)
    watch.frame("opening")
    assert isinstance(watch.app.scene, Replay)
    return watch.frames["opening"][0] / 1000


def _begin(watch: Stopwatch, record: Record, player: str) -> Play:
    """Takes up a copy of the battle, as far as its first frame."""
    app, copy, began = watch.app, record.up_to(len(record.battle.steps) - 1), time.perf_counter()
    routes.to_battle(app, copy, dict.fromkeys(sides(record.battle.world), player))
    app.show(0)
    watch.frames["beginning"].append(1000 * (time.perf_counter() - began))
    assert isinstance(app.scene, Play)
    return app.scene


def _panning(watch: Stopwatch, record: Record, frames: int) -> dict[str, Any]:
    step = len(record.battle.steps) - 1
    scene = _begin(watch, record, "captain")
    drill, fewest = drills.panning(scene), len(scene.stage.actors)
    for done in range(0, frames, 20):
        watch.time(drill, min(20, frames - done))
        fewest = min(fewest, drills.on_screen(scene))
    return watch.figures("panning") | {
        "frames": frames,
        "zoom": scene.camera.level,
        "fewest_on_screen": fewest,
        "area_hexes": sum(len(area.places) for area in scene.world.table(Area).values()),
        "steps_shown": scene.director.shown - step,
    }


def _playing(watch: Stopwatch, record: Record, frames: int) -> dict[str, Any]:
    _begin(watch, record, "captain")
    watch.time(drills.watching(), frames // 2)
    back_to_turn(record.battle)
    scene = _begin(watch, record, HUMAN)
    watch.time(drills.commanding(scene), frames * 7 // 10)
    if scene.stage.field.kind == "table":
        watch.time(drills.dragging(scene, frames // 4), frames // 4)
    names = [name for name in ("selecting", "aiming", "zooming", "dragging", "computer") if watch.frames[name]]
    return watch.figures(*names) | {
        "p95_ms_by_kind": {name: _percentiles(watch.frames[name])["p95_ms"] for name in names}
    }


def _floor(app: App) -> float:
    """One blit from a large surface, shown, at the same pace as the frames."""
    large, times = pygame.Surface((app.size[0] + 2176, app.size[1] + 1480)).convert(), []
    large.fill("#6a8852")
    for frame in range(2 * FRAME_RATE):
        app.pace.wait()
        began = time.perf_counter()
        app.window.screen.blit(large, (-frame * 17, -frame * 11))
        app.window.flip()
        times.append(1000 * (time.perf_counter() - began))
    return round(statistics.median(times), 2)
