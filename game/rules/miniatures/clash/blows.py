"""Attack rolls and wounds in a clash."""

from collections.abc import Iterable
from typing import NamedTuple

from game.board.squares import distance
from game.engine.agenda import Table
from game.engine.dice import Throw, d20, distribution
from game.engine.events import Acted, Befell, Changed, Grade, Modifier, Rolled
from game.engine.names import key
from game.engine.state import Piece, Place, Strength, place_of
from game.engine.world import Entity, World
from game.rules.core.pieces import take_off
from game.rules.fifth import rolling
from game.rules.fifth.creature import Weapon
from game.rules.fifth.rolling import Chances
from game.rules.miniatures.clash.state import FEET, RULE, change, creature_of, enemies, fighter, is_up

EXPOSED = {"blinded", "paralysed", "restrained"}


class Swing(NamedTuple):
    piece: Entity
    target: Entity
    weapon: Weapon
    melee: bool
    throw: Throw
    edges: tuple[Modifier, ...]
    ac: int
    helpless: bool  # any hit is critical

    def grade(self, face: int) -> Grade:
        if face == 1 or (face < 20 and face + self.weapon.bonus < self.ac):
            return "fumble" if face == 1 else "failure"
        return "critical" if face == 20 or self.helpless else "success"

    def chance(self, *grades: Grade) -> float:
        return sum(chance for face, (chance, _) in distribution(self.throw).items() if self.grade(face) in grades)


def reaches(weapon: Weapon, squares: int) -> bool:
    return squares * FEET <= max(weapon.reach and max(FEET, weapon.reach), weapon.range[1] if weapon.range else 0)


def swing(
    world: World, piece: Entity, target: Entity, weapon: Weapon, at: Place | None = None, to: Place | None = None
) -> Swing:
    at = at or place_of(world, piece)
    feet = FEET * distance(at, to or place_of(world, target))
    own, theirs = fighter(world, piece), fighter(world, target)
    melee = bool(weapon.reach) and feet <= max(FEET, weapon.reach)
    crowded = not melee and any(distance(at, place_of(world, foe)) == 1 for foe in enemies(world, piece))
    causes = (
        ("Long range", -1, not melee and weapon.range is not None and feet > weapon.range[0]),
        ("Enemy close", -1, crowded),
        ("Dodging", -1, theirs.stance == "dodge" and not EXPOSED & {*theirs.suffers}),
        ("Target prone", 1 if feet == FEET else -1, "prone" in theirs.suffers),
        *((name.capitalize(), -1, True) for name in own.suffers),
        *((f"Target {name}", 1, name in EXPOSED) for name in theirs.suffers),
    )
    edges = tuple(Modifier(label, way) for label, way, holds in causes if holds)
    throw = d20(any(edge.value > 0 for edge in edges), any(edge.value < 0 for edge in edges))
    helpless = feet == FEET and "paralysed" in theirs.suffers
    return Swing(piece, target, weapon, melee, throw, edges, creature_of(world, target).ac, helpless)


def swings(
    world: World, piece: Entity, target: Entity, name: str | None = None, at: Place | None = None
) -> list[Swing]:
    """The best way that he has to make, or go on with, the Attack action. Empty if nothing reaches."""
    own, left = creature_of(world, piece), fighter(world, piece).blows
    squares = distance(at or place_of(world, piece), place_of(world, target))
    routines = [left] if left else [*own.multiattacks, *((weapon,) for weapon in own.attacks)]
    ways = [
        [
            swing(world, piece, target, weapon, at)
            for weapon in routine
            if reaches(weapon, squares) and name in (None, key(weapon.name))
        ]
        for routine in routines
    ]
    return max(ways, key=lambda way: expected(world, way), default=[])


def expected(world: World, way: Iterable[Swing]) -> float:
    return sum(
        each.chance("success", "critical") * each.weapon.damage.average(creature_of(world, each.target).defences)
        for each in way
    )


def chances(world: World, target: Entity, way: Iterable[Swing]) -> Chances:
    """Of each loss of hit points."""
    defences, most = creature_of(world, target).defences, world.get(target, Strength).now
    total: Chances = {0: 1.0}
    for each in way:
        harm = rolling.mixed(
            (each.chance("failure", "fumble"), {0: 1.0}),
            (each.chance("success"), rolling.chances(each.weapon.damage, defences)),
            (each.chance("critical"), rolling.chances(each.weapon.damage, defences, critical=True)),
        )
        total = rolling.added(total, harm, most)
    return total


def call_for(world: World, each: Swing, boon: tuple[Modifier, ...] = ()) -> Rolled:
    """`each` has any boon taken off its AC already."""
    bonus, side = (Modifier(each.weapon.name, each.weapon.bonus), *boon), world.get(each.piece, Piece).side
    ac, chance = (
        Modifier("AC", each.ac + sum(part.value for part in boon)),
        round(each.chance("success", "critical"), 6),
    )
    return Rolled(side, each.piece, "to hit", each.throw, (), bonus, (ac,), each.edges, chance=chance, rule=RULE)


def deliver(table: Table, way: list[Swing], verb: str | None = None) -> tuple[Weapon, ...]:
    """Gives the weapons that were not needed, because the target fell first."""
    world, (piece, target, _, melee, *_) = table.world, way[0]
    line = ((place_of(world, piece), place_of(world, target)),)
    verb = verb or ("attacks" if melee else "shoots at")
    table.emit(Acted(piece, verb, "melee" if melee else "volley", target, blows=line, rule=RULE))
    for index, each in enumerate(way):
        if not is_up(world, target):
            return tuple(later.weapon for later in way[index:])
        boon = table.boon(piece)
        aided = each._replace(ac=each.ac - sum(part.value for part in boon))
        roll = table.roll(call_for(world, aided, boon), aided.grade, aided.grade)
        if roll.successes:
            amounts = rolling.roll(table, piece, each.weapon.damage, RULE, roll.grade == "critical")
            wound(table, target, each.weapon.damage.dealt(amounts, creature_of(world, target).defences))
    return ()


def wound(table: Table, piece: Entity, amount: int) -> None:
    """A follower who falls is gone. A hero lies where he is, and may be healed."""
    world, now = table.world, table.world.get(piece, Strength).now
    if loss := min(now, amount):
        world.update(piece, Strength, now=now - loss)
        table.emit(Changed(piece, -loss, rule=RULE))
    if loss == now > 0 and fighter(world, piece).slot != piece:
        take_off(table, piece, "destroyed", RULE)
    elif loss == now > 0:
        change(world, piece, suffers=(), stance="")
        table.emit(Befell(piece, "falls", rule=RULE))
