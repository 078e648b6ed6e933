"""Area actions on squares. Their style is a shape and an element, as in "cone:fire"."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.client.animation import spellcraft
from game.client.animation.casting import Casting, Timing
from game.client.animation.cues import Cues, Script
from game.client.animation.particles import above, drifting, fading, lagging, middle
from game.client.art import effects
from game.client.art.geometry import Point, arc, bearing, between
from game.client.render.bodies import Body
from game.client.render.stage import Litter
from game.engine import events as ev

MOST_POINTS, MOST_PUFFS, SWEEP_SECONDS, PUFF_SECONDS = 24, 190, 0.35, 0.45
MOUTH = 0.62  # of a figure's height


class Element(NamedTuple):
    colours: tuple[str, str, str]  # from its edge to its heart
    sound: str
    glow: str = ""
    single: str = ""  # the style of spell for one creature, where there is a fitting one


ELEMENTS = {
    "fire": Element(("#d83c18", "#ff9424", "#ffdf70"), "fire", "#803810", "pillar"),
    "cold": Element(("#78b4e0", "#c4eaff", "#ffffff"), "frost", "#284868", "frost"),
    "poison": Element(("#4a7a2c", "#86b83c", "#cce468"), "seethe"),
    "acid": Element(("#5c8a14", "#b4e020", "#f0ff90"), "seethe", "#304810"),
    "lightning": Element(("#4a6cd0", "#8cc4ff", "#f0f8ff"), "lightning", "#4060a0", "lightning"),
    "thunder": Element(("#565c70", "#9aa4bc", "#e0e6f0"), "thunder", "#303848", "horn"),
    "radiant": Element(("#ecb040", "#ffe29a", "#fffdf0"), "holy", "#806828", "light"),
    "necrotic": Element(("#221c2c", "#4c3864", "#8a6cb0"), "dread", "", "death"),
    "force": Element(("#6a48c0", "#b090ff", "#f0e8ff"), "force", "#483080"),
    "psychic": Element(("#a03c8c", "#e888d0", "#ffe0f4"), "charm", "#602850", "confusion"),
    "heal": Element(("#58b880", "#a8ecc0", "#f0fff4"), "holy", "#286040", "blessing"),
    "frightened": Element(("#2c2440", "#584878", "#a090c0"), "dread", "", "fear"),
    "paralysed": Element(("#a08c30", "#e8d870", "#fffac8"), "force", "", "paralysis"),
    "restrained": Element(("#9a9a94", "#d4d4cc", "#fafaf2"), "wind", "", "paralysis"),
}
PLAIN = Element(("#8a7c64", "#c4b494", "#e8dcc0"), "wind")


def is_area(style: str) -> bool:
    return ":" in style


def _linger(spell: Casting, name: str, element: Element) -> None:
    """What it leaves for a moment in every square."""
    show, count = spell.show, max(2, min(7, 70 // len(spell.points)))
    for at in spell.points:
        if name == "fire":
            show.stage.leave(Litter(at, partial(effects.scorch, spell.dice.randrange(3))))
            spell.flames(at, count, 44, 1.1)
        elif name != "cold":
            show.cloud(above(at, 10), element.colours[1], 26, min(3, count), 1.3, 0.6, 18)
    if name == "cold":
        spell.spikes("#d0f2ff", count)
    elif name == "heal":
        spell.rising(spell.glyph("cross", element.colours[2], 0.8), 2)
    for at in spell.points[:: math.ceil(len(spell.points) / 6)] if element.glow else ():
        show.flash(above(at, 14), 120, element.glow, 0.35)


def _billow(spell: Casting, element: Element, source: Point, delay: Callable[[Point], float]) -> None:
    """Puffs from a point out to every square, in layers from the element's edge to its heart."""
    each = max(2, min(30, MOST_PUFFS // 3 // len(spell.points)))
    for layer, colour in enumerate(element.colours):
        size = 34 - 9 * layer
        for at in spell.points:
            for _ in range(each):
                x, y = spell.near(above(at, 10), 44 - 10 * layer)
                look, path = (
                    spell.puff(colour, size * 0.3, size * 0.65, size, size * 1.15),
                    drifting(source, x - source[0], y - source[1]),
                )
                spell.add(look, path, PUFF_SECONDS, delay(at) + spell.dice.uniform(0, 0.45), fading(0.9, 0.7))


def _breath(spell: Casting, name: str, element: Element) -> Timing:
    """It swings from one side of its squares to the other."""
    ahead = bearing(spell.origin, spell.far)
    angles = {at: (bearing(spell.origin, at) - ahead + 180) % 360 for at in spell.points}
    low, span = min(angles.values()), max(angles.values()) - min(angles.values())

    def delay(at: Point) -> float:
        return SWEEP_SECONDS * ((angles[at] - low) / span if span > 5 else spell.dice.random())

    _billow(spell, element, spell.hand, delay)
    if element.glow:
        spell.show.flash(spell.hand, 80, element.glow, SWEEP_SECONDS + 0.5)
    yield SWEEP_SECONDS + 0.4
    _linger(spell, name, element)


def _line(spell: Casting, name: str, element: Element) -> Timing:
    spell.gather(element.colours[1])
    yield 0.3
    for colour in element.colours[1:]:
        spell.bolt(spell.hand, above(spell.far, 14), colour)
    spell.show.camera.shake = 4
    for at in spell.points:
        spell.show.sparks(above(at, 10), element.colours[2], 8, 60)
    _linger(spell, name, element)


def _burst(spell: Casting, name: str, element: Element) -> Timing:
    """A ball flies to the middle of its squares, and bursts over them."""
    x, y = middle(spell.points)
    far, end = math.dist(spell.origin, (x, y)), (x, y - 12)
    flight, seconds = partial(arc, spell.hand, end, 30 + far * 0.16), 0.55 if far > 50 else 0.1
    for layer, colour in enumerate(element.colours):
        for index in range(7):
            lag = min(0.3, 110 / max(1.0, far)) * index / 7 * (1 - layer / 3)
            look = spell.puff(colour, (20 - 5 * layer) * (1 - index / 9) + 2)
            spell.add(look, lagging(flight, lag), seconds, fade=lambda t: min(1, t * 8))
    yield seconds
    _billow(spell, element, end, lambda at: -0.1)
    spell.show.ripple((x, y), element.colours[2])
    spell.show.camera.shake = 5 * (name != "heal")
    _linger(spell, name, element)


def style_of(shape: str, name: str) -> spellcraft.Style:
    element = ELEMENTS.get(name, PLAIN)
    if shape == "target" and element.single:
        return spellcraft.STYLES[element.single]
    crackles = shape == "line" and name in ("lightning", "radiant", "force", "necrotic")
    if shape in ("cone", "line") and not crackles:
        return spellcraft.Style(partial(_breath, name=name, element=element), element.sound)
    effect = partial(_line if crackles else _burst, name=name, element=element)
    return spellcraft.Style(effect, "gather", "blast" if name == "fire" else element.sound)


def _mouth(body: Body, toward: Point, zoom: float) -> Point:
    """High on the forward edge of the figures that are nearest to its mark."""
    _, (sprite, x, y) = min(body.figures(zoom), key=lambda each: math.dist(each[1][1:], toward))
    if not body.hero:
        return between((x, y - 16), toward, 30 / max(30.0, math.dist((x, y), toward)))
    area = sprite.area()
    return x + (area.left if body.left else area.right) / zoom * 0.8, y + area.top / zoom * MOUTH


def sweep(cues: Cues, body: Body, event: ev.Acted) -> Script:
    shape, _, name = event.style.partition(":")
    target = cues.where(event.target)
    points: Sequence[Point] = [cues.stage.point(place) for place in event.places] or [target or body.feet]
    points = [*points[: -1 : math.ceil(len(points) / MOST_POINTS)], points[-1]]
    across = middle(points)[0] - body.feet[0]
    yield from cues.look_at(body.feet, points[-1])
    with cues.stage.awake(body):
        body.left, body.striking = across < 0 if abs(across) > 1 else body.left, True
        yield from cues.wait(0.25)
        spell = Casting(cues.show, (body.feet[0], body.feet[1] + body.rise), points)
        spell.hand = _mouth(body, points[0], cues.stage.camera.level)
        yield from spellcraft.perform(cues, style_of(shape, name), spell)
        yield from cues.wait(0.3)
