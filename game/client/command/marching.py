"""Standing orders to march: the way to a distant place, and where each of a group should go."""

import math
from collections.abc import Sequence

from game.board.field import board, structures_at, units_at
from game.engine.orders import Order
from game.engine.rulebook import Rulebook
from game.engine.state import Attached, Place, foes, hostile, place_of
from game.engine.world import Entity, World

FAR = 10**6


def moves(rules: Rulebook, world: World, piece: Entity) -> list[Order]:
    return [
        order
        for action in rules.actions(world, piece)
        if action.role == "move"
        for order in rules.options(world, action)
    ]


def next_leg(rules: Rulebook, world: World, piece: Entity, goal: Place) -> Order | None:
    """This turn's move toward a place, if any brings it nearer."""
    options = moves(rules, world, piece)
    if arriving := [move for move in options if move.places[0] == goal]:
        return arriving[0]
    far = rules.tactics.distances(world, piece, frozenset([goal]), breaking_in=False) if options else {}
    field = board(world)
    best = min(
        options,
        key=lambda move: (far.get(move.places[0], FAR), math.dist(field.centre(move.places[0]), field.centre(goal))),
        default=None,
    )
    return best if best and far.get(best.places[0], FAR) < far.get(place_of(world, piece), FAR) else None


def way(rules: Rulebook, world: World, piece: Entity, goal: Place) -> tuple[tuple[Place, ...], int] | None:
    """The path that a march would take if nobody stood in it, and about how many turns. None if there is no way."""
    field, start = board(world), place_of(world, piece)
    far = rules.tactics.distances(world, piece, frozenset([start]), breaking_in=False)
    if goal not in far:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(
            min(
                field.neighbours[path[-1]],
                key=lambda place: (far.get(place, FAR), math.dist(field.centre(place), field.centre(start))),
            )
        )
    return tuple(reversed(path)), math.ceil(far[goal] / rules.tactics.stride(world, piece))


def formation(world: World, group: Sequence[Entity], goal: Place) -> dict[Entity, Place]:
    """Places that keep the group's shape about the goal, as far as the ground allows. The front comes first."""
    field, units, walls = board(world), units_at(world), structures_at(world)
    group = [piece for piece in group if not world.has(piece, Attached)] or group
    centres = {piece: field.centre(place_of(world, piece)) for piece in group}
    middle = sum(x for x, _ in centres.values()) / len(group), sum(y for _, y in centres.values()) / len(group)
    anchor, target = min(centres.values(), key=lambda centre: math.dist(centre, middle)), field.centre(goal)
    places: dict[Entity, Place] = {}
    taken = {place for place, unit in units.items() if unit not in centres} | field.impassable
    taken |= {place for place, wall in walls.items() if hostile(world, group[0], wall)}
    for piece in sorted(group, key=lambda piece: math.dist(centres[piece], target)):
        column, row = field.place_at(
            centres[piece][0] + target[0] - anchor[0], centres[piece][1] + target[1] - anchor[1]
        )
        wanted = max(0, min(field.width - 1, column)), max(0, min(field.height - 1, row))
        places[piece] = next((place for place in field.outward(wanted) if place not in taken), place_of(world, piece))
        taken.add(places[piece])
    return places


def can_strike(rules: Rulebook, world: World, piece: Entity) -> bool:
    return any(action.role == "attack" and action.reason is None for action in rules.actions(world, piece))


def enemy_in_reach(rules: Rulebook, world: World, piece: Entity) -> bool:
    field, here, reach = board(world), place_of(world, piece), rules.tactics.stride(world, piece) + 1
    near = [foe for foe in foes(world, piece) if field.distance(here, place_of(world, foe)) <= reach]
    return bool(near) and (can_strike(rules, world, piece) or any(rules.approaches(world, piece, foe) for foe in near))


def is_taken(world: World, place: Place) -> bool:
    return place in units_at(world)
