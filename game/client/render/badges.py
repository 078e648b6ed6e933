"""The plates, tags and front arrows of blocks on an open table."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from game.client.art import bases, plates, ration
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, TEXT, TONES
from game.client.render.bodies import Mark
from game.client.render.camera import Camera
from game.client.render.formations import Formation, Layout, flat_of, layout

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
    southward = 120 < formation.block.heading < 240 and not formation.hero
    return _round(layout(formation.block), southward, *_room(formation, camera))


@lru_cache(maxsize=1024)
def _round(shape: Layout, southward: bool, width: float, height: float) -> list[Point]:
    box = _extent(shape)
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


class Berthing:
    """Puts each plate where it hides least, and thinks again only about those near a change."""

    def __init__(self) -> None:
        self._known: dict[Formation, tuple[object, pygame.FRect]] = {}  # what each was like, and its extent
        self._open: set[Formation] = set()

    def spread(self, formations: Sequence[Formation], camera: Camera) -> list[Formation]:
        """Gives those whose plates it has moved. Those in mid-animation stay put."""
        based, known = [] if camera.far else [each for each in formations if not each.host], self._known
        changed = [known.pop(gone)[1] for gone in known.keys() - based]
        for each in based:
            state, before = (each.block, each.look.tag is None, camera.level), known.get(each)
            if before is None or (before[0] != state and not each.awake):
                known[each] = state, _extent(layout(each.block)).move(flat_of(each.block.centre))
                changed += [known[each][1], before[1]] if before else [known[each][1]]
        if not (changed or self._open):
            return []
        extents, moved = [known[each][1] for each in based], []
        self._open &= known.keys()
        self._open |= {based[index] for area in changed for index in area.inflate(*NEAR).collidelistall(extents)}
        for index, each in enumerate(based):
            if each in self._open and not each.awake:
                ration.check()
                near = extents[index].inflate(*NEAR).collidelistall(extents)
                earlier = [based[other] for other in near if other < index]
                berth = _least_hiding(each, [based[other] for other in near], earlier, camera)
                if berth != each.berth_of_plate:
                    self._open |= {based[other] for other in near if other > index}
                    each.berth_of_plate = berth
                    moved.append(each)
                self._open.remove(each)
        return moved


def _least_hiding(formation: Formation, near: list[Formation], plated: list[Formation], camera: Camera) -> int:
    taken = [box.move(other.at) for other in near for box in _boxes(layout(other.block))]
    taken += [_areas(other, camera)[other.berth_of_plate] for other in plated] * 3
    costs = [_hidden(area, taken) + 40 * order for order, area in enumerate(_areas(formation, camera))]
    return costs.index(min(costs))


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
    pills: list[Mark] = (
        [(plates.pill(tag.label, TONES[tag.tone], max(size, plates.LEAST_TAG), 12), x, y + 18 * size / level)]
        if tag
        else []
    )
    notes: list[Mark] = [(plates.pill(note, GOLD, size), 0, _extent(layout(formation.block)).top - 24)] if note else []
    return [*front, *pills, *notes, (plates.plate(state, size), x, y)]
