"""Damage that is rolled, and the chances of each amount."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from game.engine.agenda import Table
from game.engine.dice import Throw
from game.engine.events import Modifier
from game.engine.world import Entity
from game.rules.core import rolls
from game.rules.fifth.creature import Area
from game.rules.fifth.damage import Damage, Defences, Part

Chances = Mapping[int, float]


def roll(
    table: Table, piece: Entity, damage: Damage, rule: str, critical: bool = False, purpose: str = "damage"
) -> list[int]:
    """An amount for each part. A critical hit doubles the dice."""
    amounts = []
    for part in damage.parts:
        throw = Throw(part.count * (1 + critical), part.sides)
        added, what = (Modifier("Bonus", part.plus),) * bool(part.plus), f"{part.kind} {purpose}".strip()
        amounts.append(max(0, rolls.total(table, piece, what, throw, added, rule=rule) if part.count else part.plus))
    return amounts


def recharges(table: Table, piece: Entity, area: Area, rule: str) -> bool:
    need = (Modifier("Need", area.recharge or 0),)
    return rolls.passes(table, piece, f"to recharge {area.name}", Throw(1, 6), (), need, rule=rule)


def added(first: Chances, second: Chances, most: int = 10**9) -> Chances:
    """Of each sum of two amounts, which stops at `most`."""
    import numpy as np

    ours, theirs = (np.bincount(list(each), list(each.values())) for each in (first, second))
    sums = np.convolve(ours, theirs)
    capped = np.bincount(np.minimum(np.arange(len(sums)), most), sums)
    return {amount: chance for amount, chance in enumerate(capped.tolist()) if chance}


def mixed(*cases: tuple[float, Chances]) -> Chances:
    found = defaultdict[int, float](float)
    for share, chances in cases:
        for amount, chance in chances.items() if share else ():
            found[amount] += share * chance
    return found


def _of_part(part: Part, critical: bool) -> Chances:
    import numpy as np

    dice, sums = part.count * (1 + critical), np.ones(1)
    for _ in range(dice):
        sums = np.convolve(sums, np.full(part.sides, 1 / part.sides))
    return mixed(*((float(chance), {max(0, dice + index + part.plus): 1.0}) for index, chance in enumerate(sums)))


@lru_cache(maxsize=512)
def chances(damage: Damage, against: Defences, critical: bool = False, halved: bool = False) -> Chances:
    """Of each total that `Damage.dealt` could give."""
    kinds: dict[tuple[str, bool], Chances] = {}
    for part in damage.parts:
        kinds[part.kind, part.magical] = added(kinds.get((part.kind, part.magical), {0: 1.0}), _of_part(part, critical))
    total: Chances = {0: 1.0}
    for kind, each in kinds.items():
        taken = (
            (chance, {against.taken(amount // 2 if halved else amount, *kind): 1.0}) for amount, chance in each.items()
        )
        total = added(total, mixed(*taken))
    return total
