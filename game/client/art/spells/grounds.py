"""Ground that a spell has grown, flooded, raised or dug."""

import math

from game.client.art import plants, props
from game.client.art.geometry import RADIUS, box, flat, ring, smoothed, turned
from game.client.art.palette import SHADOW, tone
from game.client.art.pen import Pen, Sprite, combined
from game.client.art.spells.patch import HALF_HEX, Patch, cover

EARTH, VINE = "#a2875c", "#b8ff8a"


def _soil(patch: Patch, colour: str, *blotches: str) -> Pen:
    pen, dice = Pen(), patch.dice()
    cover(pen, patch, colour)
    for x, y in patch.scatter(14) if blotches else ():
        size = dice.uniform(5, 12)
        pen.oval(x, y, size, size * 0.45, dice.choice(blotches), op=0.55)
    return pen


def _strewn(ground: Pen, patch: Patch, things: list[Sprite], reach: float = 46) -> Sprite:
    zoom, places = patch.zoom, patch.scatter(len(things), reach)
    standing = [(thing, x * zoom, y * zoom) for thing, (x, y) in zip(things, places, strict=True)]
    return combined([(ground.sprite(zoom), 0, 0), *standing])


def _trees(patch: Patch, count: int, kinds: tuple[int, ...], size: float) -> list[Sprite]:
    return [plants.tree(kinds[(n + patch.variant) % len(kinds)], size, False, patch.zoom).body for n in range(count)]


def forest(patch: Patch) -> Sprite:
    return _strewn(_soil(patch, "#3d5a3c", "#4a6a40"), patch, _trees(patch, 7, (0, 1, 6), 0.8))


def thicket(patch: Patch) -> Sprite:
    thorns = [plants.brambles(index % 2, patch.zoom).body for index in range(8)]
    things = [thing for two in zip(_trees(patch, 8, (6, 8), 0.8), thorns, strict=True) for thing in two]
    return _strewn(_soil(patch, "#2a4030"), patch, things, 50)


def tamed(patch: Patch) -> Sprite:
    """Only the vines: the forest is there already."""
    pen, dice = Pen(), patch.dice()
    for index, (x, y) in enumerate(patch.scatter(7)):
        height, twist = dice.uniform(24, 38), dice.uniform(0, 6)
        vine = [
            (x + (5 + patch.wave(index) * t / 4) * math.sin(t * 0.7 + twist), y - height * t / 9) for t in range(10)
        ]
        stem = smoothed(vine, 1)
        pen.line(stem, VINE, 7, 0.24 + 0.12 * patch.wave(index))
        pen.line(stem, "#2f6a2c", 2.8)
        pen.line(stem, VINE, 1.4)
        for side, (u, v) in enumerate(vine[2::3]):
            pen.oval(u + (3 if side % 2 else -3), v, 3, 1.6, "#8ae060")
        pen.dot(*vine[-1], 2.2 + 0.7 * patch.wave(index), "#fbffd0")
    return pen.sprite(patch.zoom)


def _puddles(pen: Pen, patch: Patch, count: int, colour: str, size: float) -> None:
    dice = patch.dice()
    for x, y in patch.scatter(count, 40):
        half = size * dice.uniform(0.6, 1.1)
        pen.oval(x, y - 1, half + 1, half * 0.45 + 1, tone(colour, -0.5), op=0.7)
        pen.oval(x, y, half, half * 0.45, colour)
        pen.line([(x - half * 0.5, y - 1), (x, y - half * 0.2)], tone(colour, 0.5), 1, 0.7)


def mud(patch: Patch) -> Sprite:
    pen = _soil(patch, "#7c6644", "#6a5438", "#927a52")
    _puddles(pen, patch, 5, "#8c8468", 11)
    return pen.sprite(patch.zoom)


def morass(patch: Patch) -> Sprite:
    pen = _soil(patch, "#55523a", "#464630", "#68703e")
    _puddles(pen, patch, 6, "#4f6a5c", 16)
    for index, (x, y) in enumerate(patch.scatter(6, 40)):
        pen.dot(x + 3, y, 0.8 + 2.6 * ((patch.phase + index * 0.4) % 1), "#7a9478", "#c0d0a8", 0.7, 0.85)
    return _strewn(pen, patch, [plants.tuft(plants.REED, patch.zoom)] * 7, 50)


