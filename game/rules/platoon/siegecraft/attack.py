"""The attacker: finds the way in for each unit, brings them up together, and pours through."""

from collections import Counter
from collections.abc import Collection
from functools import reduce
from operator import or_

from game.board.field import Feature, Footprint, Map, board, feature_id, garrisons, structures_at
from game.engine.orders import Order
from game.engine.state import Piece, Place, Position, Spot, fielded, foes, is_hero, place_of, spot_of, story_of, teams
from game.engine.world import GAME, Entity, World, derived
from game.rules.platoon import command
from game.rules.platoon.components import Commands, Hero
from game.rules.platoon.condition import flies, stats
from game.rules.platoon.movement import rates
from game.rules.platoon.siege import assault, kits, towers
from game.rules.platoon.siege.forts import INSIDE, works
from game.rules.platoon.siege.parts import Assault, Engine, Fabric, Fort, Gear
from game.rules.platoon.siege.passage import LOWEST_BRIDGE
from game.rules.platoon.siegecraft import routes
from game.rules.platoon.siegecraft.routes import Means
from game.rules.platoon.siegecraft.weighing import FAR, Duty

HASTE, COVERING_RANGE = 0.15, 6
LAST_ROUNDS = 10  # with no more than these left, nobody waits for anybody


@derived(Map, Footprint, Fabric)
def prize(world: World) -> frozenset[Spot]:
    """The courtyard, or without one the stories that count."""
    built = works(world)
    yard = frozenset(
        (place, 0) for place in board(world) if board(world).letter(place) == INSIDE and place not in built
    )
    stories = ((place, story) for place, here in built.items() for story in range(1, here.top + 1))
    return yard or frozenset(spot for spot in stories if assault.counts(world, spot))


def is_within(world: World, spot: Spot) -> bool:
    """In the fortress, or in a gap in its walls."""
    field, (place, story) = board(world), spot
    if story:
        return not works(world)[place].design.crew
    gap = place in structures_at(world) or world.has(feature_id(place), Feature)
    return any(field.letter(at) == INSIDE for at in (place, *(field.neighbours[place] if gap else ())))


def _is_front(world: World, spot: Spot) -> bool:
    """Whether it is in the walls, or in a gap in them."""
    return is_within(world, spot) and board(world).letter(spot[0]) != INSIDE


def _units(world: World, of: Entity) -> list[Entity]:
    return [unit for unit in fielded(world, world.get(of, Piece).side) if not is_hero(world, unit)]


def _gap(world: World, piece: Entity) -> int:
    """Hexes to the foot of the enemy's nearest structure."""
    here, field, team = place_of(world, piece), board(world), teams(world)[piece]
    return min((field.distance(here, at) - 1 for at, each in works(world).items() if each.team != team), default=0)


def next_roll(world: World, tower: Entity) -> Spot | None:
    """Where a tower should go next. None once it has arrived, or if it never will."""
    far, here, design = routes.for_tower(world, tower), (place_of(world, tower), 0), world.get(tower, Fort).design
    side = world.get(tower, Piece).side
    able = any(world.get(hero, Hero).ld >= design.ap for hero in fielded(world, side) if world.has(hero, Commands))
    foot = sum(stats(world, unit).on_foot for unit in _units(world, tower))
    sound = works(world)[here[0]].top >= LOWEST_BRIDGE and far.get(here, FAR) <= routes.rounds_left(world) - 4
    if not (able and sound and foot >= design.crew and far.get(here)):
        return None
    ahead = [(near, 0) for near in board(world).neighbours[here[0]] if far.get((near, 0), FAR) < far[here]]
    return min(ahead, key=lambda spot: len(_guards(world, spot)))


def _guards(world: World, spot: Spot) -> list[Entity]:
    return [
        each
        for at in board(world).within(spot[0], 2)
        for each in garrisons(world).get(at, ())
        if not works(world)[at].design.crew
    ]


