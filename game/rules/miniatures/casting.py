"""Where the captain lays a spell's template."""

import math
from collections.abc import Iterator
from itertools import combinations

from game.board.blocks import block_of
from game.engine.dice import distribution
from game.engine.errors import objection
from game.engine.names import key
from game.engine.orders import Order
from game.engine.state import INCH, Pin, hostile
from game.engine.world import Entity, World
from game.rules.miniatures import appraisal, spells
from game.rules.miniatures.components import POINT, Stats, uses_left
from game.rules.miniatures.fields import Spell

MARKS = 5  # how many of the enemies in range are aimed at
FRIENDLY = 2.0  # how much more harm to a friend counts
LEAST = 0.2  # the share of a common victim's worth for which a use is spent


def _aims(world: World, piece: Entity, spell: Spell) -> Iterator[Pin]:
    """At the best of the enemies in range, and between those that stand close together."""
    own, size, foes = block_of(world, piece), spell.size * POINT, appraisal.opponents(world, piece)
    reach = spell.range * POINT if spell.template == "circle" else size
    near = [foe for foe, there in foes.items() if own.gap_to(there.centre) <= reach]
    marks = [foes[foe] for foe in sorted(near, key=lambda foe: -appraisal.worth(world, foe))[:MARKS]]
    yield from ((round(mark.centre[0]), round(mark.centre[1])) for mark in marks)
    for one, other in combinations(marks, 2):
        if math.dist(one.centre, other.centre) < size + 2 * INCH and spell.template != "line":
            yield round((one.centre[0] + other.centre[0]) / 2), round((one.centre[1] + other.centre[1]) / 2)


def _gain(world: World, piece: Entity, spell: Spell, point: Pin) -> float:
    gain = 0.0
    for victim, stands in spells.touched(world, piece, spell, point).items():
        hits: dict[int, float] = {0: float(spell.morale)}
        for passes, (chance, _) in distribution(spells.saves(world, victim, spell, len(stands))).items():
            count = spells.hits(spell, len(stands), passes)
            hits[count] = hits.get(count, 0) + chance * (not spell.morale)
        gain += appraisal.harm(world, victim, hits, spell.morale) * (1 if hostile(world, piece, victim) else -FRIENDLY)
    return gain


def best_cast(world: World, piece: Entity) -> tuple[float, Order | None]:
    """Nothing, if no template is worth one of its few uses."""
    known = [spell for spell in world.get(piece, Stats).spells if uses_left(world, piece, spell)]
    casts = [
        (_gain(world, piece, spell, at), key(spell.name), at) for spell in known for at in _aims(world, piece, spell)
    ]
    foes = appraisal.opponents(world, piece) if casts else {}
    least = LEAST * sum(appraisal.worth(world, foe) for foe in foes) / max(1, len(foes))
    for gain, name, point in sorted(casts, reverse=True):
        if gain > least and not objection(spells.check, world, order := Order("cast", piece, name, point=point)):
            return gain, order
    return 0.0, None
