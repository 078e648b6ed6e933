"""Sound: what is synthesised, how it is mixed, when it is asked for, and the device."""

from functools import cache

import numpy as np
import pygame
import pytest

from game.client import launch
from game.client.animation import scripts, spellcraft, sweeps
from game.client.animation.director import HUSH, Director
from game.client.render.stage import Stage
from game.client.sound import catalogue, synth
from game.client.sound.catalogue import CATALOGUE, FULL_SCALE
from game.client.sound.heard import Heard, Listener, placed
from game.client.sound.mixer import CEILING, Mixer
from game.client.sound.speaker import Speaker
from game.client.sound.synth import RATE
from game.engine import events as ev
from game.files import library
from game.files.records import load_record
from game.files.settings import Settings
from tests.staging import fight, record, tables, unit


@cache
def takes():
    return {name: [catalogue.take(name, n) for n in range(recipe.takes)] for name, recipe in CATALOGUE.items()}


@pytest.fixture
def mixer():
    return Mixer(takes(), seed=1)


class Ear(Listener):
    def __init__(self):
        self.sounds, self.cuts = [], 0

    def hear(self, sounds):
        self.sounds += sounds

    def cut(self):
        self.cuts += 1

    @property
    def names(self):
        return list(dict.fromkeys(heard.name for heard in self.sounds))


def directed(battle, viewer=None, step=0):
    director = Director(battle, Stage(battle.rules, battle.world_at(step), (960, 540), 0.5), viewer, step)
    director.listener, director.follows = Ear(), lambda step: False
    return director


def watch(director, seconds=0.05):
    while not director.still:
        director.update(seconds)
    director.update(seconds)
    return director.listener


def test_every_take_is_soft_edged_centred_and_at_its_level():
    for name, recipe in CATALOGUE.items():
        for wave in (take / FULL_SCALE for take in takes()[name]):
            power = np.abs(np.fft.rfft(wave)) ** 2
            assert max(np.abs(wave[:4]).max(), np.abs(wave[-24:]).max()) < 0.003, name
            assert abs(wave.mean()) < 0.001, name
            assert np.abs(wave).max() <= synth.HIGHEST_PEAK, name
            assert recipe.level - 4 < synth.loudness(wave) < recipe.level + 0.1, name
            assert power[np.fft.rfftfreq(len(wave), 1 / RATE) > 5000].sum() < 0.03 * power.sum(), name


def test_all_the_sounds_fit_in_a_few_megabytes():
    assert sum(take.nbytes for each in takes().values() for take in each) + catalogue.breeze().nbytes < 4.5 * 2**20


def test_the_breeze_loops_without_a_click():
    loop = catalogue.breeze().astype(int)
    assert np.abs(loop[0] - loop[-1]).max() <= np.percentile(np.abs(np.diff(loop, axis=0)), 99.9)


def test_every_spell_has_sounds_that_exist():
    areas = [sweeps.style_of(shape, name) for shape in ("cone", "line", "target") for name in (*sweeps.ELEMENTS, "?")]
    styles = [*spellcraft.STYLES.values(), *areas]
    named = {*(each.loosed for each in styles), *(each.striking for each in styles), *scripts.CALLS.values()}
    assert named - {""} <= CATALOGUE.keys()


def test_a_sound_is_never_the_same_twice_running(mixer):
    mixer.takes = {"steel": [np.full(2400, 1000, np.int16), np.full(2400, -1000, np.int16)]}
    voices = [mixer.voice(Heard("steel"), 1, second) for second in range(10)]
    assert (np.diff([np.sign(voice[0, 0]) for voice in voices]) != 0).all()
    assert len({len(voice) for voice in voices}) > 5


def test_a_sound_comes_from_its_side_of_the_screen_and_is_fainter_beyond_it(mixer):
    def channels(x, now):
        voice = mixer.voice(placed("horn", (x, 500), (1600, 900)), 1, now)
        return None if voice is None else voice.std(axis=0)

    left, centre, right, beyond, far = (channels(x, 10 * n) for n, x in enumerate((0, 800, 1600, 2400, 9000)))
    assert left[0] > 3 * left[1] and right[1] > 3 * right[0] and centre[0] == pytest.approx(centre[1], rel=0.01)
    assert beyond[1] < right[1] / 2 and far is None


