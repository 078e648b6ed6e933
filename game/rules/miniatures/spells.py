"""Spells: where a template lies, which stands it touches, and what they suffer."""

import math
from collections import defaultdict

from game.board import rects, spaces
from game.board.blocks import CELL, block_of, blocks
from game.board.field import board
from game.board.rects import Point
from game.engine.agenda import Table
from game.engine.dice import Throw, d20s, distribution
from game.engine.errors import Refused
from game.engine.events import Acted, Modifier, Rolled
from game.engine.names import key
from game.engine.odds import Odds
from game.engine.orders import Order
from game.engine.state import INCH, Piece, Pin, host_of, name_of
from game.engine.world import Entity, World
from game.rules.miniatures import combat, morale
from game.rules.miniatures.components import POINT, Cast, Stats, uses_left
from game.rules.miniatures.fields import Spell

RULE, CIRCLE_CORNERS = "spell", 48


def spell_of(world: World, order: Order) -> Spell:
    for spell in world.get(order.piece or "", Stats).spells:
        if key(spell.name) == key(order.name or ""):
            return spell
    raise Refused(RULE, f'{name_of(world, order.piece or "")} has no spell "{order.name}"')


def check_known(world: World, order: Order) -> Spell:
    if not uses_left(world, order.piece or "", spell := spell_of(world, order)):
        raise Refused(RULE, f"{spell.name} has no uses left")
    return spell


def check(world: World, order: Order) -> None:
    spell, block, (x, y) = check_known(world, order), block_of(world, order.piece or ""), order.point or (-1, -1)
    if not (0 <= x <= board(world).width * CELL and 0 <= y <= board(world).height * CELL):
        raise Refused(RULE, "that is off the table")
    if spell.template == "circle" and block.gap_to((x, y)) > spell.range * POINT + rects.SKIN:
        raise Refused(RULE, f"that is beyond its range of {spell.range} points")
    if spell.template != "circle" and math.dist(block.centre, (x, y)) < 1:
        raise Refused(RULE, "point away from the caster")


def outline(world: World, piece: Entity, spell: Spell, point: Pin) -> list[Point]:
    """A cone or line starts where the way to the point leaves the caster's base, or that of his unit."""
    size, hull = spell.size * POINT, block_of(world, piece).hull
    if spell.template == "circle":
        turns = (math.tau * index / CIRCLE_CORNERS for index in range(CIRCLE_CORNERS))
        return [(point[0] + size * math.cos(turn), point[1] + size * math.sin(turn)) for turn in turns]
    length = math.dist(hull[:2], point)
    x, y = ((point[0] - hull.x) / length, (point[1] - hull.y) / length) if length else (hull.uy, -hull.ux)
    start = 1 / max(abs(x * hull.ux + y * hull.uy) / hull.across, abs(y * hull.ux - x * hull.uy) / hull.along)
    near, far = (0, size / 2) if spell.template == "cone" else (INCH / 2, INCH / 2)
    corners = (start, -near), (start + size, -far), (start + size, far), *[(start, near)] * bool(near)
    return [(hull.x + out * x - aside * y, hull.y + out * y + aside * x) for out, aside in corners]


def touched(world: World, piece: Entity, spell: Spell, point: Pin) -> dict[Entity, tuple[int, ...]]:
    """Friend and foe, in the order that they roll."""
    standing, size, found = blocks(world), spell.size * POINT, {}
    circle, own = spell.template == "circle", block_of(world, piece)
    polygon = [] if circle else outline(world, piece, spell, point)

    def touches(rect: rects.Rect) -> bool:
        return rect.distance_to(point) < size if circle else rects.meets(polygon, rect)

    for other in spaces.pieces(world).near(*((point, size) if circle else (own.centre, 1.2 * size + own.radius))):
        if (block := standing.get(other)) and (circle or other != host_of(world, piece)) and touches(block.hull):
            found[other] = tuple(number for number in range(block.stands) if touches(block.stand(number)))
    return {other: stands for other, stands in found.items() if stands}


def saves(world: World, victim: Entity, spell: Spell, stands: int) -> Throw:
    return d20s(stands, (spell.dc or 0) - world.get(victim, Stats).save)


def hits(spell: Spell, stands: int, passes: int) -> int:
    return spell.hits * (stands - passes) + spell.hits // 2 * passes


def _call(world: World, victim: Entity, spell: Spell, stands: int, boon: tuple[Modifier, ...] = ()) -> Rolled:
    bonus, dc = (Modifier("Save bonus", world.get(victim, Stats).save), *boon), Modifier("DC", spell.dc or 0)
    side, throw = world.get(victim, Piece).side, d20s(stands, dc.value - sum(part.value for part in bonus))
    return Rolled(side, victim, "saves", throw, (), bonus, (dc,), chance=throw.chance, rule=RULE)


def cast(table: Table, order: Order) -> None:
    world, piece, point = table.world, order.piece or "", order.point or (0, 0)
    spell = spell_of(world, order)
    world.put(piece, Cast((*(world.find(piece, Cast) or Cast(())).names, spell.name)))
    drawn = tuple((round(x), round(y)) for x, y in outline(world, piece, spell, point))
    style = f"{spell.template}:{'frightened' if spell.morale else 'lightning' if spell.template == 'line' else 'fire'}"
    table.emit(Acted(piece, f"casts {spell.name}", style, outline=drawn, rule=RULE))
    for victim, stands in touched(world, piece, spell, point).items():
        if spell.morale:
            table.then(morale.test, victim, spell.name)
            continue
        saved = table.roll(_call(world, victim, spell, len(stands), table.boon(victim))).successes
        combat.suffer(table, victim, hits(spell, len(stands), saved))


def odds(world: World, order: Order) -> Odds:
    """Each unit's own chances, since together they have too many outcomes to list."""
    spell, losses, rolls, results = spell_of(world, order), {}, list[Rolled](), {}
    for victim, stands in touched(world, order.piece or "", spell, order.point or (0, 0)).items():
        throw, chances = saves(world, victim, spell, len(stands)), defaultdict[int, float](float)
        for passes, (chance, _) in distribution(throw).items():
            chances[combat.toll(world, victim, hits(spell, len(stands), passes))[0] if spell.hits else 0] += chance
        if set(chances) != {0}:
            losses[victim] = dict(sorted(chances.items()))
            rolls.append(_call(world, victim, spell, len(stands)))
        if outcomes := morale.chances(world, victim, chances, forced=spell.morale):
            results[victim] = outcomes
    return Odds(True, losses, tuple(rolls[:1]), results, frozenset())
