"""The defender: mans the stretch that is threatened, brings up reserves, and falls back when it must."""

from collections import Counter

from game.board.field import board, occupants
from game.engine.state import (
    Edge,
    Piece,
    Side,
    Spot,
    fielded,
    foes,
    hostile,
    is_hero,
    place_of,
    round_of,
    spot_of,
    teams,
)
from game.engine.world import Entity, World
from game.rules.core import deployment
from game.rules.core.pieces import obstacle
from game.rules.platoon.condition import at_half, flies, stats
from game.rules.platoon.ground import barrier
from game.rules.platoon.presence import worked_out
from game.rules.platoon.retreat import from_home
from game.rules.platoon.siege import assault, fabric, forts, kits, towers
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Engine, Gear
from game.rules.platoon.siegecraft import attack, routes
from game.rules.platoon.siegecraft.weighing import FAR, Duty

CLIMBERS_NEAR = 2  # in hexes


def alarms(world: World, of: Entity) -> dict[Spot, float]:
    """Where the enemy will come in, each with how hard and how soon."""
    known, asked = worked_out(world), ("alarms", teams(world)[of])
    if asked not in known:
        known[asked] = _alarms(world, of)
    found = known[asked]
    assert isinstance(found, dict)
    return found


def _alarms(world: World, of: Entity) -> dict[Spot, float]:
    found, built, field = dict[Spot, float](), works(world), board(world)

    def note(spot: Spot | None, source: Spot, weight: float) -> None:
        if spot:
            found[spot] = found.get(spot, 0) + weight * 4 / (3 + field.distance(spot[0], source[0]))

    for foe in (
        foe for foe in foes(world, of) if not (is_hero(world, foe) or world.has(foe, Engine) or flies(world, foe))
    ):
        here, gear = spot_of(world, foe), world.find(foe, Gear)
        if gear and gear.raised:
            note(gear.raised, here, 1.5)
        elif not attack.is_within(world, here):
            way = routes.distances(world, foe, attack.prize(world), routes.means_of(world, foe)).way(here)
            note(next((spot for spot in way if attack.is_within(world, spot)), None), here, 1.0)
    for place, there in built.items():
        if there.design.crew and hostile(world, of, there.entity):
            foot = [*routes.for_tower(world, there.entity).way((place, 0))][-1]
            walls = [near for near in field.neighbours[foot[0]] if near in built and not built[near].design.crew]
            note(
                towers.bridge(world, there.entity) or (walls and (walls[0], min(4, built[walls[0]].top))) or None,
                (place, 0),
                2.0,
            )
    return found


def _refuges(world: World, piece: Entity) -> frozenset[Spot]:
    """The counted stories of its strongest building."""
    own = {
        at: here
        for at, here in works(world).items()
        if here.design.portal == "door" and not hostile(world, piece, here.entity)
    }
    best = max((here.design.shp * here.design.hexes for here in own.values()), default=0)
    return frozenset(
        (at, story)
        for at, here in own.items()
        for story in (1, 2)
        if here.design.shp * here.design.hexes == best and not forts.why_no_room(world, piece, at, story)
    )


def _is_doomed(world: World, spot: Spot) -> bool:
    block = fabric.block_at(world, works(world)[spot[0]].entity, spot[0]) if spot[1] else None
    return block is not None and any(story <= spot[1] and when <= round_of(world) + 2 for story, when in block.falls)


def _bars_climbers(world: World, piece: Entity) -> bool:
    """Whether it holds an upper story against ladders: a breach that it alone guards, or a top that they are near."""
    place, story = here = spot_of(world, piece)
    if story < 2 or not works(world)[place].is_open_at(story):
        return False
    alone = all(each == piece or is_hero(world, each) for each in occupants(world, here))
    near = FAR if alone and story in works(world)[place].breached else CLIMBERS_NEAR
    return any(
        board(world).distance(place, place_of(world, foe)) <= near
        and not attack.is_within(world, spot_of(world, foe))
        and routes.means_of(world, foe).reach >= story
        for foe in foes(world, piece)
        if world.has(foe, Gear)
    )


