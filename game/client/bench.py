"""Times the real client: its frames, its launch, opening a saved battle, and its memory."""

import math
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

import psutil
import pygame

from game.ai.captain import Captain
from game.ai.player import Situation
from game.board.blocks import blocks
from game.board.field import Area
from game.client.app import FRAME_RATE, App
from game.client.launch import unseen_app
from game.client.render import measuring
from game.client.scenes import routes
from game.client.scenes.play import Play
from game.client.scenes.replay import Replay
from game.engine.battle import Battle, foresee
from game.engine.errors import BadInput
from game.engine.events import Acted, AnyEvent, TurnBegan
from game.engine.orders import Order
from game.engine.scenario import Scenario
from game.engine.state import fielded, foes, is_hero, round_of, sides
from game.files.records import HUMAN, Record
from game.files.scenarios import read_scenario
from game.files.settings import Settings
from game.rules import rulebook
from game.study.ladder import bench_size
from game.study.skirmish import skirmish

SIZE = 1920, 1080
LEAD_IN = 40  # steps of marching before the first blow
SWEEP, SWEEP_SECONDS = (620, 170), 7  # the camera goes round this ellipse, in flat units
SPIRAL = 900  # how far out a dragged unit is taken, in hundredths of an inch
FIRST_FRAME = """
import game.cli
from game.client.app import App
from game.client.scenes import routes
app = App(size=(1920, 1080))
routes.to_title(app)
app.frame(0)
print(len(app.hud.controls()), flush=True)
"""


