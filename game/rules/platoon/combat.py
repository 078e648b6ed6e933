"""An attack sequence: reaction, throws, withdrawal, losses, disorder, shock and advance."""

from game.board.field import board, heroes_at, units_at
from game.engine.agenda import Question, Table, task
from game.engine.dice import Throw
from game.engine.events import Acted, Remarked, Rolled
from game.engine.names import counted
from game.engine.orders import PASS, Order
from game.engine.state import (
    Attached,
    Gone,
    Piece,
    Place,
    Position,
    Spot,
    is_hero,
    name_of,
    place_of,
    spot_of,
    story_of,
    teams,
)
from game.engine.world import Entity, World
from game.rules.core import rolls
from game.rules.core.pieces import can_share
from game.rules.platoon import losses, morale, movement, strikes
from game.rules.platoon.components import Exposed, Hero, Stance
from game.rules.platoon.condition import (
    all_effects,
    at_half,
    disorder,
    flies,
    has_stance,
    house,
    is_disordered,
    is_inert,
    set_effects,
    stats,
)
from game.rules.platoon.facing import arc, facing_of
from game.rules.platoon.ground import ground_for
from game.rules.platoon.presence import unveil
from game.rules.platoon.retreat import go, way_to_withdraw
from game.rules.platoon.siege import artillery, forts, kits, passage
from game.rules.platoon.siege.forts import works
from game.rules.platoon.siege.parts import Gear
from game.rules.platoon.statline import factor
from game.rules.platoon.strikes import Kind, Strike

VERBS = {"melee": "attacks", "charge": "charges into", "missile": "shoots at"}


def declare(table: Table, attacker: Entity, target: Entity, kind: Kind) -> None:
    """A ready target strikes first, and an attacker that it displaces or destroys loses its attack."""
    origin, story = spot_of(table.world, attacker)
    if table.world.has(attacker, Attached):
        table.world.put(attacker, Exposed())
    table.then(react, target, attacker, kind == "charge")
    table.then(attack, attacker, target, kind, *origin, story)


def provoke(table: Table, mover: Entity, charging: bool) -> None:
    """Ready enemies react to a move that ends in front of them."""
    world = table.world
    for unit, _ in world.each(Stance):
        if world.has(unit, Position) and board(world).distance(place_of(world, unit), place_of(world, mover)) <= 1:
            table.then(react, unit, mover, charging)


@task("platoon.react")
def react(table: Table, unit: Entity, enemy: Entity, charging: bool) -> None:
    world = table.world
    if not (has_stance(world, unit, "ready") and world.has(unit, Position) and world.has(enemy, Position)):
        return
    here, there, facing = place_of(world, unit), place_of(world, enemy), facing_of(world, unit)
    behind = arc(here, facing, there) != "front" and not story_of(world, unit)
    if strikes.why_no_target(world, unit, enemy, here) or behind or is_inert(world, unit):
        return
    kind: Kind = "missile" if strikes.why_out_of_reach(world, unit, enemy, spot_of(world, unit), facing) else "melee"
    if kind == "missile" and (
        strikes.why_cannot_shoot(world, unit, here) or strikes.why_no_shot(world, unit, enemy, here, facing)
    ):
        return
    world.remove(unit, Stance)
    braced = kind == "melee" and charging and stats(world, unit).spear
    resolve(table, unit, enemy, kind, here, "strikes first at", braced)


@task("platoon.attack")
def attack(table: Table, attacker: Entity, target: Entity, kind: Kind, column: int, row: int, story: int) -> None:
    world = table.world
    if world.find(attacker, Position) == Position((column, row), story=story) and not is_inert(world, attacker):
        here, facing = (column, row), facing_of(world, attacker)
        why_not = strikes.why_no_shot if kind == "missile" else strikes.why_no_melee
        if world.has(target, Position) and not why_not(world, attacker, target, here, facing):
            if kind != "missile" and flies(world, attacker):
                world.put(attacker, Exposed())
            return resolve(table, attacker, target, kind, here, VERBS[kind], kind == "charge")
    if not world.has(attacker, Gone):
        table.emit(Remarked(attacker, "loses its attack", rule="atk.ready"))


