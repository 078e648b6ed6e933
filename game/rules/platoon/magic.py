"""The primitives that every spell is made of, as they fall on one piece."""

import math
from typing import NamedTuple

from game.engine.agenda import Table
from game.engine.dice import Throw, d20
from game.engine.events import Befell, Changed, Modifier
from game.engine.state import Attached, Gone, Piece, Place, Strength, hostile, is_hero, round_of
from game.engine.world import Entity, World
from game.rules.core import rolls
from game.rules.platoon import losses, morale
from game.rules.platoon.components import Book, Effect, Hurt, Troops
from game.rules.platoon.condition import (
    all_effects,
    disorder,
    effects,
    house,
    is_disordered,
    is_inert,
    set_effects,
    stats,
)
from game.rules.platoon.fields import Magic, SaveKind
from game.rules.platoon.siege import kits
from game.rules.platoon.siege.forts import is_sheltered
from game.rules.platoon.statline import MOST_DICE

SAVE_ORDER: tuple[SaveKind, ...] = "paralysis", "death", "blast", "spells"
FEAR_HEXES, NERVE_NEED = 2, 9


class Casting(NamedTuple):
    """Where a piece of magic comes from."""

    spell: str
    caster: Entity
    level: int
    origin: Place
    source: Entity  # what its lasting effects hang on


def is_open_to(world: World, magic: Magic, target: Entity) -> bool:
    """Whether it can affect this piece at all."""
    troops = world.find(target, Troops)
    if (
        troops is None
        or troops.hd > magic.most_hd
        or troops.hd >= magic.under_hd
        or (magic.spares_undead and troops.undead)
    ):
        return False
    if world.get(target, Piece).kind == "structure":
        return magic.harm in ("dmg", "loss")
    return not (world.has(target, Attached) and is_hostile(magic)) and not (
        is_inert(world, target) and magic.harm != "dmg"
    )


def is_hostile(magic: Magic) -> bool:
    return bool(magic.harm or magic.check or magic.attack < 0) or magic.state not in (None, "flying")


def _by_distance(values: tuple[float, ...], index: int) -> float:
    return values[min(index, len(values) - 1)] if values else 0


def _is_large(world: World, magic: Magic, target: Entity) -> bool:
    return magic.on_large is not None and stats(world, target).hd >= magic.on_large[0]


def base_amount(world: World, magic: Magic, target: Entity, level: int, index: int, rolled: float) -> int:
    """The points before the save and the cap, given what the dice show."""
    troops = stats(world, target)
    if magic.on_undead is not None and troops.undead:
        return magic.on_undead
    if magic.on_large and _is_large(world, magic, target):
        return magic.on_large[1]
    if magic.shares:
        return math.ceil(world.get(target, Strength).full * _by_distance(magic.shares, index))
    amount = math.ceil((rolled + _by_distance(magic.amounts, index) + magic.per_level * level) / magic.divide)
    return max(magic.least, min(magic.most, amount)) * (2 if magic.harm == "dmg" and troops.mounted else 1)


