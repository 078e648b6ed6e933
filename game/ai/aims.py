"""What the objectives ask of an army."""

from game.board.field import board, structures_at, units_at
from game.engine.rulebook import Rulebook
from game.engine.standing import ground_to_hold
from game.engine.state import Objective, Piece, Place, Position, fielded, foes, hostile, place_of
from game.engine.tactics import Part
from game.engine.world import Entity, World


def way_out(world: World, side: Entity) -> frozenset[Place]:
    edges = [goal.edge for goal in world.table(Objective).values() if goal.kind == "exit" and goal.side == side]
    return frozenset(place for edge in edges if edge for place in board(world).edge(edge)) - board(world).impassable


def quarry(world: World, side: Entity) -> frozenset[Place]:
    """Where the pieces stand that this side must destroy."""
    hunted = [goal.piece for goal in world.table(Objective).values() if goal.piece and world.has(goal.piece, Position)]
    return frozenset(place_of(world, piece) for piece in hunted if hostile(world, side, piece))


def need_only_last(world: World, piece: Entity) -> bool:
    side = world.get(piece, Piece).side
    goals = world.table(Objective).values()
    return any(goal.kind == "survive" and goal.side and not hostile(world, side, goal.side) for goal in goals)


def enemy_places(world: World, side: Entity) -> frozenset[Place]:
    return frozenset(place_of(world, enemy) for enemy in foes(world, side))


def posts(rules: Rulebook, world: World, side: Entity) -> frozenset[Place]:
    """Where a defender is wanted: in the way of runaways, between the enemy and his quarry, or on the nearest walls."""
    field, enemies = board(world), foes(world, side)
    if not enemies:
        return frozenset()
    places, stride = [place_of(world, enemy) for enemy in enemies], rules.tactics.stride(world, enemies[0])
    attacker = world.get(enemies[0], Piece).side
    if prize := way_out(world, attacker) or quarry(world, attacker):
        far = rules.tactics.distances(world, enemies[0], prize, breaking_in=False)
        front = min((far.get(place_of(world, own), 0) for own in fielded(world, side)), default=0)
        line = (
            max(far.get(place_of(world, own), 0) for own in fielded(world, side))
            if way_out(world, attacker)
            else front + 2 * stride
        )
        if near := [place for place in places if far.get(place, line + 1) <= line]:
            return frozenset(step for at in near for step in field.neighbours[at] if far.get(step, line) < far[at])
    walls = [at for at, wall in structures_at(world).items() if not hostile(world, side, wall)]
    gaps = {at: min(field.distance(at, place) for place in places) for at in walls}
    nearest = min(gaps.values(), default=0)
    return frozenset(at for at, gap in gaps.items() if gap <= nearest + 1)


def armed_enemy(rules: Rulebook, world: World, side: Entity) -> frozenset[Place]:
    """Where the enemies are that can still fight, or failing those, any."""
    armed = frozenset(place_of(world, foe) for foe in foes(world, side) if rules.tactics.power(world, foe))
    return armed or enemy_places(world, side)


def lead_on(rules: Rulebook, world: World, side: Entity, ground: frozenset[Place], without: Entity = "") -> float:
    """By how much the side's worth on some ground, less one piece, exceeds its enemies'."""
    there = [
        unit
        for unit in dict.fromkeys(map(units_at(world).get, sorted(ground)))
        if unit and unit != without and rules.tactics.power(world, unit)
    ]
    ours = sum(rules.worth(world, unit) for unit in there if not hostile(world, side, unit))
    return ours - sum(rules.worth(world, unit) for unit in there if hostile(world, side, unit))


def part(rules: Rulebook, world: World, side: Entity, piece: Entity, spare: float) -> Part:
    """Where a piece is wanted. Ground is left to others if they lead there by `spare` such pieces."""
    if exits := way_out(world, side):
        return Part("leave", exits)
    ground, hunted = ground_to_hold(world), quarry(world, side)
    if ground and lead_on(rules, world, side, ground, piece) <= spare * rules.worth(world, piece):
        return Part("hold", ground | hunted)
    if need_only_last(world, piece):
        return Part("guard", ground or posts(rules, world, side))
    return Part("attack", hunted or armed_enemy(rules, world, side))