def roll_hits(table: Table, side: Entity, roller: Entity | None, blow: Strike) -> int:
    blow = blow._replace(bonus=(*blow.bonus, *table.boon(roller or side)))
    call = Rolled(
        side, roller, "attack", blow.throw, (), blow.bonus, blow.against, chance=blow.chance, rule="atk.throw"
    )
    return table.roll(call, grade=rolls.any_hit).successes


def resolve(table: Table, attacker: Entity, target: Entity, kind: Kind, origin: Place, verb: str, extra: bool) -> None:
    """`extra` is the point that a charge, or spears set against one, adds if it hits at all."""
    world = table.world
    unveil(table, attacker)
    blow, vacated = strikes.strike(world, attacker, target, kind, origin), spot_of(world, target)
    hoisted = kind != "missile" and strikes.by_hoist(world, attacker, spot_of(world, attacker), vacated)
    if hoisted:
        kits.spend(world, attacker, kits.carried(world, attacker)["hoist"])
    style, each = (
        (artillery.fire(world, attacker), artillery.havoc(world, attacker, target))
        if kind == "missile"
        else ("melee", 1)
    )
    table.emit(Acted(attacker, verb, style, target, rule="atk.order"))
    path: tuple[Place, ...] = ()
    if kind != "missile" and is_inert(world, target):
        losses.remove(table, target, "destroyed", "magic.effects")
    elif hits := roll_hits(table, world.get(attacker, Piece).side, attacker, blow):
        if is_hero(world, attacker) and is_hero(world, target):
            count, sides, plus = world.get(attacker, Hero).dice
            losses.lose(
                table, target, losses.roll_damage(table, target, Throw(count, sides), plus=plus), "hero.attacks"
            )
        else:
            path = suffer(table, target, hits * each + extra, origin, blow.arc != "front", melee=kind != "missile")
    gone = not world.has(target, Position) or spot_of(world, target) != vacated
    if kind != "missile" and gone and world.get(target, Piece).kind != "structure":
        _offer_advance(table, attacker, [(place, 0) for place in path] or [vacated], hoisted)


def suffer(table: Table, target: Entity, points: int, source: Place, flanked: bool, melee: bool) -> tuple[Place, ...]:
    """Withdrawal, losses, disorder and shock. Returns the way that the target went, if it did."""
    world = table.world
    was_disordered = is_disordered(world, target)
    path = _offer_withdrawal(table, target, points, source)
    points -= max(0, len(path) - 1) // factor(house(world))
    if points <= 0 or is_inert(world, target):
        return path
    if melee:  # sleepers and the paralysed are slain where they lie
        set_effects(world, target, [effect for effect in all_effects(world, target) if not effect.disabled])
    losses.wound(table, target, points, "atk.throw")
    if world.get(target, Piece).kind != "unit" or world.has(target, Gone):
        return path
    disorder(world, target)
    fled = morale.shock(table, target, source, flanked, was_disordered) if at_half(world, target) else ()
    return path or fled


