"""The plates, tags and front arrows of blocks on an open table."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from game.client.art import bases, plates
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, TEXT, TONES
from game.client.render.bodies import Mark
from game.client.render.camera import Camera
from game.client.render.formations import Formation, Layout, layout

NEAR = 260, 120  # flat: the room round a block in which others bear on its plate
HEADS = 14  # flat: how far figures rise over the back edge of their base
PLATE = 76, 18  # in pixels at full size


def _size(camera: Camera) -> float:
    return round(min(camera.scale, camera.level * (2.6 if camera.far else 1.6)), 2)


@lru_cache(maxsize=1024)
def _boxes(shape: Layout) -> list[pygame.FRect]:
    """Flat, from a block's centre: each stand with its figures."""
    return [pygame.FRect(x - 24, y - 20 - HEADS, 48, 42 + HEADS) for x, y in shape.stands]


@lru_cache(maxsize=1024)
def _extent(shape: Layout) -> pygame.FRect:
    return _boxes(shape)[0].unionall(_boxes(shape))


def _room(formation: Formation, camera: Camera) -> Point:
    grown = _size(camera) / camera.level
    return PLATE[0] * grown, PLATE[1] * grown * (2 if formation.look.tag else 1)


def _berths(formation: Formation, camera: Camera) -> list[Point]:
    """Where the middle of its plate's top edge may go, the best first."""
    shape, (width, height) = layout(formation.block), _room(formation, camera)
    box, southward = _extent(shape), 120 < formation.block.heading < 240 and not formation.hero
    aside = width / 2 + 12 if southward and box.w > width + 24 else 0

    def over(x: float) -> list[pygame.FRect]:
        return [each for each in _boxes(shape) if abs(each.centerx - x) < width / 2 + 20] or [box]

    arrow = shape.front[0] if southward else 0
    below = [
        (x, max(each.bottom for each in over(x)) + (14 if southward and not aside else 4))
        for x in (arrow + aside, arrow - aside)
    ]
    above = [(x, min(each.top for each in over(x)) - height - 4) for x in (-width / 2 - 8, width / 2 + 32)]
    sides = box.right + width / 2 + 4, box.left - width / 2 - 4
    return [
        *below,
        *above,
        *((x, y) for y in (-height / 2, box.bottom - height) for x in sides),
        (0, box.bottom - height),
    ]


def spread(formations: Sequence[Formation], camera: Camera) -> None:
    """Puts each plate where it hides least. Those in mid-animation stay put."""
    based = [] if camera.far else [each for each in formations if not each.host]
    extents, plated = [_extent(layout(each.block)).move(each.at) for each in based], list[tuple[int, bool]]()
    for index, each in enumerate(based):
        near = extents[index].inflate(*NEAR).collidelistall(extents)
        earlier = [other for other in near if other < index]
        state = (
            [based[other].block for other in near],
            [plated[other] for other in earlier],
            each.look.tag,
            camera.level,
        )
        if state != each.plated_for and not each.awake:
            taken = [box.move(based[other].at) for other in near for box in _boxes(layout(based[other].block))]
            taken += [_areas(based[other], camera)[plated[other][0]] for other in earlier] * 3
            costs = [_hidden(area, taken) + 40 * order for order, area in enumerate(_areas(each, camera))]
            each.berth_of_plate, each.plated_for = costs.index(min(costs)), state
        plated.append((each.berth_of_plate, each.look.tag is None))


def _areas(formation: Formation, camera: Camera) -> list[pygame.FRect]:
    (width, height), (x, y) = _room(formation, camera), formation.at
    return [pygame.FRect(x + u - width / 2, y + v, width, height) for u, v in _berths(formation, camera)]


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
    notes: list[Mark] = [(plates.pill(note, GOLD, size), 0, _extent(layout(formation.block)).top - 24)] if note else []
    return [*front, *pills, *notes, (plates.plate(state, size), x, y)]
