"""Spells of fire, storm, frost and stone."""

import math
from functools import partial

from game.client.animation.casting import Casting, Timing, heading
from game.client.animation.flourishes import DUST, FIRE
from game.client.animation.particles import above, drifting, fading, fixed, lagging, swelling
from game.client.art.geometry import arc, between
from game.client.art.palette import GOLD
from game.client.art.spells import signs

SPARK, ICE = "#8cc4ff", "#d0f2ff"


def _shock(spell: Casting) -> None:
    spell.show.camera.shake = 4
    spell.flashes("#6088d0", 150)
    for at in spell.points:
        spell.show.sparks(above(at, 10), "#e6f4ff", 16, 70)


def fireball(spell: Casting) -> Timing:
    end, seconds = above(spell.points[0], 12), 0.6
    flight = partial(arc, spell.hand, end, 40 + math.dist(spell.hand, end) * 0.16)
    for index in range(14):
        smoke = spell.puff("#403a40", 10, 16, 22)
        spell.add(smoke, drifting(flight(index / 14), 4, -14), 0.6, seconds * (index + 1) / 14, fading(0.35))
    tail = min(0.3, 130 / max(1.0, math.dist(spell.hand, end)))
    for size, trail, colour in FIRE:
        for index in range(9):
            path = lagging(flight, tail * trail * index / 9)
            spell.add(spell.puff(colour, size * (1 - index / 11) + 3), path, seconds, fade=lambda t: min(1, t * 8))
    yield seconds
    for at in spell.points:
        spell.show.blast(at)


def flames(spell: Casting) -> Timing:
    for size, _, colour in FIRE[:3]:
        spell.spray(partial(spell.puff, colour, size * 0.4, size * 0.8, size * 1.1), 26, 0.4, size * 2.4, 0.9)
    yield 0.4
    spell.flashes("#a05018")
    for at in spell.points:
        spell.flames(at, 8, 40, 0.8)
        spell.show.sparks(at, "#ffd98a", 10, 60)


def pillar(spell: Casting) -> Timing:
    spell.circles("#ffb635", 0.8)
    for at in spell.points:
        for size, _, colour in FIRE[:3]:
            for index in range(20):
                foot = spell.near(at, size * 0.8)
                fall = partial(between, above(foot, 330), foot)
                spell.add(spell.puff(colour, size * 1.5), fall, 0.35, 0.15 + index * 0.025, lambda t: min(0.9, t * 3))
    yield 0.5
    spell.beams("#ff8a24", 44, 0.7)
    for at in spell.points:
        spell.show.blast(at)


def lightning(spell: Casting) -> Timing:
    spell.gather(SPARK)
    spell.show.flash(spell.hand, 70, SPARK, 0.5)
    yield 0.35
    ends = [above(at, 14) for at in spell.points]
    for start, end in zip([spell.hand, *ends], ends, strict=False):
        spell.bolt(start, end, SPARK)
    _shock(spell)


def thunder(spell: Casting) -> Timing:
    for at in spell.points:
        for index in range(12):
            x, y = spell.near(above(at, 260), 30)
            cloud = spell.puff(("#343848", "#565c70")[index % 2], 44)
            spell.add(cloud, drifting((x + index * 12 - 66, y), 8, 0), 1.4, fade=swelling(0.9))
    yield 0.55
    for at in spell.points:
        spell.bolt(above(at, 250), at, "#ffe98a")
        spell.show.ripple(at, "#fff7cf")
    _shock(spell)


def frost(spell: Casting) -> Timing:
    spell.spray(lambda: spell.puff("#c4eaff", 8, 16, 24, 32), 26, 0.5, strength=0.6)
    spell.spray(lambda: spell.glyph("flake", "#ffffff", 0.8), 22, 0.5, 56)
    yield 0.5
    spell.spikes(ICE, 7)


def wind(spell: Casting) -> Timing:
    spell.spray(lambda: spell.puff(DUST, 8, 16, 26), 14, 0.45, strength=0.45)
    spell.spray(lambda: spell.plain(partial(signs.gust, heading(spell.hand, above(spell.far, 12)))), 18, 0.45, 60)
    spell.spray(lambda: spell.glyph("feather", "#c8b040", 0.5), 10, 0.45, 64)
    yield 0.45
    spell.clouds(DUST, 0.55)


def horn(spell: Casting) -> Timing:
    end = above(spell.far, 14)
    widening = (partial(signs.wavefront, heading(spell.hand, end), radius, "#ffe29a") for radius in range(12, 61, 8))
    look = spell.frames(*widening)
    for index in range(6):
        spell.add(look, partial(between, spell.hand, between(spell.hand, end, 1.15)), 0.55, index * 0.1)
    yield 0.5
    spell.show.camera.shake = 5
    spell.clouds(DUST, 0.45)
    for at in spell.points:
        spell.show.ripple(at, GOLD)


def earth(spell: Casting) -> Timing:
    for index in range(12):
        at = between(spell.origin, spell.far, (index + 1) / 12)
        spell.add(spell.puff("#5e4830", 12, 17, 21), drifting(at, 0, -10), 0.4, index * 0.035, fading(0.8))
    yield 0.45
    spell.show.camera.shake = 5
    spell.clouds(DUST, 0.6)
    spell.spikes("#d0c8b4", 11)


def weather(spell: Casting) -> Timing:
    sky = above(spell.origin, 210)
    spell.add(spell.plain(partial(signs.beam, SPARK, 16)), fixed(spell.origin), 0.9, fade=swelling(1))
    for colour, count, radii in ("#464c60", 22, (40, 260)), ("#8890a4", 14, (20, 160)), ("#c8d0dc", 8, (8, 70)):
        spell.whirl(spell.puff(colour, 24, 38, 52), sky, count, radii, 0, 1.4)
    yield 0.8
    spell.show.flash(sky, 220, "#6078a8", 0.3)
    spell.show.ripple(spell.origin, "#d8ecff", 3)
