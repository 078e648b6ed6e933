"""Reduced motion, and what animations leave on the ground."""

import pygame
import pytest

from game.client.animation.casting import Casting
from game.client.animation.cues import Cues
from game.client.animation.director import Director
from game.client.animation.flourishes import Flourishes
from game.client.animation.spellcraft import STYLES, perform
from game.client.art import props
from game.client.render.stage import Stage
from game.engine import events as ev
from game.files import library
from game.files.records import load_record
from tests.staging import tables


def covered(show):
    screen = pygame.Surface((1280, 720), pygame.SRCALPHA)
    show.draw(screen, above=False)
    show.draw(screen, above=True)
    return screen.get_bounding_rect()


@pytest.fixture
def calm(hands):
    hands.app.settings.reduced_motion = True
    hands.begin(tables(), dice=[20, 1])
    return Flourishes(hands.scene.stage, calm=True)


def test_nothing_flashes_or_flies(calm):
    at = calm.camera.under((600, 400))
    for effect in calm.blast, calm.meteor, calm.clash, calm.dust, lambda at: calm.collapse(at, 60):
        effect(at)
    calm.update(0.1)
    assert not covered(calm)


def test_arrows_and_words_are_shown_but_keep_still(calm):
    start, end = calm.camera.under((300, 400)), calm.camera.under((900, 400))
    calm.volley(start, end)
    calm.say(end, "Miss")
    calm.update(0.25)
    before = covered(calm)
    calm.update(0.2)
    assert covered(calm) == before and before.w > 400


def test_every_spell_is_traced_from_its_caster_to_its_mark(calm):
    start, end = calm.camera.under((300, 400)), calm.camera.under((900, 400))
    for name, style in STYLES.items():
        calm.clear()
        next(perform(Cues(calm.stage, calm, lambda: 0, calm.stage.world, False), style, Casting(calm, start, [end])))
        assert covered(calm).left < 340 and covered(calm).right > 900, name


def test_the_camera_cuts_and_never_shakes_and_nobody_bobs(hands, calm):
    hands.app.settings.speed, camera = 1, hands.scene.camera
    camera.glide((0, 0))
    hands.frames()
    corner, hops = camera.corner, set()
    hands.scene.follows = hands.scene.director.follows = lambda step: False
    hands.scene.battle.play("a attack b")
    while not hands.scene.director.still:
        hands.frames()
        hops |= {actor.hop for actor in hands.scene.stage.actors.values()}
        assert camera.corner == corner
    assert hops == {None, 0}


@pytest.mark.usefixtures("hands")
def test_fallen_stones_are_there_after_a_load_or_a_seek_and_not_before_the_fall():
    def stones(stage):
        lying = (each for heap in stage.litter.values() for each in heap)
        return sorted(each.at for each in lying if getattr(each.make, "func", None) is props.flying_stone)

    battle = load_record(next(path for path in library.bundled_records() if "castle" in path.stem)).battle
    fall = next(n for n, step in enumerate(battle.steps) if any(isinstance(each, ev.Collapsed) for each in step.events))
    director = Director(battle, Stage(battle.rules, battle.world_at(fall), (960, 540), 0.5), None, fall)
    loaded = stones(director.stage)
    director.jump(fall - 1)
    assert stones(director.stage) == []
    director.jump(fall)
    assert stones(director.stage) == loaded != []