def roll(world: World, side: Entity, ready: Collection[Entity]) -> Order | None:
    """A tower is rolled by whoever commands most of its crew, if he has the AP for it."""
    for tower in towers.towers(world, side):
        if tower in ready and next_roll(world, tower):
            chiefs = Counter(command.commander_of(world, unit) for unit in towers.crew(world, tower))
            chief, far = chiefs.most_common(1)[0][0], routes.for_tower(world, tower)
            if (
                chief == command.phase(world).leader
                or not world.has(chief, Position)
                or world.get(chief, Hero).ld < world.get(tower, Fort).design.ap
            ):
                here = far[place_of(world, tower), 0]
                onward = [order for order in towers.rolls(world, tower) if far.get((order.places[0], 0), FAR) < here]
                if onward:
                    return min(onward, key=lambda order: len(_guards(world, (order.places[0], 0))))
    return None


def _tower_duty(world: World, piece: Entity) -> Duty | None:
    """A rolling tower's crew stay by it, and the nearest spare foot make up their number."""
    field, here = board(world), spot_of(world, piece)
    for tower in towers.towers(world, piece) if stats(world, piece).on_foot else ():
        if (ahead := next_roll(world, tower)) is None:
            continue
        place, far, wanted = place_of(world, tower), routes.for_tower(world, tower), world.get(tower, Fort).design.crew
        hands = towers.hands(world, tower)
        spare = [
            unit
            for unit in _units(world, piece)
            if stats(world, unit).on_foot and unit not in hands and not world.has(unit, Gear)
        ]
        spare.sort(key=lambda unit: field.distance(place, place_of(world, unit)))
        if piece not in [*sorted(hands, key=lambda unit: world.has(unit, Gear)), *spare][:wanted] and here[0] != place:
            continue
        if piece in hands and (here != ahead or far[ahead]):
            return Duty({}, 0, lambda spot: -9.0 * (spot != here), waits=len(hands) >= wanted)
        posts = frozenset((near, 0) for near in field.neighbours[place] if far.get((near, 0), FAR) >= far[place, 0])
        return Duty(routes.distances(world, piece, posts), 1.0)
    return None


def _thronged(world: World, piece: Entity) -> frozenset[Place]:
    """The gaps that have enough others making for them, so that ladders and rams do better elsewhere."""
    field, built = board(world), works(world)
    gaps = [at for at, here in built.items() if here.gapes] + [each.at for each in world.table(Feature).values()]
    others = [unit for unit in _units(world, piece) if unit != piece and not world.has(unit, Engine)]

    def rivals(gap: Place) -> int:
        own = field.distance(gap, place_of(world, piece))
        return sum(
            field.distance(gap, place_of(world, unit)) <= (own - 1 if world.has(unit, Gear) else 12)
            for unit in others
            if not story_of(world, unit)
        )

    return frozenset(gap for gap in gaps if rivals(gap) >= 2 and field.distance(gap, place_of(world, piece)) > 1)


def _is_early(world: World, piece: Entity) -> bool:
    """Whether it would be at the walls well before the ram and the tower."""
    if routes.rounds_left(world) <= LAST_ROUNDS or (gap := _gap(world, piece)) < 7:
        return False
    slow = [unit for unit in _units(world, piece) if routes.batterer(world, unit).name]
    waits = [_gap(world, unit) / max(1, rates(world, unit)[1]) for unit in slow]
    waits += [
        routes.for_tower(world, tower)[place_of(world, tower), 0]
        for tower in towers.towers(world, piece)
        if next_roll(world, tower)
    ]
    return gap / max(1, rates(world, piece)[1]) + 1.5 < min(
        max(waits, default=0), routes.rounds_left(world) - LAST_ROUNDS
    )


def _leads(world: World, of: Entity) -> bool:
    held = world.find(GAME, Assault)
    return held is not None and len(assault.inside(world, teams(world)[of])) > len(assault.inside(world, held.defender))


