"""Melee and shooting: who rolls, what they need, and what the hits do."""

from typing import NamedTuple

import msgspec

from game.board.blocks import Block, block_of
from game.engine.agenda import Table, task
from game.engine.dice import Throw, d20s
from game.engine.errors import Refused
from game.engine.events import Acted, Changed, Modifier, Rolled
from game.engine.state import Attached, Gone, Piece, Position, Strength, hostile, is_hero, name_of
from game.engine.world import Entity, World
from game.rules.core import rolls
from game.rules.miniatures import contact, ground, morale, placing
from game.rules.miniatures.components import POINT, Hits, Stats, house, is_frightened, is_routed, line_of


class Blow(NamedTuple):
    stands: tuple[int, ...]
    throw: Throw
    armour: tuple[Modifier, ...]
    edges: tuple[Modifier, ...]


def armour(world: World, target: Entity) -> tuple[Modifier, ...]:
    if not world.has(target, Stats):
        return (Modifier("AC", house(world).gate_ac),)
    cover = [Modifier("Wall", house(world).cover_bonus)] * bool(ground.walls_under(world, target))
    return Modifier("AC", line_of(world, target).ac), *cover


def blow(world: World, piece: Entity, target: Entity, melee: bool, block: Block | None = None) -> Blow:
    """An attack as it would be rolled, from where the piece stands or from a block that it might move to."""
    line, hero = line_of(world, piece), is_hero(world, piece)
    if melee:
        stands = contact.strikers(world, piece, target, block)
        below = ground.is_aloft(world, target) and not ground.is_aloft(world, piece)
        causes = [("Wedged", 1, contact.is_wedged(world, target)), ("Against a wall", -1, below)]
    else:
        stands = contact.at_most(world, target, tuple(range(1 if hero else world.get(piece, Strength).now)))
        causes = [("Enemy in melee range", -1, bool(contact.engaged(world, piece, block)))]
    frightened = "Frightened", -1, is_frightened(world, piece)
    edges = tuple(Modifier(label, way) for label, way, holds in (*causes, frightened) if holds)
    against = *armour(world, target), *[Modifier("To beat it", 1)] * (not house(world).ties_hit)
    need, ways = sum(part.value for part in against) - line.ab, {edge.value for edge in edges}
    dice = -(-line.hd // 2) if hero and stands else len(stands)
    return Blow(stands, d20s(dice, need, 1 in ways, -1 in ways), against, edges)


def check_target(world: World, piece: Entity, target: Entity, rule: str) -> None:
    name, known = name_of(world, target), world.get(target, Piece)
    if not world.has(target, Position):
        raise Refused(rule, f"{name} is not on the table")
    if not hostile(world, piece, target):
        raise Refused(rule, f"{name} is not an enemy")
    if world.has(target, Attached):
        raise Refused("hero", f"{name} has joined a unit, and cannot be picked as a target")
    if known.kind == "structure" and (known.type != "gate" or rule != "melee-range"):
        raise Refused(rule, "only a gate can be broken, and only in melee")


def check_melee(world: World, piece: Entity, target: Entity) -> None:
    check_target(world, piece, target, "melee-range")
    if not contact.strikers(world, piece, target):
        who = "he is not" if is_hero(world, piece) else "no front stand is"
        raise Refused("melee-range", f"{who} within an inch of {name_of(world, target)}")


def check_shot(world: World, piece: Entity, target: Entity) -> None:
    if not (reach := world.get(piece, Stats).range):
        raise Refused("ranged", f"{name_of(world, piece)} has no ranged attack")
    check_target(world, piece, target, "ranged")
    if not block_of(world, piece).is_within(block_of(world, target), reach * POINT):
        raise Refused("ranged", f"{name_of(world, target)} is beyond its range of {reach} points")
    if not ground.sees(world, piece, target):
        raise Refused("ranged", f"{name_of(world, target)} is out of sight")


def strike(table: Table, piece: Entity, target: Entity, melee: bool, free: bool = False) -> None:
    world = table.world
    stands, throw, against, edges = blow(world, piece, target, melee)
    if not stands:
        return
    verb = "makes a free attack on" if free else "attacks" if melee else "shoots at"
    rule = "disengage" if free else "melee-range" if melee else "ranged"
    table.emit(Acted(piece, verb, "melee" if melee else "volley", target, stands=stands, rule=rule))
    bonus, side = (Modifier("AB", line_of(world, piece).ab), *table.boon(piece)), world.get(piece, Piece).side
    throw = msgspec.structs.replace(throw, need=throw.need - sum(boon.value for boon in bonus[1:]))
    call = Rolled(side, piece, "to hit", throw, (), bonus, against, edges, chance=throw.chance, rule="hit")
    suffer(table, target, table.roll(call, grade=rolls.any_hit).successes)


@task("miniatures.free-attack")
def free_attack(table: Table, enemy: Entity, piece: Entity) -> None:
    world = table.world
    if world.has(piece, Position) and world.has(enemy, Position) and not is_routed(world, enemy):
        strike(table, enemy, piece, melee=True, free=True)


def toll(world: World, target: Entity, hits: int) -> tuple[int, int]:
    """The strength that so many hits take, and the hits that are left over."""
    strength = world.get(target, Strength)
    if not world.has(target, Stats):
        return min(strength.now, hits), 0
    hd = line_of(world, target).hd
    if is_hero(world, target):
        return min(strength.now, hits * -(-strength.full // hd)), 0
    slain, over = divmod(hits + (world.find(target, Hits) or Hits(0)).count, hd)
    return min(strength.now, slain), over * house(world).carry_hits


def suffer(table: Table, target: Entity, hits: int) -> None:
    loss, over = toll(table.world, target, hits)
    if over:
        table.world.put(target, Hits(over))
    else:
        table.world.remove(target, Hits)
    lose(table, target, loss, "slain")


def lose(table: Table, piece: Entity, loss: int, rule: str) -> None:
    if not loss:
        return
    world, kind = table.world, table.world.get(piece, Piece).kind
    table.emit(Changed(piece, -loss, rule=rule))
    if left := world.get(piece, Strength).now - loss:
        world.update(piece, Strength, now=left)
        if kind == "unit":
            placing.set_down(world, piece, block_of(world, piece))  # its centre has shifted
            morale.after_losses(table, piece)
    else:
        placing.remove(table, piece, "breached" if kind == "structure" else "destroyed", rule)
        world.update(piece, Gone, strength=0)