def after_save(world: World, magic: Magic, target: Entity, amount: int, index: int, saved: bool) -> int:
    if saved and magic.save == "blast" and is_sheltered(world, target):
        return 0
    if saved:
        amount = {"nothing": 0, "half": -(-amount // 2), "one": min(1, amount), "harm": amount}[magic.saved]
    cap = math.ceil(world.get(target, Strength).full * _by_distance(magic.caps, index))
    return amount if is_hero(world, target) else min(amount, cap)


def blast_cover(world: World, target: Entity, source: Place | None) -> tuple[Modifier, ...]:
    cover = "Walls" if is_sheltered(world, target) else kits.screen(world, target, source)
    return (Modifier(cover, house(world).shelter_bonus),) if cover else ()


def save_bonus(world: World, magic: Magic, target: Entity, source: Place) -> tuple[Modifier, ...] | None:
    """What a piece adds against this magic alone. None if it gets no save."""
    if magic.save is None or stats(world, target).hd <= magic.save_over_hd:
        return None
    brave = (Modifier(each.spell, each.fear_saves) for each in effects(world, target) if magic.state == "afraid")
    return *brave, *(blast_cover(world, target, source) if magic.save == "blast" else ())


def save_needs(
    world: World, target: Entity, kind: SaveKind, more: tuple[Modifier, ...]
) -> tuple[tuple[Modifier, ...], int]:
    """The modifiers and the number to reach."""
    parts = *(Modifier(each.spell, each.saves) for each in effects(world, target)), *more
    return tuple(part for part in parts if part.value), stats(world, target).saves[SAVE_ORDER.index(kind)]


def saves(table: Table, target: Entity, kind: SaveKind, more: tuple[Modifier, ...] = ()) -> bool:
    bonus, need = save_needs(table.world, target, kind, more)
    saved = rolls.passes(
        table, target, f"a save against {kind}", d20(), bonus, (Modifier("Save", need),), rule="save.throw"
    )
    table.emit(Befell(target, "saves" if saved else "fails the save", saved, rule="save.throw"))
    if not saved and is_hero(table.world, target):
        table.world.put(target, Hurt(round_of(table.world)))
    return saved


def check_needs(world: World, magic: Magic, casting: Casting, target: Entity) -> tuple[Modifier, ...]:
    """What the caster's d20 must reach."""
    if magic.check == "turning":
        return Modifier("Need", 10 + 3 * math.ceil(stats(world, target).hd)), Modifier("Level", -3 * casting.level)
    return Modifier("Throw", stats(world, casting.caster).melee[1]), Modifier("AC", stats(world, target).ac)


def _test_nerve(table: Table, unit: Entity) -> None:
    """Troops in sudden darkness fall into disorder unless they keep their heads."""
    troops = stats(table.world, unit)
    parts = Modifier("Morale", troops.morale), Modifier("Drilled", 2 * (not troops.irregular))
    bonus, need = tuple(part for part in parts if part.value), (Modifier("Need", NERVE_NEED),)
    if not rolls.passes(table, unit, "nerve", morale.TWO_DICE, bonus, need, rule="magic.table"):
        disorder(table.world, unit)
        table.emit(Befell(unit, "is disordered", rule="magic.table"))


def _takes_hold(table: Table, magic: Magic, casting: Casting, target: Entity) -> bool:
    world, caster = table.world, casting.caster
    if magic.check is None:
        return True
    if magic.check == "nerve":
        if morale.feels_fear(world, target):
            _test_nerve(table, target)
        return False
    needs = check_needs(world, magic, casting, target)
    passed = rolls.passes(
        table, caster, magic.check, d20(), (), needs, rule="magic.table", naturals=magic.check == "attack"
    )
    if magic.check == "turning" and not passed:
        left = tuple(spell for spell in world.get(caster, Book).spells if spell.name != casting.spell)
        world.update(caster, Book, spells=left)
    return passed


def afflict(table: Table, magic: Magic, casting: Casting, target: Entity, index: int = 0) -> None:
    """The amount, the save and the cap; then shock, and any state. `index` is the distance down a cone."""
    world = table.world
    if world.has(target, Gone) or not (is_open_to(world, magic, target) and _takes_hold(table, magic, casting, target)):
        return
    amount = _roll_amount(table, magic, casting, target, index) if magic.harm else 0
    bonus = save_bonus(world, magic, target, casting.origin)
    saved = bonus is not None and magic.save is not None and saves(table, target, magic.save, bonus)
    if amount := after_save(world, magic, target, amount, index, saved):
        _harm(table, magic, casting, target, amount)
    if not saved and not world.has(target, Gone) and world.get(target, Piece).kind != "structure":
        _enchant(table, magic, casting, target)


def _roll_amount(table: Table, magic: Magic, casting: Casting, target: Entity, index: int) -> int:
    world, rolled = table.world, 0
    if magic.dice:
        purpose, throw = f"its power, to be divided by {magic.divide}", Throw(*magic.dice)
        rolled = rolls.total(
            table, casting.caster, purpose, throw, rule="magic.effects", band=lambda value: -(-value // magic.divide)
        )
    amount = base_amount(world, magic, target, casting.level, index, max(0, rolled))
    if not (amount and is_hero(world, target)):
        return amount
    if magic.harm == "disable":
        return world.get(target, Strength).now
    if magic.shares and not _is_large(world, magic, target):  # already a share of his hit points
        return amount
    return losses.roll_damage(table, target, Throw(min(MOST_DICE, amount), 6))


def _harm(table: Table, magic: Magic, casting: Casting, target: Entity, amount: int) -> None:
    world = table.world
    was_disordered, amount = is_disordered(world, target), min(amount, world.get(target, Strength).now or amount)
    if magic.harm == "disable":
        slept = Effect(casting.spell, casting.level, casting.source, round_of(world), None, disabled=amount)
        set_effects(world, target, [*all_effects(world, target), slept])
    losses.lose(table, target, amount, "magic.effects", fatal=magic.harm != "disable")
    if world.get(target, Piece).kind == "unit" and not world.has(target, Gone):
        disorder(world, target)
        morale.shock(table, target, casting.origin, False, was_disordered)


def _enchant(table: Table, magic: Magic, casting: Casting, target: Entity) -> None:
    world, now = table.world, round_of(table.world)
    if magic.retreat and not is_inert(world, target):
        losses.retreat(table, target, magic.retreat, casting.origin, "falls back")
    if not (magic.state or magic.attack or magic.morale or magic.saves) or world.has(target, Gone):
        return
    sign = -1 if magic.reversed_on_enemies and hostile(world, casting.caster, target) else 1
    first, rounds = now + magic.next_round, magic.rounds + magic.rounds_per_level * casting.level + magic.next_round
    last = first + rounds - 1 if rounds else None
    modifiers = sign * magic.attack, sign * magic.morale, sign * magic.saves, sign * magic.fear_saves
    others = [effect for effect in all_effects(world, target) if effect.spell != casting.spell or effect.disabled]
    set_effects(
        world,
        target,
        [*others, Effect(casting.spell, casting.level, casting.source, first, last, magic.state, *modifiers)],
    )
    if magic.state:
        table.emit(Befell(target, f"is {magic.state}", magic.state == "flying", rule="magic.effects"))
    if magic.state in ("afraid", "confused") and not is_hero(world, target):
        disorder(world, target)
    if magic.state == "afraid":
        losses.run_home(table, target, FEAR_HEXES)


def overcomes(table: Table, caster: Entity, level: int, theirs: int) -> bool:
    """Dispelling fails one time in twenty for each level that the other caster is higher."""
    return theirs <= level or rolls.passes(
        table, caster, "to dispel", d20(), (), (Modifier("Need", theirs - level + 1),), rule="magic.effects"
    )


def dispel(table: Table, caster: Entity, level: int, target: Entity) -> None:
    world = table.world
    ended = [effect for effect in all_effects(world, target) if overcomes(table, caster, level, effect.level)]
    set_effects(world, target, [effect for effect in all_effects(world, target) if effect not in ended])
    for effect in ended:
        table.emit(Befell(target, f"is rid of {effect.spell}", True, rule="magic.effects"))
        if effect.disabled:
            world.update(target, Strength, now=world.get(target, Strength).now + effect.disabled)
            table.emit(Changed(target, effect.disabled, rule="magic.effects"))
