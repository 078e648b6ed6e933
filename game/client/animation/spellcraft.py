"""Casting a spell in the style of its family."""

from collections.abc import Callable
from typing import NamedTuple

from game.client.animation import elements, enchantments
from game.client.animation.casting import Casting, Timing
from game.client.animation.cues import Cues, Script
from game.client.animation.particles import middle
from game.client.art.geometry import between
from game.client.art.palette import GOLD


class Style(NamedTuple):
    timing: Callable[[Casting], Timing]
    loosed: str  # its sound as it begins
    striking: str = ""  # and as it strikes, unless it ends in a blast, which has its own


STYLES = {
    "fireball": Style(elements.fireball, "fire"),
    "flames": Style(elements.flames, "fire"),
    "pillar": Style(elements.pillar, "fire"),
    "lightning": Style(elements.lightning, "gather", "lightning"),
    "thunder": Style(elements.thunder, "wind", "lightning"),
    "frost": Style(elements.frost, "wind", "frost"),
    "wind": Style(elements.wind, "wind"),
    "horn": Style(elements.horn, "blare"),
    "earth": Style(elements.earth, "earth", "stone"),
    "weather": Style(elements.weather, "wind", "thunder"),
    "paralysis": Style(enchantments.paralysis, "gather", "force"),
    "fear": Style(enchantments.fear, "dread"),
    "panic": Style(enchantments.panic, "dread", "thunder"),
    "sleep": Style(enchantments.sleep, "gather", "charm"),
    "death": Style(enchantments.death, "gather", "dread"),
    "blessing": Style(enchantments.blessing, "gather", "holy"),
    "confusion": Style(enchantments.confusion, "charm", "force"),
    "light": Style(enchantments.light, "gather", "holy"),
    "dispel": Style(enchantments.dispel, "gather", "force"),
    "disintegrate": Style(enchantments.disintegrate, "force", "seethe"),
    "turning": Style(enchantments.turning, "gather", "holy"),
    "conjure": Style(enchantments.conjure, "gather", "charm"),
    "illusion": Style(enchantments.illusion, "charm"),
    "flight": Style(enchantments.flight, "gather", "wings"),
}


def perform(cues: Cues, style: Style, spell: Casting) -> Script:
    """Lasts until the spell strikes."""
    timing, mark = style.timing(spell), middle(spell.points)
    seconds = next(timing)
    cues.show.sound(style.loosed, between(spell.origin, mark, 0 if style.loosed == "gather" else 0.5))
    cues.show.trace(spell.origin, spell.points, GOLD, seconds + 0.6)
    yield from cues.wait(seconds)
    next(timing, None)
    if style.striking:
        cues.show.sound(style.striking, mark)
