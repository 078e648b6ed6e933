"""What blows and clashes are worth to the computer, in the units of `Rulebook.worth`."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from game.board.blocks import Based, Block, blocks
from game.engine.dice import Throw, d20s, distribution
from game.engine.standing import is_hunted
from game.engine.state import (
    Attached,
    Objective,
    Piece,
    Position,
    Stake,
    Strength,
    attached_to,
    host_of,
    is_hero,
    teams,
)
from game.engine.world import Entity, World, derived
from game.rules.fifth.creature import Creature
from game.rules.miniatures import combat, morale
from game.rules.miniatures.clash.state import FOLLOWERS
from game.rules.miniatures.components import MELEE, POINT, Hits, Nerve, Stats, is_frightened, is_routed, line_of
from game.rules.miniatures.fields import HouseRules

SHAKEN = dict(zip(morale.RESULTS, (0.4, 0.7), strict=True))  # the share of a unit that each result is as good as
FLEEING = 0.1  # what harm to the routed counts for
HERO, HUNTED = 3.0, 4.0  # how many times its cost each is worth
GATE = 1.5  # for each hit on one that bars the way
IN_REACH = 0.5  # the share of a band that gets at the enemy hero in a round


def each(world: World, piece: Entity) -> float:
    """Of a stand, or of a hero's hit point."""
    scale = HERO if is_hero(world, piece) else FLEEING if is_routed(world, piece) else 1.0
    return world.get(piece, Stake).each * scale * (HUNTED if is_hunted(world, piece) else 1)


def worth(world: World, piece: Entity) -> float:
    return each(world, piece) * world.get(piece, Strength).now


def harm(world: World, target: Entity, hits: Mapping[int, float], forced: bool = False) -> float:
    """Of hits with these chances: the stands that they slay, and the saves that they call for."""
    mean = sum(count * chance for count, chance in hits.items())
    if not world.has(target, Stats):
        return GATE * mean
    strength, hd = world.get(target, Strength), line_of(world, target).hd
    if is_hero(world, target):
        return each(world, target) * min(strength.now, mean * strength.full / hd)
    losses = defaultdict[int, float](float)
    for count, chance in hits.items():
        losses[combat.toll(world, target, count)[0]] += chance
    shaken = sum(SHAKEN[result] * chance for result, chance in morale.chances(world, target, losses, forced).items())
    shaken += SHAKEN[morale.RESULTS[1]] * losses.get(strength.now, 0)
    return each(world, target) * (min(strength.now, mean / hd) + shaken * (strength.now + strength.full) / 2)


@derived(Stats, Stake, Objective, Piece, HouseRules)
def _throws(world: World) -> dict[object, float]:
    return {}


def throw_worth(world: World, target: Entity, throw: Throw) -> float:
    known, asked = _throws(world), (target, throw, *[world.find(target, kind) for kind in (Strength, Nerve, Hits)])
    if (found := known.get(asked)) is None:
        found = known[asked] = harm(world, target, {hits: chance for hits, (chance, _) in distribution(throw).items()})
    return found


def guess(world: World, piece: Entity, target: Entity, dice: int, wedged: bool = False) -> float:
    """Of so many dice, without measuring anything."""
    ac = line_of(world, target).ac if world.has(target, Stats) else combat.armour(world, target)[0].value
    return throw_worth(
        world, target, d20s(dice, ac - line_of(world, piece).ab + 1, wedged, is_frightened(world, piece))
    )


def stride(world: World, piece: Entity) -> int:
    return line_of(world, piece).mv * POINT


@derived(Stats)
def _strides(world: World) -> dict[Entity, int]:
    return {piece: stride(world, piece) for piece in world.table(Stats)}


def shoots(world: World, piece: Entity) -> bool:
    return world.get(piece, Stats).range > 0


@derived(Based, Position, Strength, Attached, Nerve, Piece)
def _opposing(world: World) -> dict[Entity, dict[Entity, Block]]:
    team, routed = teams(world), {piece for piece in world.table(Nerve) if is_routed(world, piece)}
    standing = [entry for entry in blocks(world).items() if entry[0] not in routed]
    sides = {team[piece] for piece in blocks(world)}
    return {side: {piece: block for piece, block in standing if team[piece] != side} for side in sides}


def opponents(world: World, piece: Entity) -> dict[Entity, Block]:
    """The enemies on the table that are not routed."""
    return _opposing(world).get(teams(world)[piece], {})


def threats(world: World, piece: Entity, block: Block, beyond: float = 0) -> list[tuple[Block, float]]:
    """The enemies that would like to charge a block and are about near enough, each with the reach of its charge."""
    found, centre, radius, strides = [], block.centre, block.radius + beyond, _strides(world)
    for foe, there in opponents(world, piece).items():
        reach = strides[foe] + MELEE
        if math.dist(centre, there.centre) < radius + there.radius + reach:
            found += [(there, float(reach))] * (not shoots(world, foe) and not is_frightened(world, foe))
    return found


def is_exposed(block: Block, among: Iterable[tuple[Block, float]]) -> bool:
    return any(block.is_within(there, reach) for there, reach in among)


def heroes_with(world: World, piece: Entity) -> list[Entity]:
    return [piece] if is_hero(world, piece) else attached_to(world, piece)


@lru_cache(maxsize=512)
def damage(own: Creature, other: Creature, hampered: bool = False) -> float:
    """What one individual should deal in a round of a clash."""
    ways = (*own.multiattacks, *((weapon,) for weapon in own.attacks))
    return max(
        (
            sum(
                (min(19, max(1, 21 + w.bonus - other.ac)) / 20) ** (1 + hampered) * w.damage.average(other.defences)
                for w in way
            )
            for way in ways
        ),
        default=0.0,
    )


def clash_odds(world: World, ours: list[Entity], theirs: list[Entity], band: Entity | None = None) -> float:
    """About the chance that our heroes win, from how many rounds each side needs to bring the other's down."""

    def pace(heroes: list[Entity], followers: Entity, victims: list[Entity]) -> float:
        victim, *others = (world.get(each, Stats).creature for each in (victims[0], followers, *heroes))
        dealt = sum(damage(hero, victim) for hero in others[1:])
        dealt += 0 if is_hero(world, followers) else IN_REACH * FOLLOWERS * damage(others[0], victim)
        return (dealt + 0.1) / max(1, sum(world.get(victim, Strength).now for victim in victims))

    ratio = pace(ours, band or host_of(world, ours[0]), theirs) / pace(theirs, host_of(world, theirs[0]), ours)
    return ratio**3 / (1 + ratio**3)


def clash_worth(world: World, piece: Entity, target: Entity, band: Entity | None = None) -> float:
    """Of the clash that would follow if the two met: below zero if it is better shunned."""
    ours, theirs = heroes_with(world, piece), heroes_with(world, target)
    if not (ours and theirs):
        return 0.0
    odds = clash_odds(world, ours, theirs, band)
    stakes = [sum(worth(world, hero) for hero in heroes) for heroes in (ours, theirs)]
    return odds * stakes[1] - (1 - odds) * stakes[0]
