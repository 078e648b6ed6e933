"""What a frame leaves until it has been shown must never be seen to be missing."""

import pygame
import pytest

from game.client.scenes.replay import Replay
from game.engine.events import Moved
from game.files import library
from game.files.records import load_record
from tests import staging

small = pytest.mark.parametrize("hands", [(960, 540)], indirect=True, ids=[""])


def reds(screen, area):
    red, green, _ = pygame.surfarray.array3d(screen.subsurface(area)).astype(int).T
    return (red > green + 70).sum()


def shown(hands):
    return pygame.image.tobytes(hands.app.window.screen, "RGB")


@small
def test_a_unit_neither_vanishes_nor_doubles_as_it_sets_off_and_halts(hands):
    battle = hands.begin(
        staging.tables([staging.unit("a", (5, 6)), staging.unit("c", (0, 0))], [staging.unit("b", (13, 13))])
    )
    hands.scene.camera.jump(hands.scene.stage.point((6, 6)))
    hands.app.change(speed=1, follow=False)
    hands.picture()
    area = pygame.Rect(hands.pixel((6, 6)), (0, 0)).inflate(260, 110)
    battle.play("a move 7,6")
    counts = []
    while not hands.scene.spectacle.still or not counts:
        hands.paced()
        counts.append(reds(hands.app.window.screen, area))
    assert len(counts) > 20
    assert hands.scene.stage.actors["a"].place == (7, 6)
    assert 0.8 * counts[0] < min(counts) <= max(counts) < 1.25 * counts[0]


@small
@pytest.mark.parametrize("name", ["highmarch-castle", "cinder-moor", "thistlewick"])
def test_steps_shown_at_pace_leave_the_picture_that_a_whole_frame_draws(hands, name):
    record = load_record(next(path for path in library.bundled_records() if path.stem == name))
    first = next(step.number for step in record.battle.steps if any(isinstance(each, Moved) for each in step.events))
    hands.app.scene = replay = Replay(hands.app, record, first - 1, playing=False)
    hands.app.change(follow=False)
    hands.picture()
    replay.director.until = first + 3
    while not replay.spectacle.still or replay.director.shown < first + 3:
        hands.paced(1, 1 / 30)
    replay.stage.tiles.work(float("inf"), look_ahead=False)
    hands.app.now += 100
    hands.paced(3, 0)
    gradual = shown(hands)
    replay.stage.tiles.touch_all()
    hands.app.hud.forget()
    hands.frames(1, 0)
    assert gradual == shown(hands)


@small
def test_a_click_is_answered_in_its_own_frame_and_a_glance_in_the_next(hands):
    hands.begin(staging.tables())
    hands.post(pygame.MOUSEMOTION, pos=hands.pixel((3, 2)))
    hands.paced()
    assert hands.app.hud.area_of("card") is None
    hands.paced()
    assert hands.app.hud.area_of("card")
    hands.point((480, 100))
    assert hands.app.hud.area_of("card") is None
    for kind in pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        hands.post(kind, pos=hands.pixel((2, 2)), button=1)
    hands.paced()
    assert hands.scene.selection == ["a"]
    assert hands.app.hud.area_of("card")


@small
def test_panels_that_are_only_repeated_still_take_input_and_give_tips(hands, monkeypatch):
    hands.begin(staging.tables())
    passes, draw = [], hands.scene.reports.draw
    monkeypatch.setattr(hands.scene.reports, "draw", lambda: passes.append(draw()))
    hands.post(pygame.MOUSEMOTION, pos=[round(axis * hands.app.hud.scale) for axis in hands.control("Speed")[0].center])
    hands.paced(40)
    assert 5 < len(passes) < 14
    assert hands.app.hud.area_of("tip")
    hands.post(pygame.KEYDOWN, key=pygame.K_v, mod=0)
    hands.paced()
    assert hands.app.settings.speed == 1


@small
def test_the_computer_fights_the_same_battle_at_pace(hands):
    def fought(frame):
        written = staging.tables([staging.unit("a", (2, 2), 3)], [staging.unit("b", (6, 2), 3)])
        battle = hands.begin(written, red="captain", blue="captain")
        for _ in range(20_000):
            if battle.winner and hands.scene.director.still:
                return [str(step.order) for step in battle.steps]
            frame(1, 0.1)
        pytest.fail("it never ended")

    assert fought(hands.paced) == fought(hands.frames)
