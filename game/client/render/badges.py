"""The plates, tags and front arrows of blocks on an open table."""

from collections.abc import Sequence

import pygame

from game.client.art import bases, plates
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, TEXT, TONES
from game.client.render.bodies import Mark
from game.client.render.camera import Camera
from game.client.render.formations import Formation, layout

HEADS = 26  # flat: how far figures rise over the back edge of their base
PLATE = 76, 18  # in pixels at full size


def _size(camera: Camera) -> float:
    return round(min(camera.scale, camera.level * (2.6 if camera.far else 1.6)), 2)


def _extent(formation: Formation) -> pygame.FRect:
    """Flat, from its centre: its bases and figures."""
    xs, ys = zip(*layout(formation.block).corners, strict=True)
    rise = HEADS * (1.4 if formation.hero else 0.7)
    return pygame.FRect(min(xs), min(ys) - rise, max(xs) - min(xs), max(ys) - min(ys) + rise)


def _room(formation: Formation, camera: Camera) -> Point:
    grown = _size(camera) / camera.level
    return PLATE[0] * grown, PLATE[1] * grown * (2 if formation.look.tag else 1)


def _berths(formation: Formation, camera: Camera) -> list[Point]:
    """Where the middle of its plate's top edge may go, the best first."""
    box, (width, height) = _extent(formation), _room(formation, camera)
    aside = width / 2 + 12 if 135 < formation.block.heading < 225 and box.w > width + 24 else 0
    below = box.bottom + (16 if 150 < formation.block.heading < 210 and not (aside or formation.hero) else 5)
    beside = [
        (x, y)
        for y in (-height / 2, box.bottom - height)
        for x in (box.right + width / 2 + 4, box.left - width / 2 - 4)
    ]
    return [(aside, below), (-aside, below), (width * 0.7, box.top - height), *beside, (0, box.bottom - height / 2)]


def spread(formations: Sequence[Formation], camera: Camera) -> None:
    """Puts each plate where it hides least. Those in mid-animation stay put."""
    based = [each for each in formations if not each.host]
    taken = [_extent(each).move(each.at) for each in based]
    for each in () if camera.far else based:
        (width, height), (x, y), berths = _room(each, camera), each.at, _berths(each, camera)
        if not each.awake:
            areas = [pygame.FRect(x + u - width / 2, y + v, width, height) for u, v in berths]
            each.berth_of_plate = min(range(len(areas)), key=lambda index: _hidden(areas[index], taken) + 25 * index)
            taken += [areas[each.berth_of_plate]] * 2


def _hidden(area: pygame.FRect, taken: list[pygame.FRect]) -> float:
    return sum(part.w * part.h for part in (area.clip(taken[index]) for index in area.collidelistall(taken)))


def labels(formation: Formation, camera: Camera, lit: bool, badge: str | None, note: str | None) -> list[Mark]:
    """As flat offsets from its centre. Its plate or token is the last."""
    level, size, tag = camera.level, _size(camera), formation.look.tag
    if formation.host:
        shown = not camera.far and (lit or formation.now < formation.full or formation.hunted)
        star: list[Mark] = [(plates.pill("Target", GOLD, size, 11), 0, 20)] * formation.hunted
        return [*star, (plates.health(formation.now, formation.full, lit, size), 0, 12)] if shown else []
    state, heading = formation.plate(lit, badge)._replace(wide=formation.now > 99), formation.block.heading
    arrow = bases.arrow(heading // 3 * 3, GOLD if lit else TEXT, max(level, 0.5 * camera.scale))
    front: list[Mark] = [] if formation.hero else [(arrow, *layout(formation.block).front)]
    if camera.far:
        tags = [plates.pill(tag.label, TONES[tag.tone], max(0.7, size), 11)] if tag else []
        token = plates.token(state, formation.seat, max(0.55, size))
        return [*front, *((pill, 0, 13 * size / level) for pill in tags), (token, 0, 0)]
    x, y = _berths(formation, camera)[formation.berth_of_plate]
    pills: list[Mark] = [(plates.pill(tag.label, TONES[tag.tone], size, 12), x, y + 18 * size / level)] if tag else []
    notes: list[Mark] = [(plates.pill(note, GOLD, size), 0, _extent(formation).top - 24)] if note else []
    return [*front, *pills, *notes, (plates.plate(state, size), x, y)]