def _ripples(pen: Pen, patch: Patch) -> None:
    for index, (x, y) in enumerate(patch.scatter(9)):
        x += 2.5 * patch.wave(index)
        crest = [(x - 8 + step * 2.7, y + math.sin(step * 1.6)) for step in range(7)]
        pen.line(crest, "#e0f4f0", 1.1, 0.42 + 0.25 * patch.wave(index * 2))


def water(patch: Patch) -> Sprite:
    pen = _soil(patch, "#4a8c98", "#3f7d90")
    _ripples(pen, patch)
    return pen.sprite(patch.zoom)


def ford(patch: Patch) -> Sprite:
    pen = _soil(patch, "#9cbcac", "#c2b588", "#c8c49c", "#80b0a8")
    _ripples(pen, patch)
    return _strewn(pen, patch, [plants.tuft(plants.PEBBLE, patch.zoom)] * 12)


def hill(patch: Patch) -> Sprite:
    """Stepped, as the table's own hills are."""
    pen, dice, grass, height = Pen(), patch.dice(), "#a2ac68", 9
    edges = {}
    for way in range(0, 360, 60):
        bulge = [(HALF_HEX + dice.uniform(0, 7), y) for y in (-20, 0, 20)]
        edges[way] = smoothed(turned([(HALF_HEX + 0.5, -RADIUS / 2), *bulge, (HALF_HEX + 0.5, RADIUS / 2)], way), 2)
    brinks = [edge for way, edge in edges.items() if way not in patch.links]
    for edge in brinks:
        for low, earth, opacity in (-8, SHADOW, 0.22), (-3, "#6e583c", 1), (3, "#8a7048", 1):
            pen.poly([*(flat(*at, height) for at in edge), *(flat(*at, low) for at in edge[::-1])], earth, op=opacity)
    pen.poly([flat(*at, height) for edge in edges.values() for at in edge], grass)
    for edge in brinks:
        pen.line([flat(*at, height) for at in edge], tone(grass, 0.4), 1.5)
    for x, y in patch.scatter(7, 36):
        pen.oval(x, y - height, dice.uniform(9, 16), 6, dice.choice(("#b4b674", "#94a260")), op=0.55)
    return _strewn(pen, patch, [plants.tuft(4 + index % 3, patch.zoom) for index in range(6)], 26)


def broken_ground(patch: Patch) -> Sprite:
    pen, dice = _soil(patch, "#948a68", "#7c7458", "#aaa07c"), patch.dice()
    cracks = [[(x + step * 6 - 9, y + dice.uniform(-4, 4)) for step in range(4)] for x, y in patch.scatter(7, 40)]
    pen.lines(cracks, "#4a4034", 1.3, 0.8)
    return _strewn(pen, patch, [props.boulder((n + patch.variant) % 3, patch.zoom).body for n in range(10)])


def trench(patch: Patch) -> Sprite:
    pen, dice = Pen(), patch.dice()
    for colour, half, drop in ("#8a7048", 19, 2), ("#b49a6a", 17, 0), ("#6e5438", 11, 0), ("#3e3226", 7, 3):
        pen.poly([flat(x, y, -drop) for x, y in ring(half)], colour)
        for way in patch.ways:
            pen.poly([flat(x, y, -drop) for x, y in turned(box(0, -half, HALF_HEX + 0.6, half), way)], colour)
    for way in patch.ways:
        for x, y in turned([(x, side * dice.uniform(13, 18)) for x in range(14, 50, 7) for side in (-1, 1)], way):
            pen.oval(*flat(x, y), dice.uniform(2.5, 5), 2.2, dice.choice(("#c4ac7c", "#9a8054")))
    return pen.sprite(patch.zoom, pad=2)


def clear(patch: Patch) -> Sprite:
    pen = _soil(patch, tone(EARTH, 0.15), EARTH, tone(EARTH, 0.28))
    pen.lines([[(x - 9, y + 1), (x + 9, y - 1)] for x, y in patch.scatter(16, 42)], tone(EARTH, -0.2), 1, 0.45)
    return pen.sprite(patch.zoom)
