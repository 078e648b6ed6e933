"""Quick estimates for a commander: what one piece could do to another from a place, without planning each square."""

from functools import lru_cache
from typing import NamedTuple

from game.board.field import Spread, footprint
from game.engine.standing import is_hunted
from game.engine.state import Aloft, Objective, Piece, Place, Position, Stake, Strength, attached_to
from game.engine.world import Entity, World, derived
from game.rules.fifth.creature import Creature
from game.rules.fifth.damage import UNDEFENDED, Defences
from game.rules.mass import areas, attacks, bodies, movement
from game.rules.mass.bodies import Box
from game.rules.mass.components import Stats, Used, altitude, house, stats

GATE_WORTH = 600.0
Stand = tuple[tuple[Place, ...], int]  # a piece's squares, and their height


class Arms(NamedTuple):
    """The damage that one creature should deal in a turn."""

    melee: float
    shot: float
    long: float  # with disadvantage
    normal_range: int
    long_range: int


@lru_cache(maxsize=4096)
def arms(own: Creature, ac: int, against: Defences, miss_share: float) -> Arms:
    def dealt(routine: attacks.Routine, ranged: bool, hampered: bool = False) -> float:
        total = 0.0
        for weapon in (weapon for weapon in routine if (weapon.range if ranged else weapon.reach)):
            hits = max(0.05, min(0.95, (21 + weapon.bonus - ac) / 20)) ** (1 + hampered)
            total += hits * weapon.damage.maximum(against) + (1 - hits) * miss_share * weapon.damage.average(against)
        return total

    ways = attacks.routines(own) or [()]
    bow = max(ways, key=lambda way: (max((each.range[1] for each in way if each.range), default=0), dealt(way, True)))
    near, far = max((each.range for each in bow if each.range), default=(0, 0))
    melee = max(max(dealt(way, False), dealt(way, True, True)) for way in ways)
    return Arms(
        melee,
        dealt(bow, True),
        dealt(bow, True, True),
        near and attacks.squares_of(near),
        far and attacks.squares_of(far),
    )


class Force(NamedTuple):
    """A piece, with the numbers that estimates need."""

    piece: Entity
    creature: Creature | None
    squares: tuple[Place, ...]
    box: Box
    height: int
    crowd: float  # in each square
    hp: int  # of one creature; for a unique, what he has left
    alone: bool
    worth: float
    steps: int
    breath: tuple[float, int, int]  # the damage, reach and squares of its best area that is ready
    span: int  # the furthest that it strikes, in squares

    @property
    def stand(self) -> Stand:
        return self.squares, self.height

    @property
    def flies(self) -> bool:
        """Whether it goes by air: it is aloft, or faster so."""
        return bool(self.creature and self.creature.fly and (self.height or self.creature.fly > self.creature.speed))


def stride(own: Creature) -> int:
    return movement.rate(max(own.speed, own.fly))


@derived(Stats)
def strides(world: World) -> dict[Entity, int]:
    return {piece: stride(own.creature) for piece, own in world.table(Stats).items()}


@derived(Stats, Stake, Objective, Piece)
def _surveys(world: World) -> dict[Entity, tuple[object, Force]]:
    """The latest of each piece, with all else that it was worked out from."""
    return {}


def force(world: World, piece: Entity) -> Force:
    known, used = _surveys(world), world.table(Used)
    state = (
        [world.table(kind).get(piece) for kind in (Position, Spread, Aloft, Strength, Used)],
        [(hero, used.get(hero)) for hero in attached_to(world, piece)],
    )
    if piece not in known or known[piece][0] != state:
        known[piece] = state, _survey(world, piece)
    return known[piece][1]


def worth_each(world: World, piece: Entity) -> float:
    """Of one point of strength."""
    stake = world.find(piece, Stake)
    return (stake.each if stake else GATE_WORTH / world.get(piece, Strength).full) * (1 + 9 * is_hunted(world, piece))


def _survey(world: World, piece: Entity) -> Force:
    squares, now, alone = (
        footprint(world, piece),
        world.get(piece, Strength).now,
        world.get(piece, Piece).kind != "unit",
    )
    own = stats(world, piece) if world.has(piece, Stats) else None
    ready = [
        (float(area.damage.average()), areas.limit_of(area), max(1, area.size // 30))
        for each in (piece, *attached_to(world, piece))
        if own
        for area in stats(world, each).areas
        if area.damage and area.shape != "target" and (area.recharge or areas.uses_left(world, each, area) != 0)
    ]
    breath = max(ready, default=(0.0, 0, 0))
    steps = stride(own) if own else 0
    hp, crowd = now if alone or not own else own.hp, 1 if alone else now / len(squares)
    return Force(
        piece,
        own,
        squares,
        bodies.box_of(squares),
        altitude(world, piece),
        crowd,
        hp,
        alone,
        worth_each(world, piece) * now,
        steps,
        breath,
        max(1, breath[1], attacks.span(own) if own else 0),
    )


def arms_of(world: World, attacker: Force, target: Force, cover: int = 0) -> Arms:
    assert attacker.creature is not None
    ac, against = (
        (target.creature.ac, target.creature.defences) if target.creature else (house(world).gate_ac, UNDEFENDED)
    )
    return arms(
        attacker.creature,
        ac + cover,
        against,
        {"average": 1.0, "half-average": 0.5, "none": 0.0}[house(world).miss_damage],
    )


def share_lost(world: World, attacker: Force, target: Force, damage: float, striking: float, struck: float) -> float:
    """The share of the target that so many squares would take from so many of its own, at this damage each."""
    if target.alone:
        return min(
            1.0, min(attacker.crowd * striking, attacks.bearing(world, target.piece)) * damage / max(1, target.hp)
        )
    slain = min(attacker.crowd * striking * damage / target.hp, target.crowd * min(struck, striking))
    return min(1.0, slain / (target.crowd * len(target.squares)))
