"""Blows, volleys, spells and losses on an open table."""

import math
from collections.abc import Sequence
from functools import cache, partial

from game.client.animation import blows, noises, spellcraft, sweeps
from game.client.animation.casting import Casting
from game.client.animation.cues import Cues, Script
from game.client.animation.flourishes import DUST, FLIGHT
from game.client.animation.particles import Particle, fading, fixed, middle
from game.client.animation.tray import READABLE
from game.client.art import bases
from game.client.art.geometry import Point, arc, between, eased
from game.client.art.pen import Pen, Sprite
from game.client.render.formations import Formation, flat_of
from game.engine import events as ev

LUNGE, MOST_SPARKS, MOST_ARROWS = 13, 8, 30
TOPPLE_SECONDS, CARRY_SECONDS, MOST_CARRIED = 0.4, 0.55, 24
BLAST_GAP = 70  # flat: between the middles of a spell's clouds


def _strikers(unit: Formation, event: ev.Acted) -> list[int]:
    return [number for number in event.stands if number < unit.block.stands] or list(range(unit.block.width))


def _marks(foe: Formation | None, target: Point) -> list[Point]:
    return [foe.point(number) for number in range(foe.block.stands)] if foe else [target]


def melee(
    cues: Cues, unit: Formation, foe: Formation | None, target: Point, event: ev.Acted, rolls: Sequence[ev.Rolled]
) -> Script:
    """Each stand that strikes goes for the enemy stand nearest to it."""
    show, marks = cues.show, _marks(foe, target)
    homes = {number: unit.point(number) for number in _strikers(unit, event)}
    aims = {number: min(marks, key=partial(math.dist, home)) for number, home in homes.items()}
    contacts = [between(homes[number], aim, 0.65) for number, aim in aims.items()]

    def meet() -> None:
        for at in contacts[:: math.ceil(len(contacts) / MOST_SPARKS)]:
            show.clash(at, 0.78)
        show.roll(cues.after, rolls)

    with cues.stage.awake(unit, *unit.riders):
        for distance, swing in blows.lunge(cues, LUNGE, noises.blow(unit, foe is None), middle(contacts), meet):
            unit.leans = {number: blows.toward(homes[number], aim, distance) for number, aim in aims.items()}
            unit.strikers = frozenset(() if swing is None else (n for n in homes if not swing or (swing + n) % 2))
            yield
    blows.miss(cues, target, rolls)


def volley(
    cues: Cues, unit: Formation, foe: Formation | None, target: Point, event: ev.Acted, rolls: Sequence[ev.Rolled]
) -> Script:
    show, marks, shooting = cues.show, _marks(foe, target), _strikers(unit, event)
    with cues.stage.awake(unit, *unit.riders):
        unit.strikers = frozenset(shooting)
        yield from cues.wait(0.2)
        unit.strikers = frozenset()
        show.roll(cues.after, rolls)
        for number in shooting[:MOST_ARROWS]:
            show.volley(unit.point(number), show.dice.choice(marks), max(1, min(3, MOST_ARROWS // len(shooting))))
        yield from cues.wait(FLIGHT + 0.05)
    for at in marks[:: math.ceil(len(marks) / 4)]:
        show.arrows_land(at, stick=False)
    blows.miss(cues, target, rolls)
    yield from cues.wait(0.1)


def _template(outline: Sequence[Point], colours: Sequence[str], zoom: float) -> Sprite:
    pen = Pen()
    pen.poly(outline, colours[0], op=0.3)
    pen.poly(outline, None, colours[1], 3)
    return pen.sprite(zoom)


def _filling(outline: Sequence[Point], shape: str, origin: Point) -> list[Point]:
    """Points spread over a template, the furthest from the caster last."""
    if shape == "line":
        ends = sorted(outline, key=partial(math.dist, origin))
        near, far = between(ends[0], ends[1], 0.5), between(ends[-2], ends[-1], 0.5)
        count = max(1, min(sweeps.MOST_POINTS, round(math.dist(near, far) / BLAST_GAP)))
        return [between(near, far, (index + 1) / count) for index in range(count)]
    xs, ys = zip(*outline, strict=True)
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    gap, found = max(BLAST_GAP * 0.7, (max(xs) - min(xs) + max(ys) - min(ys)) / 12), [centre]
    for corner in outline:
        reach = math.dist(centre, corner)
        for out in range(round(reach - 36), 0, -round(gap)):
            at = between(centre, corner, out / reach)
            found += [at] * all(math.dist(at, other) > gap * 0.8 for other in found)
    return sorted(found[: sweeps.MOST_POINTS], key=partial(math.dist, origin))


def sweep(cues: Cues, caster: Formation, event: ev.Acted, rolls: Sequence[ev.Rolled]) -> Script:
    """The template is laid, and the spell fills it."""
    show, (shape, _, name), outline = cues.show, event.style.partition(":"), [flat_of(pin) for pin in event.outline]
    spell, (x, y) = Casting(show, caster.at, _filling(outline, shape, caster.at)), outline[0]
    yield from cues.look_at(caster.at, spell.far)
    laid = cache(
        partial(_template, [(u - x, v - y) for u, v in outline], sweeps.ELEMENTS.get(name, sweeps.PLAIN).colours)
    )
    show.particles.add(Particle(lambda t: laid(show.camera.level), fixed((x, y)), 1.5, fading(after=0.7), frozen=0))
    with cues.stage.awake(caster):
        caster.striking = True
        yield from cues.wait(0.25)
        yield from spellcraft.perform(cues, sweeps.style_of(shape, name), spell)
    show.roll(cues.after, rolls)
    yield from cues.wait(READABLE if rolls else 0.3)


def fell(cues: Cues, unit: Formation, count: int) -> None:
    """Its last stands topple, and are carried off to the fallen."""
    fallen, camera, block = cues.stage.fallen, cues.stage.camera, unit.block
    for order, number in enumerate(range(block.stands - 1, max(0, block.stands - count) - 1, -1)):
        index, stand = fallen.add(cues.after, unit.id), unit.stand(number)._replace(hosting=False)
        start, end, delay = unit.point(number), fallen.point(index), 0.04 * order
        if order >= MOST_CARRIED:
            fallen.set_down(index)
            continue
        fallen.carried.add(index)
        life = delay + TOPPLE_SECONDS + CARRY_SECONDS
        lying = 1 - CARRY_SECONDS / life

        def look(t: float, stand: bases.Stand = stand, delay: float = delay, life: float = life) -> Sprite:
            return bases.toppled(stand, round(3 * max(0, min(1, (t * life - delay) / 0.25))), camera.level)

        def path(t: float, start: Point = start, end: Point = end, life: float = life) -> Point:
            return arc(start, end, 120, eased(max(0.0, 1 - (1 - t) * life / CARRY_SECONDS)))

        cues.show.particles.add(Particle(look, path, life, on_end=partial(fallen.set_down, index), frozen=lying))
        cues.show.sound("fall", start)
        cues.show.cloud(start, DUST, 13, 1, 0.6, 0.4)
    if count < block.stands:
        cues.stage.form_up(unit, block._replace(stands=block.stands - count))
    else:
        cues.stage.dismiss(unit)
