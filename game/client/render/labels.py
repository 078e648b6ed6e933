"""The plates, tokens and tags that go with pieces, and how those of a crowded building are kept apart."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product

import pygame

from game.client.art import plates, stands
from game.client.art.geometry import Point
from game.client.art.palette import GOLD, TEXT, TONES
from game.client.art.plans import STORY
from game.client.art.plates import LEAST_TAG
from game.client.render.actors import Actor
from game.client.render.camera import Camera
from game.client.render.sheets import Mark

OVER_WALLS, SHORT_NOTE = 3 * STORY, 4
STORY_BIAS = 4  # a plate would much rather move along its story than off it; a token may go any way


@cache
def _nudges(far: bool) -> list[tuple[int, int]]:
    """In pixels, the best first."""
    grid = product(range(-120, 121, 4), range(-60, 61, 3))
    return sorted(grid, key=lambda nudge: math.hypot(nudge[0], nudge[1] * (0.7 if far else STORY_BIAS)))


def _plated(actor: Actor) -> bool:
    """Whether its plate is on the face of a building."""
    return bool(actor.story) and not actor.berth.escorted


def anchor(actor: Actor) -> Point:
    """The flat point from which its labels are measured."""
    (x, y), (dx, dy) = actor.at, actor.berth.plate
    return (x + dx, y + dy) if _plated(actor) else actor.feet


def labels(actor: Actor, camera: Camera, lit: bool, badge: str | None, note: str | None) -> list[Mark]:
    """Its plate and what goes with it, as flat offsets from its anchor."""
    level = camera.level
    size = round(min(camera.scale, level * (2.6 if camera.far else 1.3)), 2)
    if actor.nook is not None or actor.berth.escorted:
        shown = not camera.far and (lit or actor.now < actor.full or actor.hunted)
        star = [(plates.pill("Target", GOLD, size, 11), 0, 20.0)] * (shown and actor.hunted)
        return [(plates.health(actor.now, actor.full, lit, size), 0, 13), *star] if shown else []
    facing: list[Mark] = []
    if actor.facing is not None and not (actor.story or actor.berth.post):
        facing = [
            (stands.chevron(actor.facing, 30 if actor.hero else 44, GOLD if lit else TEXT, max(level, 0.4)), 0, 0)
        ]
    if camera.far:
        return [*facing, (plates.token(actor.plate(lit, badge), actor.seat, max(0.55, size)), 0, 0)]
    state, tag = actor.plate(lit, badge), actor.look.tag
    if actor.story:  # all in one row, since the next story's is just below
        plate = plates.plate(state._replace(tag=(tag.label, TONES[tag.tone]) if tag else None), size)
        notes = [plates.pill(note, GOLD, size, 12)] if note else []
        return [(plate, 0, 0), *((pill, (plate.dx + pill.dx - 1) / level, 0) for pill in notes)]
    plate, tags = (
        plates.plate(state, size),
        [plates.pill(tag.label, TONES[tag.tone], max(size, LEAST_TAG), 11)] if tag else [],
    )
    drop = actor.berth.plate[1] + actor.berth.lift
    below = 9 * size / level * (actor.facing == 90 and not tag) - 9 * (actor.facing == 270)
    return [
        *((sprite, x, y + below) for sprite, x, y in facing),
        (plate, 0, drop),
        *((pill, 0, drop + 15 * size / level) for pill in tags),
        *([_note(note, size, level, drop)] if note else []),
    ]


def _note(note: str, size: float, level: float, drop: float) -> Mark:
    """A short one sits on the plate, where it hides no neighbour's. A long one would hide the figures there."""
    if len(note) > SHORT_NOTE:
        return plates.pill(note, GOLD, size), -32, -62
    legible = max(size, LEAST_TAG)
    return plates.pill(note, GOLD, legible, 11), -24 * size / level, drop - 14 * legible / level


def _areas(actor: Actor, level: float) -> list[pygame.Rect]:
    (x, y), marks = anchor(actor), actor.marks[2] if actor.marks else []
    marks = marks[1:] if actor.facing is not None and not actor.story and actor.nook is None else marks  # the chevron
    return [sprite.area((x + dx) * level, (y + dy) * level) for sprite, dx, dy in marks]


def spread(actors: Sequence[Actor], camera: Camera) -> None:
    """Moves each garrison's labels as little as will keep them off all others. Those in mid-animation stay put."""
    level, garrison = camera.level, [actor for actor in actors if _plated(actor) and not actor.awake]
    for actor in actors:
        if not _plated(actor):
            actor.nudge, actor.label = (0, 0), None
    if not garrison:
        return
    taken = [area for actor in actors if not _plated(actor) for area in _areas(actor, level)]
    taken += [_scaled(actor.label, level) for actor in actors if actor.awake and actor.label]
    taken += [
        _crowd(actor, level)
        for actor in garrison
        if actor.berth.lift > OVER_WALLS and not (camera.far or actor.berth.hidden)
    ]
    for actor in sorted(garrison, key=lambda actor: (-actor.story, actor.place, actor.berth.plate)):
        if areas := _areas(actor, level):
            row = areas[0].unionall(areas)
            near = row.inflate(260, 140).collideobjectsall(taken)
            dx, dy = next((nudge for nudge in _nudges(camera.far) if row.move(nudge).collidelist(near) < 0), (0, 0))
            taken.append(row.move(dx, dy))
            actor.nudge, actor.label = (dx / level, dy / level), pygame.FRect([edge / level for edge in taken[-1]])


def _crowd(actor: Actor, level: float) -> pygame.Rect:
    """Its figures. Those on a tower stand in front of the wall behind, where that wall's plates would go."""
    return _scaled(pygame.FRect(actor.feet[0] - 20, actor.feet[1] - 26, 40, 26), level)


def _scaled(area: pygame.FRect, level: float) -> pygame.Rect:
    return pygame.Rect([edge * level for edge in area])
