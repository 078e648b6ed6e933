"""Spells that work on minds, souls and other magic."""

import math
from functools import partial

from game.client.animation.casting import Casting, Timing
from game.client.animation.particles import above, drifting, fading, fixed
from game.client.art import effects
from game.client.art.geometry import RADIUS, SQUASH, arc, between
from game.client.art.palette import GOLD
from game.client.art.spells import signs

SPECTRE, ARCANE, HOLY = "#9a78d8", "#d0b0ff", "#fff0b0"
PANIC_REACH = 8 * RADIUS * math.sqrt(3)


def paralysis(spell: Casting) -> Timing:
    spell.spray(lambda: spell.puff("#c088f0", 8, 16, 24, 32), 20, 0.5, strength=0.45)
    spell.spray(lambda: spell.glyph("lozenge", "#f0d8ff", 0.7), 18, 0.5)
    yield 0.5
    for at in spell.points:
        spell.whirl(spell.glyph("fetter", "#e8d0ff"), above(at, 12), 12, (54, 30), 0, 0.9)


def fear(spell: Casting) -> Timing:
    spell.spray(lambda: spell.puff("#2c1c48", 10, 20, 30), 16, 0.65, strength=0.5)
    spell.spray(lambda: spell.plain(partial(signs.skull, SPECTRE, True)), 8, 0.65, 54)
    yield 0.65
    spell.rising(spell.plain(partial(signs.skull, SPECTRE, True), 0.7), 3)


def panic(spell: Casting) -> Timing:
    spectre = spell.plain(partial(signs.skull, "#d05a70", True))
    for count, delay, look in (90, 0, spell.puff("#581838", 16, 30, 44, 56)), (24, 0.06, spectre), (16, 0.25, spectre):
        for index in range(count):
            angle = math.tau * index / count
            x, y = (
                spell.origin[0] + PANIC_REACH * math.cos(angle),
                spell.origin[1] + PANIC_REACH * SQUASH * math.sin(angle),
            )
            strength = 1 if look is spectre else 0.5
            spell.add(look, partial(between, spell.origin, (x, y)), 1.0, delay, fading(strength, 0.75))
    yield 0.8
    spell.show.camera.shake = 4
    spell.show.ripple(spell.origin, "#d05a70", 2)


def sleep(spell: Casting) -> Timing:
    spell.gather("#c8d4ff")
    spell.rising(spell.plain(partial(effects.spark, "#dce4ff", 1.2)), 22, -60, 0.6)
    yield 0.6
    spell.clouds("#98a4e8", 0.5, 4)
    spell.rising(spell.glyph("snore", "#eef2ff", 1.2), 6, 54, 1.2)


def death(spell: Casting) -> Timing:
    for at in spell.points:
        spell.whirl(spell.puff("#141020", 26), above(at, 10), 12, (76, 18), 0, 0.8)
        spell.add(spell.plain(partial(signs.skull, "#c8f0d0", False), 3.6), drifting(above(at, 44), 0, -26), 1.0, 0.4)
    yield 0.65
    spell.flashes("#208050")
    spell.clouds("#141020", 0.7)
    spell.rising(spell.plain(partial(signs.skull, "#7dffc0", True), 0.5), 6, 80)


def blessing(spell: Casting) -> Timing:
    spell.circles(HOLY, 1.2)
    spell.rising(spell.glyph("feather", "#fffbe8", 0.7), 7, -70, 0.7)
    yield 0.5
    spell.flashes("#806420")
    for at in spell.points:
        spell.show.motes(at, "#ffe27a")
        spell.show.ripple(at, GOLD)


def confusion(spell: Casting) -> Timing:
    for at in spell.points:
        for count, colour, radii in (7, "#ff8ad8", (64, 12)), (6, "#7ae8f0", (10, 56)), (5, "#ffe060", (40, 30)):
            spell.whirl(spell.puff(colour, 10), above(at, 18), count, radii, 10, 0.8)
    yield 0.55
    for at in spell.points:
        spell.whirl(spell.glyph("query", "#ffd0f4", 1.3), above(at, 36), 5, (24, 40), 14, 1.1)


def light(spell: Casting) -> Timing:
    spell.add(spell.puff("#fffbe0", 12), partial(arc, spell.hand, above(spell.far, 30), 40), 0.45, fade=lambda t: 1)
    spell.gather(HOLY)
    yield 0.45
    spell.flashes("#fff0c0", 170)
    for at in spell.points:
        twinkle = spell.frames(*(partial(signs.rays, HOLY, step) for step in range(2)), loops=3)
        spell.add(twinkle, fixed(above(at, 30)), 0.8)


def dispel(spell: Casting) -> Timing:
    spell.circles("#8af0e8", 0.7)
    for at in spell.points:
        spell.whirl(spell.glyph("rune", "#b8fff8"), above(at, 14), 8, (66, 8), 0, 0.55)
    yield 0.55
    spell.flashes("#308888")
    for at in spell.points:
        spell.show.ripple(at, "#b8fff8")
        spell.show.sparks(above(at, 14), "#e0fffc", 22, 84, 30, 0.6)


def disintegrate(spell: Casting) -> Timing:
    end = above(spell.far, 22)
    count = min(60, 1 + int(math.dist(spell.hand, end) / 5))
    for colour, size in ("#40e050", 11), ("#f0ffe0", 5):
        for index in range(count):
            at = between(spell.hand, end, (index + 1) / count)
            spell.add(spell.puff(colour, size), fixed(at), 0.5, 0.25 * index / count)
    yield 0.45
    spell.flashes("#30a030")
    spell.clouds("#8c9488", 0.6, 40)
    spell.rising(spell.glyph("chip", "#a8f890"), 26, 70)


def turning(spell: Casting) -> Timing:
    spell.add(spell.glyph("cross", HOLY, 2.2), drifting(spell.hand, 0, -34), 0.9)
    spell.show.flash(above(spell.hand, 20), 90, "#c0a860", 0.5)
    yield 0.45
    spell.beams(HOLY, 44, 0.9)
    spell.flashes("#a09060")
    spell.rising(spell.glyph("cross", "#ffffff", 0.9), 6, 70)


def conjure(spell: Casting) -> Timing:
    spell.gather(ARCANE)
    spell.circles(ARCANE, 1.0)
    yield 0.5
    spell.clouds("#e0d4f0", 0.6, 56)
    spell.rising(spell.plain(partial(effects.spark, "#f4ecff", 1.2)), 12, 70, 0.6)


def illusion(spell: Casting) -> Timing:
    for at in spell.points:
        for index, colour in enumerate(("#ffb0e8", "#a8f0ff", "#fff0a0")):
            spell.whirl(spell.glyph("lozenge", colour), above(at, 4 + index * 16), 5, (48 - index * 9, 44), 10, 0.9)
    yield 0.6
    for colour in ("#ffb0e8", "#a8f0ff"):
        spell.clouds(colour, 0.45)


def flight(spell: Casting) -> Timing:
    for at in spell.points:
        spell.whirl(spell.glyph("feather", "#ffffff"), at, 8, (44, 20), 70, 0.9)
        spell.whirl(spell.puff("#eaf6ff", 11), at, 6, (20, 40), 30, 0.6)
    yield 0.45
    spell.clouds("#f4f8ff", 0.6, 4)
    for at in spell.points:
        spell.show.ripple(at, "#eaf6ff", 2)