def duty(world: World, piece: Entity) -> Duty:
    here, own, built, field = spot_of(world, piece), stats(world, piece), works(world), board(world)
    enemies = [spot_of(world, foe) for foe in foes(world, piece) if not is_hero(world, foe)]
    intruders = frozenset(spot for spot in enemies if attack.is_within(world, spot))
    garrison = len(assault.inside(world, teams(world)[piece]))
    slipping = sum(assault.counts(world, spot) for spot in intruders) >= garrison - 1 and bool(intruders)
    needs, shoots = alarms(world, piece), own.range >= attack.COVERING_RANGE
    barring = not slipping and _bars_climbers(world, piece)

    def liking(spot: Spot) -> float:
        lookout = bool(spot[1]) and spot[1] == built[spot[0]].top
        return (
            (1.2 if slipping else 0.0) * assault.counts(world, spot)
            + min(1.0, needs.get(spot, 0)) * (0.4 if shoots else 0.9)
            + 0.08 * (shoots and lookout)
            + 0.35 * (bool(spot[1]) and built[spot[0]].shelters(spot[1]))
            + 0.1 * (spot == here)
            - 1.2 * (barring and spot[1] < here[1])
            - 2.5 * _is_doomed(world, spot)
            - 12.0 * (not attack.is_within(world, spot) and not flies(world, piece))
        )

    if world.has(piece, Engine):
        return Duty({}, 0, liking)
    overrun = len(intruders) > garrison and shoots
    if (overrun or (at_half(world, piece) and garrison > 2)) and (refuges := _refuges(world, piece)):
        return Duty(
            routes.distances(world, piece, refuges),
            0.12,
            lambda spot: liking(spot) - 0.5 * min(1.0, needs.get(spot, 0)),
        )
    if slipping and not assault.counts(world, here):
        stories = ((at, story) for at, there in built.items() for story in range(1, min(2, there.top) + 1))
        if free := frozenset(
            spot for spot in stories if assault.counts(world, spot) and not forts.why_no_room(world, piece, *spot)
        ):
            return Duty(routes.distances(world, piece, free), 0.3, liking)
    if needs.get(here, 0) > 0.6 or (
        {"cauldron", "ram-catcher"} & set(kits.carried(world, piece)) and needs.get((here[0], 1), 0) > 0.2
    ):
        return Duty({}, 0, lambda spot: liking(spot) + 0.3 * (spot == here))
    if intruders and not shoots and here in (far := routes.distances(world, piece, intruders)) and far[here] <= 14:
        return Duty(far, 0.12, liking)

    def call(spot: Spot) -> float:
        guards = [each for each in occupants(world, spot) if each != piece and not is_hero(world, each)]
        return needs[spot] / (1 + 4 * len(guards)) / (4 + field.distance(here[0], spot[0]))

    if not (post := max(needs, key=call, default=None)):
        return Duty(
            routes.distances(world, piece, attack.prize(world)), 0.1 * (not attack.is_within(world, here)), liking
        )
    goal = (post[0], built[post[0]].top) if shoots and post[0] in built else post
    far = routes.distances(world, piece, frozenset([goal]))
    return Duty(far if far.get(here, FAR) < FAR else {}, 0.015 if shoots else 0.08, liking)


def urgency(world: World, unit: Entity) -> float:
    """Those nearest the enemy first."""
    field, here = board(world), place_of(world, unit)
    gap = min((field.distance(here, place_of(world, foe)) for foe in foes(world, unit)), default=0)
    return gap - 20 * _is_doomed(world, spot_of(world, unit)) - 0.5 * stats(world, unit).range * (gap > 1)


def first_post(world: World, piece: Entity) -> Spot | None:
    """Where it deploys: on a top story or in a breach that faces the enemy, spread out; or else in the courtyard."""
    field, side = board(world), world.get(piece, Piece).side
    edge: Edge = next((each.edge for other, each in world.each(Side) if hostile(world, side, other)), "south")
    zone, own = deployment.zone(world, side), stats(world, piece)
    taken = Counter(place_of(world, unit) for unit in fielded(world, side) if not is_hero(world, unit))
    centre = field.edge(edge)[len(field.edge(edge)) // 2]
    spots = [
        (at, story)
        for at in zone
        if (here := works(world).get(at)) and not hostile(world, piece, here.entity)
        for story in range(1, here.top + 1)
        if not forts.why_no_room(world, piece, at, story)
    ]
    spots += [(at, 0) for at in zone if field.letter(at) == forts.INSIDE and not obstacle(world, barrier, piece, at)]

    def rank(spot: Spot) -> float:
        place, story = spot
        here = works(world).get(place)
        open_ = here is not None and here.is_open_at(story)
        fitness = -6 * open_ + (-0.7 * story if own.range >= attack.COVERING_RANGE else 1.5 * max(0, story - 2))
        fitness -= 8 * (here is not None and story == 1 and 1 in here.breached and not own.missile)
        crowd = sum(count for at, count in taken.items() if field.distance(at, place) <= 1)
        return (
            fitness
            + from_home(world, edge, place)
            + 0.6 * field.distance(place, centre)
            + (-3 if is_hero(world, piece) else 2) * crowd
        )

    return min(spots, key=rank, default=None)