def test_everything_at_once_does_not_clip_or_repeat_too_fast(mixer):
    mix, steel = np.zeros((6 * RATE, 2)), 0
    for frame in range(120):
        for name in ("steel", "collapse", "blast", "stone", "timber", "catapult", "lightning", *CATALOGUE):
            if (voice := mixer.voice(Heard(name, 0.9), 1, frame / 60)) is not None:
                mix[frame * RATE // 60 :][: len(voice)] += voice
                steel += name == "steel"
    assert 0.3 < np.abs(mix).max() / FULL_SCALE <= CEILING
    assert 0 < steel <= 2 / CATALOGUE["steel"].gap + 1


@pytest.mark.usefixtures("hands")
class TestOnStage:
    def test_a_melee_is_heard_as_the_weapons_meet(self):
        battle = fight(dice=[20, 1])
        battle.play("a attack b")
        director = directed(battle)
        for _ in range(3):
            director.update(0.05)
        assert director.listener.names == []
        assert watch(director).names[:2] == ["dice", "steel"]

    def test_a_march_is_silent_while_it_is_paused(self):
        battle = fight(blue=[unit("b", (7, 5))])
        battle.play("a move 3,2")
        director = directed(battle)
        for seconds in 0.05, 0.05, 0, 0, 0:
            director.update(seconds)
        assert [heard.name for heard in director.listener.sounds] == ["feet", "feet"]

    def test_skipping_leaves_only_the_call_to_the_next_turn(self):
        battle = fight(dice=[20, 1])
        battle.play("a attack b")
        battle.play(*["pass"] * bool(battle.question), "end")
        heard = {}
        for viewer in "red", "blue":
            director = directed(battle, viewer)
            director.skip()
            heard[viewer] = watch(director).names, director.listener.cuts
        assert heard == {"red": (["drum"], 1), "blue": (["horn"], 1)}

    def test_seeking_is_silent(self):
        battle = fight(dice=[20, 1])
        battle.play("a attack b")
        director = directed(battle)
        director.jump(len(battle.steps) - 1)
        assert (watch(director).names, director.listener.cuts) == ([], 1)

    def test_the_result_is_sounded_for_whoever_is_watching(self):
        battle = fight()
        battle.play("concede")
        assert [watch(directed(battle, side)).names[-1] for side in ("red", "blue")] == ["defeat", "victory"]

    def test_a_backdrop_is_hushed_and_throws_no_dice(self):
        battle = fight(dice=[20, 1])
        battle.play("a attack b")
        director = directed(battle)
        director.hushed = True
        ear = watch(director)
        assert "dice" not in ear.names and 0 < max(heard.strength for heard in ear.sounds) <= HUSH

    def test_a_hidden_march_is_heard_only_by_its_own_side(self):
        hiding = {"id": "a", "type": "wolf", "troops": 10, "at": [6, 2], "hidden": True}
        guard = {"id": "b", "type": "guard", "troops": 5, "at": [15, 11]}
        sides = [{"id": "red", "unit": [hiding]}, {"id": "blue", "unit": [guard]}]
        terrain = {"terrain": "\n".join(["....fff........."] * 12)}
        battle = record({"rulebook": "mass", "first": "red", "map": terrain, "side": sides}).battle
        start = len(battle.steps) - 1
        battle.play("a dash", "a move 6,3")
        own, enemy = (watch(directed(battle, side, start)).names for side in ("red", "blue"))
        assert (own, enemy) == (["paws", "horn"], ["horn"])

    @pytest.mark.parametrize("path", library.bundled_records(), ids=lambda path: path.stem)
    def test_every_kind_of_move_and_attack_in_a_battle_is_heard(self, path):
        battle, firsts = load_record(path).battle, {}
        for index, step in enumerate(battle.steps):
            for event in step.events:
                if isinstance(event, ev.Acted) and event.target:
                    firsts.setdefault(event.style, index)
                elif isinstance(event, ev.Moved) and len(event.path) > 1:
                    firsts.setdefault(event.how, index)
        for kind, index in firsts.items():
            director = directed(battle, step=index - 1)
            director.until = index
            assert set() < set(watch(director, 0.2).names) - {"dice"} <= CATALOGUE.keys(), kind


@pytest.fixture
def speaker(monkeypatch):
    monkeypatch.setattr("game.client.sound.device.PAUSE", 0)
    monkeypatch.setattr(catalogue, "take", lambda name, number: takes()[name][number])
    made = Speaker()
    yield made
    made.close()


def test_the_device_is_open_only_while_there_is_something_to_hear(speaker):
    def is_open(seconds, minimised=False, **volumes):
        speaker.update(Settings(**volumes), seconds, minimised)
        return pygame.mixer.get_init() is not None

    assert not is_open(0.1)
    assert not is_open(1, volume=0)
    assert is_open(0.1)
    speaker.device.maker.join()
    assert not is_open(1, minimised=True)
    assert is_open(0.1, effects_volume=0)
    speaker.device.maker.join()
    assert [len(speaker.device.mixer.takes[name]) for name in CATALOGUE] == [each.takes for each in CATALOGUE.values()]
    assert not is_open(1, effects_volume=0, ambience_volume=0)


def test_the_breeze_blows_only_over_a_field(speaker):
    speaker.update(Settings(), 1)
    speaker.device.maker.join()
    speaker.hear([])
    speaker.update(Settings(), 1)
    assert pygame.mixer.get_busy()
    speaker.update(Settings(), 1)
    assert not pygame.mixer.get_busy()
    speaker.play("refusal")
    speaker.update(Settings(), 0.01)
    assert pygame.mixer.get_busy()


def test_with_no_audio_device_the_game_plays_on(hands, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    battle = hands.begin(tables(), dice=[20, 1])
    hands.app.speaker.update(hands.app.settings, 1)
    hands.click((2, 2), (3, 2))
    hands.settle()
    hands.app.speaker.update(hands.app.settings, 1)
    assert hands.app.speaker.device is None
    assert any(isinstance(event, ev.Acted) for step in battle.steps for event in step.events)


def test_a_picture_opens_no_device(tmp_path, monkeypatch):
    monkeypatch.setattr(pygame.mixer, "init", lambda *words, **more: pytest.fail("it was opened"))
    launch.photograph(record(tables()), 0, (960, 540), tmp_path / "field.png")
    assert (tmp_path / "field.png").exists()