def duty(world: World, piece: Entity) -> Duty:
    if world.has(piece, Engine):
        return Duty({}, 0, lambda spot: -0.05 * (spot[0] != place_of(world, piece)))
    if crewing := _tower_duty(world, piece):
        return crewing
    here, own, field = spot_of(world, piece), stats(world, piece), board(world)
    enemies = frozenset(spot_of(world, foe) for foe in foes(world, piece) if not is_hero(world, foe))
    means = routes.means_of(world, piece)
    if is_within(world, here) or flies(world, piece) or not prize(world):
        return _duty_within(world, piece, enemies, means)
    means = means._replace(manned=frozenset(spot for spot in enemies if _is_front(world, spot)))
    if means.reach or routes.batterer(world, piece).name:
        means = means._replace(thronged=_thronged(world, piece))
    far, open_far = routes.distances(world, piece, prize(world), means), routes.distances(world, piece, prize(world))
    forces, has_way = bool(means.reach or means.weak), here in open_far
    if here not in far:  # it follows those who will make a way
        others = reduce(or_, (routes.means_of(world, unit) for unit in _units(world, piece)), Means())
        far = routes.distances(world, piece, prize(world), Means(weak=others.weak) if others.weak else others)
        far = far if here in far else routes.distances(world, piece, enemies, Means(reach=6))
    pressed = routes.rounds_left(world) <= LAST_ROUNDS or any(
        is_within(world, spot_of(world, unit)) for unit in _units(world, piece)
    )
    if own.range >= COVERING_RANGE and not forces and not (has_way and pressed):
        marks = sorted(enemies, key=lambda spot: far.get(spot, FAR) + field.distance(here[0], spot[0]))[:3]
        return Duty(
            {},
            0,
            lambda spot: (
                -0.04 * max(0, min((field.distance(spot[0], at) for at, _ in marks), default=0) - own.range + 1)
                - 0.3 * _blocks(world, spot)
            ),
        )
    if not has_way and _is_early(world, piece) and not routes.batterer(world, piece).name:
        return Duty({}, 0, lambda spot: -1.0 * (spot != here))
    idle = not (forces or has_way)
    gear = world.find(piece, Gear)
    hooks = "hook" in kits.carried(world, piece)

    def liking(spot: Spot) -> float:
        in_the_way = 1.0 * (idle and not hooks and _blocks(world, spot))
        return (
            0.6 * bool(gear and gear.raised and (spot == here or spot[1]))
            - in_the_way
            + 0.5 * assault.counts(world, spot)
        )

    heavy = gear is not None and any(kit.heavy for kit in gear.kits)
    needless = (
        heavy
        and has_way
        and not means.thronged
        and open_far[here] > 8
        and means.manned.isdisjoint(open_far.way(here))
        and open_far[here] <= far[here] + 2
    )
    return Duty(far, HASTE, liking, drops=needless and "hoist" not in kits.carried(world, piece))


def _blocks(world: World, spot: Spot) -> bool:
    """Whether it is at the foot of a structure, or on the way there, where ladders and rams must go."""
    built = works(world)
    return any(at in built for at in board(world).within(spot[0], 2)) and not spot[1]


def _duty_within(world: World, piece: Entity, enemies: frozenset[Spot], means: Means) -> Duty:
    """It goes for those of the garrison who count, and once it has the numbers, stays where it counts itself."""
    here, leads, built = spot_of(world, piece), _leads(world, piece), works(world)
    counted = frozenset(spot for spot in enemies if assault.counts(world, spot))
    fields = (routes.distances(world, piece, goals, means) for goals in (counted, prize(world), enemies) if goals)
    far = next((each for each in fields if here in each), routes.Far())

    def liking(spot: Spot) -> float:
        there = built.get(spot[0])
        doorway = there is not None and spot[1] == 1 and there.gapes
        outside = not (is_within(world, spot) or flies(world, piece))
        return (
            (1.5 if leads else 0.3) * assault.counts(world, spot)
            - 0.5 * doorway
            - 1.5 * (outside and bool(prize(world)))
        )

    return Duty(far, 0.1, liking)


def urgency(world: World, unit: Entity) -> float:
    """Those inside first, then engines and rams, then the foremost."""
    gear = world.find(unit, Gear)
    if is_within(world, spot_of(world, unit)) or (gear and gear.raised) or story_of(world, unit):
        return -10 - story_of(world, unit)
    return -5 if world.has(unit, Engine) or routes.batterer(world, unit).name else _gap(world, unit)
