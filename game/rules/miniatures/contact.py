"""Who is near whom: melee range, the stands that can strike, and wedging."""

import math
from functools import lru_cache
from itertools import combinations

from game.board import rects, spaces
from game.board.blocks import Based, Block, block_of, blocks
from game.board.field import Feature, Map
from game.engine.state import Attached, Piece, Position, Side, Strength, host_of, hostile, is_hero, teams
from game.engine.world import Entity, World, derived
from game.rules.miniatures.components import MELEE, is_routed, line_of

WEDGE = 120  # degrees
MOST_ON_A_HERO = 3


@derived(Based, Position, Strength, Attached, Piece, Side, Map, Feature)
def measured(world: World) -> dict[object, object]:
    """A place to keep whatever depends only on where everything stands."""
    return {}


def near(world: World, block: Block, reach: float) -> list[Entity]:
    """The units and lone heroes within reach of a block."""
    standing = blocks(world)
    found = spaces.pieces(world).near(block.centre, block.radius + reach + 1)
    return [other for other in found if other in standing and block.is_within(standing[other], reach)]


def engaged(world: World, piece: Entity, block: Block | None = None) -> list[Entity]:
    """The enemies in melee range of a piece, as it stands or if it stood so."""
    block, team, known = block or block_of(world, piece), teams(world), measured(world)
    if (found := known.get(asked := (team[piece], block))) is None:
        standing, about = blocks(world), spaces.pieces(world).near(block.centre, block.radius + MELEE + 1)
        enemies = (other for other in about if other in standing and team[other] != team[piece])
        found = known[asked] = [enemy for enemy in enemies if block.is_within(standing[enemy], MELEE)]
    assert isinstance(found, list)
    return found.copy()


def nearest_enemy(world: World, piece: Entity, block: Block) -> float:
    """How far a block is from the nearest enemy base."""
    enemies = (other for each, other in blocks(world).items() if hostile(world, piece, each))
    least = math.inf
    for bound, other in sorted((math.dist(block.centre, other.centre) - other.radius, other) for other in enemies):
        if bound - block.radius > least:
            break
        least = min(least, block.gap(other))
    return least


@lru_cache(maxsize=1024)
def front_in_reach(block: Block, target: Block) -> tuple[int, ...]:
    reach, parts = MELEE + rects.SKIN, target.rects
    front = enumerate(map(block.stand, range(block.width)))
    return tuple([number for number, stand in front if any(rects.is_within(stand, part, reach) for part in parts)])


def strikers(world: World, piece: Entity, target: Entity, block: Block | None = None) -> tuple[int, ...]:
    """The stands that would make a melee attack. A hero is one stand, and strikes from anywhere in his unit."""
    block, other = block or block_of(world, piece), block_of(world, target)
    if not block.is_within(other, MELEE):
        return ()
    if is_hero(world, piece):
        return (0,)
    front = front_in_reach(block, other)
    behind = [number + block.files for number in front if number + block.files < block.stands]
    return at_most(world, target, (*front, *behind) if "Reach" in line_of(world, piece).specials else front)


def at_most(world: World, target: Entity, stands: tuple[int, ...]) -> tuple[int, ...]:
    return stands[:MOST_ON_A_HERO] if is_hero(world, target) else stands


def is_wedged(world: World, piece: Entity) -> bool:
    if world.get(piece, Piece).kind == "structure":
        return False
    standing = blocks(world)
    x, y = standing[host_of(world, piece)].centre
    units = (enemy for enemy in engaged(world, piece) if not (is_hero(world, enemy) or is_routed(world, enemy)))
    ways = [math.degrees(math.atan2(at[1] - y, at[0] - x)) for at in (standing[unit].centre for unit in units)]
    return any(abs((a - b + 180) % 360 - 180) >= WEDGE - 1e-6 for a, b in combinations(ways, 2))
