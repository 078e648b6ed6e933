"""Frames that leave work for later, and frames that are skipped."""

import gc
import time

import pygame
import pytest

from game.api import open_record
from game.client import spare
from game.client.art import ration
from game.client.art.figures import Model, miniature
from game.client.art.pen import Sprite
from game.client.art.store import OVERHEAD, Store
from game.client.pace import FLICKER_RATE
from game.client.render.painter import Painter
from game.client.render.stage import Stage
from game.client.scenes import routes
from game.engine.state import Position
from game.files.folders import MAPS
from tests import staging

small = pytest.mark.parametrize("hands", [(960, 540)], indirect=True)


def open_map(hands, name="battalion/1-beacon-hill"):
    record = open_record(MAPS / f"{name}.toml")
    routes.to_battle(hands.app, record, dict.fromkeys(("red", "blue"), "human"))


def catch_up(app):
    """Paced frames, with hardly any time to spare, until nothing is left to do."""
    for _ in range(5000):
        app.show(0)
        if spare.work(0.004):
            app.show(0)
            return pygame.image.tobytes(app.window.screen, "RGB")
    pytest.fail("the spare work never ends")


@small
@pytest.mark.parametrize("name", ["platoon/4-greywater", "miniatures/2-thistlewick"])
def test_a_field_made_in_spare_time_ends_up_as_one_drawn_at_once(hands, name):
    open_map(hands, name)
    hands.app.now = 100.0
    catch_up(hands.app)
    hands.scene.camera.zoom_by(1, (400, 250))
    hands.scene.camera.update(0.05)
    hands.app.show(0)
    hands.scene.camera.update(1)
    gradual = catch_up(hands.app)
    hands.scene.stage.tiles.touch_all()
    assert gradual == hands.picture()


@small
@pytest.mark.parametrize("zoomed_before", [False, True])
def test_no_stand_in_shows_a_piece_that_the_next_viewer_cannot_see(hands, zoomed_before):
    def reds():
        red, green, _ = pygame.surfarray.array3d(screen).astype(int).T
        return (red > green + 90).sum()

    def show():
        with spare.promised():
            painter.draw_field(screen, 0)
            painter.draw_marks(screen, 0)

    battle, screen = staging.fight(blue=[staging.unit("b", (6, 2))]), pygame.Surface((960, 540))
    stage = Stage(battle.rules, battle.world, screen.size, 0.5)
    painter, camera = Painter(stage), stage.camera
    painter.draw_field(screen, 0)
    if zoomed_before:
        camera.level = camera.zoom = 0.707
        show()
    assert reds() > 30
    unseen = battle.world.fork()
    unseen.remove("a", Position)
    stage.sync(unseen)
    camera.level = camera.zoom = 0.707
    show()
    assert reds() == 0


def test_the_ground_in_view_is_never_let_go_to_keep_other_ground(hands):
    battle = open_record(MAPS / "battalion/1-beacon-hill.toml").battle
    stage = Stage(battle.rules, battle.world, (5000, 100), 1)
    stage.camera.level = stage.camera.zoom = 2.0
    for y in 0, 400:
        stage.camera.centre = 0, y
        assert stage.tiles.work(20)


def test_a_sprite_is_postponed_only_if_it_is_not_yet_made(hands):
    model = Model("spearmen", "#123456")
    with ration.of(0), pytest.raises(ration.Postponed):
        miniature(model, 0.31)
    with ration.of(1e-9):
        made = miniature(model, 0.31)
    with ration.of(0):
        assert miniature(model, 0.31) is made


def test_the_store_lets_go_of_its_oldest_sprites_once_they_are_out_of_use():
    store = Store()
    store.room = 3 * (400 + OVERHEAD)
    for name in "abcd":
        store.add(name, Sprite(pygame.Surface((10, 10)), 0, 0), now=0)
    assert len(store.kept) == 4
    store.add("e", Sprite(pygame.Surface((10, 10)), 0, 0), now=60)
    assert (list(store.kept), store.used) == (["c", "d", "e"], store.room)


@small
def test_a_battle_that_is_left_is_let_go(hands, monkeypatch):
    monkeypatch.setattr("game.client.app.gc", gc)

    def stages():
        gc.unfreeze()
        return sum(isinstance(each, Stage) for each in gc.get_objects())

    open_map(hands)
    hands.frames(2)
    first = stages()
    hands.press("Menu")
    open_map(hands)
    hands.frames()
    assert stages() == first


@small
def test_a_battle_rests_only_while_it_waits_for_input(hands):
    open_map(hands)
    catch_up(hands.app)
    assert not hands.app.resting
    hands.until(lambda: hands.app.resting)
    hands.point((400, 250))
    assert not hands.app.resting
    hands.until(lambda: hands.app.resting)
    hands.scene.director.flourishes.ripple((300, 300))
    assert not hands.app.resting
    hands.until(lambda: hands.app.resting)
    hands.key("right", up=False)
    hands.frames(10, 0.1)
    assert not hands.app.resting


def test_a_scene_that_knows_nothing_of_resting_gets_every_frame(hands):
    class Plain:
        handle = update = draw = lambda self, given: None

    hands.app.scene = Plain()
    hands.frames(5, 1)
    assert not hands.app.resting
    hands.app.scene.resting = True
    assert hands.app.resting


def test_time_at_rest_passes_before_the_input_that_ends_it(hands, monkeypatch):
    seen, clock, app = [], [time.perf_counter()], hands.app

    class Still:
        resting, draw, update = True, lambda self, screen: None, lambda self, seconds: seen.append(seconds)

        def handle(self, event):
            seen.append("input")
            app.quit()

    def sleep(seconds):
        clock[0] += seconds
        if clock[0] - began > 1.2:
            hands.post(pygame.MOUSEMOTION, pos=(1, 1))

    app.scene = Still()
    hands.frames(2, 1)
    seen.clear()
    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(time, "sleep", sleep)
    monkeypatch.setattr(app, "close", lambda: None)
    app.settings.volume, app.pace = 0, type(app.pace)()
    began = clock[0]
    app.run()
    monkeypatch.undo()
    *before, last, after = seen
    assert (last, len(before)) == ("input", int(1.2 * FLICKER_RATE) + 1)
    assert after == pytest.approx(1 / 60)
    assert sum(before) + after == pytest.approx(clock[0] - began)
