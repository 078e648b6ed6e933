"""The captain's melee: whom to charge and from which side, and bringing more stands to bear."""

import math
from collections.abc import Iterator
from itertools import chain, pairwise

from game.board.blocks import Block, bearing, block_of, blocks, swing
from game.engine.errors import objection
from game.engine.orders import Order
from game.engine.state import INCH, is_hero
from game.engine.world import Entity, World
from game.rules.miniatures import appraisal, combat, contact, handling, marching, movement, routes
from game.rules.miniatures.components import MELEE, Stats, is_routed, line_of, movement_left, spent
from game.rules.miniatures.ground import Surroundings, is_aloft
from game.rules.miniatures.routes import MARGIN, Track

OVERLAP = 2  # the stands beyond an enemy's corners that are still within an inch of it
WEDGING = 2.0  # what a wedge multiplies a blow by, with the friend's advantage counted in
THRIFT = 0.02  # the share of a blow that is given up to go an inch less
WIDEST = 7
TARGETS, PLACES = 3, 4  # how many of each are tried


def most_dice(world: World, piece: Entity, target: Entity, block: Block, face: int) -> int:
    """Squared up to a side of so many stands."""
    line = line_of(world, piece)
    if is_hero(world, piece):
        return -(-line.hd // 2)
    dice = min(block.stands, min(block.width, face + OVERLAP) * (1 + ("Reach" in line.specials)))
    return min(dice, contact.MOST_ON_A_HERO) if is_hero(world, target) else dice


def best_blow(world: World, piece: Entity, targets: list[Entity], melee: bool) -> tuple[float, Order | None]:
    """From where it stands."""
    blows = [(target, combat.blow(world, piece, target, melee)) for target in targets]
    ranked = [(appraisal.throw_worth(world, target, blow.throw), target) for target, blow in blows if blow.stands]
    for value, target in sorted(ranked, reverse=True):
        if not objection(combat.check_melee if melee else combat.check_shot, world, piece, target):
            return value, Order("attack" if melee else "shoot", piece, target=target)
    return 0.0, None


def _places(world: World, piece: Entity, target: Entity, least: int) -> list[Block]:
    """Against the target's sides with more than so many dice, the best first."""
    block, other, left = blocks(world)[piece], block_of(world, target), movement_left(world, piece)
    wedges = world.has(target, Stats) and not is_hero(world, piece)
    friends = [each for each in contact.engaged(world, target) if each != piece] if wedges else []
    sides = [bearing(other.centre, blocks(world)[each].centre) for each in friends if not is_hero(world, each)]
    found = []
    for toward, gap in (None, MARGIN), (block.centre, MARGIN), (block.centre, MELEE - MARGIN):
        for quarter, goal in enumerate(handling.squared_up(block, other, gap, toward)):
            turn = math.radians(abs(swing(block.heading, goal.heading))) * (block.radius - 0.7 * INCH)
            if (far := math.dist(goal.centre, block.centre) + turn) > left:
                continue
            face = other.ranks if quarter % 2 else other.width
            dice = most_dice(world, piece, target, block, face - (toward is not None) - (gap > MARGIN))
            way = bearing(other.centre, goal.centre)
            wedged = any(abs(swing(way, side)) > contact.WEDGE for side in sides)
            if dice > least:
                found.append(((dice + 0.3 * (toward is None)) * WEDGING**wedged * (1 - THRIFT * far / INCH), goal))
    return [goal for _, goal in sorted(found, reverse=True)]


def wheel(around: Surroundings, block: Block, goal: Block) -> Iterator[Track]:
    """A turn made just within melee range of where it is going, so that a unit in melee does not leave it."""
    back = block.centred(goal.hull.point(0, MELEE - 3 * MARGIN))
    if block.heading != goal.heading and not around.stop(block, back.x - block.x, back.y - block.y)[1]:
        turned = back.turned(goal.heading)
        if not (around.turn_stop(back, goal.heading) or around.stop(turned, goal.x - turned.x, goal.y - turned.y)[1]):
            yield tuple(dict.fromkeys((block, back, turned, goal)))


def _tracks(world: World, piece: Entity, target: Entity, around: Surroundings, least: int) -> Iterator[Track]:
    block, left, tried = blocks(world)[piece], movement_left(world, piece), 0
    for goal in _places(world, piece, target, least):
        if goal != block and not around.overlap(goal):
            ways = chain(wheel(around, block, goal), routes.ways(around, block, goal, left, 6))
            yield from (way for way in ways if routes.cost(around, way) <= left)
            if (tried := tried + 1) == PLACES:
                break
    other = block_of(world, target)
    yield from (routes.afford(around, track, left) for track in handling.head_on(around, block, other))


def close_with(world: World, piece: Entity, target: Entity, around: Surroundings, least: int = 0) -> Order | None:
    """The first move to where more than so many stands strike a target, if that draws no free attack.

    Once under way it turns on the spot only for want of anything else, lest it swing between two plans.
    """
    under_way, turning = spent(world, piece).moved > 0, list[Track]()
    for track in _tracks(world, piece, target, around, least):
        if len(contact.strikers(world, piece, target, track[-1])) > least:
            stops = [block for block, after in pairwise(track) if block.heading == after.heading]
            legs = pairwise(dict.fromkeys((track[0], *stops, track[-1])))
            if any(movement.left_behind(world, piece, leg) for leg in legs):
                continue
            if not (under_way and len(track) > 2 and track[0].heading != track[1].heading):
                return marching.first_order(world, piece, track)
            turning.append(track)
    return marching.first_order(world, piece, turning[0]) if turning else None


def charge(world: World, piece: Entity, targets: list[Entity], around: Surroundings) -> Order | None:
    """At the target that is worth most, with any clash that it would bring."""
    block, ranked = blocks(world)[piece], []
    for target in targets:
        other = block_of(world, target)
        held = world.has(target, Stats) and any(each != piece for each in contact.engaged(world, target))
        value = appraisal.guess(world, piece, target, most_dice(world, piece, target, block, other.width))
        value = value * (1.3 if held else 1) + appraisal.clash_worth(world, piece, target)
        ranked.append((value * (1 - THRIFT * math.dist(block.centre, other.centre) / INCH), target))
    best = (target for value, target in sorted(ranked, reverse=True)[:TARGETS] if value >= 0)
    return next(filter(None, (close_with(world, piece, target, around) for target in best)), None)


def can_reform(world: World, piece: Entity) -> bool:
    return not is_hero(world, piece) and 2 * movement_left(world, piece) >= appraisal.stride(world, piece) - 1


def fighting_files(world: World, piece: Entity) -> int:
    """As wide as can strike a common block."""
    stands = blocks(world)[piece].stands
    return min(WIDEST - 1, -(-stands // 2) if "Reach" in line_of(world, piece).specials else stands)


def improve(world: World, piece: Entity, target: Entity) -> Order | None:
    """For a unit in melee: more files, or a better place, if that brings more stands to bear."""
    block, other, now = blocks(world)[piece], block_of(world, target), len(contact.strikers(world, piece, target))
    face = max(other.width, other.ranks)
    if is_hero(world, piece) or is_routed(world, target) or movement_left(world, piece) < marching.LEAST_STEP:
        return None
    askew = now < most_dice(world, piece, target, block, face) and not is_aloft(world, piece)
    if askew and (order := close_with(world, piece, target, movement.surroundings(world, piece), now)):
        return order
    if not can_reform(world, piece) or now >= most_dice(world, piece, target, block._replace(files=block.stands), face):
        return None
    wider = [Block(*block.at, block.heading, files, block.stands) for files in range(block.width + 1, face + 4)]
    gains = [
        (len(contact.strikers(world, piece, target, each)), -each.files) for each in wider if each.width == each.files
    ]
    better = (Order("files", piece, number=-files) for dice, files in sorted(gains, reverse=True) if dice > now)
    return next((order for order in better if not objection(movement.check, world, order)), None)