def _offer_withdrawal(table: Table, target: Entity, points: int, source: Place) -> tuple[Place, ...]:
    world, rules = table.world, house(table.world)
    nimble = (stats(world, target).loose or flies(world, target)) and not (
        story_of(world, target) or world.has(target, Gear)
    )
    if not nimble or world.has(target, Attached) or is_disordered(world, target) or is_inert(world, target):
        return ()
    limit, per_point = movement.rates(world, target)[rules.withdraw_limit == "hustle"], factor(rules)
    path = way_to_withdraw(world, target, limit, source)
    useful = list(range(min(points, (len(path) - 1) // per_point) * per_point, 0, -per_point))
    if not useful:
        return ()
    question = Question(
        "withdraw",
        world.get(target, Piece).side,
        target,
        f"{name_of(world, target)} is dealt {counted(points, 'point')}. Withdraw, in disorder?",
        options=tuple(Order("withdraw", target, number=hexes) for hexes in useful),
        places=tuple(path[hexes] for hexes in useful),
        labels=tuple(
            f"{counted(hexes, 'hex')}: {losses.forecast(world, target, points - hexes // per_point)}"
            for hexes in useful
        ),
        declining=f"Stay: {losses.forecast(world, target, points)}",
        also=tuple(
            Order("withdraw", target, number=hexes) for hexes in range(per_point, len(path)) if hexes not in useful
        ),
    )
    if (answer := table.choose(question)) == PASS:
        return ()
    path = path[: (answer.number or 0) + 1]
    go(table, target, path, "withdraws", "withdraw.rule")
    disorder(world, target)
    return path


def _can_enter(world: World, piece: Entity, before: Spot, spot: Spot, hoisted: bool) -> bool:
    ground, (place, story) = ground_for(world, piece), spot
    if story:
        if flies(world, piece) or forts.why_no_room(world, piece, place, story, shoving=True):
            return False
        if before[1]:
            return spot in passage.onward(world, before)
        doorway = story == 1 and passage.lets_in(world, works(world)[place], teams(world)[piece], before[0])
        return hoisted or doorway or kits.ladder_top(world, piece) == spot
    if before[1] and not (before[1] == 1 and passage.lets_out(world, works(world)[before[0]], place)):
        return False
    if place not in ground.field or not (flies(world, piece) or ground.cost(place, stats(world, piece))):
        return False
    others = [units_at(world).get(place, piece), *(heroes_at(world).get(place, ()) if is_hero(world, piece) else ())]
    return all(other == piece or can_share(world, piece, other) for other in others)


def _offer_advance(table: Table, attacker: Entity, trail: list[Spot], hoisted: bool) -> None:
    """`trail` starts where the enemy was, and goes on the way that it went."""
    world, rules = table.world, house(table.world)
    if not world.has(attacker, Position) or world.has(attacker, Attached) or not movement.rates(world, attacker)[1]:
        return
    path = [spot_of(world, attacker)]
    for spot in trail[: int(rules.retreat[2]) if rules.scale == "platoon" else 1]:
        if not _can_enter(world, attacker, path[-1], spot, hoisted):
            break
        path.append(spot)
    if (furthest := len(path) - 1) == 0:
        return
    shorter = [Order("advance", attacker, number=hexes) for hexes in range(furthest - 1, 0, -1)]
    question = Question(
        "advance",
        world.get(attacker, Piece).side,
        attacker,
        f"{name_of(world, attacker)} has cleared the hex. Advance into it?",
        options=(Order("advance", attacker), *shorter),
        places=tuple(place for place, _ in path[:0:-1]),
        labels=tuple(f"Advance {counted(hexes, 'hex')}" for hexes in range(furthest, 0, -1)),
        also=(Order("advance", attacker, number=furthest),),
    )
    if (answer := question.options[0] if stats(world, attacker).irregular else table.choose(question)) != PASS:
        travel(table, attacker, tuple(path[: (answer.number or furthest) + 1]), "advances", "advance.rule")


def travel(table: Table, piece: Entity, spots: tuple[Spot, ...], how: str, rule: str) -> None:
    """A move of the piece's own choosing. Rough ground disorders formed troops."""
    world, (path, stories) = table.world, zip(*spots, strict=True)
    ground = ground_for(world, piece)
    if world.has(piece, Gear) and passage.spoils_kit(world, piece, list(spots)):
        world.remove(piece, Gear)
    go(table, piece, path, how, rule, stories if any(stories) else ())
    trodden = (place for place, story in spots[1:] if place in ground.field and not story)
    if stats(world, piece).formed and any(map(ground.is_rough, trodden)):
        disorder(world, piece)