def measure(book: str, frames: int) -> dict[str, Any]:
    """On the display if there is one. The player's folder must have been moved out of the way."""
    try:
        app = App(size=SIZE, preferences=Settings(edge_pan=False, offer_guides=False))
    except BadInput:
        pygame.display.quit()
        app = unseen_app(SIZE)
    try:
        driver, launch_s = pygame.display.get_driver(), statistics.median(_launch() for _ in range(3))
        open_s = _open(app)
        frame, peak = _frames(app, book, frames)
        frame["floor_ms"] = _floor(app)
        dragging = {"drag": _dragging(app, book, frames // 2)} if rulebook(book).grid == "table" else {}
    finally:
        app.close()
    return {
        "driver": driver,
        "frame": frame,
        **dragging,
        "launch_s": round(launch_s, 3),
        "open_s": round(open_s, 3),
        "peak_mib": round(peak / 2**20, 1),
    }


def _launch() -> float:
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", FIRST_FRAME], stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        if not int(child.stdout.readline() or 0):
            raise BadInput("the title screen did not come up")
        return time.perf_counter() - began


def _press(app: App, key: int) -> None:
    for kind in pygame.KEYDOWN, pygame.KEYUP:
        pygame.event.post(pygame.Event(kind, key=key, mod=0))
    app.frame(1 / FRAME_RATE)


def _open(app: App) -> float:
    routes.to_title(app)
    for _ in range(FRAME_RATE):
        app.frame(1 / FRAME_RATE)
    _press(app, pygame.K_r)
    began = time.perf_counter()
    _press(app, pygame.K_RETURN)
    assert isinstance(app.scene, Replay)
    return time.perf_counter() - began


def _is_melee(event: AnyEvent) -> bool:
    return isinstance(event, Acted) and event.style == "melee"


def _area_orders(situation: Situation) -> Iterator[Order]:
    world = situation.world
    heroes = [piece for piece in situation.ready if is_hero(world, piece) and not situation.question]
    for action in (action for hero in heroes for action in situation.available(hero) if action.aim == "shape"):
        for order in situation.options(action)[:1]:
            if len(foresee(situation.rules, world, order).table(Area)) > len(world.table(Area)):
                yield order


def _large_battle(book: str, lead_in: int) -> tuple[Battle, Scenario]:
    """100 units a side, shortly before a melee, with every lasting area that could be raised."""
    rules, captain = rulebook(book), Captain()
    scenario = read_scenario(skirmish(rules, 100, bench_size(rules, 100), seed=1))
    battle = Battle.start(rules, scenario, seed=1)
    while round_of(battle.world) < 3 or not any(map(_is_melee, battle.steps[-1].events)):
        situation = Situation.of(battle)
        battle.play(next(_area_orders(situation), None) or captain.decide(situation))
    for _ in range(lead_in):
        battle.undo(force=True)
    return battle, scenario


def _frames(app: App, book: str, frames: int) -> tuple[dict[str, float], int]:
    routes.to_battle(app, Record.begin(*_large_battle(book, LEAD_IN), {"red": "captain", "blue": "captain"}))
    scene, clock, process = app.scene, pygame.Clock(), psutil.Process()
    assert isinstance(scene, Play)
    camera, first_step = scene.camera, scene.director.shown
    camera.level = camera.zoom = camera.levels[camera.levels.index(camera.natural) - 1]
    points = [actor.at for actor in scene.stage.actors.values()]
    x, y = (statistics.mean(point[axis] for point in points) for axis in (0, 1))
    times, fewest, peak = [], len(points), 0
    for frame in range(frames):
        clock.tick(FRAME_RATE)
        angle = math.tau * frame / FRAME_RATE / SWEEP_SECONDS
        camera.jump((x + SWEEP[0] * math.sin(angle), y + SWEEP[1] * math.cos(angle)))
        began = time.perf_counter()
        app.frame(1 / FRAME_RATE)
        times.append(1000 * (time.perf_counter() - began))
        if frame % 20 == 0:
            screen = app.window.screen.get_rect()
            fewest = min(
                fewest, sum(screen.collidepoint(camera.on_screen(actor.at)) for actor in scene.stage.actors.values())
            )
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
    return _percentiles(times) | {
        "frames": frames,
        "fewest_on_screen": fewest,
        "area_hexes": sum(len(area.places) for area in scene.world.table(Area).values()),
        "steps_shown": scene.director.shown - first_step,
    }, peak


def _percentiles(times: list[float]) -> dict[str, float]:
    shares = {"median_ms": 0.5, "p95_ms": 0.95, "p99_ms": 0.99, "worst_ms": 1}
    return {name: round(sorted(times)[math.ceil(share * len(times)) - 1], 2) for name, share in shares.items()}


def _dragging(app: App, book: str, frames: int) -> dict[str, float]:
    """The unit nearest the enemy is held, and taken in a spiral over friends, foes and the ground beyond its reach."""
    battle, scenario = _large_battle(book, LEAD_IN // 4)
    while battle.question or not any(isinstance(event, TurnBegan) for event in battle.steps[-1].events):
        battle.undo(force=True)
    side, standing = battle.to_act or "", blocks(battle.world)
    units = [piece for piece in fielded(battle.world, side) if not is_hero(battle.world, piece)]
    enemies = [standing[foe] for foe in foes(battle.world, side) if foe in standing]
    held = min(units, key=lambda unit: min(math.dist(standing[unit].centre, foe.centre) for foe in enemies))
    routes.to_battle(app, Record.begin(battle, scenario, dict.fromkeys(sides(battle.world), HUMAN)))
    scene, clock, times = app.scene, pygame.Clock(), []
    assert isinstance(scene, Play)
    scene.camera.level = scene.camera.zoom = scene.camera.levels[scene.camera.levels.index(scene.camera.natural) - 1]
    scene.camera.jump(measuring.flat_of(standing[held].centre))
    scene.stage.tiles.work(math.inf, look_ahead=False)
    app.frame(1 / FRAME_RATE)
    x, y = standing[held].centre
    for frame in range(frames):
        clock.tick(FRAME_RATE)
        out, angle = SPIRAL * frame / frames, frame / 20
        pixel = measuring.pixel_of(scene.camera, (x + out * math.sin(angle), y + out * math.cos(angle)))
        for kind in (pygame.MOUSEMOTION,) if frame else (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            pygame.event.post(pygame.Event(kind, pos=pixel, button=1))
        began = time.perf_counter()
        app.frame(1 / FRAME_RATE)
        times.append(1000 * (time.perf_counter() - began))
    assert scene.grip.held
    return _percentiles(times) | {"stands": sum(block.stands for block in standing.values())}


def _floor(app: App) -> float:
    """One blit from a large surface, shown, at the same pace as the frames."""
    large, clock, times = pygame.Surface((4096, 2560)).convert(), pygame.Clock(), []
    large.fill("#6a8852")
    for frame in range(2 * FRAME_RATE):
        clock.tick(FRAME_RATE)
        began = time.perf_counter()
        app.window.screen.blit(large, (-frame * 17, -frame * 11))
        app.window.flip()
        times.append(1000 * (time.perf_counter() - began))
    return round(statistics.median(times), 2)
